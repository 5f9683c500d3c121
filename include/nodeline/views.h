// Counting and drawing many views at 320x200, and the table that lists them.
#ifndef NODELINE_VIEWS_H
#define NODELINE_VIEWS_H

#include "nodeline/render.h"

NDL_BEGIN_DECLS

#define NDL_MAX_VIEW_TABLE_SIZE ((size_t)1 << 30)

typedef struct ndl_view_row {
    ndl_name map;
    uint32_t line; // In the file, from 1.
    ndl_view view;
    ndl_counts counts; // These two are results.
    uint32_t crc32;
} ndl_view_row;

typedef struct ndl_view_table {
    ndl_view_row *rows;
    size_t count;
    bool has_look;
} ndl_view_table;

// Reads the columns map, x, y, z, angle and things, which a header names, and look if it
// is there. It ignores any others. They are parted by tabs, commas or semicolons. `path` is only
// used in messages.
NDL_NODISCARD ndl_status ndl_view_table_parse(const char *path, ndl_bytes bytes,
                                              ndl_view_table *out, ndl_error *err);

// Leaves the table empty.
void ndl_view_table_free(ndl_view_table *table);

// Fills in the counts of rows that are all in one scene and, if `draw` is set, the CRC of each
// frame, drawn over colour 0. They are those of the assets' game. The results do not depend on
// `threads`, where 0 is one for each core.
NDL_NODISCARD ndl_status ndl_measure_views(const ndl_scene *scene, const ndl_assets *assets,
                                           ndl_view_row *const *rows, size_t count, bool draw,
                                           uint32_t threads, ndl_error *err);

NDL_END_DECLS

#endif
