// Shortening a run by playing it again without some of its detours: at first without all, then
// without each half, and so on.
#include "playtest/search.h"

enum { SHORTENING_BUDGET = 3 };

typedef struct shortener {
    ndl_team *team;
    const ndl_game *start;
    const ndl_detour *detours;
    uint32_t count;
    const ndl_objective *goal;
    const uint8_t *blame;
    uint64_t last_work;
    ndl_run trial;
} shortener;

// Leaves out `first` up to `end` too.
static bool is_shorter_without(shortener *s, uint32_t first, uint32_t end, const ndl_run *best)
{
    ndl_bot *bot = s->team->bots[0];
    ndl_bot_reset(bot, s->team->work, s->blame, s->last_work - s->team->work);
    ndl_run *run = &s->trial;
    ndl_run_begin(run, s->start);
    for (uint32_t i = 0; i < s->count && run->count < best->count; i++) {
        if (!s->detours[i].is_dropped && (i < first || i >= end))
            ndl_pursue(bot, run, &s->detours[i].objective, false);
    }
    bool is_met =
        run->count < best->count && ndl_pursue(bot, run, s->goal, false) == NDL_PURSUIT_DONE;
    ndl_team_charge(s->team, bot);
    // A harder route is no improvement.
    uint32_t added = run->techniques & ~best->techniques & ~(1U << NDL_TECHNIQUE_JUMP);
    return is_met && run->exit == best->exit && run->count < best->count && !added;
}

void ndl_shorten(ndl_team *team, const ndl_game *start, ndl_detour *detours, uint32_t count,
                 const ndl_objective *goal, const uint8_t *blame, ndl_run *run)
{
    shortener s = {team,
                   start,
                   detours,
                   count,
                   goal,
                   blame,
                   .last_work = team->work + SHORTENING_BUDGET * NDL_WORK_PER_BUDGET};
    for (uint32_t size = count + 1, last = 0; size != last; last = size, size = (size + 1) / 2) {
        for (uint32_t first = 0; first < count || (!first && !last); first += size) {
            uint32_t end = NDL_MIN(first + size, count), kept = 0;
            for (uint32_t i = first; i < end; i++)
                kept += !detours[i].is_dropped;
            if ((!kept && last) || team->work >= s.last_work ||
                !is_shorter_without(&s, first, end, run))
                continue;
            ndl_run_swap(run, &s.trial);
            for (uint32_t i = first; i < end; i++)
                detours[i].is_dropped = true;
        }
    }
    ndl_run_free(&s.trial);
}
