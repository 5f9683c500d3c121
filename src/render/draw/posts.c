// Painting the posts of sprites and two-sided middles, and fuzz.
#include "base/hash.h"
#include "render/draw/texturing.h"

enum { FUZZ_SHADE = 6, SHORT_POST = 16, READ_AHEAD = 256 };

// Each pixel becomes a darker copy of one above or below it. The original takes the direction from
// a pattern that runs on from one pixel to the next, wherever that is.
// Vanilla: R_DrawFuzzColumn
static void paint_exact_fuzz(ndl_painter *p, int32_t x, ndl_range rows)
{
    static const char pattern[] = "v^v^vv^vv^vvv^vvv^^^^v^^vvvv^v^vv^^vv^^^^vvvv^vv^v";
    const uint8_t *darker = p->colormap[FUZZ_SHADE];
    rows = ndl_overlap(rows, (ndl_range){1, p->frame->projection->height - 1});
    for (int32_t y = rows.start; y < rows.end; y++) {
        bool down = pattern[p->fuzz_position++ % (sizeof pattern - 1)] == 'v';
        *ndl_pixel(p, x, y) = darker[*ndl_pixel(p, x, down ? y + 1 : y - 1)];
    }
}

// The same grain, in cells the size of the original's pixels. The direction comes from the cell.
static void paint_fine_fuzz(ndl_painter *p, int32_t x, ndl_range rows)
{
    const ndl_projection *projection = p->frame->projection;
    const uint8_t *darker = p->colormap[FUZZ_SHADE];
    int32_t cell_width = NDL_MAX((int32_t)(projection->focus_x / NDL_CLASSIC_FOCUS), 1);
    int32_t cell_height = NDL_MAX((int32_t)(projection->focus_y / NDL_CLASSIC_FOCUS), 1);
    uint64_t seed = (uint64_t)p->options->fuzz_phase << 32 | (uint64_t)(x / cell_width) << 16;
    uint8_t *top = ndl_pixel(p, x, 0);
    size_t pitch = p->image->pitch;
    for (int32_t y = rows.start, cell = y / cell_height, last = projection->height - 1;
         y < rows.end;) {
        int32_t offset = ndl_mix(seed | (uint64_t)cell) % 5 < 3 ? cell_height : -cell_height;
        cell++;
        for (int32_t end = NDL_MIN(cell * cell_height, rows.end); y < end; y++)
            top[(size_t)y * pitch] =
                darker[top[(size_t)NDL_MIN(NDL_MAX(y + offset, 0), last) * pitch]];
    }
}

// Rounding can put a row just outside the post, where the original reads a stray byte.
static void paint_nearest(ndl_painter *p, const ndl_stretch *stretch, ndl_range columns,
                          ndl_range rows, const ndl_post *post)
{
    const ndl_stretch own = *stretch; // Stores of pixels cannot change these.
    const ndl_post texels = *post;
    for (int32_t x = columns.start; x < columns.end; x++) {
        uint8_t *out = ndl_buffered(&p->buffer, x - p->strip.start, rows.start);
        for (int32_t y = rows.start; y < rows.end; y++) {
            int64_t texel = ((own.origin + y * own.step) >> NDL_TEXEL_BITS) - texels.top;
            *out++ = own.colours[texels.pixels[NDL_MIN(NDL_MAX(texel, 0), texels.length - 1)]];
        }
    }
}

static ndl_texels texel_in(const ndl_stretch *stretch, const ndl_post *post, int32_t row)
{
    return stretch->origin + row * stretch->step - ((ndl_texels)post->top << NDL_TEXEL_BITS);
}

// Paints the rows that a kernel cannot, and returns the others.
__attribute__((noinline)) static ndl_range paint_fringes(ndl_painter *p, const ndl_stretch *stretch,
                                                         ndl_range columns, ndl_range rows,
                                                         const ndl_post *post)
{
    ndl_range inner = {rows.end - rows.start < SHORT_POST ? rows.end : rows.start, rows.end};
    while (inner.start < inner.end && texel_in(stretch, post, inner.start) < 0)
        inner.start++;
    while (inner.start < inner.end &&
           texel_in(stretch, post, inner.end - 1) >> NDL_TEXEL_BITS >= post->length)
        inner.end--;
    ndl_fill_listed(p); // They may be of something further away.
    paint_nearest(p, stretch, columns, (ndl_range){rows.start, inner.start}, post);
    paint_nearest(p, stretch, columns, (ndl_range){inner.end, rows.end}, post);
    return inner;
}

// Whether stepping in 16.16 finds the texels that full precision would, in a run too short to have
// a second block. The bits that it leaves out add up to less than SHORT_POST of its own.
static bool steps_truly(ndl_texels first, ndl_texels step)
{
    uint32_t is_close = 0;
    for (uint32_t i = 0, v = (uint32_t)first; i < SHORT_POST; i++, v += (uint32_t)step)
        is_close |= v >> NDL_FINER_BITS < SHORT_POST;
    return !is_close;
}

// The rows of the window that a post covers.
static inline ndl_range rows_of(const ndl_stretch *stretch, ndl_range window, const ndl_post *post)
{
    int64_t top = stretch->top_row + (int64_t)stretch->scale * post->top;
    int64_t end = (top + (int64_t)stretch->scale * post->length) >> NDL_FRACTION_BITS;
    top = NDL_MAX(top >> NDL_FRACTION_BITS, window.start);
    end = NDL_MIN(end, window.end);
    return top < end ? (ndl_range){(int32_t)top, (int32_t)end} : (ndl_range){0};
}

// In each of the columns. `nth` says which of its column's posts it is, so that each keeps its own
// lit texels.
// Vanilla: R_DrawMaskedColumn
static inline void paint_post(ndl_painter *p, const ndl_stretch *stretch, ndl_range columns,
                              ndl_range window, const ndl_post *post, bool is_padded, uint32_t nth,
                              bool exact)
{
    ndl_range rows = rows_of(stretch, window, post);
    if (!rows.end)
        return;
    ndl_range places = {columns.start - p->strip.start, columns.end - p->strip.start};
    ndl_claim_rows(&p->buffer, places, rows);
    ndl_texels first = texel_in(stretch, post, rows.start), step = stretch->step;
    int32_t count = rows.end - rows.start, height = post->length;
    if (exact && height >= NDL_CLASSIC_ROWS && ndl_has_classic_columns(p)) {
        height = NDL_CLASSIC_ROWS;
        first = ndl_wrap_texels(first, height);
        step = ndl_wrap_texels(step, height);
        is_padded &= (first + (count - 1) * step) >> NDL_TEXEL_BITS < height;
    } else if (first < 0 || (first + (count - 1) * step) >> NDL_TEXEL_BITS >= height ||
               (!exact && count < SHORT_POST && !steps_truly(first, step))) {
        const ndl_post copy = *post; // So that the caller's can stay in registers.
        rows = paint_fringes(p, stretch, columns, rows, &copy);
        if (rows.start >= rows.end)
            return;
        first = texel_in(stretch, post, rows.start);
    }
    do {
        ndl_column *column = ndl_list_column(p);
        column->out = ndl_buffered(&p->buffer, places.start, rows.start);
        column->texels = post->pixels;
        column->colours = stretch->colours;
        column->first = first;
        column->step = step;
        column->count = (uint16_t)(rows.end - rows.start);
        column->height = (uint16_t)height;
        column->palette_size = (uint16_t)stretch->palette_size;
        column->is_padded = is_padded;
        column->memo = (uint8_t)(nth % NDL_LIT_COLUMNS);
    } while (++places.start < places.end);
}

__attribute__((flatten)) void ndl_paint_posts(ndl_painter *p, const ndl_stretch *stretch, int32_t x,
                                              ndl_range window, const ndl_post *posts,
                                              uint32_t count)
{
    bool exact = p->frame->projection->exact;
    for (uint32_t i = 0; i < count; i++)
        paint_post(p, stretch, (ndl_range){x, x + 1}, window, &posts[i], true, i, exact);
}

static int32_t texture_column(const ndl_sprite *sprite, ndl_texels u)
{
    return (int32_t)NDL_MIN(NDL_MAX(u >> NDL_TEXEL_BITS, 0), sprite->picture.width - 1);
}

// At fine precision, neighbouring columns that are alike are worked out once.
static inline void paint_picture(ndl_painter *p, const ndl_stretch *stretch,
                                 const ndl_sprite *sprite, ndl_range columns, bool exact,
                                 bool is_fuzz)
{
    const ndl_rows *rows = p->rows;
    ndl_texels u = sprite->first_u + (columns.start - sprite->columns.start) * sprite->u_step;
    for (ndl_range alike = {columns.start, columns.start}; alike.end < columns.end;
         alike.start = alike.end) {
        ndl_rows open = rows[alike.start];
        int32_t column = texture_column(sprite, u);
        do {
            alike.end++;
            u += sprite->u_step;
        } while (!exact && !is_fuzz && alike.end < columns.end &&
                 texture_column(sprite, u) == column &&
                 !memcmp(&rows[alike.end], &open, sizeof open));
        // An end that nothing has clipped is -1.
        ndl_range window = ndl_overlap((ndl_range){open.start, (uint16_t)open.end}, sprite->rows);
        if (window.start >= window.end)
            continue;
        ndl_post_reader reader = ndl_picture_column(&sprite->picture, column);
        __builtin_prefetch(reader.rest.data + NDL_MIN(reader.rest.size, READ_AHEAD));
        for (ndl_post post; ndl_next_post(&reader, &post);) {
            if (is_fuzz)
                (exact ? paint_exact_fuzz : paint_fine_fuzz)(p, alike.start,
                                                             rows_of(stretch, window, &post));
            else
                paint_post(p, stretch, alike, window, &post, reader.rest.size >= NDL_TEXEL_PADDING,
                           (uint32_t)reader.count, exact);
        }
    }
}

__attribute__((flatten)) void ndl_paint_picture(ndl_painter *p, const ndl_stretch *stretch,
                                                const ndl_sprite *sprite, ndl_range columns)
{
    bool exact = p->frame->projection->exact;
    if (!stretch->colours)
        paint_picture(p, stretch, sprite, columns, exact, true);
    else if (exact)
        paint_picture(p, stretch, sprite, columns, true, false);
    else
        paint_picture(p, stretch, sprite, columns, false, false);
}
