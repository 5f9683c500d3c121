#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): declares Linux's own calls.
#include "platform/hints.h"

#include <stdlib.h>

#ifdef __linux__

#include <sched.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

enum { LARGE_PAGE = 2 << 20, CACHE_LINE_PAIR = 128 };

void ndl_hint_other_core(pthread_t thread)
{
    cpu_set_t allowed;
    int here = sched_getcpu();
    if (here < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    cpu_set_t others = allowed;
    CPU_CLR((size_t)here, &others);
    if (pthread_setaffinity_np(thread, sizeof others, &others) == 0)
        pthread_setaffinity_np(thread, sizeof allowed, &allowed);
}

void ndl_hint_large_pages(void *memory, size_t size)
{
    size_t lead = -(uintptr_t)memory % LARGE_PAGE;
    if (size >= lead + LARGE_PAGE)
        madvise((char *)memory + lead, (size - lead) / LARGE_PAGE * LARGE_PAGE, MADV_HUGEPAGE);
}

void *ndl_alloc_busy_memory(size_t size)
{
    size_t unit = size > LARGE_PAGE / 2 ? LARGE_PAGE : CACHE_LINE_PAIR;
    size_t whole = (size + unit - 1) / unit * unit;
    void *memory = aligned_alloc(unit, whole);
    if (!memory)
        return NULL;
    ndl_hint_large_pages(memory, whole);
    return memset(memory, 0, size);
}

#else

void ndl_hint_other_core(pthread_t thread)
{
    (void)thread;
}

void ndl_hint_large_pages(void *memory, size_t size)
{
    (void)memory, (void)size;
}

void *ndl_alloc_busy_memory(size_t size)
{
    return calloc(size, 1);
}

#endif
