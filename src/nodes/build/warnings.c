#include "nodes/build/warnings.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"

enum { MOST_OF_ONE_RULE = 5 };

typedef struct ndl_held_warning {
    ndl_error fault;
    uint32_t left_out; // Later ones of its rule.
} held_warning;

static bool same_rule(const ndl_error *a, const ndl_error *b)
{
    return a->rule && b->rule ? !strcmp(a->rule, b->rule) : a->rule == b->rule;
}

static void hold(void *context, const ndl_error *fault)
{
    ndl_warnings *warnings = context;
    int alike = 0;
    for (size_t i = 0; i < warnings->count; i++) {
        alike += same_rule(&warnings->held[i].fault, fault);
        if (alike == MOST_OF_ONE_RULE) {
            warnings->held[i].left_out++;
            return;
        }
    }
    if (NDL_RESERVE(warnings->held, warnings->capacity, warnings->count + 1))
        warnings->held[warnings->count++] = (held_warning){.fault = *fault};
    else
        warnings->failed = true;
}

ndl_listener ndl_warnings_listener(ndl_warnings *warnings)
{
    return (ndl_listener){hold, warnings};
}

void ndl_warnings_deliver(const ndl_warnings *warnings, const ndl_map_entry *entry,
                          ndl_listener listener)
{
    for (size_t i = 0; i < warnings->count; i++) {
        const held_warning *held = &warnings->held[i];
        ndl_notify(listener, &held->fault);
        if (!held->left_out)
            continue;
        ndl_error rest;
        ndl_describe(&rest, held->fault.status, "%s: %s: and %u more like that",
                     entry->marker->wad->path, entry->marker->name.text, held->left_out);
        ndl_error_blame(&rest, held->fault.rule, held->fault.kind, NDL_NONE);
        ndl_notify(listener, &rest);
    }
}

void ndl_warnings_free(ndl_warnings *warnings)
{
    free(warnings->held);
    *warnings = (ndl_warnings){0};
}
