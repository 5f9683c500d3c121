// One map for the page: its summary, findings, plan and heat.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/fixed.h"
#include "plan/heat.h"
#include "report/page/data.h"

void ndl_data_totals(ndl_page_data *data, const uint32_t *totals, uint32_t waived)
{
    ndl_json_object(&data->json, "totals");
    for (ndl_severity s = 0; s < NDL_SEVERITY_COUNT; s++)
        ndl_json_int(&data->json, ndl_severity_name(s), totals[s]);
    ndl_json_int(&data->json, "waived", waived);
    ndl_json_end_object(&data->json);
}

void ndl_data_summary(ndl_page_data *data, const ndl_map_check *result)
{
    ndl_json *json = &data->json;
    const ndl_lump *marker = result->entry ? result->entry->marker : NULL;
    const ndl_map *map = result->map;
    ndl_data_name(data, "name", marker ? marker->name.text : map ? map->name.text : "");
    ndl_data_name(data, "file",
                  ndl_without_local_folder(marker ? marker->wad->path
                                           : map  ? map->path
                                                  : NULL));
    ndl_json_int(json, "uncheckedCount", result->unchecked_count);
    ndl_json_string(json, "target", ndl_target_name(result->target));
    ndl_data_totals(data, result->findings.totals, result->findings.waived);
    ndl_json_array(json, "peaks");
    for (ndl_counter c = 0; result->limits && c < NDL_COUNTER_COUNT; c++) {
        const ndl_peak *peak = &result->limits->peaks[c];
        ndl_json_object(json, NULL);
        ndl_json_string(json, "counter", ndl_counter_name(c));
        ndl_json_int(json, "count", peak->count);
        ndl_json_int(json, "limit", peak->limit);
        ndl_json_string(json, "rating", ndl_rating_name(peak->rating));
        ndl_json_end_object(json);
    }
    ndl_json_end_array(json);
}

// ---- Findings ----

static void put_finding(ndl_page_data *data, const ndl_finding *finding)
{
    ndl_json *json = &data->json;
    ndl_json_object(json, NULL);
    ndl_data_text(data, "message", finding->message, finding->file);
    if (finding->evidence)
        ndl_json_bool(json, "shown", finding->evidence == NDL_SHOWN_BY_DEMO);
    if (finding->demo_name) {
        ndl_data_name(data, "demoName", finding->demo_name);
        ndl_data_file(data, "demo", finding->demo);
    }
    if (!finding->map)
        ndl_data_name(data, "file", ndl_without_local_folder(finding->file));
    if (finding->line != NDL_NONE)
        ndl_json_int(json, "linedef", finding->line);
    if (finding->kind == NDL_OBJECT_SECTOR && finding->index != NDL_NONE)
        ndl_json_int(json, "sector", finding->index);
    if (finding->has_position) {
        ndl_data_units(data, "x", finding->x);
        ndl_data_units(data, "y", finding->y);
    }
    ndl_json_end_object(json);
}

void ndl_data_findings(ndl_page_data *data, const ndl_findings *findings)
{
    ndl_json *json = &data->json;
    ndl_json_array(json, "groups");
    for (uint32_t g = 0; g < findings->group_count; g++) {
        const ndl_finding_group *group = &findings->groups[g];
        ndl_json_object(json, NULL);
        ndl_json_string(json, "rule", group->rule->id);
        ndl_json_string(json, "severity", ndl_severity_name(group->severity));
        ndl_json_string(json, "symptom", group->rule->symptom);
        ndl_json_string(json, "cure", group->rule->cure);
        ndl_json_int(json, "omitted", group->omitted);
        if (group->findings->is_in_baseline)
            ndl_json_bool(json, "remaining", true);
        ndl_json_array(json, "findings");
        // The page has room to mark every repeat on the map.
        for (const ndl_finding *f = group->findings; f < group->findings + group->count; f++)
            for (uint32_t i = 0; i <= f->repeat_count; i++)
                put_finding(data, i ? &f->repeats[i - 1] : f);
        ndl_json_end_array(json);
        ndl_json_end_object(json);
    }
    ndl_json_end_array(json);
}

// ---- The shapes of the linedefs and sectors that can be highlighted ----

typedef struct wanted_objects {
    bool *of;
    uint32_t count;
} wanted_objects;

static void want(wanted_objects objects, uint32_t index)
{
    if (index < objects.count)
        objects.of[index] = true;
}

static void find_wanted(const ndl_map_check *result, wanted_objects lines, wanted_objects sectors)
{
    for (uint32_t g = 0; g < result->findings.group_count; g++) {
        const ndl_finding_group *group = &result->findings.groups[g];
        for (const ndl_finding *f = group->findings; f < group->findings + group->count; f++) {
            for (uint32_t i = 0; i <= f->repeat_count; i++) {
                const ndl_finding *each = i ? &f->repeats[i - 1] : f;
                want(lines, each->line);
                want(sectors, each->kind == NDL_OBJECT_SECTOR ? each->index : NDL_NONE);
            }
        }
    }
    for (ndl_counter c = 0; result->limits && c < NDL_COUNTER_COUNT; c++) {
        const ndl_peak *peak = &result->limits->peaks[c];
        for (uint32_t i = 0; i < peak->lines.count; i++)
            want(lines, peak->lines.items[i].index);
        for (uint32_t i = 0; i < peak->sectors.count; i++)
            want(sectors, peak->sectors.items[i].index);
        for (uint32_t i = 0; i < peak->move_count; i++)
            want(sectors, peak->moves[i].sector);
    }
}

static void put_numbers(ndl_json *json, const char *key, const double *numbers, size_t count)
{
    ndl_json_array(json, key);
    for (size_t i = 0; i < count; i++)
        ndl_json_real(json, NULL, numbers[i], 0);
    ndl_json_end_array(json);
}

// Opens the shape's object, and empties the path.
static void begin_shape(ndl_page_data *data, uint32_t index, ndl_path *edges)
{
    double box[4] = {0};
    for (size_t i = 0; i < edges->count; i++) {
        ndl_path_point p = edges->points[i];
        box[0] = i ? NDL_MIN(box[0], p.x) : p.x;
        box[1] = i ? NDL_MIN(box[1], p.y) : p.y;
        box[2] = i ? NDL_MAX(box[2], p.x) : p.x;
        box[3] = i ? NDL_MAX(box[3], p.y) : p.y;
    }
    char key[16];
    snprintf(key, sizeof key, "%u", index);
    ndl_json_object(&data->json, key);
    put_numbers(&data->json, "box", box, NDL_COUNT(box));
    ndl_data_path(data, "edges", edges);
}

// A sector's edges are those that name it, which shows what is wrong with one that is not closed.
static void put_shapes(ndl_page_data *data, const ndl_map_check *result, ndl_drawing *drawing)
{
    const ndl_map *map = result->map;
    wanted_objects lines = {NDL_NEW(&drawing->arena, bool, map->line_count), map->line_count};
    wanted_objects sectors = {NDL_NEW(&drawing->arena, bool, map->sector_count), map->sector_count};
    if (!lines.of || !sectors.of) {
        ndl_data_out_of_memory(data);
        return;
    }
    find_wanted(result, lines, sectors);
    ndl_path path = {0};
    ndl_json_object(&data->json, "linedefs");
    for (uint32_t i = 0; i < lines.count; i++) {
        if (!lines.of[i])
            continue;
        ndl_trace_line(map, i, &path);
        begin_shape(data, i, &path);
        ndl_json_end_object(&data->json);
    }
    ndl_json_end_object(&data->json);
    ndl_json_object(&data->json, "sectors");
    ndl_groups faces = drawing->survey.sector_faces;
    for (uint32_t s = 0; s < sectors.count; s++) {
        if (!sectors.of[s] || faces.starts[s] == faces.starts[s + 1])
            continue;
        for (uint32_t i = faces.starts[s]; i < faces.starts[s + 1]; i++)
            ndl_trace_line(map, faces.items[i] / 2, &path);
        begin_shape(data, s, &path);
        ndl_trace_sector(drawing, s, &path);
        ndl_data_path(data, "area", &path);
        ndl_json_end_object(&data->json);
    }
    ndl_json_end_object(&data->json);
    ndl_path_free(&path);
}

// ---- The plan ----

static void put_marks(ndl_json *json, const ndl_ink_style *style, const ndl_path *path)
{
    const ndl_mark_shape *shape = ndl_shape_of(style->form);
    ndl_json_array(json, "corners");
    for (uint32_t i = 0; i < 2 * shape->count; i++)
        ndl_json_real(json, NULL, shape->corners[i / 2][i % 2], 1);
    ndl_json_end_array(json);
    ndl_json_array(json, "marks");
    for (const ndl_path_point *p = path->points; p < path->points + path->count; p++) {
        double numbers[] = {p->x, p->y, p->radius, style->form == NDL_FORM_ARROW ? p->angle : 0};
        put_numbers(json, NULL, numbers, NDL_COUNT(numbers));
    }
    ndl_json_end_array(json);
}

static void put_ink(ndl_page_data *data, ndl_ink ink, ndl_path *path)
{
    ndl_json *json = &data->json;
    ndl_ink_style style = ndl_style_of(ink);
    ndl_json_object(json, NULL);
    ndl_json_string(json, "layer", ndl_plan_layer_name(style.layer));
    ndl_json_string(json, "label", style.label);
    ndl_data_colour(data, "colour", style.colour);
    ndl_json_real(json, "size", style.size, 1);
    ndl_json_real(json, "opacity", style.opacity, 2);
    if (style.form >= NDL_FORM_DOT)
        put_marks(json, &style, path);
    else
        ndl_data_path(data, style.form == NDL_FORM_AREA ? "area" : "edges", path);
    ndl_json_end_object(json);
}

// Frees the levels. The picture's first row is the southernmost.
static void put_heat(ndl_page_data *data, bool made, ndl_heat_map *heat)
{
    ndl_palette palette = {0};
    for (uint32_t level = 1; level <= NDL_HEAT_LEVELS; level++)
        for (int i = 0; i < 3; i++)
            palette.rgb[level][i] = (uint8_t)(ndl_heat_colour(level) >> (16 - 8 * i));
    if (!made) {
        ndl_data_out_of_memory(data);
    } else if (heat->columns && heat->rows) {
        double area[] = {heat->left, heat->bottom, (double)heat->columns * heat->cell_size,
                         (double)heat->rows * heat->cell_size};
        ndl_image image = {NDL_PIXELS_INDEXED, heat->columns, heat->rows, heat->columns,
                           heat->levels};
        ndl_json_object(&data->json, NULL);
        ndl_json_string(&data->json, "label", heat->label);
        ndl_json_int(&data->json, "limit", heat->limit);
        ndl_json_bool(&data->json, "estimate", heat->is_estimate);
        put_numbers(&data->json, "area", area, NDL_COUNT(area));
        ndl_data_image(data, "image", &image, &palette, 0);
        ndl_json_end_object(&data->json);
    }
    free(heat->levels);
}

static void put_heats(ndl_page_data *data, const ndl_map_check *result)
{
    ndl_json_array(&data->json, "heatColours");
    for (uint32_t level = 1; level <= NDL_HEAT_LEVELS; level++)
        ndl_data_colour(data, NULL, ndl_heat_colour(level));
    ndl_json_end_array(&data->json);

    ndl_json_array(&data->json, "heats");
    ndl_heat_map heat;
    ndl_estimate *estimate = NULL;
    for (ndl_counter c = 0; result->limits && c < NDL_COUNTER_COUNT; c++)
        if (result->limits->peaks[c].count)
            put_heat(data, ndl_heat_of_limits(result->limits, c, &heat), &heat);
    if (!result->limits && ndl_estimate_map(result->map, &estimate, NULL) == NDL_ERROR_MEMORY)
        ndl_data_out_of_memory(data);
    for (ndl_risk risk = 0; estimate && risk < NDL_RISK_COUNT; risk++)
        put_heat(data, ndl_heat_of_estimate(estimate, risk, &heat), &heat);
    ndl_estimate_free(estimate);
    ndl_json_end_array(&data->json);
}

static void put_plan(ndl_page_data *data, const ndl_map_check *result, ndl_drawing *drawing)
{
    ndl_json *json = &data->json;
    const ndl_map *map = result->map;
    ndl_json_object(json, "plan");
    put_numbers(json, "counts", (double[]){map->line_count, map->sector_count, map->thing_count},
                3);
    put_numbers(json, "box",
                (double[]){drawing->left, drawing->bottom, drawing->right, drawing->top}, 4);
    put_numbers(json, "floors", (double[]){drawing->lowest_floor, drawing->highest_floor}, 2);
    ndl_data_colour(data, "floorColour", ndl_style_of(NDL_INK_FLOOR).colour);
    ndl_data_colour(data, "paperColour", NDL_PAPER_COLOUR);
    ndl_data_colour(data, "gridColour", NDL_GRID_COLOUR);
    ndl_json_array(json, "inks");
    for (ndl_ink ink = 0; ink < NDL_INK_COUNT; ink++)
        if (drawing->paths[ink].count)
            put_ink(data, ink, &drawing->paths[ink]);
    ndl_json_end_array(json);
    put_shapes(data, result, drawing);
    put_heats(data, result);
    ndl_json_end_object(json);
}

ndl_status ndl_html_map_view(ndl_writer *w, const ndl_map_check *result,
                             const ndl_map_view_options *options, ndl_error *err)
{
    ndl_map_view_options chosen = options ? *options : (ndl_map_view_options){0};
    ndl_write_format(w, "<section class=\"map-view\"%s>", chosen.deferred ? " hidden" : "");
    ndl_page_data data = ndl_data_begin(w, err);
    ndl_data_summary(&data, result);
    ndl_json_string(&data.json, "reason", result->target_reason);
    ndl_json_string(&data.json, "rating", chosen.rating);
    ndl_json_bool(&data.json, "estimated", chosen.is_estimate);
    ndl_json_array(&data.json, "unchecked");
    for (uint32_t i = 0; i < result->unchecked_count; i++)
        ndl_data_text(&data, NULL, result->unchecked[i],
                      result->entry ? result->entry->marker->wad->path : NULL);
    ndl_json_end_array(&data.json);
    ndl_data_findings(&data, &result->findings);
    if (result->map && !data.status) {
        ndl_drawing drawing;
        data.status = ndl_drawing_make(result->map, &(ndl_plan_options){.target = result->target},
                                       &drawing, err);
        if (!data.status)
            put_plan(&data, result, &drawing);
        ndl_drawing_free(&drawing);
    }
    if (result->map && result->limits && !data.status)
        ndl_data_views(&data, result, &chosen);
    ndl_status status = ndl_data_end(&data);
    ndl_write_text(w, "</section>\n");
    return status;
}
