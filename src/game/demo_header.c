// The start of a demo, which gives its rules.
#include "base/error.h"
#include "base/memory.h"
#include "defs/profile.h"
#include "game/demo_format.h"

enum {
    VERSION_1_4 = 104,
    VERSION_1_7 = 107,
    VERSION_1_9 = 109,
    VERSION_FINE_TURNS = 111,
    VERSION_PREFIX = 255
};
enum { SIGNATURE_SIZE = 6, PORT_PLAYERS = 32 };
enum { AT_SKILL, AT_EPISODE, AT_MAP, AT_MODE, START_SIZE };
enum { AT_RESPAWN, AT_FAST, AT_NO_MONSTERS, SWITCHES_SIZE };
enum { OPTIONS_SIZE = 64, AT_COMP_COUNT = 20, COMP_COUNT = 25 }; // The last two are MBF21's.

static const struct port_format {
    uint8_t version;
    ndl_complevel complevel;
    char signature[SIGNATURE_SIZE + 1];
    uint8_t at_switches, at_seed; // Among the options.
} port_formats[] = {
    {202, NDL_COMPLEVEL_BOOM, "\035Boom\346", 6, 10},
    {203, NDL_COMPLEVEL_MBF, "\035MBF\346", 6, 10},
    {221, NDL_COMPLEVEL_MBF21, "\035MBF\346", 3, 6},
};

// Other formats, by their first byte. The oldest have no version, and start with the skill.
static const struct {
    uint8_t first, last;
    const char *name;
} other_formats[] = {
    {0, 4, "Doom 1.2 or earlier, Heretic or Hexen"},
    {101, 101, "Strife"},
    {110, 110, "TASDoom or Linux Doom 1.10"},
    {112, 144, "Doom Legacy"},
    {200, 201, "Boom 2.00 or 2.01"},
    {202, 202, "Boom's compatibility mode"},
    {203, 203, "LxDoom"},
    {210, 214, "PrBoom"},
    {255, 255, "an extended PrBoom+, DSDA-Doom or Eternity"},
};

// As Chocolate Heretic has them, in the first player's byte.
enum { HERETIC_NO_MONSTERS = 2, HERETIC_FINE_TURNS = 16, HERETIC_RESPAWN = 32 };
enum { HERETIC_HEADER_SIZE = 7 };

static ndl_status refuse_format(const char *name, ndl_bytes file, ndl_error *err)
{
    if (!file.data)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "%s: this is not a demo: it is empty", name);
    const char *format = ndl_starts_with(file, "FORM", 4) ? "ZDoom" : NULL;
    for (size_t i = 0; i < NDL_COUNT(other_formats); i++) {
        if (file.data[0] >= other_formats[i].first && file.data[0] <= other_formats[i].last)
            format = other_formats[i].name;
    }
    if (format)
        return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED,
                        "%s: this demo is in %s format; only those of Doom 1.4 to 1.9, Boom 2.02, "
                        "MBF and MBF21, and whole ones of Heretic, can be played",
                        name, format);
    const char *kind = ndl_starts_with(file, "PWAD", 4) || ndl_starts_with(file, "IWAD", 4)
                           ? "a WAD"
                       : ndl_starts_with(file, "PK", 2) ? "a zip"
                                                        : NULL;
    if (kind)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "%s: this is %s, not a demo", name, kind);
    return NDL_FAIL(err, NDL_ERROR_DAMAGED, "%s: this is not a demo: no engine writes version %u",
                    name, file.data[0]);
}

// Zeroes past the end, which the reader remembers.
static void read_into(ndl_reader *r, uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = ndl_read_u8(r);
}

// Like the original, this takes a skill that is too high for nightmare.
static void read_start(ndl_reader *r, ndl_rules *rules)
{
    uint8_t start[START_SIZE];
    read_into(r, start, sizeof start);
    rules->skill = NDL_MIN(start[AT_SKILL] + 1, NDL_SKILL_NIGHTMARE);
    rules->episode = start[AT_EPISODE];
    rules->map = start[AT_MAP];
    rules->mode =
        start[AT_MODE] > NDL_MODE_ALTDEATH ? NDL_MODE_DEATHMATCH : (ndl_mode)start[AT_MODE];
}

static void take_switches(const uint8_t *switches, ndl_rules *rules)
{
    rules->respawn = switches[AT_RESPAWN];
    rules->fast = switches[AT_FAST];
    rules->no_monsters = switches[AT_NO_MONSTERS];
}

static const ndl_profile *profile_of(const struct port_format *format)
{
    return ndl_profile_of_level(format->complevel);
}

// MBF21's list of comp options has grown. A demo from before one came has the behaviour of its day.
static void read_options(ndl_reader *r, const struct port_format *format, ndl_rules *rules)
{
    uint8_t bytes[AT_COMP_COUNT + 1 + UINT8_MAX] = {0};
    bool is_counted = format->complevel == NDL_COMPLEVEL_MBF21;
    size_t size = is_counted ? AT_COMP_COUNT + 1 : OPTIONS_SIZE;
    read_into(r, bytes, size);
    if (is_counted) {
        bytes[ndl_option_place(profile_of(format), NDL_COMP_VOODOOSCROLLER)] = 1;
        read_into(r, bytes + size, bytes[AT_COMP_COUNT]);
    }
    take_switches(bytes + format->at_switches, rules);
    for (size_t i = 0; i < sizeof rules->seed; i++)
        rules->seed = rules->seed << 8 | bytes[format->at_seed + i];
    for (ndl_option option = 0; option < NDL_OPTION_COUNT; option++) {
        int at = ndl_option_place(profile_of(format), option);
        if (at >= 0)
            rules->options.values[option] = option == NDL_OPTION_FRIEND_DISTANCE
                                                ? (uint16_t)(bytes[at] << 8 | bytes[at + 1])
                                                : bytes[at];
    }
    ndl_options_settle(profile_of(format), &rules->options);
    rules->has_options = true;
}

// Returns false if it is some other port's. One that is cut short passes, and is found out later.
static bool read_port_header(ndl_reader *r, uint8_t version, ndl_demo *demo)
{
    const struct port_format *format = port_formats;
    while (format->version != version) {
        if (++format == port_formats + NDL_COUNT(port_formats))
            return false;
    }
    const uint8_t *signature = ndl_read_bytes(r, SIGNATURE_SIZE);
    bool is_compatible = format->complevel != NDL_COMPLEVEL_MBF21 && ndl_read_u8(r);
    if ((signature && signature[1] != (uint8_t)format->signature[1]) ||
        (is_compatible && format->complevel == NDL_COMPLEVEL_BOOM))
        return false;
    demo->rules.complevel = format->complevel;
    demo->has_fine_turns = format->complevel == NDL_COMPLEVEL_MBF21;
    read_start(r, &demo->rules);
    demo->viewpoint = ndl_read_u8(r);
    read_options(r, format, &demo->rules);
    return true;
}

// Before 1.7 there was no Ultimate or Final Doom to ask about.
static void read_original_header(ndl_reader *r, uint8_t version, ndl_demo *demo)
{
    uint8_t switches[SWITCHES_SIZE];
    demo->rules.complevel = version < VERSION_1_7 ? NDL_COMPLEVEL_DOOM2 : NDL_COMPLEVEL_VANILLA;
    demo->has_fine_turns = version == VERSION_FINE_TURNS;
    read_start(r, &demo->rules);
    read_into(r, switches, sizeof switches);
    take_switches(switches, &demo->rules);
    demo->viewpoint = ndl_read_u8(r);
}

// Heretic's have no version, and begin as those of Doom 1.2 do. Only the place of their end
// marker tells them apart: it is last, or before a port's footer.
static bool read_heretic_header(ndl_reader *r, ndl_demo *demo)
{
    const uint8_t *header = r->bytes.data;
    if (r->bytes.size <= HERETIC_HEADER_SIZE || header[0] >= NDL_SKILL_NIGHTMARE || !header[1] ||
        !header[2] || !header[3])
        return false;
    ndl_demo read = {
        demo->name, .lacks_mode = true, .has_fine_turns = header[3] & HERETIC_FINE_TURNS,
        .rules = {header[0] + 1, header[1], header[2], .respawn = header[3] & HERETIC_RESPAWN,
                  .no_monsters = header[3] & HERETIC_NO_MONSTERS,
                  .complevel = NDL_COMPLEVEL_HERETIC}};
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++)
        read.rules.players |= header[3 + i] ? 1U << i : 0;
    size_t end = HERETIC_HEADER_SIZE, size = ndl_demo_command_size(&read);
    while (end < r->bytes.size && header[end] != NDL_DEMO_END)
        end += size;
    if (end >= r->bytes.size)
        return false;
    ndl_bytes footer = {header + end + 1, r->bytes.size - end - 1};
    if (footer.size && !ndl_starts_with(footer, "PWAD", 4))
        return false;
    *demo = read;
    r->pos = HERETIC_HEADER_SIZE;
    return true;
}

ndl_status ndl_read_demo_header(ndl_reader *r, ndl_demo *demo, ndl_error *err)
{
    if (read_heretic_header(r, demo))
        return NDL_OK;
    // PrBoom+um says first that UMAPINFO is in use, and names the map, which the header does too.
    static const char prefix[] = "\377PR+UM\0\1\1\0\10UMAPINFO";
    if (ndl_starts_with(r->bytes, prefix, sizeof prefix - 1))
        ndl_read_bytes(r, sizeof prefix - 1 + NDL_NAME_LENGTH);
    ndl_bytes header = {r->bytes.data ? r->bytes.data + r->pos : NULL, r->bytes.size - r->pos};
    uint8_t version = ndl_read_u8(r), players[PORT_PLAYERS];
    bool is_original = r->overrun || (version >= VERSION_1_4 && version <= VERSION_1_9) ||
                       version == VERSION_FINE_TURNS;
    if (is_original)
        read_original_header(r, version, demo);
    else if (!read_port_header(r, version, demo))
        return refuse_format(demo->name, header, err);
    read_into(r, players, is_original ? NDL_MAX_PLAYERS : PORT_PLAYERS);
    if (r->overrun)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED,
                        "%s: the demo is truncated: it ends within its header, after %zu bytes",
                        demo->name, r->bytes.size);
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++)
        demo->rules.players |= players[i] ? 1U << i : 0;
    if (demo->viewpoint >= NDL_MAX_PLAYERS || !(demo->rules.players >> demo->viewpoint & 1))
        return NDL_FAIL(err, NDL_ERROR_DAMAGED,
                        "%s: the demo was recorded by player %u, who is not in it", demo->name,
                        demo->viewpoint + 1);
    return NDL_OK;
}

static void write_options(ndl_writer *w, const struct port_format *format, const ndl_rules *rules,
                          const uint8_t *switches)
{
    uint8_t bytes[OPTIONS_SIZE] = {0};
    ndl_options options =
        rules->has_options ? rules->options : ndl_profile_options(profile_of(format));
    memcpy(bytes + format->at_switches, switches, SWITCHES_SIZE);
    for (size_t i = 0; i < sizeof rules->seed; i++)
        bytes[format->at_seed + i] = (uint8_t)(rules->seed >> (24 - 8 * i));
    for (ndl_option option = 0; option < NDL_OPTION_COUNT; option++) {
        int at = ndl_option_place(profile_of(format), option);
        if (at >= 0 && option == NDL_OPTION_FRIEND_DISTANCE)
            bytes[at++] = (uint8_t)(options.values[option] >> 8);
        if (at >= 0)
            bytes[at] = (uint8_t)options.values[option];
    }
    bool is_counted = format->complevel == NDL_COMPLEVEL_MBF21;
    if (is_counted)
        bytes[AT_COMP_COUNT] = COMP_COUNT;
    ndl_write_bytes(w, bytes, is_counted ? AT_COMP_COUNT + 1 + COMP_COUNT : OPTIONS_SIZE);
}

void ndl_write_demo_header(ndl_writer *w, const ndl_demo *demo)
{
    const ndl_rules *rules = &demo->rules;
    const uint8_t start[] = {(uint8_t)(rules->skill - 1), (uint8_t)rules->episode,
                             (uint8_t)rules->map, (uint8_t)rules->mode};
    if (ndl_is_raven_demo(rules)) {
        ndl_write_bytes(w, start, 3);
        ndl_write_8(w, 1 | (rules->respawn ? HERETIC_RESPAWN : 0) |
                           (rules->no_monsters ? HERETIC_NO_MONSTERS : 0) |
                           (demo->has_fine_turns ? HERETIC_FINE_TURNS : 0));
        for (uint32_t i = 1; i < NDL_MAX_PLAYERS; i++)
            ndl_write_8(w, rules->players >> i & 1);
        return;
    }
    const uint8_t switches[] = {rules->respawn, rules->fast, rules->no_monsters};
    const struct port_format *format = NULL;
    for (size_t i = 0; i < NDL_COUNT(port_formats); i++)
        format = port_formats[i].complevel == rules->complevel ? &port_formats[i] : format;

    ndl_write_8(w, format                 ? format->version
                   : demo->has_fine_turns ? VERSION_FINE_TURNS
                                          : VERSION_1_9);
    if (format) // Before MBF21, a 0 follows the signature.
        ndl_write_bytes(w, format->signature,
                        SIGNATURE_SIZE + (format->complevel != NDL_COMPLEVEL_MBF21));
    ndl_write_bytes(w, start, sizeof start);
    if (!format)
        ndl_write_bytes(w, switches, sizeof switches);
    ndl_write_8(w, demo->viewpoint);
    if (format)
        write_options(w, format, rules, switches);
    for (uint32_t i = 0; i < (format ? PORT_PLAYERS : NDL_MAX_PLAYERS); i++)
        ndl_write_8(w, rules->players >> i & 1);
}
