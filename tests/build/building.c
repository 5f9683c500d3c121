#include "build/building.h"

#include <stdio.h>

#include "base/fixed.h"

const ndl_wad *built_with(const ndl_wad *wad, ndl_build_options options)
{
    ndl_build *build;
    ndl_error err;
    assert_ok(ndl_build_wad(wad, &options, &build, &err));
    const ndl_wad *result = wad_of_lumps(build->lumps, build->lump_count);
    ndl_build_free(build);
    return result;
}

ndl_error build_refusal(const ndl_wad *wad, ndl_build_options options)
{
    ndl_build *build;
    ndl_error err;
    require(ndl_build_wad(wad, &options, &build, &err) != NDL_OK && !build);
    return err;
}

ndl_build_options only_format(ndl_node_format format)
{
    ndl_node_request exactly = {NDL_CHOICE_EXACTLY, format};
    if (ndl_node_format_is_gl(format))
        return (ndl_build_options){
            .nodes.choice = NDL_CHOICE_NONE, .gl_nodes = exactly, .udmf_nodes = exactly};
    return (ndl_build_options){.nodes = exactly, .udmf_nodes = exactly};
}

sketch sketch_slanted_pillars(void)
{
    sketch s = sketch_two_rooms();
    sketch_polygon(&s, (const point[]){{100, 20}, {131, 93}, {187, 41}}, 3, NO_SECTOR, 0);
    sketch_polygon(&s, (const point[]){{301, 170}, {352, 237}, {443, 181}}, 3, NO_SECTOR, 1);
    return s;
}

const char *pillars_file(void)
{
    return wad_to_file(wad_of_sketch(sketch_slanted_pillars()), "in.wad");
}

sketch sketch_pillar_field(int pillars)
{
    enum { SPACING = 16, WIDTH = 8, ROW = 128 };
    sketch s = sketch_new();
    int room = sketch_sector(&s, 0, 128);
    sketch_box(&s, (point){-SPACING, -SPACING},
               (point){ROW * SPACING, (pillars / ROW + 1) * SPACING}, room, NO_SECTOR);
    // Drawn apart and then appended, since a sketch searches all its vertices for each new one.
    sketch pillar = sketch_new();
    sketch_box(&pillar, (point){0, 0}, (point){WIDTH, WIDTH}, NO_SECTOR, room);
    ndl_map *map = &s.map;
    size_t total = 4 * ((size_t)pillars + 1);
    ndl_vertex *vertices = realloc(map->vertices, total * sizeof *vertices);
    require(vertices);
    map->vertices = vertices;
    ndl_line *lines = realloc(map->lines, total * sizeof *lines);
    require(lines);
    map->lines = lines;
    for (int i = 0; i < pillars; i++) {
        uint32_t first = map->vertex_count;
        for (int k = 0; k < 4; k++) {
            ndl_vertex corner = pillar.map.vertices[k];
            vertices[map->vertex_count++] =
                (ndl_vertex){corner.x + ndl_from_units(i % ROW * SPACING),
                             corner.y + ndl_from_units(i / ROW * SPACING)};
            ndl_line line = pillar.map.lines[k];
            line.vertex[0] += first;
            line.vertex[1] += first;
            lines[map->line_count++] = line;
        }
    }
    map->line_vertex_count = map->vertex_count;
    sketch_free(&pillar);
    return s;
}

void assert_two_rooms(const ndl_tree *tree)
{
    for (int x = 8; x < 512; x += 16) {
        assert_int_equal(sector_under(tree, x, 128), x > 256);
        assert_int_equal(sector_under(tree, x, 8), x > 256);
        assert_int_equal(sector_under(tree, x, 248), x > 256);
    }
}

const char *installed_program(const char *name)
{
    static const char *const folders[] = {"/usr/games", "/usr/bin", "/usr/local/bin"};
    static char path[256];
    for (size_t i = 0; i < NDL_COUNT(folders); i++) {
        snprintf(path, sizeof path, "%s/%s", folders[i], name);
        if (file_exists(path))
            return path;
    }
    print_message("skipped: %s is not there\n", name);
    skip();
    abort();
}
