// Drawing the automap's lines.
#ifndef NDL_UI_PLOTTER_H
#define NDL_UI_PLOTTER_H

#include "ui/automap.h"

typedef struct ndl_plotter {
    ndl_image image;
    ndl_spot corner; // The map's point at the bottom left.
    double scale;    // Pixels to a map unit.
    int32_t thickness;
    int32_t fade_step;    // The pixels, near an edge, in which a smoothed line loses a shade.
    ndl_spot pivot, turn; // The second is the cosine and sine by which the map is turned.
} ndl_plotter;

static inline ndl_map_pen ndl_plain_pen(uint8_t colour)
{
    return (ndl_map_pen){{colour}};
}

// The pixel that a place on the map falls on.
ndl_spot ndl_plotted(const ndl_plotter *p, ndl_spot spot);

void ndl_plot_dot(const ndl_plotter *p, int32_t x, int32_t y, uint8_t colour);
void ndl_plot_stroke(const ndl_plotter *p, ndl_map_stroke line, ndl_map_pen pen);
void ndl_plot_figure(const ndl_plotter *p, const ndl_figure *figure, ndl_view place,
                     uint8_t colour);

#endif
