// The numbers that a patch can change, by DeHackEd's labels for them.
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "defs/doom/tables.h"
#include "defs/patch/patch.h"

enum { BRIGHT_BIT = 0x8000, INFIGHTING_OFF = 202, INFIGHTING_ON = 221 };

typedef enum field_kind {
    NUMBER,
    FRAME,
    SOUND,
    SPRITE,
    AMMO,
    BITS,
    SUBFRAME,
    INFIGHTING,
    IGNORED
} field_kind;

typedef struct field {
    const char *label; // NULL ends a list.
    size_t offset;
    field_kind kind;
} field;

#define THING(member) offsetof(ndl_thing_def, member)

static const field thing_fields[] = {
    {"ID #", THING(map_number), NUMBER},
    {"Hit points", THING(health), NUMBER},
    {"Reaction time", THING(reaction_time), NUMBER},
    {"Pain chance", THING(pain_chance), NUMBER},
    {"Speed", THING(speed), NUMBER},
    {"Width", THING(radius), NUMBER},
    {"Height", THING(height), NUMBER},
    {"Mass", THING(mass), NUMBER},
    {"Missile damage", THING(damage), NUMBER},
    {"Bits", THING(flags), BITS},
    {"Initial frame", THING(spawn_frame), FRAME},
    {"First moving frame", THING(see_frame), FRAME},
    {"Injury frame", THING(pain_frame), FRAME},
    {"Close attack frame", THING(melee_frame), FRAME},
    {"Far attack frame", THING(missile_frame), FRAME},
    {"Death frame", THING(death_frame), FRAME},
    {"Exploding frame", THING(gib_frame), FRAME},
    {"Respawn frame", THING(raise_frame), FRAME},
    {"Alert sound", THING(see_sound), SOUND},
    {"Attack sound", THING(attack_sound), SOUND},
    {"Pain sound", THING(pain_sound), SOUND},
    {"Death sound", THING(death_sound), SOUND},
    {"Action sound", THING(active_sound), SOUND},
    {0},
};

static const field frame_fields[] = {
    {"Sprite number", offsetof(ndl_frame_def, sprite), SPRITE},
    {"Sprite subnumber", offsetof(ndl_frame_def, letter), SUBFRAME},
    {"Duration", offsetof(ndl_frame_def, tics), NUMBER},
    {"Next frame", offsetof(ndl_frame_def, next), FRAME},
    {"Unknown 1", offsetof(ndl_frame_def, weapon_x), NUMBER},
    {"Unknown 2", offsetof(ndl_frame_def, weapon_y), NUMBER},
    {0},
};

// DeHackEd has "select" and "deselect" the wrong way round.
static const field weapon_fields[] = {
    {"Ammo type", offsetof(ndl_weapon_def, ammo), AMMO},
    {"Deselect frame", offsetof(ndl_weapon_def, raise_frame), FRAME},
    {"Select frame", offsetof(ndl_weapon_def, lower_frame), FRAME},
    {"Bobbing frame", offsetof(ndl_weapon_def, ready_frame), FRAME},
    {"Shooting frame", offsetof(ndl_weapon_def, fire_frame), FRAME},
    {"Firing frame", offsetof(ndl_weapon_def, flash_frame), FRAME},
    {0},
};

static const field ammo_fields[] = {
    {"Max ammo", offsetof(ndl_ammo_def, most), NUMBER},
    {"Per ammo", offsetof(ndl_ammo_def, per_clip), NUMBER},
    {0},
};

// The ignored ones are addresses and working space in the executable.
static const field sound_fields[] = {
    {"Value", offsetof(ndl_sound_def, priority), NUMBER},
    {"Offset", 0, IGNORED},
    {"Zero/One", 0, IGNORED},
    {"Zero 1", 0, IGNORED},
    {"Zero 2", 0, IGNORED},
    {"Zero 3", 0, IGNORED},
    {"Zero 4", 0, IGNORED},
    {"Neg. One 1", 0, IGNORED},
    {"Neg. One 2", 0, IGNORED},
    {0},
};

#define MISC(member) offsetof(ndl_misc_def, member), NUMBER

static const field misc_fields[] = {
    {"Initial Health", MISC(initial_health)},
    {"Initial Bullets", MISC(initial_bullets)},
    {"Max Health", MISC(most_health)},
    {"Max Armor", MISC(most_armor)},
    {"Green Armor Class", MISC(green_armor_class)},
    {"Blue Armor Class", MISC(blue_armor_class)},
    {"Max Soulsphere", MISC(most_soulsphere_health)},
    {"Soulsphere Health", MISC(soulsphere_health)},
    {"Megasphere Health", MISC(megasphere_health)},
    {"God Mode Health", MISC(god_health)},
    {"IDFA Armor", MISC(arsenal_armor)},
    {"IDFA Armor Class", MISC(arsenal_armor_class)},
    {"IDKFA Armor", MISC(keys_armor)},
    {"IDKFA Armor Class", MISC(keys_armor_class)},
    {"BFG Cells/Shot", MISC(bfg_cells)},
    {"Monsters Infight", 0, INFIGHTING},
    {0},
};

// BEX's names for the flags, from bit 0.
static const char *const flag_names[] = {
    "SPECIAL",  "SOLID",        "SHOOTABLE",    "NOSECTOR",  "NOBLOCKMAP", "AMBUSH",
    "JUSTHIT",  "JUSTATTACKED", "SPAWNCEILING", "NOGRAVITY", "DROPOFF",    "PICKUP",
    "NOCLIP",   "SLIDE",        "FLOAT",        "TELEPORT",  "MISSILE",    "DROPPED",
    "SHADOW",   "NOBLOOD",      "CORPSE",       "INFLOAT",   "COUNTKILL",  "COUNTITEM",
    "SKULLFLY", "NOTDMATCH",    "TRANSLATION",  "UNUSED1",   "UNUSED2",    "UNUSED3",
    "UNUSED4",  "TRANSLUCENT",
};

static uint32_t read_flag(ndl_patch *patch, const char *word)
{
    if (ndl_equal_ignoring_case(word, "TRANSLATION1") ||
        ndl_equal_ignoring_case(word, "TRANSLATION2"))
        return 1U << (NDL_FLAG_COLOUR_SHIFT + (word[strlen(word) - 1] == '2'));
    for (size_t bit = 0; bit < NDL_COUNT(flag_names); bit++) {
        if (ndl_equal_ignoring_case(word, flag_names[bit]))
            return 1U << bit;
    }
    int32_t number;
    const char *rest = word;
    if (ndl_scan_integer(&rest, &number) && !*rest)
        return (uint32_t)number;
    ndl_patch_warn(patch, "Doom 1.9 has no flag '%.40s'; it is left out", word);
    return 0;
}

static int32_t read_flags(ndl_patch *patch, char *text)
{
    static const char SEPARATORS[] = "+|, \t";
    uint32_t flags = 0;
    text[strcspn(text, "#")] = '\0';
    char *rest;
    for (const char *word = strtok_r(text, SEPARATORS, &rest); word;
         word = strtok_r(NULL, SEPARATORS, &rest))
        flags |= read_flag(patch, word);
    return (int32_t)flags;
}

static bool is_in_range(ndl_patch *patch, field_kind kind, int32_t number)
{
    static const struct {
        const char *what;
        uint32_t count;
    } ranges[IGNORED + 1] = {
        [FRAME] = {"frame", FRAME_COUNT},
        [SOUND] = {"sound", NDL_SOUND_COUNT},
        [SPRITE] = {"sprite", SPRITE_COUNT},
        [AMMO] = {"ammo type", NDL_AMMO_NONE + 1},
    };
    return !ranges[kind].what ||
           ndl_patch_index(patch, ranges[kind].what, number, ranges[kind].count);
}

static void store(ndl_patch *patch, void *record, const field *f, int32_t number)
{
    if (f->kind == SUBFRAME) {
        ((ndl_frame_def *)record)->letter = (uint32_t)number & (BRIGHT_BIT - 1);
        ((ndl_frame_def *)record)->bright = number & BRIGHT_BIT;
    } else if (f->kind != INFIGHTING) {
        memcpy((char *)record + f->offset, &number, sizeof number);
    } else if (number == INFIGHTING_OFF || number == INFIGHTING_ON) {
        patch->defs->misc.species_infight = number == INFIGHTING_ON;
    } else {
        ndl_patch_warn(patch, "'%s' must be %d or %d; the line is skipped", f->label,
                       INFIGHTING_OFF, INFIGHTING_ON);
    }
}

static void set_field(ndl_patch *patch, void *record, const field *f, const char *key, char *value)
{
    while (f->label && !ndl_equal_ignoring_case(f->label, key))
        f++;
    if (!f->label || !value) {
        ndl_patch_warn(patch,
                       value ? "this section has no field '%.40s' in Doom 1.9; the line is skipped"
                             : "'%.40s' has no '= value'; the line is skipped",
                       key);
        return;
    }
    int32_t number;
    if (f->kind == BITS && *value)
        store(patch, record, f, read_flags(patch, value));
    else if (f->kind != IGNORED && ndl_patch_integer(patch, value, &number) &&
             is_in_range(patch, f->kind, number))
        store(patch, record, f, number);
}

void ndl_patch_thing(ndl_patch *patch, char *key, char *value)
{
    set_field(patch, &patch->defs->things[patch->number], thing_fields, key, value);
}

void ndl_patch_frame(ndl_patch *patch, char *key, char *value)
{
    set_field(patch, &patch->defs->frames[patch->number], frame_fields, key, value);
}

void ndl_patch_weapon(ndl_patch *patch, char *key, char *value)
{
    set_field(patch, &patch->defs->weapons[patch->number], weapon_fields, key, value);
}

void ndl_patch_ammo(ndl_patch *patch, char *key, char *value)
{
    set_field(patch, &patch->defs->ammo[patch->number], ammo_fields, key, value);
}

void ndl_patch_sound(ndl_patch *patch, char *key, char *value)
{
    set_field(patch, &patch->defs->sounds[patch->number], sound_fields, key, value);
}

void ndl_patch_misc(ndl_patch *patch, char *key, char *value)
{
    set_field(patch, &patch->defs->misc, misc_fields, key, value);
}
