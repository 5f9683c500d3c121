// The names by which UMAPINFO knows things, which are ZDoom's.
#include <stdlib.h>

#include "assets/map_info/reader.h"
#include "base/text.h"

// clang-format off
static const char *const names[] = {
    NULL, "DoomPlayer", "ZombieMan", "ShotgunGuy", "Archvile", "ArchvileFire", "Revenant",
    "RevenantTracer", "RevenantTracerSmoke", "Fatso", "FatShot", "ChaingunGuy", "DoomImp", "Demon",
    "Spectre", "Cacodemon", "BaronOfHell", "BaronBall", "HellKnight", "LostSoul",
    "SpiderMastermind", "Arachnotron", "Cyberdemon", "PainElemental", "WolfensteinSS",
    "CommanderKeen", "BossBrain", "BossEye", "BossTarget", "SpawnShot", "SpawnFire",
    "ExplosiveBarrel", "DoomImpBall", "CacodemonBall", "Rocket", "PlasmaBall", "BFGBall",
    "ArachnotronPlasma", "BulletPuff", "Blood", "TeleportFog", "ItemFog", "TeleportDest",
    "BFGExtra", "GreenArmor", "BlueArmor", "HealthBonus", "ArmorBonus", "BlueCard", "RedCard",
    "YellowCard", "YellowSkull", "RedSkull", "BlueSkull", "Stimpack", "Medikit", "Soulsphere",
    "InvulnerabilitySphere", "Berserk", "BlurSphere", "RadSuit", "Allmap", "Infrared", "Megasphere",
    "Clip", "ClipBox", "RocketAmmo", "RocketBox", "Cell", "CellPack", "Shell", "ShellBox",
    "Backpack", "BFG9000", "Chaingun", "Chainsaw", "RocketLauncher", "PlasmaRifle", "Shotgun",
    "SuperShotgun", "TechLamp", "TechLamp2", "Column", "TallGreenColumn", "ShortGreenColumn",
    "TallRedColumn", "ShortRedColumn", "SkullColumn", "HeartColumn", "EvilEye", "FloatingSkull",
    "TorchTree", "BlueTorch", "GreenTorch", "RedTorch", "ShortBlueTorch", "ShortGreenTorch",
    "ShortRedTorch", "Stalagtite", "TechPillar", "CandleStick", "Candelabra", "BloodyTwitch",
    "Meat2", "Meat3", "Meat4", "Meat5", "NonsolidMeat2", "NonsolidMeat4", "NonsolidMeat3",
    "NonsolidMeat5", "NonsolidTwitch", "DeadCacodemon", "DeadMarine", "DeadZombieMan", "DeadDemon",
    "DeadLostSoul", "DeadDoomImp", "DeadShotgunGuy", "GibbedMarine", "GibbedMarineExtra",
    "HeadsOnAStick", "Gibs", "HeadOnAStick", "HeadCandles", "DeadStick", "LiveStick", "BigTree",
    "BurningBarrel", "HangNoGuts", "HangBNoBrain", "HangTLookingDown", "HangTSkull",
    "HangTLookingUp", "HangTNoBrain", "ColonGibs", "SmallBloodPool", "BrainStem", "PointPusher",
    "PointPuller", "MBFHelperDog", "PlasmaBall1", "PlasmaBall2", "EvilSceptre", "UnholyBible",
    "MusicChanger",
};
// clang-format on

const char *ndl_actor_name(uint32_t type)
{
    return type < NDL_COUNT(names) ? names[type] : NULL;
}

uint32_t ndl_actor_named(const char *name)
{
    for (uint32_t type = 1; type < NDL_COUNT(names); type++)
        if (ndl_equal_ignoring_case(name, names[type]))
            return type;
    for (const char *prefix = "DEH_ACTOR_"; *prefix; prefix++)
        if (ndl_upper(*name++) != *prefix)
            return 0;
    char *end;
    unsigned long number = strtoul(name, &end, 10); // These count from 0, and DeHackEd from 1.
    return ndl_is_digit(*name) && !*end && number + 1 < NDL_MAX_DEFINITIONS ? (uint32_t)number + 1
                                                                            : 0;
}
