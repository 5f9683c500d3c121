#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): declares madvise and sbrk.
#include "cli/heap.h"

#include <stdlib.h>

#if defined(__GLIBC__) && defined(__linux__)
#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MEGABYTE = 1 << 20,
    SHORTEST_STRETCH = 24 * MEGABYTE,
    LONGEST_STRETCH = 512 * MEGABYTE,
    STRETCH_PER_BYTE = 8, // What one UDMF map needs. The part that is not used costs nothing.
    SMALLEST_MAPPED = 2 * MEGABYTE,
};

static int stretch_for(const char *input)
{
    struct stat file;
    if (stat(input, &file) != 0 || file.st_size < SHORTEST_STRETCH / STRETCH_PER_BYTE)
        return SHORTEST_STRETCH;
    return file.st_size < LONGEST_STRETCH / STRETCH_PER_BYTE ? (int)file.st_size * STRETCH_PER_BYTE
                                                             : LONGEST_STRETCH;
}

void cli_prepare_heap(const char *input)
{
    int stretch = stretch_for(input);
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, SMALLEST_MAPPED);
    mallopt(M_TRIM_THRESHOLD, 2 * stretch);
    mallopt(M_TOP_PAD, stretch);
    char *start = sbrk(0);
    void *volatile grown = malloc(MEGABYTE);
    free(grown);
    mallopt(M_TOP_PAD, MEGABYTE);
    size_t lead = -(uintptr_t)start % (size_t)sysconf(_SC_PAGESIZE);
    if ((char *)sbrk(0) - start >= stretch)
        madvise(start + lead, (size_t)stretch - lead, MADV_HUGEPAGE);
}
#else
void cli_prepare_heap(const char *input)
{
    (void)input;
}
#endif
