// Moving through the menus.
#include "ui/menu.h"

#include <stdio.h>

#include "base/memory.h"
#include "ui/settings/names.h"
#include "ui/words.h"

typedef enum gesture { NOTHING, UP, DOWN, LESS, MORE, CHOOSE, BACK, LEAVE, ERASE } gesture;

static gesture gesture_of(uint32_t which)
{
    static const uint8_t gestures[NDL_KEYCODE_COUNT] = {
        [NDL_KEYCODE_UP] = UP,
        [NDL_KEYCODE_WHEEL_UP] = UP,
        [NDL_KEYCODE_PAD_UP] = UP,
        [NDL_KEYCODE_DOWN] = DOWN,
        [NDL_KEYCODE_WHEEL_DOWN] = DOWN,
        [NDL_KEYCODE_PAD_DOWN] = DOWN,
        [NDL_KEYCODE_LEFT] = LESS,
        [NDL_KEYCODE_PAD_LEFT] = LESS,
        [NDL_KEYCODE_RIGHT] = MORE,
        [NDL_KEYCODE_PAD_RIGHT] = MORE,
        [NDL_KEYCODE_ENTER] = CHOOSE,
        [NDL_KEYCODE_KEYPAD_ENTER] = CHOOSE,
        [NDL_KEYCODE_MOUSE_LEFT] = CHOOSE,
        [NDL_KEYCODE_PAD_A] = CHOOSE,
        [NDL_KEYCODE_BACKSPACE] = BACK,
        [NDL_KEYCODE_MOUSE_RIGHT] = BACK,
        [NDL_KEYCODE_PAD_B] = BACK,
        [NDL_KEYCODE_ESCAPE] = LEAVE,
        [NDL_KEYCODE_PAD_START] = LEAVE,
        [NDL_KEYCODE_DELETE] = ERASE,
        [NDL_KEYCODE_PAD_X] = ERASE,
    };
    return which < NDL_KEYCODE_COUNT ? gestures[which] : NOTHING;
}

void ndl_menu_start(ndl_menu *menu, ndl_settings *settings, const ndl_content *content)
{
    *menu = (ndl_menu){.settings = settings,
                       .ui = ndl_content_ui(content),
                       .defs = ndl_content_defs(content),
                       .edition = ndl_content_edition(content)};
    ndl_menu_list_episodes(menu, content);
    menu->cursors[NDL_PAGE_SKILL] = NDL_SKILL_MEDIUM - NDL_SKILL_BABY;
}

static void close_menu(ndl_menu *menu)
{
    menu->page = NDL_PAGE_NONE;
    menu->notice[0] = '\0';
    menu->is_typing = menu->is_binding = false;
}

void ndl_menu_tell(ndl_menu *menu, const char *text)
{
    snprintf(menu->notice, sizeof menu->notice, "%s", text);
    menu->if_agreed = NDL_ORDER_NONE;
}

void ndl_menu_open(ndl_menu *menu, ndl_page page)
{
    bool changes_game = page == NDL_PAGE_EPISODE || page == NDL_PAGE_SKILL ||
                        page == NDL_PAGE_LOAD || page == NDL_PAGE_SAVE || page == NDL_PAGE_GAMES;
    if (changes_game && menu->is_shared) {
        ndl_menu_tell(menu, ndl_words(menu->defs, "NOT_WHILE_SHARED"));
    } else if (page == NDL_PAGE_SAVE && !menu->can_save) {
        ndl_menu_tell(menu, ndl_words(menu->defs, "SAVEDEAD"));
    } else {
        menu->opened_at = menu->page ? menu->opened_at : menu->tics;
        menu->page = page;
        if (page == NDL_PAGE_HELP || menu->cursors[page] >= ndl_menu_lay_out(menu).count)
            menu->cursors[page] = 0;
    }
}

void ndl_menu_ask(ndl_menu *menu, ndl_order order)
{
    if (order == NDL_ORDER_END_GAME && menu->is_shared) {
        ndl_menu_tell(menu, ndl_words(menu->defs, "NOT_WHILE_SHARED"));
    } else if (order == NDL_ORDER_END_GAME && !menu->is_playing) {
        menu->cue = NDL_CUE_REFUSE;
    } else {
        ndl_menu_tell(menu, ndl_words(menu->defs, order == NDL_ORDER_QUIT       ? "QUITMSG"
                                                  : order == NDL_ORDER_END_GAME ? "ENDGAME"
                                                                                : "NIGHTMARE"));
        menu->if_agreed = order;
    }
}

static void give_order(ndl_menu *menu, ndl_order order)
{
    menu->order = order;
    close_menu(menu);
}

static void command(ndl_menu *menu, ndl_order order)
{
    if (menu->settings->classic)
        ndl_menu_tell(menu, ndl_words(menu->defs, "NOT_IN_CLASSIC"));
    else if (order >= NDL_ORDER_PAUSE_DEMO && !menu->is_watching)
        ndl_menu_tell(menu, ndl_words(menu->defs, "NOT_WATCHING"));
    else
        give_order(menu, order);
}

static void answer_notice(ndl_menu *menu, const ndl_input *input)
{
    gesture made = gesture_of(input->which);
    bool agrees = input->character == 'y' || made == CHOOSE;
    bool declines =
        input->character == 'n' || input->character == ' ' || made == BACK || made == LEAVE;
    if (menu->if_agreed && !agrees && !declines)
        return;
    menu->notice[0] = '\0';
    menu->cue = NDL_CUE_CLOSE;
    if (menu->if_agreed && agrees)
        give_order(menu, menu->if_agreed);
}

// The first character typed replaces a title that the menu suggested.
static void type_title(ndl_menu *menu, const ndl_input *input)
{
    size_t length = menu->is_suggestion ? 0 : strlen(menu->typed);
    gesture made = gesture_of(input->which);
    if (input->kind == NDL_INPUT_TEXT) {
        if (length + 1 < sizeof menu->typed)
            memcpy(menu->typed + length, (char[]){input->character, '\0'}, 2);
        menu->is_suggestion = false;
    } else if (input->which == NDL_KEYCODE_BACKSPACE) {
        menu->typed[length - (length > 0)] = '\0';
        menu->is_suggestion = false;
    } else if (made == CHOOSE && menu->typed[0] && input->kind == NDL_INPUT_PRESS) {
        give_order(menu, NDL_ORDER_SAVE);
    } else if (made == BACK || made == LEAVE) {
        menu->is_typing = false;
    }
}

static void choose_slot(ndl_menu *menu, uint32_t slot)
{
    menu->slot = slot;
    if (menu->page == NDL_PAGE_SAVE) {
        menu->is_typing = true;
        menu->is_suggestion = !menu->titles[slot][0];
        memcpy(menu->typed, menu->is_suggestion ? menu->suggested_title : menu->titles[slot],
               sizeof menu->typed);
    } else if (menu->titles[slot][0]) {
        give_order(menu, NDL_ORDER_LOAD);
    } else {
        menu->cue = NDL_CUE_REFUSE;
    }
}

static int32_t next_resolution(int32_t rows, int32_t step)
{
    static const int32_t choices[] = {0, 200, 240, 400, 480, 600, 720, 1080, 1440, 2160};
    int32_t place = 0, count = NDL_COUNT(choices);
    while (place + 1 < count && choices[place] < rows)
        place++;
    return choices[(place + step + count) % count];
}

static void adjust(ndl_menu *menu, const ndl_menu_item *item, int32_t step)
{
    const ndl_setting_row *setting = ndl_setting_named(item->label);
    int32_t *value = ndl_setting_in(menu->settings, setting),
            span = setting->most - setting->least + 1;
    if (value == &menu->settings->resolution)
        *value = next_resolution(*value, step);
    else if (item->kind == NDL_ITEM_SLIDER)
        *value = NDL_MAX(setting->least, NDL_MIN(*value + step, setting->most));
    else
        *value = setting->least + (*value - setting->least + step + span) % span;
    menu->cue = NDL_CUE_ADJUST;
}

static void choose(ndl_menu *menu, const ndl_menu_item *item, uint32_t count)
{
    menu->cue = NDL_CUE_CHOOSE;
    switch (item->kind) {
    case NDL_ITEM_PAGE:
        ndl_menu_open(menu, (ndl_page)item->value);
        break;
    case NDL_ITEM_ORDER:
        ndl_menu_ask(menu, (ndl_order)item->value);
        break;
    case NDL_ITEM_COMMAND:
        command(menu, (ndl_order)item->value);
        break;
    case NDL_ITEM_GAME:
        menu->game = (uint32_t)item->value;
        give_order(menu, NDL_ORDER_OTHER_GAME);
        break;
    case NDL_ITEM_EPISODE:
        menu->episode = menu->episodes[item->value].episode;
        menu->map = menu->episodes[item->value].map;
        ndl_menu_open(menu, NDL_PAGE_SKILL);
        break;
    case NDL_ITEM_SKILL:
        menu->skill = item->value;
        if (menu->skill == NDL_SKILL_NIGHTMARE && menu->ui->menus->warns_of_last_skill)
            ndl_menu_ask(menu, NDL_ORDER_NEW_GAME);
        else
            give_order(menu, NDL_ORDER_NEW_GAME);
        break;
    case NDL_ITEM_SLOT:
        choose_slot(menu, (uint32_t)item->value);
        break;
    case NDL_ITEM_SETTING:
    case NDL_ITEM_SLIDER:
        adjust(menu, item, 1);
        break;
    case NDL_ITEM_BINDING:
        menu->is_binding = true;
        break;
    case NDL_ITEM_USUAL_KEYS: {
        ndl_settings usual = ndl_settings_default();
        memcpy(menu->settings->bindings, usual.bindings, sizeof usual.bindings);
        break;
    }
    case NDL_ITEM_PICTURE:
        if (++menu->cursors[NDL_PAGE_HELP] == count)
            menu->page = NDL_PAGE_MAIN;
        break;
    }
}

static void move_cursor(ndl_menu *menu, const ndl_menu_layout *layout, const ndl_input *input)
{
    uint32_t *cursor = &menu->cursors[menu->page];
    gesture made = gesture_of(input->which);
    for (uint32_t step = 1; step <= layout->count; step++) {
        uint32_t place =
            (made == UP ? *cursor + layout->count - step : *cursor + step) % layout->count;
        if (made == UP || made == DOWN ||
            (input->character && layout->items[place].shortcut == input->character)) {
            *cursor = menu->anchors[menu->page] = place;
            menu->cue = NDL_CUE_MOVE;
            return;
        }
    }
}

static bool has_slot_pages(const ndl_menu *menu)
{
    return ndl_menu_slot(menu) != NDL_NONE && !menu->settings->classic;
}

static void turn_slot_page(ndl_menu *menu, bool is_forward)
{
    menu->slot_page = (menu->slot_page + (is_forward ? 1 : NDL_SLOT_PAGES - 1)) % NDL_SLOT_PAGES;
    menu->cursors[menu->page] = NDL_MIN(menu->cursors[menu->page], NDL_SLOTS_ON_PAGE - 1);
    menu->cue = NDL_CUE_MOVE;
}

uint32_t ndl_menu_slot(const ndl_menu *menu)
{
    if (menu->page != NDL_PAGE_LOAD && menu->page != NDL_PAGE_SAVE)
        return NDL_NONE;
    return (uint32_t)ndl_menu_lay_out(menu).items[menu->cursors[menu->page]].value;
}

static uint32_t item_at_pointer(const ndl_menu *menu, const ndl_menu_layout *layout)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        int32_t top = ndl_menu_item_y(menu, layout, i);
        int32_t height = layout->list_title ? LIST_ROW_HEIGHT
                         : layout->items[i].kind == NDL_ITEM_SLIDER
                             ? 2 * menu->ui->menus->row_height
                             : menu->ui->menus->row_height;
        if (top >= 0 && menu->pointer_y >= top - 1 && menu->pointer_y < top - 1 + height)
            return i;
    }
    return NDL_NONE;
}

static void follow_pointer(ndl_menu *menu)
{
    ndl_menu_layout layout = ndl_menu_lay_out(menu);
    uint32_t item = item_at_pointer(menu, &layout);
    if (item != NDL_NONE && item != menu->cursors[menu->page]) {
        menu->cursors[menu->page] = item;
        menu->cue = NDL_CUE_MOVE;
    }
}

static void click(ndl_menu *menu, const ndl_menu_layout *layout)
{
    uint32_t place = item_at_pointer(menu, layout);
    if (place == NDL_NONE) {
        if (has_slot_pages(menu) && menu->pointer_y >= menu->ui->menus->slot_page_y - 2)
            turn_slot_page(menu, menu->pointer_x >= SCREEN_WIDTH / 2);
        return;
    }
    const ndl_menu_item *item = &layout->items[place];
    menu->cursors[menu->page] = place;
    if (item->kind != NDL_ITEM_SLIDER) {
        choose(menu, item, layout->count);
    } else if (menu->pointer_y >=
               ndl_menu_item_y(menu, layout, place) + menu->ui->menus->row_height - 1) {
        const ndl_setting_row *setting = ndl_setting_named(item->label);
        int32_t wanted =
            setting->least +
            (menu->pointer_x - layout->x - menu->ui->menus->slider_indent) / MENU_CELL_WIDTH;
        adjust(menu, item, wanted - *ndl_setting_in(menu->settings, setting));
    }
}

static void navigate(ndl_menu *menu, const ndl_input *input)
{
    ndl_menu_layout layout = ndl_menu_lay_out(menu);
    const ndl_menu_item *item = &layout.items[menu->cursors[menu->page]];
    gesture made = gesture_of(input->which);
    if (input->kind == NDL_INPUT_REPEAT && made > MORE)
        return;
    menu->follows_pointer &=
        input->which == NDL_KEYCODE_MOUSE_LEFT || input->which == NDL_KEYCODE_MOUSE_RIGHT;
    if (made == CHOOSE && menu->follows_pointer && menu->page != NDL_PAGE_HELP) {
        click(menu, &layout);
    } else if ((made == LESS || made == MORE) && has_slot_pages(menu)) {
        turn_slot_page(menu, made == MORE);
    } else if (made == CHOOSE) {
        choose(menu, item, layout.count);
    } else if (made == BACK || made == LEAVE) {
        menu->page = made == BACK ? layout.parent : NDL_PAGE_NONE;
        menu->cue = menu->page ? NDL_CUE_BACK : NDL_CUE_CLOSE;
    } else if ((made == LESS || made == MORE) &&
               (item->kind == NDL_ITEM_SETTING || item->kind == NDL_ITEM_SLIDER)) {
        adjust(menu, item, made == MORE ? 1 : -1);
    } else if (made == ERASE && item->kind == NDL_ITEM_BINDING) {
        memset(menu->settings->bindings[item->value], 0, sizeof menu->settings->bindings[0]);
    } else {
        move_cursor(menu, &layout, input);
    }
}

static void take_binding(ndl_menu *menu, uint32_t which)
{
    if (gesture_of(which) != LEAVE && which < NDL_KEYCODE_COUNT)
        ndl_settings_bind(menu->settings, menu->cursors[NDL_PAGE_KEYS], which);
    menu->is_binding = false;
    menu->cue = NDL_CUE_BACK;
}

void ndl_menu_input(ndl_menu *menu, const ndl_input *input)
{
    bool is_press = input->kind == NDL_INPUT_PRESS;
    bool is_stroke = is_press || input->kind == NDL_INPUT_REPEAT;
    if (input->kind == NDL_INPUT_POINTER) {
        menu->pointer_x = input->x;
        menu->pointer_y = input->y;
        menu->follows_pointer = true;
        if (!menu->notice[0] && !menu->is_binding && !menu->is_typing &&
            menu->page != NDL_PAGE_HELP)
            follow_pointer(menu);
    } else if (menu->notice[0]) {
        if (is_press)
            answer_notice(menu, input);
    } else if (menu->is_binding) {
        if (is_press)
            take_binding(menu, input->which);
    } else if (menu->is_typing) {
        if (is_stroke || input->kind == NDL_INPUT_TEXT)
            type_title(menu, input);
    } else if (is_stroke) {
        navigate(menu, input);
    }
}
