// The small WAD that PrBoom+ and its heirs put after a demo. Its CMDLINE lump has a command line.
#include <stdio.h>

#include "base/text.h"
#include "game/demo_format.h"

enum { HEADER_SIZE = 12, ENTRY_SIZE = 16, AT_NAME = 8 };

static ndl_bytes find_command_line(ndl_bytes wad)
{
    if (!ndl_starts_with(wad, "PWAD", 4) || wad.size < HEADER_SIZE)
        return (ndl_bytes){0};
    uint32_t count = ndl_u32_at(wad.data + 4);
    for (uint64_t at = ndl_u32_at(wad.data + 8); count-- && at + ENTRY_SIZE <= wad.size;
         at += ENTRY_SIZE) {
        uint32_t start = ndl_u32_at(wad.data + at), size = ndl_u32_at(wad.data + at + 4);
        if (ndl_name_is(ndl_name_of((const char *)wad.data + at + AT_NAME), "CMDLINE") &&
            (uint64_t)start + size <= wad.size)
            return (ndl_bytes){wad.data + start, size};
    }
    return (ndl_bytes){0};
}

// Takes the first word off the line. It is empty at the end. Quotes hold blanks together.
static ndl_bytes next_word(ndl_bytes *line)
{
    size_t start = 0;
    while (start < line->size && (line->data[start] <= ' ' || line->data[start] == '"'))
        start++;
    bool is_quoted = start && line->data[start - 1] == '"';
    size_t end = start;
    while (end < line->size && line->data[end] != '"' && line->data[end] > (is_quoted ? 0 : ' '))
        end++;
    if (start == end)
        return (ndl_bytes){0};
    ndl_bytes word = {line->data + start, end - start};
    end += end < line->size;
    *line = (ndl_bytes){line->data + end, line->size - end};
    return word;
}

// Leaves the line after the flag.
static bool skip_to(ndl_bytes *line, const char *flag)
{
    for (ndl_bytes word; (word = next_word(line)).size;) {
        if (word.size == strlen(flag) && ndl_starts_with(word, flag, word.size))
            return true;
    }
    return false;
}

bool ndl_demo_footer_word(const ndl_demo *demo, const char *flag, uint32_t nth, char *out,
                          size_t size)
{
    ndl_bytes line = demo->command_line, word;
    if (!skip_to(&line, flag))
        return false;
    do {
        word = next_word(&line);
        if (!word.size || word.data[0] == '-')
            return false;
    } while (nth--);
    size_t start = word.size;
    while (start && !strchr("/\\:", word.data[start - 1]))
        start--;
    return size &&
           snprintf(out, size, "%.*s", (int)(word.size - start), (const char *)word.data + start) <
               (int64_t)size &&
           *out;
}

static bool has_flag(ndl_bytes line, const char *flag)
{
    return skip_to(&line, flag);
}

// The footer can only choose among the rules that the header leaves open.
void ndl_read_demo_footer(ndl_bytes rest, ndl_demo *demo)
{
    while (rest.size && !ndl_starts_with(rest, "PWAD", 4))
        rest = (ndl_bytes){rest.data + 1, rest.size - 1};
    demo->command_line = find_command_line(rest);
    demo->rules.solo_net = has_flag(demo->command_line, "-solo-net");
    demo->rules.coop_spawns = has_flag(demo->command_line, "-coop_spawns");
    char word[16];
    ndl_complevel level = ndl_demo_footer_word(demo, "-complevel", 0, word, sizeof word)
                              ? ndl_complevel_named(word)
                              : NDL_COMPLEVEL_AUTO;
    if (demo->rules.complevel <= NDL_COMPLEVEL_FINAL && level >= NDL_COMPLEVEL_DOOM2 &&
        level <= NDL_COMPLEVEL_FINAL)
        demo->rules.complevel = level;
}

void ndl_write_demo_footer(ndl_writer *w, const ndl_rules *rules)
{
    if (!rules->solo_net && !rules->coop_spawns)
        return;
    char line[64];
    int size = snprintf(line, sizeof line, "%s%s", rules->solo_net ? "-solo-net " : "",
                        rules->coop_spawns ? "-coop_spawns " : "");
    ndl_write_text(w, "PWAD");
    ndl_write_32(w, 1);
    ndl_write_32(w, HEADER_SIZE + size);
    ndl_write_text(w, line);
    ndl_write_32(w, HEADER_SIZE);
    ndl_write_32(w, size);
    ndl_write_bytes(w, "CMDLINE", NDL_NAME_LENGTH);
}
