// nodeline map: a map from above, as SVG or PNG.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/scenes.h"
#include "nodeline/file.h"
#include "nodeline/nodes.h"
#include "nodeline/patches.h"
#include "nodeline/plan.h"

// The counters, and then the risks.
enum { NO_HEAT = -1, HEAT_COUNT = NDL_COUNTER_COUNT + NDL_RISK_COUNT };

typedef struct request {
    const char *path;
    ndl_plan_options plan;
    int heat;
    uint32_t threads;
} request;

// What is worked out for the picture.
typedef struct sources {
    ndl_map *map;
    ndl_tree *tree;
    ndl_assets *assets;
    ndl_limits *limits;
    ndl_estimate *estimate;
} sources;

static bool needs_search(const request *r)
{
    return r->heat != NO_HEAT && r->heat < NDL_COUNTER_COUNT;
}

static bool read_format(const cli_args *args, request *r)
{
    static const char *const formats[] = {[NDL_PLAN_SVG] = "svg", [NDL_PLAN_PNG] = "png"};
    const char *dot = strrchr(r->path, '.');
    int format = -1;
    for (int i = 0; dot && i < (int)CLI_COUNT(formats); i++)
        format = strcasecmp(dot + 1, formats[i]) ? format : i;
    if (!cli_choice(args, "format", formats, CLI_COUNT(formats), &format))
        return false;
    r->plan.format = (ndl_plan_format)format;
    return format >= 0 ||
           !cli_misuse(args, "%s must end in .svg or .png, or else give --format", r->path);
}

static bool read_hidden(const cli_args *args, uint32_t *hidden)
{
    const char *text;
    for (size_t i = 0; (text = cli_nth(args, "hide", i)); i++) {
        for (text += strspn(text, ", "); *text; text += strspn(text, ", ")) {
            size_t length = strcspn(text, ", ");
            ndl_plan_layer layer = NDL_PLAN_LEGEND;
            while (layer != NDL_PLAN_WALLS &&
                   (strlen(ndl_plan_layer_name(layer)) != length ||
                    strncasecmp(text, ndl_plan_layer_name(layer), length) != 0))
                layer--;
            if (layer == NDL_PLAN_WALLS)
                return !cli_misuse(args,
                                   "--hide takes grid, heights, doors, secrets, keys, things and "
                                   "legend; not '%.*s'",
                                   (int)length, text);
            *hidden |= 1U << layer;
            text += length;
        }
    }
    return true;
}

static bool read_request(const cli_args *args, request *r)
{
    *r = (request){.path = cli_text(args, "output"), .heat = NO_HEAT};
    if (!r->path)
        return !cli_misuse(args, "name the picture with -o OUT.svg or -o OUT.png");
    if (cli_nth(args, "map", 1))
        return !cli_misuse(args, "a picture shows one map, so give --map once");
    if (cli_has(args, "subsectors") && cli_has(args, "heat"))
        return !cli_misuse(args, "--subsectors and --heat both colour the floor, so give only one");
    r->plan.show = (uint32_t)cli_has(args, "subsectors") << NDL_PLAN_SUBSECTORS |
                   (uint32_t)cli_has(args, "partitions") << NDL_PLAN_PARTITIONS;

    const char *heats[HEAT_COUNT] = {[NDL_COUNTER_COUNT] = "visplane-risk", "density-risk"};
    const char *targets[NDL_TARGET_COUNT];
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++)
        heats[c] = ndl_counter_name(c);
    for (ndl_target t = 0; t < NDL_TARGET_COUNT; t++)
        targets[t] = ndl_target_name(t);
    int target = NDL_TARGET_AUTO;
    int64_t width = 0;
    bool good = read_format(args, r) && read_hidden(args, &r->plan.hide) &&
                cli_choice(args, "heat", heats, HEAT_COUNT, &r->heat) &&
                cli_choice(args, "target", targets, NDL_TARGET_COUNT, &target) &&
                cli_integer(args, "width", NDL_MIN_PLAN_SIZE, NDL_MAX_PLAN_SIZE, &width) &&
                cli_threads(args, &r->threads);
    r->plan.target = (ndl_target)target;
    r->plan.width = (uint32_t)width;
    return good && cli_size(args, &r->plan.width, &r->plan.height);
}

static ndl_status search(const ndl_stack *stack, const request *r, sources *s, ndl_error *err)
{
    ndl_status status = NDL_OK;
    if (ndl_stack_iwad(stack))
        status = ndl_assets_load(stack, cli_warnings(), &s->assets, err);
    ndl_defs *defs = NULL;
    if (!status)
        status = ndl_stack_defs(stack, cli_warnings(), &defs, err);
    if (status)
        return status;
    ndl_limits_options options = {.target = r->plan.target,
                                  .defs = defs,
                                  .counters = 1U << r->heat,
                                  .threads = r->threads,
                                  .progress = cli_progress_begin("Searching")};
    status = ndl_limits_search(s->map, s->tree, s->assets, &options, &s->limits, err);
    cli_progress_end();
    ndl_defs_free(defs);
    return status;
}

// A broken map is drawn as far as it goes, since a picture helps in mending it.
static ndl_status gather(const ndl_stack *stack, const ndl_map_entry *entry, const request *r,
                         sources *s, ndl_error *err)
{
    ndl_map_options loading = {.on_fault = cli_warnings(), .on_warning = cli_warnings()};
    ndl_tree_options building = {.threads = r->threads, .on_warning = cli_warnings()};
    ndl_status status = ndl_map_load(entry, &loading, &s->map, err);
    if (!status && (r->plan.show || needs_search(r)))
        status = ndl_tree_obtain(entry, s->map, &building, &s->tree, err);
    if (status || r->heat == NO_HEAT)
        return status;
    return needs_search(r) ? search(stack, r, s, err) : ndl_estimate_map(s->map, &s->estimate, err);
}

static void print_result(const cli_args *args, const char *path, const ndl_map *map)
{
    if (cli_has(args, "json")) {
        ndl_json json = cli_json_begin();
        ndl_json_string(&json, "file", path);
        ndl_json_string(&json, "map", map->name.text);
        cli_json_end(&json);
    } else {
        printf("%s: %s of %s\n", cli_safe(path).text, cli_safe(map->name.text).text,
               cli_safe(map->path).text);
    }
}

static int draw(const cli_args *args, const ndl_stack *stack, const ndl_map_entry *entry,
                request *r)
{
    bool quiet = cli_is_standard_output(r->path);
    sources s = {0};
    ndl_buffer picture = {0};
    ndl_error err;
    ndl_status status = gather(stack, entry, r, &s, &err);
    r->plan.tree = s.tree;
    r->plan.limits = s.limits;
    r->plan.estimate = s.estimate;
    if (s.limits)
        r->plan.counter = (ndl_counter)r->heat;
    if (s.estimate)
        r->plan.risk = (ndl_risk)(r->heat - NDL_COUNTER_COUNT);
    if (!status)
        status = ndl_plan_draw(s.map, &r->plan, &picture, &err);
    if (!status)
        status = ndl_file_write(r->path, ndl_buffer_bytes(picture), &err);
    if (!status && !quiet)
        print_result(args, r->path, s.map);
    ndl_buffer_free(&picture);
    ndl_estimate_free(s.estimate);
    ndl_limits_free(s.limits);
    ndl_assets_free(s.assets);
    ndl_tree_free(s.tree);
    ndl_map_free(s.map);
    return status ? cli_report(&err) : CLI_OK;
}

static int run(const cli_args *args)
{
    request r;
    if (!read_request(args, &r))
        return CLI_UNUSABLE;
    ndl_stack *stack = cli_open_stack(args, args->words, args->word_count, NDL_IWAD_OPTIONAL);
    size_t count;
    const ndl_map_entry **maps = stack && !cli_would_replace_input(stack, r.path)
                                     ? cli_select_maps(args, stack, &count)
                                     : NULL;
    // A map for Doom says for itself which of that game's targets it is for.
    if (cli_settle_target(r.plan.target, stack) != NDL_TARGET_VANILLA)
        r.plan.target = cli_settle_target(r.plan.target, stack);
    int status = maps ? draw(args, stack, maps[0], &r) : CLI_UNUSABLE;
    free(maps);
    ndl_stack_close(stack);
    return status;
}

static const cli_option options[] = {
    {"output", 'o', "OUT", "the picture to write: a .svg or a .png"},
    {"map", 0, "NAME", "the map to draw (default: the first)"},
    {"width", 0, "N", "in pixels, with the height to suit (default: 1600)"},
    {"size", 0, "WxH", "in pixels, whatever the map's shape"},
    {"hide", 0, "LAYERS", "any of grid,heights,doors,secrets,keys,things,legend"},
    {"partitions", 0, NULL, "draw the partitions of the BSP tree"},
    {"subsectors", 0, NULL, "colour the floor by subsector"},
    {"heat", 0, "WHAT", "colour the floor by a counter or a risk"},
    {"target", 0, "NAME", "whose specials, things and limits, as in check"},
    {"format", 0, "svg|png", "whatever OUT is called"},
    CLI_OPTION_IWAD,
    CLI_OPTION_THREADS,
    CLI_OPTION_JSON,
    {0},
};

const cli_command cli_command_map = {
    .name = "map",
    .summary = "draw a map from above, as SVG or PNG",
    .usage = "[FILE...] [--map NAME] -o OUT.svg|OUT.png [OPTIONS]",
    .description =
        "Draws walls, floor heights, doors, keys, secrets and things, with a legend. It\n"
        "needs no IWAD and no nodes. Partitions and subsectors are those of the map's own\n"
        "nodes, or of new ones if it has none.\n"
        "\n"
        "--heat searches for the worst view from each place, and takes visplanes,\n"
        "drawsegs, openings, vissprites or solidsegs. The quick estimates are\n"
        "visplane-risk and density-risk.\n",
    .examples = "  nodeline map mymap.wad -o plan.svg\n"
                "  nodeline map --iwad freedoom2.wad --map MAP11 --heat visplanes -o heat.png\n"
                "  nodeline map mymap.wad --subsectors --partitions --hide things -o tree.png\n",
    .options = options,
    .run = run,
};
