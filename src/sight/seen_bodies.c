// Lists the hitboxes that a visible region reaches. Each is tested against the triangles near it.
#include "narrow/convex/signed_distance.h"
#include "sight/triangle_fan.h"
#include "world/query/shortlist.h"

// A piece with area must overlap the triangle. One without need only touch it, since it may lie on
// the line between two triangles.
static bool triangle_reaches(const abut_sight *sight, const ab_convex *triangle,
                             const ab_convex *piece) {
    double tolerance = sight_tolerance(sight, convex_size(triangle) + convex_size(piece));
    if (!bounds_meet(bounds_grown(triangle->core, tolerance), convex_bounds(piece))) {
        return false;
    }
    ab_signed_distance measured;
    ab_measure_signed_distance(piece, triangle, &measured);
    return penetration_depth(&measured, piece, triangle) >
           (convex_has_area(piece) ? tolerance : -tolerance);
}

typedef struct seen_hitbox_search {
    const abut_sight *sight;
    ab_query query;
    ab_region region;
    ab_shortlist list;
} seen_hitbox_search;

static bool is_solid_unseen(void *context, const ab_solid *solid) {
    const abut_sight *sight = ((const seen_hitbox_search *)context)->sight;
    const abut_sight_edge *edges = sight->edges.items;
    for (const abut_sight_edge *edge = edges; edge < edges + sight->edges.count; edge++) {
        if ((edge->kind == ABUT_EDGE_BODY || skims_from_eye(sight, edge)) &&
            edge->found.body == solid->source.owner && edge->found.hitbox == solid->source.x) {
            return false;
        }
        abut_vec corners[3];
        if (sight_triangle(sight, edge, corners)) {
            ab_convex triangle = convex_in_place(corners, 3, 0);
            if (triangle_reaches(sight, &triangle, &solid->convex)) {
                return false;
            }
        }
    }
    return true;
}

static bool list_hitbox_if_seen(void *context, uint32_t slot, const ab_hitbox *hitbox,
                                uint32_t index) {
    seen_hitbox_search *search = context;
    const abut_world *world = search->query.world;
    if (query_sees(&search->query, slot, hitbox, index) &&
        !ab_search_hitbox(world, slot, hitbox, index, &world->bodies.poses[slot], &search->region,
                          is_solid_unseen, search)) {
        abut_found name;
        set_found_to_hitbox(&name, &world->bodies, slot, hitbox, index);
        shortlist_add(&search->list, &name, sizeof name, listed_found_before);
    }
    return true;
}

abut_listed abut_sight_bodies(const abut_sight *sight, const abut_world *world, abut_found *found,
                              size_t capacity, const abut_world_query *query) {
    seen_hitbox_search search = {.sight = sight};
    if (!sight || query_begin_without_shape(&search.query, world, query) != ABUT_OK) {
        return (abut_listed){.status = ABUT_BAD_ARGUMENT};
    }
    search.list = shortlist_begin(found, capacity, ABUT_OK);
    const abut_world_query *options = search.query.options;
    if (search.list.listed.status == ABUT_OK && sight->edges.count > 0 && !options->skip_bodies) {
        ab_reach still = {.limit = 0};
        search.region = (ab_region){bounds_padded(bounds_of_sight(sight)), &still};
        ab_search_hitboxes(world, options->filter.ignore, &search.region, list_hitbox_if_seen,
                           &search);
    }
    return shortlist_finish(&search.list, sizeof *found, listed_found_before);
}
