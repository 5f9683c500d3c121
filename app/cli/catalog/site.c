// nodeline catalog site.
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/catalog/catalog_command.h"
#include "cli/web_app.h"

static void print_totals(const cli_args *args, const ndl_site_totals *totals)
{
    if (cli_has(args, "json")) {
        ndl_json json = cli_json_begin();
        ndl_json_int(&json, "files", (int64_t)totals->files);
        ndl_json_int(&json, "maps", (int64_t)totals->maps);
        ndl_json_int(&json, "screenshots", (int64_t)totals->screenshots);
        ndl_json_int(&json, "missing_files", (int64_t)totals->missing_files);
        cli_json_end(&json);
        return;
    }
    printf("%" PRIu64 " file%s, %" PRIu64 " map%s and %" PRIu64
           " screenshot%s. Open %s/index.html\n",
           totals->files, cli_plural(totals->files), totals->maps, cli_plural(totals->maps),
           totals->screenshots, cli_plural(totals->screenshots),
           cli_safe(cli_text(args, "output")).text);
    if (totals->missing_files)
        cli_warn("%" PRIu64
                 " file%s had moved or changed since being added, so the maps there have "
                 "only outlines",
                 totals->missing_files, cli_plural(totals->missing_files));
}

static void tell_of_published_files(const cli_args *args)
{
    play_path files;
    snprintf(files.text, sizeof files.text, "%s/app/files", cli_text(args, "output"));
    if (access(files.text, F_OK) != 0)
        return;
    if (!cli_has(args, "playable"))
        cli_warn("%s still has the WADs of an earlier --playable; delete it to stop serving them",
                 files.text);
    else if (!cli_has(args, "json"))
        printf("The WADs are in %s. Walk and Play need the site to be on a web server.\n",
               cli_safe(files.text).text);
}

int catalog_site(const cli_args *args)
{
    catalog_iwads iwads = catalog_iwads_named(args);
    ndl_site_options options = {.title = cli_text(args, "title"),
                                .iwads = iwads.paths,
                                .iwad_count = iwads.count,
                                .no_iwad = cli_has(args, "no-iwad")};
    if (!cli_has(args, "output") || args->word_count)
        return cli_misuse(args, "site takes its folder as -o DIR");
    if (cli_has(args, "app") && !cli_has(args, "playable"))
        return cli_misuse(args, "--app needs --playable");
    play_path app;
    if (cli_has(args, "playable") && !cli_find_web_app(args, &app))
        return CLI_UNUSABLE;
    options.app = cli_has(args, "playable") ? app.text : NULL;
    ndl_catalog *catalog =
        cli_threads(args, &options.threads) ? catalog_open(args, NDL_CATALOG_READ) : NULL;
    if (!catalog)
        return CLI_UNUSABLE;
    ndl_site_totals totals;
    ndl_error err;
    options.progress = cli_progress_begin("Writing");
    ndl_status status =
        ndl_catalog_write_site(catalog, cli_text(args, "output"), &options, &totals, &err);
    cli_progress_end();
    ndl_catalog_close(catalog);
    if (status)
        return catalog_report(&err);
    print_totals(args, &totals);
    tell_of_published_files(args);
    return CLI_OK;
}
