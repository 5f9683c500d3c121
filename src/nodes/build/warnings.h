// One map's warnings, held until they can be delivered in order, with repeats counted.
#ifndef NDL_NODES_BUILD_WARNINGS_H
#define NDL_NODES_BUILD_WARNINGS_H

#include "nodeline/wad.h"

// A zeroed struct is an empty list. For one thread at a time.
typedef struct ndl_warnings {
    struct ndl_held_warning *held;
    size_t count, capacity;
    bool failed; // Memory ran out, and one was lost.
} ndl_warnings;

ndl_listener ndl_warnings_listener(ndl_warnings *warnings);

void ndl_warnings_deliver(const ndl_warnings *warnings, const ndl_map_entry *entry,
                          ndl_listener listener);

void ndl_warnings_free(ndl_warnings *warnings);

#endif
