#include "corridor.h"

#include "base/memory.h"
#include "map/wad_editing.h"

static struct {
    ndl_stack *stack;
    ndl_content *content;
    ndl_playtest *playtest;
} last;

static int add_sector(sketch *s, room r)
{
    int sector = sketch_sector(s, r.floor, r.ceiling);
    s->map.sectors[sector].special = r.sector_special;
    s->map.sectors[sector].tag = r.sector_tag;
    return sector;
}

sketch corridor_of(const room *rooms, size_t count)
{
    sketch s = sketch_new();
    int x = 0;
    for (int i = 0; i < (int)count; x += rooms[i++].length) {
        add_sector(&s, rooms[i]);
        point north = {x, CORRIDOR_WIDTH}, south = {x, 0};
        int line = i ? sketch_line(&s, north, south, i - 1, i)
                     : sketch_line(&s, south, north, 0, NO_SECTOR);
        s.map.lines[line].special = rooms[i].special;
        s.map.lines[line].tag = rooms[i].tag;
    }
    int exit =
        sketch_line(&s, (point){x, CORRIDOR_WIDTH}, (point){x, 0}, (int)count - 1, NO_SECTOR);
    s.map.lines[exit].special = 11;
    x = 0;
    for (int i = 0; i < (int)count; x += rooms[i++].length) {
        int east = x + rooms[i].length;
        sketch_line(&s, (point){x, CORRIDOR_WIDTH}, (point){east, CORRIDOR_WIDTH}, i, NO_SECTOR);
        sketch_line(&s, (point){east, 0}, (point){x, 0}, i, NO_SECTOR);
    }
    sketch_thing(&s, (point){64, 64}, 1);
    return s;
}

int add_box(sketch *s, point low, int size, room inside, int outside)
{
    return sketch_box(s, low, (point){low.x + size, low.y + size}, add_sector(s, inside), outside);
}

const char *save_heretic_iwad(void)
{
    static const char *const names[] = {"E2M1",    "EXTENDED", "TINTTAB",
                                        "F_START", "F_SKY1",   "F_END"};
    static const uint8_t flat[64 * 64];
    sketch s = CORRIDOR(HALL);
    s.map.name = ndl_name_of("E1M1");
    const ndl_wad *map = wad_of_sketch(s);
    ndl_lump lumps[NDL_COUNT(names) + 16];
    uint32_t count = 0;
    for (; count < map->lump_count; count++)
        lumps[count] = map->lumps[count];
    for (size_t i = 0; i < NDL_COUNT(names); i++)
        lumps[count++] =
            ndl_lump_of(names[i], (ndl_bytes){flat, strcmp(names[i], "F_SKY1") ? 0 : sizeof flat});
    ndl_buffer file;
    ndl_error err;
    assert_ok(ndl_wad_encode(true, lumps, count, &file, &err));
    const char *path = scratch_file("heretic.wad", file.data, file.size);
    ndl_buffer_free(&file);
    return path;
}

static void forget(void)
{
    ndl_playtest_free(last.playtest);
    ndl_content_free(last.content);
    ndl_stack_close(last.stack);
    memset(&last, 0, sizeof last);
}

const ndl_playtest_result *playtest_sketch(sketch *s, ndl_playtest_options options)
{
    forget();
    ndl_error err;
    const char *path = sketch_save(s, "corridor.wad");
    ndl_name name = s->map.name;
    const char *iwad = name.text[0] == 'E' ? save_heretic_iwad() : freedoom_path("freedoom2");
    sketch_free(s);
    options.budget = options.budget ? options.budget : 1;
    assert_ok(ndl_stack_open(&path, 1, &(ndl_stack_options){.iwad = iwad}, &last.stack, &err));
    assert_ok(ndl_content_load(last.stack, NULL, &last.content, &err));
    assert_ok(ndl_playtest_run(last.content, &(ndl_playtest_map){.name = name.text}, 1, &options,
                               &last.playtest, &err));
    err = last.playtest->results[0].error;
    assert_ok(err.status);
    return &last.playtest->results[0];
}

const ndl_content *last_content(void)
{
    return last.content;
}

ndl_level_result play_proof(const ndl_proof *proof)
{
    ndl_error err;
    ndl_demo demo;
    ndl_demo_verdict verdict;
    assert_ok(ndl_demo_parse("proof", proof->demo, &demo, &err));
    ndl_demos_play(last.content, &demo, 1, NULL, &verdict);
    require(verdict.level_count);
    ndl_level_result level = verdict.levels[0];
    ndl_demo_verdict_free(&verdict);
    return level;
}

const ndl_proof *assert_finished(sketch s, ndl_playtest_options options)
{
    const ndl_playtest_result *result = playtest_sketch(&s, options);
    if (!result->exit.is_finished)
        fail_test(__FILE__, __LINE__, "unfinished: %s", result->exit.obstacle.text);
    assert_true(play_proof(&result->exit.proof).finished);
    return &result->exit.proof;
}

const ndl_proof *assert_plainly_finished(sketch s)
{
    return assert_finished(s, (ndl_playtest_options){0});
}

const ndl_exit_result *assert_stopped(sketch s, ndl_obstacle_kind kind, const char *words)
{
    const ndl_exit_result *exit = &playtest_sketch(&s, (ndl_playtest_options){0})->exit;
    assert_false(exit->is_finished);
    assert_false(play_proof(&exit->proof).finished);
    assert_contains(exit->obstacle.text, words);
    assert_int_equal(exit->obstacle.kind, kind);
    return exit;
}
