// A game's course from level to level.
#include "game/game.h"

#include <stdlib.h>

#include "base/error.h"
#include "sim/actors/players.h"
#include "sim/boom/boom.h"
#include "sim/core/events.h"
#include "sim/doom/doom.h"
#include "sim/heretic/heretic.h"

enum {
    MOST_EPISODES = 9,
    MOST_MAPS = 99,
    EPISODE_SECRET_MAP = 9,
    STORY_UNSKIPPABLE_TICS = 50,
    TICS_PER_LETTER = 3,
    READING_TICS = 250,          // After the last letter,
    HURRIED_READING_TICS = 1000, // or from the start, once all are shown at once.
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

static const ndl_hooks *const hooks_of_games[] = {
    [NDL_GAME_DOOM] = &ndl_doom_hooks, [NDL_GAME_HERETIC] = &ndl_heretic_hooks};

ndl_status ndl_game_begin(const ndl_content *content, const ndl_rules *given,
                          ndl_listener on_warning, ndl_game **out, ndl_error *err)
{
    *out = NULL;
    ndl_rules rules = given ? *given : (ndl_rules){0};
    ndl_status status = complete_rules(content->edition, &rules, err);
    if (status)
        return status;
    const ndl_profile *profile = ndl_settle_rules(content, &rules);
    const ndl_profile *owner = ndl_profile_of_level(rules.complevel);
    if (!profile && owner)
        return NDL_FAIL(
            err, NDL_ERROR_ARGUMENT, "this is for %s%s, but the IWAD is %s's", owner->def->name,
            owner->quirks->raven_demos ? ", or for Doom 1.2 or earlier, which cannot be played"
                                       : "",
            content->profile->def->name);
    if (!profile)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "there is no compatibility level %d",
                        (int)rules.complevel);
    ndl_game *game = *out = malloc(sizeof *game);
    if (!game)
        return ndl_out_of_memory(err);
    game->content = content;
    game->on_warning = on_warning;
    game->flow = (ndl_flow){.intermission = {.next_map = 1, .next_episode = rules.episode}};
    ndl_world_begin(&game->world, profile,
                    profile->quirks->mbf_things ? &ndl_mbf_hooks : hooks_of_games[profile->game],
                    ndl_defs_for(content, profile, ndl_monsters_are_fast(&rules)), &rules);
    return NDL_OK;
}

static ndl_status enter(ndl_game *game, ndl_level *level, bool is_again, ndl_error *err)
{
    game->flow.phase = NDL_PHASE_LEVEL;
    game->flow.is_paused = false;
    ndl_emit(&game->world, ndl_event_of(NDL_EVENT_LEVEL_STARTED, is_again));
    return ndl_world_enter(&game->world, level, err);
}

// Vanilla: G_DoLoadLevel
static ndl_status start_map(ndl_game *game, int32_t episode, int32_t map, ndl_error *err)
{
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS && game->world.rules.pistol_start; i++)
        ndl_set_player_flag(ndl_player_at(&game->world, i), NDL_PLAYER_RESTARTING, true);
    ndl_level *level;
    ndl_status status = ndl_content_level(game->content, &game->world.rules, episode, map,
                                          game->on_warning, &level, err);
    if (!status)
        status = enter(game, level, false, err);
    ndl_level_release(level);
    return status;
}

static void warn_of_patches(const ndl_game *game)
{
    ndl_complevel needed = ndl_defs_complevel(game->content->defs),
                  own = game->world.rules.complevel;
    if (needed <= own)
        return;
    ndl_error fault;
    ndl_describe(
        &fault, NDL_ERROR_UNSUPPORTED,
        "the DeHackEd patches use features of %s, some of which do nothing under the rules of %s",
        ndl_complevel_name(needed), ndl_complevel_name(own));
    ndl_notify(game->on_warning, &fault);
}

// Vanilla: G_InitNew
ndl_status ndl_game_create(const ndl_content *content, const ndl_rules *rules,
                           ndl_listener on_warning, ndl_game **out, ndl_error *err)
{
    ndl_status status = ndl_game_begin(content, rules, on_warning, out, err);
    if (!status) {
        warn_of_patches(*out);
        status = start_map(*out, (*out)->world.rules.episode, (*out)->world.rules.map, err);
    }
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

static void begin_phase(ndl_game *game, ndl_phase phase)
{
    game->flow.phase = phase;
    game->flow.intermission.tics = game->flow.intermission.shows_whole_story = 0;
}

// Vanilla: G_WorldDone
static void leave_intermission(ndl_game *game)
{
    ndl_way_on course = ndl_course_of(game);
    if (course.ending == NDL_ENDING_CAST && course.text && !*course.text)
        begin_phase(game, NDL_PHASE_CAST);
    else if (course.story || course.text)
        begin_phase(game, NDL_PHASE_STORY);
    else
        game->flow.due = NDL_DUE_NEXT_LEVEL;
}

// An exit that leads nowhere goes wherever the last one did.
// Vanilla: G_DoCompleted
static void end_level(ndl_game *game)
{
    ndl_intermission *intermission = &game->flow.intermission;
    ndl_way_on course = ndl_course_of(game);
    ndl_world_strip_players(&game->world);
    if (!course.has_tally) {
        leave_intermission(game);
        return;
    }
    intermission->found_secret_level |=
        ndl_has_episodes(game->world.profile) && game->world.state.status.map == EPISODE_SECRET_MAP;
    int32_t episode, map;
    if (ndl_map_number_of(game->content->edition, course.next.text, &episode, &map)) {
        intermission->found_secret_level &= episode == intermission->next_episode;
        intermission->next_episode = episode;
        intermission->next_map = map;
    }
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
// Vanilla: G_DoReborn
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
    return due == NDL_DUE_NEXT_LEVEL ? start_map(game, game->flow.intermission.next_episode,
                                                 game->flow.intermission.next_map, err)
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
    const ndl_campaign_map *entry = world->level->source.campaign;
    game->flow.left_by_secret_exit =
        world->exit == NDL_EXIT_SECRET &&
        (ndl_has_episodes(world->profile) || (entry && entry->next_secret.text[0]) ||
         ndl_stack_find_map(game->content->stack, "MAP31"));
    game->flow.due = NDL_DUE_LEVEL_END;
    ndl_emit(world, ndl_event_of(NDL_EVENT_LEVEL_FINISHED, game->flow.left_by_secret_exit));
}

// From Boom on, a first press shows the whole text, and a second leaves it.
// Vanilla: F_Ticker
static void run_story(ndl_game *game, bool is_button_down)
{
    ndl_intermission *story = &game->flow.intermission;
    ndl_way_on course = ndl_course_of(game);
    bool is_over = is_button_down && !ndl_has_episodes(game->world.profile) &&
                   story->tics > STORY_UNSKIPPABLE_TICS;
    if (game->world.quirks.boom_screens) {
        bool is_pressed = ndl_anyone_presses(&game->world);
        is_over = is_pressed && story->shows_whole_story;
        story->shows_whole_story |= is_pressed;
    }
    uint32_t length = ndl_story_length(game, &course);
    story->tics++;
    is_over |= story->shows_whole_story
                   ? story->tics > HURRIED_READING_TICS + length / 100
                   : course.is_timed && story->tics > READING_TICS + TICS_PER_LETTER * length;
    if (is_over && course.ending == NDL_ENDING_CAST)
        begin_phase(game, NDL_PHASE_CAST);
    else if (is_over && course.ending == NDL_ENDING_NONE)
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
    } else if (game->world.quirks.timed_intermission ? ndl_run_timed_intermission(game)
                                                     : ndl_run_intermission(game)) {
        leave_intermission(game);
    }
}

// Vanilla: G_Ticker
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
    if (game->world.quirks.status_bar_draws && game->flow.phase == NDL_PHASE_LEVEL &&
        !ndl_on_beat(&game->world, 2))
        game->world.raven.chain_wiggle = (uint32_t)ndl_random(&game->world, NDL_PR_ALL) % 2;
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
    return game->flow.phase == NDL_PHASE_STORY ? ndl_course_of(game).story : NULL;
}

const char *ndl_game_story_text(const ndl_game *game)
{
    return game->flow.phase == NDL_PHASE_STORY ? ndl_course_of(game).text : NULL;
}

ndl_ending ndl_game_ending(const ndl_game *game)
{
    return game->flow.phase == NDL_PHASE_LEVEL ? NDL_ENDING_NONE : ndl_course_of(game).ending;
}

const ndl_intermission *ndl_game_interlude(const ndl_game *game)
{
    return ndl_game_intermission(game);
}
