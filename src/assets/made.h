// Bytes that are worked out when they are first needed, by whichever thread gets there.
#ifndef NDL_ASSETS_MADE_H
#define NDL_ASSETS_MADE_H

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct ndl_made {
    size_t size;
    uint8_t bytes[];
} ndl_made;

typedef _Atomic(ndl_made *) ndl_made_slot;

// NULL if memory runs out. free() frees it.
static inline ndl_made *ndl_made_create(size_t size)
{
    ndl_made *made = malloc(sizeof *made + size);
    if (made)
        made->size = size;
    return made;
}

// NULL until it has been made.
static inline ndl_made *ndl_made_in(ndl_made_slot *slot)
{
    return atomic_load_explicit(slot, memory_order_acquire);
}

// Returns what the slot then holds. If another thread was quicker, `made` is freed.
static inline ndl_made *ndl_publish(ndl_made_slot *slot, ndl_made *made)
{
    ndl_made *known = NULL;
    if (atomic_compare_exchange_strong(slot, &known, made))
        return made;
    free(made);
    return known;
}

static inline void ndl_free_made(ndl_made_slot *slots, size_t count)
{
    for (size_t i = 0; slots && i < count; i++)
        free(ndl_made_in(&slots[i]));
}

#endif
