#include "tiles/query/nearby_tiles.h"

#include "base/bits.h"
#include "tiles/query/cell_block.h"
#include "tiles/storage/near_layers.h"

// In cells. A block that is no larger lies within two chunks each way.
enum { SMALL_BLOCK = 8 };

// Bit 8 * y + x stands for the cell that is (x, y) from the first.
typedef struct cell_block {
    abut_cell first;
    uint64_t cells;
} cell_block;

AB_INLINE const uint32_t *rows_in(const ab_layer *layer, int32_t x, int32_t y, bool passable) {
    const ab_chunk *chunk = chunk_or_none(chunk_find(&layer->chunks, chunk_of(x), chunk_of(y)));
    return passable ? chunk->used : chunk->solid;
}

AB_INLINE uint64_t read_in_one_chunk(const ab_layer *layer, ab_span span, bool passable) {
    const uint32_t *rows = rows_in(layer, span.first.x, span.first.y, passable);
    uint32_t columns = columns_of(span), shift = within_chunk(span.first.x);
    uint32_t first = within_chunk(span.first.y), last = within_chunk(span.last.y);
    // Three rows are always read, so that how many there are is mostly not branched on.
    uint32_t second = first + 1 < last ? first + 1 : last;
    uint64_t cells = (rows[first] & columns) >> shift |
                     (uint64_t)((rows[second] & columns) >> shift)
                         << SMALL_BLOCK * (second - first) |
                     (uint64_t)((rows[last] & columns) >> shift) << SMALL_BLOCK * (last - first);
    for (uint32_t row = first + 2; row < last; row++) {
        cells |= (uint64_t)((rows[row] & columns) >> shift) << SMALL_BLOCK * (row - first);
    }
    return cells;
}

static AB_NOINLINE uint64_t read_in_chunks(const ab_layer *layer, ab_span span, bool passable) {
    uint64_t cells = 0;
    for (int32_t y = chunk_of(span.first.y); y <= chunk_of(span.last.y); y++) {
        for (int32_t x = chunk_of(span.first.x); x <= chunk_of(span.last.x); x++) {
            ab_span part = span_common(span, chunk_span(x, y));
            cells |= read_in_one_chunk(layer, part, passable)
                     << (SMALL_BLOCK * (part.first.y - span.first.y) + part.first.x - span.first.x);
        }
    }
    return cells;
}

// Reads which cells have tiles that may reach into a box. False if that takes a scan.
AB_INLINE bool read_block(const ab_layer *layer, abut_filter filter, duo min, duo max,
                          cell_block *block) {
    bool passable = filter.sense & layer->categories;
    block->cells = 0;
    if (!passable && !holds_solids(layer)) {
        return true;
    }
    ab_span span;
    block_frame frame = block_frame_of(layer, duo_all(0), duo_all(0));
    // A span that is empty wraps round to a large size.
    if (AB_RARELY(
            !is_plain_grid(layer) || !block_near(&frame, min, max, &span) ||
            (uint32_t)((span.last.x - span.first.x) | (span.last.y - span.first.y)) >=
                SMALL_BLOCK ||
            (layer->solid_beyond && (layer->overhangs || !span_is_within(span, layer->limits))))) {
        return false;
    }
    block->first = span.first;
    block->cells = is_in_one_chunk(span) ? read_in_one_chunk(layer, span, passable)
                                         : read_in_chunks(layer, span, passable);
    return true;
}

static AB_NOINLINE bool visit_block(const ab_layer *layer, abut_filter filter,
                                    const cell_block *block, const ab_region *region,
                                    ab_solid_visitor visit, void *context) {
    for (uint64_t left = block->cells; left; left &= left - 1) {
        int bit = lowest_bit_64(left);
        abut_cell cell = {block->first.x + bit % SMALL_BLOCK, block->first.y + bit / SMALL_BLOCK};
        uint32_t value = layer_cell(layer, cell);
        const ab_run *run = layer_run(layer, value);
        if (filter_sees(filter, run, value) &&
            !ab_place_tile(&(ab_placed){layer, run->kind, cell, value}, region, true, visit,
                           context)) {
            return false;
        }
    }
    return true;
}

bool ab_search_nearby(const abut_map *map, abut_filter filter, const ab_region *region,
                      ab_solid_visitor visit, void *context) {
    ab_near_layers near;
    layers_in_region(&near, map, region);
    duo min = duo_load(&near.box.min), max = duo_load(&near.box.max);
    for (const ab_layer *layer; (layer = next_layer_in_region(&near, region));) {
        cell_block block;
        if (!(read_block(layer, filter, min, max, &block)
                  ? !block.cells || visit_block(layer, filter, &block, region, visit, context)
                  : ab_search_layer(layer, filter, region, visit, context))) {
            return false;
        }
    }
    return true;
}

AB_INLINE bool has_tiles_near(const ab_layer *layer, abut_filter filter, duo min, duo max) {
    cell_block block;
    return !read_block(layer, filter, min, max, &block) || block.cells;
}

static AB_NOINLINE bool any_layer_has_tiles_near(const abut_map *map, abut_filter filter, duo min,
                                                 duo max) {
    ab_near_layers near;
    layers_in_box(&near, map, min, max);
    for (const ab_layer *layer; (layer = next_layer_in_box(&near));) {
        if (has_tiles_near(layer, filter, min, max)) {
            return true;
        }
    }
    return false;
}

bool ab_tiles_are_near(const abut_map *map, abut_filter filter, const abut_bounds *box) {
    duo min = duo_load(&box->min), max = duo_load(&box->max);
    return map->layers.count == 1 ? has_tiles_near(map_layers(map), filter, min, max)
                                  : any_layer_has_tiles_near(map, filter, min, max);
}
