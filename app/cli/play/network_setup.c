// From the flags to a network game that is waiting for its players.
#include "cli/play/network.h"

#ifdef PLAY_WITH_NETWORK

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/paths.h"

enum { DEFAULT_PORT = 16660, DEFAULT_PLAYERS = 2, LONGEST_HOST_NAME = 255 };

static void print_event(void *context, const ndl_lockstep_event *event)
{
    const cli_network *net = context;
    cli_progress_erase();
    if (event->kind == NDL_LOCKSTEP_DEPARTED && net->status->has_started)
        fprintf(stderr, "%s; the game goes on without them after tic %u\n", event->text,
                event->last_tic);
    else
        fprintf(stderr, "%s\n", event->text);
}

static bool open_output(cli_network *net, const char *path, ndl_output **out)
{
    bool is_recording = out == &net->recording;
    const cli_launch *launch = net->launch;
    if (net->autopilot.name && !is_recording && cli_is_same_file(path, net->autopilot.name))
        return !cli_fail("%s is an input, and will not be replaced", path);
    ndl_error err;
    if (!is_recording && cli_would_replace_input(launch->stack, path))
        return false;
    if ((is_recording ? ndl_output_open_new : ndl_output_open)(path, out, &err))
        return !cli_report(&err);
    if (strcmp(path, ndl_output_path(*out)) != 0)
        cli_warn("%s is there already; recording %s", path, ndl_output_path(*out));
    return true;
}

static bool open_files(cli_network *net)
{
    const cli_flags *flags = &net->launch->flags;
    const char *pilot = cli_flag_text(flags, "autopilot"), *record = cli_flag_text(flags, "record");
    const char *trace = cli_flag_text(flags, "trace");
    if (trace && !pilot)
        return !cli_fail("--trace needs --autopilot; with a window, use -record");
    if ((pilot && !cli_launch_demo(net->launch, pilot, &net->autopilot)) ||
        (record && !open_output(net, cli_recording_path(record).text, &net->recording)) ||
        (trace && !open_output(net, trace, &net->trace)))
        return false;
    if (trace)
        ndl_output_write(net->trace, NDL_TRACE_HEADER, strlen(NDL_TRACE_HEADER));
    return true;
}

static bool choose_rules(const cli_network *net, ndl_netgame_options *options)
{
    const cli_flags *flags = &net->launch->flags;
    int32_t players = DEFAULT_PLAYERS;
    if (!cli_flag_number(flags, "players", 2, NDL_MAX_PLAYERS, &players))
        return false;
    options->rules = net->launch->rules;
    if (net->autopilot.name) {
        options->rules = net->autopilot.rules;
        for (players = 0; options->rules.players >> players & 1;)
            players++;
        if (players < 2 || options->rules.players >> players)
            return !cli_fail("%s is not a demo of players 1 to 2, 3 or 4", net->autopilot.name);
    }
    options->lockstep.players = (uint32_t)players;
    return true;
}

// The WADs and then the patches. The caller frees the list. NULL after a message.
static ndl_lockstep_file *digest_files(const cli_launch *launch, size_t *count)
{
    uint32_t wad_count, patch_count;
    const ndl_wad *const *wads = ndl_stack_wads(launch->stack, &wad_count);
    const ndl_patch_source *patches = ndl_stack_patches(launch->stack, &patch_count);
    ndl_lockstep_file *files = calloc(wad_count + patch_count, sizeof *files);
    *count = 0;
    if (!files)
        cli_fail("out of memory");
    for (size_t i = 0; files && i < wad_count; i++)
        files[(*count)++] = (ndl_lockstep_file){wads[i]->path, play_digest_of(wads[i]->file)};
    for (size_t i = 0; files && i < patch_count; i++)
        if (!patches[i].lump)
            files[(*count)++] =
                (ndl_lockstep_file){patches[i].path, play_digest_of(patches[i].bytes)};
    return files;
}

static bool split_address(const char *address, char *name, int32_t *port)
{
    size_t length = strcspn(address, ":");
    bool is_sound = length > 0 && length <= LONGEST_HOST_NAME;
    if (address[length]) {
        char *end;
        long number = strtol(address + length + 1, &end, 10);
        is_sound &= !*end && number >= 1 && number <= UINT16_MAX;
        *port = (int32_t)number;
    }
    snprintf(name, LONGEST_HOST_NAME + 1, "%.*s", (int)length, address);
    return is_sound || !cli_fail("--join takes an IPv4 address or a name, and perhaps a colon and "
                                 "a port from 1 to 65535, not '%s'",
                                 address);
}

static bool open_socket(cli_network *net)
{
    const cli_flags *flags = &net->launch->flags;
    const char *local = cli_flag_text(flags, "bind"), *address = cli_flag_text(flags, "join");
    int32_t port = DEFAULT_PORT;
    char name[LONGEST_HOST_NAME + 1];
    if (!cli_flag_number(flags, "port", address != NULL, UINT16_MAX, &port) ||
        (address && !split_address(address, name, &port)))
        return false;
    ndl_error err;
    net->socket = address ? play_socket_connect(local, name, (uint16_t)port, &err)
                          : play_socket_listen(local, (uint16_t)port, &err);
    return net->socket || !cli_report(&err);
}

static bool make_game(cli_network *net, ndl_netgame_options *options)
{
    const cli_flags *flags = &net->launch->flags;
    const char *password = cli_flag_text(flags, "password");
    password = password ? password : getenv("NODELINE_PASSWORD");
    if (password && password[0])
        options->lockstep.password =
            play_password_start(&net->password, password, options->lockstep.players != 0);
    if (!open_socket(net))
        return false;
    options->lockstep.transport = play_socket_transport(net->socket);
    ndl_error err;
    if (ndl_netgame_create(net->launch->content, options, &net->game, &err))
        return !cli_report(&err);
    net->lockstep = ndl_netgame_lockstep(net->game);
    net->status = ndl_lockstep_status_of(net->lockstep);
    const char *local = cli_flag_text(flags, "bind");
    if (options->lockstep.players)
        fprintf(stderr, "Hosting a game for %u on UDP port %u of %s\n", options->lockstep.players,
                play_socket_port(net->socket), local ? cli_safe(local).text : "every address");
    return true;
}

bool cli_network_open(cli_network *net)
{
    const cli_flags *flags = &net->launch->flags;
    ndl_netgame_options options = {
        .lockstep = {.name = cli_flag_text(flags, "name"), .on_event = print_event, .context = net},
        .records = cli_flag(flags, "record"),
        .has_fine_turns = cli_flag(flags, "longtics"),
        .on_warning = cli_warnings()};
    ndl_error err;
    if (!play_start_secrets(&err))
        return !cli_report(&err);
    if (!open_files(net) || (cli_flag(flags, "host") && !choose_rules(net, &options)))
        return false;
    ndl_lockstep_file *files = digest_files(net->launch, &options.lockstep.file_count);
    options.lockstep.files = files;
    bool ok = files && make_game(net, &options);
    free(files);
    return ok;
}

#endif
