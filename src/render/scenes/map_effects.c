// What Boom's and MBF's linedefs transfer to the sectors and linedefs that have their tags.
#include "base/error.h"
#include "base/groups.h"
#include "render/scenes/scenes.h"

typedef struct finder {
    ndl_scene *scene;
    const ndl_assets *assets;
    const ndl_profile *profile;
    ndl_keyed_run lines; // Those that transfer anything, by their kind and then their tag.
} finder;

static uint64_t key_of(ndl_effect_kind kind, int32_t tag)
{
    return (uint64_t)kind << 32 | (uint32_t)tag;
}

// Of several linedefs with one kind and tag, the last wins. NULL if there is none.
static const ndl_line *source_of(const finder *f, ndl_effect_kind kind, int32_t tag)
{
    ndl_keyed_run run = ndl_keyed_find(f->lines, key_of(kind, tag));
    return run.count ? &f->scene->map->lines[run.at[run.count - 1].index] : NULL;
}

static uint32_t sector_of(const finder *f, ndl_effect_kind kind, int32_t tag)
{
    const ndl_line *line = source_of(f, kind, tag);
    return line ? ndl_line_sector(f->scene->map, line, NDL_FRONT) : NDL_NONE;
}

// A name on such a sidedef is a table's if it can be. One that is neither is most likely a table
// that is missing, so it is no texture either.
static uint32_t take_name(const finder *f, uint32_t table, uint32_t otherwise, uint32_t *texture)
{
    if (table != NDL_NONE || *texture >= ndl_assets_texture_count(f->assets))
        *texture = 0;
    return table == NDL_NONE ? otherwise : table;
}

// Boom: P_LoadSideDefs2
static void read_colormaps(const finder *f, uint32_t number)
{
    const ndl_side *names = &f->scene->map->sides[number];
    ndl_scene_side *side = &f->scene->sides[number];
    ndl_sector_effects *control = &f->scene->effects[names->sector];
    const ndl_assets *assets = f->assets;
    control->colormap_above =
        take_name(f, ndl_assets_find_colormap(assets, names->upper), 0, &side->upper);
    control->colormap_within =
        take_name(f, ndl_assets_find_colormap(assets, names->middle), 0, &side->middle);
    control->colormap_below =
        take_name(f, ndl_assets_find_colormap(assets, names->lower), 0, &side->lower);
}

static uint32_t read_tranmap(const finder *f, const ndl_line *line)
{
    uint32_t side = line->side[NDL_FRONT];
    return take_name(f, ndl_assets_find_tranmap(f->assets, f->scene->map->sides[side].middle),
                     NDL_DEFAULT_TRANMAP, &f->scene->sides[side].middle);
}

static void list_lines(finder *f, ndl_keyed *list)
{
    const ndl_map *map = f->scene->map;
    f->lines.at = list;
    for (uint32_t i = 0; i < map->line_count; i++) {
        const ndl_line *line = &map->lines[i];
        if (!line->special || line->side[NDL_FRONT] == NDL_NONE)
            continue;
        ndl_line_special special = ndl_profile_line_special(f->profile, line->special);
        ndl_effect_kind kind = special.effect.kind;
        if (kind == NDL_EFFECT_TRANSFER_HEIGHTS)
            read_colormaps(f, line->side[NDL_FRONT]);
        if (kind == NDL_EFFECT_TRANSLUCENT && !line->tag)
            f->scene->tranmaps[i] = read_tranmap(f, line);
        else if (special.trigger == NDL_TRIGGER_ALWAYS)
            list[f->lines.count++] = (ndl_keyed){key_of(kind, line->tag), i};
    }
}

// Boom: P_SpawnSpecials
static void transfer(const finder *f)
{
    const ndl_map *map = f->scene->map;
    for (uint32_t i = 0; i < map->sector_count; i++) {
        ndl_sector_effects *effects = &f->scene->effects[i];
        int32_t tag = map->sectors[i].tag;
        effects->heights_sector = sector_of(f, NDL_EFFECT_TRANSFER_HEIGHTS, tag);
        effects->floor.light_sector = sector_of(f, NDL_EFFECT_TRANSFER_FLOOR_LIGHT, tag);
        effects->ceiling.light_sector = sector_of(f, NDL_EFFECT_TRANSFER_CEILING_LIGHT, tag);
        const ndl_line *sky = source_of(f, NDL_EFFECT_TRANSFER_SKY, tag);
        if (sky) {
            effects->sky_side = sky->side[NDL_FRONT];
            // 272 gives the sky as the original does, and 271 as the wall shows it.
            effects->sky_is_mirrored =
                !ndl_profile_line_special(f->profile, sky->special).effect.is_reversed;
        }
    }
    for (uint32_t i = 0; i < map->line_count; i++) {
        const ndl_line *source = source_of(f, NDL_EFFECT_TRANSLUCENT, map->lines[i].tag);
        if (source)
            f->scene->tranmaps[i] = read_tranmap(f, source);
    }
}

static bool changes_the_picture(const ndl_profile *profile, const ndl_line *line)
{
    ndl_effect effect = ndl_profile_line_special(profile, line->special).effect;
    if (effect.kind == NDL_EFFECT_SCROLL)
        return effect.scrolls & ~(uint32_t)NDL_SCROLL_BY_OFFSETS ? line->tag : true;
    return effect.kind == NDL_EFFECT_TRANSLUCENT ||
           (line->tag && effect.kind >= NDL_EFFECT_TRANSFER_HEIGHTS &&
            effect.kind <= NDL_EFFECT_TRANSFER_SKY);
}

// Other formats give the same numbers other meanings.
const ndl_profile *ndl_effects_profile(const ndl_map *map, const ndl_scene_options *options)
{
    const ndl_profile *profile = options->profile;
    if (!profile || map->format != NDL_MAP_DOOM)
        return NULL;
    if (profile->quirks->boom_specials)
        return profile;
    const ndl_profile *mbf =
        ndl_profile_of(ndl_profile_game(profile), profile->edition, NDL_COMPLEVEL_MBF);
    for (uint32_t i = 0; mbf && options->profile_is_a_guess && i < map->line_count; i++) {
        const ndl_line *line = &map->lines[i];
        if (line->special && !ndl_profile_line_special(profile, line->special).trigger &&
            changes_the_picture(mbf, line))
            return mbf;
    }
    return NULL;
}

ndl_status ndl_find_effects(ndl_scene *scene, const ndl_assets *assets, const ndl_profile *profile,
                            ndl_error *err)
{
    ndl_status status = ndl_scene_add_effects(scene, err);
    if (status)
        return status;
    scene->has_tall_textures = true;
    scene->planes_light_things = profile->quirks->mbf_things;
    scene->fixed_colormap_on_sky = !ndl_profile_options(profile).values[NDL_COMP_SKYMAP];

    ndl_arena arena = {0};
    finder f = {scene, assets, profile, {0}};
    ndl_keyed *list = NDL_NEW(&arena, ndl_keyed, scene->map->line_count);
    if (!list)
        return ndl_out_of_memory(err);
    list_lines(&f, list);
    ndl_sort_keyed(list, f.lines.count);
    transfer(&f);
    ndl_arena_free(&arena);
    return NDL_OK;
}
