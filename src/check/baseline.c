// Telling new findings from old. Editors renumber everything, so a finding is known by its rule,
// its map, its place, and what its message says apart from objects' numbers.
#include <stdlib.h>

#include "base/hash.h"
#include "base/text.h"
#include "check/inspection.h"

// How far a thing may be nudged, or a hot spot's worst view stray, and still be the same.
enum { NUDGE = 16, HOT_SPOT_SLACK = 128 };

static const char *copy_of(ndl_baseline *baseline, const char *text)
{
    return text ? ndl_arena_text(&baseline->arena, text, strlen(text)) : NULL;
}

void ndl_baseline_add(ndl_baseline *baseline, const ndl_finding *finding)
{
    if (!NDL_RESERVE(baseline->findings, baseline->capacity, baseline->count + 1)) {
        baseline->arena.failed = true;
        return;
    }
    ndl_finding *f = &baseline->findings[baseline->count++];
    *f = *finding;
    f->file = copy_of(baseline, f->file);
    f->map = copy_of(baseline, f->map);
    f->message = copy_of(baseline, f->message);
    f->evidence = NDL_NOT_PLAYED;
    f->demo = (ndl_bytes){0};
    f->demo_name = NULL;
    f->repeats = NULL;
    f->repeat_count = 0;
    f->is_in_baseline = true;
}

void ndl_baseline_free(ndl_baseline *baseline)
{
    free(baseline->findings);
    ndl_arena_free(&baseline->arena);
}

// Hashes of what a message is about.
typedef struct subject {
    uint64_t names;   // Of textures, lumps and the like: the words with a capital letter.
    uint64_t details; // Those, the part of a wall, and the numbers that are no object's.
    uint64_t file;    // Without its folder.
} subject;

static bool is_word(const char *word, size_t length, const char *text)
{
    return strlen(text) == length && !memcmp(word, text, length);
}

static bool is_object_kind(const char *word, size_t length)
{
    for (int kind = NDL_OBJECT_LUMP; kind < NDL_OBJECT_KIND_COUNT; kind++) {
        const char *name = ndl_object_kind_name((ndl_object_kind)kind);
        if (is_word(word, length, name) ||
            (word[length - 1] == 's' && is_word(word, length - 1, name)))
            return true;
    }
    return false;
}

static subject subject_of(const ndl_finding *f)
{
    static const char separators[] = " ,;:().";
    bool is_example = ndl_row_of(f->rule)->names_an_example, follows_kind = false;
    const char *slash = strrchr(f->file, '/'), *others = strstr(f->message, ", as do");
    subject s = {.file = ndl_hash_of_name(slash ? slash + 1 : f->file)};
    // A hot spot's counts and view differ from one search to the next.
    const char *word = ndl_row_of(f->rule)->needs_search ? "" : f->message;
    while (*(word += strspn(word, separators)) && (!others || word < others)) {
        size_t length = strcspn(word, separators);
        uint64_t hash = 0;
        bool is_name = false, is_number = true;
        for (size_t i = 0; i < length; i++) {
            hash = ndl_mix(hash + (uint8_t)word[i]);
            is_name |= word[i] != ndl_lower(word[i]);
            is_number &= ndl_is_digit(word[i]) || word[i] == '-';
        }
        bool is_part = is_word(word, length, "upper") || is_word(word, length, "lower") ||
                       is_word(word, length, "middle");
        s.names = is_name ? ndl_mix(s.names + hash) : s.names;
        if (is_name || (is_number && !follows_kind) || (is_part && !is_example))
            s.details = ndl_mix(s.details + hash);
        follows_kind = is_object_kind(word, length);
        word += length;
    }
    return s;
}

// From the surest sign that two findings are one to the least sure.
typedef enum likeness {
    SAME_FILE_AND_PLACE,
    SAME_PLACE,
    ALTERED,
    NEARBY,
    PART_OF,
    LIKENESS_COUNT
} likeness;

static bool touch(ndl_box a, ndl_box b)
{
    return a.left <= b.right && b.left <= a.right && a.bottom <= b.top && b.bottom <= a.top;
}

static bool contains(ndl_box outer, ndl_box inner)
{
    return outer.left <= inner.left && inner.right <= outer.right && outer.bottom <= inner.bottom &&
           inner.top <= outer.top;
}

static bool are_alike(likeness how, const ndl_finding *f, subject s, const ndl_finding *old,
                      subject was)
{
    const ndl_rule_row *row = ndl_row_of(f->rule);
    bool is_placed = f->has_position && old->has_position && !row->names_an_example;
    bool is_there = is_placed ? f->x == old->x && f->y == old->y
                              : row->names_an_example || f->has_position == old->has_position;
    if (how <= SAME_PLACE)
        return is_there && s.details == was.details && (how == SAME_PLACE || s.file == was.file);
    if (how == ALTERED)
        return is_there && s.names == was.names && !row->names_an_example;
    if (!is_placed || s.details != was.details)
        return false;
    if (how == PART_OF) // Of a linedef that has been split.
        return f->line != NDL_NONE && !row->needs_search && contains(old->area, f->area);
    if (row->needs_search)
        return touch(ndl_box_widened(f->area, HOT_SPOT_SLACK), old->area);
    // A sector that has been reshaped, or a linedef that has been lengthened, still covers the
    // spot.
    return touch(ndl_box_widened(ndl_box_at(f->x, f->y), NUDGE), ndl_box_at(old->x, old->y)) ||
           touch(f->area, ndl_box_at(old->x, old->y));
}

typedef struct matcher {
    ndl_baseline *baseline;
    subject *subjects;
    ndl_keyed_run index; // Of the baseline, by rule and map.
} matcher;

static uint64_t key_of(const ndl_finding *f)
{
    return ndl_mix(ndl_hash_of_name(f->rule->id)) + (f->map ? ndl_hash_of_name(f->map) : 0);
}

// Pairs it with the nearest earlier finding that is still free.
static bool match(const matcher *m, likeness how, ndl_finding *f)
{
    ndl_keyed_run run = ndl_keyed_find(m->index, key_of(f));
    subject s = run.count ? subject_of(f) : (subject){0};
    const ndl_finding *best = NULL;
    int64_t least = INT64_MAX;
    for (const ndl_keyed *k = run.at; k < run.at + run.count && least; k++) {
        const ndl_finding *old = &m->baseline->findings[k->index];
        if ((m->baseline->is_matched[k->index] && how != PART_OF) ||
            !are_alike(how, f, s, old, m->subjects[k->index]))
            continue;
        int64_t distance = llabs((int64_t)f->x - old->x) + llabs((int64_t)f->y - old->y) +
                           (f->severity != old->severity);
        best = distance < least ? old : best;
        least = NDL_MIN(least, distance);
    }
    if (best) {
        m->baseline->is_matched[best - m->baseline->findings] = true;
        f->is_in_baseline |= f->severity <= best->severity;
    }
    return best;
}

void ndl_baseline_match(ndl_baseline *baseline, ndl_found *const *lists, size_t list_count)
{
    size_t total = 0;
    for (size_t i = 0; i < list_count; i++)
        total += lists[i]->count;
    ndl_keyed *index = NDL_NEW(&baseline->arena, ndl_keyed, baseline->count);
    bool *is_paired = NDL_NEW(&baseline->arena, bool, total);
    matcher m = {baseline,
                 NDL_NEW(&baseline->arena, subject, baseline->count),
                 {index, (uint32_t)baseline->count}};
    baseline->is_matched = NDL_NEW(&baseline->arena, bool, baseline->count);
    if (baseline->arena.failed)
        return;
    for (uint32_t i = 0; i < baseline->count; i++) {
        index[i] = (ndl_keyed){key_of(&baseline->findings[i]), i};
        m.subjects[i] = subject_of(&baseline->findings[i]);
    }
    ndl_sort_keyed(index, baseline->count);
    for (likeness how = 0; how < LIKENESS_COUNT; how++) {
        bool *done = is_paired;
        for (size_t i = 0; i < list_count; i++)
            for (size_t k = 0; k < lists[i]->count; k++, done++)
                *done = *done || match(&m, how, &lists[i]->items[k].finding);
    }
}
