#include "nodes/bsp/costs.h"

#include <float.h>
#include <math.h>

// Our rule estimates what a partition wastes, in segs, and rewards an even division. Every cut
// across a room makes one more subsector, and every reflex corner needs a cut some time. So a cut
// that ends at such a corner is free, and one that ends anywhere else is waste. The weights come
// from a coordinate search for the smallest trees on Freedoom's 100 maps, at a bounded mean depth.
static const float PER_CORNER_RESOLVED = 0.5F;
static const float PER_SEG_TOUCHED = 0.11F;
static const float PER_SEG_ALONG = 0.09F;
static const float PER_OPENING_ALONG = 0.14F;
// A line crosses about sqrt(n) of n segs, so these scale with that.
static const float SLOPE_PER_ROOT = 0.024F;
static const float EVENNESS = 0.2F, EVENNESS_PER_ROOT = 0.48F, EVENNESS_PER_SEG = 0.011F;
// In radians: how far rounding may turn a line that follows the grain.
static const float MOST_SKEW_OFF_GRID = 0.001F;

static void own_costs(const ndl_candidate_batch *restrict batch, float *restrict costs)
{
    const ndl_side_tally *t = &batch->tally;
    ndl_grain grain = batch->grain;
    float most_skew = grain.x * grain.y != 0 ? MOST_SKEW_OFF_GRID : 0;
    for (int i = 0; i < NDL_LANES; i++) {
        float facing_right = batch->along[NDL_RIGHT][i], facing_left = batch->along[NDL_LEFT][i];
        float right = t->right[i] + facing_right, left = t->left[i] + facing_left;
        float along = facing_right + facing_left, total = right + left + FLT_MIN;
        float skew =
            (t->nx[i] * grain.x + t->ny[i] * grain.y) * (t->nx[i] * grain.y - t->ny[i] * grain.x);
        float root = sqrtf(total), slopes = fabsf(skew) > most_skew ? 1 : 0;
        float waste = t->split_cost[i] + PER_SEG_TOUCHED * (t->touches[i] - along) +
                      SLOPE_PER_ROOT * root * slopes;
        float use = PER_CORNER_RESOLVED * batch->corners[i] + PER_SEG_ALONG * along +
                    PER_OPENING_ALONG * NDL_MIN(facing_right, facing_left);
        float evenness = 2 * sqrtf(right * left) / total; // 1 for equal halves.
        costs[i] = waste - use -
                   evenness * (EVENNESS + EVENNESS_PER_ROOT * root + EVENNESS_PER_SEG * total);
    }
}

// The 1995 rules. `right` and `left` both include the segs that are split.
static float classic_cost(ndl_picker picker, float right, float left, float splits, bool slopes)
{
    enum { SPLIT_WEIGHT = 8, SLOPE_WEIGHT = 4, WARM_SPLIT_WEIGHT = 1 };
    float imbalance = fabsf(right - left);
    switch (picker) {
    case NDL_PICKER_DOOMBSP:
        return NDL_MAX(right, left) + SPLIT_WEIGHT * splits + (slopes ? SLOPE_WEIGHT : 0);
    case NDL_PICKER_DEU:
        return imbalance + SPLIT_WEIGHT * splits;
    case NDL_PICKER_BSP:
        return splits + imbalance / (right + left + 1);
    default:
        return -right * left / (WARM_SPLIT_WEIGHT * splits + 1);
    }
}

void ndl_batch_costs(ndl_picker picker, const ndl_candidate_batch *batch, float costs[NDL_LANES])
{
    const ndl_side_tally *t = &batch->tally;
    float right[NDL_LANES], left[NDL_LANES];
    for (int i = 0; i < NDL_LANES; i++) {
        right[i] = t->right[i] + batch->along[NDL_RIGHT][i];
        left[i] = t->left[i] + batch->along[NDL_LEFT][i];
    }
    if (picker == NDL_PICKER_NODELINE)
        own_costs(batch, costs);
    else
        for (int i = 0; i < NDL_LANES; i++)
            costs[i] = classic_cost(picker, right[i], left[i], t->split_cost[i],
                                    t->nx[i] != 0 && t->ny[i] != 0);
    for (int i = 0; i < NDL_LANES; i++)
        costs[i] += right[i] * left[i] > 0 ? 0 : INFINITY;
}
