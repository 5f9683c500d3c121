// Finding which cells meet, and along which linedefs.
#include <stdlib.h>

#include "base/groups.h"
#include "nodes/cells/spans.h"

// Shorter borders are rounding errors, and must not become cracks in walls.
#define SHORTEST_BORDER 1e-5

enum { SHORT_LIST = 24 };

typedef struct matcher {
    ndl_line_span *spans;
    uint32_t *starts; // Of each list in `spans`.
    ndl_contact *contacts;
    size_t contact_count, contact_room, most;
    ndl_status status;
} matcher;

static int compare_spans(const void *left, const void *right)
{
    const ndl_line_span *a = left, *b = right;
    if (a->low != b->low)
        return a->low < b->low ? -1 : 1;
    return (a->owner > b->owner) - (a->owner < b->owner);
}

static void sort_list(ndl_line_span *spans, size_t count)
{
    if (count > SHORT_LIST) {
        qsort(spans, count, sizeof *spans, compare_spans);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        ndl_line_span moving = spans[i];
        size_t k = i;
        for (; k > 0 && compare_spans(&moving, &spans[k - 1]) < 0; k--)
            spans[k] = spans[k - 1];
        spans[k] = moving;
    }
}

static void sort_spans(matcher *m, const ndl_line_span *spans, size_t span_count, size_t list_count)
{
    for (size_t i = 0; i < span_count; i++)
        m->starts[spans[i].list]++;
    for (size_t list = 0; list < list_count; list++)
        m->starts[list + 1] += m->starts[list];
    for (size_t i = 0; i < span_count; i++)
        m->spans[--m->starts[spans[i].list]] = spans[i];
    for (size_t list = 0; list < list_count; list++)
        sort_list(m->spans + m->starts[list], m->starts[list + 1] - m->starts[list]);
}

static void add_contact(matcher *m, ndl_contact whole, double low, double high, uint32_t owner)
{
    whole.low = NDL_MAX(whole.low, low);
    whole.high = NDL_MIN(whole.high, high);
    whole.owner = owner;
    if (whole.high - whole.low < SHORTEST_BORDER)
        return;
    if (2 * m->contact_count >= m->most)
        m->status = NDL_ERROR_LIMIT;
    else if (!NDL_RESERVE(m->contacts, m->contact_room, m->contact_count + 1))
        m->status = NDL_ERROR_MEMORY;
    else
        m->contacts[m->contact_count++] = whole;
}

// Divides the stretch that two cells share among the linedefs there and the gaps between them.
// Returns where the linedefs that go on past it now start.
static uint32_t divide(matcher *m, ndl_contact whole, uint32_t first_line, uint32_t end)
{
    double covered = whole.low;
    uint32_t past = first_line;
    for (; past < end && m->spans[past].low < whole.high; past++) {
        const ndl_line_span *line = &m->spans[past];
        add_contact(m, whole, covered, line->low, NDL_NONE);
        add_contact(m, whole, line->low, line->high, line->owner);
        covered = NDL_MAX(covered, line->high);
    }
    add_contact(m, whole, covered, whole.high, NDL_NONE);
    for (uint32_t i = past; i-- > first_line;)
        if (m->spans[i].high > whole.high)
            m->spans[--past] = m->spans[i];
    return past;
}

static void match_along(matcher *m, uint32_t cut)
{
    const uint32_t *starts = m->starts + (size_t)cut * NDL_SPAN_KINDS;
    uint32_t front = starts[NDL_SPAN_FRONT_CELL], back = starts[NDL_SPAN_BACK_CELL];
    uint32_t line = starts[NDL_SPAN_LINE];
    while (!m->status && front < starts[NDL_SPAN_BACK_CELL] && back < starts[NDL_SPAN_LINE]) {
        const ndl_line_span *a = &m->spans[front], *b = &m->spans[back];
        ndl_contact whole = {.low = NDL_MAX(a->low, b->low),
                             .high = NDL_MIN(a->high, b->high),
                             .cut = cut,
                             .cell = {a->owner, b->owner}};
        if (whole.high - whole.low >= SHORTEST_BORDER)
            line = divide(m, whole, line, starts[NDL_SPAN_KINDS]);
        if (a->high < b->high)
            front++;
        else
            back++;
    }
}

static ndl_status hand_out(const matcher *m, ndl_cells *cells)
{
    cells->borders = malloc((2 * m->contact_count + 1) * sizeof *cells->borders);
    if (!cells->borders)
        return NDL_ERROR_MEMORY;
    for (size_t i = 0; i < 2 * m->contact_count; i++)
        cells->cells[m->contacts[i / 2].cell[i % 2]].border_count++;
    for (uint32_t i = 0; i < cells->cell_count; i++)
        cells->cells[i].first_border = cells->border_count += cells->cells[i].border_count;
    for (size_t i = 0; i < m->contact_count; i++) {
        const ndl_contact *c = &m->contacts[i];
        const ndl_axis *axis = &cells->cuts[c->cut].axis;
        ndl_xy ends[] = {ndl_axis_point(axis, c->low), ndl_axis_point(axis, c->high)};
        for (uint32_t side = 0; side < 2; side++)
            cells->borders[--cells->cells[c->cell[side]].first_border] =
                (ndl_border){.from = ends[side],
                             .to = ends[!side],
                             .neighbour = c->cell[!side],
                             .cut = c->cut,
                             .line = c->owner == NDL_NONE ? NDL_NONE : c->owner / 2,
                             .side = (uint8_t)((c->owner ^ side) & 1)};
    }
    return NDL_OK;
}

ndl_status ndl_cells_find_borders(ndl_cells *cells, const ndl_line_span *spans, size_t span_count,
                                  size_t most)
{
    size_t list_count = (size_t)cells->cut_count * NDL_SPAN_KINDS;
    matcher m = {.spans = calloc(span_count + 1, sizeof *m.spans),
                 .starts = calloc(list_count + 1, sizeof *m.starts),
                 .most = most};
    if (m.spans && m.starts)
        sort_spans(&m, spans, span_count, list_count);
    else
        m.status = NDL_ERROR_MEMORY;
    for (uint32_t cut = 0; cut < cells->cut_count && !m.status; cut++)
        match_along(&m, cut);
    free(m.spans);
    free(m.starts);
    ndl_status status = m.status ? m.status : hand_out(&m, cells);
    cells->contacts = m.contacts;
    return status;
}

void ndl_cells_group(const ndl_cells *cells, const bool *line_is_open, uint32_t *groups)
{
    for (uint32_t i = 0; i < cells->cell_count; i++) {
        groups[i] = i;
        for (const ndl_border *b = ndl_borders_begin(cells, i); b < ndl_borders_end(cells, i); b++)
            if (b->neighbour < i && ndl_border_is_open(b, line_is_open))
                ndl_merge_sets(groups, i, b->neighbour);
    }
    for (uint32_t i = 0; i < cells->cell_count; i++)
        groups[i] = ndl_set_of(groups, i);
}
