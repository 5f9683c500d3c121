// The state of one search for where a player can go.
#ifndef NDL_REACH_EXPLORER_H
#define NDL_REACH_EXPLORER_H

#include "reach/walk.h"

enum {
    NDL_RUNNING_SPEED = 24, // Units a tic, running and strafing at once.
    NDL_BLOWN_SPEED = 43,   // The game's limit on both axes at once, which a wind can bring.
    NDL_BLASTED_SPEED = 60, // The game's limit along a wall.
};

typedef struct ndl_line_trigger {
    ndl_line_meaning meaning;
    uint32_t line;
    uint32_t mover; // Or NDL_NONE.
    // If it teleports, for each ndl_body_kind: whether it has been set off, and whether the body is
    // still to be put at the other end.
    bool has_carried[2], is_due[2];
} ndl_line_trigger;

// A voodoo doll crosses linedefs and picks things up, but uses and sees nothing.
typedef enum ndl_body_kind { NDL_THE_PLAYER, NDL_THE_DOLLS } ndl_body_kind;

typedef struct ndl_explorer {
    const ndl_map *map;
    const ndl_tree *tree;
    const ndl_survey *survey;
    const ndl_thing_meaning *meanings;
    ndl_reach_options options;
    ndl_dialect dialect;
    const ndl_profile *profile; // Doom's if the dialect has none.
    ndl_heights heights;
    ndl_walker walkers[2]; // By ndl_body_kind.
    uint32_t walker_count;

    ndl_line_trigger *triggers;
    uint32_t *line_triggers; // For each linedef, or NDL_NONE.
    ndl_mover *movers;
    ndl_keyed *destinations; // Things, by their sector's tag.
    uint32_t *keys;          // Things, and with them any wings.
    uint32_t *dolls;         // Likewise. NDL_NONE once it may be moving.
    uint32_t trigger_count, mover_count, destination_count, key_count, doll_count;
    bool *carried;   // Sectors that push their things.
    bool *dangerous; // Areas with a monster, an explosive or a destination.
    bool has_monsters, has_massacre, runs_any_special, changed;

    ndl_reach *reach;
    bool *things, *lines;
} ndl_explorer;

// ---- contents.c ----

// `order` is scratch space, with room for every linedef that has a special.
void ndl_explorer_find_triggers(ndl_explorer *e, ndl_keyed *order);

// The most movers that things' deaths can add.
size_t ndl_explorer_death_count(const ndl_explorer *e);

// Returns whether a player starts anywhere. `seen` is scratch space, with a zero for each type.
bool ndl_explorer_find_things(ndl_explorer *e, bool *seen);

void ndl_explorer_start_timed_doors(ndl_explorer *e);

// ---- triggers.c ----

// NDL_NONE if the thing is in none.
uint32_t ndl_explorer_thing_area(const ndl_explorer *e, uint32_t thing);

// Puts the player or a doll where a thing is.
void ndl_explorer_place(ndl_explorer *e, ndl_body_kind who, uint32_t thing);

void ndl_explorer_activate(ndl_explorer *e, const ndl_line_trigger *t);

bool ndl_explorer_can_grab(ndl_explorer *e, uint32_t thing);

// For the walkers and the heights to call. The context is the explorer.
void ndl_explorer_on_line(void *context, uint32_t line);
void ndl_explorer_on_change(void *context, uint32_t sector);

// Leaves `e->reach->followed` false if the allowance of work runs out first.
void ndl_explore(ndl_explorer *e);

// ---- stacking.c ----

// For a game whose things have a height. Lets the player's feet be on top of this solid thing.
void ndl_explorer_add_perch(ndl_explorer *e, uint32_t thing);

// Lets the player past each fixture that he can get over or under.
void ndl_explorer_pass_things(ndl_explorer *e);

// ---- closets.c ----

// Test the arena for failure.
void ndl_explorer_find_fates(const ndl_explorer *e, ndl_arena *scratch, ndl_monster_fate *fates);

#endif
