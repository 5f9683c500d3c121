#include "assets/language.h"

#include "assets/map_info/reader.h"
#include "base/error.h"
#include "base/text.h"
#include "base/writer.h"
#include "defs/defs.h"

// A heading is a list of languages in square brackets. `first` is its first word.
static bool read_heading(ndl_info_reader *r, ndl_token first)
{
    static const char *const english[] = {"en", "enu", "eng", "default"};
    bool is_english = false;
    for (ndl_token word = first; word.kind == NDL_TOKEN_WORD; word = ndl_info_take(r)) {
        const char *start = word.text + strspn(word.text, ";[");
        char code[16] = {0};
        memcpy(code, start, NDL_MIN(strcspn(start, "]"), sizeof code - 1));
        for (size_t i = 0; i < NDL_COUNT(english); i++)
            is_english |= ndl_equal_ignoring_case(code, english[i]);
        if (strchr(start, ']'))
            break;
    }
    return is_english;
}

// Adjacent strings are joined. Blasphemer marks what it has not named yet with "noname".
static void read_entry(ndl_info_reader *r, const char *key, bool is_wanted)
{
    ndl_writer text = {0};
    while (r->token.kind == NDL_TOKEN_STRING)
        ndl_write_text(&text, ndl_info_take(r).text);
    is_wanted &= text.size > 0;
    ndl_write_bytes(&text, "", 1);
    if (text.failed || (is_wanted && strcmp((char *)text.data, "noname") != 0 &&
                        !ndl_defs_set_text(r->texts, NDL_TEXT_NAMED, key, (char *)text.data)))
        r->owned->arena.failed = true;
    ndl_writer_free(&text);
}

static void read_language(ndl_info_reader *r)
{
    bool is_english = false, is_for_another_game = false;
    while (r->token.kind) {
        ndl_token token = ndl_info_take(r);
        const char *word = token.text + strspn(token.text, ";");
        if (token.kind != NDL_TOKEN_WORD)
            continue;
        if (*word == '[')
            is_english = read_heading(r, token);
        else if (ndl_info_accept(r, '='))
            read_entry(r, word, is_english && !is_for_another_game);
        is_for_another_game = *word == '$' && !ndl_equal_ignoring_case(word, "$ifgame(heretic)");
    }
}

ndl_status ndl_read_language(const ndl_stack *stack, ndl_defs *defs, ndl_error *err)
{
    ndl_owned_campaign tokens = {0};
    uint32_t count;
    const ndl_wad *const *wads = ndl_stack_wads(stack, &count);
    for (uint32_t w = 0; w < count; w++)
        for (uint32_t i = 0; i < wads[w]->lump_count; i++)
            if (!strcmp(wads[w]->lumps[i].name.text, "LANGUAGE"))
                ndl_info_read((ndl_info_reader){.owned = &tokens, .texts = defs},
                              &wads[w]->lumps[i], read_language);
    bool failed = tokens.arena.failed;
    ndl_arena_free(&tokens.arena);
    return failed ? ndl_out_of_memory(err) : NDL_OK;
}
