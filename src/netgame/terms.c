// Rules and commands as the bytes that lockstep carries.
#include "base/memory.h"
#include "base/reader.h"
#include "base/writer.h"
#include "game/demo_format.h"
#include "netgame/netgame.h"

enum { AT_SKILL, AT_EPISODE, AT_MAP, AT_MODE, AT_FAST, AT_RESPAWN, AT_NO_MONSTERS, AT_TIME_LIMIT };
// In `more`. The options take two bytes each.
enum {
    AT_COMPLEVEL,
    AT_SOLO_NET,
    AT_PISTOL_START,
    AT_NO_THINGS,
    AT_IGNORES_MAP_INFO,
    AT_SEED,
    AT_OPTIONS = AT_SEED + 4
};
enum { AT_FORWARD, AT_RIGHT, AT_TURN, AT_BUTTONS = AT_TURN + 2 };
enum { COARSE_TURN = 256 };

ndl_lockstep_terms ndl_terms_of(const ndl_rules *rules)
{
    ndl_lockstep_terms terms = {.bytes = {[AT_SKILL] = (uint8_t)rules->skill,
                                          [AT_EPISODE] = (uint8_t)rules->episode,
                                          [AT_MAP] = (uint8_t)rules->map,
                                          [AT_MODE] = (uint8_t)rules->mode,
                                          [AT_FAST] = rules->fast,
                                          [AT_RESPAWN] = rules->respawn,
                                          [AT_NO_MONSTERS] = rules->no_monsters},
                                .more = {[AT_COMPLEVEL] = (uint8_t)rules->complevel,
                                         [AT_SOLO_NET] = rules->solo_net,
                                         [AT_PISTOL_START] = rules->pistol_start,
                                         [AT_NO_THINGS] = rules->no_things,
                                         [AT_IGNORES_MAP_INFO] = rules->ignores_map_info}};
    ndl_put_32(terms.bytes + AT_TIME_LIMIT, rules->time_limit);
    ndl_put_32(terms.more + AT_SEED, rules->seed);
    for (size_t i = 0; i < NDL_OPTION_ROOM; i++)
        ndl_put_16(terms.more + AT_OPTIONS + 2 * i, rules->options.values[i]);
    return terms;
}

ndl_rules ndl_rules_of(const ndl_lockstep_status *status)
{
    const uint8_t *terms = status->terms.bytes, *more = status->terms.more;
    ndl_rules rules = {.skill = terms[AT_SKILL],
                       .episode = terms[AT_EPISODE],
                       .map = terms[AT_MAP],
                       .mode = (ndl_mode)terms[AT_MODE],
                       .players = (1U << status->players) - 1,
                       .fast = terms[AT_FAST],
                       .respawn = terms[AT_RESPAWN],
                       .no_monsters = terms[AT_NO_MONSTERS],
                       .time_limit = ndl_i32_at(terms + AT_TIME_LIMIT),
                       .complevel = (ndl_complevel)more[AT_COMPLEVEL],
                       .has_options = true,
                       .seed = ndl_u32_at(more + AT_SEED),
                       .solo_net = more[AT_SOLO_NET],
                       .pistol_start = more[AT_PISTOL_START],
                       .no_things = more[AT_NO_THINGS],
                       .ignores_map_info = more[AT_IGNORES_MAP_INFO]};
    for (size_t i = 0; i < NDL_OPTION_ROOM; i++)
        rules.options.values[i] = ndl_u16_at(more + AT_OPTIONS + 2 * i);
    return rules;
}

ndl_lockstep_command ndl_encode_command(ndl_command command)
{
    ndl_lockstep_command encoded = {{[AT_FORWARD] = (uint8_t)command.forward,
                                     [AT_RIGHT] = (uint8_t)command.right,
                                     [AT_BUTTONS] = command.buttons},
                                    {0}};
    ndl_pack_extras(&command, encoded.more);
    ndl_put_16(encoded.bytes + AT_TURN, command.turn);
    return encoded;
}

// The fastest backward move would end a demo, and a request to save would make whatever plays the
// demo write a file.
ndl_command ndl_decode_command(ndl_lockstep_command command, uint8_t wishes)
{
    uint16_t turn = ndl_u16_at(command.bytes + AT_TURN);
    if (wishes & NDL_WISH_COARSE_TURNS)
        turn = (uint16_t)((turn + COARSE_TURN / 2) / COARSE_TURN * COARSE_TURN);
    uint8_t buttons = command.bytes[AT_BUTTONS];
    ndl_command decoded = {
        .forward = (int8_t)NDL_MAX((int8_t)command.bytes[AT_FORWARD], -INT8_MAX),
        .right = (int8_t)command.bytes[AT_RIGHT],
        .turn = (int16_t)turn,
        .buttons = (buttons & NDL_BUTTON_SYSTEM) && buttons != NDL_BUTTON_PAUSE ? 0 : buttons,
    };
    ndl_unpack_extras(command.more, &decoded);
    return decoded;
}
