// What counts as better.
#include "fit/fitter.h"

// A view's strain falls by a factor of e for each so many percent under the peak. Soft enough that
// a change is judged by many views, and sharp enough that it is the peak that comes down.
static const float SOFTNESS_PERCENT = 2.5F;

// Of a counter that is not the one being lowered, against 1 for that one.
static const float SIDE_WEIGHT = 0.3F;

// A search is no proof, so fitting aims some way under the limit.
static uint32_t goal_under(uint32_t limit)
{
    enum { GOAL_PERCENT = 92 };
    return limit * GOAL_PERCENT / 100;
}

// A tree hardly changes how many sprites are in view.
static bool is_lowered(ndl_counter counter)
{
    return counter != NDL_VISSPRITES;
}

bool ndl_needs_fitting(ndl_counts peaks, ndl_target target)
{
    ndl_counts limits = ndl_target_limits(target);
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++)
        if (is_lowered(c) && peaks.of[c] > goal_under(limits.of[c]))
            return true;
    return false;
}

ndl_scales ndl_scales_for(ndl_counts peaks, ndl_target target)
{
    ndl_counts limits = ndl_target_limits(target);
    ndl_scales scales = {.peaks = peaks};
    bool planes_first = peaks.of[NDL_VISPLANES] > goal_under(limits.of[NDL_VISPLANES]);
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++) {
        bool over_goal = is_lowered(c) && peaks.of[c] > goal_under(limits.of[c]);
        bool on_the_brink = over_goal && peaks.of[c] <= limits.of[c];
        if (on_the_brink || (over_goal && (c == NDL_VISPLANES || !planes_first)))
            scales.weights[c] = 1;
        else if (over_goal || c == NDL_VISPLANES || c == NDL_DRAWSEGS)
            scales.weights[c] = SIDE_WEIGHT;
    }
    return scales;
}

// Close to exp(x), and the same bits with any maths library.
static float exponential(float x)
{
    enum { SQUARINGS = 6, STEPS = 1 << SQUARINGS, LEAST = -30, MOST = 20 };
    float value = 1 + NDL_MIN(NDL_MAX(x, (float)LEAST), (float)MOST) / STEPS;
    for (int i = 0; i < SQUARINGS; i++)
        value *= value;
    return value;
}

float ndl_strain(const ndl_scales *scales, ndl_counts counts)
{
    float strain = 0;
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++) {
        float peak = (float)NDL_MAX(scales->peaks.of[c], 1U);
        if (scales->weights[c] > 0)
            strain += scales->weights[c] *
                      exponential(((float)counts.of[c] - peak) * 100 / (peak * SOFTNESS_PERCENT));
    }
    return strain;
}

// Counts under the goal are all equally good.
static uint32_t excess(uint32_t count, uint32_t limit)
{
    return count - NDL_MIN(count, goal_under(limit));
}

bool ndl_peaks_are_better(ndl_counts peaks, ndl_counts other, ndl_target target)
{
    ndl_counts limits = ndl_target_limits(target);
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++)
        if (peaks.of[c] > limits.of[c] && other.of[c] <= limits.of[c])
            return false;
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++) {
        uint32_t own = excess(peaks.of[c], limits.of[c]),
                 others = excess(other.of[c], limits.of[c]);
        if (is_lowered(c) && own != others)
            return own < others;
    }
    return false;
}
