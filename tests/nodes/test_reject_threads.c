#include "base/fixed.h"
#include "base/hash.h"
#include "nodeline/nodes.h"
#include "nodeline/verify.h"
#include "nodes/reject.h"
#include "nodes/reject/rooms.h"
#include "support/allocations.h"
#include "support/random_map.h"
#include "support/testing.h"

typedef struct table {
    const ndl_map *map;
    ndl_tree *tree;
    ndl_reject_lump lump;
} table;

static table build_with(const ndl_map *map, uint64_t steps, ndl_pool *pool)
{
    table t = {.map = map};
    ndl_error err;
    assert_ok(ndl_tree_build(map, &(ndl_tree_options){.threads = 1}, &t.tree, &err));
    assert_ok(ndl_reject_build_within(map, t.tree, steps, pool, NULL, &t.lump, &err));
    assert_int_equal(t.lump.bytes.size, (map->sector_count * map->sector_count + 7) / 8);
    return t;
}

static table build(const ndl_map *map)
{
    return build_with(map, NDL_REJECT_STEPS, NULL);
}

static void release(table *t)
{
    ndl_buffer_free(&t->lump.bytes);
    ndl_tree_free(t->tree);
}

static bool hides(const table *t, uint32_t from, uint32_t to)
{
    uint32_t bit = from * t->map->sector_count + to;
    return t->lump.bytes.data[bit / 8] >> bit % 8 & 1;
}

// Frees the sketch.
static bool pair_is_hidden(sketch s, uint32_t a, uint32_t b)
{
    table t = build(&s.map);
    bool is_hidden = hides(&t, a, b);
    assert_int_equal(hides(&t, b, a), is_hidden);
    release(&t);
    sketch_free(&s);
    return is_hidden;
}

static uint32_t sector_at(const table *t, ndl_vertex at)
{
    return t->tree->subsectors[ndl_tree_locate(t->tree, at.x, at.y)].sector;
}

// Moves a point to one of the four with whole coordinates round it.
static ndl_vertex rounded(ndl_vertex at, uint64_t *state)
{
    ndl_fixed x = at.x + (NDL_UNIT - 1) * (ndl_fixed)ndl_random_below(state, 2);
    ndl_fixed y = at.y + (NDL_UNIT - 1) * (ndl_fixed)ndl_random_below(state, 2);
    return (ndl_vertex){x & -NDL_UNIT, y & -NDL_UNIT};
}

// Tries sight between things that the table hides from each other, both exactly and as the game
// rounds it. Returns how many such pairs there were.
static int assert_sound(const table *t, const ndl_map *closed_map, uint64_t seed)
{
    enum { POINTS = 120 };
    ndl_vertex points[POINTS] = {0}, coarse[POINTS] = {0};
    uint32_t sectors[POINTS] = {0};
    uint64_t state = seed;
    for (int i = 0; i < POINTS;) {
        points[i] = random_point(closed_map, &state);
        coarse[i] = rounded(points[i], &state);
        sectors[i] = sector_at(t, points[i]);
        i += sector_by_linedefs(closed_map, points[i], 0) != NDL_NONE &&
             way_is_clear(closed_map, points[i], coarse[i]);
    }
    int hidden = 0;
    for (int a = 0; a < POINTS; a++) {
        for (int b = 0; b < a; b++) {
            if (!hides(t, sectors[a], sectors[b]) && !hides(t, sectors[b], sectors[a]))
                continue;
            hidden++;
            if (way_is_clear(t->map, points[a], points[b]) ||
                way_is_clear(t->map, coarse[a], coarse[b]))
                fail_test(__FILE__, __LINE__, "seed %d: sectors %u and %u are wrongly hidden",
                          (int)seed, sectors[a], sectors[b]);
        }
    }
    ndl_error err;
    ndl_verdict verdict = {0};
    assert_ok(ndl_verify_reject(t->map, t->tree, ndl_buffer_bytes(t->lump.bytes), &verdict, &err));
    assert_string_equal(verdict.fault_count ? verdict.faults[0].text : "", "");
    ndl_verdict_free(&verdict);
    return hidden;
}

TEST(no_pair_in_a_random_map_is_wrongly_hidden_and_many_are_hidden)
{
    int hidden = 0;
    for (uint64_t seed = 0; seed < random_map_count(100); seed++) {
        sketch s = random_map(seed);
        table t = build(&s.map);
        assert_int_equal(t.lump.unfinished_sectors, 0);
        hidden += assert_sound(&t, &s.map, seed);
        release(&t);
        sketch_free(&s);
    }
    assert_true(hidden > 20000);
}

TEST(unclosed_and_self_referencing_sectors_get_no_pair_wrongly_hidden)
{
    for (uint64_t seed = 0; seed < random_map_count(80); seed++) {
        sketch closed = random_map(seed), s = random_map(seed);
        for (uint32_t i = (uint32_t)seed % 11; i < s.map.line_count; i += 23) {
            ndl_line *line = &s.map.lines[i];
            if (i % 3 == 0)
                *line = s.map.lines[--s.map.line_count];
            else if (line->side[NDL_BACK] != NDL_NONE)
                line->side[NDL_BACK] = line->side[NDL_FRONT];
        }
        for (uint64_t i = 0, random = seed; i < 200; i++) {
            ndl_vertex at = random_point(&closed.map, &random);
            if (sector_by_linedefs(&closed.map, at, 2) != NDL_NONE)
                sketch_thing(&s, (point){ndl_to_units(at.x), ndl_to_units(at.y)}, 1);
        }
        table t = build(&s.map);
        assert_sound(&t, &closed.map, seed);
        release(&t);
        sketch_free(&s);
        sketch_free(&closed);
    }
}

// Sectors 0 and 2 lie to the west and east of a hall. The top of the western doorway is at y = 64,
// and that of a wall standing in the hall is at `wall_top`. The eastern doorway is like the
// western.
static sketch hall_with_wall(int wall_top)
{
    sketch s = sketch_new();
    int west = sketch_sector(&s, 0, 128), hall = sketch_sector(&s, 0, 0);
    int east = sketch_sector(&s, 0, 128);
    const point outline[] = {{0, 0},     {-64, 0},        {-64, 64},       {0, 64},  {0, 256},
                             {512, 256}, {512, 64},       {576, 64},       {576, 0}, {512, 0},
                             {260, 0},   {260, wall_top}, {250, wall_top}, {250, 0}};
    for (int i = 0; i < 14; i++)
        sketch_line(&s, outline[i], outline[(i + 1) % 14],
                    i < 3             ? west
                    : i >= 6 && i < 9 ? east
                                      : hall,
                    NO_SECTOR);
    sketch_line(&s, (point){0, 0}, (point){0, 64}, hall, west);
    sketch_line(&s, (point){512, 0}, (point){512, 64}, east, hall);
    return s;
}

TEST(a_gap_of_one_unit_is_seen_through_even_when_the_sector_is_shut)
{
    assert_false(pair_is_hidden(hall_with_wall(63), 0, 2));
    assert_true(pair_is_hidden(hall_with_wall(65), 0, 2));
}

TEST(a_line_that_must_touch_walls_on_both_sides_is_stopped_as_in_the_game)
{
    assert_true(pair_is_hidden(hall_with_wall(64), 0, 2));
}

TEST(a_line_without_the_two_sided_flag_stops_sight)
{
    sketch s = sketch_two_rooms();
    s.map.lines[3].flags = 0;
    assert_true(pair_is_hidden(s, 0, 1));
}

TEST(sight_goes_through_the_void_between_unclosed_sectors)
{
    sketch s = sketch_new();
    for (int i = 0; i < 2; i++)
        sketch_box(&s, (point){512 * i, 0}, (point){512 * i + 128, 128}, sketch_sector(&s, 0, 128),
                   NO_SECTOR);
    sketch_thing(&s, (point){64, 64}, 1);
    s.map.lines[4] = s.map.lines[--s.map.line_count];
    s.map.lines[2] = s.map.lines[--s.map.line_count];
    assert_false(pair_is_hidden(s, 0, 1));
}

TEST(a_polyobject_stops_no_sight_where_it_is_drawn)
{
    for (int moves = 0; moves < 2; moves++) {
        sketch s = hall_with_wall(1);
        int first = sketch_box(&s, (point){200, 0}, (point){220, 200}, NO_SECTOR, 1);
        s.map.format = NDL_MAP_HEXEN;
        s.map.lines[first].special = moves;
        assert_int_equal(pair_is_hidden(s, 0, 2), !moves);
    }
}

TEST(cutting_the_work_short_hides_fewer_pairs_and_says_so)
{
    uint32_t partly_finished = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        sketch s = random_map(seed);
        uint32_t count = s.map.sector_count;
        table full = build(&s.map), cut = build_with(&s.map, 200 * seed * count, NULL);
        for (uint32_t i = 0; i < count * count; i++)
            require(hides(&full, i / count, i % count) || !hides(&cut, i / count, i % count));
        require(seed || cut.lump.unfinished_sectors == count);
        partly_finished += cut.lump.unfinished_sectors % count != 0;
        release(&full);
        release(&cut);
        sketch_free(&s);
    }
    assert_true(partly_finished > 0);
}

TEST(the_table_is_the_same_on_any_thread_count)
{
    ndl_pool *pool = ndl_pool_create(4);
    for (uint64_t seed = 0; seed < 16; seed++) {
        sketch s = random_map(seed);
        uint64_t steps = seed % 2 ? NDL_REJECT_STEPS : 600 * s.map.sector_count;
        table one = build_with(&s.map, steps, NULL), many = build_with(&s.map, steps, pool);
        assert_memory_equal(one.lump.bytes.data, many.lump.bytes.data, one.lump.bytes.size);
        assert_int_equal(one.lump.unfinished_sectors, many.lump.unfinished_sectors);
        release(&one);
        release(&many);
        sketch_free(&s);
    }
    ndl_pool_free(pool);
}

static bool is_patient(void *context, uint64_t done, uint64_t total)
{
    (void)done, (void)total;
    return *(bool *)context;
}

TEST(the_meter_counts_sectors_and_can_cancel)
{
    sketch s = random_map(1);
    table t = build(&s.map);
    for (int i = 0; i < 2; i++) {
        bool patient = i;
        ndl_meter meter = {.progress = {is_patient, &patient}, .total = s.map.sector_count};
        ndl_reject_lump lump;
        assert_int_equal(ndl_reject_build(&s.map, t.tree, NULL, &meter, &lump, NULL),
                         patient ? NDL_OK : NDL_ERROR_CANCELLED);
        assert_int_equal(meter.done == meter.total, patient);
        ndl_buffer_free(&lump.bytes);
    }
    release(&t);
    sketch_free(&s);
}

TEST(a_vast_tangle_hides_nothing_and_says_so)
{
    sketch s = sketch_two_rooms();
    s.map.lines[3].flags = 0;
    table t = build(&s.map);
    assert_true(hides(&t, 0, 1));
    ndl_buffer_free(&t.lump.bytes);
    for (int i = 0; i < 700; i++) {
        sketch_line(&s, (point){1000 + i, 0}, (point){1000 + i, 999}, 0, 0);
        sketch_line(&s, (point){999, 1 + i}, (point){1999, 1 + i}, 0, 0);
    }
    ndl_error err;
    assert_ok(ndl_reject_build(&s.map, t.tree, NULL, NULL, &t.lump, &err));
    assert_int_equal(t.lump.unfinished_sectors, 2);
    assert_int_equal(t.lump.bytes.data[0], 0);
    release(&t);
    sketch_free(&s);
}

static ndl_status build_again(void *context, ndl_error *err)
{
    const table *t = context;
    ndl_reject_lump lump;
    ndl_status status = ndl_reject_build(t->map, t->tree, NULL, NULL, &lump, err);
    if (!status)
        assert_memory_equal(lump.bytes.data, t->lump.bytes.data, lump.bytes.size);
    ndl_buffer_free(&lump.bytes);
    return status;
}

TEST(failed_allocations_are_survived)
{
    sketch s = random_map(1);
    table t = build(&s.map);
    assert_survives_failed_allocations(build_again, &t);
    release(&t);
    sketch_free(&s);
}

TEST(in_a_map_that_may_be_heretics_two_sidedefs_let_sight_through_without_the_flag)
{
    sketch s = sketch_two_rooms();
    s.map.name = (ndl_name){"E1M1"};
    s.map.lines[3].flags = 0;
    assert_false(pair_is_hidden(s, 0, 1));
}

TEST(the_table_is_the_same_without_vector_kernels)
{
    for (uint64_t seed = 0; seed < 16; seed++) {
        sketch s = random_map(seed);
        table usual = build(&s.map);
        setenv("NODELINE_SCALAR", "1", 1);
        table plain = build(&s.map);
        unsetenv("NODELINE_SCALAR");
        assert_memory_equal(usual.lump.bytes.data, plain.lump.bytes.data, usual.lump.bytes.size);
        release(&usual);
        release(&plain);
        sketch_free(&s);
    }
}

// Frees the sketch.
static uint32_t count_rooms(sketch s)
{
    table t = build(&s.map);
    ndl_places places;
    ndl_error err;
    assert_ok(ndl_places_find(&s.map, t.tree, &places, &err));
    uint32_t count = ndl_rooms_find(&places, &places.arena).count;
    ndl_places_free(&places);
    release(&t);
    sketch_free(&s);
    return count;
}

// A hall of two sectors, whose north-east corner is at (400, `height`).
static sketch hall_with_a_step(int height)
{
    sketch s = sketch_new();
    int west = sketch_sector(&s, 0, 128), east = sketch_sector(&s, 16, 128);
    const point corners[] = {{200, 0}, {0, 0}, {0, 100}, {200, 100}, {400, height}, {400, 0}};
    for (int i = 0; i < 6; i++)
        sketch_line(&s, corners[i], corners[(i + 1) % 6], i < 3 ? west : east, NO_SECTOR);
    sketch_line(&s, corners[0], corners[3], east, west);
    return s;
}

TEST(sectors_are_one_room_only_if_they_are_convex_together)
{
    assert_int_equal(count_rooms(hall_with_a_step(100)), 1);
    assert_int_equal(count_rooms(hall_with_a_step(99)), 1);
    assert_int_equal(count_rooms(hall_with_a_step(101)), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_pair_in_a_random_map_is_wrongly_hidden_and_many_are_hidden),
        cmocka_unit_test(unclosed_and_self_referencing_sectors_get_no_pair_wrongly_hidden),
        cmocka_unit_test(a_gap_of_one_unit_is_seen_through_even_when_the_sector_is_shut),
        cmocka_unit_test(a_line_that_must_touch_walls_on_both_sides_is_stopped_as_in_the_game),
        cmocka_unit_test(a_line_without_the_two_sided_flag_stops_sight),
        cmocka_unit_test(sight_goes_through_the_void_between_unclosed_sectors),
        cmocka_unit_test(a_polyobject_stops_no_sight_where_it_is_drawn),
        cmocka_unit_test(cutting_the_work_short_hides_fewer_pairs_and_says_so),
        cmocka_unit_test(the_table_is_the_same_on_any_thread_count),
        cmocka_unit_test(the_meter_counts_sectors_and_can_cancel),
        cmocka_unit_test(a_vast_tangle_hides_nothing_and_says_so),
        cmocka_unit_test(sectors_are_one_room_only_if_they_are_convex_together),
        cmocka_unit_test(failed_allocations_are_survived),
        cmocka_unit_test(
            in_a_map_that_may_be_heretics_two_sidedefs_let_sight_through_without_the_flag),
        cmocka_unit_test(the_table_is_the_same_without_vector_kernels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
