#include "cli/play/flags.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MANY SIZE_MAX

typedef struct flag {
    const char *name;
    size_t least, most; // How many values it takes.
    bool is_foreign;    // Other ports have it, so launchers may pass it.
} flag;

// clang-format off
static const flag known[] = {
    {"iwad", 1, 1, false}, {"file", 0, MANY, false}, {"merge", 0, MANY, false},
    {"deh", 0, MANY, false}, {"warp", 1, 2, false}, {"map", 1, 1, false}, {"skill", 1, 1, false},
    {"episode", 1, 1, false}, {"nomonsters", 0, 0, false}, {"fast", 0, 0, false},
    {"respawn", 0, 0, false}, {"loadgame", 1, 1, false}, {"record", 1, 1, false},
    {"longtics", 0, 0, false}, {"playdemo", 1, 1, false}, {"timedemo", 1, 1, false},
    {"config", 1, 1, false}, {"savedir", 1, 1, false}, {"nosound", 0, 0, false},
    {"nosfx", 0, 0, false}, {"nomusic", 0, 0, false}, {"window", 0, 0, false},
    {"fullscreen", 0, 0, false}, {"classic", 0, 0, false}, {"width", 1, 1, false},
    {"height", 1, 1, false}, {"threads", 1, 1, false}, {"help", 0, 0, false}, {"h", 0, 0, false},

    {"host", 0, 0, false}, {"join", 1, 1, false}, {"players", 1, 1, false}, {"port", 1, 1, false},
    {"bind", 1, 1, false}, {"password", 1, 1, false}, {"name", 1, 1, false},
    {"deathmatch", 0, 0, false}, {"altdeath", 0, 0, false}, {"timer", 1, 1, false},
    {"autopilot", 1, 1, false}, {"trace", 1, 1, false},

    {"complevel", 1, 1, true}, {"extraconfig", 1, 1, true}, {"maxdemo", 1, 1, true},
    {"gameversion", 1, 1, true}, {"devparm", 0, 0, true}, {"nogui", 0, 0, true},
    {"noautoload", 0, 0, true}, {"dehlump", 0, 0, true},
};
// clang-format on

static bool is_flag(const char *word)
{
    return (word[0] == '-' && word[1] && !isdigit((unsigned char)word[1])) ||
           !strcasecmp(word, "+map");
}

static const flag *find(const char *word)
{
    word += word[1] == '-' ? 2 : 1;
    for (size_t i = 0; i < CLI_COUNT(known); i++)
        if (!strcasecmp(word, known[i].name))
            return &known[i];
    return NULL;
}

// A value that may be left out is a number, unless it is one of a list of files.
static bool belongs(const flag *f, size_t place, const char *word)
{
    return place < f->most && !is_flag(word) &&
           (place < f->least || f->most == MANY || !word[strspn(word, "0123456789")]);
}

bool cli_parse_flags(int argc, char **argv, cli_flags *flags)
{
    *flags = (cli_flags){calloc((size_t)argc, sizeof *flags->uses), 0};
    if (!flags->uses)
        return !cli_fail("out of memory");
    for (int i = 1; i < argc;) {
        const char *word = argv[i];
        const flag *f = is_flag(word) ? find(argv[i++]) : find("-file");
        if (!f)
            return !cli_fail("play has no flag %s; 'nodeline play --help' lists them", word);
        cli_flag_use use = {f->name, argv + i, 0};
        for (; i < argc && belongs(f, use.count, argv[i]); i++)
            use.count++;
        if (use.count < f->least)
            return !cli_fail("%s needs a value", word);
        if (f->is_foreign)
            cli_warn("%s is for other engines, and is ignored", word);
        flags->uses[flags->count++] = use;
    }
    return true;
}

const cli_flag_use *cli_flag(const cli_flags *flags, const char *name)
{
    for (size_t i = flags->count; i-- > 0;)
        if (!strcmp(flags->uses[i].name, name))
            return &flags->uses[i];
    return NULL;
}

const char *cli_flag_text(const cli_flags *flags, const char *name)
{
    const cli_flag_use *use = cli_flag(flags, name);
    return use && use->count ? use->values[0] : NULL;
}

bool cli_flag_number(const cli_flags *flags, const char *name, int32_t least, int32_t most,
                     int32_t *value)
{
    const char *text = cli_flag_text(flags, name);
    if (!text)
        return true;
    char *end;
    long number = strtol(text, &end, 10);
    if (end == text || *end || number < least || number > most)
        return !cli_fail("-%s takes a number from %d to %d, not '%s'", name, least, most, text);
    *value = (int32_t)number;
    return true;
}
