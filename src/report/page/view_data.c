// A map's worst views for the page, each with its pictures and its command.
#include <stdio.h>
#include <string.h>

#include "assets/assets.h"
#include "nodeline/patches.h"
#include "nodeline/profile.h"
#include "report/page/data.h"

static const double DEGREES_PER_STEP = 360 / 4294967296.0;

// Leaves in `coloured` only what differs from `plain`, which makes it far smaller: the page lays it
// over the other. Returns the index that stands for the rest, or NDL_NONE if none is free.
static uint32_t keep_differences(const ndl_image *plain, const ndl_image *coloured)
{
    size_t size = plain->pitch * plain->height;
    bool used[NDL_PALETTE_COLOURS] = {false};
    for (size_t i = 0; i < size; i++)
        used[coloured->pixels[i]] |= coloured->pixels[i] != plain->pixels[i];
    const bool *unused = memchr(used, false, sizeof used);
    for (size_t i = 0; unused && i < size; i++)
        if (coloured->pixels[i] == plain->pixels[i])
            coloured->pixels[i] = (uint8_t)(unused - used);
    return unused ? (uint32_t)(unused - used) : NDL_NONE;
}

// The game is too dark to make out in a small picture on a page.
static ndl_palette brightened(const ndl_palette *palette)
{
    ndl_palette bright;
    for (int colour = 0; colour < NDL_PALETTE_COLOURS; colour++) {
        for (int i = 0; i < 3; i++) {
            int darkness = UINT8_MAX - palette->rgb[colour][i];
            bright.rgb[colour][i] = (uint8_t)(UINT8_MAX - darkness * darkness / UINT8_MAX);
        }
    }
    return bright;
}

static ndl_status put_pictures(ndl_page_data *data, const ndl_map_check *result,
                               const ndl_assets *assets, const ndl_peak *peak)
{
    ndl_scene *scene;
    ndl_edition edition = ndl_identify_stack(assets->stack).edition;
    ndl_scene_options look = {result->defs, ndl_profile_for_target(result->target, edition),
                              result->campaign, false};
    ndl_status status =
        ndl_scene_of_map_with(result->map, result->tree, assets, &look, &scene, data->err);
    if (status)
        return status;
    for (uint32_t i = 0; i < peak->move_count; i++)
        ndl_scene_move_sector(scene, peak->moves[i]);
    ndl_snapshot_options options = {NDL_CLASSIC_WIDTH, NDL_CLASSIC_HEIGHT, .threads = 1,
                                    .target = result->target};
    ndl_image plain = {0}, coloured = {0};
    status = ndl_render_snapshot(scene, assets, &peak->view, &options, &plain, NULL, data->err);
    options.colour_visplanes = true;
    if (!status)
        status =
            ndl_render_snapshot(scene, assets, &peak->view, &options, &coloured, NULL, data->err);
    if (!status) {
        const ndl_palette *palette = ndl_assets_palette(assets, 0);
        ndl_palette bright = brightened(palette);
        ndl_data_image(data, "picture", &plain, &bright, NDL_NONE);
        ndl_data_image(data, "planes", &coloured, palette, keep_differences(&plain, &coloured));
    }
    ndl_image_free(&plain);
    ndl_image_free(&coloured);
    ndl_scene_free(scene);
    return status ? status : data->status;
}

static void put_contributors(ndl_json *json, const char *key, const ndl_contributors *list)
{
    ndl_json_array(json, key);
    for (uint32_t i = 0; i < list->count; i++) {
        ndl_json_array(json, NULL);
        ndl_json_int(json, NULL, list->items[i].index);
        ndl_json_int(json, NULL, list->items[i].amount);
        ndl_json_end_array(json);
    }
    ndl_json_end_array(json);
}

static void put_view(ndl_page_data *data, ndl_counter counter, const ndl_peak *peak)
{
    ndl_json *json = &data->json;
    ndl_json_string(json, "symptom", ndl_overflow_symptom(counter));
    ndl_json_bool(json, "approximate", peak->approximate);
    ndl_json_string(json, "arguments", peak->arguments);
    ndl_data_units(data, "x", peak->view.x);
    ndl_data_units(data, "y", peak->view.y);
    ndl_json_real(json, "angle", peak->view.angle * DEGREES_PER_STEP, 1);
    ndl_json_int(json, "look", peak->view.look);
    ndl_json_bool(json, "flying", peak->is_flying);
    put_contributors(json, "sectors", &peak->sectors);
    put_contributors(json, "linedefs", &peak->lines);
    ndl_json_array(json, "moves");
    for (uint32_t i = 0; i < peak->move_count; i++) {
        ndl_json_array(json, NULL);
        ndl_json_int(json, NULL, peak->moves[i].sector);
        ndl_data_units(data, NULL, peak->moves[i].floor);
        ndl_data_units(data, NULL, peak->moves[i].ceiling);
        ndl_json_end_array(json);
    }
    ndl_json_end_array(json);
}

void ndl_data_views(ndl_page_data *data, const ndl_map_check *result,
                    const ndl_map_view_options *options)
{
    ndl_json *json = &data->json;
    const ndl_limits *limits = result->limits;
    ndl_json_object(json, "search");
    ndl_json_int(json, "tried", (int64_t)limits->views);
    ndl_json_bool(json, "reachableOnly", limits->reachable_only);
    ndl_json_string(json, "inputs", options->inputs ? options->inputs : "");
    ndl_json_array(json, "views");
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++) {
        const ndl_peak *peak = &limits->peaks[c];
        ndl_json_object(json, NULL);
        put_view(data, c, peak);
        if (peak->count && options->assets && result->tree && !data->status)
            data->status = put_pictures(data, result, options->assets, peak);
        ndl_json_end_object(json);
    }
    ndl_json_end_array(json);
    ndl_json_end_object(json);
}
