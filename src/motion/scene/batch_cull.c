// The broad phase of a batch: which of its moves come near a solid cell. A first pass finds each
// move's block and starts to fetch it, and a second reads the blocks. Neither branches on what it
// finds, so the processor works on many moves at once.
#include "motion/scene/scene.h"

#include "base/strided.h"
#include "tiles/query/cell_block.h"
#include "tiles/storage/near_layers.h"

// Every move is tested against each layer. Among more rooms than this, it is quicker to let each
// move find its own.
enum { MOST_ROOMS = 4 };

// Some rows and columns of one chunk's solid cells.
typedef struct block {
    const uint32_t *rows;
    uint32_t last_row, columns;
} block;

// For a span that lies in one chunk.
AB_INLINE block block_of(const ab_layer *layer, ab_span span) {
    const ab_chunk *chunk = first_chunk_of(layer, span);
    uint32_t row = within_chunk(span.first.y);
    prefetch(chunk->solid + row);
    prefetch(chunk->full + row);
    return (block){chunk->solid + row, (uint32_t)(span.last.y - span.first.y), columns_of(span)};
}

AB_INLINE bool has_solid(const block *cells) {
    const uint32_t *rows = cells->rows;
    uint32_t last = cells->last_row, solid = rows[0] | rows[last / 2] | rows[last];
    for (uint32_t row = 1; AB_RARELY(last > 2) && row < last; row++) {
        solid |= rows[row];
    }
    return solid & cells->columns;
}

static AB_NOINLINE bool has_solid_in_chunks(const ab_layer *layer, ab_span span) {
    bool found = false;
    for (int32_t y = chunk_of(span.first.y); y <= chunk_of(span.last.y); y++) {
        for (int32_t x = chunk_of(span.first.x); x <= chunk_of(span.last.x); x++) {
            block part = block_of(layer, span_common(span, chunk_span(x, y)));
            found |= has_solid(&part);
        }
    }
    return found;
}

AB_INLINE block find_block(const ab_layer *layer, const block_frame *frame, duo min, duo max) {
    static const uint32_t solid = 1;
    ab_span span;
    if (AB_RARELY(!block_near(frame, min, max, &span) ||
                  (layer->solid_beyond && !span_is_within(span, layer->limits)))) {
        return (block){&solid, 0, solid};
    }
    return AB_RARELY(!is_in_one_chunk(span)) ? (block){&solid, 0, has_solid_in_chunks(layer, span)}
                                             : block_of(layer, span);
}

// No less than a gather's margin, for positions up to this far from the origin.
AB_INLINE duo cull_margin(const ab_scene *scene, double farthest) {
    return duo_all(4 * resting_band_at(scene->size, farthest + scene->extent));
}

static uint64_t cull_by_layer(const ab_scene *scene, const ab_layer *layer,
                              const abut_vec *positions, const abut_vec *deltas, size_t stride,
                              size_t count) {
    duo margin = cull_margin(scene, 4 * FARTHEST_BLOCK * vec_largest(layer->grid.size));
    block_frame frame = block_frame_of(layer, duo_sub(duo_load(&scene->bounds.min), margin),
                                       duo_add(duo_load(&scene->bounds.max), margin));
    block blocks[AB_CULLED_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        duo from = duo_at(positions, i * stride), to = duo_add(from, duo_at(deltas, i * stride));
        blocks[i] = find_block(layer, &frame, duo_min(from, to), duo_max(from, to));
    }
    uint64_t near = 0;
    for (size_t i = count; i-- > 0;) {
        near = 2 * near + has_solid(&blocks[i]);
    }
    return near;
}

// Round all that the moves can come near.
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

// Whether the moves are spread over many rooms, and not over layers that lie on top of each other.
static bool are_scattered(ab_near_layers layers) {
    abut_bounds middle = bounds_at(bounds_center(layers.box));
    size_t rooms = 0;
    for (const ab_layer *layer; rooms <= MOST_ROOMS && (layer = next_layer_in_box(&layers));) {
        rooms += holds_solids(layer) && !bounds_meet(layer->bounds, middle);
    }
    return rooms > MOST_ROOMS;
}

uint64_t ab_scene_cull(const ab_scene *scene, const abut_vec *positions, const abut_vec *deltas,
                       size_t stride, size_t count) {
    const uint64_t all = UINT64_MAX >> (AB_CULLED_AT_ONCE - count);
    bool may_scatter = scene->map->layers.count > MOST_ROOMS;
    abut_bounds box = may_scatter ? bounds_of_moves(scene, positions, deltas, stride, count)
                                  : (abut_bounds){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    ab_near_layers layers;
    layers_in_box(&layers, scene->map, duo_from(box.min), duo_from(box.max));
    if (may_scatter && are_scattered(layers)) {
        return all;
    }
    uint64_t near = 0;
    for (const ab_layer *layer; (layer = next_layer_in_box(&layers));) {
        if (holds_solids(layer)) {
            near |= is_plain_grid(layer)
                        ? cull_by_layer(scene, layer, positions, deltas, stride, count)
                        : all;
        }
    }
    return near;
}
