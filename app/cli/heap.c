#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): declares madvise and sbrk.
#include "cli/heap.h"

#include <stdlib.h>

#if defined(__GLIBC__) && defined(__linux__)
#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MEGABYTE = 1 << 20, FIRST_STRETCH = 24 * MEGABYTE, SMALLEST_MAPPED = 2 * MEGABYTE };

void cli_prepare_heap(void)
{
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, SMALLEST_MAPPED);
    mallopt(M_TRIM_THRESHOLD, 2 * FIRST_STRETCH);
    mallopt(M_TOP_PAD, FIRST_STRETCH);
    char *start = sbrk(0);
    void *volatile grown = malloc(MEGABYTE);
    free(grown);
    mallopt(M_TOP_PAD, MEGABYTE);
    size_t lead = -(uintptr_t)start % (size_t)sysconf(_SC_PAGESIZE);
    if ((char *)sbrk(0) - start >= FIRST_STRETCH)
        madvise(start + lead, FIRST_STRETCH - lead, MADV_HUGEPAGE);
}
#else
void cli_prepare_heap(void)
{
}
#endif
