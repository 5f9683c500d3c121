// What the verbs of `nodeline catalog` have in common.
#include "cli/catalog/catalog_command.h"

ndl_catalog *catalog_open(const cli_args *args, ndl_catalog_access access)
{
    ndl_catalog *catalog;
    ndl_error err;
    if (ndl_catalog_open(cli_text(args, "db"), access, &catalog, &err))
        cli_report(&err);
    return catalog;
}

int catalog_report(const ndl_error *err)
{
    return err->status == NDL_ERROR_CANCELLED
               ? cli_fail("interrupted; what was done is kept, and the same command finishes it")
               : cli_report(err);
}

catalog_iwads catalog_iwads_named(const cli_args *args)
{
    catalog_iwads iwads = {0};
    while (iwads.count < CATALOG_MOST_IWADS &&
           (iwads.paths[iwads.count] = cli_nth(args, "iwad", iwads.count)))
        iwads.count++;
    return iwads;
}
