// Doom's own pages of the menus, which are made of pictures.
#include "base/memory.h"
#include "ui/doom/doom.h"

enum { ROW_HEIGHT = 16, DOOM2_DROP = 8, TITLE_CELLS = 24, BLINK_TICS = 8, SWITCH_OFFSET = 120 };

// clang-format off
static const ndl_menu_layout pages[NDL_PAGE_HELP + 1] = {
    [NDL_PAGE_MAIN] = {NDL_PAGE_NONE, 97, 64, 6, .headings = {{"M_DOOM", 94, 2}}, .items = {
        {NDL_ITEM_PAGE, "M_NGAME", 'n', NDL_PAGE_EPISODE, "New game"},
        {NDL_ITEM_PAGE, "M_OPTION", 'o', NDL_PAGE_OPTIONS, "Options"},
        {NDL_ITEM_PAGE, "M_LOADG", 'l', NDL_PAGE_LOAD, "Load"},
        {NDL_ITEM_PAGE, "M_SAVEG", 's', NDL_PAGE_SAVE, "Save"},
        {NDL_ITEM_PAGE, "M_RDTHIS", 'r', NDL_PAGE_HELP, "Help"},
        {NDL_ITEM_ORDER, "M_QUITG", 'q', NDL_ORDER_QUIT, "Quit"}}},
    [NDL_PAGE_EPISODE] = {NDL_PAGE_MAIN, 48, 63, 0, .headings = {{"M_EPISOD", 54, 38}}},
    [NDL_PAGE_SKILL] = {NDL_PAGE_EPISODE, 48, 63, 5,
                        .headings = {{"M_NEWG", 96, 14}, {"M_SKILL", 54, 38}}, .items = {
        {NDL_ITEM_SKILL, "M_JKILL", '1', NDL_SKILL_BABY, "Very easy"},
        {NDL_ITEM_SKILL, "M_ROUGH", '2', NDL_SKILL_EASY, "Easy"},
        {NDL_ITEM_SKILL, "M_HURT", '3', NDL_SKILL_MEDIUM, "Medium"},
        {NDL_ITEM_SKILL, "M_ULTRA", '4', NDL_SKILL_HARD, "Hard"},
        {NDL_ITEM_SKILL, "M_NMARE", '5', NDL_SKILL_NIGHTMARE, "Very hard"}}},
    [NDL_PAGE_OPTIONS] = {NDL_PAGE_MAIN, 60, 37, 6, .headings = {{"M_OPTTTL", 108, 15}}, .items = {
        {NDL_ITEM_ORDER, "M_ENDGAM", 'e', NDL_ORDER_END_GAME, "End game"},
        {NDL_ITEM_SETTING, "M_MESSG", 'm', 0, "messages"},
        {NDL_ITEM_PAGE, "M_SETUP", 'g', NDL_PAGE_SETUP, "Keys, display and more"},
        {NDL_ITEM_SLIDER, "M_SCRNSZ", 's', 0, "screen-size"},
        {NDL_ITEM_SLIDER, "M_MSENS", 'm', 0, "mouse-sensitivity"},
        {NDL_ITEM_PAGE, "M_SVOL", 's', NDL_PAGE_SOUND, "Volume"}}},
    [NDL_PAGE_SOUND] = {NDL_PAGE_OPTIONS, 80, 64, 2, .headings = {{"M_SVOL", 60, 38}}, .items = {
        {NDL_ITEM_SLIDER, "M_SFXVOL", 's', 0, "sound-volume"},
        {NDL_ITEM_SLIDER, "M_MUSVOL", 'm', 0, "music-volume"}}},
    [NDL_PAGE_LOAD] = {NDL_PAGE_MAIN, 80, 54, 0, .headings = {{"M_LOADG", 72, 28}}},
    [NDL_PAGE_SAVE] = {NDL_PAGE_MAIN, 80, 54, 0, .headings = {{"M_SAVEG", 72, 28}}},
    [NDL_PAGE_HELP] = {NDL_PAGE_MAIN, 330, 175, .count = 0},
};
// clang-format on

static void lay_out(const ndl_menu *menu, ndl_menu_layout *layout)
{
    *layout = pages[menu->page];
    if (menu->edition < NDL_EDITION_DOOM2)
        return;
    if (menu->page == NDL_PAGE_MAIN) {
        layout->count--;
        layout->items[layout->count - 1] = layout->items[layout->count];
        layout->items[0].value = menu->episode_count > 1 ? NDL_PAGE_EPISODE : NDL_PAGE_SKILL;
        layout->y += DOOM2_DROP;
    } else if (menu->page == NDL_PAGE_SKILL && menu->episode_count <= 1) {
        layout->parent = NDL_PAGE_MAIN;
    } else if (menu->page == NDL_PAGE_HELP) {
        layout->y = 165;
    }
}

static void draw_slider(const ndl_canvas *canvas, int32_t x, int32_t y, int32_t cells, int32_t at)
{
    ndl_canvas_picture(canvas, x, y, "M_THERML");
    for (int32_t i = 1; i <= cells; i++)
        ndl_canvas_picture(canvas, x + i * MENU_CELL_WIDTH, y, "M_THERMM");
    ndl_canvas_picture(canvas, x + (cells + 1) * MENU_CELL_WIDTH, y, "M_THERMR");
    ndl_canvas_picture(canvas, x + (at + 1) * MENU_CELL_WIDTH, y, "M_THERMO");
}

static void draw_slot(const ndl_canvas *canvas, int32_t x, int32_t y, const char *title)
{
    enum { FRAME_DROP = 7 };
    for (int32_t i = -1; i <= TITLE_CELLS; i++)
        ndl_canvas_picture(canvas, x + i * MENU_CELL_WIDTH, y + FRAME_DROP,
                           i < 0             ? "M_LSLEFT"
                           : i < TITLE_CELLS ? "M_LSCNTR"
                                             : "M_LSRGHT");
    ndl_canvas_text(canvas, x, y, title);
}

static void draw_item(const ndl_canvas *canvas, const ndl_menu *menu, int32_t x, int32_t y,
                      const ndl_menu_item *item)
{
    if (item->kind == NDL_ITEM_SLOT)
        draw_slot(canvas, x, y, ndl_menu_label(menu, item).text);
    else if (ndl_canvas_find(canvas, item->picture).width)
        ndl_canvas_picture(canvas, x, y, item->picture);
    else
        ndl_canvas_text(canvas, x, y + ROW_HEIGHT / 4, ndl_menu_label(menu, item).text);
    if (item->kind != NDL_ITEM_SETTING && item->kind != NDL_ITEM_SLIDER)
        return;
    int32_t count, value = ndl_menu_value(menu, item, &count);
    if (item->kind == NDL_ITEM_SETTING)
        ndl_canvas_picture(canvas, x + SWITCH_OFFSET, y, value ? "M_MSGON" : "M_MSGOFF");
    else
        draw_slider(canvas, x, y + ROW_HEIGHT, count, value);
}

static void draw_page(const ndl_canvas *canvas, const ndl_menu *menu, const ndl_menu_layout *layout)
{
    enum { SKULL_LEFT = 32, SKULL_UP = 5 };
    for (size_t i = 0; i < NDL_COUNT(layout->headings) && layout->headings[i].picture; i++)
        ndl_canvas_picture(canvas, layout->headings[i].x, layout->headings[i].y,
                           layout->headings[i].picture);
    int32_t cursor_y = menu->page == NDL_PAGE_HELP
                           ? layout->y
                           : ndl_menu_item_y(menu, layout, menu->cursors[menu->page]);
    for (uint32_t i = 0; i < layout->count && menu->page != NDL_PAGE_HELP; i++)
        draw_item(canvas, menu, layout->x, ndl_menu_item_y(menu, layout, i), &layout->items[i]);
    ndl_canvas_picture(canvas, layout->x - SKULL_LEFT, cursor_y - SKULL_UP,
                       menu->tics / BLINK_TICS % 2 ? "M_SKULL2" : "M_SKULL1");
}

const ndl_menu_style ndl_doom_menus = {.lay_out = lay_out,
                                       .draw_page = draw_page,
                                       .row_height = ROW_HEIGHT,
                                       .slider_indent = MENU_CELL_WIDTH,
                                       .slot_page_y = 186,
                                       .warns_of_last_skill = true,
                                       .ranks_weapons = true};
