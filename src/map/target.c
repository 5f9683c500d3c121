#include "map/target.h"

#include <stdio.h>
#include <string.h>

#include "defs/profile.h"
#include "defs/targets/powers.h"
#include "nodeline/campaign.h"

// What it takes to be more than a few strays: this many specials that move something, or this many
// of any kind.
enum { ENOUGH_WORKING_SPECIALS = 4, ENOUGH_SPECIALS = 32 };

enum { MBF21_LINE_FLAGS = 0x3000, RESERVED_LINE_FLAG = 0x800, UNUSED_LINE_FLAGS = 0xC000 };

bool ndl_target_reads(ndl_target target, ndl_map_format format)
{
    return target == NDL_TARGET_UDMF ||
           format == (target == NDL_TARGET_HEXEN ? NDL_MAP_HEXEN : NDL_MAP_DOOM);
}

ndl_dialect ndl_dialect_of(ndl_target target, const ndl_map *map)
{
    static const struct {
        const char *name;
        ndl_dialect dialect;
    } namespaces[] = {{"doom", NDL_DIALECT_MBF21},
                      {"zdoomtranslated", NDL_DIALECT_MBF21},
                      {"heretic", NDL_DIALECT_HERETIC},
                      {"strife", NDL_DIALECT_STRIFE},
                      {"hexen", NDL_DIALECT_HEXEN}};
    static const ndl_dialect doom_format[NDL_TARGET_COUNT] = {
        [NDL_TARGET_BOOM] = NDL_DIALECT_BOOM,       [NDL_TARGET_MBF21] = NDL_DIALECT_MBF21,
        [NDL_TARGET_HERETIC] = NDL_DIALECT_HERETIC, [NDL_TARGET_STRIFE] = NDL_DIALECT_STRIFE,
        [NDL_TARGET_HEXEN] = NDL_DIALECT_MBF21,     [NDL_TARGET_UDMF] = NDL_DIALECT_MBF21};
    if (map->format == NDL_MAP_DOOM)
        return doom_format[target];
    for (size_t i = 0; i < NDL_COUNT(namespaces); i++)
        if (!strcmp(map->udmf_namespace, namespaces[i].name))
            return namespaces[i].dialect;
    return map->format == NDL_MAP_HEXEN && target == NDL_TARGET_HEXEN ? NDL_DIALECT_HEXEN
                                                                      : NDL_DIALECT_ZDOOM;
}

ndl_line_meaning ndl_meaning_of_line(ndl_dialect dialect, const ndl_map *map, uint32_t line)
{
    const ndl_line *l = &map->lines[line];
    int32_t tag = map->format == NDL_MAP_UDMF && l->args[0] ? l->args[0] : l->tag;
    return ndl_line_meaning_of(dialect, l->special, tag, l->args);
}

const ndl_thing_meaning *ndl_meanings_of_things(ndl_arena *arena, ndl_dialect dialect,
                                                const ndl_defs *defs, const ndl_map *map)
{
    enum { SLOTS = 256 };
    uint32_t recent[SLOTS] = {0}; // The last thing whose type has this remainder, plus 1.
    ndl_thing_meaning *things = NDL_NEW(arena, ndl_thing_meaning, map->thing_count);
    for (uint32_t i = 0; things && i < map->thing_count; i++) {
        int32_t type = map->things[i].type;
        uint32_t *slot = &recent[(uint32_t)type % SLOTS];
        things[i] = *slot && map->things[*slot - 1].type == type
                        ? things[*slot - 1]
                        : ndl_thing_meaning_of(dialect, defs, type);
        *slot = i + 1;
    }
    ndl_arena scratch = {0};
    ndl_defs *own = NULL;
    if (things && ndl_dialect_is_played(dialect)) {
        defs = ndl_defs_of_dialect(dialect, defs, &own);
        scratch.failed = !defs;
        if (defs)
            ndl_find_powers(&scratch, defs, things, map->thing_count);
    }
    ndl_defs_free(own);
    arena->failed |= scratch.failed;
    ndl_arena_free(&scratch);
    return things;
}

uint32_t ndl_skills_in_any_mode(ndl_dialect dialect, const ndl_thing *thing)
{
    uint32_t skills = 0;
    for (ndl_spawn_mode mode = 0; mode <= NDL_SPAWN_FOR_DEATHMATCH && skills != NDL_ANY_SKILL;
         mode++)
        skills |= ndl_skills_of_thing(dialect, thing, mode);
    return skills;
}

static ndl_target_guess because(ndl_target target, uint32_t count, const char *text)
{
    ndl_target_guess guess = {.target = target};
    if (count)
        snprintf(guess.reason, sizeof guess.reason, "it has %u %s", count, text);
    else
        snprintf(guess.reason, sizeof guess.reason, "%s", text);
    return guess;
}

static bool knows(ndl_dialect dialect, const ndl_thing *thing)
{
    return ndl_thing_meaning_of(dialect, NULL, thing->type).role != NDL_IS_UNKNOWN;
}

static ndl_target_guess guess_hexen_format(const ndl_map *map)
{
    enum { FIRST_OF_ZDOOM = 9000 };
    uint32_t foreign = 0, own = 0;
    for (uint32_t i = 0; i < map->thing_count; i++) {
        const ndl_thing *thing = &map->things[i];
        bool in_hexen = knows(NDL_DIALECT_HEXEN, thing), in_doom = knows(NDL_DIALECT_DOOM, thing);
        foreign += !in_hexen && (in_doom || thing->type >= FIRST_OF_ZDOOM);
        own += in_hexen && !in_doom;
    }
    for (uint32_t i = 0; i < map->line_count; i++)
        foreign += map->lines[i].special && !ndl_meaning_of_line(NDL_DIALECT_HEXEN, map, i).role;
    if (foreign > own || foreign >= ENOUGH_WORKING_SPECIALS)
        return because(NDL_TARGET_UDMF, 0, "it is in Hexen's format, with ZDoom's types");
    return because(NDL_TARGET_HEXEN, 0, "it is in Hexen's format");
}

// Heretic's maps are named as Doom's are, but use the numbers of Doom II's things and some more.
// Strife's are named as Doom II's, and most of its things have numbers that Doom II leaves free.
static ndl_target guess_game(const ndl_map *map)
{
    enum { FIRST_OF_STRIFE = 90, LAST_OF_STRIFE = 236, SURELY = 10, DOOM2_TYPES = 3 };
    uint32_t only_doom = 0, not_doom1 = 0, only_heretic = 0, strife = 0, doom2_types = 0;
    bool seen[LAST_OF_STRIFE + 1] = {0};
    for (uint32_t i = 0; i < map->thing_count; i++) {
        const ndl_thing *thing = &map->things[i];
        bool in_doom = knows(NDL_DIALECT_DOOM, thing);
        bool in_heretic = knows(NDL_DIALECT_HERETIC, thing);
        bool in_doom2 = ndl_is_doom2_monster(thing->type) || ndl_is_doom2_object(thing->type);
        only_doom += in_doom && !in_heretic;
        only_heretic += in_heretic && !in_doom;
        not_doom1 += in_heretic && (in_doom2 || !in_doom);
        strife += thing->type >= FIRST_OF_STRIFE && thing->type <= LAST_OF_STRIFE;
        if (in_doom2 && !seen[thing->type]) {
            seen[thing->type] = true;
            doom2_types++;
        }
    }
    for (uint32_t i = 0; i < map->line_count && strife; i++)
        if (map->lines[i].special && !ndl_meaning_of_line(NDL_DIALECT_STRIFE, map, i).role)
            strife = 0;
    if (map->name.text[0] != 'E')
        return strife * 4 > map->thing_count ? NDL_TARGET_STRIFE : NDL_TARGET_AUTO;
    bool is_heretic =
        (only_heretic || doom2_types >= DOOM2_TYPES) && not_doom1 > only_doom * SURELY;
    return is_heretic ? NDL_TARGET_HERETIC : NDL_TARGET_AUTO;
}

typedef struct tally {
    uint32_t all, working;
} tally;

static bool works(const ndl_survey *survey, const ndl_line_meaning *meaning)
{
    uint64_t key = ndl_tag_key(meaning->tag);
    if (meaning->role == NDL_ROLE_LINE_TELEPORT)
        return ndl_keyed_find(survey->line_tags, key).count > 1;
    if (meaning->trigger == NDL_TRIGGER_MANUAL || meaning->role == NDL_ROLE_EXIT)
        return true;
    return meaning->role >= NDL_ROLE_CARRY && meaning->role <= NDL_ROLE_TELEPORT && key &&
           ndl_keyed_find(survey->sector_tags, key).count;
}

// The specials that a dialect knows, and the one before it does not.
static tally count_new_specials(const ndl_survey *survey, ndl_dialect dialect)
{
    const ndl_map *map = survey->map;
    ndl_dialect older = (ndl_dialect)(dialect - 1);
    tally count = {0};
    for (uint32_t i = 0; i < map->line_count; i++) {
        if (!map->lines[i].special || ndl_meaning_of_line(older, map, i).role)
            continue;
        ndl_line_meaning meaning = ndl_meaning_of_line(dialect, map, i);
        count.all += meaning.role != NDL_ROLE_NONE;
        count.working += meaning.role && works(survey, &meaning);
    }
    for (uint32_t i = 0; i < map->sector_count; i++) {
        int32_t special = map->sectors[i].special;
        count.all += !ndl_sector_meaning_of(older, special).known &&
                     ndl_sector_meaning_of(dialect, special).known;
    }
    return count;
}

static uint32_t count_mbf21_flags(const ndl_map *map)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < map->line_count; i++) {
        uint32_t flags = map->lines[i].flags;
        count += flags & MBF21_LINE_FLAGS && !(flags & (RESERVED_LINE_FLAG | UNUSED_LINE_FLAGS));
    }
    return count;
}

static ndl_target_guess guess_doom_family(const ndl_survey *survey)
{
    const ndl_map *map = survey->map;
    tally boom = count_new_specials(survey, NDL_DIALECT_BOOM);
    uint32_t mbf21 = count_new_specials(survey, NDL_DIALECT_MBF21).all;
    bool is_boom = boom.working >= ENOUGH_WORKING_SPECIALS || boom.all >= ENOUGH_SPECIALS;
    if (is_boom)
        mbf21 += count_mbf21_flags(map);
    if (mbf21 >= ENOUGH_WORKING_SPECIALS)
        return because(NDL_TARGET_MBF21, mbf21, "MBF21 specials and flags");
    if (is_boom)
        return because(NDL_TARGET_BOOM, boom.all, "Boom specials");
    uint32_t most = NDL_MAX(NDL_MAX(map->line_vertex_count, map->line_count), map->side_count);
    if (most > INT16_MAX + 1)
        return because(NDL_TARGET_LIMIT_REMOVING, 0, "it is too large for the original");
    return because(NDL_TARGET_VANILLA, 0, "nothing in it needs more");
}

ndl_target_guess ndl_guess_target(const ndl_survey *survey)
{
    const ndl_map *map = survey->map;
    if (map->format == NDL_MAP_UDMF)
        return because(NDL_TARGET_UDMF, 0, "it is a UDMF map");
    if (map->format == NDL_MAP_HEXEN)
        return guess_hexen_format(map);
    ndl_target game = guess_game(map);
    if (game)
        return because(game, 0,
                       game == NDL_TARGET_STRIFE ? "it has Strife's things"
                                                 : "it has Heretic's things");
    return guess_doom_family(survey);
}

const ndl_boss_trigger *ndl_trigger_of_death(ndl_dialect dialect, const ndl_map *map,
                                             const ndl_thing_meaning *thing)
{
    int32_t episode, number;
    ndl_edition edition = map->name.text[0] == 'E' ? NDL_EDITION_ULTIMATE : NDL_EDITION_DOOM2;
    if (!(thing->powers & NDL_POWER_BOSS_DEATH) ||
        !ndl_map_number_of(edition, map->name.text, &episode, &number))
        return NULL;
    // Each set of a game's rules tells its bosses in its own way.
    const ndl_profile *own = ndl_profile_of_dialect(dialect);
    const ndl_complevel levels[] = {own->def->latest, NDL_COMPLEVEL_ULTIMATE, NDL_COMPLEVEL_DOOM2};
    const ndl_boss_trigger *row = NULL;
    for (size_t i = 0; i < NDL_COUNT(levels) - (episode >= 4) && !row; i++) {
        const ndl_profile *profile = ndl_profile_of(own->game, edition, levels[i]);
        row = profile
                  ? ndl_profile_boss_trigger(profile, episode, number, thing->type, thing->flags2)
                  : NULL;
    }
    return row;
}

ndl_line_meaning ndl_meaning_of_death(ndl_dialect dialect, const ndl_map *map,
                                      const ndl_thing_meaning *thing)
{
    const ndl_boss_trigger *row = ndl_trigger_of_death(dialect, map, thing);
    if (!row)
        return (ndl_line_meaning){0};
    ndl_line_meaning meaning = ndl_meaning_of_effect(&row->effect);
    meaning.tag = row->tag;
    return meaning;
}
