// The pictures that end Heretic's episodes.
#include "base/memory.h"
#include "ui/heretic/heretic.h"

// One picture pushes the other down.
// Heretic: F_DemonScroll
static void draw_scroller(const ndl_canvas *canvas, int64_t tics)
{
    enum { START = 70, TICS_PER_ROW = 3 };
    int32_t moved = (int32_t)NDL_MAX(0, NDL_MIN((tics - START) / TICS_PER_ROW, SCREEN_HEIGHT));
    ndl_image upper = ndl_canvas_find_raw(canvas, "FINAL2", SCREEN_HEIGHT),
              lower = ndl_canvas_find_raw(canvas, "FINAL1", SCREEN_HEIGHT);
    ndl_canvas_page(canvas, moved ? "FINAL2" : "FINAL1");
    if (!upper.pixels || !lower.pixels)
        return;
    ndl_canvas_repeat(canvas, (ndl_screen_area){0, 0, SCREEN_WIDTH, moved}, &upper, 0, -moved);
    ndl_canvas_repeat(canvas, (ndl_screen_area){0, moved, SCREEN_WIDTH, SCREEN_HEIGHT - moved},
                      &lower, 0, -moved);
}

const ndl_ending_screen *ndl_heretic_ending(ndl_edition edition, int32_t episode)
{
    static const ndl_ending_screen credits = {.page = "CREDIT"}, order = {.page = "ORDER"},
                                   underwater = {.page = "E2END", .palette = "E2PAL"},
                                   scroller = {.draw = draw_scroller};
    return episode == 2                       ? &underwater
           : episode == 3                     ? &scroller
           : edition == NDL_EDITION_SHAREWARE ? &order
                                              : &credits;
}
