// The minkowski operation: the sum or difference of two shapes, in world coordinates.
#include "cli/query/operation.h"

static void write_piece(answer_writer *out, abut_piece piece) {
    write_vecs(out, "vertices", piece.vertices, piece.count);
    write_number(out, "radius", piece.radius);
}

static void write_shape(answer_writer *out, const abut_shape *shape) {
    size_t count = abut_shape_piece_count(shape);
    if (count == 1) {
        write_piece(out, abut_shape_piece(shape, 0));
    } else {
        open_list(out, "parts");
        for (size_t i = 0; i < count; i++) {
            open_object(out, NULL);
            write_piece(out, abut_shape_piece(shape, i));
            close_object(out);
        }
        close_list(out);
    }
    write_vec(out, "center", abut_shape_center(shape, abut_at(0, 0)));
}

static bool answer_minkowski(const request *asked, answer_writer *out) {
    const placed_shape *a = &asked->a, *b = &asked->b;
    bool difference = false;
    if (!optional_flag(field_member(&asked->fields, "difference"), &difference)) {
        return false;
    }
    abut_error error = {0};
    abut_shape result = (difference ? abut_minkowski_difference : abut_minkowski_sum)(
        &a->shape, a->pose, &b->shape, b->pose, NULL, &error);
    bool good = check_status(asked->fields, result.status, &error);
    if (good) {
        write_shape(out, &result);
    }
    abut_shape_release(&result);
    return good;
}

const operation minkowski_operation = {"minkowski", KEYS("op", "a", "b", "difference"),
                                       answer_minkowski};
