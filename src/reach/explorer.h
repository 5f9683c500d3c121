// The state of one search for where a player can go.
#ifndef NDL_REACH_EXPLORER_H
#define NDL_REACH_EXPLORER_H

#include "reach/walk.h"

enum {
    NDL_RUNNING_SPEED = 24, // Units a tic, running and strafing at once.
    NDL_BLASTED_SPEED = 60, // The game's limit along a wall.
};

typedef struct ndl_line_trigger {
    ndl_line_meaning meaning;
    uint32_t line;
    uint32_t mover; // Or NDL_NONE.
} ndl_line_trigger;

typedef struct ndl_explorer {
    const ndl_map *map;
    const ndl_tree *tree;
    const ndl_survey *survey;
    ndl_reach_options options;
    ndl_dialect dialect;
    ndl_machinery machinery;
    ndl_walker walker;

    ndl_line_trigger *triggers;
    uint32_t *line_triggers; // For each linedef, or NDL_NONE.
    ndl_mover *movers;
    ndl_keyed *destinations; // Things, by their sector's tag.
    ndl_keyed *keys;         // Things, with their colour.
    uint32_t trigger_count, mover_count, destination_count, key_count;
    bool *carried, *arrived; // Sectors that push their things; linedefs teleported to.
    bool has_monsters, changed;

    ndl_reach *reach;
    bool *things, *lines, *entered, *exposed;
} ndl_explorer;

// `order` is scratch space, with room for every linedef that has a special.
void ndl_explorer_find_triggers(ndl_explorer *e, ndl_keyed *order);

// Returns whether a player starts anywhere.
bool ndl_explorer_find_things(ndl_explorer *e);

void ndl_explorer_start_timed_doors(ndl_explorer *e);

// NDL_NONE if the thing is in none.
uint32_t ndl_explorer_thing_area(const ndl_explorer *e, uint32_t thing);

void ndl_explorer_set_off(ndl_explorer *e, const ndl_line_trigger *t);

// For the walker and the machinery to call. The context is the explorer.
void ndl_explorer_on_reach(void *context, uint32_t area);
void ndl_explorer_on_change(void *context, uint32_t sector);

// Leaves `e->reach->followed` false if the allowance of work runs out first.
void ndl_explore(ndl_explorer *e);

#endif
