// Listing all that a cast meets.
#include "world/query/query.h"

#include "narrow/convex/signed_distance.h"
#include "narrow/union/internal_corners.h"
#include "narrow/union/internal_edges.h"

// A corner that a ray starts on is being left, so a search for a pinch starts this far before it.
// It starts at a whole step of the move, which keeps whole pixels exact.
enum { RUN_UP_IN_ROUNDINGS = 16, RUN_UP_STEPS = 1 << 24 };

typedef struct path_search {
    ab_query query;
    ab_shortlist list;
} path_search;

// A point that runs along a seam enters neither side, so it misses each of them alone. It has met
// a thing all the same if the whole union pinches it at a place on that thing.
typedef struct seam_search {
    const ab_query *query;
    const ab_thing *thing;
    double rounding;
    abut_vec at, end; // The point starts at their sum.
    abut_vec way;
    bool
        along_itself; // The way is the length of a segment, which may lie in a seam from the start.
    uint32_t part;
    abut_world_hit first;
} seam_search;

static bool is_on(const ab_convex *path, const ab_convex *solid, double rounding) {
    ab_gap gap;
    ab_measure_gap(path, solid, &gap);
    return gap_depth(&gap, path, solid) >= -rounding;
}

static ab_convex point_from(const seam_search *search, const abut_vec *end) {
    ab_convex point = convex_in_place(end, 1, 0);
    point.at = search->at;
    return point;
}

static void keep_pinch(seam_search *search, const ab_solid *solid, double t, bool inside) {
    abut_vec delta = search->query->travel.delta, end = vec_along(search->end, search->way, t);
    inside |= search->along_itself;
    ab_convex point = point_from(search, &end);
    if ((!search->first.hit || t < search->first.t || inside) && search->first.status == ABUT_OK &&
        is_on(&point, &solid->convex, search->rounding)) {
        search->first = (abut_world_hit){
            .hit = true,
            .inside = inside,
            .t = inside ? 0 : t,
            .normal = is_standstill(delta) ? AB_ANY_NORMAL : vec_neg(vec_unit(delta)),
            .point = vec_add(search->at, end),
            .found = with_part(search->thing->name, solid->source.part),
            .part = search->part};
    }
}

// When the point first runs along a solid or past a corner of it. Infinity if it never does.
static double first_graze(const seam_search *search, const ab_convex *solid, double rounding) {
    abut_vec delta = search->way, heading = exact_direction(delta);
    double first = INFINITY;
    for (uint32_t i = 0; i < solid->count; i++) {
        abut_vec corner =
            rim_corner(search->end, convex_vertex(solid, i), vec_sub(solid->at, search->at));
        double aside = fabs(vec_cross(heading, corner)) / vec_length(heading);
        if (fabs(aside - solid->radius) <= rounding) {
            first = lesser(first, vec_dot(heading, corner) / vec_dot(heading, delta));
        }
    }
    return greater(first, 0);
}

// The search starts just short of the solid, since the seam may have begun long before, at another.
static abut_status meet_in_seam(seam_search *search, const ab_solid *solid, const ab_solids *all,
                                double rounding) {
    abut_vec delta = search->way;
    double first = first_graze(search, &solid->convex, rounding);
    if (first > 1) {
        return ABUT_OK;
    }
    double run_up = RUN_UP_IN_ROUNDINGS * rounding / vec_length(delta);
    double early = greater(floor((first - run_up) * RUN_UP_STEPS) / RUN_UP_STEPS, 0);
    ab_pinch pinch = ab_find_pinch(vec_along(search->end, delta, early), search->at, delta,
                                   1 - early, 0, all, false);
    double t = early + pinch.t <= first + run_up ? first : lesser(early + pinch.t, 1);
    if (pinch.found && (t < 1 || (pinch.thin && !search->along_itself))) {
        keep_pinch(search, solid, t, false);
    }
    return pinch.status;
}

static bool follow_past_solid(void *context, const ab_solid *solid) {
    seam_search *search = context;
    abut_vec delta = search->way, ends[2] = {search->end, vec_add(search->end, delta)};
    ab_convex start = point_from(search, ends),
              path = convex_in_place(ends, is_standstill(delta) ? 1 : 2, 0);
    path.at = search->at;
    if (solid_is_one_way(solid) || !is_on(&path, &solid->convex, search->rounding)) {
        return true;
    }
    ab_seen seen;
    const ab_solids *all = ab_query_solids(search->query, SCOPE_ALL, &seen);
    abut_verdict enclosed = {0};
    if (is_on(&start, &solid->convex, 0)) {
        enclosed = ab_point_enclosed(&start, all);
    }
    abut_status status = enclosed.status;
    if (enclosed.hit) {
        keep_pinch(search, solid, 0, true);
    } else if (status == ABUT_OK && !is_standstill(delta)) {
        status = meet_in_seam(search, solid, all,
                              search->rounding + pair_rounding(&start, &solid->convex));
    }
    search->first.status = first_failure(search->first.status, status);
    return true;
}

static void follow(seam_search *search, abut_vec end, abut_vec way, bool along_itself) {
    search->end = end;
    search->way = way;
    search->along_itself = along_itself;
    ab_convex start = point_from(search, &end);
    ab_search_near(&start, search->thing->solids, &(ab_reach){way, 1, 0}, follow_past_solid,
                   search);
}

static bool follow_ends(void *context, const ab_solid *piece) {
    seam_search *search = context;
    const ab_convex *thin = &piece->convex;
    if (convex_has_area(thin)) {
        return true;
    }
    search->at = thin->at;
    search->part = piece->source.part;
    for (uint32_t i = 0; i < thin->count; i++) {
        follow(search, convex_vertex(thin, i), search->query->travel.delta, false);
    }
    if (thin->count == 2) {
        follow(search, convex_vertex(thin, 0), convex_edge(thin, 0), true);
    }
    return true;
}

static bool hit_before(const void *left, const void *right) {
    const abut_world_hit *a = left, *b = right;
    return a->t != b->t ? a->t < b->t : found_before(&a->found, &b->found);
}

static void list_if_met(void *context, const ab_thing *thing) {
    path_search *search = context;
    const ab_query *query = &search->query;
    abut_world_hit hit = ab_cast_at_thing(query, thing);
    if (hit.status == ABUT_OK && !hit.inside && !shape_has_area(query->asker.shape)) {
        const ab_solids *own = &query->asker.solids;
        seam_search seams = {query, thing,
                             posed_rounding(&query->asker, 2 * vec_length(query->travel.delta)),
                             .first = hit};
        // A hit of its own stands, unless a seam is sooner by more than rounding.
        own->search(own, &(ab_region){own->bounds, &(ab_reach){.limit = 0}}, follow_ends, &seams);
        if (!hit.hit || seams.first.inside || seams.first.status != ABUT_OK ||
            (hit.t - seams.first.t) * vec_length(query->travel.delta) > 4 * seams.rounding) {
            hit = seams.first;
        }
    }
    search->list.listed.status = first_failure(search->list.listed.status, hit.status);
    if (hit.hit) {
        shortlist_offer(&search->list, &hit, sizeof hit, hit_before);
    }
}

abut_listed abut_world_cast_all(const abut_world *world, const abut_shape *shape, abut_pose pose,
                                abut_vec delta, abut_world_hit *hits, size_t capacity,
                                const abut_world_query *query) {
    path_search search;
    search.list =
        shortlist_in(hits, capacity, query_begin(&search.query, world, shape, &pose, delta, query));
    if (search.list.listed.status == ABUT_OK) {
        ab_query_things(&search.query, &(ab_reach){delta, 1, 0}, list_if_met, &search);
    }
    return shortlist_finish(&search.list, sizeof *hits, hit_before);
}

abut_listed abut_world_ray_all(const abut_world *world, abut_vec from, abut_vec delta,
                               abut_world_hit *hits, size_t capacity,
                               const abut_world_query *query) {
    return abut_world_cast_all(world, &ab_origin, (abut_pose){.at = from}, delta, hits, capacity,
                               query);
}
