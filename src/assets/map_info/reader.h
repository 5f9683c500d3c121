// The tokens of UMAPINFO and MUSINFO, and the campaign that they are read into.
#ifndef NDL_ASSETS_MAP_INFO_READER_H
#define NDL_ASSETS_MAP_INFO_READER_H

#include "base/memory.h"
#include "base/name_index.h"
#include "nodeline/map_info.h"

typedef struct ndl_owned_campaign {
    ndl_campaign campaign;
    ndl_arena arena; // Its `failed` stands for the growing arrays too.
    ndl_campaign_map *maps;
    ndl_campaign_song *songs;
    size_t map_capacity, song_capacity;
    ndl_campaign_episode episodes[NDL_MAX_EPISODES];
} ndl_owned_campaign;

typedef enum ndl_token_kind {
    NDL_TOKEN_END,
    NDL_TOKEN_WORD,   // An identifier or a number.
    NDL_TOKEN_STRING, // Without its quotes and escapes.
    NDL_TOKEN_MARK,   // One of { } = ,
} ndl_token_kind;

typedef struct ndl_token {
    ndl_token_kind kind;
    const char *text; // In the campaign's arena.
    uint32_t line;
} ndl_token;

typedef struct ndl_info_reader {
    ndl_owned_campaign *owned;
    const ndl_lump *lump;
    ndl_edition edition;
    ndl_listener on_warning;
    uint32_t warning_count;
    const char *at;
    uint32_t line;
    ndl_token token; // The next.
    ndl_defs *texts; // For LANGUAGE.
} ndl_info_reader;

// ---- tokens.c ----

// Returns the token that was next.
ndl_token ndl_info_take(ndl_info_reader *r);

// Takes the next token if it is that mark.
bool ndl_info_accept(ndl_info_reader *r, char mark);

// Whether it is that word, in any case.
bool ndl_token_is(ndl_token token, const char *word);

bool ndl_token_number(ndl_token token, int32_t *number);

void ndl_info_warn(ndl_info_reader *r, uint32_t line, const char *format, ...) NDL_PRINTF(3, 4);

// ---- load.c ----

void ndl_info_read(ndl_info_reader r, const ndl_lump *lump, void (*read)(ndl_info_reader *));

// ---- umapinfo.c ----

void ndl_read_umapinfo(ndl_info_reader *r);

// ---- actor_names.c ----

// 0 if there is none.
uint32_t ndl_actor_named(const char *name);

#endif
