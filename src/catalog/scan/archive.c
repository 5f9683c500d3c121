// Going through a zip. Members are only ever expanded into memory.
#include <stdio.h>

#include "base/error.h"
#include "base/groups.h"
#include "base/hash.h"
#include "catalog/scan/kinds.h"
#include "catalog/scan/scan.h"
#include "platform/paths.h"
#include "wad/zip/layout.h"

enum {
    MOST_MEMBER_SIZE = 512 << 20,
    MEMBER_OVERHEAD = 1024, // Counted with its size, to bound an archive of countless tiny ones.
    // A zip with no more WADs than this, and no zips, is one release, whose text is that of them
    // all.
    MOST_WADS_IN_A_RELEASE = 40,
    MOST_TEXTS_TRIED = 64,
};

typedef struct archive {
    ndl_scan *scan;
    ndl_scan_source *source;
    const ndl_origin *origin;
    ndl_file_record *record;
    ndl_mutex lock; // For the zip.
    ndl_zip *zip;
    const ndl_zip_member *members;
    uint32_t count;
    const ndl_member_use *uses; // Those that a game would load.
    uint32_t use_count;

    ndl_keyed_run texts; // Keyed by stem_key.
    ndl_text_note shared_text;
    ndl_package *company;
    // Members take room in their order, so the same ones are refused on any number of threads. What
    // is left is shared out among the zips inside, by their sizes.
    uint64_t *rooms;
    double spare_per_byte;
} archive;

static ndl_status expand(archive *a, uint32_t index, ndl_buffer *out, ndl_error *err)
{
    ndl_lock(&a->lock);
    ndl_status status = ndl_zip_read(a->zip, index, a->rooms[index], out, err);
    ndl_unlock(&a->lock);
    ndl_scan_goes_on(a->scan, status == NDL_ERROR_MEMORY ? status : NDL_OK, NULL);
    return status;
}

static void share_out_room(archive *a)
{
    uint64_t room = a->origin->room, used = 1;
    for (uint32_t i = 0; i < a->count; i++) {
        a->rooms[i] = NDL_MIN(room, (uint64_t)MOST_MEMBER_SIZE);
        if (a->members[i].size <= a->rooms[i]) {
            room -= NDL_MIN(room, a->members[i].size + MEMBER_OVERHEAD);
            used += a->members[i].size;
        }
    }
    a->spare_per_byte = (double)room / (double)used;
}

// ---- Text files ----

// The same for names that differ only in case and extension.
static uint64_t stem_key(const char *path)
{
    uint64_t key = 0;
    for (const char *c = path, *end = ndl_extension(path); c < end; c++)
        key = ndl_mix(key + (uint8_t)ndl_upper(*c));
    return key;
}

static bool is_text(const char *path)
{
    static const char *const extensions[] = {".txt", ".nfo", ".me", ".1st", ".diz"};
    bool found = false;
    for (size_t i = 0; i < NDL_COUNT(extensions); i++)
        found |= ndl_has_extension(path, extensions[i]);
    return found && *ndl_last_name(path) != '.';
}

static void list_texts(archive *a, ndl_keyed *texts)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < a->count; i++)
        if (is_text(a->members[i].name))
            texts[count++] = (ndl_keyed){stem_key(a->members[i].name), i};
    ndl_sort_keyed(texts, count);
    a->texts = (ndl_keyed_run){texts, count};
}

static ndl_text_note read_text(archive *a, uint32_t index, bool needs_fields)
{
    ndl_buffer bytes;
    ndl_error fault;
    ndl_text_note note = {0};
    if (a->members[index].size > 4 * NDL_MAX_TEXT_FILE_SIZE || expand(a, index, &bytes, &fault))
        return note;
    note = ndl_scan_store_text(a->scan, ndl_buffer_bytes(bytes), needs_fields);
    ndl_buffer_free(&bytes);
    return note;
}

static ndl_text_note text_named_like(archive *a, const char *path)
{
    ndl_keyed_run same = ndl_keyed_find(a->texts, stem_key(path));
    return same.count ? read_text(a, same.at->index, false) : (ndl_text_note){0};
}

static bool is_named_like_a_wad(const archive *a, const char *path)
{
    for (uint32_t i = 0; i < a->use_count; i++)
        if (a->uses[i].role == NDL_MEMBER_PACKAGE && stem_key(a->uses[i].path) == stem_key(path))
            return true;
    return false;
}

// The one named like the zip, inside it or beside it. In a release of `wads` WADs it may also be
// the only one, or the first that has a title or author and is not about just one of several WADs.
static ndl_text_note own_text(archive *a, bool is_release, uint32_t wads)
{
    ndl_text_note note = text_named_like(a, ndl_last_name(a->origin->path));
    if (!note.exists)
        note = a->origin->text;
    bool has_choice = a->texts.count > 1;
    for (uint32_t i = 0, tried = 0; is_release && !note.exists && i < a->count; i++) {
        const char *name = a->members[i].name;
        if (is_text(name) && tried++ < MOST_TEXTS_TRIED &&
            !(has_choice && wads > 1 && is_named_like_a_wad(a, name)))
            note = read_text(a, i, has_choice);
    }
    return note;
}

// ---- Members ----

static void read_member(archive *a, uint32_t index, ndl_origin *origin)
{
    const char *name = a->members[index].name;
    ndl_buffer buffer;
    ndl_error fault;
    if (expand(a, index, &buffer, &fault)) {
        ndl_drop_path(&fault, name);
        ndl_scan_note_place(a->scan, a->source, origin, NULL, &fault);
        ndl_meter_advance(&a->scan->meter, origin->weight);
        return;
    }
    ndl_bytes bytes = ndl_buffer_bytes(buffer);
    if (ndl_kind_of_file(name, bytes) != NDL_FILE_OTHER) {
        origin->text = text_named_like(a, name);
        origin->text = origin->text.exists ? origin->text : a->shared_text;
    }
    if (!ndl_scan_file(a->scan, a->source, origin, bytes))
        a->record->lumps[index] =
            (ndl_lump_record){name, ndl_kind_of_lump(NDL_NAMESPACE_GLOBAL, bytes), bytes.size,
                              ndl_quick_hash(bytes.data, bytes.size)};
    ndl_buffer_free(&buffer);
}

static void scan_member(void *context, size_t item, uint32_t worker)
{
    (void)worker;
    archive *a = context;
    const ndl_zip_member *member = &a->members[item];
    uint64_t weight = a->origin->weight / a->count;
    if (!*ndl_last_name(member->name) || !ndl_scan_goes_on(a->scan, NDL_OK, NULL)) {
        ndl_meter_advance(&a->scan->meter, weight);
        return;
    }
    char route[NDL_MAX_ZIP_NESTING * sizeof "/4294967295"];
    snprintf(route, sizeof route, "%s%s%u", a->origin->route, a->origin->depth ? "/" : "",
             (unsigned)item);
    ndl_arena arena = {0};
    ndl_origin origin = {
        .path = ndl_join(&arena, a->origin->path, '/', member->name),
        .route = route,
        .archive_day = ndl_earliest_day(a->origin),
        .archive = &a->record->sha1,
        .depth = a->origin->depth + 1,
        .room = (uint64_t)(a->spare_per_byte * (double)NDL_MIN(member->size, a->rooms[item])),
        .weight = weight,
        .company = a->company};
    ndl_set_modified(&origin, member->date);
    if (ndl_scan_goes_on(a->scan, origin.path ? NDL_OK : NDL_ERROR_MEMORY, NULL))
        read_member(a, (uint32_t)item, &origin);
    ndl_arena_free(&arena);
}

// Finds what the members have in common: the zip's text, and its resources.
static ndl_status look_over(archive *a, ndl_text_note *text, ndl_error *err)
{
    ndl_arena *arena = &a->record->arena;
    const char *name = ndl_last_name(a->origin->path);
    uint32_t wads = 0, zips = 0;
    a->uses = ndl_lay_out(a->zip, name, arena, &a->use_count);
    ndl_keyed *texts = NDL_NEW(arena, ndl_keyed, a->count);
    a->rooms = NDL_NEW(arena, uint64_t, a->count);
    a->record->lumps = NDL_NEW(arena, ndl_lump_record, a->count);
    if (arena->failed)
        return ndl_out_of_memory(err);
    a->record->lump_count = a->count;
    share_out_room(a);
    list_texts(a, texts);
    uint64_t size = 0;
    for (uint32_t i = 0; i < a->use_count; i++) {
        wads += a->uses[i].role == NDL_MEMBER_PACKAGE;
        zips += ndl_is_zip_name(a->uses[i].path);
        size += NDL_MIN(a->members[a->uses[i].index].size, (uint64_t)UINT32_MAX);
    }
    bool is_release = !zips && wads <= MOST_WADS_IN_A_RELEASE;
    *text = own_text(a, is_release, wads);
    a->shared_text = is_release ? *text : (ndl_text_note){0};
    if (!is_release || a->use_count < 2 || a->scan->shapes_only ||
        size > NDL_MIN(a->origin->room, (uint64_t)MOST_MEMBER_SIZE))
        return NDL_OK;
    return ndl_open_company(name, a->record->bytes, &a->company, err);
}

void ndl_scan_archive(ndl_scan *scan, ndl_scan_source *source, ndl_origin *origin,
                      ndl_file_record *record)
{
    archive a = {scan, source, origin, record, .lock = NDL_MUTEX_INIT};
    ndl_error err;
    if (origin->depth >= NDL_MAX_ZIP_NESTING) {
        ndl_describe(&record->fault, NDL_ERROR_LIMIT, "zips may be nested %d deep at most",
                     NDL_MAX_ZIP_NESTING);
        record->kind = NULL; // The fault is this place's: elsewhere the same zip may be opened.
    } else if (ndl_zip_parse(NDL_ANY_PLACE, ndl_zip_proper(record->bytes), &a.zip, &err)) {
        record->fault = err;
        ndl_scan_goes_on(scan, err.status == NDL_ERROR_MEMORY ? err.status : NDL_OK, NULL);
    } else {
        a.members = ndl_zip_members(a.zip, &a.count);
        if (ndl_scan_goes_on(scan, look_over(&a, &origin->text, &err), &err))
            ndl_pool_for(scan->pool, a.count, scan_member, &a);
        ndl_date_by_members(origin, a.members, a.count);
        for (uint32_t i = 0; i < record->lump_count; i++) // Their names are the zip's.
            record->lumps[i].name = ndl_keep_text(&record->arena, record->lumps[i].name);
        ndl_scan_goes_on(scan, record->arena.failed ? NDL_ERROR_MEMORY : NDL_OK, NULL);
    }
    ndl_meter_advance(&scan->meter, a.count ? origin->weight % a.count : origin->weight);
    ndl_package_close(a.company);
    ndl_zip_close(a.zip);
    ndl_mutex_free(&a.lock);
}
