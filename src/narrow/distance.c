// The distance between two shapes, and whether they touch.
#include "narrow/convex/signed_distance.h"
#include "narrow/pair.h"
#include "narrow/union/solids.h"

// A point of a's core, without a's position, that b's core holds too. The origin is inside the
// rim, so it is inside one triangle of a fan of the rim's corners. The same blend of the vertices
// of a that make those corners is the point.
static abut_vec shared_point(const ab_convex *a, const ab_convex *b) {
    ab_rim rim;
    rim_begin(&rim, a, b);
    abut_vec hub = rim.current.from, on_hub = rim.current.on_a, best = on_hub;
    double least_miss = INFINITY;
    while (least_miss > 0 && rim_next(&rim)) {
        const ab_rim_edge *edge = &rim.current;
        double from = greater(vec_cross(edge->to, hub), 0),
               to = greater(vec_cross(hub, edge->from), 0);
        double rest = greater(vec_cross(edge->from, edge->to), 0), all = rest + from + to;
        if (!(all > 0)) {
            continue;
        }
        abut_vec reached = vec_along(vec_along(vec_scale(hub, rest / all), edge->from, from / all),
                                     edge->to, to / all);
        double miss = vec_largest(reached);
        if (miss < least_miss) {
            least_miss = miss;
            best = vec_along(on_hub, vec_sub(edge->on_a, on_hub), (from + to) / all);
            best = vec_along(best, edge->from_a, -to / all);
        }
    }
    return best;
}

static abut_gap convex_distance(const ab_convex *a, const ab_convex *b) {
    ab_gap gap;
    ab_measure_gap(a, b, &gap);
    // What is apart by less than a rounding is still apart.
    double length = gap.overlap || gap.touch ? 0 : greater(-gap_depth(&gap, a, b), DBL_MIN);
    abut_vec on_core = gap.flat ? vec_middle(gap.on_a[0], gap.on_a[1]) : gap.on_a[0];
    // In a sliver of a rim, the nearest point of its edge is as good as any within.
    if (-gap.distance > AB_SETTLE_SHARE * greater(bounds_size(a->core), bounds_size(b->core))) {
        on_core = shared_point(a, b);
    }
    abut_vec on_a = vec_along(on_core, gap.normal, -clamp(gap.distance, 0, a->radius));
    return (abut_gap){.distance = length,
                      .point_a = vec_add(a->at, on_a),
                      .point_b = vec_add(a->at, vec_along(on_a, gap.normal, -length))};
}

typedef struct nearest_search {
    ab_reach reach;
    abut_gap gap;
    uint64_t pieces; // Of the nearest pair, to settle ties.
} nearest_search;

static bool keep_nearer(void *context, const ab_solid *a, const ab_solid *b) {
    nearest_search *search = context;
    if (solid_is_one_way(b)) {
        return true;
    }
    abut_gap gap = convex_distance(&a->convex, &b->convex);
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
    nearest_search search = {.reach.margin = margin, .gap.distance = INFINITY};
    ab_search_pairs(a, b, &search.reach, keep_nearer, &search);
    return search.gap;
}

abut_gap ab_distance_in_doubles(AB_PAIR) {
    if (shape_is_convex(a) && shape_is_convex(b)) {
        ab_convex convex_a = ab_shape_piece(a, pose_a, 0), convex_b = ab_shape_piece(b, pose_b, 0);
        return convex_distance(&convex_a, &convex_b);
    }
    ab_posed posed_a = ab_pose_shape(a, pose_a), posed_b = ab_pose_shape(b, pose_b);
    double span = bounds_size(bounds_join(posed_a.solids.bounds, posed_b.solids.bounds));
    double smaller = lesser(shape_size(a), shape_size(b));
    // Looking near first keeps out the long pieces of a large shape, whose bounds reach everywhere.
    nearest_search search = {.gap.distance = INFINITY};
    double margin = smaller > 0 ? smaller / 4 : span / 1024;
    for (;;) {
        search.reach.margin = lesser(margin, search.gap.distance * (1 + AB_TURN_SLACK));
        ab_search_pairs(&posed_a, &posed_b.solids, &search.reach, keep_nearer, &search);
        if (search.gap.distance * (1 + AB_TURN_SLACK) <= margin || margin >= 2 * span) {
            return search.gap;
        }
        margin = greater(8 * margin, span / 1024);
    }
}

abut_gap abut_distance(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                       abut_pose pose_b) {
    abut_status status = check_pair(a, &pose_a, b, &pose_b);
    if (status != ABUT_OK) {
        return (abut_gap){.status = status};
    }
    bool by_lanes = suits_lanes(a, b) && !both_plain_boxes(a, &pose_a, b, &pose_b);
    return (by_lanes ? kernels_of(simd_best())->distance : ab_distance_in_doubles)(a, &pose_a, b,
                                                                                   &pose_b);
}

static bool is_apart(void *context, const ab_solid *a, const ab_solid *b) {
    (void)context;
    return convex_distance(&a->convex, &b->convex).distance > 0;
}

abut_verdict abut_touch(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                        abut_pose pose_b) {
    abut_status status = check_pair(a, &pose_a, b, &pose_b);
    if (status != ABUT_OK) {
        return (abut_verdict){.status = status};
    }
    ab_posed posed_a = ab_pose_shape(a, &pose_a), posed_b = ab_pose_shape(b, &pose_b);
    if (!bounds_meet(bounds_padded(posed_a.solids.bounds), posed_b.solids.bounds)) {
        return (abut_verdict){.hit = false};
    }
    if (shape_is_convex(a) && shape_is_convex(b)) {
        return (abut_verdict){.hit = abut_distance(a, pose_a, b, pose_b).distance == 0};
    }
    return (abut_verdict){.hit = !ab_search_pairs(&posed_a, &posed_b.solids,
                                                  &(ab_reach){.limit = 0}, is_apart, NULL)};
}

abut_verdict abut_contains(const abut_shape *shape, abut_pose pose, abut_vec point) {
    return abut_touch(&ab_origin, (abut_pose){.at = point}, shape, pose);
}
