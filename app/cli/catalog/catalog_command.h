// The verbs of `nodeline catalog`. Each gets the words after its name, and returns an exit status.
#ifndef CLI_CATALOG_COMMAND_H
#define CLI_CATALOG_COMMAND_H

#include "cli/cli.h"
#include "nodeline/catalog.h"

int catalog_add(const cli_args *args);
int catalog_merge(const cli_args *args);
int catalog_related(const cli_args *args);
int catalog_search(const cli_args *args);
int catalog_site(const cli_args *args);

// The one that `--db` names. NULL after a message.
ndl_catalog *catalog_open(const cli_args *args, ndl_catalog_access access);

// As cli_report, for work that keeps what it has done when it is interrupted.
int catalog_report(const ndl_error *err);

enum { CATALOG_MOST_IWADS = 16 };

typedef struct catalog_iwads {
    const char *paths[CATALOG_MOST_IWADS];
    size_t count;
} catalog_iwads;

catalog_iwads catalog_iwads_named(const cli_args *args);

#endif
