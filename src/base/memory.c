#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { TEXT_BLOCK_SIZE = 16384, SMALLEST_CAPACITY = 16 };

// Each allocation is a block of its own, so that AddressSanitizer sees overruns.
struct ndl_arena_block {
    struct ndl_arena_block *next;
    max_align_t data[];
};

void *ndl_arena_alloc(ndl_arena *arena, size_t count, size_t size)
{
    struct ndl_arena_block *block = NULL;
    if (!size || count <= (PTRDIFF_MAX - sizeof *block) / size)
        block = calloc(1, sizeof *block + count * size);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    return block->data;
}

char *ndl_arena_text(ndl_arena *arena, const char *text, size_t length)
{
    if (length >= arena->text_room) {
        size_t room = NDL_MAX(length + 1, (size_t)TEXT_BLOCK_SIZE);
        char *block = NDL_NEW(arena, char, room);
        if (!block)
            return NULL;
        arena->text = block;
        arena->text_room = room;
    }
    char *copy = arena->text;
    memcpy(copy, text, length);
    copy[length] = 0;
    arena->text += length + 1;
    arena->text_room -= length + 1;
    return copy;
}

void ndl_arena_free(ndl_arena *arena)
{
    // The arena may live in one of its own blocks.
    struct ndl_arena_block *block = arena->blocks;
    *arena = (ndl_arena){0};
    while (block) {
        struct ndl_arena_block *next = block->next;
        free(block);
        block = next;
    }
}

bool ndl_grow(void *array, size_t *capacity, size_t needed, size_t item_size)
{
    if (needed <= *capacity)
        return true;
    size_t wanted = NDL_MAX(NDL_MAX(needed, *capacity * 2), (size_t)SMALLEST_CAPACITY);
    if (wanted > PTRDIFF_MAX / item_size)
        return false;
    void *items;
    memcpy(&items, array, sizeof items);
    items = realloc(items, wanted * item_size);
    if (!items)
        return false;
    memcpy(array, &items, sizeof items);
    *capacity = wanted;
    return true;
}

void ndl_buffer_free(ndl_buffer *buffer)
{
    if (!buffer)
        return;
    free(buffer->data);
    *buffer = (ndl_buffer){0};
}
