#include "check/trial.h"

#include "defs/doom/tables.h"
#include "wad/wad_files.h"

trial trial_new(void)
{
    trial t = {.s = sketch_two_rooms(), .options = {.no_limits = true, .threads = 1}};
    trial_line(&t, EXIT_WALL)->special = EXIT_SWITCH;
    return t;
}

ndl_line *trial_line(trial *t, int line)
{
    return &t->s.map.lines[line];
}

ndl_side *trial_side(trial *t, int side)
{
    return &t->s.map.sides[side];
}

ndl_sector *trial_sector(trial *t, int sector)
{
    return &t->s.map.sectors[sector];
}

ndl_thing *trial_thing(trial *t, int x, int y, int type)
{
    int thing = sketch_thing(&t->s, (point){x, y}, type);
    return &t->s.map.things[thing];
}

void trial_special(trial *t, int line, int special, int tag)
{
    trial_line(t, line)->special = special;
    trial_line(t, line)->tag = trial_line(t, line)->args[0] = tag;
}

int trial_island(trial *t, point corner, int size, int floor, int ceiling, int outside)
{
    int sector = sketch_sector(&t->s, floor, ceiling), x = corner.x, y = corner.y;
    const point corners[] = {{x, y}, {x + size, y}, {x + size, y + size}, {x, y + size}};
    for (int i = 0; i < 4; i++)
        sketch_line(&t->s, corners[i], corners[(i + 1) % 4], outside, sector);
    return sector;
}

trial trial_corridor(int width)
{
    trial t = {.s = sketch_new(), .options = {.no_limits = true, .threads = 1}};
    for (int i = 0; i <= CORRIDOR; i++)
        sketch_sector(&t.s, 0, 128);
    int south = 96, north = south + width;
    sketch_line(&t.s, (point){256, north}, (point){256, south}, WEST, CORRIDOR);
    sketch_line(&t.s, (point){768, south}, (point){768, north}, EAST, CORRIDOR);
    const point corners[] = {{256, south}, {256, 0},     {0, 0},      {0, 256},    {256, 256},
                             {256, north}, {768, north}, {768, 256},  {1024, 256}, {1024, 0},
                             {768, 0},     {768, south}, {256, south}};
    for (int i = 0; i < 12; i++)
        sketch_line(&t.s, corners[i], corners[i + 1],
                    i < 5        ? WEST
                    : i % 6 == 5 ? CORRIDOR
                                 : EAST,
                    NO_SECTOR);
    trial_line(&t, 10)->special = EXIT_SWITCH;
    trial_thing(&t, 64, 128, 1);
    return t;
}

point closet_middle(int number)
{
    return (point){160 * (number % 50) + 64, -160 * (number / 50) - 192};
}

int trial_closet(trial *t, int number)
{
    int sector = sketch_sector(&t->s, 0, 128);
    point m = closet_middle(number);
    sketch_box(&t->s, (point){m.x - 64, m.y - 64}, (point){m.x + 64, m.y + 64}, sector, NO_SECTOR);
    return sector;
}

void trial_as_hexen(trial *t)
{
    enum { END_GAME = 75 };
    static const uint8_t no_scripts[16] = {'A', 'C', 'S', 0, 8};
    t->is_hexen = true;
    t->behavior = (ndl_bytes){no_scripts, sizeof no_scripts};
    t->options.target = NDL_TARGET_HEXEN;
    trial_special(t, EXIT_WALL, END_GAME, 0);
}

void trial_lump(trial *t, const char *name, ndl_bytes bytes)
{
    require(t->lump_count < MOST_TRIAL_LUMPS);
    t->lumps[t->lump_count++] = ndl_lump_of(name, bytes);
}

static void write_special(ndl_writer *w, int32_t special, const int32_t *args)
{
    ndl_write_8(w, special);
    for (int i = 0; i < NDL_ARG_COUNT; i++)
        ndl_write_8(w, args[i]);
}

static void convert_to_hexen(const ndl_map *map, ndl_lump *lumps)
{
    enum { IN_EVERY_GAME = 0x7E0 };
    ndl_writer things = {0}, lines = {0};
    for (const ndl_thing *t = map->things; t < map->things + map->thing_count; t++) {
        const int64_t fields[] = {t->id,   ndl_to_units(t->x),      ndl_to_units(t->y), 0, t->angle,
                                  t->type, t->flags | IN_EVERY_GAME};
        for (size_t i = 0; i < NDL_COUNT(fields); i++)
            ndl_write_16(&things, fields[i]);
        write_special(&things, t->special, t->args);
    }
    for (const ndl_line *l = map->lines; l < map->lines + map->line_count; l++) {
        ndl_write_16(&lines, l->vertex[0]);
        ndl_write_16(&lines, l->vertex[1]);
        ndl_write_16(&lines, l->flags);
        write_special(&lines, l->special, l->args);
        ndl_write_16(&lines, l->side[0]);
        ndl_write_16(&lines, l->side[1]);
    }
    lumps[1 + NDL_LUMP_THINGS].bytes = kept_bytes(&things);
    lumps[1 + NDL_LUMP_LINEDEFS].bytes = kept_bytes(&lines);
}

const ndl_wad *trial_wad(trial *t)
{
    ndl_buffer file = sketch_encode(&t->s);
    ndl_wad *plain;
    ndl_error err;
    assert_ok(ndl_wad_parse("sketch", ndl_buffer_bytes(file), NULL, &plain, &err));
    ndl_lump lumps[NDL_LUMP_BEHAVIOR + 2 + MOST_TRIAL_LUMPS];
    size_t count = plain->lump_count;
    memcpy(lumps, plain->lumps, count * sizeof *lumps);
    if (t->is_hexen) {
        convert_to_hexen(&t->s.map, lumps);
        lumps[count++] = ndl_lump_of("BEHAVIOR", t->behavior);
    }
    memcpy(lumps + count, t->lumps, t->lump_count * sizeof *lumps);
    const ndl_wad *wad = wad_of_lumps(lumps, count + t->lump_count);
    ndl_wad_close(plain);
    ndl_buffer_free(&file);
    return wad;
}

const ndl_wad *trial_built(trial *t)
{
    return built_with(trial_wad(t), (ndl_build_options){.threads = 1});
}

ndl_check *trial_check(trial *t)
{
    const ndl_wad *wad = t->file.data || t->wad ? t->wad : trial_wad(t);
    const char *path = t->path ? t->path : save_bytes("trial.wad", wad ? wad->file : t->file);
    sketch_free(&t->s);
    const char *paths[] = {t->earlier_path, path};
    size_t count = t->earlier_path ? 2 : 1;
    t->options.iwad = t->finds_iwad ? NULL : trial_iwad();
    ndl_check *check;
    ndl_error err;
    assert_ok(ndl_check_files(paths + 2 - count, count, &t->options, &check, &err));
    return check;
}

static const ndl_finding *first_in(const ndl_findings *findings, const char *rule)
{
    for (uint32_t i = 0; i < findings->count; i++)
        if (!strcmp(findings->items[i].rule->id, rule))
            return &findings->items[i];
    return NULL;
}

const ndl_finding *finding_of(const ndl_check *check, const char *rule)
{
    const ndl_finding *found = first_in(&check->findings, rule);
    for (uint32_t i = 0; i < check->map_count && !found; i++)
        found = first_in(&check->maps[i].findings, rule);
    return found;
}

int trial_severity(trial t, const char *rule)
{
    require(ndl_rule_find(rule));
    ndl_check *check = trial_check(&t);
    const ndl_finding *f = finding_of(check, rule);
    int severity = f ? (int)f->severity : NO_FINDING;
    ndl_check_free(check);
    return severity;
}

// ---- Art ----

// Every column is the same one.
ndl_bytes trial_picture(int width, int height, bool has_holes)
{
    ndl_writer w = {0};
    int length = has_holes ? height / 2 : height;
    ndl_write_16(&w, width);
    ndl_write_16(&w, height);
    ndl_write_32(&w, 0);
    for (int x = 0; x < width; x++)
        ndl_write_32(&w, 8 + 4 * width);
    ndl_write_8(&w, 0);
    ndl_write_8(&w, length);
    for (int y = 0; y < length + 2; y++)
        ndl_write_8(&w, 7);
    ndl_write_8(&w, 0xFF);
    return kept_bytes(&w);
}

static void write_texture(ndl_writer *list, uint32_t *count, texture_plan plan)
{
    ndl_put_32(list->data + 4 * ++*count, (int64_t)list->size);
    ndl_write_bytes(list, ndl_name_of(plan.name).text, NDL_NAME_LENGTH);
    const int fields[] = {0, 0, plan.width, plan.height, 0, 0, plan.count};
    for (size_t i = 0; i < NDL_COUNT(fields); i++)
        ndl_write_16(list, fields[i]);
    for (int i = 0; i < plan.count; i++) {
        ndl_write_32(list, i * plan.step);
        ndl_write_16(list, plan.patch);
        ndl_write_32(list, 0);
    }
}

ndl_bytes texture_list(const texture_plan *more, size_t count, bool switches)
{
    enum { OFFSETS_SIZE = 512 };
    static const texture_plan stock[] = {
        {"FIRST", 64, 128, WALL_PATCH, 0, 1},    {"STARTAN2", 128, 128, WALL_PATCH, 64, 2},
        {"SHORT", 64, 72, LOW_PATCH, 0, 1},      {"TALL", 64, 200, HIGH_PATCH, 0, 1},
        {"ODD", 96, 128, WALL_PATCH, 64, 2},     {"GRATE", 64, 128, HOLES_PATCH, 0, 1},
        {"LAYERED", 64, 128, WALL_PATCH, 32, 2}, {"SW1OWN", 64, 128, WALL_PATCH, 0, 1}};
    ndl_writer w = {0};
    uint32_t written = 0;
    uint8_t *offsets = ndl_write_space(&w, OFFSETS_SIZE);
    require(offsets);
    memset(offsets, 0, OFFSETS_SIZE);
    for (size_t i = 0; i < NDL_COUNT(stock); i++)
        write_texture(&w, &written, stock[i]);
    for (int i = 0; switches && i < 2 * SWITCH_COUNT; i++) {
        const ndl_switch_def *pair = &ndl_original_switches[i / 2];
        write_texture(
            &w, &written,
            (texture_plan){i % 2 ? pair->on.text : pair->off.text, 64, 128, WALL_PATCH, 0, 1});
    }
    for (size_t i = 0; i < count; i++)
        write_texture(&w, &written, more[i]);
    ndl_put_32(w.data, written);
    return kept_bytes(&w);
}

ndl_bytes patch_names(void)
{
    static const char list[] = "\5\0\0\0WALL\0\0\0\0LOW\0\0\0\0\0HOLES\0\0\0HIGH\0\0\0\0EXTRA\0\0";
    return (ndl_bytes){(const uint8_t *)list, sizeof list};
}

const char *trial_iwad(void)
{
    static const char *path;
    static const uint8_t zeros[34 * 256];
    if (path)
        return path;
    const ndl_bytes none = {0}, flat = {zeros, 4096};
    const ndl_lump lumps[] = {
        ndl_lump_of("PLAYPAL", (ndl_bytes){zeros, 768}),
        ndl_lump_of("COLORMAP", (ndl_bytes){zeros, sizeof zeros}),
        ndl_lump_of("PNAMES", patch_names()),
        ndl_lump_of("TEXTURE1", texture_list(NULL, 0, true)),
        ndl_lump_of("WALL", trial_picture(64, 128, false)),
        ndl_lump_of("LOW", trial_picture(64, 72, false)),
        ndl_lump_of("HOLES", trial_picture(64, 128, true)),
        ndl_lump_of("HIGH", trial_picture(64, 200, false)),
        ndl_lump_of("S_START", none),
        ndl_lump_of("TROOA0", trial_picture(40, 56, false)),
        ndl_lump_of("S_END", none),
        ndl_lump_of("F_START", none),
        ndl_lump_of("FLAT1", flat),
        ndl_lump_of("FLAT2", flat),
        ndl_lump_of("F_SKY1", flat),
        ndl_lump_of("F_END", none),
    };
    ndl_error err;
    path = scratch_path("trial-iwad.wad");
    assert_ok(ndl_wad_save(path, true, lumps, NDL_COUNT(lumps), &err));
    return path;
}
