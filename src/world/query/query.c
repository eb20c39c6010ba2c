#include "world/query/query.h"

#include "tiles/query/scan_cells.h"
#include "tiles/storage/near_layers.h"

AB_INLINE abut_found name_hitbox(const ab_bodies *bodies, uint32_t slot, const ab_hitbox *hitbox,
                                 uint32_t index) {
    abut_found name;
    set_to_hitbox(&name, bodies, slot, hitbox, index);
    return name;
}

static abut_found name_beyond(const ab_layer *layer) {
    return (abut_found){.category = 1, .tile = {.layer = layer->number, .category = 1}};
}

abut_found ab_query_name(const ab_query *query, const ab_source *source) {
    if (source_is_body(source)) {
        const ab_bodies *bodies = &query->world->bodies;
        uint32_t slot = body_slot(source->owner), index = (uint32_t)source->x;
        return name_hitbox(bodies, slot, hitbox_after(bodies, FIRST_HITBOX(bodies, slot), index),
                           index);
    }
    const ab_layer *layer = ab_find_layer(query->map, (abut_layer)source->owner);
    abut_cell cell = {source->x, source->y};
    return source->piece == AB_BEYOND_PIECE ? name_beyond(layer)
                                            : name_cell(layer, cell, layer_cell(layer, cell), 0);
}

// Field by field, straight into the caller's result: a copy of a name that was just written
// piecemeal stalls the processor.
abut_world_hit ab_struck(const ab_query *query, const ab_strike *strike) {
    const ab_source *source = &strike->source;
    abut_world_hit hit = no_hit(ABUT_OK);
    hit.hit = true;
    hit.t = strike->impact.t;
    hit.normal = strike->impact.normal;
    hit.point = strike->point;
    hit.part = strike->part_a;
    if (!source_is_body(source)) {
        hit.found = with_part(ab_query_name(query, source), source->part);
        return hit;
    }
    const ab_bodies *bodies = &query->world->bodies;
    uint32_t slot = body_slot(source->owner), index = (uint32_t)source->x;
    const ab_hitbox *hitbox = hitbox_after(bodies, FIRST_HITBOX(bodies, slot), index);
    hit.found.body = source->owner;
    hit.found.user = bodies->users[slot];
    hit.found.category = hitbox->category;
    hit.found.part = source->part;
    hit.found.hitbox = (uint8_t)index;
    hit.found.sensor = hitbox->sensor;
    return hit;
}

static bool accepts(const ab_query *query, abut_found name) {
    return !query->options->accept || query->options->accept(query->options->context, &name);
}

bool ab_query_admits(const ab_query *query, uint32_t slot, const ab_hitbox *hitbox,
                     uint32_t index) {
    const abut_world_query *options = query->options;
    const ab_bodies *bodies = &query->world->bodies;
    for (size_t i = 0; i < options->ignore_body_count; i++) {
        if (options->ignore_bodies[i] == body_in(bodies, slot)) {
            return false;
        }
    }
    return !options->accept || accepts(query, name_hitbox(bodies, slot, hitbox, index));
}

// As one union.

typedef struct relay {
    const ab_query *query;
    ab_solid_visitor visit;
    void *context;
} relay;

static bool seen_has_hitbox(void *context, uint32_t slot, const ab_hitbox *hitbox, uint32_t index) {
    return query_sees(((const ab_seen *)context)->query, slot, hitbox, index);
}

static bool relay_accepted(void *context, const ab_solid *solid) {
    const relay *to = context;
    bool accepted = source_is_body(&solid->source) ||
                    accepts(to->query, ab_query_name(to->query, &solid->source));
    return !accepted || to->visit(to->context, solid);
}

static bool search_accepted(const ab_solids *solids, const ab_region *region,
                            ab_solid_visitor visit, void *context) {
    const ab_seen *seen = (const ab_seen *)solids;
    const ab_solids *filtered = &seen->filtered.solids;
    return filtered->search(filtered, region, relay_accepted,
                            &(relay){seen->query, visit, context});
}

const ab_solids *ab_query_solids(const ab_query *query, ab_scope scope, ab_seen *seen) {
    bool bodies = (scope & SCOPE_BODIES) && !query->options->skip_bodies;
    const abut_map *map = scope & SCOPE_TILES ? query->map : NULL;
    seen->query = query;
    ab_world_solids_begin(&seen->filtered, query->world, map, query->options->filter,
                          bodies ? seen_has_hitbox : NULL, seen);
    if (!map || !query->options->accept) {
        return &seen->filtered.solids;
    }
    seen->accepted = seen->filtered.solids;
    seen->accepted.search = search_accepted;
    return &seen->accepted;
}

// As separate things.

typedef struct thing_search {
    const ab_query *query;
    ab_region region;
    const ab_layer *layer;
    ab_thing_visitor visit;
    void *context;
} thing_search;

static thing_search search_around(const ab_query *query, const ab_reach *reach,
                                  ab_thing_visitor visit, void *context) {
    abut_bounds bounds = bounds_grown(bounds_padded(query->asker.solids.bounds),
                                      rounding_error(0, vec_largest(reach->delta)));
    return (thing_search){query, {bounds, reach}, NULL, visit, context};
}

typedef struct one_way_solids {
    ab_solids solids;
    const abut_world *world;
    const ab_hitbox *hitbox;
    uint32_t slot, index;
} one_way_solids;

static bool search_one_way(const ab_solids *solids, const ab_region *region, ab_solid_visitor visit,
                           void *context) {
    const one_way_solids *one = (const one_way_solids *)solids;
    return ab_search_hitbox(one->world, one->slot, one->hitbox, one->index,
                            &one->world->bodies.poses[one->slot], region, visit, context);
}

static bool visit_hitbox(void *context, uint32_t slot, const ab_hitbox *hitbox, uint32_t index) {
    const thing_search *search = context;
    const abut_world *world = search->query->world;
    if (query_sees(search->query, slot, hitbox, index)) {
        ab_posed posed = ab_pose_shape(shape_of(world, hitbox), &world->bodies.poses[slot]);
        abut_found name = name_hitbox(&world->bodies, slot, hitbox, index);
        if (hitbox->faces_off) {
            one_way_solids one = {posed.solids, world, hitbox, slot, index};
            one.solids.search = search_one_way;
            search->visit(search->context, &(ab_thing){name, &one.solids, NULL, false});
        } else {
            search->visit(search->context, &(ab_thing){name, &posed.solids, &posed, false});
        }
    }
    return true;
}

void ab_query_hitboxes(const ab_query *query, const ab_reach *reach, ab_thing_visitor visit,
                       void *context) {
    if (!query->options->skip_bodies) {
        thing_search search = search_around(query, reach, visit, context);
        ab_search_hitboxes(query->world, query->options->filter.ignore, &search.region,
                           visit_hitbox, &search);
    }
}

typedef struct cell_solids {
    ab_solids solids;
    ab_placed tile;
} cell_solids;

static bool search_cell(const ab_solids *solids, const ab_region *region, ab_solid_visitor visit,
                        void *context) {
    return ab_place_tile(&((const cell_solids *)solids)->tile, region, true, visit, context);
}

static bool visit_cell(void *context, abut_cell cell, uint32_t value) {
    const thing_search *search = context;
    const ab_run *run = layer_run(search->layer, value);
    if (!filter_sees(search->query->options->filter, run, value)) {
        return true;
    }
    abut_found name = name_cell(search->layer, cell, value, 0);
    if (accepts(search->query, name)) {
        ab_placed tile = {search->layer, run->kind, cell, value};
        const ab_lattice *grid = &search->layer->grid;
        bool is_box = run->kind->full && grid->orthogonal && !run->kind->faces_off;
        cell_solids one = {{search_cell,
                            bounds_padded(is_box ? lattice_box(grid, cell) : ab_tile_bounds(&tile)),
                            vec_largest(search->layer->grid.size),
                            allocator_of(search->query->world, search->query->map)},
                           tile};
        search->visit(search->context, &(ab_thing){name, &one.solids, NULL, is_box});
    }
    return true;
}

// A copy of the layer that claims to have no cells leaves just what lies beyond it.
static void visit_beyond(const thing_search *search) {
    const ab_query *query = search->query;
    abut_found name = name_beyond(search->layer);
    if (!(query->options->filter.ignore & name.category) && accepts(query, name)) {
        ab_layer bare = *search->layer;
        bare.solid_count = 0;
        ab_map_solids view;
        ab_map_solids_begin(&view, query->map, NULL);
        view.first = &bare;
        view.end = &bare + 1;
        search->visit(search->context, &(ab_thing){name, &view.solids, NULL, false});
    }
}

void ab_query_tiles(const ab_query *query, const ab_reach *reach, ab_thing_visitor visit,
                    void *context) {
    thing_search search = search_around(query, reach, visit, context);
    ab_near_layers near;
    layers_in_region(&near, query->map, &search.region);
    while ((search.layer = next_layer_in_region(&near, &search.region))) {
        bool passable = query->options->filter.sense & search.layer->categories;
        if (passable || search.layer->solid_count > 0) {
            ab_scan_cells(search.layer, &search.region, passable, visit_cell, &search);
        }
        if (search.layer->solid_beyond) {
            visit_beyond(&search);
        }
    }
}

void ab_query_things(const ab_query *query, const ab_reach *reach, ab_thing_visitor visit,
                     void *context) {
    ab_query_hitboxes(query, reach, visit, context);
    ab_query_tiles(query, reach, visit, context);
}
