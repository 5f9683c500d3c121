// Turning the best views into peaks: the fewest moved sectors, what contributes, and how to see it.
#include <stdlib.h>

#include "base/error.h"
#include "base/writer.h"
#include "limits/search.h"

// For putting movers back, in units of ndl_worker_effort. Only on a huge map do needless moves
// stay.
#define MOST_WORK 10000000

typedef struct putting_back {
    const ndl_search *search;
    ndl_worker *worker;
    ndl_climber *climber;
    uint32_t enough; // The least that the count may fall to. 0: it may not fall.
    uint64_t most_effort;
} putting_back;

static bool will_do(const putting_back *p, uint32_t count)
{
    return count && count >= (p->enough ? p->enough : p->climber->count);
}

// Puts back as many of these movers as can be. Most are out of sight, so they are tried in halves.
static void put_back(const putting_back *p, uint32_t first, uint32_t end)
{
    ndl_climber *c = p->climber;
    if (ndl_worker_effort(p->worker) > p->most_effort)
        return;
    // One who stands on a lift is not to be left in the air in place of it.
    ndl_climber tried = *c;
    if (!ndl_is_aloft(p->search, p->worker->scene, c->view))
        tried.terms.forbidden |= NDL_NEEDS_FLIGHT;
    uint32_t moved = 0;
    for (uint32_t mover = first; mover < end; mover++) {
        moved += c->state[mover] != 0;
        if (c->state[mover])
            ndl_set_pose(p->search, p->worker, mover, 0);
    }
    if (!moved)
        return;
    uint32_t count = ndl_worker_measure(p->search, p->worker, &tried, &tried.view);
    if (will_do(p, count)) {
        memset(c->state + first, 0, end - first);
        c->view = tried.view;
        c->count = count;
        return;
    }
    ndl_set_state(p->search, p->worker, c->state);
    if (moved > 1) {
        put_back(p, first, first + (end - first) / 2);
        put_back(p, first + (end - first) / 2, end);
    }
}

// Tries every look. Of those that will do it takes the most level, and first one that the keys give
// from level; the others are passed on the way back there.
static void settle_look(const putting_back *p)
{
    static const int32_t steps[] = {NDL_LOOK_STEP, 1};
    ndl_climber *c = p->climber;
    if (!p->search->looks)
        return;
    int32_t widest = c->counter == NDL_VISPLANES ? -NDL_LOWEST_LOOK : 0;
    uint32_t most = 0;
    ndl_view best = c->view;
    for (const int32_t *step = steps; step < steps + NDL_COUNT(steps); step++) {
        for (int32_t i = 0; i <= 2 * widest / *step && !(p->enough && most >= p->enough); i++) {
            ndl_view view = c->view;
            view.look = (i + 1) / 2 * (i % 2 ? -*step : *step);
            uint32_t count = view.look > NDL_HIGHEST_LOOK
                                 ? 0
                                 : ndl_worker_measure(p->search, p->worker, c, &view);
            best = count > most ? view : best;
            most = NDL_MAX(most, count);
        }
    }
    if (most) {
        c->view = best;
        c->count = most;
    }
}

static void land(const putting_back *p)
{
    ndl_climber *c = p->climber, landed = *c;
    if (!ndl_is_aloft(p->search, p->worker->scene, c->view))
        return;
    landed.terms.forbidden |= NDL_NEEDS_FLIGHT;
    uint32_t count = ndl_worker_measure(p->search, p->worker, &landed, &landed.view);
    if (will_do(p, count) || !c->count) {
        c->view = landed.view;
        c->count = count;
    }
}

// Putting one back can make an earlier one needless, so it goes round twice.
void ndl_put_back_movers(const ndl_search *s, ndl_worker *worker, ndl_climber *c, uint32_t enough)
{
    putting_back p = {s, worker, c, enough, ndl_worker_effort(worker) + MOST_WORK / 4};
    land(&p);
    put_back(&p, 0, s->movers.count);
    put_back(&p, 0, s->movers.count);
    settle_look(&p);
}

// One counter's peak may be a worse view for another than that one's own. Returns whether any was.
static bool share_view(ndl_search *s, const ndl_climber *peak)
{
    ndl_view view = peak->view;
    view.things = true;
    ndl_counts counts = ndl_worker_count(s->workers, &view);
    bool shared = false;
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++) {
        ndl_climber *other = &s->peaks[c];
        if (!ndl_is_sought(s, c) || counts.of[c] <= other->count)
            continue;
        view.things = c == NDL_VISSPRITES;
        other->view = view;
        other->view.look = c == NDL_VISPLANES ? view.look : 0;
        other->count = counts.of[c];
        memmove(other->state, peak->state, s->movers.count);
        shared = true;
    }
    return shared;
}

static void settle_peaks(ndl_search *s)
{
    uint64_t allowance = MOST_WORK;
    for (bool changed = true; changed; allowance /= 2) {
        changed = false;
        for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++) {
            if (!ndl_is_sought(s, c))
                continue;
            ndl_set_state(s, s->workers, s->peaks[c].state);
            putting_back p = {s, s->workers, &s->peaks[c], 0,
                              ndl_worker_effort(s->workers) + allowance};
            settle_look(&p);
            land(&p);
            put_back(&p, 0, s->movers.count);
            changed |= share_view(s, &s->peaks[c]);
        }
    }
}

// How much of a count is due to each sector and each linedef.
typedef struct tally {
    uint32_t *sectors, *lines;
} tally;

static uint32_t line_of(const ndl_draw_list *frame, const ndl_wall *wall)
{
    return frame->scene->tree->segs[wall->face->seg].line;
}

// A visplane is put down to the sector that opened it and to the first wall that bounded it, which
// for one that was split off is the wall that split it.
static void tally_planes(const ndl_draw_list *frame, tally t)
{
    for (uint32_t i = 0; i < frame->counts.of[NDL_VISPLANES]; i++) {
        uint32_t earliest = NDL_NONE;
        for (int side = NDL_OVERHEAD; side <= NDL_UNDERFOOT; side++)
            for (uint32_t w = frame->planes[i].first_wall[side]; w != NDL_NONE;
                 w = frame->walls[w].next[side])
                earliest = NDL_MIN(earliest, w);
        t.sectors[frame->planes[i].sector]++;
        if (earliest != NDL_NONE)
            t.lines[line_of(frame, &frame->walls[earliest])]++;
    }
}

static void tally_frame(const ndl_draw_list *frame, ndl_counter counter, tally t)
{
    if (counter == NDL_VISPLANES) {
        tally_planes(frame, t);
    } else if (counter == NDL_VISSPRITES) {
        for (uint32_t i = 0; i < frame->counts.of[NDL_VISSPRITES]; i++)
            t.sectors[frame->sprites[i].sector]++;
    } else {
        for (uint32_t i = 0; i < frame->counts.of[NDL_DRAWSEGS]; i++) {
            const ndl_wall *wall = &frame->walls[i];
            uint32_t amount = counter == NDL_OPENINGS
                                  ? ndl_wall_openings(wall)
                                  : counter == NDL_DRAWSEGS || wall->parts & NDL_PART_NEW_SOLIDSEG;
            t.sectors[wall->sector] += amount;
            t.lines[line_of(frame, wall)] += amount;
        }
    }
}

// Leaves the amounts at 0.
static ndl_contributors take_largest(uint32_t *amounts, uint32_t count)
{
    ndl_contributors top = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t amount = amounts[i], at = NDL_MAX_CONTRIBUTORS;
        amounts[i] = 0;
        for (; at > 0 && top.items[at - 1].amount < amount; at--)
            if (at < NDL_MAX_CONTRIBUTORS)
                top.items[at] = top.items[at - 1];
        if (at < NDL_MAX_CONTRIBUTORS) {
            top.items[at] = (ndl_contributor){i, amount};
            top.count += top.count < NDL_MAX_CONTRIBUTORS;
        }
    }
    return top;
}

static uint32_t list_moves(const ndl_search *s, ndl_sector_move *moves)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->map->sector_count; i++) {
        const ndl_scene_sector *now = &s->workers->scene->sectors[i];
        if (now->floor == s->map->sectors[i].floor && now->ceiling == s->map->sectors[i].ceiling)
            continue;
        if (moves)
            moves[count] = (ndl_sector_move){i, now->floor, now->ceiling};
        count++;
    }
    return count;
}

// Five decimals tell any two 16.16 numbers apart. printf's would follow the locale.
static void write_units(ndl_writer *w, char before, ndl_fixed value)
{
    long long size = llabs(value);
    ndl_write_format(w, "%c%s%lld", before, value < 0 ? "-" : "", size / NDL_UNIT);
    if (size % NDL_UNIT)
        ndl_write_format(w, ".%05lld", (size % NDL_UNIT * 100000 + NDL_UNIT / 2) / NDL_UNIT);
}

static void write_arguments(ndl_writer *w, const ndl_search *s, const ndl_peak *peak)
{
    char name[NDL_SHELL_WORD_SIZE(NDL_NAME_LENGTH)];
    ndl_write_format(w, "--map %s --at", ndl_shell_word(name, s->map->name.text));
    write_units(w, ' ', peak->view.x);
    write_units(w, ',', peak->view.y);
    write_units(w, ',', peak->view.z);
    ndl_write_format(w, " --bam %u", peak->view.angle);
    if (peak->view.look)
        ndl_write_format(w, " --look %d", peak->view.look);
    for (uint32_t i = 0; i < peak->move_count; i++) {
        ndl_write_format(w, " --sector %u", peak->moves[i].sector);
        write_units(w, ':', peak->moves[i].floor);
        write_units(w, ':', peak->moves[i].ceiling);
    }
    if (s->options.target != NDL_TARGET_VANILLA || s->has_other_iwad)
        ndl_write_format(w, " --target %s", ndl_target_name(s->options.target));
}

bool ndl_explain_view(ndl_search *s, const ndl_climber *found, ndl_peak *peak)
{
    tally t = {s->sector_amounts, s->line_amounts};
    peak->limit = ndl_target_limits(s->options.target).of[found->counter];
    ndl_set_state(s, s->workers, found->state);
    const ndl_draw_list *frame = ndl_worker_survey(s->workers, &found->view);
    ndl_sector_move *moves = NDL_NEW(s->kept, ndl_sector_move, list_moves(s, NULL));
    if (!frame || !moves)
        return false;
    tally_frame(frame, found->counter, t);
    peak->count = found->count;
    peak->rating = ndl_rate(peak->count, peak->limit);
    peak->approximate = found->counter == NDL_VISSPRITES && s->stand_ins;
    peak->view = found->view;
    peak->is_flying = ndl_is_aloft(s, s->workers->scene, found->view);
    peak->moves = moves;
    peak->move_count = list_moves(s, moves);
    peak->sectors = take_largest(t.sectors, s->map->sector_count);
    peak->lines = take_largest(t.lines, s->map->line_count);
    ndl_add_heat(s, &peak->view, found->counter, peak->count);

    ndl_writer w = {0};
    write_arguments(&w, s, peak);
    peak->arguments = w.failed ? NULL : ndl_arena_text(s->kept, (const char *)w.data, w.size);
    ndl_writer_free(&w);
    return peak->arguments;
}

ndl_status ndl_explain_peaks(ndl_search *s, ndl_peak peaks[NDL_COUNTER_COUNT], ndl_error *err)
{
    s->sector_amounts = NDL_NEW(&s->arena, uint32_t, s->map->sector_count);
    s->line_amounts = NDL_NEW(&s->arena, uint32_t, s->map->line_count);
    bool explained = !s->arena.failed;
    if (explained)
        settle_peaks(s);
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT && explained; c++) {
        peaks[c] = (ndl_peak){.limit = ndl_target_limits(s->options.target).of[c], .arguments = ""};
        explained = !ndl_is_sought(s, c) || ndl_explain_view(s, &s->peaks[c], &peaks[c]);
    }
    ndl_status status = ndl_search_status(s, err);
    return status || explained ? status : ndl_out_of_memory(err);
}
