// The action specials of "The Official Hexen Technical Specs" v0.9.
#include "base/memory.h"
#include "defs/targets/rows.h"

typedef struct hexen_row {
    ndl_number_range specials;
    ndl_line_meaning meaning;
    // If not 0, this argument times the goal's offset is the real one.
    int height_arg;
} hexen_row;

#define ONE(special) .specials = {special, special}
#define RUN(first, last) .specials = {first, last}
#define DOES(...) .meaning = {__VA_ARGS__}
#define BY_ARG(number) .height_arg = (number)
#define PASSIVE .trigger = NDL_TRIGGER_ALWAYS
#define RETURNS .motion = NDL_MOTION_RETURN
#define FOR_EVER .motion = NDL_MOTION_PERPETUAL
#define OPENS ROLE(DOOR), CEILING_TO(UP, LOWEST, CEILING, -4)
#define CRUSHES ROLE(CEILING), CEILING_TO(DOWN, OWN, FLOOR, 8)
#define BOTH_PLANES(floor_way, ceiling_way)               \
    ROLE(FLOOR), FLOOR_TO(floor_way, ANYWHERE, FLOOR, 0), \
        CEILING_TO(ceiling_way, ANYWHERE, CEILING, 0)

static const hexen_row rows[] = {
    {ONE(1), DOES(ROLE(OTHER), PASSIVE)}, // This and 5 outline a polyobject.
    {ONE(5), DOES(ROLE(OTHER), PASSIVE)},
    {RUN(2, 8), DOES(ROLE(POLYOBJECT))},
    {RUN(90, 93), DOES(ROLE(POLYOBJECT))},
    {ONE(10), DOES(ROLE(DOOR), CEILING_TO(DOWN, OWN, FLOOR, 0))},
    {ONE(11), DOES(OPENS)},
    {RUN(12, 13), DOES(OPENS, RETURNS)},
    {ONE(20), DOES(ROLE(FLOOR), FLOOR_TO(DOWN, OWN, FLOOR, -1)), BY_ARG(2)},
    {ONE(21), DOES(ROLE(FLOOR), FLOOR_TO(DOWN, LOWEST, FLOOR, 0))},
    {ONE(22), DOES(ROLE(FLOOR), FLOOR_TO(DOWN, NEXT, FLOOR, 0))},
    {ONE(23), DOES(ROLE(FLOOR), FLOOR_TO(UP, OWN, FLOOR, 1)), BY_ARG(2)},
    {ONE(24), DOES(ROLE(FLOOR), FLOOR_TO(UP, HIGHEST, FLOOR, 0))},
    {ONE(25), DOES(ROLE(FLOOR), FLOOR_TO(UP, NEXT, FLOOR, 0))},
    {ONE(28), DOES(ROLE(FLOOR), FLOOR_TO(UP, OWN, CEILING, -8))},
    {ONE(35), DOES(ROLE(FLOOR), FLOOR_TO(UP, OWN, FLOOR, 8)), BY_ARG(2)},
    {ONE(36), DOES(ROLE(FLOOR), FLOOR_TO(DOWN, OWN, FLOOR, -8)), BY_ARG(2)},
    {ONE(66), DOES(ROLE(FLOOR), FLOOR_TO(DOWN, OWN, FLOOR, -8)), BY_ARG(2)},
    {ONE(67), DOES(ROLE(FLOOR), FLOOR_TO(UP, OWN, FLOOR, 8)), BY_ARG(2)},
    {ONE(68), DOES(ROLE(FLOOR), FLOOR_TO(0, ZERO, FLOOR, 8)), BY_ARG(2)},
    {RUN(26, 27), DOES(ROLE(STAIRS), FLOOR_TO(0, ANYWHERE, FLOOR, 0))},
    {RUN(31, 32), DOES(ROLE(STAIRS), FLOOR_TO(0, ANYWHERE, FLOOR, 0))},
    {ONE(29), DOES(BOTH_PLANES(UP, DOWN))},
    {ONE(94), DOES(BOTH_PLANES(UP, DOWN))},
    {ONE(30), DOES(BOTH_PLANES(DOWN, UP))},
    {ONE(95), DOES(BOTH_PLANES(DOWN, DOWN))},
    {ONE(96), DOES(BOTH_PLANES(UP, UP))},
    {ONE(40), DOES(ROLE(CEILING), CEILING_TO(DOWN, OWN, CEILING, -1)), BY_ARG(2)},
    {ONE(41), DOES(ROLE(CEILING), CEILING_TO(UP, OWN, CEILING, 1)), BY_ARG(2)},
    {ONE(42), DOES(CRUSHES, FOR_EVER)},
    {ONE(43), DOES(CRUSHES)},
    {ONE(45), DOES(CRUSHES, RETURNS)},
    {ONE(69), DOES(ROLE(CEILING), CEILING_TO(0, ZERO, CEILING, 8)), BY_ARG(2)},
    {ONE(60), DOES(ROLE(LIFT), FLOOR_TO(DOWN, LOWEST, FLOOR, 8), FOR_EVER)},
    {ONE(62), DOES(ROLE(LIFT), FLOOR_TO(DOWN, LOWEST, FLOOR, 8), RETURNS)},
    {ONE(63), DOES(ROLE(LIFT), FLOOR_TO(DOWN, OWN, FLOOR, -8), RETURNS), BY_ARG(3)},
    {ONE(64), DOES(ROLE(LIFT), FLOOR_TO(UP, HIGHEST, FLOOR, 0), RETURNS)},
    {ONE(65), DOES(ROLE(LIFT), FLOOR_TO(UP, OWN, FLOOR, 8), RETURNS), BY_ARG(3)},
    {RUN(70, 71), DOES(ROLE(TELEPORT))},
    {RUN(74, 75), DOES(ROLE(EXIT))},
    {RUN(80, 83), DOES(ROLE(SCRIPT))},
    {RUN(100, 103), DOES(ROLE(SCROLL), PASSIVE)},
    {ONE(121), DOES(ROLE(OTHER), PASSIVE)}, // Gives the linedef an id.
    // Stopping movers; light; wobbling floors; sounds.
    {ONE(44), DOES(ROLE(ADJUST))},
    {ONE(61), DOES(ROLE(ADJUST))},
    {RUN(110, 116), DOES(ROLE(ADJUST))},
    {ONE(138), DOES(ROLE(ADJUST))},
    {ONE(140), DOES(ROLE(ADJUST))},
    // Stopping floor crushers; thrust and damage; lightning; earthquakes; puzzles and things.
    {ONE(46), DOES(ROLE(OTHER))},
    {RUN(72, 73), DOES(ROLE(OTHER))},
    {ONE(109), DOES(ROLE(OTHER))},
    {ONE(120), DOES(ROLE(OTHER))},
    {RUN(129, 137), DOES(ROLE(OTHER))},
};

ndl_line_meaning ndl_hexen_line(int32_t special, const int32_t *args)
{
    enum { IS_NEGATIVE_ARG = 3, MOST_UNITS = 0xFFFF };
    for (const hexen_row *row = rows; row < rows + NDL_COUNT(rows); row++) {
        if (!ndl_in_ranges(&row->specials, 1, special))
            continue;
        ndl_line_meaning meaning = row->meaning;
        for (int plane = 0; plane < 2 && row->height_arg; plane++) {
            ndl_plane_goal *goal = &meaning.goals[plane];
            goal->offset *= NDL_MAX(-MOST_UNITS, NDL_MIN(args[row->height_arg], MOST_UNITS));
            if (goal->source == NDL_FROM_ZERO && args[IS_NEGATIVE_ARG])
                goal->offset = -goal->offset;
        }
        return meaning;
    }
    return (ndl_line_meaning){0};
}
