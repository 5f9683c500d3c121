// Rules and commands as the bytes that lockstep carries.
#include "base/memory.h"
#include "base/reader.h"
#include "base/writer.h"
#include "netgame/netgame.h"

enum { AT_SKILL, AT_EPISODE, AT_MAP, AT_MODE, AT_FAST, AT_RESPAWN, AT_NO_MONSTERS, AT_TIME_LIMIT };
enum { AT_FORWARD, AT_RIGHT, AT_TURN, AT_BUTTONS = AT_TURN + 2 };
enum { COARSE_TURN = 256 };

ndl_lockstep_terms ndl_terms_of(const ndl_rules *rules)
{
    ndl_lockstep_terms terms = {{
        [AT_SKILL] = (uint8_t)rules->skill,
        [AT_EPISODE] = (uint8_t)rules->episode,
        [AT_MAP] = (uint8_t)rules->map,
        [AT_MODE] = (uint8_t)rules->mode,
        [AT_FAST] = rules->fast,
        [AT_RESPAWN] = rules->respawn,
        [AT_NO_MONSTERS] = rules->no_monsters,
    }};
    ndl_put_32(terms.bytes + AT_TIME_LIMIT, rules->time_limit);
    return terms;
}

ndl_rules ndl_rules_of(const ndl_lockstep_status *status)
{
    const uint8_t *terms = status->terms.bytes;
    return (ndl_rules){.skill = terms[AT_SKILL],
                       .episode = terms[AT_EPISODE],
                       .map = terms[AT_MAP],
                       .mode = (ndl_mode)terms[AT_MODE],
                       .players = (1U << status->players) - 1,
                       .fast = terms[AT_FAST],
                       .respawn = terms[AT_RESPAWN],
                       .no_monsters = terms[AT_NO_MONSTERS],
                       .time_limit = ndl_i32_at(terms + AT_TIME_LIMIT)};
}

ndl_lockstep_command ndl_encode_command(ndl_command command)
{
    ndl_lockstep_command encoded = {{[AT_FORWARD] = (uint8_t)command.forward,
                                     [AT_RIGHT] = (uint8_t)command.right,
                                     [AT_BUTTONS] = command.buttons}};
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
    return (ndl_command){
        .forward = (int8_t)NDL_MAX((int8_t)command.bytes[AT_FORWARD], -INT8_MAX),
        .right = (int8_t)command.bytes[AT_RIGHT],
        .turn = (int16_t)turn,
        .buttons = (buttons & NDL_BUTTON_SYSTEM) && buttons != NDL_BUTTON_PAUSE ? 0 : buttons,
    };
}
