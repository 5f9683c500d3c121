// From a game's events to the mixer, and the choice of music.
#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "game/game.h"
#include "session/state.h"
#include "ui/words.h"

// An origin is an object's slot, or a sector's number plus this.
#define SECTOR_ORIGIN ((uint64_t)1 << 32)

enum { MUSINFO_DELAY = 30 };

static void play(ndl_session *s, uint32_t sound, ndl_voice voice)
{
    if (sound == NDL_SOUND_NONE || sound >= s->defs->sound_count)
        return;
    const ndl_sound_def *def = &s->defs->sounds[sound];
    const char *name = s->defs->sounds[def->link ? def->link : sound].lump.text;
    const ndl_lump *lump =
        ndl_stack_find(ndl_content_stack(s->content), NDL_NAMESPACE_GLOBAL, name);
    const ndl_sound_rules *rules = &s->ui->sounds;
    uint64_t random = ndl_mix(++s->sounds_started); // The game's own numbers are not ours to take.
    voice.priority = def->priority;
    voice.kind = sound;
    voice.at_once = rules->at_once && !voice.is_ambient ? rules->at_once(sound) : 0;
    voice.pitch = rules->varies_pitch ? (int32_t)(random % 8) - (int32_t)(random / 8 % 8) : 0;
    voice.overlaps |= rules->players_overlap && voice.origin == NDL_NO_OBJECT;
    if (lump && (ndl_sample_open(lump->bytes, &voice.sample) ||
                 (s->decoder.decode && s->decoder.decode(s->decoder.context, lump, &voice.sample))))
        ndl_mixer_play(s->mixer, &voice);
}

void ndl_session_decode_with(ndl_session *s, ndl_sample_decoder decoder)
{
    ndl_mixer_stop_all(s->mixer);
    s->decoder = decoder;
}

void ndl_session_sound(ndl_session *s, uint32_t sound)
{
    play(s, sound, (ndl_voice){.origin = NDL_NO_OBJECT});
}

void ndl_session_cue(ndl_session *s, ndl_cue cue)
{
    ndl_session_sound(s, s->ui->sounds.cues[cue]);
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
    const ndl_sound_rules *rules = &s->ui->sounds;
    ndl_view eye = ndl_eye_of(world, s->viewed);
    ndl_ears ears = {eye.x, eye.y, eye.angle,
                     .hears_all =
                         rules->boss_map && ndl_world_status(world)->map == rules->boss_map,
                     .curve = s->sound_curve};
    ndl_mixer_listen(s->mixer, ears, locate, (void *)world);
}

static bool is_player(const ndl_world *world, uint32_t object)
{
    bool is_body = false;
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++)
        is_body |= ndl_world_player(world, i)->body == object;
    return is_body;
}

void ndl_session_sound_event(ndl_session *s, const ndl_world *world, const ndl_event *event)
{
    if (event->kind == NDL_EVENT_REMOVED)
        ndl_mixer_stop(s->mixer, event->object);
    if (event->kind != NDL_EVENT_SOUND)
        return;
    ndl_voice voice = {.origin = event->object,
                       .is_placed = event->object != NDL_NO_OBJECT,
                       .muffling = (int32_t)event->muffling,
                       .is_ambient = event->muffling != 0,
                       .overlaps =
                           s->ui->sounds.players_overlap && is_player(world, event->object)};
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
    ndl_name key = ndl_name_of(strncmp(lump, "D_", 2) ? "" : lump + 2);
    for (char *c = key.text; *c; c++)
        *c = ndl_lower(*c);
    const char *renamed = key.text[0] ? ndl_defs_text(s->defs, NDL_TEXT_LITERAL, key.text) : NULL;
    ndl_name name = renamed ? ndl_lump_name("D_%s", renamed) : ndl_name_of(lump);
    s->song.lump = ndl_stack_find(ndl_content_stack(s->content), NDL_NAMESPACE_GLOBAL, name.text);
    s->song.loops = loops;
    return s->song.lump != NULL;
}

// Episode 4 borrows the others' songs, unless a WAD gives it its own.
ndl_name ndl_level_music(const ndl_session *s, int32_t episode, int32_t map)
{
    ndl_name name = ndl_map_name_of(s->edition, episode, map),
             own = ndl_lump_name("D_%s", name.text);
    const ndl_campaign_map *entry = ndl_campaign_find(ndl_content_campaign(s->content), name.text);
    bool has_own = s->edition < NDL_EDITION_DOOM2 &&
                   ndl_stack_find(ndl_content_stack(s->content), NDL_NAMESPACE_GLOBAL, own.text);
    return has_own && !(entry && entry->music.text[0])
               ? own
               : ndl_level_facts(s->content, episode, map).music;
}

// Under the original's rules changers are not spawned, so the game cannot remember them.
static int32_t changer_under_player(const ndl_session *s)
{
    uint32_t count;
    const ndl_world *world = ndl_game_world(s->shown);
    uint32_t sector =
        ndl_world_objects(world, &count)[ndl_world_player(world, s->viewed)->body].sector;
    const ndl_level *level = world->level;
    for (const ndl_thing *t = level->map->things; t < level->map->things + level->map->thing_count;
         t++)
        if (t->type >= NDL_MUSIC_CHANGER && t->type <= NDL_MUSIC_CHANGER + NDL_MAX_SONG_NUMBER &&
            level->tree->subsectors[ndl_tree_locate(level->tree, t->x, t->y)].sector == sector)
            return t->type - NDL_MUSIC_CHANGER;
    return s->music_changer;
}

// Changer 0 brings back the map's own song.
void ndl_session_follow_musinfo(ndl_session *s, bool at_once)
{
    const ndl_campaign *campaign = ndl_content_campaign(s->content);
    const ndl_world *world = ndl_game_world(s->shown);
    int32_t number = ndl_world_music_changer(world, s->viewed);
    if (number < 0 && !at_once && campaign->song_count)
        number = changer_under_player(s);
    s->tics_at_changer =
        number == s->music_changer ? NDL_MIN(s->tics_at_changer, MUSINFO_DELAY) + 1 : 0;
    s->music_changer = number;
    if (!at_once && (number < 0 || s->tics_at_changer != MUSINFO_DELAY))
        return;
    ndl_name song =
        ndl_level_music(s, ndl_world_status(world)->episode, ndl_world_status(world)->map);
    bool changes = at_once || number == 0;
    for (const ndl_campaign_song *c = campaign->songs; c < campaign->songs + campaign->song_count;
         c++) {
        if (c->number == number && !strcmp(c->map.text, ndl_world_map(world)->name.text)) {
            song = c->lump;
            changes = true;
        }
    }
    if (changes)
        ndl_session_music(s, song.text, true);
}
