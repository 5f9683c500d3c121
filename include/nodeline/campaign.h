// The order of maps and what lies between them: the game's own, and what UMAPINFO changes.
#ifndef NODELINE_CAMPAIGN_H
#define NODELINE_CAMPAIGN_H

#include "nodeline/profile.h"

NDL_BEGIN_DECLS

struct ndl_lump; // In wad.h.

// A linedef special that acts when the last thing of a type has died.
typedef struct ndl_boss_action {
    uint32_t type; // Numbered as in DeHackEd.
    int32_t special, tag;
} ndl_boss_action;

typedef enum ndl_ending {
    NDL_ENDING_UNSET,
    NDL_ENDING_NONE,    // `endgame = false`, or the like.
    NDL_ENDING_USUAL,   // `endgame = true`: the episode's own.
    NDL_ENDING_PICTURE, // `end_picture`.
    NDL_ENDING_BUNNY,
    NDL_ENDING_CAST,
} ndl_ending;

// Names that are empty and texts that are NULL are not given. A text that is empty was cleared.
typedef struct ndl_campaign_map {
    ndl_name map, next, next_secret;
    int32_t par_seconds;
    ndl_name sky, music;
    // After a normal exit and a secret one, with a line feed between lines. The game's own rows
    // have the BEX names of their texts, such as "C1TEXT".
    const char *story, *secret_story;
    ndl_ending ending;
    bool skips_intermission;
    bool has_boss_actions; // They replace the map's usual ones, even if there are none.
    const ndl_boss_action *boss_actions;
    uint32_t boss_action_count;

    const char *title, *label, *author;
    ndl_name title_picture, exit_picture, enter_picture, end_picture;
    ndl_name story_backdrop, story_music;

    const struct ndl_lump *source; // The UMAPINFO that has the entry, and its line there.
    uint32_t line;
} ndl_campaign_map;

// An entry of the menu.
typedef struct ndl_campaign_episode {
    ndl_name first_map, picture;
    const char *name;
    char key;
} ndl_campaign_episode;

// From MUSINFO: what plays once the player has entered the sector of thing 14100 + `number`.
typedef struct ndl_campaign_song {
    ndl_name map, lump;
    int32_t number; // 1 to NDL_MAX_SONG_NUMBER.
} ndl_campaign_song;

enum { NDL_MUSIC_CHANGER = 14100, NDL_MAX_SONG_NUMBER = 64 };

// What a stack's UMAPINFO and MUSINFO lumps say. A zeroed struct changes nothing.
typedef struct ndl_campaign {
    const ndl_campaign_map *maps; // One for each name.
    uint32_t map_count;
    bool clears_episodes; // The game's own are not offered.
    const ndl_campaign_episode *episodes;
    uint32_t episode_count;
    const ndl_campaign_song *songs;
    uint32_t song_count;
} ndl_campaign;

// NULL if the map has no entry, or `campaign` is NULL.
const ndl_campaign_map *ndl_campaign_find(const ndl_campaign *campaign, const char *map);

// The game's own row for a map. Where an exit leads nowhere in particular, that name is empty.
ndl_campaign_map ndl_profile_campaign_map(const ndl_profile *profile, int32_t episode, int32_t map);

// Such as "E1M4" or "MAP07".
ndl_name ndl_map_name_of(ndl_edition edition, int32_t episode, int32_t map);

// The reverse. False if the name is not of the edition's form. The episode is 1 in Doom II.
bool ndl_map_number_of(ndl_edition edition, const char *name, int32_t *episode, int32_t *map);

NDL_END_DECLS

#endif
