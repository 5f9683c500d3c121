// Which engine a map is made for, and what its specials mean there.
#ifndef NDL_MAP_TARGET_H
#define NDL_MAP_TARGET_H

#include "defs/targets/dialects.h"
#include "map/survey.h"
#include "nodeline/targets.h"

typedef struct ndl_target_guess {
    ndl_target target;
    char reason[96]; // Such as "47 linedefs have Boom specials".
} ndl_target_guess;

// From the map's format, specials and things. A few stray specials change nothing.
ndl_target_guess ndl_guess_target(const ndl_survey *survey);

// Whether the target can load a map of this format at all.
bool ndl_target_reads(ndl_target target, ndl_map_format format);

// For a target that cannot read the map, the dialect in which ZDoom would.
ndl_dialect ndl_dialect_of(ndl_target target, const ndl_map *map);

ndl_line_meaning ndl_meaning_of_line(ndl_dialect dialect, const ndl_map *map, uint32_t line);

// One for each of the map's things, with what `defs` makes it do. Test the arena for failure.
const ndl_thing_meaning *ndl_meanings_of_things(ndl_arena *arena, ndl_dialect dialect,
                                                const ndl_defs *defs, const ndl_map *map);

// As ndl_skills_of_thing, but in any kind of game.
uint32_t ndl_skills_in_any_mode(ndl_dialect dialect, const ndl_thing *thing);

enum { NDL_BOSS_TAG = 666, NDL_SECOND_BOSS_TAG = 667 };

// What happens on this map, in any edition of the game, when the last such boss dies.
const ndl_boss_trigger *ndl_trigger_of_death(ndl_dialect dialect, const ndl_map *map,
                                             const ndl_thing_meaning *thing);
ndl_line_meaning ndl_meaning_of_death(ndl_dialect dialect, const ndl_map *map,
                                      const ndl_thing_meaning *thing);

#endif
