// The lobby, and what a network game draws over the view.
#include <stdio.h>

#include "base/text.h"
#include "game/content.h"
#include "netgame/netgame.h"
#include "ui/game_ui.h"
#include "ui/settings/names.h"

enum {
    LINE_HEIGHT = 9,
    LONGEST_LINE = 400,
    TITLE_Y = 12,
    RULES_Y = 28,
    SEATS_X = 96,
    SEATS_Y = 52,
    SEAT_HEIGHT = 14,
    SWATCH_SIZE = 9,
    BANNER_HEIGHT = 56,
    HINT_Y = 188,
    LOBBY_NEWS_Y = 116,
    STALL_TICS = NDL_TICS_PER_SECOND,
};

static void draw_rules(const ndl_canvas *canvas, const ndl_netgame *n)
{
    static const char *const modes[] = {"Co-op", "Deathmatch", "Altdeath"};
    ndl_rules rules = ndl_rules_of(n->status);
    char text[LONGEST_LINE], timer[sizeof ", -2147483648 min"] = "";
    if (rules.time_limit > 0)
        snprintf(timer, sizeof timer, ", %d min", rules.time_limit / NDL_TICS_PER_MINUTE);
    snprintf(text, sizeof text, "%s on %s, skill %d%s",
             (uint32_t)rules.mode <= NDL_MODE_ALTDEATH ? modes[rules.mode] : "A game",
             ndl_map_name_of(n->content->edition, rules.episode, rules.map).text, rules.skill,
             timer);
    ndl_canvas_centred(canvas, RULES_Y, text);
    snprintf(text, sizeof text, "%s%s%s", rules.no_monsters ? " No monsters " : "",
             rules.fast ? " Fast " : "", rules.respawn ? " Respawn " : "");
    ndl_canvas_centred(canvas, RULES_Y + LINE_HEIGHT, text);
}

static void draw_seats(const ndl_canvas *canvas, const ndl_lockstep_status *status)
{
    const uint8_t *colours = ndl_ui_of(canvas->game)->player_colours;
    for (uint32_t i = 0; i < status->players; i++) {
        int32_t y = SEATS_Y + (int32_t)i * SEAT_HEIGHT;
        char text[LONGEST_LINE];
        snprintf(text, sizeof text, "%s%s", i < status->joined ? status->names[i] : "...",
                 i == status->player ? " (you)"
                 : i == 0            ? " (host)"
                                     : "");
        ndl_canvas_fill(canvas, SEATS_X, y - 1, SWATCH_SIZE, SWATCH_SIZE, colours[i]);
        ndl_canvas_text(canvas, SEATS_X + 2 * SWATCH_SIZE, y, text);
    }
}

static void draw_lobby(const ndl_canvas *canvas, const ndl_netgame *n)
{
    const ndl_lockstep_status *status = n->status;
    int32_t margin = ndl_canvas_margin(canvas);
    ndl_canvas_fill(canvas, -margin, 0, SCREEN_WIDTH + 2 * margin, SCREEN_HEIGHT, COLOUR_BLACK);
    if (status->end)
        return;
    if (status->stage == NDL_LOCKSTEP_JOINING) {
        ndl_canvas_notice(canvas, "Calling the host...");
        return;
    }
    char text[LONGEST_LINE];
    uint32_t missing = status->players - status->joined;
    snprintf(text, sizeof text, "Waiting for %u more player%s", missing, ndl_plural(missing));
    ndl_canvas_centred(canvas, TITLE_Y, missing ? text : "Starting");
    draw_rules(canvas, n);
    draw_seats(canvas, status);
    snprintf(text, sizeof text, "%s to chat, Escape for the menu",
             ndl_keycode_name(n->settings->bindings[NDL_CONTROL_CHAT][0]).text);
    ndl_canvas_centred(canvas, HINT_Y, text);
}

// Returns the y below it.
static int32_t draw_wrapped(const ndl_canvas *canvas, int32_t y, const char *text)
{
    int32_t margin = ndl_canvas_margin(canvas);
    for (; *text; y += LINE_HEIGHT) {
        size_t length = ndl_canvas_fit(canvas, text, SCREEN_WIDTH + margin);
        ndl_canvas_letters(canvas, -margin, y, text, length);
        text += length + (!length || text[length] == ' ');
    }
    return y;
}

static void draw_news(const ndl_canvas *canvas, const ndl_netgame *n, int32_t y)
{
    for (const ndl_news_line *line = n->news; line < n->news + NDL_NEWS_LINES; line++) {
        if (line->tics_left || !n->has_started)
            y = draw_wrapped(canvas, y, line->text);
    }
    char text[LONGEST_LINE];
    snprintf(text, sizeof text, "Say: %s_", n->typed);
    if (n->is_typing)
        draw_wrapped(canvas, y, text);
}

static void draw_banner(const ndl_canvas *canvas, const char *text)
{
    int32_t margin = ndl_canvas_margin(canvas);
    ndl_canvas_fill(canvas, -margin, (SCREEN_HEIGHT - BANNER_HEIGHT) / 2, SCREEN_WIDTH + 2 * margin,
                    BANNER_HEIGHT, COLOUR_BLACK);
    ndl_canvas_notice(canvas, text);
}

void ndl_draw_network(const ndl_canvas *canvas, const ndl_netgame *n)
{
    if (!n->has_started)
        draw_lobby(canvas, n);
    if (n->has_started || !n->status->end)
        draw_news(canvas, n, n->has_started ? LINE_HEIGHT : LOBBY_NEWS_Y);
    char text[LONGEST_LINE];
    snprintf(text, sizeof text, "%s.\n\nPress Escape for the menu.", n->status->end_text);
    if (n->status->end)
        draw_banner(canvas, text);
    else if (n->idle_tics > STALL_TICS)
        ndl_canvas_notice(canvas, "Waiting for the other players...");
}
