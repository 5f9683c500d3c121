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

enum { MOST_EPISODES = 9, MOST_MAPS = 99 };

typedef struct paths {
    const char **wads, **patches;
    size_t wad_count, patch_count;
} paths;

// Sprites and flats are always merged, so -merge and -file mean the same.
static bool gather_paths(const cli_flags *flags, paths *p)
{
    size_t most = 1;
    for (size_t i = 0; i < flags->count; i++)
        most += flags->uses[i].count;
    *p =
        (paths){.wads = calloc(most, sizeof *p->wads), .patches = calloc(most, sizeof *p->patches)};
    if (!p->wads || !p->patches)
        return !cli_fail("out of memory");
    for (const cli_flag_use *use = flags->uses; use < flags->uses + flags->count; use++) {
        bool is_deh = !strcmp(use->name, "deh");
        bool is_file = is_deh || !strcmp(use->name, "file") || !strcmp(use->name, "merge");
        for (size_t i = 0; i < use->count && is_file; i++) {
            const char *path = use->values[i];
            if (is_deh || cli_has_extension(path, ".deh") || cli_has_extension(path, ".bex"))
                p->patches[p->patch_count++] = path;
            else
                p->wads[p->wad_count++] = path;
        }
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

// Takes "7", "1 7", "MAP07" and "E1M7". Sets `episode` only if one is given.
static bool read_warp(const cli_flag_use *warp, int32_t *episode, int32_t *map)
{
    const char *first = warp->values[0], *rest = warp->values[warp->count - 1];
    if (warp->count == 2) {
        const char *end = read_number(first, MOST_EPISODES, episode);
        rest = end && !*end ? rest : NULL;
    } else if (toupper((unsigned char)*first) == 'E') {
        rest = read_number(first + 1, MOST_EPISODES, episode);
        rest = rest && toupper((unsigned char)*rest) == 'M' ? rest + 1 : NULL;
    } else if (!strncasecmp(first, "MAP", 3)) {
        rest += 3;
    }
    rest = read_number(rest, MOST_MAPS, map);
    return (rest && !*rest) ||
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
    int32_t minutes = 0;
    if (!cli_flag_number(flags, "timer", 1, NDL_MAX_TIMER_MINUTES, &minutes))
        return false;
    rules->time_limit = minutes * NDL_TICS_PER_MINUTE;
    return cli_flag_number(flags, "skill", NDL_SKILL_BABY, NDL_SKILL_NIGHTMARE, &rules->skill) &&
           cli_flag_number(flags, "episode", 1, MOST_EPISODES, &rules->episode) &&
           (!warp || read_warp(warp, &rules->episode, &rules->map));
}

// To a game with episodes, one number is an episode.
static void suit_edition(ndl_rules *rules, ndl_edition edition)
{
    if (edition < NDL_EDITION_DOOM2 && !rules->episode) {
        rules->episode = rules->map;
        rules->map = 1;
    }
}

static bool load(cli_launch *launch, const paths *p)
{
    ndl_stack_options stacking = {.iwad = cli_flag_text(&launch->flags, "iwad"),
                                  .map_hint = launch->rules.episode ? "E1M1" : NULL,
                                  .on_warning = cli_warnings()};
    ndl_content_options options = {
        .patches = p->patches, .patch_count = p->patch_count, .on_warning = cli_warnings()};
    ndl_error err;
    if (ndl_stack_open(p->wads, p->wad_count, &stacking, &launch->stack, &err) ||
        ndl_content_load(launch->stack, &options, &launch->content, &err))
        return !cli_report(&err);
    suit_edition(&launch->rules, ndl_content_edition(launch->content));
    return true;
}

bool cli_launch_content(cli_launch *launch)
{
    paths p;
    bool ok = gather_paths(&launch->flags, &p) && read_rules(&launch->flags, &launch->rules) &&
              load(launch, &p);
    free(p.wads);
    launch->patches = p.patches;
    launch->patch_count = p.patch_count;
    return ok;
}

bool cli_launch_demo(cli_launch *launch, const char *name, ndl_demo *demo)
{
    play_path longer;
    snprintf(longer.text, sizeof longer.text, "%s.lmp", name);
    const char *path =
        access(name, F_OK) != 0 && access(longer.text, F_OK) == 0 ? longer.text : name;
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
