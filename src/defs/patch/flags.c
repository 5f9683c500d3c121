// The names that patches have for flags.
#include "base/memory.h"
#include "base/text.h"
#include "defs/patch/patch.h"

// From bit 0.
// clang-format off
static const char *const names[][32] = {
    [NDL_THING_FLAGS] = {
        "SPECIAL", "SOLID", "SHOOTABLE", "NOSECTOR", "NOBLOCKMAP", "AMBUSH", "JUSTHIT",
        "JUSTATTACKED", "SPAWNCEILING", "NOGRAVITY", "DROPOFF", "PICKUP", "NOCLIP", "SLIDE",
        "FLOAT", "TELEPORT", "MISSILE", "DROPPED", "SHADOW", "NOBLOOD", "CORPSE", "INFLOAT",
        "COUNTKILL", "COUNTITEM", "SKULLFLY", "NOTDMATCH", "TRANSLATION", "UNUSED1", "UNUSED2",
        "UNUSED3", "UNUSED4", "TRANSLUCENT"},
    [NDL_THING_FLAGS2] = {
        "LOGRAV", "SHORTMRANGE", "DMGIGNORED", "NORADIUSDMG", "FORCERADIUSDMG", "HIGHERMPROB",
        "RANGEHALF", "NOTHRESHOLD", "LONGMELEE", "BOSS", "MAP07BOSS1", "MAP07BOSS2", "E1M8BOSS",
        "E2M8BOSS", "E3M8BOSS", "E4M6BOSS", "E4M8BOSS", "RIP", "FULLVOLSOUNDS"},
    [NDL_FRAME_FLAGS] = {"SKILL5FAST"},
    [NDL_WEAPON_FLAGS] = {
        "NOTHRUST", "SILENT", "NOAUTOFIRE", "FLEEMELEE", "AUTOSWITCHFROM", "NOAUTOSWITCHTO"},
};
// clang-format on

static const struct {
    const char *name;
    uint32_t flag;
    bool is_from_mbf;
} other_thing_names[] = {
    {"TRANSLATION1", 1U << NDL_FLAG_COLOUR_SHIFT, false},
    {"TRANSLATION2", 2U << NDL_FLAG_COLOUR_SHIFT, false},
    {"TOUCHY", NDL_FLAG_TOUCHY, true},
    {"BOUNCES", NDL_FLAG_BOUNCES, true},
    {"FRIEND", NDL_FLAG_FRIEND, true},
};

static uint32_t read_flag(ndl_patch *patch, ndl_flag_word word, const char *name)
{
    for (size_t bit = 0; bit < NDL_COUNT(names[word]) && names[word][bit]; bit++) {
        if (ndl_equal_ignoring_case(name, names[word][bit]))
            return 1U << bit;
    }
    for (size_t i = 0; word == NDL_THING_FLAGS && i < NDL_COUNT(other_thing_names); i++) {
        if (ndl_equal_ignoring_case(name, other_thing_names[i].name) &&
            (!other_thing_names[i].is_from_mbf || ndl_defs_are_extended(patch->defs)))
            return other_thing_names[i].flag;
    }
    int32_t number;
    const char *rest = name;
    if (ndl_scan_integer(&rest, &number) && !*rest)
        return (uint32_t)number;
    ndl_patch_warn(patch, "%s has no flag '%.40s'; it is left out", ndl_patch_engine(patch), name);
    return 0;
}

int32_t ndl_patch_flags(ndl_patch *patch, ndl_flag_word word, char *text)
{
    static const char SEPARATORS[] = "+|, \t";
    uint32_t flags = 0;
    text[strcspn(text, "#")] = '\0';
    char *rest;
    for (const char *name = strtok_r(text, SEPARATORS, &rest); name;
         name = strtok_r(NULL, SEPARATORS, &rest))
        flags |= read_flag(patch, word, name);
    return (int32_t)flags;
}
