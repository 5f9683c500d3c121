// Telling the world's owner what happens. Nothing here affects play.
#ifndef NDL_SIM_CORE_EVENTS_H
#define NDL_SIM_CORE_EVENTS_H

#include "sim/core/state.h"

// An event with no object, sector or player.
static inline ndl_event ndl_event_of(ndl_event_kind kind, uint32_t value)
{
    return (ndl_event){.kind = kind, .value = value, .sector = NDL_NONE, .player = NDL_NONE};
}

void ndl_emit(ndl_world *world, ndl_event event);

// These ignore NDL_SOUND_NONE. With a NULL `source`, the sound is heard everywhere.
void ndl_sound_from(ndl_world *world, const ndl_object *source, uint32_t sound);
void ndl_sound_in(ndl_world *world, uint32_t sector, uint32_t sound);
void ndl_sound_for(ndl_world *world, const ndl_player *player, uint32_t sound);

// `text` is a BEX mnemonic.
void ndl_tell(ndl_world *world, const ndl_player *player, const char *text);

void ndl_note_overrun(ndl_world *world, ndl_overrun overrun);

#endif
