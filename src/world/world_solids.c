#include "world/world_solids.h"

#include "tiles/place.h"

typedef struct hitbox_search {
    const ab_bodies *bodies;
    ab_hitbox_visitor visit;
    void *context;
} hitbox_search;

static bool visit_body(void *context, uint32_t slot) {
    const hitbox_search *search = context;
    uint32_t index = 0;
    for (const ab_hitbox *hitbox = FIRST_HITBOX(search->bodies, slot); hitbox;
         hitbox = next_hitbox(search->bodies, hitbox), index++) {
        if (!hitbox->off && !search->visit(search->context, slot, hitbox, index)) {
            return false;
        }
    }
    return true;
}

bool ab_search_hitboxes(const abut_world *world, const ab_region *region, ab_hitbox_visitor visit,
                        void *context) {
    hitbox_search search = {&world->bodies, visit, context};
    return ab_broad_search(&world->broad, world->bodies.bounds, world->bodies.slot_count, region,
                           visit_body, &search);
}

typedef struct piece_search {
    ab_solid_visitor visit;
    void *context;
    abut_body body;
    uint32_t hitbox, faces_off;
    const abut_pose *pose;
} piece_search;

static bool visit_named(void *context, const ab_solid *piece) {
    const piece_search *search = context;
    ab_solid named;
    named.convex = piece->convex;
    named.source = (ab_source){search->body, (int32_t)search->hitbox, 0, piece->source.piece,
                               piece->source.part};
    named.open_count = 0;
    if (search->faces_off) {
        set_open_faces(&named, search->faces_off, search->pose);
    }
    return search->visit(search->context, &named);
}

bool ab_search_hitbox(const abut_world *world, uint32_t slot, const ab_hitbox *hitbox,
                      uint32_t index, const abut_pose *pose, const ab_region *region,
                      ab_solid_visitor visit, void *context) {
    ab_posed posed = ab_pose_shape(shape_of(world, hitbox), pose);
    piece_search search = {visit, context,           body_in(&world->bodies, slot),
                           index, hitbox->faces_off, pose};
    return hitbox->faces_off == ABUT_ALL_SIDES ||
           posed.solids.search(&posed.solids, region, visit_named, &search);
}

abut_bounds ab_body_bounds(const abut_world *world, uint32_t slot, const abut_pose *pose) {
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

typedef struct solid_search {
    const ab_world_solids *view;
    const ab_region *region;
    ab_solid_visitor visit;
    void *context;
} solid_search;

static bool visit_pieces(void *context, uint32_t slot, const ab_hitbox *hitbox, uint32_t index) {
    const solid_search *search = context;
    const abut_world *world = search->view->world;
    return !search->view->sees(search->view->context, slot, hitbox, index) ||
           ab_search_hitbox(world, slot, hitbox, index, &world->bodies.poses[slot], search->region,
                            search->visit, search->context);
}

static bool search_world(const ab_solids *solids, const ab_region *region, ab_solid_visitor visit,
                         void *context) {
    const ab_world_solids *view = (const ab_world_solids *)solids;
    if (view->tiles.map &&
        !view->tiles.solids.search(&view->tiles.solids, region, visit, context)) {
        return false;
    }
    solid_search search = {.view = view, .region = region, .visit = visit, .context = context};
    return !view->sees || ab_search_hitboxes(view->world, region, visit_pieces, &search);
}

void ab_world_solids_begin(ab_world_solids *view, const abut_world *world, const abut_map *map,
                           abut_filter filter, ab_hitbox_visitor sees, void *context) {
    *view = (ab_world_solids){.solids = {.search = search_world,
                                         .bounds = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}},
                                         .allocator = allocator_of(world, map)},
                              .world = world,
                              .sees = sees,
                              .context = context};
    if (map) {
        ab_map_solids_begin(&view->tiles, map, &(abut_map_query){.filter = filter});
        view->solids.grain = view->tiles.solids.grain;
    }
}
