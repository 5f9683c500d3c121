#include "lockstep/manifest.h"

#include <stdio.h>

#include "base/writer.h"
#include "platform/paths.h"

void ndl_copy_plain_text(char *out, size_t size, const void *text, size_t length)
{
    const char *in = text;
    size_t i = 0;
    for (; i + 1 < size && i < length && in[i]; i++)
        out[i] = (char)(in[i] >= ' ' && in[i] <= '~' ? in[i] : '?');
    memset(out + i, 0, size - i);
}

void ndl_manifest_fill(ndl_manifest *manifest, const ndl_lockstep_options *options)
{
    ndl_put_32(manifest->variant, (uint32_t)options->variant);
    ndl_put_32(manifest->variant + 4, (uint32_t)(options->variant >> 32));
    manifest->count = (uint8_t)options->file_count;
    for (size_t i = 0; i < options->file_count; i++) {
        ndl_manifest_entry *file = &manifest->files[i];
        file->digest = options->files[i].digest;
        ndl_copy_plain_text(file->name, sizeof file->name, ndl_last_name(options->files[i].path),
                            SIZE_MAX);
    }
}

size_t ndl_manifest_size(const ndl_manifest *manifest)
{
    return offsetof(ndl_manifest, files) + manifest->count * sizeof *manifest->files;
}

bool ndl_manifest_read(ndl_manifest *manifest, ndl_reader *r)
{
    size_t size = r->bytes.size - r->pos;
    if (r->overrun || size < offsetof(ndl_manifest, files) || size > sizeof *manifest)
        return false;
    memcpy(manifest, ndl_read_bytes(r, size), size);
    if (ndl_manifest_size(manifest) != size)
        return false;
    for (ndl_manifest_entry *f = manifest->files; f < manifest->files + manifest->count; f++)
        ndl_copy_plain_text(f->name, sizeof f->name, f->name, sizeof f->name);
    return true;
}

static bool is_same(const ndl_manifest_entry *a, const ndl_manifest_entry *b)
{
    return memcmp(&a->digest, &b->digest, sizeof a->digest) == 0;
}

static bool has_from(const ndl_manifest *manifest, size_t first, const ndl_manifest_entry *file)
{
    for (size_t i = first; i < manifest->count; i++) {
        if (is_same(&manifest->files[i], file))
            return true;
    }
    return false;
}

// The lists agree before `i`, and not there.
static void describe(const ndl_manifest *host, const ndl_manifest *guest, size_t i, char *text,
                     size_t size)
{
    const ndl_manifest_entry *ours = &host->files[i], *theirs = &guest->files[i];
    bool is_lacking = i < host->count && !has_from(guest, i, ours);
    bool is_extra = i < guest->count && !has_from(host, i, theirs);
    if (is_lacking && is_extra && strcmp(ours->name, theirs->name) == 0)
        snprintf(text, size, "%s differs from the host's file of that name", theirs->name);
    else if (is_lacking && is_extra)
        snprintf(text, size, "%s is loaded where the host has %s", theirs->name, ours->name);
    else if (is_lacking)
        snprintf(text, size, "%s is not loaded, but the host has it", ours->name);
    else if (is_extra)
        snprintf(text, size, "%s is loaded, but not by the host", theirs->name);
    else
        snprintf(text, size, "%s is loaded too soon: the host has %s before it", theirs->name,
                 ours->name);
}

bool ndl_manifests_differ(const ndl_manifest *host, const ndl_manifest *guest, char *text,
                          size_t size)
{
    size_t i = 0;
    while (i < host->count && i < guest->count && is_same(&host->files[i], &guest->files[i]))
        i++;
    if (i < host->count || i < guest->count) {
        describe(host, guest, i, text, size);
        return true;
    }
    snprintf(text, size, "the files are the host's, but the game version or its patching is not");
    return memcmp(host->variant, guest->variant, sizeof host->variant) != 0;
}
