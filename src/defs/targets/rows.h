// What the tables of linedef specials share.
#ifndef NDL_DEFS_TARGET_ROWS_H
#define NDL_DEFS_TARGET_ROWS_H

#include "defs/targets/dialects.h"

#define ROLE(name) .role = NDL_ROLE_##name
#define GOAL(way, how, plane, units)                                                     \
    {                                                                                    \
        .pick = NDL_PICK_##how, .of = NDL_##plane, .direction = (way), .offset = (units) \
    }
#define FLOOR_TO(...) .goals[NDL_FLOOR] = GOAL(__VA_ARGS__)
#define CEILING_TO(...) .goals[NDL_CEILING] = GOAL(__VA_ARGS__)

enum { DOWN = -1, UP = 1 };

// What a special of Doom's own does.
ndl_line_meaning ndl_doom_line(int32_t special);

ndl_line_meaning ndl_boom_line(int32_t special);
ndl_line_meaning ndl_mbf21_line(int32_t special);
ndl_line_meaning ndl_hexen_line(int32_t special, const int32_t *args);

#endif
