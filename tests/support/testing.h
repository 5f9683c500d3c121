// What every test needs: cmocka, scratch files, optional data and running the program.
#ifndef TESTS_TESTING_H
#define TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <jansson.h>

#include "nodeline/base.h"

// Defines a test. Its name is the sentence that it proves.
#define TEST(name) static void name(void **state __attribute__((unused)))

// Fails the test. Unlike cmocka's own, this is known to analysers not to return.
_Noreturn void fail_test(const char *file, int line, const char *format, ...) NDL_PRINTF(3, 4);

#define require(condition) ((condition) ? (void)0 : fail_test(__FILE__, __LINE__, "%s", #condition))

// For calls that take `&err`, where `err` is an ndl_error in scope.
#define assert_ok(call) \
    ((call) == NDL_OK ? (void)0 : fail_test(__FILE__, __LINE__, "%s", err.message))

#define assert_contains(text, part) \
    (strstr(text, part) ? (void)0 : fail_test(__FILE__, __LINE__, "no '%s' in '%s'", part, text))

// The strings that these return last until the test program ends.

// A path in a folder that is removed at the end.
const char *scratch_path(const char *name);

// Writes a file there, and returns its path.
const char *scratch_file(const char *name, const void *data, size_t size);

// A path in the source tree.
const char *source_path(const char *relative);

// A path in the folder of reference data beside the source tree. Skips the test if it is not there.
const char *shared_path(const char *relative);

// The path of "freedoom1", "freedoom2" or "freedm". Skips the test unless it is version 0.12.1.
const char *freedoom_path(const char *game);

// Borrows the text, without its NUL.
ndl_bytes text_bytes(const char *text);

bool file_exists(const char *path);

// The caller frees the result.
ndl_buffer read_file(const char *path);

void assert_same_files(const char *a, const char *b);

typedef struct fault_log {
    ndl_error faults[64], last;
    size_t count;
} fault_log;

// Empties the log. The test fails if it overflows.
ndl_listener listen_with(fault_log *log);

typedef struct run_result {
    int status; // The exit status, or 128 plus a signal's number.
    const char *out, *err;
} run_result;

// Runs a program with no standard input. `argv` ends with NULL.
run_result run_program(const char *const *argv);
#define run_nodeline(...) run_program((const char *const[]){PROGRAM_PATH, __VA_ARGS__, NULL})

// Parses what `--json` printed, and checks its "format". The caller releases the result.
json_t *parse_report(const char *text);

// Fails the test unless the member is an integer.
json_int_t integer_at(const json_t *object, const char *key);

#endif
