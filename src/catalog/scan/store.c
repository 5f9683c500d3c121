// Writing a file's record into the tables.
#include <string.h>

#include "catalog/scan/examine.h"
#include "nodeline/limits.h"

enum { FINDINGS_KEPT_PER_RULE = 100 };

typedef struct storing {
    ndl_catalog *catalog;
    int64_t file;
    uint32_t finding_count;
} storing;

static ndl_sql_value index_or_null(uint32_t index)
{
    return SQL_IF(index != NDL_NONE, SQL_INT(index));
}

static ndl_sql_value in_units(ndl_fixed value)
{
    return SQL_REAL((double)value / NDL_UNIT);
}

static void store_finding(storing *s, ndl_sql_value map, const ndl_finding *finding, uint32_t total)
{
    NDL_EXECUTE(s->catalog, "INSERT INTO findings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                SQL_INT(s->file), SQL_INT(s->finding_count++), map, SQL_TEXT(finding->rule->id),
                SQL_TEXT(ndl_severity_name(finding->severity)), SQL_INT(total),
                SQL_TEXT(ndl_object_kind_name(finding->kind)), index_or_null(finding->index),
                index_or_null(finding->line), SQL_IF(finding->has_position, in_units(finding->x)),
                SQL_IF(finding->has_position, in_units(finding->y)),
                SQL_TEXT(ndl_without_place(finding->message)));
}

// Findings about the IWAD and the company are not this file's.
static void store_findings(storing *s, ndl_sql_value map, const ndl_findings *findings)
{
    for (uint32_t g = 0; g < findings->group_count; g++) {
        const ndl_finding_group *group = &findings->groups[g];
        uint32_t own = 0, kept = 0;
        for (uint32_t i = 0; i < group->count; i++)
            own += !strcmp(group->findings[i].file, NDL_ANY_PLACE);
        for (uint32_t i = 0; i < group->count && kept < FINDINGS_KEPT_PER_RULE; i++) {
            if (!strcmp(group->findings[i].file, NDL_ANY_PLACE)) {
                store_finding(s, map, &group->findings[i], own + group->omitted);
                kept++;
            }
        }
    }
}

// The checker hears of what is wrong in a map, but was handed the WAD already open.
static void store_file_fault(storing *s, const ndl_error *fault)
{
    const ndl_rule *rule = fault->status && fault->rule ? ndl_rule_find(fault->rule) : NULL;
    if (!rule || (strcmp(rule->id, "lump-out-of-file") != 0 && strcmp(fault->kind, "file") != 0))
        return;
    ndl_finding finding = {.rule = rule,
                           .severity = rule->severity,
                           .kind = fault->index == NDL_NONE ? NDL_OBJECT_FILE : NDL_OBJECT_LUMP,
                           .index = fault->index,
                           .line = NDL_NONE,
                           .message = fault->message};
    store_finding(s, SQL_NULL, &finding, 1);
}

static void store_map_row(storing *s, int64_t id, uint32_t number, const ndl_map_record *record)
{
    static const ndl_map no_map;
    static const ndl_findings no_findings;
    const ndl_map *map = record->map ? record->map : &no_map;
    const uint32_t *totals = record->check ? record->check->findings.totals : no_findings.totals;
    const ndl_census *census = &record->census;
    const ndl_name name = record->entry->marker->name;
    bool loaded = record->map, monsters = census->knows_monsters, items = census->knows_items;
    const char *game = record->entry->format == NDL_MAP_DOOM64
                           ? "doom64"
                           : ndl_wad_game_name(ndl_game_of_map(name, record->target));
    NDL_EXECUTE(
        s->catalog, "INSERT INTO maps VALUES (?,?,?,?,?,?,?, ?,?,?,?,?,?, ?,?,?, ?,?,?, ?,?,?, ?)",
        SQL_INT(id), SQL_INT(s->file), SQL_INT(number), SQL_TEXT(record->name),
        SQL_TEXT(ndl_map_format_name(record->entry->format)), SQL_TEXT(game),
        SQL_IF(loaded && record->check, SQL_TEXT(ndl_target_name(record->target))),
        SQL_IF(loaded, SQL_INT(map->line_vertex_count)), SQL_IF(loaded, SQL_INT(map->line_count)),
        SQL_IF(loaded, SQL_INT(map->side_count)), SQL_IF(loaded, SQL_INT(map->sector_count)),
        SQL_IF(loaded, SQL_INT(map->thing_count)), SQL_IF(loaded, SQL_INT(census->secrets)),
        SQL_IF(monsters, SQL_INT(census->monsters[0])),
        SQL_IF(monsters, SQL_INT(census->monsters[1])),
        SQL_IF(monsters, SQL_INT(census->monsters[2])), SQL_IF(items, SQL_INT(census->items[0])),
        SQL_IF(items, SQL_INT(census->items[1])), SQL_IF(items, SQL_INT(census->items[2])),
        SQL_INT(totals[NDL_SEVERITY_ERROR]), SQL_INT(totals[NDL_SEVERITY_WARNING]),
        SQL_INT(totals[NDL_SEVERITY_NOTE]), SQL_TEXT(record->unchecked));
}

static void store_map(storing *s, uint32_t number, const ndl_map_record *record)
{
    ndl_catalog *catalog = s->catalog;
    int64_t id = ndl_map_id(s->file, number);
    store_map_row(s, id, number, record);
    if (record->check)
        store_findings(s, SQL_INT(id), &record->check->findings);
    for (uint32_t i = 0; i < record->census.row_count; i++) {
        const ndl_census_row *row = &record->census.rows[i];
        NDL_EXECUTE(catalog, "INSERT INTO things VALUES (?, ?, ?, ?, ?, ?, ?)", SQL_INT(id),
                    SQL_INT(row->type), SQL_TEXT(row->name),
                    SQL_TEXT(row->is_monster ? "monster" : "item"), SQL_INT(row->counts[0]),
                    SQL_INT(row->counts[1]), SQL_INT(row->counts[2]));
    }
    for (ndl_counter counter = 0; counter < NDL_COUNTER_COUNT; counter++) {
        const ndl_rating_record *rating = &record->ratings[counter];
        if (rating->limit)
            NDL_EXECUTE(catalog, "INSERT INTO ratings VALUES (?, ?, ?, ?, lower(?), ?, ?, ?)",
                        SQL_INT(id), SQL_TEXT(ndl_counter_name(counter)), SQL_INT(rating->peak),
                        SQL_INT(rating->limit),
                        SQL_TEXT(ndl_rating_name(ndl_rate(rating->peak, rating->limit))),
                        SQL_INT(record->estimated), in_units(rating->x), in_units(rating->y));
    }
    if (record->map)
        NDL_EXECUTE(catalog, "INSERT INTO shapes VALUES (?, ?)", SQL_INT(id),
                    SQL_BLOB(record->shape));
    for (uint32_t i = 0; i < record->print_count; i++)
        NDL_EXECUTE(catalog, "INSERT OR IGNORE INTO new_prints VALUES (?, ?)",
                    SQL_INT(record->prints[i]), SQL_INT(id));
}

void ndl_store_file(ndl_catalog *catalog, const ndl_file_record *record)
{
    storing s = {.catalog = catalog, .file = record->sha1.id};
    ndl_status status = record->fault.status;
    NDL_EXECUTE(catalog,
                "INSERT INTO files VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)"
                " ON CONFLICT DO UPDATE SET status = ?6, reason = ?7, searched = ?8, iwad = ?9,"
                "  company = ?10, unchecked = ?11",
                SQL_INT(s.file), SQL_TEXT(record->sha1.hex), SQL_TEXT(record->md5.hex),
                SQL_INT(record->bytes.size), SQL_TEXT(record->kind),
                SQL_TEXT(ndl_status_word(status)),
                SQL_IF(status, SQL_TEXT(ndl_without_place(record->fault.message))),
                SQL_INT(record->thoroughness.searched), SQL_TEXT(record->thoroughness.iwad),
                SQL_TEXT(record->thoroughness.company), SQL_TEXT(record->unchecked));
    NDL_EXECUTE(catalog, "DELETE FROM lumps WHERE file = ?", SQL_INT(s.file));
    NDL_EXECUTE(catalog, "DELETE FROM findings WHERE file = ?", SQL_INT(s.file));
    NDL_EXECUTE(catalog, "DELETE FROM maps WHERE file = ?", SQL_INT(s.file));

    for (uint32_t i = 0; i < record->lump_count; i++) {
        const ndl_lump_record *lump = &record->lumps[i];
        if (lump->name)
            NDL_EXECUTE(catalog, "INSERT INTO lumps VALUES (?, ?, ?, ?, ?, ?)", SQL_INT(s.file),
                        SQL_INT(i), SQL_TEXT(lump->name), SQL_TEXT(lump->kind), SQL_INT(lump->size),
                        SQL_INT(lump->hash));
    }
    store_file_fault(&s, &record->fault);
    if (record->check)
        store_findings(&s, SQL_NULL, &record->check->findings);
    for (uint32_t i = 0; i < record->map_count; i++)
        store_map(&s, i, &record->maps[i]);
}
