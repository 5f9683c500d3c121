// Tuning the C library's heap, which only a program may do.
#ifndef CLI_HEAP_H
#define CLI_HEAP_H

// Starts the heap as one stretch of large pages that all threads share, and that is long enough
// for building `input`. A short job otherwise spends a fifth of its time in page faults. Call it
// before any thread starts. It does nothing without glibc.
void cli_prepare_heap(const char *input);

#endif
