// The bytes of a demo, read and written.
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/reader.h"
#include "base/writer.h"
#include "nodeline/demo.h"

enum { VERSION_1_9 = 109, VERSION_FINE_TURNS = 111, END_MARKER = 0x80 };

enum {
    AT_VERSION,
    AT_SKILL,
    AT_EPISODE,
    AT_MAP,
    AT_MODE,
    AT_RESPAWN,
    AT_FAST,
    AT_NO_MONSTERS,
    AT_VIEWPOINT,
    AT_PLAYERS,
    HEADER_SIZE = AT_PLAYERS + NDL_MAX_PLAYERS
};

// Other formats, by their first byte. The oldest have no version, and start with the skill.
static const struct {
    uint8_t first, last;
    const char *name;
} other_formats[] = {
    {0, 4, "Doom 1.2 or earlier, Heretic or Hexen"},
    {101, 101, "Strife"},
    {104, 104, "Doom 1.4"},
    {105, 105, "Doom 1.5"},
    {106, 106, "Doom 1.6 or 1.666"},
    {107, 107, "Doom 1.7"},
    {108, 108, "Doom 1.8"},
    {110, 110, "TASDoom or Linux Doom 1.10"},
    {112, 144, "Doom Legacy"},
    {200, 202, "Boom"},
    {203, 203, "MBF or LxDoom"},
    {210, 214, "PrBoom"},
    {221, 221, "MBF21"},
    {255, 255, "an extended PrBoom+, DSDA-Doom or Eternity"},
};

static ndl_status refuse_format(const char *name, ndl_bytes file, ndl_error *err)
{
    const char *format = ndl_starts_with(file, "FORM", 4) ? "ZDoom" : NULL;
    for (size_t i = 0; i < NDL_COUNT(other_formats); i++) {
        if (file.data[0] >= other_formats[i].first && file.data[0] <= other_formats[i].last)
            format = other_formats[i].name;
    }
    if (format)
        return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED,
                        "%s: this demo is in %s format; only Doom 1.9's can be played", name,
                        format);
    const char *kind = ndl_starts_with(file, "PWAD", 4) || ndl_starts_with(file, "IWAD", 4)
                           ? "a WAD"
                       : ndl_starts_with(file, "PK", 2) ? "a zip"
                                                        : NULL;
    if (kind)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "%s: this is %s, not a demo", name, kind);
    return NDL_FAIL(err, NDL_ERROR_DAMAGED, "%s: this is not a demo: no engine writes version %u",
                    name, file.data[0]);
}

static size_t command_size(bool has_fine_turns)
{
    return has_fine_turns ? 5 : 4;
}

static size_t tic_size(const ndl_demo *demo)
{
    size_t players = 0;
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++)
        players += demo->rules.players >> i & 1;
    return players * command_size(demo->has_fine_turns);
}

// Like the original, this takes a skill that is too high for nightmare.
static ndl_status read_header(const uint8_t *header, ndl_demo *demo, ndl_error *err)
{
    demo->has_fine_turns = header[AT_VERSION] == VERSION_FINE_TURNS;
    demo->viewpoint = header[AT_VIEWPOINT];
    demo->rules = (ndl_rules){
        .skill = NDL_MIN(header[AT_SKILL] + 1, NDL_SKILL_NIGHTMARE),
        .episode = header[AT_EPISODE],
        .map = header[AT_MAP],
        .mode =
            header[AT_MODE] > NDL_MODE_ALTDEATH ? NDL_MODE_DEATHMATCH : (ndl_mode)header[AT_MODE],
        .respawn = header[AT_RESPAWN],
        .fast = header[AT_FAST],
        .no_monsters = header[AT_NO_MONSTERS],
    };
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++)
        demo->rules.players |= header[AT_PLAYERS + i] ? 1U << i : 0;
    if (demo->viewpoint >= NDL_MAX_PLAYERS || !(demo->rules.players >> demo->viewpoint & 1))
        return NDL_FAIL(err, NDL_ERROR_DAMAGED,
                        "%s: the demo was recorded by player %u, who is not in it", demo->name,
                        demo->viewpoint + 1);
    return NDL_OK;
}

// Ports put notes of their own after the marker.
ndl_status ndl_demo_parse(const char *name, ndl_bytes file, ndl_demo *out, ndl_error *err)
{
    *out = (ndl_demo){.name = name};
    if (file.size && file.data[0] != VERSION_1_9 && file.data[0] != VERSION_FINE_TURNS)
        return refuse_format(name, file, err);
    if (file.size < HEADER_SIZE)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED,
                        "%s: the demo is truncated: it has %zu bytes of its %d-byte header", name,
                        file.size, HEADER_SIZE);
    if (file.size > NDL_MAX_DEMO_SIZE)
        return NDL_FAIL(err, NDL_ERROR_LIMIT, "%s: the demo is over the limit of %zu bytes", name,
                        NDL_MAX_DEMO_SIZE);
    ndl_status status = read_header(file.data, out, err);
    if (status)
        return status;
    size_t end = HEADER_SIZE;
    while (end < file.size && file.data[end] != END_MARKER)
        end += command_size(out->has_fine_turns);
    size_t tics = (NDL_MIN(end, file.size) - HEADER_SIZE) / tic_size(out);
    if (end >= file.size)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED,
                        "%s: the demo is truncated: it stops after %zu tics, with no end marker",
                        name, tics);
    out->tic_count = (uint32_t)tics;
    out->commands = (ndl_bytes){file.data + HEADER_SIZE, tics * tic_size(out)};
    return NDL_OK;
}

static ndl_command decode(const uint8_t *bytes, bool has_fine_turns)
{
    return (ndl_command){.forward = (int8_t)bytes[0],
                         .right = (int8_t)bytes[1],
                         .turn = (int16_t)(has_fine_turns ? ndl_u16_at(bytes + 2) : bytes[2] << 8),
                         .buttons = bytes[command_size(has_fine_turns) - 1]};
}

void ndl_demo_commands(const ndl_demo *demo, uint32_t tic, ndl_command commands[NDL_MAX_PLAYERS])
{
    size_t at = tic * tic_size(demo);
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        commands[i] = (ndl_command){0};
        if (tic < demo->tic_count && demo->rules.players >> i & 1) {
            commands[i] = decode(demo->commands.data + at, demo->has_fine_turns);
            at += command_size(demo->has_fine_turns);
        }
    }
}

struct ndl_recorder {
    ndl_writer bytes;
    uint32_t players;
    bool has_fine_turns;
};

ndl_status ndl_recorder_create(const ndl_rules *rules, uint32_t viewpoint, bool has_fine_turns,
                               ndl_recorder **out, ndl_error *err)
{
    *out = NULL;
    if (viewpoint >= NDL_MAX_PLAYERS || !(rules->players >> viewpoint & 1) ||
        rules->skill < NDL_SKILL_BABY)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT,
                        "a demo needs a game's complete rules, and one of its players");
    ndl_recorder *recorder = *out = malloc(sizeof *recorder);
    if (!recorder)
        return ndl_out_of_memory(err);
    *recorder = (ndl_recorder){.players = rules->players, .has_fine_turns = has_fine_turns};
    uint8_t header[HEADER_SIZE] = {
        [AT_VERSION] = has_fine_turns ? VERSION_FINE_TURNS : VERSION_1_9,
        [AT_SKILL] = (uint8_t)(rules->skill - 1),
        [AT_EPISODE] = (uint8_t)rules->episode,
        [AT_MAP] = (uint8_t)rules->map,
        [AT_MODE] = (uint8_t)rules->mode,
        [AT_RESPAWN] = rules->respawn,
        [AT_FAST] = rules->fast,
        [AT_NO_MONSTERS] = rules->no_monsters,
        [AT_VIEWPOINT] = (uint8_t)viewpoint,
    };
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++)
        header[AT_PLAYERS + i] = rules->players >> i & 1;
    ndl_write_bytes(&recorder->bytes, header, sizeof header);
    return NDL_OK;
}

void ndl_recorder_free(ndl_recorder *recorder)
{
    if (recorder)
        ndl_writer_free(&recorder->bytes);
    free(recorder);
}

// The fastest backward move would read as the end marker.
void ndl_recorder_add(ndl_recorder *recorder, ndl_command commands[NDL_MAX_PLAYERS])
{
    size_t size = command_size(recorder->has_fine_turns);
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        if (!(recorder->players >> i & 1))
            continue;
        uint8_t bytes[5] = {(uint8_t)NDL_MAX(commands[i].forward, -INT8_MAX),
                            (uint8_t)commands[i].right};
        ndl_put_16(bytes + 2,
                   recorder->has_fine_turns ? commands[i].turn : (commands[i].turn + 128) >> 8);
        bytes[size - 1] = commands[i].buttons;
        ndl_write_bytes(&recorder->bytes, bytes, size);
        commands[i] = decode(bytes, recorder->has_fine_turns);
    }
}

ndl_status ndl_recorder_encode(const ndl_recorder *recorder, ndl_buffer *out, ndl_error *err)
{
    ndl_writer file = {.failed = recorder->bytes.failed};
    ndl_write_bytes(&file, recorder->bytes.data, recorder->bytes.size);
    ndl_write_8(&file, END_MARKER);
    return ndl_writer_finish(&file, out, err);
}
