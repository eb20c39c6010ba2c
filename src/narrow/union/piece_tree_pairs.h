// Finding the pairs of pieces that may meet, when both shapes are concave and have many pieces.
#ifndef ABUT_NARROW_UNION_PIECE_TREE_PAIRS_H
#define ABUT_NARROW_UNION_PIECE_TREE_PAIRS_H

#include "narrow/union/posed_shape.h"

// Up to this many pairs of pieces, it is cheap enough to consider every pair.
enum { FEW_PIECE_PAIRS = 256 };

// Returns `b` as a posed shape if `a` and `b` are both concave shapes with more than
// FEW_PIECE_PAIRS pairs of pieces between them. Such shapes are called "large". Otherwise returns
// null.
AB_INLINE const ab_posed *large_concave_partner(const ab_posed *a, const ab_solids *b) {
    if (shape_is_convex(a->shape) || b->search != a->solids.search) {
        return NULL;
    }
    const ab_posed *other = (const ab_posed *)b;
    uint64_t pairs = (uint64_t)posed_piece_count(a) * posed_piece_count(other);
    return !shape_is_convex(other->shape) && pairs > FEW_PIECE_PAIRS ? other : NULL;
}

// ab_search_pairs() for two large shapes. The pairs that overlap most, are nearest or meet earliest
// tend to be visited first.
bool ab_search_piece_tree_pairs(const ab_posed *a, const ab_posed *b, const ab_reach *reach,
                                ab_pair_visitor visit, void *context);

#endif
