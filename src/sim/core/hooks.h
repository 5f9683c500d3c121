// What differs from game to game in code, not in data. The folders of the games fill these in, and
// nothing else in the simulation calls into them.
#ifndef NDL_SIM_CORE_HOOKS_H
#define NDL_SIM_CORE_HOOKS_H

#include "nodeline/world.h"

typedef struct ndl_hooks {
    // An object has entered a frame that has an action.
    void (*run_action)(ndl_world *world, ndl_object *object, const ndl_frame_def *frame);
    // The same for a psprite. Raising, lowering and readiness are the same in every game, and are
    // seen to afterwards.
    void (*run_weapon_action)(ndl_world *world, ndl_player *player, ndl_psprite *psprite,
                              const ndl_frame_def *frame);
    void (*touch_item)(ndl_world *world, ndl_object *toucher, ndl_object *item);
    // The map's things are there, and its specials have not started.
    void (*start_level)(ndl_world *world);
} ndl_hooks;

#endif
