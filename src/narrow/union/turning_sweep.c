// Sweeping a shape that turns through a union of solids, piece by piece.
#include "narrow/convex/signed_distance.h"
#include "narrow/convex/turning_impact.h"
#include "narrow/union/internal_corners.h"
#include "narrow/union/piece_tree_pairs.h"

// A shape that is in a one-way solid is followed until it is out, in steps of at least this share
// of its way.
#define LEAST_PASSING_STEP 0x1p-10

typedef struct turning_sweep {
    const ab_solids *b;
    ab_travel travel_a, travel_b;
    ab_reach reach;
    double rounding;
    ab_strike first;
} turning_sweep;

// The first time from `t` on at which a shape is clear of a solid, or else more than 1.
static double time_of_leaving(const ab_traveler *a, const ab_convex *b, double t) {
    double speed = vec_length(a->travel.delta) + lever_of(a->convex->core) * fabs(a->travel.angle);
    while (t <= 1) {
        ab_convex there = ab_traveler_at(a, t);
        double depth = depth_in(&there, b);
        if (!is_partway_in(&there, b, depth)) {
            break;
        }
        t += greater(depth / speed, LEAST_PASSING_STEP);
    }
    return t;
}

// A shape passes through the closed faces of a one-way solid, and may then swing back onto it.
static bool meet_one_way(const turning_sweep *state, const ab_traveler *a, const ab_solid *solid,
                         ab_turning_impact *impact) {
    ab_traveler b = {.convex = &solid->convex};
    double t = time_of_leaving(a, b.convex, 0);
    while (ab_find_turning_impact(a, &b, t, impact)) {
        ab_convex there = ab_traveler_at(a, impact->t);
        if (solid_stops(solid, impact->normal) &&
            !ab_is_one_way_seam(&there, impact->point, state->b, state->rounding)) {
            impact->corner = false;
            return true;
        }
        t = time_of_leaving(a, b.convex, impact->t + LEAST_PASSING_STEP);
    }
    return false;
}

static bool meet_pair(void *context, const ab_solid *a, const ab_solid *b) {
    turning_sweep *state = context;
    ab_traveler own = {&a->convex, state->travel_a}, other = {&b->convex, state->travel_b};
    ab_turning_impact impact;
    bool met = solid_is_one_way(b) ? meet_one_way(state, &own, b, &impact)
                                   : ab_find_turning_impact(&own, &other, 0, &impact);
    if (met && strikes_before(impact.t, &b->source, &state->first)) {
        state->first =
            (ab_strike){.hit = true,
                        .impact = {.t = impact.t, .normal = impact.normal, .corner = impact.corner},
                        .point = impact.point,
                        .part_a = a->source.part,
                        .source = b->source,
                        .one_way = solid_is_one_way(b)};
        state->reach.limit = impact.t;
    }
    return true;
}

// Between two large shapes, the swing of a whole turn brings most pairs of pieces within reach. So
// the time is halved until a stretch of it has few pairs, or is as short as it may be.
enum { PAIRS_IN_A_STRETCH = 32, MOST_HALVINGS = 12 };

typedef struct stretch_search {
    turning_sweep *state;
    const ab_posed *a, *b;
    uint32_t pairs;
} stretch_search;

static bool count_pair(void *context, const ab_solid *a, const ab_solid *b) {
    (void)a;
    (void)b;
    stretch_search *search = context;
    return ++search->pairs <= PAIRS_IN_A_STRETCH;
}

// A pair is found where it is in the stretch, but followed from the start of the whole way.
static bool meet_from_the_start(void *context, const ab_solid *a, const ab_solid *b) {
    const stretch_search *search = context;
    ab_solid own, other;
    set_solid_to_piece(&own, search->a, a->source.piece);
    set_solid_to_piece(&other, search->b, b->source.piece);
    return meet_pair(search->state, &own, &other);
}

static bool search_stretch(stretch_search *search, double start, double length,
                           ab_pair_visitor visit) {
    const turning_sweep *state = search->state;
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
    return ab_search_index_pairs(&a, &b, &(ab_reach){drift, 1, margin}, visit, search);
}

static AB_NOINLINE void meet_in_stretches(turning_sweep *state, const ab_posed *a,
                                          const ab_posed *b) {
    stretch_search search = {.state = state, .a = a, .b = b};
    const double tick = 1.0 / (1 << MOST_HALVINGS);
    uint32_t start = 0, length = 1 << MOST_HALVINGS;
    while (start < 1 << MOST_HALVINGS && start * tick <= state->reach.limit) {
        while (length > 1 && !search_stretch(&search, start * tick, length * tick, count_pair)) {
            length /= 2;
        }
        if (length == 1 || search.pairs > 0) {
            search_stretch(&search, start * tick, length * tick, meet_from_the_start);
        }
        start += length;
        length *= start % (2 * length) == 0 ? 2 : 1;
    }
}

// `swing` is how far a turn may take any of the solids.
static ab_strike sweep(const ab_posed *a, const ab_travel *travel_a, const ab_solids *b,
                       const ab_travel *travel_b, double swing) {
    abut_vec drift = vec_sub(travel_a->delta, travel_b->delta);
    double rounding = AB_MEETING_SHARE * shape_size(a->shape) +
                      8 * posed_rounding(a, vec_length(drift) + lever_of(a->shape->core));
    swing += shape_swing(a->shape, travel_a->angle);
    turning_sweep state = {
        b, *travel_a, *travel_b, {drift, 1, swing + rounding}, 2 * rounding, .first.hit = false};
    const ab_posed *partner = large_partner(a, b);
    if (partner) {
        meet_in_stretches(&state, a, partner);
    } else {
        ab_search_pairs(a, b, &state.reach, meet_pair, &state);
    }
    ab_strike *first = &state.first;
    if (!first->hit || !first->impact.corner || travel_b->angle != 0) {
        return *first;
    }
    // At a seam, the face that was met may be one that another solid covers.
    abut_pose pose = pose_after(&a->pose, travel_a, first->impact.t);
    abut_vec velocity =
        vec_along(drift, vec_tangent(vec_sub(first->point, pose.at)), travel_a->angle);
    pose.at = vec_along(pose.at, travel_b->delta, -first->impact.t);
    ab_posed there = ab_pose_shape(a->shape, &pose);
    if (!is_standstill(velocity)) {
        ab_exposed_face(&there, velocity, b, state.rounding, first->impact.t == 0,
                        &first->impact.normal, &first->source, &first->part_a);
    }
    return *first;
}

ab_strike ab_solids_sweep_turning(const ab_posed *a, const ab_travel *travel, const ab_solids *b) {
    if (turn_matters(a->shape, travel)) {
        return sweep(a, travel, b, &(ab_travel){.angle = 0}, 0);
    }
    return is_standstill(travel->delta) ? (ab_strike){0} : ab_solids_sweep(a, travel->delta, b);
}

abut_hit ab_cast_turning_pieces(const ab_posed *a, const ab_travel *travel_a, const ab_posed *b,
                                const ab_travel *travel_b) {
    ab_strike first =
        sweep(a, travel_a, &b->solids, travel_b, shape_swing(b->shape, travel_b->angle));
    abut_hit hit =
        first.hit ? make_hit(true, first.impact.t, first.impact.normal, first.point) : make_miss();
    hit.part_a = first.part_a;
    hit.part_b = first.source.part;
    return hit;
}
