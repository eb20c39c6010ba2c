// Sweeps a shape that rotates as it moves through a union of solids. The search is widened by how
// far the rotation can move any point. Each pair of a piece and a solid that it finds is then swept
// by conservative advancement (narrow/convex/turning_impact.h).
#include "narrow/union/turning_sweep.h"

#include "narrow/convex/signed_distance.h"
#include "narrow/convex/turning_impact.h"
#include "narrow/results.h"
#include "narrow/union/internal_corners.h"
#include "narrow/union/piece_tree_pairs.h"
#include "narrow/union/sweep.h"

// A shape that is inside a one-way solid is advanced until it is out, by at least this fraction of
// its path at a time.
#define LEAST_ONE_WAY_ADVANCE 0x1p-10

typedef struct solids_turning_sweep {
    const ab_solids *b;
    ab_travel travel_a, travel_b;
    ab_reach reach;
    double rounding;
    ab_solids_hit first;
} solids_turning_sweep;

// The first time from `t` on at which `a` is out of the solid `b`. Above 1 if it never gets out.
static double time_clear_of_one_way(const ab_moving_convex *a, const ab_convex *b, double t) {
    double speed = vec_length(a->travel.delta) + lever_of(a->convex->core) * fabs(a->travel.angle);
    while (t <= 1) {
        ab_convex there = ab_moving_convex_at(a, t);
        double depth = measure_penetration_depth(&there, b);
        if (!is_partway_in(&there, b, depth)) {
            break;
        }
        t += greater(depth / speed, LEAST_ONE_WAY_ADVANCE);
    }
    return t;
}

// Finds the first impact that a one-way solid blocks. A shape may pass through a face that does not
// block it, and then swing back onto one that does, so the search resumes after each pass.
static bool find_one_way_turning_impact(const solids_turning_sweep *state,
                                        const ab_moving_convex *a, const ab_solid *solid,
                                        ab_turning_impact *impact) {
    ab_moving_convex b = {.convex = &solid->convex};
    double t = time_clear_of_one_way(a, b.convex, 0);
    while (ab_find_turning_impact(a, &b, t, impact)) {
        ab_convex there = ab_moving_convex_at(a, impact->t);
        if (solid_stops(solid, impact->normal) &&
            !ab_is_one_way_seam(&there, impact->point, state->b, state->rounding)) {
            impact->corner = false;
            return true;
        }
        t = time_clear_of_one_way(a, b.convex, impact->t + LEAST_ONE_WAY_ADVANCE);
    }
    return false;
}

static bool sweep_turning_pair(void *context, const ab_solid *a, const ab_solid *b) {
    solids_turning_sweep *state = context;
    ab_moving_convex own = {&a->convex, state->travel_a}, other = {&b->convex, state->travel_b};
    ab_turning_impact impact;
    bool met = solid_is_one_way(b) ? find_one_way_turning_impact(state, &own, b, &impact)
                                   : ab_find_turning_impact(&own, &other, 0, &impact);
    if (met && hit_comes_before(impact.t, &b->source, &state->first)) {
        state->first = (ab_solids_hit){
            .hit = true,
            .impact = {.t = impact.t, .normal = impact.normal, .corner = impact.corner},
            .point = impact.point,
            .part_a = a->source.part,
            .source = b->source,
            .one_way = solid_is_one_way(b)};
        state->reach.limit = impact.t;
    }
    return true;
}

// For two large shapes, a margin that covers the whole rotation takes in most pairs of pieces. So
// the sweep is split into intervals of time. An interval is halved until it has at most
// PAIRS_PER_INTERVAL pairs, or has been halved MOST_INTERVAL_HALVINGS times.
enum { PAIRS_PER_INTERVAL = 32, MOST_INTERVAL_HALVINGS = 12 };

typedef struct interval_search {
    solids_turning_sweep *state;
    const ab_posed *a, *b;
    uint32_t pairs;
} interval_search;

static bool count_interval_pair(void *context, const ab_solid *a, const ab_solid *b) {
    (void)a;
    (void)b;
    interval_search *search = context;
    return ++search->pairs <= PAIRS_PER_INTERVAL;
}

// The search gives the two pieces as they are posed during one interval. They are posed again as at
// time 0, and swept over the whole path.
static bool sweep_pair_from_start(void *context, const ab_solid *a, const ab_solid *b) {
    const interval_search *search = context;
    ab_solid own, other;
    set_solid_to_piece(&own, search->a, a->source.piece);
    set_solid_to_piece(&other, search->b, b->source.piece);
    return sweep_turning_pair(search->state, &own, &other);
}

// Visits the pairs of pieces that may meet from the time `start` to `start + length`. Each shape
// takes its angle at the middle of the interval, and the margin covers its rotation to either end.
static bool search_time_interval(interval_search *search, double start, double length,
                                 ab_pair_visitor visit) {
    const solids_turning_sweep *state = search->state;
    abut_pose pose_a = pose_after(&search->a->pose, &state->travel_a, start + length / 2);
    abut_pose pose_b = pose_after(&search->b->pose, &state->travel_b, start + length / 2);
    abut_vec drift = vec_scale(state->reach.delta, length);
    pose_a.at = vec_along(pose_a.at, drift, -0.5);
    ab_posed a = ab_pose_shape(search->a->shape, &pose_a),
             b = ab_pose_shape(search->b->shape, &pose_b);
    double margin = shape_swing(a.shape, state->travel_a.angle * length / 2) +
                    shape_swing(b.shape, state->travel_b.angle * length / 2) + state->rounding +
                    8 * posed_rounding(&b, lever_of(b.shape->core));
    search->pairs = 0;
    return ab_search_piece_tree_pairs(&a, &b, &(ab_reach){drift, 1, margin}, visit, search);
}

static AB_NOINLINE void sweep_by_intervals(solids_turning_sweep *state, const ab_posed *a,
                                           const ab_posed *b) {
    interval_search search = {.state = state, .a = a, .b = b};
    const double unit = 1.0 / (1 << MOST_INTERVAL_HALVINGS);
    uint32_t start = 0, length = 1 << MOST_INTERVAL_HALVINGS;
    while (start < 1 << MOST_INTERVAL_HALVINGS && start * unit <= state->reach.limit) {
        while (length > 1 &&
               !search_time_interval(&search, start * unit, length * unit, count_interval_pair)) {
            length /= 2;
        }
        if (length == 1 || search.pairs > 0) {
            search_time_interval(&search, start * unit, length * unit, sweep_pair_from_start);
        }
        start += length;
        // Tries a longer interval again where one would begin.
        length *= start % (2 * length) == 0 ? 2 : 1;
    }
}

// `swing` is how far b's own rotation can move any of its solids.
static ab_solids_hit sweep_turning_shape(const ab_posed *a, const ab_travel *travel_a,
                                         const ab_solids *b, const ab_travel *travel_b,
                                         double swing) {
    abut_vec drift = vec_sub(travel_a->delta, travel_b->delta);
    double rounding = AB_TURNING_HIT_FRACTION * shape_size(a->shape) +
                      8 * posed_rounding(a, vec_length(drift) + lever_of(a->shape->core));
    swing += shape_swing(a->shape, travel_a->angle);
    solids_turning_sweep state = {
        b, *travel_a, *travel_b, {drift, 1, swing + rounding}, 2 * rounding, .first.hit = false};
    const ab_posed *partner = large_concave_partner(a, b);
    if (partner) {
        sweep_by_intervals(&state, a, partner);
    } else {
        ab_search_pairs(a, b, &state.reach, sweep_turning_pair, &state);
    }
    ab_solids_hit *first = &state.first;
    if (!first->hit || !first->impact.corner || travel_b->angle != 0) {
        return *first;
    }
    // The hit is corner to corner, so its normal may be that of an internal edge. Looks for the
    // exposed face that opposes the velocity of the point of contact.
    abut_pose pose = pose_after(&a->pose, travel_a, first->impact.t);
    abut_vec velocity =
        vec_along(drift, vec_tangent(vec_sub(first->point, pose.at)), travel_a->angle);
    pose.at = vec_along(pose.at, travel_b->delta, -first->impact.t);
    ab_posed there = ab_pose_shape(a->shape, &pose);
    if (!is_standstill(velocity)) {
        ab_find_exposed_face(&there, velocity, b, state.rounding, first->impact.t == 0,
                             &first->impact.normal, &first->source, &first->part_a);
    }
    return *first;
}

ab_solids_hit ab_solids_sweep_turning(const ab_posed *a, const ab_travel *travel,
                                      const ab_solids *b) {
    if (turn_matters(a->shape, travel)) {
        return sweep_turning_shape(a, travel, b, &(ab_travel){.angle = 0}, 0);
    }
    return is_standstill(travel->delta) ? (ab_solids_hit){0} : ab_solids_sweep(a, travel->delta, b);
}

abut_hit ab_cast_turning_pieces(const ab_posed *a, const ab_travel *travel_a, const ab_posed *b,
                                const ab_travel *travel_b) {
    ab_solids_hit first = sweep_turning_shape(a, travel_a, &b->solids, travel_b,
                                              shape_swing(b->shape, travel_b->angle));
    abut_hit hit =
        first.hit ? make_hit(true, first.impact.t, first.impact.normal, first.point) : make_miss();
    hit.part_a = first.part_a;
    hit.part_b = first.source.part;
    return hit;
}
