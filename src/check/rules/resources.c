// Rules on the textures, animations and sprites that the game prepares as it starts.
#include "assets/textures.h"
#include "base/reader.h"
#include "check/inspection.h"
#include "nodeline/patches.h"

#define FAMILY "Resources"

enum {
    MOST_COMPOSITE_BYTES = 65536,
    MOST_SPRITE_FRAMES = 29,
    ALL_ROTATIONS = 0x1FE, // Bit 0 is for the picture that serves every direction.
    MOST_HEXEN_ANIMATIONS = 20,
    MOST_HEXEN_FRAMES = 96,
};

// Each check of the lists runs for the WAD that has the last word on them.
static bool owns(const ndl_inspection *in, uint32_t index, const char *name)
{
    const ndl_lump *lump = ndl_stack_find(in->facts->stack, NDL_NAMESPACE_GLOBAL, name);
    return in->facts->assets && lump && lump->wad == in->facts->wads[index];
}

// With another game's IWAD, nothing is where a PWAD expects it.
static bool has_right_iwad(const ndl_inspection *in)
{
    ndl_target game = ndl_is_original(in) ? in->target : NDL_TARGET_VANILLA;
    return in->facts->assets && in->facts->iwad_game == game;
}

static bool is_png(const ndl_lump *lump)
{
    return lump->bytes.size > 4 && !memcmp(lump->bytes.data, "\x89PNG", 4);
}

static const ndl_lump *last_of_name(const ndl_inspection *in, const ndl_texture_patch *patch)
{
    return ndl_stack_find(in->facts->stack, NDL_NAMESPACE_GLOBAL, patch->name.text);
}

static bool patches_are_sound(ndl_inspection *in, uint32_t number, const ndl_texture *texture)
{
    ndl_blame blame = ndl_on(NDL_OBJECT_TEXTURE, number);
    blame.most = ndl_warning_if(in->target == NDL_TARGET_UDMF);
    for (uint32_t i = 0; i < texture->patch_count; i++) {
        const ndl_texture_patch *patch = &texture->patches[i];
        // The original takes the last lump of the name, even if that is a flat.
        const ndl_lump *last =
            patch->lump && ndl_is_original(in) ? last_of_name(in, patch) : patch->lump;
        if (last && last == patch->lump && ndl_is_picture(last))
            continue;
        if (last != patch->lump)
            ndl_flag_on(in, ndl_under("bad-patch", blame),
                        "texture %s needs the patch %s, which a later flat of that name hides",
                        texture->name.text, patch->name.text);
        else if (!patch->lump)
            ndl_flag_on(in, ndl_under("missing-patch", blame),
                        "texture %s needs the patch %s, which is not there", texture->name.text,
                        patch->name.text[0] ? patch->name.text : "past the end of PNAMES");
        else if (!is_png(patch->lump) || ndl_is_original(in))
            ndl_flag_on(in, ndl_under("bad-patch", blame),
                        "texture %s needs the patch %s, which is no picture that the game reads",
                        texture->name.text, patch->name.text);
        return false;
    }
    return true;
}

// Counted from the patches' headers, since decoding every texture would take long.
static void check_columns(ndl_inspection *in, uint32_t number, const ndl_texture *texture)
{
    int32_t changes[NDL_MAX_PICTURE_SIZE + 1];
    memset(changes, 0, ((size_t)texture->width + 1) * sizeof *changes);
    for (uint32_t i = 0; i < texture->patch_count; i++) {
        const ndl_texture_patch *patch = &texture->patches[i];
        int32_t end = patch->x + ndl_i16_at(patch->lump->bytes.data);
        changes[NDL_MAX(0, NDL_MIN(patch->x, texture->width))]++;
        changes[NDL_MAX(0, NDL_MIN(end, texture->width))]--;
    }
    ndl_blame blame = ndl_on(NDL_OBJECT_TEXTURE, number);
    int32_t patches = 0, composite = 0;
    for (int32_t x = 0; x < texture->width; x++) {
        patches += changes[x];
        composite += patches > 1 ? texture->height : 0;
        if (!patches) {
            ndl_flag_on(in, ndl_under("empty-column", blame),
                        "texture %s has no patch in column %d", texture->name.text, x);
            return;
        }
    }
    if (composite > MOST_COMPOSITE_BYTES)
        ndl_flag_on(in, ndl_under("texture-too-large", blame),
                    "texture %s has %d bytes in columns of several patches; the limit is %d",
                    texture->name.text, composite, MOST_COMPOSITE_BYTES);
}

static void check_textures(ndl_inspection *in, uint32_t index)
{
    const ndl_assets *assets = in->facts->assets;
    const ndl_wad *wad = in->facts->wads[index];
    bool owns_names = owns(in, index, "PNAMES");
    for (uint32_t i = 0; has_right_iwad(in) && i < ndl_assets_texture_count(assets); i++) {
        const ndl_texture *texture = ndl_assets_texture(assets, i);
        if (!texture) // Its record is damaged, or there is no list.
            continue;
        bool is_affected = texture->source->wad == wad;
        bool is_stock = !ndl_is_under_check(in->facts, texture->source->wad);
        for (uint32_t k = 0; k < texture->patch_count && is_stock; k++)
            is_affected |= texture->patches[k].lump
                               ? texture->patches[k].lump->wad == wad ||
                                     last_of_name(in, &texture->patches[k])->wad == wad
                               : owns_names;
        if (is_affected && patches_are_sound(in, i, texture) && ndl_is_original(in))
            check_columns(in, i, texture);
    }
}

static bool has_lists(const ndl_inspection *in, const char *boom_lump)
{
    return in->target > NDL_TARGET_LIMIT_REMOVING && !ndl_is_original(in) &&
           ndl_stack_find(in->facts->stack, NDL_NAMESPACE_GLOBAL, boom_lump);
}

static bool owns_frame(const ndl_inspection *in, uint32_t index, const ndl_animation_def *animation)
{
    if (!animation->is_flat)
        return owns(in, index, "TEXTURE1") ||
               (owns(in, index, "TEXTURE2") && !ndl_wad_find(in->facts->wads[index], "TEXTURE1"));
    const ndl_lump *first =
        ndl_stack_find(in->facts->stack, NDL_NAMESPACE_FLATS, animation->first.text);
    return first && first->wad == in->facts->wads[index];
}

static void bad_animation(ndl_inspection *in, uint32_t index)
{
    const ndl_defs *defs = in->defs;
    if (!has_right_iwad(in) || has_lists(in, "ANIMATED"))
        return;
    for (const ndl_animation_def *a = defs->animations;
         a < defs->animations + defs->animation_count; a++) {
        uint32_t (*find)(const ndl_assets *, const char *) =
            a->is_flat ? ndl_assets_find_flat : ndl_assets_find_texture;
        uint32_t first = find(in->facts->assets, ndl_patched_lump_name(defs, a->first.text).text);
        uint32_t last = find(in->facts->assets, ndl_patched_lump_name(defs, a->last.text).text);
        if (first != NDL_NONE && (last == NDL_NONE || last <= first) && owns_frame(in, index, a))
            ndl_flag(in, "the animation that starts with %s ends with %s, which %s", a->first.text,
                     a->last.text, last == NDL_NONE ? "is not there" : "comes before it");
    }
}

static void missing_switch(ndl_inspection *in, uint32_t index)
{
    const ndl_defs *defs = in->defs;
    if (!has_right_iwad(in) || !(owns(in, index, "TEXTURE1") || owns(in, index, "TEXTURE2")))
        return;
    for (uint32_t i = 0; i < 2 * defs->switch_count; i++) {
        const ndl_switch_def *pair = &defs->switches[i / 2];
        ndl_name patched = ndl_patched_lump_name(defs, i % 2 ? pair->on.text : pair->off.text);
        const char *name = patched.text;
        if (pair->since <= in->facts->edition &&
            ndl_assets_find_texture(in->facts->assets, name) == NDL_NONE)
            ndl_flag(in, "the list of textures lacks the switch %s", name);
    }
}

// Only a PWAD's list is suspect: the IWAD has the skies of its own maps.
static void missing_sky(ndl_inspection *in)
{
    const ndl_lump *list = ndl_stack_find(in->facts->stack, NDL_NAMESPACE_GLOBAL, "TEXTURE1");
    const ndl_campaign_map *info = ndl_campaign_find(ndl_campaign_of(in), in->map->name.text);
    int32_t episode, number;
    if (!in->assets || !list || list->wad == ndl_stack_iwad(in->facts->stack) ||
        (info && info->sky.text[0]) ||
        !ndl_map_number_of(in->facts->edition, in->map->name.text, &episode, &number))
        return;
    ndl_name usual = ndl_profile_campaign_map(
                         ndl_profile_for_target(in->target, in->facts->edition), episode, number)
                         .sky;
    ndl_name sky = ndl_patched_lump_name(in->defs, usual.text);
    if (sky.text[0] && !ndl_is_listed_texture(in->facts, sky.text) &&
        ndl_name_index_get(&in->facts->port_textures, usual) != NDL_NONE)
        ndl_flag(in, "the list of textures lacks the map's sky, %s", sky.text);
}

static void hexen_animations(ndl_inspection *in, uint32_t index)
{
    const ndl_lump *lump = ndl_wad_find(in->facts->wads[index], "ANIMDEFS");
    if (!lump)
        return;
    uint32_t frames = ndl_count_lines_starting(lump->bytes, "PIC");
    uint32_t animations = ndl_count_lines_starting(lump->bytes, "FLAT") +
                          ndl_count_lines_starting(lump->bytes, "TEXTURE");
    if (animations > MOST_HEXEN_ANIMATIONS || frames > MOST_HEXEN_FRAMES)
        ndl_flag_on(in, ndl_on_lump(lump),
                    "ANIMDEFS has %u animations and %u frames; the limits are %d and %d",
                    animations, frames, MOST_HEXEN_ANIMATIONS, MOST_HEXEN_FRAMES);
}

// ---- Sprites ----

typedef struct sprite_frame {
    uint32_t own, all; // Bits for the rotations that the WAD has, and that the stack has.
    const ndl_lump *lump;
} sprite_frame;

// `code` is a frame's letter and a rotation's digit. Returns what is wrong, or NULL.
static const char *install(sprite_frame *frames, const char *code, const ndl_lump *lump,
                           bool is_own)
{
    uint32_t letter = (uint32_t)(code[0] - 'A'), rotation = (uint32_t)(code[1] - '0');
    if (letter >= MOST_SPRITE_FRAMES || rotation > 8)
        return is_own ? "names a frame or rotation that is out of range" : NULL;
    sprite_frame *frame = &frames[letter];
    uint32_t bit = 1U << rotation, before = frame->own;
    frame->all |= bit;
    if (!is_own)
        return NULL;
    frame->own |= bit;
    frame->lump = lump;
    if (before & bit)
        return "repeats a rotation that another lump has";
    return frame->own & 1 && frame->own & ALL_ROTATIONS ? "mixes rotation 0 with others" : NULL;
}

static void check_sprite(ndl_inspection *in, const ndl_wad *wad, const ndl_lump *const *lumps,
                         ndl_keyed_run own)
{
    sprite_frame frames[MOST_SPRITE_FRAMES] = {{0}};
    for (uint32_t i = 0; i < own.count; i++) {
        const ndl_lump *lump = lumps[own.at[i].index];
        const char *fault = install(frames, lump->name.text + 4, lump, lump->wad == wad);
        if (!fault && lump->name.text[6])
            fault = install(frames, lump->name.text + 6, lump, lump->wad == wad);
        if (fault) {
            ndl_flag_on(in, ndl_on_lump(lump), "the sprite %s %s", lump->name.text, fault);
            return;
        }
    }
    for (uint32_t i = 0; i < MOST_SPRITE_FRAMES; i++) {
        const sprite_frame *frame = &frames[i];
        bool is_whole = frame->own & 1 || (frame->all & ALL_ROTATIONS) == ALL_ROTATIONS;
        if (frame->own && !is_whole)
            ndl_flag_on(in, ndl_on_lump(frame->lump),
                        "frame %c of the sprite %.4s lacks a rotation", 'A' + i,
                        frame->lump->name.text);
        else if (frame->own && i > 0 && !frames[i - 1].all)
            ndl_flag_on(in, ndl_on_lump(frame->lump), "the sprite %.4s has frame %c but not %c",
                        frame->lump->name.text, 'A' + i, 'A' + i - 1);
    }
}

static void bad_sprite(ndl_inspection *in, uint32_t index)
{
    const ndl_wad *wad = in->facts->wads[index];
    uint32_t count, own = 0;
    const ndl_lump *const *lumps = ndl_stack_list(in->facts->stack, NDL_NAMESPACE_SPRITES, &count);
    for (uint32_t i = 0; i < count; i++)
        own += lumps[i]->wad == wad;
    ndl_keyed *order = own && has_right_iwad(in) ? NDL_NEW(&in->scratch, ndl_keyed, count) : NULL;
    if (!order)
        return;
    for (uint32_t i = 0; i < count; i++)
        order[i] = (ndl_keyed){ndl_u32_at((const uint8_t *)lumps[i]->name.text), i};
    ndl_sort_keyed(order, count);
    // The game looks only at the sprites that it knows; of Hexen's and Strife's there is no list.
    const ndl_defs *defs = in->defs;
    for (uint32_t i = 0; i < count;) {
        ndl_keyed_run run = ndl_keyed_find((ndl_keyed_run){order, count}, order[i].key);
        bool is_known = !ndl_profile_for_target(in->target, in->facts->edition);
        for (uint32_t k = 0; k < defs->sprite_count && !is_known; k++)
            is_known = ndl_u32_at((const uint8_t *)defs->sprites[k].text) == order[i].key;
        if (is_known)
            check_sprite(in, wad, lumps, run);
        i += run.count;
    }
}

#define STOPS "The game stops as it starts."

const ndl_rule_row ndl_resource_rules[] = {
    {RULE("bad-texture-list", ERROR, ALL_TARGETS, "TEXTURE1, TEXTURE2 or PNAMES is damaged.", STOPS,
          "Make the list again in a lump editor.")},
    {RULE("missing-patch", ERROR, ALL_TARGETS, "A texture names a patch that no WAD has.", STOPS,
          "Add the patch, or check against the IWAD that the list was made from."),
     EACH(FILE, check_textures)},
    {RULE("bad-patch", ERROR, ALL_TARGETS, "A texture's patch is not in Doom's picture format.",
          "The game crashes, or draws rubbish.", "Convert the picture.")},
    {RULE("empty-column", WARNING, ORIGINALS, "A column of a texture is covered by no patch.",
          "The rest of the texture is left unprepared, and shows as rubbish.",
          "Cover the whole width with patches.")},
    {RULE("texture-too-large", ERROR, ORIGINALS,
          "A texture has over 65,536 bytes in columns of several patches.", STOPS,
          "Merge its patches into one.")},
    {RULE("bad-animation", ERROR, PLAYABLE, "An animation's last frame is not after its first.",
          STOPS, "Put all its frames in the list, in order."),
     EACH(FILE, bad_animation)},
    {RULE("bad-animation-list", WARNING, ALL_TARGETS & ~ORIGINALS,
          "An entry of ANIMATED or SWITCHES is wrong.",
          "It does not work, or the game stops as it starts.", "Correct that entry.")},
    {RULE("missing-switch", ERROR, FOR(VANILLA) | FOR(HERETIC),
          "A new list of textures leaves out a switch.", STOPS,
          "Start the list from a copy of the IWAD's."),
     EACH(FILE, missing_switch)},
    {RULE("missing-sky", ERROR, PLAYABLE, "A new list of textures leaves out a map's sky.",
          "The game stops as it loads the map.", "Start the list from a copy of the IWAD's."),
     ONCE(missing_sky)},
    {RULE("bad-sprite", ERROR, ORIGINALS,
          "A sprite has missing, doubled or mixed rotations, or over 29 frames.", STOPS,
          "Give each frame either rotation 0 or each of 1 to 8, once."),
     EACH(FILE, bad_sprite)},
    {RULE("animation-limit", ERROR, FOR(HEXEN), "ANIMDEFS has over 20 animations or 96 frames.",
          STOPS, "Remove some."),
     EACH(FILE, hexen_animations)},
    END_OF_RULES,
};
