// Passes each outline to abut_polygon(), abut_chain() or abut_hull(), according to its kind.
#include "load/build/shapes.h"

#include "load/common/errors.h"
#include "load/common/memory.h"
#include "load/common/warnings.h"

static abut_shape shape_of_outline(const model_outline *outline, const abut_shape_desc *desc,
                                   abut_error *error) {
    if (outline->kind == OUTLINE_CURVE) {
        return abut_hull(outline->points, outline->count, desc, error);
    }
    return (outline->kind == OUTLINE_POLYGON ? abut_polygon : abut_chain)(
        outline->points, outline->count, desc, error);
}

void ab_add_shapes(load_state *load, const model_outline *outlines, load_buffer *shapes) {
    for (const model_outline *outline = outlines; outline && load_ok(load);
         outline = outline->next) {
        abut_error error;
        abut_shape_desc desc = {.radius = outline->radius, .allocator = load->desc.allocator};
        abut_shape shape = shape_of_outline(outline, &desc, &error);
        if (shape.status == ABUT_OUT_OF_MEMORY) {
            ab_load_out_of_memory(load);
        } else if (shape.status != ABUT_OK) {
            ab_warn_bad_shape(load, outline->location, error.message);
        } else if (!ab_buffer_add(load, shapes, &shape, sizeof shape)) {
            abut_shape_release(&shape);
        }
    }
}

void ab_release_shapes(load_buffer *shapes) {
    for (size_t i = 0; i < shape_count_of(shapes); i++) {
        abut_shape_release(&shapes_in(shapes)[i]);
    }
    shapes->size = 0;
}
