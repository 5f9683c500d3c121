// Putting what happens into words for the players.
#include <stdarg.h>
#include <stdio.h>

#include "lockstep/machine.h"

enum { LONGEST_SENTENCE = 320 };

NDL_PRINTF(3, 4)
static void tell(const ndl_lockstep *l, ndl_lockstep_event event, const char *format, ...)
{
    char text[LONGEST_SENTENCE];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    event.text = text;
    if (l->options.on_event)
        l->options.on_event(l->options.context, &event);
}

void ndl_tell_joined(const ndl_lockstep *l, uint32_t player)
{
    tell(l, (ndl_lockstep_event){.kind = NDL_LOCKSTEP_JOINED, .player = player},
         "%s joined (%u of %u)", l->status.names[player], l->status.joined, l->status.players);
}

void ndl_tell_chat(const ndl_lockstep *l, uint32_t player, const char *text)
{
    tell(l, (ndl_lockstep_event){.kind = NDL_LOCKSTEP_CHAT, .player = player}, "%s: %s",
         l->status.names[player], text);
}

void ndl_tell_refused(const ndl_lockstep *l, const char *name, const char *cause)
{
    tell(l, (ndl_lockstep_event){.kind = NDL_LOCKSTEP_REFUSED, .player = NDL_NONE},
         "Refused %s: %s", name[0] ? name : "a player", cause);
}

void ndl_describe_departure(const ndl_departure_message *message, char *text, size_t size)
{
    static const char *const phrases[] = {
        [NDL_DEPARTURE_LEFT] = "left the game",
        [NDL_DEPARTURE_LOST] = "lost the connection",
        [NDL_DEPARTURE_STALLED] = "kept the others waiting too long",
        [NDL_DEPARTURE_BROKE_PROTOCOL] = "sent a message that makes no sense",
    };
    if (message->departure == NDL_DEPARTURE_DESYNC)
        snprintf(text, size, "went out of sync with the host at tic %u",
                 ndl_u32_at(message->desync_tic));
    else
        snprintf(text, size, "%s", phrases[message->departure]);
}

void ndl_tell_departed(const ndl_lockstep *l, const ndl_departure_message *message)
{
    char phrase[LONGEST_SENTENCE / 2];
    ndl_describe_departure(message, phrase, sizeof phrase);
    const ndl_lockstep_event event = {.kind = NDL_LOCKSTEP_DEPARTED,
                                      .player = message->player,
                                      .departure = (ndl_departure)message->departure,
                                      .last_tic = ndl_u32_at(message->last_tic)};
    tell(l, event, "%s %s", l->status.names[message->player], phrase);
}
