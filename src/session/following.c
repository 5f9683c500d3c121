// Keeping the screens, messages and music in step with a game.
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "session/state.h"
#include "ui/story.h"
#include "ui/words.h"

enum { MESSAGE_TICS = 4 * NDL_TICS_PER_SECOND, SECRET_TICS = 2 * NDL_TICS_PER_SECOND };

void ndl_session_say(ndl_session *s, const char *text)
{
    snprintf(s->message, sizeof s->message, "%s", text);
    s->message_tics = MESSAGE_TICS;
}

void ndl_session_note(ndl_session *s, const char *key)
{
    if (s->settings->messages)
        ndl_session_say(s, ndl_game_words(s->ui, s->defs, key));
}

void ndl_session_cut_to(ndl_session *s, ndl_screen screen, bool always)
{
    if ((always || screen != s->screen) && s->settings->wipe && s->ui->has_wipe &&
        s->frame.image.pixels)
        ndl_wipe_start(&s->wipe, &s->frame.image);
    s->screen = screen;
}

const ndl_event *ndl_find_event(const ndl_world *world, ndl_event_kind kind)
{
    uint32_t count;
    for (const ndl_event *event = ndl_world_events(world, &count); count--; event++)
        if (event->kind == kind)
            return event;
    return NULL;
}

static void announce_secret(ndl_session *s)
{
    if (!s->active.secret_message)
        return;
    s->secret_tics = SECRET_TICS;
    ndl_session_cue(s, NDL_CUE_SECRET);
}

void ndl_session_hear(ndl_session *s, const ndl_game *game)
{
    uint32_t count;
    const ndl_event *events = ndl_world_events(ndl_game_world(game), &count);
    ndl_session_hear_events(s, game, events, count);
}

void ndl_session_hear_events(ndl_session *s, const ndl_game *game, const ndl_event *events,
                             uint32_t count)
{
    const ndl_world *world = ndl_game_world(game);
    if (count && events[0].kind == NDL_EVENT_LEVEL_STARTED) {
        ndl_mixer_stop_all(s->mixer);
        s->message[0] = '\0';
        s->is_new_level = true;
    }
    ndl_session_listen(s, world);
    for (const ndl_event *event = events; event < events + count; event++) {
        if (event->kind == NDL_EVENT_ARTIFACT && event->player == s->player)
            ndl_inventory_hear(&s->bar.inventory, event);
        if (event->player != NDL_NONE && event->player != s->viewed)
            continue;
        if (event->kind == NDL_EVENT_MESSAGE)
            ndl_session_note(s, event->text);
        else if (event->kind == NDL_EVENT_SECRET)
            announce_secret(s);
        else
            ndl_session_sound_event(s, world, event);
    }
}

static ndl_screen screen_of(const ndl_session *s)
{
    switch (ndl_game_phase(s->shown)) {
    case NDL_PHASE_LEVEL:
        return NDL_SCREEN_LEVEL;
    case NDL_PHASE_STORY:
        return ndl_ending_tics(s->content, s->shown) < 0 ? NDL_SCREEN_STORY : NDL_SCREEN_ENDING;
    case NDL_PHASE_CAST:
        return NDL_SCREEN_ENDING;
    default:
        return NDL_SCREEN_INTERMISSION;
    }
}

static void begin_screen(ndl_session *s)
{
    const ndl_edition_ui *edition = ndl_content_edition_ui(s->content);
    const ndl_level_status *status = ndl_world_status(ndl_game_world(s->shown));
    s->automap.is_open = s->has_left_ending = false;
    if (s->screen == NDL_SCREEN_LEVEL) {
        ndl_session_follow_musinfo(s, true);
    } else if (s->screen == NDL_SCREEN_INTERMISSION) {
        ndl_session_music(s, edition->intermission_music, true);
    } else if (s->screen == NDL_SCREEN_STORY) {
        ndl_name given = ndl_level_facts(s->content, status->episode, status->map).story_music;
        ndl_session_music(s, given.text[0] ? given.text : edition->story_music, true);
    } else if (ndl_game_phase(s->shown) == NDL_PHASE_CAST) {
        ndl_cast_start(&s->cast, s->defs);
        ndl_session_music(s, "D_EVIL", true);
    } else if (ndl_ending_screen_of(s->content, s->shown)->music) {
        ndl_session_music(s, ndl_ending_screen_of(s->content, s->shown)->music, false);
    }
}

static void follow_status(ndl_session *s, ndl_succession succession)
{
    s->ui->status->follow(&s->bar, ndl_game_world(s->shown), s->player, succession);
    ndl_inventory_tic(&s->bar.inventory, ndl_game_world(s->shown), s->player);
}

static void animate(ndl_session *s)
{
    const ndl_world *world = ndl_game_world(s->shown);
    if (s->screen == NDL_SCREEN_LEVEL) {
        uint32_t weapon = ndl_world_player(ndl_game_world(s->before), s->player)->weapon;
        if (weapon != ndl_world_player(world, s->player)->weapon)
            s->last_weapon = weapon;
        follow_status(s, NDL_NEXT_TIC);
        ndl_session_follow_musinfo(s, false);
    } else if (ndl_game_phase(s->shown) == NDL_PHASE_CAST) {
        ndl_session_sound(s, ndl_cast_tic(&s->cast, s->defs));
    } else if (s->screen == NDL_SCREEN_ENDING) {
        const ndl_ending_screen *ending = ndl_ending_screen_of(s->content, s->shown);
        if (ending->sound)
            ndl_session_sound(s, ending->sound(ndl_ending_tics(s->content, s->shown)));
    } else if (s->screen == NDL_SCREEN_INTERMISSION && s->ui->intermission_sound) {
        ndl_session_sound(s, s->ui->intermission_sound(s->before, s->shown));
    }
}

// Makes a copy the game shown, and the last one the game before.
static ndl_status take_copy(ndl_session *s, const ndl_game *game, ndl_error *err)
{
    ndl_game *copy = s->before;
    s->before = NULL;
    ndl_status status = copy ? ndl_game_assign(copy, game, err) : ndl_game_copy(game, &copy, err);
    if (status) {
        ndl_game_free(copy);
        return status;
    }
    s->before = s->shown;
    s->shown = copy;
    return NDL_OK;
}

static void begin_level(ndl_session *s, bool *seen_lines)
{
    const ndl_world *world = ndl_game_world(s->shown);
    free(s->seen_lines);
    s->seen_lines = seen_lines;
    ndl_game_free(s->before);
    s->before = NULL;
    s->is_new_level = false;
    s->viewed = s->player;
    s->last_weapon = NDL_NONE;
    s->look_slope = s->secret_tics = 0;
    s->watching.spectator.before = s->watching.spectator.now = ndl_eye_of(world, s->player);
    follow_status(s, NDL_NEW_LEVEL);
    ndl_automap_reset(&s->automap, ndl_world_map(world), s->ui->status_bar_top);
}

ndl_status ndl_session_show(ndl_session *s, const ndl_game *game, ndl_error *err)
{
    const ndl_map *map = ndl_world_map(ndl_game_world(game));
    bool is_new = s->is_new_level || !s->shown || map != ndl_world_map(ndl_game_world(s->shown));
    bool *seen_lines = is_new ? calloc(map->line_count + 1, sizeof *seen_lines) : NULL;
    ndl_status status = is_new && !seen_lines ? ndl_out_of_memory(err) : take_copy(s, game, err);
    if (status) {
        free(seen_lines);
        return status;
    }
    if (is_new)
        begin_level(s, seen_lines);
    s->has_moved = true;
    if (is_new || screen_of(s) != s->screen) {
        ndl_session_cut_to(s, screen_of(s), true);
        begin_screen(s);
    } else {
        animate(s);
    }
    return NDL_OK;
}

ndl_status ndl_session_show_jump(ndl_session *s, ndl_error *err)
{
    ndl_mixer_stop_all(s->mixer);
    ndl_status status = ndl_session_show(s, s->game, err);
    ndl_wipe_stop(&s->wipe);
    if (!status)
        follow_status(s, NDL_JUMP);
    s->secret_tics = s->looked = s->bar.inventory.wanted = 0;
    return status;
}
