// All that a player sees and hears, without a window: title, menus, games, demos and saves.
//
// Feed it input, call ndl_session_tic 35 times a second, and draw as often as you like. A session
// is for one thread at a time, but for its mixer.
#ifndef NODELINE_SESSION_H
#define NODELINE_SESSION_H

#include "nodeline/audio.h"
#include "nodeline/canvas.h"
#include "nodeline/demo.h"
#include "nodeline/input.h"

NDL_BEGIN_DECLS

typedef struct ndl_session ndl_session;

// Everything here is borrowed.
typedef struct ndl_session_options {
    ndl_settings *settings;                      // The menus change them. NULL: the defaults.
    const char *save_folder, *screenshot_folder; // NULL: the current one.
    ndl_rules rules;  // For games that the menu starts, but for the skill and the map.
    uint32_t threads; // For drawing. 0: one for each core.
    ndl_listener on_warning;
    int32_t turbo; // Unless 0, the speed of walking and running in percent, as -turbo sets it.
    bool no_mouse; // Its motion and buttons are ignored, and it is never wanted.
    const char *old_save_folder; // Unless NULL, a slot that `save_folder` lacks is read from here.
    // Unless NULL, this file is rewritten after each level, as -levelstat has it.
    const char *level_stats_path;
    const char *const *games; // Paths of the IWADs that the menu offers.
    uint32_t game_count;
} ndl_session_options;

// Starts at the title screen. The content is borrowed.
NDL_NODISCARD ndl_status ndl_session_create(const ndl_content *content,
                                            const ndl_session_options *options, ndl_session **out,
                                            ndl_error *err);

// Call ndl_session_end_recording first, or a recording is lost.
void ndl_session_free(ndl_session *session);

// ---- What is played. If one of these fails, whatever was going on goes on. ----

NDL_NODISCARD ndl_status ndl_session_start(ndl_session *session, const ndl_rules *rules,
                                           ndl_error *err);

// Starts a game and records it until another replaces it. Cheats are off meanwhile. An existing
// file is never replaced: see ndl_output_open_new.
NDL_NODISCARD ndl_status ndl_session_record(ndl_session *session, const ndl_rules *rules,
                                            const char *path, bool has_fine_turns, ndl_error *err);

// Completes the file, if there is a recording.
NDL_NODISCARD ndl_status ndl_session_end_recording(ndl_session *session, ndl_error *err);

// The demo's bytes are borrowed. The session is over when it ends.
NDL_NODISCARD ndl_status ndl_session_play_demo(ndl_session *session, const ndl_demo *demo,
                                               ndl_error *err);

// For a demo that is being played. Once it ends, or the player takes over, the game goes on and is
// recorded from its start, as by ndl_session_record. The path is borrowed.
void ndl_session_continue_into(ndl_session *session, const char *path);

// Goes to a tic of the demo that is being played. To one that has been passed, that takes a moment;
// further on, it may take many calls of ndl_session_tic.
NDL_NODISCARD ndl_status ndl_session_seek(ndl_session *session, uint32_t tic, ndl_error *err);

// The same, to some tics after the demo next enters a map.
void ndl_session_seek_map(ndl_session *session, int32_t episode, int32_t map, uint32_t tics);

// Opens the menu at the options' `games`.
void ndl_session_offer_games(ndl_session *session);

// `slot` is below NDL_ALL_SAVE_SLOTS, in save.h.
NDL_NODISCARD ndl_status ndl_session_load(ndl_session *session, uint32_t slot, ndl_error *err);

// ---- Running ----

void ndl_session_input(ndl_session *session, const ndl_input *input);

// What the player can recover from, such as a save that will not load, is shown and is no failure.
NDL_NODISCARD ndl_status ndl_session_tic(ndl_session *session, ndl_error *err);

// The pixels are the session's, and last until it next draws.
typedef struct ndl_frame {
    ndl_image image;
    ndl_palette palette;
} ndl_frame;

// `fraction` is how far to go from the tic before the last, at 0, to the last, at 1.
NDL_NODISCARD ndl_status ndl_session_draw(ndl_session *session, ndl_frame_size size,
                                          double fraction, ndl_frame *out, ndl_error *err);

// Lasts as long as the session.
ndl_mixer *ndl_session_mixer(ndl_session *session);

// A zeroed decoder is none. Any sounds that are playing stop, so that the last one's may be freed.
void ndl_session_decode_with(ndl_session *session, ndl_sample_decoder decoder);

typedef enum ndl_screen {
    NDL_SCREEN_PAGE, // The title or the credits.
    NDL_SCREEN_LEVEL,
    NDL_SCREEN_AUTOMAP,
    NDL_SCREEN_INTERMISSION,
    NDL_SCREEN_STORY,
    NDL_SCREEN_ENDING, // An episode's last picture, or the cast call.
} ndl_screen;

// Lasts until the session is next changed.
typedef struct ndl_session_state {
    ndl_screen screen;
    const ndl_game *game; // The one shown, or NULL.
    ndl_name map;
    const char *message, *notice; // At the top of the screen, and in its middle. They may be empty.
    ndl_song song;
    bool is_in_menu, is_paused, is_demo;
    bool is_still; // Nothing moves between tics.
    bool wants_mouse;
    bool is_over;
    int32_t speed;           // How often to call ndl_session_tic, in percent.
    const char *chosen_game; // If it is over because the player chose another of `games`.
} ndl_session_state;

ndl_session_state ndl_session_state_of(const ndl_session *session);

// The game's ENDOOM screen as 25 lines of UTF-8, perhaps with a terminal's colours. Empty if there
// is none.
NDL_NODISCARD ndl_status ndl_endoom_text(const ndl_stack *stack, bool has_colours, ndl_buffer *out,
                                         ndl_error *err);

// ---- Games that are run from outside, as on a network ----

// Each function may be NULL.
typedef struct ndl_driver {
    // Called by ndl_session_tic with what the player asks for. It steps games of its own, as often
    // as it likes, and passes them to the two functions below.
    ndl_status (*tic)(void *context, ndl_session *session, ndl_command local, ndl_error *err);
    // Sees input before the session, unless a menu is open. Returns true to keep it.
    bool (*input)(void *context, const ndl_input *input);
    // Draws over the game, and under the menus.
    void (*draw)(void *context, const ndl_canvas *canvas);
    void *context;
    uint32_t player;
    bool coarse_turns; // As in ndl_controls_command.
    bool predicts;     // Each game shown has had that tic's local command.
} ndl_driver;

// Drops whatever was being played, and shows the title until a game is shown. The menus no longer
// stop, start or save games. NULL goes back to the title and its demos.
void ndl_session_drive(ndl_session *session, const ndl_driver *driver);

// Plays the sounds and shows the messages of the game's last step. Call it once for each true tic.
void ndl_session_hear(ndl_session *session, const ndl_game *game);

// The same for only some of the step's events.
void ndl_session_hear_events(ndl_session *session, const ndl_game *game, const ndl_event *events,
                             uint32_t count);

// Copies the game, to draw from now on. Call it once for each ndl_session_tic; frames are
// interpolated from the one shown before.
NDL_NODISCARD ndl_status ndl_session_show(ndl_session *session, const ndl_game *game,
                                          ndl_error *err);

// Shows a line at the top of the screen for four seconds, even if messages are off.
void ndl_session_say(ndl_session *session, const char *text);

NDL_END_DECLS

#endif
