// The distance from a shape to a union of solids.
//
// A branch and bound search over pairs of convex pieces: each nearer pair shrinks the margin within
// which the search goes on.
#include "narrow/union/distance.h"

#include "narrow/convex/closest_points.h"

typedef struct closest_pieces_search {
    ab_reach reach;
    abut_gap gap;
    uint64_t pieces; // The closest pair: a's index << 32 | b's. The lower value wins a tie.
} closest_pieces_search;

static bool keep_closer_pieces(void *context, const ab_solid *a, const ab_solid *b) {
    closest_pieces_search *search = context;
    if (solid_is_one_way(b)) {
        return true;
    }
    abut_gap gap = ab_convex_closest_points(&a->convex, &b->convex);
    uint64_t pieces = (uint64_t)a->source.piece << 32 | b->source.piece;
    if (gap.distance < search->gap.distance ||
        (gap.distance == search->gap.distance && pieces < search->pieces)) {
        gap.part_a = a->source.part;
        gap.part_b = b->source.part;
        search->gap = gap;
        search->pieces = pieces;
        search->reach.margin = lesser(search->reach.margin, gap.distance * (1 + AB_TURN_SLACK));
    }
    return gap.distance > 0;
}

abut_gap ab_solids_distance(const ab_posed *a, const ab_solids *b, double margin) {
    closest_pieces_search search = {.reach.margin = margin, .gap.distance = INFINITY};
    ab_search_pairs(a, b, &search.reach, keep_closer_pieces, &search);
    return search.gap;
}

abut_gap ab_pieces_distance(const ab_posed *a, const ab_posed *b) {
    double span = bounds_size(bounds_join(a->solids.bounds, b->solids.bounds));
    double smaller = lesser(shape_size(a->shape), shape_size(b->shape));
    // The search starts with a small margin and widens it until a pair is found within it. A wide
    // margin from the start would visit the long pieces of a large shape, whose bounds reach
    // everywhere.
    closest_pieces_search search = {.gap.distance = INFINITY};
    double margin = smaller > 0 ? smaller / 4 : span / 1024;
    for (;;) {
        search.reach.margin = lesser(margin, search.gap.distance * (1 + AB_TURN_SLACK));
        ab_search_pairs(a, &b->solids, &search.reach, keep_closer_pieces, &search);
        if (search.gap.distance * (1 + AB_TURN_SLACK) <= margin || margin >= 2 * span) {
            return search.gap;
        }
        margin = greater(8 * margin, span / 1024);
    }
}
