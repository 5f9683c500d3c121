// Spreading the centre of a player's body from cell to cell.
#include "base/fixed.h"
#include "reach/walk.h"

// The most that a body goes between two tests of its place: just under the game's limit.
enum { LONGEST_MOVE = 28 };

static void push(ndl_walker *w, uint32_t cell)
{
    if (cell == NDL_NONE || w->cells[cell] & NDL_CELL_QUEUED)
        return;
    w->has_spread |= !w->cells[cell];
    w->cells[cell] |= NDL_CELL_REACHED | NDL_CELL_QUEUED;
    w->cell_stack[w->stacked++] = cell;
}

// `floor` makes obstacles of the linedefs with a floor that is always above it.
static uint32_t free_units(const ndl_walker *w, uint32_t cell, ndl_grid_axis axis, int32_t offset,
                           ndl_fixed floor)
{
    const ndl_groups *objects = &w->grid->objects;
    const ndl_map *map = w->grid->map;
    uint32_t free = NDL_WHOLE_EDGE;
    for (uint32_t i = objects->starts[cell]; i < objects->starts[cell + 1] && free; i++) {
        uint32_t object = objects->items[i];
        bool blocks = !w->passable[object];
        for (uint32_t side = 0;
             side < 2 && !blocks && floor < INT32_MAX && object < map->line_count; side++)
            blocks = w->heights->sectors[ndl_face_sector(map, 2 * object + side)].floor.low > floor;
        if (blocks)
            free &= ~ndl_units_blocked(w->grid, cell, object, axis, offset);
    }
    return free;
}

static uint32_t free_row(const ndl_walker *w, uint32_t cell, int32_t row)
{
    return free_units(w, cell, NDL_ALONG_X, row, INT32_MAX);
}

static void touch_lines(ndl_walker *w, uint32_t cell)
{
    const ndl_groups *objects = &w->grid->objects;
    for (uint32_t i = objects->starts[cell]; i < objects->starts[cell + 1]; i++)
        if (objects->items[i] < w->grid->map->line_count && !w->touched[objects->items[i]])
            ndl_walker_touch(w, objects->items[i]);
}

// A body that starts a little way into a wall can step out of it.
void ndl_walker_place_body(ndl_walker *walker, ndl_vertex at)
{
    const ndl_reach_grid *grid = walker->grid;
    uint32_t cell = ndl_grid_cell(grid, at);
    if (cell == NDL_NONE)
        return;
    push(walker, cell);
    touch_lines(walker, cell);
    int32_t x = (ndl_to_units(at.x) - grid->left) % NDL_CELL_SIZE,
            y = (ndl_to_units(at.y) - grid->bottom) % NDL_CELL_SIZE;
    if (free_row(walker, cell, y) >> x & 1)
        return;
    ndl_cell_search around = ndl_cells_near(grid, at, at, LONGEST_MOVE / 2);
    while ((cell = ndl_next_cell(&around)) != NDL_NONE)
        push(walker, cell);
}

void ndl_walker_place_body_on(ndl_walker *walker, uint32_t line)
{
    ndl_cell_search along = ndl_cells_near_line(walker->grid, line, 0);
    for (uint32_t cell; (cell = ndl_next_cell(&along)) != NDL_NONE;)
        push(walker, cell);
}

void ndl_walker_review_cells(ndl_walker *walker, uint32_t line)
{
    const ndl_map *map = walker->grid->map;
    const uint32_t *ends = map->lines[line].vertex;
    ndl_walker_review_cells_near(walker, map->vertices[ends[0]], map->vertices[ends[1]],
                                 walker->grid->radius);
}

void ndl_walker_review_cells_near(ndl_walker *walker, ndl_vertex from, ndl_vertex to, int32_t range)
{
    ndl_cell_search around = ndl_cells_near(walker->grid, from, to, range);
    for (uint32_t cell; (cell = ndl_next_cell(&around)) != NDL_NONE;)
        if (walker->cells[cell])
            push(walker, cell);
}

// The cell so many columns and rows away, if there is one and it is not reached. Else NDL_NONE.
static uint32_t unreached_beside(const ndl_walker *w, uint32_t cell, int32_t dx, int32_t dy)
{
    // The border is all void, so it does no harm to go from the end of one row into the next.
    uint32_t other = cell + (uint32_t)(dy * w->grid->columns + dx);
    return other < ndl_grid_size(w->grid) && !w->cells[other] ? other : NDL_NONE;
}

void ndl_walker_fill(ndl_walker *walker)
{
    static const int8_t ways[4][2] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
    while (walker->stacked) {
        uint32_t cell = walker->cell_stack[--walker->stacked];
        walker->cells[cell] = NDL_CELL_REACHED;
        touch_lines(walker, cell);
        for (size_t i = 0; i < NDL_COUNT(ways); i++) {
            uint32_t next = unreached_beside(walker, cell, ways[i][0], ways[i][1]);
            int32_t edge = ways[i][0] + ways[i][1] > 0 ? NDL_CELL_SIZE : 0;
            if (next != NDL_NONE &&
                free_units(walker, cell, ways[i][0] ? NDL_ALONG_Y : NDL_ALONG_X, edge, INT32_MAX))
                push(walker, next);
        }
    }
}

// ---- Squeezing between corners ----

// The free units of some rows of a cell, as the ends of each row's extent. Empty if low > high.
enum { ROW_PITCH = 3, SAMPLED_ROWS = NDL_CELL_SIZE / ROW_PITCH + 1 };
typedef struct free_space {
    int32_t low[SAMPLED_ROWS], high[SAMPLED_ROWS];
} free_space;

static free_space free_space_of(const ndl_walker *w, uint32_t cell)
{
    free_space space;
    for (int32_t i = 0; i < SAMPLED_ROWS; i++) {
        uint32_t free = free_row(w, cell, i * ROW_PITCH);
        space.low[i] = free ? __builtin_ctz(free) : INT16_MAX;
        space.high[i] = free ? 31 - __builtin_clz(free) : INT16_MIN;
    }
    return space;
}

static bool is_one_move(const free_space *from, const free_space *to, int32_t dx, int32_t dy)
{
    for (int32_t a = 0; a < SAMPLED_ROWS; a++) {
        for (int32_t b = 0; b < SAMPLED_ROWS; b++) {
            int32_t rise = dy * NDL_CELL_SIZE + (b - a) * ROW_PITCH, shift = dx * NDL_CELL_SIZE;
            if (rise >= -LONGEST_MOVE && rise <= LONGEST_MOVE &&
                to->low[b] + shift - from->high[a] <= LONGEST_MOVE &&
                from->low[a] - to->high[b] - shift <= LONGEST_MOVE)
                return true;
        }
    }
    return false;
}

// Whether a cell has two obstacles that do not meet, as it must to hold a gap.
static bool may_hold_gap(const ndl_walker *w, uint32_t cell)
{
    const ndl_groups *objects = &w->grid->objects;
    const ndl_map *map = w->grid->map;
    const ndl_line *first = NULL;
    for (uint32_t i = objects->starts[cell]; i < objects->starts[cell + 1]; i++) {
        if (w->passable[objects->items[i]])
            continue;
        if (objects->items[i] >= map->line_count)
            return true;
        const ndl_line *line = &map->lines[objects->items[i]];
        first = first ? first : line;
        if (line != first && line->vertex[0] != first->vertex[0] &&
            line->vertex[0] != first->vertex[1] && line->vertex[1] != first->vertex[0] &&
            line->vertex[1] != first->vertex[1])
            return true;
    }
    return false;
}

void ndl_walker_squeeze(ndl_walker *walker)
{
    for (uint32_t cell = 0; cell < ndl_grid_size(walker->grid); cell++) {
        if (walker->cells[cell] != NDL_CELL_REACHED)
            continue;
        bool is_near_gap = may_hold_gap(walker, cell), is_measured = false;
        free_space here;
        for (int32_t way = 0; way < 9; way++) {
            int32_t dx = way % 3 - 1, dy = way / 3 - 1;
            uint32_t next = unreached_beside(walker, cell, dx, dy);
            if (next == NDL_NONE || !(is_near_gap || may_hold_gap(walker, next)) ||
                !(free_row(walker, next, 0) || free_row(walker, next, NDL_CELL_SIZE)))
                continue;
            if (!is_measured)
                here = free_space_of(walker, cell);
            is_measured = true;
            free_space there = free_space_of(walker, next);
            if (is_one_move(&here, &there, dx, dy))
                push(walker, next);
        }
    }
}

// ---- Questions ----

bool ndl_walker_gets_near(const ndl_walker *walker, ndl_vertex from, ndl_vertex to, int32_t range)
{
    ndl_cell_search around = ndl_cells_near(walker->grid, from, to, range);
    for (uint32_t cell; (cell = ndl_next_cell(&around)) != NDL_NONE;)
        if (walker->cells[cell])
            return true;
    return !walker->grid->rows;
}

bool ndl_walker_can_cross(const ndl_walker *walker, uint32_t line)
{
    enum { SLACK = 3 }; // Units: the rows that are tried are that far apart.
    const ndl_reach_grid *grid = walker->grid;
    const ndl_line *l = &grid->map->lines[line];
    ndl_vertex a = grid->map->vertices[l->vertex[0]], b = grid->map->vertices[l->vertex[1]];
    double slack = (SLACK + 1) * ndl_line_length(grid->map, l);
    bool has_side[2] = {0};
    ndl_cell_search around = ndl_cells_near_line(grid, line, grid->radius);
    for (uint32_t cell; (cell = ndl_next_cell(&around)) != NDL_NONE;) {
        bool has_room = false;
        for (int32_t y = 0; y <= NDL_CELL_SIZE && walker->cells[cell]; y += SLACK) {
            uint32_t free = free_row(walker, cell, y);
            has_room |= free != 0;
            for (int end = 0; end < 2 && free; end++) {
                double side = ndl_turn(
                    a, b,
                    ndl_point_in_cell(grid, cell,
                                      end ? 31 - __builtin_clz(free) : __builtin_ctz(free), y));
                has_side[NDL_FRONT] |= side <= slack;
                has_side[NDL_BACK] |= side >= -slack;
            }
            if (has_side[NDL_FRONT] && has_side[NDL_BACK])
                return true;
        }
        // A way that is hardly wider than the body lies between the rows.
        if (walker->cells[cell] && !has_room)
            return true;
    }
    return !grid->rows;
}

static uint32_t sector_at(const ndl_survey *survey, const ndl_tree *tree, ndl_vertex point)
{
    if (tree)
        return tree->subsectors[ndl_tree_locate(tree, point.x, point.y)].sector;
    int side;
    uint32_t line = ndl_line_to_west(&survey->lines, survey->map, point, &side);
    return line == NDL_NONE ? NDL_NONE : ndl_face_sector(survey->map, 2 * line + (uint32_t)side);
}

static bool stands_in_cell(const ndl_walker *w, const ndl_tree *tree, uint32_t sector,
                           uint32_t cell)
{
    const ndl_reach_grid *grid = w->grid;
    for (int32_t y = 0; y < NDL_CELL_SIZE; y++) {
        uint32_t free = free_units(w, cell, NDL_ALONG_X, y, w->heights->sectors[sector].floor.high);
        for (; free; free &= free - 1) {
            // Just off the whole unit, so that a sector one unit thick holds some point.
            ndl_vertex point = ndl_point_in_cell(grid, cell, __builtin_ctz(free), y);
            point = (ndl_vertex){ndl_add(point.x, NDL_UNIT / 4), ndl_add(point.y, NDL_UNIT / 2)};
            if (sector_at(w->heights->survey, tree, point) == sector)
                return true;
        }
    }
    return false;
}

// Whoever can stand in a sector can go towards its edge until he is a radius from some linedef.
bool ndl_walker_stands_in(const ndl_walker *walker, const ndl_tree *tree, uint32_t sector)
{
    enum { MOST_CELLS = 2000 }; // Past this, it is taken to be possible.
    const ndl_groups *faces = &walker->heights->survey->sector_faces;
    uint32_t tried = 0;
    for (uint32_t i = faces->starts[sector]; i < faces->starts[sector + 1]; i++) {
        ndl_cell_search around =
            ndl_cells_near_line(walker->grid, faces->items[i] / 2, walker->grid->radius + 1);
        for (uint32_t cell; (cell = ndl_next_cell(&around)) != NDL_NONE;)
            if (walker->cells[cell] &&
                (++tried > MOST_CELLS || stands_in_cell(walker, tree, sector, cell)))
                return true;
    }
    return !walker->grid->rows;
}
