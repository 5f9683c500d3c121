// A game's course from level to level.
#include "game/game.h"

#include <stdlib.h>

#include "base/error.h"
#include "sim/actors/players.h"
#include "sim/core/events.h"

enum {
    MOST_EPISODES = 9,
    MOST_MAPS = 99,
    STORY_UNSKIPPABLE_TICS = 50,
    SYSTEM_BUTTON_BITS = NDL_BUTTON_SYSTEM | 3
};

static ndl_status complete_rules(ndl_edition edition, ndl_rules *rules, ndl_error *err)
{
    rules->skill = rules->skill ? rules->skill : NDL_SKILL_MEDIUM;
    rules->episode = rules->episode && edition < NDL_EDITION_DOOM2 ? rules->episode : 1;
    rules->map = rules->map ? rules->map : 1;
    rules->players = rules->players ? rules->players : 1;
    if (rules->skill < NDL_SKILL_BABY || rules->skill > NDL_SKILL_NIGHTMARE)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "there is no skill %d", rules->skill);
    if (rules->episode < 1 || rules->episode > MOST_EPISODES || rules->map < 1 ||
        rules->map > MOST_MAPS)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "there is no map %d of episode %d", rules->map,
                        rules->episode);
    if (rules->players >> NDL_MAX_PLAYERS || (uint32_t)rules->mode > NDL_MODE_ALTDEATH)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT,
                        "a game has up to four players, in co-op, deathmatch or altdeath");
    return NDL_OK;
}

ndl_status ndl_game_begin(const ndl_content *content, const ndl_rules *given,
                          ndl_listener on_warning, ndl_game **out, ndl_error *err)
{
    *out = NULL;
    ndl_rules rules = given ? *given : (ndl_rules){0};
    ndl_status status = complete_rules(content->edition, &rules, err);
    if (status)
        return status;
    ndl_game *game = *out = malloc(sizeof *game);
    if (!game)
        return ndl_out_of_memory(err);
    *game = (ndl_game){
        .content = content,
        .on_warning = on_warning,
        .flow.intermission.next_map = 1,
        .world = ndl_world_begin(ndl_monsters_are_fast(&rules) ? content->fast_defs : content->defs,
                                 &rules),
    };
    return NDL_OK;
}

static ndl_status enter(ndl_game *game, ndl_level *level, bool is_again, ndl_error *err)
{
    game->flow.phase = NDL_PHASE_LEVEL;
    game->flow.is_paused = false;
    ndl_emit(&game->world, ndl_event_of(NDL_EVENT_LEVEL_STARTED, is_again));
    return ndl_world_enter(&game->world, level, err);
}

static ndl_status start_map(ndl_game *game, int32_t map, ndl_error *err)
{
    ndl_level *level;
    ndl_status status = ndl_content_level(game->content, game->world.rules.episode, map,
                                          game->on_warning, &level, err);
    if (!status)
        status = enter(game, level, false, err);
    ndl_level_release(level);
    return status;
}

ndl_status ndl_game_create(const ndl_content *content, const ndl_rules *rules,
                           ndl_listener on_warning, ndl_game **out, ndl_error *err)
{
    ndl_status status = ndl_game_begin(content, rules, on_warning, out, err);
    if (!status)
        status = start_map(*out, (*out)->world.rules.map, err);
    if (status) {
        ndl_game_free(*out);
        *out = NULL;
    }
    return status;
}

void ndl_game_free(ndl_game *game)
{
    if (game)
        ndl_world_end(&game->world);
    free(game);
}

static const char *story_due(const ndl_game *game)
{
    const ndl_level_status *status = &game->world.state.status;
    return ndl_story_after(game->content->edition, status->episode, status->map,
                           game->flow.left_by_secret_exit);
}

static void begin_phase(ndl_game *game, ndl_phase phase)
{
    game->flow.phase = phase;
    game->flow.intermission.tics = 0;
}

// An episode's last map has no tally.
static void end_level(ndl_game *game)
{
    ndl_edition edition = game->content->edition;
    const ndl_level_status *status = &game->world.state.status;
    ndl_intermission *intermission = &game->flow.intermission;
    ndl_world_strip_players(&game->world);
    if (edition < NDL_EDITION_DOOM2 && ndl_is_last_map(edition, status->map)) {
        begin_phase(game, NDL_PHASE_STORY);
        return;
    }
    intermission->found_secret_level |=
        edition < NDL_EDITION_DOOM2 && status->map == NDL_EPISODE_SECRET_MAP;
    intermission->next_map = ndl_next_map(edition, status->episode, status->map,
                                          game->flow.left_by_secret_exit, intermission->next_map);
    begin_phase(game, NDL_PHASE_TALLY);
    ndl_begin_tally(game);
}

static bool anyone_restarts(ndl_world *world)
{
    const uint32_t wanted = NDL_PLAYER_PRESENT | NDL_PLAYER_RESTARTING;
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        if ((ndl_player_at(world, i)->flags & wanted) == wanted)
            return true;
    }
    return false;
}

// A lone player who restarts gets the level again, even if it has just been finished.
static ndl_status do_what_is_due(ndl_game *game, ndl_error *err)
{
    uint32_t due = game->flow.due;
    game->flow.due = NDL_DUE_NOTHING;
    if (anyone_restarts(&game->world)) {
        if (!ndl_is_multiplayer(&game->world))
            return enter(game, game->world.level, true, err);
        ndl_world_respawn_players(&game->world);
    }
    if (due == NDL_DUE_LEVEL_END)
        end_level(game);
    return due == NDL_DUE_NEXT_LEVEL ? start_map(game, game->flow.intermission.next_map, err)
                                     : NDL_OK;
}

// Returns whether any button is down.
static bool take_commands(ndl_game *game, const ndl_command *commands)
{
    bool is_any_down = false;
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        bool is_present = ndl_player_at(&game->world, i)->flags & NDL_PLAYER_PRESENT;
        ndl_command command = game->world.commands[i] = is_present ? commands[i] : (ndl_command){0};
        if ((command.buttons & SYSTEM_BUTTON_BITS) == NDL_BUTTON_PAUSE)
            game->flow.is_paused = !game->flow.is_paused;
        is_any_down |= command.buttons != 0;
    }
    return is_any_down;
}

// In Doom II a secret exit is an ordinary one if the secret level is not there.
static void run_level(ndl_game *game)
{
    ndl_world *world = &game->world;
    world->exit = NDL_EXIT_NONE;
    ndl_world_run_tic(world);
    if (world->exit == NDL_EXIT_NONE)
        return;
    ndl_name secret_map = ndl_map_name_of(game->content->edition, 1, NDL_DOOM2_SECRET_MAP);
    game->flow.left_by_secret_exit =
        world->exit == NDL_EXIT_SECRET &&
        (!ndl_is_doom2(world) || ndl_stack_find_map(game->content->stack, secret_map.text));
    game->flow.due = NDL_DUE_LEVEL_END;
    ndl_emit(world, ndl_event_of(NDL_EVENT_LEVEL_FINISHED, game->flow.left_by_secret_exit));
}

static void run_story(ndl_game *game, bool is_button_down)
{
    bool is_over = is_button_down && ndl_is_doom2(&game->world) &&
                   game->flow.intermission.tics > STORY_UNSKIPPABLE_TICS;
    game->flow.intermission.tics++;
    if (is_over && ndl_is_last_map(game->content->edition, game->world.state.status.map))
        begin_phase(game, NDL_PHASE_CAST);
    else if (is_over)
        game->flow.due = NDL_DUE_NEXT_LEVEL;
}

static void run_phase(ndl_game *game, bool is_button_down)
{
    if (game->flow.phase == NDL_PHASE_LEVEL) {
        if (!game->flow.is_paused)
            run_level(game);
    } else if (game->flow.phase == NDL_PHASE_STORY) {
        run_story(game, is_button_down);
    } else if (game->flow.phase == NDL_PHASE_CAST) {
        game->flow.intermission.tics++;
    } else if (ndl_run_intermission(game)) {
        if (story_due(game))
            begin_phase(game, NDL_PHASE_STORY);
        else
            game->flow.due = NDL_DUE_NEXT_LEVEL;
    }
}

ndl_status ndl_game_step(ndl_game *game, const ndl_command commands[NDL_MAX_PLAYERS],
                         ndl_error *err)
{
    game->world.events.count = 0;
    ndl_status status = ndl_world_health(&game->world, err);
    if (!status)
        status = do_what_is_due(game, err);
    if (status)
        return status;
    run_phase(game, take_commands(game, commands));
    game->world.state.carried.clock++;
    return ndl_world_health(&game->world, err);
}

const ndl_world *ndl_game_world(const ndl_game *game)
{
    return &game->world;
}

const ndl_rules *ndl_game_rules(const ndl_game *game)
{
    return &game->world.rules;
}

uint32_t ndl_game_tic(const ndl_game *game)
{
    return game->world.state.carried.clock;
}

ndl_phase ndl_game_phase(const ndl_game *game)
{
    return (ndl_phase)game->flow.phase;
}

bool ndl_game_is_paused(const ndl_game *game)
{
    return game->flow.is_paused;
}

const ndl_intermission *ndl_game_intermission(const ndl_game *game)
{
    return &game->flow.intermission;
}

const char *ndl_game_story(const ndl_game *game)
{
    return game->flow.phase == NDL_PHASE_STORY ? story_due(game) : NULL;
}

const ndl_intermission *ndl_game_interlude(const ndl_game *game)
{
    return ndl_game_intermission(game);
}
