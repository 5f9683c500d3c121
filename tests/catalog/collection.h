// Making small collections in test code, and asking their catalogues things.
#ifndef TESTS_COLLECTION_H
#define TESTS_COLLECTION_H

#include "nodeline/catalog.h"
#include "support/sketch.h"
#include "wad/wad_files.h"

// Everything that these return, but a sketch, lasts until the test program ends.

// A valid map of rooms on an uneven grid, `size` each way, with about 2 * size * size linedefs.
// The version 1 fixture holds some of these, so a seed must always give the same map.
sketch town(uint64_t seed, int size);

// Frees the sketch.
ndl_bytes finished_wad(sketch s);
ndl_bytes town_wad(uint64_t seed);

// Formats a string.
const char *text_of(const char *format, ...) NDL_PRINTF(1, 2);

// Writes a scratch file, with its folders, dated noon on 1 January of a year. Returns its path.
const char *put_file(const char *name, ndl_bytes bytes, int year);

// Adds a scratch folder to the scratch catalogue `db`. `options` is NULL for no search and no IWAD.
ndl_catalog_totals add_folder(const char *folder, const char *db,
                              const ndl_catalog_add_options *options);

// The rows, with | between their columns and a line break between rows.
const char *ask(const char *db, const char *sql);

// Every row of every table, in order, without what depends on the order of adding.
const char *contents_of(const char *db);

// Fails unless SQLite finds the file, its references and its index of words sound.
void assert_sound(const char *db);

#endif
