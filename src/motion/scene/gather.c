// Finds the solids near a move, and either caches their obstacles in the scene or streams them to a
// visitor.
//
// Near a short move, the rows of an orthogonal grid are read straight from its bitsets, and each
// run of full cells becomes one obstacle with no seams in it. Cells far smaller than the body are
// joined into boxes (tiles/query/cell_boxes.h). Long moves and other grids use the map's general
// search.
#include "motion/scene/gather.h"

#include "base/bits.h"
#include "motion/scene/grow_solid.h"
#include "tiles/query/cell_block.h"
#include "tiles/query/map_solids.h"
#include "tiles/storage/near_layers.h"

// The cached window is at most this many times the body's size. In a larger window, rounding at the
// far corner would exceed the slack that the body's size allows.
enum { WIDEST_WINDOW = 1024 };

static bool gather_scene_solid(void *context, const ab_solid *solid) {
    ab_gathering *gathering = context;
    return scene_leaves_out(gathering->scene, solid) || ab_grow_solid(gathering, solid, 1);
}

// gather_full_cells() for a body that is not an axis-aligned box.
static AB_NOINLINE bool grow_full_cells(ab_gathering *gathering, abut_bounds box,
                                        const ab_source *source, uint32_t count) {
    abut_vec corners[4];
    ab_solid solid = {.convex = convex_of_box(box, corners), .source = *source};
    return ab_grow_solid(gathering, &solid, count);
}

// Adds one obstacle for full cells that fill the box `min`, `max`, and are a run of `count` or a
// box of cells. For an axis-aligned box, circle or capsule the obstacle is a box, which is written
// directly.
AB_INLINE bool gather_full_cells(ab_gathering *gathering, const ab_layer *layer, duo min, duo max,
                                 ab_source source, uint32_t count) {
    const ab_scene *scene = gathering->scene;
    if (AB_RARELY(!scene->is_box)) {
        ab_source copy = source;
        return grow_full_cells(gathering, (abut_bounds){duo_vec(min), duo_vec(max)}, &copy, count);
    }
    ab_obstacle *obstacle = gathering_next_slot(gathering);
    if (AB_RARELY(!obstacle)) {
        return false;
    }
    const abut_shape *shape = scene->shape;
    duo_store(&obstacle->core.min, duo_sub(min, duo_load(&shape->core.max)));
    duo_store(&obstacle->core.max, duo_sub(max, duo_load(&shape->core.min)));
    obstacle->radius = obstacle->body_radius = shape->radius;
    if (source_is_cell_box(&source) &&
        clear_of_arcs(obstacle, duo_load(&gathering->positions.min),
                      duo_load(&gathering->positions.max), 2 * scene->contact_tolerance)) {
        return true;
    }
    obstacle->slack = obstacle_slack(gathering->magnitude, scene->size,
                                     duo_x(duo_largest(duo_load(&layer->grid.size))));
    obstacle->faces = NULL;
    obstacle->face_count = obstacle->open_count = 0;
    obstacle->cell_count = count;
    obstacle->body_core = shape->core;
    obstacle->source = source;
    gathering_commit(gathering);
    return true;
}

AB_INLINE bool gather_cell_run(ab_gathering *gathering, const ab_layer *layer, abut_cell first,
                               uint32_t count) {
    abut_bounds bounds = cell_block_bounds(&layer->grid, first, (abut_cell){(int32_t)count, 1});
    return gather_full_cells(gathering, layer, duo_from(bounds.min), duo_from(bounds.max),
                             (ab_source){.owner = layer->number, .x = first.x, .y = first.y},
                             count);
}

AB_INLINE bool gather_cell_box(void *context, const ab_layer *layer, const ab_source *box) {
    abut_bounds bounds = cell_box_bounds(&layer->grid, box);
    return gather_full_cells(context, layer, duo_from(bounds.min), duo_from(bounds.max), *box, 1);
}

// Adds the tiles of one row of a chunk one by one. `columns` has a bit for each.
static AB_NOINLINE bool gather_single_cells(ab_gathering *gathering, const ab_layer *layer,
                                            const ab_chunk *chunk, uint32_t row, uint32_t columns) {
    for (; columns; columns &= columns - 1) {
        int column = lowest_bit(columns);
        uint32_t value = chunk_cell(chunk, row, (uint32_t)column);
        ab_placed_tile tile = {
            layer,
            layer_run(layer, value)->kind,
            {chunk->x * CHUNK_SIDE + column, chunk->y * CHUNK_SIDE + (int32_t)row},
            value};
        if (!(tile.kind->category & gathering->scene->ignore) &&
            !ab_place_tile(&tile, &gathering->region, true, gather_scene_solid, gathering)) {
            return false;
        }
    }
    return true;
}

// Adds the cells of one row of a chunk whose bits are set in `solid`: the full cells as runs, and
// the others one by one.
static bool gather_chunk_row(ab_gathering *gathering, const ab_layer *layer, const ab_chunk *chunk,
                             uint32_t row, uint32_t solid) {
    uint32_t full = may_merge_cells(gathering->scene, layer) ? solid & chunk->full[row] : 0;
    if (solid != full && !gather_single_cells(gathering, layer, chunk, row, solid ^ full)) {
        return false;
    }
    if (full && chunk->varied) {
        // The move's result will probably name one of these cells.
        prefetch(&chunk->cells[row][lowest_bit(full)]);
    }
    // Each run is extended to its ends within the chunk, so that no result depends on where the
    // window ends.
    while (full) {
        ab_column_run run = run_at_lowest_bit(chunk->full[row], full);
        abut_cell cell = {chunk->x * CHUNK_SIDE + run.first, chunk->y * CHUNK_SIDE + (int32_t)row};
        if (!gather_cell_run(gathering, layer, cell, (uint32_t)(run.end - run.first))) {
            return false;
        }
        full &= (uint32_t)(UINT64_MAX << run.end);
    }
    return true;
}

// Adds the solid cells of a span that lies in one chunk.
AB_INLINE bool gather_in_chunk(ab_gathering *gathering, const ab_layer *layer, ab_span span) {
    const ab_chunk *chunk = first_chunk_of(layer, span);
    uint32_t columns = span_column_bits(span);
    for (uint32_t row = within_chunk(span.first.y); row <= within_chunk(span.last.y); row++) {
        if ((chunk->solid[row] & columns) &&
            !gather_chunk_row(gathering, layer, chunk, row, chunk->solid[row] & columns)) {
            return false;
        }
    }
    return true;
}

static AB_NOINLINE bool gather_in_chunks(ab_gathering *gathering, const ab_layer *layer,
                                         ab_span span) {
    for (int32_t y = chunk_of(span.first.y); y <= chunk_of(span.last.y); y++) {
        for (int32_t x = chunk_of(span.first.x); x <= chunk_of(span.last.x); x++) {
            if (!gather_in_chunk(gathering, layer, span_common(span, chunk_span(x, y)))) {
                return false;
            }
        }
    }
    return true;
}

// Finds the cells near the gathered region. Returns false if they cannot be read as one block.
AB_INLINE bool find_gathered_span(const ab_gathering *gathering, const ab_layer *layer,
                                  ab_span *span) {
    const abut_bounds *box = &gathering->region.bounds;
    cell_block_mapping to_cells = cell_block_mapping_of(layer, duo_all(0), duo_all(0));
    return cell_block_near(&to_cells, duo_load(&box->min), duo_load(&box->max), span);
}

// Adds a layer's tiles through the map's general search, which merges no cells. Filling the cache
// fails instead if a smaller window would have held merged runs, so that the cache never holds
// single cells in their place.
static AB_NOINLINE bool gather_by_search(ab_gathering *gathering, const ab_layer *layer) {
    ab_span span;
    return (gathering->visit || !is_plain_grid(layer) ||
            find_gathered_span(gathering, layer, &span)) &&
           ab_search_layer(layer, (abut_filter){.ignore = gathering->scene->ignore},
                           &gathering->region, gather_scene_solid, gathering);
}

// Adds the tiles of a layer whose cells are far smaller than the body, with full cells as boxes.
// The general search finds the same boxes, so it may fill the cache too.
static AB_NOINLINE bool gather_fine_layer(ab_gathering *gathering, const ab_layer *layer,
                                          bool is_swept) {
    const ab_scene *scene = gathering->scene;
    ab_span span;
    if (is_swept || !solids_are_full(layer) || !find_gathered_span(gathering, layer, &span) ||
        (layer->solid_beyond && !span_is_within(span, layer->limits))) {
        return ab_search_joined_layer(layer, (abut_filter){.ignore = scene->ignore}, scene->size,
                                      &gathering->region, gather_scene_solid, gathering);
    }
    for (int32_t y = chunk_of(span.first.y); y <= chunk_of(span.last.y); y++) {
        for (int32_t x = chunk_of(span.first.x); x <= chunk_of(span.last.x); x++) {
            const ab_chunk *chunk = chunk_find(&layer->chunks, x, y);
            if (chunk && !each_cell_box(layer, chunk, span_common(span, chunk_span(x, y)),
                                        gather_cell_box, gathering)) {
                return false;
            }
        }
    }
    return true;
}

AB_INLINE bool gather_layer_obstacles(ab_gathering *gathering, const ab_layer *layer,
                                      bool is_swept) {
    if (AB_RARELY(scene_joins_cells(gathering->scene, layer))) {
        return gather_fine_layer(gathering, layer, is_swept);
    }
    ab_span span;
    if (AB_RARELY(is_swept || !is_plain_grid(layer) ||
                  !find_gathered_span(gathering, layer, &span) ||
                  (layer->solid_beyond && !span_is_within(span, layer->limits)))) {
        return gather_by_search(gathering, layer);
    }
    return is_in_one_chunk(span) ? gather_in_chunk(gathering, layer, span)
                                 : gather_in_chunks(gathering, layer, span);
}

static AB_NOINLINE bool gather_near_layers(ab_gathering *gathering, const abut_map *map,
                                           bool is_swept) {
    const ab_region *region = &gathering->region;
    ab_near_layers near;
    layers_in_region(&near, map, region);
    for (const ab_layer *layer;
         (layer = is_swept ? next_layer_in_region(&near, region) : next_layer_in_box(&near));) {
        if (holds_solids(layer) && !gather_layer_obstacles(gathering, layer, is_swept)) {
            return false;
        }
    }
    return true;
}

AB_INLINE bool gather_map_obstacles(ab_gathering *gathering, const abut_map *map, bool is_swept) {
    size_t count = map->layers.count;
    if (AB_RARELY(count > UNTESTED_LAYERS)) {
        return gather_near_layers(gathering, map, is_swept);
    }
    for (size_t i = 0; i < count; i++) {
        const ab_layer *layer = &map_layers(map)[i];
        if (holds_solids(layer) && !gather_layer_obstacles(gathering, layer, is_swept)) {
            return false;
        }
    }
    return true;
}

// Adds the obstacles of the map and of the other bodies, for positions from `min` to `max`, swept
// along `reach` if that is not null. Returns false if they cannot all be cached.
AB_INLINE bool gather_obstacles(ab_gathering *gathering, ab_scene *scene, duo min, duo max,
                                const ab_reach *reach) {
    static const ab_reach still = {.limit = 0};
    duo margin = duo_all(2 * scene->contact_tolerance +
                         (reach ? rounding_error(0, vec_largest(reach->delta)) : 0));
    gathering->scene = scene;
    duo_store(&gathering->positions.min, min);
    duo_store(&gathering->positions.max, max);
    abut_bounds *box = &gathering->region.bounds;
    duo_store(&box->min, duo_sub(duo_add(min, duo_load(&scene->bounds.min)), margin));
    duo_store(&box->max, duo_add(duo_add(max, duo_load(&scene->bounds.max)), margin));
    gathering->region.reach = reach ? reach : &still;
    if (scene->map && !gather_map_obstacles(gathering, scene->map, reach)) {
        return false;
    }
    return !scene->hooks->search_bodies ||
           scene->hooks->search_bodies(scene->owner, &gathering->region, gather_scene_solid,
                                       gathering);
}

bool ab_scene_gather(ab_scene *scene, duo min, duo max) {
    // A margin of the contact tolerance leaves room to put a position flush, or to round it.
    min = duo_sub(min, duo_all(scene->contact_tolerance));
    max = duo_add(max, duo_all(scene->contact_tolerance));
    double width = duo_x(duo_largest(duo_sub(max, min)));
    if (AB_RARELY(width > WIDEST_WINDOW * scene->size)) {
        return false;
    }
    ab_scene_cache *cache = scene->cache;
    ab_gathering gathering;
    gathering.magnitude = scene->magnitude + width;
    gathering.visit = NULL;
    cache->count = cache->face_count = 0;
    duo_store(&cache->window.min, min);
    duo_store(&cache->window.max, max);
    if (AB_RARELY(!gather_obstacles(&gathering, scene, min, max, NULL))) {
        cache->window.min.x = INFINITY;
        return false;
    }
    return true;
}

void ab_scene_stream(ab_scene *scene, abut_vec from, const ab_reach *reach,
                     ab_obstacle_visitor visit, void *context) {
    ab_gathering gathering = {.magnitude = scene->magnitude, .visit = visit, .context = context};
    gather_obstacles(&gathering, scene, duo_from(from), duo_from(from), reach);
}
