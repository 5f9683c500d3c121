// The title screen, the credits and the demos that play between them.
#include "nodeline/patches.h"
#include "session/state.h"

static void show_page(ndl_session *s, const ndl_title_step *step)
{
    // With no game to show, nothing can fail.
    if (ndl_session_adopt(s, NDL_SOURCE_TITLE, NULL, NULL))
        return;
    s->page = step;
    s->page_tics = step->tics;
    ndl_session_cut_to(s, NDL_SCREEN_PAGE, false);
    if (step->music)
        ndl_session_music(s, step->music, false);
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

void ndl_title_start(ndl_session *s)
{
    s->title_step = 0;
    show_page(s, ndl_content_edition_ui(s->content)->title_loop);
}

void ndl_title_advance(ndl_session *s)
{
    const ndl_title_step *loop = ndl_content_edition_ui(s->content)->title_loop, *step;
    do {
        s->title_step = loop[s->title_step + 1].lump ? s->title_step + 1 : 0;
        step = &loop[s->title_step];
    } while (!step->tics && !start_demo(s, step->lump));
    if (step->tics)
        show_page(s, step);
}
