// The effects that specials have, each as the fields of an ndl_effect.
#ifndef NDL_DEFS_DOOM_EFFECTS_H
#define NDL_DEFS_DOOM_EFFECTS_H

#include "nodeline/defs.h"

#define SECONDS(count) ((count)*NDL_TICS_PER_SECOND)

enum { FAST_STROBE_TICS = 15, SLOW_STROBE_TICS = 35, DOOR_WAIT = 150, LIFT_WAIT = SECONDS(3) };

// Triggers, as editors abbreviate them.
#define W1 .trigger = NDL_TRIGGER_WALK
#define WR W1, .repeats = true
#define S1 .trigger = NDL_TRIGGER_SWITCH
#define SR S1, .repeats = true
#define D1 .trigger = NDL_TRIGGER_MANUAL
#define DR D1, .repeats = true
#define G1 .trigger = NDL_TRIGGER_GUN
#define GR G1, .repeats = true
#define ALWAYS .trigger = NDL_TRIGGER_ALWAYS

#define JUST(what) .kind = NDL_EFFECT_##what
#define UP_TO(height, units) .direction = 1, .target = NDL_HEIGHT_##height, .offset = (units)
#define DOWN_TO(height, units) .direction = -1, .target = NDL_HEIGHT_##height, .offset = (units)
#define SPEED(units) .speed = ((units)*NDL_UNIT)
#define HALF_SPEED .speed = (NDL_UNIT / 2)
#define AND_BACK(tics) .motion = NDL_MOTION_RETURN, .wait = (tics)

#define OPENS JUST(DOOR), UP_TO(LOWEST_CEILING, -4)
#define CLOSES JUST(DOOR), DOWN_TO(OWN_FLOOR, 0)
#define DOOR_OPEN OPENS, SPEED(2)
#define DOOR_RAISE DOOR_OPEN, AND_BACK(DOOR_WAIT)
#define DOOR_CLOSE CLOSES, SPEED(2)
#define DOOR_CLOSE_A_WHILE DOOR_CLOSE, AND_BACK(SECONDS(30))
#define FAST_DOOR_OPEN OPENS, SPEED(8), .is_rapid = true
#define FAST_DOOR_RAISE FAST_DOOR_OPEN, AND_BACK(DOOR_WAIT)
#define FAST_DOOR_CLOSE CLOSES, SPEED(8), .is_rapid = true

#define FLOOR_DOWN_TO_HIGHEST JUST(FLOOR), DOWN_TO(HIGHEST_FLOOR, 0), SPEED(1)
#define FLOOR_DOWN_TO_LOWEST JUST(FLOOR), DOWN_TO(LOWEST_FLOOR, 0), SPEED(1)
#define FLOOR_DOWN_AND_CHANGE FLOOR_DOWN_TO_LOWEST, .change = NDL_CHANGE_ON_ARRIVAL
#define FAST_FLOOR_DOWN JUST(FLOOR), DOWN_TO(OVER_HIGHEST_FLOOR, 8), SPEED(4)
#define FLOOR_UP_TO_CEILING JUST(FLOOR), UP_TO(LOWEST_CEILING_HERE, 0), SPEED(1)
#define FLOOR_UP_AND_CRUSH \
    JUST(FLOOR), UP_TO(LOWEST_CEILING_HERE, -8), SPEED(1), .crush = NDL_CRUSH_THROUGH
#define FLOOR_UP_TO_NEXT JUST(FLOOR), UP_TO(NEXT_FLOOR, 0), SPEED(1)
#define FAST_FLOOR_UP_TO_NEXT JUST(FLOOR), UP_TO(NEXT_FLOOR, 0), SPEED(4)
#define FLOOR_UP_BY_TEXTURE JUST(FLOOR), UP_TO(SHORTEST_TEXTURE, 0), SPEED(1)
#define FLOOR_UP_BY(units) JUST(FLOOR), UP_TO(OWN_FLOOR, units), SPEED(1)
#define FLOOR_UP_24_AND_CHANGE FLOOR_UP_BY(24), .change = NDL_CHANGE_BOTH

// The original never says whether a step crushes. What is left in memory is nearly always neither
// "no" nor "yes", which is enough to hurt but not to go on.
#define STEPS(units) JUST(STAIRS), UP_TO(OWN_FLOOR, units), .crush = NDL_CRUSH_PRESSES
#define STAIRS STEPS(8), .speed = (NDL_UNIT / 4)
#define FAST_STAIRS STEPS(16), SPEED(4)
#define DONUT JUST(DONUT), HALF_SPEED

#define LIFTS JUST(LIFT), DOWN_TO(LOWEST_FLOOR, 0)
#define LIFT LIFTS, SPEED(4), AND_BACK(LIFT_WAIT)
#define FAST_LIFT LIFTS, SPEED(8), AND_BACK(LIFT_WAIT)
#define PERPETUAL_LIFT LIFTS, SPEED(1), .motion = NDL_MOTION_PERPETUAL, .wait = LIFT_WAIT
#define PLATFORM_UP_TO_NEXT \
    JUST(LIFT), UP_TO(NEXT_FLOOR, 0), HALF_SPEED, .change = NDL_CHANGE_FLAT_AND_CLEAR
#define PLATFORM_UP_BY(units) \
    JUST(LIFT), UP_TO(OWN_FLOOR, units), HALF_SPEED, .change = NDL_CHANGE_FLAT

#define CEILING_UP JUST(CEILING), UP_TO(HIGHEST_CEILING, 0), SPEED(1)
#define CEILING_DOWN_TO_FLOOR JUST(CEILING), DOWN_TO(OWN_FLOOR, 0), SPEED(1)
#define CEILING_DOWN_NEARLY JUST(CEILING), DOWN_TO(OWN_FLOOR, 8), SPEED(1), .slows = true
#define CRUSHES \
    JUST(CEILING), DOWN_TO(OWN_FLOOR, 8), .motion = NDL_MOTION_PERPETUAL, .crush = NDL_CRUSH_THROUGH
#define CRUSHER CRUSHES, SPEED(1), .slows = true
#define FAST_CRUSHER CRUSHES, SPEED(2)
#define SILENT_CRUSHER CRUSHER, .silent = true

#define LIGHT_TO(level) JUST(LIGHT), .offset = (level)
#define SCROLL JUST(SCROLL), SPEED(1)

#endif
