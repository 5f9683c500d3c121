// Setting off a linedef's special by crossing, using or shooting it.
#include "sim/core/events.h"
#include "sim/core/objects.h"
#include "sim/specials/movers.h"
#include "sim/specials/specials.h"

// Other missiles count as monsters, so a revenant's can start a lift.
static const bool crosses_unnoticed[NDL_THING_TYPE_COUNT] = {
    [NDL_THING_ROCKET] = true,
    [NDL_THING_PLASMA_BALL] = true,
    [NDL_THING_BFG_BALL] = true,
    [NDL_THING_IMP_FIREBALL] = true,
    [NDL_THING_CACODEMON_FIREBALL] = true,
    [NDL_THING_BARON_FIREBALL] = true,
};

// The line's special, if this object may set it off.
static const ndl_line_special *special_for(const ndl_world *world, uint32_t line,
                                           const ndl_object *object)
{
    const ndl_line_special *special =
        ndl_line_special_of(NDL_SPECIALS_DOOM, world->line_specials.items[line]);
    ndl_users excluded = object->player != NDL_NONE ? NDL_MONSTERS_ONLY : NDL_PLAYERS_ONLY;
    return special && special->users != excluded ? special : NULL;
}

static bool apply(ndl_world *world, uint32_t number, const ndl_line_special *special)
{
    const ndl_level_line *line = &world->level->lines[number];
    return ndl_apply_effect(world, &special->effect, line->tag, line->front);
}

static void spend(ndl_world *world, uint32_t line, const ndl_line_special *special)
{
    if (!special->repeats)
        world->line_specials.items[line] = 0;
}

// A line that works once is spent even if nothing comes of it.
void ndl_cross_line(ndl_world *world, uint32_t line, ndl_object *object, bool from_behind)
{
    const ndl_line_special *special = special_for(world, line, object);
    if (!special || special->trigger != NDL_TRIGGER_WALK ||
        (object->type < NDL_COUNT(crosses_unnoticed) && crosses_unnoticed[object->type]))
        return;
    if (special->effect.kind != NDL_EFFECT_TELEPORT)
        apply(world, line, special);
    else if (!from_behind && !(object->flags & NDL_FLAG_MISSILE))
        ndl_teleport(world, object, world->level->lines[line].tag);
    spend(world, line, special);
}

void ndl_shoot_line(ndl_world *world, uint32_t line, ndl_object *shooter)
{
    const ndl_line_special *special = special_for(world, line, shooter);
    if (!special || special->trigger != NDL_TRIGGER_GUN)
        return;
    apply(world, line, special);
    spend(world, line, special);
    ndl_flip_switch(world, line, special->repeats);
}

static bool unlocks(ndl_world *world, const ndl_player *player, const ndl_line_special *special)
{
    static const char *const demands[][2] = {
        // For a switch, and for a door.
        [NDL_KEY_BLUE] = {"PD_BLUEO", "PD_BLUEK"},
        [NDL_KEY_YELLOW] = {"PD_YELLOWO", "PD_YELLOWK"},
        [NDL_KEY_RED] = {"PD_REDO", "PD_REDK"},
    };
    if (special->key == NDL_KEY_NONE)
        return true;
    if (!player)
        return false;
    if (player->keys & (NDL_KEYCARD(special->key) | NDL_SKULL_KEY(special->key)))
        return true;
    ndl_tell(world, player, demands[special->key][special->trigger == NDL_TRIGGER_MANUAL]);
    ndl_sound_from(world, NULL, NDL_SOUND_OOF);
    return false;
}

static void work_door(ndl_world *world, uint32_t line, const ndl_line_special *special,
                      bool is_player)
{
    uint32_t behind = world->level->lines[line].back;
    if (behind == NDL_NONE) {
        ndl_note_overrun(world, NDL_OVERRUN_ONE_SIDED_DOOR);
        return;
    }
    ndl_work_door(world, behind, &special->effect, is_player);
    spend(world, line, special);
}

bool ndl_use_line(ndl_world *world, uint32_t line, ndl_object *user)
{
    const ndl_line_special *special = special_for(world, line, user);
    const ndl_player *player = ndl_player_of(world, user);
    if (!special ||
        (special->trigger != NDL_TRIGGER_SWITCH && special->trigger != NDL_TRIGGER_MANUAL) ||
        (!player && world->level->lines[line].flags & NDL_LINE_SECRET))
        return false;
    if (!unlocks(world, player, special))
        return true;
    if (special->trigger == NDL_TRIGGER_MANUAL) {
        work_door(world, line, special, player);
    } else if (apply(world, line, special)) {
        spend(world, line, special);
        ndl_flip_switch(world, line, special->repeats);
    }
    return true;
}
