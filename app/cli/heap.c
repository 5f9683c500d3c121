#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): declares madvise and sbrk.
#include "cli/heap.h"

#include <stdlib.h>

#if defined(__GLIBC__) && defined(__linux__)
#include <malloc.h>
#include <pthread.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MEGABYTE = 1 << 20,
    FIRST_STRETCH = 24 * MEGABYTE,
    LONGEST_EXTENSION = 256 * MEGABYTE,
    SMALLEST_MAPPED = 2 * MEGABYTE,
    POPULATE_WRITE = 23, // Linux 5.14's advice, which older headers lack and older kernels refuse.
};

typedef struct stretch {
    char *start, *end;
} stretch;

// Has malloc move the end of the heap by at least `size`, by asking for `over_free_room` bytes,
// which is more than the heap has free. Returns the new pages, which may be none.
static stretch grow_heap(int size, size_t over_free_room)
{
    char *start = sbrk(0);
    mallopt(M_TRIM_THRESHOLD, FIRST_STRETCH + size + 2 * (int)over_free_room);
    mallopt(M_TOP_PAD, size);
    mallopt(M_MMAP_THRESHOLD, (int)over_free_room + MEGABYTE);
    void *volatile grown = malloc(over_free_room);
    free(grown);
    mallopt(M_MMAP_THRESHOLD, SMALLEST_MAPPED);
    mallopt(M_TOP_PAD, MEGABYTE);
    return (stretch){start + -(uintptr_t)start % (size_t)sysconf(_SC_PAGESIZE), sbrk(0)};
}

void cli_prepare_heap(void)
{
    mallopt(M_ARENA_MAX, 1);
    stretch fresh = grow_heap(FIRST_STRETCH, MEGABYTE);
    if (fresh.end - fresh.start >= FIRST_STRETCH)
        madvise(fresh.start, FIRST_STRETCH, MADV_HUGEPAGE);
}

// A step at a time, so that no other thread waits long for the kernel's lock on the memory map.
static void *populate(void *context)
{
    stretch *fresh = context;
    for (char *at = fresh->start; fresh->end - at >= MEGABYTE; at += MEGABYTE)
        if (madvise(at, MEGABYTE, POPULATE_WRITE) != 0)
            break;
    free(fresh);
    return NULL;
}

void cli_extend_heap(size_t size)
{
    stretch *fresh = size > FIRST_STRETCH ? malloc(sizeof *fresh) : NULL;
    if (!fresh)
        return;
    *fresh = grow_heap(size < LONGEST_EXTENSION ? (int)size : LONGEST_EXTENSION,
                       FIRST_STRETCH + 2 * MEGABYTE);
    pthread_t thread;
    if (pthread_create(&thread, NULL, populate, fresh) == 0)
        pthread_detach(thread);
    else
        free(fresh);
}
#else
void cli_prepare_heap(void)
{
}

void cli_extend_heap(size_t size)
{
    (void)size;
}
#endif
