// The checker as a library: threads, cancelling, failed allocations and hostile input.
#include "base/hash.h"
#include "check/trial.h"
#include "nodeline/findings.h"
#include "nodeline/limits.h"
#include "support/allocations.h"
#include "wad/wad_files.h"

static const ndl_limits_options quick = {.effort = 1};

// It has something for most rules to look at.
static trial busy_map(const char *name)
{
    trial t = trial_new();
    t.s.map.name = ndl_name_of(name);
    trial_sector(&t, trial_island(&t, (point){300, 100}, 64, 64, 128, EAST))->tag = 1;
    trial_special(&t, WEST_WALL, LIFT, 1);
    trial_special(&t, OPENING, TELEPORT, 1);
    trial_special(&t, NORTH_WALL, BLUE_DOOR, 0);
    trial_thing(&t, 330, 130, DESTINATION);
    trial_thing(&t, 5, 200, IMP);
    trial_thing(&t, 100, 200, BLUE_KEY);
    trial_side(&t, OPENING_FRONT)->middle = "LAYERED";
    trial_side(&t, SOUTH_WALL)->middle = "SHORT";
    return t;
}

static const char *several_maps(void)
{
    static const char *const names[] = {"MAP01", "MAP02", "MAP03", "MAP04"};
    const ndl_wad *all = NULL;
    for (size_t i = 0; i < NDL_COUNT(names); i++) {
        trial t = busy_map(names[i]);
        const ndl_wad *one = i % 2 ? trial_wad(&t) : trial_built(&t);
        all = all ? wad_joining(all, one) : one;
        sketch_free(&t.s);
    }
    return wad_to_file(all, "several.wad");
}

static ndl_status check_as_text(const char *path, ndl_check_options options, ndl_buffer *text,
                                ndl_error *err)
{
    ndl_check *check;
    options.iwad = trial_iwad();
    options.limits = &quick;
    *text = (ndl_buffer){0};
    ndl_status status = ndl_check_files(&path, 1, &options, &check, err);
    if (!status)
        status = ndl_findings_text(check, &(ndl_findings_options){.notes = true, .all = true}, text,
                                   err);
    ndl_check_free(check);
    return status;
}

TEST(the_findings_are_the_same_on_any_number_of_threads)
{
    const char *path = several_maps();
    ndl_buffer one, many;
    ndl_error err;
    assert_ok(check_as_text(path, (ndl_check_options){.threads = 1}, &one, &err));
    assert_ok(check_as_text(path, (ndl_check_options){.threads = 7}, &many, &err));
    assert_contains((const char *)one.data, "4 maps: 8 errors");
    assert_string_equal(one.data, many.data);
    ndl_buffer_free(&one);
    ndl_buffer_free(&many);
}

static bool stop_once_begun(void *context, uint64_t done, uint64_t total)
{
    (void)context;
    return !done && total;
}

TEST(a_check_can_be_cancelled)
{
    ndl_buffer text;
    ndl_check_options options = {.threads = 2, .progress = {.report = stop_once_begun}};
    assert_int_equal(check_as_text(several_maps(), options, &text, NULL), NDL_ERROR_CANCELLED);
}

TEST(a_stack_with_no_iwad_is_checked_and_says_what_was_left_out)
{
    trial t = busy_map("MAP01");
    trial_side(&t, WEST_WALL)->middle = "UNKNOWN";
    const ndl_wad *wad = trial_wad(&t);
    ndl_stack *stack;
    ndl_check *check;
    ndl_error err;
    assert_ok(ndl_stack_of(NULL, &wad, 1, &stack, &err));
    assert_ok(ndl_check_stack(stack, &(ndl_check_options){.limits = &quick}, &check, &err));
    assert_non_null(finding_of(check, "stuck-in-wall"));
    assert_null(finding_of(check, "unknown-texture"));
    assert_contains(check->maps->unchecked[0], "there is no IWAD");
    assert_true(check->maps->limits->peaks[NDL_VISPLANES].count > 0);
    ndl_check_free(check);
    ndl_stack_close(stack);
    sketch_free(&t.s);
}

typedef struct attempt {
    const char *path;
    ndl_buffer wanted;
} attempt;

// A lack of memory must not pass for a map with fewer faults.
static ndl_status check_once(void *context, ndl_error *err)
{
    const attempt *a = context;
    ndl_buffer text;
    ndl_status status =
        check_as_text(a->path, (ndl_check_options){.threads = 1, .no_limits = true}, &text, err);
    if (!status)
        assert_string_equal(text.data, a->wanted.data);
    ndl_buffer_free(&text);
    return status;
}

TEST(failed_allocations_are_survived)
{
    trial t = busy_map("MAP01");
    attempt a = {.path = wad_to_file(trial_built(&t), "busy.wad")};
    ndl_error err;
    assert_ok(check_as_text(a.path, (ndl_check_options){.no_limits = true}, &a.wanted, &err));
    assert_survives_failed_allocations(check_once, &a);
    ndl_buffer_free(&a.wanted);
    sketch_free(&t.s);
}

// CHECK_ROUNDS in the environment asks for more.
TEST(a_wad_with_random_damage_always_gets_an_answer)
{
    const char *more = getenv("CHECK_ROUNDS");
    uint64_t rounds = more ? strtoull(more, NULL, 10) : 600, with_errors = 0;
    ndl_bytes files[2];
    for (int is_hexen = 0; is_hexen < 2; is_hexen++) {
        trial t = busy_map("MAP01");
        if (is_hexen)
            trial_as_hexen(&t);
        trial_lump(&t, "TEXTURE1", texture_list(NULL, 0, false));
        trial_lump(&t, "LOW", trial_picture(8, 72, false));
        files[is_hexen] = trial_built(&t)->file;
        sketch_free(&t.s);
    }
    for (uint64_t round = 0; round < rounds; round++) {
        uint8_t bytes[8192];
        uint64_t random = round;
        size_t size = files[round % 2].size;
        require(size <= sizeof bytes);
        memcpy(bytes, files[round % 2].data, size);
        for (uint32_t left = 1 + ndl_random_below(&random, 24); left; left--)
            bytes[ndl_random_below(&random, (uint32_t)size)] =
                (uint8_t)ndl_random_below(&random, left % 2 ? 256 : 12);
        const char *path = scratch_file("damaged.wad", bytes, size);
        ndl_check_options options = {.iwad = trial_iwad(),
                                     .no_limits = true,
                                     .threads = 1,
                                     .target = (ndl_target)(round / 2 % NDL_TARGET_COUNT)};
        ndl_check *check;
        ndl_error err;
        assert_ok(ndl_check_files(&path, 1, &options, &check, &err));
        with_errors += check->totals[NDL_SEVERITY_ERROR] > 0;
        ndl_check_free(check);
    }
    assert_true(with_errors > rounds / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_findings_are_the_same_on_any_number_of_threads),
        cmocka_unit_test(a_check_can_be_cancelled),
        cmocka_unit_test(a_stack_with_no_iwad_is_checked_and_says_what_was_left_out),
        cmocka_unit_test(failed_allocations_are_survived),
        cmocka_unit_test(a_wad_with_random_damage_always_gets_an_answer),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}
