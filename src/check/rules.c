#include "check/rules.h"

#include <string.h>

const ndl_rule_row *const ndl_rule_families[] = {
    ndl_file_rules,
    ndl_archive_rules,
    ndl_resource_rules,
    ndl_lump_rules,
    ndl_patch_rules,
    ndl_map_info_rules,
    ndl_vertex_rules,
    ndl_line_rules,
    ndl_sector_rules,
    ndl_special_rules,
    ndl_teleporter_rules,
    ndl_thing_rules,
    ndl_room_rules,
    ndl_start_rules,
    ndl_texture_rules,
    ndl_wall_rules,
    ndl_node_rules,
    ndl_play_limit_rules,
    ndl_count_limit_rules,
    ndl_view_limit_rules,
    ndl_progress_rules,
    ndl_polyobject_rules,
    ndl_script_rules,
    ndl_playtest_rules,
    NULL,
};

// Counts the rules up to the one with this number or id, and returns that one or NULL.
static const ndl_rule *seek(uint32_t number, const char *id, uint32_t *passed)
{
    *passed = 0;
    for (const ndl_rule_row *const *family = ndl_rule_families; *family; family++)
        for (const ndl_rule_row *row = *family; row->rule.id; row++, ++*passed)
            if (*passed == number || (id && id[0] == row->rule.id[0] && !strcmp(id, row->rule.id)))
                return &row->rule;
    return NULL;
}

uint32_t ndl_rule_count(void)
{
    uint32_t count;
    seek(NDL_NONE, NULL, &count);
    return count;
}

const ndl_rule *ndl_rule_at(uint32_t number)
{
    uint32_t passed;
    return seek(number, NULL, &passed);
}

const ndl_rule *ndl_rule_find(const char *id)
{
    uint32_t passed;
    return seek(NDL_NONE, id, &passed);
}

uint32_t ndl_rule_number(const ndl_rule *rule)
{
    uint32_t number;
    seek(NDL_NONE, rule->id, &number);
    return number;
}

const char *ndl_severity_name(ndl_severity severity)
{
    static const char *const names[NDL_SEVERITY_COUNT] = {"note", "warning", "error"};
    return names[severity];
}

const char *ndl_object_kind_name(ndl_object_kind kind)
{
    static const char *const names[NDL_OBJECT_KIND_COUNT] = {
        "file",  "map", "lump",      "vertex", "linedef", "sidedef", "sector",
        "thing", "seg", "subsector", "node",   "texture", "member",  "line"};
    return names[kind];
}
