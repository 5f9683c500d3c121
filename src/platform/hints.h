// Hints to the operating system. They change speed and nothing else, and only Linux takes them.
#ifndef NDL_PLATFORM_HINTS_H
#define NDL_PLATFORM_HINTS_H

#include <pthread.h>
#include <stddef.h>

// Moves a new thread off the caller's core, which it might otherwise share for tens of
// milliseconds. It may run on any core afterwards.
void ndl_hint_other_core(pthread_t thread);

// All of this fresh memory is about to be written, so large pages would save most of its faults.
void ndl_hint_large_pages(void *memory, size_t size);

// Zeroed memory, for `free`, that is to be written all over again and again. It starts at a cache
// line, and is on large pages if it fills most of one. NULL if there is none.
void *ndl_alloc_busy_memory(size_t size);

#endif
