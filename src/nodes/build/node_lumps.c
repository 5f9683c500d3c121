// Choosing a map's node formats, and replacing its old nodes.
#include <string.h>
#include <zlib.h>

#include "map/loader.h"
#include "map/node_formats/write.h"
#include "nodes/build/job.h"

enum { BINARY_VERTEX_SIZE = 4, LONGEST_GL_MAP_NAME = NDL_NAME_LENGTH - 3 };

static bool names_format(ndl_node_request request)
{
    return request.choice == NDL_CHOICE_EXACTLY || request.choice == NDL_CHOICE_AT_LEAST;
}

// Vanilla and DeePBSP nodes take VERTEXES, SEGS, SSECTORS and NODES.
static bool is_classic(ndl_node_format format)
{
    return format < NDL_NODES_XNOD;
}

static bool is_zdoom_gl(ndl_node_format format)
{
    return format >= NDL_NODES_XGLN && format <= NDL_NODES_ZGL3;
}

// The format to try next, or the same one if there is none.
static ndl_node_format wider(ndl_node_format format)
{
    switch (format) {
    case NDL_NODES_VANILLA:
        return NDL_NODES_XNOD;
    case NDL_NODES_XGLN:
        return NDL_NODES_XGL2;
    case NDL_NODES_XGL2:
        return NDL_NODES_XGL3;
    case NDL_NODES_ZGLN:
        return NDL_NODES_ZGL2;
    case NDL_NODES_ZGL2:
        return NDL_NODES_ZGL3;
    case NDL_NODES_GL_V2:
        return NDL_NODES_GL_V5;
    default:
        return format;
    }
}

ndl_status ndl_check_node_requests(const ndl_build_options *options, ndl_error *err)
{
    ndl_node_request plain = options->nodes, gl = options->gl_nodes;
    if ((unsigned)plain.format >= NDL_NODE_FORMAT_COUNT ||
        (unsigned)gl.format >= NDL_NODE_FORMAT_COUNT ||
        (unsigned)options->udmf_nodes.format >= NDL_NODE_FORMAT_COUNT)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "there is no such node format");
    const char *plain_name = ndl_node_format_name(plain.format);
    const char *gl_name = ndl_node_format_name(gl.format);
    if (names_format(plain) && ndl_node_format_is_gl(plain.format))
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "%s is no format of ordinary nodes", plain_name);
    if (names_format(gl) && !ndl_node_format_is_gl(gl.format))
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "%s is no format of GL nodes", gl_name);
    if (names_format(plain) && is_classic(plain.format) && names_format(gl) &&
        is_zdoom_gl(gl.format))
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT,
                        "%s and %s nodes both need SSECTORS; use xnod or znod, or gl2 or gl5",
                        plain_name, gl_name);
    return NDL_OK;
}

ndl_status ndl_job_check_format(ndl_map_job *job)
{
    const ndl_build_options *options = job->shop->options;
    ndl_node_request request = options->udmf_nodes;
    if (job->map->format != NDL_MAP_UDMF || options->keep_nodes || !names_format(request) ||
        is_zdoom_gl(request.format))
        return NDL_OK;
    ndl_map_describe(job->map, &job->error, NDL_ERROR_UNSUPPORTED, NULL, NULL, NDL_NONE,
                     "a UDMF map cannot have %s nodes, only xgln, xgl2, xgl3 and their z forms",
                     ndl_node_format_name(request.format));
    return NDL_ERROR_UNSUPPORTED;
}

static ndl_status make_tree(ndl_map_job *job, ndl_node_format format, ndl_tree **tree)
{
    ndl_status status = ndl_bsp_tree_to_store(job->bsp, format, tree, &job->error);
    if (status)
        return status;
    if (format == NDL_NODES_VANILLA && ndl_is_for_dos(job->shop->options))
        return ndl_tree_check_dos_fit(*tree, job->map, &job->error);
    return ndl_tree_check_fit(*tree, job->map, &job->error);
}

// Leaves a tree to be freed even on failure.
static ndl_status make_fitting_tree(ndl_map_job *job, ndl_node_format format, bool may_widen,
                                    ndl_tree **tree)
{
    // Every engine that reads UDMF reads all three of its formats, so only binary maps need a word.
    bool is_binary = job->map->format != NDL_MAP_UDMF;
    if (may_widen && is_zdoom_gl(format) && format < NDL_NODES_XGL2 &&
        job->map->line_count > UINT16_MAX)
        format = wider(format);
    for (;; format = wider(format)) {
        ndl_status status = make_tree(job, format, tree);
        if (status != NDL_ERROR_LIMIT || !may_widen || wider(format) == format)
            return status;
        if (is_binary)
            ndl_job_warn_of_limit(job, &job->error, "writing %s nodes instead",
                                  ndl_node_format_name(wider(format)));
        ndl_tree_free(*tree);
        *tree = NULL;
    }
}

static ndl_status write_tree(ndl_map_job *job, ndl_node_request request, ndl_node_format automatic,
                             ndl_tree_summary *summary)
{
    if (request.choice == NDL_CHOICE_NONE)
        return NDL_OK;
    ndl_tree *tree = NULL;
    bool exact = request.choice == NDL_CHOICE_EXACTLY;
    ndl_status status =
        make_fitting_tree(job, names_format(request) ? request.format : automatic, !exact, &tree);
    if (!status) {
        ndl_error excess;
        if (tree->format == NDL_NODES_VANILLA && ndl_tree_check_dos_fit(tree, job->map, &excess))
            ndl_job_warn_of_limit(job, &excess,
                                  "the map needs a port that reads indices as unsigned");
        ndl_tree_encode(tree, job->map, job->lumps);
        *summary = (ndl_tree_summary){true,
                                      tree->format,
                                      tree->vertex_count,
                                      tree->seg_count,
                                      tree->subsector_count,
                                      tree->node_count,
                                      tree->depth};
    }
    if (job->tree)
        ndl_tree_free(tree);
    else
        job->tree = tree;
    return status;
}

// Engines tell stale GL lumps by the Adler-32 sum of VERTEXES and LINEDEFS.
static void write_gl_marker(ndl_map_job *job)
{
    ndl_writer *marker = &job->lumps[NDL_LUMP_GL_MARKER];
    const ndl_writer *vertices = &job->lumps[NDL_LUMP_VERTEXES];
    ndl_bytes lines = ndl_map_entry_bytes(job->entry, NDL_LUMP_LINEDEFS);
    uLong sum = adler32_z(adler32_z(0, NULL, 0), vertices->data, vertices->size);
    if (strlen(job->map->name.text) > LONGEST_GL_MAP_NAME)
        ndl_write_format(marker, "LEVEL=%s\n", job->map->name.text);
    ndl_write_format(marker, "BUILDER=Nodeline\nCHECKSUM=0x%08lx\n",
                     adler32_z(sum, lines.data, lines.size));
    for (int kind = NDL_LUMP_GL_MARKER; kind <= NDL_LUMP_GL_NODES; kind++)
        job->fates[kind] = NDL_LUMP_REPLACED;
}

static ndl_node_format automatic_format(ndl_node_request gl)
{
    if (!names_format(gl) || !is_zdoom_gl(gl.format))
        return NDL_NODES_VANILLA;
    return ndl_node_format_name(gl.format)[0] == 'z' ? NDL_NODES_ZNOD : NDL_NODES_XNOD;
}

static ndl_node_format automatic_gl_format(const ndl_tree_summary *plain)
{
    if (!plain->is_built || is_classic(plain->format))
        return NDL_NODES_GL_V2;
    return plain->format == NDL_NODES_ZNOD ? NDL_NODES_ZGLN : NDL_NODES_XGLN;
}

static ndl_status write_binary_nodes(ndl_map_job *job)
{
    const ndl_build_options *options = job->shop->options;
    ndl_tree_summary *plain = &job->summary.nodes, *gl = &job->summary.gl_nodes;
    for (int kind = NDL_LUMP_VERTEXES; kind <= NDL_LUMP_NODES; kind++)
        job->fates[kind] = NDL_LUMP_REPLACED;
    ndl_status status = write_tree(job, options->nodes, automatic_format(options->gl_nodes), plain);
    if (!status && options->gl_nodes.choice != NDL_CHOICE_DEFAULT)
        status = write_tree(job, options->gl_nodes, automatic_gl_format(plain), gl);
    if (status)
        return status;

    if (!plain->is_built || !is_classic(plain->format))
        ndl_write_bytes(&job->lumps[NDL_LUMP_VERTEXES],
                        ndl_map_entry_bytes(job->entry, NDL_LUMP_VERTEXES).data,
                        (size_t)job->map->line_vertex_count * BINARY_VERTEX_SIZE);
    if (gl->is_built && !is_zdoom_gl(gl->format))
        write_gl_marker(job);
    if (options->gl_nodes.choice == NDL_CHOICE_DEFAULT && ndl_has_gl_nodes(job->entry))
        ndl_job_warn(job, "stale-gl-nodes", "lump", job->entry->marker->index,
                     "its old GL nodes are dropped, since no new ones were asked for");
    return NDL_OK;
}

ndl_status ndl_job_write_nodes(ndl_map_job *job)
{
    for (int kind = NDL_LUMP_GL_MARKER; kind <= NDL_LUMP_GL_PVS; kind++)
        job->fates[kind] = NDL_LUMP_DROPPED;
    if (job->map->format != NDL_MAP_UDMF)
        return write_binary_nodes(job);
    for (int kind = NDL_LUMP_SEGS; kind <= NDL_LUMP_NODES; kind++)
        job->fates[kind] = NDL_LUMP_DROPPED;
    ndl_tree_summary *gl = &job->summary.gl_nodes;
    ndl_status status = write_tree(job, job->shop->options->udmf_nodes, NDL_NODES_XGLN, gl);
    job->fates[NDL_LUMP_ZNODES] = gl->is_built ? NDL_LUMP_REPLACED : NDL_LUMP_DROPPED;
    return status;
}
