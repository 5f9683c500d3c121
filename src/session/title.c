// The title screen, the credits and the demos that play between them.
#include "base/memory.h"
#include "nodeline/patches.h"
#include "session/state.h"

enum {
    TITLE_TICS = 170,
    DOOM2_TITLE_TICS = 11 * NDL_TICS_PER_SECOND,
    CREDIT_TICS = 200,
    HERETIC_TITLE_TICS = 350
};

typedef enum step { TITLE, DEMO_1, CREDITS, DEMO_2, INTERLUDE, DEMO_3, DEMO_4, STEP_COUNT } step;

static void show_page(ndl_session *s, const char *page, int32_t tics)
{
    // With no game to show, nothing can fail.
    if (ndl_session_adopt(s, NDL_SOURCE_TITLE, NULL, NULL))
        return;
    s->page = page;
    s->page_tics = tics;
    ndl_session_cut_to(s, NDL_SCREEN_PAGE, false);
}

static void show_title(ndl_session *s)
{
    if (ndl_session_game(s) == NDL_GAME_HERETIC) {
        show_page(s, "TITLE", HERETIC_TITLE_TICS);
        ndl_session_music(s, "MUS_TITL", false);
        return;
    }
    bool is_doom2 = s->edition >= NDL_EDITION_DOOM2;
    show_page(s, "TITLEPIC", is_doom2 ? DOOM2_TITLE_TICS : TITLE_TICS);
    ndl_session_music(s, is_doom2 ? "D_DM2TTL" : "D_INTRO", false);
}

// An IWAD's demo would go astray on a map that another file has replaced.
static bool suits_its_map(const ndl_session *s, const ndl_lump *lump, const ndl_demo *demo)
{
    const ndl_stack *stack = ndl_content_stack(s->content);
    ndl_name name = ndl_map_name_of(s->edition, demo->rules.episode, demo->rules.map);
    const ndl_map_entry *map = ndl_stack_find_map(stack, name.text);
    return map && (lump->wad != ndl_stack_iwad(stack) || map->marker->wad == lump->wad);
}

// False for a demo that is missing or cannot be played, which is simply left out.
static bool start_demo(ndl_session *s, const char *name)
{
    const ndl_lump *lump = ndl_stack_find(ndl_content_stack(s->content), NDL_NAMESPACE_GLOBAL,
                                          ndl_patched_lump_name(s->defs, name).text);
    ndl_demo demo;
    ndl_game *game;
    if (!lump || ndl_demo_parse(name, lump->bytes, &demo, NULL) || !suits_its_map(s, lump, &demo) ||
        ndl_game_create(s->content, &demo.rules, (ndl_listener){0}, &game, NULL))
        return false;
    s->demo = demo;
    return !ndl_session_adopt(s, NDL_SOURCE_TITLE, game, NULL);
}

static bool take_step(ndl_session *s)
{
    switch ((step)s->title_step) {
    case DEMO_1:
        return start_demo(s, "DEMO1");
    case DEMO_2:
        return start_demo(s, "DEMO2");
    case DEMO_3:
        return start_demo(s, "DEMO3");
    case DEMO_4:
        return start_demo(s, "DEMO4");
    case CREDITS:
        show_page(s, "CREDIT", CREDIT_TICS);
        return true;
    default:
        if (s->title_step == INTERLUDE && s->edition < NDL_EDITION_DOOM2)
            show_page(s, s->edition == NDL_EDITION_ULTIMATE ? "CREDIT" : "HELP2", CREDIT_TICS);
        else
            show_title(s);
        return true;
    }
}

void ndl_title_start(ndl_session *s)
{
    s->title_step = TITLE;
    show_title(s);
}

void ndl_title_advance(ndl_session *s)
{
    do
        s->title_step = (s->title_step + 1) % STEP_COUNT;
    while (!take_step(s));
}
