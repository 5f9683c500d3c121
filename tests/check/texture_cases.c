// Textures and flats on the map.
#include "check/rule_cases.h"
#include "wad/wad_files.h"

CASE(missing_on_a_step)
{
    trial_side(t, broken ? OPENING_FRONT : OPENING_BACK)->lower = "-";
}

CASE(missing_once_a_floor_moves)
{
    trial_sector(t, EAST)->floor = 0;
    trial_sector(t, EAST)->tag = 1;
    trial_island(t, (point){400, 100}, 32, -64, 128, EAST);
    trial_side(t, OPENING_BACK)->lower = "-";
    trial_special(t, WEST_WALL, broken ? LOWER_FLOOR : RAISE_TO_NEXT, 1);
}

CASE(missing_between_skies)
{
    *trial_sector(t, EAST) = (ndl_sector){0, UNITS(100), "FLAT1", "F_SKY1", 160, 0, 0, 0};
    trial_sector(t, WEST)->ceiling_flat = broken ? "FLAT1" : "F_SKY1";
    trial_side(t, OPENING_FRONT)->upper = "-";
}

CASE(missing_as_the_first_texture)
{
    trial_side(t, WEST_WALL)->middle = broken ? "FIRST" : "SW1OWN";
}

CASE(hyphen_texture)
{
    trial_side(t, OPENING_BACK)->middle = broken ? "-GRATE" : "-";
}

CASE(unknown_texture)
{
    trial_side(t, OPENING_BACK)->upper = broken ? "STARTN2" : "startan2";
}

CASE(missing_flat)
{
    trial_sector(t, EAST)->ceiling_flat = broken ? "-" : "FLAT2";
}

CASE(unknown_flat)
{
    trial_sector(t, EAST)->floor_flat = broken ? "FLAT3" : "FLAT2";
}

CASE(hidden_flat)
{
    trial_lump(t, broken ? "FLAT1" : "FLAT2", text_bytes("a note"));
}

CASE(unseen_texture)
{
    trial_side(t, OPENING_FRONT)->upper = trial_side(t, OPENING_BACK)->upper = "-";
    trial_side(t, OPENING_BACK)->lower = broken ? "STARTAN2" : "-";
}

// Only the texture's right half has two patches.
CASE(medusa)
{
    sketch_line(&t->s, (point){100, 200}, (point){132, 200}, WEST, WEST);
    trial_side(t, 8)->middle = "LAYERED";
    trial_side(t, 8)->x_offset = UNITS(broken);
}

CASE(see_through_wall)
{
    trial_side(t, broken ? WEST_WALL : OPENING_FRONT)->middle = "GRATE";
}

// Unpegged, the step shows rows 112 to 127 of a texture that has 72.
CASE(tutti_frutti)
{
    trial_side(t, OPENING_FRONT)->lower = "SHORT";
    trial_line(t, OPENING)->flags |= broken ? NDL_LINE_LOWER_UNPEGGED : 0;
}

CASE(tall_texture)
{
    trial_side(t, WEST_WALL)->middle = "TALL";
    trial_sector(t, WEST)->ceiling = UNITS(128 + broken);
}

CASE(texture_width)
{
    trial_side(t, WEST_WALL)->middle = broken ? "ODD" : "SW1OWN";
}

CASE(misaligned_texture)
{
    const point corners[] = {{0, 0}, {0, 100}, {0, 256}, {256, 256}, {256, 0}};
    sketch_free(&t->s);
    sketch_polygon(&t->s, corners, NDL_COUNT(corners), sketch_sector(&t->s, 0, 128), NO_SECTOR);
    trial_thing(t, 64, 64, 1);
    trial_side(t, 1)->x_offset = UNITS(broken ? 0 : 100 + 128);
}

CASE(dead_switch)
{
    trial_side(t, EXIT_WALL + 1)->middle = broken ? "SW1OWN" : "SW1BRCOM";
}

const rule_case texture_cases[] = {
    {"missing-texture", missing_on_a_step, ON(SIDEDEF, OPENING_FRONT)},
    {"missing-texture", missing_once_a_floor_moves, ON(SIDEDEF, OPENING_BACK)},
    {"missing-texture", missing_between_skies, ON(SIDEDEF, OPENING_FRONT)},
    {"missing-texture", missing_as_the_first_texture, ON(SIDEDEF, WEST_WALL)},
    {"hyphen-texture", hyphen_texture, ON(SIDEDEF, OPENING_BACK)},
    {"unknown-texture", unknown_texture, ON(SIDEDEF, OPENING_BACK)},
    {"missing-flat", missing_flat, ON(SECTOR, EAST)},
    {"unknown-flat", unknown_flat, ON(SECTOR, EAST)},
    {"hidden-flat", hidden_flat, ON(SECTOR, WEST)},
    {"unseen-texture", unseen_texture, ON(SIDEDEF, OPENING_BACK)},
    {"medusa", medusa, ON(SIDEDEF, 8)},
    {"see-through-wall", see_through_wall, ON(SIDEDEF, WEST_WALL)},
    {"tutti-frutti", tutti_frutti, ON(SIDEDEF, OPENING_FRONT)},
    {"tall-texture", tall_texture, ON(SIDEDEF, WEST_WALL)},
    {"texture-width", texture_width, ON(SIDEDEF, WEST_WALL)},
    {"misaligned-texture", misaligned_texture, ON(SIDEDEF, 1)},
    {"dead-switch", dead_switch, ON(LINEDEF, EXIT_WALL)},
    {0},
};
