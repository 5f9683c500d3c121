// Giving frames other actions.
#include "base/memory.h"
#include "base/text.h"
#include "defs/boom/tables.h"
#include "defs/patch/patch.h"

static const char *const bex_names[NDL_EXTENDED_ACTION_COUNT] = {
    [NDL_ACTION_NONE] = "NULL",
    [NDL_ACTION_LIGHT_0] = "Light0",
    [NDL_ACTION_LIGHT_1] = "Light1",
    [NDL_ACTION_LIGHT_2] = "Light2",
    [NDL_ACTION_WEAPON_READY] = "WeaponReady",
    [NDL_ACTION_LOWER_WEAPON] = "Lower",
    [NDL_ACTION_RAISE_WEAPON] = "Raise",
    [NDL_ACTION_PUNCH] = "Punch",
    [NDL_ACTION_REFIRE] = "ReFire",
    [NDL_ACTION_FIRE_PISTOL] = "FirePistol",
    [NDL_ACTION_FIRE_SHOTGUN] = "FireShotgun",
    [NDL_ACTION_FIRE_SUPER_SHOTGUN] = "FireShotgun2",
    [NDL_ACTION_CHECK_AMMO] = "CheckReload",
    [NDL_ACTION_OPEN_BREECH] = "OpenShotgun2",
    [NDL_ACTION_LOAD_BREECH] = "LoadShotgun2",
    [NDL_ACTION_CLOSE_BREECH] = "CloseShotgun2",
    [NDL_ACTION_FIRE_CHAINGUN] = "FireCGun",
    [NDL_ACTION_MUZZLE_FLASH] = "GunFlash",
    [NDL_ACTION_FIRE_ROCKET] = "FireMissile",
    [NDL_ACTION_SAW] = "Saw",
    [NDL_ACTION_FIRE_PLASMA] = "FirePlasma",
    [NDL_ACTION_CHARGE_BFG] = "BFGsound",
    [NDL_ACTION_FIRE_BFG] = "FireBFG",
    [NDL_ACTION_BFG_SPRAY] = "BFGSpray",
    [NDL_ACTION_EXPLODE] = "Explode",
    [NDL_ACTION_PAIN_CRY] = "Pain",
    [NDL_ACTION_PLAYER_DEATH_CRY] = "PlayerScream",
    [NDL_ACTION_FALL] = "Fall",
    [NDL_ACTION_GIB_CRY] = "XScream",
    [NDL_ACTION_LOOK] = "Look",
    [NDL_ACTION_CHASE] = "Chase",
    [NDL_ACTION_FACE_TARGET] = "FaceTarget",
    [NDL_ACTION_RIFLE_ATTACK] = "PosAttack",
    [NDL_ACTION_DEATH_CRY] = "Scream",
    [NDL_ACTION_SHOTGUN_ATTACK] = "SPosAttack",
    [NDL_ACTION_VILE_CHASE] = "VileChase",
    [NDL_ACTION_VILE_CRY] = "VileStart",
    [NDL_ACTION_VILE_IGNITE] = "VileTarget",
    [NDL_ACTION_VILE_BLAST] = "VileAttack",
    [NDL_ACTION_FIRE_START] = "StartFire",
    [NDL_ACTION_FIRE_FOLLOW] = "Fire",
    [NDL_ACTION_FIRE_CRACKLE] = "FireCrackle",
    [NDL_ACTION_HOME_IN] = "Tracer",
    [NDL_ACTION_REVENANT_SWING] = "SkelWhoosh",
    [NDL_ACTION_REVENANT_PUNCH] = "SkelFist",
    [NDL_ACTION_REVENANT_MISSILE] = "SkelMissile",
    [NDL_ACTION_MANCUBUS_CRY] = "FatRaise",
    [NDL_ACTION_MANCUBUS_LEFT] = "FatAttack1",
    [NDL_ACTION_MANCUBUS_RIGHT] = "FatAttack2",
    [NDL_ACTION_MANCUBUS_CENTRE] = "FatAttack3",
    [NDL_ACTION_BOSS_DEATH] = "BossDeath",
    [NDL_ACTION_CHAINGUN_ATTACK] = "CPosAttack",
    [NDL_ACTION_CHAINGUN_REFIRE] = "CPosRefire",
    [NDL_ACTION_IMP_ATTACK] = "TroopAttack",
    [NDL_ACTION_DEMON_ATTACK] = "SargAttack",
    [NDL_ACTION_CACODEMON_ATTACK] = "HeadAttack",
    [NDL_ACTION_BARON_ATTACK] = "BruisAttack",
    [NDL_ACTION_CHARGE] = "SkullAttack",
    [NDL_ACTION_METAL_STEP] = "Metal",
    [NDL_ACTION_SPIDER_REFIRE] = "SpidRefire",
    [NDL_ACTION_ARACHNOTRON_STEP] = "BabyMetal",
    [NDL_ACTION_ARACHNOTRON_ATTACK] = "BspiAttack",
    [NDL_ACTION_HOOF_STEP] = "Hoof",
    [NDL_ACTION_CYBERDEMON_ATTACK] = "CyberAttack",
    [NDL_ACTION_SPIT_SOUL] = "PainAttack",
    [NDL_ACTION_BURST_INTO_SOULS] = "PainDie",
    [NDL_ACTION_KEEN_DEATH] = "KeenDie",
    [NDL_ACTION_BRAIN_PAIN] = "BrainPain",
    [NDL_ACTION_BRAIN_SCREAM] = "BrainScream",
    [NDL_ACTION_BRAIN_DEATH] = "BrainDie",
    [NDL_ACTION_SHOOTER_WAKE] = "BrainAwake",
    [NDL_ACTION_SHOOT_CUBE] = "BrainSpit",
    [NDL_ACTION_CUBE_HUM] = "SpawnSound",
    [NDL_ACTION_CUBE_FLY] = "SpawnFly",
    [NDL_ACTION_BRAIN_BLAST] = "BrainExplode",
    [NDL_ACTION_DIE] = "Die",
    [NDL_ACTION_DETONATE] = "Detonate",
    [NDL_ACTION_MUSHROOM] = "Mushroom",
    [NDL_ACTION_SPAWN] = "Spawn",
    [NDL_ACTION_TURN] = "Turn",
    [NDL_ACTION_FACE] = "Face",
    [NDL_ACTION_SCRATCH] = "Scratch",
    [NDL_ACTION_PLAY_SOUND] = "PlaySound",
    [NDL_ACTION_RANDOM_JUMP] = "RandomJump",
    [NDL_ACTION_LINE_EFFECT] = "LineEffect",
    [NDL_ACTION_BETA_SKULL_ATTACK] = "BetaSkullAttack",
    [NDL_ACTION_STOP] = "Stop",
    [NDL_ACTION_FIRE_OLD_BFG] = "FireOldBFG",
    [NDL_ACTION_SPAWN_OBJECT] = "SpawnObject",
    [NDL_ACTION_MONSTER_PROJECTILE] = "MonsterProjectile",
    [NDL_ACTION_MONSTER_BULLET_ATTACK] = "MonsterBulletAttack",
    [NDL_ACTION_MONSTER_MELEE_ATTACK] = "MonsterMeleeAttack",
    [NDL_ACTION_RADIUS_DAMAGE] = "RadiusDamage",
    [NDL_ACTION_NOISE_ALERT] = "NoiseAlert",
    [NDL_ACTION_HEAL_CHASE] = "HealChase",
    [NDL_ACTION_SEEK_TRACER] = "SeekTracer",
    [NDL_ACTION_FIND_TRACER] = "FindTracer",
    [NDL_ACTION_CLEAR_TRACER] = "ClearTracer",
    [NDL_ACTION_JUMP_IF_HEALTH_BELOW] = "JumpIfHealthBelow",
    [NDL_ACTION_JUMP_IF_TARGET_IN_SIGHT] = "JumpIfTargetInSight",
    [NDL_ACTION_JUMP_IF_TARGET_CLOSER] = "JumpIfTargetCloser",
    [NDL_ACTION_JUMP_IF_TRACER_IN_SIGHT] = "JumpIfTracerInSight",
    [NDL_ACTION_JUMP_IF_TRACER_CLOSER] = "JumpIfTracerCloser",
    [NDL_ACTION_JUMP_IF_FLAGS_SET] = "JumpIfFlagsSet",
    [NDL_ACTION_ADD_FLAGS] = "AddFlags",
    [NDL_ACTION_REMOVE_FLAGS] = "RemoveFlags",
    [NDL_ACTION_WEAPON_PROJECTILE] = "WeaponProjectile",
    [NDL_ACTION_WEAPON_BULLET_ATTACK] = "WeaponBulletAttack",
    [NDL_ACTION_WEAPON_MELEE_ATTACK] = "WeaponMeleeAttack",
    [NDL_ACTION_WEAPON_SOUND] = "WeaponSound",
    [NDL_ACTION_WEAPON_ALERT] = "WeaponAlert",
    [NDL_ACTION_WEAPON_JUMP] = "WeaponJump",
    [NDL_ACTION_CONSUME_AMMO] = "ConsumeAmmo",
    [NDL_ACTION_JUMP_IF_NO_AMMO] = "CheckAmmo",
    [NDL_ACTION_REFIRE_TO] = "RefireTo",
    [NDL_ACTION_GUN_FLASH_TO] = "GunFlashTo",
};

const char *ndl_action_name(ndl_action action)
{
    return (uint32_t)action < NDL_COUNT(bex_names) ? bex_names[action] : "unknown";
}

static void set_action(ndl_defs *defs, uint32_t frame, ndl_action action)
{
    defs->frames[frame].action = action;
    if (action >= NDL_ACTION_DIE)
        ndl_defs_require(defs, action < NDL_ACTION_SPAWN_OBJECT ? NDL_COMPLEVEL_MBF
                                                                : NDL_COMPLEVEL_MBF21);
}

// "Codep Frame = 12" gives the action that frame 12 had before any patch.
void ndl_patch_pointer(ndl_patch *patch, char *key, char *value)
{
    int32_t source;
    if (!value || !ndl_equal_ignoring_case(key, "Codep Frame"))
        ndl_patch_warn(patch, "expected 'Codep Frame = number'; the line is skipped");
    else if (ndl_patch_integer(patch, value, &source) && ndl_patch_reach(patch, NDL_FRAMES, source))
        set_action(patch->defs, patch->number, ndl_extended_frame((uint32_t)source).action);
}

// "Frame 12 = Chase", or "A_Chase".
void ndl_patch_named_pointer(ndl_patch *patch, char *key, char *value)
{
    const char *rest = key + strcspn(key, " \t0123456789");
    int32_t frame;
    if (!value || !ndl_scan_integer(&rest, &frame) || *rest) {
        ndl_patch_warn(patch, "expected 'Frame number = action'; the line is skipped");
        return;
    }
    if (!ndl_patch_reach(patch, NDL_FRAMES, frame))
        return;
    value[strcspn(value, " \t#")] = '\0';
    const char *name = ndl_upper(value[0]) == 'A' && value[1] == '_' ? value + 2 : value;
    size_t count =
        ndl_defs_are_extended(patch->defs) ? NDL_EXTENDED_ACTION_COUNT : NDL_ACTION_COUNT;
    for (size_t action = 0; action < count; action++) {
        if (ndl_equal_ignoring_case(name, bex_names[action])) {
            set_action(patch->defs, (uint32_t)frame, (ndl_action)action);
            return;
        }
    }
    ndl_patch_warn(patch, "%s has no action '%.40s'; the line is skipped", ndl_patch_engine(patch),
                   value);
}
