// What only maps in Hexen's format have.
#include "check/rule_cases.h"
#include "wad/wad_files.h"

enum { START_LINE = 1, ROTATE = 2, EXPLICIT_LINE = 5, BUILD_STAIRS = 27, RUN_SCRIPT = 80 };
enum { ANCHOR = 3000, SPOT = 3001, MAP_SPOT = 9001 };

CASE(unknown_thing_special)
{
    trial_as_hexen(t);
    trial_thing(t, 200, 200, MAP_SPOT)->special = broken ? 200 : 75;
}

CASE(entry_point)
{
    trial_as_hexen(t);
    trial_thing(t, 200, 200, 1)->args[0] = 7 + broken;
}

CASE(id_limit)
{
    trial_as_hexen(t);
    for (int i = 0; i < 200 + broken; i++)
        trial_thing(t, 200, 200, MAP_SPOT)->id = 1;
}

CASE(stair_limit)
{
    enum { FIRST_STEP = 26 };
    trial_as_hexen(t);
    trial_sector(t, EAST)->tag = 1;
    trial_special(t, WEST_WALL, BUILD_STAIRS, 1);
    for (int i = 0; i < 31 + broken; i++)
        trial_sector(t,
                     trial_island(t, (point){270 + i % 8 * 20, 20 + i / 8 * 20}, 8, 16, 128, EAST))
            ->special = FIRST_STEP;
}

CASE(animation_limit)
{
    trial_as_hexen(t);
    ndl_writer text = {0};
    for (int i = 0; i < 20 + broken; i++)
        ndl_write_text(&text, "flat x_001\r\n  pic 1 tics 5\r\n; flat\r\n");
    trial_lump(t, "ANIMDEFS", kept_bytes(&text));
}

// In a closet of its own number, to start at `x`. Returns its first linedef.
static int add_polyobject(trial *t, int number, int x)
{
    trial_as_hexen(t);
    point m = closet_middle(number);
    int closet = trial_closet(t, number);
    int first =
        sketch_box(&t->s, (point){m.x - 8, m.y - 8}, (point){m.x + 8, m.y + 8}, NO_SECTOR, closet);
    trial_special(t, first, START_LINE, number);
    trial_thing(t, m.x, m.y, ANCHOR)->angle = number;
    trial_thing(t, x, 200, SPOT)->angle = number;
    return first;
}

CASE(polyobject_incomplete)
{
    add_polyobject(t, 1, 200);
    t->s.map.things[1].type = broken ? MAP_SPOT : ANCHOR;
}

CASE(polyobject_duplicate)
{
    add_polyobject(t, 1, 200);
    trial_thing(t, 400, 200, broken ? SPOT : MAP_SPOT)->angle = 1;
}

CASE(polyobject_unclosed)
{
    add_polyobject(t, 1, 200);
    t->s.map.line_count -= broken;
}

CASE(unknown_polyobject)
{
    add_polyobject(t, 1, 200);
    trial_special(t, WEST_WALL, ROTATE, 1 + broken);
}

CASE(polyobject_limit)
{
    trial_special(t, add_polyobject(t, 1, 200), 0, 0);
    for (int i = 0; i < 64 + broken; i++) {
        int line =
            sketch_line(&t->s, (point){2 * i, 400}, (point){2 * i + 2, 400}, WEST, NO_SECTOR);
        trial_special(t, line, EXPLICIT_LINE, 1);
    }
}

CASE(polyobject_crowded)
{
    add_polyobject(t, 1, 400);
    add_polyobject(t, 2, broken ? 420 : 200);
}

// One open script, number 7, that sets a local variable.
static void add_script(trial *t, int variable)
{
    enum { PUSH_NUMBER = 3, SET_LOCAL = 25, TERMINATE = 1 };
    const int32_t words[] = {28, PUSH_NUMBER, 99, SET_LOCAL, variable, TERMINATE, 1, 1007, 8, 0, 0};
    ndl_writer w = {0};
    ndl_write_bytes(&w, "ACS", 4);
    for (size_t i = 0; i < NDL_COUNT(words); i++)
        ndl_write_32(&w, words[i]);
    trial_as_hexen(t);
    t->behavior = kept_bytes(&w);
}

CASE(unknown_script)
{
    add_script(t, 0);
    trial_special(t, WEST_WALL, RUN_SCRIPT, 7 + broken);
}

CASE(unknown_script_name)
{
    static const char names[] = "ACSe\x08\0\0\0SNAM\x0D\0\0\0\1\0\0\0\x08\0\0\0Lift";
    ndl_writer text = {0};
    ndl_write_format(&text,
                     "namespace = \"zdoom\"; thing { x = 0; y = 0; type = 3001; special = 80; "
                     "arg0str = \"%s\"; }",
                     broken ? "lif" : "lift");
    const ndl_lump lumps[] = {
        ndl_lump_of("MAP01", (ndl_bytes){0}), ndl_lump_of("TEXTMAP", kept_bytes(&text)),
        ndl_lump_of("BEHAVIOR", (ndl_bytes){(const uint8_t *)names, sizeof names}),
        ndl_lump_of("ENDMAP", (ndl_bytes){0})};
    t->wad = wad_of_lumps(lumps, NDL_COUNT(lumps));
}

CASE(bad_behavior)
{
    add_script(t, 0);
    t->behavior.size -= broken ? 8 : 0;
}

CASE(script_variables)
{
    add_script(t, 9 + broken);
}

CASE(deferred_limit)
{
    trial_as_hexen(t);
    for (int i = 0; i < 20 + broken; i++) {
        int line =
            sketch_line(&t->s, (point){100 + 4 * i, 200}, (point){100 + 4 * i, 210}, WEST, WEST);
        trial_special(t, line, RUN_SCRIPT, i + 1);
        trial_line(t, line)->args[1] = 2;
    }
}

const rule_case hexen_cases[] = {
    {"unknown-thing-special", unknown_thing_special, ON(THING, 1)},
    {"entry-point", entry_point, ON(THING, 1)},
    {"id-limit", id_limit, ON_MAP},
    {"stair-limit", stair_limit, ON(LINEDEF, WEST_WALL)},
    {"animation-limit", animation_limit, ON(LUMP, 12)},
    {"polyobject-incomplete", polyobject_incomplete, ON(THING, 2)},
    {"polyobject-duplicate", polyobject_duplicate, ON(THING, 3)},
    {"polyobject-unclosed", polyobject_unclosed, ON(LINEDEF, 11)},
    {"unknown-polyobject", unknown_polyobject, ON(LINEDEF, WEST_WALL)},
    {"polyobject-limit", polyobject_limit, ON(LINEDEF, 15 + 64)},
    {"polyobject-crowded", polyobject_crowded, ON(THING, 4)},
    {"unknown-script", unknown_script, ON(LINEDEF, WEST_WALL)},
    {"unknown-script", unknown_script_name, ON(THING, 0)},
    {"bad-behavior", bad_behavior, ON(LUMP, 11)},
    {"script-variables", script_variables, ON(LUMP, 11)},
    {"deferred-limit", deferred_limit, ON_MAP},
    {0},
};
