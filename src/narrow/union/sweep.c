// Finds the time of impact of each piece with each nearby solid, and keeps the earliest. If that
// hit is on a corner, its normal may belong to an internal edge, and internal_corners.h corrects
// it. Thin pieces are also stopped where they would pass between two solids (internal_edges.h).
#include "narrow/union/sweep.h"

#include "narrow/convex/signed_distance.h"
#include "narrow/union/internal_corners.h"
#include "narrow/union/internal_edges.h"

// A long move is first searched for only this many times the size of the shape or of a typical
// solid. The distance then grows until there is a hit, so that an early hit saves searching the
// rest.
enum { FIRST_SWEEP_SEARCH_IN_SIZES = 64, SWEEP_SEARCH_GROWTH = 16 };

typedef struct solids_sweep {
    const ab_posed *a;
    const ab_solids *b;
    ab_reach reach;
    double tie; // Times that differ by less than this are equal but for rounding.
    ab_solids_hit first,
        first_on_face;  // The earliest hit, and the earliest squarely on a flat face.
    double corner_time; // The time of the earliest hit on a corner.
    abut_status status;
    bool met_any;                  // The search has found at least one solid near the path.
    bool may_be_inside, is_inside; // Whether to test for an overlap at the start, and the result.
} solids_sweep;

// Records a hit, and shortens the search to the hits that are earlier or tie with it.
static void record_solids_hit(solids_sweep *state, const ab_solids_hit *hit) {
    if (hit_comes_before(hit->impact.t, &hit->source, &state->first)) {
        state->first = *hit;
        state->reach.limit = lesser(state->reach.limit, hit->impact.t + state->tie);
    }
    if (hit->impact.corner) {
        state->corner_time = lesser(state->corner_time, hit->impact.t);
    }
    if (!hit->impact.corner && !hit->impact.graze && !hit->impact.curved &&
        hit_comes_before(hit->impact.t, &hit->source, &state->first_on_face)) {
        state->first_on_face = *hit;
    }
}

typedef struct one_way_seam_search {
    const ab_convex *a;
    const ab_convex *point;
    double rounding;
} one_way_seam_search;

// Ends the search at a one-way solid that both touches the point and overlaps the shape.
static bool continue_unless_seam(void *context, const ab_solid *solid) {
    const one_way_seam_search *search = context;
    if (!solid_is_one_way(solid)) {
        return true;
    }
    return measure_penetration_depth(search->point, &solid->convex) < -search->rounding ||
           measure_penetration_depth(search->a, &solid->convex) <= search->rounding;
}

bool ab_is_one_way_seam(const ab_convex *a, abut_vec corner, const ab_solids *b, double rounding) {
    ab_convex point = convex_in_place(&corner, 1, 0);
    one_way_seam_search search = {a, &point, rounding};
    return !ab_search_near(&point, b, &(ab_reach){.margin = rounding}, continue_unless_seam,
                           &search);
}

static bool is_hit_on_one_way_seam(const solids_sweep *state, const ab_convex *a,
                                   const ab_solids_hit *hit) {
    ab_convex there = *a;
    there.at = vec_along(a->at, state->reach.delta, hit->impact.t);
    return ab_is_one_way_seam(&there, hit->point, state->b,
                              4 * state->tie * vec_length(state->reach.delta));
}

static bool starts_partway_in(const ab_convex *a, const ab_convex *b) {
    return is_partway_in(a, b, measure_penetration_depth(a, b));
}

// Returns whether the one-way solid `b` blocks an impact. An impact on a corner has two normals,
// and is given whichever one the solid blocks. A graze is blocked only if both normals are.
static bool one_way_stops_impact(const ab_solid *b, ab_impact *impact) {
    if (impact->graze) {
        return solid_stops(b, impact->other_normal) && solid_stops(b, impact->normal);
    }
    if (!solid_stops(b, impact->normal)) {
        impact->normal = impact->other_normal;
    }
    impact->corner = false;
    return solid_stops(b, impact->normal);
}

// Follows each end of a thin piece, and records a hit where the end would pass between two of
// `others`. `sign` is 1 for a piece of the swept shape. It is -1 for a thin solid, which moves the
// opposite way relative to the swept shape's pieces.
static void sweep_thin_piece_ends(solids_sweep *state, const ab_solid *thin,
                                  const ab_solids *others, double sign) {
    abut_vec delta = state->reach.delta;
    for (uint32_t i = 0; i < thin->convex.count; i++) {
        abut_vec end = convex_vertex(&thin->convex, i);
        ab_internal_edge_hit edge_hit =
            ab_find_internal_edge(end, thin->convex.at, vec_scale(delta, sign),
                                  lesser(state->reach.limit, 1), 0, others, true);
        state->status = first_failure(state->status, edge_hit.status);
        if (!edge_hit.found || (edge_hit.t == 1 && !edge_hit.thin)) {
            continue;
        }
        abut_vec normal = edge_hit.one_way ? edge_hit.open : vec_neg(vec_unit(delta));
        record_solids_hit(
            state,
            &(ab_solids_hit){
                .hit = true,
                .impact = {.t = edge_hit.t, .normal = normal, .corner = true},
                .point = vec_add(thin->convex.at, vec_along(end, delta, sign > 0 ? edge_hit.t : 0)),
                .part_a = sign > 0 ? thin->source.part : edge_hit.source.part,
                .source = sign > 0 ? edge_hit.source : thin->source,
                .one_way = edge_hit.one_way});
    }
}

// Sets `impact->other_normal` to the normal of the other edge at `corner` of the Minkowski
// boundary, if that edge also opposes the move.
static void find_other_corner_normal(const ab_convex *a, const ab_convex *b, abut_vec corner,
                                     abut_vec delta, ab_impact *impact) {
    ab_boundary boundary;
    boundary_begin(&boundary, a, b);
    while (!impact->graze && boundary_next(&boundary)) {
        abut_vec normal = vec_add(vec_unit(vec_outward(boundary.current.edge)), vec(0, 0));
        if ((vec_equal(boundary.current.from, corner) || vec_equal(boundary.current.to, corner)) &&
            vec_dot(normal, impact->normal) < 1 - AB_ANGLE_NOISE && vec_dot(normal, delta) < 0) {
            impact->other_normal = normal;
        }
    }
}

// Marks a hit on a face as a hit on a corner if it is within rounding of one. With rounded
// positions, a path that is aimed at a corner can hit the very end of an internal edge. A thin
// shape can even slip into the crack there, and at a shallow angle hit the edge far from its end.
// So for a thin shape, every corner that the path has passed counts.
static void flag_hit_near_corner(const ab_convex *a, const ab_convex *b, abut_vec delta,
                                 ab_solids_hit *hit) {
    double rounding = 2 * pair_rounding(a, b), length_squared = vec_dot(delta, delta);
    abut_vec travel = vec_scale(delta, hit->impact.t);
    ab_boundary boundary;
    boundary_begin(&boundary, a, b);
    while (boundary_next(&boundary)) {
        abut_vec corner = boundary.current.from;
        if (vec_largest(vec_sub(corner, travel)) <= rounding) {
            hit->impact.corner = true;
            hit->lead = 0;
            find_other_corner_normal(a, b, corner, delta, &hit->impact);
            return;
        }
        if (!convex_has_area(a)) {
            double t = clamp(vec_dot(corner, delta) / length_squared, 0, hit->impact.t);
            if (vec_largest(vec_along(corner, delta, -t)) <= rounding) {
                hit->impact.corner = true;
                hit->lead = greater(hit->lead, hit->impact.t - t);
            }
        }
    }
}

static bool sweep_piece_against_solid(void *context, const ab_solid *a, const ab_solid *b) {
    solids_sweep *state = context;
    abut_vec delta = state->reach.delta;
    bool one_way = solid_is_one_way(b);
    state->met_any = true;
    if (state->may_be_inside && !one_way && ab_convex_overlap(&a->convex, &b->convex)) {
        state->is_inside = true;
        return false;
    }
    if (!convex_has_area(&b->convex) && !shape_is_convex(state->a->shape) && !one_way) {
        sweep_thin_piece_ends(state, b, &state->a->solids, -1);
    }
    ab_solids_hit hit;
    if (!ab_find_impact(&a->convex, delta, &b->convex, &hit.impact) ||
        hit.impact.t > state->reach.limit ||
        (one_way &&
         (starts_partway_in(&a->convex, &b->convex) || !one_way_stops_impact(b, &hit.impact)))) {
        return true;
    }
    hit.status = ABUT_OK;
    hit.hit = true;
    hit.lead = 0;
    hit.part_a = a->source.part;
    hit.source = b->source;
    hit.one_way = one_way;
    if (!one_way && !hit.impact.corner && a->convex.radius + b->convex.radius == 0) {
        flag_hit_near_corner(&a->convex, &b->convex, delta, &hit);
    }
    hit.point = impact_point(&hit.impact, a->convex.at, a->convex.radius, delta);
    if (!one_way || !is_hit_on_one_way_seam(state, &a->convex, &hit)) {
        record_solids_hit(state, &hit);
    }
    return true;
}

static bool sweep_ends_if_thin(void *context, const ab_solid *piece) {
    solids_sweep *state = context;
    if (!convex_has_area(&piece->convex)) {
        sweep_thin_piece_ends(state, piece, state->b, 1);
    }
    return true;
}

static void sweep_up_to(solids_sweep *state, double limit) {
    state->reach.limit = limit;
    ab_search_pairs(state->a, state->b, &state->reach, sweep_piece_against_solid, state);
    if (state->met_any && !shape_has_area(state->a->shape)) {
        const ab_solids *own = &state->a->solids;
        own->search(own, &(ab_region){own->bounds, &(ab_reach){.limit = 0}}, sweep_ends_if_thin,
                    state);
    }
}

// Chooses between a corner's two normals when no face is exposed to the whole shape. That happens
// at the end of a channel that the shape fits exactly. The union's surface at the point of contact
// still shows which normal is not that of an internal edge.
static abut_vec dead_end_normal(const solids_sweep *state, double rounding,
                                const ab_solids_hit *hit) {
    abut_shape dot = abut_point();
    abut_pose pose = abut_at(hit->point.x, hit->point.y);
    ab_posed point = ab_pose_shape(&dot, &pose);
    ab_solids_hit found = *hit;
    abut_vec first = hit->impact.normal, second = hit->impact.other_normal, surface = first;
    ab_find_exposed_face(&point, state->reach.delta, state->b, rounding, true, &surface,
                         &found.source, &found.part_a);
    return !vec_is_zero(second) && vec_dot(second, surface) > vec_dot(first, surface) ? second
                                                                                      : first;
}

// Gives a hit on a corner the normal of a face that is exposed there. If the normal changes, the
// hit is also moved back to when the shape passed the corner.
static void use_exposed_face(const solids_sweep *state, double rounding, ab_solids_hit *hit) {
    abut_vec delta = state->reach.delta, before = hit->impact.normal;
    double t = hit->impact.t - hit->lead;
    ab_posed there = posed_at(state->a, vec_along(state->a->pose.at, delta, t));
    if (!ab_find_exposed_face(&there, delta, state->b, rounding, t <= state->tie,
                              &hit->impact.normal, &hit->source, &hit->part_a)) {
        // The face that a graze hits may be an internal edge, so a graze reports the direction that
        // is square to the path. Where the face's normal is that direction but for noise, the path
        // runs along the face, and the face's normal is the exact answer.
        abut_vec past = hit->impact.other_normal;
        past = vec_largest(vec_sub(past, before)) <= AB_ANGLE_NOISE ? before : past;
        hit->impact.normal = hit->impact.graze ? past : dead_end_normal(state, rounding, hit);
    }
    if (!vec_equal(before, hit->impact.normal)) {
        hit->point = vec_along(hit->point, delta, -hit->lead);
        hit->impact.t = t;
    }
}

// Chooses the hit to report. A hit on a flat face is preferred to a hit on a corner at the same
// time. A hit whose normal may be that of an internal edge is corrected.
static const ab_solids_hit *choose_solids_hit(solids_sweep *state, double rounding) {
    ab_solids_hit *hit = &state->first;
    bool is_thin = !shape_has_area(state->a->shape);
    // A thin shape that hits at once may have started in a notch between solids, against a face
    // that those solids cover.
    bool in_notch = is_thin && hit->impact.t <= state->tie && !hit->one_way;
    bool doubtful = in_notch || (hit->impact.corner && !(hit->impact.graze && hit->one_way));
    if (!in_notch && state->first_on_face.hit &&
        state->first_on_face.impact.t <= hit->impact.t + state->tie) {
        hit = &state->first_on_face;
        // A flat face just behind a grazed corner may itself be an internal edge.
        doubtful =
            state->first.impact.graze && state->first.impact.t < hit->impact.t && !hit->one_way;
    }
    if (doubtful) {
        use_exposed_face(state, 2 * rounding, hit);
    } else if (is_thin && !hit->one_way && state->corner_time <= hit->impact.t + state->tie) {
        // A thin shape can also arrive at the tip of a notch, and hit a covered face there.
        ab_solids_hit exposed = *hit;
        use_exposed_face(state, 2 * rounding, &exposed);
        *hit = vec_equal(exposed.impact.normal, hit->impact.normal) ? *hit : exposed;
    }
    if (state->status != ABUT_OK) {
        hit->status = state->status;
    }
    return hit;
}

static ab_solids_hit sweep_solids(const ab_posed *a, abut_vec delta, const ab_solids *b,
                                  bool *inside) {
    double length = vec_length(delta), rounding = posed_rounding(a, 2 * length);
    // The fields are set one by one. Zeroing the whole struct would take as long as a search that
    // finds nothing.
    solids_sweep state;
    state.a = a;
    state.b = b;
    duo_store(&state.reach.delta, duo_from(delta));
    state.reach.margin = 0;
    state.tie = rounding / length;
    state.first.hit = state.first_on_face.hit = state.met_any = state.is_inside = false;
    state.corner_time = INFINITY;
    state.status = ABUT_OK;
    state.may_be_inside = inside;
    double first_length = FIRST_SWEEP_SEARCH_IN_SIZES * greater(shape_size(a->shape), b->grain);
    double limit = first_length < length && first_length / length > 0 ? first_length / length : 1;
    sweep_up_to(&state, limit);
    while (!state.first.hit && !state.is_inside && limit < 1) {
        limit *= SWEEP_SEARCH_GROWTH;
        sweep_up_to(&state, lesser(limit, 1));
    }
    if (inside) {
        *inside = state.is_inside;
    }
    if (state.first.hit && !state.is_inside) {
        return *choose_solids_hit(&state, rounding);
    }
    ab_solids_hit miss;
    miss.status = state.status;
    miss.hit = miss.one_way = false;
    miss.impact = (ab_impact){0};
    miss.point = vec(0, 0);
    miss.lead = 0;
    miss.part_a = 0;
    miss.source = (ab_source){0};
    return miss;
}

ab_solids_hit ab_solids_sweep(const ab_posed *a, abut_vec delta, const ab_solids *b) {
    return sweep_solids(a, delta, b, NULL);
}

ab_solids_hit ab_solids_sweep_if_free(const ab_posed *a, abut_vec delta, const ab_solids *b,
                                      bool *inside) {
    return sweep_solids(a, delta, b, inside);
}
