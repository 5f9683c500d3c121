// Runs every rule's cases, and keeps docs/rules.md equal to the rule table.
#include <stdio.h>

#include "check/rule_cases.h"
#include "check/rules.h"
#include "nodeline/file.h"

static const rule_case *const case_lists[] = {file_cases,    shape_cases, special_cases,
                                              texture_cases, node_cases,  limit_cases,
                                              hexen_cases,   port_cases,  playtest_cases};

static ndl_check *run_case(const rule_case *c, bool broken)
{
    trial t = trial_new();
    c->prepare(&t, broken);
    return trial_check(&t);
}

static void the_rule_fires_on_the_right_object(void **state)
{
    const rule_case *c = *state;
    ndl_check *check = run_case(c, true);
    const ndl_finding *f = finding_of(check, c->rule);
    require(f);
    if (f->severity != f->rule->severity || f->kind != c->kind ||
        (c->index != ANY_INDEX && f->index != c->index))
        fail_test(__FILE__, __LINE__, "got a %s on %s %u: %s", ndl_severity_name(f->severity),
                  ndl_object_kind_name(f->kind), f->index, f->message);
    assert_true(f->has_position || f->kind < NDL_OBJECT_VERTEX || f->kind > NDL_OBJECT_THING ||
                !strcmp(c->rule, "unused-sector") || !strcmp(c->rule, "unused-sidedef") ||
                !strcmp(c->rule, "bad-sector"));
    ndl_check_free(check);
}

static void the_rule_is_silent_just_short_of_that(void **state)
{
    const rule_case *c = *state;
    ndl_check *check = run_case(c, false);
    const ndl_finding *f = finding_of(check, c->rule);
    if (f)
        fail_test(__FILE__, __LINE__, "%s", f->message);
    ndl_check_free(check);
}

TEST(every_rule_has_a_case)
{
    for (uint32_t i = 0; i < ndl_rule_count(); i++) {
        bool has_case = false;
        for (size_t list = 0; list < NDL_COUNT(case_lists); list++)
            for (const rule_case *c = case_lists[list]; c->rule; c++)
                has_case |= !strcmp(c->rule, ndl_rule_at(i)->id);
        if (!has_case)
            fail_test(__FILE__, __LINE__, "%s has no case", ndl_rule_at(i)->id);
    }
}

static bool is_sentence(const char *text)
{
    return text[0] >= 'A' && text[0] <= 'Z' && text[strlen(text) - 1] == '.';
}

TEST(rules_have_distinct_names_and_whole_sentences)
{
    assert_true(ndl_rule_count() <= NDL_MAX_RULES);
    for (uint32_t i = 0; i < ndl_rule_count(); i++) {
        const ndl_rule *rule = ndl_rule_at(i);
        assert_ptr_equal(ndl_rule_find(rule->id), rule);
        assert_int_equal(strspn(rule->id, "abcdefghijklmnopqrstuvwxyz2-"), strlen(rule->id));
        assert_true(is_sentence(rule->summary) && is_sentence(rule->symptom) &&
                    is_sentence(rule->cure));
    }
}

static void write_row(ndl_writer *w, const ndl_rule *rule)
{
    ndl_write_format(w, "| `%s` | %s | ", rule->id, ndl_severity_name(rule->severity));
    const char *separator = "";
    uint32_t listed = rule->targets;
    static const struct {
        uint32_t targets;
        const char *name;
    } sets[] = {{ALL_TARGETS, "all"},
                {BUT(UDMF), "all but udmf"},
                {DOOMS, "Doom's"},
                {ORIGINALS, "originals"}};
    for (size_t i = 0; i < NDL_COUNT(sets) && !*separator; i++) {
        if ((listed & sets[i].targets) != sets[i].targets)
            continue;
        ndl_write_text(w, sets[i].name);
        listed &= ~sets[i].targets;
        separator = ", ";
    }
    for (int target = 0; target < NDL_TARGET_COUNT; target++) {
        if (listed & 1U << target) {
            ndl_write_format(w, "%s%s", separator, ndl_target_name((ndl_target)target));
            separator = ", ";
        }
    }
    ndl_write_format(w, " | %s |\n", rule->summary);
}

// With UPDATE_DOCS set in the environment, this rewrites the page from its first heading on.
TEST(the_page_of_rules_is_the_rule_table)
{
    const char *path = source_path("docs/rules.md"), *family = "";
    ndl_buffer page = read_file(path), wanted;
    const char *tables = strstr((const char *)page.data, "\n## ");
    require(tables);
    ndl_writer w = {0};
    ndl_write_bytes(&w, page.data, (size_t)(tables - (const char *)page.data));
    for (uint32_t i = 0; i < ndl_rule_count(); i++) {
        const ndl_rule *rule = ndl_rule_at(i);
        if (strcmp(rule->family, family) != 0)
            ndl_write_format(&w,
                             "\n## %s\n\n| Rule | Worst | Targets | Finds |\n"
                             "| --- | --- | --- | --- |\n",
                             rule->family);
        family = rule->family;
        write_row(&w, rule);
    }
    ndl_error err;
    assert_ok(ndl_writer_finish(&w, &wanted, &err));
    if (getenv("UPDATE_DOCS"))
        assert_ok(ndl_file_write(path, ndl_buffer_bytes(wanted), &err));
    else if (strcmp((const char *)page.data, (const char *)wanted.data) != 0)
        fail_test(__FILE__, __LINE__, "docs/rules.md is stale; run this test with UPDATE_DOCS=1");
    ndl_buffer_free(&wanted);
    ndl_buffer_free(&page);
}

int main(void)
{
    enum { MOST_TESTS = 512, NAME_SIZE = 80 };
    static struct CMUnitTest tests[MOST_TESTS] = {
        cmocka_unit_test(every_rule_has_a_case),
        cmocka_unit_test(rules_have_distinct_names_and_whole_sentences),
        cmocka_unit_test(the_page_of_rules_is_the_rule_table),
    };
    static char names[MOST_TESTS][NAME_SIZE];
    size_t count = 3;
    for (size_t list = 0; list < NDL_COUNT(case_lists); list++) {
        for (const rule_case *c = case_lists[list]; c->rule && count + 2 <= MOST_TESTS; c++) {
            for (int fires = 1; fires >= 0; fires--, count++) {
                snprintf(names[count], NAME_SIZE, "%s %s", c->rule,
                         fires ? "fires on the right object" : "is silent just short of that");
                tests[count] =
                    (struct CMUnitTest){.name = names[count],
                                        .test_func = fires ? the_rule_fires_on_the_right_object
                                                           : the_rule_is_silent_just_short_of_that,
                                        .teardown_func = release_wads,
                                        .initial_state = (void *)c};
            }
        }
    }
    return _cmocka_run_group_tests("rules", tests, count, NULL, NULL);
}
