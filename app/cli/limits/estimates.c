// What `nodeline limits --estimate` prints.
#include <stdio.h>

#include "cli/limits/printing.h"
#include "cli/scenes.h"

static const char *rating_of(const ndl_estimate *estimate, ndl_target target)
{
    ndl_counts limits = ndl_target_limits(target);
    ndl_rating planes = ndl_rate(estimate->likely_visplanes, limits.of[NDL_VISPLANES]);
    ndl_rating segs = ndl_rate(estimate->likely_drawsegs, limits.of[NDL_DRAWSEGS]);
    return ndl_rating_name(planes > segs ? planes : segs);
}

static void print_risk(const ndl_estimate *estimate, ndl_risk risk, int width)
{
    const ndl_estimate_peak *peak = &estimate->peaks[risk];
    char text[64] = "0";
    if (peak->line != NDL_NONE)
        snprintf(text, sizeof text, "%u at linedef %u (%d,%d)", peak->risk, peak->line,
                 estimate->places[peak->line].x / NDL_UNIT,
                 estimate->places[peak->line].y / NDL_UNIT);
    printf("  %-*s", width, text);
}

void cli_print_estimate(const ndl_map *map, const ndl_estimate *estimate, ndl_target target,
                        bool first)
{
    enum { RISK_WIDTH = 34 };
    if (first)
        printf("%-8s  %-8s  %9s  %8s  %-*s  %s\n", "Map", "Likely", "Visplanes", "Drawsegs",
               RISK_WIDTH, "Visplane risk", "Density risk");
    printf("%-8s  %-8s  %9u  %8u", cli_safe(map->name.text).text, rating_of(estimate, target),
           estimate->likely_visplanes, estimate->likely_drawsegs);
    print_risk(estimate, NDL_RISK_VISPLANES, RISK_WIDTH);
    print_risk(estimate, NDL_RISK_DENSITY, 0);
    putchar('\n');
}

void cli_print_estimate_caveat(ndl_target target)
{
    ndl_counts limits = ndl_target_limits(target);
    printf("\n%s holds %u visplanes and %u drawsegs. These figures are guesses from the linedefs\n"
           "alone, and are often a quarter out. Leave out --estimate to measure.\n",
           ndl_target_limits_name(target), limits.of[NDL_VISPLANES], limits.of[NDL_DRAWSEGS]);
}

void cli_json_estimate(ndl_json *json, const ndl_estimate *estimate, ndl_target target)
{
    static const char *const keys[NDL_RISK_COUNT] = {"visplane_risk", "density_risk"};
    ndl_json_object(json, "estimate");
    for (ndl_risk risk = 0; risk < NDL_RISK_COUNT; risk++) {
        const ndl_estimate_peak *peak = &estimate->peaks[risk];
        ndl_json_object(json, keys[risk]);
        ndl_json_int(json, "risk", peak->risk);
        if (peak->line != NDL_NONE) {
            ndl_json_int(json, "linedef", peak->line);
            cli_json_units(json, "x", estimate->places[peak->line].x);
            cli_json_units(json, "y", estimate->places[peak->line].y);
        }
        ndl_json_end_object(json);
    }
    ndl_json_int(json, "likely_visplanes", estimate->likely_visplanes);
    ndl_json_int(json, "likely_drawsegs", estimate->likely_drawsegs);
    ndl_json_string(json, "likely_rating", rating_of(estimate, target));
    ndl_json_end_object(json);
}
