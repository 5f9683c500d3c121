#include "base/meter.h"
#include "platform/pool.h"
#include "support/testing.h"

enum { WIDTH = 5, LEVELS = 4, THREADS = 6 };

typedef struct level {
    ndl_pool *pool;
    int remaining;
    atomic_bool *shared_a_worker;
    atomic_bool busy[THREADS];
    unsigned leaves[WIDTH];
} level;

static unsigned count_leaves(ndl_pool *pool, int remaining, atomic_bool *shared_a_worker);

static void visit(void *context, size_t item, uint32_t worker)
{
    level *l = context;
    if (atomic_exchange(&l->busy[worker], true))
        *l->shared_a_worker = true;
    l->leaves[item] += l->remaining ? count_leaves(l->pool, l->remaining, l->shared_a_worker) : 1;
    l->busy[worker] = false;
}

static unsigned count_leaves(ndl_pool *pool, int remaining, atomic_bool *shared_a_worker)
{
    level l = {.pool = pool, .remaining = remaining - 1, .shared_a_worker = shared_a_worker};
    ndl_pool_for(pool, WIDTH, visit, &l);
    unsigned sum = 0;
    for (int i = 0; i < WIDTH; i++)
        sum += l.leaves[i];
    return sum;
}

TEST(nested_loops_run_each_item_once_and_never_share_a_worker)
{
    for (uint32_t threads = 1; threads <= THREADS; threads++) {
        ndl_pool *pool = ndl_pool_create(threads);
        assert_int_equal(ndl_pool_size(pool), threads);
        atomic_bool shared_a_worker = false;
        for (int round = 0; round < 10; round++)
            assert_int_equal(count_leaves(pool, LEVELS, &shared_a_worker), 625);
        assert_false(shared_a_worker);
        ndl_pool_free(pool);
    }
}

static bool stop_at_half(void *calls, uint64_t done, uint64_t total)
{
    ++*(int *)calls; // ThreadSanitizer would see two callers at once.
    return done < total / 2;
}

static void advance(void *meter, size_t item, uint32_t worker)
{
    (void)item, (void)worker;
    ndl_meter_advance(meter, 1);
}

TEST(a_meter_reports_from_one_thread_at_a_time_and_remembers_a_cancel)
{
    int calls = 0;
    ndl_meter meter = {.progress = {stop_at_half, &calls}, .total = 1000};
    assert_true(ndl_meter_advance(&meter, 0));
    ndl_pool *pool = ndl_pool_create(THREADS);
    ndl_pool_for(pool, 1000, advance, &meter);
    ndl_pool_free(pool);
    assert_int_equal(meter.done, 1000);
    assert_false(ndl_meter_advance(&meter, 0));
    assert_in_range(calls, 3, 1002);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_loops_run_each_item_once_and_never_share_a_worker),
        cmocka_unit_test(a_meter_reports_from_one_thread_at_a_time_and_remembers_a_cancel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
