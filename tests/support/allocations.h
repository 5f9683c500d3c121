// Making allocations fail. Tests are linked so that our own calls to the allocator come here.
#ifndef TESTS_ALLOCATIONS_H
#define TESTS_ALLOCATIONS_H

#include "nodeline/base.h"

// Does some work, frees all that it made, and returns its status.
typedef ndl_status allocating_work(void *context, ndl_error *err);

// Runs `work` with its first allocation failing, then its second, and so on, until none fails. Past
// the first few hundred it tries ever fewer. Each run must succeed or report a lack of memory;
// AddressSanitizer finds any leak.
void assert_survives_failed_allocations(allocating_work *work, void *context);

#endif
