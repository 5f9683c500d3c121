// Sending each action to the file that has it.
#include "sim/actors/monsters.h"
#include "sim/heretic/heretic.h"

static void perform(ndl_world *world, ndl_object *self, const ndl_heretic_action *row)
{
    ndl_object *target = h_target_of(world, self);
    const ndl_object *source = row->is_loud ? NULL : self;
    if (row->needs_target && !target)
        return;
    if (row->faces && target)
        ndl_face(world, self, target);
    ndl_sound_from(world, source, row->cries ? ndl_def_of(world, self)->attack_sound : row->sound);
    if (row->blow.sides && ndl_target_is_in_reach(world, self)) {
        ndl_sound_from(world, self, row->blow.sound);
        ndl_damage(world, target, self, self,
                   row->blow.least + h_random(world) % row->blow.sides * row->blow.factor);
        return;
    }
    if (row->missile)
        ndl_heretic_shoot(world, self, row->missile);
    if (row->run)
        row->run(world, self);
}

static void run_action(ndl_world *world, ndl_object *object, const ndl_frame_def *frame)
{
    const ndl_heretic_action *const tables[] = {ndl_heretic_monsters, ndl_heretic_bosses,
                                                ndl_heretic_projectiles, ndl_heretic_scenery};
    uint32_t nth = (uint32_t)frame->action - NDL_EXTENDED_ACTION_COUNT;
    if (frame->action == NDL_ACTION_LOOK)
        ndl_do_look(world, object, NULL);
    for (size_t i = 0; i < NDL_COUNT(tables) && nth < H_ACTIONS; i++) {
        const ndl_heretic_action *row = &tables[i][nth];
        if (row->run || row->sound || row->faces || row->needs_target) {
            perform(world, object, row);
            return;
        }
    }
}

static bool is_mace(uint32_t type)
{
    return type == H_MACE;
}

const ndl_hooks ndl_heretic_hooks = {
    .run_action = run_action,
    .run_weapon_action = ndl_run_heretic_weapon_action,
    .touch_item = ndl_heretic_touch_item,
    .start_level = ndl_start_ambience,
    .run_player = ndl_run_heretic_player,
    .damage = ndl_heretic_damage,
    .growl = ndl_heretic_growl,
    .mark_hit = ndl_heretic_mark_hit,
    .draw_blood = ndl_heretic_draw_blood,
    .splash = ndl_heretic_splash,
    .dart = ndl_heretic_dart,
    .defers_thing = is_mace,
    .finish_things = ndl_place_mace,
    .start_player = ndl_start_heretic_player,
    .end_tic = ndl_run_ambience,
    .leave_level = ndl_leave_heretic_level,
};
