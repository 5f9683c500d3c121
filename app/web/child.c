// In place of app/cli/demo/child.c: WebAssembly cannot start another program.
#include "cli/demo/child.h"

#include <errno.h>

int demo_child_start(char *const *argv, demo_child *child)
{
    (void)argv, (void)child;
    return ENOSYS;
}

void demo_child_kill(demo_child *child)
{
    (void)child;
}

bool demo_child_finish(demo_child *child)
{
    (void)child;
    return false;
}
