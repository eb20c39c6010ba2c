// The broad phase of a batch of moves: finds which moves come near a solid cell, so that the others
// can skip gathering.
//
// A first pass finds the block of cells under each move and prefetches its bitsets, and a second
// pass reads the blocks. Neither pass branches on what it finds, so the processor works on many
// moves at once.
#include "motion/scene/batch_cull.h"

#include "base/strided.h"
#include "tiles/query/cell_block.h"
#include "tiles/storage/near_layers.h"

// Culling tests every move against each layer. If the moves are spread over more side-by-side
// layers (such as rooms) than this, it is quicker to cull nothing and let each move find its layer.
enum { MOST_CULLED_LAYERS = 4 };

// A rectangle in one chunk's bitset of solid cells: rows 0 to `last_row`, masked by `columns`.
typedef struct cull_block {
    const uint32_t *rows;
    uint32_t last_row, columns;
} cull_block;

// The block for a span that lies in one chunk. Its rows are prefetched.
AB_INLINE cull_block prefetch_cull_block(const ab_layer *layer, ab_span span) {
    const ab_chunk *chunk = first_chunk_of(layer, span);
    uint32_t row = within_chunk(span.first.y);
    prefetch(chunk->solid + row);
    prefetch(chunk->full + row);
    return (cull_block){chunk->solid + row, (uint32_t)(span.last.y - span.first.y),
                        span_column_bits(span)};
}

// Blocks of up to three rows, which are the usual ones, are read without a loop.
AB_INLINE bool cull_block_has_solid(const cull_block *cells) {
    const uint32_t *rows = cells->rows;
    uint32_t last = cells->last_row, solid = rows[0] | rows[last / 2] | rows[last];
    for (uint32_t row = 1; AB_RARELY(last > 2) && row < last; row++) {
        solid |= rows[row];
    }
    return solid & cells->columns;
}

static AB_NOINLINE bool span_has_solid_in_chunks(const ab_layer *layer, ab_span span) {
    bool found = false;
    for (int32_t y = chunk_of(span.first.y); y <= chunk_of(span.last.y); y++) {
        for (int32_t x = chunk_of(span.first.x); x <= chunk_of(span.last.x); x++) {
            cull_block part = prefetch_cull_block(layer, span_common(span, chunk_span(x, y)));
            found |= cull_block_has_solid(&part);
        }
    }
    return found;
}

// The block under one move. Where no single block will do, this returns a stand-in of one cell,
// which is solid if the move may be near a solid.
AB_INLINE cull_block find_cull_block(const ab_layer *layer, const cell_block_mapping *to_cells,
                                     duo min, duo max) {
    static const uint32_t solid = 1;
    ab_span span;
    if (AB_RARELY(!cell_block_near(to_cells, min, max, &span) ||
                  (layer->solid_beyond && !span_is_within(span, layer->limits)))) {
        return (cull_block){&solid, 0, solid};
    }
    return AB_RARELY(!is_in_one_chunk(span))
               ? (cull_block){&solid, 0, span_has_solid_in_chunks(layer, span)}
               : prefetch_cull_block(layer, span);
}

// A margin that is at least the one that gather.c adds, for coordinates up to `farthest`.
AB_INLINE duo cull_margin(const ab_scene *scene, double farthest) {
    return duo_all(4 * contact_tolerance_at(scene->size, farthest + scene->extent));
}

static uint64_t cull_by_layer(const ab_scene *scene, const ab_layer *layer,
                              const abut_vec *positions, const abut_vec *deltas, size_t stride,
                              size_t count) {
    duo margin = cull_margin(scene, 4 * FARTHEST_BLOCK * vec_largest(layer->grid.size));
    cell_block_mapping to_cells =
        cell_block_mapping_of(layer, duo_sub(duo_load(&scene->bounds.min), margin),
                              duo_add(duo_load(&scene->bounds.max), margin));
    cull_block blocks[AB_CULLED_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        duo from = duo_at(positions, i * stride), to = duo_add(from, duo_at(deltas, i * stride));
        blocks[i] = find_cull_block(layer, &to_cells, duo_min(from, to), duo_max(from, to));
    }
    uint64_t near_tiles = 0;
    for (size_t i = count; i-- > 0;) {
        near_tiles = 2 * near_tiles + cull_block_has_solid(&blocks[i]);
    }
    return near_tiles;
}

// The bounds of everything that the moves can come near.
static abut_bounds bounds_of_moves(const ab_scene *scene, const abut_vec *positions,
                                   const abut_vec *deltas, size_t stride, size_t count) {
    duo min = duo_all(INFINITY), max = duo_all(-INFINITY);
    for (size_t i = 0; i < count; i++) {
        duo from = duo_at(positions, i * stride), to = duo_add(from, duo_at(deltas, i * stride));
        min = duo_min(min, duo_min(from, to));
        max = duo_max(max, duo_max(from, to));
    }
    duo margin = cull_margin(scene, duo_x(duo_largest(duo_max(duo_neg(min), max))));
    return (abut_bounds){duo_vec(duo_sub(duo_add(min, duo_load(&scene->bounds.min)), margin)),
                         duo_vec(duo_add(duo_add(max, duo_load(&scene->bounds.max)), margin))};
}

// Whether the moves are spread over many side-by-side layers. Layers that cover the middle of the
// moves' bounds are taken to be stacked, and are not counted.
static bool moves_span_many_layers(ab_near_layers layers) {
    abut_bounds middle = bounds_at(bounds_center(layers.box));
    size_t rooms = 0;
    for (const ab_layer *layer;
         rooms <= MOST_CULLED_LAYERS && (layer = next_layer_in_box(&layers));) {
        rooms += holds_solids(layer) && !bounds_meet(layer->bounds, middle);
    }
    return rooms > MOST_CULLED_LAYERS;
}

uint64_t ab_scene_cull(const ab_scene *scene, const abut_vec *positions, const abut_vec *deltas,
                       size_t stride, size_t count) {
    const uint64_t all = UINT64_MAX >> (AB_CULLED_AT_ONCE - count);
    bool may_scatter = scene->map->layers.count > MOST_CULLED_LAYERS;
    abut_bounds box = may_scatter ? bounds_of_moves(scene, positions, deltas, stride, count)
                                  : (abut_bounds){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    ab_near_layers layers;
    layers_in_box(&layers, scene->map, duo_from(box.min), duo_from(box.max));
    if (may_scatter && moves_span_many_layers(layers)) {
        return all;
    }
    uint64_t near_tiles = 0;
    for (const ab_layer *layer; (layer = next_layer_in_box(&layers));) {
        if (holds_solids(layer)) {
            near_tiles |= is_plain_grid(layer)
                              ? cull_by_layer(scene, layer, positions, deltas, stride, count)
                              : all;
        }
    }
    return near_tiles;
}
