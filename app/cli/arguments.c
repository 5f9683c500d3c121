// Parsing a command's options from its table, and printing its help.
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/cli.h"

enum { MAX_OPTIONS = 64, FIRST_LONG_CODE = 256, HELP_COLUMN = 26, MAX_THREADS = 256 };
enum { PARSED = -1 };

void cli_print_help(const cli_command *command)
{
    printf("Usage: nodeline %s %s\n\n%s", command->name, command->usage, command->description);
    if (command->options)
        fputs("\nOptions:\n", stdout);
    for (const cli_option *option = command->options; option && option->name; option++) {
        int used = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
        used += printf("--%s %s", option->name, option->value ? option->value : "");
        if (used >= HELP_COLUMN)
            printf("\n%*s%s\n", HELP_COLUMN, "", option->help);
        else
            printf("%*s%s\n", HELP_COLUMN - used, "", option->help);
    }
    fputs("\nExamples:\n", stdout);
    for (const char *line = command->examples; *line; line = strchr(line, '\n') + 1) {
        line += strspn(line, " ");
        printf("  %.*s\n", (int)strcspn(line, "\n"), line);
    }
}

typedef struct getopt_tables {
    struct option names[MAX_OPTIONS + 2];
    char letters[2 * MAX_OPTIONS + 4];
} getopt_tables;

static void fill_tables(const cli_option *options, getopt_tables *tables)
{
    // The "-" keeps words in order among the options, and the ":" tells a missing value apart.
    *tables = (getopt_tables){.names = {{"help", no_argument, NULL, 'h'}}, .letters = "-:h"};
    char *letter = tables->letters + strlen(tables->letters);
    for (int i = 0; options && i < MAX_OPTIONS && options[i].name; i++) {
        tables->names[i + 1] =
            (struct option){options[i].name, options[i].value ? required_argument : no_argument,
                            NULL, options[i].letter ? options[i].letter : FIRST_LONG_CODE + i};
        if (options[i].letter)
            *letter++ = options[i].letter;
        if (options[i].letter && options[i].value)
            *letter++ = ':';
    }
}

static const cli_option *option_for(const cli_option *options, int code)
{
    if (code >= FIRST_LONG_CODE)
        return &options[code - FIRST_LONG_CODE];
    while (options->letter != code)
        options++;
    return options;
}

// Returns PARSED or an exit status.
static int parse(cli_args *args, int argc, char **argv, cli_given *given, const char **words)
{
    getopt_tables tables;
    fill_tables(args->command->options, &tables);
    for (;;) {
        const char *typed = optind < argc ? argv[optind] : "";
        int code = getopt_long(argc, argv, tables.letters, tables.names, NULL);
        if (code == -1)
            break;
        if (code == 'h') {
            cli_print_help(args->command);
            return CLI_OK;
        }
        if (code == ':')
            return cli_misuse(args, "%s needs a value", typed);
        if (code == '?')
            return cli_misuse(args, "there is no option %s", typed);
        if (code == 1)
            words[args->word_count++] = optarg;
        else
            given[args->given_count++] =
                (cli_given){option_for(args->command->options, code), optarg ? optarg : ""};
    }
    while (optind < argc)
        words[args->word_count++] = argv[optind++];
    return PARSED;
}

int cli_run(const cli_command *command, int argc, char **argv)
{
    if (command->run_raw)
        return command->run_raw(argc, argv);
    size_t most = 1; // Letters may be run together, so each could be an option.
    for (int i = 0; i < argc; i++)
        most += strlen(argv[i]) + 1;
    cli_given *given = calloc(most, sizeof *given);
    const char **words = calloc(most, sizeof *words);
    cli_args args = {.command = command, .given = given, .words = words};
    int status =
        given && words ? parse(&args, argc, argv, given, words) : cli_fail("out of memory");
    if (status == PARSED)
        status = command->run(&args);
    free(given);
    free(words);
    return status;
}

const char *cli_nth(const cli_args *args, const char *name, size_t nth)
{
    for (size_t i = 0; i < args->given_count; i++)
        if (!strcmp(args->given[i].option->name, name) && nth-- == 0)
            return args->given[i].value;
    return NULL;
}

const char **cli_values(const cli_args *args, const char *name, size_t *count)
{
    const char **values = calloc(args->given_count + 1, sizeof *values);
    if (!values)
        cli_fail("out of memory");
    for (*count = 0; values && (values[*count] = cli_nth(args, name, *count));)
        ++*count;
    return values;
}

const char *cli_text(const cli_args *args, const char *name)
{
    for (size_t i = args->given_count; i-- > 0;)
        if (!strcmp(args->given[i].option->name, name))
            return args->given[i].value;
    return NULL;
}

bool cli_has(const cli_args *args, const char *name)
{
    return cli_text(args, name) != NULL;
}

bool cli_integer(const cli_args *args, const char *name, int64_t least, int64_t most,
                 int64_t *value)
{
    const char *text = cli_text(args, name);
    if (!text)
        return true;
    char *end;
    errno = 0;
    long long number = strtoll(text, &end, 10);
    if (errno || end == text || *end || number < least || number > most) {
        cli_misuse(args, "--%s takes a whole number from %lld to %lld, not '%s'", name,
                   (long long)least, (long long)most, text);
        return false;
    }
    *value = number;
    return true;
}

bool cli_choice(const cli_args *args, const char *name, const char *const *choices, size_t count,
                int *value)
{
    const char *text = cli_text(args, name);
    if (!text)
        return true;
    char list[256] = "";
    for (size_t i = 0; i < count; i++) {
        if (!choices[i])
            continue;
        if (!strcasecmp(text, choices[i])) {
            *value = (int)i;
            return true;
        }
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", used ? ", " : "", choices[i]);
    }
    cli_misuse(args, "--%s takes one of %s; not '%s'", name, list, text);
    return false;
}

bool cli_threads(const cli_args *args, uint32_t *value)
{
    int64_t threads = *value;
    bool good = cli_integer(args, "threads", 1, MAX_THREADS, &threads);
    *value = (uint32_t)threads;
    return good;
}
