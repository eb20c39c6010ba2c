// Draws a shape piece by piece in world coordinates, a contact's points and normal, or a pair of
// shapes with their contact.
#include "draw/canvas.h"

#include "base/error.h"
#include "base/memory.h"

enum { DRAWN_VERTICES_ON_STACK = 64 };

abut_status abut_draw_shape(const abut_canvas *canvas, const abut_shape *shape, abut_pose pose,
                            abut_ink ink) {
    abut_status status = shape ? ab_check_canvas(canvas) : ABUT_BAD_ARGUMENT;
    if (status != ABUT_OK) {
        return status;
    }
    size_t pieces = abut_shape_piece_count(shape);
    status = pieces ? check_pose(&pose) : first_failure(shape->status, ABUT_NO_VERTICES);

    abut_vec buffer[DRAWN_VERTICES_ON_STACK];
    ab_array posed = AB_ARRAY_IN(buffer);
    for (size_t i = 0; i < pieces && status == ABUT_OK; i++) {
        abut_piece piece = abut_shape_piece(shape, i);
        if (!ab_array_reserve(&canvas->allocator, &posed, piece.count, sizeof(abut_vec))) {
            status = ABUT_OUT_OF_MEMORY;
            break;
        }
        abut_vec *vertices = posed.items;
        for (size_t v = 0; v < piece.count; v++) {
            // Mirroring reverses the winding, so the vertices are taken in reverse to stay
            // clockwise.
            size_t source = pose.mirror ? piece.count - 1 - v : v;
            vertices[v] = abut_pose_apply(pose, piece.vertices[source]);
        }
        piece.vertices = vertices;
        ab_draw_piece(canvas, &piece, ink);
    }
    ab_array_free(&canvas->allocator, &posed, sizeof(abut_vec));
    return status;
}

abut_status abut_draw_contact(const abut_canvas *canvas, const abut_contact *contact) {
    if (!contact || contact->point_count > 2) {
        return ABUT_BAD_ARGUMENT;
    }
    abut_status status = first_failure(ab_check_canvas(canvas), contact->status);
    if (status != ABUT_OK || !contact->hit || contact->point_count == 0) {
        return status;
    }
    abut_vec foot = vec_middle(contact->points[0], contact->points[contact->point_count - 1]);
    double length = canvas->normal_length > 0 ? canvas->normal_length : contact->depth;
    ab_draw_line(canvas, foot, vec_along(foot, contact->normal, length), ABUT_INK_CONTACT);
    for (size_t i = 0; i < contact->point_count; i++) {
        abut_piece dot = {.vertices = &contact->points[i], .count = 1};
        ab_draw_piece(canvas, &dot, ABUT_INK_CONTACT);
    }
    return ABUT_OK;
}

abut_status abut_draw_pair(const abut_canvas *canvas, const abut_shape *a, abut_pose pose_a,
                           const abut_shape *b, abut_pose pose_b) {
    abut_contact contact = abut_collide(a, pose_a, b, pose_b);
    abut_ink ink = contact.hit ? ABUT_INK_OVERLAP : ABUT_INK_SHAPE;
    abut_status status = contact.status;
    if (status == ABUT_OK) {
        status = abut_draw_shape(canvas, a, pose_a, ink);
    }
    if (status == ABUT_OK) {
        status = abut_draw_shape(canvas, b, pose_b, ink);
    }
    return status == ABUT_OK ? abut_draw_contact(canvas, &contact) : status;
}
