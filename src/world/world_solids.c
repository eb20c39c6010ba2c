#include "world/world_solids.h"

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

typedef struct solid_search {
    const ab_world_solids *view;
    const ab_region *region;
    ab_solid_visitor visit;
    void *context;
    abut_body body;
    uint32_t hitbox;
} solid_search;

static bool visit_named(void *context, const ab_solid *piece) {
    const solid_search *search = context;
    ab_solid named;
    named.convex = piece->convex;
    named.source = (ab_source){search->body, (int32_t)search->hitbox, 0, piece->source.piece,
                               piece->source.part};
    named.open_count = 0;
    return search->visit(search->context, &named);
}

static bool visit_pieces(void *context, uint32_t slot, const ab_hitbox *hitbox, uint32_t index) {
    solid_search *search = context;
    const abut_world *world = search->view->world;
    if (!search->view->sees(search->view->context, slot, hitbox, index)) {
        return true;
    }
    ab_posed posed = ab_pose_shape(shape_of(world, hitbox), &world->bodies.poses[slot]);
    search->body = body_in(&world->bodies, slot);
    search->hitbox = index;
    return posed.solids.search(&posed.solids, search->region, visit_named, search);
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
                                         .allocator = &world->allocator},
                              .world = world,
                              .sees = sees,
                              .context = context};
    if (map) {
        ab_map_solids_begin(&view->tiles, map, &(abut_map_query){.filter = filter});
        view->solids.grain = view->tiles.solids.grain;
    }
}
