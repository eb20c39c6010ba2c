// Writes each convex piece as the simplest kind of shape that it is, and several as a compound.
#include "cli/trace/sheet_json.h"

bool piece_is_box(const abut_piece *piece, abut_bounds *box) {
    if (piece->count != 4 || piece->radius > 0) {
        return false;
    }
    const abut_vec *v = piece->vertices; // Clockwise from the top left.
    *box = (abut_bounds){v[0], v[2]};
    return v[0].y == v[1].y && v[1].x == v[2].x && v[2].y == v[3].y && v[3].x == v[0].x;
}

static json_t *with_point(json_t *list, abut_vec point) {
    return json_appended(json_appended(list, json_whole_or_real(point.x)),
                         json_whole_or_real(point.y));
}

static json_t *piece_json(abut_piece piece) {
    abut_bounds box;
    if (piece_is_box(&piece, &box)) {
        return json_pack("{so}", "box", json_rect(box));
    }
    json_t *list = json_array();
    for (size_t i = 0; i < piece.count; i++) {
        list = piece.count < 3 ? with_point(list, piece.vertices[i])
                               : json_appended(list, with_point(json_array(), piece.vertices[i]));
    }
    if (piece.count >= 3) {
        return json_pack("{so}", "polygon", list);
    }
    return json_pack("{so}", piece.count == 1 ? "circle" : "capsule",
                     json_appended(list, json_whole_or_real(piece.radius)));
}

static json_t *shape_json(const abut_shape *shape) {
    size_t count = abut_shape_piece_count(shape);
    if (count < 2) {
        return count == 0 ? json_null() : piece_json(abut_shape_piece(shape, 0));
    }
    json_t *parts = json_array();
    for (size_t i = 0; i < count; i++) {
        parts = json_appended(parts, piece_json(abut_shape_piece(shape, i)));
    }
    return json_pack("{so}", "compound", parts);
}

json_t *sheet_json(const sheet *self) {
    static const char *const forms[] = {"empty", "full", "gaps", "slope", "heights", "pixels"};
    json_t *frames = json_array();
    for (const traced_frame *frame = self->frames; frame < self->frames + self->count; frame++) {
        abut_vec end = {frame->corner.x + self->frame_size.x, frame->corner.y + self->frame_size.y};
        frames = json_appended(frames, json_pack("{soss*so}", "bounds",
                                                 json_rect((abut_bounds){frame->corner, end}),
                                                 "form", self->tiles ? forms[frame->form] : NULL,
                                                 "shape", shape_json(&frame->shape)));
    }
    return json_pack("{sisiso}", "width", self->width, "height", self->height, "frames", frames);
}
