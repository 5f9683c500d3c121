// The face on Doom's status bar.
#ifndef NDL_UI_DOOM_FACE_H
#define NDL_UI_DOOM_FACE_H

#include "nodeline/world.h"

// Each mood interrupts those before it.
typedef enum ndl_mood {
    NDL_MOOD_CALM,
    NDL_MOOD_DIVINE,
    NDL_MOOD_FIRING,
    NDL_MOOD_HURT,
    NDL_MOOD_ATTACKED,
    NDL_MOOD_PLEASED,
    NDL_MOOD_DEAD,
} ndl_mood;

typedef struct ndl_portrait {
    ndl_name picture;
    ndl_mood mood;
    int32_t tics_left, firing_tics;
    int32_t last_health;
    uint32_t last_weapons;
    uint64_t random;
} ndl_portrait;

ndl_portrait ndl_portrait_start(const ndl_player *player);
void ndl_portrait_tic(ndl_portrait *face, const ndl_world *world, uint32_t number);

#endif
