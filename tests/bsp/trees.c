#include "bsp/trees.h"

#include "base/fixed.h"
#include "base/hash.h"
#include "nodeline/verify.h"

ndl_tree *sound_tree(const ndl_map *map, const ndl_tree_options *options)
{
    ndl_tree *tree;
    ndl_verdict verdict = {0};
    ndl_error err;
    assert_ok(ndl_tree_build(map, options, &tree, &err));
    assert_ok(ndl_verify_tree(map, tree, &verdict, &err));
    for (size_t i = 0; i < verdict.fault_count; i++)
        if (verdict.faults[i].type != NDL_FAULT_MIXED)
            fail_test(__FILE__, __LINE__, "%s", verdict.faults[i].text);
    ndl_verdict_free(&verdict);
    return tree;
}

uint32_t subsector_at(const ndl_tree *tree, point at)
{
    return ndl_tree_locate(tree, ndl_from_units(at.x), ndl_from_units(at.y));
}

int sector_by_tree(const ndl_tree *tree, point at)
{
    return (int)tree->subsectors[subsector_at(tree, at)].sector;
}

int segs_of_line(const ndl_tree *tree, int line)
{
    int count = 0;
    for (uint32_t i = 0; i < tree->seg_count; i++)
        count += tree->segs[i].line == (uint32_t)line;
    return count;
}

sketch pillared_hall(int side, uint64_t seed)
{
    enum { PITCH = 128, JITTER = 40 };
    sketch s = sketch_new();
    int hall = sketch_sector(&s, 0, 128);
    sketch_box(&s, (point){0, 0}, (point){side * PITCH, side * PITCH}, hall, NO_SECTOR);
    for (int i = 0; i < side * side; i++) {
        point corners[] = {{8, 8}, {8, 80}, {80, 80}, {80, 8}};
        for (int k = 0; k < 4; k++) {
            corners[k].x += i % side * PITCH + (int)ndl_random_below(&seed, JITTER);
            corners[k].y += i / side * PITCH + (int)ndl_random_below(&seed, JITTER);
        }
        sketch_polygon(&s, corners, 4, i % 2 ? sketch_sector(&s, 16, 128) : NO_SECTOR, hall);
    }
    return s;
}
