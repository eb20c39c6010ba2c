// Finding the solids near a move. Near a short one, the rows of a plain grid are read straight from
// its bitsets, and each run of full cells becomes one obstacle, which has no seams to pass.
#include "motion/scene/grow_solid.h"

#include "base/bits.h"
#include "tiles/query/cell_block.h"
#include "tiles/query/map_solids.h"
#include "tiles/storage/near_layers.h"

// A window may be this many times the body's size. In a larger one, the rounding of its far
// corner would be more than the slack that the body's size allows.
enum { WIDEST_WINDOW = 1024 };

static bool gather_solid(void *context, const ab_solid *solid) {
    ab_gathering *gathering = context;
    return scene_leaves_out(gathering->scene, solid) || ab_grow(gathering, solid, 1);
}

static AB_NOINLINE bool grow_run(ab_gathering *gathering, const ab_layer *layer, abut_cell first,
                                 uint32_t count) {
    abut_vec corners[4];
    ab_solid run = {.convex = convex_of_box(lattice_cells_box(&layer->grid, first, count), corners),
                    .source = {.owner = layer->number, .x = first.x, .y = first.y}};
    return ab_grow(gathering, &run, count);
}

// `count` full cells in a row. For an upright box, circle or capsule, their obstacle is a box.
AB_INLINE bool gather_run(ab_gathering *gathering, const ab_layer *layer, abut_cell first,
                          uint32_t count) {
    const ab_scene *scene = gathering->scene;
    if (AB_RARELY(!scene->is_box)) {
        return grow_run(gathering, layer, first, count);
    }
    ab_obstacle *obstacle = gathering_room(gathering);
    if (AB_RARELY(!obstacle)) {
        return false;
    }
    const abut_shape *shape = scene->shape;
    // The same sums as lattice_cells_box().
    duo offset = duo_load(&layer->grid.offset), size = duo_load(&layer->grid.size);
    duo from = duo_of(first.x, first.y), to = duo_add(from, duo_of(count, 1));
    duo_store(&obstacle->core.min,
              duo_sub(duo_add(offset, duo_mul(size, from)), duo_load(&shape->core.max)));
    duo_store(&obstacle->core.max,
              duo_sub(duo_add(offset, duo_mul(size, to)), duo_load(&shape->core.min)));
    obstacle->radius = obstacle->body_radius = shape->radius;
    obstacle->slack = slack_between(gathering->magnitude, scene->size, duo_x(duo_largest(size)));
    obstacle->faces = NULL;
    obstacle->face_count = obstacle->open_count = 0;
    obstacle->cell_count = count;
    obstacle->body_core = shape->core;
    obstacle->source = (ab_source){.owner = layer->number, .x = first.x, .y = first.y};
    gathering_take(gathering);
    return true;
}

// Cells can be merged if nothing in the move tells one from another.
AB_INLINE bool cells_are_alike(const ab_scene *scene, const ab_layer *layer) {
    const abut_move_desc *desc = scene->settings->desc;
    return !desc->accept && !(layer->categories & (scene->ignore | named_responses(desc)));
}

static AB_NOINLINE bool gather_cells(ab_gathering *gathering, const ab_layer *layer,
                                     const ab_chunk *chunk, uint32_t row, uint32_t columns) {
    for (; columns; columns &= columns - 1) {
        int column = lowest_bit(columns);
        uint32_t value = chunk_cell(chunk, row, (uint32_t)column);
        ab_placed tile = {layer,
                          layer_run(layer, value)->kind,
                          {chunk->x * CHUNK_SIDE + column, chunk->y * CHUNK_SIDE + (int32_t)row},
                          value};
        if (!(tile.kind->category & gathering->scene->ignore) &&
            !ab_place_tile(&tile, &gathering->region, true, gather_solid, gathering)) {
            return false;
        }
    }
    return true;
}

// Some solid cells in one row of a chunk.
static bool gather_row(ab_gathering *gathering, const ab_layer *layer, const ab_chunk *chunk,
                       uint32_t row, uint32_t solid) {
    uint32_t full = cells_are_alike(gathering->scene, layer) ? solid & chunk->full[row] : 0;
    if (solid != full && !gather_cells(gathering, layer, chunk, row, solid ^ full)) {
        return false;
    }
    if (full && chunk->varied) {
        prefetch(&chunk->cells[row][lowest_bit(full)]); // The result will name one of these cells.
    }
    // A run is taken whole, so that no answer depends on where the window ends.
    for (uint64_t open = ~(uint64_t)chunk->full[row]; full;) {
        int column = lowest_bit(full), end = column + lowest_bit_64(open >> column);
        int first = highest_bit_64((open & ((1ULL << column) - 1)) << 1 | 1);
        abut_cell cell = {chunk->x * CHUNK_SIDE + first, chunk->y * CHUNK_SIDE + (int32_t)row};
        if (!gather_run(gathering, layer, cell, (uint32_t)(end - first))) {
            return false;
        }
        full &= (uint32_t)(UINT64_MAX << end);
    }
    return true;
}

// For a span that lies in one chunk.
AB_INLINE bool gather_in_chunk(ab_gathering *gathering, const ab_layer *layer, ab_span span) {
    const ab_chunk *chunk = first_chunk_of(layer, span);
    uint32_t columns = columns_of(span);
    for (uint32_t row = within_chunk(span.first.y); row <= within_chunk(span.last.y); row++) {
        if ((chunk->solid[row] & columns) &&
            !gather_row(gathering, layer, chunk, row, chunk->solid[row] & columns)) {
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

AB_INLINE bool block_in_region(const ab_gathering *gathering, const ab_layer *layer,
                               ab_span *span) {
    const abut_bounds *box = &gathering->region.bounds;
    block_frame frame = block_frame_of(layer, duo_all(0), duo_all(0));
    return block_near(&frame, duo_load(&box->min), duo_load(&box->max), span);
}

// A search gives single cells. They are not cached where a smaller window would hold runs.
static AB_NOINLINE bool gather_by_search(ab_gathering *gathering, const ab_layer *layer) {
    ab_span span;
    return (gathering->visit || !is_plain_grid(layer) ||
            block_in_region(gathering, layer, &span)) &&
           ab_search_layer(layer, (abut_filter){.ignore = gathering->scene->ignore},
                           &gathering->region, gather_solid, gathering);
}

AB_INLINE bool gather_layer(ab_gathering *gathering, const ab_layer *layer, bool is_swept) {
    ab_span span;
    if (AB_RARELY(is_swept || !is_plain_grid(layer) || !block_in_region(gathering, layer, &span) ||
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
        if (holds_solids(layer) && !gather_layer(gathering, layer, is_swept)) {
            return false;
        }
    }
    return true;
}

AB_INLINE bool gather_map(ab_gathering *gathering, const abut_map *map, bool is_swept) {
    size_t count = map->layers.count;
    if (AB_RARELY(count > UNTESTED_LAYERS)) {
        return gather_near_layers(gathering, map, is_swept);
    }
    for (size_t i = 0; i < count; i++) {
        const ab_layer *layer = &map_layers(map)[i];
        if (holds_solids(layer) && !gather_layer(gathering, layer, is_swept)) {
            return false;
        }
    }
    return true;
}

// For positions from `min` to `max`, swept by `reach` if that is not null.
AB_INLINE bool gather(ab_gathering *gathering, ab_scene *scene, duo min, duo max,
                      const ab_reach *reach) {
    static const ab_reach still = {.limit = 0};
    duo margin =
        duo_all(2 * scene->band + (reach ? rounding_error(0, vec_largest(reach->delta)) : 0));
    gathering->scene = scene;
    duo_store(&gathering->positions.min, min);
    duo_store(&gathering->positions.max, max);
    abut_bounds *box = &gathering->region.bounds;
    duo_store(&box->min, duo_sub(duo_add(min, duo_load(&scene->bounds.min)), margin));
    duo_store(&box->max, duo_add(duo_add(max, duo_load(&scene->bounds.max)), margin));
    gathering->region.reach = reach ? reach : &still;
    if (scene->map && !gather_map(gathering, scene->map, reach)) {
        return false;
    }
    return !scene->hooks->search_bodies ||
           scene->hooks->search_bodies(scene->owner, &gathering->region, gather_solid, gathering);
}

bool ab_scene_gather(ab_scene *scene, duo min, duo max) {
    // The band leaves room to put a position flush, or to round it.
    min = duo_sub(min, duo_all(scene->band));
    max = duo_add(max, duo_all(scene->band));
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
    if (AB_RARELY(!gather(&gathering, scene, min, max, NULL))) {
        cache->window.min.x = INFINITY;
        return false;
    }
    return true;
}

void ab_scene_stream(ab_scene *scene, abut_vec from, const ab_reach *reach,
                     ab_obstacle_visitor visit, void *context) {
    ab_gathering gathering = {.magnitude = scene->magnitude, .visit = visit, .context = context};
    gather(&gathering, scene, duo_from(from), duo_from(from), reach);
}
