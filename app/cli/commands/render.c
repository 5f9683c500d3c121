// nodeline render: one view of a map, as a PNG.
#include <stdio.h>
#include <stdlib.h>

#include "cli/scenes.h"
#include "nodeline/game.h"

typedef struct picture {
    const char *path;
    ndl_target target;
    ndl_view view;
    ndl_image image;
    ndl_counts counts;
} picture;

static double units(ndl_fixed value)
{
    return (double)value / NDL_UNIT;
}

static void print_json(const ndl_map *map, const picture *p)
{
    ndl_json json = cli_json_begin();
    ndl_json_string(&json, "file", p->path);
    ndl_json_string(&json, "map", map->name.text);
    ndl_json_int(&json, "width", p->image.width);
    ndl_json_int(&json, "height", p->image.height);
    cli_json_view(&json, &p->view);
    cli_json_counts(&json, &p->counts);
    cli_json_end(&json);
}

static void print_text(const ndl_map *map, const picture *p)
{
    ndl_counts limits = ndl_target_limits(p->target);
    printf("%s: %s from %g,%g,%g facing %.4g", cli_safe(p->path).text,
           cli_safe(map->name.text).text, units(p->view.x), units(p->view.y), units(p->view.z),
           p->view.angle / (UINT32_MAX + 1.0) * 360);
    if (p->view.look)
        printf(", looking %s by %d", p->view.look > 0 ? "up" : "down", abs(p->view.look));
    printf(", %ux%u\n", p->image.width, p->image.height);
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++) {
        printf("%s%s %u", c ? ", " : "", ndl_counter_name(c), p->counts.of[c]);
        if (p->counts.of[c] > limits.of[c])
            printf(" (over %s's %u)", ndl_target_limits_name(p->target), limits.of[c]);
    }
    putchar('\n');
}

static void note_if_unknown(uint32_t number, uint32_t count, const char *name, const char **first)
{
    if (number >= count && !*first)
        *first = name;
}

// By the scene's numbers, since a name on a sidedef may be that of a colormap or a tranmap.
static void warn_of_placeholders(const ndl_scene *scene, const ndl_assets *assets)
{
    const ndl_map *map = scene->map;
    uint32_t textures = ndl_assets_texture_count(assets), flats = ndl_assets_flat_count(assets);
    const char *first = NULL;
    for (uint32_t i = 0; i < map->side_count; i++) {
        note_if_unknown(scene->sides[i].upper, textures, map->sides[i].upper, &first);
        note_if_unknown(scene->sides[i].middle, textures, map->sides[i].middle, &first);
        note_if_unknown(scene->sides[i].lower, textures, map->sides[i].lower, &first);
    }
    for (uint32_t i = 0; i < map->sector_count; i++) {
        const ndl_scene_sector *sector = &scene->sectors[i];
        note_if_unknown(sector->floor_flat, flats, map->sectors[i].floor_flat, &first);
        note_if_unknown(sector->ceiling_flat, flats, map->sectors[i].ceiling_flat, &first);
    }
    if (first)
        cli_warn("%s: %s: textures and flats that no file has, such as %s, are drawn as chequers; "
                 "add the file that has them, or name another --iwad",
                 map->path, map->name.text, first);
}

static int render_level(const cli_args *args, const cli_level *level, const ndl_assets *assets,
                        const ndl_snapshot_options *options)
{
    picture p = {.path = cli_text(args, "output"), .target = options->target};
    if (!cli_view(args, level->scene, &p.view))
        return CLI_UNUSABLE;
    p.view.things = !cli_has(args, "no-things");
    warn_of_placeholders(level->scene, assets);
    bool quiet = cli_is_standard_output(p.path);
    int result = CLI_OK;
    ndl_error err;
    if (ndl_render_snapshot(level->scene, assets, &p.view, options, &p.image, &p.counts, &err) ||
        ndl_png_save(p.path, &p.image, ndl_assets_palette(assets, 0), &err))
        result = cli_report(&err);
    else if (!quiet)
        (cli_has(args, "json") ? print_json : print_text)(level->map, &p);
    ndl_image_free(&p.image);
    return result;
}

static int render_at_tic(const cli_args *args, const cli_level *level, const cli_scenery *scenery,
                         const ndl_snapshot_options *options)
{
    int64_t tic = 0;
    if (!cli_integer(args, "tic", 0, INT32_MAX, &tic))
        return CLI_UNUSABLE;
    const ndl_profile *rules = scenery->options.profile;
    if (rules && ndl_profile_complevel(rules) >= NDL_COMPLEVEL_BOOM && !cli_has(args, "json") &&
        !cli_is_standard_output(cli_text(args, "output")))
        printf("Drawn by %s's rules: %s\n", ndl_complevel_name(ndl_profile_complevel(rules)),
               cli_safe(ndl_content_complevel_reason(scenery->content)).text);
    ndl_animator *animator = NULL;
    ndl_error err;
    if (tic &&
        ndl_animator_create(level->scene, scenery->assets, &scenery->options, &animator, &err))
        return cli_report(&err);
    if (animator)
        ndl_animator_show(animator, (uint32_t)tic);
    int result = render_level(args, level, scenery->assets, options);
    ndl_animator_free(animator);
    return result;
}

static int render_stack(const cli_args *args, const ndl_stack *stack,
                        const ndl_snapshot_options *options)
{
    if (cli_would_replace_input(stack, cli_text(args, "output")))
        return CLI_UNUSABLE;
    size_t count;
    const ndl_map_entry **maps = cli_select_maps(args, stack, &count);
    cli_scenery scenery = {0};
    cli_level level = {0};
    int result = CLI_UNUSABLE;
    if (maps && cli_load_scenery(options->emulate_limits ? NULL : args, stack, &scenery) &&
        cli_load_level_in(maps[0], &scenery, options->threads, &level))
        result = render_at_tic(args, &level, &scenery, options);
    cli_free_level(&level);
    cli_free_scenery(&scenery);
    free(maps);
    return result;
}

static int run(const cli_args *args)
{
    ndl_snapshot_options options = {.colour_visplanes = cli_has(args, "visplanes"),
                                    .emulate_limits = cli_has(args, "emulate-limits"),
                                    .status_bar = cli_has(args, "status-bar")};
    if (!cli_has(args, "output"))
        return cli_misuse(args, "name the picture with -o OUT.png");
    if (cli_nth(args, "map", 1))
        return cli_misuse(args, "a picture shows one map, so give --map once");
    if (!cli_size(args, &options.width, &options.height) || !cli_threads(args, &options.threads) ||
        !cli_limits_target(args, &options.target))
        return CLI_UNUSABLE;
    ndl_stack *stack = cli_open_stack(args, args->words, args->word_count, NDL_IWAD_REQUIRED);
    options.target = cli_settle_target(options.target, stack);
    int result = stack ? render_stack(args, stack, &options) : CLI_UNUSABLE;
    ndl_stack_close(stack);
    return result;
}

static const cli_option options[] = {
    {"output", 'o', "OUT.png", "the picture to write"},
    {"map", 0, "NAME", "the map to show (default: the first)"},
    CLI_OPTIONS_VIEW,
    {"size", 0, "WxH", "in pixels (default: 1280x960)"},
    {"status-bar", 0, NULL, "count and draw only the window over the status bar"},
    {"tic", 0, "N", "move animations and scrollers on by this many 35ths of a second"},
    {"no-things", 0, NULL, "leave out monsters, items and decorations"},
    {"visplanes", 0, NULL, "paint each visplane in a colour of its own"},
    {"emulate-limits", 0, NULL, "drop the walls and sprites that the game has no room for"},
    CLI_OPTION_LIMITS_TARGET,
    CLI_OPTION_DRAWING_RULES,
    CLI_OPTION_IWAD,
    CLI_OPTION_DEH,
    CLI_OPTION_THREADS,
    CLI_OPTION_JSON,
    {0},
};

const cli_command cli_command_render = {
    .name = "render",
    .summary = "draw a view of a map as a PNG",
    .usage = "[FILE...] [--map NAME] [--at X,Y[,Z]] [--angle DEGREES] -o OUT.png",
    .description =
        "Draws what a player sees, and prints how much of each of the original's tables\n"
        "the view needs. At 320x200 the pixels are the original's. Any other size has\n"
        "square pixels, and a picture wider than 4:3 sees further to the sides. Nodes are\n"
        "built in memory if the map has none. A map for Boom is drawn with its deep water,\n"
        "transfers and translucency, but counted without them.\n",
    .examples = "nodeline render mymap.wad -o start.png\n"
                "nodeline render --map MAP02 --at 480,-96 --angle 90 --size 1920x1080 -o a.png\n"
                "nodeline render mymap.wad --at 0,0 --sector 12:0:72 --visplanes -o planes.png\n",
    .options = options,
    .run = run,
};
