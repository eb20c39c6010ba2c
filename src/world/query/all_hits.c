// Listing every hit of a cast or a ray, in order of time.
//
// The query shape is cast at each target alone. That misses one case: a point or a segment that
// runs along an internal edge, between two flush solids, enters neither of them. So the ends of
// such a shape are also tested against the whole union. A target counts as hit if an end is stopped
// by an internal edge at a place on that target.
#include "world/query/query.h"

#include "narrow/convex/signed_distance.h"
#include "narrow/union/internal_corners.h"
#include "narrow/union/internal_edges.h"
#include "world/query/cast.h"
#include "world/query/shortlist.h"

// A ray that starts exactly on a corner counts as leaving it. So the search for an internal edge
// starts this many rounding errors before the corner. The start time is rounded down to a multiple
// of 1 / EDGE_RUN_UP_GRID, which keeps whole-pixel coordinates exact.
enum { EDGE_RUN_UP_ROUNDINGS = 16, EDGE_RUN_UP_GRID = 1 << 24 };

typedef struct all_hits_search {
    ab_query query;
    ab_shortlist list;
} all_hits_search;

// The search for an internal edge that stops one end of the query shape on one target.
typedef struct target_edge_search {
    const ab_query *query;
    const ab_query_target *target;
    double rounding;
    abut_vec at, end; // The point starts at `at + end`: the shape's position plus a vertex.
    abut_vec delta;
    // The point runs along the segment itself, and not along the cast. This finds a segment that
    // lies in an internal edge from the start.
    bool along_itself;
    uint32_t part;
    abut_world_hit first;
} target_edge_search;

static bool is_within_rounding_of(const ab_convex *path, const ab_convex *solid, double rounding) {
    ab_signed_distance distance;
    ab_measure_signed_distance(path, solid, &distance);
    return penetration_depth(&distance, path, solid) >= -rounding;
}

static ab_convex point_of_edge_search(const target_edge_search *search, const abut_vec *end) {
    ab_convex point = convex_in_place(end, 1, 0);
    point.at = search->at;
    return point;
}

static void record_internal_edge_hit(target_edge_search *search, const ab_solid *solid, double t,
                                     bool inside) {
    abut_vec delta = search->query->travel.delta, end = vec_along(search->end, search->delta, t);
    inside |= search->along_itself;
    ab_convex point = point_of_edge_search(search, &end);
    if ((!search->first.hit || t < search->first.t || inside) && search->first.status == ABUT_OK &&
        is_within_rounding_of(&point, &solid->convex, search->rounding)) {
        search->first = (abut_world_hit){
            .hit = true,
            .inside = inside,
            .t = inside ? 0 : t,
            .normal = is_standstill(delta) ? AB_ANY_NORMAL : vec_neg(vec_unit(delta)),
            .point = vec_add(search->at, end),
            .found = with_part(search->target->name, solid->source.part),
            .part = search->part};
    }
}

// The first time at which the point runs along a solid or past a corner of it, or else infinity.
static double first_graze_time(const target_edge_search *search, const ab_convex *solid,
                               double rounding) {
    abut_vec delta = search->delta, heading = exact_direction(delta);
    double first = INFINITY;
    for (uint32_t i = 0; i < solid->count; i++) {
        abut_vec corner =
            boundary_corner(search->end, convex_vertex(solid, i), vec_sub(solid->at, search->at));
        double aside = fabs(vec_cross(heading, corner)) / vec_length(heading);
        if (fabs(aside - solid->radius) <= rounding) {
            first = lesser(first, vec_dot(heading, corner) / vec_dot(heading, delta));
        }
    }
    return greater(first, 0);
}

// Looks for an internal edge from just before the point reaches `solid`. A search from the start of
// the path could stop earlier, at an internal edge between other solids.
static abut_status find_internal_edge_at_solid(target_edge_search *search, const ab_solid *solid,
                                               const ab_solids *all, double rounding) {
    abut_vec delta = search->delta;
    double first = first_graze_time(search, &solid->convex, rounding);
    if (first > 1) {
        return ABUT_OK;
    }
    double run_up = EDGE_RUN_UP_ROUNDINGS * rounding / vec_length(delta);
    double early = greater(floor((first - run_up) * EDGE_RUN_UP_GRID) / EDGE_RUN_UP_GRID, 0);
    ab_internal_edge_hit edge = ab_find_internal_edge(vec_along(search->end, delta, early),
                                                      search->at, delta, 1 - early, 0, all, false);
    double t = early + edge.t <= first + run_up ? first : lesser(early + edge.t, 1);
    if (edge.found && (t < 1 || (edge.thin && !search->along_itself))) {
        record_internal_edge_hit(search, solid, t, false);
    }
    return edge.status;
}

static bool test_point_path_on_solid(void *context, const ab_solid *solid) {
    target_edge_search *search = context;
    abut_vec delta = search->delta, ends[2] = {search->end, vec_add(search->end, delta)};
    ab_convex start = point_of_edge_search(search, ends),
              path = convex_in_place(ends, is_standstill(delta) ? 1 : 2, 0);
    path.at = search->at;
    if (solid_is_one_way(solid) ||
        !is_within_rounding_of(&path, &solid->convex, search->rounding)) {
        return true;
    }
    ab_query_union storage;
    const ab_solids *all = ab_query_solids(search->query, SCOPE_ALL, &storage);
    abut_verdict enclosed = {0};
    if (is_within_rounding_of(&start, &solid->convex, 0)) {
        enclosed = ab_point_enclosed(&start, all);
    }
    abut_status status = enclosed.status;
    if (enclosed.hit) {
        record_internal_edge_hit(search, solid, 0, true);
    } else if (status == ABUT_OK && !is_standstill(delta)) {
        status = find_internal_edge_at_solid(
            search, solid, all, search->rounding + pair_rounding(&start, &solid->convex));
    }
    search->first.status = first_failure(search->first.status, status);
    return true;
}

static void trace_point_past_target(target_edge_search *search, abut_vec end, abut_vec delta,
                                    bool along_itself) {
    search->end = end;
    search->delta = delta;
    search->along_itself = along_itself;
    ab_convex start = point_of_edge_search(search, &end);
    ab_search_near(&start, search->target->solids, &(ab_reach){delta, 1, 0},
                   test_point_path_on_solid, search);
}

static bool trace_thin_piece_ends(void *context, const ab_solid *piece) {
    target_edge_search *search = context;
    const ab_convex *thin = &piece->convex;
    if (convex_has_area(thin)) {
        return true;
    }
    search->at = thin->at;
    search->part = piece->source.part;
    for (uint32_t i = 0; i < thin->count; i++) {
        trace_point_past_target(search, convex_vertex(thin, i), search->query->travel.delta, false);
    }
    if (thin->count == 2) {
        trace_point_past_target(search, convex_vertex(thin, 0), convex_edge(thin, 0), true);
    }
    return true;
}

static bool world_hit_before(const void *left, const void *right) {
    const abut_world_hit *a = left, *b = right;
    return a->t != b->t ? a->t < b->t : found_before(&a->found, &b->found);
}

static void list_target_if_hit(void *context, const ab_query_target *target) {
    all_hits_search *search = context;
    const ab_query *query = &search->query;
    abut_world_hit hit = ab_cast_at_target(query, target);
    if (hit.status == ABUT_OK && !hit.inside && !shape_has_area(query->posed.shape)) {
        const ab_solids *own = &query->posed.solids;
        target_edge_search edges = {
            query, target, posed_rounding(&query->posed, 2 * vec_length(query->travel.delta)),
            .first = hit};
        // The target's own hit stands, unless an internal edge is earlier by more than rounding.
        own->search(own, &(ab_region){own->bounds, &(ab_reach){.limit = 0}}, trace_thin_piece_ends,
                    &edges);
        if (!hit.hit || edges.first.inside || edges.first.status != ABUT_OK ||
            (hit.t - edges.first.t) * vec_length(query->travel.delta) > 4 * edges.rounding) {
            hit = edges.first;
        }
    }
    search->list.listed.status = first_failure(search->list.listed.status, hit.status);
    if (hit.hit) {
        shortlist_add(&search->list, &hit, sizeof hit, world_hit_before);
    }
}

abut_listed abut_world_cast_all(const abut_world *world, const abut_shape *shape, abut_pose pose,
                                abut_vec delta, abut_world_hit *hits, size_t capacity,
                                const abut_world_query *query) {
    all_hits_search search;
    search.list = shortlist_begin(hits, capacity,
                                  query_begin(&search.query, world, shape, &pose, delta, query));
    if (search.list.listed.status == ABUT_OK) {
        ab_query_visit_targets(&search.query, &(ab_reach){delta, 1, 0}, list_target_if_hit,
                               &search);
    }
    return shortlist_finish(&search.list, sizeof *hits, world_hit_before);
}

abut_listed abut_world_ray_all(const abut_world *world, abut_vec from, abut_vec delta,
                               abut_world_hit *hits, size_t capacity,
                               const abut_world_query *query) {
    return abut_world_cast_all(world, &ab_point_shape, (abut_pose){.at = from}, delta, hits,
                               capacity, query);
}
