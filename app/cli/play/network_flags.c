// Which of the network's flags go together.
#include "cli/play/network.h"

bool cli_wants_network(const cli_flags *flags)
{
    return cli_flag(flags, "host") || cli_flag(flags, "join");
}

// The first of the names, which end with NULL, that was given.
static const char *any_of(const cli_flags *flags, const char *const *names)
{
    while (*names && !cli_flag(flags, *names))
        names++;
    return *names;
}
#define ANY_OF(flags, ...) any_of(flags, (const char *const[]){__VA_ARGS__, NULL})

// A demo's header has its mode, but not its timer.
static bool check_timer(const cli_flags *flags)
{
    return !cli_flag(flags, "timer") ||
           ANY_OF(flags, "deathmatch", "altdeath", "playdemo", "timedemo", "autopilot") ||
           !cli_fail("-timer needs -deathmatch or -altdeath");
}

static bool check_without_network(const cli_flags *flags)
{
    const char *name =
        ANY_OF(flags, "players", "port", "bind", "password", "name", "autopilot", "trace");
    if (name)
        return !cli_fail("-%s is for network games: add --host or --join ADDRESS", name);
    return check_timer(flags);
}

bool cli_check_network_flags(const cli_flags *flags)
{
    if (!cli_wants_network(flags))
        return check_without_network(flags);
    bool joins = cli_flag(flags, "join"), is_piloted = cli_flag(flags, "autopilot");
    if (joins && cli_flag(flags, "host"))
        return !cli_fail("choose one of --host and --join");
    const char *name = ANY_OF(flags, "loadgame", "playdemo", "timedemo");
    if (name)
        return !cli_fail("-%s cannot be used in a network game", name);
    name = ANY_OF(flags, "players", "deathmatch", "altdeath", "warp", "map", "skill", "episode",
                  "nomonsters", "fast", "respawn");
    if (!name && joins)
        name = ANY_OF(flags, "timer");
    if (name && (joins || is_piloted))
        cli_warn("-%s is ignored: the %s decides the rules", name, joins ? "host" : "demo");
    return joins || check_timer(flags);
}
