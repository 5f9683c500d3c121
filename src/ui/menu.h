// The menus. They change the settings themselves, and ask the session for everything else.
#ifndef NDL_UI_MENU_H
#define NDL_UI_MENU_H

#include "nodeline/input.h"
#include "nodeline/save.h"
#include "ui/game_ui.h"

typedef enum ndl_page {
    NDL_PAGE_NONE,
    NDL_PAGE_MAIN,
    NDL_PAGE_EPISODE,
    NDL_PAGE_SKILL,
    NDL_PAGE_OPTIONS,
    NDL_PAGE_SOUND,
    NDL_PAGE_SETUP,
    NDL_PAGE_KEYS,
    NDL_PAGE_LOAD,
    NDL_PAGE_SAVE,
    NDL_PAGE_FILES, // Leads to those two, where the main page does not.
    NDL_PAGE_HELP,
    NDL_PAGE_PLAYING,
    NDL_PAGE_SHOWN,
    NDL_PAGE_WEAPONS,
    NDL_PAGE_WATCHING,
    NDL_PAGE_STARTING,
    NDL_PAGE_GAMES,
    NDL_PAGE_COUNT,
} ndl_page;

typedef enum ndl_order {
    NDL_ORDER_NONE,
    NDL_ORDER_NEW_GAME, // With the menu's `skill`, `episode` and `map`.
    NDL_ORDER_LOAD,     // The menu's `slot`.
    NDL_ORDER_SAVE,     // Likewise, under its `typed` title.
    NDL_ORDER_END_GAME,
    NDL_ORDER_QUIT,
    NDL_ORDER_OTHER_GAME, // The menu's `game`.
    NDL_ORDER_RESTART_LEVEL,
    NDL_ORDER_NEXT_LEVEL,

    // These are for a demo that is being watched.
    NDL_ORDER_PAUSE_DEMO,
    NDL_ORDER_STEP_BACK,
    NDL_ORDER_STEP_ON,
    NDL_ORDER_SKIP_BACK,
    NDL_ORDER_SKIP_ON,
    NDL_ORDER_TO_START,
    NDL_ORDER_TO_END,
    NDL_ORDER_SLOWER,
    NDL_ORDER_FASTER,
    NDL_ORDER_NEXT_CAMERA,
    NDL_ORDER_SHOW_INPUT,
    NDL_ORDER_TAKE_OVER,
} ndl_order;

typedef enum ndl_item_kind {
    NDL_ITEM_PAGE,    // `value` is the page to open.
    NDL_ITEM_ORDER,   // `value` is the order to confirm.
    NDL_ITEM_COMMAND, // `value` is the order to give.
    NDL_ITEM_EPISODE, // `value` is its place among the menu's.
    NDL_ITEM_SKILL,
    NDL_ITEM_SLOT,
    NDL_ITEM_SETTING,
    NDL_ITEM_SLIDER, // Takes two rows.
    NDL_ITEM_BINDING,
    NDL_ITEM_USUAL_KEYS,
    NDL_ITEM_PICTURE, // Fills the screen.
    NDL_ITEM_GAME,
} ndl_item_kind;

typedef struct ndl_menu_episode {
    ndl_name picture;
    char name[48], key;
    int32_t episode, map;
} ndl_menu_episode;

enum { NDL_MOST_MENU_EPISODES = 8, NDL_SLOTS_ON_PAGE = NDL_QUICK_SLOT, NDL_SLOT_PAGES = 5 };

typedef struct ndl_menu {
    ndl_settings *settings;
    const ndl_game_ui *ui;
    const ndl_defs *defs;
    ndl_edition edition;
    ndl_menu_episode episodes[NDL_MOST_MENU_EPISODES];
    uint32_t episode_count;
    const char *const *games; // Paths of IWADs.
    uint32_t game_count;

    // The session sets these before it opens a menu.
    bool is_playing, can_save, is_shared; // In a shared game the player can only quit.
    char titles[NDL_ALL_SAVE_SLOTS][NDL_SAVE_TITLE_SIZE]; // Empty for an empty slot.
    char suggested_title[NDL_SAVE_TITLE_SIZE];
    bool is_watching;
    ndl_save_label label; // And this after each input, for the slot at the cursor.

    // The session takes these.
    ndl_order order;
    ndl_cue cue;
    int32_t skill, episode, map;
    uint32_t slot, game;
    char typed[NDL_SAVE_TITLE_SIZE];

    ndl_page page;
    uint32_t cursors[NDL_PAGE_COUNT];
    uint32_t anchors[NDL_PAGE_COUNT]; // Lists scroll to these, which the pointer does not move.
    uint32_t slot_page;
    bool follows_pointer; // It has moved since the last key.
    int32_t pointer_x, pointer_y;
    uint32_t tics, opened_at;
    bool is_typing, is_suggestion, is_binding;
    char notice[sizeof(((ndl_error *)0)->message) + 64]; // Shown instead of the page, unless empty.
    ndl_order if_agreed;                                 // Makes the notice a question.
} ndl_menu;

static inline bool ndl_menu_is_open(const ndl_menu *menu)
{
    return menu->page != NDL_PAGE_NONE || menu->notice[0];
}

void ndl_menu_start(ndl_menu *menu, ndl_settings *settings, const ndl_content *content);

// These two explain instead, if the page or the order makes no sense now.
void ndl_menu_open(ndl_menu *menu, ndl_page page);
void ndl_menu_ask(ndl_menu *menu, ndl_order order);

void ndl_menu_tell(ndl_menu *menu, const char *text);

// For an open menu. The pointer's place is on the original's screen.
void ndl_menu_input(ndl_menu *menu, const ndl_input *input);

// The one at the cursor, or NDL_NONE.
uint32_t ndl_menu_slot(const ndl_menu *menu);

// ---- menu_pages.c ----

enum {
    MENU_CELL_WIDTH = 8, // Of a slider, or of the frame round a save's title.
    LIST_ROW_HEIGHT = 10,
    LIST_ROWS = 14,
    LIST_HINT_Y = 180,
};

typedef struct ndl_menu_item {
    ndl_item_kind kind;
    const char *picture;
    char shortcut;
    int32_t value;
    const char *label; // Stands in for the picture. For a setting or a slider, the setting's name.
} ndl_menu_item;

typedef struct ndl_menu_heading {
    const char *picture;
    int32_t x, y;
} ndl_menu_heading;

enum { NDL_MAX_MENU_ITEMS = NDL_CONTROL_COUNT + 1 };

typedef struct ndl_menu_layout {
    ndl_page parent;
    int32_t x, y;
    uint32_t count; // Of the items.
    ndl_menu_heading headings[2];
    const char *list_title; // Makes the page a list in the small font.
    ndl_menu_item items[NDL_MAX_MENU_ITEMS];
} ndl_menu_layout;

// A game's own pages: those in its large letters. The lists are the same for all.
typedef struct ndl_menu_style {
    // Fills in one of them, but for its episodes, slots or pictures.
    void (*lay_out)(const ndl_menu *menu, ndl_menu_layout *layout);
    // Headings, items and cursor. A page of help has only its cursor left to draw.
    void (*draw_page)(const ndl_canvas *canvas, const ndl_menu *menu,
                      const ndl_menu_layout *layout);
    int32_t row_height;
    int32_t slider_indent; // To its first cell.
    int32_t slot_page_y;   // Of the line that says which page of slots this is.
    bool warns_of_last_skill, ranks_weapons;
} ndl_menu_style;

// The open page, with the items that this game has.
ndl_menu_layout ndl_menu_lay_out(const ndl_menu *menu);

// The top of an item of the open page, or -1 if it is scrolled out of view.
int32_t ndl_menu_item_y(const ndl_menu *menu, const ndl_menu_layout *layout, uint32_t item);

// Fills in the episodes that the game and its UMAPINFO offer.
void ndl_menu_list_episodes(ndl_menu *menu, const ndl_content *content);

// The keys that work while a demo is watched. It ends with NDL_ORDER_NONE.
typedef struct ndl_demo_key {
    ndl_order order;
    uint32_t which;
    const char *label;
} ndl_demo_key;

extern const ndl_demo_key ndl_demo_keys[];

// ---- menu_drawing.c ----

void ndl_draw_menu(const ndl_canvas *canvas, const ndl_menu *menu);

typedef struct ndl_menu_text {
    char text[128];
} ndl_menu_text;

// For a slot, its title.
ndl_menu_text ndl_menu_label(const ndl_menu *menu, const ndl_menu_item *item);

// Of a setting or a slider: how many values it has, and which of them it is at.
int32_t ndl_menu_value(const ndl_menu *menu, const ndl_menu_item *item, int32_t *count);

#endif
