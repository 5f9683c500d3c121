// What is on each page of the menus, and where.
#include <stdio.h>

#include "base/memory.h"
#include "platform/paths.h"
#include "ui/menu.h"
#include "ui/settings/names.h"

enum { SLOTS_BESIDE_PICTURE_X = 36 };

// clang-format off
static const ndl_menu_layout lists[NDL_PAGE_COUNT] = {
    [NDL_PAGE_SETUP] = {NDL_PAGE_OPTIONS, 72, 30, .list_title = "Setup", .count = 20, .items = {
        {NDL_ITEM_PAGE, .value = NDL_PAGE_KEYS, .label = "Keys and buttons..."},
        {NDL_ITEM_PAGE, .value = NDL_PAGE_PLAYING, .label = "Playing and saving..."},
        {NDL_ITEM_PAGE, .value = NDL_PAGE_SHOWN, .label = "View and automap..."},
        {NDL_ITEM_PAGE, .value = NDL_PAGE_WEAPONS, .label = "Weapons..."},
        {NDL_ITEM_PAGE, .value = NDL_PAGE_WATCHING, .label = "Watching a demo..."},
        {NDL_ITEM_PAGE, .value = NDL_PAGE_STARTING, .label = "Starting and quitting..."},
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
        {NDL_ITEM_SETTING, .label = "sound-channels"},
        {NDL_ITEM_SETTING, .label = "synthesiser"}}},
    [NDL_PAGE_KEYS] = {NDL_PAGE_SETUP, 14, 30, .list_title = "Keys and buttons"},
    [NDL_PAGE_PLAYING] = {NDL_PAGE_SETUP, 72, 30, .list_title = "Playing and saving", .count = 5, .items = {
        {NDL_ITEM_SETTING, .label = "reload-after-death"},
        {NDL_ITEM_SETTING, .label = "auto-save"},
        {NDL_ITEM_SETTING, .label = "rewind"},
        {NDL_ITEM_COMMAND, .value = NDL_ORDER_RESTART_LEVEL, .label = "Restart this level"},
        {NDL_ITEM_COMMAND, .value = NDL_ORDER_NEXT_LEVEL, .label = "Go to the next level"}}},
    [NDL_PAGE_SHOWN] = {NDL_PAGE_SETUP, 72, 30, .list_title = "View and automap", .count = 8, .items = {
        {NDL_ITEM_SETTING, .label = "level-stats"},
        {NDL_ITEM_SETTING, .label = "secret-message"},
        {NDL_ITEM_SETTING, .label = "crosshair"},
        {NDL_ITEM_SETTING, .label = "mouse-look"},
        {NDL_ITEM_SETTING, .label = "invert-look"},
        {NDL_ITEM_SETTING, .label = "map-overlay"},
        {NDL_ITEM_SETTING, .label = "map-rotates"},
        {NDL_ITEM_SETTING, .label = "map-highlights"}}},
    [NDL_PAGE_WEAPONS] = {NDL_PAGE_SETUP, 56, 30, .list_title = "Weapons"},
    [NDL_PAGE_WATCHING] = {NDL_PAGE_SETUP, 40, 30, .list_title = "Watching a demo"},
    [NDL_PAGE_STARTING] = {NDL_PAGE_SETUP, 72, 30, .list_title = "Starting and quitting", .count = 3, .items = {
        {NDL_ITEM_SETTING, .label = "autoload"},
        {NDL_ITEM_SETTING, .label = "choose-game"},
        {NDL_ITEM_SETTING, .label = "endoom"}}},
    [NDL_PAGE_GAMES] = {NDL_PAGE_MAIN, 110, 60, .list_title = "Choose a game"},
};

const ndl_demo_key ndl_demo_keys[] = {
    {NDL_ORDER_PAUSE_DEMO, NDL_KEYCODE_SPACE, "Pause or go on"},
    {NDL_ORDER_STEP_BACK, KEY_COMMA, "One tic back"},
    {NDL_ORDER_STEP_ON, KEY_PERIOD, "One tic on"},
    {NDL_ORDER_SKIP_BACK, NDL_KEYCODE_LEFT, "Five seconds back"},
    {NDL_ORDER_SKIP_ON, NDL_KEYCODE_RIGHT, "Five seconds on"},
    {NDL_ORDER_TO_START, NDL_KEYCODE_HOME, "To the start"},
    {NDL_ORDER_TO_END, NDL_KEYCODE_END, "To the end"},
    {NDL_ORDER_SLOWER, KEY_LEFT_BRACKET, "Slower"},
    {NDL_ORDER_FASTER, KEY_RIGHT_BRACKET, "Faster"},
    {NDL_ORDER_NEXT_CAMERA, NDL_KEYCODE_A + 'v' - 'a', "Chase or free camera"},
    {NDL_ORDER_SHOW_INPUT, NDL_KEYCODE_A + 'i' - 'a', "Show the input"},
    {NDL_ORDER_TAKE_OVER, NDL_KEYCODE_A + 'j' - 'a', "Take over, recording"},
    {0},
};
// clang-format on

static void add(ndl_menu_layout *layout, ndl_menu_item item)
{
    layout->items[layout->count++] = item;
}

static void add_slots(ndl_menu_layout *layout, const ndl_menu *menu)
{
    bool is_classic = menu->settings->classic;
    int32_t page = is_classic ? 0 : (int32_t)menu->slot_page;
    int32_t first = page ? NDL_AUTO_SLOT + 1 + (page - 1) * NDL_SLOTS_ON_PAGE : 0;
    for (int32_t i = 0; i < NDL_SLOTS_ON_PAGE; i++)
        add(layout,
            (ndl_menu_item){NDL_ITEM_SLOT, .shortcut = (char)('1' + i), .value = first + i});
    for (int32_t slot = is_classic ? NDL_QUICK_SLOT : NDL_AUTO_SLOT; slot >= NDL_QUICK_SLOT; slot--)
        if (!page && menu->page == NDL_PAGE_LOAD && menu->titles[slot][0])
            add(layout,
                (ndl_menu_item){NDL_ITEM_SLOT, .shortcut = (char)('1' + slot), .value = slot});
    if (!is_classic)
        layout->x = SLOTS_BESIDE_PICTURE_X;
}

static void add_episodes(ndl_menu_layout *layout, const ndl_menu *menu)
{
    for (uint32_t i = 0; i < menu->episode_count; i++) {
        const ndl_menu_episode *e = &menu->episodes[i];
        add(layout,
            (ndl_menu_item){NDL_ITEM_EPISODE, e->picture.text, e->key, (int32_t)i, e->name});
    }
}

static void add_weapons(ndl_menu_layout *layout, bool has_ranks)
{
    const ndl_setting_row *rows = ndl_setting_named("keep-weapon");
    if (has_ranks)
        layout->list_title = "Weapons: rank 1 is the favourite";
    for (size_t i = 0; i <= (has_ranks ? NDL_RANKED_WEAPONS : 0); i++)
        add(layout, (ndl_menu_item){NDL_ITEM_SETTING, .label = rows[i].name});
}

static void add_games(ndl_menu_layout *layout, const ndl_menu *menu)
{
    for (uint32_t i = 0; i < NDL_MIN(menu->game_count, NDL_MAX_MENU_ITEMS); i++)
        add(layout, (ndl_menu_item){NDL_ITEM_GAME, .value = (int32_t)i,
                                    .label = ndl_last_name(menu->games[i])});
}

static void add_help(ndl_menu_layout *layout, const ndl_menu *menu)
{
    const char *const *pages = menu->ui->editions[menu->edition]->help_pages;
    for (size_t i = 0; i < NDL_MOST_HELP_PAGES && pages[i]; i++)
        add(layout, (ndl_menu_item){NDL_ITEM_PICTURE, .picture = pages[i]});
}

ndl_menu_layout ndl_menu_lay_out(const ndl_menu *menu)
{
    ndl_menu_layout layout = lists[menu->page];
    if (!layout.list_title)
        menu->ui->menus->lay_out(menu, &layout);
    if (menu->page == NDL_PAGE_EPISODE) {
        add_episodes(&layout, menu);
    } else if (menu->page == NDL_PAGE_KEYS) {
        for (int32_t control = 0; control < (int32_t)menu->ui->control_count; control++)
            add(&layout, (ndl_menu_item){NDL_ITEM_BINDING, .value = control});
        add(&layout, (ndl_menu_item){NDL_ITEM_USUAL_KEYS, .label = "Go back to the usual keys"});
    } else if (menu->page == NDL_PAGE_LOAD || menu->page == NDL_PAGE_SAVE) {
        add_slots(&layout, menu);
    } else if (menu->page == NDL_PAGE_HELP) {
        add_help(&layout, menu);
    } else if (menu->page == NDL_PAGE_WEAPONS) {
        add_weapons(&layout, menu->ui->menus->ranks_weapons);
    } else if (menu->page == NDL_PAGE_WATCHING) {
        for (const ndl_demo_key *key = ndl_demo_keys; key->order; key++)
            add(&layout, (ndl_menu_item){NDL_ITEM_COMMAND, .value = (int32_t)key->order,
                                         .label = key->label});
    } else if (menu->page == NDL_PAGE_STARTING && menu->game_count > 1) {
        add(&layout,
            (ndl_menu_item){NDL_ITEM_PAGE, .value = NDL_PAGE_GAMES, .label = "Another game..."});
    } else if (menu->page == NDL_PAGE_GAMES) {
        add_games(&layout, menu);
    }
    return layout;
}

int32_t ndl_menu_item_y(const ndl_menu *menu, const ndl_menu_layout *layout, uint32_t item)
{
    int32_t y = layout->y;
    if (!layout->list_title) {
        for (uint32_t i = 0; i < item; i++)
            y += menu->ui->menus->row_height * (layout->items[i].kind == NDL_ITEM_SLIDER ? 2 : 1);
        return y;
    }
    uint32_t anchor = menu->anchors[menu->page];
    uint32_t first = NDL_MIN(anchor - NDL_MIN(anchor, LIST_ROWS / 2),
                             layout->count - NDL_MIN(layout->count, LIST_ROWS));
    return item - first < LIST_ROWS ? y + (int32_t)(item - first) * LIST_ROW_HEIGHT : -1;
}

static void add_own_episode(ndl_menu *menu, const ndl_content *content, int32_t number)
{
    ndl_menu_episode *e = &menu->episodes[menu->episode_count++];
    *e = (ndl_menu_episode){ndl_lump_name("M_EPI%d", number), .key = (char)('0' + number),
                            .episode = number, .map = 1};
    const char *name = menu->ui->episode_name ? menu->ui->episode_name(content, number) : NULL;
    if (name)
        snprintf(e->name, sizeof e->name, "%s", name);
    else
        snprintf(e->name, sizeof e->name, "Episode %d", number);
}

void ndl_menu_list_episodes(ndl_menu *menu, const ndl_content *content)
{
    const ndl_campaign *campaign = ndl_content_campaign(content);
    int32_t episodes = campaign->clears_episodes ? 0 : ndl_content_edition_ui(content)->episodes;
    for (int32_t number = 1; number <= episodes; number++)
        if (ndl_stack_find_map(ndl_content_stack(content),
                               ndl_map_name_of(menu->edition, number, 1).text))
            add_own_episode(menu, content, number);
    for (uint32_t i = 0;
         i < campaign->episode_count && menu->episode_count < NDL_MOST_MENU_EPISODES; i++) {
        const ndl_campaign_episode *given = &campaign->episodes[i];
        ndl_menu_episode *e = &menu->episodes[menu->episode_count];
        *e = (ndl_menu_episode){given->picture, .key = ndl_lower(given->key)};
        snprintf(e->name, sizeof e->name, "%s", given->name ? given->name : given->first_map.text);
        menu->episode_count +=
            ndl_map_number_of(menu->edition, given->first_map.text, &e->episode, &e->map);
    }
    if (!menu->episode_count)
        add_own_episode(menu, content, 1);
    menu->episode = menu->episodes[0].episode;
    menu->map = menu->episodes[0].map;
}
