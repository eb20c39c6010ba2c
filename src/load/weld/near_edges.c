// Finding the edges near a vertex.
#include "load/weld/weld.h"

#include "base/vec.h"

enum { RANK_BITS = 30, MOST_STEPS = 1024 };

typedef struct ranked_edge {
    uint64_t rank;
    uint32_t vertex;
} ranked_edge;

static int by_rank(const void *left, const void *right) {
    const ranked_edge *a = left, *b = right;
    if (a->rank != b->rank) {
        return a->rank < b->rank ? -1 : 1;
    }
    return (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

// Interleaving the bits keeps near places near in the order.
static uint64_t rank_of(abut_vec cell) {
    uint64_t x = (uint64_t)cell.x, y = (uint64_t)cell.y, rank = 0;
    for (int bit = RANK_BITS; bit >= 0; bit--) {
        rank = rank << 2 | (y >> bit & 1) << 1 | (x >> bit & 1);
    }
    return rank;
}

static abut_bounds edge_bounds(const welder *weld, uint32_t vertex) {
    const weld_vertex *from = &weld->vertices[vertex];
    return bounds_join(bounds_at(*from->at), bounds_at(*weld->vertices[from->next].at));
}

bool ab_index_edges(weld_edges *index, const welder *weld, uint32_t first, uint32_t end) {
    size_t count = end - first, leaves = 1;
    while (leaves < count) {
        leaves *= 2;
    }
    *index = (weld_edges){ab_load_new(weld->load, count, sizeof *index->edges),
                          ab_load_new(weld->load, 2 * leaves, sizeof *index->nodes), leaves};
    if (!index->edges || !index->nodes) {
        return false;
    }
    abut_bounds all = bounds_empty();
    for (uint32_t i = first; i < end; i++) {
        all = bounds_join(all, bounds_at(*weld->vertices[i].at));
    }
    double scale = (1 << RANK_BITS) / greater(bounds_size(all), 1);
    for (uint32_t i = first; i < end; i++) {
        abut_vec from_corner = vec_sub(bounds_center(edge_bounds(weld, i)), all.min);
        index->edges[i - first] = (ranked_edge){rank_of(vec_scale(from_corner, scale)), i};
    }
    qsort(index->edges, count, sizeof *index->edges, by_rank);
    for (size_t i = 0; i < leaves; i++) {
        index->nodes[leaves + i] =
            i < count ? edge_bounds(weld, index->edges[i].vertex) : bounds_empty();
    }
    for (size_t i = leaves - 1; i > 0; i--) {
        index->nodes[i] = bounds_join(index->nodes[2 * i], index->nodes[2 * i + 1]);
    }
    return true;
}

size_t ab_edges_near(const weld_edges *index, abut_bounds region, uint32_t found[WELD_MOST_EDGES]) {
    size_t waiting[34] = {1}, depth = 1, count = 0;
    for (int step = 0; depth > 0 && count < WELD_MOST_EDGES && step < MOST_STEPS; step++) {
        size_t node = waiting[--depth];
        if (!bounds_meet(index->nodes[node], region)) {
            continue;
        }
        if (node >= index->first_leaf) {
            found[count++] = index->edges[node - index->first_leaf].vertex;
        } else {
            waiting[depth++] = 2 * node + 1;
            waiting[depth++] = 2 * node;
        }
    }
    return count;
}
