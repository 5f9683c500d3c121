#include "nodes/bsp/visplane_costs.h"

// Without a target that has the instruction, the compiler's own calls a table look-up.
static int bits_in(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

static void join(ndl_visplane_cost *all, const ndl_visplane_cost *one)
{
    all->planes[0] |= one->planes[0];
    all->planes[1] |= one->planes[1];
    all->per_seg += one->per_seg;
}

static float price_of(const ndl_visplane_cost *cost)
{
    return (float)(bits_in(cost->planes[0]) + bits_in(cost->planes[1])) / NDL_COSTED_VIEWS +
           cost->per_seg;
}

static const ndl_visplane_cost *stake_on(const ndl_visplane_cost *visplane_costs,
                                         const ndl_outline *outline, const ndl_bsp_edge *edge,
                                         int side)
{
    const ndl_stroke *stroke = &outline->strokes[edge->stroke];
    return &visplane_costs[2 * (size_t)stroke->owner + (size_t)(side ^ stroke->is_flipped)];
}

double ndl_price_of_edges(const ndl_visplane_cost *visplane_costs, const ndl_outline *outline,
                          const ndl_bsp_edge *edges, size_t count)
{
    ndl_visplane_cost all = {0};
    for (const ndl_bsp_edge *edge = edges; edge < edges + count; edge++)
        if (edge->sides)
            join(&all, stake_on(visplane_costs, outline, edge, edge->sides == 1 << NDL_LEFT));
    return price_of(&all);
}

double ndl_price_of_shape(const ndl_visplane_cost *visplane_costs, const ndl_shape *shape)
{
    double price = 0;
    const ndl_piece *piece = shape->pieces;
    for (size_t i = 0; i < shape->step_count; i++) {
        ndl_visplane_cost all = {0};
        for (uint32_t k = 0; k < shape->steps[i].piece_count; k++, piece++)
            join(&all, &visplane_costs[2 * (size_t)piece->line + piece->side]);
        price += price_of(&all);
    }
    return price;
}

float ndl_price_of_split(const ndl_visplane_cost *visplane_costs, const ndl_outline *outline,
                         const ndl_bsp_edge *edge)
{
    float price = 0;
    for (int side = NDL_RIGHT; side <= NDL_LEFT; side++)
        if (edge->sides >> side & 1)
            price += price_of(stake_on(visplane_costs, outline, edge, side));
    return price;
}
