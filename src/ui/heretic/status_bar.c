// Heretic's status bar with its inventory, and what replaces them over a full view.
#include "base/memory.h"
#include "sim/core/objects.h"
#include "ui/heretic/heretic.h"

enum {
    FULL_HEALTH = 100,
    MOST_SHOWN = 999,
    PLACE_WIDTH = 31,
    TURN_PICTURES = 16,
    RESTING_WINGS = 15
};

static int32_t health_of(const ndl_world *world, uint32_t player)
{
    int32_t health = ndl_body_of(world, ndl_world_player(world, player))->health;
    return NDL_MAX(0, NDL_MIN(health, MOST_SHOWN));
}

static uint32_t turning_picture(const ndl_world *world)
{
    return ndl_world_status(world)->time / 3 % TURN_PICTURES;
}

// The marker starts a game at nothing, and goes on from one level to the next.
// Heretic: SB_Ticker
static void follow(ndl_status_bar *bar, const ndl_world *world, uint32_t player,
                   ndl_succession succession)
{
    enum { FASTEST = 8 };
    int32_t gap = health_of(world, player) - bar->marker;
    int32_t step = NDL_MAX(1, NDL_MIN(ndl_abs(gap) / 4, FASTEST));
    if (succession == NDL_JUMP)
        bar->marker += gap;
    else if (gap && ndl_world_status(world)->time)
        bar->marker += gap > 0 ? step : -step;
    // It goes by health below 0 too, so a dead player's may stay so.
    if (gap)
        bar->chain_sags =
            world->raven.chain_wiggle &&
            bar->marker != ndl_body_of(world, ndl_world_player(world, player))->health;

    // The wings stop and start only where that makes no jerk.
    uint32_t picture = turning_picture(world), body = ndl_world_player(world, player)->body;
    if (ndl_world_raven_player(world, player)->flight && (!picture || picture == RESTING_WINGS))
        bar->wings_rest = !(ndl_world_raven_flags(world, body) & NDL_RAVEN_FLYING);
}

// Right-aligned in three cells.
// Heretic: DrINumber
static void draw_number(const ndl_canvas *canvas, int32_t x, int32_t y, int32_t number)
{
    enum { CELL = 9, LEAST = -9 };
    if (number < LEAST) {
        ndl_canvas_picture(canvas, x + 1, y + 1, "LAME");
        return;
    }
    int32_t size = NDL_MIN(ndl_abs(number), MOST_SHOWN);
    for (int32_t worth = 100; worth; worth /= 10, x += CELL) {
        if (size >= worth || worth == 1)
            ndl_canvas_picture(canvas, x, y, ndl_lump_name("IN%d", size / worth % 10).text);
    }
    if (number < 0)
        ndl_canvas_picture(canvas, x - 2 * CELL, y, "NEGNUM");
}

// Its count is `indent` to the right of it.
static void draw_artifact(const ndl_canvas *canvas, const ndl_raven_player *player, uint32_t place,
                          int32_t x, int32_t y, int32_t indent)
{
    enum { COUNT_DROP = 22, COUNT_CELL = 4 };
    static const char *const icons[NDL_ARTIFACT_COUNT] = {
        "",         "ARTIINVU", "ARTIINVS", "ARTIPTN2", "ARTISPHL", "ARTIPWBK",
        "ARTITRCH", "ARTIFBMB", "ARTIEGGC", "ARTISOAR", "ARTIATLP"};
    uint32_t artifact = place < NDL_ARTIFACT_COUNT ? player->inventory[place] : 0;
    if (!artifact)
        return;
    uint32_t count = (uint32_t)player->counts[artifact] % 100;
    ndl_canvas_picture(canvas, x, y, icons[artifact]);
    if (count > 9)
        ndl_canvas_picture(canvas, x + indent, y + COUNT_DROP,
                           ndl_lump_name("SMALLIN%u", count / 10).text);
    if (count > 1)
        ndl_canvas_picture(canvas, x + indent + COUNT_CELL, y + COUNT_DROP,
                           ndl_lump_name("SMALLIN%u", count % 10).text);
}

// Heretic: DrawInventoryBar
static void draw_inventory(const ndl_canvas *canvas, const ndl_status_view *view, int32_t y,
                           bool has_boxes)
{
    enum { LEFT = 50, BLINK = 4 };
    const ndl_inventory_view *inventory = &view->bar->inventory;
    uint32_t first = inventory->cursor - inventory->place;
    for (int32_t i = 0; i < NDL_INVENTORY_PLACES; i++) {
        if (has_boxes)
            ndl_heretic_picture(canvas, LEFT + PLACE_WIDTH * i, y, "ARTIBOX", NDL_INK_FAINT);
        draw_artifact(canvas, ndl_world_raven_player(view->world, view->number),
                      first + (uint32_t)i, LEFT + PLACE_WIDTH * i, y, 19);
    }
    ndl_canvas_picture(canvas, LEFT + PLACE_WIDTH * (int32_t)inventory->place, y + 29, "SELECTBO");
    bool blinks = ndl_world_status(view->world)->time & BLINK;
    if (first)
        ndl_canvas_picture(canvas, 38, y - 1, blinks ? "INVGEML2" : "INVGEML1");
    if (inventory->kinds > first + NDL_INVENTORY_PLACES)
        ndl_canvas_picture(canvas, 269, y - 1, blinks ? "INVGEMR2" : "INVGEMR1");
}

// Heretic: DrawCommonBar
static void draw_chain(const ndl_canvas *canvas, const ndl_status_view *view)
{
    enum { TOP = 190, LINK = 17, SHADED_COLUMNS = 16, LONE_GEM = 2 };
    // The original chooses the gem before it has read a demo's header.
    bool has_own_gem = view->is_multiplayer && !view->is_replay;
    int32_t marker = view->bar->marker, along = NDL_MIN(marker, FULL_HEALTH) * 256 / FULL_HEALTH;
    int32_t y = TOP + 1 + view->bar->chain_sags;
    ndl_canvas_picture(canvas, 0, TOP, "CHAINBAC");
    ndl_canvas_picture(canvas, 2 + along % LINK, y, "CHAIN");
    ndl_canvas_picture(canvas, LINK + along, y,
                       ndl_lump_name("LIFEGEM%u", has_own_gem ? view->number : LONE_GEM).text);
    ndl_canvas_picture(canvas, 0, TOP, "LTFACE");
    ndl_canvas_picture(canvas, 276, TOP, "RTFACE");
    for (int32_t i = 0; i < SHADED_COLUMNS; i++) {
        ndl_canvas_shade(canvas, (ndl_screen_area){277 + i, TOP, 1, 10}, (uint32_t)(9 + i / 2 * 2));
        ndl_canvas_shade(canvas, (ndl_screen_area){19 + i, TOP, 1, 10}, (uint32_t)(23 - i / 2 * 2));
    }
}

// Heretic: DrawMainBar
static void draw_figures(const ndl_canvas *canvas, const ndl_status_view *view)
{
    static const char *const ammo_icons[NDL_RAVEN_AMMO_COUNT] = {"INAMGLD", "INAMBOW", "INAMBST",
                                                                 "INAMRAM", "INAMPNX", "INAMLOB"};
    static const struct {
        ndl_key key;
        const char *icon;
    } keys[] = {
        {NDL_KEY_YELLOW, "YKEYICON"}, {NDL_KEY_RED, "GKEYICON"}, {NDL_KEY_BLUE, "BKEYICON"}};
    const ndl_player *player = view->player;
    const ndl_raven_player *raven = ndl_world_raven_player(view->world, view->number);
    const ndl_inventory_view *inventory = &view->bar->inventory;
    if (inventory->flash_tics || inventory->kinds)
        ndl_canvas_picture(canvas, 180, 161, "BLACKSQ");
    if (inventory->flash_tics)
        ndl_canvas_picture(canvas, 182, 161,
                           ndl_lump_name("USEARTI%c", 'A' + inventory->flash_tics - 1).text);
    else
        draw_artifact(canvas, raven, inventory->cursor, 179, 160, 22);
    ndl_canvas_picture(canvas, 57, 171, "ARMCLEAR");
    draw_number(canvas, 61, 170,
                view->is_deathmatch ? ndl_frag_total(&player->score, view->number)
                                    : NDL_MIN(view->bar->marker, FULL_HEALTH));
    for (int32_t i = 0; i < (int32_t)NDL_COUNT(keys); i++)
        if (player->keys & NDL_KEYCARD(keys[i].key))
            ndl_canvas_picture(canvas, 153, 164 + 8 * i, keys[i].icon);
    ndl_canvas_picture(canvas, 108, 161, "BLACKSQ");
    uint32_t ammo = view->defs->weapons[player->weapon].ammo;
    if (ammo < NDL_RAVEN_AMMO_COUNT && raven->ammo[ammo]) {
        draw_number(canvas, 109, 162, raven->ammo[ammo]);
        ndl_canvas_picture(canvas, 111, 172, ammo_icons[ammo]);
    }
    ndl_canvas_picture(canvas, 224, 171, "ARMCLEAR");
    draw_number(canvas, 228, 170, player->armor);
}

static void draw_power(const ndl_canvas *canvas, int32_t x, ndl_name picture, int32_t tics_left)
{
    enum { WARNING_TICS = 128, BLINK = 16 };
    if (tics_left > WARNING_TICS || (tics_left && !(tics_left & BLINK)))
        ndl_canvas_picture(canvas, x, 17, picture.text);
}

static void draw_powers(const ndl_canvas *canvas, const ndl_status_view *view)
{
    const ndl_raven_player *raven = ndl_world_raven_player(view->world, view->number);
    uint32_t picture = turning_picture(view->world);
    int32_t margin = ndl_canvas_margin(canvas);
    draw_power(canvas, 20 - margin,
               ndl_lump_name("SPFLY%u", view->bar->wings_rest ? RESTING_WINGS : picture),
               raven->flight);
    draw_power(canvas, 300 + margin, ndl_lump_name("SPINBK%u", picture),
               raven->chicken ? 0 : raven->tome);
}

// The original draws the chain again whenever the marker moves, so that ends up on top.
// Heretic: SB_Drawer
static void draw_bar(const ndl_canvas *canvas, const ndl_status_view *view)
{
    bool is_open = view->bar->inventory.open_tics;
    ndl_canvas_picture(canvas, 0, HERETIC_BAR_TOP, "BARBACK");
    if (view->player->flags & NDL_PLAYER_GOD) {
        ndl_canvas_picture(canvas, 16, 167, "GOD1");
        ndl_canvas_picture(canvas, 287, 167, "GOD2");
    }
    ndl_canvas_picture(canvas, 0, 148, "LTFCTOP");
    ndl_canvas_picture(canvas, 290, 148, "RTFCTOP");
    if (!is_open)
        ndl_canvas_picture(canvas, 34, 160, view->is_deathmatch ? "STATBAR" : "LIFEBAR");
    draw_chain(canvas, view);
    if (is_open) {
        ndl_canvas_picture(canvas, 34, 160, "INVBAR");
        draw_inventory(canvas, view, 160, false);
    } else {
        draw_figures(canvas, view);
    }
    draw_powers(canvas, view);
}

// Heretic: DrawFullScreenStuff
static void draw_overlay(const ndl_canvas *canvas, const ndl_status_view *view)
{
    const ndl_inventory_view *inventory = &view->bar->inventory;
    int32_t margin = ndl_canvas_margin(canvas);
    ndl_heretic_large_number(canvas, 5 - margin, 180, health_of(view->world, view->number), 3);
    if (view->is_deathmatch)
        draw_number(canvas, 45 - margin, 185, ndl_frag_total(&view->player->score, view->number));
    if (inventory->open_tics) {
        draw_inventory(canvas, view, 168, true);
    } else if (inventory->kinds) {
        ndl_heretic_picture(canvas, 286 + margin, 170, "ARTIBOX", NDL_INK_FAINT);
        draw_artifact(canvas, ndl_world_raven_player(view->world, view->number), inventory->cursor,
                      286 + margin, 170, 21);
    }
    draw_powers(canvas, view);
}

const ndl_status_style ndl_heretic_status = {follow, draw_bar, draw_overlay};
