#include "cli/play/flags.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/paths.h"

#define MANY SIZE_MAX

typedef struct flag {
    const char *name;
    size_t least, most; // How many values it takes.
} flag;

// clang-format off
static const flag known[] = {
    {"iwad", 1, 1}, {"file", 0, MANY}, {"deh", 0, MANY}, {"nodeh", 0, 0}, {"warp", 0, 2},
    {"map", 1, 1}, {"skill", 1, 1}, {"episode", 1, 1}, {"nomonsters", 0, 0}, {"fast", 0, 0},
    {"respawn", 0, 0}, {"turbo", 0, 1}, {"pistolstart", 0, 0}, {"solo-net", 0, 0},
    {"coop_spawns", 0, 0},  {"complevel", 1, 1}, {"gameversion", 1, 1}, {"loadgame", 1, 1},
    {"record", 1, 1}, {"longtics", 0, 0}, {"playdemo", 1, 1}, {"timedemo", 1, 1},
    {"fastdemo", 1, 1}, {"nodraw", 0, 0}, {"config", 1, 1}, {"savedir", 1, 1}, {"shotdir", 1, 1},
    {"nosound", 0, 0}, {"nosfx", 0, 0}, {"nomusic", 0, 0}, {"nomouse", 0, 0}, {"window", 0, 0},
    {"fullscreen", 0, 0}, {"classic", 0, 0}, {"width", 1, 1}, {"height", 1, 1}, {"geometry", 1, 1},
    {"threads", 1, 1}, {"help", 0, 0}, {"h", 0, 0}, {"noautoload", 0, 0}, {"levelstat", 0, 0},
    {"skipsec", 1, 1}, {"recordfromto", 2, 2}, {"dogs", 0, 1},

    {"host", 0, 0}, {"join", 1, 1}, {"players", 1, 1}, {"port", 1, 1}, {"bind", 1, 1},
    {"password", 1, 1}, {"name", 1, 1}, {"deathmatch", 0, 0}, {"altdeath", 0, 0}, {"timer", 1, 1},
    {"avg", 0, 0}, {"autopilot", 1, 1}, {"trace", 1, 1},

    // These ask for what is so already.
    {"dehlump", 0, 0}, {"maxdemo", 1, 1}, {"nogui", 0, 0}, {"shorttics", 0, 0},
};

// Other ports' names for those. Sprites and flats are always merged, so each way of merging is -file.
static const struct {
    const char *alias, *name;
} aliases[] = {
    {"merge", "file"}, {"nwtmerge", "file"}, {"aa", "file"}, {"af", "file"}, {"as", "file"},
    {"bex", "deh"}, {"save", "savedir"}, {"cl", "complevel"}, {"playlump", "playdemo"},
    {"nofullscreen", "window"}, {"nowindow", "fullscreen"}, {"geom", "geometry"},
    {"dog", "dogs"}, {"nodehlump", "nodeh"}, {"nomo", "nomonsters"}, {"wandstart", "pistolstart"},
};

// Other ports have these, so launchers may pass them. They are ignored, with a warning.
static const flag foreign[] = {
    {"extraconfig", 1, 1}, {"devparm", 0, 0}, {"noblit", 0, 0}, {"nojoy", 0, 0},
    {"grabmouse", 0, 0}, {"nograbmouse", 0, 0}, {"vidmode", 1, 1}, {"cdrom", 0, 0},
    {"novert", 0, 0}, {"nonovert", 0, 0}, {"mb", 1, 1}, {"quiet", 0, 0}, {"verbose", 0, 0},
    {"borderless", 0, 0}, {"hires", 0, 0}, {"nohires", 0, 0}, {"aspect", 1, 1}, {"opl3", 0, 0},
    {"nomusicpacks", 0, 0}, {"mmap", 0, 0}, {"no_message_box", 0, 0}, {"heretic", 0, 0},
};
// clang-format on

static bool is_flag(const char *word)
{
    return (word[0] == '-' && word[1] && !isdigit((unsigned char)word[1])) ||
           !strcasecmp(word, "+map");
}

static const flag *find_in(const flag *table, size_t count, const char *word)
{
    word += word[1] == '-' ? 2 : 1;
    for (size_t i = 0; i < CLI_COUNT(aliases); i++)
        word = strcasecmp(word, aliases[i].alias) ? word : aliases[i].name;
    for (size_t i = 0; i < count; i++)
        if (!strcasecmp(word, table[i].name))
            return &table[i];
    return NULL;
}

// A word that follows no flag is a file, as when it is dropped on the program.
static const flag *flag_for(const char *word)
{
    const char *name = is_flag(word)                     ? word
                       : cli_has_extension(word, ".lmp") ? "-playdemo"
                                                         : "-file";
    return find_in(known, CLI_COUNT(known), name);
}

// A value that may be left out is a number or a map, unless it is one of a list of files.
static bool belongs(const flag *f, size_t place, const char *word, bool is_loose)
{
    if (place >= f->most || is_flag(word) || (is_loose && place))
        return false;
    bool is_map = !place && !strcmp(f->name, "warp") && !strchr(word, '.');
    return place < f->least || f->most == MANY || is_map || !word[strspn(word, "0123456789")];
}

bool cli_parse_flags(int argc, char **argv, cli_flags *flags)
{
    *flags = (cli_flags){0};
    if (!cli_expand_arguments(argc, argv, &flags->arguments))
        return false;
    char **words = flags->arguments.words;
    size_t count = flags->arguments.count;
    flags->uses = calloc(count, sizeof *flags->uses);
    if (!flags->uses)
        return !cli_fail("out of memory");
    for (size_t i = 1; i < count;) {
        const char *word = words[i];
        const flag *own = flag_for(word),
                   *f = own ? own : find_in(foreign, CLI_COUNT(foreign), word);
        if (!f)
            return !cli_fail("play has no flag %s; 'nodeline play --help' lists them", word);
        i += is_flag(word);
        cli_flag_use use = {f->name, words + i, 0};
        for (; i < count && belongs(f, use.count, words[i], !is_flag(word)); i++)
            use.count++;
        if (use.count < f->least)
            return !cli_fail("%s needs a value", word);
        if (!own)
            cli_warn("%s is for other engines, and is ignored", word);
        flags->uses[flags->count++] = use;
    }
    return true;
}

void cli_flags_free(cli_flags *flags)
{
    cli_words_free(&flags->arguments);
    free(flags->uses);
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
