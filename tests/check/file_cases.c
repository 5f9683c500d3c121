// Files, lumps and resources.
#include <stdio.h>
#include <unistd.h>

#include "check/rule_cases.h"
#include "wad/wad_files.h"

static const ndl_bytes marker = {0};

static ndl_bytes flat_bytes(void)
{
    static const uint8_t pixels[4096] = {1};
    return (ndl_bytes){pixels, sizeof pixels};
}

// The bytes of the trial's WAD, for the caller to change.
static uint8_t *own_file(trial *t)
{
    ndl_writer w = {0};
    ndl_bytes file = trial_wad(t)->file;
    ndl_write_bytes(&w, file.data, file.size);
    t->file = kept_bytes(&w);
    return (uint8_t *)t->file.data;
}

CASE(bad_directory)
{
    own_file(t);
    t->file.size -= broken;
}

CASE(lump_out_of_file)
{
    enum { LAST_SIZE_FIELD = 12 };
    trial_lump(t, "NOTE", text_bytes("text"));
    uint8_t *file = own_file(t);
    ndl_put_32(file + t->file.size - LAST_SIZE_FIELD, broken ? 100000 : 3);
}

CASE(bad_archive)
{
    need_zips();
    t->file = ZIP_OF(MEMBER("a.wad", trial_wad(t)->file));
    t->file.size -= broken ? 30 : 0;
}

CASE(damaged_member)
{
    need_zips();
    t->file = ZIP_OF(MEMBER("a.wad", trial_wad(t)->file),
                     {.name = "b.wad", .bytes = pwad_of("NOTE=x"), .wrong_crc = broken});
}

// The rest of the file is a hole, which takes no room on the disk.
CASE(unreadable)
{
    t->path = wad_to_file(trial_wad(t), "vast.wad");
    require(truncate(t->path, broken ? (off_t)1 << 31 : 100000) == 0);
}

CASE(duplicate_map)
{
    const ndl_wad *first = trial_wad(t);
    t->s.map.name = ndl_name_of(broken ? "MAP01" : "MAP02");
    t->wad = wad_joining(first, trial_wad(t));
}

CASE(too_many_lumps)
{
    static ndl_lump lumps[4047];
    for (size_t i = 0; i < NDL_COUNT(lumps); i++)
        lumps[i] = ndl_lump_of("EMPTY", marker);
    t->wad = wad_of_lumps(lumps, NDL_COUNT(lumps) - !broken);
}

CASE(missing_lump)
{
    t->wad = wad_without(trial_wad(t), broken ? "SIDEDEFS" : "REJECT");
}

CASE(lump_order)
{
    t->wad = wad_inserting(trial_wad(t), broken ? 9 : 11, "CREDITS", "me");
}

CASE(partial_record)
{
    static const uint8_t things[11] = {64, 0, 64, 0, 0, 0, 1, 0, 7};
    t->wad = wad_replacing(trial_wad(t), "THINGS", things, sizeof things - !broken);
}

CASE(map_name)
{
    t->s.map.name = ndl_name_of(broken ? "MAP01X" : "E1M1");
}

CASE(wrong_format)
{
    trial_as_hexen(t);
    t->options.target = broken ? NDL_TARGET_BOOM : NDL_TARGET_HEXEN;
}

CASE(unsupported_format)
{
    trial_lump(t, "LEAFS", marker);
    trial_lump(t, broken ? "LIGHTS" : "OTHER", marker);
}

CASE(map_too_large)
{
    size_t size = broken ? 4 * ((size_t)NDL_MAX_MAP_OBJECTS + 1) : 400;
    void *vertices = calloc(1, size);
    t->wad = wad_replacing(trial_wad(t), "VERTEXES", vertices, size);
    free(vertices);
}

CASE(empty_map)
{
    t->s.map.line_count = broken ? 0 : 1;
}

static void udmf_with(trial *t, const char *more)
{
    char text[1024];
    snprintf(text, sizeof text,
             "namespace = \"zdoom\";\nvertex { x = 0; y = 0; } vertex { x = 0; y = 99; }\n"
             "vertex { x = 99; y = 0; } sector { texturefloor = \"FLAT1\"; textureceiling = "
             "\"FLAT1\"; }\n"
             "sidedef { sector = 0; } linedef { v1 = 0; v2 = 1; sidefront = 0; }\n"
             "linedef { v1 = 1; v2 = 2; sidefront = 0; }\n"
             "linedef { v1 = 2; v2 = 0; sidefront = 0; %s }\n",
             more);
    t->wad = wad_of_textmap(text);
}

CASE(udmf_syntax)
{
    udmf_with(t, broken ? "comment = \"open;" : "comment = \"shut\";");
}

CASE(udmf_geometry)
{
    udmf_with(t, broken ? "sideback = \"none\";" : "sideback = -1;");
}

CASE(udmf_value)
{
    udmf_with(t, broken ? "blocking = \"yes\";" : "blocking = true;");
}

CASE(repeated_key)
{
    udmf_with(t, broken ? "v1 = 2;" : "id = 2;");
}

CASE(no_activation)
{
    udmf_with(t, broken ? "special = 11; arg0 = 1;" : "special = 11; arg0 = 1; playeruse = true;");
}

CASE(duplicate_lump)
{
    trial_lump(t, "NOTE", text_bytes("one"));
    trial_lump(t, broken ? "NOTE" : "NOTE2", text_bytes("two"));
}

CASE(duplicate_contents)
{
    trial_lump(t, "ONE", trial_picture(100, 100, false));
    trial_lump(t, "TWO", trial_picture(100, broken ? 100 : 101, false));
}

CASE(repeats_iwad)
{
    trial_lump(t, "WALL", trial_picture(64, 128, !broken));
}

CASE(overrides_iwad)
{
    trial_lump(t, broken ? "WALL" : "WALL2", trial_picture(64, 128, true));
}

static void add_texture(trial *t, texture_plan plan)
{
    trial_lump(t, "TEXTURE1", texture_list(&plan, 1, true));
}

CASE(unused_patch)
{
    add_texture(t, (texture_plan){"MINE", 64, 128, broken ? WALL_PATCH : EXTRA_PATCH, 0, 1});
    trial_lump(t, "PP_START", marker);
    trial_lump(t, "EXTRA", trial_picture(64, 128, false));
    trial_lump(t, "PP_END", marker);
}

CASE(unused_texture)
{
    add_texture(t, (texture_plan){"MINE", 64, 128, WALL_PATCH, 0, 1});
    trial_side(t, 0)->middle = broken ? "STARTAN2" : "MINE";
}

CASE(unused_flat)
{
    trial_lump(t, "FF_START", marker);
    trial_lump(t, "MINE", flat_bytes());
    trial_lump(t, "FF_END", marker);
    trial_sector(t, WEST)->floor_flat = broken ? "FLAT1" : "MINE";
}

CASE(bad_texture_list)
{
    ndl_bytes list = texture_list(NULL, 0, true);
    list.size -= broken ? 20 : 0;
    trial_lump(t, "TEXTURE1", list);
}

CASE(missing_patch)
{
    add_texture(t, (texture_plan){"MINE", 64, 128, EXTRA_PATCH, 0, 1});
    trial_lump(t, broken ? "OTHER" : "EXTRA", trial_picture(64, 128, false));
}

CASE(bad_patch)
{
    trial_lump(t, "LOW", broken ? text_bytes("no picture") : trial_picture(64, 80, false));
}

CASE(empty_column)
{
    add_texture(t, (texture_plan){"MINE", 128, 128, WALL_PATCH, 64 + broken, 2});
}

// With patches 32 apart, all but the first 32 columns have two.
CASE(texture_too_large)
{
    add_texture(t, (texture_plan){"MINE", 32 + 512 + broken, 128, WALL_PATCH, 32, 18});
}

CASE(bad_animation)
{
    trial_lump(t, "FF_START", marker);
    trial_lump(t, broken ? "NUKAGE3" : "NUKAGE1", flat_bytes());
    trial_lump(t, broken ? "NUKAGE1" : "NUKAGE3", flat_bytes());
    trial_lump(t, "FF_END", marker);
}

CASE(missing_switch)
{
    trial_lump(t, "TEXTURE1", texture_list(NULL, 0, !broken));
}

CASE(bad_sprite)
{
    const char *names[] = {"SS_START", "TROOB1",   "TROOB2B8",
                           "TROOB3B7", "TROOB4B6", broken ? "TROOA0" : "TROOB5",
                           "SS_END"};
    for (size_t i = 0; i < NDL_COUNT(names); i++)
        trial_lump(t, names[i], names[i][0] == 'S' ? marker : trial_picture(8, 8, false));
}

const rule_case file_cases[] = {
    {"bad-directory", bad_directory, ON_FILE},
    {"lump-out-of-file", lump_out_of_file, ON(LUMP, 11)},
    {"bad-archive", bad_archive, ON_FILE},
    {"damaged-member", damaged_member, ON(MEMBER, 1)},
    {"unreadable", unreadable, ON_FILE},
    {"duplicate-map", duplicate_map, ON(LUMP, 0)},
    {"too-many-lumps", too_many_lumps, ON_FILE},
    {"missing-lump", missing_lump, ON(LUMP, 0)},
    {"lump-order", lump_order, ON(LUMP, 9)},
    {"partial-record", partial_record, ON(LUMP, 1)},
    {"map-name", map_name, ON(LUMP, 0)},
    {"wrong-format", wrong_format, ON_MAP},
    {"unsupported-format", unsupported_format, ON(LUMP, 0)},
    {"map-too-large", map_too_large, ON(LUMP, 4)},
    {"empty-map", empty_map, ON_MAP},
    {"udmf-syntax", udmf_syntax, ON(TEXT_LINE, 6)},
    {"udmf-geometry", udmf_geometry, ON(LINEDEF, 2)},
    {"udmf-value", udmf_value, ON(LINEDEF, 2)},
    {"repeated-key", repeated_key, ON(LINEDEF, 2)},
    {"no-activation", no_activation, ON(LINEDEF, 2)},
    {"duplicate-lump", duplicate_lump, ON(LUMP, 11)},
    {"duplicate-contents", duplicate_contents, ON(LUMP, 12)},
    {"repeats-iwad", repeats_iwad, ON(LUMP, 11)},
    {"overrides-iwad", overrides_iwad, ON(LUMP, 11)},
    {"unused-patch", unused_patch, ON(LUMP, 13)},
    {"unused-texture", unused_texture, ON(TEXTURE, 88)},
    {"unused-flat", unused_flat, ON(LUMP, 12)},
    {"bad-texture-list", bad_texture_list, ON(LUMP, 11)},
    {"missing-patch", missing_patch, ON(TEXTURE, 88)},
    {"bad-patch", bad_patch, ON(TEXTURE, 2)},
    {"empty-column", empty_column, ON(TEXTURE, 88)},
    {"texture-too-large", texture_too_large, ON(TEXTURE, 88)},
    {"bad-animation", bad_animation, ON_FILE},
    {"missing-switch", missing_switch, ON_FILE},
    {"bad-sprite", bad_sprite, ON(LUMP, 15)},
    {0},
};
