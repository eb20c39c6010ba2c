// Lists the cells that a visible region reaches. They are marked in a bitset, triangle by triangle,
// and then read out in order.
#include "base/bits.h"
#include "sight/triangle_fan.h"
#include "tiles/scan_convert.h"

// A bit for each cell of `span`, with `stride` words to a row.
typedef struct seen_cell_marks {
    const abut_sight *sight;
    const ab_layer *layer;
    ab_span span;
    size_t stride;
    uint32_t *words;
} seen_cell_marks;

static void mark_seen_cells(void *context, int32_t y, int32_t first, int32_t last) {
    const seen_cell_marks *marks = context;
    ab_span row = span_common(marks->span, (ab_span){{first, y}, {last, y}});
    if (span_is_empty(row)) {
        return;
    }
    uint32_t *words = marks->words + (size_t)(y - marks->span.first.y) * marks->stride;
    first = row.first.x - marks->span.first.x;
    last = row.last.x - marks->span.first.x;
    for (int32_t word = chunk_of(first); word <= chunk_of(last); word++) {
        words[word] |= chunk_columns(word, first, last);
    }
}

static void mark_solid_cells(void *context, int32_t y, int32_t first, int32_t last) {
    const seen_cell_marks *marks = context;
    for (int32_t x = greater_int32(first, marks->span.first.x);
         x <= lesser_int32(last, marks->span.last.x); x++) {
        uint32_t value = layer_cell(marks->layer, (abut_cell){x, y});
        if ((value & ABUT_CELL_ID) && is_solid(layer_run(marks->layer, value), value)) {
            mark_seen_cells(context, y, x, x);
        }
    }
}

// Marks the solid cells that an edge runs along, with a thin capsule that stops short of its ends.
static void mark_skimmed_cells(seen_cell_marks *marks, const abut_sight_edge *edge) {
    abut_vec along = vec_sub(edge->to, edge->from);
    double length = vec_length(along), slack = sight_tolerance(marks->sight, length);
    if (length > 8 * slack) {
        const abut_vec ends[] = {vec_along(edge->from, along, 3 * slack / length),
                                 vec_along(edge->to, along, -3 * slack / length)};
        ab_convex capsule = convex_in_place(ends, 2, 3 * slack);
        ab_scan_convert(
            &(ab_scan_conversion){&marks->layer->grid, marks->span, true, mark_solid_cells, marks},
            &capsule, slack);
    }
}

static void mark_cells_of_edge(seen_cell_marks *marks, const abut_sight_edge *edge,
                               abut_layer layer) {
    const abut_tile_ref *tile = &edge->found.tile;
    if (edge->kind == ABUT_EDGE_TILE && tile->layer == layer && tile->id != 0) {
        mark_seen_cells(marks, tile->cell.y, tile->cell.x, tile->cell.x);
    }
    if (skims_from_eye(marks->sight, edge) && tile->layer == layer) {
        mark_skimmed_cells(marks, edge);
    }
    abut_vec corners[3];
    if (!sight_triangle(marks->sight, edge, corners)) {
        return;
    }
    ab_convex triangle = convex_in_place(corners, 3, 0);
    ab_scan_convert(
        &(ab_scan_conversion){&marks->layer->grid, marks->span, true, mark_seen_cells, marks},
        &triangle, sight_tolerance(marks->sight, convex_size(&triangle)));
}

static abut_listed list_marked_cells(const seen_cell_marks *marks, size_t word_count,
                                     abut_cell *cells, size_t capacity) {
    abut_listed listed = {.status = ABUT_OK};
    for (size_t i = 0; i < word_count; i++) {
        uint32_t bits = marks->words[i];
        abut_cell first = {marks->span.first.x + (int32_t)(i % marks->stride) * CHUNK_SIDE,
                           marks->span.first.y + (int32_t)(i / marks->stride)};
        for (; bits && listed.count < capacity; bits &= bits - 1) {
            cells[listed.count++] = (abut_cell){first.x + lowest_bit(bits), first.y};
        }
        listed.dropped += count_bits(bits);
    }
    return listed;
}

abut_listed abut_sight_cells(abut_sight *sight, const abut_map *map, abut_layer layer,
                             abut_cell *cells, size_t capacity) {
    if (!sight || (!cells && capacity > 0)) {
        return (abut_listed){.status = ABUT_BAD_ARGUMENT};
    }
    const ab_layer *own = ab_find_layer(map, layer);
    if (!own) {
        return (abut_listed){.status = missing_layer_status(map)};
    }
    abut_bounds reach = bounds_join(own->reach, (abut_bounds){{0, 0}, own->grid.size});
    ab_span span = span_common(
        own->limits, span_within(tile_cells_near(&own->grid, bounds_of_sight(sight), reach)));
    if (sight->edges.count == 0 || span_is_empty(span)) {
        return (abut_listed){.status = ABUT_OK};
    }
    abut_cell_range range = span_to_range(span);
    if ((uint64_t)range.width * (uint64_t)range.height > ABUT_MAX_SIGHT_CELLS) {
        return (abut_listed){.status = ABUT_OVER_LIMIT};
    }
    size_t stride = ((size_t)range.width + CHUNK_MASK) / CHUNK_SIDE;
    size_t word_count = stride * (size_t)range.height;
    if (!ab_array_reserve(&sight->allocator, &sight->marks, word_count, sizeof(uint32_t))) {
        return (abut_listed){.status = ABUT_OUT_OF_MEMORY};
    }
    seen_cell_marks marks = {sight, own, span, stride, sight->marks.items};
    memset(marks.words, 0, word_count * sizeof(uint32_t));
    for (size_t i = 0; i < sight->edges.count; i++) {
        mark_cells_of_edge(&marks, (abut_sight_edge *)sight->edges.items + i, layer);
    }
    return list_marked_cells(&marks, word_count, cells, capacity);
}
