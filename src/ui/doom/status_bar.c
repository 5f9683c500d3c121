// Drawing the status bar, and the numbers that replace it over a full view.
#include <stdlib.h>

#include "base/memory.h"
#include "ui/doom/doom.h"

#define TALL_FONT "STTNUM"
#define SMALL_FONT "STYSNUM"

// Numbers are placed by their right ends.
enum {
    TALL_Y = 171,
    AMMO_X = 44,
    HEALTH_X = 90,
    FRAGS_X = 138,
    ARMOR_X = 221,
    STOCK_X = 288,
    CAPACITY_X = 314,
    ARMS_X = 104,
    FACE_X = 143,
    KEYS_X = 239,
    ROW_STEP = 10,
    MINUS_WIDTH = 8,
    OVERLAY_Y = 180,
};

static const int32_t stock_y[NDL_AMMO_COUNT] = {[NDL_AMMO_BULLETS] = 173,
                                                [NDL_AMMO_SHELLS] = 179,
                                                [NDL_AMMO_ROCKETS] = 185,
                                                [NDL_AMMO_CELLS] = 191};

// `most` is 99 or 999.
static void draw_count(const ndl_canvas *canvas, int32_t right, int32_t y, const char *font,
                       int32_t count, int32_t most)
{
    count = NDL_MAX(-most / 10, NDL_MIN(count, most));
    int32_t left = ndl_canvas_number(canvas, right, y, font, (uint32_t)abs(count), 1);
    if (count < 0)
        ndl_canvas_picture(canvas, left - MINUS_WIDTH, y, "STTMINUS");
}

static void draw_percentage(const ndl_canvas *canvas, int32_t x, int32_t y, int32_t value)
{
    ndl_canvas_picture(canvas, x, y, "STTPRCNT");
    draw_count(canvas, x, y, TALL_FONT, value, 999);
}

static void draw_ready_ammo(const ndl_canvas *canvas, int32_t x, int32_t y,
                            const ndl_status_view *view)
{
    uint32_t ammo = view->defs->weapons[view->player->weapon].ammo;
    if (ammo < NDL_AMMO_COUNT)
        draw_count(canvas, x, y, TALL_FONT, view->player->ammo[ammo], 999);
}

static void draw_keys(const ndl_canvas *canvas, int32_t x, const ndl_player *player)
{
    for (int key = NDL_KEY_BLUE; key <= NDL_KEY_RED; key++) {
        int row = key - NDL_KEY_BLUE;
        bool is_skull = player->keys & NDL_SKULL_KEY(key);
        if (is_skull || (player->keys & NDL_KEYCARD(key)))
            ndl_canvas_picture(canvas, x, TALL_Y + row * ROW_STEP,
                               ndl_lump_name("STKEYS%d", row + 3 * is_skull).text);
    }
}

static void draw_arms(const ndl_canvas *canvas, const ndl_player *player)
{
    enum { FIRST_X = 111, FIRST_Y = 172, COLUMN_STEP = 12, COLUMNS = 3 };
    ndl_canvas_picture(canvas, ARMS_X, STATUS_BAR_TOP, "STARMS");
    for (int weapon = NDL_WEAPON_PISTOL; weapon <= NDL_WEAPON_BFG; weapon++) {
        int place = weapon - NDL_WEAPON_PISTOL;
        const char *font = player->weapons >> weapon & 1 ? SMALL_FONT : "STGNUM";
        ndl_canvas_picture(canvas, FIRST_X + place % COLUMNS * COLUMN_STEP,
                           FIRST_Y + place / COLUMNS * ROW_STEP,
                           ndl_lump_name("%s%d", font, weapon + 1).text);
    }
}

static void draw_bar(const ndl_canvas *canvas, const ndl_status_view *view)
{
    const ndl_player *player = view->player;
    ndl_picture bar = ndl_canvas_find(canvas, "STBAR");
    if (bar.width > SCREEN_WIDTH)
        bar.left = (bar.width - SCREEN_WIDTH) / 2;
    ndl_canvas_draw(canvas, 0, STATUS_BAR_TOP, &bar, false);
    if (view->is_multiplayer)
        ndl_canvas_picture(canvas, FACE_X, STATUS_BAR_TOP,
                           ndl_lump_name("STFB%u", view->number).text);
    draw_ready_ammo(canvas, AMMO_X, TALL_Y, view);
    for (size_t ammo = 0; ammo < NDL_AMMO_COUNT; ammo++) {
        draw_count(canvas, STOCK_X, stock_y[ammo], SMALL_FONT, player->ammo[ammo], 999);
        draw_count(canvas, CAPACITY_X, stock_y[ammo], SMALL_FONT, player->most_ammo[ammo], 999);
    }
    draw_percentage(canvas, HEALTH_X, TALL_Y, player->health);
    draw_percentage(canvas, ARMOR_X, TALL_Y, player->armor);
    if (view->is_deathmatch)
        draw_count(canvas, FRAGS_X, TALL_Y, TALL_FONT, ndl_frag_total(&player->score, view->number),
                   99);
    else
        draw_arms(canvas, player);
    ndl_canvas_picture(canvas, FACE_X, STATUS_BAR_TOP, view->bar->face.picture.text);
    draw_keys(canvas, KEYS_X, player);
}

static void draw_overlay(const ndl_canvas *canvas, const ndl_status_view *view)
{
    enum { FIRST_X = 46, SECOND_X = 108, KEYS_INSET = 12, AMMO_INSET = 16 };
    const ndl_player *player = view->player;
    int32_t margin = ndl_canvas_margin(canvas), right = SCREEN_WIDTH + margin;
    draw_percentage(canvas, FIRST_X - margin, OVERLAY_Y, player->health);
    draw_percentage(canvas, SECOND_X - margin, OVERLAY_Y, player->armor);
    draw_ready_ammo(canvas, right - AMMO_INSET, OVERLAY_Y, view);
    draw_keys(canvas, right - KEYS_INSET, player);
    if (view->is_deathmatch)
        draw_count(canvas, right - AMMO_INSET, 2, TALL_FONT,
                   ndl_frag_total(&player->score, view->number), 99);
}

static void follow(ndl_status_bar *bar, const ndl_world *world, uint32_t player,
                   ndl_succession succession)
{
    if (succession == NDL_NEXT_TIC)
        ndl_portrait_tic(&bar->face, world, player);
    else
        bar->face = ndl_portrait_start(ndl_world_player(world, player));
}

const ndl_status_style ndl_doom_status = {follow, draw_bar, draw_overlay};
