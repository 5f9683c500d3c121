// The tally between levels. Its timing matters to demos, since it decides what a button does: the
// first press ends the counting, and the next leaves.
#include <stdlib.h>

#include "game/game.h"
#include "sim/actors/players.h"
#include "sim/core/events.h"

enum {
    REST_TICS = NDL_TICS_PER_SECOND,
    MAP_TICS = 4 * NDL_TICS_PER_SECOND,
    DEPARTURE_TICS = 10,
    TICKING_PERIOD = 4,
    WIDEST_FRAGS = 99,
};

// A row of numbers that are counted together.
typedef struct count {
    size_t offset, length; // In a tally.
    int32_t step;          // 0: by ones, up or down, with a tic to spare at the end.
    ndl_sound end_sound;
} count;

#define ROW(member, numbers) offsetof(ndl_tally, member), (numbers)
#define PERCENTAGE(member)                                \
    {                                                     \
        ROW(member, NDL_MAX_PLAYERS), 2, NDL_SOUND_BAREXP \
    }

// The count for a stage, or NULL if all are done.
static const count *count_at(const ndl_game *game, uint32_t stage)
{
    static const count percentages[] = {PERCENTAGE(kills), PERCENTAGE(items), PERCENTAGE(secrets)};
    static const count times = {ROW(seconds, 3), 3, NDL_SOUND_BAREXP};
    static const count frags = {ROW(frags, NDL_MAX_PLAYERS), 1, NDL_SOUND_PLDETH};
    static const count table = {ROW(frag_table, NDL_MAX_PLAYERS * NDL_MAX_PLAYERS), 0,
                                NDL_SOUND_BAREXP};
    if (game->world.rules.mode != NDL_MODE_COOPERATIVE)
        return stage ? NULL : &table;
    if (stage != NDL_COUNT(percentages))
        return stage < NDL_COUNT(percentages) ? &percentages[stage] : NULL;
    return !ndl_is_multiplayer(&game->world)     ? &times
           : game->flow.intermission.shows_frags ? &frags
                                                 : NULL;
}

static int32_t percent(int32_t found, int32_t total)
{
    return ndl_quotient(found * 100, total ? total : 1);
}

static void add_player(ndl_world *world, uint32_t number, ndl_tally *final)
{
    const ndl_score *score = &ndl_player_at(world, number)->score;
    const ndl_level_status *status = &world->state.status;
    final->kills[number] = percent(score->kills, status->kills);
    final->items[number] = percent(score->items, status->items);
    final->secrets[number] = world->quirks.counts_total_time && !status->secrets
                                 ? 100
                                 : percent(score->secrets, status->secrets);
    for (uint32_t victim = 0; victim < NDL_MAX_PLAYERS; victim++) {
        if (ndl_player_at(world, victim)->flags & NDL_PLAYER_PRESENT) {
            final->frag_table[number][victim] = score->frags[victim];
            final->frags[number] += victim == number ? -score->frags[victim] : score->frags[victim];
        }
    }
}

static int32_t patched_par(const ndl_game *game, int32_t usual)
{
    const char *text =
        ndl_defs_text(game->content->defs, NDL_TEXT_PAR, game->world.level->map->name.text);
    return text ? (int32_t)strtol(text, NULL, 10) : usual;
}

// The par time that is counted up to. How long that takes decides what a button does, so it is the
// one that demos expect: the original knows no patched one, and DSDA-Doom takes UMAPINFO's only
// from an entry that names the next map.
static int32_t counted_par(const ndl_game *game)
{
    const ndl_campaign_map *entry = game->world.level->source.campaign;
    bool is_entrys = entry && (entry->next.text[0] ||
                               (game->flow.left_by_secret_exit && entry->next_secret.text[0]));
    int32_t par = ndl_course_of(game).par_seconds;
    return game->world.quirks.boom_screens && !is_entrys ? patched_par(game, par) : par;
}

// What is shown is the par time that the author gave.
static void show_counts(ndl_game *game)
{
    ndl_tally *shown = &game->flow.intermission.shown;
    const ndl_campaign_map *entry = game->world.level->source.campaign;
    int32_t counted = game->flow.final.par_seconds;
    int32_t par = entry && entry->par_seconds ? entry->par_seconds : patched_par(game, counted);
    *shown = game->flow.counted;
    if (shown->par_seconds >= 0)
        shown->par_seconds = shown->par_seconds == counted ? par : NDL_MIN(shown->par_seconds, par);
}

// Frags are shown in co-op unless they add up to nothing.
// Vanilla: WI_Start
void ndl_begin_tally(ndl_game *game)
{
    ndl_flow *flow = &game->flow;
    const ndl_level_status *status = &game->world.state.status;
    flow->final = (ndl_tally){.seconds = (int32_t)(status->time / NDL_TICS_PER_SECOND),
                              .par_seconds = counted_par(game)};
    flow->total_seconds += flow->final.seconds;
    flow->final.total_seconds = game->world.quirks.counts_total_time ? flow->total_seconds : 0;
    int32_t all_frags = 0;
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        if (ndl_player_at(&game->world, i)->flags & NDL_PLAYER_PRESENT)
            add_player(&game->world, i, &flow->final);
        all_frags += flow->final.frags[i];
    }
    bool is_alone =
        !ndl_is_multiplayer(&game->world) && game->world.rules.mode == NDL_MODE_COOPERATIVE;
    memset(&flow->counted, is_alone ? -1 : 0, sizeof flow->counted);
    flow->intermission.shows_frags = all_frags != 0;
    flow->stage = 0;
    flow->rest = REST_TICS;
}

// Returns whether the number is still on its way.
static bool advance(int32_t *shown, int32_t final, int32_t step)
{
    if (step) {
        *shown = NDL_MIN(*shown + step, final);
        return *shown < final;
    }
    if (*shown == final)
        return false;
    *shown = NDL_MAX(-WIDEST_FRAGS, NDL_MIN(*shown + (final < 0 ? -1 : 1), WIDEST_FRAGS));
    return true;
}

static void run_count(ndl_game *game, const count *row)
{
    ndl_flow *flow = &game->flow;
    int32_t *shown = (int32_t *)((char *)&flow->counted + row->offset);
    const int32_t *final = (const int32_t *)((const char *)&flow->final + row->offset);
    if (flow->intermission.tics % TICKING_PERIOD == 0)
        ndl_sound_from(&game->world, NULL, NDL_SOUND_PISTOL);
    bool goes_on = false;
    for (size_t i = 0; i < row->length; i++)
        goes_on |= advance(&shown[i], final[i], row->step);
    if (goes_on)
        return;
    ndl_sound_from(&game->world, NULL, row->end_sound);
    flow->stage++;
    flow->rest = REST_TICS;
}

// Doom II has no map to show, and an episode's end has nowhere to go.
// Vanilla: WI_updateStats
static void run_tally(ndl_game *game, bool is_hurried)
{
    ndl_flow *flow = &game->flow;
    const count *row = count_at(game, flow->stage);
    if (is_hurried && !row && !flow->rest) {
        ndl_sound_from(&game->world, NULL,
                       game->world.rules.mode == NDL_MODE_COOPERATIVE ? NDL_SOUND_SGCOCK
                                                                      : NDL_SOUND_SLOP);
        flow->phase = NDL_PHASE_TRAVEL;
        flow->intermission.tics_left = !ndl_has_episodes(game->world.profile) ? DEPARTURE_TICS
                                       : ndl_course_of(game).shows_travel
                                           ? DEPARTURE_TICS + MAP_TICS
                                           : 0;
    } else if (is_hurried) {
        ndl_sound_from(&game->world, NULL, NDL_SOUND_BAREXP);
        flow->counted = flow->final;
        flow->stage = NDL_NONE;
        flow->rest = 0;
    } else if (flow->rest) {
        flow->rest--;
    } else if (row) {
        run_count(game, row);
    }
}

// Vanilla: WI_checkForAccelerate
bool ndl_anyone_presses(ndl_world *world)
{
    bool is_pressed = false;
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        ndl_player *player = ndl_player_at(world, i);
        is_pressed |= ndl_note_button(player, NDL_PLAYER_HOLDS_FIRE,
                                      world->commands[i].buttons & NDL_BUTTON_FIRE);
        is_pressed |= ndl_note_button(player, NDL_PLAYER_HOLDS_USE,
                                      world->commands[i].buttons & NDL_BUTTON_USE);
    }
    return is_pressed;
}

// Vanilla: WI_Ticker
bool ndl_run_intermission(ndl_game *game)
{
    ndl_intermission *intermission = &game->flow.intermission;
    bool is_hurried = ndl_anyone_presses(&game->world);
    intermission->tics++;
    if (game->flow.phase == NDL_PHASE_TALLY) {
        run_tally(game, is_hurried);
        show_counts(game);
        return game->flow.phase == NDL_PHASE_TRAVEL && !intermission->tics_left;
    }
    intermission->tics_left = is_hurried && intermission->tics_left > DEPARTURE_TICS
                                  ? DEPARTURE_TICS
                                  : intermission->tics_left - 1;
    return !intermission->tics_left;
}

// `rest` is when the stage ends by itself. A press on the scores does not put that off.
// Heretic: IN_Ticker
bool ndl_run_timed_intermission(ndl_game *game)
{
    enum { SCORES, LEFT_MAP, NEXT_MAP, DEPARTURE, ALL_SHOWN = 150, EPISODES_WITH_MAPS = 3 };
    ndl_flow *flow = &game->flow;
    ndl_intermission *screen = &flow->intermission;
    if (flow->stage >= DEPARTURE)
        return !--screen->tics_left;
    bool has_map = game->world.state.status.episode <= EPISODES_WITH_MAPS;
    bool is_pressed = ndl_anyone_presses(&game->world);
    if (!screen->tics++) {
        flow->rest = has_map ? 301 : 1201;
    } else if (screen->tics > flow->rest) {
        flow->stage = has_map ? flow->stage + 1 : DEPARTURE;
        flow->rest = flow->stage == LEFT_MAP ? screen->tics + 200 : UINT32_MAX;
    }
    if (is_pressed && flow->stage == SCORES && screen->tics < ALL_SHOWN)
        screen->tics = ALL_SHOWN;
    else if (is_pressed)
        flow->stage = has_map && flow->stage < NEXT_MAP ? NEXT_MAP : DEPARTURE;
    flow->phase = flow->stage == SCORES || !has_map ? NDL_PHASE_TALLY : NDL_PHASE_TRAVEL;
    screen->tics_left = DEPARTURE_TICS;
    screen->shown = flow->final;
    return false;
}
