// Comparing two versions of a WAD.
#include "base/memory.h"
#include "nodeline/diff.h"
#include "support/sketch.h"
#include "wad/wad_files.h"

enum { IMP = 3001, MEDIKIT = 2012, SHELLS = 2008 };

// Lasts until the next call.
static const ndl_diff *diff_of(const char *before, const char *after)
{
    static ndl_diff *diff;
    ndl_diff_free(diff);
    ndl_stack *stacks[2];
    ndl_error err;
    for (int v = 0; v < 2; v++)
        assert_ok(ndl_stack_open(v ? &after : &before, 1,
                                 &(ndl_stack_options){.need = NDL_IWAD_UNWANTED}, &stacks[v],
                                 &err));
    assert_ok(
        ndl_diff_stacks(stacks[0], stacks[1], &(ndl_diff_options){.no_limits = true}, &diff, &err));
    ndl_stack_close(stacks[0]);
    ndl_stack_close(stacks[1]);
    return diff;
}

static const char *text_of(const ndl_diff *diff)
{
    ndl_buffer text;
    ndl_error err;
    assert_ok(ndl_diff_text(diff, 0, &text, &err));
    return (const char *)kept_bytes(&(ndl_writer){text.data, text.size, text.size, false}).data;
}

#define REVERSE(type, array, count)              \
    for (uint32_t i = 0; i < (count) / 2; i++) { \
        type kept = (array)[i];                  \
        (array)[i] = (array)[(count)-1 - i];     \
        (array)[(count)-1 - i] = kept;           \
    }

static void renumber(ndl_map *m)
{
    REVERSE(ndl_thing, m->things, m->thing_count)
    REVERSE(ndl_line, m->lines, m->line_count)
    REVERSE(ndl_sector, m->sectors, m->sector_count)
    REVERSE(ndl_vertex, m->vertices, m->vertex_count)
    for (uint32_t i = 0; i < m->side_count; i++)
        m->sides[i].sector = m->sector_count - 1 - m->sides[i].sector;
    for (uint32_t i = 0; i < 2 * m->line_count; i++)
        m->lines[i / 2].vertex[i % 2] = m->vertex_count - 1 - m->lines[i / 2].vertex[i % 2];
}

static sketch furnished_rooms(void)
{
    sketch s = sketch_two_rooms();
    sketch_thing(&s, (point){100, 100}, IMP);
    sketch_thing(&s, (point){300, 100}, IMP);
    sketch_thing(&s, (point){200, 50}, MEDIKIT);
    return s;
}

TEST(renumbering_alone_is_no_edit)
{
    sketch s = furnished_rooms();
    const char *before = sketch_save(&s, "before.wad");
    renumber(&s.map);
    const ndl_diff *diff = diff_of(before, sketch_save(&s, "after.wad"));
    assert_int_equal(diff->maps[0].edit_count, 0);
    assert_contains(diff->maps[0].note, "renumbered");
    assert_int_equal(diff_of(before, before)->same_map_count, 1);
    sketch_free(&s);
}

TEST(each_edit_is_found_in_a_renumbered_map)
{
    sketch s = furnished_rooms();
    const char *before = sketch_save(&s, "before.wad");
    s.map.things[2].x += 16 * NDL_UNIT;
    s.map.things[1].flags = s.map.things[1].stored_flags = NDL_SPAWN_HARD;
    s.map.things[3].type = SHELLS;
    s.map.sectors[1].light = 200;
    s.map.lines[3].special = 1;
    s.map.sides[0].middle = "BRICK1";
    sketch_box(&s, (point){400, 100}, (point){432, 132}, sketch_sector(&s, 40, 128), 1);
    renumber(&s.map);
    const ndl_diff *diff = diff_of(before, sketch_save(&s, "after.wad"));
    const uint32_t counts[NDL_EDITED_KINDS][NDL_EDIT_COUNT] = {
        {0, 0, 2, 1}, {4, 0, 2, 0}, {1, 0, 1, 0}};
    assert_memory_equal(diff->maps[0].counts, counts, sizeof counts);
    static const char *const lines[] = {"> thing 1 at 316,100: imp, from 300,100",
                                        "imp, -easy, -medium",
                                        "medikit -> shells",
                                        "light 160 -> 200",
                                        "special 0 -> 1",
                                        "-> BRICK1",
                                        "Textures used: +BRICK1"};
    for (size_t i = 0; i < NDL_COUNT(lines); i++)
        assert_contains(text_of(diff), lines[i]);
    const ndl_map_version *after = &diff->maps[0].versions[NDL_AFTER];
    assert_memory_equal(after->supplies[NDL_SUPPLY_MONSTERS], ((int64_t[]){1, 1, 2}),
                        sizeof after->supplies[0]);
    assert_int_equal(after->supplies[NDL_SUPPLY_SHELLS][1], 4);
    assert_int_equal(diff->maps[0].versions[NDL_BEFORE].supplies[NDL_SUPPLY_HEALTH][1], 25);
    sketch_free(&s);
}

TEST(lumps_are_added_removed_changed_and_renamed)
{
    const char *text =
        text_of(diff_of(save_bytes("before.wad", pwad_of("A=1 B=2 C=song KEPT=x")),
                        save_bytes("after.wad", pwad_of("KEPT=x A=11 D=song F_START B=3 F_END"))));
    assert_contains(
        text,
        "  ~ lump A, 1 -> 2 bytes\n  - lump B, 1 bytes\n  > lump D, renamed from C\n  + flat B");
    assert_null(strstr(text, "KEPT"));
}

TEST(the_command_gives_limits_json_and_a_page_in_which_names_stay_text)
{
    sketch s = furnished_rooms();
    const char *before = sketch_save(&s, "before.wad"), *page = scratch_path("page.html");
    sketch_box(&s, (point){400, 100}, (point){432, 132}, sketch_sector(&s, 40, 128), 1);
    s.map.sides[0].middle = "<B>\033[2J";
    const char *after = sketch_save(&s, "after.wad");
    run_result run = run_nodeline("diff", before, after, "--json", "--html", page);
    assert_int_equal(run.status, 1);
    json_t *report = parse_report(run.out),
           *map = json_array_get(json_object_get(report, "maps"), 0);
    json_t *old = json_object_get(json_object_get(map, "old"), "peaks"),
           *new = json_object_get(json_object_get(map, "new"), "peaks");
    assert_true(integer_at(new, "drawsegs") > integer_at(old, "drawsegs"));
    json_decref(report);
    ndl_buffer html = read_file(page);
    assert_contains((char *)html.data, "class=\"linedef added\"");
    assert_null(strstr((char *)html.data, "<B>"));
    ndl_buffer_free(&html);
    assert_null(strchr(run_nodeline("diff", before, after, "--no-limits").out, '\033'));
    assert_int_equal(run_nodeline("diff", before, before).status, 0);
    assert_int_equal(run_nodeline("diff", before, after, "--html", after).status, 2);
    sketch_free(&s);
}

TEST(git_runs_it_as_a_diff_driver)
{
    sketch s = furnished_rooms();
    sketch_save(&s, "before.wad");
    s.map.sectors[1].light = 200;
    sketch_save(&s, "after.wad");
    const char *script =
        "cd \"$1\" && git init -q repo && cd repo && echo '*.wad diff=wad' > .gitattributes &&"
        "git config diff.wad.command \"$0 diff --no-limits\" && cp ../before.wad a.wad && git add "
        "a.wad &&"
        "git diff --cached && cp ../after.wad a.wad && git diff";
    run_result run =
        run_program((const char *[]){"sh", "-c", script, PROGRAM_PATH, scratch_path(""), NULL});
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "MAP01: added");
    assert_contains(run.out, "light 160 -> 200");
    sketch_free(&s);
}

TEST(a_map_of_heretic_is_not_described_in_dooms_words)
{
    enum { GOLEM = 68, SNAKE = 92 }; // Doom's 68 is the arachnotron.
    sketch s = sketch_two_rooms();
    s.map.name = ndl_name_of("E1M1");
    sketch_thing(&s, (point){100, 100}, SNAKE);
    const char *before = sketch_save(&s, "before.wad");
    sketch_thing(&s, (point){300, 100}, GOLEM);
    const ndl_diff *diff = diff_of(before, sketch_save(&s, "after.wad"));
    assert_contains(text_of(diff), "300,100: golem");
    assert_false(diff->maps[0].versions[NDL_AFTER].has_supplies);
    sketch_free(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(renumbering_alone_is_no_edit),
        cmocka_unit_test(each_edit_is_found_in_a_renumbered_map),
        cmocka_unit_test(lumps_are_added_removed_changed_and_renamed),
        cmocka_unit_test(the_command_gives_limits_json_and_a_page_in_which_names_stay_text),
        cmocka_unit_test(git_runs_it_as_a_diff_driver),
        cmocka_unit_test(a_map_of_heretic_is_not_described_in_dooms_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
