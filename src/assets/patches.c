// Applying a stack's DeHackEd patches, in the same way for every command.
#include "nodeline/patches.h"

#include "base/error.h"

ndl_status ndl_apply_patch(const ndl_stack *stack, const ndl_patch_source *patch, ndl_defs *defs,
                           ndl_listener on_warning, ndl_error *err)
{
    (void)stack;
    ndl_error fault;
    bool is_file = !patch->lump && !patch->is_member;
    if (is_file && !patch->bytes.size) {
        ndl_describe(&fault, NDL_ERROR_DAMAGED, "%s: the patch is empty", patch->path);
        ndl_notify(on_warning, &fault);
    }
    ndl_status status = ndl_defs_patch(defs, patch->path, patch->bytes, on_warning, &fault);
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
    ndl_status status = ndl_defs_create(out, err);
    if (!status)
        status = ndl_apply_patches(stack, *out, on_warning, err);
    if (status) {
        ndl_defs_free(*out);
        *out = NULL;
    }
    return status;
}
