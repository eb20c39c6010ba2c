// A packed Hilbert R-tree: a bounding volume hierarchy that is built whole and never edited.
//
// Items are sorted along a Hilbert curve, and each node takes the next 16 items or nodes, so the
// tree needs no pointers. A node's height is 0 if its children are items. Each node divides its own
// bounds into cells, and stores the four sides of each child as cell numbers of one byte. So all 16
// children are tested at once, as precisely far from the origin as near it.
#ifndef ABUT_BROAD_TREE_TREE_H
#define ABUT_BROAD_TREE_TREE_H

#include "base/vec.h"
#include "broad/counting_sort.h"
#include "broad/intrinsics.h"

enum { AB_TREE_FAN = 16, AB_MOST_TREE_HEIGHT = 8 };

// Children lie in cells 1 to AB_NODE_CELLS + 1. Cell 0 and AB_LAST_CELL stand for everything
// outside the node. A missing child has AB_NO_CHILD as its left side, which no box reaches.
enum { AB_NODE_CELLS = 252, AB_LAST_CELL = 254, AB_NO_CHILD = 255 };

// Added to a node's width and height, so that its scale stays finite when they are zero.
#define AB_LEAST_EXTENT 0x1p-900

typedef uint8_t ab_sides[4][AB_TREE_FAN]; // The left, top, right and bottom of each child.

typedef struct ab_node {
    abut_bounds bounds;
    abut_vec scale; // Cells per unit of length.
    ab_sides sides;
} ab_node;

typedef struct ab_tree {
    uint32_t *items;
    ab_node *nodes;
    const uint64_t *groups; // The filter groups under each node. A build sets this to null.
    uint32_t count, capacity;
    uint32_t root_height;                 // The height of the root.
    uint32_t firsts[AB_MOST_TREE_HEIGHT]; // The index of the first node of each height.
    abut_vec typical_leaf;                // The typical size of a node of height 0.
} ab_tree;

// An upper bound on the nodes of a tree with this many items.
AB_INLINE size_t tree_node_count(size_t items) {
    return items / (AB_TREE_FAN - 1) + AB_MOST_TREE_HEIGHT;
}

// Sorts the tree's items and makes its nodes. `scratch` and `spare` each need room for all the
// items.
void ab_tree_build(ab_tree *tree, const abut_bounds *bounds, ab_entry *scratch, ab_entry *spare);

AB_INLINE const ab_node *tree_node(const ab_tree *tree, uint32_t height, uint32_t index) {
    return &tree->nodes[tree->firsts[height] + index];
}

// Gives each node one word that sums up the items under it: the AND of their words if `intersect`
// is set, and else the OR. `word_of` gives an item's word.
AB_INLINE void tree_summarize_nodes(const ab_tree *tree,
                                    uint64_t (*word_of)(const void *context, uint32_t item),
                                    const void *context, bool intersect, uint64_t *summaries) {
    uint32_t below = tree->count;
    for (uint32_t height = 0; height <= tree->root_height; height++) {
        for (uint32_t first = 0; first < below; first += AB_TREE_FAN) {
            uint32_t end = below - first < AB_TREE_FAN ? below : first + AB_TREE_FAN;
            uint64_t summary = intersect ? UINT64_MAX : 0;
            for (uint32_t i = first; i < end; i++) {
                uint64_t word = height == 0 ? word_of(context, tree->items[i])
                                            : summaries[tree->firsts[height - 1] + i];
                summary = intersect ? summary & word : summary | word;
            }
            summaries[tree->firsts[height] + first / AB_TREE_FAN] = summary;
        }
        below = (below + AB_TREE_FAN - 1) / AB_TREE_FAN;
    }
}

// A node with these bounds, whose children are still to be filled in.
AB_INLINE ab_node node_around(abut_bounds bounds) {
    abut_vec extent = vec_sub(bounds.max, bounds.min);
    return (ab_node){.bounds = bounds,
                     .scale = {AB_NODE_CELLS / (extent.x + AB_LEAST_EXTENT),
                               AB_NODE_CELLS / (extent.y + AB_LEAST_EXTENT)}};
}

// A box's left, top, right and bottom as cell numbers of a node, from the low byte up. No step of
// the conversion reverses an order, so boxes that overlap still overlap in cells.
AB_INLINE uint32_t node_cells_portably(const ab_node *node, const abut_bounds *box) {
    abut_vec origin = node->bounds.min;
    const double scales[] = {node->scale.x, node->scale.y};
    const double sides[] = {box->min.x - origin.x, box->min.y - origin.y, box->max.x - origin.x,
                            box->max.y - origin.y};
    uint32_t cells = 0;
    for (int i = 0; i < 4; i++) {
        cells |= (uint32_t)lesser(greater(sides[i] * scales[i % 2] + 1, 0), AB_LAST_CELL) << 8 * i;
    }
    return cells;
}

// Returns a bit for each child that may overlap the box.
AB_INLINE uint32_t sides_met_portably(const ab_node *node, const ab_sides sides,
                                      const abut_bounds *box) {
    uint32_t cells = node_cells_portably(node, box), met = 0;
    for (int i = 0; i < AB_TREE_FAN; i++) {
        bool across = sides[0][i] <= (uint8_t)(cells >> 16) && sides[2][i] >= (uint8_t)cells;
        bool down = sides[1][i] <= cells >> 24 && sides[3][i] >= (uint8_t)(cells >> 8);
        met |= (uint32_t)(across && down) << i;
    }
    return met;
}

#ifdef AB_BROAD_SSE2
AB_INLINE __m128i corner_cells(const abut_vec *corner, __m128d origin, __m128d scale) {
    __m128d cells = _mm_mul_pd(_mm_sub_pd(_mm_loadu_pd(&corner->x), origin), scale);
    // A value below zero is not clamped here: the saturating pack in packed_cells() does that.
    return _mm_cvttpd_epi32(
        _mm_min_pd(_mm_add_pd(cells, _mm_set1_pd(1)), _mm_set1_pd(AB_LAST_CELL)));
}

AB_INLINE __m128i packed_cells(const ab_node *node, const abut_bounds *box) {
    __m128d origin = _mm_loadu_pd(&node->bounds.min.x);
    __m128d scale = _mm_loadu_pd(&node->scale.x);
    __m128i cells = _mm_unpacklo_epi64(corner_cells(&box->min, origin, scale),
                                       corner_cells(&box->max, origin, scale));
    cells = _mm_packs_epi32(cells, cells);
    return _mm_packus_epi16(cells, cells);
}

AB_INLINE uint32_t node_cells(const ab_node *node, const abut_bounds *box) {
    return (uint32_t)_mm_cvtsi128_si32(packed_cells(node, box));
}

AB_INLINE uint32_t sides_met(const ab_node *node, const ab_sides sides, const abut_bounds *box) {
    const __m128i *rows = (const __m128i *)sides;
    __m128i cells = packed_cells(node, box);
    cells = _mm_unpacklo_epi8(cells, cells);
    cells = _mm_unpacklo_epi16(cells, cells);
    __m128i across =
        _mm_or_si128(_mm_subs_epu8(_mm_loadu_si128(rows), _mm_shuffle_epi32(cells, 0xAA)),
                     _mm_subs_epu8(_mm_shuffle_epi32(cells, 0x00), _mm_loadu_si128(rows + 2)));
    __m128i down =
        _mm_or_si128(_mm_subs_epu8(_mm_loadu_si128(rows + 1), _mm_shuffle_epi32(cells, 0xFF)),
                     _mm_subs_epu8(_mm_shuffle_epi32(cells, 0x55), _mm_loadu_si128(rows + 3)));
    return (uint32_t)_mm_movemask_epi8(
        _mm_cmpeq_epi8(_mm_or_si128(across, down), _mm_setzero_si128()));
}
#else
AB_INLINE uint32_t node_cells(const ab_node *node, const abut_bounds *box) {
    return node_cells_portably(node, box);
}

AB_INLINE uint32_t sides_met(const ab_node *node, const ab_sides sides, const abut_bounds *box) {
    return sides_met_portably(node, sides, box);
}
#endif

AB_INLINE uint32_t children_met(const ab_node *node, const abut_bounds *box) {
    return sides_met(node, node->sides, box);
}

#endif
