#include "support/testing.h"

#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

#include "base/memory.h"
#include "nodeline/file.h"

extern char **environ;

static ndl_arena strings;
static char scratch_folder[4096];

void fail_test(const char *file, int line, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vprint_error(format, args);
    va_end(args);
    print_error("\n");
    _fail(file, line);
    abort();
}

static const char *keep(const char *text)
{
    const char *copy = ndl_arena_text(&strings, text, strlen(text));
    require(copy);
    return copy;
}

static const char *join(const char *folder, const char *name)
{
    char path[8192];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return keep(path);
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *place)
{
    (void)info, (void)type, (void)place;
    return remove(path);
}

static void remove_scratch_folder(void)
{
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name)
{
    if (!scratch_folder[0]) {
        const char *parent = getenv("TMPDIR");
        snprintf(scratch_folder, sizeof scratch_folder, "%s/nodeline-test-XXXXXX",
                 parent ? parent : "/tmp");
        require(mkdtemp(scratch_folder));
        atexit(remove_scratch_folder);
    }
    return join(scratch_folder, name);
}

const char *scratch_file(const char *name, const void *data, size_t size)
{
    const char *path = scratch_path(name);
    FILE *stream = fopen(path, "wb");
    require(stream);
    bool written = !size || fwrite(data, size, 1, stream) == 1;
    require(fclose(stream) == 0 && written);
    return path;
}

const char *source_path(const char *relative)
{
    return join(SOURCE_DIR, relative);
}

ndl_bytes text_bytes(const char *text)
{
    return (ndl_bytes){(const uint8_t *)text, strlen(text)};
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

static _Noreturn void skip_for_lack_of(const char *what)
{
    print_message("skipped: %s is not there\n", what);
    skip();
    abort();
}

const char *shared_path(const char *relative)
{
    const char *path = join(SOURCE_DIR "/../shared", relative);
    if (!file_exists(path))
        skip_for_lack_of(path);
    return path;
}

// Releases differ in the size and place of their lumps, so the directory identifies one.
static uLong directory_crc(const char *path)
{
    uint8_t tail[32768];
    FILE *stream = fopen(path, "rb");
    bool read = stream && fseek(stream, -(long)sizeof tail, SEEK_END) == 0 &&
                fread(tail, sizeof tail, 1, stream) == 1;
    if (stream)
        fclose(stream);
    return read ? crc32(0, tail, sizeof tail) : 0;
}

const char *freedoom_path(const char *game)
{
    static const struct {
        const char *game, *file;
        uLong crc;
    } releases[] = {{"freedoom1", "freedoom1.wad", 0xD9A3531C},
                    {"freedoom2", "freedoom2.wad", 0x7ADBFF1A},
                    {"freedm", "freedm.wad", 0x1CB22FB5}};
    const char *folder = getenv("DOOMWADDIR");
    for (size_t i = 0; i < NDL_COUNT(releases); i++) {
        const char *path = join(folder ? folder : "/usr/share/games/doom", releases[i].file);
        if (!strcmp(game, releases[i].game) && directory_crc(path) == releases[i].crc)
            return path;
    }
    skip_for_lack_of("Freedoom 0.12.1");
}

ndl_buffer read_file(const char *path)
{
    ndl_buffer file;
    ndl_error err;
    assert_ok(ndl_file_read(path, NDL_MAX_FILE_SIZE, &file, &err));
    return file;
}

void assert_same_files(const char *a, const char *b)
{
    ndl_buffer first = read_file(a), second = read_file(b);
    bool same = first.size == second.size && !memcmp(first.data, second.data, first.size);
    ndl_buffer_free(&first);
    ndl_buffer_free(&second);
    if (!same)
        fail_test(__FILE__, __LINE__, "%s and %s differ", a, b);
}

static const char *keep_file(const char *path)
{
    ndl_buffer file = read_file(path);
    const char *text = keep((const char *)file.data);
    ndl_buffer_free(&file);
    return text;
}

run_result run_program(const char *const *argv)
{
    const char *out = scratch_path(".stdout"), *err = scratch_path(".stderr");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, 1, out, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&actions, 2, err, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child;
    int failure = posix_spawnp(&child, argv[0], &actions, NULL, (char *const *)argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    int status;
    require(!failure && waitpid(child, &status, 0) == child);
    run_result result = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                         keep_file(out), keep_file(err)};
    // A sanitizer's exit status could be mistaken for the program's own.
    if (strstr(result.err, "Sanitizer") || strstr(result.err, "runtime error:"))
        fail_test(__FILE__, __LINE__, "%s", result.err);
    return result;
}

json_t *parse_report(const char *text)
{
    json_error_t problem;
    json_t *report = json_loads(text, JSON_REJECT_DUPLICATES, &problem);
    if (!report)
        fail_test(__FILE__, __LINE__, "bad JSON: %s", problem.text);
    assert_int_equal(json_integer_value(json_object_get(report, "format")), 1);
    return report;
}

json_int_t integer_at(const json_t *object, const char *key)
{
    require(json_is_integer(json_object_get(object, key)));
    return json_integer_value(json_object_get(object, key));
}

static void record(void *context, const ndl_error *fault)
{
    fault_log *log = context;
    require(log->count < NDL_COUNT(log->faults));
    log->faults[log->count++] = log->last = *fault;
}

ndl_listener listen_with(fault_log *log)
{
    *log = (fault_log){0};
    return (ndl_listener){record, log};
}
