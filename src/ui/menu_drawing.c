// Drawing the menus.
#include <stdio.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "ui/menu.h"
#include "ui/settings/names.h"
#include "ui/words.h"

enum { LIST_TITLE_Y = 12, BACKDROP_SHADE = 27 };

static ndl_menu_text title_of(const ndl_menu *menu, uint32_t slot)
{
    ndl_menu_text p;
    if (menu->is_typing && slot == menu->slot)
        snprintf(p.text, sizeof p.text, "%s_", menu->typed);
    else
        snprintf(p.text, sizeof p.text, "%s",
                 menu->titles[slot][0] ? menu->titles[slot] : ndl_words(menu->defs, "EMPTYSTRING"));
    return p;
}

ndl_menu_text ndl_menu_label(const ndl_menu *menu, const ndl_menu_item *item)
{
    if (item->kind == NDL_ITEM_SLOT)
        return title_of(menu, (uint32_t)item->value);
    bool is_binding = item->kind == NDL_ITEM_BINDING;
    bool is_name = is_binding || item->kind == NDL_ITEM_SETTING || item->kind == NDL_ITEM_SLIDER;
    ndl_menu_text p;
    snprintf(p.text, sizeof p.text, "%s",
             is_binding ? ndl_control_name((ndl_control)item->value) : item->label);
    for (char *hyphen; is_name && (hyphen = strchr(p.text, '-'));)
        *hyphen = ' ';
    return p;
}

int32_t ndl_menu_value(const ndl_menu *menu, const ndl_menu_item *item, int32_t *count)
{
    const ndl_setting_row *setting = ndl_setting_named(item->label);
    *count = setting->most - setting->least + 1;
    return *ndl_setting_in(menu->settings, setting) - setting->least;
}

static void draw_save_label(const ndl_canvas *canvas, const ndl_menu *menu)
{
    const ndl_screen_area at = {240, 52, 77, 48};
    const ndl_save_label *label = &menu->label;
    ndl_menu_text p;
    snprintf(p.text, sizeof p.text, "<  Page %u of %d  >", menu->slot_page + 1, NDL_SLOT_PAGES);
    ndl_canvas_centred(canvas, menu->ui->menus->slot_page_y, p.text);
    if (label->has_picture)
        ndl_canvas_stretch(canvas, at,
                           &(ndl_image){NDL_PIXELS_INDEXED, NDL_SAVE_PICTURE_WIDTH,
                                        NDL_SAVE_PICTURE_HEIGHT, NDL_SAVE_PICTURE_WIDTH,
                                        (uint8_t *)label->picture});
    if (!label->title[0])
        return;
    int64_t digits = ndl_date_digits(label->date, true);
    int day = (int)(digits / 1000000), minute = (int)(digits % 1000000 / 100);
    snprintf(p.text, sizeof p.text, "%d-%02d-%02d", day / 10000, day / 100 % 100, day % 100);
    ndl_canvas_text(canvas, at.x, at.y + at.height + 3, p.text);
    snprintf(p.text, sizeof p.text, "%02d:%02d", minute / 100, minute % 100);
    ndl_canvas_text(canvas, at.x, at.y + at.height + 3 + LIST_ROW_HEIGHT, p.text);
}

static void draw_page(const ndl_canvas *canvas, const ndl_menu *menu, const ndl_menu_layout *layout)
{
    if (menu->page == NDL_PAGE_HELP)
        ndl_canvas_page(canvas, layout->items[menu->cursors[menu->page]].picture);
    menu->ui->menus->draw_page(canvas, menu, layout);
    if (ndl_menu_slot(menu) != NDL_NONE && !menu->settings->classic)
        draw_save_label(canvas, menu);
}

static ndl_menu_text describe_setting(const ndl_menu *menu, const char *name)
{
    const ndl_setting_row *setting = ndl_setting_named(name);
    const int32_t *value = ndl_setting_in(menu->settings, setting);
    ndl_menu_text p;
    if (value == &menu->settings->resolution && !*value)
        snprintf(p.text, sizeof p.text, "as window");
    else
        snprintf(p.text, sizeof p.text, "%s", ndl_setting_value_text(setting, *value).text);
    return p;
}

static ndl_menu_text describe_binding(const ndl_menu *menu, int32_t control)
{
    ndl_menu_text p = {"(none)"};
    const uint32_t *keys = menu->settings->bindings[control];
    for (size_t i = 0, used = 0; i < NDL_MAX_BINDINGS && keys[i]; i++)
        used += (size_t)snprintf(p.text + used, sizeof p.text - used, "%s%s", i ? ", " : "",
                                 ndl_keycode_name(keys[i]).text);
    return p;
}

static void draw_row(const ndl_canvas *canvas, const ndl_menu *menu, int32_t x, int32_t y,
                     const ndl_menu_item *item)
{
    enum { VALUE_X = 216, KEYS_X = 132 };
    bool is_binding = item->kind == NDL_ITEM_BINDING;
    ndl_canvas_text(canvas, x, y, ndl_menu_label(menu, item).text);
    for (const ndl_demo_key *key = ndl_demo_keys; key->order && item->kind == NDL_ITEM_COMMAND;
         key++)
        if (key->order == (ndl_order)item->value)
            ndl_canvas_text(canvas, VALUE_X, y, ndl_keycode_name(key->which).text);
    if (item->kind == NDL_ITEM_SETTING)
        ndl_canvas_text(canvas, VALUE_X, y, describe_setting(menu, item->label).text);
    if (!is_binding)
        return;
    ndl_menu_text keys = describe_binding(menu, item->value);
    int32_t room = SCREEN_WIDTH + ndl_canvas_margin(canvas) - KEYS_X;
    size_t length = ndl_canvas_fit(canvas, keys.text, room - MENU_CELL_WIDTH * 2);
    int32_t end = ndl_canvas_letters(canvas, KEYS_X, y, keys.text, length);
    if (keys.text[length])
        ndl_canvas_text(canvas, end, y, "...");
}

static const char *hint_for(const ndl_menu *menu)
{
    if (menu->is_binding)
        return "Press the key to add. Escape: none.";
    if (menu->page == NDL_PAGE_KEYS)
        return "Enter: add a key. Delete: clear.";
    if (menu->page >= NDL_PAGE_PLAYING && menu->settings->classic)
        return "These are off while classic is on.";
    if (menu->page == NDL_PAGE_GAMES || menu->page == NDL_PAGE_WATCHING)
        return "Enter: choose. Backspace: back.";
    return "Left, right: change. Backspace: back.";
}

static void draw_list(const ndl_canvas *canvas, const ndl_menu *menu, const ndl_menu_layout *layout)
{
    ndl_canvas_centred(canvas, LIST_TITLE_Y, layout->list_title);
    for (uint32_t i = 0; i < layout->count; i++) {
        int32_t y = ndl_menu_item_y(menu, layout, i);
        if (y >= 0)
            draw_row(canvas, menu, layout->x, y, &layout->items[i]);
        if (i == menu->cursors[menu->page])
            ndl_canvas_text(canvas, layout->x - LIST_ROW_HEIGHT, y, ">");
    }
    if (ndl_menu_item_y(menu, layout, layout->count - 1) < 0)
        ndl_canvas_text(canvas, layout->x, layout->y + LIST_ROWS * LIST_ROW_HEIGHT - 3, "...");
    ndl_canvas_centred(canvas, LIST_HINT_Y, hint_for(menu));
}

static void draw_notice(const ndl_canvas *canvas, const ndl_menu *menu)
{
    // A patch's question brings its own prompt, except for the one on quitting.
    bool has_prompt = menu->if_agreed && menu->if_agreed != NDL_ORDER_QUIT;
    char text[sizeof menu->notice + sizeof(ndl_menu_text)];
    snprintf(text, sizeof text, "%s%s%.100s", menu->notice, has_prompt ? "" : "\n\n",
             has_prompt ? "" : ndl_words(menu->defs, menu->if_agreed ? "DOSY" : "PRESSKEY"));
    ndl_canvas_notice(canvas, text);
}

void ndl_draw_menu(const ndl_canvas *canvas, const ndl_menu *menu)
{
    if (!ndl_menu_is_open(menu))
        return;
    ndl_menu_layout layout = ndl_menu_lay_out(menu);
    int32_t margin = ndl_canvas_margin(canvas);
    bool is_busy = menu->page > NDL_PAGE_MAIN && menu->page != NDL_PAGE_HELP;
    if (layout.list_title || (menu->notice[0] && !menu->if_agreed) ||
        (is_busy && !menu->settings->classic))
        ndl_canvas_shade(canvas,
                         (ndl_screen_area){-margin, 0, SCREEN_WIDTH + 2 * margin, SCREEN_HEIGHT},
                         BACKDROP_SHADE);
    if (menu->notice[0])
        draw_notice(canvas, menu);
    else if (layout.list_title)
        draw_list(canvas, menu, &layout);
    else
        draw_page(canvas, menu, &layout);
}
