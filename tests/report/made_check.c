#include "report/made_check.h"

#include "nodeline/nodes.h"
#include "support/sketch.h"
#include "support/testing.h"

#define MARKUP "</script><img src=x onerror='window.hacked=1'>&amp;<!--"

static const ndl_rule rules[] = {
    {"missing-texture", .symptom = "A hall of mirrors.", .cure = "Add one."},
    {"lump-order", .symptom = MARKUP, .cure = MARKUP},
    {"unused-sector", .symptom = "Nothing.", .cure = "Delete it."},
};

static const ndl_finding findings[] = {
    {.map = "MAP01",
     .kind = NDL_OBJECT_SIDEDEF,
     .index = 4,
     .line = 3,
     .has_position = true,
     .x = 256 * NDL_UNIT,
     .y = 128 * NDL_UNIT,
     .message = "linedef 3 has no texture"},
    {.file = MARKUP, .kind = NDL_OBJECT_LUMP, .line = NDL_NONE, .message = MARKUP},
    {.map = "MAP01",
     .kind = NDL_OBJECT_SECTOR,
     .index = 1,
     .line = NDL_NONE,
     .has_position = true,
     .x = 384 * NDL_UNIT,
     .y = 128 * NDL_UNIT,
     .message = "sector 1 is odd"},
};

static const ndl_finding_group groups[] = {
    {&rules[0], NDL_SEVERITY_ERROR, &findings[0], 1, 0},
    {&rules[1], NDL_SEVERITY_WARNING, &findings[1], 1, 7},
    {&rules[2], NDL_SEVERITY_NOTE, &findings[2], 1, 0},
};

static void load(made_check *made)
{
    sketch s = sketch_two_rooms();
    const char *paths[2] = {sketch_save(&s, "rooms.wad")};
    s.map.name = ndl_name_of("<i>'\"&#");
    paths[1] = sketch_save(&s, "<b>.wad");
    sketch_free(&s);

    ndl_error err;
    assert_ok(ndl_stack_open(paths, 2, &(ndl_stack_options){.need = NDL_IWAD_UNWANTED},
                             &made->stack, &err));
    assert_ok(ndl_assets_load(made->stack, (ndl_listener){0}, &made->assets, &err));
    uint32_t count;
    const ndl_map_entry *const *entries = ndl_stack_maps(made->stack, &count);
    for (int i = 0; i < 2; i++)
        assert_ok(ndl_map_load(entries[i], NULL, &made->maps[i], &err));
    assert_ok(ndl_tree_build(made->maps[0], NULL, &made->tree, &err));
    assert_ok(
        ndl_limits_search(made->maps[0], made->tree, made->assets, NULL, &made->limits, &err));
}

void make_check(made_check *made)
{
    static const char *const files[] = {"-</script>it's.wad"}, *const unchecked[] = {MARKUP};
    *made = (made_check){.options = {.files = files, .file_count = 1}};
    load(made);
    made->results[0] = (ndl_map_check){.map = made->maps[0],
                                       .tree = made->tree,
                                       .limits = made->limits,
                                       .target = NDL_TARGET_VANILLA,
                                       .target_reason = MARKUP,
                                       .findings = {findings, groups, 3, 3, {1, 8, 1}, 0},
                                       .unchecked = unchecked,
                                       .unchecked_count = 1};
    made->results[1] = (ndl_map_check){.map = made->maps[1], .target = NDL_TARGET_BOOM};
    made->results[2] = (ndl_map_check){.entry = ndl_stack_find_map(made->stack, "MAP01"),
                                       .target = NDL_TARGET_VANILLA};
    made->check = (ndl_check){.stack = made->stack,
                              .assets = made->assets,
                              .findings = {findings + 1, groups + 1, 1, 1, {0, 8, 0}, 0},
                              .maps = made->results,
                              .map_count = 3,
                              .totals = {1, 16, 1}};
}

void free_made_check(made_check *made)
{
    ndl_limits_free(made->limits);
    ndl_tree_free(made->tree);
    ndl_map_free(made->maps[0]);
    ndl_map_free(made->maps[1]);
    ndl_assets_free(made->assets);
    ndl_stack_close(made->stack);
}
