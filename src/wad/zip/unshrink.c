// Expanding shrunk data: LZW in which the packer says when codes widen and when leaves are freed.
#include "wad/zip/legacy.h"

enum { FIRST_WIDTH = 9, LAST_WIDTH = 13, CODE_COUNT = 1 << LAST_WIDTH };
enum { ESCAPE = 256, FIRST_PHRASE = 257, UNUSED = 0xFFFF };
enum { WIDEN = 1, FREE_LEAVES = 2 }; // What may follow ESCAPE.

// Freeing leaves is slow, and packers only do it when the book is full. Data that does it far more
// often is refused, so that the time stays in proportion to the size.
enum { FREEINGS_AT_FIRST = 64, BYTES_FOR_EACH_FREEING = 256 };

// A phrase is its parent's bytes and one more. Codes below ESCAPE are single bytes.
typedef struct phrase_book {
    uint16_t parent[CODE_COUNT];
    uint8_t last_byte[CODE_COUNT];
    uint32_t next_free; // The lowest unused code, or CODE_COUNT.
} phrase_book;

static void find_free_code(phrase_book *book, uint32_t from)
{
    while (from < CODE_COUNT && book->parent[from] != UNUSED)
        from++;
    book->next_free = from;
}

static void free_leaves(phrase_book *book)
{
    bool has_child[CODE_COUNT] = {false};
    for (uint32_t code = FIRST_PHRASE; code < CODE_COUNT; code++)
        if (book->parent[code] != UNUSED)
            has_child[book->parent[code]] = true;
    for (uint32_t code = FIRST_PHRASE; code < CODE_COUNT; code++)
        if (!has_child[code])
            book->parent[code] = UNUSED;
    find_free_code(book, FIRST_PHRASE);
}

// Returns the phrase's length, or 0 if it is unknown, is its own ancestor or does not fit.
static size_t spell(const phrase_book *book, uint32_t code, uint8_t *out, size_t room)
{
    size_t length = 1;
    for (uint32_t at = code; at >= FIRST_PHRASE; at = book->parent[at])
        if (book->parent[at] == UNUSED || ++length > room || length > CODE_COUNT)
            return 0;
    for (size_t i = length - 1; i > 0; i--, code = book->parent[code])
        out[i] = book->last_byte[code];
    out[0] = (uint8_t)code;
    return length;
}

bool ndl_unshrink(ndl_bytes packed, ndl_buffer out)
{
    phrase_book book = {.next_free = FIRST_PHRASE};
    for (uint32_t code = 0; code < CODE_COUNT; code++)
        book.parent[code] = UNUSED;
    ndl_bit_reader in = {.bytes = packed};
    uint32_t width = FIRST_WIDTH, previous = UNUSED;
    uint8_t previous_start = 0;
    size_t freeings = 0;
    for (size_t done = 0; done < out.size && !in.overrun;) {
        uint32_t code = ndl_read_bits(&in, width);
        if (code == ESCAPE) {
            uint32_t order = ndl_read_bits(&in, width);
            if (order == WIDEN && width < LAST_WIDTH)
                width++;
            else if (order == FREE_LEAVES &&
                     freeings++ < FREEINGS_AT_FIRST + done / BYTES_FOR_EACH_FREEING)
                free_leaves(&book);
            else
                return false;
            continue;
        }
        // The new phrase is the previous one and this one's first byte. This one may be the new
        // phrase itself, and then starts as the previous one did.
        uint32_t added = previous == UNUSED ? CODE_COUNT : book.next_free;
        if (added < CODE_COUNT) {
            book.parent[added] = (uint16_t)previous;
            book.last_byte[added] = previous_start;
            find_free_code(&book, added);
        }
        size_t length = spell(&book, code, out.data + done, out.size - done);
        if (!length)
            return false;
        previous = code;
        previous_start = out.data[done];
        if (added < CODE_COUNT)
            book.last_byte[added] = previous_start;
        done += length;
    }
    return !in.overrun;
}
