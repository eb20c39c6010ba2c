// Tests each pair of a piece and a nearby solid, and then tests thin pieces against internal edges.
#include "narrow/union/overlap.h"

#include "narrow/convex/signed_distance.h"
#include "narrow/union/internal_corners.h"
#include "narrow/union/internal_edges.h"

typedef struct solids_overlap_search {
    const ab_posed *a;
    const ab_solids *b;
    abut_verdict verdict;
    uint32_t last_thin; // The piece of `a` last tested against internal edges, to avoid repeats.
} solids_overlap_search;

// Whether a point or a segment is inside the union although it may overlap no single solid. That is
// so if solids surround the point, or touch the segment from both sides at one place.
static abut_verdict lies_in_internal_edge(const ab_convex *thin, const ab_solids *solids) {
    if (thin->count == 1) {
        return ab_point_enclosed(thin, solids);
    }
    abut_vec edge = convex_edge(thin, 0);
    double end = 1 - pair_rounding(thin, thin) / vec_length(edge);
    ab_internal_edge_hit edge_hit =
        ab_find_internal_edge(convex_vertex(thin, 0), thin->at, edge, end, 0, solids, false);
    return (abut_verdict){edge_hit.status, edge_hit.found};
}

// A query shape that is a single point or segment gets no touch tolerance. With the tolerance, it
// could be slightly inside the union and count as overlapping none of the solids.
static bool piece_overlaps_solid(const ab_posed *whole, const ab_solid *a, const ab_solid *b) {
    return shape_is_convex(whole->shape) && !convex_has_area(&a->convex)
               ? ab_convex_overlap_no_tolerance(&a->convex, &b->convex)
               : ab_convex_overlap(&a->convex, &b->convex);
}

static bool test_pair_for_overlap(void *context, const ab_solid *a, const ab_solid *b) {
    solids_overlap_search *search = context;
    abut_verdict *verdict = &search->verdict;
    if (solid_is_one_way(b)) {
        return true;
    }
    verdict->hit = piece_overlaps_solid(search->a, a, b);
    if (!verdict->hit && !convex_has_area(&a->convex) && a->source.piece != search->last_thin) {
        search->last_thin = a->source.piece;
        *verdict = lies_in_internal_edge(&a->convex, search->b);
    }
    // A thin solid can likewise lie along an internal edge of the query shape.
    if (!verdict->hit && verdict->status == ABUT_OK && !convex_has_area(&b->convex) &&
        !shape_is_convex(search->a->shape)) {
        *verdict = lies_in_internal_edge(&b->convex, &search->a->solids);
    }
    return !verdict->hit && verdict->status == ABUT_OK;
}

abut_verdict ab_solids_overlap(const ab_posed *a, const ab_solids *b) {
    solids_overlap_search search = {.a = a, .b = b, .last_thin = UINT32_MAX};
    ab_search_pairs(a, b, &(ab_reach){0}, test_pair_for_overlap, &search);
    return search.verdict;
}

typedef struct deepest_overlap_search {
    const ab_posed *a;
    ab_deepest_overlap deepest;
} deepest_overlap_search;

static bool record_deepest_overlap(void *context, const ab_solid *a, const ab_solid *b) {
    deepest_overlap_search *search = context;
    ab_deepest_overlap *deepest = &search->deepest;
    if (solid_is_one_way(b) || !piece_overlaps_solid(search->a, a, b)) {
        return true;
    }
    ab_signed_distance measured;
    ab_measure_signed_distance(&a->convex, &b->convex, &measured);
    double depth = greater(penetration_depth(&measured, &a->convex, &b->convex), 0);
    if (!deepest->found || depth > deepest->depth ||
        (depth == deepest->depth && source_before(&b->source, &deepest->source))) {
        *deepest = (ab_deepest_overlap){true, depth, measured.normal, b->source};
    }
    return true;
}

ab_deepest_overlap ab_find_deepest_overlap(const ab_posed *a, const ab_solids *b) {
    deepest_overlap_search search = {.a = a};
    ab_search_pairs(a, b, &(ab_reach){0}, record_deepest_overlap, &search);
    return search.deepest;
}
