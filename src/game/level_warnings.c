// Telling of what the rules in force do not know in a level.
#include <stdio.h>

#include "base/error.h"
#include "base/text.h"
#include "game/content.h"
#include "map/loader.h"

typedef struct oddity {
    char text[80];
} oddity;

// Describes what is odd about one object, if anything is.
typedef bool oddity_finder(const ndl_level *level, uint32_t index, oddity *found);

static bool unknown_number(oddity *found, const char *what, int32_t number, bool is_known)
{
    if (!is_known)
        snprintf(found->text, sizeof found->text, "%s %d", what, number);
    return !is_known;
}

static bool unknown_name(oddity *found, const char *what, const char *name, uint32_t number)
{
    if (number == NDL_NONE)
        snprintf(found->text, sizeof found->text, "%s %s", what, name);
    return number == NDL_NONE;
}

static bool find_line_special(const ndl_level *level, uint32_t index, oddity *found)
{
    int32_t special = level->map->lines[index].special;
    return unknown_number(found, "special", special,
                          !special ||
                              ndl_profile_line_special(level->source.profile, special).trigger);
}

static bool find_sector_special(const ndl_level *level, uint32_t index, oddity *found)
{
    int32_t special = level->map->sectors[index].special;
    return unknown_number(found, "special", special,
                          !special ||
                              ndl_profile_sector_special(level->source.profile, special).name);
}

// Boom's successors pass over the starts of players 5 to 8, and ambient sounds.
static bool find_thing_type(const ndl_level *level, uint32_t index, oddity *found)
{
    int32_t type = level->map->things[index].type;
    bool is_passed_over = level->source.profile->quirks->boom_loading &&
                          ((type >= 4001 && type <= 4004) || (type >= 14001 && type <= 14065));
    is_passed_over |= ndl_is_spot(level->source.profile->def, type);
    return unknown_number(found, "type", type,
                          type <= NDL_MAX_PLAYERS || type == NDL_DEATHMATCH_START ||
                              is_passed_over || level->thing_types[index] ||
                              ndl_defs_find_thing(level->source.defs, type));
}

// On Boom's 242 and 260, a sidedef's names may be those of colormaps and tables.
static bool names_lumps(const ndl_level *level, uint32_t side)
{
    for (uint32_t i = 0; level->source.profile->quirks->boom_specials && i < level->map->line_count;
         i++) {
        const ndl_line *line = &level->map->lines[i];
        if (line->side[NDL_FRONT] != side)
            continue;
        ndl_effect_kind kind =
            ndl_profile_line_special(level->source.profile, line->special).effect.kind;
        return kind == NDL_EFFECT_TRANSFER_HEIGHTS || kind == NDL_EFFECT_TRANSLUCENT;
    }
    return false;
}

static bool find_texture(const ndl_level *level, uint32_t index, oddity *found)
{
    const ndl_side *side = &level->map->sides[index];
    const char *const names[] = {side->upper, side->middle, side->lower};
    for (size_t i = 0; i < NDL_COUNT(names); i++) {
        if (unknown_name(found, "texture", names[i],
                         ndl_assets_find_texture(level->source.assets, names[i])))
            return !ndl_stack_find(level->source.stack, NDL_NAMESPACE_GLOBAL, names[i]) &&
                           !ndl_equal_ignoring_case(names[i], "WATERMAP")
                       ? true
                       : !names_lumps(level, index);
    }
    return false;
}

static bool find_flat(const ndl_level *level, uint32_t index, oddity *found)
{
    const ndl_sector *sector = &level->map->sectors[index];
    return unknown_name(found, "flat", sector->floor_flat, level->sectors[index].floor_flat) ||
           unknown_name(found, "flat", sector->ceiling_flat, level->sectors[index].ceiling_flat);
}

typedef struct survey {
    const char *rule, *kind;
    uint32_t count;
    oddity_finder *find;
    const char *before, *after; // Round the name of the original: what happens by its rules.
    const char *since_boom;
} survey;

static void run_survey(const ndl_level *level, const survey *s, ndl_listener on_warning)
{
    oddity first, later;
    uint32_t first_index = 0, total = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        if (s->find(level, i, total ? &later : &first) && !total++)
            first_index = i;
    }
    if (!total)
        return;
    later.text[0] = '\0';
    if (total > 1)
        snprintf(later.text, sizeof later.text, " (and %u more like it)", total - 1);
    bool is_boom = level->source.profile->quirks->boom_loading;
    ndl_error fault;
    ndl_map_describe(level->map, &fault, NDL_ERROR_UNSUPPORTED, s->rule, s->kind, first_index,
                     "%s %u has the unknown %s%s; %s%s%s", s->kind, first_index, first.text,
                     later.text, is_boom ? s->since_boom : s->before,
                     is_boom ? "" : level->source.profile->def->original, is_boom ? "" : s->after);
    ndl_notify(on_warning, &fault);
}

void ndl_level_warn(const ndl_level *level, ndl_listener on_warning)
{
    const ndl_map *map = level->map;
    uint32_t things_read = level->things_read;
    const survey surveys[] = {
        {"unknown-line-special", "linedef", map->line_count, find_line_special,
         "it is ignored, as in ", "", "it is ignored"},
        {"unknown-sector-special", "sector", map->sector_count, find_sector_special,
         "it is ignored, but ", " stops if a player stands there", "it is ignored"},
        {"unknown-thing", "thing", things_read, find_thing_type, "it is left out, but ",
         " stops if it is due to appear", "it is left out"},
        {"unknown-texture", "sidedef", map->side_count, find_texture, "", " would not load the map",
         "it counts as none"},
        {"unknown-flat", "sector", map->sector_count, find_flat, "", " would not load the map",
         "it counts as none"},
    };
    for (size_t i = 0; i < NDL_COUNT(surveys); i++)
        run_survey(level, &surveys[i], on_warning);
    if (things_read == map->thing_count)
        return;
    ndl_error fault;
    ndl_map_describe(
        map, &fault, NDL_ERROR_UNSUPPORTED, "unknown-thing", "thing", things_read,
        "thing %u is a monster of Doom II; it and all later things are left out, as in Doom 1.9",
        things_read);
    ndl_notify(on_warning, &fault);
}
