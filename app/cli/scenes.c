#include "cli/scenes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "nodeline/game.h"
#include "nodeline/nodes.h"
#include "nodeline/patches.h"

#define FULL_TURN 4294967296.0

ndl_assets *cli_load_assets(const ndl_stack *stack)
{
    ndl_assets *assets;
    ndl_error err;
    if (ndl_assets_load(stack, cli_warnings(), &assets, &err))
        cli_report(&err);
    return assets;
}

bool cli_drawing_rules(const cli_args *args, ndl_complevel *level)
{
    const char *text = cli_text(args, "complevel");
    *level = text ? ndl_complevel_named(text) : NDL_COMPLEVEL_AUTO;
    return !text || *level != NDL_COMPLEVEL_AUTO ||
           !cli_misuse(args,
                       "--complevel is '%s', but must be vanilla, boom, mbf, mbf21, or 2, 3, 4, 9, "
                       "11 or 21",
                       text);
}

bool cli_load_scenery(const cli_args *args, const ndl_stack *stack, cli_scenery *scenery)
{
    *scenery = (cli_scenery){0};
    ndl_content_options options = {.complevel = NDL_COMPLEVEL_VANILLA,
                                   .on_warning = cli_warnings()};
    ndl_error err;
    if (args && !cli_drawing_rules(args, &options.complevel))
        return false;
    if (ndl_content_load(stack, &options, &scenery->content, &err))
        return !cli_report(&err);
    scenery->assets = ndl_content_assets(scenery->content);
    scenery->options = ndl_content_scene_options(scenery->content);
    if (!args)
        scenery->options.campaign = NULL;
    return true;
}

void cli_free_scenery(cli_scenery *scenery)
{
    ndl_content_free(scenery->content);
}

ndl_map *cli_load_map(const ndl_map_entry *entry)
{
    ndl_map *map;
    ndl_error err;
    if (!ndl_map_load(entry, &(ndl_map_options){.on_warning = cli_warnings()}, &map, &err))
        return map;
    cli_report(&err);
    return NULL;
}

static bool load_level(const ndl_map_entry *entry, const ndl_assets *assets,
                       const ndl_scene_options *options, uint32_t threads, cli_level *level)
{
    *level = (cli_level){.map = cli_load_map(entry)};
    ndl_tree_options building = {.threads = threads, .on_warning = cli_warnings()};
    ndl_error err;
    if (level->map &&
        (ndl_tree_obtain(entry, level->map, &building, &level->tree, &err) ||
         ndl_scene_of_map_with(level->map, level->tree, assets, options, &level->scene, &err)))
        cli_report(&err);
    return level->scene;
}

bool cli_load_level(const ndl_map_entry *entry, const ndl_assets *assets, uint32_t threads,
                    cli_level *level)
{
    return load_level(entry, assets, NULL, threads, level);
}

bool cli_load_level_in(const ndl_map_entry *entry, const cli_scenery *scenery, uint32_t threads,
                       cli_level *level)
{
    return load_level(entry, scenery->assets, &scenery->options, threads, level);
}

void cli_free_level(cli_level *level)
{
    ndl_scene_free(level->scene);
    ndl_tree_free(level->tree);
    ndl_map_free(level->map);
    *level = (cli_level){0};
}

// Reads up to `most` numbers with one of `separators` between them. Returns how many, or 0 if
// there is anything else.
static int read_numbers(const char *text, const char *separators, double *numbers, int most)
{
    for (int count = 0; count < most;) {
        // Left to itself, strtod would read the "0x200" of a size as hexadecimal.
        char digits[64] = {0}, *end;
        size_t length = strcspn(text, separators);
        if (length >= sizeof digits)
            return 0;
        numbers[count] = strtod(memcpy(digits, text, length), &end);
        if (end == digits || end[strspn(end, " ")] || !isfinite(numbers[count++]))
            return 0;
        if (!text[length])
            return count;
        text += length + 1;
    }
    return 0;
}

static bool to_fixed(double units, ndl_fixed *value)
{
    double scaled = round(units * NDL_UNIT);
    bool fits = scaled >= INT32_MIN && scaled <= INT32_MAX;
    *value = fits ? (ndl_fixed)scaled : 0;
    return fits;
}

static bool is_whole(double value, double least, double most)
{
    return value >= least && value <= most && value == floor(value);
}

static bool move_sectors(const cli_args *args, ndl_scene *scene)
{
    const char *text;
    for (size_t i = 0; (text = cli_nth(args, "sector", i)); i++) {
        double numbers[3];
        ndl_sector_move move;
        if (read_numbers(text, ":", numbers, 3) != 3 || !to_fixed(numbers[1], &move.floor) ||
            !to_fixed(numbers[2], &move.ceiling))
            return !cli_misuse(
                args, "--sector is '%s', but must be N:FLOOR:CEILING, such as 12:0:72", text);
        if (!is_whole(numbers[0], 0, scene->map->sector_count - 1.0))
            return !cli_misuse(args, "--sector is '%s', but the sectors of %s are 0 to %u", text,
                               scene->map->name.text, scene->map->sector_count - 1);
        move.sector = (uint32_t)numbers[0];
        ndl_scene_move_sector(scene, move);
    }
    return true;
}

static bool read_place(const cli_args *args, const ndl_scene *scene, ndl_view *view)
{
    const char *text = cli_text(args, "at");
    if (!text)
        return true;
    double numbers[3] = {0};
    int count = read_numbers(text, ",", numbers, 3);
    if (count < 2 || !to_fixed(numbers[0], &view->x) || !to_fixed(numbers[1], &view->y) ||
        !to_fixed(numbers[2], &view->z))
        return !cli_misuse(
            args, "--at is '%s', but must be X,Y or X,Y,Z, each from -32768 to 32767", text);
    if (count == 2)
        view->z = ndl_eye_level(scene, view->x, view->y);
    return true;
}

bool cli_point(const cli_args *args, const char *name, ndl_vertex *point)
{
    const char *text = cli_text(args, name);
    double numbers[2];
    return (read_numbers(text, ",", numbers, 2) == 2 && to_fixed(numbers[0], &point->x) &&
            to_fixed(numbers[1], &point->y)) ||
           !cli_misuse(args, "--%s is '%s', but must be X,Y, each from -32768 to 32767", name,
                       text);
}

static bool read_angle(const cli_args *args, ndl_view *view)
{
    const char *text = cli_text(args, "angle");
    if (text && cli_has(args, "bam"))
        return !cli_misuse(args, "give either --angle or --bam");
    int64_t angle = view->angle;
    if (text) {
        double degrees;
        if (!read_numbers(text, "", &degrees, 1))
            return !cli_misuse(args, "--angle is '%s', but must be a number of degrees", text);
        angle = llround(fmod(degrees, 360) / 360 * FULL_TURN);
    }
    bool valid = cli_integer(args, "bam", 0, UINT32_MAX, &angle);
    view->angle = (ndl_angle)angle;
    return valid;
}

bool cli_view(const cli_args *args, ndl_scene *scene, ndl_view *view)
{
    if (!move_sectors(args, scene))
        return false;
    *view = ndl_view_from_start(scene);
    int64_t look = 0;
    bool valid = read_place(args, scene, view) && read_angle(args, view) &&
                 cli_integer(args, "look", NDL_LOWEST_LOOK, NDL_HIGHEST_LOOK, &look);
    view->look = (int32_t)look;
    return valid;
}

bool cli_limits_target(const cli_args *args, ndl_target *target)
{
    const char *text = cli_text(args, "target");
    *target = NDL_TARGET_AUTO;
    if (!text)
        return true;
    for (*target = NDL_TARGET_VANILLA; *target < NDL_TARGET_COUNT; ++*target)
        if (!strcasecmp(text, ndl_target_limits_name(*target)) ||
            !strcasecmp(text, ndl_target_name(*target)))
            return true;
    return !cli_misuse(
        args, "--target is '%s', but must be doom, heretic, hexen, strife or doom-plus", text);
}

ndl_target cli_settle_target(ndl_target target, const ndl_stack *stack)
{
    return target || !stack ? target : ndl_identify_stack(stack).game;
}

bool cli_search_options(const cli_args *args, ndl_limits_options *options)
{
    int64_t effort = 0, seed = 0;
    bool valid = cli_limits_target(args, &options->target) &&
                 cli_threads(args, &options->threads) &&
                 cli_integer(args, "effort", 1, NDL_MAX_SEARCH_EFFORT, &effort) &&
                 cli_integer(args, "seed", 0, INT64_MAX, &seed);
    options->anywhere = cli_has(args, "anywhere");
    options->is_static = cli_has(args, "static");
    options->effort = (uint32_t)effort;
    options->seed = (uint64_t)seed;
    return valid;
}

bool cli_size(const cli_args *args, uint32_t *width, uint32_t *height)
{
    const char *text = cli_text(args, "size");
    if (!text)
        return true;
    double sides[2];
    if (read_numbers(text, "xX", sides, 2) != 2 || !is_whole(sides[0], 1, NDL_MAX_IMAGE_SIZE) ||
        !is_whole(sides[1], 1, NDL_MAX_IMAGE_SIZE))
        return !cli_misuse(args,
                           "--size is '%s', but must be like 1280x960, with sides from 1 to %d",
                           text, NDL_MAX_IMAGE_SIZE);
    *width = (uint32_t)sides[0];
    *height = (uint32_t)sides[1];
    return true;
}

void cli_json_units(ndl_json *json, const char *key, ndl_fixed value)
{
    ndl_json_real(json, key, (double)value / NDL_UNIT, value % NDL_UNIT ? 5 : 0);
}

void cli_json_view(ndl_json *json, const ndl_view *view)
{
    cli_json_units(json, "x", view->x);
    cli_json_units(json, "y", view->y);
    cli_json_units(json, "z", view->z);
    ndl_json_int(json, "angle", view->angle);
    ndl_json_int(json, "things", view->things);
    ndl_json_int(json, "look", view->look);
}

void cli_json_counts(ndl_json *json, const ndl_counts *counts)
{
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++)
        ndl_json_int(json, ndl_counter_name(c), counts->of[c]);
}
