// Making pictures, texture lists and WADs of them in test code.
#ifndef TESTS_ARTWORK_H
#define TESTS_ARTWORK_H

#include "wad/wad_files.h"

// Bytes that these return last until the test program ends.

enum { TRANSPARENT = -1 };

// A palette index, or TRANSPARENT. `colour` is what the picture was asked for with.
typedef int pixel_rule(int x, int y, int colour);
int plain_pixels(int x, int y, int colour);
int row_pixels(int x, int y, int colour);    // `colour` plus the row's number.
int column_pixels(int x, int y, int colour); // `colour` plus the column's number.

// Its origin is at the middle of its bottom edge. Past 254 rows it is a tall patch.
ndl_bytes patch_of(int width, int height, pixel_rule *rule, int colour);
ndl_bytes flat_of(pixel_rule *rule, int colour);

typedef struct patch_use {
    int x, y, number;
} patch_use;

typedef struct texture_recipe {
    const char *name;
    int width, height, patch_count;
    patch_use patches[3];
} texture_recipe;

ndl_bytes texture_list_of(const texture_recipe *recipes, size_t count, bool strife);

// The names are words.
ndl_bytes patch_names_of(const char *names);

typedef struct named_bytes {
    const char *name;
    ndl_bytes bytes;
} named_bytes;

ndl_bytes wad_of_artwork(bool is_iwad, const named_bytes *lumps, size_t count);
#define WAD_OF(is_iwad, ...)                                    \
    wad_of_artwork(is_iwad, (const named_bytes[]){__VA_ARGS__}, \
                   sizeof((const named_bytes[]){__VA_ARGS__}) / sizeof(named_bytes))

#endif
