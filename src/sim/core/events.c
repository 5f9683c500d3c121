#include "sim/core/events.h"

#include "sim/core/objects.h"

void ndl_emit(ndl_world *world, ndl_event event)
{
    NDL_APPEND(world, world->events, event);
}

void ndl_sound_from(ndl_world *world, const ndl_object *source, uint32_t sound)
{
    ndl_event event = ndl_event_of(NDL_EVENT_SOUND, sound);
    event.object = ndl_slot_of(world, source);
    if (sound)
        ndl_emit(world, event);
}

void ndl_sound_in(ndl_world *world, uint32_t sector, uint32_t sound)
{
    ndl_event event = ndl_event_of(NDL_EVENT_SOUND, sound);
    event.sector = sector;
    if (sound)
        ndl_emit(world, event);
}

void ndl_sound_for(ndl_world *world, const ndl_player *player, uint32_t sound)
{
    ndl_event event = ndl_event_of(NDL_EVENT_SOUND, sound);
    event.player = ndl_player_number(world, player);
    if (sound)
        ndl_emit(world, event);
}

void ndl_tell(ndl_world *world, const ndl_player *player, const char *text)
{
    ndl_event event = ndl_event_of(NDL_EVENT_MESSAGE, 0);
    event.player = ndl_player_number(world, player);
    event.text = text;
    ndl_emit(world, event);
}

void ndl_note_overrun(ndl_world *world, ndl_overrun overrun)
{
    if (!world->quirks.no_overruns && !(world->state.overruns_met & 1U << overrun))
        ndl_emit(world, ndl_event_of(NDL_EVENT_OVERRUN, overrun));
    world->state.overruns_met |= 1U << overrun;
}
