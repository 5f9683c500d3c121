// Running a network game, in a window or from a demo's commands, and ending it.
#include "cli/play/network.h"

#ifdef PLAY_WITH_NETWORK

#include <stdio.h>
#include <string.h>

enum { LONGEST_WAIT_MS = 4 };

static void tell_end(cli_network *net)
{
    const ndl_lockstep_status *status = net->status;
    if (net->has_told_end || status->end == NDL_END_NONE || status->end == NDL_END_LEFT)
        return;
    net->has_told_end = true;
    const char *address = cli_flag_text(&net->launch->flags, "join");
    if (status->joined)
        fprintf(stderr, "The game is over: %s\n", status->end_text);
    else
        cli_fail("cannot join %s: %s", address, status->end_text);
}

// The window stays to show why a game has ended, but not if it was never joined.
static bool serve(void *context, double idle_seconds)
{
    cli_network *net = context;
    uint32_t wait_ms = idle_seconds > 0 ? (uint32_t)(idle_seconds * 1000) + 1 : 0;
    play_socket_serve(net->socket, net->lockstep,
                      wait_ms < LONGEST_WAIT_MS ? wait_ms : LONGEST_WAIT_MS);
    tell_end(net);
    return net->status->joined || !net->status->end;
}

static double stretch(void *context)
{
    const cli_network *net = context;
    return net->status->is_early ? 1.0 / NDL_LOCKSTEP_EARLY_SHARE : 0;
}

static void trace_tic(void *trace, const ndl_game *game)
{
    if (!trace || ndl_game_phase(game) != NDL_PHASE_LEVEL)
        return;
    ndl_trace_row row = ndl_trace_row_of(game);
    ndl_output_write(trace, row.text, strlen(row.text));
}

// Predicts as a window would, although nothing is shown.
static ndl_status feed_commands(cli_network *net, ndl_error *err)
{
    const ndl_lockstep_status *status = net->status;
    const ndl_netgame_observer observer = {.on_tic = trace_tic, .context = net->trace};
    uint32_t before = status->submitted;
    while (status->submitted < net->autopilot.tic_count && ndl_lockstep_can_submit(net->lockstep)) {
        ndl_command commands[NDL_MAX_PLAYERS];
        ndl_demo_commands(&net->autopilot, status->submitted, commands);
        ndl_netgame_submit(net->game, commands[status->player]);
    }
    ndl_status result = ndl_netgame_advance(net->game, observer, err);
    const ndl_game *shown;
    return result || status->submitted == before
               ? result
               : ndl_netgame_predict(net->game, observer, &shown, err);
}

// An interrupt leaves the game politely.
static bool run_autopilot(cli_network *net)
{
    const ndl_lockstep_status *status = net->status;
    ndl_progress progress = cli_progress_begin("playing");
    ndl_error err;
    ndl_status result = NDL_OK;
    bool is_done = false;
    while (!result && !is_done && !status->end &&
           progress.report(progress.context, status->taken, net->autopilot.tic_count)) {
        play_socket_serve(net->socket, net->lockstep, 1);
        result = feed_commands(net, &err);
        is_done = status->has_started && status->taken >= net->autopilot.tic_count;
    }
    cli_progress_end();
    net->has_told_end = is_done && status->end == NDL_END_HOST_LEFT;
    return !result || !cli_report(&err);
}

static bool run_in_window(cli_network *net, cli_window_runner *run_window)
{
    if (!cli_launch_session(net->launch))
        return false;
    ndl_netgame_drive(net->game, net->launch->session);
    return run_window(net->launch, (play_companion){serve, stretch, net});
}

static void leave(cli_network *net)
{
    tell_end(net);
    bool has_farewells = net->status->joined || net->status->end == NDL_END_REFUSED;
    ndl_lockstep_leave(net->lockstep);
    while (has_farewells && net->status->stage != NDL_LOCKSTEP_ENDED)
        play_socket_serve(net->socket, net->lockstep, LONGEST_WAIT_MS);
}

static bool commit(ndl_output **output)
{
    ndl_error err;
    ndl_status status = ndl_output_commit(*output, &err);
    *output = NULL;
    return !status || !cli_report(&err);
}

// A game that never started leaves older files alone.
static bool save_outputs(cli_network *net)
{
    bool ok = !net->trace || !net->status->taken || commit(&net->trace);
    const ndl_recorder *recorder = ndl_netgame_recording(net->game);
    if (!recorder)
        return ok;
    ndl_buffer demo;
    ndl_error err;
    if (ndl_recorder_encode(recorder, &demo, &err))
        return !cli_report(&err);
    ndl_output_write(net->recording, demo.data, demo.size);
    ndl_buffer_free(&demo);
    return commit(&net->recording) && ok;
}

static int exit_status(const cli_network *net)
{
    const ndl_lockstep_status *status = net->status;
    if (!status->joined && status->end != NDL_END_LEFT)
        return CLI_UNUSABLE;
    bool is_orderly = status->end == NDL_END_LEFT || status->end == NDL_END_HOST_LEFT;
    return is_orderly && status->taken >= net->autopilot.tic_count ? CLI_OK : CLI_NO;
}

int cli_play_network(cli_launch *launch, cli_window_runner *run_window)
{
    cli_network net = {.launch = launch};
    int status = CLI_UNUSABLE;
    if (cli_network_open(&net)) {
        bool ok = net.autopilot.name ? run_autopilot(&net) : run_in_window(&net, run_window);
        leave(&net);
        if (save_outputs(&net) && ok)
            status = exit_status(&net);
    }
    ndl_output_discard(net.recording);
    ndl_output_discard(net.trace);
    ndl_netgame_free(net.game);
    play_socket_close(net.socket);
    cli_pass_on_interrupt();
    return status;
}

#else

int cli_play_network(cli_launch *launch, cli_window_runner *run_window)
{
    (void)launch, (void)run_window;
    return cli_fail(
        "this nodeline was built without ENet and libsodium, so it has no network games");
}

#endif
