// Deaths that change the map, and the final boss with its cubes.
#include "defs/doom/effects.h"
#include "defs/doom/names.h"
#include "sim/actors/combat.h"
#include "sim/actors/monsters.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/core/random.h"
#include "sim/physics/movement.h"
#include "sim/specials/specials.h"

enum {
    KEEN_DOOR_TAG = 666,
    BLASTS_WEST = UNITS(196), // From the brain.
    BLASTS_EAST = UNITS(320),
    BLASTS_SOUTH = UNITS(320),
    BLAST_SPACING = UNITS(8),
    LOWEST_BLAST = 128, // Meant as units, but taken as 16.16.
};

// The chances in 256 of what a cube becomes.
static const struct {
    ndl_thing_type type;
    int32_t chance;
} cube_contents[] = {
    {NDL_THING_IMP, 50},       {NDL_THING_DEMON, 40},
    {NDL_THING_SPECTRE, 30},   {NDL_THING_PAIN_ELEMENTAL, 10},
    {NDL_THING_CACODEMON, 30}, {NDL_THING_ARCH_VILE, 2},
    {NDL_THING_REVENANT, 10},  {NDL_THING_ARACHNOTRON, 20},
    {NDL_THING_MANCUBUS, 30},  {NDL_THING_HELL_KNIGHT, 24},
    {NDL_THING_BARON, 10},
};

static bool was_last_of_kind(const ndl_world *world, const ndl_object *self)
{
    uint32_t turn = 0;
    for (const ndl_object *other; (other = ndl_next_of_type(world, self->type, &turn));) {
        if (other != self && other->health > 0)
            return false;
    }
    return true;
}

static bool has_survivor(ndl_world *world)
{
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        const ndl_player *player = ndl_player_at(world, i);
        if (player->flags & NDL_PLAYER_PRESENT && player->health > 0)
            return true;
    }
    return false;
}

void ndl_do_boss_death(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    const ndl_level_status *status = &world->state.status;
    const ndl_boss_trigger *trigger = ndl_boss_trigger_of(ndl_edition_of(world), status->episode,
                                                          status->map, (ndl_thing_type)self->type);
    if (trigger && has_survivor(world) && was_last_of_kind(world, self))
        ndl_apply_effect(world, &trigger->effect, trigger->tag, self->sector);
}

void ndl_do_keen_death(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    ndl_clear_flags(self, NDL_FLAG_SOLID);
    if (was_last_of_kind(world, self))
        ndl_apply_effect(world, &(ndl_effect){DOOR_OPEN}, KEEN_DOOR_TAG, self->sector);
}

void ndl_do_list_targets(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)self, (void)row;
    ndl_world_state *state = &world->state;
    state->boss_target_count = state->next_boss_target = 0;
    uint32_t turn = 0;
    for (const ndl_object *target;
         state->boss_target_count < NDL_BOSS_TARGET_LIMIT &&
         (target = ndl_next_of_type(world, NDL_THING_BOSS_TARGET, &turn));)
        state->boss_targets[state->boss_target_count++] = ndl_slot_of(world, target);
    if (ndl_next_of_type(world, NDL_THING_BOSS_TARGET, &turn))
        ndl_note_overrun(world, NDL_OVERRUN_BOSS_TARGETS);
}

// A cube counts the frames to its target by the way north or south alone.
void ndl_do_shoot_cube(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    ndl_world_state *state = &world->state;
    state->carried.cube_parity = !state->carried.cube_parity;
    if (world->rules.skill <= NDL_SKILL_EASY && !state->carried.cube_parity)
        return;
    if (!state->boss_target_count) {
        ndl_note_overrun(world, NDL_OVERRUN_BOSS_TARGETS);
        return;
    }
    const ndl_object *target = ndl_object_in(world, state->boss_targets[state->next_boss_target]);
    state->next_boss_target = (state->next_boss_target + 1) % state->boss_target_count;
    ndl_object *cube = ndl_launch_at(world, self, target, NDL_THING_BOSS_CUBE);
    cube->target = ndl_slot_of(world, target);
    cube->reaction = ndl_quotient(ndl_quotient(target->y - self->y, cube->mom_y),
                                  world->defs->frames[cube->frame].tics);
    ndl_sound_from(world, NULL, NDL_SOUND_BOSPIT);
}

static uint32_t random_cube_content(ndl_world *world)
{
    size_t i = 0;
    for (int32_t draw = ndl_random(world); draw >= cube_contents[i].chance; i++)
        draw -= cube_contents[i].chance;
    return cube_contents[i].type;
}

void ndl_do_fly_cube(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    if (--self->reaction)
        return;
    const ndl_object *spot = ndl_object_in(world, self->target);
    ndl_sound_from(world, ndl_spawn(world, NDL_THING_SPAWN_FIRE, spot->x, spot->y, spot->z),
                   NDL_SOUND_TELEPT);
    ndl_object *monster = ndl_spawn(world, random_cube_content(world), spot->x, spot->y, spot->z);
    if (ndl_find_player(world, monster))
        ndl_enter_frame(world, monster, ndl_def_of(world, monster)->see_frame);
    ndl_force_move(world, monster, monster->x, monster->y);
    ndl_remove(world, self);
}

static void spawn_blast(ndl_world *world, ndl_fixed x, ndl_fixed y)
{
    ndl_object *blast =
        ndl_spawn(world, NDL_THING_ROCKET, x, y, LOWEST_BLAST + ndl_random(world) * UNITS(2));
    blast->mom_z = ndl_random(world) * (NDL_UNIT / 128);
    ndl_enter_frame(world, blast, FRAME_BOSS_BLAST_1);
    ndl_hasten(world, blast, 7);
}

void ndl_do_wall_of_blasts(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    for (ndl_fixed east = -BLASTS_WEST; east < BLASTS_EAST; east += BLAST_SPACING)
        spawn_blast(world, self->x + east, self->y - BLASTS_SOUTH);
}

void ndl_do_another_blast(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    spawn_blast(world, self->x + ndl_spread(world) * (NDL_UNIT / 32), self->y);
}

void ndl_do_end_level(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)self, (void)row;
    ndl_exit_level(world, false);
}
