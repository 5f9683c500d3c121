// A diff as JSON. A member that one version lacks is null.
#include "diff/comparison.h"

static const char *const VERSIONS[NDL_VERSIONS] = {"old", "new"};

static void write_lump(ndl_json *json, const ndl_lump_edit *e)
{
    ndl_json_object(json, NULL);
    ndl_json_string(json, "change", ndl_edit_name(e->edit));
    ndl_json_string(json, "kind", e->kind);
    ndl_json_string(json, "name", e->names[NDL_AFTER].text);
    ndl_json_string(json, "old_name", e->edit == NDL_EDIT_ADDED ? NULL : e->names[NDL_BEFORE].text);
    ndl_json_int(json, "old_size", (int64_t)e->sizes[NDL_BEFORE]);
    ndl_json_int(json, "new_size", (int64_t)e->sizes[NDL_AFTER]);
    ndl_json_end_object(json);
}

static void write_object(ndl_json *json, const ndl_object_edit *e)
{
    ndl_json_object(json, NULL);
    ndl_json_string(json, "change", ndl_edit_name(e->edit));
    ndl_json_string(json, "kind", ndl_edited_kind_name(e->kind));
    for (int v = 0; v < NDL_VERSIONS; v++) {
        if (e->numbers[v] == NDL_NONE)
            ndl_json_null(json, VERSIONS[v]);
        else
            ndl_json_int(json, VERSIONS[v], e->numbers[v]);
    }
    ndl_json_int(json, "x", e->place.x / NDL_UNIT);
    ndl_json_int(json, "y", e->place.y / NDL_UNIT);
    ndl_json_string(json, "details", e->details);
    ndl_json_end_object(json);
}

static void write_supplies(ndl_json *json, const ndl_map_version *version)
{
    if (!version->has_supplies) {
        ndl_json_null(json, "by_skill");
        return;
    }
    ndl_json_object(json, "by_skill");
    for (ndl_supply s = 0; s < NDL_SUPPLY_COUNT; s++) {
        ndl_json_array(json, ndl_supply_name(s));
        for (int skill = 0; skill < NDL_SUPPLY_SKILLS; skill++)
            ndl_json_int(json, NULL, version->supplies[s][skill]);
        ndl_json_end_array(json);
    }
    ndl_json_end_object(json);
}

static void write_version(ndl_json *json, const char *key, ndl_name name,
                          const ndl_map_version *version)
{
    if (!version->map) {
        ndl_json_null(json, key);
        return;
    }
    ndl_json_object(json, key);
    ndl_json_string(json, "map", name.text);
    ndl_json_int(json, "things", version->map->thing_count);
    ndl_json_int(json, "linedefs", version->map->line_count);
    ndl_json_int(json, "sectors", version->map->sector_count);
    write_supplies(json, version);
    if (version->has_peaks) {
        ndl_json_object(json, "peaks");
        for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++)
            ndl_json_int(json, ndl_counter_name(c), version->peaks.of[c]);
        ndl_json_end_object(json);
    } else {
        ndl_json_null(json, "peaks");
    }
    ndl_json_end_object(json);
}

static void write_map(ndl_json *json, const ndl_map_diff *map)
{
    ndl_json_object(json, NULL);
    ndl_json_string(json, "map", map->names[NDL_AFTER].text);
    ndl_json_string(json, "change", ndl_edit_name(map->edit));
    ndl_json_string(json, "note", map->note);
    for (int v = 0; v < NDL_VERSIONS; v++)
        write_version(json, VERSIONS[v], map->names[v], &map->versions[v]);
    ndl_json_array(json, "lumps");
    for (ndl_map_lump kind = 0; kind < NDL_MAP_LUMP_COUNT; kind++)
        if (map->changed_lumps >> kind & 1)
            ndl_json_string(json, NULL, ndl_map_lump_name(kind));
    ndl_json_end_array(json);
    ndl_json_array(json, "objects");
    for (uint32_t i = 0; i < map->edit_count; i++)
        write_object(json, &map->edits[i]);
    ndl_json_end_array(json);
    ndl_json_array(json, "textures");
    for (uint32_t i = 0; i < map->surface_count; i++) {
        ndl_json_object(json, NULL);
        ndl_json_string(json, "change", ndl_edit_name(map->surfaces[i].edit));
        ndl_json_string(json, "kind", map->surfaces[i].is_flat ? "flat" : "texture");
        ndl_json_string(json, "name", map->surfaces[i].name);
        ndl_json_end_object(json);
    }
    ndl_json_end_array(json);
    ndl_json_end_object(json);
}

void ndl_diff_json(const ndl_diff *diff, ndl_json *json)
{
    for (int v = 0; v < NDL_VERSIONS; v++)
        ndl_json_string(json, VERSIONS[v], diff->labels[v]);
    ndl_json_array(json, "lumps");
    for (uint32_t i = 0; i < diff->lump_count; i++)
        write_lump(json, &diff->lumps[i]);
    ndl_json_end_array(json);
    ndl_json_array(json, "maps");
    for (uint32_t i = 0; i < diff->map_count; i++)
        write_map(json, &diff->maps[i]);
    ndl_json_end_array(json);
    ndl_json_int(json, "same_maps", diff->same_map_count);
}
