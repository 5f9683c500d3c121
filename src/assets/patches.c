// Applying a stack's DeHackEd patches, in the same way for every command.
#include "nodeline/patches.h"

#include <stdio.h>

#include "base/error.h"
#include "base/writer.h"
#include "defs/defs.h"
#include "nodeline/file.h"
#include "platform/folders.h"
#include "platform/paths.h"

typedef struct includer {
    const ndl_stack *stack;
    const ndl_patch_source *patch;
} includer;

// A patch from a WAD or a zip may include only what is loaded with it, and no file on the disk.
static const ndl_bytes *find_loaded(const ndl_stack *stack, const char *name)
{
    uint32_t count;
    const ndl_patch_source *patches = ndl_stack_patches(stack, &count);
    while (count--)
        if (ndl_equal_ignoring_case(ndl_last_name(patches[count].path), ndl_last_name(name)))
            return &patches[count].bytes;
    char stem[NDL_NAME_LENGTH + 2];
    snprintf(stem, sizeof stem, "%.*s", (int)(ndl_extension(name) - ndl_last_name(name)),
             ndl_last_name(name));
    const ndl_lump *lump = ndl_stack_find(stack, NDL_NAMESPACE_GLOBAL, stem);
    return lump ? &lump->bytes : NULL;
}

// Boom looks from the current folder. Beside the patch comes first here, since its author meant
// that.
static ndl_status fetch(void *context, const char *from, const char *name, ndl_buffer *out,
                        ndl_error *err)
{
    const includer *in = context;
    if (in->patch->lump || in->patch->is_member) {
        const ndl_bytes *bytes = find_loaded(in->stack, name);
        if (!bytes)
            return NDL_FAIL(err, NDL_ERROR_NOT_FOUND, "%s is not among the loaded files", name);
        ndl_writer copy = {0};
        ndl_write_bytes(&copy, bytes->data, bytes->size);
        return ndl_writer_finish(&copy, out, err);
    }
    ndl_file_path beside, found;
    int folder = (int)(ndl_last_name(from) - from);
    snprintf(beside.text, sizeof beside.text, "%.*s%s", folder, from, name);
    for (char *c = beside.text; (c = strchr(c, '\\'));)
        *c = '/';
    const char *path = ndl_match_case(beside.text)
                           ? beside.text
                           : ndl_find_file(name, NULL, found.text, sizeof found.text);
    if (!ndl_is_regular_file(path))
        return NDL_FAIL(err, NDL_ERROR_NOT_FOUND, "there is no file %s", name);
    return ndl_file_read(path, NDL_MAX_PATCH_SIZE, out, err);
}

ndl_status ndl_apply_patch(const ndl_stack *stack, const ndl_patch_source *patch, ndl_defs *defs,
                           ndl_listener on_warning, ndl_error *err)
{
    includer context = {stack, patch};
    ndl_patch_options options = {on_warning, fetch, &context};
    ndl_error fault;
    bool is_file = !patch->lump && !patch->is_member;
    // Free IWADs have a lump of level names for whichever ports read it.
    if (patch->lump && patch->lump->wad == ndl_stack_iwad(stack) &&
        !ndl_game_of_defs(defs)->takes_patches)
        return NDL_OK;
    if (is_file && !patch->bytes.size) {
        ndl_describe(&fault, NDL_ERROR_DAMAGED, "%s: the patch is empty", patch->path);
        ndl_notify(on_warning, &fault);
    }
    ndl_status status = ndl_defs_patch_with(defs, patch->path, patch->bytes, &options, &fault);
    if (status && (is_file || status == NDL_ERROR_MEMORY))
        return ndl_tolerate((ndl_listener){0}, &fault, err);
    if (status)
        ndl_notify(on_warning, &fault);
    return NDL_OK;
}

ndl_status ndl_apply_patches(const ndl_stack *stack, ndl_defs *defs, ndl_listener on_warning,
                             ndl_error *err)
{
    uint32_t count;
    const ndl_patch_source *patches = ndl_stack_patches(stack, &count);
    ndl_status status = NDL_OK;
    for (uint32_t i = 0; i < count && !status; i++)
        status = ndl_apply_patch(stack, &patches[i], defs, on_warning, err);
    return status;
}

ndl_status ndl_stack_defs(const ndl_stack *stack, ndl_listener on_warning, ndl_defs **out,
                          ndl_error *err)
{
    ndl_game_identity identity = ndl_identify_stack(stack);
    ndl_status status =
        ndl_defs_create_for(ndl_latest_profile(identity.game, identity.edition), out, err);
    if (!status)
        status = ndl_apply_patches(stack, *out, on_warning, err);
    if (status) {
        ndl_defs_free(*out);
        *out = NULL;
    }
    return status;
}
