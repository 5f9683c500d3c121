// The options of Boom, MBF and MBF21, and the OPTIONS lump.
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/reader.h"
#include "base/text.h"
#include "defs/profile.h"

enum { VANILLA, BOOM, MBF, MBF21, RULE_SETS };
enum { FIXED = -1, LONGEST_LINE = 120, MOST_WARNINGS = 20 };

static const struct option {
    const char *name;
    int8_t places[RULE_SETS]; // In a demo's header.
    uint8_t defaults[RULE_SETS];
    bool is_in_lump;
} rows[NDL_OPTION_COUNT] = {
    [NDL_OPTION_MONSTERS_REMEMBER] = {"monsters_remember", {FIXED, 0, 0, 0}, {0, 1, 1, 1}, true},
    [NDL_OPTION_VARIABLE_FRICTION] = {"variable_friction",
                                      {FIXED, 1, 1, FIXED},
                                      {0, 1, 1, 1},
                                      false},
    [NDL_OPTION_WEAPON_RECOIL] = {"weapon_recoil", {FIXED, 2, 2, 1}, {0, 0, 0, 0}, true},
    [NDL_OPTION_ALLOW_PUSHERS] = {"allow_pushers", {FIXED, 3, 3, FIXED}, {0, 1, 1, 1}, false},
    [NDL_OPTION_PLAYER_BOBBING] = {"player_bobbing", {FIXED, 5, 5, 2}, {1, 1, 1, 1}, false},
    [NDL_OPTION_DEMO_INSURANCE] = {"demo_insurance", {FIXED, 9, 9, FIXED}, {0, 0, 0, 0}, false},
    [NDL_OPTION_MONSTER_INFIGHTING] = {"monster_infighting",
                                       {FIXED, FIXED, 14, 10},
                                       {1, 1, 1, 1},
                                       true},
    [NDL_OPTION_PLAYER_HELPERS] = {"player_helpers", {FIXED, FIXED, 15, 11}, {0, 0, 0, 0}, true},
    [NDL_OPTION_FRIEND_DISTANCE] = {"friend_distance",
                                    {FIXED, FIXED, 18, 12},
                                    {0, 0, 128, 128},
                                    true},
    [NDL_OPTION_MONSTER_BACKING] = {"monster_backing", {FIXED, FIXED, 20, 14}, {0, 0, 0, 0}, true},
    [NDL_OPTION_MONSTER_AVOID_HAZARDS] = {"monster_avoid_hazards",
                                          {FIXED, FIXED, 21, 15},
                                          {0, 0, 1, 1},
                                          true},
    [NDL_OPTION_MONSTER_FRICTION] = {"monster_friction",
                                     {FIXED, FIXED, 22, 16},
                                     {0, 0, 1, 1},
                                     true},
    [NDL_OPTION_HELP_FRIENDS] = {"help_friends", {FIXED, FIXED, 23, 17}, {0, 0, 0, 0}, true},
    [NDL_OPTION_DOG_JUMPING] = {"dog_jumping", {FIXED, FIXED, 24, 18}, {0, 0, 1, 1}, true},
    [NDL_OPTION_MONKEYS] = {"monkeys", {FIXED, FIXED, 25, 19}, {0, 0, 0, 0}, true},
    [NDL_COMP_TELEFRAG] = {"comp_telefrag", {FIXED, FIXED, 26, 21}, {1, 1, 0, 0}, true},
    [NDL_COMP_DROPOFF] = {"comp_dropoff", {FIXED, FIXED, 27, 22}, {1, 1, 0, 0}, true},
    [NDL_COMP_VILE] = {"comp_vile", {FIXED, FIXED, 28, 23}, {1, 0, 0, 0}, true},
    [NDL_COMP_PAIN] = {"comp_pain", {FIXED, FIXED, 29, 24}, {1, 0, 0, 0}, true},
    [NDL_COMP_SKULL] = {"comp_skull", {FIXED, FIXED, 30, 25}, {1, 0, 0, 0}, true},
    [NDL_COMP_BLAZING] = {"comp_blazing", {FIXED, FIXED, 31, 26}, {1, 0, 0, 0}, true},
    [NDL_COMP_DOORLIGHT] = {"comp_doorlight", {FIXED, FIXED, 32, 27}, {1, 0, 0, 0}, true},
    [NDL_COMP_MODEL] = {"comp_model", {FIXED, FIXED, 33, 28}, {1, 0, 0, 0}, true},
    [NDL_COMP_GOD] = {"comp_god", {FIXED, FIXED, 34, 29}, {1, 0, 0, 0}, true},
    [NDL_COMP_FALLOFF] = {"comp_falloff", {FIXED, FIXED, 35, 30}, {1, 1, 0, 0}, true},
    [NDL_COMP_FLOORS] = {"comp_floors", {FIXED, FIXED, 36, 31}, {1, 0, 0, 0}, true},
    [NDL_COMP_SKYMAP] = {"comp_skymap", {FIXED, FIXED, 37, 32}, {1, 1, 0, 0}, true},
    [NDL_COMP_PURSUIT] = {"comp_pursuit", {FIXED, FIXED, 38, 33}, {1, 1, 0, 1}, true},
    [NDL_COMP_DOORSTUCK] = {"comp_doorstuck", {FIXED, FIXED, 39, 34}, {1, 0, 0, 0}, true},
    [NDL_COMP_STAYLIFT] = {"comp_staylift", {FIXED, FIXED, 40, 35}, {1, 1, 0, 0}, true},
    [NDL_COMP_ZOMBIE] = {"comp_zombie", {FIXED, FIXED, 41, 36}, {1, 1, 1, 1}, true},
    [NDL_COMP_STAIRS] = {"comp_stairs", {FIXED, FIXED, 42, 37}, {1, 0, 0, 0}, true},
    [NDL_COMP_INFCHEAT] = {"comp_infcheat", {FIXED, FIXED, 43, 38}, {1, 1, 0, 0}, true},
    [NDL_COMP_ZEROTAGS] = {"comp_zerotags", {FIXED, FIXED, 44, 39}, {1, 0, 0, 0}, true},
    [NDL_COMP_RESPAWN] = {"comp_respawn", {FIXED, FIXED, FIXED, 40}, {1, 1, 1, 0}, true},
    [NDL_COMP_SOUL] = {"comp_soul", {FIXED, FIXED, FIXED, 41}, {1, 1, 1, 0}, true},
    [NDL_COMP_LEDGEBLOCK] = {"comp_ledgeblock", {FIXED, FIXED, FIXED, 42}, {0, 0, 0, 1}, true},
    [NDL_COMP_FRIENDLYSPAWN] = {"comp_friendlyspawn",
                                {FIXED, FIXED, FIXED, 43},
                                {1, 1, 1, 1},
                                true},
    [NDL_COMP_VOODOOSCROLLER] = {"comp_voodooscroller",
                                 {FIXED, FIXED, FIXED, 44},
                                 {1, 1, 1, 0},
                                 true},
    [NDL_COMP_RESERVEDLINEFLAG] = {"comp_reservedlineflag",
                                   {FIXED, FIXED, FIXED, 45},
                                   {1, 1, 1, 1},
                                   true},
};

static int rule_set_of(const ndl_profile *profile)
{
    return (profile->complevel >= NDL_COMPLEVEL_BOOM) + (profile->complevel >= NDL_COMPLEVEL_MBF) +
           (profile->complevel >= NDL_COMPLEVEL_MBF21);
}

static uint16_t highest_value(ndl_option option)
{
    return option == NDL_OPTION_FRIEND_DISTANCE ? 999 : option == NDL_OPTION_PLAYER_HELPERS ? 3 : 1;
}

const char *ndl_option_name(ndl_option option)
{
    return (uint32_t)option < NDL_OPTION_COUNT ? rows[option].name : "unknown";
}

int ndl_option_place(const ndl_profile *profile, ndl_option option)
{
    return rows[option].places[rule_set_of(profile)];
}

ndl_options ndl_profile_options(const ndl_profile *profile)
{
    ndl_options options = {{0}};
    for (int i = 0; i < NDL_OPTION_COUNT; i++)
        options.values[i] = rows[i].defaults[rule_set_of(profile)];
    return options;
}

void ndl_options_settle(const ndl_profile *profile, ndl_options *options)
{
    ndl_options settled = ndl_profile_options(profile);
    for (ndl_option i = 0; i < NDL_OPTION_COUNT; i++) {
        if (ndl_option_place(profile, i) != FIXED)
            settled.values[i] = NDL_MIN(options->values[i], highest_value(i));
    }
    *options = settled;
}

// Returns false, and fills in `fault`, if the line is bad.
static bool read_line(const ndl_profile *profile, char *line, ndl_options *options,
                      ndl_error *fault)
{
    char *value = line + strcspn(line, " \t=");
    if (*value)
        *value++ = '\0';
    value += strspn(value, " \t=");
    ndl_option option = 0;
    while (option < NDL_OPTION_COUNT && !ndl_equal_ignoring_case(rows[option].name, line))
        option++;
    if (option == NDL_OPTION_COUNT) {
        // The lump may hold any setting of a port's display, but all of these are known.
        char start[sizeof "comp_"] = "";
        snprintf(start, sizeof start, "%.5s", line);
        ndl_describe(fault, NDL_ERROR_DAMAGED, "there is no option '%.40s'", line);
        return !ndl_equal_ignoring_case(start, "comp_");
    }
    char *end;
    long number = strtol(value, &end, 10);
    bool is_number = end != value && strchr(";#/", end[strspn(end, NDL_BLANKS)]);
    if (!is_number || number < 0 || number > highest_value(option)) {
        ndl_describe(fault, NDL_ERROR_DAMAGED, "%s takes a number from 0 to %u, not '%.40s'",
                     rows[option].name, highest_value(option), value);
        return false;
    }
    if (rows[option].is_in_lump && profile->quirks->mbf_things &&
        ndl_option_place(profile, option) != FIXED)
        options->values[option] = (uint16_t)number;
    return true;
}

void ndl_options_read(const ndl_profile *profile, const char *name, ndl_bytes text,
                      ndl_listener on_warning, ndl_options *options)
{
    uint32_t number = 0, warnings = 0;
    for (size_t at = ndl_utf8_mark_size(text); at < text.size; at++) {
        char line[LONGEST_LINE + 1];
        size_t length = 0;
        for (; at < text.size && text.data[at] != '\n' && text.data[at] != '\r'; at++) {
            if (length < LONGEST_LINE && (length || text.data[at] > ' '))
                line[length++] = (char)text.data[at];
        }
        line[length] = '\0';
        at += at + 1 < text.size && text.data[at] == '\r' && text.data[at + 1] == '\n';
        number++;
        ndl_error fault;
        if (!ndl_is_letter(line[0]) || read_line(profile, ndl_trim(line), options, &fault) ||
            warnings++ >= MOST_WARNINGS)
            continue;
        ndl_error_prefix(&fault, "%s: line %u is skipped", name, number);
        ndl_error_blame(&fault, "bad-options", "line", number);
        ndl_notify(on_warning, &fault);
    }
}
