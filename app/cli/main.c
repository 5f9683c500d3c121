// Choosing the command.
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/paths.h"

#define COMMAND(name) extern const cli_command cli_command_##name;
#include "command_list.inc"
#undef COMMAND

const cli_command *const cli_commands[] = {
#define COMMAND(name) &cli_command_##name,
#include "command_list.inc" // NOLINT(readability-duplicate-include)
#undef COMMAND
    NULL,
};

static const cli_command *find_command(const char *name)
{
    const cli_command *const *command = cli_commands;
    while (*command && strcmp((*command)->name, name) != 0)
        command++;
    return *command;
}

static void print_overview(FILE *stream)
{
    fputs("Nodeline: a Doom engine and map toolchain.\n\n"
          "Usage: nodeline COMMAND [ARGUMENTS]\n\nCommands:\n",
          stream);
    for (const cli_command *const *command = cli_commands; *command; command++)
        fprintf(stream, "  %-8s %s\n", (*command)->name, (*command)->summary);
    fputs("\n'nodeline COMMAND --help' gives its options and examples.\n"
          "Exit status: 0 fine, 1 the answer is no, 2 bad usage or unusable input.\n",
          stream);
}

// Editors that only know ZDBSP can run a copy or link of the program under that name.
static bool is_called_zdbsp(const char *path)
{
    ndl_name name = ndl_name_of(cli_last_name(path));
    return ndl_name_is(name, "zdbsp") || !strncmp(name.text, "ZDBSP.", 6);
}

// Inlined, since the browser's build names each function between main and the command.
__attribute__((always_inline)) static inline int dispatch(int argc, char **argv)
{
    const cli_command *zdbsp = find_command("zdbsp");
    if (argc > 0 && zdbsp && is_called_zdbsp(argv[0]))
        return cli_run(zdbsp, argc, argv);
    if (argc < 2) {
        print_overview(stderr);
        return CLI_UNUSABLE;
    }
    if (!strcmp(argv[1], "--version")) {
        printf("nodeline %s\nOptional parts: %s\n", ndl_version(), *CLI_PARTS ? CLI_PARTS : "none");
        return CLI_OK;
    }
    bool help = !strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help");
    if (help && argc == 2) {
        print_overview(stdout);
        return CLI_OK;
    }
    // Editors and launchers take the program for a port, and start with a flag such as -iwad.
    if (!help && argv[1][0] == '-' && argv[1][1] != '-')
        return cli_run(find_command("play"), argc, argv);
    const char *name = argv[help ? 2 : 1];
    const cli_command *command = find_command(name);
    if (!command)
        return cli_fail("there is no command '%s'; 'nodeline --help' lists them", name);
    if (!help)
        return cli_run(command, argc - 1, argv + 1);
    cli_print_help(command);
    return CLI_OK;
}

int main(int argc, char **argv)
{
#ifdef SIGXFSZ
    signal(SIGXFSZ,
           SIG_IGN); // The write then fails, and is reported and cleared up like any other.
#endif
    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        status = cli_fail("cannot write to standard output");
    cli_pass_on_interrupt();
    return status;
}
