// Saving and loading: the slots, the quick save and the automatic one.
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "platform/folders.h"
#include "session/state.h"
#include "ui/hud.h"
#include "ui/words.h"

static ndl_file_path path_in(const char *folder, uint32_t slot)
{
    ndl_file_path p;
    folder = folder ? folder : ".";
    if (slot == NDL_QUICK_SLOT || slot == NDL_AUTO_SLOT)
        snprintf(p.text, sizeof p.text, "%s/%s.sav", folder,
                 slot == NDL_QUICK_SLOT ? "quick" : "auto");
    else
        snprintf(p.text, sizeof p.text, "%s/slot%u.sav", folder, slot);
    return p;
}

static ndl_file_path path_to_read(const ndl_session *s, uint32_t slot)
{
    ndl_file_path own = path_in(s->options.save_folder, slot),
                  old = path_in(s->options.old_save_folder, slot);
    return s->options.old_save_folder && !ndl_path_may_exist(own.text) &&
                   ndl_path_may_exist(old.text)
               ? old
               : own;
}

static bool can_save(const ndl_session *s)
{
    return s->source == NDL_SOURCE_PLAYER && s->screen == NDL_SCREEN_LEVEL;
}

// Such as "MAP07 12:05".
static void suggest_title(const ndl_session *s, const char *prefix, char *title)
{
    const ndl_world *world = ndl_game_world(s->game);
    snprintf(title, NDL_SAVE_TITLE_SIZE, "%.7s%s %.7s", prefix, ndl_world_map(world)->name.text,
             ndl_clock_of(ndl_world_status(world)->time).text);
}

void ndl_session_brief_menu(ndl_session *s)
{
    s->menu.is_playing = s->source == NDL_SOURCE_PLAYER;
    s->menu.is_shared = s->source == NDL_SOURCE_DRIVER;
    s->menu.is_watching = ndl_session_is_watching(s);
    s->menu.can_save = can_save(s);
    s->labelled_slot = NDL_NONE;
    for (uint32_t slot = 0; slot < NDL_ALL_SAVE_SLOTS; slot++)
        ndl_save_title(path_to_read(s, slot).text, s->menu.titles[slot]);
    if (s->menu.can_save)
        suggest_title(s, "", s->menu.suggested_title);
}

void ndl_session_label_slot(ndl_session *s)
{
    uint32_t slot = ndl_menu_slot(&s->menu);
    if (slot != NDL_NONE && slot != s->labelled_slot)
        ndl_save_label_of(path_to_read(s, slot).text, &s->menu.label);
    s->labelled_slot = slot;
}

static void note_last_save(ndl_session *s, uint32_t slot)
{
    s->last_slot = slot;
    s->last_saved_map = ndl_world_map(ndl_game_world(s->game))->name;
}

ndl_status ndl_session_load(ndl_session *s, uint32_t slot, ndl_error *err)
{
    ndl_saved saved;
    ndl_status status =
        ndl_save_read(path_to_read(s, slot).text, s->content, s->options.on_warning, &saved, err);
    if (!status)
        status = ndl_session_adopt(s, NDL_SOURCE_PLAYER, saved.game, err);
    if (!status) {
        bool *unseen = s->seen_lines;
        s->seen_lines = saved.seen_lines;
        saved.seen_lines = unseen;
        note_last_save(s, slot);
    }
    free(saved.seen_lines);
    return status;
}

ndl_status ndl_session_save(ndl_session *s, uint32_t slot, const char *title, ndl_error *err)
{
    if (!can_save(s))
        return NDL_OK;
    ndl_saved saved = {.game = s->game, .seen_lines = s->seen_lines};
    snprintf(saved.title, sizeof saved.title, "%s", title);
    ndl_status status =
        ndl_save_write(path_in(s->options.save_folder, slot).text, s->content, &saved, err);
    if (!status)
        note_last_save(s, slot);
    if (!status && slot != NDL_AUTO_SLOT)
        ndl_session_say(s, ndl_words(s->defs, "GGSAVED"));
    return status;
}

static bool is_dead(const ndl_session *s)
{
    return ndl_world_player(ndl_game_world(s->game), s->player)->health <= 0;
}

// A dead player would only save over the way back.
void ndl_session_quick_save(ndl_session *s)
{
    char title[NDL_SAVE_TITLE_SIZE];
    ndl_error fault;
    if (!can_save(s) || is_dead(s)) {
        ndl_session_cue(s, NDL_CUE_REFUSE);
        return;
    }
    suggest_title(s, "Quick: ", title);
    if (ndl_session_save(s, NDL_QUICK_SLOT, title, &fault))
        ndl_session_complain(s, &fault);
}

void ndl_session_quick_load(ndl_session *s)
{
    ndl_error fault;
    if (s->source == NDL_SOURCE_DRIVER)
        ndl_session_say(s, ndl_words(s->defs, "NOT_WHILE_SHARED"));
    else if (!ndl_path_may_exist(path_to_read(s, NDL_QUICK_SLOT).text))
        ndl_session_say(s, ndl_words(s->defs, "NO_QUICK_SAVE"));
    else if (ndl_session_load(s, NDL_QUICK_SLOT, &fault))
        ndl_session_complain(s, &fault);
}

// Nobody asked for it, so it needs a folder that was named, and a failure does not stop play.
void ndl_session_auto_save(ndl_session *s)
{
    char title[NDL_SAVE_TITLE_SIZE];
    ndl_error fault;
    if (!s->active.auto_save || !s->options.save_folder || s->recorder)
        return;
    snprintf(title, sizeof title, "Start of %s", ndl_world_map(ndl_game_world(s->game))->name.text);
    if (ndl_session_save(s, NDL_AUTO_SLOT, title, &fault))
        ndl_notify(s->options.on_warning, &fault);
}

bool ndl_session_reload_after_death(ndl_session *s)
{
    const ndl_rules *rules = ndl_game_rules(s->game);
    bool is_alone = rules->players == 1 && rules->mode == NDL_MODE_COOPERATIVE && !rules->solo_net;
    if (!s->active.reload_after_death || s->recorder || !is_alone || !can_save(s) || !is_dead(s) ||
        strcmp(s->last_saved_map.text, ndl_world_map(ndl_game_world(s->game))->name.text) != 0)
        return false;
    ndl_error fault;
    if (ndl_session_load(s, s->last_slot, &fault))
        ndl_session_complain(s, &fault);
    // A save that will not load, or that was made when dead, is tried only once.
    if (ndl_menu_is_open(&s->menu) || !s->game || is_dead(s))
        s->last_saved_map = (ndl_name){0};
    return true;
}
