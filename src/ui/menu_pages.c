// What is on each page of the menus, and where.
#include "base/memory.h"
#include "ui/menu.h"

enum { DOOM2_DROP = 8 };

// clang-format off
static const ndl_menu_layout layouts[NDL_PAGE_COUNT] = {
    [NDL_PAGE_MAIN] = {NDL_PAGE_NONE, 97, 64, 6, .headings = {{"M_DOOM", 94, 2}}, .items = {
        {NDL_ITEM_PAGE, "M_NGAME", 'n', NDL_PAGE_EPISODE, "New game"},
        {NDL_ITEM_PAGE, "M_OPTION", 'o', NDL_PAGE_OPTIONS, "Options"},
        {NDL_ITEM_PAGE, "M_LOADG", 'l', NDL_PAGE_LOAD, "Load"},
        {NDL_ITEM_PAGE, "M_SAVEG", 's', NDL_PAGE_SAVE, "Save"},
        {NDL_ITEM_PAGE, "M_RDTHIS", 'r', NDL_PAGE_HELP, "Help"},
        {NDL_ITEM_ORDER, "M_QUITG", 'q', NDL_ORDER_QUIT, "Quit"}}},
    [NDL_PAGE_EPISODE] = {NDL_PAGE_MAIN, 48, 63, 4, .headings = {{"M_EPISOD", 54, 38}}, .items = {
        {NDL_ITEM_EPISODE, "M_EPI1", '1', 1, "Episode 1"},
        {NDL_ITEM_EPISODE, "M_EPI2", '2', 2, "Episode 2"},
        {NDL_ITEM_EPISODE, "M_EPI3", '3', 3, "Episode 3"},
        {NDL_ITEM_EPISODE, "M_EPI4", '4', 4, "Episode 4"}}},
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
    [NDL_PAGE_SETUP] = {NDL_PAGE_OPTIONS, 72, 30, .list_title = "Setup", .count = 14, .items = {
        {NDL_ITEM_PAGE, .value = NDL_PAGE_KEYS, .label = "Keys and buttons..."},
        {NDL_ITEM_SETTING, .label = "always-run"},
        {NDL_ITEM_SETTING, .label = "mouse-walks"},
        {NDL_ITEM_SETTING, .label = "stick-sensitivity"},
        {NDL_ITEM_SETTING, .label = "fullscreen"},
        {NDL_ITEM_SETTING, .label = "classic"},
        {NDL_ITEM_SETTING, .label = "resolution"},
        {NDL_ITEM_SETTING, .label = "widescreen"},
        {NDL_ITEM_SETTING, .label = "aspect-correction"},
        {NDL_ITEM_SETTING, .label = "interpolate"},
        {NDL_ITEM_SETTING, .label = "vsync"},
        {NDL_ITEM_SETTING, .label = "gamma"},
        {NDL_ITEM_SETTING, .label = "wipe"},
        {NDL_ITEM_SETTING, .label = "sound-channels"}}},
    [NDL_PAGE_KEYS] = {NDL_PAGE_SETUP, 14, 30, .list_title = "Keys and buttons"},
    [NDL_PAGE_LOAD] = {NDL_PAGE_MAIN, 80, 54, 0, .headings = {{"M_LOADG", 72, 28}}},
    [NDL_PAGE_SAVE] = {NDL_PAGE_MAIN, 80, 54, 0, .headings = {{"M_SAVEG", 72, 28}}},
    [NDL_PAGE_HELP] = {NDL_PAGE_MAIN, 330, 175, .count = 0},
};
// clang-format on

static void add(ndl_menu_layout *layout, ndl_menu_item item)
{
    layout->items[layout->count++] = item;
}

static void add_slots(ndl_menu_layout *layout, const ndl_menu *menu)
{
    bool has_quick = menu->page == NDL_PAGE_LOAD && menu->titles[NDL_QUICK_SLOT][0];
    for (int32_t slot = 0; slot < NDL_QUICK_SLOT + has_quick; slot++)
        add(layout, (ndl_menu_item){NDL_ITEM_SLOT, .shortcut = (char)('1' + slot), .value = slot});
}

static void add_help(ndl_menu_layout *layout, ndl_edition edition)
{
    if (edition < NDL_EDITION_ULTIMATE)
        add(layout, (ndl_menu_item){NDL_ITEM_PICTURE, .picture = "HELP2"});
    add(layout, (ndl_menu_item){NDL_ITEM_PICTURE,
                                .picture = edition < NDL_EDITION_DOOM2 ? "HELP1" : "HELP"});
    if (edition >= NDL_EDITION_DOOM2)
        layout->y = 165;
}

ndl_menu_layout ndl_menu_lay_out(const ndl_menu *menu)
{
    ndl_menu_layout layout = layouts[menu->page];
    bool is_doom2 = menu->edition >= NDL_EDITION_DOOM2;
    if (menu->page == NDL_PAGE_MAIN && is_doom2) {
        layout.count--;
        layout.items[layout.count - 1] = layout.items[layout.count];
        layout.items[0].value = NDL_PAGE_SKILL;
        layout.y += DOOM2_DROP;
    } else if (menu->page == NDL_PAGE_EPISODE) {
        layout.count = (uint32_t)NDL_MAX(1, NDL_MIN(menu->episode_count, (int32_t)layout.count));
    } else if (menu->page == NDL_PAGE_SKILL && is_doom2) {
        layout.parent = NDL_PAGE_MAIN;
    } else if (menu->page == NDL_PAGE_KEYS) {
        for (int32_t control = 0; control < NDL_CONTROL_COUNT; control++)
            add(&layout, (ndl_menu_item){NDL_ITEM_BINDING, .value = control});
        add(&layout, (ndl_menu_item){NDL_ITEM_USUAL_KEYS, .label = "Go back to the usual keys"});
    } else if (menu->page == NDL_PAGE_LOAD || menu->page == NDL_PAGE_SAVE) {
        add_slots(&layout, menu);
    } else if (menu->page == NDL_PAGE_HELP) {
        add_help(&layout, menu->edition);
    }
    return layout;
}
