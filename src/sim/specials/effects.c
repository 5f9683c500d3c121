// Sending each kind of effect and thinker to the code that carries it out.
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
    } else if (thinker->kind >= NDL_THINKER_BLINK) {
        ndl_run_lighting(world, thinker);
    } else if (thinker->kind != NDL_THINKER_FINISHED) {
        ndl_run_mover(world, number);
    }
}

// Starting a perpetual mover also restarts any that were halted.
static bool start_movers(ndl_world *world, const ndl_effect *effect, int32_t tag, uint32_t model)
{
    if (effect->motion == NDL_MOTION_PERPETUAL)
        ndl_halt_movers(world,
                        effect->kind == NDL_EFFECT_LIFT ? NDL_THINKER_LIFT : NDL_THINKER_CEILING,
                        tag, false);
    bool started = false;
    FOR_EACH_TAGGED(sector, world->level, tag)
    {
        if (world->sectors.items[sector].mover == NDL_NONE) {
            ndl_start_mover(world, sector, effect, model);
            started = true;
        }
    }
    return started;
}

bool ndl_apply_effect(ndl_world *world, const ndl_effect *effect, int32_t tag, uint32_t model)
{
    switch (effect->kind) {
    case NDL_EFFECT_DOOR:
    case NDL_EFFECT_CEILING:
    case NDL_EFFECT_FLOOR:
    case NDL_EFFECT_LIFT:
        return start_movers(world, effect, tag, model);
    case NDL_EFFECT_STAIRS:
        return ndl_build_stairs(world, effect, tag);
    case NDL_EFFECT_DONUT:
        return ndl_start_donut(world, effect, tag);
    case NDL_EFFECT_STOP_LIFT:
    case NDL_EFFECT_STOP_CRUSHER:
        ndl_halt_movers(
            world, effect->kind == NDL_EFFECT_STOP_LIFT ? NDL_THINKER_LIFT : NDL_THINKER_CEILING,
            tag, true);
        return true;
    case NDL_EFFECT_LIGHT:
    case NDL_EFFECT_BRIGHTEST_LIGHT:
    case NDL_EFFECT_DIMMEST_LIGHT:
    case NDL_EFFECT_STROBE:
        ndl_change_lights(world, effect, tag);
        return true;
    case NDL_EFFECT_EXIT:
    case NDL_EFFECT_SECRET_EXIT:
        ndl_exit_level(world, effect->kind == NDL_EFFECT_SECRET_EXIT);
        return true;
    default:
        return false;
    }
}

// A special is cleared once its work is started, unless it also acts on players.
void ndl_start_sector_specials(ndl_world *world)
{
    for (uint32_t i = 0; i < world->sectors.count; i++) {
        ndl_sector_state *sector = &world->sectors.items[i];
        const ndl_sector_special *special =
            ndl_sector_special_of(NDL_SPECIALS_DOOM, sector->special);
        if (!special)
            continue;
        ndl_start_lighting(world, i, special);
        if (special->door_delay)
            ndl_start_timed_door(world, i, special);
        world->state.status.secrets += special->is_secret;
        if (!special->damage && !special->is_secret)
            sector->special = 0;
    }
}
