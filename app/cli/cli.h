// What the commands share: arguments, messages, progress and opening files.
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "nodeline/json.h"
#include "nodeline/stack.h"

enum { CLI_OK, CLI_NO, CLI_UNUSABLE }; // Exit statuses.

#define CLI_COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct cli_option {
    const char *name;  // Without the dashes. NULL ends a list.
    char letter;       // Or 0.
    const char *value; // What its value is called in the help, or NULL for a flag.
    const char *help;
} cli_option;

// clang-format off
#define CLI_OPTION_IWAD {"iwad", 0, "FILE", "the game's main WAD (default: one that suits the maps)"}
#define CLI_OPTION_DEH {"deh", 0, "FILE", "a DeHackEd or BEX patch; may be repeated"}
#define CLI_OPTION_MAPS {"map", 0, "NAME", "only this map; may be repeated"}
#define CLI_OPTION_THREADS {"threads", 0, "N", "how many threads to use (default: all cores)"}
#define CLI_OPTION_JSON {"json", 0, NULL, "print the result as JSON"}
// clang-format on

typedef struct cli_args cli_args;

typedef struct cli_command {
    const char *name;
    const char *summary;     // One line, for the list of commands.
    const char *usage;       // What follows "nodeline NAME".
    const char *description; // Lines of at most 80 columns, each ending in a newline.
    const char *examples;    // Likewise.
    const cli_option *options;
    int (*run)(const cli_args *args);
    // Instead of `run`, for a command that parses its own arguments. argv[0] is its name.
    int (*run_raw)(int argc, char **argv);
} cli_command;

typedef struct cli_given {
    const cli_option *option;
    const char *value;
} cli_given;

struct cli_args {
    const cli_command *command;
    const cli_given *given; // The options, in the order typed.
    size_t given_count;
    const char *const *words; // Everything else.
    size_t word_count;
};

// ---- main.c ----

// In the order of their names, and then NULL.
extern const cli_command *const cli_commands[];

// ---- arguments.c ----

// Parses the arguments and runs the command, or prints its help. Returns the exit status.
int cli_run(const cli_command *command, int argc, char **argv);
void cli_print_help(const cli_command *command);

bool cli_has(const cli_args *args, const char *name);

// The last value given, or NULL.
const char *cli_text(const cli_args *args, const char *name);

// The nth value of an option that repeats, or NULL.
const char *cli_nth(const cli_args *args, const char *name, size_t nth);

// All the values of an option that repeats. The caller frees the array. NULL after a message.
const char **cli_values(const cli_args *args, const char *name, size_t *count);

// These leave `value` alone if the option is absent. They print why a value is bad, and return
// false.
bool cli_integer(const cli_args *args, const char *name, int64_t least, int64_t most,
                 int64_t *value);
bool cli_choice(const cli_args *args, const char *name, const char *const *choices, size_t count,
                int *value);
bool cli_threads(const cli_args *args, uint32_t *value);

// ---- messages.c ----

// These print to standard error, escaped for a terminal. Those that return give CLI_UNUSABLE.
int cli_fail(const char *format, ...) NDL_PRINTF(1, 2);
int cli_misuse(const cli_args *args, const char *format, ...) NDL_PRINTF(2, 3);
int cli_report(const ndl_error *err);
void cli_warn(const char *format, ...) NDL_PRINTF(1, 2);

// From now on failures go to standard output too, which is all that SLADE logs.
void cli_copy_failures_to_output(void);

// Prints each fault as a warning.
ndl_listener cli_warnings(void);

// Text from a file or the user, made safe to print: printf("%s", cli_safe(name).text).
typedef struct cli_safe_text {
    char text[1024];
} cli_safe_text;
cli_safe_text cli_safe(const char *text);

// Opens the object that `--json` prints, with its "format" member.
ndl_json cli_json_begin(void);
void cli_json_end(ndl_json *json);

// ---- progress.c ----

// Shows a bar if standard error is a terminal and the work lasts. Until cli_progress_end, an
// interrupt cancels the work instead of ending the program.
ndl_progress cli_progress_begin(const char *label);
void cli_progress_end(void);

// Only in the web build, where app/web/host.js has it.
void cli_tell_page_progress(double share);

// Takes the bar off the screen, before a message.
void cli_progress_erase(void);

// If an interrupt was caught, ends the program with it.
void cli_pass_on_interrupt(void);

// Seconds from some fixed moment.
double cli_now(void);

// ---- inputs.c ----

// Opens `files` after the IWAD that `--iwad` names or that suits them, with the patches that
// `--deh` names. NULL after a message.
ndl_stack *cli_open_stack(const cli_args *args, const char *const *files, size_t count,
                          ndl_iwad_need need);

// The maps that `--map` names, or else those that the stack is about. The caller frees the array.
// NULL after a message.
const ndl_map_entry **cli_select_maps(const cli_args *args, const ndl_stack *stack, size_t *count);

// Whether writing to `path` would destroy a WAD or a patch of the stack. It says so if it would.
bool cli_would_replace_input(const ndl_stack *stack, const char *path);

// Whether `path` is where standard output goes, so that nothing else may be printed there.
bool cli_is_standard_output(const char *path);

// The ending of a regular noun.
static inline const char *cli_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
