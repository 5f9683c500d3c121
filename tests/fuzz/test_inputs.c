// The fuzzers' seeds. If FUZZ_SEEDS names a folder, each is also saved there as TARGET-N.
#include <stdio.h>

#include "assets/artwork.h"
#include "base/memory.h"
#include "fuzz/targets.h"
#include "nodeline/build.h"
#include "nodeline/file.h"
#include "nodeline/image.h"
#include "support/sketch.h"

#define LITERAL(text) ((ndl_bytes){(const uint8_t *)(text), sizeof(text) - 1})

static fuzz_function *target_called(const char *name, size_t length)
{
    const fuzz_target *target = fuzz_targets;
    while (target->name &&
           (strlen(target->name) != length || strncmp(target->name, name, length) != 0))
        target++;
    require(target->run);
    return target->run;
}

// A seed that is refused would test only the refusal.
static void seed(const char *target, ndl_bytes input)
{
    static int count;
    if (!target_called(target, strlen(target))(input))
        fail_test(__FILE__, __LINE__, "seed %d is refused by the target %s", count, target);
    const char *folder = getenv("FUZZ_SEEDS");
    char path[4096];
    snprintf(path, sizeof path, "%s/%s-%d", folder ? folder : "", target, count++);
    ndl_error err;
    if (folder)
        assert_ok(ndl_file_write(path, input, &err));
}

static void seed_and_free(const char *target, ndl_buffer input)
{
    seed(target, ndl_buffer_bytes(input));
    ndl_buffer_free(&input);
}

// With a door, a lift, a grating, a slanted pillar and an imp.
static ndl_buffer small_level(void)
{
    const point pillar[] = {{150, 150}, {140, 200}, {190, 210}};
    sketch s = sketch_two_rooms();
    sketch_polygon(&s, pillar, 3, NO_SECTOR, 0);
    int lift = sketch_box(&s, (point){100, 100}, (point){130, 140}, sketch_sector(&s, 8, 128), 0);
    s.map.lines[3].special = 1;
    s.map.lines[lift].special = 88;
    s.map.lines[lift].tag = s.map.sectors[2].tag = 1;
    s.map.sides[s.map.lines[3].side[NDL_FRONT]].middle = "STARTAN2";
    s.map.sectors[1].ceiling_flat = "F_SKY1";
    sketch_thing(&s, (point){220, 128}, 3001);
    ndl_buffer file = sketch_encode(&s);
    sketch_free(&s);
    return file;
}

// The small level, built, followed by the lumps of `more`.
static ndl_buffer built_level(ndl_node_format format, ndl_bytes more)
{
    bool is_gl = ndl_node_format_is_gl(format);
    ndl_build_options options = {.nodes = {.choice = NDL_CHOICE_NONE}};
    *(is_gl ? &options.gl_nodes : &options.nodes) = (ndl_node_request){NDL_CHOICE_EXACTLY, format};
    ndl_buffer source = small_level(), file;
    ndl_wad *wad, *others;
    ndl_build *build;
    ndl_error err;
    assert_ok(ndl_wad_parse("level", ndl_buffer_bytes(source), NULL, &wad, &err));
    assert_ok(ndl_wad_parse("more", more, NULL, &others, &err));
    assert_ok(ndl_build_wad(wad, &options, &build, &err));
    ndl_lump lumps[64];
    memcpy(lumps, build->lumps, build->lump_count * sizeof *lumps);
    memcpy(lumps + build->lump_count, others->lumps, others->lump_count * sizeof *lumps);
    assert_ok(ndl_wad_encode(false, lumps, build->lump_count + others->lump_count, &file, &err));
    ndl_build_free(build);
    ndl_wad_close(others);
    ndl_wad_close(wad);
    ndl_buffer_free(&source);
    return file;
}

TEST(levels_in_every_format_are_accepted)
{
    ndl_buffer level = small_level();
    seed("wad", ndl_buffer_bytes(level));
    seed_and_free("map", level);
    for (ndl_node_format format = 0; format < NDL_NODE_FORMAT_COUNT; format++)
        seed_and_free("nodes", built_level(format, pwad_of("NOTE=a")));
    seed_and_free("nodes", read_file(source_path("tests/game/scenarios/zoo.wad")));
    seed_and_free("map", read_file(source_path("tests/game/scenarios/odd-floors.wad")));
    seed("udmf",
         LITERAL(
             "namespace=\"zdoom\"; /* A room. */ vertex{x=0;y=0.5;} vertex{x=-3e1;y=0x40;}\n"
             "vertex{x=64.25;y=64;} vertex{x=9;y=40;} sidedef{sector=0;texturemiddle=\"A\\\"\";}\n"
             "linedef{v1=0;v2=1;sidefront=0;special=1;arg0=1;} linedef{v1=1;v2=2;sidefront=0;}\n"
             "linedef{v1=2;v2=0;sidefront=0;id=900;} // Precious.\n"
             "linedef{v1=0;v2=3;sidefront=0;sideback=0;twosided=true;}\n"
             "sector{heightceiling=99;texturefloor=\"F\";textureceiling=\"F\";}\n"
             "thing{x=8;y=50;type=1;skill4=true;single=true;}\n"
             "thing{x=1;y=9;type=9300;angle=1;} thing{x=20;y=50;type=9301;angle=1;}\n"));
}

TEST(a_zip_is_accepted)
{
    need_zips();
    ndl_buffer level = small_level();
    seed("wad", ZIP_OF({.name = "maps/map01.wad", .bytes = ndl_buffer_bytes(level)},
                       MEMBER("flats/a.lmp", text_bytes("flat"))));
    ndl_buffer_free(&level);
}

TEST(pictures_are_accepted)
{
    static const texture_recipe recipes[] = {{"FIRST", 8, 8, 1, {{0, 0, 0}}},
                                             {"STARTAN2", 16, 20, 2, {{0, -2, 0}, {5, 4, 0}}},
                                             {"SKY1", 8, 8, 1, {{0, 0, 0}}}};
    ndl_bytes picture = patch_of(8, 12, row_pixels, 1);
    ndl_bytes artwork =
        WAD_OF(false, {"PNAMES", patch_names_of("WALL")},
               {"TEXTURE1", texture_list_of(recipes, NDL_COUNT(recipes), false)}, {"WALL", picture},
               {"S_START", {0}}, {"TROOA0", picture}, {"TROOB0C0", picture}, {"PISGA0", picture},
               {"S_END", {0}}, {"F_START", {0}}, {"FLAT1", text_bytes("short")}, {"F_END", {0}},
               {"PLAYPAL", text_bytes("short")}, {"COLORMAP", text_bytes("short")});
    seed_and_free("pictures", built_level(NDL_NODES_VANILLA, artwork));
    seed("boom_lumps", LITERAL("\0B\0\0\0\0\0\0\0\0A\0\0\0\0\0\0\0\0\6\0\0\0\xFF"));
    seed("boom_lumps", LITERAL("A\0\0\0\0\0\0\0\0B\0\0\0\0\0\0\0\0\3\0"));
    ndl_buffer png;
    ndl_error err;
    ndl_image image = {NDL_PIXELS_RGB, 2, 2, 6, (uint8_t[12]){1, 2, 3, 4, 5}};
    assert_ok(ndl_png_encode(&image, NULL, &png, &err));
    seed_and_free("boom_lumps", png);
}

TEST(patches_demos_and_saves_are_accepted)
{
    seed("dehacked",
         LITERAL("Patch File for DeHackEd v3.0\nDoom version = 19\nPatch format = 6\n\n"
                 "Thing 1 (Player)\nHit points = 9\nBits = SOLID+SHOOTABLE\nWidth = 65536\n\n"
                 "Thing 12\nInitial frame = 444\nSpeed = 30\nMass = 1\n\n"
                 "Frame 13\nDuration = 0\nNext frame = 14\nSprite number = 3\n\n"
                 "Pointer 9 (Frame 14)\nCodep Frame = 22\n\nWeapon 1\nAmmo type = 2\n\n"
                 "Ammo 0\nMax ammo = 9\n\nMisc 0\nInitial Health = 50\n\nText 4 4\nTROOPOSS\n"
                 "[STRINGS]\nGOTARMOR = a\\\n b\n\n[CODEPTR]\nFRAME 444 = Explode\n\n[PARS]\npar 1 "
                 "9\n"));
    seed("demo",
         LITERAL("\x6d\3\1\1\1\0\1\0\0\1\1\0\0\x32\0\4\1\x32\5\0\2\x19\0\0\x81\0\0\0\x0c\x80"));

    ndl_game *game;
    ndl_buffer saved;
    ndl_error err;
    const ndl_command firing[NDL_MAX_PLAYERS] = {{.buttons = NDL_BUTTON_FIRE}};
    assert_ok(ndl_game_create(fuzz_zoo(), &(ndl_rules){.skill = 4, .map = 1, .players = 1},
                              (ndl_listener){0}, &game, &err));
    for (int tic = 0; tic < 70; tic++)
        assert_ok(ndl_game_step(game, firing, &err));
    assert_ok(ndl_game_save(game, &saved, &err));
    saved.size -= 4;
    seed_and_free("save", saved);
    ndl_game_free(game);
}

TEST(the_inputs_of_booms_rules_and_later_are_accepted)
{
    seed("rule_sets",
         LITERAL("mbf21\nplayer_helpers 3\nmonkeys 1\nfriend_distance 9\n-file \"a\" b"));
    seed("rule_sets",
         LITERAL(
             "Thing 12\nBits = SOLID+SHOOTABLE+FRIEND+BOUNCES+TOUCHY\n"
             "MBF21 Bits = RIP+LOGRAV\nSplash group = 1\nDropped item = 300\n\n"
             "Thing 300\nInitial frame = 5000\nSpeed = 65536\nBits = MISSILE\n\n"
             "Frame 5000\nDuration = 2\nNext frame = 5000\nArgs1 = 9\nArgs2 = 65536\n\n"
             "Frame 444\nArgs1 = 300\nUnknown 1 = 46\n\nFrame 14\nArgs1 = 300\n\n"
             "Weapon 1\nAmmo per shot = 2\nMBF21 Bits = SILENT\n\n"
             "[CODEPTR]\nFRAME 5000 = SeekTracer\nFRAME 444 = SpawnObject\nFRAME 446 = Mushroom\n"
             "FRAME 14 = WeaponProjectile\n\n[SPRITES]\n400 = POSS\n"));
    seed_and_free("demo", read_file(source_path("tests/game/scenarios/ice-c9.lmp")));
    seed_and_free("demo", read_file(source_path("tests/game/scenarios/friends-c11.lmp")));
    seed_and_free("demo", read_file(source_path("tests/game/scenarios/ripper-c21.lmp")));
    seed_and_free("nodes",
                  read_file(source_path("tests/game/scenarios/boom-belts-controlled.wad")));
    seed_and_free("nodes", read_file(source_path("tests/game/scenarios/boom-stairs.wad")));
}

TEST(streams_and_texts_are_accepted)
{
    // Two trees of 64 six-bit codes, then the literal "A". The nine-bit codes 'A', 'B' and 257.
    seed("implode", LITERAL("\1\0\0\3\xf5\xf5\xf5\xf5\3\xf5\xf5\xf5\xf5\x83\0"));
    seed("shrink", LITERAL("\4\0\x41\x84\x04\x04"));
    seed("music", LITERAL("MUS\x1a\x0d\0\x10\0\1\0\0\0\0\0\0\0"
                          "\x40\0\x1e\x90\xbc\x64\x10\x20\x80\x00\x3c\x60\0"));
    seed(
        "music",
        LITERAL(
            "MThd\0\0\0\6\0\1\0\1\0\x64MTrk\0\0\0\x40\0\xC0\5\0\x90\x45\x7F\1\xE0\0\0\0\x99\x24\x40"
            "\0\xFF\x51\3\0\1\0\1\xFF\x2F\0\x0C\0\0\0LOOP_END=1:2"));
    seed("map_info", LITERAL("map MAP01 { levelname = \"A\" next = \"MAP03\" partime = 5 /* c */\n"
                             "intertext = \"a\", \"b\" episode = \"M_X\", \"N\", \"n\" bossaction "
                             "= Fatso, 23, 666 endgame = true }"));
    seed("language", LITERAL("[enu default] // c\nA = \"a\\n\" \"b\";$ifgame(doom) B=\"c\";[fr]"));
    seed("map_info", LITERAL("MAP01\n1 D_DEAD\n2 D_DOOM\n"));
    seed("sound", LITERAL("\3\0\x11\x2b\x40\0\0\0"
                          "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"));
    seed("sound",
         LITERAL("RIFF\x2c\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x11\x2b\0\0\x22\x56\0\0\2\0\x10\0"
                 "data\x08\0\0\0stuvwxyz"));
    seed("checker",
         LITERAL("map 7 \"x\" /* c */ { map07special }\nTexture optional \"WALL\", 8, 8 {}\n"));
#ifdef NDL_WITH_JANSSON
    seed_and_free("checker", read_file(source_path("tests/check/fixtures/findings-2e458dd.json")));
#endif
    seed_and_free("packets", fuzz_honest_packets());
    seed_and_free("text", read_file(source_path("examples/project.txt")));
    seed("text", LITERAL("map\tx\ty\tz\tangle\tthings\nMAP01\t1\t-2\t3\t4\t1\n"));
    seed_and_free("text", read_file(source_path("tests/check/fixtures/waivers-1.txt")));
    seed_and_free("text", read_file(source_path("tests/play/fixtures/settings-1.cfg")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_in_every_format_are_accepted),
        cmocka_unit_test(a_zip_is_accepted),
        cmocka_unit_test(pictures_are_accepted),
        cmocka_unit_test(patches_demos_and_saves_are_accepted),
        cmocka_unit_test(the_inputs_of_booms_rules_and_later_are_accepted),
        cmocka_unit_test(streams_and_texts_are_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
