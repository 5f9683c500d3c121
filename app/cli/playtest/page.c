// The page that shows each map's route, and links to its demos.
#include <stdio.h>
#include <string.h>

#include "cli/playtest/playtest_command.h"
#include "nodeline/file.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>Playtest</title>\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n"
    "<style>body{background:#0d1117;color:#dfe5ec;font:16px/1.5 "
    "sans-serif;max-width:70em;margin:auto;padding:1em}\n"
    "a{color:#6cb6ff}h2{font-size:1.15em;margin:2em 0 .3em}p{margin:.2em "
    "0}.detail{margin-left:2em}\n"
    "img{max-width:100%;max-height:90vh;margin-top:.7em}</style>\n<h1>Playtest</h1>\n<p>";

static void put(ndl_output *output, const char *text)
{
    ndl_output_write(output, text, strlen(text));
}

static void put_text(ndl_output *output, const char *text)
{
    cli_safe_text safe = cli_safe(text);
    for (const char *c = safe.text; *c; c++) {
        char entity[8];
        snprintf(entity, sizeof entity, strchr("<>&\"", *c) ? "&#%d;" : "%c", *c);
        put(output, entity);
    }
}

static void put_sentence(void *context, int depth, const char *text, const cli_demo_path *demo)
{
    ndl_output *output = context;
    put(output, depth > 1 ? "<p class=\"detail\">" : depth ? "<p>" : "<h2>");
    put_text(output, text);
    if (demo) {
        put(output, " <a href=\"");
        put_text(output, demo->text + demo->name);
        put(output, "\">demo</a>");
    }
    put(output, depth ? "</p>\n" : "</h2>\n");
}

bool cli_write_playtest_page(const cli_demo_folder *folder, const ndl_playtest *playtest)
{
    cli_demo_path path = cli_page_path(folder);
    ndl_output *output;
    ndl_error err;
    if (cli_would_replace_input(folder->stack, path.text))
        return false;
    if (ndl_output_open(path.text, &output, &err))
        return !cli_report(&err);
    put(output, head);
    put(output, cli_playtest_caveat);
    put(output, "</p>\n");
    for (const ndl_playtest_result *r = playtest->results; r < playtest->results + playtest->count;
         r++) {
        cli_describe_playtest(folder, r, put_sentence, output);
        if (!r->exit.proof.demo.size)
            continue;
        path = cli_picture_path(folder, r->name);
        put(output, "<img loading=\"lazy\" alt=\"The route\" src=\"");
        put_text(output, path.text + path.name);
        put(output, "\">\n");
    }
    return !ndl_output_commit(output, &err) || !cli_report(&err);
}
