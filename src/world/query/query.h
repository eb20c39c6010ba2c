// What one query sees of a world: as separate things, or as one union of solids.
#ifndef ABUT_WORLD_QUERY_QUERY_H
#define ABUT_WORLD_QUERY_QUERY_H

#include "base/heap.h"
#include "world/query/world_solids.h"

#include <abut/world_query.h>

typedef struct ab_query {
    const abut_world *world;         // May be null if there is a map, and it skips bodies.
    const abut_world_query *options; // Never null.
    const abut_map *map;             // Null if there is none to see.
    ab_posed asker;
    ab_travel travel; // Only ab_query_cast() lets it turn.
} ab_query;

// Checks the world and the options, and leaves the query with no asker.
AB_INLINE abut_status query_begin_bare(ab_query *query, const abut_world *world,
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

// One test that nearly all calls pass. A NaN fails it.
AB_INLINE bool is_plainly_near(duo at, duo delta) {
    return duo_at_most(duo_add(duo_abs(at), duo_abs(delta)), duo_all(AB_MAX_COORDINATE)) ==
           DUO_BOTH;
}

// Checks all that a query is given.
AB_INLINE abut_status query_begin(ab_query *query, const abut_world *world, const abut_shape *shape,
                                  const abut_pose *pose, abut_vec delta,
                                  const abut_world_query *options) {
    if (query_begin_bare(query, world, options) != ABUT_OK) {
        return ABUT_BAD_ARGUMENT;
    }
    duo way = duo_from(delta);
    duo_store(&query->travel.delta, way);
    query->travel.angle = 0;
    if (AB_RARELY(!shape || shape->form == FORM_NONE || !vec_is_zero(pose->turn) ||
                  !is_plainly_near(duo_load(&pose->at), way))) {
        abut_status status = first_failure(check_posed(shape, pose), check_vec(duo_vec(way)));
        if (status != ABUT_OK) {
            return status;
        }
    }
    set_posed(&query->asker, shape, pose);
    return ABUT_OK;
}

// With no part.
AB_INLINE void set_to_hitbox(abut_found *found, const ab_bodies *bodies, uint32_t slot,
                             const ab_hitbox *hitbox, uint32_t index) {
    memset(found, 0, sizeof *found);
    found->body = body_in(bodies, slot);
    found->user = bodies->users[slot];
    found->category = hitbox->category;
    found->hitbox = (uint8_t)index;
    found->sensor = hitbox->sensor;
}

// Whether `ignore_bodies` and `accept` let a query see a hitbox.
bool ab_query_admits(const ab_query *query, uint32_t slot, const ab_hitbox *hitbox, uint32_t index);

// Whether all of its options do.
AB_INLINE bool query_sees(const ab_query *query, uint32_t slot, const ab_hitbox *hitbox,
                          uint32_t index) {
    const abut_world_query *options = query->options;
    return !(hitbox->category & options->filter.ignore) &&
           (!hitbox->sensor || (hitbox->category & options->filter.sense)) &&
           ((options->ignore_body_count == 0 && !options->accept) ||
            ab_query_admits(query, slot, hitbox, index));
}

// One hitbox, one cell, or all that lies beyond one layer's solid edges.
typedef struct ab_thing {
    abut_found name;
    const ab_solids *solids;
    const ab_posed *hitbox; // Null for a tile, and for a hitbox that is one-way.
    bool is_box;            // It is a tile that fills its bounds, and is not one-way.
} ab_thing;

typedef void (*ab_thing_visitor)(void *context, const ab_thing *thing);

// These visit, once and in any order, each thing that the asker may meet within `reach`.
void ab_query_hitboxes(const ab_query *query, const ab_reach *reach, ab_thing_visitor visit,
                       void *context);
void ab_query_tiles(const ab_query *query, const ab_reach *reach, ab_thing_visitor visit,
                    void *context);
void ab_query_things(const ab_query *query, const ab_reach *reach, ab_thing_visitor visit,
                     void *context);

typedef enum ab_scope { SCOPE_TILES = 1, SCOPE_BODIES = 2, SCOPE_ALL = 3 } ab_scope;

typedef struct ab_seen {
    ab_solids accepted;
    const ab_query *query;
    ab_world_solids filtered;
} ab_seen;

// The union of what the query sees. It lives in `seen`.
const ab_solids *ab_query_solids(const ab_query *query, ab_scope scope, ab_seen *seen);

// Names the thing that a solid of such a union belongs to, with no part.
abut_found ab_query_name(const ab_query *query, const ab_source *source);

// The closest cast, by the route that serves every case.
abut_world_hit ab_query_cast(const ab_query *query, ab_scope scope);
abut_verdict ab_query_cast_any(const ab_query *query);

// The cast at one thing, as if it were alone.
abut_world_hit ab_cast_at_thing(const ab_query *query, const ab_thing *thing);

// For a value that is not empty.
AB_INLINE abut_found name_cell(const ab_layer *layer, abut_cell cell, uint32_t value,
                               uint32_t part) {
    const ab_run *run = layer_run(layer, value);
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

// ab_query_name(), with the solid's part.
AB_INLINE void name_source(const ab_query *query, const ab_source *source, abut_found *name) {
    if (source_is_body(source) || source->piece == AB_BEYOND_PIECE) {
        *name = with_part(ab_query_name(query, source), source->part);
        return;
    }
    const ab_layer *layer = layer_numbered(query->map, (abut_layer)source->owner);
    abut_cell cell = {source->x, source->y};
    *name = name_cell(layer, cell, layer_cell(layer, cell), source->part);
}

// Field by field: compilers clear a struct of this size with a slow string instruction.
AB_INLINE abut_world_hit no_hit(abut_status status) {
    abut_world_hit miss;
    miss.status = status;
    miss.hit = miss.inside = false;
    miss.t = status == ABUT_OK;
    miss.normal = miss.point = vec(0, 0);
    miss.found = (abut_found){0};
    miss.part = miss.reserved[0] = miss.reserved[1] = miss.reserved[2] = 0;
    return miss;
}

abut_world_hit ab_struck(const ab_query *query, const ab_strike *strike);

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

// The first `capacity` results in some order, in the caller's buffer. Once one has been dropped,
// they are a heap.
typedef struct ab_shortlist {
    void *items;
    size_t capacity;
    abut_listed listed;
} ab_shortlist;

AB_INLINE ab_shortlist shortlist_in(void *items, size_t capacity, abut_status status) {
    return (ab_shortlist){
        items, capacity,
        .listed.status = first_failure(status, items || !capacity ? ABUT_OK : ABUT_BAD_ARGUMENT)};
}

AB_INLINE void shortlist_offer(ab_shortlist *list, const void *item, size_t size,
                               ab_before before) {
    if (list->listed.count < list->capacity) {
        memcpy((char *)list->items + list->listed.count++ * size, item, size);
        return;
    }
    for (size_t i = list->listed.dropped++ == 0 ? list->capacity / 2 : 0; i-- > 0;) {
        heap_sink(list->items, list->capacity, size, i, before);
    }
    if (list->capacity > 0 && before(item, list->items)) {
        memcpy(list->items, item, size);
        heap_sink(list->items, list->capacity, size, 0, before);
    }
}

AB_INLINE abut_listed shortlist_finish(const ab_shortlist *list, size_t size, ab_before before) {
    if (list->listed.status != ABUT_OK) {
        return (abut_listed){.status = list->listed.status};
    }
    // Cells and hits often come in order.
    const char *items = list->items;
    size_t sorted = 1;
    while (sorted < list->listed.count &&
           before(items + (sorted - 1) * size, items + sorted * size)) {
        sorted++;
    }
    if (sorted < list->listed.count) {
        heap_sort(list->items, list->listed.count, size, before);
    }
    return list->listed;
}

#endif
