#include "narrow/resting.h"

#include "narrow/gap.h"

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
    abut_vec on_core = gap.flat ? vec_middle(gap.on_a[0], gap.on_a[1]) : gap.on_a[0];
    search->least = apart;
    search->flat = gap.flat;
    search->contact = (abut_contact){
        .point_count = 1,
        .normal = gap.normal,
        .points = {vec_add(a->convex.at, vec_along(on_core, gap.normal, -a->convex.radius))},
        .part_a = a->source.part,
        .part_b = b->source.part};
    return true;
}

abut_contact ab_resting_contact(const ab_posed *a, const ab_solids *b, double band) {
    rest_search search = {.band = band, .least = INFINITY};
    ab_search_pairs(a, b, &(ab_reach){.margin = band}, keep_nearest, &search);
    return search.contact;
}
