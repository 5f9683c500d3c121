// Scaling pictures and flats from the original's screen to an image.
#include "ui/canvas.h"

#include <stdarg.h>
#include <stdio.h>

#include "assets/assets.h"
#include "base/memory.h"
#include "nodeline/patches.h"
#include "ui/game_ui.h"

enum { STRIP_WIDTH = 64, TRANSPARENT = -1 };

ndl_frame_size ndl_frame_size_of(uint32_t width, uint32_t height)
{
    bool is_classic = width == SCREEN_WIDTH && height == SCREEN_HEIGHT;
    return (ndl_frame_size){width, height, is_classic ? width : NDL_MIN(width, height * 4 / 3)};
}

static int32_t scale_up(int32_t position, uint32_t pixels, int32_t size)
{
    int64_t product = (int64_t)position * pixels;
    return (int32_t)(product / size + (product % size > 0));
}

int32_t ndl_canvas_x(const ndl_canvas *canvas, int32_t x)
{
    int32_t left = (int32_t)(canvas->image.width - canvas->screen_width) / 2;
    return left + scale_up(x, canvas->screen_width, SCREEN_WIDTH);
}

int32_t ndl_canvas_y(const ndl_canvas *canvas, int32_t y)
{
    return scale_up(y, canvas->image.height, SCREEN_HEIGHT);
}

int32_t ndl_canvas_margin(const ndl_canvas *canvas)
{
    int32_t spare = (int32_t)(canvas->image.width - canvas->screen_width + 1) / 2;
    return scale_up(spare, SCREEN_WIDTH, (int32_t)NDL_MAX(canvas->screen_width, 1));
}

// These two give a place within the image, or just past it.
static size_t column_at(const ndl_canvas *canvas, int32_t x)
{
    int32_t column = ndl_canvas_x(canvas, x);
    return (size_t)NDL_MAX(0, NDL_MIN(column, (int32_t)canvas->image.width));
}

static size_t row_at(const ndl_canvas *canvas, int32_t y)
{
    return (size_t)ndl_canvas_y(canvas, NDL_MAX(0, NDL_MIN(y, SCREEN_HEIGHT)));
}

static void fill_rows(const ndl_image *image, size_t left, size_t right, size_t top, size_t bottom,
                      uint8_t colour)
{
    for (size_t row = top; row < bottom && left < right; row++)
        memset(image->pixels + row * image->pitch + left, colour, right - left);
}

void ndl_canvas_fill(const ndl_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                     uint8_t colour)
{
    fill_rows(&canvas->image, column_at(canvas, x), column_at(canvas, x + width), row_at(canvas, y),
              row_at(canvas, y + height), colour);
}

ndl_name ndl_lump_name(const char *format, ...)
{
    char text[NDL_NAME_LENGTH + 1];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    return ndl_name_of(text);
}

static const ndl_lump *find_lump(const ndl_canvas *canvas, ndl_namespace space, const char *name)
{
    return ndl_stack_find(canvas->stack, space, ndl_patched_lump_name(canvas->defs, name).text);
}

ndl_picture ndl_canvas_find(const ndl_canvas *canvas, const char *name)
{
    ndl_picture picture;
    const ndl_lump *lump = find_lump(canvas, NDL_NAMESPACE_GLOBAL, name);
    if (lump && (canvas->assets ? ndl_assets_picture(canvas->assets, lump, &picture)
                                : ndl_picture_open(lump, &picture)))
        return picture;
    return (ndl_picture){0};
}

// Some columns of a picture, turned into rows. Enlarging a row is mostly copying it.
typedef struct strip {
    int32_t width, top, bottom;      // The last two are rows of the screen.
    size_t columns[STRIP_WIDTH + 1]; // Of the image: where each of its own starts.
    int16_t colours[SCREEN_HEIGHT][STRIP_WIDTH];
} strip;

static void begin_strip(const ndl_canvas *canvas, strip *s, int32_t x, int32_t y, int32_t width,
                        int32_t height)
{
    s->width = NDL_MIN(width, STRIP_WIDTH);
    s->top = NDL_MAX(y, 0);
    s->bottom = NDL_MIN(y + height, SCREEN_HEIGHT);
    for (int32_t i = 0; i <= s->width; i++)
        s->columns[i] = column_at(canvas, x + i);
    for (int32_t row = s->top; row < s->bottom; row++)
        memset(s->colours[row], TRANSPARENT, sizeof s->colours[row]);
}

static void draw_strip(const ndl_canvas *canvas, const strip *s)
{
    size_t pitch = canvas->image.pitch;
    for (int32_t y = s->top; y < s->bottom; y++) {
        size_t top = row_at(canvas, y), rows = row_at(canvas, y + 1) - top;
        for (int32_t i = 0; i < s->width && rows > 0; i++) {
            uint8_t *row = canvas->image.pixels + top * pitch;
            size_t left = s->columns[i], at = left;
            for (; i < s->width && s->colours[y][i] != TRANSPARENT; i++)
                for (uint8_t colour = (uint8_t)s->colours[y][i]; at < s->columns[i + 1]; at++)
                    row[at] = colour;
            for (size_t copy = 1; copy < rows && at > left; copy++)
                memcpy(row + copy * pitch + left, row + left, at - left);
        }
    }
}

static void add_column(strip *s, int32_t place, int32_t y, ndl_post_reader column)
{
    for (ndl_post post; ndl_next_post(&column, &post);) {
        int32_t top = y + post.top, end = NDL_MIN(top + post.length, s->bottom);
        for (int32_t row = NDL_MAX(top, s->top); row < end; row++)
            s->colours[row][place] = post.pixels[row - top];
    }
}

void ndl_canvas_draw(const ndl_canvas *canvas, int32_t x, int32_t y, const ndl_picture *picture,
                     bool mirrored)
{
    x -= picture->left;
    y -= picture->top;
    strip s;
    for (int32_t first = 0; first < picture->width; first += STRIP_WIDTH) {
        begin_strip(canvas, &s, x + first, y, picture->width - first, picture->height);
        for (int32_t i = first; i < first + s.width; i++)
            add_column(&s, i - first, y,
                       ndl_picture_column(picture, mirrored ? picture->width - 1 - i : i));
        draw_strip(canvas, &s);
    }
}

void ndl_canvas_picture(const ndl_canvas *canvas, int32_t x, int32_t y, const char *name)
{
    ndl_picture picture = ndl_canvas_find(canvas, name);
    ndl_canvas_draw(canvas, x, y, &picture, false);
}

// Each pixel of the area becomes the table's entry at `stride` times itself.
static void look_up(const ndl_canvas *canvas, ndl_screen_area area, const uint8_t *table,
                    size_t stride)
{
    size_t left = column_at(canvas, area.x), right = column_at(canvas, area.x + area.width);
    for (size_t y = row_at(canvas, area.y), end = row_at(canvas, area.y + area.height); y < end;
         y++) {
        uint8_t *row = canvas->image.pixels + y * canvas->image.pitch;
        for (size_t x = left; x < right; x++)
            row[x] = table[row[x] * stride];
    }
}

void ndl_canvas_shade(const ndl_canvas *canvas, ndl_screen_area area, uint32_t shade)
{
    look_up(canvas, area, canvas->assets->colormaps[shade], 1);
}

// A shadow is the picture's shape in colour 0.
static void blend(const ndl_canvas *canvas, int32_t x, int32_t y, const ndl_picture *picture,
                  bool is_shadow)
{
    const uint8_t *tranmap = ndl_assets_tranmap(canvas->assets, NDL_DEFAULT_TRANMAP);
    for (int32_t i = 0; tranmap && i < picture->width; i++) {
        ndl_post_reader column = ndl_picture_column(picture, i);
        for (ndl_post post; ndl_next_post(&column, &post);)
            for (int32_t row = 0; row < post.length; row++)
                look_up(canvas,
                        (ndl_screen_area){x - picture->left + i, y - picture->top + post.top + row,
                                          1, 1},
                        tranmap + (is_shadow ? 0 : post.pixels[row]), NDL_PALETTE_COLOURS);
    }
}

// Heretic: V_DrawShadowedPatch, V_DrawFuzzPatch
void ndl_canvas_ink(const ndl_canvas *canvas, int32_t x, int32_t y, const ndl_picture *picture,
                    ndl_ink_kind ink)
{
    enum { SHADOW_OFFSET = 2 };
    if (ink == NDL_INK_SHADOWED && canvas->assets)
        blend(canvas, x + SHADOW_OFFSET, y + SHADOW_OFFSET, picture, true);
    if (ink == NDL_INK_FAINT && canvas->assets)
        blend(canvas, x, y, picture, false);
    else
        ndl_canvas_draw(canvas, x, y, picture, false);
}

ndl_image ndl_canvas_find_raw(const ndl_canvas *canvas, const char *name, uint32_t height)
{
    const ndl_lump *lump = find_lump(canvas, NDL_NAMESPACE_GLOBAL, name);
    bool fits = lump && lump->bytes.size == (size_t)SCREEN_WIDTH * height;
    return (ndl_image){NDL_PIXELS_INDEXED, SCREEN_WIDTH, height, SCREEN_WIDTH,
                       fits ? (uint8_t *)lump->bytes.data : NULL};
}

void ndl_canvas_page(const ndl_canvas *canvas, const char *name)
{
    fill_rows(&canvas->image, 0, canvas->image.width, 0, canvas->image.height, COLOUR_BLACK);
    ndl_image raw = ndl_canvas_find_raw(canvas, name, SCREEN_HEIGHT);
    if (raw.pixels && ndl_ui_of(canvas->game)->has_raw_pages) {
        ndl_canvas_repeat(canvas, (ndl_screen_area){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, &raw, 0, 0);
        return;
    }
    ndl_picture picture = ndl_canvas_find(canvas, name);
    picture.left = picture.top = 0;
    ndl_canvas_draw(canvas, (SCREEN_WIDTH - picture.width) / 2, 0, &picture, false);
}

void ndl_canvas_stretch(const ndl_canvas *canvas, ndl_screen_area area, const ndl_image *image)
{
    size_t left = column_at(canvas, area.x), width = column_at(canvas, area.x + area.width) - left;
    size_t top = row_at(canvas, area.y), height = row_at(canvas, area.y + area.height) - top;
    for (size_t y = 0; y < height; y++) {
        const uint8_t *from = image->pixels + y * image->height / height * image->pitch;
        uint8_t *to = canvas->image.pixels + (top + y) * canvas->image.pitch + left;
        for (size_t x = 0; x < width; x++)
            to[x] = from[x * image->width / width];
    }
}

static uint32_t wrapped(int64_t place, uint32_t size)
{
    return (uint32_t)((place % size + size) % size);
}

void ndl_canvas_repeat(const ndl_canvas *canvas, ndl_screen_area area, const ndl_image *image,
                       int32_t x, int32_t y)
{
    strip s;
    for (int32_t first = area.x; first < area.x + area.width; first += STRIP_WIDTH) {
        begin_strip(canvas, &s, first, area.y, area.x + area.width - first, area.height);
        uint32_t start = wrapped((int64_t)first + x, image->width);
        for (int32_t row = s.top; row < s.bottom; row++) {
            const uint8_t *from =
                image->pixels + wrapped((int64_t)row + y, image->height) * image->pitch;
            for (uint32_t i = 0, at = start; i < (uint32_t)s.width; i++) {
                s.colours[row][i] = from[at];
                at = at + 1 < image->width ? at + 1 : 0;
            }
        }
        draw_strip(canvas, &s);
    }
}

void ndl_canvas_tile(const ndl_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                     const char *flat)
{
    const ndl_lump *lump = find_lump(canvas, NDL_NAMESPACE_FLATS, flat);
    if (!lump || lump->bytes.size < NDL_FLAT_PIXELS)
        ndl_canvas_fill(canvas, x, y, width, height, COLOUR_BLACK);
    else
        ndl_canvas_repeat(canvas, (ndl_screen_area){x, y, width, height},
                          &(ndl_image){NDL_PIXELS_INDEXED, NDL_FLAT_SIZE, NDL_FLAT_SIZE,
                                       NDL_FLAT_SIZE, (uint8_t *)lump->bytes.data},
                          0, 0);
}
