// What is on each page of the menus, and where.
#include <stdio.h>

#include "base/memory.h"
#include "platform/paths.h"
#include "ui/menu.h"
#include "ui/settings/names.h"

enum { DOOM2_DROP = 8, OWN_EPISODES = 4, SLOTS_BESIDE_PICTURE_X = 36 };

// clang-format off
static const ndl_menu_layout layouts[NDL_PAGE_COUNT] = {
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
    [NDL_PAGE_LOAD] = {NDL_PAGE_MAIN, 80, 54, 0, .headings = {{"M_LOADG", 72, 28}}},
    [NDL_PAGE_SAVE] = {NDL_PAGE_MAIN, 80, 54, 0, .headings = {{"M_SAVEG", 72, 28}}},
    [NDL_PAGE_HELP] = {NDL_PAGE_MAIN, 330, 175, .count = 0},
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
    [NDL_PAGE_WEAPONS] = {NDL_PAGE_SETUP, 56, 30, .list_title = "Weapons: rank 1 is the favourite"},
    [NDL_PAGE_WATCHING] = {NDL_PAGE_SETUP, 40, 30, .list_title = "Watching a demo"},
    [NDL_PAGE_STARTING] = {NDL_PAGE_SETUP, 72, 30, .list_title = "Starting and quitting", .count = 3, .items = {
        {NDL_ITEM_SETTING, .label = "autoload"},
        {NDL_ITEM_SETTING, .label = "choose-game"},
        {NDL_ITEM_SETTING, .label = "endoom"}}},
    [NDL_PAGE_GAMES] = {NDL_PAGE_MAIN, 110, 60, .list_title = "Choose a game"},
};

enum { KEY_LEFT_BRACKET = 47, KEY_RIGHT_BRACKET, KEY_COMMA = 54, KEY_PERIOD };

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

static void add_weapons(ndl_menu_layout *layout)
{
    const ndl_setting_row *rows = ndl_setting_named("keep-weapon");
    for (size_t i = 0; i <= NDL_RANKED_WEAPONS; i++)
        add(layout, (ndl_menu_item){NDL_ITEM_SETTING, .label = rows[i].name});
}

static void add_games(ndl_menu_layout *layout, const ndl_menu *menu)
{
    for (uint32_t i = 0; i < NDL_MIN(menu->game_count, NDL_MAX_MENU_ITEMS); i++)
        add(layout, (ndl_menu_item){NDL_ITEM_GAME, .value = (int32_t)i,
                                    .label = ndl_last_name(menu->games[i])});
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
        layout.items[0].value = menu->episode_count > 1 ? NDL_PAGE_EPISODE : NDL_PAGE_SKILL;
        layout.y += DOOM2_DROP;
    } else if (menu->page == NDL_PAGE_EPISODE) {
        add_episodes(&layout, menu);
    } else if (menu->page == NDL_PAGE_SKILL && is_doom2 && menu->episode_count <= 1) {
        layout.parent = NDL_PAGE_MAIN;
    } else if (menu->page == NDL_PAGE_KEYS) {
        for (int32_t control = 0; control < NDL_CONTROL_COUNT; control++)
            add(&layout, (ndl_menu_item){NDL_ITEM_BINDING, .value = control});
        add(&layout, (ndl_menu_item){NDL_ITEM_USUAL_KEYS, .label = "Go back to the usual keys"});
    } else if (menu->page == NDL_PAGE_LOAD || menu->page == NDL_PAGE_SAVE) {
        add_slots(&layout, menu);
    } else if (menu->page == NDL_PAGE_HELP) {
        add_help(&layout, menu->edition);
    } else if (menu->page == NDL_PAGE_WEAPONS) {
        add_weapons(&layout);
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
            y += layout->items[i].kind == NDL_ITEM_SLIDER ? 2 * MENU_ROW_HEIGHT : MENU_ROW_HEIGHT;
        return y;
    }
    uint32_t anchor = menu->anchors[menu->page];
    uint32_t first = NDL_MIN(anchor - NDL_MIN(anchor, LIST_ROWS / 2),
                             layout->count - NDL_MIN(layout->count, LIST_ROWS));
    return item - first < LIST_ROWS ? y + (int32_t)(item - first) * LIST_ROW_HEIGHT : -1;
}

static void add_own_episode(ndl_menu *menu, int32_t number)
{
    ndl_menu_episode *e = &menu->episodes[menu->episode_count++];
    *e = (ndl_menu_episode){ndl_lump_name("M_EPI%d", number), .key = (char)('0' + number),
                            .episode = number, .map = 1};
    snprintf(e->name, sizeof e->name, "Episode %d", number);
}

void ndl_menu_list_episodes(ndl_menu *menu, const ndl_content *content)
{
    const ndl_campaign *campaign = ndl_content_campaign(content);
    bool is_heretic = ndl_profile_game(ndl_content_profile(content)) == NDL_GAME_HERETIC;
    int32_t episodes = !is_heretic ? OWN_EPISODES : menu->edition == NDL_EDITION_ULTIMATE ? 5 : 3;
    bool has_own = menu->edition < NDL_EDITION_DOOM2 && !campaign->clears_episodes;
    for (int32_t number = 1; has_own && number <= episodes; number++)
        if (ndl_stack_find_map(ndl_content_stack(content),
                               ndl_map_name_of(menu->edition, number, 1).text))
            add_own_episode(menu, number);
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
        add_own_episode(menu, 1);
    menu->episode = menu->episodes[0].episode;
    menu->map = menu->episodes[0].map;
}
