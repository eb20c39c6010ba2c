// Sorts the edges by the Morton code (Z-order) of their centres, and builds the tree bottom-up.
#include "load/weld/near_edges.h"

#include "base/vec.h"
#include "load/common/memory.h"

enum {
    MORTON_BITS = 30,        // Centres are scaled to lie from 0 to 2^MORTON_BITS on each axis.
    MAX_NODES_VISITED = 1024 // A search gives up here, which bounds its time among piled shapes.
};

typedef struct sorted_edge {
    uint64_t code;
    uint32_t vertex;
} sorted_edge;

static int compare_codes(const void *left, const void *right) {
    const sorted_edge *a = left, *b = right;
    if (a->code != b->code) {
        return a->code < b->code ? -1 : 1;
    }
    return (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

// Interleaves the bits of x and y, so that nearby points tend to get nearby codes.
static uint64_t morton_code(abut_vec point) {
    uint64_t x = (uint64_t)point.x, y = (uint64_t)point.y, code = 0;
    for (int bit = MORTON_BITS; bit >= 0; bit--) {
        code = code << 2 | (y >> bit & 1) << 1 | (x >> bit & 1);
    }
    return code;
}

static abut_bounds edge_bounds(const welder *weld, uint32_t vertex) {
    const weld_vertex *from = &weld->vertices[vertex];
    return bounds_join(bounds_at(*from->at), bounds_at(*weld->vertices[from->next].at));
}

bool ab_build_edge_tree(edge_tree *tree, const welder *weld, uint32_t first, uint32_t end) {
    size_t count = end - first, leaves = 1;
    while (leaves < count) {
        leaves *= 2;
    }
    *tree = (edge_tree){ab_scratch_new(weld->load, count, sizeof *tree->edges),
                        ab_scratch_new(weld->load, 2 * leaves, sizeof *tree->nodes), leaves};
    if (!tree->edges || !tree->nodes) {
        return false;
    }
    abut_bounds all = bounds_empty();
    for (uint32_t i = first; i < end; i++) {
        all = bounds_join(all, bounds_at(*weld->vertices[i].at));
    }
    double scale = (1 << MORTON_BITS) / greater(bounds_size(all), 1);
    for (uint32_t i = first; i < end; i++) {
        abut_vec from_corner = vec_sub(bounds_center(edge_bounds(weld, i)), all.min);
        tree->edges[i - first] = (sorted_edge){morton_code(vec_scale(from_corner, scale)), i};
    }
    qsort(tree->edges, count, sizeof *tree->edges, compare_codes);
    for (size_t i = 0; i < leaves; i++) {
        tree->nodes[leaves + i] =
            i < count ? edge_bounds(weld, tree->edges[i].vertex) : bounds_empty();
    }
    for (size_t i = leaves - 1; i > 0; i--) {
        tree->nodes[i] = bounds_join(tree->nodes[2 * i], tree->nodes[2 * i + 1]);
    }
    return true;
}

size_t ab_find_near_edges(const edge_tree *tree, abut_bounds region,
                          uint32_t found[WELD_MAX_NEAR_EDGES]) {
    size_t stack[34] = {1}, stack_size = 1, count = 0;
    for (int visited = 0;
         stack_size > 0 && count < WELD_MAX_NEAR_EDGES && visited < MAX_NODES_VISITED; visited++) {
        size_t node = stack[--stack_size];
        if (!bounds_meet(tree->nodes[node], region)) {
            continue;
        }
        if (node >= tree->first_leaf) {
            found[count++] = tree->edges[node - tree->first_leaf].vertex;
        } else {
            stack[stack_size++] = 2 * node + 1;
            stack[stack_size++] = 2 * node;
        }
    }
    return count;
}
