// Shrink and implode, against packers written here. Info-ZIP's unzip vouches for those packers.
#include <glob.h>

#include "base/hash.h"
#include "base/memory.h"
#include "wad/wad_files.h"
#include "wad/zip/legacy.h"

typedef struct bit_writer {
    ndl_writer bytes;
    uint32_t used; // Bits of the last byte, or 0 if it is full.
} bit_writer;

static void put_bits(bit_writer *w, uint32_t value, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++, w->used = (w->used + 1) % 8) {
        if (!w->used)
            ndl_write_8(&w->bytes, 0);
        w->bytes.data[w->bytes.size - 1] |= (uint8_t)((value >> i & 1) << w->used);
    }
}

// Zeros first, then noise from a small alphabet, with long runs and far repeats.
static ndl_bytes sample(size_t size)
{
    ndl_writer out = {0};
    uint64_t seed = 200000;
    ndl_write_32(&out, 0);
    while (out.size < size) {
        uint32_t kind = ndl_random_below(&seed, 200);
        size_t back = 1 + (kind ? ndl_random_below(&seed, (uint32_t)NDL_MIN(out.size, 8000)) : 0);
        for (uint32_t left = kind < 2 ? ndl_random_below(&seed, 400) : 0; left > 0; left--)
            ndl_write_8(&out, out.data[out.size - back]);
        ndl_write_8(&out, 240 + ndl_random_below(&seed, 24));
    }
    return kept_bytes(&out);
}

// ---- Shrinking ----

enum { CODES = 8192, ESCAPE = 256, FREE = -1 };

typedef struct shrinker {
    bit_writer out;
    uint32_t width;
    int parent[CODES];
    uint8_t byte[CODES];
    uint16_t child[CODES][256];
    int next, freeings;
} shrinker;

static void put_code(shrinker *s, uint32_t code)
{
    for (; code >> s->width; s->width++) {
        put_bits(&s->out, ESCAPE, s->width);
        put_bits(&s->out, 1, s->width);
    }
    put_bits(&s->out, code, s->width);
}

static void drop_leaves(shrinker *s)
{
    put_code(s, ESCAPE);
    put_code(s, 2);
    bool inner[CODES] = {false};
    for (int code = ESCAPE + 1; code < CODES; code++)
        inner[s->parent[code]] = true;
    for (int code = CODES - 1; code > ESCAPE; code--) {
        if (inner[code])
            continue;
        s->child[s->parent[code]][s->byte[code]] = 0;
        s->parent[code] = FREE;
        s->next = code;
    }
    s->freeings++;
}

static ndl_bytes shrink(ndl_bytes bytes, int *freeings)
{
    shrinker *s = calloc(1, sizeof *s);
    require(s);
    s->width = 9;
    s->next = ESCAPE + 1;
    for (int code = 0; code < CODES; code++)
        s->parent[code] = FREE;
    int phrase = bytes.data[0];
    for (const uint8_t *c = bytes.data + 1; c < bytes.data + bytes.size; c++) {
        if (s->child[phrase][*c]) {
            phrase = s->child[phrase][*c];
            continue;
        }
        put_code(s, (uint32_t)phrase);
        if (s->next == CODES)
            drop_leaves(s);
        s->parent[s->next] = phrase;
        s->byte[s->next] = *c;
        s->child[phrase][*c] = (uint16_t)s->next;
        while (s->next < CODES && s->parent[s->next] != FREE)
            s->next++;
        phrase = *c;
    }
    put_code(s, (uint32_t)phrase);
    *freeings = s->freeings;
    ndl_bytes packed = kept_bytes(&s->out.bytes);
    free(s);
    return packed;
}

// ---- Imploding ----

// In an alphabet of 2^bits, the last quarter has short codes and the first half long ones.
static uint32_t code_length(uint32_t symbol, uint32_t bits)
{
    uint32_t quarter = symbol >> (bits - 2);
    return quarter < 2 ? bits + 1 : quarter == 2 ? bits : bits - 1;
}

static void put_tree(bit_writer *w, uint32_t bits)
{
    put_bits(w, (1U << bits) / 16 - 1, 8);
    for (uint32_t symbol = 0; symbol < 1U << bits; symbol += 16)
        put_bits(w, 15 << 4 | (code_length(symbol, bits) - 1), 8);
}

// As the specification has it: a code is the sum of the shares of those sorted after it.
static void put_symbol(bit_writer *w, uint32_t symbol, uint32_t bits)
{
    uint32_t length = code_length(symbol, bits), code = 0;
    for (uint32_t other = 0; other < 1U << bits; other++)
        if (code_length(other, bits) > length ||
            (code_length(other, bits) == length && other > symbol))
            code += 1U << (16 - code_length(other, bits));
    for (uint32_t i = 0; i < length; i++)
        put_bits(w, code >> (15 - i), 1);
}

// Bytes before the start count as zeros.
static uint32_t longest_match(ndl_bytes bytes, size_t at, uint32_t window, uint32_t most,
                              uint32_t *distance)
{
    uint32_t best = 0;
    for (uint32_t back = window; back > 0; back--) {
        uint32_t n = 0;
        while (n < most && at + n < bytes.size &&
               bytes.data[at + n] == (at + n >= back ? bytes.data[at + n - back] : 0))
            n++;
        if (n > best) {
            best = n;
            *distance = back - 1;
        }
    }
    return best;
}

static ndl_bytes implode(ndl_bytes bytes, ndl_implode_variant variant)
{
    bit_writer w = {0};
    if (variant.coded_literals)
        put_tree(&w, 8);
    put_tree(&w, 6);
    put_tree(&w, 6);
    uint32_t low_bits = variant.large_window ? 7 : 6, least = variant.coded_literals ? 3 : 2;
    for (size_t at = 0; at < bytes.size;) {
        uint32_t distance = 0;
        uint32_t length = longest_match(bytes, at, 64U << low_bits, least + 63 + 255, &distance);
        put_bits(&w, length < least, 1);
        if (length < least) {
            (variant.coded_literals ? put_symbol : put_bits)(&w, bytes.data[at++], 8);
            continue;
        }
        put_bits(&w, distance, low_bits);
        put_symbol(&w, distance >> low_bits, 6);
        put_symbol(&w, NDL_MIN(length - least, 63), 6);
        if (length - least >= 63)
            put_bits(&w, length - least - 63, 8);
        at += length;
    }
    return kept_bytes(&w.bytes);
}

// ---- Tests ----

enum { METHOD_COUNT = 5 };

// Shrinking, then the four kinds of imploding.
static zip_item packed_sample(int method, size_t size)
{
    zip_item item = {.name = "sample", .bytes = sample(size), .method = ZIP_SHRUNK};
    if (method == 0) {
        int freeings;
        item.packed = shrink(item.bytes, &freeings);
        require(size < 80000 || freeings >= 3);
        return item;
    }
    ndl_implode_variant variant = {.large_window = method & 1, .coded_literals = method & 2};
    item.method = ZIP_IMPLODED;
    item.flags = (uint16_t)(variant.large_window << 1 | variant.coded_literals << 2);
    item.packed = implode(item.bytes, variant);
    return item;
}

// The shrunk member stops before its fourth freeing. There unzip, unlike the specification and
// 7-Zip, keeps the leaves above the code that was added last.
static ndl_bytes zip_of_every_method(void)
{
    static const char *const names[METHOD_COUNT] = {"a", "b", "c", "d", "e"};
    static ndl_bytes file;
    zip_item items[METHOD_COUNT];
    for (int method = 0; method < METHOD_COUNT && !file.data; method++) {
        items[method] = packed_sample(method, method ? 10000 : 80000);
        items[method].name = names[method];
    }
    return file = file.data ? file : zip_of(items, METHOD_COUNT);
}

static void expect_all_members_to_expand(const char *path, ndl_bytes file)
{
    ndl_zip *zip;
    ndl_error err;
    assert_ok(ndl_zip_parse(path, file, &zip, &err));
    uint32_t count;
    const ndl_zip_member *members = ndl_zip_members(zip, &count);
    assert_true(count > 0);
    for (uint32_t i = 0; i < count; i++) {
        ndl_buffer bytes;
        assert_ok(ndl_zip_read(zip, i, UINT32_MAX, &bytes, &err));
        assert_int_equal(bytes.size, members[i].size);
        ndl_buffer_free(&bytes);
    }
    ndl_zip_close(zip);
}

TEST(shrunk_members_and_all_four_kinds_of_imploded_ones_expand)
{
    need_zips();
    expect_all_members_to_expand("old.zip", zip_of_every_method());
}

TEST(unzip_accepts_what_the_packers_here_write)
{
    if (run_program((const char *[]){"sh", "-c", "unzip -v | grep -q UNSHRINK", NULL}).status) {
        print_message("skipped: no unzip that unshrinks\n");
        skip();
    }
    const char *path = save_bytes("old.zip", zip_of_every_method());
    assert_contains(run_program((const char *[]){"unzip", "-t", path, NULL}).out, "No errors");
}

TEST(every_member_of_real_zips_expands)
{
    need_zips();
    shared_path("corpus");
    glob_t found;
    require(glob(source_path("../shared/corpus/*/*.zip"), 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        ndl_buffer file = read_file(found.gl_pathv[i]);
        expect_all_members_to_expand(found.gl_pathv[i], ndl_buffer_bytes(file));
        ndl_buffer_free(&file);
    }
    globfree(&found);
}

static bool expands_rightly(const zip_item *item, ndl_bytes packed)
{
    ndl_buffer out = {malloc(item->bytes.size), item->bytes.size};
    require(out.data);
    ndl_implode_variant variant = {item->flags & 2, item->flags & 4};
    bool right = (item->method == ZIP_SHRUNK ? ndl_unshrink(packed, out)
                                             : ndl_explode(packed, variant, out)) &&
                 !memcmp(out.data, item->bytes.data, out.size);
    free(out.data);
    return right;
}

TEST(shrunk_data_expands_after_many_freeings)
{
    zip_item item = packed_sample(0, 200000);
    assert_true(expands_rightly(&item, item.packed));
}

TEST(data_cut_at_any_byte_fails_and_a_changed_byte_does_no_harm)
{
    for (int method = 0; method < METHOD_COUNT; method++) {
        zip_item item = packed_sample(method, 900);
        assert_true(expands_rightly(&item, item.packed));
        uint8_t *bytes = (uint8_t *)item.packed.data;
        size_t unnoticed = 0;
        for (size_t i = 0; i < item.packed.size; i++) {
            assert_false(expands_rightly(&item, (ndl_bytes){bytes, i}));
            bytes[i] ^= 0xA5;
            unnoticed += expands_rightly(&item, item.packed);
            bytes[i] ^= 0xA5;
        }
        assert_true(unnoticed < item.packed.size / 10);
    }
}

static bool unshrinks(const uint16_t *codes, size_t count, size_t repeats, size_t size)
{
    bit_writer w = {0};
    for (size_t i = 0; i < count * repeats; i++)
        put_bits(&w, codes[i % count], 9);
    uint8_t out[1000];
    return ndl_unshrink(kept_bytes(&w.bytes), (ndl_buffer){out, size});
}

TEST(a_phrase_that_is_its_own_parent_and_endless_freeing_are_refused)
{
    const uint16_t loop[] = {'a', 'b', 257, ESCAPE, 2, 'c', 257}, freeing[] = {'a', ESCAPE, 2};
    assert_true(unshrinks(loop, NDL_COUNT(loop), 1, 5));
    assert_false(unshrinks(loop, NDL_COUNT(loop), 1, 1000));
    assert_true(unshrinks(freeing, NDL_COUNT(freeing), 10, 10));
    assert_false(unshrinks(freeing, NDL_COUNT(freeing), 1000, 1000));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shrunk_members_and_all_four_kinds_of_imploded_ones_expand),
        cmocka_unit_test(unzip_accepts_what_the_packers_here_write),
        cmocka_unit_test(every_member_of_real_zips_expands),
        cmocka_unit_test(shrunk_data_expands_after_many_freeings),
        cmocka_unit_test(data_cut_at_any_byte_fails_and_a_changed_byte_does_no_harm),
        cmocka_unit_test(a_phrase_that_is_its_own_parent_and_endless_freeing_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
