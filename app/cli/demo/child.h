// Another program, with a pipe to its standard input. packaging/windows has its own of these.
#ifndef CLI_DEMO_CHILD_H
#define CLI_DEMO_CHILD_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct demo_child {
    FILE *input;
    intptr_t process;
} demo_child;

// Looks for argv[0] on the PATH. Returns 0 or an errno.
int demo_child_start(char *const *argv, demo_child *child);

// Ends it at once. demo_child_finish must still follow.
void demo_child_kill(demo_child *child);

// Closes its input, and waits. True if it succeeded.
bool demo_child_finish(demo_child *child);

#endif
