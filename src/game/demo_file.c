// A demo's commands, read and written.
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "game/demo_format.h"

static size_t tic_size(const ndl_demo *demo)
{
    size_t players = 0;
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++)
        players += demo->rules.players >> i & 1;
    return players * ndl_demo_command_size(demo);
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
    size_t end = r.pos, size = ndl_demo_command_size(out);
    while (end < file.size && file.data[end] != NDL_DEMO_END)
        end += size;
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

static ndl_command decode(const uint8_t *bytes, const ndl_demo *demo)
{
    const uint8_t *rest = bytes + 3 + demo->has_fine_turns;
    ndl_command command = {
        .forward = (int8_t)bytes[0],
        .right = (int8_t)bytes[1],
        .turn = (int16_t)(demo->has_fine_turns ? ndl_u16_at(bytes + 2) : bytes[2] << 8),
        .buttons = rest[0]};
    if (ndl_is_raven_demo(&demo->rules))
        ndl_unpack_extras(rest + 1, &command);
    return command;
}

// Vanilla: G_ReadDemoTiccmd
void ndl_demo_commands(const ndl_demo *demo, uint32_t tic, ndl_command commands[NDL_MAX_PLAYERS])
{
    size_t at = tic * tic_size(demo);
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        commands[i] = (ndl_command){0};
        if (tic < demo->tic_count && demo->rules.players >> i & 1) {
            commands[i] = decode(demo->commands.data + at, demo);
            at += ndl_demo_command_size(demo);
        }
    }
}

struct ndl_recorder {
    ndl_writer bytes;
    ndl_demo demo; // As far as its header goes.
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
    if (ndl_is_raven_demo(rules) && (rules->solo_net || rules->coop_spawns))
        return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED,
                        "a demo of Heretic cannot say -solo-net or -coop_spawns");
    if (rules->complevel >= NDL_COMPLEVEL_BOOM)
        has_fine_turns = rules->complevel == NDL_COMPLEVEL_MBF21;
    ndl_recorder *recorder = *out = malloc(sizeof *recorder);
    if (!recorder)
        return ndl_out_of_memory(err);
    *recorder = (ndl_recorder){
        .demo = {.rules = *rules, .viewpoint = viewpoint, .has_fine_turns = has_fine_turns}};
    ndl_write_demo_header(&recorder->bytes, &recorder->demo);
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
    const ndl_demo *demo = &recorder->demo;
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        if (!(demo->rules.players >> i & 1))
            continue;
        uint8_t bytes[7] = {(uint8_t)NDL_MAX(commands[i].forward, -INT8_MAX),
                            (uint8_t)commands[i].right};
        ndl_put_16(bytes + 2,
                   demo->has_fine_turns ? commands[i].turn : (commands[i].turn + 128) >> 8);
        bytes[3 + demo->has_fine_turns] = commands[i].buttons;
        ndl_pack_extras(&commands[i], bytes + 4 + demo->has_fine_turns);
        ndl_write_bytes(&recorder->bytes, bytes, ndl_demo_command_size(demo));
        commands[i] = decode(bytes, demo);
    }
}

ndl_status ndl_recorder_encode(const ndl_recorder *recorder, ndl_buffer *out, ndl_error *err)
{
    ndl_writer file = {.failed = recorder->bytes.failed};
    ndl_write_bytes(&file, recorder->bytes.data, recorder->bytes.size);
    ndl_write_8(&file, NDL_DEMO_END);
    ndl_write_demo_footer(&file, &recorder->demo.rules);
    return ndl_writer_finish(&file, out, err);
}
