// The pictures that end Doom's episodes.
#include "base/memory.h"
#include "ui/doom/doom.h"

enum {
    SCROLL_START = 230,
    SIGN_START = 1130,
    SHOOTING_START = 1180,
    TICS_PER_SHOT = 5,
    SHOTS = 6,
    SIGN_X = 108,
    SIGN_Y = 68,
};

static void draw_scroller(const ndl_canvas *canvas, int64_t tics)
{
    int32_t moved = (int32_t)NDL_MAX(0, NDL_MIN((tics - SCROLL_START) / 2, SCREEN_WIDTH));
    int32_t margin = ndl_canvas_margin(canvas);
    ndl_canvas_picture(canvas, moved - SCREEN_WIDTH, 0, "PFUB2");
    ndl_canvas_picture(canvas, moved, 0, "PFUB1");
    ndl_canvas_fill(canvas, -margin, 0, margin, SCREEN_HEIGHT, COLOUR_BLACK);
    ndl_canvas_fill(canvas, SCREEN_WIDTH, 0, margin, SCREEN_HEIGHT, COLOUR_BLACK);
    int shots = (int)NDL_MAX(0, NDL_MIN((tics - SHOOTING_START) / TICS_PER_SHOT, SHOTS));
    if (tics >= SIGN_START)
        ndl_canvas_picture(canvas, SIGN_X, SIGN_Y, ndl_lump_name("END%d", shots).text);
}

static uint32_t scroller_sound(int64_t tics)
{
    tics -= SHOOTING_START;
    bool shoots = tics > 0 && tics <= SHOTS * TICS_PER_SHOT && tics % TICS_PER_SHOT == 0;
    return shoots ? NDL_SOUND_PISTOL : NDL_SOUND_NONE;
}

const ndl_ending_screen *ndl_doom_ending(ndl_edition edition, int32_t episode)
{
    static const ndl_ending_screen credits = {.page = "CREDIT"}, order = {.page = "HELP2"},
                                   victory = {.page = "VICTORY2"}, last = {.page = "ENDPIC"};
    static const ndl_ending_screen bunny = {
        .draw = draw_scroller, .sound = scroller_sound, .music = "D_BUNNY"};
    if (episode == 1)
        return edition == NDL_EDITION_ULTIMATE ? &credits : &order;
    return episode == 2 ? &victory : episode == 3 ? &bunny : &last;
}
