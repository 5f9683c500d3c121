// A quick guess at where a map strains the renderer, from its linedefs alone.
#ifndef NODELINE_ESTIMATE_H
#define NODELINE_ESTIMATE_H

#include "nodeline/map.h"

NDL_BEGIN_DECLS

typedef enum ndl_risk {
    NDL_RISK_VISPLANES, // The hitboxes that eight rays from the place cross before a solid wall.
    NDL_RISK_DENSITY,   // The inflated hitboxes that cover the place.
    NDL_RISK_COUNT,
} ndl_risk;

// The centre of a linedef.
typedef struct ndl_estimate_place {
    ndl_fixed x, y;
    uint32_t risk[NDL_RISK_COUNT];
} ndl_estimate_place;

typedef struct ndl_estimate_peak {
    uint32_t risk;
    uint32_t line; // Where it is. NDL_NONE if the map has no linedefs.
} ndl_estimate_peak;

typedef struct ndl_estimate {
    ndl_estimate_place *places; // One for each linedef, in order.
    uint32_t place_count;
    ndl_estimate_peak peaks[NDL_RISK_COUNT];
    // The peaks that the exact search is likely to find, going by the visplane risk.
    // docs/limits.md says how far to trust them.
    uint32_t likely_visplanes, likely_drawsegs;
} ndl_estimate;

// Needs no nodes and no textures. The result keeps no pointer into the map. NDL_ERROR_LIMIT if
// the map is so dense that it would take many seconds.
NDL_NODISCARD ndl_status ndl_estimate_map(const ndl_map *map, ndl_estimate **out, ndl_error *err);

void ndl_estimate_free(ndl_estimate *estimate);

NDL_END_DECLS

#endif
