// Doing what the menus and their keys ask for, and screenshots.
#include <stdio.h>

#include "base/error.h"
#include "platform/folders.h"
#include "session/state.h"

enum { MAX_SCREENSHOTS = 99999 };

static void choose_game(ndl_session *s, const char *path)
{
    const ndl_wad *iwad = ndl_stack_iwad(ndl_content_stack(s->content));
    if (iwad && ndl_is_same_file(iwad->path, path))
        return;
    s->chosen_game = path;
    s->is_over = true;
}

static ndl_status carry_out(ndl_session *s, ndl_order order, ndl_error *err)
{
    ndl_rules rules = s->options.rules;
    switch (order) {
    case NDL_ORDER_NEW_GAME:
        rules.skill = s->menu.skill;
        rules.episode = s->menu.episode;
        rules.map = s->menu.map;
        return ndl_session_start(s, &rules, err);
    case NDL_ORDER_LOAD:
        return ndl_session_load(s, s->menu.slot, err);
    case NDL_ORDER_SAVE:
        return ndl_session_save(s, s->menu.slot, s->menu.typed, err);
    case NDL_ORDER_END_GAME:
        ndl_title_start(s);
        return NDL_OK;
    case NDL_ORDER_OTHER_GAME:
        choose_game(s, s->options.games[s->menu.game]);
        return NDL_OK;
    case NDL_ORDER_RESTART_LEVEL:
    case NDL_ORDER_NEXT_LEVEL:
        return ndl_session_change_level(s, order == NDL_ORDER_NEXT_LEVEL, err);
    default:
        s->is_over |= order == NDL_ORDER_QUIT;
        return order >= NDL_ORDER_PAUSE_DEMO && ndl_session_is_watching(s)
                   ? ndl_session_obey_viewer(s, order, err)
                   : NDL_OK;
    }
}

void ndl_session_obey(ndl_session *s, ndl_order order)
{
    ndl_error fault;
    if (carry_out(s, order, &fault))
        ndl_session_complain(s, &fault);
}

void ndl_session_obey_menu(ndl_session *s)
{
    ndl_session_obey(s, s->menu.order);
    ndl_session_label_slot(s);
    ndl_session_cue(s, s->menu.cue);
    s->menu.order = NDL_ORDER_NONE;
    s->menu.cue = NDL_CUE_NONE;
}

void ndl_session_offer_games(ndl_session *s)
{
    ndl_session_brief_menu(s);
    if (s->menu.game_count)
        ndl_menu_open(&s->menu, NDL_PAGE_GAMES);
}

static ndl_status save_screenshot(ndl_session *s, ndl_error *err)
{
    const char *folder = s->options.screenshot_folder ? s->options.screenshot_folder : ".";
    for (uint32_t number = 1; number <= MAX_SCREENSHOTS; number++) {
        char name[32];
        ndl_file_path p;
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
