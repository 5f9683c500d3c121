// COMPLVL and OPTIONS, which the game and the checker must read alike.
#ifndef NDL_ASSETS_RULE_LUMPS_H
#define NDL_ASSETS_RULE_LUMPS_H

#include "nodeline/profile.h"
#include "nodeline/wad.h"

typedef struct ndl_complvl {
    ndl_complevel level; // NDL_COMPLEVEL_AUTO if the lump names none.
    bool is_id24;        // That is MBF21 with additions, so `level` is MBF21's.
} ndl_complvl;

// `lump` may be NULL in both.
ndl_complvl ndl_read_complvl(const ndl_lump *lump, ndl_listener on_warning);

// The profile's own, with the lump's changes.
ndl_options ndl_read_options_lump(const ndl_lump *lump, const ndl_profile *profile,
                                  ndl_listener on_warning);

#endif
