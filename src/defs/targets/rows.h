// What the tables of linedef specials share.
#ifndef NDL_DEFS_TARGET_ROWS_H
#define NDL_DEFS_TARGET_ROWS_H

#include "defs/targets/dialects.h"

#define ROLE(name) .role = NDL_ROLE_##name
#define GOAL(way, how, plane, units)                                                       \
    {                                                                                      \
        .source = NDL_FROM_##how, .of = NDL_##plane, .direction = (way), .offset = (units) \
    }
#define FLOOR_TO(...) .goals[NDL_FLOOR] = GOAL(__VA_ARGS__)
#define CEILING_TO(...) .goals[NDL_CEILING] = GOAL(__VA_ARGS__)

enum { DOWN = -1, UP = 1 };

// The set of keys that a pickup with this sprite gives.
uint32_t ndl_key_of_sprite(const ndl_game_def *game, uint32_t sprite);

ndl_line_meaning ndl_hexen_line(int32_t special, const int32_t *args);

#endif
