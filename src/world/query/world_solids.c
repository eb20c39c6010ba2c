// Presents a world's map and hitboxes as solids, which is what the queries of narrow/ work on.
//
// The broad phase finds the bodies near a region, and each hitbox then gives its convex pieces.
#include "world/query/world_solids.h"

#include "tiles/query/nearby_tiles.h"

typedef struct body_hitbox_search {
    const ab_bodies *bodies;
    ab_hitbox_visitor visit;
    void *context;
} body_hitbox_search;

static bool visit_hitboxes_of_body(void *context, uint32_t slot) {
    const body_hitbox_search *search = context;
    uint32_t index = 0;
    for (const ab_hitbox *hitbox = FIRST_HITBOX(search->bodies, slot); hitbox;
         hitbox = next_hitbox(search->bodies, hitbox), index++) {
        if (!hitbox->off && !search->visit(search->context, slot, hitbox, index)) {
            return false;
        }
    }
    return true;
}

bool ab_search_hitboxes(const abut_world *world, uint32_t ignore, const ab_region *region,
                        ab_hitbox_visitor visit, void *context) {
    body_hitbox_search search = {&world->bodies, visit, context};
    ab_items bodies = bodies_not_ignored(world, ignore);
    return ab_search_region(&bodies, region,
                            &(ab_item_visitor){visit_hitboxes_of_body, NULL, &search});
}

typedef struct hitbox_piece_search {
    ab_solid_visitor visit;
    void *context;
    abut_body body;
    uint32_t hitbox, faces_off;
    const abut_pose *pose;
} hitbox_piece_search;

static bool visit_hitbox_piece(void *context, const ab_solid *piece) {
    const hitbox_piece_search *search = context;
    ab_solid named;
    named.convex = piece->convex;
    named.source = (ab_source){search->body, (int32_t)search->hitbox, 0, piece->source.piece,
                               piece->source.part};
    named.open_count = 0;
    if (search->faces_off) {
        set_one_way_faces(&named, search->faces_off, search->pose);
    }
    return search->visit(search->context, &named);
}

static AB_NOINLINE bool search_hitbox_pieces(const abut_shape *shape, const ab_region *region,
                                             hitbox_piece_search *search) {
    ab_posed posed = ab_pose_shape(shape, search->pose);
    return search->faces_off == ABUT_ALL_SIDES ||
           posed.solids.search(&posed.solids, region, visit_hitbox_piece, search);
}

// `is_near` says that the broad phase has already tested this hitbox's bounds against the region.
AB_INLINE bool search_hitbox_solids(const abut_world *world, uint32_t slot, const ab_hitbox *hitbox,
                                    uint32_t index, const abut_pose *pose, const ab_region *region,
                                    ab_solid_visitor visit, void *context, bool is_near) {
    const abut_shape *shape = shape_of(world, hitbox);
    abut_body body = body_handle_in(&world->bodies, slot);
    if (hitbox->faces_off || !shape_is_convex(shape)) {
        return search_hitbox_pieces(
            shape, region,
            &(hitbox_piece_search){visit, context, body, index, hitbox->faces_off, pose});
    }
    if (!is_near) {
        abut_bounds bounds;
        set_posed_bounds(&bounds, shape, pose);
        if (!region_meets(region, bounds)) {
            return true;
        }
    }
    ab_solid solid;
    set_solid_to_hitbox(&solid, shape, pose, body, index);
    return visit(context, &solid);
}

bool ab_search_hitbox(const abut_world *world, uint32_t slot, const ab_hitbox *hitbox,
                      uint32_t index, const abut_pose *pose, const ab_region *region,
                      ab_solid_visitor visit, void *context) {
    return search_hitbox_solids(world, slot, hitbox, index, pose, region, visit, context, false);
}

abut_bounds ab_body_bounds_at(const abut_world *world, uint32_t slot, const abut_pose *pose) {
    abut_bounds bounds = bounds_empty();
    for (const ab_hitbox *hitbox = FIRST_HITBOX(&world->bodies, slot); hitbox;
         hitbox = next_hitbox(&world->bodies, hitbox)) {
        if (!hitbox->off) {
            bounds = bounds_join(bounds,
                                 bounds_padded(shape_loose_bounds(shape_of(world, hitbox), pose)));
        }
    }
    return bounds;
}

typedef struct world_solid_search {
    const ab_world_solids *view;
    const ab_region *region;
    ab_solid_visitor visit;
    void *context;
} world_solid_search;

static bool visit_solids_of_body(void *context, uint32_t slot) {
    const world_solid_search *search = context;
    const ab_world_solids *view = search->view;
    const ab_bodies *bodies = &view->world->bodies;
    uint32_t index = 0;
    for (const ab_hitbox *hitbox = FIRST_HITBOX(bodies, slot); hitbox;
         hitbox = next_hitbox(bodies, hitbox), index++) {
        bool is_only = index == 0 && !hitbox->next;
        if (!hitbox->off && view->sees(view->context, slot, hitbox, index) &&
            !search_hitbox_solids(view->world, slot, hitbox, index, &bodies->poses[slot],
                                  search->region, search->visit, search->context, is_only)) {
            return false;
        }
    }
    return true;
}

static void prefetch_solids_of_body(void *context, uint32_t slot) {
    prefetch_body_for_query(((const world_solid_search *)context)->view->world, slot, false);
}

static bool search_world_solids(const ab_solids *solids, const ab_region *region,
                                ab_solid_visitor visit, void *context) {
    const ab_world_solids *view = (const ab_world_solids *)solids;
    if (view->map && !ab_search_nearby(view->map, view->filter, region, visit, context)) {
        return false;
    }
    if (!view->sees) {
        return true;
    }
    world_solid_search search = {view, region, visit, context};
    ab_items bodies = bodies_not_ignored(view->world, view->filter.ignore);
    return ab_search_region(
        &bodies, region,
        &(ab_item_visitor){visit_solids_of_body, prefetch_solids_of_body, &search});
}

void ab_world_solids_begin(ab_world_solids *view, const abut_world *world, const abut_map *map,
                           abut_filter filter, ab_hitbox_visitor sees, void *context) {
    view->solids.search = search_world_solids;
    view->solids.bounds = (abut_bounds){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    view->solids.grain = map ? map->grain : 0;
    view->solids.allocator = allocator_of(world, map);
    view->world = world;
    view->map = map;
    view->filter = filter;
    view->sees = sees;
    view->context = context;
}
