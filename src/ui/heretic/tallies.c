// The scores of Heretic's intermission: for one player, for co-op and for deathmatch.
#include "base/memory.h"
#include "defs/heretic/names.h"
#include "sim/core/state.h"
#include "ui/heretic/heretic.h"

// When each part appears.
enum { ROW_TICS = 30, TIME_TICS = 150, SHARES_TICS = 40, SLIDE_TICS = 20, FADE_TICS = 100 };
enum { ROWS = 3, BLINK = 16 };

static void label(const ndl_canvas *canvas, int32_t x, int32_t y, const char *text)
{
    ndl_heretic_large_text(canvas, x, y, text, NDL_INK_SHADOWED);
}

// With both its digits.
static void draw_time_part(const ndl_canvas *canvas, int32_t x, int32_t y, uint32_t part)
{
    if (part < 10)
        ndl_heretic_picture(canvas, x, y, "FONTB16", NDL_INK_SHADOWED);
    ndl_heretic_large_number(canvas, x, y, (int32_t)NDL_MIN(part, 99), 2);
}

// Heretic: IN_DrawTime
static void draw_time(const ndl_canvas *canvas, uint32_t seconds)
{
    enum { Y = 160, HOURS_X = 155, MINUTES_X = 189, SECONDS_X = 223, COLON = 8 };
    label(canvas, 85, Y, "Time");
    if (seconds >= 3600) {
        draw_time_part(canvas, HOURS_X, Y, seconds / 3600);
        label(canvas, MINUTES_X - COLON, Y, ":");
    }
    if (seconds >= 60)
        draw_time_part(canvas, MINUTES_X, Y, seconds / 60 % 60);
    label(canvas, SECONDS_X - COLON, Y, ":");
    draw_time_part(canvas, SECONDS_X, Y, seconds % 60);
}

// Heretic: IN_DrawSingleStats
static void draw_alone(const ndl_canvas *canvas, const ndl_world *world, uint32_t tics,
                       const char *next)
{
    static const char *const labels[ROWS] = {"Kills", "Items", "Secrets"};
    const ndl_level_status *status = ndl_world_status(world);
    const ndl_score *score = &ndl_world_player(world, 0)->score;
    const int32_t found[ROWS] = {score->kills, score->items, score->secrets},
                  totals[ROWS] = {status->kills, status->items, status->secrets};
    for (int32_t i = 0, y = 65; i < ROWS; i++, y += 25) {
        label(canvas, 50, y, labels[i]);
        if (tics < ROW_TICS * ((uint32_t)i + 1))
            continue;
        ndl_heretic_large_number(canvas, 200, y, found[i], 3);
        label(canvas, 237, y, "/");
        ndl_heretic_large_number(canvas, 248, y, totals[i], totals[i] > 999 ? 4 : 3);
    }
    if (tics >= TIME_TICS && next) {
        ndl_canvas_centred(canvas, 160, "Next:");
        ndl_heretic_heading(canvas, 170, next, NDL_INK_SHADOWED);
    } else if (tics >= TIME_TICS) {
        draw_time(canvas, status->time / NDL_TICS_PER_SECOND);
    }
}

// Returns how many there are.
static int32_t list_players(const ndl_world *world, uint32_t numbers[NDL_MAX_PLAYERS])
{
    int32_t count = 0;
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++)
        if (ndl_world_player(world, i)->flags & NDL_PLAYER_PRESENT)
            numbers[count++] = i;
    return count;
}

// Heretic: IN_DrawCoopStats
static void draw_cooperative(const ndl_canvas *canvas, const ndl_game *game, uint32_t tics)
{
    static const int32_t columns[ROWS] = {85, 160, 237};
    const ndl_tally *tally = &ndl_game_intermission(game)->shown;
    const int32_t *const shares[ROWS] = {tally->kills, tally->items, tally->secrets};
    label(canvas, 95, 35, "Kills");
    label(canvas, 155, 35, "Items");
    label(canvas, 232, 35, "Secret");
    uint32_t players[NDL_MAX_PLAYERS];
    int32_t count = list_players(ndl_game_world(game), players);
    for (int32_t row = 0, y = 50; row < count; row++, y += 37) {
        ndl_heretic_picture(canvas, 25, y, ndl_lump_name("FACEA%u", players[row]).text,
                            NDL_INK_SHADOWED);
        for (size_t i = 0; i < ROWS && tics >= SHARES_TICS; i++) {
            ndl_heretic_large_number(canvas, columns[i], y + 10, shares[i][players[row]], 3);
            label(canvas, columns[i] + 36, y + 10, "%");
        }
    }
}

// A bit for each of those with the most frags, unless all have as many.
static uint32_t find_leaders(const ndl_game *game)
{
    const int32_t *totals = ndl_game_intermission(game)->shown.frags;
    uint32_t players[NDL_MAX_PLAYERS], leaders = 0, all = 0;
    int32_t count = list_players(ndl_game_world(game), players), most = INT32_MIN;
    for (int32_t i = 0; i < count; i++)
        most = NDL_MAX(most, totals[players[i]]);
    for (int32_t i = 0; i < count; i++) {
        all |= 1U << players[i];
        leaders |= (uint32_t)(totals[players[i]] == most) << players[i];
    }
    return leaders == all ? 0 : leaders;
}

// Rounded as a slide in 16.16 steps is.
static int32_t slid(int32_t distance, uint32_t tics)
{
    return tics >= SLIDE_TICS ? distance
                              : ndl_to_units(distance * NDL_UNIT / SLIDE_TICS * (int32_t)tics);
}

// Heretic: IN_DrawDMStats
static void draw_deathmatch(const ndl_canvas *canvas, const ndl_game *game, uint32_t own,
                            uint32_t tics)
{
    enum { TOP = 55, ROW_STEP = 36, COLUMN_STEP = 43 };
    const ndl_tally *tally = &ndl_game_intermission(game)->shown;
    label(canvas, 265, 30, "Total");
    ndl_canvas_text(canvas, 140, 8, "Victims");
    static const char side[] = "Killers";
    for (int32_t i = 0; side[i]; i++)
        ndl_canvas_letters(canvas, 10, 80 + 9 * i, side + i, 1);
    uint32_t players[NDL_MAX_PLAYERS], leaders = find_leaders(game);
    int32_t count = list_players(ndl_game_world(game), players);
    for (int32_t row = 0; row < count; row++) {
        uint32_t killer = players[row];
        int32_t y = TOP + slid(ROW_STEP * row, tics);
        ndl_ink_kind ink = tics < FADE_TICS || killer == own ? NDL_INK_SHADOWED : NDL_INK_FAINT;
        ndl_heretic_picture(canvas, 40, y, ndl_lump_name("FACEA%u", killer).text, ink);
        ndl_heretic_picture(canvas, 90 + slid(COLUMN_STEP * row, tics), 18,
                            ndl_lump_name("FACEB%u", killer).text, ink);
        if (tics < SLIDE_TICS)
            continue;
        for (int32_t column = 0; column < count; column++) {
            int32_t frags = NDL_MAX(0, tally->frag_table[killer][players[column]]);
            ndl_heretic_large_number(canvas, 86 + COLUMN_STEP * column, y + 10,
                                     column == row ? -frags : frags, 3);
        }
        if (!(leaders >> killer & 1 && tics & BLINK))
            ndl_heretic_large_number(canvas, 263, y + 10, tally->frags[killer], 3);
    }
}

void ndl_draw_heretic_tally(const ndl_canvas *canvas, const ndl_game *game, uint32_t player,
                            uint32_t tics, const char *next)
{
    if (ndl_game_rules(game)->mode != NDL_MODE_COOPERATIVE)
        draw_deathmatch(canvas, game, player, tics);
    else if (ndl_is_multiplayer(ndl_game_world(game)))
        draw_cooperative(canvas, game, tics);
    else
        draw_alone(canvas, ndl_game_world(game), tics, next);
}

static bool has_reached(const ndl_game *game, uint32_t tics_before, uint32_t tics)
{
    return tics_before < tics && ndl_game_intermission(game)->tics >= tics;
}

uint32_t ndl_heretic_tally_sound(const ndl_game *game, uint32_t tics_before)
{
    bool shows_more = has_reached(game, tics_before, TIME_TICS);
    for (uint32_t row = 1; row <= ROWS; row++)
        shows_more |= has_reached(game, tics_before, row * ROW_TICS);
    if (ndl_game_rules(game)->mode != NDL_MODE_COOPERATIVE) {
        if (has_reached(game, tics_before, FADE_TICS) && find_leaders(game))
            return H_SOUND_WPNUP;
        shows_more = has_reached(game, tics_before, SLIDE_TICS);
    } else if (ndl_is_multiplayer(ndl_game_world(game))) {
        shows_more = has_reached(game, tics_before, SHARES_TICS);
    }
    return shows_more ? H_SOUND_DORCLS : NDL_SOUND_NONE;
}
