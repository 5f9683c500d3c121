// Handing packages over to a stack.
#ifndef NDL_WAD_STACK_H
#define NDL_WAD_STACK_H

#include "nodeline/stack.h"
#include "nodeline/zip.h"

// Everything that was opened to make a stack.
typedef struct ndl_stack_sources {
    ndl_package **packages; // From malloc. Any may be NULL.
    size_t count;
    ndl_wad *merged_iwad; // May be NULL.
} ndl_stack_sources;

void ndl_stack_sources_close(ndl_stack_sources *sources);

// Makes the stack close the sources when it is closed.
void ndl_stack_take_over(ndl_stack *stack, ndl_stack_sources sources);

#endif
