// What lies along each cut, from which the cells' borders are found.
#ifndef NDL_NODES_CELLS_SPANS_H
#define NDL_NODES_CELLS_SPANS_H

#include "nodes/cells.h"

typedef enum ndl_span_kind {
    NDL_SPAN_FRONT_CELL,
    NDL_SPAN_BACK_CELL,
    NDL_SPAN_LINE,
    NDL_SPAN_KINDS,
} ndl_span_kind;

typedef struct ndl_line_span {
    double low, high; // Along the cut.
    uint32_t list;    // The cut times NDL_SPAN_KINDS, plus the kind.
    uint32_t owner;   // A cell; or twice a linedef, plus its side that faces the cut's front.
} ndl_line_span;

// Fills in the borders. NDL_ERROR_LIMIT if there would be over `most`. Describes no error.
NDL_NODISCARD ndl_status ndl_cells_find_borders(ndl_cells *cells, const ndl_line_span *spans,
                                                size_t span_count, size_t most);

#endif
