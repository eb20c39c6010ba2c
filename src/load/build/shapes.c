// Passes each outline to abut_polygon(), abut_chain() or abut_hull(), according to its kind.
#include "load/build/shapes.h"

#include "load/common/errors.h"
#include "load/common/limits.h"
#include "load/common/memory.h"
#include "load/common/warnings.h"

// Towards ABUT_LOAD_MAX_COPIES.
enum { PAIRS_PER_COPY = 256 };

static abut_shape shape_of_outline(const model_outline *outline, const abut_shape_desc *desc,
                                   abut_error *error) {
    if (outline->kind == OUTLINE_CURVE) {
        return abut_hull(outline->points, outline->count, desc, error);
    }
    return (outline->kind == OUTLINE_POLYGON ? abut_polygon : abut_chain)(
        outline->points, outline->count, desc, error);
}

void ab_keep_shape(load_state *load, abut_shape shape, load_buffer *shapes) {
    if (shape.status == ABUT_OUT_OF_MEMORY) {
        ab_load_out_of_memory(load);
    } else if (!ab_buffer_add(load, shapes, &shape, sizeof shape)) {
        abut_shape_release(&shape);
    }
}

bool ab_add_shape(load_state *load, const model_outline *outline, load_buffer *shapes) {
    abut_error error;
    abut_shape_desc desc = {.radius = outline->radius, .allocator = load->desc.allocator};
    abut_shape shape = load_ok(load) ? shape_of_outline(outline, &desc, &error) : abut_point();
    if (shape.status == ABUT_SELF_CROSSING) {
        // The fill may test every pair of edges, and may give far more pieces than there are edges.
        ab_count_copies(load, outline->location,
                        (uint64_t)outline->count * outline->count / PAIRS_PER_COPY);
        desc.even_odd = true;
        shape = load_ok(load) ? shape_of_outline(outline, &desc, &error) : abut_point();
        ab_count_copies(load, outline->location, abut_shape_piece_count(&shape));
    }
    if (shape.status != ABUT_OK && shape.status != ABUT_OUT_OF_MEMORY) {
        ab_warn_bad_shape(load, outline->location, error.message);
        return false;
    }
    ab_keep_shape(load, shape, shapes);
    return load_ok(load);
}

void ab_release_shapes_from(load_buffer *shapes, size_t first) {
    for (size_t i = first; i < shape_count_of(shapes); i++) {
        abut_shape_release(&shapes_in(shapes)[i]);
    }
    shapes->size = first * sizeof(abut_shape);
}
