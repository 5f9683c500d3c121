#include "cli/build/summary.h"

#include <inttypes.h>
#include <stdio.h>

#include "cli/build/fitting.h"

typedef struct totals {
    uint64_t maps, lines, segs, subsectors, blockmap_bytes, pairs, rejected_pairs;
    uint32_t depth;
} totals;

static void add_map(totals *sum, const ndl_built_map *map)
{
    const ndl_tree_summary *tree = cli_main_tree(map);
    sum->maps++;
    sum->lines += map->line_count;
    sum->segs += tree->seg_count;
    sum->subsectors += tree->subsector_count;
    sum->depth = tree->depth > sum->depth ? tree->depth : sum->depth;
    sum->blockmap_bytes += map->blockmap_size;
    sum->pairs += map->reject_size ? (uint64_t)map->sector_count * map->sector_count : 0;
    sum->rejected_pairs += map->rejected_pairs;
}

static void print_row(const char *name, const char *format, const char *nodes, const totals *row)
{
    printf("%-8s %-6s %-12s %8" PRIu64 " %8" PRIu64 " %10" PRIu64 " %5u %9" PRIu64, name, format,
           nodes, row->lines, row->segs, row->subsectors, row->depth, row->blockmap_bytes);
    if (row->pairs)
        printf(" %6.1f%%\n", 100.0 * (double)row->rejected_pairs / (double)row->pairs);
    else
        printf(" %7s\n", "-");
}

void cli_print_build_table(const cli_rebuild *result, const char *out)
{
    totals all = {0};
    printf("%-8s %-6s %-12s %8s %8s %10s %5s %9s %7s\n", "Map", "Format", "Nodes", "Linedefs",
           "Segs", "Subsectors", "Depth", "BLOCKMAP", "REJECT");
    for (uint32_t b = 0; b < result->build_count; b++) {
        const ndl_build *build = result->builds[b];
        if (result->build_count > 1)
            printf("%s:\n", cli_safe(build->maps[0].entry->marker->wad->path).text);
        for (const ndl_built_map *map = build->maps; map < build->maps + build->map_count; map++) {
            totals row = {0};
            add_map(&row, map);
            add_map(&all, map);
            print_row(cli_safe(map->entry->marker->name.text).text,
                      ndl_map_format_name(map->entry->format), cli_node_formats(map).text, &row);
        }
    }
    if (all.maps > 1)
        print_row("Total", "", "", &all);
    if (result->fitting)
        cli_print_fitting(result);
    printf("Built %" PRIu64 " map%s into %s in %.2f s.\n", all.maps, cli_plural(all.maps),
           cli_safe(out).text, result->seconds);
}

static void write_tree(ndl_json *json, const char *key, const ndl_tree_summary *tree)
{
    if (!tree->is_built) {
        ndl_json_null(json, key);
        return;
    }
    ndl_json_object(json, key);
    ndl_json_string(json, "node_format", ndl_node_format_name(tree->format));
    ndl_json_int(json, "vertices", tree->vertex_count);
    ndl_json_int(json, "segs", tree->seg_count);
    ndl_json_int(json, "subsectors", tree->subsector_count);
    ndl_json_int(json, "nodes", tree->node_count);
    ndl_json_int(json, "depth", tree->depth);
    ndl_json_end_object(json);
}

static void write_map(ndl_json *json, const ndl_built_map *map, const ndl_fitted_map *fitted)
{
    ndl_json_object(json, NULL);
    ndl_json_string(json, "file", map->entry->marker->wad->path);
    ndl_json_string(json, "map", map->entry->marker->name.text);
    ndl_json_string(json, "map_format", ndl_map_format_name(map->entry->format));
    ndl_json_int(json, "linedefs", map->line_count);
    ndl_json_int(json, "sectors", map->sector_count);
    write_tree(json, "tree", &map->nodes);
    write_tree(json, "gl_tree", &map->gl_nodes);
    ndl_json_int(json, "blockmap_bytes", (int64_t)map->blockmap_size);
    ndl_json_int(json, "reject_bytes", (int64_t)map->reject_size);
    ndl_json_int(json, "rejected_pairs", (int64_t)map->rejected_pairs);
    if (fitted)
        cli_json_fitting(json, fitted);
    ndl_json_end_object(json);
}

void cli_print_build_json(const cli_rebuild *result, const char *out, const ndl_error *warnings,
                          size_t warning_count)
{
    ndl_json json = cli_json_begin();
    ndl_json_string(&json, "output", out);
    ndl_json_real(&json, "seconds", result->seconds, 3);
    ndl_json_array(&json, "maps");
    for (uint32_t b = 0; b < result->build_count; b++) {
        const ndl_build *build = result->builds[b];
        for (const ndl_built_map *map = build->maps; map < build->maps + build->map_count; map++)
            write_map(&json, map, cli_fitted_map(result, b, map));
    }
    ndl_json_end_array(&json);
    ndl_json_array(&json, "warnings");
    for (size_t i = 0; i < warning_count; i++) {
        ndl_json_object(&json, NULL);
        ndl_json_string(&json, "rule", warnings[i].rule);
        ndl_json_string(&json, "message", warnings[i].message);
        ndl_json_end_object(&json);
    }
    ndl_json_end_array(&json);
    cli_json_end(&json);
}
