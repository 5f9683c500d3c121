// Whatever a demo reaches, the checker's reasoning must not have called unreachable. With
// PLAYTEST_WADS set to paths parted by colons, it tries those instead of a few of Freedoom's maps,
// with any IWAD that PLAYTEST_IWAD names.
#include <stdio.h>

#include "base/memory.h"
#include "nodeline/playtest.h"
#include "reach/reach.h"
#include "support/testing.h"

typedef struct comparison {
    const ndl_playtest_result *result;
    const ndl_reach *reach;
    uint32_t disagreements;
} comparison;

static void expect(comparison *c, bool is_reached, const char *what, uint32_t index)
{
    if (!is_reached && c->disagreements++ < 5)
        print_error("%s %s: a demo reaches %s %u\n", c->result->map->path, c->result->name.text,
                    what, index);
}

static void compare_proof(comparison *c, const ndl_proof *proof)
{
    expect(c, c->reach->sectors[proof->sector].reached, "sector", proof->sector);
    expect(c, !(proof->keys & ~c->reach->keys), "the keys", proof->keys);
    for (uint32_t tic = 0; tic <= proof->tics; tic++)
        expect(c, ndl_reaches_point(c->reach, proof->route[tic]), "a point, on tic", tic);
}

static uint32_t compare(const ndl_content *content, const ndl_playtest_result *r)
{
    ndl_error err;
    ndl_reach *reach;
    const ndl_reach_options options = {.target = ndl_profile_target(r->profile),
                                       .defs = ndl_content_defs(content),
                                       .skills = NDL_SPAWN_HARD,
                                       .single_only = true,
                                       .daring = true};
    assert_ok(ndl_reach_find(r->map, NULL, &options, &reach, &err));
    comparison c = {r, reach, 0};
    if (reach->followed) {
        expect(&c, !r->exit.is_finished || reach->exit_reached, "the exit, on tic",
               r->exit.proof.tics);
        compare_proof(&c, &r->exit.proof);
        for (uint32_t i = 0; i < r->secret_proof_count; i++)
            compare_proof(&c, &r->secret_proofs[i]);
        for (const ndl_secret_result *s = r->secrets; s < r->secrets + r->secret_count; s++)
            expect(&c, s->demo == NDL_NONE || reach->sectors[s->sector].stood_on, "the secret",
                   s->sector);
        for (const ndl_monster_result *m = r->monsters; m < r->monsters + r->monster_count; m++)
            expect(&c, m->fate != NDL_FATE_KILLED || reach->fates[m->thing] == NDL_MAY_DIE,
                   "the monster", m->thing);
    }
    ndl_reach_free(reach);
    return c.disagreements;
}

// `path` may be NULL for the IWAD. Returns how many maps disagree, and counts those played.
static uint32_t compare_file(const char *path, uint32_t most_maps, uint32_t *played)
{
    ndl_error err;
    ndl_stack *stack;
    ndl_content *content;
    uint32_t count, wrong = 0;
    assert_ok(ndl_stack_open(
        &path, path != NULL,
        &(ndl_stack_options){.iwad = path ? getenv("PLAYTEST_IWAD") : freedoom_path("freedoom2")},
        &stack, &err));
    assert_ok(ndl_content_load(stack, NULL, &content, &err));
    const ndl_map_entry *const *entries = ndl_stack_maps(stack, &count);
    for (uint32_t i = 0; i < NDL_MIN(count, most_maps); i++) {
        ndl_playtest *playtest;
        const ndl_playtest_options options = {
            .goals = 1U << NDL_GOAL_SECRETS | 1U << NDL_GOAL_KILLS, .budget = 1};
        assert_ok(ndl_playtest_run(content,
                                   &(ndl_playtest_map){.name = entries[i]->marker->name.text}, 1,
                                   &options, &playtest, &err));
        if (!playtest->results[0].error.status) {
            wrong += compare(content, &playtest->results[0]) > 0;
            ++*played;
        }
        ndl_playtest_free(playtest);
    }
    ndl_content_free(content);
    ndl_stack_close(stack);
    return wrong;
}

TEST(the_checker_calls_nothing_unreachable_that_a_demo_reaches)
{
    char *paths = getenv("PLAYTEST_WADS");
    uint32_t played = 0, wrong = paths ? 0 : compare_file(NULL, 2, &played);
    for (char *path = paths ? strtok(paths, ":") : NULL; path; path = strtok(NULL, ":"))
        wrong += compare_file(path, UINT32_MAX, &played);
    print_message("%u maps played\n", played);
    assert_true(played);
    assert_int_equal(wrong, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checker_calls_nothing_unreachable_that_a_demo_reaches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
