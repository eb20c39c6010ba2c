// A packed tree of bounds, which is built whole and never edited.
//
// Items lie in the order of a curve through the plane, and each node takes the next 16 items or
// nodes, so there are no links. A node divides its own bounds into cells, and holds each child as
// four cell numbers of a byte each. So all 16 are tested at once, as finely far from the origin as
// near it.
#ifndef ABUT_BROAD_TREE_TREE_H
#define ABUT_BROAD_TREE_TREE_H

#include "broad/grid/grid.h"

enum { AB_TREE_FAN = 16, AB_TREE_LEVELS = 8 };

// Children lie in the cells from 1 to AB_NODE_CELLS + 1. The cell on each side of those stands for
// all that is outside, and a child that is missing starts beyond them all.
enum { AB_NODE_CELLS = 252, AB_LAST_CELL = 254, AB_NO_CHILD = 255 };

// Keeps the scale of a node with no width finite.
#define AB_LEAST_EXTENT 0x1p-900

typedef uint8_t ab_sides[4][AB_TREE_FAN]; // Left, top, right and bottom.

typedef struct ab_node {
    abut_bounds bounds;
    abut_vec scale; // Cells to a unit.
    ab_sides sides;
} ab_node;

typedef struct ab_tree {
    uint32_t *items;
    ab_node *nodes;
    const uint64_t *groups; // Those under each node, or null: see groups.h. A build forgets them.
    uint32_t count, capacity;
    uint32_t top;                    // The root's level. Level 0 holds items.
    uint32_t firsts[AB_TREE_LEVELS]; // Each level's first node.
    abut_vec usual_leaf;             // About how large a leaf is.
} ab_tree;

// Enough nodes for this many items.
AB_INLINE size_t tree_node_count(size_t items) {
    return items / (AB_TREE_FAN - 1) + AB_TREE_LEVELS;
}

// Orders the tree's items and makes its nodes. Each scratch array has room for all of the items.
void ab_tree_build(ab_tree *tree, const abut_bounds *bounds, ab_entry *scratch, ab_entry *spare);

AB_INLINE const ab_node *tree_node(const ab_tree *tree, uint32_t level, uint32_t index) {
    return &tree->nodes[tree->firsts[level] + index];
}

// A node whose sides are still to be filled in.
AB_INLINE ab_node node_around(abut_bounds bounds) {
    abut_vec extent = vec_sub(bounds.max, bounds.min);
    return (ab_node){.bounds = bounds,
                     .scale = {AB_NODE_CELLS / (extent.x + AB_LEAST_EXTENT),
                               AB_NODE_CELLS / (extent.y + AB_LEAST_EXTENT)}};
}

// The cells of a box's four sides, from the low byte up. No step reverses an order, so boxes that
// meet still meet in cells.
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

// A bit for each child that may meet the box.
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

#ifdef AB_STAMP_SSE2
AB_INLINE __m128i corner_cells(const abut_vec *corner, __m128d origin, __m128d scale) {
    __m128d cells = _mm_mul_pd(_mm_sub_pd(_mm_loadu_pd(&corner->x), origin), scale);
    // What is too low stays negative, and packing raises it to zero.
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
