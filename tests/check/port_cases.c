// What ports accept and the original does not; patches, UMAPINFO, and the tallies.
#include "check/rule_cases.h"
#include "nodeline/waivers.h"
#include "wad/wad_files.h"

static const uint8_t zeros[4096];

CASE(replaced_map)
{
    t->earlier_path = wad_to_file(trial_wad(t), "earlier.wad");
    t->s.map.name = ndl_name_of(broken ? "MAP01" : "MAP02");
}

CASE(left_out)
{
    need_zips();
    ndl_bytes game = iwad_of(COMPLETE_GAME);
    t->file = ZIP_OF(MEMBER("a.wad", game), MEMBER("b.wad", broken ? game : pwad_of("NOTE=x")));
    t->finds_iwad = true;
}

CASE(unused_waiver)
{
    static ndl_waivers *waivers; // They must outlast the check.
    ndl_error err;
    ndl_waivers_free(waivers);
    assert_ok(ndl_waivers_parse("w.txt",
                                text_bytes(broken ? "\ncoop-starts MAP02" : "\ncoop-starts MAP01"),
                                &waivers, &err));
    t->options.waivers = waivers;
}

CASE(flat_markers)
{
    trial_lump(t, broken ? "F_START" : "FF_START", (ndl_bytes){0});
    trial_lump(t, "MYFLAT", (ndl_bytes){zeros, sizeof zeros});
    trial_lump(t, "F_END", (ndl_bytes){0});
    trial_sector(t, EAST)->floor_flat = "MYFLAT";
}

CASE(sprite_markers)
{
    trial_lump(t, "S_START", (ndl_bytes){0});
    trial_lump(t, broken ? "COLUA0" : "TROOA0", trial_picture(8, 8, false));
    trial_lump(t, "S_END", (ndl_bytes){0});
}

CASE(picture_format)
{
    trial_lump(t, "LOW",
               broken ? text_bytes("\x89PNG\r\n\x1A\n and so on") : trial_picture(64, 72, false));
}

// With no IWAD's lump to compare with, these go by their names.
CASE(music_format)
{
    trial_lump(t, "D_RUNNIN",
               text_bytes(broken ? "OggS and a good deal more" : "MThd and a good deal more"));
}

CASE(sound_format)
{
    static const uint8_t sound[40] = {3, 0, 0x11, 0x2B, 32};
    trial_lump(t, "DSPISTOL",
               broken ? text_bytes("RIFF and a good deal more") : (ndl_bytes){sound, sizeof sound});
}

CASE(bad_animation_list)
{
    static const uint8_t end[] = {0xFF}, cut_short[] = {0, 'F', 'L', 'A', 'T'};
    t->options.target = NDL_TARGET_BOOM;
    trial_lump(t, "ANIMATED",
               broken ? (ndl_bytes){cut_short, sizeof cut_short} : (ndl_bytes){end, sizeof end});
}

CASE(bad_dehacked)
{
    trial_lump(t, "DEHACKED",
               text_bytes(broken ? PATCH("Thing 12\nHit pints = 5\n")
                                 : PATCH("Thing 12\nHit points = 5\n")));
}

// The candle's one frame.
CASE(frame_loop)
{
    trial_lump(t, "DEHACKED",
               text_bytes(broken ? PATCH("Frame 911\nDuration = 0\nNext frame = 911\n")
                                 : PATCH("Frame 911\nDuration = 1\nNext frame = 911\n")));
}

CASE(missing_sprite)
{
    trial_thing(t, 200, 200, IMP);
    trial_lump(t, "DEHACKED",
               text_bytes(broken ? PATCH("Frame 442\nSprite subnumber = 9\n")
                                 : PATCH("Frame 443\nSprite subnumber = 0\n")));
}

// The earlier file stands for the IWAD's list.
CASE(missing_sky)
{
    const texture_plan sky = {"SKY1", 64, 128, WALL_PATCH, 0, 1};
    ndl_lump stock = ndl_lump_of("TEXTURE1", texture_list(&sky, 1, true));
    t->earlier_path = wad_to_file(wad_of_lumps(&stock, 1), "stock.wad");
    trial_lump(t, "TEXTURE1", texture_list(&sky, !broken, true));
}

static void add_map_info(trial *t, const char *text)
{
    t->options.target = NDL_TARGET_BOOM;
    trial_lump(t, "UMAPINFO", text_bytes(text));
}

CASE(bad_map_info)
{
    add_map_info(t, broken ? "map MAP01 { partime = \"long\" }" : "map MAP01 { partime = 30 }");
}

CASE(bad_options)
{
    t->options.target = NDL_TARGET_MBF21;
    trial_lump(t, "OPTIONS", text_bytes(broken ? "\ncomp_ledgeblok 0\n" : "\ncomp_ledgeblock 0\n"));
}

CASE(misspelt_complevel)
{
    trial_lump(t, "COMPLVL", text_bytes(broken ? "mfb21" : "mbf21"));
}

CASE(missing_map)
{
    add_map_info(t, broken ? "map MAP01 { next = \"MAP02\" }" : "map MAP01 { next = \"MAP01\" }");
}

CASE(map_info_lump)
{
    add_map_info(t, broken ? "map MAP01 { skytexture = \"NOSKY\" }"
                           : "map MAP01 { skytexture = \"TALL\" }");
}

CASE(boss_action)
{
    enum { MANCUBUS = 67 };
    add_map_info(t, "map MAP01 { bossaction = Fatso, 23, 5 }");
    trial_thing(t, 400, 128, MANCUBUS);
    trial_sector(t, EAST)->tag = 5 + broken;
}

CASE(dead_effect)
{
    enum { FRICTION = 223, FRICTION_BIT = 256 };
    t->options.target = NDL_TARGET_BOOM;
    trial_special(t, WEST_WALL, FRICTION, 1);
    trial_sector(t, EAST)->tag = 1;
    trial_sector(t, EAST)->special = broken ? 0 : FRICTION_BIT;
}

static void put_in_closet(trial *t, bool broken, int type)
{
    trial_closet(t, 0);
    trial_thing(t, closet_middle(0).x, broken ? closet_middle(0).y : 200, type);
}

CASE(monster_unreachable)
{
    put_in_closet(t, broken, IMP);
}

CASE(item_unreachable)
{
    put_in_closet(t, broken, SOULSPHERE);
}

const rule_case port_cases[] = {
    {"replaced-map", replaced_map, ON(LUMP, 0)},
    {"left-out", left_out, ON_FILE},
    {"unused-waiver", unused_waiver, ON(TEXT_LINE, 2)},
    {"flat-markers", flat_markers, ON(LUMP, ANY_INDEX)},
    {"sprite-markers", sprite_markers, ON(LUMP, ANY_INDEX)},
    {"picture-format", picture_format, ON(LUMP, ANY_INDEX)},
    {"music-format", music_format, ON(LUMP, ANY_INDEX)},
    {"sound-format", sound_format, ON(LUMP, ANY_INDEX)},
    {"bad-animation-list", bad_animation_list, ON(LUMP, ANY_INDEX)},
    {"bad-dehacked", bad_dehacked, ON_FILE},
    {"frame-loop", frame_loop, ON_FILE},
    {"missing-sprite", missing_sprite, ON(THING, 1)},
    {"missing-sky", missing_sky, ON_MAP},
    {"bad-map-info", bad_map_info, ON(LUMP, ANY_INDEX)},
    {"bad-options", bad_options, ON(TEXT_LINE, 2)},
    {"bad-options", misspelt_complevel, ON_FILE},
    {"missing-map", missing_map, ON(LUMP, ANY_INDEX)},
    {"map-info-lump", map_info_lump, ON(LUMP, ANY_INDEX)},
    {"boss-action", boss_action, ON_MAP},
    {"dead-effect", dead_effect, ON(LINEDEF, WEST_WALL)},
    {"monster-unreachable", monster_unreachable, ON(THING, 1)},
    {"item-unreachable", item_unreachable, ON(THING, 1)},
    {0},
};
