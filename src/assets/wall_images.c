// Putting a texture's patches together, when it is first needed.
//
// The original draws a column that has one patch straight from that patch, and so ignores the
// patch's vertical offset. Where there are several, one that starts above the top is shortened from
// its bottom. Maps were made to look right that way, so both are kept.
#include <stdlib.h>

#include "assets/assets.h"

// Pixels and columns visited for one texture. Only a hostile one has patches left after this.
#define MAX_WORK (8L * NDL_MAX_PICTURE_SIZE * NDL_MAX_PICTURE_SIZE)

typedef struct composer {
    const ndl_assets *assets;
    ndl_wall_image *image;
    bool *covered;           // Like image->solid.
    ndl_post_reader *latest; // For each column, its last patch.
    long work;
} composer;

static size_t column_start(const ndl_wall_image *image, int32_t x)
{
    return (size_t)x * ((size_t)image->period + NDL_TEXEL_PADDING);
}

// Vanilla: R_DrawColumnInCache
static void paste_column(composer *c, int32_t x, ndl_post_reader reader, int32_t y)
{
    size_t start = column_start(c->image, x);
    for (ndl_post post; ndl_next_post(&reader, &post);) {
        int32_t top = NDL_MAX(y + post.top, 0);
        int32_t length = NDL_MIN(y + post.top + post.length, c->image->height) - top;
        c->work += 1 + post.length;
        if (length <= 0)
            continue;
        memcpy(c->image->solid + start + top, post.pixels, (size_t)length);
        memset(c->covered + start + top, true, (size_t)length);
    }
}

// The first pass counts the patches of each column, and the second pastes them.
static bool visit_patches(composer *c, const ndl_texture *texture, bool paste)
{
    bool any = false;
    c->work = 0;
    for (uint32_t i = 0; i < texture->patch_count; i++) {
        const ndl_texture_patch *patch = &texture->patches[i];
        ndl_picture picture;
        if (!ndl_assets_picture(c->assets, patch->lump, &picture))
            continue;
        int32_t end = NDL_MIN(patch->x + picture.width, texture->width);
        for (int32_t x = NDL_MAX(patch->x, 0); x < end && c->work++ < MAX_WORK; x++) {
            uint32_t *count = &c->image->facts[x].patch_count;
            c->latest[x] = ndl_picture_column(&picture, x - patch->x);
            if (paste)
                paste_column(c, x, c->latest[x], *count == 1 ? 0 : patch->y);
            else
                ++*count;
            any = true;
        }
    }
    return any;
}

static void paste_placeholder(composer *c)
{
    ndl_wall_image *image = c->image;
    for (int32_t x = 0; x < image->width; x++)
        for (int32_t y = 0; y < image->height; y++)
            image->solid[column_start(image, x) + (size_t)y] =
                c->assets->chequers[x % NDL_FLAT_SIZE * NDL_FLAT_SIZE + y % NDL_FLAT_SIZE];
}

static void repeat(uint8_t *column, int32_t done, int32_t rows)
{
    for (; done < rows; done *= 2)
        memcpy(column + done, column, (size_t)NDL_MIN(done, rows - done));
}

// Most textures are the same either way, and share their pixels until a column is not.
static void set_classic(ndl_wall_image *image, int32_t x, const uint8_t *column)
{
    enum { PITCH = NDL_CLASSIC_ROWS + NDL_TEXEL_PADDING };
    if (image->classic == image->solid) {
        if (image->period == NDL_CLASSIC_ROWS && !memcmp(image->solid + x * PITCH, column, PITCH))
            return;
        image->classic = NDL_NEW(&image->arena, uint8_t, (size_t)image->width * PITCH);
        if (image->classic)
            memcpy(image->classic, image->solid, (size_t)x * PITCH);
    }
    if (image->classic)
        memcpy(image->classic + x * PITCH, column, PITCH);
}

// Fills in what the original shows of a column on a solid wall.
static void survey_column(const composer *c, int32_t x)
{
    ndl_wall_image *image = c->image;
    ndl_column_facts *facts = &image->facts[x];
    const bool *covered = c->covered + column_start(image, x);
    const bool *hole = memchr(covered, false, (size_t)image->height);
    facts->has_holes = hole;
    facts->solid_rows = hole ? (int32_t)(hole - covered) : image->height;

    uint8_t *solid = image->solid + column_start(image, x);
    uint8_t classic[NDL_CLASSIC_ROWS + NDL_TEXEL_PADDING];
    repeat(solid, image->height, image->period + NDL_TEXEL_PADDING);
    memcpy(classic, solid, NDL_CLASSIC_ROWS);

    // It takes a lone patch's column for one solid post, and reads on into whatever follows.
    ndl_post_reader reader = c->latest[x];
    ndl_post first;
    if (facts->patch_count == 1 && ndl_next_post(&reader, &first)) {
        facts->solid_rows = first.length;
        memcpy(classic, first.pixels,
               NDL_MIN(c->latest[x].rest.size - NDL_POST_HEADER_SIZE, NDL_CLASSIC_ROWS));
    }
    repeat(classic, NDL_CLASSIC_ROWS, sizeof classic);
    set_classic(image, x, classic);
}

// A post near the end of its lump is copied. The arena says if that fails.
static ndl_post padded(ndl_wall_image *image, ndl_post post, size_t bytes_after)
{
    if (bytes_after >= NDL_TEXEL_PADDING || !post.length)
        return post;
    uint8_t *copy = NDL_NEW(&image->arena, uint8_t, (size_t)post.length + NDL_TEXEL_PADDING);
    post.pixels = copy ? memcpy(copy, post.pixels, (size_t)post.length) : NULL;
    return post;
}

// Returns how many posts the column has, and stores them unless `posts` is NULL.
static uint32_t list_posts(const composer *c, int32_t x, ndl_post *posts)
{
    ndl_wall_image *image = c->image;
    uint32_t count = 0;
    if (image->facts[x].patch_count == 1) {
        ndl_post_reader reader = c->latest[x];
        for (ndl_post post; ndl_next_post(&reader, &post); count++)
            if (posts)
                posts[count] = padded(image, post, reader.rest.size);
        return count;
    }
    const bool *covered = c->covered + column_start(image, x);
    for (int32_t top = 0, end; top < image->height; top = end + 1) {
        for (end = top; end < image->height && covered[end];)
            end++;
        if (end > top && posts)
            posts[count] = (ndl_post){top, end - top, image->solid + column_start(image, x) + top};
        count += end > top;
    }
    return count;
}

// Vanilla: R_GenerateLookup, R_GenerateComposite
static bool compose(composer *c, const ndl_texture *texture)
{
    ndl_wall_image *image = c->image;
    if (visit_patches(c, texture, false))
        visit_patches(c, texture, true);
    else
        paste_placeholder(c);
    for (int32_t x = 0; x < image->width; x++) {
        survey_column(c, x);
        image->first_post[x + 1] = image->first_post[x] + list_posts(c, x, NULL);
    }
    image->posts = NDL_NEW(&image->arena, ndl_post, image->first_post[image->width]);
    for (int32_t x = 0; image->posts && x < image->width; x++)
        list_posts(c, x, image->posts + image->first_post[x]);
    const ndl_pixel_run runs[] = {
        {image->solid, column_start(image, image->width)},
        {image->classic, (size_t)image->width * (NDL_CLASSIC_ROWS + NDL_TEXEL_PADDING)}};
    if (!image->arena.failed)
        ndl_own_palette_init(&image->palette, c->assets, &image->arena, runs,
                             image->classic == image->solid ? 1 : 2);
    return !image->arena.failed;
}

static ndl_wall_image *create_image(const ndl_assets *assets, const ndl_texture *texture)
{
    ndl_wall_image *image = calloc(1, sizeof *image);
    if (!image)
        return NULL;
    size_t width = (size_t)texture->width;
    image->width = texture->width;
    image->height = texture->height;
    image->period = (NDL_CLASSIC_ROWS + image->height - 1) / image->height * image->height;
    size_t pixels = column_start(image, image->width);
    while (2 * image->column_mask + 1 < image->width)
        image->column_mask = 2 * image->column_mask + 1;
    image->solid = NDL_NEW(&image->arena, uint8_t, pixels);
    image->classic = image->solid;
    image->first_post = NDL_NEW(&image->arena, uint32_t, width + 1);
    image->facts = NDL_NEW(&image->arena, ndl_column_facts, width);

    ndl_arena scratch = {0};
    composer c = {.assets = assets, .image = image, .covered = NDL_NEW(&scratch, bool, pixels)};
    c.latest = NDL_NEW(&scratch, ndl_post_reader, width);
    bool made = !scratch.failed && !image->arena.failed && compose(&c, texture);
    ndl_arena_free(&scratch);
    if (made)
        return image;
    ndl_wall_image_free(image, assets);
    return NULL;
}

void ndl_wall_image_free(ndl_wall_image *image, const ndl_assets *assets)
{
    if (!image)
        return;
    ndl_own_palette_free(&image->palette, assets);
    ndl_arena_free(&image->arena);
    free(image);
}

const ndl_wall_image *ndl_assets_wall_image(const ndl_assets *assets, uint32_t texture)
{
    static const ndl_texture placeholder = {.width = NDL_FLAT_SIZE, .height = NDL_CLASSIC_ROWS};
    const ndl_texture *definition = ndl_assets_texture(assets, texture);
    _Atomic(ndl_wall_image *) *slot = &assets->images[definition ? texture : assets->texture_count];
    ndl_wall_image *known = atomic_load_explicit(slot, memory_order_acquire);
    if (known)
        return known;
    // Two threads may both make it. The slower one throws its copy away.
    ndl_wall_image *made = create_image(assets, definition ? definition : &placeholder);
    if (!made || atomic_compare_exchange_strong(slot, &known, made))
        return made;
    ndl_wall_image_free(made, assets);
    return known;
}

const ndl_column_facts *ndl_assets_texture_columns(const ndl_assets *assets, uint32_t texture)
{
    const ndl_wall_image *image =
        ndl_assets_texture(assets, texture) ? ndl_assets_wall_image(assets, texture) : NULL;
    return image ? image->facts : NULL;
}
