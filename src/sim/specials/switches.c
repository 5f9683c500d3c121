// The textures of switches.
#include "sim/core/events.h"
#include "sim/specials/specials.h"

enum { BUTTON_TICS = NDL_TICS_PER_SECOND };

// The original does not read a SWITCHES lump.
// Vanilla: P_InitSwitchList
static void list_switch_textures(ndl_level *level)
{
    uint32_t count;
    const ndl_switch_def *switches = ndl_assets_switches(level->source.assets, &count);
    if (!switches || !level->source.profile->quirks->boom_specials) {
        switches = level->source.defs->switches;
        count = level->source.defs->switch_count;
    }
    level->switch_textures = NDL_NEW(&level->arena, uint32_t, 2 * (size_t)count);
    for (uint32_t i = 0; i < count && level->switch_textures; i++) {
        uint32_t off = ndl_assets_find_texture(level->source.assets, switches[i].off.text);
        uint32_t on = ndl_assets_find_texture(level->source.assets, switches[i].on.text);
        if (switches[i].since <= level->source.profile->edition && off && on && off != NDL_NONE &&
            on != NDL_NONE) {
            level->switch_textures[level->switch_texture_count++] = off;
            level->switch_textures[level->switch_texture_count++] = on;
        }
    }
}

// Finds the side's part that comes first in the list of switches, and that switch's other texture.
static bool find_switch(const ndl_level *level, const ndl_switch_side *shown, uint32_t *part,
                        uint32_t *other)
{
    for (uint32_t i = 0; i < level->switch_texture_count; i++) {
        for (*part = 0; *part < NDL_SWITCH_PARTS; ++*part) {
            *other = level->switch_textures[i ^ 1];
            if (shown->textures[*part] == level->switch_textures[i])
                return true;
        }
    }
    return false;
}

// Linedefs that share a sidedef share its switch.
void ndl_level_find_switches(ndl_level *level)
{
    const ndl_map *map = level->map;
    const ndl_assets *assets = level->source.assets;

    level->switch_sides = NDL_NEW(&level->arena, ndl_switch_side, map->line_count);
    list_switch_textures(level);
    uint32_t *places_after_side = NDL_NEW(&level->arena, uint32_t, map->side_count);
    if (level->arena.failed)
        return;
    for (uint32_t i = 0; i < map->line_count; i++) {
        uint32_t number = map->lines[i].side[NDL_FRONT], part, other;
        if (!map->lines[i].special || number == NDL_NONE)
            continue;
        const ndl_side *side = &map->sides[number];
        ndl_switch_side shown = {number,
                                 {ndl_assets_find_texture(assets, side->upper),
                                  ndl_assets_find_texture(assets, side->middle),
                                  ndl_assets_find_texture(assets, side->lower)}};
        if (!places_after_side[number] && find_switch(level, &shown, &part, &other)) {
            level->switch_sides[level->switch_side_count++] = shown;
            places_after_side[number] = level->switch_side_count;
        }
        level->lines[i].switch_side =
            places_after_side[number] ? places_after_side[number] - 1 : NDL_NONE;
    }
}

static bool is_held_down(const ndl_world *world, uint32_t line)
{
    for (uint32_t i = 0; i < world->sector_thinkers.count; i++) {
        if (world->sector_thinkers.items[i].kind == NDL_THINKER_BUTTON &&
            world->sector_thinkers.items[i].line == line)
            return true;
    }
    return false;
}

// Vanilla: P_ChangeSwitchTexture, P_StartButton
void ndl_flip_switch(ndl_world *world, uint32_t line, bool springs_back)
{
    const ndl_level_line *wall = &world->level->lines[line];
    ndl_sector_thinker button = {
        .kind = NDL_THINKER_BUTTON, .sector = wall->front, .countdown = BUTTON_TICS, .line = line};
    uint32_t other;
    if (wall->switch_side == NDL_NONE ||
        !find_switch(world->level, &world->switch_sides.items[wall->switch_side], &button.part,
                     &other))
        return;
    uint32_t *texture = &world->switch_sides.items[wall->switch_side].textures[button.part];
    button.picture = *texture;
    *texture = other;
    ndl_sound_in(world, wall->front, world->roles->switch_sound);
    if (!springs_back || (!world->quirks.buttons_stack && is_held_down(world, line)))
        return;
    if (world->limits.buttons &&
        ndl_has_sector_thinkers(world, NDL_THINKER_BUTTON, 0, world->limits.buttons))
        ndl_note_overrun(world, NDL_OVERRUN_BUTTONS);
    ndl_add_sector_thinker(world, button);
}

// Vanilla: P_UpdateSpecials
void ndl_run_button(ndl_world *world, ndl_sector_thinker *thinker)
{
    if (--thinker->countdown)
        return;
    uint32_t shown = world->level->lines[thinker->line].switch_side;
    if (shown != NDL_NONE)
        world->switch_sides.items[shown].textures[thinker->part] = thinker->picture;
    ndl_sound_in(world, thinker->sector, world->roles->switch_sound);
    ndl_finish_sector_thinker(world, thinker);
}
