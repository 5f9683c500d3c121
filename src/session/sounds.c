// From a game's events to the mixer, and the choice of music.
#include "base/memory.h"
#include "base/text.h"
#include "session/state.h"

// An origin is an object's slot, or a sector's number plus this.
#define SECTOR_ORIGIN ((uint64_t)1 << 32)

enum { BOSS_MAP = 8, MAPS_IN_EPISODE = 9, BORROWING_EPISODE = 4 };

static void play(ndl_session *s, uint32_t sound, ndl_voice voice)
{
    if (sound == NDL_SOUND_NONE || sound >= s->defs->sound_count)
        return;
    const ndl_sound_def *def = &s->defs->sounds[sound];
    const char *name = s->defs->sounds[def->link ? def->link : sound].lump.text;
    const ndl_lump *lump =
        ndl_stack_find(ndl_content_stack(s->content), NDL_NAMESPACE_GLOBAL, name);
    voice.priority = def->priority;
    if (lump && ndl_sample_open(lump->bytes, &voice.sample))
        ndl_mixer_play(s->mixer, &voice);
}

void ndl_session_sound(ndl_session *s, uint32_t sound)
{
    play(s, sound, (ndl_voice){.origin = NDL_NO_OBJECT});
}

static void locate(void *world, uint64_t origin, ndl_fixed *x, ndl_fixed *y)
{
    uint32_t count;
    const ndl_object *objects = ndl_world_objects(world, &count);
    if (origin < count) {
        *x = objects[origin].x;
        *y = objects[origin].y;
    }
}

void ndl_session_listen(ndl_session *s, const ndl_world *world)
{
    ndl_view eye = ndl_eye_of(world, s->viewed);
    ndl_ears ears = {eye.x, eye.y, eye.angle, ndl_world_status(world)->map == BOSS_MAP};
    ndl_mixer_listen(s->mixer, ears, locate, (void *)world);
}

void ndl_session_sound_event(ndl_session *s, const ndl_world *world, const ndl_event *event)
{
    if (event->kind == NDL_EVENT_REMOVED)
        ndl_mixer_stop(s->mixer, event->object);
    if (event->kind != NDL_EVENT_SOUND)
        return;
    ndl_voice voice = {.origin = event->object, .is_placed = event->object != NDL_NO_OBJECT};
    if (event->sector != NDL_NONE) {
        ndl_vertex centre = ndl_world_sector_centre(world, event->sector);
        voice = (ndl_voice){.origin = SECTOR_ORIGIN + event->sector,
                            .is_placed = true,
                            .x = centre.x,
                            .y = centre.y};
    }
    locate((void *)world, voice.origin, &voice.x, &voice.y);
    play(s, event->value, voice);
}

bool ndl_session_music(ndl_session *s, const char *lump, bool loops)
{
    // A patch renames a song by what follows its prefix, in lower case.
    ndl_name key = ndl_name_of(lump + strlen("D_"));
    for (char *c = key.text; *c; c++)
        *c = ndl_lower(*c);
    const char *renamed = ndl_defs_text(s->defs, NDL_TEXT_LITERAL, key.text);
    ndl_name name = renamed ? ndl_lump_name("D_%s", renamed) : ndl_name_of(lump);
    s->song.lump = ndl_stack_find(ndl_content_stack(s->content), NDL_NAMESPACE_GLOBAL, name.text);
    s->song.loops = loops;
    return s->song.lump != NULL;
}

ndl_name ndl_level_music(const ndl_session *s, int32_t episode, int32_t map)
{
    // clang-format off
    static const char *const doom2[] = {
        "RUNNIN", "STALKS", "COUNTD", "BETWEE", "DOOM", "THE_DA", "SHAWN", "DDTBLU",
        "IN_CIT", "DEAD", "STLKS2", "THEDA2", "DOOM2", "DDTBL2", "RUNNI2", "DEAD2",
        "STLKS3", "ROMERO", "SHAWN2", "MESSAG", "COUNT2", "DDTBL3", "AMPIE", "THEDA3",
        "ADRIAN", "MESSG2", "ROMER2", "TENSE", "SHAWN3", "OPENIN", "EVIL", "ULTIMA",
        "READ_M", "DM2TTL", "DM2INT"};
    static const char *const borrowed[MAPS_IN_EPISODE] = {
        "E3M4", "E3M2", "E3M3", "E1M5", "E2M7", "E2M4", "E2M6", "E2M5", "E1M9"};
    // clang-format on
    if (s->edition >= NDL_EDITION_DOOM2)
        return ndl_lump_name("D_%s", doom2[(uint32_t)(map - 1) % NDL_COUNT(doom2)]);
    ndl_name own = ndl_lump_name("D_E%dM%d", episode, map);
    if (episode < BORROWING_EPISODE ||
        ndl_stack_find(ndl_content_stack(s->content), NDL_NAMESPACE_GLOBAL, own.text))
        return own;
    return ndl_lump_name("D_%s", borrowed[(uint32_t)(map - 1) % MAPS_IN_EPISODE]);
}
