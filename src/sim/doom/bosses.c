// Deaths that change the map, and the final boss with its cubes.
#include "defs/doom/effects.h"
#include "defs/doom/names.h"
#include "sim/actors/combat.h"
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/core/random.h"
#include "sim/doom/doom.h"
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
    uint32_t place = 0;
    for (const ndl_object *other; (other = ndl_next_of_type(world, self->type, &place));) {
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

static void run_boss_actions(ndl_world *world, ndl_object *self, const ndl_campaign_map *entry)
{
    bool is_due = false;
    for (uint32_t i = 0; i < entry->boss_action_count; i++) {
        const ndl_boss_action *action = &entry->boss_actions[i];
        if (action->type != self->type)
            continue;
        if (!is_due && !(is_due = has_survivor(world) && was_last_of_kind(world, self)))
            return;
        ndl_run_stray_special(world, self, action->special, action->tag, true);
    }
}

// Vanilla: A_BossDeath
void ndl_do_boss_death(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    const ndl_campaign_map *entry = world->level->source.campaign;
    if (entry && entry->has_boss_actions) {
        run_boss_actions(world, self, entry);
        return;
    }
    const ndl_level_status *status = &world->state.status;
    const ndl_boss_trigger *trigger = ndl_profile_boss_trigger(
        world->profile, status->episode, status->map, self->type, ndl_flags2_of(world, self));
    if (trigger && has_survivor(world) && was_last_of_kind(world, self))
        ndl_apply_effect(world, &trigger->effect, ndl_aim_at_tag(trigger->tag, self->sector));
}

// Vanilla: A_KeenDie
void ndl_do_keen_death(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    ndl_clear_flags(self, NDL_FLAG_SOLID);
    if (was_last_of_kind(world, self))
        ndl_apply_effect(world, &(ndl_effect){DOOR_OPEN},
                         ndl_aim_at_tag(KEEN_DOOR_TAG, self->sector));
}

// Boom: P_SpawnBrainTargets
void ndl_start_doom_level(ndl_world *world)
{
    if (!world->quirks.early_boss_targets || !ndl_has_doom2_things(world->profile))
        return;
    world->state.carried.cube_parity = 0;
    uint32_t place = 0;
    for (const ndl_object *target;
         (target = ndl_next_of_type(world, NDL_THING_BOSS_TARGET, &place));)
        NDL_APPEND(world, world->all_boss_targets, ndl_slot_of(world, target));
}

// Vanilla: A_BrainAwake
void ndl_do_list_targets(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)self, (void)row;
    if (world->quirks.early_boss_targets)
        return;
    ndl_world_state *state = &world->state;
    state->boss_target_count = state->next_boss_target = 0;
    uint32_t place = 0;
    for (const ndl_object *target;
         state->boss_target_count < NDL_BOSS_TARGET_LIMIT &&
         (target = ndl_next_of_type(world, NDL_THING_BOSS_TARGET, &place));)
        state->boss_targets[state->boss_target_count++] = ndl_slot_of(world, target);
    if (ndl_next_of_type(world, NDL_THING_BOSS_TARGET, &place))
        ndl_note_overrun(world, NDL_OVERRUN_BOSS_TARGETS);
}

// A cube counts the frames to its target by the way north or south alone.
// Vanilla: A_BrainSpit
void ndl_do_shoot_cube(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    ndl_world_state *state = &world->state;
    bool is_early = world->quirks.early_boss_targets;
    const uint32_t *targets = is_early ? world->all_boss_targets.items : state->boss_targets;
    uint32_t count = is_early ? world->all_boss_targets.count : state->boss_target_count;
    state->carried.cube_parity = !state->carried.cube_parity;
    if (world->rules.skill <= NDL_SKILL_EASY && !state->carried.cube_parity)
        return;
    if (!count) {
        ndl_note_overrun(world, NDL_OVERRUN_BOSS_TARGETS);
        return;
    }
    const ndl_object *target = ndl_object_in(world, targets[state->next_boss_target % count]);
    state->next_boss_target = (state->next_boss_target + 1) % count;
    ndl_object *cube = ndl_launch_at(world, self, target, NDL_THING_BOSS_CUBE);
    cube->target = ndl_slot_of(world, target);
    cube->reaction = ndl_quotient(ndl_quotient(target->y - self->y, cube->mom_y),
                                  world->defs->frames[cube->frame].tics);
    if (is_early) // Boom keeps it in 16 bits.
        cube->reaction = (int16_t)cube->reaction;
    ndl_take_side(cube, self);
    ndl_file_object(world, cube);
    ndl_sound_from(world, NULL, NDL_SOUND_BOSPIT);
}

static uint32_t random_cube_content(ndl_world *world)
{
    size_t i = 0;
    for (int32_t left = ndl_random(world, NDL_PR_CUBE); left >= cube_contents[i].chance; i++)
        left -= cube_contents[i].chance;
    return cube_contents[i].type;
}

// Vanilla: A_SpawnFly
void ndl_do_fly_cube(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    if (--self->reaction)
        return;
    const ndl_object *spot = ndl_object_in(world, self->target);
    ndl_sound_from(world, ndl_spawn(world, NDL_THING_SPAWN_FIRE, spot->x, spot->y, spot->z),
                   NDL_SOUND_TELEPT);
    ndl_object *monster = ndl_spawn(world, random_cube_content(world), spot->x, spot->y, spot->z);
    ndl_take_side(monster, self);
    ndl_file_object(world, monster);
    if (ndl_look_for_targets(world, monster, true))
        ndl_enter_frame(world, monster, ndl_def_of(world, monster)->see_frame);
    ndl_force_move(world, monster, monster->x, monster->y, true);
    ndl_remove(world, self);
}

static void spawn_blast(ndl_world *world, ndl_fixed x, ndl_fixed y, ndl_random_class use)
{
    ndl_object *blast =
        ndl_spawn(world, NDL_THING_ROCKET, x, y, LOWEST_BLAST + ndl_random(world, use) * UNITS(2));
    blast->mom_z = ndl_random(world, use) * (NDL_UNIT / 128);
    ndl_enter_frame(world, blast, FRAME_BOSS_BLAST_1);
    ndl_hasten(world, blast, 7, use);
}

// Vanilla: A_BrainScream
void ndl_do_wall_of_blasts(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    for (ndl_fixed east = -BLASTS_WEST; east < BLASTS_EAST; east += BLAST_SPACING)
        spawn_blast(world, self->x + east, self->y - BLASTS_SOUTH, NDL_PR_BRAIN_SCREAM);
}

// Vanilla: A_BrainExplode
void ndl_do_another_blast(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)row;
    spawn_blast(world, self->x + ndl_spread(world, NDL_PR_BRAIN_BLAST) * (NDL_UNIT / 32), self->y,
                NDL_PR_BRAIN_BLAST);
}

// Vanilla: A_BrainDie
void ndl_do_end_level(ndl_world *world, ndl_object *self, const ndl_action_row *row)
{
    (void)self, (void)row;
    ndl_exit_level(world, false);
}
