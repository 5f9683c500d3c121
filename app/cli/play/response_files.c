#include "cli/play/response_files.h"

#include <stdlib.h>
#include <string.h>

#include "nodeline/file.h"

enum { MOST_BYTES = 1 << 20, MOST_DEPTH = 4, MOST_WORDS = 10000 };

#define WHITE_SPACE " \t\n\v\f\x1A" // DOS editors end a file with the last.

static bool add_argument(cli_words *out, const char *word, int depth);

// Takes the quotes out of the word at `*text`, ends it with a NUL and moves past it. Backslashes
// stay, for Windows' paths. False if a quote is still open at the end of its line.
static bool cut_word(char **text)
{
    char *in = *text, *kept = in;
    bool is_quoted = false;
    for (; *in && *in != '\n' && (is_quoted || !strchr(WHITE_SPACE, *in)); in++) {
        is_quoted ^= *in == '"';
        if (*in != '"')
            *kept++ = *in;
    }
    *text = in + (*in != 0);
    *kept = 0;
    return !is_quoted;
}

static bool add_file(cli_words *out, const char *name, int depth)
{
    static const char *const extensions[] = {".rsp", NULL};
    char found[4096];
    const char *path = ndl_find_file(name, extensions, found, sizeof found);
    if (depth == MOST_DEPTH)
        return !cli_fail("%s: response files may be nested %d deep at most", path, MOST_DEPTH);
    ndl_buffer file;
    ndl_error err;
    if (ndl_text_file_read(path, MOST_BYTES, &file, &err))
        return !cli_report(&err);
    char *copy = calloc(file.size + 1, 1);
    bool ok = copy || !cli_fail("out of memory");
    if (copy && file.size)
        memcpy(copy, file.data, file.size);
    for (char *text = copy; ok && text && *(text += strspn(text, WHITE_SPACE));) {
        const char *word = text;
        ok = cut_word(&text) ? add_argument(out, word, depth + 1)
                             : !cli_fail("%s: the quote round '%s' is never closed", path, word);
    }
    free(copy);
    ndl_buffer_free(&file);
    return ok;
}

static bool add_argument(cli_words *out, const char *word, int depth)
{
    // What follows one of these is free text, or a path that is given exactly.
    static const char *const literal[] = {"password", "name",    "record",
                                          "config",   "savedir", "save"};
    const char *last = out->count ? out->words[out->count - 1] : "";
    bool is_literal = false;
    for (size_t i = 0; i < CLI_COUNT(literal) && *last == '-'; i++)
        is_literal |= !strcmp(last + strspn(last, "-"), literal[i]);
    if (word[0] == '@' && word[1] && !is_literal)
        return add_file(out, word + 1, depth);
    if (out->count == MOST_WORDS)
        return !cli_fail("there are more than %d arguments", MOST_WORDS);
    return (out->words[out->count++] = strdup(word)) || !cli_fail("out of memory");
}

bool cli_expand_arguments(int argc, char **argv, cli_words *out)
{
    *out = (cli_words){calloc(MOST_WORDS, sizeof *out->words), 0};
    bool ok = out->words || !cli_fail("out of memory");
    for (int i = 0; i < argc && ok; i++)
        ok = add_argument(out, argv[i], 0);
    return ok;
}

void cli_words_free(cli_words *words)
{
    for (size_t i = 0; i < words->count; i++)
        free(words->words[i]);
    free(words->words);
}
