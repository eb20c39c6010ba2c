// Collects the intervals over which solids graze the ray, sorts them by their start, and merges
// those that overlap until a merged run has solids on both sides.
#include "narrow/union/internal_edges.h"

#include "base/heap.h"
#include "base/memory.h"
#include "narrow/union/piece_search.h"

enum { GRAZE_ON_LEFT = 1, GRAZE_ON_RIGHT = 2, GRAZE_ON_BOTH = 3 };

// The interval of the ray that one solid touches without the ray entering it.
typedef struct ray_graze {
    double first, last, slack; // The interval and its rounding error, as fractions of the ray.
    int side; // The side of the ray that the solid is on. Zero for a segment along the ray.
    bool thin, one_way;
    abut_vec open;
    ab_source source;
} ray_graze;

typedef struct ray_graze_search {
    ab_convex point;
    abut_vec delta, heading;
    double length, heading_length, slack;
    bool with_one_way, store; // Without `store`, the search only gathers `sides`.
    int sides;
    const abut_allocator *allocator;
    ab_array grazes;
} ray_graze_search;

// Fills `*out`, and returns whether the solid grazes the ray.
static bool measure_ray_graze(const ray_graze_search *search, const ab_convex *solid,
                              ray_graze *out) {
    abut_vec from = search->point.vertices[0], offset = vec_sub(solid->at, search->point.at);
    double rounding =
        pair_rounding(&search->point, solid) +
        rounding_error(bounds_magnitude(boundary_bounds(search->point.core, solid->core, offset)),
                       0);
    rounding = greater(rounding, search->slack);
    double low = INFINITY, high = -INFINITY;
    *out = (ray_graze){.first = INFINITY,
                       .last = -INFINITY,
                       .slack = rounding / search->length,
                       .thin = !convex_has_area(solid)};
    for (uint32_t i = 0; i < solid->count; i++) {
        abut_vec corner = boundary_corner(from, convex_vertex(solid, i), offset);
        double aside = vec_cross(search->heading, corner) / search->heading_length;
        low = lesser(low, aside - solid->radius);
        high = greater(high, aside + solid->radius);
        if (fabs(fabs(aside) - solid->radius) <= rounding) {
            double t = vec_dot(search->heading, corner) / vec_dot(search->heading, search->delta);
            out->first = lesser(out->first, t);
            out->last = greater(out->last, t);
        }
    }
    out->side = (low < -rounding ? GRAZE_ON_LEFT : 0) | (high > rounding ? GRAZE_ON_RIGHT : 0);
    // A solid with vertices on both sides is entered, not grazed. A solid that touches only at or
    // behind the ray's start is being left, and does not count.
    return out->side != GRAZE_ON_BOTH && out->last > out->slack;
}

static bool add_ray_graze(void *context, const ab_solid *solid) {
    ray_graze_search *search = context;
    ray_graze found;
    if ((solid_is_one_way(solid) && !search->with_one_way) ||
        !measure_ray_graze(search, &solid->convex, &found)) {
        return true;
    }
    for (uint32_t i = 0; i < solid->open_count && !found.one_way; i++) {
        found.open = solid->open[i];
        found.one_way = vec_dot(found.open, search->delta) < 0 && found.first >= -found.slack;
    }
    if (solid_is_one_way(solid) && !found.one_way) {
        return true;
    }
    found.source = solid->source;
    search->sides |= found.side;
    if (!search->store) {
        return true;
    }
    ray_graze *room = ab_array_push(search->allocator, &search->grazes, sizeof *room);
    if (room) {
        *room = found;
    }
    return room != NULL;
}

static bool ray_graze_before(const void *left, const void *right) {
    const ray_graze *a = left, *b = right;
    return a->first != b->first ? a->first < b->first : source_before(&a->source, &b->source);
}

static ab_internal_edge_hit first_two_sided_graze(ray_graze *grazes, size_t count, double limit) {
    heap_sort(grazes, count, sizeof *grazes, ray_graze_before);
    double run_end = -INFINITY;
    int sides = 0;
    for (size_t i = 0; i < count && grazes[i].first <= limit; i++) {
        const ray_graze *next = &grazes[i];
        sides = (next->first <= run_end + next->slack ? sides : 0) | next->side;
        run_end = greater(run_end, next->last);
        if (sides == GRAZE_ON_BOTH) {
            return (ab_internal_edge_hit){.found = true,
                                          .thin = next->thin,
                                          .one_way = next->one_way,
                                          .t = greater(next->first, 0),
                                          .open = next->open,
                                          .source = next->source};
        }
    }
    return (ab_internal_edge_hit){0};
}

ab_internal_edge_hit ab_find_internal_edge(abut_vec from, abut_vec at, abut_vec delta, double limit,
                                           double slack, const ab_solids *solids,
                                           bool with_one_way) {
    ray_graze buffer[32];
    ray_graze_search search = {.point = convex_in_place(&from, 1, 0),
                               .delta = delta,
                               .heading = exact_direction(delta),
                               .length = vec_length(delta),
                               .heading_length = vec_length(exact_direction(delta)),
                               .slack = slack,
                               .with_one_way = with_one_way,
                               .allocator = solids->allocator,
                               .grazes = AB_ARRAY_IN(buffer)};
    search.point.at = at;
    ab_reach reach = {.delta = delta, .limit = limit, .margin = slack};
    // Most rays graze nothing, or only a floor on one side. A first search finds that out without
    // storing anything.
    ab_search_near(&search.point, solids, &reach, add_ray_graze, &search);
    if (search.sides != GRAZE_ON_BOTH) {
        return (ab_internal_edge_hit){0};
    }
    search.store = true;
    ab_internal_edge_hit edge_hit = {.status = ABUT_OUT_OF_MEMORY};
    if (ab_search_near(&search.point, solids, &reach, add_ray_graze, &search)) {
        edge_hit = first_two_sided_graze(search.grazes.items, search.grazes.count, limit);
    }
    ab_array_free(search.allocator, &search.grazes, sizeof(ray_graze));
    return edge_hit;
}
