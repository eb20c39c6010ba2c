// Each run of a row is a box, which takes in the equal runs straight below it.
#include "shape/trace/boxes.h"

void ab_add_pixel_boxes(ab_builder *builder, const ab_bitmap *bitmap, size_t max_vertices) {
    builder->disjoint = builder->pixels = true;
    for (int32_t y = 0; y < bitmap->height; y++) {
        for (ab_pixel_run run = {0};
             builder->status == ABUT_OK && ab_next_pixel_run(bitmap, y, &run);) {
            if (ab_has_pixel_run(bitmap, y - 1, run)) {
                continue;
            }
            int32_t bottom = y + 1;
            while (ab_has_pixel_run(bitmap, bottom, run)) {
                bottom++;
            }
            if (builder->vertices.count + 4 > max_vertices) {
                builder->status =
                    ab_fail(builder->error, ABUT_OVER_LIMIT,
                            "the pixels' boxes have more than %u vertices", (unsigned)max_vertices);
            }
            builder_add_box(builder, vec(run.start, y), vec(run.end, bottom));
        }
    }
}
