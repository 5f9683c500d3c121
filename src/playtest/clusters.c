// Gathering nodes into clusters and zones, and linking the clusters.
#include <stdlib.h>

#include "playtest/course.h"

enum { TILE_SHIFT = 7 }; // In samples: 256 units.

static int32_t damage_of(const ndl_bot_course *c, const int32_t *damages, uint32_t node)
{
    const ndl_nav_node *n = &c->nav.nodes[node];
    return n->overhangs ? 0 : damages[n->sector];
}

static bool is_always_two_way(const ndl_bot_course *c, uint32_t from, const ndl_nav_edge *edge)
{
    const ndl_nav *nav = &c->nav;
    if (edge->line != NDL_NONE && ndl_edge_diverts(c, &(ndl_nav_edge){.line = edge->line}))
        return false;
    const ndl_nav_footing *a = &nav->footings[nav->nodes[from].footing];
    const ndl_nav_footing *b = &nav->footings[nav->nodes[edge->to].footing];
    if (a == b)
        return true;
    ndl_band one = ndl_band_of(a, c->range), other = ndl_band_of(b, c->range);
    return !a->mover_count && !b->mover_count && ndl_can_step(one, other) &&
           ndl_can_step(other, one);
}

static uint64_t tile_of(const ndl_nav *nav, uint32_t node)
{
    ndl_vec at = nav->nodes[node].at;
    return (uint64_t)(ndl_nav_column(nav, at.x) >> TILE_SHIFT) << 32 |
           (uint32_t)(ndl_nav_row(nav, at.y) >> TILE_SHIFT);
}

static void merge(const ndl_bot_course *c, const int32_t *damages, uint32_t *zones,
                  uint32_t *clusters)
{
    const ndl_nav *nav = &c->nav;
    for (uint32_t i = 0; i < nav->node_count; i++)
        zones[i] = clusters[i] = i;
    for (uint32_t i = 0; i < nav->node_count; i++) {
        if (!nav->nodes[i].is_live)
            continue;
        NDL_FOR_EACH_EDGE(edge, nav, i)
        {
            if (edge->to < i || !is_always_two_way(c, i, edge))
                continue;
            ndl_merge_sets(zones, i, edge->to);
            if (tile_of(nav, i) == tile_of(nav, edge->to) &&
                damage_of(c, damages, i) == damage_of(c, damages, edge->to))
                ndl_merge_sets(clusters, i, edge->to);
        }
    }
}

static void place_clusters(ndl_bot_course *c, ndl_arena *scratch, uint32_t *zones)
{
    ndl_nav *nav = &c->nav;
    c->clusters = NDL_NEW(&c->arena, ndl_cluster, c->cluster_count);
    uint32_t *sizes = NDL_NEW(scratch, uint32_t, c->cluster_count);
    float *least = NDL_NEW(scratch, float, c->cluster_count);
    if (!c->clusters || scratch->failed)
        return;
    for (uint32_t i = 0; i < nav->node_count; i++) {
        uint32_t number = nav->nodes[i].cluster;
        if (number == NDL_NONE)
            continue;
        ndl_cluster *cluster = &c->clusters[number];
        if (!sizes[number]++) {
            uint32_t first = ndl_set_of(zones, i);
            cluster->zone = first == i ? c->zone_count++ : ndl_zone_of(c, first);
            least[number] = INFINITY;
        }
        cluster->at = ndl_vec_along(cluster->at, ndl_vec_to(cluster->at, nav->nodes[i].at),
                                    1 / (float)sizes[number]);
    }
    for (uint32_t i = 0; i < nav->node_count; i++) {
        const ndl_nav_node *node = &nav->nodes[i];
        if (node->cluster == NDL_NONE)
            continue;
        float distance = ndl_vec_distance(node->at, c->clusters[node->cluster].at) +
                         (node->overhangs || node->is_cluttered ? NDL_NAV_CELL : 0);
        if (distance < least[node->cluster]) {
            least[node->cluster] = distance;
            c->clusters[node->cluster].node = i;
        }
    }
}

static ndl_way link_of(const ndl_bot_course *c, const int32_t *damages, uint32_t from,
                       const ndl_nav_edge *edge)
{
    const ndl_nav *nav = &c->nav;
    const ndl_nav_node *a = &nav->nodes[from], *b = &nav->nodes[edge->to];
    bool moves = nav->footings[a->footing].mover_count || nav->footings[b->footing].mover_count;
    float length = ndl_vec_distance(c->clusters[a->cluster].at, c->clusters[b->cluster].at) + 1;
    int32_t damage = NDL_MIN(damage_of(c, damages, from) + damage_of(c, damages, edge->to), 80);
    return (ndl_way){
        .cluster = a->cluster,
        .target = b->cluster,
        .gate = moves ? ndl_step_gate(a->footing, b->footing, false) : ndl_open_gate(),
        .cost = (uint32_t)(length * (1 + (float)damage / 4)),
        .line = ndl_edge_diverts(c, edge) ? edge->line : NDL_NONE,
        .node = from,
        .at = edge->at,
    };
}

static bool has_link(const ndl_bot_course *c, uint32_t first, const ndl_way *link)
{
    for (uint32_t i = c->way_count; i-- > first;) {
        const ndl_way *way = &c->ways[i];
        if (way->target == link->target && way->line == link->line && way->tools == link->tools &&
            way->gate.footings[0] == link->gate.footings[0] &&
            way->gate.footings[1] == link->gate.footings[1])
            return true;
    }
    return false;
}

// `first` is the first of the cluster's links.
static void add_links(ndl_bot_course *c, uint32_t first, ndl_way link, uint32_t to)
{
    const ndl_nav *nav = &c->nav;
    ndl_band own = ndl_node_band(nav, link.node, c->range),
             other = ndl_node_band(nav, to, c->range);
    if ((link.gate.kind == NDL_GATE_STEP || ndl_can_step(own, other)) && !has_link(c, first, &link))
        ndl_add_way(c, link);
    if (!nav->has_flight || other.high - own.low <= NDL_BOT_STEP || !ndl_can_pass(own, other, true))
        return;
    link.gate = link.gate.kind == NDL_GATE_STEP
                    ? ndl_step_gate(link.gate.footings[0], link.gate.footings[1], true)
                    : link.gate;
    link.tools = NDL_TOOL_WINGS;
    if (!has_link(c, first, &link))
        ndl_add_way(c, link);
}

static void link_clusters(ndl_bot_course *c, const int32_t *damages, ndl_groups members)
{
    const ndl_nav *nav = &c->nav;
    for (uint32_t cluster = 0; cluster < c->cluster_count; cluster++) {
        uint32_t first = c->way_count;
        for (uint32_t i = members.starts[cluster]; i < members.starts[cluster + 1]; i++) {
            NDL_FOR_EACH_EDGE(edge, nav, members.items[i])
            {
                if (nav->nodes[edge->to].cluster != cluster)
                    add_links(c, first, link_of(c, damages, members.items[i], edge), edge->to);
            }
        }
    }
}

void ndl_find_clusters(ndl_bot_course *c)
{
    ndl_nav *nav = &c->nav;
    ndl_arena scratch = {0};
    uint32_t *zones = NDL_NEW(&scratch, uint32_t, nav->node_count);
    uint32_t *sets = NDL_NEW(&scratch, uint32_t, nav->node_count);
    int32_t *damages = NDL_NEW(&scratch, int32_t, c->map->sector_count);
    if (!scratch.failed) {
        for (uint32_t i = 0; i < c->map->sector_count; i++)
            damages[i] = ndl_decode_sector(c->start, c->map->sectors[i].special).damage;
        merge(c, damages, zones, sets);
        for (uint32_t i = 0; i < nav->node_count; i++) {
            uint32_t first = ndl_set_of(sets, i);
            if (nav->nodes[i].is_live)
                nav->nodes[i].cluster = first == i ? c->cluster_count++ : nav->nodes[first].cluster;
        }
        place_clusters(c, &scratch, zones);
        for (uint32_t i = 0; i < nav->node_count; i++)
            sets[i] = nav->nodes[i].cluster;
        ndl_groups members = ndl_group_items(&scratch, sets, nav->node_count, c->cluster_count);
        if (!scratch.failed && !c->arena.failed)
            link_clusters(c, damages, members);
    }
    c->arena.failed |= scratch.failed;
    ndl_arena_free(&scratch);
}
