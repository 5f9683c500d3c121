// The status bar, its face, and the numbers that replace it over a full view.
#ifndef NDL_UI_STATUS_BAR_H
#define NDL_UI_STATUS_BAR_H

#include "nodeline/world.h"
#include "ui/canvas.h"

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

typedef struct ndl_status_view {
    const ndl_defs *defs;
    const ndl_player *player;
    uint32_t number;
    bool is_multiplayer, is_deathmatch;
    ndl_name face;
} ndl_status_view;

void ndl_draw_status_bar(const ndl_canvas *canvas, const ndl_status_view *view);
void ndl_draw_status_overlay(const ndl_canvas *canvas, const ndl_status_view *view);

// Frags of others, less those of oneself.
int32_t ndl_frag_total(const ndl_score *score, uint32_t number);

#endif
