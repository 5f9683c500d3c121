#include "corridor.h"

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
    sketch_free(s);
    options.budget = options.budget ? options.budget : 1;
    assert_ok(ndl_stack_open(&path, 1, &(ndl_stack_options){.iwad = freedoom_path("freedoom2")},
                             &last.stack, &err));
    assert_ok(ndl_content_load(last.stack, NULL, &last.content, &err));
    assert_ok(ndl_playtest_run(last.content, &(ndl_playtest_map){.name = name.text}, 1, &options,
                               &last.playtest, &err));
    err = last.playtest->results[0].error;
    assert_ok(err.status);
    return &last.playtest->results[0];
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
