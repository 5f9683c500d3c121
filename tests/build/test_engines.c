// Other engines play what we build. In each test a demo walks down a hall to its exit, and the
// engine's own statistics show that it arrived.
#include <stdio.h>
#include <unistd.h>

#include "build/building.h"

enum { WALK_TO_EXIT = 52, STEP_LENGTH = 128, STEP_COUNT = 8, STEP_HEIGHT = 16, HALL_WIDTH = 256 };

// A staircase, so a player who is put in the wrong sector meets a wall. Pillars force splits.
static const ndl_wad *staircase(void)
{
    sketch s = sketch_new();
    for (int i = 0; i < STEP_COUNT; i++) {
        int step = sketch_sector(&s, i * STEP_HEIGHT, 400), west = i * STEP_LENGTH,
            east = west + STEP_LENGTH;
        int across = sketch_line(&s, (point){west, 0}, (point){west, HALL_WIDTH}, step,
                                 i ? step - 1 : NO_SECTOR);
        s.map.lines[across].special = i == STEP_COUNT - 1 ? WALK_TO_EXIT : 0;
        sketch_line(&s, (point){west, HALL_WIDTH}, (point){east, HALL_WIDTH}, step, NO_SECTOR);
        sketch_line(&s, (point){east, 0}, (point){west, 0}, step, NO_SECTOR);
        int y = i % 2 ? 10 : 170;
        sketch_polygon(
            &s, (const point[]){{west + 21, y}, {west + 50, y + 67 + i}, {west + 103, y + 9}}, 3,
            NO_SECTOR, step);
    }
    int end = STEP_COUNT * STEP_LENGTH;
    sketch_line(&s, (point){end, HALL_WIDTH}, (point){end, 0}, STEP_COUNT - 1, NO_SECTOR);
    sketch_thing(&s, (point){48, HALL_WIDTH / 2}, 1);
    return wad_of_sketch(s);
}

static const char *demo_of_a_run(void)
{
    enum { VERSION = 109, SKILL = 2, TICS = 100, RUN = 50, END = 0x80 };
    ndl_writer w = {0};
    ndl_write_bytes(&w, (const uint8_t[]){VERSION, SKILL, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0}, 13);
    for (int tic = 0; tic < TICS; tic++)
        ndl_write_32(&w, RUN);
    ndl_write_8(&w, END);
    const char *path = scratch_file("run.lmp", w.data, w.size);
    ndl_writer_free(&w);
    return path;
}

#define STATISTICS "levelstat.txt"

typedef struct engine {
    const char *name;
    const char *options[7]; // To write STATISTICS, and to spend little time on showing frames.
} engine;

static const engine chocolate = {"chocolate-doom", {"-statdump", STATISTICS, "-noblit", "-nogui"}};
// It ignores GL lumps at the compatibility level of the demo.
static const engine dsda = {
    "dsda-doom",
    {"-levelstat", "-complevel", "17", "-geom", "320x200w", "-assign", "render_wipescreen=0"}};
static const engine woof = {"woof", {"-levelstat", "-nodraw", "-nogui"}};

static bool reaches_the_exit(engine e, const ndl_wad *wad)
{
    const char *iwad = freedoom_path("freedoom2"), *program = installed_program(e.name);
    const char *home = scratch_path(""), *statistics = scratch_path(STATISTICS);
    require(!setenv("SDL_VIDEODRIVER", "dummy", 1) && !setenv("SDL_AUDIODRIVER", "dummy", 1) &&
            !setenv("HOME", home, 1) && !setenv("XDG_DATA_HOME", home, 1) &&
            !setenv("XDG_CONFIG_HOME", home, 1) && !chdir(home));
    remove(statistics);
    enum { COMMON = 10 };
    const char *argv[COMMON + NDL_COUNT(e.options) + 1] = {"timeout",
                                                           "60",
                                                           program,
                                                           "-iwad",
                                                           iwad,
                                                           "-file",
                                                           wad_to_file(wad, "stairs.wad"),
                                                           "-timedemo",
                                                           demo_of_a_run(),
                                                           "-nosound"};
    memcpy(argv + COMMON, e.options, sizeof e.options);
    run_program(argv);
    if (!file_exists(statistics))
        return false;
    ndl_buffer text = read_file(statistics);
    bool finished =
        strstr((const char *)text.data, "MAP01") || strstr((const char *)text.data, "E1M1");
    ndl_buffer_free(&text);
    return finished;
}

static void assert_plays(engine e, const ndl_node_format *formats, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!reaches_the_exit(e, built_with(staircase(), only_format(formats[i]))))
            fail_test(__FILE__, __LINE__, "%s fails with %s nodes", e.name,
                      ndl_node_format_name(formats[i]));
}

TEST(chocolate_doom_plays_vanilla_nodes)
{
    assert_plays(chocolate, (const ndl_node_format[]){NDL_NODES_VANILLA}, 1);
}

TEST(the_run_does_depend_on_the_nodes)
{
    const ndl_wad *wad = built_with(staircase(), only_format(NDL_NODES_VANILLA));
    const ndl_tree *tree = tree_in(wad);
    uint32_t third_step = ndl_tree_locate(tree, 260 * NDL_UNIT, 128 * NDL_UNIT), top_seg = 0;
    while (tree->segs[top_seg].line != map_in(wad)->line_count - 1)
        top_seg++;
    wad = wad_patching(wad_patching(wad, "SSECTORS", 4 * third_step, 1), "SSECTORS",
                       4 * third_step + 2, (uint16_t)top_seg);
    assert_false(reaches_the_exit(chocolate, wad));
}

TEST(dsda_doom_plays_every_format_that_it_knows)
{
    static const ndl_node_format formats[] = {NDL_NODES_VANILLA, NDL_NODES_DEEPBSP, NDL_NODES_XNOD,
                                              NDL_NODES_ZNOD, NDL_NODES_GL_V2};
    assert_plays(dsda, formats, NDL_COUNT(formats));
}

TEST(woof_plays_every_format_that_it_knows)
{
    static const ndl_node_format formats[] = {NDL_NODES_VANILLA, NDL_NODES_DEEPBSP, NDL_NODES_XNOD,
                                              NDL_NODES_ZNOD};
    assert_plays(woof, formats, NDL_COUNT(formats));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chocolate_doom_plays_vanilla_nodes),
        cmocka_unit_test(the_run_does_depend_on_the_nodes),
        cmocka_unit_test(dsda_doom_plays_every_format_that_it_knows),
        cmocka_unit_test(woof_plays_every_format_that_it_knows),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}
