#include "ui/heretic.h"

#include <stdio.h>

#include "assets/assets.h"
#include "base/text.h"
#include "game/game.h"
#include "ui/hud.h"
#include "ui/status_bar.h"
#include "ui/weapons.h"

enum { OPEN_TICS = 5 * NDL_TICS_PER_SECOND, PLACES = 7, PLACE_WIDTH = 31, WARNING_TICS = 128 };

static uint32_t kinds_held(const ndl_raven_player *player)
{
    uint32_t count = 0;
    while (player->inventory[count])
        count++;
    return count;
}

static uint32_t cursor_of(const ndl_inventory_view *view, const ndl_raven_player *player)
{
    return NDL_MIN(view->cursor, NDL_MAX(kinds_held(player), 1) - 1);
}

void ndl_inventory_tic(ndl_inventory_view *view, const ndl_world *world, uint32_t player)
{
    int32_t gap = NDL_MAX(0, NDL_MIN(ndl_world_player(world, player)->health, 999)) - view->marker;
    int32_t step = NDL_MAX(1, NDL_MIN(ndl_abs(gap) / 4, 8));
    view->marker += gap > 0 ? step : gap < 0 ? -step : 0;
    view->open_tics -= view->open_tics > 0;
}

static int8_t steer(const ndl_controls *controls, const ndl_settings *settings, ndl_control up,
                    int amount)
{
    if (ndl_controls_active(controls, settings, up + 2))
        return NDL_RECENTRE;
    return (int8_t)(amount * (ndl_controls_active(controls, settings, up) -
                              ndl_controls_active(controls, settings, up + 1)));
}

// The first press of an inventory key only opens it, and the key that uses then only closes it.
ndl_command ndl_heretic_command(ndl_inventory_view *view, const ndl_controls *controls,
                                const ndl_settings *settings, const ndl_raven_player *player)
{
    ndl_command command = {.look = steer(controls, settings, NDL_CONTROL_LOOK_UP, 2),
                           .fly = steer(controls, settings, NDL_CONTROL_FLY_UP, 5)};
    bool left = ndl_controls_tapped(controls, settings, NDL_CONTROL_PREVIOUS_ARTIFACT),
         right = ndl_controls_tapped(controls, settings, NDL_CONTROL_NEXT_ARTIFACT);
    view->cursor = cursor_of(view, player);
    if (view->open_tics)
        view->cursor = view->cursor + right - (left && view->cursor);
    if (ndl_controls_tapped(controls, settings, NDL_CONTROL_USE_ARTIFACT)) {
        command.artifact = (uint8_t)(view->open_tics ? 0 : player->inventory[view->cursor]);
        view->open_tics = 0;
    }
    view->open_tics = left || right ? OPEN_TICS : view->open_tics;
    return command;
}

int32_t ndl_canvas_large_text(const ndl_canvas *canvas, int32_t x, int32_t y, const char *text)
{
    for (; *text; text++) {
        ndl_picture glyph =
            ndl_canvas_find(canvas, ndl_lump_name("FONTB%02d", ndl_upper(*text) - ' ').text);
        ndl_canvas_draw(canvas, x, y, &glyph, false);
        x += glyph.width ? glyph.width - 1 : 8;
    }
    return x;
}

// Right-aligned in three cells. The large digits are each in the middle of theirs.
static void draw_number(const ndl_canvas *canvas, int32_t x, int32_t y, int32_t number,
                        bool is_large)
{
    int32_t cell = is_large ? 12 : 9, rest = NDL_MIN(ndl_abs(NDL_MAX(number, -9)), 999);
    if (number < 0)
        ndl_canvas_picture(canvas, x + cell, y, is_large ? "FONTB13" : "NEGNUM");
    for (x += 2 * cell;; x -= cell) {
        ndl_picture digit =
            ndl_canvas_find(canvas, is_large ? ndl_lump_name("FONTB%d", 16 + rest % 10).text
                                             : ndl_lump_name("IN%d", rest % 10).text);
        ndl_canvas_draw(canvas, x + (is_large ? (cell - digit.width + 1) / 2 : 0), y, &digit,
                        false);
        if (!(rest /= 10))
            return;
    }
}

static void draw_artifact(const ndl_canvas *canvas, const ndl_raven_player *player, uint32_t place,
                          ndl_screen_area at)
{
    static const char *const icons[NDL_ARTIFACT_COUNT] = {
        "",         "ARTIINVU", "ARTIINVS", "ARTIPTN2", "ARTISPHL", "ARTIPWBK",
        "ARTITRCH", "ARTIFBMB", "ARTIEGGC", "ARTISOAR", "ARTIATLP"};
    uint32_t artifact = player->inventory[place], count = (uint32_t)player->counts[artifact] % 100;
    ndl_canvas_picture(canvas, at.x, at.y, icons[artifact]);
    if (count > 9)
        ndl_canvas_picture(canvas, at.x + at.width, at.y + at.height,
                           ndl_lump_name("SMALLIN%u", count / 10).text);
    if (count > 1)
        ndl_canvas_picture(canvas, at.x + at.width + 4, at.y + at.height,
                           ndl_lump_name("SMALLIN%u", count % 10).text);
}

static void draw_inventory(const ndl_canvas *canvas, const ndl_inventory_view *view,
                           const ndl_raven_player *player, int32_t y)
{
    uint32_t cursor = cursor_of(view, player), first = cursor - NDL_MIN(cursor, PLACES - 1);
    for (int32_t i = 0; i < PLACES; i++)
        draw_artifact(canvas, player, first + (uint32_t)i,
                      (ndl_screen_area){50 + PLACE_WIDTH * i, y, 19, 22});
    ndl_canvas_picture(canvas, 50 + PLACE_WIDTH * (int32_t)(cursor - first), y + 29, "SELECTBO");
    if (first)
        ndl_canvas_picture(canvas, 38, y - 1, "INVGEML1");
    if (kinds_held(player) > first + PLACES)
        ndl_canvas_picture(canvas, 269, y - 1, "INVGEMR1");
}

static void shade_column(const ndl_canvas *canvas, int32_t x, uint32_t shade)
{
    const ndl_image *image = &canvas->image;
    for (size_t y = (size_t)ndl_canvas_y(canvas, 190); y < image->height; y++) {
        uint8_t *row = image->pixels + y * image->pitch;
        for (int32_t at = ndl_canvas_x(canvas, x); at < ndl_canvas_x(canvas, x + 1); at++)
            row[at] = canvas->assets->colormaps[shade][row[at]];
    }
}

static void draw_chain(const ndl_canvas *canvas, const ndl_world *world, uint32_t number,
                       int32_t marker)
{
    int32_t along = NDL_MIN(marker, 100) * 256 / 100;
    int32_t y =
        191 + (marker != ndl_world_player(world, number)->health && world->raven.chain_wiggle);
    ndl_canvas_picture(canvas, 0, 158, "BARBACK");
    ndl_canvas_picture(canvas, 0, 148, "LTFCTOP");
    ndl_canvas_picture(canvas, 290, 148, "RTFCTOP");
    ndl_canvas_picture(canvas, 0, 190, "CHAINBAC");
    ndl_canvas_picture(canvas, 2 + along % 17, y, "CHAIN");
    ndl_canvas_picture(canvas, 17 + along, y,
                       ndl_lump_name("LIFEGEM%u", ndl_is_multiplayer(world) ? number : 2).text);
    ndl_canvas_picture(canvas, 0, 190, "LTFACE");
    ndl_canvas_picture(canvas, 276, 190, "RTFACE");
    for (int32_t i = 0; i < 16; i++) {
        shade_column(canvas, 277 + i, (uint32_t)(9 + i / 2 * 2));
        shade_column(canvas, 19 + i, (uint32_t)(23 - i / 2 * 2));
    }
}

static void draw_bar(const ndl_canvas *canvas, const ndl_inventory_view *view,
                     const ndl_world *world, uint32_t number)
{
    static const char *const ammo_icons[] = {"INAMGLD", "INAMBOW", "INAMBST",
                                             "INAMRAM", "INAMPNX", "INAMLOB"};
    static const struct {
        ndl_key key;
        const char *icon;
    } keys[] = {
        {NDL_KEY_YELLOW, "YKEYICON"}, {NDL_KEY_RED, "GKEYICON"}, {NDL_KEY_BLUE, "BKEYICON"}};
    const ndl_player *player = ndl_world_player(world, number);
    const ndl_raven_player *raven = ndl_world_raven_player(world, number);
    bool is_deathmatch = world->rules.mode != NDL_MODE_COOPERATIVE;
    ndl_canvas_picture(canvas, 34, 160, is_deathmatch ? "STATBAR" : "LIFEBAR");
    ndl_canvas_picture(canvas, 180, 161, "BLACKSQ");
    draw_artifact(canvas, raven, cursor_of(view, raven), (ndl_screen_area){179, 160, 22, 22});
    ndl_canvas_picture(canvas, 57, 171, "ARMCLEAR");
    draw_number(canvas, 61, 170,
                is_deathmatch ? ndl_frag_total(&player->score, number) : view->marker, false);
    for (int32_t i = 0; i < 3; i++)
        if (player->keys & NDL_KEYCARD(keys[i].key))
            ndl_canvas_picture(canvas, 153, 164 + 8 * i, keys[i].icon);
    ndl_canvas_picture(canvas, 108, 161, "BLACKSQ");
    uint32_t ammo = world->defs->weapons[player->weapon].ammo;
    if (ammo != NDL_NONE && raven->ammo[ammo]) {
        draw_number(canvas, 109, 162, raven->ammo[ammo], false);
        ndl_canvas_picture(canvas, 111, 172, ammo_icons[ammo]);
    }
    ndl_canvas_picture(canvas, 224, 171, "ARMCLEAR");
    draw_number(canvas, 228, 170, player->armor, false);
}

static void draw_power(const ndl_canvas *canvas, int32_t x, const char *prefix, int32_t left,
                       uint32_t time)
{
    if (left > WARNING_TICS || (left && !(left & 16)))
        ndl_canvas_picture(canvas, x, 17, ndl_lump_name("%s%u", prefix, time / 3 % 16).text);
}

void ndl_draw_heretic_status(const ndl_canvas *canvas, const ndl_inventory_view *view,
                             const ndl_game *game, uint32_t player, bool has_bar)
{
    const ndl_world *world = ndl_game_world(game);
    const ndl_raven_player *raven = ndl_world_raven_player(world, player);
    int32_t margin = ndl_canvas_margin(canvas);
    if (has_bar) {
        ndl_canvas_tile(canvas, -margin, 158, SCREEN_WIDTH + 2 * margin, 42, "FLOOR04");
        draw_chain(canvas, world, player, view->marker);
    } else {
        draw_number(canvas, 5 - margin, 180, ndl_world_player(world, player)->health, true);
    }
    if (view->open_tics && has_bar)
        ndl_canvas_picture(canvas, 34, 160, "INVBAR");
    if (view->open_tics)
        draw_inventory(canvas, view, raven, has_bar ? 160 : 168);
    else if (has_bar)
        draw_bar(canvas, view, world, player);
    else
        draw_artifact(canvas, raven, cursor_of(view, raven),
                      (ndl_screen_area){286 + margin, 170, 21, 22});
    draw_power(canvas, 20, "SPFLY", raven->flight, world->state.status.time);
    draw_power(canvas, 300, "SPINBK", raven->chicken ? 0 : raven->tome, world->state.status.time);
}

static void draw_lone_scores(const ndl_canvas *canvas, const ndl_world *world, uint32_t tics)
{
    static const char *const labels[] = {"Kills", "Items", "Secrets"};
    const ndl_level_status *status = ndl_world_status(world);
    const ndl_score *score = &ndl_world_player(world, 0)->score;
    const int32_t found[] = {score->kills, score->items, score->secrets},
                  totals[] = {status->kills, status->items, status->secrets};
    for (int32_t i = 0, y = 65; i < 3; i++, y += 25) {
        ndl_canvas_large_text(canvas, 50, y, labels[i]);
        if (tics < 30 * ((uint32_t)i + 1))
            continue;
        draw_number(canvas, 200, y, found[i], true);
        ndl_canvas_picture(canvas, 237, y, "FONTB15");
        draw_number(canvas, 248, y, totals[i], true);
    }
    if (tics >= 150) {
        ndl_canvas_large_text(canvas, 85, 160, "Time");
        ndl_canvas_large_text(canvas, 189, 160, ndl_clock_of(status->time).text);
    }
}

static void draw_shared_scores(const ndl_canvas *canvas, const ndl_game *game)
{
    static const char *const labels[] = {"Kills %", "Items %", "Secrets %", "Frags"};
    const ndl_tally *tally = &ndl_game_intermission(game)->shown;
    const int32_t *const columns[] = {tally->kills, tally->items, tally->secrets, tally->frags};
    for (int32_t i = 0; i < 4; i++)
        ndl_canvas_text(canvas, 75 + 64 * i, 35, labels[i]);
    for (int32_t player = 0; player < NDL_MAX_PLAYERS; player++) {
        if (!(ndl_game_rules(game)->players >> player & 1))
            continue;
        ndl_canvas_picture(canvas, 25, 50 + 37 * player, ndl_lump_name("FACEA%d", player).text);
        for (int32_t i = 0; i < 4; i++)
            draw_number(canvas, 75 + 64 * i, 60 + 37 * player, columns[i][player], true);
    }
}

static void draw_episode_map(const ndl_canvas *canvas, const ndl_game *game)
{
    // clang-format off
    static const int16_t spots[3][9][2] = {
        {{172, 78}, {86, 90}, {73, 66}, {159, 95}, {148, 126}, {132, 54}, {131, 74}, {208, 138}, {52, 101}},
        {{218, 57}, {137, 81}, {155, 124}, {171, 68}, {250, 86}, {136, 98}, {203, 90}, {220, 140}, {279, 106}},
        {{86, 99}, {124, 103}, {154, 79}, {202, 83}, {178, 59}, {142, 58}, {219, 66}, {247, 57}, {107, 80}}};
    // clang-format on
    const ndl_level_status *status = ndl_world_status(ndl_game_world(game));
    const ndl_intermission *screen = ndl_game_intermission(game);
    uint32_t episode = (uint32_t)(status->episode - 1) % 3;
    int32_t last = status->map == 9 ? screen->next_map - 1 : status->map;
    ndl_canvas_page(canvas, ndl_lump_name("MAPE%u", episode + 1).text);
    for (int32_t map = 1; map <= 9; map++) {
        bool is_next = map == screen->next_map,
             is_done = map <= last || (map == 9 && screen->found_secret_level);
        if (is_next ? !(screen->tics & 16) : is_done)
            ndl_canvas_picture(canvas, spots[episode][map - 1][0], spots[episode][map - 1][1],
                               is_next ? "IN_YAH" : "IN_X");
    }
}

void ndl_draw_heretic_intermission(const ndl_canvas *canvas, const ndl_game *game)
{
    const ndl_world *world = ndl_game_world(game);
    int32_t margin = ndl_canvas_margin(canvas);
    if (ndl_game_phase(game) == NDL_PHASE_TRAVEL) {
        draw_episode_map(canvas, game);
        return;
    }
    ndl_canvas_tile(canvas, -margin, 0, SCREEN_WIDTH + 2 * margin, SCREEN_HEIGHT, "FLOOR16");
    ndl_canvas_large_text(canvas, 136, 3, ndl_world_map(world)->name.text);
    ndl_canvas_centred(canvas, 25, "is behind you");
    if (ndl_is_multiplayer(world))
        draw_shared_scores(canvas, game);
    else
        draw_lone_scores(canvas, world, ndl_game_intermission(game)->tics);
}
