// The arguments of MBF's and MBF21's actions, which can be settled only once a patch has ended.
#include "base/memory.h"
#include "defs/patch/patch.h"

// In `kinds`, T is a thing, F a frame and S a sound. MBF's actions take the two spare fields.
static const struct signature {
    const char *kinds;
    int32_t defaults[NDL_FRAME_ARGS];
} signatures[NDL_EXTENDED_ACTION_COUNT] = {
    [NDL_ACTION_SPAWN] = {.kinds = "T"},
    [NDL_ACTION_SCRATCH] = {.kinds = "-S"},
    [NDL_ACTION_PLAY_SOUND] = {.kinds = "S"},
    [NDL_ACTION_RANDOM_JUMP] = {.kinds = "F"},
    [NDL_ACTION_SPAWN_OBJECT] = {.kinds = "T"},
    [NDL_ACTION_MONSTER_PROJECTILE] = {.kinds = "T"},
    [NDL_ACTION_MONSTER_BULLET_ATTACK] = {.defaults = {0, 0, 1, 3, 5}},
    [NDL_ACTION_MONSTER_MELEE_ATTACK] = {.kinds = "--S", .defaults = {3, 8}},
    [NDL_ACTION_HEAL_CHASE] = {.kinds = "FS"},
    [NDL_ACTION_FIND_TRACER] = {.defaults = {0, 10}},
    [NDL_ACTION_JUMP_IF_HEALTH_BELOW] = {.kinds = "F"},
    [NDL_ACTION_JUMP_IF_TARGET_IN_SIGHT] = {.kinds = "F"},
    [NDL_ACTION_JUMP_IF_TARGET_CLOSER] = {.kinds = "F"},
    [NDL_ACTION_JUMP_IF_TRACER_IN_SIGHT] = {.kinds = "F"},
    [NDL_ACTION_JUMP_IF_TRACER_CLOSER] = {.kinds = "F"},
    [NDL_ACTION_JUMP_IF_FLAGS_SET] = {.kinds = "F"},
    [NDL_ACTION_WEAPON_PROJECTILE] = {.kinds = "T"},
    [NDL_ACTION_WEAPON_BULLET_ATTACK] = {.defaults = {0, 0, 1, 5, 3}},
    [NDL_ACTION_WEAPON_MELEE_ATTACK] = {.kinds = "---S", .defaults = {2, 10, NDL_UNIT}},
    [NDL_ACTION_WEAPON_SOUND] = {.kinds = "S"},
    [NDL_ACTION_WEAPON_JUMP] = {.kinds = "F"},
    [NDL_ACTION_JUMP_IF_NO_AMMO] = {.kinds = "F"},
    [NDL_ACTION_REFIRE_TO] = {.kinds = "F"},
    [NDL_ACTION_GUN_FLASH_TO] = {.kinds = "F"},
};

static int32_t argument_of(const ndl_frame_def *frame, size_t nth)
{
    if (frame->action >= NDL_ACTION_SPAWN_OBJECT)
        return frame->args[nth];
    return nth ? frame->weapon_y : frame->weapon_x;
}

// Making room for what an argument names can move the frames.
void ndl_patch_settle_arguments(ndl_patch *patch)
{
    for (uint32_t i = 0; i < patch->defs->frame_count; i++) {
        ndl_frame_def *frame = &patch->defs->frames[i];
        const struct signature *signature = &signatures[frame->action];
        for (size_t nth = 0; nth < NDL_FRAME_ARGS; nth++) {
            if (!(frame->args_given >> nth & 1))
                frame->args[nth] = signature->defaults[nth];
        }
        for (const char *kind = signature->kinds; kind && *kind; kind++) {
            uint32_t number =
                (uint32_t)argument_of(&patch->defs->frames[i], (size_t)(kind - signature->kinds));
            ndl_def_table table = *kind == 'T'   ? NDL_THINGS
                                  : *kind == 'F' ? NDL_FRAMES
                                                 : NDL_SOUNDS;
            if (*kind != '-' && number < NDL_MAX_DEFINITIONS)
                patch->is_out_of_memory |= !ndl_defs_reach(patch->defs, table, number);
        }
    }
}
