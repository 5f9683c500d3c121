// The map, the skill and the other rules that the flags name.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "cli/play/launch.h"

enum { MOST_EPISODES = 9, MOST_MAPS = 99, AUSTIN_MINUTES = 20, MOST_DOGS = 3 };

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

// In the original, skill 0 is an accident that leaves out every thing.
static bool read_skill(const cli_flags *flags, ndl_rules *rules)
{
    const char *text = cli_flag_text(flags, "skill");
    rules->no_things = text && !strcmp(text, "0");
    rules->skill = rules->no_things ? NDL_SKILL_EASY : 0;
    return rules->no_things ||
           cli_flag_number(flags, "skill", NDL_SKILL_BABY, NDL_SKILL_NIGHTMARE, &rules->skill);
}

// Launchers pass whatever other ports take, so a level that is not ours is no error.
static ndl_complevel complevel_of(const cli_flags *flags)
{
    static const struct {
        const char *name;
        ndl_complevel level;
    } versions[] = {{"1.666", NDL_COMPLEVEL_DOOM2},       {"1.7", NDL_COMPLEVEL_DOOM2},
                    {"1.8", NDL_COMPLEVEL_DOOM2},         {"1.9", NDL_COMPLEVEL_DOOM2},
                    {"ultimate", NDL_COMPLEVEL_ULTIMATE}, {"final", NDL_COMPLEVEL_FINAL}};
    const cli_flag_use *use =
        cli_flag(flags, cli_flag(flags, "complevel") ? "complevel" : "gameversion");
    if (!use)
        return NDL_COMPLEVEL_AUTO;
    ndl_complevel level = ndl_complevel_named(use->values[0]);
    for (size_t i = 0; i < CLI_COUNT(versions); i++)
        level = strcasecmp(use->values[0], versions[i].name) ? level : versions[i].level;
    if (!level)
        cli_warn("-%s %s is ignored: the compatibility levels are 2, 3, 4, 9, 11 and 21", use->name,
                 use->values[0]);
    return level;
}

bool cli_launch_rules(cli_launch *launch)
{
    const cli_flags *flags = &launch->flags;
    ndl_rules *rules = &launch->rules;
    launch->complevel = complevel_of(flags);
    const cli_flag_use *warp =
        cli_flag(flags, "warp") ? cli_flag(flags, "warp") : cli_flag(flags, "map");
    rules->mode = cli_flag(flags, "altdeath")     ? NDL_MODE_ALTDEATH
                  : cli_flag(flags, "deathmatch") ? NDL_MODE_DEATHMATCH
                                                  : NDL_MODE_COOPERATIVE;
    rules->no_monsters = cli_flag(flags, "nomonsters");
    rules->fast = cli_flag(flags, "fast");
    rules->respawn = cli_flag(flags, "respawn");
    rules->pistol_start = cli_flag(flags, "pistolstart");
    rules->solo_net = cli_flag(flags, "solo-net");
    rules->coop_spawns = cli_flag(flags, "coop_spawns");
    rules->seed = (uint32_t)time(NULL);
    int32_t minutes = cli_flag(flags, "avg") ? AUSTIN_MINUTES : 0;
    if (!cli_flag_number(flags, "timer", 1, NDL_MAX_TIMER_MINUTES, &minutes))
        return false;
    rules->time_limit = minutes * NDL_TICS_PER_MINUTE;
    return read_skill(flags, rules) &&
           cli_flag_number(flags, "episode", 1, MOST_EPISODES, &rules->episode) &&
           (!warp || !warp->count || read_warp(warp, &rules->episode, &rules->map));
}

void cli_warp_to_first_map(const ndl_stack *stack, ndl_rules *rules)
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

static bool add_dogs(cli_launch *launch)
{
    int32_t dogs = 1;
    const ndl_profile *profile = ndl_content_profile(launch->content);
    ndl_complevel level = ndl_profile_complevel(profile);
    if (!cli_flag_number(&launch->flags, "dogs", 0, MOST_DOGS, &dogs))
        return false;
    if (level != NDL_COMPLEVEL_MBF && level != NDL_COMPLEVEL_MBF21) {
        cli_warn("-dogs is ignored: it needs -complevel 11 or 21");
        return true;
    }
    if (dogs &&
        !ndl_stack_find(ndl_content_stack(launch->content), NDL_NAMESPACE_SPRITES, "DOGSA1"))
        cli_warn(
            "no WAD has the sprite DOGS, so the dogs are invisible unless a patch replaces them");
    launch->rules.options = ndl_content_rule_options(launch->content);
    launch->rules.options.values[NDL_OPTION_PLAYER_HELPERS] = (uint16_t)dogs;
    launch->rules.has_options = true;
    return true;
}

bool cli_settle_rules(cli_launch *launch)
{
    // To a game with episodes, one number is an episode.
    ndl_rules *rules = &launch->rules;
    if (ndl_content_edition(launch->content) < NDL_EDITION_DOOM2 && !rules->episode) {
        rules->episode = rules->map;
        rules->map = 1;
    }
    ndl_complevel level = ndl_profile_complevel(ndl_content_profile(launch->content));
    if (level >= NDL_COMPLEVEL_BOOM && !cli_played_demo(&launch->flags) &&
        !cli_flag(&launch->flags, "join"))
        printf("Playing by the rules of %s (complevel %d): %s\n", ndl_complevel_name(level),
               (int)level, cli_safe(ndl_content_complevel_reason(launch->content)).text);
    fflush(stdout);
    return !cli_flag(&launch->flags, "dogs") || add_dogs(launch);
}
