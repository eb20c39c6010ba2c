// The pairs of pieces that may meet, when both shapes have many.
#ifndef ABUT_NARROW_UNION_PIECE_TREE_PAIRS_H
#define ABUT_NARROW_UNION_PIECE_TREE_PAIRS_H

#include "narrow/union/solids.h"

// Up to this many pairs of pieces, looking at all of them is cheap.
enum { FEW_PIECE_PAIRS = 256 };

AB_INLINE uint32_t posed_piece_count(const ab_posed *posed) {
    return shape_is_convex(posed->shape) ? 1 : posed->shape->shared.data->piece_count;
}

// `b` as a shape, if both it and `a` are concave shapes and they have many pairs of pieces. Else
// null.
AB_INLINE const ab_posed *large_partner(const ab_posed *a, const ab_solids *b) {
    if (shape_is_convex(a->shape) || b->search != a->solids.search) {
        return NULL;
    }
    const ab_posed *other = (const ab_posed *)b;
    uint64_t pairs = (uint64_t)posed_piece_count(a) * posed_piece_count(other);
    return !shape_is_convex(other->shape) && pairs > FEW_PIECE_PAIRS ? other : NULL;
}

AB_INLINE void set_solid_to_piece(ab_solid *solid, const ab_posed *posed, uint32_t index) {
    solid->convex = ab_shape_piece(posed->shape, &posed->pose, index);
    solid->source = (ab_source){.piece = index, .part = shape_piece_part(posed->shape, index)};
    solid->open_count = 0;
}

// What ab_search_pairs() does for a large partner. The pairs that look deepest, nearest or earliest
// tend to come first.
bool ab_search_index_pairs(const ab_posed *a, const ab_posed *b, const ab_reach *reach,
                           ab_pair_visitor visit, void *context);

#endif
