// Sending each kind of effect and thinker to the code that carries it out.
#include "defs/boom/specials.h"
#include "sim/specials/movers.h"
#include "sim/specials/specials.h"

uint32_t ndl_add_sector_thinker(ndl_world *world, ndl_sector_thinker thinker)
{
    uint32_t number = world->sector_thinkers.count;
    if (!NDL_RESERVE(world->sector_thinkers.items, world->sector_thinkers.capacity, number + 1U) ||
        !NDL_RESERVE(world->thinkers.items, world->thinkers.capacity, world->thinkers.count + 1U)) {
        world->fault = NDL_WORLD_OUT_OF_MEMORY;
        return NDL_NONE;
    }
    world->sector_thinkers.items[world->sector_thinkers.count++] = thinker;
    world->thinkers.items[world->thinkers.count++] = NDL_NEXT_SECTOR_THINKER;
    return number;
}

void ndl_finish_sector_thinker(ndl_world *world, ndl_sector_thinker *thinker)
{
    thinker->kind = NDL_THINKER_FINISHED;
    world->has_spent_thinkers = true;
}

bool ndl_has_sector_thinkers(const ndl_world *world, ndl_thinker_kind kind, uint32_t traits,
                             uint32_t count)
{
    for (uint32_t i = world->sector_thinkers.count; count && i-- > 0;)
        count -= world->sector_thinkers.items[i].kind == kind &&
                 (world->sector_thinkers.items[i].traits & traits) == traits;
    return !count;
}

void ndl_run_sector_thinker(ndl_world *world, uint32_t number)
{
    ndl_sector_thinker *thinker = &world->sector_thinkers.items[number];
    if (thinker->kind == NDL_THINKER_BUTTON) {
        ndl_run_button(world, thinker);
    } else if (thinker->kind == NDL_THINKER_FORCES) {
        ndl_run_forces(world);
    } else if (thinker->kind >= NDL_THINKER_BLINK && thinker->kind <= NDL_THINKER_FIRE) {
        ndl_run_lighting(world, thinker);
    } else if (thinker->kind != NDL_THINKER_FINISHED) {
        ndl_run_mover(world, number);
    }
}

// Starting a perpetual mover also restarts any that were halted. For Boom that is a success in a
// crusher, but not in a lift.
static bool start_movers(ndl_world *world, const ndl_effect *effect, ndl_effect_target target)
{
    bool is_ceiling = effect->kind == NDL_EFFECT_DOOR || effect->kind == NDL_EFFECT_CEILING;
    bool started = effect->kind == NDL_EFFECT_TOGGLE;
    if (effect->motion == NDL_MOTION_PERPETUAL || started) {
        bool wakes = ndl_halt_movers(world, is_ceiling ? NDL_THINKER_CEILING : NDL_THINKER_LIFT,
                                     target.tag, false);
        started |= wakes && is_ceiling && world->quirks.spends_on_success;
    }
    FOR_EACH_AFFECTED(sector, world, target)
    {
        if (ndl_is_moving(world, sector, is_ceiling) ||
            (effect->kind == NDL_EFFECT_ELEVATOR && ndl_is_moving(world, sector, true)))
            continue;
        ndl_start_mover(world, sector, effect, target);
        started = true;
    }
    return started;
}

// Boom: EV_DoChange
static bool change_floors(ndl_world *world, const ndl_effect *effect, ndl_effect_target target)
{
    ndl_sector_state *sectors = world->sectors.items;
    FOR_EACH_AFFECTED(sector, world, target)
    {
        uint32_t model = effect->has_numeric_model
                             ? ndl_find_model(world, sector, sectors[sector].floor, false)
                             : target.front;
        if (model != NDL_NONE) {
            sectors[sector].floor_flat = sectors[model].floor_flat;
            sectors[sector].special = sectors[model].special;
        }
    }
    return ndl_next_affected(world, target, 0) != NDL_NONE;
}

// Vanilla: EV_DoDoor, EV_DoFloor, EV_DoCeiling, EV_DoPlat
bool ndl_apply_effect(ndl_world *world, const ndl_effect *effect, ndl_effect_target target)
{
    switch (effect->kind) {
    case NDL_EFFECT_DOOR:
    case NDL_EFFECT_CEILING:
    case NDL_EFFECT_FLOOR:
    case NDL_EFFECT_LIFT:
    case NDL_EFFECT_ELEVATOR:
    case NDL_EFFECT_TOGGLE:
        return start_movers(world, effect, target);
    case NDL_EFFECT_CHANGE:
        return change_floors(world, effect, target);
    case NDL_EFFECT_STAIRS:
        return ndl_build_stairs(world, effect, target);
    case NDL_EFFECT_DONUT:
        return ndl_start_donut(world, effect, target);
    case NDL_EFFECT_STOP_LIFT:
        ndl_halt_movers(world, NDL_THINKER_LIFT, target.tag, true);
        return true;
    case NDL_EFFECT_STOP_CRUSHER:
        return ndl_halt_movers(world, NDL_THINKER_CEILING, target.tag, true);
    case NDL_EFFECT_LIGHT:
    case NDL_EFFECT_BRIGHTEST_LIGHT:
    case NDL_EFFECT_DIMMEST_LIGHT:
    case NDL_EFFECT_STROBE:
        ndl_change_lights(world, effect, target.tag);
        return true;
    case NDL_EFFECT_EXIT:
    case NDL_EFFECT_SECRET_EXIT:
        ndl_exit_level(world, effect->kind == NDL_EFFECT_SECRET_EXIT);
        return true;
    default:
        return false;
    }
}

// What is left of a special once its light or its door has been started.
static int32_t remainder_of(const ndl_world *world, int32_t number,
                            const ndl_sector_special *special)
{
    if (special->door_delay)
        return number & (NDL_SECTOR_SECRET | NDL_SECTOR_FRICTION | NDL_SECTOR_PUSHERS);
    if (special->lighting == NDL_LIGHTING_STEADY)
        return number;
    bool is_hurtful_strobe = (number & NDL_SECTOR_ORIGINAL) == NDL_SECTOR_HURTFUL_STROBE;
    if (is_hurtful_strobe && !world->quirks.boom_specials)
        return number;
    return (number & ~NDL_SECTOR_ORIGINAL) | (is_hurtful_strobe ? NDL_SECTOR_DAMAGE : 0);
}

// Vanilla: P_SpawnSpecials
void ndl_start_sector_specials(ndl_world *world)
{
    for (uint32_t i = 0; i < world->sectors.count; i++) {
        ndl_sector_state *sector = &world->sectors.items[i];
        if (!sector->special)
            continue;
        ndl_sector_special special = ndl_profile_sector_special(world->profile, sector->special);
        ndl_start_lighting(world, i, &special);
        if (special.door_delay)
            ndl_start_timed_door(world, i, &special);
        world->state.status.secrets += special.is_secret;
        sector->special = remainder_of(world, sector->special, &special);
    }
}
