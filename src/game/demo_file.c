// A demo's commands, read and written.
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "game/demo_format.h"

enum { END_MARKER = 0x80 };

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

// Vanilla: G_DoPlayDemo
ndl_status ndl_demo_parse(const char *name, ndl_bytes file, ndl_demo *out, ndl_error *err)
{
    *out = (ndl_demo){.name = name};
    if (file.size > NDL_MAX_DEMO_SIZE)
        return NDL_FAIL(err, NDL_ERROR_LIMIT, "%s: the demo is over the limit of %zu bytes", name,
                        NDL_MAX_DEMO_SIZE);
    ndl_reader r = {.bytes = file};
    ndl_status status = ndl_read_demo_header(&r, out, err);
    if (status)
        return status;
    size_t end = r.pos;
    while (end < file.size && file.data[end] != END_MARKER)
        end += command_size(out->has_fine_turns);
    size_t tics = (NDL_MIN(end, file.size) - r.pos) / tic_size(out);
    if (end >= file.size)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED,
                        "%s: the demo is truncated: it stops after %zu tics, with no end marker",
                        name, tics);
    out->tic_count = (uint32_t)tics;
    out->commands = (ndl_bytes){file.data + r.pos, tics * tic_size(out)};
    ndl_read_demo_footer((ndl_bytes){file.data + end + 1, file.size - end - 1}, out);
    return NDL_OK;
}

static ndl_command decode(const uint8_t *bytes, bool has_fine_turns)
{
    return (ndl_command){.forward = (int8_t)bytes[0],
                         .right = (int8_t)bytes[1],
                         .turn = (int16_t)(has_fine_turns ? ndl_u16_at(bytes + 2) : bytes[2] << 8),
                         .buttons = bytes[command_size(has_fine_turns) - 1]};
}

// Vanilla: G_ReadDemoTiccmd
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
    ndl_rules rules;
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
    if (rules->pistol_start || rules->no_things)
        return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED,
                        "a demo cannot say that %s, so it would not play back",
                        rules->no_things ? "the things are left out (-skill 0)"
                                         : "each level is begun afresh (-pistolstart)");
    if (rules->complevel >= NDL_COMPLEVEL_BOOM)
        has_fine_turns = rules->complevel == NDL_COMPLEVEL_MBF21;
    ndl_recorder *recorder = *out = malloc(sizeof *recorder);
    if (!recorder)
        return ndl_out_of_memory(err);
    *recorder = (ndl_recorder){.rules = *rules, .has_fine_turns = has_fine_turns};
    ndl_write_demo_header(
        &recorder->bytes,
        &(ndl_demo){.rules = *rules, .viewpoint = viewpoint, .has_fine_turns = has_fine_turns});
    return NDL_OK;
}

void ndl_recorder_free(ndl_recorder *recorder)
{
    if (recorder)
        ndl_writer_free(&recorder->bytes);
    free(recorder);
}

// The fastest backward move would read as the end marker.
// Vanilla: G_WriteDemoTiccmd
void ndl_recorder_add(ndl_recorder *recorder, ndl_command commands[NDL_MAX_PLAYERS])
{
    size_t size = command_size(recorder->has_fine_turns);
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        if (!(recorder->rules.players >> i & 1))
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
    ndl_write_demo_footer(&file, &recorder->rules);
    return ndl_writer_finish(&file, out, err);
}
