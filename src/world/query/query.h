// What all queries on a world share: checking the arguments, applying the filters, and naming what
// was found. To name something is to describe it in an abut_found.
//
// The query shape is the shape that is cast or tested. A query can see the world in two ways:
// - As separate targets, each a hitbox or a tile. Queries that list their results use this.
// - As one union of solids, in which internal edges do not count. The closest cast uses this.
#ifndef ABUT_WORLD_QUERY_QUERY_H
#define ABUT_WORLD_QUERY_QUERY_H

#include "narrow/union/sweep.h"
#include "world/query/world_solids.h"

#include <abut/world_query.h>

typedef struct ab_query {
    const abut_world *world;         // May be null if there is a map and `skip_bodies` is set.
    const abut_world_query *options; // Never null.
    const abut_map *map;             // Null if the world has no map, or `skip_map` is set.
    ab_posed posed;                  // The query shape, at its start.
    ab_travel travel; // The query shape's path. Only abut_world_cast_turning() gives it an angle.
} ab_query;

// Checks the world and the options, and sets all of `query` but its shape and path.
AB_INLINE abut_status query_begin_without_shape(ab_query *query, const abut_world *world,
                                                const abut_world_query *options) {
    static const abut_world_query plain = {.ignore_bodies = NULL};
    options = options ? options : &plain;
    if (!world || (!options->ignore_bodies && options->ignore_body_count > 0)) {
        return ABUT_BAD_ARGUMENT;
    }
    query->world = world;
    query->options = options;
    query->map = options->skip_map ? NULL : world->map;
    return ABUT_OK;
}

// A quick test that both `at` and `at + delta` are within the range of coordinates. Nearly all
// calls pass it. The rest, which include any NaN, need the full checks.
AB_INLINE bool is_plainly_in_range(duo at, duo delta) {
    return duo_at_most(duo_add(duo_abs(at), duo_abs(delta)), duo_all(AB_MAX_COORDINATE)) ==
           DUO_BOTH;
}

// Checks all of a query's arguments, and sets up `query`.
AB_INLINE abut_status query_begin(ab_query *query, const abut_world *world, const abut_shape *shape,
                                  const abut_pose *pose, abut_vec delta,
                                  const abut_world_query *options) {
    if (query_begin_without_shape(query, world, options) != ABUT_OK) {
        return ABUT_BAD_ARGUMENT;
    }
    duo displacement = duo_from(delta);
    duo_store(&query->travel.delta, displacement);
    query->travel.angle = 0;
    if (AB_RARELY(!shape || shape->form == FORM_NONE || !vec_is_zero(pose->turn) ||
                  !is_plainly_in_range(duo_load(&pose->at), displacement))) {
        abut_status status =
            first_failure(check_posed(shape, pose), check_vec(duo_vec(displacement)));
        if (status != ABUT_OK) {
            return status;
        }
    }
    set_posed(&query->posed, shape, pose);
    return ABUT_OK;
}

// Names a hitbox, and leaves `part` at 0.
AB_INLINE void set_found_to_hitbox(abut_found *found, const ab_bodies *bodies, uint32_t slot,
                                   const ab_hitbox *hitbox, uint32_t index) {
    memset(found, 0, sizeof *found);
    found->body = body_handle_in(bodies, slot);
    found->user = bodies->users[slot];
    found->category = hitbox->category;
    found->hitbox = (uint8_t)index;
    found->sensor = hitbox->sensor;
}

// Whether `ignore_bodies` and `accept` let a query see a hitbox.
bool ab_query_admits_hitbox(const ab_query *query, uint32_t slot, const ab_hitbox *hitbox,
                            uint32_t index);

// Whether a query sees a hitbox: its category filter, `ignore_bodies` and `accept` all allow it.
AB_INLINE bool query_sees(const ab_query *query, uint32_t slot, const ab_hitbox *hitbox,
                          uint32_t index) {
    const abut_world_query *options = query->options;
    return !(hitbox->category & options->filter.ignore) &&
           (!hitbox->sensor || (hitbox->category & options->filter.sense)) &&
           ((options->ignore_body_count == 0 && !options->accept) ||
            ab_query_admits_hitbox(query, slot, hitbox, index));
}

// A query target: one hitbox, one cell, or all that lies beyond one layer's solid edges.
typedef struct ab_query_target {
    abut_found name;
    const ab_solids *solids;
    const ab_posed *hitbox; // Null for a tile, and for a hitbox that is one-way.
    bool is_box;            // The target is a tile that fills its bounds and is not one-way.
} ab_query_target;

typedef void (*ab_target_visitor)(void *context, const ab_query_target *target);

// Each of these three functions visits, once and in any order, the targets that the query shape may
// meet within `reach`: the hitboxes, the tiles, or both.
void ab_query_visit_hitboxes(const ab_query *query, const ab_reach *reach, ab_target_visitor visit,
                             void *context);
void ab_query_visit_tiles(const ab_query *query, const ab_reach *reach, ab_target_visitor visit,
                          void *context);
void ab_query_visit_targets(const ab_query *query, const ab_reach *reach, ab_target_visitor visit,
                            void *context);

typedef enum ab_query_scope { SCOPE_TILES = 1, SCOPE_BODIES = 2, SCOPE_ALL = 3 } ab_query_scope;

// Storage for the result of ab_query_solids().
typedef struct ab_query_union {
    ab_solids accepted; // `filtered`, less the tiles that `accept` refuses. It must stay first.
    const ab_query *query;
    ab_world_solids filtered;
} ab_query_union;

// The union of the solids in `scope` that the query sees. The result points into `storage`.
const ab_solids *ab_query_solids(const ab_query *query, ab_query_scope scope,
                                 ab_query_union *storage);

// Names the hitbox or tile that a solid belongs to, and leaves `part` at 0.
abut_found ab_name_query_target(const ab_query *query, const ab_source *source);

// Names the tile in a cell. `value` is the cell's value, and must not be empty.
AB_INLINE abut_found name_cell(const ab_layer *layer, abut_cell cell, uint32_t value,
                               uint32_t part) {
    const ab_id_run *run = layer_run(layer, value);
    const ab_kind *kind = run->kind;
    return (abut_found){
        .body = 0,
        .user = kind->user,
        .category = kind->category,
        .part = part,
        .hitbox = 0,
        .sensor = !is_solid(run, value),
        .reserved = 0,
        .tile = {layer->number, cell, value & ABUT_CELL_ID, kind->category, part, kind->user}};
}

AB_INLINE abut_found with_part(abut_found found, uint32_t part) {
    found.part = part;
    found.tile.part = found.body ? 0 : part;
    return found;
}

// Names the hitbox or tile that a solid belongs to, with the solid's part. A cell is named inline.
AB_INLINE void name_source(const ab_query *query, const ab_source *source, abut_found *name) {
    if (source_is_body(source) || source->piece == AB_BEYOND_PIECE) {
        *name = with_part(ab_name_query_target(query, source), source->part);
        return;
    }
    const ab_layer *layer = layer_numbered(query->map, (abut_layer)source->owner);
    abut_cell cell = {source->x, source->y};
    *name = name_cell(layer, cell, layer_cell(layer, cell), source->part);
}

// A miss, or a failure with this status. The fields are set one by one, because compilers clear a
// struct of this size with a slow string instruction.
AB_INLINE abut_world_hit world_miss(abut_status status) {
    abut_world_hit miss;
    miss.status = status;
    miss.hit = miss.inside = false;
    miss.t = status == ABUT_OK;
    miss.normal = miss.point = vec(0, 0);
    miss.found = (abut_found){0};
    miss.part = miss.reserved[0] = miss.reserved[1] = miss.reserved[2] = 0;
    return miss;
}

// Turns a sweep hit into the public result, with the name of what was hit.
abut_world_hit ab_world_hit_of(const ab_query *query, const ab_solids_hit *sweep_hit);

// The order of listed results: tiles by layer, row and column, then hitboxes by handle and index.
AB_INLINE bool found_before(const abut_found *a, const abut_found *b) {
    if (a->body != b->body) {
        return a->body < b->body;
    }
    if (a->body) {
        return a->hitbox < b->hitbox;
    }
    if (a->tile.layer != b->tile.layer) {
        return a->tile.layer < b->tile.layer;
    }
    if (a->tile.cell.y != b->tile.cell.y) {
        return a->tile.cell.y < b->tile.cell.y;
    }
    return a->tile.cell.x != b->tile.cell.x ? a->tile.cell.x < b->tile.cell.x
                                            : a->tile.id < b->tile.id;
}

// found_before() in the form that a shortlist takes.
static inline bool listed_found_before(const void *a, const void *b) { return found_before(a, b); }

#endif
