// Rules on the lumps that a node builder makes.
#include "base/text.h"
#include "check/inspection.h"
#include "map/blockmap.h"
#include "map/node_formats/write.h"
#include "nodeline/verify.h"
#include "nodes/blockmap.h"

#define FAMILY "Nodes, blockmap and reject"

// How each of the verifier's faults is reported.
typedef struct translation {
    const char *rule;
    double least_seen;    // Below this amount it is not reported,
    double least_warning; // and below this it is a note.
} translation;

static const translation translations[NDL_FAULT_TYPE_COUNT] = {
    [NDL_FAULT_STRUCTURE] = {"untidy-nodes", 0, 0},
    [NDL_FAULT_BOX] = {"node-box", 0, 8},
    [NDL_FAULT_STRAY_SEG] = {"stale-nodes", 0, 0},
    [NDL_FAULT_UNCOVERED] = {"stale-nodes", 0, 4},
    [NDL_FAULT_WRONG_SIDE] = {"untidy-nodes", 0, 0},
    [NDL_FAULT_NONCONVEX] = {"untidy-nodes", 0, 0},
    [NDL_FAULT_MIXED] = {"mixed-subsector", 0, 0},
    [NDL_FAULT_WRONG_SECTOR] = {"wrong-sector", 0, 64},
    [NDL_FAULT_BARRIER] = {"invisible-barrier", 0, 0},
    [NDL_FAULT_DRIFT] = {"slime-trail", 0, 0},
    [NDL_FAULT_SEG_ANGLE] = {"seg-alignment", 0, 0},
    [NDL_FAULT_SEG_OFFSET] = {"seg-alignment", 0, 0},
    [NDL_FAULT_OPEN] = {"untidy-nodes", 0, 0},
    [NDL_FAULT_PARTNER] = {"untidy-nodes", 0, 0},
    [NDL_FAULT_BLOCKMAP] = {"stale-blockmap", 2, 32},
    [NDL_FAULT_HIDDEN_PAIR] = {"hidden-pair", 0, 0},
};

// A linedef that nothing could ever run into, which builders may leave out of the blockmap.
static bool stops_nothing(const ndl_inspection *in, uint32_t index)
{
    const ndl_line *line = &in->map->lines[index];
    uint32_t front = ndl_face_sector(in->map, 2 * index),
             back = ndl_face_sector(in->map, 2 * index + 1);
    if (front == NDL_NONE || back == NDL_NONE || line->special ||
        line->flags & (NDL_LINE_BLOCKING | NDL_LINE_BLOCKS_MONSTERS))
        return false;
    const ndl_sector_reach *a = &in->reach->sectors[front], *b = &in->reach->sectors[back];
    return a->poses[0].floor == b->poses[0].floor && a->poses[0].ceiling == b->poses[0].ceiling &&
           (a->group == b->group || (ndl_is_still(a) && ndl_is_still(b)));
}

static bool adjoin(const ndl_inspection *in, uint32_t first, uint32_t second)
{
    const ndl_groups *faces = &in->survey.sector_faces;
    for (uint32_t i = faces->starts[first]; i < faces->starts[first + 1]; i++)
        if (ndl_face_neighbour(in->map, faces->items[i]) == second)
            return true;
    return first == second;
}

// Whether a player could come across it. The verifier's sight lines ignore heights, so a hidden
// pair is sure only of sectors that touch.
static bool matters(const ndl_inspection *in, const ndl_fault *fault)
{
    const ndl_sector_reach *sectors = in->reach->sectors;
    if (fault->type == NDL_FAULT_HIDDEN_PAIR)
        return sectors[fault->sector].reached && sectors[fault->other_sector].reached &&
               adjoin(in, fault->sector, fault->other_sector);
    if (fault->sector != NDL_NONE && fault->other_sector != NDL_NONE)
        return sectors[fault->sector].reached &&
               ndl_sectors_differ(in->map, fault->sector, fault->other_sector);
    if (fault->line == NDL_NONE)
        return true;
    uint32_t face = 2 * fault->line;
    bool is_idle = ndl_face_sector(in->map, face) == ndl_face_sector(in->map, face + 1);
    return (!is_idle || fault->type == NDL_FAULT_BLOCKMAP) &&
           (ndl_is_exposed(in, face) || ndl_is_exposed(in, face + 1));
}

static void flag_verdict(ndl_inspection *in, ndl_status status, ndl_verdict *verdict)
{
    in->scratch.failed |= status != NDL_OK;
    for (size_t i = 0; i < verdict->fault_count; i++) {
        const ndl_fault *f = &verdict->faults[i];
        const translation *t = &translations[f->type];
        if (f->amount < t->least_seen ||
            (f->type == NDL_FAULT_BLOCKMAP && stops_nothing(in, f->line)))
            continue;
        ndl_blame blame = ndl_under(t->rule, ndl_on(ndl_kind_named(f->kind), f->index));
        blame.most = ndl_note_if(f->amount < t->least_warning || !matters(in, f));
        ndl_flag_text(in, ndl_placed(f->at, blame), f->text);
    }
    ndl_verdict_free(verdict);
}

static void not_built(ndl_inspection *in)
{
    if (in->lacks_nodes)
        ndl_flag(in, "the map has no nodes yet");
    else if (ndl_is_original(in) && !ndl_map_entry_bytes(in->entry, NDL_LUMP_BLOCKMAP).size)
        ndl_flag_as(in, NDL_SEVERITY_NOTE, "the map has nodes, but no BLOCKMAP");
}

static void node_format(ndl_inspection *in)
{
    if (in->ships_tree && in->tree->format != NDL_NODES_VANILLA)
        ndl_flag(in, "the map has %s nodes", ndl_node_format_name(in->tree->format));
}

static void node_limit(ndl_inspection *in)
{
    ndl_error fault;
    if (in->tree && in->tree->format == NDL_NODES_VANILLA &&
        ndl_tree_check_dos_fit(in->tree, in->map, &fault))
        ndl_flag_fault(in, &fault, NDL_SEVERITY_ERROR);
}

static void verify_tree(ndl_inspection *in)
{
    ndl_verdict verdict = {0};
    if (in->ships_tree && !in->is_damaged)
        flag_verdict(in, ndl_verify_tree(in->map, in->tree, &verdict, NULL), &verdict);
}

// ---- BLOCKMAP ----

static void flag_excess(ndl_inspection *in)
{
    ndl_blockmap_lump lump;
    if (ndl_blockmap_build(in->map, &lump, NULL)) {
        in->scratch.failed = true;
        return;
    }
    if (lump.fit != NDL_BLOCKMAP_SIGNED)
        ndl_flag_fault(in, &lump.excess, NDL_SEVERITY_ERROR);
    ndl_buffer_free(&lump.bytes);
}

// Ports make their own when the lump is too large for its offsets to be right.
static void check_blockmap(ndl_inspection *in)
{
    const ndl_lump *lump = in->entry->lumps[NDL_LUMP_BLOCKMAP];
    bool has_wrapped = lump && lump->bytes.size / 2 > UINT16_MAX + 1;
    if (in->is_damaged || in->target == NDL_TARGET_UDMF || (has_wrapped && !ndl_is_original(in)))
        return;
    ndl_blockmap *blockmap;
    ndl_error fault;
    ndl_status status = ndl_blockmap_load(in->entry, in->map, &blockmap, &fault);
    ndl_verdict verdict = {0};
    if (status == NDL_ERROR_NOT_FOUND && ndl_is_original(in))
        flag_excess(in);
    else if (lump && ndl_is_original(in) &&
             (status ? has_wrapped : ndl_blockmap_last_start(blockmap) > INT16_MAX))
        ndl_flag_on(in, ndl_under("blockmap-limit", ndl_on_lump(lump)),
                    "BLOCKMAP has %zu words, and lists that start past word %d",
                    lump->bytes.size / 2, INT16_MAX);
    else if (status && status != NDL_ERROR_NOT_FOUND)
        ndl_flag_fault(in, &fault, NDL_SEVERITY_ERROR);
    else if (!status)
        flag_verdict(in, ndl_verify_blockmap(in->map, blockmap, &verdict, NULL), &verdict);
    ndl_blockmap_free(blockmap);
}

// ---- REJECT ----

// An empty one is what an unbuilt map has, and what ports take for all zeros.
static void reject_size(ndl_inspection *in)
{
    const ndl_lump *lump = in->entry->lumps[NDL_LUMP_REJECT];
    uint64_t needed = ((uint64_t)in->map->sector_count * in->map->sector_count + 7) / 8;
    if (!lump || lump->bytes.size >= needed ||
        (!lump->bytes.size && (in->lacks_nodes || !ndl_is_original(in))))
        return;
    ndl_flag_on(in, ndl_on_lump(lump), "REJECT has %zu byte%s, and needs %llu", lump->bytes.size,
                ndl_plural(lump->bytes.size), (unsigned long long)needed);
}

static void verify_reject(ndl_inspection *in)
{
    ndl_bytes reject = ndl_map_entry_bytes(in->entry, NDL_LUMP_REJECT);
    ndl_verdict verdict = {0};
    if (in->tree && reject.size && !in->is_damaged)
        flag_verdict(in, ndl_verify_reject(in->map, in->tree, reject, &verdict, NULL), &verdict);
}

#define REBUILD "Run `nodeline build`."

const ndl_rule_row ndl_node_rules[] = {
    {RULE("not-built", NOTE, ALL_TARGETS, "The map has no nodes, or no blockmap.",
          "Only ports that build their own can play it.", REBUILD),
     ONCE(not_built)},
    {RULE("bad-nodes", ERROR, ALL_TARGETS,
          "The nodes are damaged, or name a vertex, linedef or side that does not exist.",
          "The game crashes, or the picture breaks up.", REBUILD)},
    {RULE("node-format", ERROR, ORIGINALS, "The nodes are in an extended format.",
          "The original crashes as it loads the map.", "Run `nodeline build --nodes vanilla`."),
     ONCE(node_format)},
    {RULE("node-limit", ERROR, ORIGINALS,
          "There are over 32,768 vertices, linedefs, sidedefs, sectors, segs, subsectors or nodes.",
          "The original reads the higher numbers as negative, and crashes.",
          "Simplify the map, or change the target."),
     ONCE(node_limit)},
    {RULE("stale-nodes", WARNING, ALL_TARGETS, "The segs do not match the linedefs.",
          "Walls are drawn where they used to be, or not at all.", REBUILD),
     ONCE(verify_tree)},
    {RULE("invisible-barrier", WARNING, ALL_TARGETS,
          "The nodes give part of a sector to another, whose heights stop a player.",
          "Players and monsters run into nothing.", REBUILD)},
    {RULE("wrong-sector", WARNING, ALL_TARGETS, "The nodes give part of a sector to another.",
          "Things there get the other's floor, light and special.", REBUILD)},
    {RULE("mixed-subsector", WARNING, ALL_TARGETS, "A subsector has segs of two sectors.",
          "One's floor and ceiling are drawn in the other.", REBUILD)},
    {RULE("node-box", WARNING, ALL_TARGETS, "A node's bounding box misses some of its segs.",
          "Walls vanish from some angles.", REBUILD)},
    {RULE("slime-trail", NOTE, ALL_TARGETS, "A split vertex lies well off its linedef.",
          "A thin streak of floor can show through the wall.", REBUILD)},
    {RULE("seg-alignment", NOTE, ALL_TARGETS, "A seg's angle or texture offset is wrong.",
          "Its texture slips or warps. Some special effects are made this way.", REBUILD)},
    {RULE("untidy-nodes", NOTE, ALL_TARGETS,
          "The tree has an unused part, a concave or open subsector, or a misplaced seg.",
          "Walls may be drawn in the wrong order from a few places.", REBUILD)},
    {RULE("blockmap-limit", ERROR, ORIGINALS,
          "The blockmap has a list that starts past word 32,767.",
          "The original reads the offset as negative: walls stop blocking, or it crashes.",
          "Run `nodeline build`, which packs it; failing that, make the map smaller.")},
    {RULE("bad-blockmap", ERROR, BUT(UDMF), "BLOCKMAP is damaged.",
          "The game crashes, or walls stop blocking.", REBUILD),
     ONCE(check_blockmap)},
    {RULE("stale-blockmap", WARNING, BUT(UDMF),
          "BLOCKMAP leaves a linedef out of a block it crosses.",
          "Players and shots pass through it there.", REBUILD)},
    {RULE("reject-size", WARNING, BUT(UDMF), "REJECT has less than a bit for each pair of sectors.",
          "Stray memory decides which monsters can see, so demos go out of step.", REBUILD),
     ONCE(reject_size)},
    {RULE("hidden-pair", WARNING, ALL_TARGETS, "REJECT hides a sector from one that can see it.",
          "Monsters there ignore a player in plain view. Safe spots are also made this way.",
          REBUILD),
     ONCE(verify_reject)},
    END_OF_RULES,
};
