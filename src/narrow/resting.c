#include "narrow/resting.h"

typedef struct rest_search {
    double band, least;
    bool flat;
    abut_contact contact;
} rest_search;

// A face that lies flat wins over a corner at a seam, whose normal may be a cut's.
static bool keep_nearest(void *context, const ab_solid *a, const ab_solid *b) {
    rest_search *search = context;
    ab_gap gap;
    ab_measure_gap(&a->convex, &b->convex, &gap);
    double apart = -gap_depth(&gap, &a->convex, &b->convex);
    if (apart > search->band ||
        (gap.flat == search->flat ? apart >= search->least : search->flat)) {
        return true;
    }
    search->least = apart;
    search->flat = gap.flat;
    search->contact = (abut_contact){.point_count = 1,
                                     .normal = gap.normal,
                                     .points = {gap_point_on_a(&gap, &a->convex)},
                                     .part_a = a->source.part,
                                     .part_b = b->source.part};
    return true;
}

abut_contact ab_resting_contact(const ab_posed *a, const ab_solids *b, double band) {
    rest_search search = {.band = band, .least = INFINITY};
    ab_search_pairs(a, b, &(ab_reach){.margin = band}, keep_nearest, &search);
    return search.contact;
}
