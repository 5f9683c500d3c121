// Everything in a session, and what its files do for each other.
#ifndef NDL_SESSION_STATE_H
#define NDL_SESSION_STATE_H

#include "nodeline/file.h"
#include "nodeline/session.h"
#include "ui/automap.h"
#include "ui/cast.h"
#include "ui/menu.h"
#include "ui/status_bar.h"
#include "ui/view.h"
#include "ui/wipe.h"

// Where the commands come from.
typedef enum ndl_source {
    NDL_SOURCE_TITLE, // Pages, and the IWAD's demos in between.
    NDL_SOURCE_DEMO,
    NDL_SOURCE_PLAYER,
    NDL_SOURCE_DRIVER,
} ndl_source;

struct ndl_session {
    const ndl_content *content;
    const ndl_defs *defs;
    ndl_edition edition;
    ndl_session_options options;
    ndl_settings *settings, own_settings;
    ndl_mixer *mixer;
    bool is_over;

    // What is played.
    ndl_source source;
    ndl_game *game; // NULL on a page, and under a driver.
    ndl_driver driver;
    ndl_demo demo;
    ndl_recorder *recorder;
    ndl_output *recording;
    bool coarse_turns, is_paused, wants_pause;
    uint32_t title_step;
    int32_t page_tics;
    const char *page;

    // What is shown.
    ndl_game *shown, *before; // Copies. Either may be NULL.
    bool is_new_level;        // One has started since a game was last shown.
    bool has_moved;           // A game was shown in the last tic.
    ndl_screen screen;        // Never the automap.
    uint32_t player, viewed;
    bool *seen_lines;
    ndl_song song;
    ndl_portrait face;
    ndl_automap automap;
    ndl_cast cast;
    ndl_wipe wipe;
    ndl_menu menu;
    char message[160];
    int32_t message_tics;
    ndl_viewport viewport;
    ndl_frame frame;

    ndl_controls controls, automap_keys;
    char typed[32]; // The last keys pressed, for cheats. The newest is last.
};

// ---- session.c ----

// Takes `game`, which may be NULL, in place of whatever was being played. Frees it on failure.
NDL_NODISCARD ndl_status ndl_session_adopt(ndl_session *s, ndl_source source, ndl_game *game,
                                           ndl_error *err);

// Tells the player of a fault that play survives.
void ndl_session_complain(ndl_session *s, const ndl_error *fault);

// ---- title.c ----

void ndl_title_start(ndl_session *s);
void ndl_title_advance(ndl_session *s);

// ---- following.c ----

// Starts the wipe if the screen changes, or if `always`.
void ndl_session_cut_to(ndl_session *s, ndl_screen screen, bool always);

// Shows a text unless messages are off.
void ndl_session_note(ndl_session *s, const char *key);

// ---- sounds.c ----

void ndl_session_sound(ndl_session *s, uint32_t sound);
void ndl_session_listen(ndl_session *s, const ndl_world *world);
void ndl_session_sound_event(ndl_session *s, const ndl_world *world, const ndl_event *event);

// False, with silence, if there is no such lump.
bool ndl_session_music(ndl_session *s, const char *lump, bool loops);
ndl_name ndl_level_music(const ndl_session *s, int32_t episode, int32_t map);

// ---- orders.c ----

// Tells the menu how things stand, before it is opened.
void ndl_session_brief_menu(ndl_session *s);
void ndl_session_obey_menu(ndl_session *s);
void ndl_session_quick_save(ndl_session *s);
void ndl_session_quick_load(ndl_session *s);
void ndl_session_screenshot(ndl_session *s);

// ---- cheats.c ----

// True if the character completes a cheat.
bool ndl_session_type(ndl_session *s, char character);

#endif
