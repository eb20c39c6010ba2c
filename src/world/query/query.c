// What all queries on a world share: checking the arguments, applying the filters, and naming what
// was found.
//
// Hitboxes come from the broad phase and tiles from a scan of each near layer. Both then pass
// through the query's filters.
#include "world/query/query.h"

#include "tiles/query/scan_cells.h"
#include "tiles/storage/near_layers.h"

AB_INLINE abut_found name_hitbox(const ab_bodies *bodies, uint32_t slot, const ab_hitbox *hitbox,
                                 uint32_t index) {
    abut_found name;
    set_found_to_hitbox(&name, bodies, slot, hitbox, index);
    return name;
}

AB_INLINE abut_found name_body_source(const ab_bodies *bodies, const ab_source *source) {
    uint32_t slot = body_slot(source->owner), index = (uint32_t)source->x;
    return name_hitbox(bodies, slot, hitbox_after(bodies, FIRST_HITBOX(bodies, slot), index),
                       index);
}

static abut_found name_beyond_layer(const ab_layer *layer) {
    return (abut_found){.category = 1, .tile = {.layer = layer->number, .category = 1}};
}

abut_found ab_name_query_target(const ab_query *query, const ab_source *source) {
    if (source_is_body(source)) {
        return name_body_source(&query->world->bodies, source);
    }
    const ab_layer *layer = ab_find_layer(query->map, (abut_layer)source->owner);
    abut_cell cell = {source->x, source->y};
    return source->piece == AB_BEYOND_PIECE ? name_beyond_layer(layer)
                                            : name_cell(layer, cell, layer_cell(layer, cell), 0);
}

// The helpers are inline so that each field goes straight into the caller's result. Copying a
// struct that was just written field by field would defeat store forwarding, and stall.
abut_world_hit ab_world_hit_of(const ab_query *query, const ab_solids_hit *sweep_hit) {
    const ab_source *source = &sweep_hit->source;
    abut_world_hit hit = world_miss(ABUT_OK);
    hit.hit = true;
    hit.t = sweep_hit->impact.t;
    hit.normal = sweep_hit->impact.normal;
    hit.point = sweep_hit->point;
    hit.part = sweep_hit->part_a;
    if (source_is_body(source)) {
        hit.found = name_body_source(&query->world->bodies, source);
        hit.found.part = source->part;
    } else {
        hit.found = with_part(ab_name_query_target(query, source), source->part);
    }
    return hit;
}

static bool query_accepts(const ab_query *query, abut_found name) {
    return !query->options->accept || query->options->accept(query->options->context, &name);
}

bool ab_query_admits_hitbox(const ab_query *query, uint32_t slot, const ab_hitbox *hitbox,
                            uint32_t index) {
    const abut_world_query *options = query->options;
    const ab_bodies *bodies = &query->world->bodies;
    for (size_t i = 0; i < options->ignore_body_count; i++) {
        if (options->ignore_bodies[i] == body_handle_in(bodies, slot)) {
            return false;
        }
    }
    return !options->accept || query_accepts(query, name_hitbox(bodies, slot, hitbox, index));
}

// The world as one union of solids.

typedef struct accept_filter {
    const ab_query *query;
    ab_solid_visitor visit;
    void *context;
} accept_filter;

static bool union_has_hitbox(void *context, uint32_t slot, const ab_hitbox *hitbox,
                             uint32_t index) {
    return query_sees(((const ab_query_union *)context)->query, slot, hitbox, index);
}

static bool visit_if_accepted(void *context, const ab_solid *solid) {
    const accept_filter *to = context;
    bool accepted = source_is_body(&solid->source) ||
                    query_accepts(to->query, ab_name_query_target(to->query, &solid->source));
    return !accepted || to->visit(to->context, solid);
}

static bool search_accepted_solids(const ab_solids *solids, const ab_region *region,
                                   ab_solid_visitor visit, void *context) {
    const ab_query_union *storage = (const ab_query_union *)solids;
    const ab_solids *filtered = &storage->filtered.solids;
    return filtered->search(filtered, region, visit_if_accepted,
                            &(accept_filter){storage->query, visit, context});
}

const ab_solids *ab_query_solids(const ab_query *query, ab_query_scope scope,
                                 ab_query_union *storage) {
    bool bodies = (scope & SCOPE_BODIES) && !query->options->skip_bodies;
    const abut_map *map = scope & SCOPE_TILES ? query->map : NULL;
    storage->query = query;
    ab_world_solids_begin(&storage->filtered, query->world, map, query->options->filter,
                          bodies ? union_has_hitbox : NULL, storage);
    if (!map || !query->options->accept) {
        return &storage->filtered.solids;
    }
    storage->accepted = storage->filtered.solids;
    storage->accepted.search = search_accepted_solids;
    return &storage->accepted;
}

// The world as separate targets.

typedef struct target_search {
    const ab_query *query;
    ab_region region;
    const ab_layer *layer;
    ab_target_visitor visit;
    void *context;
} target_search;

static target_search begin_target_search(const ab_query *query, const ab_reach *reach,
                                         ab_target_visitor visit, void *context) {
    abut_bounds bounds = bounds_grown(bounds_padded(query->posed.solids.bounds),
                                      rounding_error(0, vec_largest(reach->delta)));
    return (target_search){query, {bounds, reach}, NULL, visit, context};
}

typedef struct one_way_hitbox_solids {
    ab_solids solids;
    const abut_world *world;
    const ab_hitbox *hitbox;
    uint32_t slot, index;
} one_way_hitbox_solids;

static bool search_one_way_hitbox(const ab_solids *solids, const ab_region *region,
                                  ab_solid_visitor visit, void *context) {
    const one_way_hitbox_solids *own = (const one_way_hitbox_solids *)solids;
    return ab_search_hitbox(own->world, own->slot, own->hitbox, own->index,
                            &own->world->bodies.poses[own->slot], region, visit, context);
}

static bool visit_hitbox_target(void *context, uint32_t slot, const ab_hitbox *hitbox,
                                uint32_t index) {
    const target_search *search = context;
    const abut_world *world = search->query->world;
    if (query_sees(search->query, slot, hitbox, index)) {
        ab_posed posed = ab_pose_shape(shape_of(world, hitbox), &world->bodies.poses[slot]);
        abut_found name = name_hitbox(&world->bodies, slot, hitbox, index);
        if (hitbox->faces_off) {
            one_way_hitbox_solids own = {posed.solids, world, hitbox, slot, index};
            own.solids.search = search_one_way_hitbox;
            search->visit(search->context, &(ab_query_target){name, &own.solids, NULL, false});
        } else {
            search->visit(search->context, &(ab_query_target){name, &posed.solids, &posed, false});
        }
    }
    return true;
}

void ab_query_visit_hitboxes(const ab_query *query, const ab_reach *reach, ab_target_visitor visit,
                             void *context) {
    if (!query->options->skip_bodies) {
        target_search search = begin_target_search(query, reach, visit, context);
        ab_search_hitboxes(query->world, query->options->filter.ignore, &search.region,
                           visit_hitbox_target, &search);
    }
}

typedef struct cell_target_solids {
    ab_solids solids;
    ab_placed_tile tile;
} cell_target_solids;

static bool search_cell_target(const ab_solids *solids, const ab_region *region,
                               ab_solid_visitor visit, void *context) {
    return ab_place_tile(&((const cell_target_solids *)solids)->tile, region, true, visit, context);
}

static bool visit_cell_target(void *context, abut_cell cell, uint32_t value) {
    const target_search *search = context;
    const ab_id_run *run = layer_run(search->layer, value);
    if (!filter_sees(search->query->options->filter, run, value)) {
        return true;
    }
    abut_found name = name_cell(search->layer, cell, value, 0);
    if (query_accepts(search->query, name)) {
        ab_placed_tile tile = {search->layer, run->kind, cell, value};
        const ab_grid_transform *grid = &search->layer->grid;
        bool is_box = run->kind->full && grid->orthogonal && !run->kind->faces_off;
        cell_target_solids own = {
            {search_cell_target,
             bounds_padded(is_box ? tile_cell_box(grid, cell) : ab_tile_bounds(&tile)),
             vec_largest(search->layer->grid.size),
             allocator_of(search->query->world, search->query->map)},
            tile};
        search->visit(search->context, &(ab_query_target){name, &own.solids, NULL, is_box});
    }
    return true;
}

// Visits all that lies beyond a layer's solid edges, as one target. Its solids are those of a copy
// of the layer that claims to have no solid cells.
static void visit_beyond_target(const target_search *search) {
    const ab_query *query = search->query;
    abut_found name = name_beyond_layer(search->layer);
    if (!(query->options->filter.ignore & name.category) && query_accepts(query, name)) {
        ab_layer bare = *search->layer;
        bare.solid_count = 0;
        ab_map_solids view;
        ab_map_solids_begin(&view, query->map, NULL);
        view.first = &bare;
        view.end = &bare + 1;
        search->visit(search->context, &(ab_query_target){name, &view.solids, NULL, false});
    }
}

void ab_query_visit_tiles(const ab_query *query, const ab_reach *reach, ab_target_visitor visit,
                          void *context) {
    target_search search = begin_target_search(query, reach, visit, context);
    ab_near_layers near;
    layers_in_region(&near, query->map, &search.region);
    while ((search.layer = next_layer_in_region(&near, &search.region))) {
        bool passable = query->options->filter.sense & search.layer->categories;
        if (passable || search.layer->solid_count > 0) {
            ab_scan_cells(search.layer, &search.region, passable, visit_cell_target, NULL, &search);
        }
        if (search.layer->solid_beyond) {
            visit_beyond_target(&search);
        }
    }
}

void ab_query_visit_targets(const ab_query *query, const ab_reach *reach, ab_target_visitor visit,
                            void *context) {
    ab_query_visit_hitboxes(query, reach, visit, context);
    ab_query_visit_tiles(query, reach, visit, context);
}
