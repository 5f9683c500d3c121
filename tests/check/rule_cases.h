// For each rule, a map that breaks it and one that only just does not.
#ifndef TESTS_CHECK_RULE_CASES_H
#define TESTS_CHECK_RULE_CASES_H

#include "check/trial.h"

typedef struct rule_case {
    const char *rule;
    void (*prepare)(trial *t, bool broken);
    ndl_object_kind kind; // What the finding must name, with the rule's full severity.
    uint32_t index;
} rule_case;

#define ANY_INDEX (NDL_NONE - 1)
#define ON(kind, index) NDL_OBJECT_##kind, index
#define ON_MAP ON(MAP, NDL_NONE)
#define ON_FILE ON(FILE, NDL_NONE)
#define CASE(name) static void name(trial *t, bool broken)

// Each ends with a case that has no rule.
extern const rule_case file_cases[], shape_cases[], special_cases[], texture_cases[], node_cases[],
    limit_cases[], hexen_cases[], port_cases[], playtest_cases[];

#endif
