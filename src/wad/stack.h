// Handing packages over to a stack.
#ifndef NDL_WAD_STACK_H
#define NDL_WAD_STACK_H

#include "nodeline/stack.h"
#include "nodeline/zip.h"

// Everything that was opened to make a stack.
typedef struct ndl_stack_sources {
    ndl_package **packages; // From malloc. Any may be NULL.
    size_t count;
    ndl_wad *merged_iwad;    // May be NULL.
    ndl_buffer *patch_files; // From malloc.
    size_t patch_file_count;
} ndl_stack_sources;

void ndl_stack_sources_close(ndl_stack_sources *sources);

// Appends to the stack's patches. Their bytes are borrowed. False if memory runs out.
NDL_NODISCARD bool ndl_stack_add_patches(ndl_stack *stack, const ndl_patch_source *patches,
                                         uint32_t count);

// Call it before any are added.
void ndl_stack_drop_patch_lumps(ndl_stack *stack, bool of_iwad, bool of_others);

// Makes the stack close the sources when it is closed.
void ndl_stack_take_over(ndl_stack *stack, ndl_stack_sources sources);

#endif
