// Giving frames other actions.
#include "base/memory.h"
#include "base/text.h"
#include "defs/doom/tables.h"
#include "defs/patch/patch.h"

static const char *const bex_names[NDL_ACTION_COUNT] = {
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
};

// "Codep Frame = 12" gives the action that frame 12 had before any patch.
void ndl_patch_pointer(ndl_patch *patch, char *key, char *value)
{
    int32_t source;
    if (!value || !ndl_equal_ignoring_case(key, "Codep Frame"))
        ndl_patch_warn(patch, "expected 'Codep Frame = number'; the line is skipped");
    else if (ndl_patch_integer(patch, value, &source) &&
             ndl_patch_index(patch, "frame", source, FRAME_COUNT))
        patch->defs->frames[patch->number].action = ndl_original_frames[source].action;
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
    if (!ndl_patch_index(patch, "frame", frame, FRAME_COUNT))
        return;
    value[strcspn(value, " \t#")] = '\0';
    const char *name = ndl_upper(value[0]) == 'A' && value[1] == '_' ? value + 2 : value;
    for (size_t action = 0; action < NDL_COUNT(bex_names); action++) {
        if (ndl_equal_ignoring_case(name, bex_names[action])) {
            patch->defs->frames[frame].action = (ndl_action)action;
            return;
        }
    }
    ndl_patch_warn(patch, "Doom 1.9 has no action '%.40s'; the line is skipped", value);
}
