// Arenas and growing arrays.
#ifndef NDL_BASE_MEMORY_H
#define NDL_BASE_MEMORY_H

#include "nodeline/base.h"

#define NDL_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define NDL_MIN(a, b) ((a) < (b) ? (a) : (b))
#define NDL_MAX(a, b) ((a) > (b) ? (a) : (b))

// Owns any number of allocations, which are freed together. A zeroed struct is an empty arena.
// Failure is sticky: make several allocations, then test `failed` once. For one thread at a time.
typedef struct ndl_arena {
    struct ndl_arena_block *blocks;
    char *text;       // Where the next short string goes,
    size_t text_room; // and the space left there.
    bool failed;
} ndl_arena;

// Zeroed and aligned as malloc aligns. NULL only on failure, even when `count` is 0.
void *ndl_arena_alloc(ndl_arena *arena, size_t count, size_t size);
#define NDL_NEW(arena, type, count) ((type *)ndl_arena_alloc(arena, count, sizeof(type)))

// Copies `length` bytes and adds a NUL. Cheap enough for every name in a map.
char *ndl_arena_text(ndl_arena *arena, const char *text, size_t length);

// Frees everything and leaves an empty arena.
void ndl_arena_free(ndl_arena *arena);

// Makes a malloc'ed array hold at least `needed` items; new ones are not zeroed. `array` is the
// address of the array's pointer. On failure, returns false and changes nothing.
NDL_NODISCARD bool ndl_grow(void *array, size_t *capacity, size_t needed, size_t item_size);

#define NDL_RESERVE(array, capacity, needed) \
    ((size_t)(needed) <= (capacity) || ndl_grow(&(array), &(capacity), needed, sizeof *(array)))

#endif
