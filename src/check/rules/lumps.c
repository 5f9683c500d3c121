// Rules on lumps that ports accept and the original does not: where they lie, and their formats.
#include "assets/textures.h"
#include "base/reader.h"
#include "check/inspection.h"

#define FAMILY "Lumps for the original"

enum { FLAT_BYTES = 64 * 64 };

// NULL for the IWAD, or if there is none to compare with.
static const ndl_wad *pwad(const ndl_inspection *in, uint32_t index)
{
    const ndl_wad *wad = in->facts->wads[index], *iwad = ndl_stack_iwad(in->facts->stack);
    return iwad && wad != iwad ? wad : NULL;
}

static const ndl_lump *last_lump(const ndl_inspection *in, const char *name)
{
    return ndl_stack_find(in->facts->stack, NDL_NAMESPACE_GLOBAL, name);
}

// The original has one directory for all its files.
static bool comes_before(const ndl_inspection *in, const ndl_lump *a, const ndl_lump *b)
{
    uint32_t count;
    const ndl_wad *const *wad = ndl_stack_wads(in->facts->stack, &count);
    while (*wad != a->wad && *wad != b->wad)
        wad++;
    return a->wad == b->wad ? a->index < b->index : *wad == a->wad;
}

// It takes for flats, or sprites, whatever lies between the last marker of each name.
typedef struct lump_range {
    const ndl_lump *start, *end;
} lump_range;

static bool is_within(const ndl_inspection *in, lump_range range, const ndl_lump *lump)
{
    return comes_before(in, range.start, lump) && comes_before(in, lump, range.end);
}

// The first flat of the maps that the original cannot find. One that no option helps comes first.
static const ndl_lump *first_lost_flat(const ndl_inspection *in, lump_range range)
{
    const ndl_lump *lost = NULL;
    for (const ndl_map_check *m = in->maps; m < in->maps + in->map_count; m++) {
        const char *before[2] = {"", ""};
        for (uint32_t i = 0; m->map && 1U << m->target & ORIGINALS && i < 2 * m->map->sector_count;
             i++) {
            const char *name =
                i % 2 ? m->map->sectors[i / 2].ceiling_flat : m->map->sectors[i / 2].floor_flat;
            const ndl_lump *lump = strcmp(name, before[i % 2]) ? last_lump(in, name) : NULL;
            before[i % 2] = name;
            // The sky's flat is never drawn, and what is no flat at all has other rules.
            if (!lump || !strncmp(name, "F_SKY", 5) ||
                (lump->space != NDL_NAMESPACE_FLATS && lump->bytes.size != FLAT_BYTES) ||
                is_within(in, range, lump))
                continue;
            if (lump->space != NDL_NAMESPACE_FLATS)
                return lump;
            lost = lost ? lost : lump;
        }
    }
    return lost;
}

// Vanilla: R_InitFlats
static void flat_markers(ndl_inspection *in, uint32_t index)
{
    lump_range range = {last_lump(in, "F_START"), last_lump(in, "F_END")};
    if (index || !pwad(in, index) || !range.start || !range.end)
        return;
    const ndl_lump *lost = first_lost_flat(in, range);
    bool is_replaced = range.start->wad != ndl_stack_iwad(in->facts->stack);
    if (lost && lost->space != NDL_NAMESPACE_FLATS)
        ndl_flag_on(in, ndl_on_lump(lost), "the flat %s is outside F_START and F_END",
                    lost->name.text);
    else if (lost && comes_before(in, lost, range.start))
        ndl_flag_on(
            in, ndl_on_lump(range.start),
            "F_START hides the earlier files' flats, such as %s, unless it is loaded with -merge",
            lost->name.text);
    else if (lost)
        ndl_flag_on(in, ndl_at_most(NDL_SEVERITY_WARNING, ndl_on_lump(lost)),
                    "the flat %s is after the last F_END, and FF_END works only with -merge",
                    lost->name.text);
    else if (is_replaced && !in->map_count)
        ndl_flag_on(in, ndl_at_most(NDL_SEVERITY_WARNING, ndl_on_lump(range.start)),
                    "F_START hides the IWAD's flats, unless it is loaded with -merge");
}

static bool is_sprite(const ndl_lump *lump)
{
    return lump->space == NDL_NAMESPACE_SPRITES && lump->bytes.size;
}

static ndl_name letters_of(const ndl_lump *sprite)
{
    ndl_name letters = {0};
    memcpy(letters.text, sprite->name.text, 4);
    return letters;
}

// A sprite of the IWAD that nothing within the range has the first letters of, or NULL.
static const ndl_lump *first_lost_sprite(ndl_inspection *in, lump_range range)
{
    uint32_t count;
    const ndl_lump *const *sprites =
        ndl_stack_list(in->facts->stack, NDL_NAMESPACE_SPRITES, &count);
    ndl_name_index kept = ndl_name_index_create(&in->scratch, count);
    if (in->scratch.failed)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        if (is_within(in, range, sprites[i]))
            ndl_name_index_set(&kept, letters_of(sprites[i]), 0);
    for (uint32_t i = 0; i < count; i++)
        if (comes_before(in, sprites[i], range.start) &&
            ndl_name_index_get(&kept, letters_of(sprites[i])) == NDL_NONE)
            return sprites[i];
    return NULL;
}

// Vanilla: R_InitSpriteDefs
static void sprite_markers(ndl_inspection *in, uint32_t index)
{
    const ndl_wad *wad = pwad(in, index), *iwad = ndl_stack_iwad(in->facts->stack);
    lump_range range = {last_lump(in, "S_START"), last_lump(in, "S_END")};
    if (!wad || !range.start || !range.end)
        return;
    const ndl_lump *lost = range.start->wad == wad ? first_lost_sprite(in, range) : NULL;
    if (lost) {
        ndl_flag_on(
            in, ndl_on_lump(range.start),
            "S_START hides the earlier files' sprites, such as %s, unless it is loaded with -merge",
            lost->name.text);
        return;
    }
    // Every lump between the two is then taken for a sprite, by the first letters of its name.
    if (range.end->wad == wad && range.start->wad != wad) {
        ndl_flag_on(in, ndl_on_lump(range.end),
                    "S_END has no S_START of its own, and works only with -merge");
        return;
    }
    for (const ndl_lump *lump = wad->lumps; lump < wad->lumps + wad->lump_count; lump++) {
        bool is_loose = lump->space == NDL_NAMESPACE_GLOBAL && ndl_is_picture(lump);
        const ndl_lump *stock =
            is_sprite(lump) || is_loose ? ndl_wad_find(iwad, lump->name.text) : NULL;
        bool replaces = stock && is_sprite(stock) && is_within(in, range, stock);
        if (replaces || (is_sprite(lump) && comes_before(in, range.end, lump))) {
            ndl_flag_on(in, ndl_on_lump(lump), "the sprite %s %s", lump->name.text,
                        is_loose ? "is outside S_START and S_END" : "works only with -merge");
            return;
        }
    }
}

// ---- Formats ----

// What a lump is, by its signature, if the original cannot read that. Otherwise NULL.
static const char *foreign_format(ndl_bytes bytes)
{
    static const struct {
        const char *signature, *name;
    } formats[] = {{"\x89PNG", "a PNG"},
                   {"\xFF\xD8\xFF", "a JPEG"},
                   {"GIF8", "a GIF"},
                   {"OggS", "an Ogg file"},
                   {"fLaC", "a FLAC file"},
                   {"RIFF", "a WAV or other RIFF file"},
                   {"ID3", "an MP3"},
                   {"IMPM", "a tracker module"},
                   {"Extended Module", "a tracker module"}};
    for (size_t i = 0; i < NDL_COUNT(formats); i++)
        if (ndl_starts_with(bytes, formats[i].signature, strlen(formats[i].signature)))
            return formats[i].name;
    return NULL;
}

static const char *format_or(const ndl_lump *lump, const char *otherwise)
{
    const char *name = foreign_format(lump->bytes);
    return name ? name : otherwise;
}

static bool is_music(ndl_bytes bytes)
{
    return ndl_starts_with(bytes, "MUS\x1A", 4) || ndl_starts_with(bytes, "MThd", 4);
}

// Format 3, a rate, and a count of samples that the lump has room for.
static bool is_sound(ndl_bytes bytes)
{
    enum { HEADER_SIZE = 8 };
    return bytes.size >= HEADER_SIZE && ndl_u16_at(bytes.data) == 3 &&
           ndl_u32_at(bytes.data + 4) <= bytes.size - HEADER_SIZE;
}

static void check_picture(ndl_inspection *in, const ndl_lump *lump, const ndl_lump *stock,
                          ndl_blame blame)
{
    enum { PALETTES_BYTES = 14 * 768, COLORMAP_BYTES = 33 * 256 };
    size_t least = ndl_name_is(lump->name, "PLAYPAL")    ? PALETTES_BYTES
                   : ndl_name_is(lump->name, "COLORMAP") ? COLORMAP_BYTES
                                                         : 0;
    bool is_flat = lump->space == NDL_NAMESPACE_FLATS;
    // Textures' patches have a rule of their own. Heretic's screens are bare pixels.
    bool is_shown = is_sprite(lump) || (stock && stock->space == NDL_NAMESPACE_GLOBAL &&
                                        lump->space == NDL_NAMESPACE_GLOBAL);
    bool was_picture = is_sprite(lump) || (stock && ndl_is_picture(stock));
    if (stock && lump->bytes.size < NDL_MIN(least, stock->bytes.size))
        ndl_flag_on(in, blame, "%s has %zu bytes, and the game reads %zu", lump->name.text,
                    lump->bytes.size, least);
    else if (is_flat && lump->bytes.size &&
             (foreign_format(lump->bytes) || lump->bytes.size < FLAT_BYTES))
        ndl_flag_on(in, ndl_at_most(NDL_SEVERITY_WARNING, blame), "the flat %s is %s",
                    lump->name.text, format_or(lump, "under 4,096 bytes"));
    else if (is_shown &&
             (was_picture ? !ndl_is_picture(lump) : ndl_starts_with(lump->bytes, "\x89PNG", 4)))
        ndl_flag_on(in, blame, "the picture %s is %s", lump->name.text,
                    format_or(lump, "not in the game's format"));
}

// A lump that replaces one of the IWAD's must be of the same kind. A stub is a way to ask for
// silence.
static void check_formats(ndl_inspection *in, uint32_t index)
{
    enum { LARGEST_STUB = 16 };
    const ndl_wad *wad = in->facts->wads[index], *iwad = ndl_stack_iwad(in->facts->stack);
    ndl_name_index names = ndl_name_index_create(&in->scratch, iwad ? iwad->lump_count : 0);
    for (uint32_t i = 0; iwad && wad != iwad && i < iwad->lump_count && !in->scratch.failed; i++)
        ndl_name_index_set(&names, iwad->lumps[i].name, i);
    for (const ndl_lump *lump = wad->lumps;
         lump < wad->lumps + wad->lump_count && wad != iwad && !in->scratch.failed; lump++) {
        if (lump->is_marker || lump->map || last_lump(in, lump->name.text) != lump)
            continue;
        uint32_t number = ndl_name_index_get(&names, lump->name);
        const ndl_lump *stock = iwad && number != NDL_NONE ? &iwad->lumps[number] : NULL;
        const char *name = lump->name.text;
        bool is_loose = lump->space == NDL_NAMESPACE_GLOBAL;
        ndl_blame blame = ndl_caused_by(ndl_hash_of_name(format_or(lump, "")), ndl_on_lump(lump));
        if (stock ? is_music(stock->bytes)
                  : is_loose && (!strncmp(name, "D_", 2) || !strncmp(name, "MUS_", 4))) {
            if (!is_music(lump->bytes) && lump->bytes.size > LARGEST_STUB)
                ndl_flag_on(in, ndl_under("music-format", blame), "the music %s is %s", name,
                            format_or(lump, "neither MUS nor MIDI"));
        } else if (stock ? is_sound(stock->bytes) && !ndl_is_picture(stock) &&
                               stock->space == NDL_NAMESPACE_GLOBAL
                         : is_loose && !strncmp(name, "DS", 2) && foreign_format(lump->bytes) &&
                               !ndl_starts_with(lump->bytes, "\x89PNG", 4)) {
            if (!is_sound(lump->bytes) && lump->bytes.size > LARGEST_STUB)
                ndl_flag_on(in, ndl_under("sound-format", blame), "the sound %s is %s", name,
                            format_or(lump, "not in the game's format"));
        } else {
            check_picture(in, lump, stock, blame);
        }
    }
}

const ndl_rule_row ndl_lump_rules[] = {
    {RULE("flat-markers", ERROR, ORIGINALS,
          "A flat in use is not between the last F_START and the last F_END.",
          "The game crashes, or draws another lump.", "Put new flats between FF_START and F_END."),
     EACH(FILE, flat_markers), BY_EXAMPLE},
    {RULE("sprite-markers", WARNING, ORIGINALS, "A PWAD has some sprites, but not a whole set.",
          "Loaded with -file, the game stops or draws rubbish.",
          "Tell players to use -merge, or put every sprite between S_START and S_END."),
     EACH(FILE, sprite_markers), BY_EXAMPLE},
    {RULE("picture-format", ERROR, ORIGINALS,
          "A picture, sprite, flat or palette is not in the game's format.",
          "The game crashes, or draws rubbish.", "Convert it in a lump editor."),
     EACH(FILE, check_formats)},
    {RULE("music-format", WARNING, ORIGINALS, "Music is neither MUS nor MIDI.", "It is not played.",
          "Convert it, or change the target.")},
    {RULE("sound-format", WARNING, ORIGINALS, "A sound is not in the game's format.",
          "It is silent, or only noise.", "Convert it in a lump editor.")},
    END_OF_RULES,
};
