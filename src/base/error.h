// Filling in an ndl_error.
#ifndef NDL_BASE_ERROR_H
#define NDL_BASE_ERROR_H

#include <stdarg.h>

#include "nodeline/base.h"

// The text is escaped for terminals, so names from files may be passed as they are. `err` may be
// NULL.
void ndl_describe(ndl_error *err, ndl_status status, const char *format, ...) NDL_PRINTF(3, 4);
void ndl_vdescribe(ndl_error *err, ndl_status status, const char *format, va_list args);

// Describes the fault and yields `status`. A macro, so that analysers see the value.
#define NDL_FAIL(err, status, ...) (ndl_describe(err, status, __VA_ARGS__), (status))

static inline ndl_status ndl_out_of_memory(ndl_error *err)
{
    return NDL_FAIL(err, NDL_ERROR_MEMORY, "out of memory");
}

static inline ndl_status ndl_cancelled(ndl_error *err)
{
    return NDL_FAIL(err, NDL_ERROR_CANCELLED, "cancelled");
}

// Puts "TEXT: " before the message.
void ndl_error_prefix(ndl_error *err, const char *format, ...) NDL_PRINTF(2, 3);

// Attaches the rule and the object at fault to an error that is already described.
void ndl_error_blame(ndl_error *err, const char *rule, const char *kind, uint32_t index);

static inline void ndl_notify(ndl_listener listener, const ndl_error *fault)
{
    if (listener.notify)
        listener.notify(listener.context, fault);
}

static inline void ndl_ignore_fault(void *context, const ndl_error *fault)
{
    (void)context;
    (void)fault;
}

// For loaders that can go on past faults: if anyone is listening, passes `fault` on and returns
// NDL_OK. Otherwise copies it to `err` and returns its status.
ndl_status ndl_tolerate(ndl_listener listener, const ndl_error *fault, ndl_error *err);

#endif
