// The text files that come with WADs, most of which follow the idgames archive's template.
#ifndef NDL_CATALOG_IDGAMES_H
#define NDL_CATALOG_IDGAMES_H

#include "base/memory.h"
#include "base/text.h"

// What follows is left out.
enum { NDL_MAX_TEXT_FILE_SIZE = 256 * 1024 };

// In UTF-8, with \n between lines and no other control character but tabs. The bytes may be UTF-8,
// UTF-16 with a mark, CP437 or Windows-1252. NULL if memory runs out.
const char *ndl_decode_text(ndl_arena *arena, ndl_bytes bytes);

// The name of a file or lump in UTF-8: as it is or, if it is not valid, read as CP437.
const char *ndl_decode_name(ndl_arena *arena, const char *name);

// YYYY-MM-DD, or empty.
typedef struct ndl_day {
    char text[11];
} ndl_day;

// Empty if there is no such day, or if it is before Doom came out.
ndl_day ndl_day_of(int year, int month, int day);

// The last day that a date, written in any common way, can mean: 12/11/94 gives 1994-12-11, and
// "June 1995" gives 1995-06-30.
ndl_day ndl_latest_day_in(const char *text);

typedef struct ndl_idgames {
    const char *body;
    const char *title, *author, *description, *released; // NULL if it has none.
    ndl_day day;                                         // What `released` means.
} ndl_idgames;

// Test the arena for failure.
ndl_idgames ndl_read_idgames(ndl_arena *arena, ndl_bytes file);

#endif
