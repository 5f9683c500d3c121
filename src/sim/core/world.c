// A world's life: entering levels, and running tics.
#include "sim/core/world.h"

#include <stdlib.h>

#include "base/error.h"
#include "defs/boom/specials.h"
#include "sim/actors/combat.h"
#include "sim/actors/players.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/core/overruns.h"
#include "sim/core/spawn.h"
#include "sim/physics/movement.h"
#include "sim/specials/specials.h"

enum { FRAMES_PER_TIC = 4 * NDL_MAX_OBJECTS };

void ndl_world_begin(ndl_world *world, const ndl_profile *profile, const ndl_hooks *hooks,
                     const ndl_defs *defs, const ndl_rules *rules)
{
    *world = (ndl_world){.defs = defs,
                         .profile = profile,
                         .hooks = hooks,
                         .quirks = *profile->quirks,
                         .limits = *ndl_profile_table_sizes(profile),
                         .has_extras = profile->quirks->boom_specials,
                         .roles = profile->roles,
                         .rules = *rules};
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        if (rules->players >> i & 1)
            ndl_player_at(world, i)->flags = NDL_PLAYER_PRESENT | NDL_PLAYER_RESTARTING;
    }
    if (world->quirks.boom_random)
        ndl_seed_random(world);
}

void ndl_world_end(ndl_world *world)
{
    void *const scratch[] = {world->line_visits.items, world->sector_visits.items,
                             world->pending.items,     world->intercepts.items,
                             world->events.items,      world->sight_hints.items};
    for (size_t i = 0; i < NDL_COUNT(scratch); i++)
        free(scratch[i]);
    for (ndl_world_table table = 0; table < NDL_WORLD_TABLES; table++)
        free(ndl_world_records(world, table).items);
    ndl_level_release(world->level);
}

// There is always room for one more, so that `items` is never NULL.
#define FILL_WITH_ZEROES(table, wanted)                                    \
    (NDL_RESERVE((table).items, (table).capacity, (size_t)(wanted) + 1) && \
     memset((table).items, 0, ((table).count = (wanted)) * sizeof *(table).items))

static bool size_tables(ndl_world *world, const ndl_level *level)
{
    const ndl_map *map = level->map;
    world->objects.count = world->sector_thinkers.count = world->thinkers.count = 0;
    ndl_make_room(world);
    return !world->fault && FILL_WITH_ZEROES(world->sectors, map->sector_count) &&
           FILL_WITH_ZEROES(world->line_specials, map->line_count) &&
           FILL_WITH_ZEROES(world->switch_sides, level->switch_side_count) &&
           FILL_WITH_ZEROES(world->blocks, level->blockmap->columns * level->blockmap->rows) &&
           FILL_WITH_ZEROES(world->sector_extras, world->has_extras ? map->sector_count : 0) &&
           FILL_WITH_ZEROES(world->touches, world->has_extras) &&
           FILL_WITH_ZEROES(world->forces, level->force_count) &&
           FILL_WITH_ZEROES(world->line_visits, map->line_count) &&
           FILL_WITH_ZEROES(world->sector_visits, map->sector_count) &&
           FILL_WITH_ZEROES(world->pending, NDL_MAX(map->sector_count, level->tree->depth + 2));
}

static void reset_extras(ndl_world *world, const ndl_level *level)
{
    ndl_boom_state *boom = &world->boom;
    for (uint32_t i = 0; i < world->sector_extras.count; i++)
        world->sector_extras.items[i] = (ndl_sector_extra){
            .ceiling_mover = NDL_NONE, .ceiling_flat = level->sectors[i].ceiling_flat};
    size_t carried = offsetof(ndl_boom_state, bobs);
    memset((char *)boom + carried, 0, sizeof *boom - carried);
    boom->ceiling_line = NDL_NONE;
    world->all_boss_targets.count = world->object_extras.count = 0;
    world->probe.ceiling_line = NULL;
    world->probe.straddled_count = NDL_NONE;
    world->sight_hints.count = 0;

    // MBF21 does not look at a blockmap that it has built, so the last map's answer stands.
    if (!world->quirks.checks_block_lists)
        boom->skipped_entries = world->quirks.boom_blockmap;
    else if (!level->source.is_blockmap_rebuilt)
        boom->skipped_entries = level->lists_start_with_0;
}

static void copy_from_level(ndl_world *world, const ndl_level *level)
{
    const ndl_map *map = level->map;
    for (uint32_t i = 0; i < map->sector_count; i++) {
        const ndl_sector *sector = &map->sectors[i];
        world->sectors.items[i] = (ndl_sector_state){.floor = sector->floor,
                                                     .ceiling = sector->ceiling,
                                                     .light = sector->light,
                                                     .special = sector->special,
                                                     .floor_flat = level->sectors[i].floor_flat,
                                                     .mover = NDL_NONE};
    }
    for (uint32_t i = 0; i < map->line_count; i++)
        world->line_specials.items[i] = map->lines[i].special;
    memcpy(world->switch_sides.items, level->switch_sides,
           level->switch_side_count * sizeof *level->switch_sides);

    const ndl_blockmap *blockmap = level->blockmap;
    world->state = (ndl_world_state){
        .carried = world->state.carried,
        .status = {.episode = level->source.episode, .map = level->source.map},
        .grid = {blockmap->x, blockmap->y, (int32_t)blockmap->columns, (int32_t)blockmap->rows},
    };
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++)
        ndl_player_at(world, i)->body = ndl_player_at(world, i)->attacker = NDL_NO_OBJECT;
}

ndl_status ndl_world_attach(ndl_world *world, ndl_level *level, ndl_error *err)
{
    ndl_level *old = world->level;
    world->level = ndl_level_share(level);
    ndl_level_release(old);
    if (!size_tables(world, level)) {
        world->fault = NDL_WORLD_OUT_OF_MEMORY;
        return ndl_out_of_memory(err);
    }
    copy_from_level(world, level);
    reset_extras(world, level);
    ndl_reset_slots(world);
    return NDL_OK;
}

static bool is_present(ndl_world *world, uint32_t number)
{
    return ndl_player_at(world, number)->flags & NDL_PLAYER_PRESENT;
}

ndl_status ndl_world_enter(ndl_world *world, ndl_level *level, ndl_error *err)
{
    ndl_status status = ndl_world_attach(world, level, err);
    if (status)
        return status;
    world->frame_budget = FRAMES_PER_TIC;
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++)
        ndl_player_at(world, i)->score = (ndl_score){0};
    if (world->quirks.clock_restarts)
        world->boom.clock_start = world->state.carried.clock;
    ndl_populate(world);
    if (world->hooks->finish_things)
        world->hooks->finish_things(world);
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS && !world->fault; i++) {
        if (is_present(world, i) && world->rules.mode != NDL_MODE_COOPERATIVE)
            ndl_join_deathmatch(world, i);
        if (is_present(world, i) && !ndl_player_at(world, i)->body)
            world->fault = NDL_WORLD_NO_START;
    }
    world->hooks->start_level(world);
    ndl_start_sector_specials(world);
    ndl_start_forces(world);
    if (ndl_is_past(level->scroller_count, world->limits.scrollers))
        ndl_note_overrun(world, NDL_OVERRUN_SCROLLERS);
    ndl_tidy_up(world);
    return ndl_world_health(world, err);
}

void ndl_world_respawn_players(ndl_world *world)
{
    world->frame_budget = FRAMES_PER_TIC;
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        if (is_present(world, i) && ndl_player_at(world, i)->flags & NDL_PLAYER_RESTARTING) {
            ndl_make_room(world);
            ndl_respawn_player(world, i);
        }
    }
    ndl_tidy_up(world);
}

static void move_object(ndl_world *world, ndl_object *object)
{
    if (object->mom_x | object->mom_y || object->flags & NDL_FLAG_SKULL_FLY)
        ndl_move_across(world, object);
    if (object->slot_use != NDL_SLOT_LIVE)
        return;
    if (ndl_has(world, object, NDL_RAVEN_BOBS))
        ndl_bob_in_place(object);
    else if (object->z != object->floor || object->mom_z)
        ndl_move_vertically(world, object);
    else if (world->quirks.mbf_things && !(object->mom_x | object->mom_y) &&
             !ndl_is_sentient(world, object))
        ndl_rest(world, object);
}

static bool is_on_deadly_floor(const ndl_world *world, const ndl_object *object)
{
    return (object->flags & (NDL_FLAG_SHOOTABLE | NDL_FLAG_FLOATS)) == NDL_FLAG_SHOOTABLE &&
           ndl_sector_of(world, object)->special & NDL_SECTOR_KILLS_MONSTERS &&
           object->player == NDL_NONE && object->z == object->floor;
}

// It never moves, and does nothing else.
static void run_music_changer(ndl_world *world, const ndl_object *changer)
{
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS && changer->origin != NDL_NONE; i++) {
        if (is_present(world, i) &&
            ndl_body_of(world, ndl_player_at(world, i))->sector == changer->sector)
            world->boom.music_changers[i] =
                (uint32_t)world->level->map->things[changer->origin].type;
    }
}

// Vanilla: P_MobjThinker
static void run_object(ndl_world *world, ndl_object *object)
{
    if (object->slot_use != NDL_SLOT_LIVE)
        return;
    if (object->type == NDL_THING_MUSIC_CHANGER && world->has_extras) {
        run_music_changer(world, object);
        return;
    }
    if (!ndl_has(world, object, NDL_RAVEN_DARTS))
        move_object(world, object);
    else if (!world->hooks->dart(world, object))
        return;
    if (world->quirks.mbf21_specials && is_on_deadly_floor(world, object))
        ndl_damage(world, object, NULL, NULL, NDL_CERTAIN_DEATH);
    if (object->slot_use != NDL_SLOT_LIVE)
        return;
    if (object->tics == -1) {
        if (object->flags & NDL_FLAG_COUNTS_AS_KILL)
            ndl_consider_respawn(world, object);
    } else if (!--object->tics) {
        ndl_enter_frame(world, object, world->defs->frames[object->frame].next);
    }
}

static inline bool is_at_rest(const ndl_object *object)
{
    return !((uint32_t)(object->mom_x | object->mom_y | object->mom_z |
                        (object->z ^ object->floor)) |
             (object->flags & NDL_FLAG_SKULL_FLY)) &&
           object->slot_use == NDL_SLOT_LIVE;
}

// Whether it would bob, come to rest, topple or die where it is, or is a music changer.
static inline bool is_unsettled(const ndl_world *world, const ndl_object *object, uint32_t slot)
{
    if (world->quirks.raven_state)
        return world->raven_objects.items[slot].flags & NDL_RAVEN_BOBS;
    const ndl_object_extra *extra = &world->object_extras.items[slot];
    bool is_settled = (extra->marks & (NDL_MARK_ARMED | NDL_MARK_TOPPLING)) == NDL_MARK_ARMED &&
                      !extra->gear && object->z <= extra->drop_off;
    return object->type == NDL_THING_MUSIC_CHANGER ||
           (world->quirks.mbf_things && !is_settled && !ndl_is_sentient(world, object)) ||
           (world->quirks.mbf21_specials &&
            ndl_sector_of(world, object)->special & NDL_SECTOR_KILLS_MONSTERS);
}

// Whatever is added on the way gets its turn in the same tic.
// Vanilla: P_RunThinkers
static inline void run_thinkers(ndl_world *world, bool has_extras)
{
    bool respawn = ndl_monsters_respawn(world);
    uint32_t sector_thinkers_run = 0;
    for (uint32_t i = 0; i < world->thinkers.count;) {
        ndl_make_room(world);
        if (world->fault)
            return;
        // Nothing moves in memory until a thinker is added.
        ndl_object *objects = world->objects.items;
        const uint32_t *slots = world->thinkers.items, count = world->thinkers.count;
        for (; i < count; i++) {
            ndl_object *object = &objects[slots[i]];
            // Most objects are at rest in the middle of a frame, and have only its tics to count.
            if (is_at_rest(object) && !(has_extras && is_unsettled(world, object, slots[i]))) {
                int32_t tics = object->tics;
                object->tics = tics - (tics != -1);
                if (tics == 1)
                    ndl_enter_frame(world, object, world->defs->frames[object->frame].next);
                else if (respawn && tics == -1 && object->flags & NDL_FLAG_COUNTS_AS_KILL)
                    ndl_consider_respawn(world, object);
                else
                    continue;
            } else if (slots[i] == NDL_NEXT_SECTOR_THINKER) {
                ndl_run_sector_thinker(world, sector_thinkers_run++);
            } else {
                run_object(world, object);
            }
            if (world->thinkers.count != count || world->thinkers.items != slots) {
                i++;
                break;
            }
        }
    }
}

// Vanilla: P_Ticker
void ndl_world_run_tic(ndl_world *world)
{
    const ndl_level_line *lines = world->level->lines;
    if (world->has_extras)
        world->probe.ceiling_line =
            world->boom.ceiling_line == NDL_NONE ? NULL : &lines[world->boom.ceiling_line];
    world->frame_budget = FRAMES_PER_TIC;
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        ndl_make_room(world);
        if (is_present(world, i))
            (world->hooks->run_player ? world->hooks->run_player
                                      : ndl_run_player)(world, ndl_player_at(world, i));
    }
    if (world->has_extras || world->quirks.raven_state)
        run_thinkers(world, true);
    else
        run_thinkers(world, false);
    ndl_return_due_item(world);
    if (world->hooks->end_tic)
        world->hooks->end_tic(world);
    if (world->has_extras)
        world->boom.ceiling_line =
            world->probe.ceiling_line ? (uint32_t)(world->probe.ceiling_line - lines) : NDL_NONE;
    world->state.status.time++;
    if (world->rules.mode != NDL_MODE_COOPERATIVE &&
        world->state.status.time == (uint32_t)world->rules.time_limit)
        ndl_exit_level(world, false);
    ndl_tidy_up(world);
}

// Vanilla: G_PlayerFinishLevel
void ndl_world_strip_players(ndl_world *world)
{
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        ndl_player *player = ndl_player_at(world, i);
        if (world->hooks->leave_level && is_present(world, i))
            world->hooks->leave_level(world, player);
        memset(player->powers, 0, sizeof player->powers);
        player->keys = 0;
        player->extra_light = player->damage_count = player->bonus_count = 0;
        ndl_clear_flags(ndl_body_of(world, player), NDL_FLAG_SHADOW);
    }
}

ndl_status ndl_world_health(const ndl_world *world, ndl_error *err)
{
    if (world->fault == NDL_WORLD_SOUND)
        return NDL_OK;
    const ndl_map *map = world->level->map;
    switch (world->fault) {
    case NDL_WORLD_NO_START:
        return NDL_FAIL(err, NDL_ERROR_NOT_FOUND,
                        "%s: %s: there is no start for one of the players", map->path,
                        map->name.text);
    case NDL_WORLD_TOO_MANY_OBJECTS:
        return NDL_FAIL(err, NDL_ERROR_LIMIT,
                        "%s: %s: objects multiply past the limit of %u, or fourfold at once",
                        map->path, map->name.text, NDL_MAX_OBJECTS);
    case NDL_WORLD_ENDLESS_FRAMES:
        return NDL_FAIL(err, NDL_ERROR_LIMIT,
                        "%s: %s: frames lead to each other without end; a DeHackEd patch has a "
                        "loop that takes no time",
                        map->path, map->name.text);
    default:
        return ndl_out_of_memory(err);
    }
}

void ndl_begin_visit(ndl_world *world)
{
    if (++world->visit)
        return;
    memset(world->line_visits.items, 0, world->line_visits.count * sizeof(uint32_t));
    memset(world->sector_visits.items, 0, world->sector_visits.count * sizeof(uint32_t));
    world->visit = 1;
}
