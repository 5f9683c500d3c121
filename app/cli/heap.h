// Tuning the C library's heap, which only a program may do. Nothing is done without glibc.
#ifndef CLI_HEAP_H
#define CLI_HEAP_H

#include <stddef.h>

// Starts the heap as one stretch of large pages that all threads share. A short job otherwise
// spends a fifth of its time in page faults. Call it before any thread starts.
void cli_prepare_heap(void);

// One thread is about to need this many bytes more. If that is much, the heap grows now, and
// another thread takes the page faults. Large pages would be no quicker, and in a virtual machine
// that has given them back to its host they are much slower.
void cli_extend_heap(size_t size);

#endif
