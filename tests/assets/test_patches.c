// Finding a stack's patches, wherever they are kept.
#include "nodeline/patches.h"
#include "wad/wad_files.h"

#define HEALTH(points) "Thing 1\nHit points = " #points "\n"

static fault_log warnings;

// Lasts until the next call.
static const ndl_defs *defs_of(const char *path)
{
    static ndl_defs *defs;
    ndl_defs_free(defs);
    ndl_stack *stack;
    ndl_error err;
    assert_ok(
        ndl_stack_open(&path, 1, &(ndl_stack_options){.need = NDL_IWAD_UNWANTED}, &stack, &err));
    assert_ok(ndl_stack_defs(stack, listen_with(&warnings), &defs, &err));
    ndl_stack_close(stack);
    return defs;
}

static const char *wad_with_patches(const char *first, const char *second)
{
    const ndl_lump lumps[] = {ndl_lump_of("DEHACKED", text_bytes(first)),
                              ndl_lump_of("DEHACKED", text_bytes(second))};
    ndl_error err;
    assert_ok(ndl_wad_save(scratch_path("two.wad"), false, lumps, 2, &err));
    return scratch_path("two.wad");
}

TEST(every_dehacked_lump_counts_and_one_that_is_no_patch_is_only_reported)
{
    const ndl_defs *defs = defs_of(wad_with_patches(HEALTH(7), "Thing 2\nHit points = 8\n"));
    assert_true(defs->things[1].health == 7 && defs->things[2].health == 8);
    assert_int_equal(defs_of(wad_with_patches("\x89PNG\1\2", HEALTH(9)))->things[1].health, 9);
    assert_contains(warnings.last.message, "DEHACKED");
}

TEST(a_zips_patches_are_applied_with_or_without_a_wad_beside_them)
{
    need_zips();
    ndl_bytes beside =
        ZIP_OF(MEMBER("a.wad", pwad_of("A")), MEMBER("mod/A.BEX", text_bytes(HEALTH(5))));
    assert_int_equal(defs_of(save_bytes("beside.zip", beside))->things[1].health, 5);
    ndl_bytes alone = ZIP_OF(MEMBER("dehacked.txt", text_bytes(HEALTH(6))));
    assert_int_equal(defs_of(save_bytes("alone.zip", alone))->things[1].health, 6);
}

TEST(an_include_is_applied_in_its_place_and_cannot_go_round_for_ever)
{
    save_bytes("inner.deh", text_bytes(HEALTH(3) "\nThing 2\nHit points = 3\n"));
    const ndl_defs *defs =
        defs_of(save_bytes("outer.bex", text_bytes("INCLUDE inner.deh\n\n" HEALTH(4))));
    assert_true(defs->things[1].health == 4 && defs->things[2].health == 3);
    assert_int_equal(defs_of(save_bytes("self.bex", text_bytes("INCLUDE self.bex\n\n" HEALTH(2))))
                         ->things[1]
                         .health,
                     2);
    assert_contains(warnings.last.message, "self.bex");
}

TEST(a_text_renames_a_picture_or_the_pattern_of_several)
{
    const ndl_defs *defs = defs_of(save_bytes(
        "names.deh", text_bytes("Text 8 6\nTITLEPICCREDIT\n\nText 8 5\nSTTNUM%dBIG%d\n")));
    assert_string_equal(ndl_patched_lump_name(defs, "TITLEPIC").text, "CREDIT");
    assert_string_equal(ndl_patched_lump_name(defs, "STTNUM7").text, "BIG7");
    assert_string_equal(ndl_patched_lump_name(defs, "HELP").text, "HELP");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dehacked_lump_counts_and_one_that_is_no_patch_is_only_reported),
        cmocka_unit_test(a_zips_patches_are_applied_with_or_without_a_wad_beside_them),
        cmocka_unit_test(an_include_is_applied_in_its_place_and_cannot_go_round_for_ever),
        cmocka_unit_test(a_text_renames_a_picture_or_the_pattern_of_several),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
