#include "map/wad_editing.h"

#include "base/fixed.h"

typedef struct holding {
    ndl_buffer bytes;
    ndl_wad *wad;
    ndl_map *map;
    ndl_tree *tree;
} holding;

static holding *holdings;
static size_t holding_count, holding_capacity;

static holding hold(holding h)
{
    require(NDL_RESERVE(holdings, holding_capacity, holding_count + 1));
    return holdings[holding_count++] = h;
}

int release_wads(void **state)
{
    (void)state;
    while (holding_count) {
        holding *h = &holdings[--holding_count];
        ndl_tree_free(h->tree);
        ndl_map_free(h->map);
        ndl_wad_close(h->wad);
        ndl_buffer_free(&h->bytes);
    }
    return 0;
}

static const ndl_wad *adopt(ndl_buffer file)
{
    holding h = {.bytes = file};
    ndl_error err;
    assert_ok(ndl_wad_parse("test.wad", ndl_buffer_bytes(file), NULL, &h.wad, &err));
    return hold(h).wad;
}

static ndl_bytes hold_written(ndl_writer *w)
{
    holding h = {0};
    ndl_error err;
    assert_ok(ndl_writer_finish(w, &h.bytes, &err));
    return ndl_buffer_bytes(hold(h).bytes);
}

const ndl_wad *wad_of_lumps(const ndl_lump *lumps, size_t count)
{
    ndl_buffer file;
    ndl_error err;
    assert_ok(ndl_wad_encode(false, lumps, (uint32_t)count, &file, &err));
    return adopt(file);
}

const ndl_wad *wad_of_file(const char *path)
{
    return adopt(read_file(path));
}

const ndl_wad *wad_of_sketch(sketch s)
{
    ndl_buffer file = sketch_encode(&s);
    sketch_free(&s);
    return adopt(file);
}

const ndl_wad *udmf_wad_of_sketch(sketch s)
{
    const ndl_map *map = &s.map;
    ndl_writer w = {0};
    ndl_write_text(&w, "namespace = \"doom\"; // Drawn by a test.\n");
    for (uint32_t i = 0; i < map->vertex_count; i++)
        ndl_write_format(&w, "vertex { x = %.6f; y = %.6f; }\n", ndl_to_real(map->vertices[i].x),
                         ndl_to_real(map->vertices[i].y));
    for (const ndl_line *l = map->lines; l < map->lines + map->line_count; l++)
        ndl_write_format(
            &w, "linedef { v1 = %d; v2 = %d; sidefront = %d; sideback = %d; twosided = %s; }\n",
            (int)l->vertex[0], (int)l->vertex[1], (int)l->side[0], (int)l->side[1],
            l->flags & NDL_LINE_TWO_SIDED ? "true" : "false");
    for (uint32_t i = 0; i < map->side_count; i++)
        ndl_write_format(&w, "sidedef { sector = %u; }\n", map->sides[i].sector);
    for (uint32_t i = 0; i < map->sector_count; i++)
        ndl_write_text(&w, "sector { texturefloor = \"FLAT1\"; textureceiling = \"FLAT1\"; }\n");
    sketch_free(&s);
    return wad_of_textmap((const char *)hold_written(&w).data);
}

const ndl_wad *wad_of_textmap(const char *text)
{
    ndl_lump lumps[] = {ndl_lump_of("MAP01", text_bytes("")),
                        ndl_lump_of("TEXTMAP", text_bytes(text)),
                        ndl_lump_of("ENDMAP", text_bytes(""))};
    return wad_of_lumps(lumps, NDL_COUNT(lumps));
}

// Puts `added` lumps in the place of `removed` ones.
static const ndl_wad *splice(const ndl_wad *wad, uint32_t index, uint32_t removed,
                             const ndl_lump *added, uint32_t added_count)
{
    ndl_writer list = {0};
    ndl_write_bytes(&list, wad->lumps, index * sizeof *added);
    ndl_write_bytes(&list, added, added_count * sizeof *added);
    ndl_write_bytes(&list, wad->lumps + index + removed,
                    (wad->lump_count - index - removed) * sizeof *added);
    require(!list.failed);
    const ndl_wad *changed = wad_of_lumps((const ndl_lump *)list.data, list.size / sizeof *added);
    ndl_writer_free(&list);
    return changed;
}

static ndl_lump find(const ndl_wad *wad, const char *name)
{
    const ndl_lump *lump = ndl_wad_find(wad, name);
    if (!lump)
        fail_test(__FILE__, __LINE__, "no %s among %s", name, lump_names(wad));
    return *lump;
}

const ndl_wad *wad_replacing(const ndl_wad *wad, const char *name, const void *data, size_t size)
{
    ndl_lump lump = find(wad, name);
    lump.bytes = (ndl_bytes){data, size};
    return splice(wad, lump.index, 1, &lump, 1);
}

const ndl_wad *wad_patching(const ndl_wad *wad, const char *name, size_t offset, uint16_t value)
{
    ndl_bytes old = lump_bytes(wad, name);
    ndl_writer w = {0};
    ndl_write_bytes(&w, old.data, old.size);
    require(!w.failed && offset + 2 <= old.size);
    ndl_put_16(w.data + offset, value);
    return wad_replacing(wad, name, hold_written(&w).data, old.size);
}

const ndl_wad *wad_renaming(const ndl_wad *wad, const char *name,
                            const char stored[NDL_NAME_LENGTH])
{
    ndl_lump lump = find(wad, name);
    memcpy(lump.stored_name, stored, NDL_NAME_LENGTH);
    return splice(wad, lump.index, 1, &lump, 1);
}

const ndl_wad *wad_without(const ndl_wad *wad, const char *name)
{
    return splice(wad, find(wad, name).index, 1, NULL, 0);
}

const ndl_wad *wad_inserting(const ndl_wad *wad, uint32_t index, const char *name, const char *text)
{
    ndl_lump lump = ndl_lump_of(name, text_bytes(text));
    return splice(wad, index, 0, &lump, 1);
}

const ndl_wad *wad_joining(const ndl_wad *first, const ndl_wad *second)
{
    return splice(first, first->lump_count, 0, second->lumps, second->lump_count);
}

const char *wad_to_file(const ndl_wad *wad, const char *name)
{
    return scratch_file(name, wad->file.data, wad->file.size);
}

ndl_bytes lump_bytes(const ndl_wad *wad, const char *name)
{
    return find(wad, name).bytes;
}

const char *lump_names(const ndl_wad *wad)
{
    ndl_writer w = {0};
    for (uint32_t i = 0; i < wad->lump_count; i++)
        ndl_write_format(&w, "%s%s", i ? " " : "", wad->lumps[i].name.text);
    return (const char *)hold_written(&w).data;
}

const ndl_map *map_in(const ndl_wad *wad)
{
    holding h = {0};
    ndl_error err;
    require(wad->map_count);
    assert_ok(ndl_map_load(&wad->maps[wad->map_count - 1], NULL, &h.map, &err));
    return hold(h).map;
}

static const ndl_tree *load_tree(const ndl_wad *wad, bool gl)
{
    holding h = {0};
    ndl_error err;
    const ndl_map *map = map_in(wad);
    assert_ok((gl ? ndl_tree_load_gl : ndl_tree_load)(&wad->maps[wad->map_count - 1], map, &h.tree,
                                                      &err));
    return hold(h).tree;
}

const ndl_tree *tree_in(const ndl_wad *wad)
{
    return load_tree(wad, false);
}

const ndl_tree *gl_tree_in(const ndl_wad *wad)
{
    return load_tree(wad, true);
}

uint32_t sector_under(const ndl_tree *tree, int x, int y)
{
    return tree->subsectors[ndl_tree_locate(tree, ndl_from_units(x), ndl_from_units(y))].sector;
}

bool equal_bytes(ndl_bytes a, ndl_bytes b)
{
    return a.size == b.size && (!a.size || !memcmp(a.data, b.data, a.size));
}
