// The WADs and patches that demos' footers name.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/demo/demo_command.h"

enum { LONGEST_NAME = 256 };

static const char *last_name(const char *path)
{
    const char *slash = strrchr(path, '/'), *backslash = strrchr(path, '\\');
    slash = backslash && (!slash || backslash > slash) ? backslash : slash;
    return slash ? slash + 1 : path;
}

// Beside the demo, or wherever WADs are kept.
static bool find_named(const ndl_demo *demo, const char *name, char *out, size_t size)
{
    char beside[DEMO_PATH_SIZE], found[DEMO_PATH_SIZE];
    snprintf(beside, sizeof beside, "%.*s%s", (int)(last_name(demo->name) - demo->name), demo->name,
             name);
    const char *const places[] = {beside, name};
    for (size_t i = 0; i < CLI_COUNT(places); i++) {
        const char *path = ndl_find_file(places[i], NULL, found, sizeof found);
        FILE *file = fopen(path, "rb");
        if (file && fclose(file) == 0)
            return snprintf(out, size, "%s", path) < (int)size;
    }
    return false;
}

size_t demo_find_footer_files(const ndl_demo *demo, const char *flag, demo_found_files *found)
{
    size_t count = 0;
    char name[LONGEST_NAME];
    for (uint32_t nth = 0;
         count < DEMO_MOST_FOOTER_FILES && ndl_demo_footer_word(demo, flag, nth, name, sizeof name);
         nth++) {
        found->list[count] = found->paths[count];
        count += find_named(demo, name, found->paths[count], sizeof *found->paths);
    }
    return count;
}

static bool is_loaded(const demo_batch *batch, const char *name)
{
    uint32_t wad_count, patch_count;
    const ndl_wad *const *wads = ndl_stack_wads(batch->stack, &wad_count);
    const ndl_patch_source *patches = ndl_stack_patches(batch->stack, &patch_count);
    bool is_there = false;
    for (uint32_t i = 0; i < wad_count; i++)
        is_there |= strcasecmp(last_name(wads[i]->path), name) == 0;
    for (uint32_t i = 0; i < patch_count; i++)
        is_there |= strcasecmp(last_name(patches[i].path), name) == 0;
    for (size_t i = 0; batch->args && cli_nth(batch->args, "file", i); i++)
        is_there |= strcasecmp(last_name(cli_nth(batch->args, "file", i)), name) == 0;
    return is_there;
}

void demo_warn_of_missing_files(const demo_batch *batch, const ndl_demo *demo)
{
    static const struct {
        const char *flag, *option;
    } kinds[] = {{"-iwad", "iwad"}, {"-file", "file"}, {"-deh", "deh"}};
    char name[LONGEST_NAME];
    for (size_t i = 0; i < CLI_COUNT(kinds); i++) {
        for (uint32_t nth = 0; nth < DEMO_MOST_FOOTER_FILES &&
                               ndl_demo_footer_word(demo, kinds[i].flag, nth, name, sizeof name);
             nth++) {
            if (!is_loaded(batch, name))
                cli_warn("%s was recorded with %s, which is not loaded, so it may go out of step; "
                         "name it with --%s",
                         demo->name, name, kinds[i].option);
        }
    }
}
