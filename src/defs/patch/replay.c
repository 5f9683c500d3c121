// Giving one set of definitions the patches that another has had.
#include "base/error.h"
#include "base/writer.h"
#include "defs/defs.h"

typedef struct replay {
    const ndl_applied_patch *history;
    size_t count, next;
} replay;

static ndl_status fetch_again(void *context, const char *includer, const char *name,
                              ndl_buffer *out, ndl_error *err)
{
    (void)includer;
    replay *r = context;
    if (r->next == r->count || !r->history[r->next].is_included)
        return NDL_FAIL(err, NDL_ERROR_NOT_FOUND, "%s was not loaded", name);
    ndl_bytes bytes = r->history[r->next++].bytes;
    ndl_writer copy = {0};
    ndl_write_bytes(&copy, bytes.data, bytes.size);
    return ndl_writer_finish(&copy, out, err);
}

ndl_status ndl_defs_replay(const ndl_defs *defs, const ndl_profile *profile,
                           ndl_listener on_warning, ndl_defs **out, ndl_error *err)
{
    replay r = {0};
    r.history = ndl_defs_history(defs, &r.count);
    const ndl_patch_options options = {on_warning, fetch_again, &r};
    ndl_status status = ndl_defs_create_for(profile, out, err);
    while (!status && r.next < r.count) {
        const ndl_applied_patch *patch = &r.history[r.next++];
        status = ndl_defs_patch_with(*out, patch->name, patch->bytes, &options, err);
    }
    if (status) {
        ndl_defs_free(*out);
        *out = NULL;
    }
    return status;
}
