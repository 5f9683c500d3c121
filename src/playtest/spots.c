// The places from which triggers can be pressed, crossed, touched or entered.
#include "nodeline/playtest.h"
#include "playtest/course.h"

enum {
    ITEM_REACH = 20 + NDL_BOT_RADIUS,
    GRAB_REACH = 16, // A move that is blocked still takes what it would have touched.
    GRAB_COST = 2 * NDL_LAST_RESORT,
    FAR_PRESS_COST = 5 * NDL_LAST_RESORT,
    AWKWARD_COST = 150,
    SPENT_LINE_COST = 600,
};

static ndl_band sector_band(const ndl_nav *nav, uint32_t sector, const ndl_band *bands)
{
    if (nav->is_movable[sector])
        return bands[sector];
    int32_t floor = ndl_to_units(nav->map->sectors[sector].floor);
    return (ndl_band){floor, floor, ndl_to_units(nav->map->sectors[sector].ceiling)};
}

ndl_band ndl_line_opening(const ndl_nav *nav, uint32_t line, const ndl_band *bands)
{
    if (nav->lines[line].back == NDL_NONE)
        return (ndl_band){0};
    ndl_band a = sector_band(nav, nav->lines[line].front, bands);
    ndl_band b = sector_band(nav, nav->lines[line].back, bands);
    return ndl_band_shared(a, b);
}

typedef void node_visitor(ndl_bot_course *c, uint32_t trigger, uint32_t node);

static void visit_nodes_near(ndl_bot_course *c, uint32_t trigger, const ndl_nav_line *shape,
                             float reach, node_visitor *visit)
{
    const ndl_nav *nav = &c->nav;
    ndl_vec middle = ndl_vec_along(shape->from, shape->delta, 0.5F);
    reach += NDL_NAV_CELL;
    float across = fabsf(shape->delta.x) / 2 + reach, down = fabsf(shape->delta.y) / 2 + reach;
    int32_t left = ndl_nav_column(nav, middle.x - across),
            right = ndl_nav_column(nav, middle.x + across);
    for (int32_t y = ndl_nav_row(nav, middle.y - down); y <= ndl_nav_row(nav, middle.y + down);
         y += NDL_CELL_SAMPLES) {
        for (int32_t x = left; x <= right; x += NDL_CELL_SAMPLES) {
            uint32_t number = ndl_nav_cell_of(nav, x, y);
            if (number == NDL_NONE || !ndl_box_touches(shape, ndl_nav_point(nav, x, y), reach))
                continue;
            for (uint32_t i = 0; i < nav->cells[number].node_count; i++) {
                if (nav->nodes[nav->cells[number].first_node + i].is_live)
                    visit(c, trigger, nav->cells[number].first_node + i);
            }
        }
    }
}

static ndl_vec nearest_in_node(const ndl_nav *nav, uint32_t node, ndl_vec to)
{
    ndl_vec best = nav->nodes[node].at;
    int32_t left = ndl_nav_column(nav, best.x) & -NDL_CELL_SAMPLES;
    int32_t bottom = ndl_nav_row(nav, best.y) & -NDL_CELL_SAMPLES;
    float least = INFINITY;
    for (int32_t y = bottom; y < bottom + NDL_CELL_SAMPLES; y++) {
        for (int32_t x = left; x < left + NDL_CELL_SAMPLES; x++) {
            ndl_vec at = ndl_nav_point(nav, x, y), gap = ndl_vec_to(at, to);
            if (ndl_vec_dot(gap, gap) < least && ndl_nav_sample(nav, x, y) == node) {
                least = ndl_vec_dot(gap, gap);
                best = at;
            }
        }
    }
    return best;
}

// ---- Switches ----

typedef struct press {
    ndl_bot_course *course;
    uint32_t line;
    uint32_t via; // The least open of the linedefs on the way that can move.
    int32_t via_gap;
    uint32_t blocker; // One with a special that works once, which stops the press until then.
} press;

// Vanilla: PTR_UseTraverse
static bool reach_past(void *context, uint32_t line, float fraction)
{
    (void)fraction;
    press *p = context;
    const ndl_bot_course *c = p->course;
    if (line == p->line)
        return true;
    ndl_band most = ndl_line_opening(&c->nav, line, c->range);
    if (most.ceiling <= most.low)
        return false;
    if (!ndl_line_passes_use(c->start, line)) {
        uint32_t trigger = c->line_triggers[line];
        if (trigger == NDL_NONE ? ndl_decode_line(c->start, c->map->lines[line].special).repeats
                                : c->triggers[trigger].repeats)
            return false;
        p->blocker = line;
    }
    const ndl_nav_line *own = &c->nav.lines[line];
    ndl_band first = ndl_line_opening(&c->nav, line, c->first_heights);
    int32_t gap = first.ceiling - first.low;
    if ((c->nav.is_movable[own->front] || c->nav.is_movable[own->back]) && gap < p->via_gap) {
        p->via = line;
        p->via_gap = gap;
    }
    return true;
}

ndl_vec ndl_point_on_line(const ndl_nav_line *line, ndl_vec near)
{
    enum { INSET = 6 };
    float length = ndl_vec_length(line->delta), inset = NDL_MIN(INSET, length / 2);
    if (length == 0)
        return line->from;
    float along = ndl_vec_dot(line->delta, ndl_vec_to(line->from, near)) / length;
    return ndl_vec_along(line->from, line->delta,
                         NDL_MAX(inset, NDL_MIN(along, length - inset)) / length);
}

// The game ignores heights here, but no mapper means a switch to be pressed unseen.
static bool is_out_of_view(const ndl_bot_course *c, const ndl_nav_line *line, uint32_t node)
{
    enum { ARMS_REACH = 96 };
    ndl_band own = ndl_node_band(&c->nav, node, c->range), front = c->range[line->front];
    return front.low > own.high + ARMS_REACH || front.ceiling < own.low - NDL_BOT_STEP;
}

// Returns whether a press from `spot->at` at `spot->aim` can arrive, and fills in the rest.
static bool try_press(ndl_bot_course *c, uint32_t number, ndl_way *spot)
{
    ndl_nav *nav = &c->nav;
    const ndl_nav_line *line = &nav->lines[number];
    press p = {c, number, .via = NDL_NONE, .via_gap = NDL_FAR, .blocker = NDL_NONE};
    if (ndl_vec_is_behind(line, spot->at) ||
        ndl_vec_distance(spot->at, spot->aim) > NDL_USE_RANGE - 1.5F ||
        !ndl_nav_cast(nav, spot->at, spot->aim, reach_past, &p))
        return false;
    uint32_t via = p.via == NDL_NONE
                       ? NDL_NONE
                       : ndl_nav_footing_of(nav, nav->lines[p.via].front, nav->lines[p.via].back);
    bool is_far = is_out_of_view(c, line, spot->node);
    spot->techniques = (uint32_t)is_far << NDL_TECHNIQUE_FAR_PRESS;
    spot->gate = ndl_gate_of(NDL_GATE_REACH, nav->nodes[spot->node].footing, NDL_NONE, via);
    spot->cost += (p.blocker == NDL_NONE ? 0U : SPENT_LINE_COST) + (is_far ? FAR_PRESS_COST : 0U);
    spot->line =
        p.blocker == NDL_NONE || c->line_triggers[p.blocker] == NDL_NONE ? NDL_NONE : p.blocker;
    return true;
}

// Another linedef in front of a switch may leave its very ends free.
static void add_presses_at_ends(ndl_bot_course *c, uint32_t trigger, uint32_t node)
{
    enum { INSET = 2 };
    const ndl_nav_line *line = &c->nav.lines[c->triggers[trigger].subject];
    float inset = INSET / NDL_MAX(ndl_vec_length(line->delta), 2 * INSET);
    for (int end = 0; end < 2; end++) {
        ndl_way spot = {.cost = 2 * AWKWARD_COST,
                        .node = node,
                        .at = c->nav.nodes[node].at,
                        .aim = ndl_vec_along(line->from, line->delta, end ? 1 - inset : inset)};
        if (try_press(c, c->triggers[trigger].subject, &spot) && spot.line == NDL_NONE)
            ndl_add_spot(c, trigger, spot);
    }
}

static void add_press(ndl_bot_course *c, uint32_t trigger, uint32_t node)
{
    const ndl_bot_trigger *t = &c->triggers[trigger];
    const ndl_nav_line *line = &c->nav.lines[t->subject];
    ndl_vec at = c->nav.nodes[node].at;
    for (int try = 0; try < 4; try++) {
        if (try == 2)
            at = nearest_in_node(&c->nav, node, ndl_point_on_line(line, at));
        ndl_way spot = {.cost = try < 2 ? 0 : AWKWARD_COST,
                        .node = node,
                        .at = at,
                        .aim = try % 2 ? t->at : ndl_point_on_line(line, at)};
        if (ndl_vec_distance(at, spot.aim) > NDL_USE_RANGE + 2 * NDL_NAV_CELL)
            return;
        if (!try_press(c, t->subject, &spot))
            continue;
        ndl_add_spot(c, trigger, spot);
        if (spot.line != NDL_NONE) {
            c->triggers[c->line_triggers[spot.line]].hides_spot = true;
            add_presses_at_ends(c, trigger, node);
        }
        return;
    }
}

// ---- The rest ----

static void add_crossings(ndl_bot_course *c, uint32_t trigger, uint32_t node)
{
    const ndl_nav *nav = &c->nav;
    const ndl_bot_trigger *t = &c->triggers[trigger];
    const ndl_nav_line *line = &nav->lines[t->subject];
    const ndl_nav_node *from = &nav->nodes[node];
    bool is_behind = ndl_vec_is_behind(line, from->at);
    if (line->blocks || (is_behind && c->outcomes[t->outcome].teleports))
        return;
    NDL_FOR_EACH_EDGE(edge, nav, node)
    {
        if (ndl_vec_is_behind(line, edge->at) == is_behind ||
            !ndl_box_touches(line, edge->at, NDL_BOT_RADIUS) ||
            (edge->line != t->subject && t->destination == NDL_NONE && !t->exit &&
             ndl_edge_diverts(c, edge)))
            continue;
        const ndl_nav_node *to = &nav->nodes[edge->to];
        bool is_past_end = !ndl_box_touches(line, edge->at, NDL_BOT_RADIUS / 4.0F);
        ndl_add_spot(c, trigger,
                     (ndl_way){.gate = ndl_step_gate(from->footing, to->footing, false),
                               .cost = edge->length + (is_past_end ? AWKWARD_COST : 0U),
                               .node = node,
                               .at = from->at,
                               .aim = to->at});
    }
}

static void add_touch(ndl_bot_course *c, uint32_t trigger, uint32_t node)
{
    ndl_nav *nav = &c->nav;
    const ndl_bot_trigger *t = &c->triggers[trigger];
    ndl_vec at = nearest_in_node(nav, node, t->at);
    float distance = ndl_box_distance(at, t->at);
    if (distance >= ITEM_REACH + GRAB_REACH)
        return;
    bool grabs = distance >= ITEM_REACH;
    uint32_t sector = ndl_bot_object(c->start, t->subject)->sector;
    ndl_way spot = {.gate = ndl_gate_of(NDL_GATE_TOUCH, nav->nodes[node].footing,
                                        ndl_nav_footing_of(nav, sector, sector), NDL_NONE),
                    .cost = (uint32_t)distance * (grabs ? 20 : 2) + (grabs ? GRAB_COST : 0),
                    .node = node,
                    .at = at,
                    .aim = t->at,
                    .techniques = (uint32_t)grabs << NDL_TECHNIQUE_GRAB};
    spot.gate.low = -ndl_gear_of(c->start)->lowest_item;
    ndl_add_spot(c, trigger, spot);
    if (nav->has_flight && !grabs && !ndl_gate_is_open(nav, &spot.gate, c->first_heights)) {
        spot.gate.flies = true;
        spot.tools = NDL_TOOL_WINGS;
        ndl_add_spot(c, trigger, spot);
    }
}

// The feet must be on the sector's own floor.
static void add_entries(ndl_bot_course *c, uint32_t trigger)
{
    const ndl_nav *nav = &c->nav;
    uint32_t sector = c->triggers[trigger].subject, last_cluster = NDL_NONE;
    for (uint32_t i = 0; i < nav->node_count; i++) {
        const ndl_nav_node *node = &nav->nodes[i];
        if (node->sector != sector || !node->is_live || node->cluster == last_cluster ||
            nav->footings[node->footing].floor > c->range[sector].high)
            continue;
        bool is_fixed = !nav->footings[node->footing].mover_count;
        last_cluster = is_fixed && c->triggers[trigger].spot_count > 64 ? node->cluster : NDL_NONE;
        ndl_add_spot(c, trigger,
                     (ndl_way){.gate = ndl_open_gate(),
                               .cost = nav->footings[node->footing].mover_count * AWKWARD_COST,
                               .node = i,
                               .at = node->at,
                               .aim = node->at});
    }
}

static void add_warps(ndl_bot_course *c, uint32_t trigger)
{
    for (const ndl_cluster *from = c->clusters; from < c->clusters + c->cluster_count; from++)
        ndl_add_spot(c, trigger,
                     (ndl_way){.gate = ndl_open_gate(),
                               .tools = NDL_TOOL_WARP,
                               .node = from->node,
                               .at = c->nav.nodes[from->node].at});
}

void ndl_find_spots(ndl_bot_course *c)
{
    for (uint32_t i = 0; i < c->trigger_count && !c->arena.failed; i++) {
        const ndl_bot_trigger *t = &c->triggers[i];
        if (t->act == NDL_ACT_USE)
            visit_nodes_near(c, i, &c->nav.lines[t->subject], NDL_USE_RANGE, add_press);
        else if (t->act == NDL_ACT_CROSS)
            visit_nodes_near(c, i, &c->nav.lines[t->subject], NDL_BOT_RADIUS, add_crossings);
        else if (t->act == NDL_ACT_TOUCH)
            visit_nodes_near(c, i, &(ndl_nav_line){.from = t->at}, ITEM_REACH + GRAB_REACH,
                             add_touch);
        else if (t->act == NDL_ACT_ENTER)
            add_entries(c, i);
        else if (t->act == NDL_ACT_WARP)
            add_warps(c, i);
        else
            ndl_find_sight_spots(c, i);
        if (!ndl_meter_advance(c->meter, 0))
            return;
    }
}
