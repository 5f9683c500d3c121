// Finding loop points among a file's tags, which libsndfile does not pass on.
#include "base/memory.h"
#include "base/reader.h"
#include "base/text.h"
#include "nodeline/audio.h"

enum { LONGEST_VALUE = 23 };

// Moves `at` past the word, in any case, if it is there.
static bool skip_word(ndl_bytes file, size_t *at, const char *word)
{
    size_t end = *at;
    for (; *word; word++, end++)
        if (end >= file.size || ndl_upper((char)file.data[end]) != *word)
            return false;
    *at = end;
    return true;
}

// A count of frames or, with a colon or a point, a time such as 1:02.5.
static uint64_t frames_of(const uint8_t *text, size_t size, uint32_t rate)
{
    double total = 0, part = 0, scale = 0;
    bool is_time = false;
    for (size_t i = 0; i < NDL_MIN(size, LONGEST_VALUE); i++) {
        if (ndl_is_digit((char)text[i])) {
            part = scale > 0 ? part + (text[i] - '0') * scale : part * 10 + (text[i] - '0');
            scale /= 10;
        } else if (text[i] == ':') {
            total = 60 * (total + part);
            part = 0;
        } else if (text[i] == '.') {
            scale = 0.1;
        } else {
            break;
        }
        is_time |= !ndl_is_digit((char)text[i]);
    }
    return (uint64_t)NDL_MIN((total + part) * (is_time ? rate : 1) + 0.5, 1e15);
}

// A Vorbis comment is its length, then NAME=VALUE. In ID3 a NUL parts them, and nothing that
// follows the value is a digit.
static uint64_t value_of(ndl_bytes file, size_t name, size_t end, uint32_t rate)
{
    if (end >= file.size || (file.data[end] != '=' && file.data[end] != 0))
        return 0;
    size_t size = file.size - end - 1, stated = name >= 4 ? ndl_u32_at(file.data + name - 4) : 0;
    if (file.data[end] == '=')
        size = stated > end - name ? NDL_MIN(size, stated - (end - name) - 1) : 0;
    return frames_of(file.data + end + 1, size, rate);
}

ndl_loop_points ndl_loop_points_of(ndl_bytes file, uint32_t rate, uint64_t length)
{
    enum { START, END, LENGTH, KINDS };
    static const char *const words[KINDS] = {"START", "END", "LENGTH"};
    uint64_t values[KINDS] = {0};
    for (size_t name = 0; name < file.size; name++) {
        size_t at = name;
        if (!skip_word(file, &at, "LOOP"))
            continue;
        at += at < file.size && (file.data[at] == '_' || file.data[at] == '-');
        for (size_t kind = 0; kind < KINDS; kind++)
            if (!values[kind] && skip_word(file, &at, words[kind]))
                values[kind] = value_of(file, name, at, rate);
    }
    uint64_t end = values[END]      ? values[END]
                   : values[LENGTH] ? values[START] + values[LENGTH]
                                    : length;
    end = NDL_MIN(end, length);
    return values[START] < end ? (ndl_loop_points){values[START], end}
                               : (ndl_loop_points){0, length};
}
