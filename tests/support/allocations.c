#include "support/allocations.h"

#include <errno.h>
#include <stdatomic.h>

#include "support/testing.h"

// The allocation that brings this to 0 fails.
static atomic_long countdown;

static bool fails_now(void)
{
    if (countdown <= 0 || atomic_fetch_sub(&countdown, 1) != 1)
        return false;
    errno = ENOMEM;
    return true;
}

// The linker's --wrap option dictates these names.
// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);
char *__real_strdup(const char *text), *__wrap_strdup(const char *text);
void *__real_aligned_alloc(size_t unit, size_t size);
void *__wrap_aligned_alloc(size_t unit, size_t size);

void *__wrap_malloc(size_t size)
{
    return fails_now() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return fails_now() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    return fails_now() ? NULL : __real_realloc(block, size);
}

char *__wrap_strdup(const char *text)
{
    return fails_now() ? NULL : __real_strdup(text);
}

void *__wrap_aligned_alloc(size_t unit, size_t size)
{
    return fails_now() ? NULL : __real_aligned_alloc(unit, size);
}
// NOLINTEND(bugprone-reserved-identifier)

void assert_survives_failed_allocations(allocating_work *work, void *context)
{
    for (long nth = 1;; nth += 1 + nth / 200) {
        ndl_error err = {0};
        countdown = nth;
        ndl_status status = work(context, &err);
        bool one_failed = atomic_exchange(&countdown, 0) <= 0;
        if (status && !(one_failed && strstr(err.message, "memory")))
            fail_test(__FILE__, __LINE__, "allocation %ld: status %d: %s", nth, status,
                      err.message);
        if (!one_failed) {
            require(nth > 1);
            return;
        }
    }
}
