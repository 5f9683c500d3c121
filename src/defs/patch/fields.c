// The numbers that a patch can change, by DeHackEd's labels for them.
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "defs/doom/tables.h"
#include "defs/patch/patch.h"

enum { BRIGHT_BIT = 0x8000, INFIGHTING_OFF = 202, INFIGHTING_ON = 221 };

typedef enum field_kind {
    // These four are numbers in a table, in the order of ndl_def_table.
    THING_TYPE,
    FRAME,
    SPRITE,
    SOUND,
    NUMBER,
    AMMO,
    BITS,
    THING_BITS,
    FRAME_BITS,
    WEAPON_BITS,
    GROUP,
    PROJECTILE_GROUP,
    SUBFRAME,
    ARGUMENT,
    COST,
    BFG_COST,
    MOST_HEALTH,
    INFIGHTING,
    IGNORED
} field_kind;

typedef struct field {
    const char *label; // NULL ends a list.
    size_t offset;
    field_kind kind;
} field;

// In a list, the fields after this are MBF21's.
#define SINCE_MBF21    \
    {                  \
        "", 0, IGNORED \
    }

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
    SINCE_MBF21,
    {"MBF21 Bits", THING(flags2), THING_BITS},
    {"Infighting group", THING(infighting_group), GROUP},
    {"Projectile group", THING(projectile_group), PROJECTILE_GROUP},
    {"Splash group", THING(splash_group), GROUP},
    {"Fast speed", THING(fast_speed), NUMBER},
    {"Melee range", THING(melee_range), NUMBER},
    {"Rip sound", THING(rip_sound), SOUND},
    {"Dropped item", THING(dropped_item), THING_TYPE},
    {"Blood color", 0, IGNORED},
    {0},
};

#define ARG(number)                                                         \
    {                                                                       \
        "Args" #number, offsetof(ndl_frame_def, args[(number)-1]), ARGUMENT \
    }
static const field frame_fields[] = {
    {"Sprite number", offsetof(ndl_frame_def, sprite), SPRITE},
    {"Sprite subnumber", offsetof(ndl_frame_def, letter), SUBFRAME},
    {"Duration", offsetof(ndl_frame_def, tics), NUMBER},
    {"Next frame", offsetof(ndl_frame_def, next), FRAME},
    {"Unknown 1", offsetof(ndl_frame_def, weapon_x), NUMBER},
    {"Unknown 2", offsetof(ndl_frame_def, weapon_y), NUMBER},
    SINCE_MBF21,
    {"MBF21 Bits", offsetof(ndl_frame_def, flags), FRAME_BITS},
    ARG(1),
    ARG(2),
    ARG(3),
    ARG(4),
    ARG(5),
    ARG(6),
    ARG(7),
    ARG(8),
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
    SINCE_MBF21,
    {"MBF21 Bits", offsetof(ndl_weapon_def, flags), WEAPON_BITS},
    {"Ammo per shot", offsetof(ndl_weapon_def, ammo_per_shot), COST},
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
    {"Max Health", offsetof(ndl_misc_def, most_health), MOST_HEALTH},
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
    {"BFG Cells/Shot", offsetof(ndl_misc_def, bfg_cells), BFG_COST},
    {"Monsters Infight", 0, INFIGHTING},
    {0},
};

static const field helper_fields[] = {
    SINCE_MBF21,
    {"Type", offsetof(ndl_misc_def, helper_type), THING_TYPE},
    {0},
};

// Finds the record anew, since a value that names a new thing or frame moves its table.
static void *record_for(const ndl_patch *patch, const field *fields)
{
    ndl_defs *defs = patch->defs;
    return fields == thing_fields    ? (void *)&defs->things[patch->number]
           : fields == frame_fields  ? (void *)&defs->frames[patch->number]
           : fields == weapon_fields ? (void *)&defs->weapons[patch->number]
           : fields == ammo_fields   ? (void *)&defs->ammo[patch->number]
           : fields == sound_fields  ? (void *)&defs->sounds[patch->number]
                                     : (void *)&defs->misc;
}

static bool is_in_range(ndl_patch *patch, const field *f, int32_t number)
{
    if (f->kind <= SOUND)
        return ndl_patch_reach(patch, (ndl_def_table)f->kind, number);
    if (f->kind == AMMO)
        return ndl_patch_index(patch, "ammo type", number, NDL_AMMO_NONE + 1);
    if (f->kind == GROUP && number < 0)
        ndl_patch_warn(patch, "'%s' cannot be below 0; the line is skipped", f->label);
    else if (f->kind == INFIGHTING && number != INFIGHTING_OFF && number != INFIGHTING_ON)
        ndl_patch_warn(patch, "'%s' must be %d or %d; the line is skipped", f->label,
                       INFIGHTING_OFF, INFIGHTING_ON);
    else
        return true;
    return false;
}

// Does whatever else a field means, and returns the number to keep in it.
static int32_t interpret(ndl_defs *defs, void *record, const field *f, int32_t number)
{
    switch (f->kind) {
    case GROUP:
    case PROJECTILE_GROUP:
        return number < 0
                   ? NDL_GROUP_OF_ITS_OWN
                   : NDL_MIN(number, INT32_MAX - NDL_FIRST_PATCH_GROUP) + NDL_FIRST_PATCH_GROUP;
    case SUBFRAME:
        ((ndl_frame_def *)record)->bright = number & BRIGHT_BIT;
        return number & (BRIGHT_BIT - 1);
    case ARGUMENT:
        ((ndl_frame_def *)record)->args_given |=
            1U << (f->offset - offsetof(ndl_frame_def, args)) / sizeof number;
        return number;
    case COST:
        ((ndl_weapon_def *)record)->is_cost_patched = 1;
        return number;
    case BFG_COST:
        return defs->weapons[NDL_WEAPON_BFG].ammo_per_shot = number;
    case MOST_HEALTH: // Boom took this for the limit of medikits, and lets bonuses double it.
        return ndl_defs_are_extended(defs) ? 2 * (defs->misc.most_healed = number) : number;
    case BITS:
        if (ndl_defs_are_extended(defs) &&
            number & (NDL_FLAG_TOUCHY | NDL_FLAG_BOUNCES | NDL_FLAG_FRIEND))
            ndl_defs_require(defs, NDL_COMPLEVEL_MBF);
        return number;
    default:
        return number;
    }
}

// NULL after a warning.
static const field *find_field(ndl_patch *patch, const field *f, const char *key, const char *value)
{
    bool is_new = false;
    for (; f->label && !(*key && ndl_equal_ignoring_case(f->label, key)); f++)
        is_new |= !*f->label;
    if (!value) {
        ndl_patch_warn(patch, "'%.40s' has no '= value'; the line is skipped", key);
    } else if (!f->label || (is_new && !ndl_defs_are_extended(patch->defs))) {
        ndl_patch_warn(patch, "this section has no field '%.40s' in %s; the line is skipped", key,
                       ndl_patch_engine(patch));
    } else if (f->kind != IGNORED) {
        // Dropped items came with DEHEXTRA, and helpers with MBF.
        if (is_new)
            ndl_defs_require(patch->defs,
                             f->kind == THING_TYPE ? NDL_COMPLEVEL_MBF : NDL_COMPLEVEL_MBF21);
        return f;
    }
    return NULL;
}

static void set_field(ndl_patch *patch, const field *fields, const char *key, char *value)
{
    const field *f = find_field(patch, fields, key, value);
    int32_t number;
    if (!f)
        return;
    if (f->kind >= BITS && f->kind <= WEAPON_BITS && *value)
        number = ndl_patch_flags(patch, (ndl_flag_word)(f->kind - BITS), value);
    else if (!ndl_patch_integer(patch, value, &number) || !is_in_range(patch, f, number))
        return;
    void *record = record_for(patch, fields);
    number = interpret(patch->defs, record, f, number);
    if (f->kind == INFIGHTING)
        patch->defs->misc.species_infight = number == INFIGHTING_ON;
    else
        memcpy((char *)record + f->offset, &number, sizeof number);
}

#define SETTER(section)                                                \
    void ndl_patch_##section(ndl_patch *patch, char *key, char *value) \
    {                                                                  \
        set_field(patch, section##_fields, key, value);                \
    }

SETTER(thing)
SETTER(frame)
SETTER(weapon)
SETTER(ammo)
SETTER(sound)
SETTER(misc)
SETTER(helper)
