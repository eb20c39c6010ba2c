// Whether a shape overlaps a union of solids, and getting clear of one that rounding left it in.
#include "narrow/convex/signed_distance.h"
#include "narrow/union/internal_corners.h"
#include "narrow/union/internal_edges.h"

// Enough for the nudge to double from below one rounding to any leeway that is asked for.
enum { SETTLE_TRIES = 48 };

// A shape with no area that goes straight back and forth this often is in a seam, and stays there.
enum { MOST_BOUNCES = 6 };

typedef struct overlap_search {
    const ab_posed *a;
    const ab_solids *b;
    abut_verdict verdict;
    uint32_t last_thin; // The piece of a whose seams were last looked at.
} overlap_search;

// For a point or a segment that overlaps none of the solids by itself.
static abut_verdict lies_in_a_seam(const ab_convex *thin, const ab_solids *solids) {
    if (thin->count == 1) {
        return ab_point_enclosed(thin, solids);
    }
    abut_vec edge = convex_edge(thin, 0);
    double end = 1 - pair_rounding(thin, thin) / vec_length(edge);
    ab_pinch pinch = ab_find_pinch(convex_vertex(thin, 0), thin->at, edge, end, 0, solids, false);
    return (abut_verdict){pinch.status, pinch.found};
}

// A lone point or segment gets no tolerance here, or it could lie between two solids and in
// neither.
static bool pair_overlaps(const ab_posed *whole, const ab_solid *a, const ab_solid *b) {
    return shape_is_convex(whole->shape) && !convex_has_area(&a->convex)
               ? ab_convex_overlap_at_all(&a->convex, &b->convex)
               : ab_convex_overlap(&a->convex, &b->convex);
}

static bool test_pair(void *context, const ab_solid *a, const ab_solid *b) {
    overlap_search *search = context;
    abut_verdict *verdict = &search->verdict;
    if (solid_is_one_way(b)) {
        return true;
    }
    verdict->hit = pair_overlaps(search->a, a, b);
    if (!verdict->hit && !convex_has_area(&a->convex) && a->source.piece != search->last_thin) {
        search->last_thin = a->source.piece;
        *verdict = lies_in_a_seam(&a->convex, search->b);
    }
    if (!verdict->hit && verdict->status == ABUT_OK && !convex_has_area(&b->convex) &&
        !shape_is_convex(search->a->shape)) {
        *verdict = lies_in_a_seam(&b->convex, &search->a->solids);
    }
    return !verdict->hit && verdict->status == ABUT_OK;
}

abut_verdict ab_solids_overlap(const ab_posed *a, const ab_solids *b) {
    overlap_search search = {.a = a, .b = b, .last_thin = UINT32_MAX};
    ab_search_pairs(a, b, &(ab_reach){0}, test_pair, &search);
    return search.verdict;
}

typedef struct deepest_search {
    const ab_posed *a;
    ab_deepest_overlap deepest;
} deepest_search;

static bool keep_deepest(void *context, const ab_solid *a, const ab_solid *b) {
    deepest_search *search = context;
    ab_deepest_overlap *deepest = &search->deepest;
    if (solid_is_one_way(b) || !pair_overlaps(search->a, a, b)) {
        return true;
    }
    ab_gap gap;
    ab_measure_gap(&a->convex, &b->convex, &gap);
    double depth = greater(gap_depth(&gap, &a->convex, &b->convex), 0);
    if (!deepest->found || depth > deepest->depth ||
        (depth == deepest->depth && source_before(&b->source, &deepest->source))) {
        *deepest = (ab_deepest_overlap){true, depth, gap.normal, b->source};
    }
    return true;
}

ab_deepest_overlap ab_find_deepest(const ab_posed *a, const ab_solids *b) {
    deepest_search search = {.a = a};
    ab_search_pairs(a, b, &(ab_reach){0}, keep_deepest, &search);
    return search.deepest;
}

// The move that gains `depth` along `normal`. In a wedge, going straight would only lead back into
// the wall that was just left, so it runs along that wall, unless that is farther than `leeway`.
static abut_vec step_out(abut_vec normal, double depth, abut_vec last_normal, double leeway) {
    double sine = vec_cross(last_normal, normal);
    if (vec_dot(last_normal, normal) < 0 && depth < fabs(sine) * leeway) {
        return vec_scale(vec_tangent(last_normal), depth / sine);
    }
    return vec_scale(normal, depth);
}

// Pushes out of the deepest solid again and again, by a little more each time.
bool ab_settle(const ab_posed *a, const ab_solids *b, double leeway, abut_vec *push) {
    abut_vec moved = *push, last_normal = {0};
    double nudge = posed_rounding(a, vec_largest(moved)) / 4;
    int bounces = 0;
    for (int i = 0; i < SETTLE_TRIES && vec_largest(vec_sub(moved, *push)) <= leeway; i++) {
        ab_posed there = posed_at(a, vec_add(a->pose.at, moved));
        abut_verdict verdict = ab_solids_overlap(&there, b);
        if (!verdict.hit) {
            *push = moved;
            return verdict.status == ABUT_OK;
        }
        ab_deepest_overlap deepest = ab_find_deepest(&there, b);
        bool bounced = vec_largest(vec_add(deepest.normal, last_normal)) <= AB_ANGLE_NOISE;
        bounces = bounced ? bounces + 1 : 0;
        if (!deepest.found || (bounces == MOST_BOUNCES && !shape_has_area(a->shape))) {
            return false;
        }
        // An axis-aligned face is tried exact first, or a channel of just the shape's width closes.
        bool exact = vec_on_axis(deepest.normal) && !vec_equal(deepest.normal, last_normal);
        double depth = deepest.depth + (exact ? 0 : nudge);
        moved = vec_add(moved, step_out(deepest.normal, depth, last_normal, leeway));
        nudge *= exact ? 1 : 2;
        last_normal = deepest.normal;
    }
    return false;
}
