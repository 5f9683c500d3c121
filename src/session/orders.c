// Doing what the menus and their keys ask for: new games, saves and screenshots.
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "platform/folders.h"
#include "session/state.h"
#include "ui/words.h"

enum { MAX_SCREENSHOTS = 99999 };

typedef struct path {
    char text[NDL_MAX_PATH];
} path;

static path slot_path(const ndl_session *s, uint32_t slot)
{
    const char *folder = s->options.save_folder ? s->options.save_folder : ".";
    path p;
    if (slot == NDL_QUICK_SLOT)
        snprintf(p.text, sizeof p.text, "%s/quick.sav", folder);
    else
        snprintf(p.text, sizeof p.text, "%s/slot%u.sav", folder, slot);
    return p;
}

static bool can_save(const ndl_session *s)
{
    return s->source == NDL_SOURCE_PLAYER && s->screen == NDL_SCREEN_LEVEL;
}

// Such as "MAP07 12:05".
static void suggest_title(const ndl_session *s, const char *prefix, char *title)
{
    const ndl_world *world = ndl_game_world(s->game);
    uint32_t seconds = ndl_world_status(world)->time / NDL_TICS_PER_SECOND;
    snprintf(title, NDL_SAVE_TITLE_SIZE, "%.7s%s %u:%02u", prefix, ndl_world_map(world)->name.text,
             seconds / 60 % 1000, seconds % 60);
}

void ndl_session_brief_menu(ndl_session *s)
{
    s->menu.is_playing = s->source == NDL_SOURCE_PLAYER;
    s->menu.is_shared = s->source == NDL_SOURCE_DRIVER;
    s->menu.can_save = can_save(s);
    for (uint32_t slot = 0; slot < NDL_SAVE_SLOTS; slot++)
        ndl_save_title(slot_path(s, slot).text, s->menu.titles[slot]);
    if (s->menu.can_save)
        suggest_title(s, "", s->menu.suggested_title);
}

ndl_status ndl_session_load(ndl_session *s, uint32_t slot, ndl_error *err)
{
    ndl_saved saved;
    ndl_status status =
        ndl_save_read(slot_path(s, slot).text, s->content, s->options.on_warning, &saved, err);
    if (!status)
        status = ndl_session_adopt(s, NDL_SOURCE_PLAYER, saved.game, err);
    if (!status) {
        bool *unseen = s->seen_lines;
        s->seen_lines = saved.seen_lines;
        saved.seen_lines = unseen;
    }
    free(saved.seen_lines);
    return status;
}

static ndl_status save(ndl_session *s, uint32_t slot, const char *title, ndl_error *err)
{
    ndl_saved saved = {.game = s->game, .seen_lines = s->seen_lines};
    snprintf(saved.title, sizeof saved.title, "%s", title);
    ndl_status status = ndl_save_write(slot_path(s, slot).text, s->content, &saved, err);
    if (!status)
        ndl_session_say(s, ndl_words(s->defs, "GGSAVED"));
    return status;
}

static ndl_status carry_out(ndl_session *s, ndl_order order, ndl_error *err)
{
    ndl_rules rules = s->options.rules;
    switch (order) {
    case NDL_ORDER_NEW_GAME:
        rules.skill = s->menu.skill;
        rules.episode = s->menu.episode;
        rules.map = 1;
        return ndl_session_start(s, &rules, err);
    case NDL_ORDER_LOAD:
        return ndl_session_load(s, s->menu.slot, err);
    case NDL_ORDER_SAVE:
        return can_save(s) ? save(s, s->menu.slot, s->menu.typed, err) : NDL_OK;
    case NDL_ORDER_END_GAME:
        ndl_title_start(s);
        return NDL_OK;
    default:
        s->is_over |= order == NDL_ORDER_QUIT;
        return NDL_OK;
    }
}

void ndl_session_obey_menu(ndl_session *s)
{
    ndl_error fault;
    if (carry_out(s, s->menu.order, &fault))
        ndl_session_complain(s, &fault);
    ndl_session_sound(s, s->menu.sound);
    s->menu.order = NDL_ORDER_NONE;
    s->menu.sound = NDL_SOUND_NONE;
}

// A dead player would only save over the way back.
void ndl_session_quick_save(ndl_session *s)
{
    char title[NDL_SAVE_TITLE_SIZE];
    ndl_error fault;
    if (!can_save(s) || ndl_world_player(ndl_game_world(s->game), s->player)->health <= 0) {
        ndl_session_sound(s, NDL_SOUND_OOF);
        return;
    }
    suggest_title(s, "Quick: ", title);
    if (save(s, NDL_QUICK_SLOT, title, &fault))
        ndl_session_complain(s, &fault);
}

void ndl_session_quick_load(ndl_session *s)
{
    ndl_error fault;
    if (s->source == NDL_SOURCE_DRIVER)
        ndl_session_say(s, ndl_words(s->defs, "NOT_WHILE_SHARED"));
    else if (!ndl_path_may_exist(slot_path(s, NDL_QUICK_SLOT).text))
        ndl_session_say(s, ndl_words(s->defs, "NO_QUICK_SAVE"));
    else if (ndl_session_load(s, NDL_QUICK_SLOT, &fault))
        ndl_session_complain(s, &fault);
}

static ndl_status save_screenshot(ndl_session *s, ndl_error *err)
{
    const char *folder = s->options.screenshot_folder ? s->options.screenshot_folder : ".";
    for (uint32_t number = 1; number <= MAX_SCREENSHOTS; number++) {
        char name[32];
        path p;
        snprintf(name, sizeof name, "shot%04u.png", number);
        snprintf(p.text, sizeof p.text, "%s/%s", folder, name);
        if (ndl_path_may_exist(p.text))
            continue;
        ndl_make_folders_for(p.text);
        ndl_status status = ndl_png_save(p.text, &s->frame.image, &s->frame.palette, err);
        if (!status)
            ndl_session_say(s, name);
        return status;
    }
    return NDL_FAIL(err, NDL_ERROR_IO, "%s: cannot add a screenshot there", folder);
}

void ndl_session_screenshot(ndl_session *s)
{
    ndl_error fault;
    if (s->frame.image.pixels && save_screenshot(s, &fault))
        ndl_session_complain(s, &fault);
}
