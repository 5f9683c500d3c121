#include "base/fixed.h"
#include "map/line_index.h"
#include "nodeline/estimate.h"
#include "support/allocations.h"
#include "support/random_map.h"
#include "support/testing.h"

static ndl_estimate *estimate(const ndl_map *map)
{
    ndl_error err;
    ndl_estimate *e;
    assert_ok(ndl_estimate_map(map, &e, &err));
    assert_int_equal(e->place_count, map->line_count);
    return e;
}

// A long room, whose linedef 0 is its west wall, with ten steps across its middle.
static sketch room_with_steps(void)
{
    sketch s = sketch_new();
    int room = sketch_sector(&s, 0, 128);
    sketch_box(&s, (point){0, 0}, (point){4000, 1000}, room, NO_SECTOR);
    for (int i = 0; i < 10; i++)
        sketch_line(&s, (point){2000 + 100 * i, 400}, (point){2000 + 100 * i, 600}, room, room);
    return s;
}

static uint32_t risk_at_west_wall(sketch s)
{
    ndl_estimate *e = estimate(&s.map);
    uint32_t risk = e->places[0].risk[NDL_RISK_VISPLANES];
    assert_int_equal(e->places[0].y, ndl_from_units(500));
    ndl_estimate_free(e);
    sketch_free(&s);
    return risk;
}

// All eight rays start in the wall's own hitbox, and the five that stay in the room end in another.
enum { BARE_RISK = 8 + 5 };

TEST(a_ray_counts_each_hitbox_that_it_crosses_once)
{
    assert_int_equal(risk_at_west_wall(room_with_steps()), BARE_RISK + 10);
}

TEST(a_ray_stops_at_a_wall_or_a_shut_door_but_not_at_an_open_one)
{
    for (int kind = 0; kind < 3; kind++) {
        sketch s = room_with_steps();
        int behind = kind ? sketch_sector(&s, 0, kind == 1 ? 0 : 72) : NO_SECTOR;
        sketch_line(&s, (point){2350, 600}, (point){2350, 400}, 0, behind);
        assert_int_equal(risk_at_west_wall(s), BARE_RISK + (kind < 2 ? 4 : 11));
    }
}

TEST(a_short_linedef_beside_a_ray_is_hit_by_its_least_size)
{
    sketch s = room_with_steps();
    sketch_line(&s, (point){1000, 502}, (point){1002, 502}, 0, 0);
    sketch_line(&s, (point){1200, 510}, (point){1202, 510}, 0, 0);
    assert_int_equal(risk_at_west_wall(s), BARE_RISK + 11);
}

// The linedefs whose boxes come within `reach` of a place.
static uint32_t count_near(const ndl_map *map, ndl_estimate_place place, int reach)
{
    ndl_box window = ndl_box_widened(ndl_box_at(place.x, place.y), reach);
    uint32_t count = 0;
    for (const ndl_line *line = map->lines; line < map->lines + map->line_count; line++) {
        ndl_box box = ndl_line_box(map, line);
        count += box.left <= window.right && box.right >= window.left && box.bottom <= window.top &&
                 box.top >= window.bottom;
    }
    return count;
}

TEST(density_counts_the_linedefs_within_192_units_and_peaks_are_the_greatest)
{
    for (uint64_t seed = 0; seed < 30; seed++) {
        sketch s = random_map(seed);
        ndl_estimate *e = estimate(&s.map);
        for (const ndl_estimate_place *p = e->places; p < e->places + e->place_count; p++) {
            assert_in_range(p->risk[NDL_RISK_DENSITY], count_near(&s.map, *p, 191),
                            count_near(&s.map, *p, 197));
            for (int risk = 0; risk < NDL_RISK_COUNT; risk++)
                require(p->risk[risk] <= e->places[e->peaks[risk].line].risk[risk]);
        }
        ndl_estimate_free(e);
        sketch_free(&s);
    }
}

TEST(a_map_with_no_linedefs_has_no_peak_and_one_that_spans_everything_has)
{
    sketch s = sketch_new();
    ndl_estimate *e = estimate(&s.map);
    assert_int_equal(e->peaks[NDL_RISK_VISPLANES].line, NDL_NONE);
    ndl_estimate_free(e);

    sketch_box(&s, (point){-32768, -32768}, (point){32767, 32767}, sketch_sector(&s, 0, 128),
               NO_SECTOR);
    sketch_line(&s, (point){-32768, -32768}, (point){32767, 32767}, 0, 0);
    e = estimate(&s.map);
    assert_true(e->likely_visplanes > 0);
    ndl_estimate_free(e);
    sketch_free(&s);
}

static ndl_status estimate_once(void *map, ndl_error *err)
{
    ndl_estimate *e;
    ndl_status status = ndl_estimate_map(map, &e, err);
    ndl_estimate_free(e);
    return status;
}

TEST(failed_allocations_are_survived)
{
    sketch s = room_with_steps();
    assert_survives_failed_allocations(estimate_once, &s.map);
    sketch_free(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_counts_each_hitbox_that_it_crosses_once),
        cmocka_unit_test(a_ray_stops_at_a_wall_or_a_shut_door_but_not_at_an_open_one),
        cmocka_unit_test(a_short_linedef_beside_a_ray_is_hit_by_its_least_size),
        cmocka_unit_test(density_counts_the_linedefs_within_192_units_and_peaks_are_the_greatest),
        cmocka_unit_test(a_map_with_no_linedefs_has_no_peak_and_one_that_spans_everything_has),
        cmocka_unit_test(failed_allocations_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
