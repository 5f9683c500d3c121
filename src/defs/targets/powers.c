#include "defs/targets/powers.h"

#include "defs/defs.h"
#include "defs/heretic/names.h"
#include "defs/targets/rows.h"

typedef struct traits {
    bool is_known;
    bool is_inert; // It has no code pointer, and never enters the frame that removes it.
    bool waits;
    uint32_t keys, powers;
} traits;

// A walk through all the frames that can follow some first ones.
typedef struct frame_walk {
    const ndl_defs *defs;
    const ndl_game_def *game;
    uint32_t *stamps, stamp;
    // Each is a frame, doubled, plus 1 if the thing that enters it can be picked up.
    uint32_t *pending, pending_count;
    traits found;
} frame_walk;

static void add_frame(frame_walk *w, uint32_t frame, bool is_pickup)
{
    uint32_t entry = 2 * frame + is_pickup;
    if (!frame || frame >= w->defs->frame_count || w->stamps[entry] == w->stamp)
        return;
    w->stamps[entry] = w->stamp;
    w->pending[w->pending_count++] = entry;
}

static void add_frames_of(frame_walk *w, uint32_t type)
{
    if (!type || type >= w->defs->thing_count)
        return;
    const ndl_thing_def *def = &w->defs->things[type];
    const uint32_t firsts[] = {def->spawn_frame, def->see_frame,     def->pain_frame,
                               def->melee_frame, def->missile_frame, def->death_frame,
                               def->gib_frame,   def->raise_frame};
    for (size_t i = 0; i < NDL_COUNT(firsts); i++)
        add_frame(w, firsts[i], def->flags & NDL_FLAG_SPECIAL);
}

static void add_spawned(frame_walk *w, int32_t type)
{
    if (type > 0 && (uint32_t)type < w->defs->thing_count &&
        w->defs->things[type].flags & NDL_FLAG_SHOOTABLE)
        w->found.powers |= NDL_POWER_SPAWN_MONSTERS;
    add_frames_of(w, (uint32_t)type);
}

static bool jumps_to_first_argument(ndl_action action)
{
    return action == NDL_ACTION_HEAL_CHASE ||
           (action >= NDL_ACTION_JUMP_IF_HEALTH_BELOW && action <= NDL_ACTION_JUMP_IF_FLAGS_SET) ||
           action == NDL_ACTION_WEAPON_JUMP ||
           (action >= NDL_ACTION_JUMP_IF_NO_AMMO && action <= NDL_ACTION_GUN_FLASH_TO);
}

static void follow_action(frame_walk *w, const ndl_frame_def *frame, bool is_pickup)
{
    if (jumps_to_first_argument(frame->action))
        add_frame(w, (uint32_t)frame->args[0], is_pickup);
    switch ((uint32_t)frame->action) {
    case NDL_ACTION_BRAIN_DEATH:
        w->found.powers |= NDL_POWER_EXIT;
        break;
    case NDL_ACTION_KEEN_DEATH:
        w->found.powers |= NDL_POWER_KEEN_DOOR;
        break;
    case NDL_ACTION_BOSS_DEATH:
    case H_DO_BOSS_DEATH:
        w->found.powers |= NDL_POWER_BOSS_DEATH;
        break;
    case NDL_ACTION_VILE_BLAST:
        w->found.powers |= NDL_POWER_VILE_JUMP | NDL_POWER_EXPLODE;
        break;
    case NDL_ACTION_SHOOT_CUBE:
        w->found.powers |= NDL_POWER_SHOOT_CUBES | NDL_POWER_SPAWN_MONSTERS | NDL_POWER_VILE_JUMP;
        break;
    case NDL_ACTION_EXPLODE:
    case NDL_ACTION_DETONATE:
    case NDL_ACTION_MUSHROOM:
    case NDL_ACTION_RADIUS_DAMAGE:
    case H_DO_EXPLODE:
    case H_DO_MAKE_POD:
    case H_DO_VOLCANO_BLAST:
        w->found.powers |= NDL_POWER_EXPLODE;
        break;
    case NDL_ACTION_SPIT_SOUL:
    case NDL_ACTION_BURST_INTO_SOULS:
        add_spawned(w, NDL_THING_LOST_SOUL);
        break;
    case NDL_ACTION_SPAWN:
        add_spawned(w, frame->weapon_x);
        break;
    case NDL_ACTION_SPAWN_OBJECT:
    case NDL_ACTION_MONSTER_PROJECTILE:
    case NDL_ACTION_WEAPON_PROJECTILE:
        add_spawned(w, frame->args[0]);
        break;
    case NDL_ACTION_RANDOM_JUMP:
        add_frame(w, (uint32_t)frame->weapon_x, is_pickup);
        break;
    case NDL_ACTION_LINE_EFFECT:
        w->found.powers |= NDL_POWER_ANY_SPECIAL;
        break;
    case H_DO_HEAD_ATTACK: // Its whirlwind lifts a player, and it drops eggs.
        w->found.powers |= NDL_POWER_VILE_JUMP | NDL_POWER_CHICKEN;
        break;
    case H_DO_SORCERER_RISE:
        add_spawned(w, H_SORCERER);
        break;
    case H_DO_SOR2_DTH_INIT:
        w->found.powers |= NDL_POWER_MASSACRE;
        break;
    default:
        break;
    }
}

static void begin_walk(frame_walk *w)
{
    w->stamp++;
    w->found = (traits){.is_known = true, .is_inert = true};
}

static traits finish_walk(frame_walk *w)
{
    while (w->pending_count) {
        uint32_t entry = w->pending[--w->pending_count];
        const ndl_frame_def *frame = &w->defs->frames[entry / 2];
        // No unpatched ornament has an action that takes it away.
        w->found.is_inert &=
            !(frame->action && w->game->takes_patches) && (frame->next || frame->tics < 0);
        w->found.keys |= entry % 2 ? ndl_key_of_sprite(w->game, frame->sprite) : 0;
        follow_action(w, frame, entry % 2);
        if (frame->tics >= 0)
            add_frame(w, frame->next, entry % 2);
    }
    return w->found;
}

static bool only_looks(const ndl_defs *defs, uint32_t type)
{
    enum { LONGEST_LOOP = 64 };
    uint32_t frame = defs->things[type].spawn_frame;
    for (int i = 0; i < LONGEST_LOOP && frame; i++) {
        const ndl_frame_def *def = &defs->frames[frame];
        if (def->action && def->action != NDL_ACTION_LOOK)
            return false;
        frame = def->tics < 0 ? frame : def->next;
    }
    return frame && !(defs->things[type].flags & NDL_FLAG_NO_CLIP);
}

static traits traits_of_type(frame_walk *w, uint32_t type)
{
    begin_walk(w);
    add_frames_of(w, type);
    add_frames_of(w, w->defs->things[type].dropped_item);
    w->found.powers |= type == w->game->egg ? NDL_POWER_CHICKEN : 0;
    w->found.waits = only_looks(w->defs, type);
    return finish_walk(w);
}

// The game spawns these of its own accord, or for any attack.
static traits traits_of_player(frame_walk *w)
{
    const ndl_defs *defs = w->defs;
    begin_walk(w);
    for (uint32_t type = NDL_THING_PLAYER; type < w->game->thing_count && w->game->takes_patches;
         type++)
        if (type == NDL_THING_PLAYER || w->game->things[type].map_number < 0)
            add_frames_of(w, type);
    for (const ndl_weapon_def *weapon = defs->weapons; weapon < defs->weapons + NDL_WEAPON_COUNT;
         weapon++) {
        const uint32_t firsts[] = {weapon->raise_frame, weapon->lower_frame, weapon->ready_frame,
                                   weapon->fire_frame, weapon->flash_frame};
        for (size_t i = 0; i < NDL_COUNT(firsts); i++)
            add_frame(w, firsts[i], false);
    }
    traits found = finish_walk(w);
    found.powers &= ~(uint32_t)NDL_POWER_EXPLODE; // Rockets do, but not where a start is.
    return found;
}

void ndl_find_powers(ndl_arena *scratch, const ndl_defs *defs, ndl_thing_meaning *things,
                     uint32_t count)
{
    enum {
        CAN_GO = NDL_FLAG_SHOOTABLE | NDL_FLAG_SPECIAL | NDL_FLAG_NO_BLOCKMAP | NDL_FLAG_MISSILE
    };
    frame_walk w = {.defs = defs,
                    .game = ndl_game_of_defs(defs),
                    .stamps = NDL_NEW(scratch, uint32_t, 2 * (size_t)defs->frame_count),
                    .pending = NDL_NEW(scratch, uint32_t, 2 * (size_t)defs->frame_count)};
    traits *known = NDL_NEW(scratch, traits, defs->thing_count);
    for (ndl_thing_meaning *thing = things; thing < things + count && !scratch->failed; thing++) {
        bool is_start = ndl_is_start(thing);
        if (!is_start && !thing->type)
            continue;
        traits *own = &known[is_start ? NDL_THING_NONE : thing->type];
        if (!own->is_known)
            *own = is_start ? traits_of_player(&w) : traits_of_type(&w, thing->type);
        thing->keys |= own->keys;
        thing->powers = own->powers;
        thing->waits = own->waits;
        // A crusher turns whatever has no health into gibs.
        thing->is_fixture = !is_start && own->is_inert && defs->things[thing->type].health > 0 &&
                            (thing->flags & (NDL_FLAG_SOLID | CAN_GO)) == NDL_FLAG_SOLID;
    }
}
