// Whatever a demo reaches, the checker must never call unreachable. Every place that a player is
// in, on every tic, is compared with what was found in the abstract.
#include <stdio.h>

#include "base/memory.h"
#include "nodeline/check.h"
#include "nodeline/demo.h"
#include "nodeline/file.h"
#include "reach/reach.h"
#include "support/testing.h"

typedef struct watcher {
    const char *name;
    const ndl_content *content;
    ndl_name map;
    ndl_reach *reach;
    uint32_t places;
    char stray[200]; // The first place that should have been out of reach.
} watcher;

static void explore(watcher *w, const ndl_game *game)
{
    const ndl_rules *rules = ndl_game_rules(game);
    const ndl_world *world = ndl_game_world(game);
    ndl_reach_options options = {.target = ndl_profile_target(ndl_world_profile(world)),
                                 .is_target_sure = true,
                                 .defs = ndl_world_defs(world),
                                 .skills = rules->skill < 3    ? NDL_SPAWN_EASY
                                           : rules->skill == 3 ? NDL_SPAWN_MEDIUM
                                                               : NDL_SPAWN_HARD,
                                 .single_only =
                                     rules->players == 1 && !rules->solo_net && !rules->coop_spawns,
                                 .daring = true};
    ndl_error err;
    ndl_reach_free(w->reach);
    assert_ok(ndl_reach_find(ndl_world_map(world), NULL, &options, &w->reach, &err));
    w->map = ndl_world_map(world)->name;
}

static ndl_status watch(void *context, size_t demo, const ndl_game *game, ndl_error *err)
{
    (void)demo;
    (void)err;
    watcher *w = context;
    const ndl_world *world = ndl_game_world(game);
    if (ndl_game_phase(game) != NDL_PHASE_LEVEL)
        return NDL_OK;
    if (strcmp(w->map.text, ndl_world_map(world)->name.text) != 0)
        explore(w, game);
    uint32_t count;
    const ndl_player *player = ndl_world_player(world, 0);
    // A corpse is lower than a player.
    if (!player || player->health <= 0 || w->stray[0])
        return NDL_OK;
    const ndl_object *body = &ndl_world_objects(world, &count)[player->body];
    w->places++;
    const ndl_sector_reach *sector = &w->reach->sectors[body->sector];
    bool is_on_floor = body->z == ndl_world_sectors(world)[body->sector].floor;
    if (!(is_on_floor ? sector->stood_on : sector->reached) ||
        !ndl_reaches_point(w->reach, (ndl_vertex){body->x, body->y}) ||
        player->keys & ~w->reach->keys)
        snprintf(w->stray, sizeof w->stray,
                 "%s: %s: tic %u is at (%d, %d), in sector %u, with keys %x", w->name, w->map.text,
                 ndl_game_tic(game), body->x / NDL_UNIT, body->y / NDL_UNIT, body->sector,
                 player->keys);
    return NDL_OK;
}

static void assert_not_flagged(const watcher *w, ndl_complevel level, const char *map)
{
    ndl_check_options options = {.no_limits = true,
                                 .threads = 1,
                                 .map_names = &map,
                                 .map_name_count = 1,
                                 .complevel = (int32_t)level};
    ndl_check *check;
    ndl_error err;
    assert_ok(ndl_check_stack(ndl_content_stack(w->content), &options, &check, &err));
    for (uint32_t i = 0; i < check->maps->findings.count; i++) {
        const ndl_finding *f = &check->maps->findings.items[i];
        if (!strcmp(f->rule->id, "exit-unreachable") || !strcmp(f->rule->id, "no-exit"))
            fail_test(__FILE__, __LINE__, "%s finishes %s, but %s", w->name, map, f->message);
    }
    ndl_check_free(check);
}

// Returns how many maps it finished.
static uint32_t follow_demo(watcher *w, const char *path, bool is_deathmatch)
{
    ndl_buffer file = read_file(path);
    ndl_demo demo;
    ndl_demo_verdict verdict = {0};
    uint32_t finished = 0;
    // The longest demos are for timing, and finish nothing.
    enum { MOST_TICS = 15000 };
    bool walks_through_walls = false;
    bool is_read = !ndl_demo_parse(w->name, ndl_buffer_bytes(file), &demo, NULL);
    if (is_read && demo.lacks_mode && is_deathmatch)
        demo.rules.mode = NDL_MODE_DEATHMATCH;
    if (is_read && demo.tic_count < MOST_TICS)
        ndl_demos_play(w->content, &demo, 1,
                       &(ndl_playback_options){.on_tic = watch, .context = w, .threads = 1},
                       &verdict);
    for (uint32_t i = 0; i < verdict.level_count; i++) {
        walks_through_walls |= verdict.levels[i].overrun_tics[NDL_OVERRUN_INTERCEPTS] > 0;
        // Deathmatch gives every key.
        if (verdict.levels[i].finished && demo.rules.mode == NDL_MODE_COOPERATIVE) {
            assert_not_flagged(w, demo.rules.complevel, verdict.levels[i].map.text);
            finished++;
        }
    }
    if (!walks_through_walls)
        assert_string_equal(w->stray, "");
    ndl_demo_verdict_free(&verdict);
    ndl_reach_free(w->reach);
    ndl_buffer_free(&file);
    return finished;
}

// `columns` reads a row's name, IWAD and PWAD.
static void follow_index(const char *folder, const char *columns, uint32_t least_finished)
{
    char path[4096], name[64], game[64], pwad[64], loaded[130] = "", files[130];
    snprintf(path, sizeof path, "%s/index.tsv", folder);
    ndl_buffer index = read_file(path);
    ndl_stack *stack = NULL;
    ndl_content *content = NULL;
    ndl_error err;
    uint32_t finished = 0, places = 0;
    for (const char *row = (const char *)index.data;
         (row = strchr(row, '\n')) && sscanf(++row, columns, name, game, pwad) == 3;) {
        game[strcspn(game, ".")] = 0;
        snprintf(files, sizeof files, "%s %s", game, pwad);
        if (strcmp(files, loaded) != 0) {
            ndl_content_free(content);
            ndl_stack_close(stack);
            snprintf(path, sizeof path, strchr(pwad, '/') ? "%s/../%s" : "%s/%s", folder, pwad);
            ndl_stack_options options = {.iwad = strcmp(game, "blasphem")
                                                     ? freedoom_path(game)
                                                     : shared_path("heretic/blasphem.wad"),
                                         .maps_iwads = true};
            assert_ok(
                ndl_stack_open(&(const char *){path}, pwad[0] != '-', &options, &stack, &err));
            assert_ok(ndl_content_load(stack, NULL, &content, &err));
            memcpy(loaded, files, sizeof loaded);
        }
        watcher w = {.name = name, .content = content};
        snprintf(path, sizeof path, "%s/%s.lmp", folder, name);
        finished += follow_demo(&w, path, !strncmp(row + strlen(name), "\tdeathmatch\t", 12));
        places += w.places;
    }
    ndl_content_free(content);
    ndl_stack_close(stack);
    ndl_buffer_free(&index);
    assert_true(places > 0 && finished >= least_finished);
}

TEST(no_scenario_goes_where_the_checker_says_that_nobody_can)
{
    follow_index(source_path("tests/game/scenarios"), "%63s %63s %63s", 20);
}

TEST(no_reference_demo_does_and_no_map_that_one_finishes_is_flagged)
{
    follow_index(shared_path("demos"), "%63s %*s %63s %63s", 50);
}

TEST(nor_does_a_demo_by_booms_or_mbfs_rules)
{
    follow_index(shared_path("demos-boom"), "%63s %*s %63s %63s", 1);
}

TEST(nor_does_a_demo_of_heretic)
{
    follow_index(shared_path("heretic"), "%63s %*s %63s %63s", 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_scenario_goes_where_the_checker_says_that_nobody_can),
        cmocka_unit_test(no_reference_demo_does_and_no_map_that_one_finishes_is_flagged),
        cmocka_unit_test(nor_does_a_demo_by_booms_or_mbfs_rules),
        cmocka_unit_test(nor_does_a_demo_of_heretic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
