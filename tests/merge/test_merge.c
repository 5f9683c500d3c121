// Merging maps and packs over a tiny IWAD.
#include "assets/animations.h"
#include "assets/artwork.h"
#include "assets/textures.h"
#include "nodeline/merge.h"
#include "nodeline/tree.h"
#include "support/sketch.h"

#define TEXTURE(name, patch) \
    {                        \
        name, 8, 8, 1,       \
        {                    \
            {                \
                0, 0, patch  \
            }                \
        }                    \
    }
#define LIST(...)                                          \
    texture_list_of((const texture_recipe[]){__VA_ARGS__}, \
                    sizeof((const texture_recipe[]){__VA_ARGS__}) / sizeof(texture_recipe), false)
#define GAME_TEXTURES \
    TEXTURE("NOTHING", 0), TEXTURE("BFALL1", 0), TEXTURE("BFALL4", 0), TEXTURE("STARTAN2", 0)
#define ART(colour) patch_of(8, 8, plain_pixels, colour)
#define FLAT(colour) flat_of(plain_pixels, colour)
#define INPUTS(...)                                   \
    .inputs = (const ndl_merge_input[]){__VA_ARGS__}, \
    .input_count = sizeof((const ndl_merge_input[]){__VA_ARGS__}) / sizeof(ndl_merge_input)
#define NOTHING ((ndl_bytes){0})

static const char *game(void)
{
    return save_bytes("game.wad",
                      WAD_OF(true, {"PLAYPAL", text_bytes("p")}, {"COLORMAP", text_bytes("c")},
                             {"PNAMES", patch_names_of("BASE")}, {"TEXTURE1", LIST(GAME_TEXTURES)},
                             {"BASE", ART(1)}, {"S_START", NOTHING}, {"TROOA1", ART(1)},
                             {"TROOA2A8", ART(1)}, {"TROOB0", ART(1)}, {"S_END", NOTHING},
                             {"F_START", NOTHING}, {"FLAT1", FLAT(1)}, {"NUKAGE1", FLAT(2)},
                             {"NUKAGE2", FLAT(3)}, {"NUKAGE3", FLAT(4)}, {"F_END", NOTHING}));
}

static const char *level(const char *file, const char *texture, const char *flat)
{
    sketch s = sketch_two_rooms();
    s.map.sides[0].middle = texture;
    s.map.sectors[0].floor_flat = flat;
    const char *path = sketch_save(&s, file);
    sketch_free(&s);
    return path;
}

static fault_log warnings;

// Lasts until the next call.
static const ndl_stack *merged(ndl_merge_options options)
{
    static ndl_stack *stack;
    ndl_stack_close(stack);
    ndl_merged *result, *again;
    ndl_error err;
    options.iwad = game();
    options.threads = 1;
    assert_ok(ndl_merge_wads(&options, &again, &err));
    options.threads = 3;
    options.on_warning = listen_with(&warnings);
    assert_ok(ndl_merge_wads(&options, &result, &err));
    const char *path = save_bytes("out.wad", result->file);
    assert_same_files(path, save_bytes("again.wad", again->file));
    ndl_merged_free(result);
    ndl_merged_free(again);
    assert_ok(ndl_stack_open(&path, 1, &(ndl_stack_options){.iwad = options.iwad}, &stack, &err));
    return stack;
}

static const ndl_wad *output_of(const ndl_stack *stack)
{
    uint32_t count;
    return ndl_stack_wads(stack, &count)[1];
}

// As "NAME:PATCH ...".
static const char *textures_of(const ndl_stack *stack)
{
    ndl_assets *assets;
    ndl_error err;
    ndl_writer w = {0};
    assert_ok(ndl_assets_load(stack, (ndl_listener){0}, &assets, &err));
    for (uint32_t i = 0; i < ndl_assets_texture_count(assets); i++) {
        const ndl_texture *t = ndl_assets_texture(assets, i);
        require(t && t->patches[0].lump);
        ndl_write_format(&w, "%s%s:%s", i ? " " : "", t->name.text, t->patches[0].name.text);
    }
    ndl_assets_free(assets);
    return (const char *)kept_bytes(&w).data;
}

static const char *refusal(ndl_merge_options options)
{
    static ndl_error err;
    ndl_merged *result;
    options.iwad = game();
    assert_int_not_equal(ndl_merge_wads(&options, &result, &err), NDL_OK);
    return err.message;
}

TEST(maps_go_into_slots_with_their_music_and_get_nodes)
{
    const char *song = save_bytes("song.wad", pwad_of("D_RUNNIN=tune CWILV00=title DSPISTOL=bang"));
    const char *whole = scratch_path("whole.wad"), *plain = level("plain.wad", "STARTAN2", "FLAT1");
    assert_int_equal(
        run_nodeline("wad", "merge", plain, song, "--iwad", game(), "-o", whole).status, 0);
    const ndl_stack *stack = merged((ndl_merge_options){INPUTS(
        {NDL_MERGE_MAP, "map07", .path = whole},
        {NDL_MERGE_MAP, "MAP02", .path = plain, .music = scratch_file("other.mid", "mine", 4)})});
    const ndl_wad *out = output_of(stack);
    assert_string_equal(map_names(out), "MAP02 MAP07");
    assert_string_equal(lump_text(ndl_wad_find(out, "D_SHAWN")), "tune");
    assert_string_equal(lump_text(ndl_wad_find(out, "CWILV06")), "title");
    assert_string_equal(lump_text(ndl_wad_find(out, "D_STALKS")), "mine");
    assert_string_equal(lump_text(ndl_wad_find(out, "DSPISTOL")), "bang");
    assert_null(ndl_wad_find(out, "D_RUNNIN"));
    assert_null(ndl_wad_find(out, "TEXTURE1"));
    assert_true(ndl_map_entry_bytes(&out->maps[0], NDL_LUMP_NODES).size &&
                ndl_map_entry_bytes(&out->maps[0], NDL_LUMP_BLOCKMAP).size);
}

static const char *first_pack(void)
{
    return save_bytes(
        "first.wad",
        WAD_OF(false, {"PNAMES", patch_names_of("BASE PA PSPARE")},
               {"TEXTURE1", LIST(GAME_TEXTURES, TEXTURE("FIRE1", 1), TEXTURE("FIRE2", 0),
                                 TEXTURE("FIRE3", 0), TEXTURE("SPARE", 2))},
               {"PA", ART(5)}, {"PSPARE", ART(6)}, {"FF_START", NOTHING}, {"GRASS", FLAT(7)},
               {"SAND", FLAT(8)}, {"FF_END", NOTHING},
               {"ANIMATED", {(const uint8_t *)"\1FIRE3\0\0\0\0FIRE1\0\0\0\0\4\0\0\0\xFF", 24}}));
}

// It numbers its patches differently, and adds a frame to one of the game's animations.
static const char *second_pack(void)
{
    return save_bytes(
        "second.wad",
        WAD_OF(false, {"PNAMES", patch_names_of("PB BASE")},
               {"TEXTURE1", LIST(TEXTURE("NOTHING", 1), TEXTURE("BFALL1", 1), TEXTURE("BFALLX", 0),
                                 TEXTURE("BFALL4", 1), TEXTURE("STARTAN2", 1), TEXTURE("OFF", 0),
                                 TEXTURE("ON", 0))},
               {"P_START", NOTHING}, {"PB", ART(9)}, {"P_END", NOTHING},
               {"SWITCHES", {(const uint8_t[40]){'O', 'F', 'F', [9] = 'O', 'N', [18] = 3}, 40}}));
}

TEST(packs_with_their_own_patch_numbers_make_one_list_with_animations_in_order)
{
    const ndl_stack *stack =
        merged((ndl_merge_options){INPUTS({.path = first_pack()}, {.path = second_pack()})});
    assert_string_equal(textures_of(stack),
                        "NOTHING:BASE BFALL1:BASE BFALLX:PB BFALL4:BASE STARTAN2:BASE FIRE1:PA "
                        "FIRE2:BASE FIRE3:BASE SPARE:PSPARE OFF:PB ON:PB");
    ndl_arena arena = {0};
    uint32_t count;
    const ndl_animation_def *animations = ndl_read_animated(
        ndl_wad_find(output_of(stack), "ANIMATED"), NULL, (ndl_listener){0}, &arena, &count);
    assert_string_equal(animations[0].first.text, "NUKAGE1");
    assert_true(ndl_name_is(animations[count - 1].last, "FIRE3") &&
                animations[count - 1].tics == 4);
    const ndl_switch_def *switches = ndl_read_switches(ndl_wad_find(output_of(stack), "SWITCHES"),
                                                       NULL, (ndl_listener){0}, &arena, &count);
    assert_true(count > 1 && ndl_name_is(switches[count - 1].on, "ON"));
    ndl_arena_free(&arena);
}

TEST(only_what_is_used_stays_with_the_rest_of_its_animation_or_switch)
{
    const ndl_stack *stack = merged((ndl_merge_options){
        .only_used = true,
        INPUTS({.path = first_pack()}, {.path = second_pack()},
               {NDL_MERGE_MAP, "MAP01", .path = level("a.wad", "FIRE2", "GRASS")},
               {NDL_MERGE_MAP, "MAP02", .path = level("b.wad", "OFF", "FLAT1")})});
    assert_string_equal(textures_of(stack),
                        "NOTHING:BASE BFALL1:BASE BFALLX:PB BFALL4:BASE STARTAN2:BASE FIRE1:PA "
                        "FIRE2:BASE FIRE3:BASE OFF:PB ON:PB");
    assert_string_equal(names_in(output_of(stack), NDL_NAMESPACE_PATCHES), "PA PB");
    assert_string_equal(names_in(output_of(stack), NDL_NAMESPACE_FLATS), "GRASS");
}

TEST(the_original_gets_all_the_sprites_and_whole_animations_of_flats)
{
    const char *pack = save_bytes(
        "art.wad", WAD_OF(false, {"SS_START", NOTHING}, {"TROOA0", ART(5)}, {"SS_END", NOTHING},
                          {"F_START", NOTHING}, {"NUKAGE2", FLAT(9)}, {"F_END", NOTHING}));
    const ndl_wad *out = output_of(
        merged((ndl_merge_options){.target = NDL_TARGET_VANILLA, INPUTS({.path = pack})}));
    assert_string_equal(names_in(out, NDL_NAMESPACE_SPRITES), "TROOB0 TROOA0");
    assert_string_equal(names_in(out, NDL_NAMESPACE_FLATS), "NUKAGE1 NUKAGE2 NUKAGE3");
    assert_true(ndl_wad_find(out, "S_START") && ndl_wad_find(out, "F_END") &&
                !ndl_wad_find(out, "F_START"));
    assert_int_equal(warnings.count, 2);
    out = output_of(merged((ndl_merge_options){.target = NDL_TARGET_BOOM, INPUTS({.path = pack})}));
    assert_string_equal(names_in(out, NDL_NAMESPACE_SPRITES), "TROOA0");
}

TEST(a_clash_names_both_files_and_can_be_settled)
{
    const char *one = save_bytes("one.wad", pwad_of("TITLEPIC=1 CREDIT=same")),
               *two = save_bytes("two.wad", pwad_of("TITLEPIC=2 CREDIT=same"));
    const char *message = refusal((ndl_merge_options){INPUTS({.path = one}, {.path = two})});
    assert_true(strstr(message, "TITLEPIC") && strstr(message, one) && strstr(message, two));
    const ndl_stack *stack = merged((ndl_merge_options){
        INPUTS({.path = one}, {.path = two},
               {NDL_MERGE_LUMP, "titlepic", .path = scratch_file("t", "3", 1)})});
    assert_string_equal(lump_text(ndl_wad_find(output_of(stack), "TITLEPIC")), "3");
    stack = merged((ndl_merge_options){
        INPUTS({.path = one}, {.path = two}, {NDL_MERGE_OMIT, .name = "TITLEPIC"})});
    assert_string_equal(names_in(output_of(stack), NDL_NAMESPACE_GLOBAL), "CREDIT");

    const char *rival = save_bytes(
        "rival.wad", WAD_OF(false, {"TEXTURE1", LIST(GAME_TEXTURES, TEXTURE("SPARE", 0))}));
    assert_contains(refusal((ndl_merge_options){INPUTS({.path = first_pack()}, {.path = rival})}),
                    "the texture SPARE is in both");
    assert_contains(refusal((ndl_merge_options){INPUTS({.path = level("a.wad", "A", "B")},
                                                       {.path = level("b.wad", "C", "D")})}),
                    "the map MAP01 is in both");
}

TEST(no_input_is_overwritten)
{
    const char *input = level("a.wad", "STARTAN2", "FLAT1"), *iwad = game();
    assert_contains(run_nodeline("wad", "merge", input, "--iwad", iwad, "-o", input).err,
                    "would be lost");
    assert_contains(run_nodeline("wad", "merge", input, "--iwad", iwad, "-o", iwad).err,
                    "would be lost");
}

TEST(a_manifest_of_format_1_is_read_and_its_mistakes_have_line_numbers)
{
    ndl_merge_options *m;
    ndl_error err;
    assert_ok(ndl_merge_manifest_read(source_path("tests/merge/manifest-1.txt"), &m, &err));
    assert_true(m->input_count == 6 && m->only_used && m->target == NDL_TARGET_BOOM);
    assert_string_equal(m->inputs[1].path, source_path("tests/merge/my maps/b #2.wad"));
    assert_string_equal(m->inputs[1].map, "E1M1");
    assert_string_equal(m->inputs[1].music, source_path("tests/merge/b.mid"));
    ndl_merge_manifest_free(m);
    static const char *const bad[] = {"map MAP01", "map MAP01 my map.wad",
                                      "file \"a",  "target quake",
                                      "format 2",  "omit TOOLONGNAME"};
    for (size_t i = 0; i < NDL_COUNT(bad); i++) {
        ndl_writer w = {0};
        ndl_write_format(&w, "\xEF\xBB\xBF# A remark.\r\n%s\r\n", bad[i]);
        assert_int_equal(ndl_merge_manifest_parse("m.txt", kept_bytes(&w), &m, &err),
                         NDL_ERROR_DAMAGED);
        assert_contains(err.message, "m.txt: line 2: ");
    }
}

TEST(extracting_warns_of_two_maps_of_one_name)
{
    run_result run = run_nodeline("wad", "extract", level("a.wad", "A", "B"),
                                  level("b.wad", "C", "D"), "-o", scratch_path("both.wad"));
    assert_contains(run.err, "two maps are called MAP01");
}

TEST(a_refusal_counts_the_clashes_and_says_how_to_settle_them)
{
    const char *one = save_bytes("one.wad", WAD_OF(false, {"HELP", text_bytes("1")},
                                                   {"CREDIT", text_bytes("1")})),
               *two = save_bytes("two.wad", WAD_OF(false, {"HELP", text_bytes("2")},
                                                   {"CREDIT", text_bytes("2")}));
    const char *message = refusal((ndl_merge_options){INPUTS({.path = one}, {.path = two})});
    assert_contains(message, "2 clashes must all be settled");
    assert_contains(message, "omit it");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_go_into_slots_with_their_music_and_get_nodes),
        cmocka_unit_test(packs_with_their_own_patch_numbers_make_one_list_with_animations_in_order),
        cmocka_unit_test(only_what_is_used_stays_with_the_rest_of_its_animation_or_switch),
        cmocka_unit_test(the_original_gets_all_the_sprites_and_whole_animations_of_flats),
        cmocka_unit_test(a_clash_names_both_files_and_can_be_settled),
        cmocka_unit_test(no_input_is_overwritten),
        cmocka_unit_test(a_manifest_of_format_1_is_read_and_its_mistakes_have_line_numbers),
        cmocka_unit_test(extracting_warns_of_two_maps_of_one_name),
        cmocka_unit_test(a_refusal_counts_the_clashes_and_says_how_to_settle_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
