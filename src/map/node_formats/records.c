// The records that several node formats have in common.
#include "map/node_formats/formats.h"

enum { NARROW_LEAF = 0x8000, BOX_SIZE = 8 };

static size_t partition_width(ndl_node_size size)
{
    return size == NDL_NODE_FRACTIONAL ? 4 : 2;
}

static ndl_box box_at(const uint8_t *p)
{
    return (ndl_box){.top = ndl_coordinate_at(p, 2),
                     .bottom = ndl_coordinate_at(p + 2, 2),
                     .left = ndl_coordinate_at(p + 4, 2),
                     .right = ndl_coordinate_at(p + 6, 2)};
}

static uint32_t child_at(const uint8_t *p, ndl_node_size size, int side)
{
    if (size != NDL_NODE_NARROW)
        return ndl_u32_at(p + 4 * side);
    uint32_t child = ndl_u16_at(p + 2 * side);
    return child & NARROW_LEAF ? NDL_LEAF | (child - NARROW_LEAF) : child;
}

void ndl_decode_nodes(ndl_tree *tree, const uint8_t *records, ndl_node_size size)
{
    size_t width = partition_width(size);
    for (size_t i = 0; i < tree->node_count; i++) {
        const uint8_t *p = records + i * size, *boxes = p + 4 * width;
        const uint8_t *children = boxes + 2 * BOX_SIZE;
        tree->nodes[i] = (ndl_node){
            .x = ndl_coordinate_at(p, width),
            .y = ndl_coordinate_at(p + width, width),
            .dx = ndl_coordinate_at(p + 2 * width, width),
            .dy = ndl_coordinate_at(p + 3 * width, width),
            .box = {box_at(boxes), box_at(boxes + BOX_SIZE)},
            .child = {child_at(children, size, NDL_FRONT), child_at(children, size, NDL_BACK)}};
    }
}

static uint8_t *put_coordinate(uint8_t *p, ndl_fixed value, size_t width)
{
    return ndl_put_field(p, width == 2 ? ndl_to_units(value) : value, width);
}

static uint8_t *put_box(uint8_t *p, ndl_box box)
{
    p = put_coordinate(p, box.top, 2);
    p = put_coordinate(p, box.bottom, 2);
    p = put_coordinate(p, box.left, 2);
    return put_coordinate(p, box.right, 2);
}

static uint8_t *put_child(uint8_t *p, uint32_t child, ndl_node_size size)
{
    if (size != NDL_NODE_NARROW)
        return ndl_put_field(p, child, 4);
    return ndl_put_field(p, child & NDL_LEAF ? NARROW_LEAF | (child - NDL_LEAF) : child, 2);
}

void ndl_encode_nodes(ndl_writer *w, const ndl_tree *tree, ndl_node_size size)
{
    size_t width = partition_width(size);
    uint8_t *p = ndl_write_space(w, (size_t)tree->node_count * size);
    for (uint32_t i = 0; p && i < tree->node_count; i++) {
        const ndl_node *node = &tree->nodes[i];
        p = put_coordinate(p, node->x, width);
        p = put_coordinate(p, node->y, width);
        p = put_coordinate(p, node->dx, width);
        p = put_coordinate(p, node->dy, width);
        p = put_box(p, node->box[NDL_FRONT]);
        p = put_box(p, node->box[NDL_BACK]);
        p = put_child(p, node->child[NDL_FRONT], size);
        p = put_child(p, node->child[NDL_BACK], size);
    }
}

void ndl_decode_vertices(ndl_tree *tree, const ndl_map *map, uint32_t own, const uint8_t *records,
                         size_t width)
{
    tree->map_vertex_count = map->line_vertex_count;
    for (uint32_t i = 0; i < own; i++)
        tree->vertices[i] = map->vertices[i];
    for (uint32_t i = own; i < tree->vertex_count; i++, records += 2 * width)
        tree->vertices[i] = (ndl_vertex){ndl_coordinate_at(records, width),
                                         ndl_coordinate_at(records + width, width)};
}

void ndl_encode_vertices(ndl_writer *w, const ndl_tree *tree, uint32_t first, size_t width)
{
    uint8_t *p = ndl_write_space(w, 2 * width * (tree->vertex_count - first));
    for (uint32_t i = first; p && i < tree->vertex_count; i++) {
        p = put_coordinate(p, tree->vertices[i].x, width);
        p = put_coordinate(p, tree->vertices[i].y, width);
    }
}

void ndl_decode_subsectors(ndl_tree *tree, const uint8_t *records, size_t count_width,
                           size_t first_width)
{
    for (uint32_t i = 0; i < tree->subsector_count; i++, records += count_width + first_width)
        tree->subsectors[i] =
            (ndl_subsector){.seg_count = ndl_unsigned_at(records, count_width),
                            .first_seg = ndl_unsigned_at(records + count_width, first_width)};
}

void ndl_encode_subsectors(ndl_writer *w, const ndl_tree *tree, size_t count_width,
                           size_t first_width)
{
    uint8_t *p = ndl_write_space(w, (count_width + first_width) * tree->subsector_count);
    for (uint32_t i = 0; p && i < tree->subsector_count; i++) {
        p = ndl_put_field(p, tree->subsectors[i].seg_count, count_width);
        p = ndl_put_field(p, tree->subsectors[i].first_seg, first_width);
    }
}
