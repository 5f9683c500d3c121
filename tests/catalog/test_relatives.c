// Tracing copies of maps and lumps.
#include <math.h>

#include "catalog/collection.h"
#include "platform/paths.h"
#include "support/allocations.h"
#include "support/random_map.h"

static void transform(sketch *s, double degrees, int dx, int dy)
{
    double c = cos(degrees * M_PI / 180), n = sin(degrees * M_PI / 180);
    for (ndl_vertex *v = s->map.vertices; v < s->map.vertices + s->map.vertex_count; v++) {
        double x = (double)v->x / NDL_UNIT, y = (double)v->y / NDL_UNIT;
        *v = (ndl_vertex){((int)lround(x * c - y * n) + dx) * NDL_UNIT,
                          ((int)lround(x * n + y * c) + dy) * NDL_UNIT};
    }
}

static ndl_relations *relations_in(const char *db, const char *file)
{
    ndl_catalog *catalog;
    ndl_relations *found;
    ndl_error err;
    assert_ok(ndl_catalog_open(scratch_path(db), NDL_CATALOG_READ, &catalog, &err));
    assert_ok(ndl_catalog_related(catalog, &(ndl_related_options){.file = file}, &found, &err));
    ndl_catalog_close(catalog);
    return found;
}

// A line for each, such as "old.wad < new.wad: turned 90 edited 87%". Frees the relations.
static const char *describe(ndl_relations *found)
{
    const char *text = "";
    for (size_t i = 0; i < found->pair_count; i++) {
        const ndl_relation *pair = &found->pairs[i];
        text = text_of("%s%s%s %s %s:", text, i ? "\n" : "", ndl_last_name(pair->a.path),
                       pair->a_is_older ? "<" : "?", ndl_last_name(pair->b.path));
        for (ndl_difference change = 0; change < NDL_DIFFERENCE_COUNT; change++)
            if (pair->changes & 1U << change)
                text = text_of("%s %s", text, ndl_difference_name(change));
        if (pair->degrees > 0)
            text = text_of("%s by %.0f", text, pair->degrees);
        text = text_of("%s %u/%u", text, pair->shared_lines, pair->lines_of_b);
    }
    ndl_relations_free(found);
    return text;
}

// How a later file is related to town 1, which has 131 linedefs, among others.
static const char *trace(ndl_bytes copy)
{
    if (!file_exists(scratch_path("towns.db"))) {
        for (uint64_t seed = 1; seed <= 20; seed++)
            put_file(text_of("towns/%d.wad", (int)seed), town_wad(seed), 1995);
        add_folder("towns", "towns.db", NULL);
    }
    return describe(relations_in("towns.db", put_file("copy.wad", copy, 1996)));
}

static ndl_bytes with_lump(ndl_bytes file, const char *name, ndl_bytes bytes)
{
    ndl_wad *wad;
    ndl_buffer out;
    ndl_error err;
    ndl_lump lumps[16];
    assert_ok(ndl_wad_parse("", file, NULL, &wad, &err));
    memcpy(lumps, wad->lumps, wad->lump_count * sizeof *lumps);
    const ndl_lump *old = ndl_wad_find(wad, name);
    lumps[old ? old->index : wad->lump_count] = ndl_lump_of(name, bytes);
    assert_ok(ndl_wad_encode(false, lumps, wad->lump_count + !old, &out, &err));
    ndl_wad_close(wad);
    return kept_bytes(&(ndl_writer){out.data, out.size, out.size, false});
}

TEST(a_renamed_or_rebuilt_map_is_known_as_such)
{
    sketch s = town(1, 8);
    s.map.name = ndl_name_of("E3M3");
    assert_string_equal(trace(finished_wad(s)), "1.wad < copy.wad: identical 131/131");
    const char *built = put_file("built.wad", town_wad(1), 1996);
    assert_int_equal(run_nodeline("build", built, "-o", built).status, 0);
    assert_string_equal(describe(relations_in("towns.db", built)),
                        "1.wad < built.wad: rebuilt 131/131");
}

TEST(a_map_is_traced_when_moved_mirrored_or_turned_by_any_angle)
{
    sketch s = town(1, 8);
    transform(&s, 0, 1001, -77);
    assert_string_equal(trace(finished_wad(s)), "1.wad < copy.wad: moved 131/131");
    for (int degrees = 30; degrees < 360; degrees += 60) {
        s = town(1, 8);
        transform(&s, degrees, 500, 9);
        assert_string_equal(trace(finished_wad(s)),
                            text_of("1.wad < copy.wad: turned by %d 131/131", degrees));
    }
    s = town(1, 8);
    for (uint32_t i = 0; i < s.map.vertex_count; i++)
        s.map.vertices[i].x *= -1;
    for (uint32_t i = 0; i < s.map.line_count; i++)
        flip_line(&s.map, i);
    assert_string_equal(trace(finished_wad(s)), "1.wad < copy.wad: mirrored 131/131");
}

TEST(new_textures_numbers_and_things_are_told_apart)
{
    sketch s = town(1, 8);
    s.map.sides[5].middle = "BRICK1";
    assert_string_equal(trace(finished_wad(s)), "1.wad < copy.wad: retextured 131/131");
    s = town(1, 8);
    ndl_line first = s.map.lines[0];
    s.map.lines[0] = s.map.lines[50];
    s.map.lines[50] = first;
    assert_string_equal(trace(finished_wad(s)), "1.wad < copy.wad: renumbered 131/131");
    s = town(1, 8);
    sketch_thing(&s, (point){100, 100}, 3001);
    assert_string_equal(trace(finished_wad(s)), "1.wad < copy.wad: edited 131/131");
    s = town(1, 8);
    sketch_box(&s, (point){100, 100}, (point){110, 110}, NO_SECTOR, 0);
    assert_string_equal(trace(finished_wad(s)), "1.wad < copy.wad: edited 131/135");
}

// Another town, with the first lines of town 1 far to its east.
static ndl_bytes with_part_of_town_1(uint32_t lines)
{
    sketch whole = town(100, 12), part = town(1, 8);
    transform(&part, 0, 5000, 0);
    for (const ndl_line *line = part.map.lines; line < part.map.lines + lines; line++) {
        ndl_vertex a = part.map.vertices[line->vertex[0]], b = part.map.vertices[line->vertex[1]];
        sketch_line(&whole, (point){a.x / NDL_UNIT, a.y / NDL_UNIT},
                    (point){b.x / NDL_UNIT, b.y / NDL_UNIT}, 0, NO_SECTOR);
    }
    sketch_free(&part);
    return finished_wad(whole);
}

TEST(a_map_or_a_good_part_of_it_is_found_inside_another)
{
    const char *whole = trace(with_part_of_town_1(131)), *part = trace(with_part_of_town_1(80));
    assert_contains(whole, "1.wad < copy.wad: contained moved");
    assert_contains(whole, " 131/");
    assert_contains(part, "1.wad < copy.wad: partial moved");
    assert_contains(part, " 80/");
    assert_string_equal(trace(with_part_of_town_1(12)), "");
}

TEST(different_maps_and_trivial_shapes_relate_nothing)
{
    assert_string_equal(trace(town_wad(21)), "");
    assert_string_equal(describe(relations_in("towns.db", NULL)), "");
    for (int copy = 0; copy < 3; copy++) {
        sketch s = sketch_two_rooms();
        for (int i = 0; i < 100; i++)
            sketch_box(&s, (point){i * 64, 512}, (point){i * 64 + 64, 640}, 0, NO_SECTOR);
        s.map.things[0].angle = copy / 2;
        put_file(text_of("plain/%d.wad", copy), finished_wad(s), 1995);
    }
    add_folder("plain", "plain.db", NULL);
    assert_string_equal(describe(relations_in("plain.db", NULL)), "");
}

static ndl_bytes moved_town(int distance)
{
    sketch s = town(1, 8);
    transform(&s, 0, distance, 0);
    return finished_wad(s);
}

TEST(the_older_comes_first_if_the_dates_tell)
{
    put_file("ages/a.wad", moved_town(0), 1997);
    put_file("ages/b.wad", moved_town(8), 1995);
    put_file("ages/c.wad", moved_town(8), 1996);
    put_file("ages/d.wad", moved_town(16), 1980);
    add_folder("ages", "ages.db", NULL);
    assert_string_equal(describe(relations_in("ages.db", NULL)),
                        "a.wad ? d.wad: moved 131/131\n"
                        "b.wad < a.wad: moved 131/131\n"
                        "b.wad < c.wad: identical 131/131\n"
                        "b.wad ? d.wad: moved 131/131");
    assert_contains(describe(relations_in("ages.db", put_file("first.wad", moved_town(24), 1994))),
                    "first.wad < a.wad");
}

TEST(in_a_large_family_each_is_paired_with_the_oldest_but_not_with_all)
{
    enum { COPIES = 80 };
    for (int i = 0; i <= COPIES; i++)
        put_file(text_of("family/%d.wad", i), moved_town(8 * i), i == COPIES ? 1994 : 1995);
    add_folder("family", "family.db", NULL);
    ndl_relations *found = relations_in("family.db", NULL);
    size_t with_oldest = 0;
    for (size_t i = 0; i < found->pair_count; i++)
        with_oldest += found->pairs[i].a_is_older;
    assert_int_equal(with_oldest, COPIES);
    assert_true(found->pair_count <= 32 * COPIES);
    ndl_relations_free(found);
}

static ndl_bytes padded(const char *start, size_t start_size)
{
    ndl_writer w = {0};
    ndl_write_bytes(&w, start, start_size);
    ndl_write_format(&w, "%5000d", 1);
    return kept_bytes(&w);
}

TEST(shared_music_sounds_and_graphics_are_listed_under_any_name)
{
    ndl_bytes song = padded("MUS\x1A", 4), sound = padded("\3\0\x11\x2B\x10\0\0\0", 8);
    ndl_bytes picture = padded("\1\0\1\0\0\0\0\0\x0C\0\0\0", 12), other = padded("text", 4);
    ndl_bytes common =
        with_lump(with_lump(pwad_of("TINY=MThd"), "DSPISTOL", sound), "README", other);
    put_file("lumps/new.wad", with_lump(with_lump(common, "D_RUNNIN", song), "PIC", picture), 1997);
    put_file("lumps/old.wad", with_lump(common, "D_E1M1", song), 1995);
    add_folder("lumps", "lumps.db", NULL);
    ndl_relations *found = relations_in("lumps.db", NULL);
    assert_int_equal(found->lump_count, 2);
    assert_string_equal(found->lumps[0].kind, "sound");
    assert_string_equal(found->lumps[1].kind, "music");
    assert_string_equal(found->lumps[1].holders[0].name, "D_E1M1");
    assert_string_equal(found->lumps[1].holders[1].name, "D_RUNNIN");
    ndl_relations_free(found);

    found = relations_in("lumps.db",
                         put_file("guest.wad", with_lump(pwad_of("A"), "MINE", picture), 1999));
    assert_int_equal(found->lump_count, 1);
    assert_string_equal(found->lumps[0].kind, "graphic");
    assert_string_equal(found->lumps[0].holders[1].name, "MINE");
    ndl_relations_free(found);
}

typedef struct question {
    ndl_catalog *catalog;
    const char *file;
} question;

static ndl_status find_two_pairs(void *context, ndl_error *err)
{
    const question *q = context;
    ndl_relations *found;
    ndl_related_options options = {.file = q->file, .threads = 1};
    ndl_status status = ndl_catalog_related(q->catalog, &options, &found, err);
    require(status || found->pair_count == 2);
    ndl_relations_free(found);
    return status;
}

TEST(relating_survives_failed_allocations)
{
    put_file("memory/a.wad", moved_town(0), 1995);
    put_file("memory/b.wad", moved_town(8), 1995);
    const char *file = put_file("memory/c.wad", moved_town(8), 1995);
    add_folder("memory", "memory.db", NULL);
    question q = {0};
    ndl_error err;
    assert_ok(ndl_catalog_open(scratch_path("memory.db"), NDL_CATALOG_READ, &q.catalog, &err));
    assert_survives_failed_allocations(find_two_pairs, &q);
    q.file = file;
    assert_survives_failed_allocations(find_two_pairs, &q);
    ndl_catalog_close(q.catalog);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_renamed_or_rebuilt_map_is_known_as_such),
        cmocka_unit_test(a_map_is_traced_when_moved_mirrored_or_turned_by_any_angle),
        cmocka_unit_test(new_textures_numbers_and_things_are_told_apart),
        cmocka_unit_test(a_map_or_a_good_part_of_it_is_found_inside_another),
        cmocka_unit_test(different_maps_and_trivial_shapes_relate_nothing),
        cmocka_unit_test(the_older_comes_first_if_the_dates_tell),
        cmocka_unit_test(in_a_large_family_each_is_paired_with_the_oldest_but_not_with_all),
        cmocka_unit_test(shared_music_sounds_and_graphics_are_listed_under_any_name),
        cmocka_unit_test(relating_survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
