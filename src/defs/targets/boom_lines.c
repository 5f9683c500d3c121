// The linedef specials of TeamTNT's "BOOM reference v1.3", with MBF's two, and those of the "MBF21
// Level Editing Spec".
#include "base/memory.h"
#include "defs/targets/rows.h"

// The order of the first eight is that of a generalized special's lowest bits.
typedef enum trigger { W1, WR, S1, SR, G1, GR, D1, DR, ALWAYS, TRIGGER_COUNT } trigger;

// One effect, and its special for each trigger.
typedef struct boom_row {
    int16_t specials[TRIGGER_COUNT];
    int16_t as_in_doom; // The special of Doom's with this effect, or 0 if `meaning` gives it.
    ndl_line_meaning meaning;
} boom_row;

#define LIKE(special) .as_in_doom = (special)
#define DOES(...) .meaning = {__VA_ARGS__}
#define MONSTERS .users = NDL_MONSTERS_ONLY
#define ANYONE .users = NDL_ANYONE
#define ELEVATOR(way, how) \
    DOES(ROLE(FLOOR), FLOOR_TO(way, how, FLOOR, 0), CEILING_TO(way, ANYWHERE, CEILING, 0))

static const boom_row rows[] = {
    {{[S1] = 175, [SR] = 196}, LIKE(16)},
    {{[S1] = 159, [SR] = 177}, LIKE(37)},
    {{[S1] = 161, [SR] = 180}, LIKE(58)},
    {{[S1] = 160, [SR] = 179}, LIKE(59)},
    {{[S1] = 158, [SR] = 176}, LIKE(30)},
    {{[W1] = 142, [WR] = 147, [SR] = 178}, LIKE(140)},
    {{219, 220, 221, 222}, DOES(ROLE(FLOOR), FLOOR_TO(DOWN, NEXT, FLOOR, 0))},
    {{153, 154, 189, 190}, DOES(ROLE(ADJUST))}, // This and the next change the floor's flat.
    {{239, 240, 241, 78}, DOES(ROLE(ADJUST))},
    {{[W1] = 145, [WR] = 152}, LIKE(41)},
    {{[S1] = 167, [SR] = 187}, LIKE(44)},
    {{[WR] = 151, [S1] = 166, [SR] = 186},
     DOES(ROLE(CEILING), CEILING_TO(UP, HIGHEST, CEILING, 0), FLOOR_TO(DOWN, LOWEST, FLOOR, 0))},
    {{199, 201, 203, 205}, DOES(ROLE(CEILING), CEILING_TO(DOWN, LOWEST, CEILING, 0))},
    {{200, 202, 204, 206}, DOES(ROLE(CEILING), CEILING_TO(DOWN, HIGHEST, FLOOR, 0))},
    {{[W1] = 143, [WR] = 148}, LIKE(15)},
    {{[W1] = 144, [WR] = 149}, LIKE(14)},
    {{[S1] = 162, [SR] = 181}, LIKE(53)},
    {{[S1] = 163, [SR] = 182}, LIKE(54)},
    {{[WR] = 212, [SR] = 211},
     DOES(ROLE(LIFT), FLOOR_TO(UP, OWN, CEILING, 0), .motion = NDL_MOTION_RETURN)},
    {{[S1] = 164, [SR] = 183}, LIKE(6)},
    {{[SR] = 184}, LIKE(25)},
    {{[WR] = 150, [S1] = 165, [SR] = 185}, LIKE(141)},
    {{[S1] = 168, [SR] = 188}, LIKE(57)},
    {{[WR] = 256, [SR] = 258}, LIKE(8)},
    {{[WR] = 257, [SR] = 259}, LIKE(100)},
    {{227, 228, 229, 230}, ELEVATOR(UP, NEXT)},
    {{231, 232, 233, 234}, ELEVATOR(DOWN, NEXT)},
    {{235, 236, 237, 238}, ELEVATOR(0, ANYWHERE)},
    {{[W1] = 146, [WR] = 155, [SR] = 191}, LIKE(9)},
    {{[S1] = 170}, LIKE(35)},
    {{[S1] = 171}, LIKE(13)},
    {{[S1] = 169, [SR] = 192}, LIKE(12)},
    {{[WR] = 157, [S1] = 173, [SR] = 194}, LIKE(104)},
    {{[WR] = 156, [S1] = 172, [SR] = 193}, LIKE(17)},
    {{[G1] = 197}, LIKE(11)},
    {{[G1] = 198}, LIKE(51)},
    {{[S1] = 174, [SR] = 195}, LIKE(39)},
    {{207, 208, 209, 210}, LIKE(39)}, // Silent.
    {{268, 269}, LIKE(125)},
    {{243, 244}, DOES(ROLE(LINE_TELEPORT), ANYONE)},
    {{262, 263}, DOES(ROLE(LINE_TELEPORT), ANYONE)}, // This and the last are reversed.
    {{266, 267}, DOES(ROLE(LINE_TELEPORT), MONSTERS)},
    {{264, 265}, DOES(ROLE(LINE_TELEPORT), MONSTERS)},
    {{[ALWAYS] = 85}, LIKE(48)},
    {{[ALWAYS] = 255}, LIKE(48)},
    {{[ALWAYS] = 242}, DOES(ROLE(DISGUISE))},
};

static ndl_line_meaning triggered(ndl_line_meaning meaning, int32_t how)
{
    static const ndl_trigger kinds[] = {NDL_TRIGGER_WALK, NDL_TRIGGER_SWITCH, NDL_TRIGGER_GUN,
                                        NDL_TRIGGER_MANUAL, NDL_TRIGGER_ALWAYS};
    meaning.trigger = kinds[how / 2];
    meaning.repeats = how % 2;
    return meaning;
}

// ---- Generalized specials, whose bits are fields ----

enum {
    CRUSHERS = 0x2F80,
    STAIRS = 0x3000,
    LIFTS = 0x3400,
    LOCKED_DOORS = 0x3800,
    DOORS = 0x3C00,
    CEILINGS = 0x4000,
    FLOORS = 0x6000,
    GENERALIZED_END = 0x8000,
};

static int32_t field(int32_t special, int shift, int bits)
{
    return special >> shift & ((1 << bits) - 1);
}

static ndl_line_meaning generalized_plane(int32_t special, ndl_plane plane)
{
    ndl_plane other = plane == NDL_FLOOR ? NDL_CEILING : NDL_FLOOR;
    int32_t way = field(special, 6, 1) ? UP : DOWN;
    const ndl_goal goals[] = {
        {.pick = NDL_PICK_HIGHEST, .of = plane},
        {.pick = NDL_PICK_LOWEST, .of = plane, .counts_own = plane == NDL_FLOOR},
        {.pick = NDL_PICK_NEXT, .of = plane},
        {.pick = plane == NDL_FLOOR ? NDL_PICK_LOWEST : NDL_PICK_HIGHEST, .of = other},
        {.pick = NDL_PICK_OWN, .of = other},
        {.pick = NDL_PICK_ANYWHERE, .of = plane},
        {.pick = NDL_PICK_OWN, .of = plane, .offset = 24 * way},
        {.pick = NDL_PICK_OWN, .of = plane, .offset = 32 * way},
    };
    ndl_line_meaning meaning = {.role = plane == NDL_FLOOR ? NDL_ROLE_FLOOR : NDL_ROLE_CEILING};
    meaning.goals[plane] = goals[field(special, 7, 3)];
    meaning.goals[plane].direction = way;
    if (!field(special, 10, 2) && field(special, 5, 1))
        meaning.users = NDL_ANYONE;
    return meaning;
}

static ndl_line_meaning generalized_door(int32_t special)
{
    static const uint8_t as_in_doom[] = {4, 2, 16, 3};
    static const ndl_key keys[] = {NDL_KEY_RED, NDL_KEY_BLUE, NDL_KEY_YELLOW};
    enum { ANY_KEY, EVERY_KEY = 7 };
    bool locked = special < DOORS;
    ndl_line_meaning meaning = ndl_doom_line(as_in_doom[field(special, 5, locked ? 1 : 2)]);
    meaning.users = !locked && field(special, 7, 1) ? NDL_ANYONE : NDL_PLAYERS_ONLY;
    if (locked) {
        int32_t lock = field(special, 6, 3);
        meaning.any_key = lock == ANY_KEY;
        meaning.keys =
            lock == ANY_KEY || lock == EVERY_KEY ? NDL_ALL_KEYS : NDL_KEY_BIT(keys[(lock - 1) % 3]);
    }
    return meaning;
}

static ndl_line_meaning generalized_lift(int32_t special)
{
    enum { TO_LOWEST, TO_NEXT, TO_CEILING, PERPETUAL, DOOM_LIFT = 21, DOOM_PERPETUAL = 53 };
    int32_t kind = field(special, 8, 2);
    ndl_line_meaning meaning = ndl_doom_line(kind == PERPETUAL ? DOOM_PERPETUAL : DOOM_LIFT);
    if (kind == TO_NEXT)
        meaning.goals[NDL_FLOOR].pick = NDL_PICK_NEXT;
    if (kind == TO_CEILING)
        meaning.goals[NDL_FLOOR] = (ndl_goal)GOAL(DOWN, LOWEST, CEILING, 0);
    return meaning;
}

static ndl_line_meaning generalized_stairs(int32_t special)
{
    static const int32_t steps[] = {4, 8, 16, 24};
    int32_t way = field(special, 8, 1) ? UP : DOWN;
    return (ndl_line_meaning){ROLE(STAIRS),
                              FLOOR_TO(way, OWN, FLOOR, way * steps[field(special, 6, 2)]),
                              .ignores_flats = field(special, 9, 1)};
}

static ndl_line_meaning generalized(int32_t special)
{
    enum { DOOM_CRUSHER = 25 };
    if (special >= CEILINGS)
        return generalized_plane(special, special >= FLOORS ? NDL_FLOOR : NDL_CEILING);
    if (special >= LOCKED_DOORS)
        return generalized_door(special);
    ndl_line_meaning meaning = special >= LIFTS    ? generalized_lift(special)
                               : special >= STAIRS ? generalized_stairs(special)
                                                   : ndl_doom_line(DOOM_CRUSHER);
    meaning.users = field(special, 5, 1) ? NDL_ANYONE : NDL_PLAYERS_ONLY;
    return meaning;
}

ndl_line_meaning ndl_boom_line(int32_t special)
{
    static const ndl_number_range carriers[] = {{216, 217}, {224, 226}, {247, 248}, {252, 253}};
    static const ndl_number_range adjusters[] = {{213, 215}, {223, 223}, {245, 246},
                                                 {250, 251}, {261, 261}, {271, 272}};
    static const ndl_number_range on_walls[] = {{218, 218}, {249, 249}, {254, 254}, {260, 260}};
    ndl_line_meaning meaning = ndl_doom_line(special);
    if (meaning.role || special <= 0 || special >= GENERALIZED_END)
        return meaning;
    if (special >= CRUSHERS)
        return triggered(generalized(special), field(special, 0, 3));
    for (const boom_row *row = rows; row < rows + NDL_COUNT(rows); row++)
        for (int how = 0; how < TRIGGER_COUNT; how++)
            if (row->specials[how] == special)
                return triggered(row->as_in_doom ? ndl_doom_line(row->as_in_doom) : row->meaning,
                                 how);
    meaning.role = NDL_IN_RANGES(carriers, special)    ? NDL_ROLE_CARRY
                   : NDL_IN_RANGES(adjusters, special) ? NDL_ROLE_ADJUST
                   : NDL_IN_RANGES(on_walls, special)  ? NDL_ROLE_OTHER
                                                       : NDL_ROLE_NONE;
    return meaning.role ? triggered(meaning, ALWAYS) : meaning;
}

ndl_line_meaning ndl_mbf21_line(int32_t special)
{
    static const ndl_number_range tagged_scrollers[] = {{1024, 1026}};
    if (NDL_IN_RANGES(tagged_scrollers, special))
        return triggered((ndl_line_meaning){ROLE(OTHER)}, ALWAYS);
    return ndl_boom_line(special);
}
