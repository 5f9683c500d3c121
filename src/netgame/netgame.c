// The true game, which only ever has the tics that lockstep gives.
#include "netgame/netgame.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"

#include "game/game.h"

_Static_assert((int)NDL_LOCKSTEP_MAX_PLAYERS == (int)NDL_MAX_PLAYERS, "a seat for each player");

enum { NEWS_TICS = 8 * NDL_TICS_PER_SECOND };

static void keep_news(void *context, const ndl_lockstep_event *event)
{
    ndl_netgame *n = context;
    if (n->options.lockstep.on_event)
        n->options.lockstep.on_event(n->options.lockstep.context, event);
    if (event->kind == NDL_LOCKSTEP_REFUSED && n->has_started)
        return;
    ndl_news_line *line = &n->news[NDL_NEWS_LINES - 1];
    memmove(n->news, n->news + 1, sizeof n->news - sizeof *line);
    *line = (ndl_news_line){.tics_left = NEWS_TICS, .is_heard = event->kind != NDL_LOCKSTEP_CHAT};
    snprintf(line->text, sizeof line->text, "%s", event->text);
}

static ndl_status connect_parts(ndl_netgame *n, ndl_error *err)
{
    ndl_lockstep_options options = n->options.lockstep;
    options.on_event = keep_news;
    options.context = n;

    options.wishes = n->options.records && !n->options.has_fine_turns ? NDL_WISH_COARSE_TURNS : 0;
    options.variant = (uint64_t)n->content->game << 40 | (uint64_t)n->content->edition << 32 |
                      ndl_content_rules_checksum(n->content);
    if (options.players && options.players <= NDL_MAX_PLAYERS) {
        ndl_rules rules = n->options.rules;
        rules.players = (1U << options.players) - 1;
        ndl_status status =
            ndl_game_create(n->content, &rules, n->options.on_warning, &n->game, err);
        if (status)
            return status;
        options.terms = ndl_terms_of(ndl_game_rules(n->game));
    }
    return ndl_lockstep_create(&options, &n->lockstep, err);
}

ndl_status ndl_netgame_create(const ndl_content *content, const ndl_netgame_options *options,
                              ndl_netgame **out, ndl_error *err)
{
    *out = NULL;
    ndl_netgame *n = calloc(1, sizeof *n);
    if (!n)
        return ndl_out_of_memory(err);
    n->content = content;
    if (options)
        n->options = *options;
    ndl_status status = connect_parts(n, err);
    if (status) {
        ndl_netgame_free(n);
        return status;
    }
    n->status = ndl_lockstep_status_of(n->lockstep);
    *out = n;
    return NDL_OK;
}

void ndl_netgame_free(ndl_netgame *n)
{
    if (!n)
        return;
    ndl_lockstep_free(n->lockstep);
    ndl_game_free(n->game);
    ndl_game_free(n->predicted);
    ndl_recorder_free(n->recorder);
    free(n->events);
    free(n);
}

ndl_lockstep *ndl_netgame_lockstep(ndl_netgame *n)
{
    return n->lockstep;
}

const ndl_game *ndl_netgame_game(const ndl_netgame *n)
{
    return n->has_started ? n->game : NULL;
}

const ndl_recorder *ndl_netgame_recording(const ndl_netgame *n)
{
    return n->status->taken ? n->recorder : NULL;
}

bool ndl_netgame_submit(ndl_netgame *n, ndl_command command)
{
    uint32_t tic = n->status->submitted;
    ndl_lockstep_command encoded = ndl_encode_command(command);
    if (!ndl_lockstep_submit(n->lockstep, encoded))
        return false;
    n->submitted[tic % NDL_LOCKSTEP_WINDOW] = ndl_decode_command(encoded, n->status->wishes);
    return true;
}

// If the recorder rounded what the other players do not, the games would part.
static bool holds_all_turns(const ndl_netgame *n)
{
    ndl_complevel level = ndl_game_rules(n->game)->complevel;
    return n->status->wishes & NDL_WISH_COARSE_TURNS ||
           (level != NDL_COMPLEVEL_BOOM && level != NDL_COMPLEVEL_MBF);
}

static ndl_status start(ndl_netgame *n, ndl_error *err)
{
    ndl_rules rules = ndl_rules_of(n->status);
    ndl_status status =
        n->game ? NDL_OK
                : ndl_game_create(n->content, &rules, n->options.on_warning, &n->game, err);
    if (status)
        ndl_error_prefix(err, "cannot start the host's game");
    else if (n->options.records && !holds_all_turns(n))
        status = NDL_FAIL(err, NDL_ERROR_ARGUMENT,
                          "demos of %s cannot have fine turns; record without -longtics",
                          ndl_complevel_name(ndl_game_rules(n->game)->complevel));
    else if (n->options.records)
        status = ndl_recorder_create(ndl_game_rules(n->game), n->status->player,
                                     n->options.has_fine_turns, &n->recorder, err);
    n->is_recording = n->recorder != NULL;
    n->has_started = !status;
    return status;
}

static uint64_t hash_words(uint64_t hash, const void *words, size_t size)
{
    for (size_t i = 0; i < size / sizeof(uint32_t); i++)
        hash = ndl_mix(hash + ((const uint32_t *)words)[i]);
    return hash;
}

// Objects and sectors, the players, the random numbers and the place between levels.
static uint32_t hash_game(const ndl_game *game)
{
    uint64_t hash = (uint64_t)ndl_hash_objects(&game->world) << 32 | ndl_hash_sectors(&game->world);
    hash = hash_words(hash, &game->world.state, sizeof game->world.state);
    if (game->world.has_extras)
        hash = hash_words(hash, &game->world.boom, sizeof game->world.boom);
    if (game->world.quirks.raven_state)
        hash = hash_words(hash, &game->world.raven, sizeof game->world.raven);
    return (uint32_t)hash_words(hash, &game->flow, sizeof game->flow);
}

static void drop_player(ndl_netgame *n, uint32_t player)
{
    ndl_game_drop_player(n->game, player);
    if (!n->is_recording)
        return;
    n->is_recording = false;
    ndl_error fault;
    ndl_describe(&fault, NDL_ERROR_UNSUPPORTED,
                 "the recording ends at tic %u, because a demo cannot say that %s left",
                 ndl_game_tic(n->game), n->status->names[player]);
    ndl_notify(n->options.on_warning, &fault);
}

static ndl_status run_tic(ndl_netgame *n, const ndl_lockstep_tic *tic, ndl_error *err)
{
    ndl_command commands[NDL_MAX_PLAYERS] = {{0}};
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        if (tic->present >> i & 1)
            commands[i] = ndl_decode_command(tic->commands[i], n->status->wishes);
        else if (ndl_world_player(&n->game->world, i)->flags & NDL_PLAYER_PRESENT)
            drop_player(n, i);
    }
    if (n->is_recording)
        ndl_recorder_add(n->recorder, commands);
    ndl_status status = ndl_game_step(n->game, commands, err);
    if (!status)
        ndl_lockstep_take(n->lockstep, hash_game(n->game));
    return status;
}

ndl_status ndl_netgame_advance(ndl_netgame *n, ndl_netgame_observer observer, ndl_error *err)
{
    ndl_status status = n->status->has_started && !n->has_started ? start(n, err) : NDL_OK;
    while (!status && ndl_lockstep_peek(n->lockstep)) {
        status = run_tic(n, ndl_lockstep_peek(n->lockstep), err);
        if (!status && observer.on_tic)
            observer.on_tic(observer.context, n->game);
        if (!status)
            status = ndl_report_true_events(n, observer, err);
    }
    return status;
}
