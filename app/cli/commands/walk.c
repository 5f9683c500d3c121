// nodeline walk: the mapper's view, in a window.
#include <stdio.h>
#include <stdlib.h>

#include "cli/scenes.h"
#include "play/folders.h"
#include "play/walk_loop.h"

#ifdef PLAY_WITH_WINDOW
static void tell(const char *news)
{
    fprintf(stderr, "%s\n", news);
}

static int show(ndl_walk *walk, ndl_settings *settings)
{
    ndl_error err;
    return play_walk(walk, settings, tell, &err) ? CLI_OK : cli_report(&err);
}
#else
static int show(ndl_walk *walk, ndl_settings *settings)
{
    (void)walk, (void)settings;
    return cli_fail("this nodeline was built without SDL2, so it has no window to walk in");
}
#endif

// The game's controls, in a window that can sit beside an editor. Nothing is saved.
static bool read_settings(const cli_args *args, ndl_settings *settings)
{
    ndl_error err;
    if (ndl_settings_load(play_settings_path().text, settings, &err))
        cli_warn("%s", err.message);
    uint32_t width = (uint32_t)settings->window_width, height = (uint32_t)settings->window_height;
    if (!cli_size(args, &width, &height))
        return false;
    if (width < NDL_CLASSIC_WIDTH || height < NDL_CLASSIC_HEIGHT || width > NDL_MAX_WINDOW_SIZE ||
        height > NDL_MAX_WINDOW_SIZE)
        return !cli_misuse(args, "--size must be from 320x200 to %dx%d", NDL_MAX_WINDOW_SIZE,
                           NDL_MAX_WINDOW_SIZE);
    settings->window_width = (int32_t)width;
    settings->window_height = (int32_t)height;
    settings->fullscreen = settings->classic = settings->resolution = 0;
    return true;
}

static bool turn_towards(const cli_args *args, const ndl_walk *walk, ndl_view *view)
{
    ndl_vertex place;
    if (!cli_has(args, "towards"))
        return true;
    if (cli_has(args, "at") || cli_has(args, "angle") || cli_has(args, "bam"))
        return !cli_misuse(args,
                           "--towards chooses the view itself, so give no --at, --angle or --bam");
    if (!cli_point(args, "towards", &place))
        return false;
    *view = ndl_walk_view_towards(walk, place.x, place.y);
    return true;
}

static int start(const cli_args *args, ndl_walk *walk, ndl_settings *settings)
{
    const ndl_walk_state *state = ndl_walk_state_of(walk);
    ndl_scene *scene = ndl_walk_scene(walk);
    ndl_view view;
    if (!cli_view(args, scene, &view) || !turn_towards(args, walk, &view))
        return CLI_UNUSABLE;
    ndl_walk_go(walk, view);
    if (!state->has_iwad)
        cli_warn("no IWAD was found, so there are no textures or colours; name one with --iwad");
    if (state->nodes == NDL_NODES_STALE)
        cli_warn("%s: the nodes of %s do not fit it, so new ones are used, and the counts may "
                 "differ from those of the file as it is",
                 scene->map->path, scene->map->name.text);
    return show(walk, settings);
}

static int run(const cli_args *args)
{
    ndl_settings settings;
    ndl_walk_options options = {.files = args->words,
                                .file_count = args->word_count,
                                .iwad = cli_text(args, "iwad"),
                                .map = cli_text(args, "map"),
                                .settings = &settings,
                                .colour_visplanes = cli_has(args, "visplanes"),
                                .on_warning = cli_warnings()};
    if (cli_nth(args, "map", 1))
        return cli_misuse(args, "a window shows one map, so give --map once");
    if (!cli_search_options(args, &options.search) || !read_settings(args, &settings) ||
        !cli_drawing_rules(args, &options.complevel))
        return CLI_UNUSABLE;
    const char **patches = cli_values(args, "deh", &options.patch_count);
    if (!patches)
        return CLI_UNUSABLE;
    options.patches = patches;
    ndl_walk *walk;
    ndl_error err;
    int result =
        ndl_walk_open(&options, &walk, &err) ? cli_report(&err) : start(args, walk, &settings);
    ndl_walk_close(walk);
    free(patches);
    return result;
}

static const cli_option options[] = {
    {"map", 0, "NAME", "the map to show (default: the first)"},
    CLI_OPTIONS_VIEW,
    {"towards", 0, "X,Y", "instead, stand where this place can be seen, and face it"},
    {"size", 0, "WxH", "of the window (default: that of the game's)"},
    {"visplanes", 0, NULL, "start with each visplane in a colour of its own"},
    CLI_OPTION_LIMITS_TARGET,
    CLI_OPTIONS_SEARCH,
    CLI_OPTION_DRAWING_RULES,
    CLI_OPTION_IWAD,
    CLI_OPTION_DEH,
    CLI_OPTION_THREADS,
    {0},
};

const cli_command cli_command_walk = {
    .name = "walk",
    .summary = "walk or fly through a map, with live counts, while you edit it",
    .usage = "[FILE...] [--map NAME] [--at X,Y[,Z]] [--angle DEGREES]",
    .description =
        "Shows a map in a window, with the original's counts against their limits and the\n"
        "linedef and sector under the crosshair. Reloads in place when a FILE is saved,\n"
        "building nodes if they are missing or stale.\n"
        "\n"
        "Keys:\n"
        "  W A S D, mouse  move, turn and aim, as bound in the game\n"
        "  F               fly through walls, or walk again\n"
        "  R, C            rise and sink\n"
        "  E               open the door or lower the lift under the crosshair\n"
        "  V, B            visplanes in colour; full brightness\n"
        "  J, 1 to 5       jump to the next worst view, or to that of one counter\n"
        "  Home            back to the start, with every sector at rest\n"
        "  Escape          free the mouse (a click takes it back); again, quit\n",
    .examples = "nodeline walk mymap.wad\n"
                "nodeline walk textures.wad mymap.wad --map MAP07 --visplanes\n"
                "nodeline walk --map MAP02 --at 480,-96 --angle 90 --sector 12:0:72\n",
    .options = options,
    .run = run,
};
