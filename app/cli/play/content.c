// The WADs, patches, map and demo that the flags name.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "cli/paths.h"
#include "cli/play/launch.h"
#include "nodeline/file.h"

enum { MOST_EPISODES = 9, MOST_MAPS = 99, AUSTIN_MINUTES = 20 };

typedef struct paths {
    const char **wads, **patches;
    size_t wad_count, patch_count;
    play_path *found; // Room for one for each.
} paths;

static void add_path(paths *p, const char *name, bool is_patch)
{
    static const char *const of_wads[] = {".wad", ".zip", ".pk3", NULL};
    static const char *const of_patches[] = {".bex", ".deh", NULL};
    play_path *found = &p->found[p->wad_count + p->patch_count];
    const char *path =
        ndl_find_file(name, is_patch ? of_patches : of_wads, found->text, sizeof found->text);
    if (is_patch || cli_has_extension(path, ".deh") || cli_has_extension(path, ".bex"))
        p->patches[p->patch_count++] = path;
    else
        p->wads[p->wad_count++] = path;
}

static bool gather_paths(const cli_flags *flags, paths *p)
{
    size_t most = flags->arguments.count;
    *p = (paths){.wads = calloc(most, sizeof *p->wads),
                 .patches = calloc(most, sizeof *p->patches),
                 .found = calloc(most, sizeof *p->found)};
    if (!p->wads || !p->patches || !p->found)
        return !cli_fail("out of memory");
    for (const cli_flag_use *use = flags->uses; use < flags->uses + flags->count; use++) {
        bool is_patch = !strcmp(use->name, "deh");
        for (size_t i = 0; i < use->count && (is_patch || !strcmp(use->name, "file")); i++)
            add_path(p, use->values[i], is_patch);
    }
    return true;
}

// Reads digits, and returns what follows them, or NULL if they are no number from 1 to `most`.
static const char *read_number(const char *text, int32_t most, int32_t *number)
{
    if (!text || !isdigit((unsigned char)*text))
        return NULL;
    char *end;
    long value = strtol(text, &end, 10);
    *number = (int32_t)value;
    return value >= 1 && value <= most ? end : NULL;
}

// Takes "7", "MAP07" and "E1M7". Sets `episode` only if one is given.
static bool read_map_name(const char *text, int32_t *episode, int32_t *map)
{
    if (toupper((unsigned char)*text) == 'E') {
        text = read_number(text + 1, MOST_EPISODES, episode);
        text = text && toupper((unsigned char)*text) == 'M' ? text + 1 : NULL;
    } else if (!strncasecmp(text, "MAP", 3)) {
        text += 3;
    }
    text = read_number(text, MOST_MAPS, map);
    return text && !*text;
}

static bool read_warp(const cli_flag_use *warp, int32_t *episode, int32_t *map)
{
    const char *first = warp->values[0];
    const char *rest = warp->count == 2 ? read_number(first, MOST_EPISODES, episode) : "";
    return (rest && !*rest && read_map_name(warp->values[warp->count - 1], episode, map)) ||
           !cli_fail("-%s takes a map, as in 7, 1 7, MAP07 or E1M7, not '%s'", warp->name, first);
}

static bool read_rules(const cli_flags *flags, ndl_rules *rules)
{
    const cli_flag_use *warp =
        cli_flag(flags, "warp") ? cli_flag(flags, "warp") : cli_flag(flags, "map");
    rules->mode = cli_flag(flags, "altdeath")     ? NDL_MODE_ALTDEATH
                  : cli_flag(flags, "deathmatch") ? NDL_MODE_DEATHMATCH
                                                  : NDL_MODE_COOPERATIVE;
    rules->no_monsters = cli_flag(flags, "nomonsters");
    rules->fast = cli_flag(flags, "fast");
    rules->respawn = cli_flag(flags, "respawn");
    int32_t minutes = cli_flag(flags, "avg") ? AUSTIN_MINUTES : 0;
    if (!cli_flag_number(flags, "timer", 1, NDL_MAX_TIMER_MINUTES, &minutes))
        return false;
    rules->time_limit = minutes * NDL_TICS_PER_MINUTE;
    return cli_flag_number(flags, "skill", NDL_SKILL_BABY, NDL_SKILL_NIGHTMARE, &rules->skill) &&
           cli_flag_number(flags, "episode", 1, MOST_EPISODES, &rules->episode) &&
           (!warp || !warp->count || read_warp(warp, &rules->episode, &rules->map));
}

// To a game with episodes, one number is an episode.
static void suit_edition(ndl_rules *rules, ndl_edition edition)
{
    if (edition < NDL_EDITION_DOOM2 && !rules->episode) {
        rules->episode = rules->map;
        rules->map = 1;
    }
}

// As in DSDA-Doom, -warp alone goes to the lowest map that the loaded files have.
static void warp_to_first_map(const ndl_stack *stack, ndl_rules *rules)
{
    uint32_t count;
    const ndl_map_entry *const *maps = ndl_stack_maps(stack, &count);
    for (uint32_t i = 0; i < count; i++) {
        int32_t episode = 0, map;
        if (read_map_name(maps[i]->marker->name.text, &episode, &map) &&
            (!rules->map ||
             episode * (MOST_MAPS + 1) + map < rules->episode * (MOST_MAPS + 1) + rules->map)) {
            rules->episode = episode;
            rules->map = map;
        }
    }
}

static bool load(cli_launch *launch, const paths *p)
{
    ndl_stack_options stacking = {.iwad = cli_flag_text(&launch->flags, "iwad"),
                                  .map_hint = launch->rules.episode ? "E1M1" : NULL,
                                  .on_warning = cli_warnings(),
                                  .patches = p->patches,
                                  .patch_count = p->patch_count,
                                  .skip_patch_lumps = cli_flag(&launch->flags, "nodeh"),
                                  .skip_iwad_patch_lumps = cli_flag(&launch->flags, "nodeh"),
                                  .maps_iwads = true};
    ndl_content_options options = {.on_warning = cli_warnings()};
    ndl_error err;
    if (ndl_stack_open(p->wads, p->wad_count, &stacking, &launch->stack, &err) ||
        ndl_content_load(launch->stack, &options, &launch->content, &err))
        return !cli_report(&err);
    const cli_flag_use *warp = cli_flag(&launch->flags, "warp");
    if (warp && !warp->count)
        warp_to_first_map(launch->stack, &launch->rules);
    suit_edition(&launch->rules, ndl_content_edition(launch->content));
    return true;
}

bool cli_launch_content(cli_launch *launch)
{
    paths p;
    bool ok = gather_paths(&launch->flags, &p) && read_rules(&launch->flags, &launch->rules) &&
              load(launch, &p);
    free(p.wads);
    free(p.patches);
    free(p.found);
    return ok;
}

bool cli_launch_demo(cli_launch *launch, const char *name, ndl_demo *demo)
{
    static const char *const extensions[] = {".lmp", NULL};
    play_path found;
    const char *path = ndl_find_file(name, extensions, found.text, sizeof found.text);
    const ndl_lump *lump = access(path, F_OK) != 0 && strlen(name) <= NDL_NAME_LENGTH
                               ? ndl_stack_find(launch->stack, NDL_NAMESPACE_GLOBAL, name)
                               : NULL;
    ndl_error err;
    if ((!lump && ndl_file_read(path, NDL_MAX_DEMO_SIZE, &launch->demo_file, &err)) ||
        ndl_demo_parse(name, lump ? lump->bytes : ndl_buffer_bytes(launch->demo_file), demo, &err))
        return !cli_report(&err);
    demo->rules.time_limit = launch->rules.time_limit;
    return true;
}
