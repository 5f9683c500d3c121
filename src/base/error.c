#include "base/error.h"

#include <stdio.h>

void ndl_vdescribe(ndl_error *err, ndl_status status, const char *format, va_list args)
{
    if (!err)
        return;
    char raw[sizeof err->message];
    vsnprintf(raw, sizeof raw, format, args);
    *err = (ndl_error){.status = status, .index = NDL_NONE};
    ndl_printable(err->message, sizeof err->message, raw);
}

void ndl_describe(ndl_error *err, ndl_status status, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    ndl_vdescribe(err, status, format, args);
    va_end(args);
}

void ndl_error_prefix(ndl_error *err, const char *format, ...)
{
    if (!err)
        return;
    char prefix[sizeof err->message];
    va_list args;
    va_start(args, format);
    vsnprintf(prefix, sizeof prefix, format, args);
    va_end(args);

    ndl_error old = *err;
    ndl_describe(err, old.status, "%s: %s", prefix, old.message);
    ndl_error_blame(err, old.rule, old.kind, old.index);
}

void ndl_error_blame(ndl_error *err, const char *rule, const char *kind, uint32_t index)
{
    if (!err)
        return;
    err->rule = rule;
    err->kind = kind;
    err->index = index;
}

ndl_status ndl_tolerate(ndl_listener listener, const ndl_error *fault, ndl_error *err)
{
    if (listener.notify) {
        listener.notify(listener.context, fault);
        return NDL_OK;
    }
    if (err)
        *err = *fault;
    return fault->status;
}
