// Everything in a network game.
#ifndef NDL_NETGAME_NETGAME_H
#define NDL_NETGAME_NETGAME_H

#include "nodeline/canvas.h"
#include "nodeline/netgame.h"

enum { NDL_WISH_COARSE_TURNS = 1 };

// A sound of our own player's that was played on a prediction, and has not come true yet.
typedef struct ndl_early_sound {
    uint32_t sound, time;
    bool is_matched; // By the prediction under way.
} ndl_early_sound;

typedef struct ndl_news_line {
    char text[128];
    int32_t tics_left;
    bool is_heard;
} ndl_news_line;

enum { NDL_MOST_EARLY_SOUNDS = 64, NDL_NEWS_LINES = 4 };

struct ndl_netgame {
    const ndl_content *content;
    ndl_netgame_options options;
    ndl_lockstep *lockstep;
    const ndl_lockstep_status *status;
    ndl_game *game;
    bool has_started;
    ndl_recorder *recorder;
    bool is_recording;

    ndl_game *predicted;
    ndl_command submitted[NDL_LOCKSTEP_WINDOW]; // Each at its tic modulo the window.
    ndl_early_sound early_sounds[NDL_MOST_EARLY_SOUNDS];
    uint32_t early_sound_count;
    ndl_event *events; // Scratch.
    size_t event_capacity;

    // For a session.
    ndl_news_line news[NDL_NEWS_LINES]; // The newest is last.
    char typed[NDL_LOCKSTEP_MAX_CHAT + 1];
    bool is_typing, skips_text; // The second, because the key that opens the line also types.
    uint32_t idle_tics;         // Since the true game last moved.
    const struct ndl_settings *settings;
};

// ---- terms.c ----

ndl_lockstep_terms ndl_terms_of(const ndl_rules *rules);
ndl_rules ndl_rules_of(const ndl_lockstep_status *status);

ndl_lockstep_command ndl_encode_command(ndl_command command);

// Gives only what the original could play back from a demo, whatever the bytes are.
ndl_command ndl_decode_command(ndl_lockstep_command command, uint8_t wishes);

// ---- prediction.c ----

// Passes on the events of the true game's last step, but for the sounds already played.
NDL_NODISCARD ndl_status ndl_report_true_events(ndl_netgame *n, ndl_netgame_observer observer,
                                                ndl_error *err);

// ---- screens.c ----

void ndl_draw_network(const ndl_canvas *canvas, const ndl_netgame *n);

#endif
