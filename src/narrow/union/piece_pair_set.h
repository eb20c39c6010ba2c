// The pairs of pieces that a push-out has run into so far, each kept once.
#ifndef ABUT_NARROW_UNION_PIECE_PAIR_SET_H
#define ABUT_NARROW_UNION_PIECE_PAIR_SET_H

#include "base/memory.h"
#include "narrow/union/solids.h"

typedef struct ab_piece_pair {
    ab_convex a, b; // Read b with piece_pair_b(), since its vertices may be the copy below.
    ab_source source_a, source_b;
    abut_vec vertices[ABUT_INLINE_VERTICES];
} ab_piece_pair;

// A pair as the set holds it, to spare the stack: a's piece is named by its index, and b's inline
// vertices are in a pool.
typedef struct ab_kept_pair {
    ab_convex b; // Read it with kept_pair_b().
    ab_source source_b;
    uint32_t piece_a, first_vertex;
} ab_kept_pair;

enum { STACK_PAIRS = 32, STACK_PAIR_VERTICES = 4 * STACK_PAIRS };

// It points into itself: do not copy it.
typedef struct ab_piece_pairs {
    const abut_allocator *allocator;
    ab_array all;
    ab_array slots; // A hash set of indices, each plus one.
    ab_array vertices;
    ab_kept_pair buffer[STACK_PAIRS];
    abut_vec vertex_buffer[STACK_PAIR_VERTICES];
    uint32_t slot_buffer[2 * STACK_PAIRS];
} ab_piece_pairs;

void ab_piece_pair_set(ab_piece_pair *pair, const ab_solid *a, const ab_solid *b);

AB_INLINE ab_convex piece_pair_b(const ab_piece_pair *pair) {
    ab_convex b = pair->b;
    b.vertices = b.count <= ABUT_INLINE_VERTICES ? pair->vertices : b.vertices;
    return b;
}

AB_INLINE const ab_kept_pair *kept_pair_at(const ab_piece_pairs *pairs, size_t index) {
    return (const ab_kept_pair *)pairs->all.items + index;
}

// Its vertices last until a pair is added.
AB_INLINE ab_convex kept_pair_b(const ab_piece_pairs *pairs, const ab_kept_pair *pair) {
    ab_convex b = pair->b;
    if (b.count <= ABUT_INLINE_VERTICES) {
        b.vertices = (const abut_vec *)pairs->vertices.items + pair->first_vertex;
    }
    return b;
}

void ab_piece_pairs_begin(ab_piece_pairs *pairs, const abut_allocator *allocator);
void ab_piece_pairs_end(ab_piece_pairs *pairs);

// Adds a pair unless it is there already. Returns false if memory ran out.
bool ab_piece_pairs_add(ab_piece_pairs *pairs, const ab_piece_pair *pair);

#endif
