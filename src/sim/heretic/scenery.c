// Splashes, pods, volcanoes, items that come back, and ambient sounds.
#include "sim/core/spawn.h"
#include "sim/heretic/heretic.h"

enum { MOST_PODS = 16, FULL_VOLUME = 127 };

// Heretic: P_HitFloor
ndl_terrain ndl_heretic_splash(ndl_world *world, const ndl_object *object)
{
    static const struct {
        uint32_t base, drop, sound;
    } splashes[] = {[NDL_TERRAIN_WATER] = {H_WATER_SPLASH, H_WATER_DROP, H_SOUND_GLOOP},
                    [NDL_TERRAIN_LAVA] = {H_LAVA_SPLASH, H_LAVA_SMOKE, H_SOUND_BURN},
                    [NDL_TERRAIN_SLUDGE] = {H_SLUDGE_SPLASH, H_SLUDGE_CHUNK, H_SOUND_NONE}};
    ndl_terrain terrain = ndl_terrain_of(world, object->sector);
    if (!terrain || object->floor != ndl_sector_of(world, object)->floor)
        return NDL_TERRAIN_SOLID;
    ndl_spawn(world, splashes[terrain].base, object->x, object->y, NDL_ON_FLOOR);
    ndl_object *drop = ndl_spawn(world, splashes[terrain].drop, object->x, object->y, NDL_ON_FLOOR);
    if (terrain != NDL_TERRAIN_LAVA)
        h_scatter(world, drop, 8)->target = ndl_slot_of(world, object);
    drop->mom_z = UNITS(terrain == NDL_TERRAIN_WATER ? 2 : 1) +
                  (h_random(world) << (terrain == NDL_TERRAIN_LAVA ? 7 : 8));
    ndl_sound_from(world, drop, splashes[terrain].sound);
    return terrain;
}

// ---- Items ----

ndl_marks ndl_find_marks(const ndl_world *world, int32_t first_type, int32_t last_type)
{
    const ndl_map *map = world->level->map;
    ndl_marks spots = {0};
    for (uint32_t i = 0; i < map->thing_count && spots.count < NDL_COUNT(spots.things); i++) {
        if (map->things[i].type >= first_type && map->things[i].type <= last_type &&
            (!world->level->thing_types[i] || ndl_is_wanted(world, i)))
            spots.things[spots.count++] = &map->things[i];
    }
    return spots;
}

static const ndl_thing *pick_spot(ndl_world *world, const ndl_marks *spots)
{
    return spots->things[(uint32_t)h_random(world) % spots->count];
}

static ndl_marks mace_spots(const ndl_world *world)
{
    int32_t type = world->defs->things[H_MACE].map_number;
    return ndl_find_marks(world, type, type);
}

// Heretic: P_CloseWeapons
void ndl_place_mace(ndl_world *world)
{
    ndl_marks spots = mace_spots(world);
    if (!spots.count || (world->rules.mode == NDL_MODE_COOPERATIVE && h_random(world) < 64))
        return;
    const ndl_thing *spot = pick_spot(world, &spots);
    ndl_spawn(world, H_MACE, spot->x, spot->y, NDL_ON_FLOOR);
}

static void hide(ndl_world *world, ndl_object *self)
{
    ndl_set_raven(world, self, NDL_RAVEN_HIDDEN, true);
}

static void unhide(ndl_world *world, ndl_object *self)
{
    ndl_set_raven(world, self, NDL_RAVEN_HIDDEN, false);
}

static void reappear(ndl_world *world, ndl_object *self)
{
    ndl_marks spots = self->type == H_MACE ? mace_spots(world) : (ndl_marks){0};
    if (spots.count) {
        const ndl_thing *spot = pick_spot(world, &spots);
        ndl_place(world, self, spot->x, spot->y,
                  ndl_level_subsector_at(world->level, spot->x, spot->y));
        self->z = self->floor = ndl_sector_of(world, self)->floor;
        self->ceiling = ndl_sector_of(world, self)->ceiling;
    }
    unhide(world, self);
}

static void restore(ndl_world *world, ndl_object *self)
{
    self->flags |= NDL_FLAG_SPECIAL;
    ndl_enter_frame(world, self, ndl_def_of(world, self)->spawn_frame);
}

// ---- Pods. A generator's `a` counts them, and each has it for its tracer. ----

static void ooze(ndl_world *world, ndl_object *self)
{
    int32_t number = h_random(world);
    for (int left = (number >= 128) + (number > 240); left--;) {
        ndl_object *goo = h_scatter(world, h_spawn_at(world, H_POD_GOO, self, UNITS(48)), 9);
        goo->target = ndl_slot_of(world, self);
        goo->mom_z = NDL_UNIT / 2 + (h_random(world) << 9);
    }
}

static void make_pod(ndl_world *world, ndl_object *self)
{
    if (ndl_raven_of(world, self)->a == MOST_PODS)
        return;
    ndl_object *pod = ndl_spawn(world, H_POD, self->x, self->y, NDL_ON_FLOOR);
    if (!ndl_check_position(world, pod, pod->x, pod->y)) {
        ndl_remove(world, pod);
        return;
    }
    ndl_enter_frame(world, pod, H_FRAME_POD_GROW_1);
    ndl_push(pod, UNITS(9) / 2, (ndl_angle)h_random(world) << 24);
    ndl_sound_from(world, pod, H_SOUND_NEWPOD);
    ndl_raven_of(world, self)->a++;
    pod->tracer = ndl_slot_of(world, self);
}

static void forget_pod(ndl_world *world, ndl_object *self)
{
    int32_t *count = &ndl_raven_of(world, ndl_object_in(world, self->tracer))->a;
    *count -= *count > 0;
}

// ---- Volcanoes ----

static void slumber(ndl_world *world, ndl_object *self)
{
    self->tics = 105 + h_random(world) % 128;
}

static void erupt(ndl_world *world, ndl_object *self)
{
    for (int32_t left = 1 + h_random(world) % 3; left--;) {
        ndl_object *ball = h_spawn_at(world, H_VOLCANO_BALL, self, UNITS(44));
        ball->target = ndl_slot_of(world, self);
        ball->angle = (ndl_angle)h_random(world) << 24;
        ndl_push(ball, UNITS(1), ball->angle);
        ball->mom_z = UNITS(5) / 2 + (h_random(world) << 10);
        ndl_sound_from(world, ball, H_SOUND_VOLSHT);
        ndl_release_missile(world, ball);
    }
}

static void burst_into_embers(ndl_world *world, ndl_object *self)
{
    if (self->z <= self->floor) {
        self->flags |= NDL_FLAG_NO_GRAVITY;
        ndl_set_raven(world, self, NDL_RAVEN_LOW_GRAVITY, false);
        self->z += UNITS(28);
    }
    ndl_radius_attack(world, self, h_target_of(world, self), 25, 25);
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        ndl_object *ember = h_spawn_at(world, H_VOLCANO_EMBER, self, 0);
        ember->target = ndl_slot_of(world, self);
        ember->angle = quarter * NDL_ANGLE_90;
        ndl_push(ember, NDL_UNIT * 7 / 10, ember->angle);
        ember->mom_z = UNITS(1) + (h_random(world) << 9);
        ndl_release_missile(world, ember);
    }
}

// ---- Ornaments ----

static void glitter(ndl_world *world, ndl_object *self)
{
    ndl_fixed y = self->y + UNITS(h_random(world) % 32 - 16),
              x = self->x + UNITS(h_random(world) % 32 - 16);
    ndl_spawn(world, self->type == H_GLITTER_SOURCE ? H_GLITTER : H_EXIT_GLITTER, x, y,
              ndl_sector_of(world, self)->floor)
        ->mom_z = NDL_UNIT / 4;
}

static void quicken(ndl_world *world, ndl_object *self)
{
    (void)world;
    self->health++;
    self->mom_z += self->mom_z / 2;
}

static void light_orb(ndl_world *world, ndl_object *self)
{
    ndl_enter_frame(world, h_spawn_at(world, H_STATUE_ORB, self, UNITS(60)),
                    self->type == H_BLUE_STATUE    ? H_FRAME_BLUE_ORB
                    : self->type == H_GREEN_STATUE ? H_FRAME_GREEN_ORB
                                                   : H_FRAME_YELLOW_ORB);
}

static void murmur(ndl_world *world, ndl_object *self)
{
    ndl_sound_from(world, self, self->type == H_WIND_SOUND ? H_SOUND_WIND : H_SOUND_WATERFL);
}

// clang-format off
const ndl_heretic_action ndl_heretic_scenery[H_ACTIONS] = {
    ON(HIDE_THING) = {.run = hide},
    ON(UNHIDE_THING) = {.run = unhide},
    ON(RESTORE_ARTIFACT) = {.sound = H_SOUND_RESPAWN, .run = restore},
    ON(RESTORE_SPECIAL_THING1) = {.sound = H_SOUND_RESPAWN, .run = reappear},
    ON(RESTORE_SPECIAL_THING2) = {.run = restore},
    ON(POD_PAIN) = {.run = ooze},
    ON(MAKE_POD) = {.run = make_pod},
    ON(REMOVE_POD) = {.run = forget_pod},
    ON(VOLCANO_SET) = {.run = slumber},
    ON(VOLCANO_BLAST) = {.run = erupt},
    ON(VOLC_BALL_IMPACT) = {.run = burst_into_embers},
    ON(SPAWN_TELE_GLITTER) = {.run = glitter},
    ON(SPAWN_TELE_GLITTER2) = {.run = glitter},
    ON(ACC_TELE_GLITTER) = {.run = quicken},
    ON(INIT_KEY_GIZMO) = {.run = light_orb},
    ON(ESOUND) = {.run = murmur},
};

// ---- Ambient sounds ----

// A run of sounds, in two kinds that take turns. With no `fade`, each has a volume of its own.
static const struct ambience {
    uint8_t sounds[2], count, wait, fade;
    uint8_t run;       // How many there are of one kind before the other's turn.
    bool is_irregular; // Each is followed by the wait, and then by a random one.
} ambiences[H_AMBIENCES] = {
    {{H_SOUND_AMB1, 0},             1, 0,  0, 8, false},
    {{H_SOUND_AMB2, 0},             1, 0,  0, 8, false},
    {{H_SOUND_AMB3, H_SOUND_AMB7},  6, 16, 0, 1, true},
    {{H_SOUND_AMB4, H_SOUND_AMB11}, 8, 15, 3, 1, false},
    {{H_SOUND_AMB5, 0},             4, 35, 0, 8, false},
    {{H_SOUND_AMB6, 0},             4, 17, 8, 8, false},
    {{H_SOUND_BSTSIT, 0},           1, 0,  0, 8, false},
    {{H_SOUND_AMB8, 0},             1, 0,  0, 8, false},
    {{H_SOUND_AMB9, H_SOUND_AMB10}, 6, 16, 4, 3, false},
    {{H_SOUND_AMB4, H_SOUND_AMB11}, 8, 8,  3, 1, false},
};
// clang-format on

void ndl_start_ambience(ndl_world *world)
{
    world->raven.ambient_countdown = SECONDS(10);
    world->raven.ambient_step = NDL_NONE;
}

static void choose_ambience(ndl_world *world)
{
    ndl_marks spots = ndl_find_marks(world, H_FIRST_AMBIENCE, H_FIRST_AMBIENCE + H_AMBIENCES - 1);
    if (!spots.count)
        return;
    world->raven.ambient_countdown = SECONDS(6) + h_random(world);
    world->raven.ambient_sequence = (uint32_t)(pick_spot(world, &spots)->type - H_FIRST_AMBIENCE);
    world->raven.ambient_step = 0;
}

// Even steps are sounds, and odd ones the random waits. One of those that comes out as 0 ends the
// ambience for the rest of the level, as in the original.
// Heretic: P_AmbientSound
void ndl_run_ambience(ndl_world *world)
{
    ndl_raven_state *state = &world->raven;
    const struct ambience *own = &ambiences[state->ambient_sequence % H_AMBIENCES];
    if (--state->ambient_countdown)
        return;
    uint32_t nth = state->ambient_step / 2;
    if (nth >= own->count) {
        choose_ambience(world);
    } else if (state->ambient_step % 2) {
        state->ambient_countdown = h_random(world) % 32;
        state->ambient_step++;
    } else {
        state->ambient_volume =
            nth && own->fade ? NDL_MAX(state->ambient_volume - own->fade, 0) : h_random(world) >> 2;
        ndl_event sound = ndl_event_of(NDL_EVENT_SOUND, own->sounds[nth / own->run % 2]);
        sound.muffling = (uint32_t)(FULL_VOLUME - state->ambient_volume % (FULL_VOLUME + 1));
        ndl_emit(world, sound);
        state->ambient_countdown = own->wait;
        state->ambient_step += own->is_irregular ? 1 : 2;
        if (nth + 1 == own->count && !own->is_irregular)
            choose_ambience(world);
    }
}
