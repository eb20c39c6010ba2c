// Sweeping a shape through a union of solids.
#include "narrow/convex/signed_distance.h"
#include "narrow/convex/turning_impact.h"
#include "narrow/union/internal_corners.h"
#include "narrow/union/internal_edges.h"

// A long move is searched in growing stretches, so that a near hit spares the rest of it.
enum { FIRST_STRETCH_IN_SIZES = 64, STRETCH_GROWTH = 16 };

typedef struct sweep {
    const ab_posed *a;
    const ab_solids *b;
    ab_reach reach;
    double tie;             // Times this close are one but for rounding.
    ab_strike first, plain; // The first of all, and the first that is not corner to corner.
    double corner_time;     // Of the first strike on a corner.
    abut_status status;
    bool met_any;
    bool may_be_inside, is_inside; // At the start.
} sweep;

static void keep(sweep *state, const ab_strike *strike) {
    if (strikes_before(strike->impact.t, &strike->source, &state->first)) {
        state->first = *strike;
        state->reach.limit = lesser(state->reach.limit, strike->impact.t + state->tie);
    }
    if (strike->impact.corner) {
        state->corner_time = lesser(state->corner_time, strike->impact.t);
    }
    if (!strike->impact.corner && !strike->impact.graze && !strike->impact.curved &&
        strikes_before(strike->impact.t, &strike->source, &state->plain)) {
        state->plain = *strike;
    }
}

typedef struct seam_search {
    const ab_convex *a;
    const ab_convex *point;
    double rounding;
} seam_search;

static bool is_not_passed(void *context, const ab_solid *solid) {
    const seam_search *search = context;
    if (!solid_is_one_way(solid)) {
        return true;
    }
    return depth_in(search->point, &solid->convex) < -search->rounding ||
           depth_in(search->a, &solid->convex) <= search->rounding;
}

bool ab_is_one_way_seam(const ab_convex *a, abut_vec corner, const ab_solids *b, double rounding) {
    ab_convex point = convex_in_place(&corner, 1, 0);
    seam_search search = {a, &point, rounding};
    return !ab_search_near(&point, b, &(ab_reach){.margin = rounding}, is_not_passed, &search);
}

static bool is_one_way_seam(const sweep *state, const ab_convex *a, const ab_strike *strike) {
    ab_convex there = *a;
    there.at = vec_along(a->at, state->reach.delta, strike->impact.t);
    return ab_is_one_way_seam(&there, strike->point, state->b,
                              4 * state->tie * vec_length(state->reach.delta));
}

static bool is_within(const ab_convex *a, const ab_convex *b) {
    return is_partway_in(a, b, depth_in(a, b));
}

// Returns whether a one-way solid stops this impact, whose normal it may change to the open one.
static bool stops_one_way(const ab_solid *b, ab_impact *impact) {
    if (impact->graze) {
        return solid_stops(b, impact->other_normal) && solid_stops(b, impact->normal);
    }
    if (!solid_stops(b, impact->normal)) {
        impact->normal = impact->other_normal;
    }
    impact->corner = false;
    return solid_stops(b, impact->normal);
}

// Follows the ends of a piece without area. `sign` is -1 for a piece of b, which a moves past.
static void meet_pinches(sweep *state, const ab_solid *thin, const ab_solids *others, double sign) {
    abut_vec delta = state->reach.delta;
    for (uint32_t i = 0; i < thin->convex.count; i++) {
        abut_vec end = convex_vertex(&thin->convex, i);
        ab_pinch pinch = ab_find_pinch(end, thin->convex.at, vec_scale(delta, sign),
                                       lesser(state->reach.limit, 1), 0, others, true);
        state->status = first_failure(state->status, pinch.status);
        if (!pinch.found || (pinch.t == 1 && !pinch.thin)) {
            continue;
        }
        abut_vec normal = pinch.one_way ? pinch.open : vec_neg(vec_unit(delta));
        keep(state, &(ab_strike){.hit = true,
                                 .impact = {.t = pinch.t, .normal = normal, .corner = true},
                                 .point = vec_add(thin->convex.at,
                                                  vec_along(end, delta, sign > 0 ? pinch.t : 0)),
                                 .part_a = sign > 0 ? thin->source.part : pinch.source.part,
                                 .source = sign > 0 ? pinch.source : thin->source,
                                 .one_way = pinch.one_way});
    }
}

// The face round the corner from the one that was struck, if that opposes the move too.
static void note_other_face(const ab_convex *a, const ab_convex *b, abut_vec corner, abut_vec delta,
                            ab_impact *impact) {
    ab_rim rim;
    rim_begin(&rim, a, b);
    while (!impact->graze && rim_next(&rim)) {
        abut_vec normal = vec_add(vec_unit(vec_outward(rim.current.edge)), vec(0, 0));
        if ((vec_equal(rim.current.from, corner) || vec_equal(rim.current.to, corner)) &&
            vec_dot(normal, impact->normal) < 1 - AB_ANGLE_NOISE && vec_dot(normal, delta) < 0) {
            impact->other_normal = normal;
        }
    }
}

// Rounded positions can let a path through a corner reach the very end of a face that is covered.
// A shape without area can slip into the crack there, and at a shallow angle meets the face far in.
static void note_near_corner(const ab_convex *a, const ab_convex *b, abut_vec delta,
                             ab_strike *strike) {
    double rounding = 2 * pair_rounding(a, b), square = vec_dot(delta, delta);
    abut_vec travel = vec_scale(delta, strike->impact.t);
    ab_rim rim;
    rim_begin(&rim, a, b);
    while (rim_next(&rim)) {
        abut_vec corner = rim.current.from;
        if (vec_largest(vec_sub(corner, travel)) <= rounding) {
            strike->impact.corner = true;
            strike->lead = 0;
            note_other_face(a, b, corner, delta, &strike->impact);
            return;
        }
        if (!convex_has_area(a)) {
            double t = clamp(vec_dot(corner, delta) / square, 0, strike->impact.t);
            if (vec_largest(vec_along(corner, delta, -t)) <= rounding) {
                strike->impact.corner = true;
                strike->lead = greater(strike->lead, strike->impact.t - t);
            }
        }
    }
}

static bool meet_pair(void *context, const ab_solid *a, const ab_solid *b) {
    sweep *state = context;
    abut_vec delta = state->reach.delta;
    bool one_way = solid_is_one_way(b);
    state->met_any = true;
    if (state->may_be_inside && !one_way && ab_convex_overlap(&a->convex, &b->convex)) {
        state->is_inside = true;
        return false;
    }
    if (!convex_has_area(&b->convex) && !shape_is_convex(state->a->shape) && !one_way) {
        meet_pinches(state, b, &state->a->solids, -1);
    }
    ab_strike strike;
    if (!ab_find_impact(&a->convex, delta, &b->convex, &strike.impact) ||
        strike.impact.t > state->reach.limit ||
        (one_way && (is_within(&a->convex, &b->convex) || !stops_one_way(b, &strike.impact)))) {
        return true;
    }
    strike.status = ABUT_OK;
    strike.hit = true;
    strike.lead = 0;
    strike.part_a = a->source.part;
    strike.source = b->source;
    strike.one_way = one_way;
    if (!one_way && !strike.impact.corner && a->convex.radius + b->convex.radius == 0) {
        note_near_corner(&a->convex, &b->convex, delta, &strike);
    }
    strike.point = impact_point(&strike.impact, a->convex.at, a->convex.radius, delta);
    if (!one_way || !is_one_way_seam(state, &a->convex, &strike)) {
        keep(state, &strike);
    }
    return true;
}

static bool meet_pinches_of_piece(void *context, const ab_solid *piece) {
    sweep *state = context;
    if (!convex_has_area(&piece->convex)) {
        meet_pinches(state, piece, state->b, 1);
    }
    return true;
}

static void search_stretch(sweep *state, double limit) {
    state->reach.limit = limit;
    ab_search_pairs(state->a, state->b, &state->reach, meet_pair, state);
    if (state->met_any && !shape_has_area(state->a->shape)) {
        const ab_solids *own = &state->a->solids;
        own->search(own, &(ab_region){own->bounds, &(ab_reach){.limit = 0}}, meet_pinches_of_piece,
                    state);
    }
}

// At the dead end of an exact fit, the walls hide every face from the shape as a whole. The surface
// at the point of contact still tells which of a corner's two normals is no seam.
static abut_vec dead_end_normal(const sweep *state, double rounding, const ab_strike *strike) {
    abut_shape dot = abut_point();
    abut_pose pose = abut_at(strike->point.x, strike->point.y);
    ab_posed point = ab_pose_shape(&dot, &pose);
    ab_strike found = *strike;
    abut_vec first = strike->impact.normal, second = strike->impact.other_normal, surface = first;
    ab_exposed_face(&point, state->reach.delta, state->b, rounding, true, &surface, &found.source,
                    &found.part_a);
    return !vec_is_zero(second) && vec_dot(second, surface) > vec_dot(first, surface) ? second
                                                                                      : first;
}

// Gives a strike on a corner the normal of a face that is really exposed there.
static void resolve_corner(const sweep *state, double rounding, ab_strike *strike) {
    abut_vec delta = state->reach.delta, before = strike->impact.normal;
    double t = strike->impact.t - strike->lead;
    ab_posed there = posed_at(state->a, vec_along(state->a->pose.at, delta, t));
    if (!ab_exposed_face(&there, delta, state->b, rounding, t <= state->tie, &strike->impact.normal,
                         &strike->source, &strike->part_a)) {
        strike->impact.normal = strike->impact.graze ? strike->impact.other_normal
                                                     : dead_end_normal(state, rounding, strike);
    }
    if (!vec_equal(before, strike->impact.normal)) {
        strike->point = vec_along(strike->point, delta, -strike->lead);
        strike->impact.t = t;
    }
}

// Of the strikes that a sweep has kept, the one to report.
static const ab_strike *choose_strike(sweep *state, double rounding) {
    ab_strike *strike = &state->first;
    bool is_thin = !shape_has_area(state->a->shape);
    // A shape without area can start in a notch, against a face that is covered on both sides.
    bool in_notch = is_thin && strike->impact.t <= state->tie && !strike->one_way;
    bool doubtful =
        in_notch || (strike->impact.corner && !(strike->impact.graze && strike->one_way));
    if (!in_notch && state->plain.hit && state->plain.impact.t <= strike->impact.t + state->tie) {
        strike = &state->plain;
        // Right behind a corner that was grazed, even a plain face may be a cut.
        doubtful = state->first.impact.graze && state->first.impact.t < strike->impact.t &&
                   !strike->one_way;
    }
    if (doubtful) {
        resolve_corner(state, 2 * rounding, strike);
    } else if (is_thin && !strike->one_way && state->corner_time <= strike->impact.t + state->tie) {
        // It can also arrive at the tip of such a notch.
        ab_strike exposed = *strike;
        resolve_corner(state, 2 * rounding, &exposed);
        *strike = vec_equal(exposed.impact.normal, strike->impact.normal) ? *strike : exposed;
    }
    if (state->status != ABUT_OK) {
        strike->status = state->status;
    }
    return strike;
}

static ab_strike sweep_solids(const ab_posed *a, abut_vec delta, const ab_solids *b, bool *inside) {
    double length = vec_length(delta), rounding = posed_rounding(a, 2 * length);
    // Field by field: clearing it whole takes as long as a search that finds nothing.
    sweep state;
    state.a = a;
    state.b = b;
    duo_store(&state.reach.delta, duo_from(delta));
    state.reach.margin = 0;
    state.tie = rounding / length;
    state.first.hit = state.plain.hit = state.met_any = state.is_inside = false;
    state.corner_time = INFINITY;
    state.status = ABUT_OK;
    state.may_be_inside = inside;
    double stretch = FIRST_STRETCH_IN_SIZES * greater(shape_size(a->shape), b->grain);
    double limit = stretch < length && stretch / length > 0 ? stretch / length : 1;
    search_stretch(&state, limit);
    while (!state.first.hit && !state.is_inside && limit < 1) {
        limit *= STRETCH_GROWTH;
        search_stretch(&state, lesser(limit, 1));
    }
    if (inside) {
        *inside = state.is_inside;
    }
    if (state.first.hit && !state.is_inside) {
        return *choose_strike(&state, rounding);
    }
    ab_strike miss;
    miss.status = state.status;
    miss.hit = miss.one_way = false;
    miss.impact = (ab_impact){0};
    miss.point = vec(0, 0);
    miss.lead = 0;
    miss.part_a = 0;
    miss.source = (ab_source){0};
    return miss;
}

ab_strike ab_solids_sweep(const ab_posed *a, abut_vec delta, const ab_solids *b) {
    return sweep_solids(a, delta, b, NULL);
}

ab_strike ab_solids_sweep_if_free(const ab_posed *a, abut_vec delta, const ab_solids *b,
                                  bool *inside) {
    return sweep_solids(a, delta, b, inside);
}

abut_hit ab_solids_cast(const ab_posed *a, const ab_travel *travel, const ab_solids *b,
                        double max_depth, ab_source *source) {
    abut_vec delta = travel->delta;
    abut_contact start = ab_solids_push_out(a, b, max_depth, source);
    if (start.status != ABUT_OK) {
        return (abut_hit){.status = start.status};
    }
    if (start.buried) {
        start.normal = is_standstill(delta) ? AB_ANY_NORMAL : vec_neg(vec_unit(delta));
        start.points[0] = bounds_center(a->solids.bounds);
    }
    if (start.hit) {
        return hit_from_inside(&start);
    }
    ab_strike strike = ab_solids_sweep_turning(a, travel, b);
    if (strike.status != ABUT_OK || !strike.hit) {
        return (abut_hit){.status = strike.status, .t = strike.status == ABUT_OK};
    }
    *source = strike.source;
    return (abut_hit){.hit = true,
                      .t = strike.impact.t,
                      .normal = strike.impact.normal,
                      .point = strike.point,
                      .part_a = strike.part_a,
                      .part_b = strike.source.part};
}
