// The text that lists a merge's inputs. docs/projects.md has the format.
#include <stdlib.h>

#include "base/error.h"
#include "base/text.h"
#include "nodeline/file.h"
#include "nodeline/merge.h"
#include "platform/folders.h"
#include "platform/paths.h"
#include "platform/typed_text.h"

enum { MOST_BYTES = 1 << 20, MOST_WORDS = 8 };

typedef struct manifest {
    ndl_merge_options options;
    ndl_arena arena;
    ndl_merge_input inputs[NDL_MAX_MERGE_INPUTS];
    const char *path;
} manifest;

typedef struct line {
    char *words[MOST_WORDS];
    size_t count;
} line;

// Returns NULL, or what is wrong. A # starts a remark only where a word could start.
static const char *split(char *text, line *out)
{
    for (out->count = 0; *(text += strspn(text, NDL_BLANKS "\x1A")) && *text != '#';) {
        if (out->count == MOST_WORDS)
            return "there are too many words; put quotes round a path with spaces";
        bool is_quoted = *text == '"';
        out->words[out->count++] = text += is_quoted;
        text += strcspn(text, is_quoted ? "\"" : NDL_BLANKS);
        if (is_quoted && !*text)
            return "a quote is never closed";
        if (*text)
            *text++ = 0;
    }
    return NULL;
}

// The same manifest serves Windows and the rest, so either slash will do.
static const char *resolve(manifest *m, char *path)
{
    for (char *c = path; (c = strchr(c, '\\'));)
        *c = '/';
    size_t folder = (size_t)(ndl_last_name(m->path) - m->path);
    if (!folder || path[0] == '/' || (path[0] && path[1] == ':'))
        return path;
    const char *start = ndl_arena_text(&m->arena, m->path, folder - 1);
    return start ? ndl_join(&m->arena, start, '/', path) : NULL;
}

static bool starts(const line *l, const char *word, size_t count)
{
    return ndl_equal_ignoring_case(l->words[0], word) && (!count || l->count == count);
}

static const char *read_map(manifest *m, const line *l, ndl_merge_input *input)
{
    const char *usage =
        "expected: map SLOT FILE [from MAP] [music FILE], with quotes round a path with spaces";
    if (l->count < 3 || l->count % 2 == 0)
        return usage;
    *input = (ndl_merge_input){NDL_MERGE_MAP, l->words[1], .path = resolve(m, l->words[2])};
    for (size_t i = 3; i < l->count; i += 2) {
        if (ndl_equal_ignoring_case(l->words[i], "from"))
            input->map = l->words[i + 1];
        else if (ndl_equal_ignoring_case(l->words[i], "music"))
            input->music = resolve(m, l->words[i + 1]);
        else
            return usage;
    }
    return NULL;
}

static const char *read_input(manifest *m, const line *l)
{
    if (m->options.input_count == NDL_MAX_MERGE_INPUTS)
        return "there are too many inputs";
    ndl_merge_input *input = &m->inputs[m->options.input_count++];
    const char *fault = NULL;
    if (starts(l, "map", 0))
        fault = read_map(m, l, input);
    else if (starts(l, "file", 2) || starts(l, "resources", 2))
        *input = (ndl_merge_input){starts(l, "file", 2) ? NDL_MERGE_FILE : NDL_MERGE_RESOURCES,
                                   .path = resolve(m, l->words[1])};
    else if (starts(l, "lump", 3))
        *input = (ndl_merge_input){NDL_MERGE_LUMP, l->words[1], .path = resolve(m, l->words[2])};
    else if (starts(l, "omit", 2))
        *input = (ndl_merge_input){NDL_MERGE_OMIT, .name = l->words[1]};
    else
        return "expected: map SLOT FILE, file FILE, resources FILE, lump NAME FILE, omit NAME, "
               "iwad FILE, "
               "target NAME or only-used, with quotes round a path with spaces";
    return fault || !input->name || (*input->name && strlen(input->name) <= NDL_NAME_LENGTH)
               ? fault
               : "a name has 1 to 8 letters";
}

static const char *read_line(manifest *m, const line *l)
{
    if (starts(l, "format", 2))
        return strcmp(l->words[1], "1") ? "this version of Nodeline reads format 1" : NULL;
    if (starts(l, "only-used", 1)) {
        m->options.only_used = true;
    } else if (starts(l, "iwad", 2)) {
        const char *beside = resolve(m, l->words[1]);
        m->options.iwad = beside && ndl_is_regular_file(beside) ? beside : l->words[1];
    } else if (starts(l, "target", 2)) {
        for (m->options.target = 0; m->options.target < NDL_TARGET_COUNT; m->options.target++)
            if (ndl_equal_ignoring_case(l->words[1], ndl_target_name(m->options.target)))
                return NULL;
        return "there is no such target; 'nodeline check --help' lists them";
    } else {
        return read_input(m, l);
    }
    return NULL;
}

static ndl_status read_lines(manifest *m, char *text, size_t size, ndl_error *err)
{
    if (strlen(text) != size)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "%s: this is not a manifest: it is not text",
                        m->path);
    for (uint32_t number = 1; *text; number++) {
        char *end = text + strcspn(text, "\n"), *next = end + (*end != 0);
        *end = 0;
        line l = {0};
        const char *fault = split(text, &l);
        if (fault || (l.count && (fault = read_line(m, &l))))
            return NDL_FAIL(err, NDL_ERROR_DAMAGED, "%s: line %u: %s", m->path, number, fault);
        text = next;
    }
    if (!m->options.input_count)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "%s: it names no input", m->path);
    return m->arena.failed ? ndl_out_of_memory(err) : NDL_OK;
}

ndl_status ndl_merge_manifest_parse(const char *path, ndl_bytes text, ndl_merge_options **out,
                                    ndl_error *err)
{
    *out = NULL;
    ndl_buffer tidy;
    ndl_status status = ndl_tidy_text(text, &tidy, err);
    if (status)
        return status;
    manifest *m = calloc(1, sizeof *m);
    char *copy =
        m ? ndl_arena_text(&m->arena, tidy.size ? (const char *)tidy.data : "", tidy.size) : NULL;
    if (copy) {
        m->path = path;
        m->options.inputs = m->inputs;
    }
    status = copy ? read_lines(m, copy, tidy.size, err) : ndl_out_of_memory(err);
    ndl_buffer_free(&tidy);
    if (status)
        ndl_merge_manifest_free((ndl_merge_options *)m);
    else
        *out = &m->options;
    return status;
}

ndl_status ndl_merge_manifest_read(const char *path, ndl_merge_options **out, ndl_error *err)
{
    *out = NULL;
    ndl_buffer file;
    ndl_status status = ndl_file_read(path, MOST_BYTES, &file, err);
    if (!status)
        status = ndl_merge_manifest_parse(path, ndl_buffer_bytes(file), out, err);
    ndl_buffer_free(&file);
    return status;
}

void ndl_merge_manifest_free(ndl_merge_options *options)
{
    if (options)
        ndl_arena_free(&((manifest *)options)->arena);
    free(options);
}
