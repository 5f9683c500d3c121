#include "render/studio.h"

#include "assets/artwork.h"
#include "assets/assets.h"
#include "base/hash.h"
#include "support/random_map.h"

enum { TILE = 64 };

static int grate_pixels(int x, int y, int colour)
{
    return y >= 16 && y < 48 ? TRANSPARENT : plain_pixels(x, y, colour);
}

static int halved_pixels(int x, int y, int colour)
{
    return plain_pixels(x, y, colour + (x >= 16));
}

static ndl_bytes soldier(int rotation)
{
    return patch_of(32, 64, halved_pixels, SOLDIER + 2 * rotation);
}

static ndl_bytes colour_lump(bool is_palette)
{
    ndl_writer w = {0};
    for (int i = 0; i < NDL_PALETTE_COLOURS * (is_palette ? 3 : NDL_COLORMAP_ROWS); i++) {
        int colour = i % NDL_PALETTE_COLOURS;
        ndl_write_8(&w, is_palette       ? i / 3 * (1 + i % 3 * 6)
                        : colour == GLOW ? SHADED + i / NDL_PALETTE_COLOURS
                                         : colour);
    }
    return kept_bytes(&w);
}

static ndl_bytes table_lump(int size, int behind_weight, int added)
{
    ndl_writer w = {0};
    for (int i = 0; i < size; i++)
        ndl_write_8(&w, i / NDL_PALETTE_COLOURS * behind_weight + i + added);
    return kept_bytes(&w);
}

const char *studio_iwad(void)
{
    static const texture_recipe textures[] = {
        {"NOTHING", 64, 128, 1, {{0, 0, 0}}},  {"STARTAN2", 64, 128, 1, {{0, 0, 0}}},
        {"OTHER", 64, 128, 1, {{0, 0, 1}}},    {"GRATE", 64, 64, 1, {{0, 0, 2}}},
        {"ROWS", 64, 128, 1, {{0, 0, 3}}},     {"SHORT", 64, 72, 2, {{0, 0, 3}, {0, 0, 3}}},
        {"COLUMNS", 128, 128, 1, {{0, 0, 4}}}, {"GLOW", 64, 128, 1, {{0, 0, 5}}},
        {"SKY1", 64, 128, 1, {{0, 0, 6}}},     {"SKY2", 64, 128, 1, {{0, 0, 7}}},
        {"SKY3", 64, 128, 1, {{0, 0, 8}}},     {"TALL", 64, 200, 1, {{0, 0, 9}}}};
    static const uint8_t animated[] = "\0SWAP2\0\0\0\0SWAP1\0\0\0\0\3\0\0\0\xFF";
    static const char *path;
    if (path)
        return path;
    ndl_bytes glowing = patch_of(64, 128, plain_pixels, GLOW);
    path = save_bytes(
        "studio.wad",
        WAD_OF(true, {"PLAYPAL", colour_lump(true)}, {"COLORMAP", colour_lump(false)},
               {"PNAMES", patch_names_of("P0 P1 P2 P3 P4 P5 P6 P7 P8 P9")},
               {"TEXTURE1", texture_list_of(textures, NDL_COUNT(textures), false)},
               {"P0", patch_of(64, 128, plain_pixels, WALL)},
               {"P1", patch_of(64, 128, plain_pixels, OTHER)},
               {"P2", patch_of(64, 64, grate_pixels, BARS)},
               {"P3", patch_of(64, 128, row_pixels, 0)},
               {"P4", patch_of(128, 128, column_pixels, 0)}, {"P5", glowing},
               {"P6", patch_of(64, 128, plain_pixels, SKY)},
               {"P7", patch_of(64, 128, plain_pixels, SKY + 1)},
               {"P8", patch_of(64, 128, plain_pixels, SKY + 2)},
               {"P9", patch_of(64, 200, row_pixels, 0)}, {"ANIMATED", {animated, sizeof animated}},
               {"TRANMAP", table_lump(NDL_TRANMAP_SIZE, 2, 0)},
               {"OWNMAP", table_lump(NDL_TRANMAP_SIZE, 3, 0)}, {"C_START", {0}},
               {"TINT", table_lump(NDL_COLORMAP_ROWS * NDL_PALETTE_COLOURS, 0, TINTED)},
               {"C_END", {0}}, {"F_START", {0}}, {"FLAT1", flat_of(plain_pixels, FLAT)},
               {"FLAT2", flat_of(plain_pixels, OTHER)}, {"GLOW", flat_of(plain_pixels, GLOW)},
               {"EAST", flat_of(column_pixels, 0)}, {"SOUTH", flat_of(row_pixels, 0)},
               {"F_SKY1", flat_of(plain_pixels, 0)}, {"SWAP1", flat_of(plain_pixels, FLAT)},
               {"SWAP2", flat_of(plain_pixels, OTHER)}, {"F_END", {0}}, {"S_START", {0}},
               {"BAR1A0", patch_of(32, 32, plain_pixels, BARREL)}, {"POSSA1", soldier(1)},
               {"POSSA2A8", soldier(2)}, {"POSSA3A7", soldier(3)}, {"POSSA4A6", soldier(4)},
               {"POSSA5", soldier(5)}, {"SARGA0", glowing}, {"COLUA0", glowing},
               {"PLAYA0", patch_of(32, 32, plain_pixels, GREEN)}, {"S_END", {0}}));
    return path;
}

void open_studio(studio *s, sketch map, ndl_node_format format)
{
    ndl_error err;
    *s = (studio){.sketch = map};
    assert_ok(
        ndl_stack_open(NULL, 0, &(ndl_stack_options){.iwad = studio_iwad()}, &s->stack, &err));
    assert_ok(ndl_assets_load(s->stack, (ndl_listener){0}, &s->assets, &err));
    assert_ok(ndl_tree_build(&s->sketch.map, &(ndl_tree_options){.format = format, .threads = 1},
                             &s->tree, &err));
    assert_ok(ndl_scene_of_map(&s->sketch.map, s->tree, s->assets, &s->scene, &err));
}

void close_studio(studio *s)
{
    ndl_image_free(&s->image);
    ndl_scene_free(s->scene);
    ndl_tree_free(s->tree);
    ndl_assets_free(s->assets);
    ndl_stack_close(s->stack);
    sketch_free(&s->sketch);
}

ndl_view view_at(int x, int y, int z, int degrees)
{
    return (ndl_view){ndl_from_units(x),
                      ndl_from_units(y),
                      ndl_from_units(z),
                      (ndl_angle)(degrees * (INT64_C(1) << 32) / 360),
                      true,
                      0};
}

void shoot(studio *s, ndl_view view, const ndl_render_options *size,
           const ndl_draw_options *options)
{
    ndl_error err;
    ndl_renderer *renderer;
    ndl_image_free(&s->image);
    assert_ok(ndl_image_create(
        NDL_PIXELS_INDEXED, size && size->width ? size->width : NDL_CLASSIC_WIDTH,
        size && size->height ? size->height : NDL_CLASSIC_HEIGHT, &s->image, &err));
    memset(s->image.pixels, UNDRAWN, s->image.pitch * s->image.height);
    assert_ok(ndl_renderer_create(s->scene, s->assets, size, &renderer, &err));
    assert_ok(ndl_render_draw(renderer, &view, options, &s->image, &s->counts, &err));
    ndl_renderer_free(renderer);
}

int pixel_at(const studio *s, int x, int y)
{
    return s->image.pixels[(size_t)y * s->image.pitch + (size_t)x];
}

int pixels_of(const studio *s, int colour)
{
    int count = 0;
    for (size_t i = 0; i < s->image.pitch * s->image.height; i++)
        count += s->image.pixels[i] == colour;
    return count;
}

ndl_counts count_view(const studio *s, ndl_view view, ndl_target target)
{
    ndl_error err;
    ndl_renderer *renderer;
    ndl_counts counts;
    assert_ok(ndl_renderer_create(s->scene, s->assets, &(ndl_render_options){.target = target},
                                  &renderer, &err));
    assert_ok(ndl_render_count(renderer, &view, &counts, &err));
    ndl_renderer_free(renderer);
    return counts;
}

sketch sketch_tiles(int across)
{
    sketch s = sketch_new();
    for (int i = 0; i < across * across; i++) {
        int sector = sketch_sector(&s, 0, 128);
        s.map.sectors[sector].light = i;
    }
    for (int y = 0; y < across; y++) {
        for (int x = 0; x < across; x++) {
            int own = y * across + x, west = x * TILE, south = y * TILE, east = west + TILE,
                north = south + TILE;
            sketch_line(&s, (point){west, south}, (point){west, north}, own,
                        x ? own - 1 : NO_SECTOR);
            sketch_line(&s, (point){east, south}, (point){west, south}, own,
                        y ? own - across : NO_SECTOR);
            if (x == across - 1)
                sketch_line(&s, (point){east, north}, (point){east, south}, own, NO_SECTOR);
            if (y == across - 1)
                sketch_line(&s, (point){west, north}, (point){east, north}, own, NO_SECTOR);
        }
    }
    int start = sketch_thing(&s, (point){TILE / 2, TILE / 2}, 1);
    s.map.things[start].angle = 45;
    return s;
}

#define PICK(random, choices) (choices)[ndl_random_below(random, NDL_COUNT(choices))]

sketch sketch_jumble(uint64_t seed)
{
    static const int floors[] = {0, 0, 0, 8, 24, -40, 64, 128, -900, 700, -32000};
    static const int ceilings[] = {128, 128, 128, 96, 200, 64, 0, 1500, -600, 32000};
    static const char *const flats[] = {"FLAT1", "EAST", "SOUTH", "GLOW", "F_SKY1", "UNKNOWN"};
    static const char *const textures[] = {"ROWS",  "SHORT",   "COLUMNS", "GLOW",
                                           "GRATE", "UNKNOWN", "-"};
    static const int types[] = {2035, 3004, 3002, 58, 2028};
    sketch s = random_map(seed);
    uint64_t random = seed;
    for (ndl_sector *sector = s.map.sectors; sector < s.map.sectors + s.map.sector_count;
         sector++) {
        sector->floor = ndl_from_units(PICK(&random, floors));
        sector->ceiling = ndl_from_units(PICK(&random, ceilings));
        sector->floor_flat = PICK(&random, flats);
        sector->ceiling_flat = PICK(&random, flats);
        sector->light = PICK(&random, ceilings);
    }
    for (ndl_side *side = s.map.sides; side < s.map.sides + s.map.side_count; side++) {
        side->upper = PICK(&random, textures);
        side->lower = PICK(&random, textures);
        side->middle =
            side->middle[0] != '-' || !ndl_random_below(&random, 4) ? PICK(&random, textures) : "-";
        side->y_offset = ndl_from_units(PICK(&random, floors));
    }
    for (int i = 0; i < 20; i++) {
        ndl_vertex at = random_point(&s.map, &random);
        sketch_thing(&s, (point){ndl_to_units(at.x), ndl_to_units(at.y)}, PICK(&random, types));
    }
    return s;
}

ndl_view random_view(const studio *s, uint64_t *random)
{
    static const int heights[] = {41, 41, 41, 0, 100, -700, 32767, -32768};
    ndl_vertex at = random_point(&s->sketch.map, random);
    if (!ndl_random_below(random, 8))
        at = s->tree->vertices[ndl_random_below(random, s->tree->vertex_count)];
    ndl_fixed z = ndl_from_units(PICK(random, heights));
    return (ndl_view){at.x, at.y, z, ndl_random_below(random, UINT32_MAX), true, 0};
}
