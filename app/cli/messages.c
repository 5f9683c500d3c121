// Messages on standard error, and JSON on standard output.
#include <stdarg.h>
#include <stdio.h>

#include "cli/cli.h"
#include "cli/paths.h"

cli_safe_text cli_safe(const char *text)
{
    cli_safe_text safe;
    ndl_printable(safe.text, sizeof safe.text, text);
    return safe;
}

static bool copies_failures;

void cli_copy_failures_to_output(void)
{
    copies_failures = !cli_is_same_file("/dev/stdout", "/dev/stderr");
}

static void say(bool is_failure, const char *format, va_list args)
{
    const char *label = is_failure ? "error: " : "warning: ";
    cli_safe_text raw;
    vsnprintf(raw.text, sizeof raw.text, format, args);
    cli_progress_erase();
    fprintf(stderr, "nodeline: %s%s\n", label, cli_safe(raw.text).text);
    if (copies_failures && is_failure)
        printf("nodeline: %s%s\n", label, cli_safe(raw.text).text);
}

int cli_fail(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    say(true, format, args);
    va_end(args);
    return CLI_UNUSABLE;
}

int cli_misuse(const cli_args *args, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    say(true, format, values);
    va_end(values);
    const cli_command *command = args->command;
    fprintf(stderr, "Usage: nodeline %s %s\nSee 'nodeline %s --help'.\n", command->name,
            command->usage, command->name);
    return CLI_UNUSABLE;
}

void cli_warn(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    say(false, format, args);
    va_end(args);
}

int cli_report(const ndl_error *err)
{
    if (err->status == NDL_ERROR_CANCELLED)
        return cli_fail("interrupted; nothing was written");
    return cli_fail("%s", err->message);
}

static void warn_of(void *context, const ndl_error *fault)
{
    (void)context;
    cli_warn("%s", fault->message);
}

ndl_listener cli_warnings(void)
{
    return (ndl_listener){.notify = warn_of};
}

static void write_out(void *context, const char *text, size_t size)
{
    fwrite(text, 1, size, context);
}

ndl_json cli_json_begin(void)
{
    ndl_json json = {.write = write_out, .context = stdout};
    ndl_json_object(&json, NULL);
    ndl_json_int(&json, "format", 1);
    return json;
}

void cli_json_end(ndl_json *json)
{
    ndl_json_end_object(json);
    putchar('\n');
}
