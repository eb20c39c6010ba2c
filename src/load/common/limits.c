// Compares the running totals in the load's state with the limits of abut/load.h.
#include "load/common/limits.h"

#include "load/common/errors.h"

#include <string.h>

// A map stores cells in square blocks, so a thin layer takes far more memory than its cells
// suggest. Widths and heights are therefore counted in multiples of this many cells.
enum { CELL_BLOCK_SIDE = 16 };

// The costs that the comment on ABUT_LOAD_MAX_COPIES lists.
enum {
    SHAPE_COST = 8,
    CURVE_COST = 32, // An ellipse or a capsule may become a polygon of many points.
    PROPERTY_COST = 2,
    BYTES_PER_COPY = 16
};

// One unit of copy cost takes about 200 bytes in the built level, so small files get a lower limit
// than ABUT_LOAD_MAX_COPIES: a fixed allowance, plus some for each byte read.
enum { FREE_COPIES = 1 << 18, COPIES_PER_BYTE = 4 };

bool ab_check_byte_limit(load_state *load, const doc_node *location, uint64_t size) {
    if (size > ABUT_LOAD_MAX_BYTES - load->bytes_read) {
        ab_load_fail(load, location, ABUT_OVER_LIMIT,
                     "the level's files are past the limit of %d bytes", ABUT_LOAD_MAX_BYTES);
    }
    return load_ok(load);
}

static uint64_t round_up_to_block(int32_t side) {
    return ((uint64_t)side + CELL_BLOCK_SIDE - 1) / CELL_BLOCK_SIDE * CELL_BLOCK_SIDE;
}

bool ab_count_cells(load_state *load, const doc_node *location, int32_t width, int32_t height) {
    load->cells_counted += round_up_to_block(width) * round_up_to_block(height);
    if (load->cells_counted > ABUT_LOAD_MAX_CELLS) {
        ab_load_fail(load, location, ABUT_OVER_LIMIT,
                     "%d x %d cells take the level past the limit of %d", (int)width, (int)height,
                     ABUT_LOAD_MAX_CELLS);
    }
    return load_ok(load);
}

void ab_count_copies(load_state *load, const doc_node *location, uint64_t copies) {
    load->copies += copies;
    uint64_t limit =
        FREE_COPIES + COPIES_PER_BYTE * (uint64_t)load->bytes_read + load->shared_tileset_copies;
    limit = limit < ABUT_LOAD_MAX_COPIES ? limit : ABUT_LOAD_MAX_COPIES;
    if (load->copies > limit) {
        ab_load_fail(load, location, ABUT_OVER_LIMIT,
                     "what tiles, templates and nested properties repeat is past the limit of %d "
                     "copies for files of this size",
                     (int)limit);
    }
}

uint64_t ab_text_copy_cost(const char *text) { return text ? strlen(text) / BYTES_PER_COPY : 0; }

uint64_t ab_properties_copy_cost(model_properties properties) {
    uint64_t cost = 0;
    for (size_t i = 0; i < properties.count; i++) {
        cost += PROPERTY_COST + ab_text_copy_cost(properties.items[i].name) +
                ab_text_copy_cost(properties.items[i].value);
    }
    return cost;
}

uint64_t ab_object_shape_copy_cost(const model_object *object) {
    bool curved = object->form == ABUT_OBJECT_ELLIPSE || object->form == ABUT_OBJECT_CAPSULE;
    return (curved ? CURVE_COST : SHAPE_COST) + object->point_count;
}

uint64_t ab_tile_shapes_copy_cost(const model_tile *tile) {
    uint64_t cost = 0;
    for (size_t i = 0; i < tile->object_count; i++) {
        cost += ab_object_shape_copy_cost(&tile->objects[i]);
    }
    return cost;
}
