// Heretic's own pages of the menus, which are written in its large font.
#include "ui/heretic/heretic.h"
#include "ui/words.h"

enum { ROW_HEIGHT = 20, SLIDER_INDENT = 24, FEW_EPISODES = 3, SKULL_PICTURES = 18, BLINK = 16 };

// clang-format off
static const ndl_menu_layout pages[NDL_PAGE_HELP + 1] = {
    [NDL_PAGE_MAIN] = {NDL_PAGE_NONE, 110, 56, 5, .items = {
        {NDL_ITEM_PAGE, "", 'n', NDL_PAGE_EPISODE, "New game"},
        {NDL_ITEM_PAGE, "", 'o', NDL_PAGE_OPTIONS, "Options"},
        {NDL_ITEM_PAGE, "", 'g', NDL_PAGE_FILES, "Game files"},
        {NDL_ITEM_PAGE, "", 'i', NDL_PAGE_HELP, "Info"},
        {NDL_ITEM_ORDER, "", 'q', NDL_ORDER_QUIT, "Quit game"}}},
    [NDL_PAGE_EPISODE] = {NDL_PAGE_MAIN, 80, 50, .count = 0},
    [NDL_PAGE_SKILL] = {NDL_PAGE_EPISODE, 38, 30, 5, .items = {
        {NDL_ITEM_SKILL, "", '1', NDL_SKILL_BABY, "SKILL_1"},
        {NDL_ITEM_SKILL, "", '2', NDL_SKILL_EASY, "SKILL_2"},
        {NDL_ITEM_SKILL, "", '3', NDL_SKILL_MEDIUM, "SKILL_3"},
        {NDL_ITEM_SKILL, "", '4', NDL_SKILL_HARD, "SKILL_4"},
        {NDL_ITEM_SKILL, "", '5', NDL_SKILL_NIGHTMARE, "SKILL_5"}}},
    [NDL_PAGE_OPTIONS] = {NDL_PAGE_MAIN, 88, 30, 5, .items = {
        {NDL_ITEM_ORDER, "", 'e', NDL_ORDER_END_GAME, "End game"},
        {NDL_ITEM_SETTING, "", 'm', 0, "messages"},
        {NDL_ITEM_SLIDER, "", 'm', 0, "mouse-sensitivity"},
        {NDL_ITEM_PAGE, "", 's', NDL_PAGE_SOUND, "Size and volume"},
        {NDL_ITEM_PAGE, "", 's', NDL_PAGE_SETUP, "Setup"}}},
    [NDL_PAGE_SOUND] = {NDL_PAGE_OPTIONS, 90, 20, 3, .items = {
        {NDL_ITEM_SLIDER, "", 's', 0, "screen-size"},
        {NDL_ITEM_SLIDER, "", 's', 0, "sound-volume"},
        {NDL_ITEM_SLIDER, "", 'm', 0, "music-volume"}}},
    [NDL_PAGE_FILES] = {NDL_PAGE_MAIN, 110, 60, 2, .items = {
        {NDL_ITEM_PAGE, "", 'l', NDL_PAGE_LOAD, "Load game"},
        {NDL_ITEM_PAGE, "", 's', NDL_PAGE_SAVE, "Save game"}}},
    [NDL_PAGE_LOAD] = {NDL_PAGE_FILES, 70, 30, .count = 0},
    [NDL_PAGE_SAVE] = {NDL_PAGE_FILES, 70, 30, .count = 0},
    [NDL_PAGE_HELP] = {NDL_PAGE_MAIN, .count = 0},
};
// clang-format on

static void lay_out(const ndl_menu *menu, ndl_menu_layout *layout)
{
    *layout = pages[menu->page];
    if (menu->page == NDL_PAGE_EPISODE && menu->episode_count > FEW_EPISODES)
        layout->y -= ROW_HEIGHT;
    for (uint32_t i = 0; menu->page == NDL_PAGE_SKILL && i < layout->count; i++)
        layout->items[i].label = ndl_game_words(menu->ui, menu->defs, layout->items[i].label);
}

// Blasphemer's track is blank, which leaves nothing to say where the knob can go.
// Heretic: DrawSlider
static void draw_slider(const ndl_canvas *canvas, const ndl_menu *menu, int32_t x, int32_t y,
                        const ndl_menu_item *item)
{
    enum { TRACK_COLOUR = 16 };
    int32_t cells, value = ndl_menu_value(menu, item, &cells);
    ndl_canvas_picture(canvas, x - 32, y, "M_SLDLT");
    for (int32_t i = 0; i < cells; i++)
        ndl_canvas_picture(canvas, x + i * MENU_CELL_WIDTH, y,
                           (cells - i) % 2 ? "M_SLDMD2" : "M_SLDMD1");
    ndl_canvas_picture(canvas, x + cells * MENU_CELL_WIDTH, y, "M_SLDRT");
    if (ndl_canvas_find(canvas, "M_SLDMD1").width < MENU_CELL_WIDTH && !menu->settings->classic)
        ndl_canvas_fill(canvas, x, y + 7, cells * MENU_CELL_WIDTH, 1, TRACK_COLOUR);
    ndl_canvas_picture(canvas, x + 4 + value * MENU_CELL_WIDTH, y + 7, "M_SLDKB");
}

static void draw_item(const ndl_canvas *canvas, const ndl_menu *menu, int32_t x, int32_t y,
                      const ndl_menu_item *item)
{
    enum { SLOT_INSET = 5, SWITCH_X = 196 };
    ndl_menu_text label = ndl_menu_label(menu, item);
    int32_t count;
    if (item->kind == NDL_ITEM_SLOT) {
        ndl_canvas_picture(canvas, x, y, "M_FSLOT");
        ndl_canvas_text(canvas, x + SLOT_INSET, y + SLOT_INSET, label.text);
    } else if (ndl_canvas_find(canvas, item->picture).width) {
        ndl_canvas_picture(canvas, x, y, item->picture);
    } else {
        ndl_heretic_large_text(canvas, x, y, label.text, NDL_INK_PLAIN);
    }
    if (item->kind == NDL_ITEM_SETTING)
        ndl_heretic_large_text(canvas, SWITCH_X, y,
                               ndl_menu_value(menu, item, &count) ? "On" : "Off", NDL_INK_PLAIN);
    else if (item->kind == NDL_ITEM_SLIDER)
        draw_slider(canvas, menu, x + SLIDER_INDENT, y + ROW_HEIGHT + 2, item);
}

// Heretic: MN_Drawer
static void draw_page(const ndl_canvas *canvas, const ndl_menu *menu, const ndl_menu_layout *layout)
{
    if (menu->page == NDL_PAGE_HELP)
        return;
    if (menu->page == NDL_PAGE_MAIN) {
        uint32_t turn = (menu->tics - menu->opened_at) / 3 % SKULL_PICTURES;
        ndl_canvas_picture(canvas, 88, 0, "M_HTIC");
        ndl_canvas_picture(canvas, 40, 10,
                           ndl_lump_name("M_SKL%02u", SKULL_PICTURES - 1 - turn).text);
        ndl_canvas_picture(canvas, 232, 10, ndl_lump_name("M_SKL%02u", turn).text);
    } else if (menu->page == NDL_PAGE_LOAD || menu->page == NDL_PAGE_SAVE) {
        ndl_heretic_heading(canvas, 10, menu->page == NDL_PAGE_LOAD ? "Load game" : "Save game",
                            NDL_INK_PLAIN);
    }
    for (uint32_t i = 0; i < layout->count; i++)
        draw_item(canvas, menu, layout->x, ndl_menu_item_y(menu, layout, i), &layout->items[i]);
    ndl_canvas_picture(canvas, layout->x - 28,
                       ndl_menu_item_y(menu, layout, menu->cursors[menu->page]) - 1,
                       (menu->tics - menu->opened_at) & BLINK ? "M_SLCTR1" : "M_SLCTR2");
}

const ndl_menu_style ndl_heretic_menus = {.lay_out = lay_out,
                                          .draw_page = draw_page,
                                          .row_height = ROW_HEIGHT,
                                          .slider_indent = SLIDER_INDENT,
                                          .slot_page_y = 191};
