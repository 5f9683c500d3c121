// The result of a check, made by hand so that it does not depend on the rules.
#ifndef TESTS_MADE_CHECK_H
#define TESTS_MADE_CHECK_H

#include "nodeline/limits.h"
#include "nodeline/report.h"

// Three maps: two rooms with findings and a search, the same with neither and a name full of
// markup, and one that failed to load.
typedef struct made_check {
    ndl_check check;
    ndl_report_options options;
    ndl_map_check results[3];
    ndl_stack *stack;
    ndl_assets *assets;
    ndl_map *maps[2];
    ndl_tree *tree;
    ndl_limits *limits;
} made_check;

void make_check(made_check *made);
void free_made_check(made_check *made);

#endif
