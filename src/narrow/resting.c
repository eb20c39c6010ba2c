// Measures the signed distance of each pair of pieces within the tolerance, and keeps the best.
#include "narrow/resting.h"

#include "narrow/union/piece_search.h"

typedef struct resting_search {
    double tolerance, least;
    bool flat;
    abut_contact contact;
} resting_search;

// Keeps the nearest pair, except that two faces that lie flat against each other beat any corner. A
// corner may be on an internal edge, and its normal may then belong to no exposed face.
static bool keep_best_resting_pair(void *context, const ab_solid *a, const ab_solid *b) {
    resting_search *search = context;
    ab_signed_distance measured;
    ab_measure_signed_distance(&a->convex, &b->convex, &measured);
    double apart = -penetration_depth(&measured, &a->convex, &b->convex);
    if (apart > search->tolerance ||
        (measured.flat == search->flat ? apart >= search->least : search->flat)) {
        return true;
    }
    search->least = apart;
    search->flat = measured.flat;
    search->contact = (abut_contact){.point_count = 1,
                                     .normal = measured.normal,
                                     .points = {nearest_point_on_a(&measured, &a->convex)},
                                     .part_a = a->source.part,
                                     .part_b = b->source.part};
    return true;
}

abut_contact ab_resting_contact(const ab_posed *a, const ab_solids *b, double tolerance) {
    resting_search search = {.tolerance = tolerance, .least = INFINITY};
    ab_search_pairs(a, b, &(ab_reach){.margin = tolerance}, keep_best_resting_pair, &search);
    return search.contact;
}
