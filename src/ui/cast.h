// The cast call that ends Doom II: each monster walks and attacks until a key kills it.
#ifndef NDL_UI_CAST_H
#define NDL_UI_CAST_H

#include "nodeline/defs.h"
#include "ui/canvas.h"

typedef enum ndl_cast_act { NDL_CAST_WALKS, NDL_CAST_ATTACKS, NDL_CAST_DIES } ndl_cast_act;

typedef struct ndl_cast {
    uint32_t member, frame;
    ndl_cast_act act;
    int32_t tics_left, frames_shown;
    bool prefers_melee;
} ndl_cast;

void ndl_cast_start(ndl_cast *cast, const ndl_defs *defs);

// These two return the sound to play, or NDL_SOUND_NONE.
uint32_t ndl_cast_tic(ndl_cast *cast, const ndl_defs *defs);
uint32_t ndl_cast_kill(ndl_cast *cast, const ndl_defs *defs);

void ndl_draw_cast(const ndl_canvas *canvas, const ndl_cast *cast, const ndl_defs *defs,
                   const ndl_assets *assets);

#endif
