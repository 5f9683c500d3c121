// What a subsector is likely to cost some busy views, without drawing them.
//
// A view opens a visplane for a subsector's floor if any of its segs needs one, however many do,
// and likewise for its ceiling. Which segs need one hardly depends on the tree. So with one bit for
// each view, a subsector's price is the count of bits in the union of its segs'.
#ifndef NDL_NODES_BSP_VISPLANE_COSTS_H
#define NDL_NODES_BSP_VISPLANE_COSTS_H

#include "nodes/bsp/shape.h"

enum { NDL_COSTED_VIEWS = 64 };

// For one side of a linedef.
typedef struct ndl_visplane_cost {
    uint64_t planes[2]; // The views in which it needs a ceiling, and a floor, of its own.
    float per_seg;      // The price of each seg that it is cut into.
} ndl_visplane_cost;

// `visplane_costs` has an entry for the front and then the back of each linedef. Prices are in
// visplanes, averaged over the views.
double ndl_price_of_edges(const ndl_visplane_cost *visplane_costs, const ndl_outline *outline,
                          const ndl_bsp_edge *edges, size_t count);
double ndl_price_of_shape(const ndl_visplane_cost *visplane_costs, const ndl_shape *shape);

// Of cutting the edge in two.
float ndl_price_of_split(const ndl_visplane_cost *visplane_costs, const ndl_outline *outline,
                         const ndl_bsp_edge *edge);

#endif
