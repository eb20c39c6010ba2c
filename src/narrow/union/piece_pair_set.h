// A hash set of pairs, each a piece of the query shape and a solid. A push-out keeps the pairs that
// it has found in its way here.
#ifndef ABUT_NARROW_UNION_PIECE_PAIR_SET_H
#define ABUT_NARROW_UNION_PIECE_PAIR_SET_H

#include "base/memory.h"
#include "narrow/union/solids.h"

// A piece `a` and a solid `b`, kept after the visit that found them.
typedef struct ab_piece_pair {
    ab_convex a, b; // Read `b` with piece_pair_b(), because `b.vertices` may no longer be valid.
    ab_source source_a, source_b;
    abut_vec vertices[ABUT_INLINE_VERTICES]; // A copy of b's vertices, if they fit.
} ab_piece_pair;

// A pair in the compact form that the set stores, to save stack space. The query shape's piece is
// only an index, and the copy of b's vertices is in ab_piece_pairs::vertices.
typedef struct ab_stored_pair {
    ab_convex b; // Read this with stored_pair_b().
    ab_source source_b;
    uint32_t piece_a, first_vertex;
} ab_stored_pair;

enum { STACK_PIECE_PAIRS = 32, STACK_PAIR_VERTICES = 4 * STACK_PIECE_PAIRS };

// The set. Its arrays start in its own buffers, so it must not be copied.
typedef struct ab_piece_pairs {
    const abut_allocator *allocator;
    ab_array all;   // The pairs, in the order in which they were added.
    ab_array slots; // The hash table. A slot holds an index into `all` plus one, or zero if empty.
    ab_array vertices;
    ab_stored_pair buffer[STACK_PIECE_PAIRS];
    abut_vec vertex_buffer[STACK_PAIR_VERTICES];
    uint32_t slot_buffer[2 * STACK_PIECE_PAIRS];
} ab_piece_pairs;

void ab_set_piece_pair(ab_piece_pair *pair, const ab_solid *a, const ab_solid *b);

AB_INLINE ab_convex piece_pair_b(const ab_piece_pair *pair) {
    ab_convex b = pair->b;
    b.vertices = b.count <= ABUT_INLINE_VERTICES ? pair->vertices : b.vertices;
    return b;
}

AB_INLINE const ab_stored_pair *stored_pair_at(const ab_piece_pairs *pairs, size_t index) {
    return (const ab_stored_pair *)pairs->all.items + index;
}

// The solid of a stored pair. Its vertices are valid until the next pair is added.
AB_INLINE ab_convex stored_pair_b(const ab_piece_pairs *pairs, const ab_stored_pair *pair) {
    ab_convex b = pair->b;
    if (b.count <= ABUT_INLINE_VERTICES) {
        b.vertices = (const abut_vec *)pairs->vertices.items + pair->first_vertex;
    }
    return b;
}

void ab_piece_pairs_begin(ab_piece_pairs *pairs, const abut_allocator *allocator);
void ab_piece_pairs_end(ab_piece_pairs *pairs);

// Adds a pair, unless the set already has it. Returns false if memory ran out.
bool ab_piece_pairs_add(ab_piece_pairs *pairs, const ab_piece_pair *pair);

#endif
