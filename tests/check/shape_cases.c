// Vertices, linedefs, sectors and things.
#include "check/rule_cases.h"

// A linedef that stands free in the west room.
static int fence(trial *t, point from, point to)
{
    return sketch_line(&t->s, from, to, WEST, WEST);
}

// A free linedef that is then moved to start at the map's corner, or near it.
CASE(overlapping_vertices)
{
    int line = fence(t, (point){20, 20}, (point){40, 40});
    t->s.map.vertices[trial_line(t, line)->vertex[0]] =
        (ndl_vertex){UNITS(!broken), UNITS(!broken)};
}

CASE(vertex_on_line)
{
    fence(t, (point){100, broken ? 0 : 1}, (point){100, 40});
}

CASE(unused_vertex)
{
    fence(t, (point){20, 20}, (point){40, 40});
    t->s.map.line_count -= broken;
}

CASE(dangling_vertex)
{
    fence(t, (point){0, 0}, broken ? (point){40, 40} : (point){256, 256});
}

CASE(bad_vertex)
{
    trial_line(t, NORTH_WALL)->vertex[1] = broken ? 6 : 5;
}

CASE(bad_sidedef)
{
    trial_line(t, NORTH_WALL)->side[NDL_FRONT] = broken ? 8 : 0;
}

CASE(bad_sector)
{
    trial_side(t, NORTH_WALL)->sector = broken ? 2 : 1;
}

CASE(no_front_side)
{
    trial_line(t, OPENING)->side[broken ? NDL_FRONT : NDL_BACK] = NDL_NONE;
}

CASE(two_sided_flag)
{
    trial_line(t, broken ? WEST_WALL : OPENING)->flags |= NDL_LINE_TWO_SIDED;
}

CASE(one_sided_flag)
{
    trial_line(t, broken ? OPENING : WEST_WALL)->flags &= ~(uint32_t)NDL_LINE_TWO_SIDED;
}

CASE(unblocked_wall)
{
    trial_line(t, broken ? WEST_WALL : OPENING)->flags &= ~(uint32_t)NDL_LINE_BLOCKING;
}

CASE(zero_length)
{
    fence(t, (point){20, 20}, (point){20, broken ? 20 : 21});
}

static void far_room(trial *t, point low, point high)
{
    sketch_box(&t->s, low, high, sketch_sector(&t->s, 0, 128), NO_SECTOR);
}

CASE(long_line)
{
    far_room(t, (point){-16384, 1000}, (point){16383 + broken, 1100});
}

CASE(long_wall)
{
    t->s.map.vertices[trial_line(t, WEST_WALL)->vertex[0]].x = UNITS(broken ? -2040 : -2030);
}

CASE(overlapping_lines)
{
    trial_island(t, (point){100, broken ? 0 : 1}, 32, 8, 128, WEST);
}

CASE(crossing_lines)
{
    trial_island(t, (point){100, 100}, 32, 8, 128, WEST);
    trial_island(t, (point){broken ? 120 : 140, 110}, 32, 8, 128, WEST);
}

CASE(unused_sidedef)
{
    int line = fence(t, (point){20, 20}, (point){40, 40});
    trial_line(t, line)->side[NDL_BACK] = broken ? 8 : 9;
}

CASE(shared_sidedef)
{
    trial_special(t, WEST_WALL, SCROLL, 0);
    trial_line(t, NORTH_WALL)->side[NDL_FRONT] = broken ? WEST_WALL : NORTH_WALL;
}

CASE(same_texture_both_sides)
{
    trial_side(t, OPENING_FRONT)->middle = "GRATE";
    trial_side(t, OPENING_BACK)->middle = broken ? "GRATE" : "SHORT";
}

CASE(unclosed_sector)
{
    t->s.map.line_count -= broken;
}

CASE(wrong_side_sector)
{
    trial_side(t, NORTH_WALL)->sector = broken ? EAST : WEST;
}

CASE(self_referencing)
{
    int inner = sketch_sector(&t->s, -16, 128);
    sketch_box(&t->s, (point){100, 100}, (point){150, 150}, inner, broken ? inner : WEST);
}

CASE(degenerate_sector)
{
    const point corners[] = {{0, -100}, {50, broken ? -100 : -50}, {100, -100}};
    sketch_polygon(&t->s, corners, 3, sketch_sector(&t->s, 0, 128), NO_SECTOR);
}

CASE(unused_sector)
{
    trial_closet(t, 0);
    t->s.map.line_count -= broken ? 4 : 0;
}

CASE(ceiling_below_floor)
{
    trial_island(t, (point){100, 100}, 32, 64 + broken, 64, WEST);
}

CASE(unknown_sector_special)
{
    trial_sector(t, EAST)->special = broken ? 6 : 7;
}

CASE(map_extent)
{
    far_room(t, (point){-32255 - broken, 0}, (point){-32000, 100});
}

CASE(unknown_thing)
{
    trial_thing(t, 200, 200, broken ? 4321 : CANDLE);
}

CASE(obsolete_thing)
{
    trial_thing(t, 200, 200, broken ? 0 : CANDLE);
}

CASE(doom2_thing)
{
    t->s.map.name = ndl_name_of(broken ? "E1M1" : "MAP01");
    trial_thing(t, 200, 200, ARCH_VILE);
}

CASE(never_spawns)
{
    trial_thing(t, 200, 200, IMP)->flags = broken ? NDL_SPAWN_AMBUSH : NDL_SPAWN_HARD;
}

CASE(thing_outside)
{
    trial_thing(t, broken ? -1 : 0, 200, IMP);
}

// An imp has a radius of 20, and steps 8 at a time.
CASE(stuck_in_wall)
{
    trial_thing(t, broken ? 11 : 12, 200, IMP);
}

CASE(stuck_in_thing)
{
    trial_thing(t, 150, 200, IMP);
    trial_thing(t, broken ? 181 : 182, 200, IMP);
}

CASE(wide_thing)
{
    enum { MANCUBUS = 67, CACODEMON = 3005 };
    trial_thing(t, 400, 128, broken ? MANCUBUS : CACODEMON);
}

CASE(no_player_start)
{
    t->s.map.things[0].type = broken ? 2 : 1;
}

CASE(coop_starts)
{
    t->options.multiplayer = true;
    for (int player = 2; player <= 4 - broken; player++)
        trial_thing(t, 64 * player - 64, 200, player);
}

CASE(deathmatch_starts)
{
    t->options.multiplayer = true;
    for (int i = 0; i < 4 - broken; i++)
        trial_thing(t, 64 + 40 * i, 200, 11);
}

CASE(deathmatch_angle)
{
    t->options.multiplayer = true;
    trial_thing(t, 64, 200, 11)->angle = 404 + broken;
}

CASE(voodoo_doll)
{
    trial_thing(t, 64, 200, broken ? 1 : 2);
}

const rule_case shape_cases[] = {
    {"overlapping-vertices", overlapping_vertices, ON(VERTEX, 6)},
    {"vertex-on-line", vertex_on_line, ON(VERTEX, 6)},
    {"unused-vertex", unused_vertex, ON(VERTEX, 6)},
    {"dangling-vertex", dangling_vertex, ON(VERTEX, 6)},
    {"bad-vertex", bad_vertex, ON(LINEDEF, NORTH_WALL)},
    {"bad-sidedef", bad_sidedef, ON(LINEDEF, NORTH_WALL)},
    {"bad-sector", bad_sector, ON(SIDEDEF, NORTH_WALL)},
    {"no-front-side", no_front_side, ON(LINEDEF, OPENING)},
    {"two-sided-flag", two_sided_flag, ON(LINEDEF, WEST_WALL)},
    {"one-sided-flag", one_sided_flag, ON(LINEDEF, OPENING)},
    {"unblocked-wall", unblocked_wall, ON(LINEDEF, WEST_WALL)},
    {"zero-length", zero_length, ON(LINEDEF, 7)},
    {"long-line", long_line, ON(LINEDEF, 8)},
    {"long-wall", long_wall, ON(LINEDEF, WEST_WALL)},
    {"overlapping-lines", overlapping_lines, ON(LINEDEF, 7)},
    {"crossing-lines", crossing_lines, ON(LINEDEF, 11)},
    {"unused-sidedef", unused_sidedef, ON(SIDEDEF, 9)},
    {"shared-sidedef", shared_sidedef, ON_MAP},
    {"same-texture-both-sides", same_texture_both_sides, ON(LINEDEF, OPENING)},
    {"unclosed-sector", unclosed_sector, ON(SECTOR, EAST)},
    {"wrong-side-sector", wrong_side_sector, ON(SIDEDEF, NORTH_WALL)},
    {"self-referencing", self_referencing, ON(SECTOR, 2)},
    {"degenerate-sector", degenerate_sector, ON(SECTOR, 2)},
    {"unused-sector", unused_sector, ON(SECTOR, 2)},
    {"ceiling-below-floor", ceiling_below_floor, ON(SECTOR, 2)},
    {"unknown-sector-special", unknown_sector_special, ON(SECTOR, EAST)},
    {"map-extent", map_extent, ON_MAP},
    {"unknown-thing", unknown_thing, ON(THING, 1)},
    {"obsolete-thing", obsolete_thing, ON(THING, 1)},
    {"doom2-thing", doom2_thing, ON(THING, 1)},
    {"never-spawns", never_spawns, ON(THING, 1)},
    {"thing-outside", thing_outside, ON(THING, 1)},
    {"stuck-in-wall", stuck_in_wall, ON(THING, 1)},
    {"stuck-in-thing", stuck_in_thing, ON(THING, 2)},
    {"wide-thing", wide_thing, ON(THING, 1)},
    {"no-player-start", no_player_start, ON_MAP},
    {"coop-starts", coop_starts, ON_MAP},
    {"deathmatch-starts", deathmatch_starts, ON_MAP},
    {"deathmatch-angle", deathmatch_angle, ON(THING, 1)},
    {"voodoo-doll", voodoo_doll, ON(THING, 0)},
    {0},
};
