// The table of finished levels that -levelstat writes, laid out as DSDA-Doom's is.
#include <stdio.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/writer.h"
#include "session/state.h"

enum { KILLS, ITEMS, SECRETS, SCORE_KINDS };

// Each is padded to the widest in its column.
enum { MINUTES, TOTAL_MINUTES, FIRST_SCORE, FOUND = 0, OUT_OF, SHARES, PER_SCORE };
enum { CELL_COUNT = FIRST_SCORE + SCORE_KINDS * PER_SCORE, CELL_SIZE = 64 };

struct ndl_finished_level {
    char name[NDL_NAME_LENGTH + 2];
    uint32_t tics, total_seconds;
    char cells[CELL_COUNT][CELL_SIZE];
};

static void fill_score(char (*cells)[CELL_SIZE], const ndl_game *game, int kind)
{
    const ndl_world *world = ndl_game_world(game);
    const ndl_level_status *status = ndl_world_status(world);
    uint32_t players = ndl_game_rules(game)->players;
    int found = 0, used = 0;
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        const ndl_score *score = &ndl_world_player(world, i)->score;
        int own = (int[]){score->kills, score->items, score->secrets}[kind];
        if (!(players >> i & 1))
            continue;
        found += own;
        if (players & (players - 1))
            used += snprintf(cells[SHARES] + used, CELL_SIZE - (size_t)used, "%s%d%s",
                             used ? "+" : " (", own, players >> i == 1 ? ")" : "");
    }
    snprintf(cells[FOUND], CELL_SIZE, "%d", found);
    snprintf(cells[OUT_OF], CELL_SIZE, "%d",
             (int[]){status->kills, status->items, status->secrets}[kind]);
}

static void write_row(ndl_writer *w, const struct ndl_finished_level *row, const int *widths)
{
    uint32_t hundredths =
        (row->tics % NDL_TICS_PER_MINUTE * 100 + NDL_TICS_PER_SECOND / 2) / NDL_TICS_PER_SECOND;
    ndl_write_format(w, "%s - %*s:%02u.%02u (%*s:%02u)", row->name, widths[MINUTES],
                     row->cells[MINUTES], hundredths / 100, hundredths % 100, widths[TOTAL_MINUTES],
                     row->cells[TOTAL_MINUTES], row->total_seconds % 60);
    for (int kind = 0, at = FIRST_SCORE; kind < SCORE_KINDS; kind++, at += PER_SCORE)
        ndl_write_format(w, "  %c: %*s/%-*s%s%-*s", "KIS"[kind], widths[at + FOUND],
                         row -> cells[at + FOUND], widths[at + OUT_OF], row -> cells[at + OUT_OF],
                         kind == SECRETS ? " " : "", widths[at + SHARES], row->cells[at + SHARES]);
    ndl_write_text(w, "\r\n");
}

static ndl_status write_table(const ndl_session *s, ndl_error *err)
{
    int widths[CELL_COUNT] = {0};
    for (size_t i = 0; i < s->finished_count; i++)
        for (size_t cell = 0; cell < CELL_COUNT; cell++)
            widths[cell] = NDL_MAX(widths[cell], (int)strlen(s->finished[i].cells[cell]));
    ndl_writer w = {0};
    for (size_t i = 0; i < s->finished_count; i++)
        write_row(&w, &s->finished[i], widths);
    ndl_buffer text;
    ndl_status status = ndl_writer_finish(&w, &text, err);
    if (!status)
        status = ndl_file_write(s->options.level_stats_path, ndl_buffer_bytes(text), err);
    ndl_buffer_free(&text);
    return status;
}

void ndl_session_note_finish(ndl_session *s)
{
    const ndl_world *world = ndl_game_world(s->game);
    const ndl_event *event = ndl_find_event(world, NDL_EVENT_LEVEL_FINISHED);
    if (!event || !s->options.level_stats_path ||
        !NDL_RESERVE(s->finished, s->finished_capacity, s->finished_count + 1))
        return;
    struct ndl_finished_level *row = &s->finished[s->finished_count];
    *row = (struct ndl_finished_level){.tics = ndl_world_status(world)->time};
    row->total_seconds =
        row->tics / NDL_TICS_PER_SECOND + (s->finished_count++ ? row[-1].total_seconds : 0);
    snprintf(row->name, sizeof row->name, "%s%s", ndl_world_map(world)->name.text,
             event->value ? "s" : "");
    snprintf(row->cells[MINUTES], CELL_SIZE, "%u", row->tics / NDL_TICS_PER_MINUTE);
    snprintf(row->cells[TOTAL_MINUTES], CELL_SIZE, "%u", row->total_seconds / 60);
    for (int kind = 0; kind < SCORE_KINDS; kind++)
        fill_score(&row->cells[FIRST_SCORE + kind * PER_SCORE], s->game, kind);
    ndl_error fault;
    if (write_table(s, &fault))
        ndl_notify(s->options.on_warning, &fault);
}
