// What differs from game to game in code, not in data. The folders of the games fill these in, and
// nothing else in the simulation calls into them.
#ifndef NDL_SIM_CORE_HOOKS_H
#define NDL_SIM_CORE_HOOKS_H

#include "defs/profile.h"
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

    // ---- The rest are NULL where Doom's way will do. ----

    // In place of ndl_run_player, of ndl_damage and of a growl.
    void (*run_player)(ndl_world *world, ndl_player *player);
    void (*damage)(ndl_world *world, ndl_object *victim, const ndl_object *impact,
                   ndl_object *culprit, int32_t damage);
    void (*growl)(ndl_world *world, const ndl_object *monster);

    // In place of a bullet's puff or blood. `victim` is NULL for a wall.
    void (*mark_hit)(ndl_world *world, ndl_object *victim, ndl_vertex at, ndl_fixed z,
                     uint32_t puff);

    // A missile is about to hurt something.
    void (*draw_blood)(ndl_world *world, const ndl_object *missile, const ndl_object *victim);

    // An object has come down on its floor.
    ndl_terrain (*splash)(ndl_world *world, const ndl_object *object);

    // The whole move of an object that darts. Returns whether its frame goes on.
    bool (*dart)(ndl_world *world, ndl_object *object);

    // Whether a thing of a type is left for `finish_things`, which comes before any deathmatch
    // starts.
    bool (*defers_thing)(uint32_t type);
    void (*finish_things)(ndl_world *world);

    void (*start_player)(ndl_world *world, ndl_player *player, bool is_afresh);
    void (*end_tic)(ndl_world *world);
    void (*leave_level)(ndl_world *world, ndl_player *player);
} ndl_hooks;

#endif
