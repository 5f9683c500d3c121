#include "catalog/collection.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/hash.h"

enum { MOST_TOWN_SIZE = 16 };

typedef struct grid {
    int size;
    point corners[MOST_TOWN_SIZE + 1][MOST_TOWN_SIZE + 1];
    int rooms[MOST_TOWN_SIZE][MOST_TOWN_SIZE];
} grid;

static int room_at(const grid *g, int i, int j)
{
    return i < 0 || j < 0 || i >= g->size || j >= g->size ? NO_SECTOR : g->rooms[i][j];
}

static void add_border(sketch *s, point from, point to, int right, int left)
{
    if (right != NO_SECTOR)
        sketch_line(s, from, to, right, left);
    else if (left != NO_SECTOR)
        sketch_line(s, to, from, left, NO_SECTOR);
}

sketch town(uint64_t seed, int size)
{
    enum { PITCH = 192, NUDGES = 11 };
    require(size <= MOST_TOWN_SIZE);
    sketch s = sketch_new();
    grid g = {.size = size};
    seed = ndl_mix(seed);
    for (int i = 0; i <= size; i++) {
        for (int j = 0; j <= size; j++) {
            g.corners[i][j].x = i * PITCH + 8 * (int)ndl_random_below(&seed, NUDGES);
            g.corners[i][j].y = j * PITCH + 8 * (int)ndl_random_below(&seed, NUDGES);
            if (i < size && j < size)
                g.rooms[i][j] = i + j == 0 || ndl_random_below(&seed, 10) < 6
                                    ? sketch_sector(&s, 8 * (i % 2), 128)
                                    : NO_SECTOR;
        }
    }
    for (int i = 0; i <= size; i++) {
        for (int j = 0; j <= size; j++) {
            if (j < size)
                add_border(&s, g.corners[i][j], g.corners[i][j + 1], room_at(&g, i, j),
                           room_at(&g, i - 1, j));
            if (i < size)
                add_border(&s, g.corners[i][j], g.corners[i + 1][j], room_at(&g, i, j - 1),
                           room_at(&g, i, j));
        }
    }
    sketch_thing(&s, (point){136, 136}, 1);
    return s;
}

ndl_bytes finished_wad(sketch s)
{
    ndl_buffer file = sketch_encode(&s);
    sketch_free(&s);
    return kept_bytes(&(ndl_writer){file.data, file.size, file.size, false});
}

ndl_bytes town_wad(uint64_t seed)
{
    return finished_wad(town(seed, 8));
}

static const char *kept_text(ndl_writer *w)
{
    ndl_write_8(w, 0);
    return (const char *)kept_bytes(w).data;
}

const char *text_of(const char *format, ...)
{
    char text[4096];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    ndl_writer w = {0};
    ndl_write_text(&w, text);
    return kept_text(&w);
}

const char *put_file(const char *name, ndl_bytes bytes, int year)
{
    for (const char *slash = name; (slash = strchr(slash + 1, '/'));)
        mkdir(scratch_path(text_of("%.*s", (int)(slash - name), name)), 0700);
    const char *path = save_bytes(name, bytes);
    time_t days = (year - 1970) * 365 + (year - 1969) / 4;
    struct timespec noon = {.tv_sec = (days * 24 + 12) * 3600};
    require(utimensat(AT_FDCWD, path, (struct timespec[]){noon, noon}, 0) == 0);
    return path;
}

ndl_catalog_totals add_folder(const char *folder, const char *db,
                              const ndl_catalog_add_options *options)
{
    static const ndl_catalog_add_options usual = {.no_limits = true, .no_iwad = true};
    ndl_catalog *catalog;
    ndl_catalog_totals totals;
    ndl_error err;
    assert_ok(ndl_catalog_open(scratch_path(db), NDL_CATALOG_WRITE, &catalog, &err));
    assert_ok(ndl_catalog_add(catalog, (const char *[]){scratch_path(folder)}, 1,
                              options ? options : &usual, &totals, &err));
    ndl_catalog_close(catalog);
    return totals;
}

static int add_row(void *context, int count, char **values, char **names)
{
    (void)names;
    ndl_writer *w = context;
    for (int i = 0; i < count; i++) {
        ndl_write_text(w, i ? "|" : w->size ? "\n" : "");
        ndl_write_text(w, values[i] ? values[i] : "NULL");
    }
    return 0;
}

const char *ask(const char *db, const char *sql)
{
    sqlite3 *connection;
    ndl_writer rows = {0};
    if (sqlite3_open(scratch_path(db), &connection) ||
        sqlite3_exec(connection, sql, add_row, &rows, NULL))
        fail_test(__FILE__, __LINE__, "%s: %s", sql, sqlite3_errmsg(connection));
    sqlite3_close(connection);
    return kept_text(&rows);
}

const char *contents_of(const char *db)
{
    return ask(db, "SELECT * FROM sources; SELECT * FROM files; SELECT * FROM texts;"
                   "SELECT source, path, name, route, modified, date, file, archive, text, status,"
                   "  reason FROM places ORDER BY path;"
                   "SELECT * FROM lumps; SELECT * FROM maps; SELECT * FROM things;"
                   "SELECT * FROM findings; SELECT * FROM ratings;"
                   "SELECT map, hex(shape) FROM shapes; SELECT * FROM prints;"
                   "SELECT path FROM words('wad OR zip') ORDER BY path");
}

void assert_sound(const char *db)
{
    assert_string_equal(ask(db, "PRAGMA integrity_check; PRAGMA foreign_key_check;"
                                "INSERT INTO words (words, rank) VALUES ('integrity-check', 1);"
                                "SELECT * FROM prints WHERE map NOT IN (SELECT id FROM maps)"),
                        "ok");
}
