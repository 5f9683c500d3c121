// What a session asks of a game's status bar, and of the numbers that replace it over a full view.
#ifndef NDL_UI_STATUS_BAR_H
#define NDL_UI_STATUS_BAR_H

#include "nodeline/settings.h"
#include "ui/canvas.h"
#include "ui/doom/face.h"
#include "ui/inventory.h"

// What is kept from tic to tic. None of it affects play. A zeroed struct is ready.
typedef struct ndl_status_bar {
    ndl_portrait face;
    ndl_inventory_view inventory;
    int32_t marker;  // It follows the health.
    bool chain_sags; // By a row.
    bool wings_rest; // Their picture has stopped turning.
} ndl_status_bar;

// How the world that is shown comes from the last one.
typedef enum ndl_succession { NDL_NEXT_TIC, NDL_NEW_LEVEL, NDL_JUMP } ndl_succession;

typedef struct ndl_status_view {
    const ndl_status_bar *bar;
    const ndl_defs *defs;
    const ndl_world *world;
    const ndl_player *player;
    uint32_t number;
    bool is_multiplayer, is_deathmatch;
    bool is_replay; // It is a demo.
} ndl_status_view;

typedef struct ndl_status_style {
    void (*follow)(ndl_status_bar *bar, const ndl_world *world, uint32_t player,
                   ndl_succession succession);
    void (*draw_bar)(const ndl_canvas *canvas, const ndl_status_view *view);
    void (*draw_overlay)(const ndl_canvas *canvas, const ndl_status_view *view);
} ndl_status_style;

// Frags of others, less those of oneself.
static inline int32_t ndl_frag_total(const ndl_score *score, uint32_t number)
{
    int64_t total = 0;
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++)
        total += i == number ? -(int64_t)score->frags[i] : score->frags[i];
    return (int32_t)total;
}

#endif
