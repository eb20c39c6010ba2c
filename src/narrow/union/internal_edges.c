#include "narrow/union/internal_edges.h"

#include "base/heap.h"
#include "base/memory.h"

enum { ON_LEFT = 1, ON_RIGHT = 2, ON_BOTH = 3 };

// The stretch of the ray that a solid touches without being entered.
typedef struct graze {
    double first, last, slack; // In shares of the move.
    int side;                  // Neither, for a segment that lies along the ray.
    bool thin, one_way;
    abut_vec open;
    ab_source source;
} graze;

typedef struct graze_search {
    ab_convex point;
    abut_vec delta, heading;
    double length, heading_length, slack;
    bool with_one_way, keep;
    int sides;
    const abut_allocator *allocator;
    ab_array grazes;
} graze_search;

static bool measure_graze(const graze_search *search, const ab_convex *solid, graze *out) {
    abut_vec from = search->point.vertices[0], offset = vec_sub(solid->at, search->point.at);
    double rounding =
        pair_rounding(&search->point, solid) +
        rounding_error(bounds_magnitude(rim_bounds(search->point.core, solid->core, offset)), 0);
    rounding = greater(rounding, search->slack);
    double low = INFINITY, high = -INFINITY;
    *out = (graze){.first = INFINITY,
                   .last = -INFINITY,
                   .slack = rounding / search->length,
                   .thin = !convex_has_area(solid)};
    for (uint32_t i = 0; i < solid->count; i++) {
        abut_vec corner = rim_corner(from, convex_vertex(solid, i), offset);
        double aside = vec_cross(search->heading, corner) / search->heading_length;
        low = lesser(low, aside - solid->radius);
        high = greater(high, aside + solid->radius);
        if (fabs(fabs(aside) - solid->radius) <= rounding) {
            double t = vec_dot(search->heading, corner) / vec_dot(search->heading, search->delta);
            out->first = lesser(out->first, t);
            out->last = greater(out->last, t);
        }
    }
    out->side = (low < -rounding ? ON_LEFT : 0) | (high > rounding ? ON_RIGHT : 0);
    // What is behind the start, or touched only there, is being left.
    return out->side != ON_BOTH && out->last > out->slack;
}

static bool add_graze(void *context, const ab_solid *solid) {
    graze_search *search = context;
    graze found;
    if ((solid_is_one_way(solid) && !search->with_one_way) ||
        !measure_graze(search, &solid->convex, &found)) {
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
    if (!search->keep) {
        return true;
    }
    graze *room = ab_array_push(search->allocator, &search->grazes, sizeof *room);
    if (room) {
        *room = found;
    }
    return room != NULL;
}

static bool graze_before(const void *left, const void *right) {
    const graze *a = left, *b = right;
    return a->first != b->first ? a->first < b->first : source_before(&a->source, &b->source);
}

static ab_pinch first_pinch(graze *grazes, size_t count, double limit) {
    heap_sort(grazes, count, sizeof *grazes, graze_before);
    double run_end = -INFINITY;
    int sides = 0;
    for (size_t i = 0; i < count && grazes[i].first <= limit; i++) {
        const graze *next = &grazes[i];
        sides = (next->first <= run_end + next->slack ? sides : 0) | next->side;
        run_end = greater(run_end, next->last);
        if (sides == ON_BOTH) {
            return (ab_pinch){.found = true,
                              .thin = next->thin,
                              .one_way = next->one_way,
                              .t = greater(next->first, 0),
                              .open = next->open,
                              .source = next->source};
        }
    }
    return (ab_pinch){0};
}

ab_pinch ab_find_pinch(abut_vec from, abut_vec at, abut_vec delta, double limit, double slack,
                       const ab_solids *solids, bool with_one_way) {
    graze buffer[32];
    graze_search search = {.point = convex_in_place(&from, 1, 0),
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
    // Most rays touch nothing, or only a floor: look before storing anything.
    ab_search_near(&search.point, solids, &reach, add_graze, &search);
    if (search.sides != ON_BOTH) {
        return (ab_pinch){0};
    }
    search.keep = true;
    ab_pinch pinch = {.status = ABUT_OUT_OF_MEMORY};
    if (ab_search_near(&search.point, solids, &reach, add_graze, &search)) {
        pinch = first_pinch(search.grazes.items, search.grazes.count, limit);
    }
    ab_array_free(search.allocator, &search.grazes, sizeof(graze));
    return pinch;
}
