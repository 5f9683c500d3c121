// The ordinary monsters, chickens, and what all bodies do as they die.
#include "sim/actors/monsters.h"
#include "sim/core/spawn.h"
#include "sim/heretic/heretic.h"
#include "sim/specials/specials.h"

enum { CHICKEN_TICS = SECONDS(40), CHICKEN_RETRY_TICS = SECONDS(5), DIVE_SPEED = UNITS(12) };

// Heretic: A_Chase
void ndl_heretic_chase(ndl_world *world, ndl_object *self)
{
    if (world->rules.skill == NDL_SKILL_NIGHTMARE)
        self->tics = NDL_MAX(self->tics - self->tics / 2, 3);
    ndl_do_chase(world, self, NULL);
}

void ndl_heretic_growl(ndl_world *world, const ndl_object *monster)
{
    const ndl_thing_def *def = ndl_def_of(world, monster);
    bool calls = monster->type == H_DISCIPLE && h_random(world) < 128;
    ndl_sound_from(world, monster->type == H_SORCERER ? NULL : monster,
                   calls ? def->see_sound : def->active_sound);
}

static void cry_in_pain(ndl_world *world, ndl_object *self)
{
    ndl_sound_from(world, self, ndl_def_of(world, self)->pain_sound);
}

// A player's `a` is the damage that killed it.
static void scream(ndl_world *world, ndl_object *self)
{
    uint32_t sound = ndl_def_of(world, self)->death_sound;
    if (self->type == H_PLAYER)
        sound = ndl_raven_of(world, self)->a < 10 ? H_SOUND_PLRWDTH
                : self->health > -50              ? sound
                : self->health > -100             ? H_SOUND_PLRCDTH
                                                  : H_SOUND_GIBDTH;
    bool is_loud = self->type == H_CHICKEN_PLAYER || ndl_has(world, self, NDL_RAVEN_BOSS);
    ndl_sound_from(world, is_loud ? NULL : self, sound);
}

// Heretic: A_NoBlocking, P_DropItem
static void fall(ndl_world *world, ndl_object *self)
{
    static const struct drop {
        uint8_t monster, item, amount, chance;
    } drops[] = {
        {H_GOLEM, H_WAND_AMMO, 3, 84},
        {H_NITROGOLEM, H_WAND_AMMO, 3, 84},
        {H_GHOST_GOLEM, H_WAND_AMMO, 3, 84},
        {H_GHOST_NITROGOLEM, H_WAND_AMMO, 3, 84},
        {H_WEREDRAGON, H_CROSSBOW_AMMO, 10, 84},
        {H_OPHIDIAN, H_PHOENIX_AMMO, 5, 84},
        {H_LICH, H_CLAW_AMMO, 10, 84},
        {H_LICH, H_EGG, 0, 51},
        {H_SABRECLAW, H_HELLSTAFF_AMMO, 20, 84},
        {H_DISCIPLE, H_CLAW_AMMO, 10, 84},
        {H_DISCIPLE, H_TOME, 0, 4},
        {H_WARRIOR, H_CROSSBOW_AMMO, 5, 84},
        {H_GHOST_WARRIOR, H_CROSSBOW_AMMO, 5, 84},
        {H_MAULOTAUR, H_URN, 0, 51},
        {H_MAULOTAUR, H_PHOENIX_AMMO, 10, 84},
    };
    ndl_clear_flags(self, NDL_FLAG_SOLID);
    for (const struct drop *drop = drops; drop < drops + NDL_COUNT(drops); drop++) {
        if (drop->monster != self->type || h_random(world) > drop->chance)
            continue;
        ndl_object *item =
            h_scatter(world, h_spawn_at(world, drop->item, self, self->height >> 1), 8);
        item->mom_z = UNITS(5) + (h_random(world) << 10);
        item->flags |= NDL_FLAG_DROPPED;
        item->health = drop->amount;
    }
}

// ---- Gargoyles ----

static void dive(ndl_world *world, ndl_object *self)
{
    const ndl_object *target = h_target_of(world, self);
    if (!target || h_random(world) > 64) {
        ndl_enter_frame(world, self, ndl_def_of(world, self)->see_frame);
        return;
    }
    self->flags |= NDL_FLAG_SKULL_FLY;
    ndl_sound_from(world, self, ndl_def_of(world, self)->attack_sound);
    ndl_face(world, self, target);
    ndl_halt(self);
    ndl_push(self, DIVE_SPEED, self->angle);
    self->mom_z =
        ndl_climb_rate(self, target, target->z + (target->height >> 1) - self->z, DIVE_SPEED);
}

static void drop_from_air(ndl_world *world, ndl_object *self)
{
    ndl_clear_flags(self, NDL_FLAG_SOLID | NDL_FLAG_NO_GRAVITY);
    ndl_set_raven(world, self, NDL_RAVEN_WADES, true);
    if (self->z <= self->floor)
        ndl_enter_frame(world, self, H_FRAME_GARGOYLE_CRASH_1);
}

static void burst_in_air(ndl_world *world, ndl_object *self)
{
    self->flags = (self->flags & ~(uint32_t)NDL_FLAG_SOLID) | NDL_FLAG_NO_GRAVITY;
    ndl_set_raven(world, self, NDL_RAVEN_WADES, true);
    ndl_raven_of(world, self)->a = H_MARKED;
}

static void shatter(ndl_world *world, ndl_object *self)
{
    for (uint32_t chunk = H_GARGOYLE_CHUNK_1; chunk <= H_GARGOYLE_CHUNK_2; chunk++)
        h_scatter(world, h_spawn_at(world, chunk, self, 0), 10)->mom_z = UNITS(9);
    if (ndl_raven_of(world, self)->a == H_MARKED)
        ndl_enter_frame(world, self, H_FRAME_GARGOYLE_GIB_CRASH_1);
}

// ---- Golems, warriors, ophidians and disciples ----

static void throw_skull(ndl_world *world, ndl_object *self)
{
    ndl_object *skull = ndl_heretic_shoot(world, self, H_GOLEM_SHOT);
    if (skull)
        skull->tracer = self->target;
}

static void give_up_soul(ndl_world *world, ndl_object *self)
{
    h_spawn_at(world, H_GOLEM_SOUL, self, UNITS(10))->mom_z = UNITS(1);
}

static void throw_axe(ndl_world *world, ndl_object *self)
{
    ndl_sound_from(world, self, ndl_def_of(world, self)->attack_sound);
    bool is_red = self->type == H_GHOST_WARRIOR || h_random(world) < 40;
    ndl_heretic_shoot(world, self, is_red ? H_RED_AXE : H_GREEN_AXE);
}

static void spit(ndl_world *world, ndl_object *self)
{
    bool is_last = world->defs->frames[self->frame].action == (ndl_action)H_DO_SNAKE_ATTACK2;
    if (self->target)
        ndl_heretic_shoot(world, self, is_last ? H_OPHIDIAN_BIG_SHOT : H_OPHIDIAN_SMALL_SHOT);
    else
        ndl_enter_frame(world, self, H_FRAME_OPHIDIAN_RUN_1);
}

static void fade_in(ndl_world *world, ndl_object *self)
{
    (void)world;
    ndl_clear_flags(self, NDL_FLAG_SHADOW);
}

static void fade_out(ndl_world *world, ndl_object *self)
{
    (void)world;
    self->flags |= NDL_FLAG_SHADOW;
}

static void cast_spell(ndl_world *world, ndl_object *self)
{
    fade_in(world, self);
    if (!self->target)
        return;
    ndl_sound_from(world, self, ndl_def_of(world, self)->attack_sound);
    if (ndl_target_is_in_reach(world, self))
        ndl_damage(world, h_target_of(world, self), self, self, h_dice(world, 4));
    else
        ndl_shoot_fan(world, self, H_DISCIPLE_SHOT, (const ndl_angle[]){NDL_ANGLE_45 / 8, 0});
}

// ---- Chickens. Their `a` is the time left, and their `b` the kind that they were. ----

// Heretic: P_TestMobjLocation
bool ndl_heretic_fits(ndl_world *world, ndl_object *object)
{
    uint32_t flags = object->flags;
    ndl_clear_flags(object, NDL_FLAG_PICKS_UP);
    bool is_clear = ndl_check_position(world, object, object->x, object->y);
    object->flags = flags;
    return is_clear && object->z >= object->floor && object->z + object->height <= object->ceiling;
}

static ndl_object *take_place_of(ndl_world *world, const ndl_object *old, uint32_t type)
{
    ndl_object *object = h_spawn_at(world, type, old, 0);
    object->angle = old->angle;
    object->target = old->target;
    return object;
}

// Heretic: P_ChickenMorph
void ndl_turn_into_chicken(ndl_world *world, ndl_object *monster)
{
    if (monster->type == H_POD || monster->type == H_CHICKEN || monster->type == H_LICH ||
        ndl_has(world, monster, NDL_RAVEN_BOSS))
        return;
    const ndl_object old = *monster;
    ndl_enter_frame(world, monster, H_FRAME_DISCARDED);
    ndl_spawn_fog(world, old.x, old.y, old.z);
    ndl_object *chicken = take_place_of(world, &old, H_CHICKEN);
    chicken->flags |= old.flags & NDL_FLAG_SHADOW;
    ndl_raven_of(world, chicken)->a = CHICKEN_TICS + h_random(world);
    ndl_raven_of(world, chicken)->b = (int32_t)old.type;
}

// Returns whether it has changed back. If there was no room, the caller goes on with the discarded
// chicken, as in the original.
// Heretic: P_UpdateChicken
static bool outgrows(ndl_world *world, ndl_object *self, int32_t tics)
{
    ndl_raven_object *own = ndl_raven_of(world, self);
    if ((own->a -= tics) > 0)
        return false;
    const ndl_object old = *self;
    ndl_enter_frame(world, self, H_FRAME_DISCARDED);
    ndl_object *monster = take_place_of(world, &old, (uint32_t)own->b % H_THING_COUNT);
    if (ndl_heretic_fits(world, monster)) {
        ndl_spawn_fog(world, old.x, old.y, old.z);
        return true;
    }
    ndl_remove(world, monster);
    ndl_object *chicken = take_place_of(world, &old, H_CHICKEN);
    chicken->flags = old.flags;
    chicken->health = old.health;
    ndl_raven_of(world, chicken)->a = CHICKEN_RETRY_TICS;
    ndl_raven_of(world, chicken)->b = own->b;
    return false;
}

static void chicken_look(ndl_world *world, ndl_object *self)
{
    if (!outgrows(world, self, 10))
        ndl_do_look(world, self, NULL);
}

static void chicken_chase(ndl_world *world, ndl_object *self)
{
    if (!outgrows(world, self, 3))
        ndl_heretic_chase(world, self);
}

static void chicken_pain(ndl_world *world, ndl_object *self)
{
    if (!outgrows(world, self, 10))
        cry_in_pain(world, self);
}

static void peck(ndl_world *world, ndl_object *self)
{
    if (!outgrows(world, self, 18) && ndl_target_is_in_reach(world, self))
        ndl_damage(world, h_target_of(world, self), self, self, 1 + h_random(world) % 2);
}

static void shed_feathers(ndl_world *world, ndl_object *self)
{
    int32_t number = h_random(world);
    for (int32_t left = self->health > 0 ? 1 + (number < 32) : 5 + number % 4; left--;) {
        ndl_object *feather = h_scatter(world, h_spawn_at(world, H_FEATHER, self, UNITS(20)), 8);
        feather->target = ndl_slot_of(world, self);
        feather->mom_z = UNITS(1) + (h_random(world) << 9);
        ndl_enter_frame(world, feather, H_FRAME_FEATHER_1 + (uint32_t)h_random(world) % 8);
    }
}

// It stays for a while, out of the way, for the sake of whatever refers to it.
static void discard(ndl_world *world, ndl_object *self)
{
    ndl_halt(self);
    self->z = self->ceiling + UNITS(4);
    ndl_clear_flags(self,
                    NDL_FLAG_SHOOTABLE | NDL_FLAG_FLOATS | NDL_FLAG_SKULL_FLY | NDL_FLAG_SOLID);
    self->flags |= NDL_FLAG_CORPSE | NDL_FLAG_DROPS_OFF | NDL_FLAG_NO_GRAVITY;
    ndl_set_raven(world, self, NDL_RAVEN_OVER_UNDER | NDL_RAVEN_LOW_GRAVITY, false);
    self->player = NDL_NONE;
}

// ---- Players' remains. Their `b` is marked once the player has asked for a new life. ----

static void pop_skull(ndl_world *world, ndl_object *self)
{
    ndl_player *player = ndl_player_of(world, self);
    ndl_clear_flags(self, NDL_FLAG_SOLID);
    ndl_object *skull = h_scatter(world, h_spawn_at(world, H_PLAYER_SKULL, self, UNITS(48)), 9);
    skull->mom_z = UNITS(2) + (h_random(world) << 6);
    skull->health = self->health;
    skull->angle = self->angle;
    skull->player = self->player;
    self->player = NDL_NONE;
    if (!player || skull->slot_use != NDL_SLOT_LIVE)
        return;
    player->body = ndl_slot_of(world, skull);
    player->damage_count = 32;
    ndl_raven_player_of(world, player)->look = 0;
}

static void land_skull(ndl_world *world, ndl_object *self)
{
    if (self->z <= self->floor)
        ndl_enter_frame(world, self, H_FRAME_SKULL_LANDED);
}

static void await_rebirth(ndl_world *world, ndl_object *self)
{
    if (ndl_raven_of(world, self)->b == H_MARKED)
        ndl_enter_frame(world, self,
                        self->type == H_PLAYER_SKULL ? H_FRAME_SKULL_GONE
                                                     : H_FRAME_PLAYER_BURNT_GONE);
}

static void queue_corpse(ndl_world *world, ndl_object *self)
{
    ndl_queue_corpse(world, self);
}

static void swing_and_miss(ndl_world *world, ndl_object *self)
{
    ndl_sound_from(world, self, H_SOUND_MUMAT1);
}

#define ATTACK .needs_target = true, .cries = true

// clang-format off
const ndl_heretic_action ndl_heretic_monsters[H_ACTIONS] = {
    ON(CHASE) = {.run = ndl_heretic_chase},
    ON(FACE_TARGET) = {.faces = true},
    ON(PAIN) = {.run = cry_in_pain},
    ON(SCREAM) = {.run = scream},
    ON(NO_BLOCKING) = {.run = fall},
    ON(IMP_ME_ATTACK) = {ATTACK, .blow = {5, 8, 1, 0}},
    ON(IMP_MS_ATTACK) = {.run = dive},
    ON(IMP_MS_ATTACK2) = {ATTACK, .blow = {5, 8, 1, 0}, .missile = H_GARGOYLE_SHOT},
    ON(IMP_DEATH) = {.run = drop_from_air},
    ON(IMP_XDEATH1) = {.run = burst_in_air},
    ON(IMP_XDEATH2) = {.run = drop_from_air},
    ON(IMP_EXPLODE) = {.run = shatter},
    ON(MUMMY_ATTACK) = {ATTACK, .blow = {DICE(2), H_SOUND_MUMAT2}, .run = swing_and_miss},
    ON(MUMMY_ATTACK2) = {.needs_target = true, .blow = {DICE(2), 0}, .run = throw_skull},
    ON(MUMMY_SOUL) = {.run = give_up_soul},
    ON(KNIGHT_ATTACK) = {.needs_target = true, .blow = {DICE(3), H_SOUND_KGTAT2}, .run = throw_axe},
    ON(BEAST_ATTACK) = {ATTACK, .blow = {DICE(3), 0}, .missile = H_WEREDRAGON_SHOT},
    ON(SNAKE_ATTACK) = {.faces = true, .cries = true, .run = spit},
    ON(SNAKE_ATTACK2) = {.faces = true, .cries = true, .run = spit},
    ON(CLINK_ATTACK) = {ATTACK, .blow = {3, 7, 1, 0}},
    ON(WIZ_ATK1) = {.faces = true, .run = fade_in},
    ON(WIZ_ATK2) = {.faces = true, .run = fade_out},
    ON(WIZ_ATK3) = {.run = cast_spell},
    ON(GHOST_OFF) = {.run = fade_in},
    ON(CHIC_LOOK) = {.run = chicken_look},
    ON(CHIC_CHASE) = {.run = chicken_chase},
    ON(CHIC_PAIN) = {.run = chicken_pain},
    ON(CHIC_ATTACK) = {.run = peck},
    ON(FEATHERS) = {.run = shed_feathers},
    ON(FREE_TARG_MOBJ) = {.run = discard},
    ON(SKULL_POP) = {.run = pop_skull},
    ON(CHECK_SKULL_FLOOR) = {.run = land_skull},
    ON(CHECK_SKULL_DONE) = {.run = await_rebirth},
    ON(CHECK_BURN_GONE) = {.run = await_rebirth},
    ON(ADD_PLAYER_CORPSE) = {.run = queue_corpse},
    ON(FLAME_SND) = {.sound = H_SOUND_HEDAT1},
};
// clang-format on
