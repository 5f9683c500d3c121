// Everything in a session, and what its files do for each other.
#ifndef NDL_SESSION_STATE_H
#define NDL_SESSION_STATE_H

#include "nodeline/file.h"
#include "nodeline/session.h"
#include "session/history.h"
#include "ui/automap.h"
#include "ui/cast.h"
#include "ui/game_ui.h"
#include "ui/menu.h"
#include "ui/view.h"
#include "ui/wipe.h"

// Where the commands come from.
typedef enum ndl_source {
    NDL_SOURCE_TITLE, // Pages, and the IWAD's demos in between.
    NDL_SOURCE_DEMO,
    NDL_SOURCE_PLAYER,
    NDL_SOURCE_DRIVER,
} ndl_source;

enum { NDL_BAR_TICS = 3 * NDL_TICS_PER_SECOND };

// The viewer's state, for NDL_SOURCE_DEMO.
typedef struct ndl_watching {
    int32_t doublings; // Of the speed.
    bool is_steered;   // The viewer has used the controls, so the demo's end does not quit.
    bool shows_input;
    ndl_spectator spectator;
    const char *continuation;

    double bar_tics; // Until the time bar hides.
    int32_t pointer_x;
    bool is_on_bar, drags, has_dragged;

    bool is_seeking;
    uint32_t sought_tic; // Counted from the start of the next, unless that is 0.
    int32_t sought_episode, sought_map;
    uint32_t passed;
    double unkept_seconds; // Of play since the last copy.
    int32_t thinnings;     // Each halved the number of copies.
} ndl_watching;

struct ndl_session {
    const ndl_content *content;
    const ndl_defs *defs;
    ndl_edition edition;
    const ndl_game_ui *ui;
    ndl_session_options options;
    ndl_settings *settings, own_settings;
    ndl_settings active; // Those in force, as of the last call from outside.
    ndl_mixer *mixer;
    ndl_sample_decoder decoder;
    ndl_bytes sound_curve;
    bool is_over;
    const char *chosen_game;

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
    const ndl_title_step *page;
    ndl_history past;
    ndl_watching watching;
    struct ndl_finished_level *finished;
    size_t finished_count, finished_capacity;
    uint32_t last_slot;      // That was saved or loaded,
    ndl_name last_saved_map; // and its map.
    uint32_t labelled_slot;

    // What is shown.
    ndl_game *shown, *before; // Copies. Either may be NULL.
    bool is_new_level;        // One has started since a game was last shown.
    bool has_moved;           // A game was shown in the last tic.
    ndl_screen screen;        // Never the automap.
    uint32_t player, viewed;
    bool *seen_lines;
    ndl_song song;
    ndl_status_bar bar;
    bool has_left_ending; // For the title's page.
    ndl_automap automap;
    ndl_cast cast;
    ndl_wipe wipe;
    ndl_menu menu;
    char message[160];
    int32_t message_tics, secret_tics;
    double look_slope; // Where looking aims, only what no command has taken yet.
    int32_t looked;    // How far the mouse's part of the last command moved the player's look.
    int32_t look_key_tics;
    uint64_t sounds_started;
    uint32_t last_weapon;
    int32_t music_changer, tics_at_changer;
    ndl_viewport viewport;
    ndl_frame frame;
    uint32_t screen_width; // In that frame.

    ndl_controls controls, automap_keys;
    char typed[32];               // The last keys pressed, for cheats. The newest is last.
    uint32_t keys_since_rotation; // From 1, since R last switched the automap's rotation. Or 0.
};

// ---- session.c ----

// Takes `game`, which may be NULL, in place of whatever was being played. Frees it on failure.
NDL_NODISCARD ndl_status ndl_session_adopt(ndl_session *s, ndl_source source, ndl_game *game,
                                           ndl_error *err);

// As ndl_session_start, without the automatic save.
NDL_NODISCARD ndl_status ndl_session_start_unsaved(ndl_session *s, const ndl_rules *rules,
                                                   ndl_error *err);

// Tells the player of a fault that play survives.
void ndl_session_complain(ndl_session *s, const ndl_error *fault);

// ---- recording.c ----

// Warns if the name is taken, and another has to be used.
NDL_NODISCARD ndl_status ndl_session_open_recording(ndl_session *s, const char *path,
                                                    ndl_output **out, ndl_error *err);

// Of the game in play. Takes the output, even on failure.
NDL_NODISCARD ndl_status ndl_session_begin_recording(ndl_session *s, ndl_output *output,
                                                     bool has_fine_turns, ndl_error *err);

// Rounds the commands as ndl_recorder_add does.
void ndl_session_record_tic(ndl_session *s, ndl_command commands[NDL_MAX_PLAYERS]);

// ---- playing.c ----

ndl_command ndl_session_command(ndl_session *s);
NDL_NODISCARD ndl_status ndl_session_step_player(ndl_session *s, ndl_error *err);

// ---- looking.c ----

// Tilts the view, if that is allowed, by the counts of a mouse.
void ndl_session_look(ndl_session *s, double down, bool is_stick);

// Sets `look` and `fly`, in a game that has them. Call it before the controls forget their taps.
ndl_command ndl_session_look_and_fly(ndl_session *s);

// What to add to the slope of the game's own view. `leads` shows the last command's part at once.
double ndl_session_view_slope(const ndl_session *s, double fraction, bool leads);

// ---- rewinding.c ----

void ndl_session_remember(ndl_session *s);
bool ndl_session_is_rewinding(const ndl_session *s);
NDL_NODISCARD ndl_status ndl_session_rewind(ndl_session *s, ndl_error *err);
NDL_NODISCARD ndl_status ndl_session_change_level(ndl_session *s, bool to_next, ndl_error *err);

// ---- seeking.c ----

NDL_NODISCARD ndl_status ndl_session_step_demo(ndl_session *s, ndl_error *err);
NDL_NODISCARD ndl_status ndl_session_seek_on(ndl_session *s, ndl_error *err);

// ---- watching.c ----

bool ndl_session_is_watching(const ndl_session *s);
int32_t ndl_session_speed(const ndl_session *s);
NDL_NODISCARD ndl_status ndl_session_obey_viewer(ndl_session *s, ndl_order order, ndl_error *err);
NDL_NODISCARD ndl_status ndl_session_take_over(ndl_session *s, ndl_error *err);
NDL_NODISCARD ndl_status ndl_session_viewer_tic(ndl_session *s, ndl_error *err);

// True if the input is for nothing else.
bool ndl_session_viewer_input(ndl_session *s, const ndl_input *input);

// ---- level_stats.c ----

// Call it after each step of the game.
void ndl_session_note_finish(ndl_session *s);

// ---- title.c ----

void ndl_title_start(ndl_session *s);
void ndl_title_advance(ndl_session *s);

// ---- following.c ----

// Starts the wipe if the screen changes, or if `always`.
void ndl_session_cut_to(ndl_session *s, ndl_screen screen, bool always);

// Shows the game in play, which has not come from the last by a step.
NDL_NODISCARD ndl_status ndl_session_show_jump(ndl_session *s, ndl_error *err);

// Of the last step. NULL if there was none of that kind.
const ndl_event *ndl_find_event(const ndl_world *world, ndl_event_kind kind);

// Shows a text unless messages are off.
void ndl_session_note(ndl_session *s, const char *key);

// ---- sounds.c ----

void ndl_session_sound(ndl_session *s, uint32_t sound);
void ndl_session_cue(ndl_session *s, ndl_cue cue);
void ndl_session_listen(ndl_session *s, const ndl_world *world);
void ndl_session_sound_event(ndl_session *s, const ndl_world *world, const ndl_event *event);

// False, with silence, if there is no such lump.
bool ndl_session_music(ndl_session *s, const char *lump, bool loops);

// Plays the level's song, or the one that MUSINFO gives where the player has been.
void ndl_session_follow_musinfo(ndl_session *s, bool at_once);

ndl_name ndl_level_music(const ndl_session *s, int32_t episode, int32_t map);

// ---- saving.c ----

// Tells the menu how things stand, before it is opened.
void ndl_session_brief_menu(ndl_session *s);
void ndl_session_label_slot(ndl_session *s);

NDL_NODISCARD ndl_status ndl_session_save(ndl_session *s, uint32_t slot, const char *title,
                                          ndl_error *err);
void ndl_session_quick_save(ndl_session *s);
void ndl_session_quick_load(ndl_session *s);
void ndl_session_auto_save(ndl_session *s);

// False if the player is alive, or is to start the level again as in the original.
bool ndl_session_reload_after_death(ndl_session *s);

// ---- orders.c ----

void ndl_session_obey(ndl_session *s, ndl_order order);
void ndl_session_obey_menu(ndl_session *s);
void ndl_session_screenshot(ndl_session *s);

// ---- cheats.c ----

typedef enum ndl_typing {
    NDL_TYPED_NOTHING,
    NDL_TYPED_PART, // Enough of a cheat that it can hardly be anything else.
    NDL_TYPED_CHEAT,
} ndl_typing;

ndl_typing ndl_session_type(ndl_session *s, char character);

#endif
