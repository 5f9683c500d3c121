// The built lumps. Each case builds the map, and then spoils one field.

#include "check/rule_cases.h"

static void spoil(trial *t, bool broken, const char *lump, size_t offset, uint16_t value)
{
    const ndl_wad *wad = t->wad ? t->wad : trial_built(t);
    t->wad = broken ? wad_patching(wad, lump, offset, value) : wad;
}

CASE(not_built)
{
    t->wad = broken ? trial_wad(t) : trial_built(t);
}

CASE(bad_nodes)
{
    spoil(t, broken, "SEGS", 0, 999);
}

CASE(node_format)
{
    t->options.target = NDL_TARGET_VANILLA;
    t->wad = built_with(trial_wad(t), only_format(broken ? NDL_NODES_XNOD : NDL_NODES_VANILLA));
}

CASE(node_limit)
{
    enum { SIDE_SIZE = 30, FRONT_OF_FIRST_LINE = 10 };
    const ndl_wad *wad = trial_built(t);
    ndl_bytes own = lump_bytes(wad, "SIDEDEFS");
    uint16_t last = (uint16_t)(INT16_MAX + broken);
    uint8_t *sides = calloc((size_t)last + 1, SIDE_SIZE);
    require(sides);
    memcpy(sides, own.data, own.size);
    memcpy(sides + (size_t)last * SIDE_SIZE, own.data, SIDE_SIZE);
    t->options.target = NDL_TARGET_VANILLA;
    t->wad = wad_replacing(wad, "SIDEDEFS", sides, ((size_t)last + 1) * SIDE_SIZE);
    spoil(t, true, "LINEDEFS", FRONT_OF_FIRST_LINE, last);
    free(sides);
}

// A wall is added after the nodes are built.
CASE(stale_nodes)
{
    const ndl_wad *old = trial_built(t);
    sketch_box(&t->s, (point){150, 150}, (point){200, 200}, NO_SECTOR, WEST);
    t->wad = trial_built(t);
    const char *lumps[] = {"SEGS", "SSECTORS", "NODES"};
    for (size_t i = 0; broken && i < NDL_COUNT(lumps); i++) {
        ndl_bytes bytes = lump_bytes(old, lumps[i]);
        t->wad = wad_replacing(t->wad, lumps[i], bytes.data, bytes.size);
    }
}

CASE(moved_partition)
{
    spoil(t, broken, "NODES", 0, 200);
}

CASE(invisible_barrier)
{
    trial_sector(t, EAST)->floor = UNITS(64);
    moved_partition(t, broken);
}

// The first subsector takes one of the second's four segs.
CASE(mixed_subsector)
{
    spoil(t, broken, "SSECTORS", 0, 5);
    spoil(t, broken, "SSECTORS", 4, 3);
    spoil(t, broken, "SSECTORS", 6, 5);
}

CASE(node_box)
{
    enum { TOP_OF_FIRST_BOX = 8 };
    spoil(t, broken, "NODES", TOP_OF_FIRST_BOX, 100);
}

// Every split vertex is moved by a unit each way. Extended nodes have no rounding to begin with.
CASE(slime_trail)
{
    sketch_free(&t->s);
    t->s = sketch_slanted_pillars();
    t->wad = built_with(trial_wad(t), only_format(broken ? NDL_NODES_VANILLA : NDL_NODES_XNOD));
    const ndl_tree *tree = tree_in(t->wad);
    for (uint32_t i = tree->map_vertex_count; i < tree->vertex_count; i++) {
        spoil(t, broken, "VERTEXES", 4 * i, (uint16_t)(ndl_to_units(tree->vertices[i].x) + 1));
        spoil(t, broken, "VERTEXES", 4 * i + 2, (uint16_t)(ndl_to_units(tree->vertices[i].y) + 1));
    }
}

CASE(seg_alignment)
{
    enum { OFFSET_FIELD = 10 };
    spoil(t, broken, "SEGS", OFFSET_FIELD, 20);
}

// The table of offsets alone passes the limit with 182 by 182 blocks.
CASE(blockmap_limit)
{
    int far = broken ? 182 * 128 - 20 : 180 * 128 - 20;
    sketch_box(&t->s, (point){far - 64, far - 64}, (point){far, far}, sketch_sector(&t->s, 0, 128),
               NO_SECTOR);
}

CASE(bad_blockmap)
{
    enum { FIRST_OFFSET = 8 };
    spoil(t, broken, "BLOCKMAP", FIRST_OFFSET, 30000);
}

CASE(stale_blockmap)
{
    spoil(t, broken, "BLOCKMAP", 0, 200);
}

CASE(reject_size)
{
    trial_closet(t, 0);
    t->wad = wad_replacing(trial_built(t), "REJECT", "\0", broken ? 1 : 2);
}

CASE(hidden_pair)
{
    t->wad = wad_replacing(trial_built(t), "REJECT", broken ? "\6" : "", 1);
}

const rule_case node_cases[] = {
    {"not-built", not_built, ON_MAP},
    {"bad-nodes", bad_nodes, ON(SEG, 0)},
    {"node-format", node_format, ON_MAP},
    {"node-limit", node_limit, ON_MAP},
    {"stale-nodes", stale_nodes, ON(LINEDEF, 7)},
    {"invisible-barrier", invisible_barrier, ON(SECTOR, WEST)},
    {"wrong-sector", moved_partition, ON(SECTOR, WEST)},
    {"mixed-subsector", mixed_subsector, ON(SUBSECTOR, 0)},
    {"node-box", node_box, ON(NODE, 0)},
    {"slime-trail", slime_trail, ON(LINEDEF, ANY_INDEX)},
    {"seg-alignment", seg_alignment, ON(LINEDEF, ANY_INDEX)},
    {"untidy-nodes", moved_partition, ON(LINEDEF, ANY_INDEX)},
    {"blockmap-limit", blockmap_limit, ON_MAP},
    {"bad-blockmap", bad_blockmap, ON(LUMP, 10)},
    {"stale-blockmap", stale_blockmap, ON(LINEDEF, SOUTH_WALL)},
    {"reject-size", reject_size, ON(LUMP, 9)},
    {"hidden-pair", hidden_pair, ON(SECTOR, WEST)},
    {0},
};
