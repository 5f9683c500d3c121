// All that differs from one game's screens, sounds and words to another's. The rest of this folder
// and the session are shared, and never ask which game it is. Each game has a subfolder.
#ifndef NDL_UI_GAME_UI_H
#define NDL_UI_GAME_UI_H

#include "nodeline/game.h"
#include "ui/canvas.h"
#include "ui/cues.h"
#include "ui/status_bar.h"

// A page or a demo of the title loop. The list ends with one that has no lump.
typedef struct ndl_title_step {
    const char *lump;
    int32_t tics;      // 0 for a demo.
    const char *music; // NULL: the last goes on.
    struct {
        const char *picture;
        int32_t x, y;
    } overlay;
} ndl_title_step;

enum { NDL_MOST_HELP_PAGES = 4 };

typedef struct ndl_edition_ui {
    const ndl_title_step *title_loop;
    const char *border_flat, *intermission_music, *story_music;
    int32_t episodes; // The most that the menu offers, without UMAPINFO.
    const char *help_pages[NDL_MOST_HELP_PAGES];
} ndl_edition_ui;

// The edge round a small view.
typedef struct ndl_view_border {
    const char *prefix;       // Of the pictures, whose names end in T, B, L, R, TL and so on.
    int32_t thickness, piece; // The second is each one's length.
    int32_t height_step;      // The view's height is a multiple of this.
} ndl_view_border;

// What follows the last story of an episode.
typedef struct ndl_ending_screen {
    const char *page;
    void (*draw)(const ndl_canvas *canvas, int64_t tics); // In place of the page, unless NULL.
    uint32_t (*sound)(int64_t tics);                      // This and the rest may be NULL.
    const char *music;
    const char *palette; // A lump. It suits no menu, so any key goes on to the title's page.
} ndl_ending_screen;

typedef enum ndl_cheat_effect {
    NDL_CODE_CHANGES_GAME,
    NDL_CODE_PROMPTS,
    NDL_CODE_GIVES_ARTIFACTS,
    NDL_CODE_REVEALS_MAP,
    NDL_CODE_SHOWS_POSITION,
    NDL_CODE_CHANGES_MUSIC,
    NDL_CODE_WARPS,
} ndl_cheat_effect;

// The list ends with one that has no code.
typedef struct ndl_cheat_code {
    const char *label, *code; // A patch gives another code under the label.
    ndl_cheat_effect effect;
    uint32_t change;       // An ndl_cheat.
    const char *arguments; // What follows the code: '9' for any digit, 'a' for any letter. Or NULL.
    const char *prompt;    // A key for ndl_game_words.
} ndl_cheat_code;

// A text that is the game's own. The list ends with one that has no key.
typedef struct ndl_wording {
    const char *key;
    const char *name; // Under which a LANGUAGE lump gives another.
    const char *text;
} ndl_wording;

typedef struct ndl_sound_rules {
    uint32_t cues[NDL_CUE_COUNT];
    const char *curve;                   // The lump of volumes by distance, or NULL.
    int32_t boss_map;                    // On which every sound is heard, or 0.
    uint32_t (*at_once)(uint32_t sound); // As in ndl_voice. May be NULL.
    bool varies_pitch;
    bool players_overlap; // Their sounds, and those from nowhere, do not cut each other off.
} ndl_sound_rules;

typedef struct ndl_game_ui {
    const ndl_edition_ui *editions[NDL_EDITION_FINAL + 1];
    const ndl_font *small_font, *story_font;
    bool has_raw_pages; // Pictures that fill the screen may be 64,000 plain bytes.
    bool has_wipe;

    int32_t status_bar_top;
    const ndl_status_style *status;
    ndl_view_border border;
    bool centres_messages;
    int32_t message_y;
    int32_t hud_y; // The first row below what the game itself shows at the top left.
    struct {
        const char *picture;
        int32_t x, y;     // Below the view's top.
        int32_t shared_y; // On the screen, when several play. 0: the same.
    } pause;
    uint8_t player_colours[NDL_MAX_PLAYERS]; // Of their clothes.

    const struct ndl_automap_style *automap, *light_automap; // The second shows on the dark.
    const struct ndl_menu_style *menus;

    // For a game in NDL_PHASE_TALLY or NDL_PHASE_TRAVEL. The second is NULL where the game makes
    // the sounds, and is given the game of a tic before.
    void (*draw_intermission)(const ndl_canvas *canvas, const ndl_content *content,
                              const ndl_game *game, uint32_t player);
    uint32_t (*intermission_sound)(const ndl_game *before, const ndl_game *game);
    int32_t story_x, story_y, story_line_height;
    const ndl_ending_screen *(*ending)(ndl_edition edition, int32_t episode);

    // These two give NULL for one that has no name.
    const char *(*level_name)(const ndl_content *content, int32_t episode, int32_t map);
    const char *(*episode_name)(const ndl_content *content, int32_t episode); // May be NULL.
    const ndl_wording *words;                                                 // May be NULL.

    const ndl_cheat_code *cheats;
    bool cheats_need_life;  // And even a warp is refused on the hardest skill.
    uint32_t control_count; // The controls from here on mean nothing.
    bool saw_hides_fist;    // The first weapon cannot be chosen by one who has the eighth.
    ndl_sound_rules sounds;
} ndl_game_ui;

// A game that has no screens of its own gets Doom's.
const ndl_game_ui *ndl_ui_of(ndl_game_id game);
const ndl_game_ui *ndl_content_ui(const ndl_content *content);
const ndl_edition_ui *ndl_content_edition_ui(const ndl_content *content);

extern const ndl_game_ui ndl_doom_ui, ndl_heretic_ui;

#endif
