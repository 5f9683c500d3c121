// nodeline manual: the man page and shell completions, from the commands' own tables.
#include <stdio.h>
#include <string.h>

#include "cli/cli.h"

// Escapes what roff would take for a request or an escape, or would set as a hyphen.
static void print_roff(const char *text)
{
    for (const char *c = text; *c; c++) {
        if ((c == text || c[-1] == '\n') && (*c == '.' || *c == '\''))
            fputs("\\&", stdout);
        if (*c == '\\' || *c == '-')
            fputs(*c == '-' ? "\\-" : "\\e", stdout);
        else
            putchar(*c);
    }
}

static void print_man_section(const cli_command *command)
{
    printf(".SS \"nodeline %s\"\n.B nodeline %s\n", command->name, command->name);
    print_roff(command->usage);
    fputs("\n.PP\n.nf\n", stdout);
    print_roff(command->description);
    fputs(".fi\n", stdout);
    for (const cli_option *option = command->options; option && option->name; option++) {
        fputs(".TP\n\\fB", stdout);
        if (option->letter)
            printf("\\-%c, ", option->letter);
        print_roff("--");
        print_roff(option->name);
        printf("\\fP \\fI%s\\fP\n", option->value ? option->value : "");
        print_roff(option->help);
        putchar('\n');
    }
    fputs(".PP\n.EX\n", stdout);
    print_roff(command->examples);
    fputs(".EE\n", stdout);
}

static void print_man(void)
{
    printf(".TH NODELINE 1 \"\" \"Nodeline %s\"\n", ndl_version());
    fputs(
        ".SH NAME\nnodeline \\- Doom engine and map toolchain\n"
        ".SH SYNOPSIS\n.B nodeline\n.I COMMAND\n.RI [ ARGUMENTS ]\n"
        ".SH DESCRIPTION\nNodeline builds the BSP trees of Doom maps, draws them exactly as the\n"
        "original did, finds where a level will break, catalogues collections and plays the game.\n"
        "Files are WADs, zips or pk3s, loaded in order after the IWAD.\n.SH COMMANDS\n",
        stdout);
    for (const cli_command *const *command = cli_commands; *command; command++)
        print_man_section(*command);
    fputs(
        ".SH \"EXIT STATUS\"\n0 if all is well, 1 if the answer is no, 2 for bad usage or unusable "
        "input.\n.SH ENVIRONMENT\n.TP\n.B DOOMWADDIR, DOOMWADPATH\nWhere to look for an IWAD, "
        "after "
        "the current folder and before the XDG games/doom folders.\n.TP\n.B NODELINE_SCALAR\n"
        "If set, no vector instructions are used.\n.TP\n.B NODELINE_NO_AVX512\nIf set, AVX2 is "
        "used in place of AVX-512.\n.SH \"SEE ALSO\"\nThe manual in share/doc/nodeline.\n",
        stdout);
}

// Prints each option as BEFORE + its name + AFTER. A command that parses its own flags lists them
// in its description, at the starts of indented lines.
static void print_options(const cli_command *command, const char *before, const char *after)
{
    printf("%s--help%s", before, after);
    for (const cli_option *option = command->options; option && option->name; option++)
        printf("%s--%s%s", before, option->name, after);
    for (const char *at = command->description; command->run_raw && (at = strchr(at, '-'));) {
        int length = (int)strspn(at, "-abcdefghijklmnopqrstuvwxyz");
        bool is_listed = at - command->description > 2 &&
                         (!strncmp(at - 3, "\n  ", 3) || !strncmp(at - 2, ", ", 2));
        if (is_listed && length > 1)
            printf("%s%.*s%s", before, length, at, after);
        at += length;
    }
}

static void print_command_names(void)
{
    for (const cli_command *const *command = cli_commands; *command; command++)
        printf(" %s", (*command)->name);
}

static void print_bash(void)
{
    fputs("_nodeline() {\n    local word=${COMP_WORDS[COMP_CWORD]} words=\n"
          "    if ((COMP_CWORD == 1)); then\n        words='--help --version",
          stdout);
    print_command_names();
    fputs("'\n    elif [[ $word == -* ]]; then\n        case ${COMP_WORDS[1]} in\n", stdout);
    for (const cli_command *const *command = cli_commands; *command; command++) {
        printf("        %s) words='", (*command)->name);
        print_options(*command, " ", "");
        fputs("' ;;\n", stdout);
    }
    fputs("        esac\n    fi\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- "
          "\"$word\")\n}\n"
          "complete -o default -F _nodeline nodeline\n",
          stdout);
}

static void print_zsh(void)
{
    fputs("#compdef nodeline\nif ((CURRENT == 2)); then\n    compadd -- --help --version", stdout);
    print_command_names();
    fputs("\nelif [[ $PREFIX == -* ]]; then\n    case $words[2] in\n", stdout);
    for (const cli_command *const *command = cli_commands; *command; command++) {
        printf("    %s) compadd --", (*command)->name);
        print_options(*command, " ", "");
        fputs(" ;;\n", stdout);
    }
    fputs("    esac\nelse\n    _files\nfi\n", stdout);
}

static void print_fish(void)
{
    fputs("complete -c nodeline -n __fish_use_subcommand -f -a '", stdout);
    print_command_names();
    fputs("'\n", stdout);
    for (const cli_command *const *command = cli_commands; *command; command++) {
        printf("complete -c nodeline -n '__fish_seen_subcommand_from %s' -a '", (*command)->name);
        print_options(*command, " ", "");
        fputs("'\n", stdout);
    }
}

static int run(const cli_args *args)
{
    static const struct {
        const char *name;
        void (*print)(void);
    } kinds[] = {
        {"man", print_man}, {"bash", print_bash}, {"zsh", print_zsh}, {"fish", print_fish}};
    for (size_t i = 0; i < CLI_COUNT(kinds) && args->word_count == 1; i++) {
        if (!strcmp(args->words[0], kinds[i].name)) {
            kinds[i].print();
            return CLI_OK;
        }
    }
    return cli_misuse(args, "say man, bash, zsh or fish");
}

const cli_command cli_command_manual = {
    .name = "manual",
    .summary = "print the man page, or completions for a shell",
    .usage = "man|bash|zsh|fish",
    .description =
        "Prints the man page, or completions for a shell. An installed Nodeline already\n"
        "has them in the usual places.\n",
    .examples = "  nodeline manual man | man -l -\n"
                "  source <(nodeline manual bash)\n",
    .run = run,
};
