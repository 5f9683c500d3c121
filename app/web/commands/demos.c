// nodeline demos: only the browser has this, since its user cannot unpack a zip there.
#include "cli/cli.h"
#include "cli/paths.h"
#include "nodeline/demo.h"
#include "nodeline/file.h"

// Other lumps are kept in .lmp files too.
static bool unpack_if_demo(ndl_zip *zip, uint32_t index, const char *name)
{
    ndl_buffer bytes;
    ndl_demo demo;
    ndl_output *output;
    if (!cli_has_extension(name, ".lmp") ||
        ndl_zip_read(zip, index, NDL_MAX_DEMO_SIZE, &bytes, NULL))
        return false;
    bool is_unpacked = !ndl_demo_parse(name, ndl_buffer_bytes(bytes), &demo, NULL) &&
                       !ndl_output_open_new(cli_last_name(name), &output, NULL);
    if (is_unpacked) {
        ndl_output_write(output, bytes.data, bytes.size);
        is_unpacked = !ndl_output_commit(output, NULL);
    }
    ndl_buffer_free(&bytes);
    return is_unpacked;
}

static int run(const cli_args *args)
{
    if (args->word_count != 1)
        return cli_misuse(args, "name one zip");
    ndl_buffer file;
    ndl_zip *zip = NULL;
    ndl_package *package = NULL;
    ndl_error err;
    const char *path = args->words[0];
    int status = CLI_OK;
    if (ndl_file_read(path, NDL_MAX_FILE_SIZE, &file, &err) ||
        ndl_zip_parse(path, ndl_buffer_bytes(file), &zip, &err)) {
        status = cli_report(&err);
    } else {
        uint32_t count, demos = 0;
        const ndl_zip_member *members = ndl_zip_members(zip, &count);
        for (uint32_t i = 0; i < count; i++)
            demos += unpack_if_demo(zip, i, members[i].name);
        if (demos && ndl_package_parse(path, ndl_buffer_bytes(file), NULL, &package, NULL) ==
                         NDL_ERROR_NOT_FOUND)
            status = CLI_NO;
    }
    ndl_package_close(package);
    ndl_zip_close(zip);
    ndl_buffer_free(&file);
    return status;
}

static const cli_option options[] = {{0}};

const cli_command cli_command_demos = {
    .name = "demos",
    .summary = "unpack the demos of a zip",
    .usage = "ZIP",
    .description = "Writes them to the current folder. Exits with 1 if the zip has demos alone.\n",
    .examples = "nodeline demos run.zip\n",
    .options = options,
    .run = run,
};
