// What a game's weapons and items are good for, to whoever plays it by machine. Worth is in map
// units: how far a player would go to gain the thing.
#ifndef NDL_DEFS_GEAR_H
#define NDL_DEFS_GEAR_H

#include "nodeline/defs.h"

typedef struct ndl_gun {
    uint32_t weapon;
    int32_t rounds; // For one shot.
    int32_t worth;
    bool is_hitscan;
    bool scatters;         // Too widely for a long shot.
    bool has_blast;        // It hurts a player who is near.
    int32_t powered_range; // With the Tome, unless 0.
} ndl_gun;

typedef enum ndl_item_class {
    NDL_ITEM_HEALTH, // `amount` of it, up to `which`.
    NDL_ITEM_ARMOR,  // `amount` of it.
    NDL_ITEM_AMMO,   // Of the kind `which`, that does `amount` of damage.
    NDL_ITEM_WEAPON, // This and the next two are `which`, and are worth `amount` in a fight.
    NDL_ITEM_POWER,
    NDL_ITEM_ARTIFACT,
    NDL_ITEM_KEY, // `which` is as in ndl_player.keys.
} ndl_item_class;

typedef struct ndl_item {
    uint32_t type;
    ndl_item_class kind;
    int32_t amount, which;
} ndl_item;

typedef struct ndl_gear {
    const ndl_gun *guns; // The weapons that use ammunition, best first.
    const ndl_item *items;
    uint32_t gun_count, item_count;
    uint32_t bare_weapon, melee_weapon; // Everyone has the first, and the second is better.
    uint32_t launcher;                  // Its blast reaches what no shot can.
    const char *key_names[6]; // By their bits in ndl_player.keys, from the blue keycard's.
    uint32_t ammo_count;
    int32_t round_damages[NDL_RAVEN_AMMO_COUNT]; // Usual ones.
    int32_t most_rounds[NDL_RAVEN_AMMO_COUNT];   // Where ndl_player does not say. A bag doubles it.
    int32_t lowest_item;                         // How far below the feet one can be taken.
    int32_t lowest_look, highest_look;           // As in ndl_raven_player.
    const char *stunts;                          // Ways up a ledge that no playtest plans.

    // Types of thing, or 0.
    uint32_t barrel;       // It explodes as it dies.
    uint32_t spawner;      // It keeps making things that get in the way.
    uint32_t brain;        // It is no monster, but its death ends the map.
    uint32_t mount, rider; // The second appears when the first has died.
    uint32_t death_tics;   // More than any death takes to change the map.
} ndl_gear;

extern const ndl_gear ndl_doom_gear, ndl_heretic_gear;

#endif
