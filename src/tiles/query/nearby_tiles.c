// Reads a block of up to 8 x 8 cells into one 64-bit word, and visits its set bits. A larger
// region, or a layer that is not a plain grid (cell_block.h), goes to the general search.
#include "tiles/query/nearby_tiles.h"

#include "base/bits.h"
#include "tiles/query/cell_block.h"
#include "tiles/storage/near_layers.h"

// The most cells on each side of a block that fits in one word.
enum { SMALL_BLOCK_SIDE = 8 };

// Bit `8 * y + x` of `cells` stands for the cell x columns and y rows from `first`.
typedef struct small_cell_block {
    abut_cell first;
    uint64_t cells;
} small_cell_block;

// The bitset of the chunk that holds cell (x, y): its solid cells, or with `passable` its used
// cells.
AB_INLINE const uint32_t *bitset_at_cell(const ab_layer *layer, int32_t x, int32_t y,
                                         bool passable) {
    const ab_chunk *chunk = chunk_or_none(chunk_find(&layer->chunks, chunk_of(x), chunk_of(y)));
    return passable ? chunk->used : chunk->solid;
}

AB_INLINE uint64_t read_block_in_one_chunk(const ab_layer *layer, ab_span span, bool passable) {
    const uint32_t *rows = bitset_at_cell(layer, span.first.x, span.first.y, passable);
    uint32_t columns = span_column_bits(span), shift = within_chunk(span.first.x);
    uint32_t first = within_chunk(span.first.y), last = within_chunk(span.last.y);
    // The first, second and last rows are always read, even if they coincide. So the common heights
    // of 1 to 3 rows all take the same branches.
    uint32_t second = first + 1 < last ? first + 1 : last;
    uint64_t cells =
        (rows[first] & columns) >> shift |
        (uint64_t)((rows[second] & columns) >> shift) << SMALL_BLOCK_SIDE * (second - first) |
        (uint64_t)((rows[last] & columns) >> shift) << SMALL_BLOCK_SIDE * (last - first);
    for (uint32_t row = first + 2; row < last; row++) {
        cells |= (uint64_t)((rows[row] & columns) >> shift) << SMALL_BLOCK_SIDE * (row - first);
    }
    return cells;
}

static AB_NOINLINE uint64_t read_block_across_chunks(const ab_layer *layer, ab_span span,
                                                     bool passable) {
    uint64_t cells = 0;
    for (int32_t y = chunk_of(span.first.y); y <= chunk_of(span.last.y); y++) {
        for (int32_t x = chunk_of(span.first.x); x <= chunk_of(span.last.x); x++) {
            ab_span part = span_common(span, chunk_span(x, y));
            cells |=
                read_block_in_one_chunk(layer, part, passable)
                << (SMALL_BLOCK_SIDE * (part.first.y - span.first.y) + part.first.x - span.first.x);
        }
    }
    return cells;
}

// Reads which cells have tiles that may extend into a box. Returns false if the layer or the box
// does not suit a small block, and the general search is needed.
AB_INLINE bool read_small_block(const ab_layer *layer, abut_filter filter, duo min, duo max,
                                small_cell_block *block) {
    bool passable = filter.sense & layer->categories;
    block->cells = 0;
    if (!passable && !holds_solids(layer)) {
        return true;
    }
    ab_span span;
    cell_block_mapping mapping = cell_block_mapping_of(layer, duo_all(0), duo_all(0));
    // An empty span has a negative size, which is large as an unsigned number and so fails too.
    if (AB_RARELY(
            !is_plain_grid(layer) || !cell_block_near(&mapping, min, max, &span) ||
            (uint32_t)((span.last.x - span.first.x) | (span.last.y - span.first.y)) >=
                SMALL_BLOCK_SIDE ||
            (layer->solid_beyond && (layer->overhangs || !span_is_within(span, layer->limits))))) {
        return false;
    }
    block->first = span.first;
    block->cells = is_in_one_chunk(span) ? read_block_in_one_chunk(layer, span, passable)
                                         : read_block_across_chunks(layer, span, passable);
    return true;
}

static AB_NOINLINE bool visit_small_block(const ab_layer *layer, abut_filter filter,
                                          const small_cell_block *block, const ab_region *region,
                                          ab_solid_visitor visit, void *context) {
    for (uint64_t left = block->cells; left; left &= left - 1) {
        int bit = lowest_bit_64(left);
        abut_cell cell = {block->first.x + bit % SMALL_BLOCK_SIDE,
                          block->first.y + bit / SMALL_BLOCK_SIDE};
        uint32_t value = layer_cell(layer, cell);
        const ab_id_run *run = layer_run(layer, value);
        if (filter_sees(filter, run, value) &&
            !ab_place_tile(&(ab_placed_tile){layer, run->kind, cell, value}, region, true, visit,
                           context)) {
            return false;
        }
    }
    return true;
}

bool ab_search_nearby(const abut_map *map, abut_filter filter, const ab_region *region,
                      ab_solid_visitor visit, void *context) {
    ab_near_layers nearby;
    layers_in_region(&nearby, map, region);
    duo min = duo_load(&nearby.box.min), max = duo_load(&nearby.box.max);
    for (const ab_layer *layer; (layer = next_layer_in_region(&nearby, region));) {
        small_cell_block block;
        if (!(read_small_block(layer, filter, min, max, &block)
                  ? !block.cells || visit_small_block(layer, filter, &block, region, visit, context)
                  : ab_search_layer(layer, filter, region, visit, context))) {
            return false;
        }
    }
    return true;
}

AB_INLINE bool has_tiles_near(const ab_layer *layer, abut_filter filter, duo min, duo max) {
    small_cell_block block;
    return !read_small_block(layer, filter, min, max, &block) || block.cells;
}

static AB_NOINLINE bool any_layer_has_tiles_near(const abut_map *map, abut_filter filter, duo min,
                                                 duo max) {
    ab_near_layers nearby;
    layers_in_box(&nearby, map, min, max);
    for (const ab_layer *layer; (layer = next_layer_in_box(&nearby));) {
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
