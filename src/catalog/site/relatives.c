// A map's relatives, each turned and moved to lie on it.
#include <math.h>

#include "base/error.h"
#include "catalog/site/site.h"
#include "diff/comparison.h"
#include "plan/path.h"
#include "platform/paths.h"

enum { MOST_OVERLAYS = 6, MOST_LISTED = 200 };
enum { IN_BOTH, RESTYLED, ONLY_HERE, ONLY_THERE, LAYERS };

enum { NOTHING_TO_SEE = 1U << NDL_COPY_IDENTICAL | 1U << NDL_COPY_REBUILT };

static const char *const LAYER_CLASSES[LAYERS] = {"both", "restyled", "here", "there"};
static const ndl_placement IN_PLACE = {.cosine = 1};

typedef struct overlay {
    ndl_path layers[LAYERS];
    long long counts[LAYERS];
    double low[2], high[2];
    bool has_lines;
} overlay;

static void add_line(overlay *o, int layer, const ndl_placement *placement,
                     const ndl_shape_line *line)
{
    double ends[2][2];
    for (int end = 0; end < 2; end++) {
        ndl_position placed = ndl_place(placement, line->ends[end]);
        ends[end][0] = round(placed.x);
        ends[end][1] = round(-placed.y);
        for (int axis = 0; axis < 2; axis++) {
            o->low[axis] = o->has_lines ? fmin(o->low[axis], ends[end][axis]) : ends[end][axis];
            o->high[axis] = o->has_lines ? fmax(o->high[axis], ends[end][axis]) : ends[end][axis];
        }
        o->has_lines = true;
    }
    o->counts[layer]++;
    ndl_path_line(&o->layers[layer], ends[0][0], ends[0][1], ends[1][0], ends[1][1]);
}

// Frees the paths.
static void write_overlay(ndl_writer *w, overlay *o, const char *label)
{
    ndl_write_format(w, "<svg class=\"zoomable overlay\" viewBox=\"%d %d %d %d\" role=\"img\"",
                     (int)o->low[0], (int)o->low[1], (int)(o->high[0] - o->low[0]) + 1,
                     (int)(o->high[1] - o->low[1]) + 1);
    ndl_markup(w, " aria-label=\"%s\">", label);
    for (int layer = 0; layer < LAYERS; layer++) {
        ndl_markup(w, "<path class=\"%s\" d=\"", LAYER_CLASSES[layer]);
        ndl_write_path(w, o->layers[layer].points, o->layers[layer].count);
        ndl_markup(w, "\"/>");
        w->failed |= o->layers[layer].failed;
        ndl_path_free(&o->layers[layer]);
    }
    ndl_markup(w, "</svg>");
}

void ndl_markup_outline(ndl_writer *w, ndl_file_pages *pages, int64_t map)
{
    ndl_map_shape shape = ndl_shape_fetch(&pages->arena, pages->catalog, map);
    overlay o = {0};
    for (uint32_t i = 0; i < shape.line_count; i++)
        add_line(&o, IN_BOTH, &IN_PLACE, &shape.lines[i]);
    write_overlay(w, &o, "The map's linedefs");
}

static ndl_placement inverse_of(ndl_placement p)
{
    double sine = p.mirrors ? p.sine : -p.sine, x = p.mirrors ? -p.shift.x : p.shift.x;
    return (ndl_placement){p.mirrors,
                           p.cosine,
                           sine,
                           {p.shift.y * sine - x * p.cosine, -x * sine - p.shift.y * p.cosine}};
}

// One end of a pair.
typedef struct relative {
    const ndl_kinship *pair;
    const ndl_listed_map *own, *other;
    bool own_is_a;
    ndl_relation relation;
} relative;

static relative relative_at(const ndl_site *site, uint32_t end)
{
    const ndl_kinship *pair = &site->lineage.pairs[end / 2];
    const ndl_listed_map *a = &site->lineage.maps.items[pair->older],
                         *b = &site->lineage.maps.items[pair->newer];
    bool own_is_a = end % 2 == 0;
    return (relative){pair, own_is_a ? a : b, own_is_a ? b : a, own_is_a,
                      ndl_relation_of(&a->holding, &b->holding, &pair->likeness)};
}

static void write_legend(ndl_writer *w, const overlay *o)
{
    static const char *const meanings[LAYERS] = {"the same", "with other textures or settings",
                                                 "only in this map", "only in the relative"};
    ndl_markup(w, "<div class=\"legend\">Linedefs:");
    for (int layer = 0; layer < LAYERS; layer++)
        if (o->counts[layer])
            ndl_markup(w, "<span><i class=\"line %s\"></i>%lld %s</span>", LAYER_CLASSES[layer],
                       o->counts[layer], meanings[layer]);
    ndl_markup(w, "</div>");
}

// This page's map stays as it is.
static void draw_pair(ndl_writer *w, ndl_catalog *catalog, const relative *r)
{
    ndl_arena arena = {0};
    const ndl_placement *a_on_b = &r->pair->likeness.placement;
    ndl_map_shape a = ndl_shape_fetch(&arena, catalog, (r->own_is_a ? r->own : r->other)->id);
    ndl_map_shape b = ndl_shape_fetch(&arena, catalog, (r->own_is_a ? r->other : r->own)->id);
    ndl_placement for_a = r->own_is_a ? IN_PLACE : *a_on_b;
    ndl_placement for_b = r->own_is_a ? inverse_of(*a_on_b) : IN_PLACE;
    const uint32_t *twins = ndl_match_lines(&arena, &a, &b, a_on_b);
    bool *shared = NDL_NEW(&arena, bool, b.line_count);
    overlay o = {0};
    for (uint32_t i = 0; twins && shared && i < a.line_count; i++) {
        const ndl_shape_line *line = &a.lines[i];
        int layer = r->own_is_a ? ONLY_HERE : ONLY_THERE;
        if (twins[i] != NDL_NONE) {
            const ndl_shape_line *twin = &b.lines[twins[i]];
            layer = line->look == twin->look && line->setup == twin->setup ? IN_BOTH : RESTYLED;
            shared[twins[i]] = true;
        }
        add_line(&o, layer, &for_a, line);
    }
    for (uint32_t i = 0; shared && i < b.line_count; i++)
        if (!shared[i])
            add_line(&o, r->own_is_a ? ONLY_THERE : ONLY_HERE, &for_b, &b.lines[i]);
    write_overlay(w, &o, "The two maps, one laid over the other");
    write_legend(w, &o);
    w->failed |= arena.failed;
    ndl_arena_free(&arena);
}

// The relative's file is kept open, since the next map's is usually the same. NULL if it has gone.
static ndl_map *load_relative(ndl_file_pages *pages, const ndl_listed_map *other)
{
    ndl_listener lenient = {.notify = ndl_ignore_fault};
    ndl_status status = NDL_OK;
    if (!pages->has_relative || pages->relative_file != other->file) {
        ndl_bytes archive;
        ndl_wad_close(pages->relative);
        ndl_bytes bytes =
            ndl_find_original(&pages->relative_originals, pages->catalog, other->file, &archive);
        status = ndl_wad_parse("", bytes, &(ndl_wad_options){lenient}, &pages->relative, NULL);
        pages->has_relative = true;
        pages->relative_file = other->file;
    }
    ndl_map *map = NULL;
    if (pages->relative && other->holding.number < pages->relative->map_count)
        status = ndl_map_load(&pages->relative->maps[other->holding.number],
                              &(ndl_map_options){.on_fault = lenient}, &map, NULL);
    pages->arena.failed |= status == NDL_ERROR_MEMORY;
    return map;
}

// What `nodeline diff` would say, for a relative that lies in the same place.
static void write_diff(ndl_writer *w, ndl_file_pages *pages, const relative *r, const ndl_map *own)
{
    enum { ELSEWHERE = 1U << NDL_COPY_MIRRORED | 1U << NDL_COPY_TURNED | 1U << NDL_COPY_MOVED };
    ndl_map *other =
        own && !(r->relation.changes & ELSEWHERE) ? load_relative(pages, r->other) : NULL;
    if (!other)
        return;
    ndl_arena arena = {0};
    ndl_map_diff diff = {NDL_EDIT_CHANGED, .versions = {{.map = other}, {.map = own}}};
    ndl_compare_maps(&arena, (const ndl_defs *[]){pages->defs, pages->defs}, &diff);
    if (diff.edit_count) {
        ndl_markup(w, "<div class=\"changes\"><p class=\"dim\">From the relative to this map:</p>");
        ndl_html_diff_summary(w, &diff);
        ndl_markup(w, "</div>");
    }
    w->failed |= arena.failed;
    ndl_arena_free(&arena);
    ndl_map_free(other);
}

static void write_summary(ndl_writer *w, const relative *r)
{
    const ndl_holding *other = &r->other->holding;
    ndl_markup(w, "<header><b class=\"similarity\" title=\"Similarity\">%u%%</b><div><h4>",
               (unsigned)floor(r->relation.similarity * 100));
    ndl_markup_link(w, other->sha1, other->number);
    ndl_markup(w, "%s %s</a></h4><p class=\"dim\">%s%s%s</p></div><div class=\"pills\">",
               ndl_last_name(other->path), other->name,
               !r->relation.a_is_older ? "The dates do not tell which is older"
               : r->own_is_a           ? "Newer than this map"
                                       : "Older than this map",
               other->date ? ": " : "", other->date ? other->date : "");
    for (ndl_difference change = 0; change < NDL_DIFFERENCE_COUNT; change++)
        if (r->relation.changes & 1U << change)
            ndl_markup(w, "<a class=\"pill\" href=\"" NDL_FROM_FILES "terms.html#%s\">%s</a>",
                       ndl_difference_name(change), ndl_difference_name(change));
    ndl_markup(w, "</div></header>");
}

// Older ones come first, as the likely sources; then the most alike.
static const ndl_keyed *rank(ndl_file_pages *pages, const uint32_t *ends, uint32_t count)
{
    ndl_keyed *order = NDL_NEW(&pages->arena, ndl_keyed, count);
    for (uint32_t i = 0; order && i < count; i++) {
        relative r = relative_at(pages->site, ends[i]);
        uint64_t unlike = (uint64_t)((1 - r.relation.similarity) * UINT32_MAX);
        order[i] = (ndl_keyed){(uint64_t)r.own_is_a << 32 | unlike, ends[i]};
    }
    if (order)
        ndl_sort_keyed(order, count);
    return order;
}

uint32_t ndl_markup_relatives(ndl_writer *w, ndl_file_pages *pages, int64_t map,
                              const ndl_map *loaded)
{
    const ndl_site *site = pages->site;
    uint32_t own = ndl_find_listed_map(&site->lineage.maps, map);
    uint32_t count = own == NDL_NONE ? 0 : site->ends.starts[own + 1] - site->ends.starts[own];
    const ndl_keyed *order =
        count ? rank(pages, site->ends.items + site->ends.starts[own], count) : NULL;
    if (!order)
        return 0;
    ndl_markup(w, "<section id=\"relatives\"><h3>Relatives</h3><p class=\"dim\">Maps that share "
                  "this one's linedefs, moved and turned to lie on it. Drag to pan, and scroll to "
                  "zoom.</p><div class=\"relatives\">\n");
    for (uint32_t i = 0, drawn = 0; i < count && i < MOST_LISTED; i++) {
        relative r = relative_at(site, order[i].index);
        bool is_drawn = !(r.relation.changes & NOTHING_TO_SEE) && drawn++ < MOST_OVERLAYS;
        ndl_markup(w, "<article class=\"panel relative%s\">", is_drawn ? " drawn" : "");
        write_summary(w, &r);
        if (is_drawn) {
            draw_pair(w, pages->catalog, &r);
            write_diff(w, pages, &r, loaded);
        }
        ndl_markup(w, "</article>\n");
    }
    ndl_markup(w, "</div>");
    if (count > MOST_LISTED)
        ndl_markup(w, "<p class=\"dim\">And %lld more.</p>", (long long)count - MOST_LISTED);
    ndl_markup(w, "</section>\n");
    return count;
}
