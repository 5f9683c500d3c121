// The playtest of a list of maps, a few at a time.
#include <stdlib.h>

#include "base/error.h"
#include "base/text.h"
#include "defs/profile.h"
#include "map/target.h"
#include "playtest/tester.h"

// More maps at once would need more memory. Further threads work inside them.
enum { MOST_LANES = 4, MOST_EPISODES = 9, MOST_MAPS = 99 };

typedef struct keeping {
    ndl_arena arena;
    ndl_game *start; // Keeps the map.
} keeping;

typedef struct job {
    ndl_playtest playtest;
    ndl_playtest_result *results;
    keeping *kept;
    const ndl_content *content;
    const ndl_playtest_map *maps;
    ndl_playtest_options options;
    ndl_pool *pool;
    ndl_meter meter;
    atomic_size_t next;
} job;

#define NAME_IN(names, value) ((size_t)(value) < NDL_COUNT(names) ? (names)[value] : "unknown")

const char *ndl_goal_name(ndl_goal goal)
{
    static const char *const names[] = {"exit",  "secret-exit", "secrets",
                                        "kills", "traps",       "overflows"};
    return NAME_IN(names, goal);
}

const char *ndl_technique_name(ndl_technique technique)
{
    static const char *const names[] = {"running jump",
                                        "strafe-running",
                                        "SR50",
                                        "key grab",
                                        "switch pressed from far above or below",
                                        "chance move"};
    return NAME_IN(names, technique);
}

const char *ndl_artifact_name(ndl_artifact artifact)
{
    static const char *const names[] = {"none", "Ring",  "Shadowsphere", "Flask",
                                        "Urn",  "Tome",  "Torch",        "Time Bomb",
                                        "Egg",  "Wings", "Chaos Device"};
    return NAME_IN(names, artifact);
}

const char *ndl_held_key_name(const ndl_profile *profile, uint32_t key)
{
    const ndl_gear *gear = profile->roles->gear;
    for (uint32_t i = 0; i < NDL_COUNT(gear->key_names); i++) {
        if (key == NDL_KEYCARD(NDL_KEY_BLUE) << i)
            return gear->key_names[i];
    }
    return NULL;
}

const char *ndl_obstacle_name(ndl_obstacle_kind kind)
{
    static const char *const names[] = {"none",  "no-exit", "lock",   "door",  "ledge", "gap",
                                        "thing", "cut-off", "timing", "death", "boss",  "unknown"};
    return NAME_IN(names, kind);
}

const char *ndl_fate_name(ndl_fate fate)
{
    static const char *const names[] = {"killed", "survived", "shut-away", "asleep"};
    return NAME_IN(names, fate);
}

static ndl_status find_number(const job *j, const char *name, ndl_rules *rules, ndl_error *err)
{
    const ndl_map_entry *entry = ndl_stack_find_map(ndl_content_stack(j->content), name);
    if (!entry)
        return NDL_FAIL(err, NDL_ERROR_NOT_FOUND, "there is no map %s", name);
    for (rules->episode = 1; rules->episode <= MOST_EPISODES; rules->episode++) {
        for (rules->map = 1; rules->map <= MOST_MAPS; rules->map++) {
            if (ndl_name_is(
                    ndl_map_name_of(ndl_content_edition(j->content), rules->episode, rules->map),
                    name))
                return NDL_OK;
        }
    }
    return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED,
                    "%s: no demo can start on a map of that name with this IWAD, whose first is %s",
                    name, ndl_map_name_of(ndl_content_edition(j->content), 1, 1).text);
}

static ndl_status refuse_other_games(const ndl_game *game, ndl_error *err)
{
    const ndl_map *map = ndl_world_map(ndl_game_world(game));
    ndl_arena arena = {0};
    ndl_survey survey = ndl_survey_map(&arena, map);
    ndl_target_guess guess = arena.failed ? (ndl_target_guess){0} : ndl_guess_target(&survey);
    ndl_arena_free(&arena);
    if (guess.target <= NDL_TARGET_MBF21 || guess.target > NDL_TARGET_STRIFE ||
        guess.target == ndl_profile_target(ndl_bot_profile(game)))
        return NDL_OK;
    return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED,
                    "%s: %s: it seems to be for %s (%s); name that game's IWAD, or a complevel to "
                    "play it with this one",
                    map->path, map->name.text, ndl_target_name(guess.target), guess.reason);
}

static ndl_status begin_map(job *j, size_t number)
{
    ndl_playtest_result *result = &j->results[number];
    ndl_error *err = &result->error;
    ndl_game **start = &j->kept[number].start;
    ndl_rules rules = {.skill = j->options.skill, .complevel = j->options.complevel};
    ndl_status status = find_number(j, j->maps[number].name, &rules, err);
    if (!status)
        status = ndl_game_create(j->content, &rules, (ndl_listener){0}, start, err);
    if (!status && !rules.complevel)
        status = refuse_other_games(*start, err);
    if (!status) {
        result->map = ndl_world_map(ndl_game_world(*start));
        result->rules = *ndl_game_rules(*start);
        result->profile = ndl_bot_profile(*start);
        result->rules.complevel = ndl_profile_complevel(result->profile);
    }
    return status;
}

static void run_lane(void *context, size_t lane, uint32_t worker)
{
    (void)lane, (void)worker;
    job *j = context;
    for (size_t number; (number = j->next++) < j->playtest.count;) {
        ndl_playtest_result *result = &j->results[number];
        result->name = ndl_name_of(j->maps[number].name);
        if (!ndl_meter_advance(&j->meter, 0))
            ndl_cancelled(&result->error);
        else if (!begin_map(j, number))
            ndl_test_map(&(ndl_tester){j->content, &j->options, &j->maps[number], result,
                                       &j->kept[number].arena, j->pool, &j->meter,
                                       j->kept[number].start,
                                       .budget = j->options.budget * NDL_WORK_PER_BUDGET});
    }
}

static size_t count_lanes(const job *j)
{
    enum { LARGE_MAP = 1 << 20 }; // In bytes of its lumps.
    size_t largest = 0;
    for (size_t i = 0; i < j->playtest.count; i++) {
        const ndl_map_entry *entry =
            ndl_stack_find_map(ndl_content_stack(j->content), j->maps[i].name);
        size_t size = 0;
        for (int lump = 0; entry && lump < NDL_MAP_LUMP_COUNT; lump++)
            size += ndl_map_entry_bytes(entry, (ndl_map_lump)lump).size;
        largest = NDL_MAX(largest, size);
    }
    return NDL_MIN(j->playtest.count, largest > (size_t)6 * LARGE_MAP   ? 1
                                      : largest > (size_t)2 * LARGE_MAP ? 2
                                                                        : (size_t)MOST_LANES);
}

static ndl_status complete_options(ndl_playtest_options *options, ndl_error *err)
{
    options->goals |= 1U << NDL_GOAL_EXIT;
    options->skill = options->skill ? options->skill : NDL_SKILL_HARD;
    options->budget = options->budget ? options->budget : NDL_DEFAULT_PLAYTEST_BUDGET;
    if (options->goals >> NDL_GOAL_COUNT)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "there is no such goal");
    if (options->skill < NDL_SKILL_BABY || options->skill > NDL_SKILL_NIGHTMARE)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "there is no skill %d", options->skill);
    if (options->budget > NDL_MAX_PLAYTEST_BUDGET)
        return NDL_FAIL(err, NDL_ERROR_LIMIT, "a budget is at most %d", NDL_MAX_PLAYTEST_BUDGET);
    return NDL_OK;
}

ndl_status ndl_playtest_run(const ndl_content *content, const ndl_playtest_map *maps, size_t count,
                            const ndl_playtest_options *options, ndl_playtest **out, ndl_error *err)
{
    *out = NULL;
    ndl_playtest_options chosen = options ? *options : (ndl_playtest_options){0};
    ndl_status status = complete_options(&chosen, err);
    if (status)
        return status;
    job *j = malloc(sizeof *j);
    if (!j)
        return ndl_out_of_memory(err);
    *j = (job){
        .results = calloc(count + 1, sizeof *j->results),
        .kept = calloc(count + 1, sizeof *j->kept),
        .content = content,
        .maps = maps,
        .options = chosen,
        .meter = {.progress = chosen.progress,
                  .total = NDL_GOAL_STEPS * count * (uint64_t)__builtin_popcount(chosen.goals)}};
    if (!j->results || !j->kept) {
        ndl_playtest_free(&j->playtest);
        return ndl_out_of_memory(err);
    }
    j->playtest = (ndl_playtest){j->results, count};
    j->pool = ndl_pool_create(chosen.threads);
    ndl_pool_for(j->pool, count_lanes(j), run_lane, j);
    ndl_pool_free(j->pool);
    *out = &j->playtest;
    return j->meter.cancelled ? ndl_cancelled(err) : NDL_OK;
}

void ndl_playtest_free(ndl_playtest *playtest)
{
    job *j = (job *)playtest;
    if (!j)
        return;
    for (size_t i = 0; i < playtest->count; i++) {
        ndl_arena_free(&j->kept[i].arena);
        ndl_game_free(j->kept[i].start);
    }
    free(j->kept);
    free(j->results);
    free(j);
}
