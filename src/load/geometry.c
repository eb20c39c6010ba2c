#include "load/geometry.h"

#include "base/vec.h"

#include <stdio.h>

// How far, in pixels, the polygon of an ellipse may fall inside it: too little to see or to feel.
#define CURVE_TOLERANCE 0.1
#define HALF_TURN 3.14159265358979323846

// Holds the tolerance for radii up to 1,300 pixels.
enum { MAX_QUARTER_STEPS = 64 };

typedef struct shape_maker {
    load_state *load;
    const model_object *object;
    object_frame frame;
    abut_pose pose;
    abut_shape_desc desc;
    load_buffer *shapes;
    abut_error error;
} shape_maker;

static abut_vec place(const shape_maker *maker, abut_vec point) {
    point = abut_pose_apply(maker->pose, point);
    return vec_add(maker->frame.origin,
                   vec(point.x * maker->frame.scale.x, point.y * maker->frame.scale.y));
}

static void refuse(shape_maker *maker, abut_status status, const char *cause) {
    if (maker->error.status == ABUT_OK) {
        maker->error.status = status;
        snprintf(maker->error.message, sizeof maker->error.message, "%s", cause);
    }
}

static void add(shape_maker *maker, abut_shape shape) {
    if (shape.status != ABUT_OK) {
        refuse(maker, shape.status, abut_status_text(shape.status));
    } else if (!ab_buffer_add(maker->load, maker->shapes, &shape, sizeof shape)) {
        abut_shape_release(&shape);
    }
}

static void add_rectangle(shape_maker *maker) {
    abut_vec size = maker->object->size;
    abut_vec corners[] = {place(maker, vec(0, 0)), place(maker, vec(size.x, 0)), place(maker, size),
                          place(maker, vec(0, size.y))};
    add(maker, abut_hull(corners, 4, &maker->desc, &maker->error));
}

// The object's box, with each corner cut to a quarter of an ellipse of these radii.
static void add_rounded(shape_maker *maker, abut_vec radii) {
    abut_vec size = maker->object->size, scale = maker->frame.scale;
    if (radii.x == radii.y && scale.x == scale.y) {
        abut_vec from = place(maker, radii), to = place(maker, vec_sub(size, radii));
        add(maker, abut_capsule(from, to, radii.x * scale.x));
        return;
    }
    // A chord over the angle a falls short of its arc by at most radius * a^2 / 8.
    double widest = sqrt(8 * CURVE_TOLERANCE / (vec_largest(radii) * vec_largest(scale)));
    int steps = (int)clamp(ceil(HALF_TURN / 2 / widest), 2, MAX_QUARTER_STEPS);
    abut_vec points[4 * (MAX_QUARTER_STEPS + 1)];
    size_t count = 0;
    for (int step = 0; step <= steps; step++) {
        abut_vec turn = abut_turn((double)step / steps * (HALF_TURN / 2));
        abut_vec low = vec(radii.x * (1 - turn.x), radii.y * (1 - turn.y));
        abut_vec high = vec_sub(size, low);
        points[count++] = place(maker, low);
        points[count++] = place(maker, vec(high.x, low.y));
        points[count++] = place(maker, high);
        points[count++] = place(maker, vec(low.x, high.y));
    }
    add(maker, abut_hull(points, count, &maker->desc, &maker->error));
}

static void add_boxed(shape_maker *maker) {
    abut_vec size = maker->object->size;
    double shorter = lesser(size.x, size.y);
    if (shorter < 0) {
        refuse(maker, ABUT_NEGATIVE_SIZE, "its width or height is negative");
    } else if (vec_is_zero(size)) {
        refuse(maker, ABUT_NO_AREA, "it has no size");
    } else if (maker->object->form == FORM_RECTANGLE || shorter == 0) {
        add_rectangle(maker);
    } else if (maker->object->form == FORM_ELLIPSE) {
        add_rounded(maker, vec_scale(size, 0.5));
    } else {
        add_rounded(maker, vec(shorter / 2, shorter / 2));
    }
}

static void add_outline(shape_maker *maker) {
    size_t count = maker->object->point_count;
    if (count < 2) {
        refuse(maker, ABUT_NO_VERTICES, "it has fewer than two points");
        return;
    }
    abut_vec *points = ab_load_new(maker->load, count, sizeof *points);
    if (!points) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        points[i] = place(maker, maker->object->points[i]);
    }
    bool closed = maker->object->form == FORM_POLYGON;
    add(maker, (closed ? abut_polygon : abut_chain)(points, count, &maker->desc, &maker->error));
}

void ab_object_shapes(load_state *load, const model_object *object, object_frame frame,
                      load_buffer *shapes) {
    if (object->form == FORM_MARKER) {
        return;
    }
    shape_maker maker = {
        .load = load,
        .object = object,
        .frame = frame,
        .pose =
            abut_at_angle(object->at.x, object->at.y, fmod(object->degrees, 360) / 180 * HALF_TURN),
        .desc = {.allocator = load->desc.allocator},
        .shapes = shapes,
    };
    size_t before = shapes->size;
    if (object->fault) {
        refuse(&maker, ABUT_BAD_DATA, object->fault);
    } else if (object->form == FORM_POLYGON || object->form == FORM_POLYLINE) {
        add_outline(&maker);
    } else {
        add_boxed(&maker);
    }
    if (maker.error.status == ABUT_OUT_OF_MEMORY) {
        ab_load_out_of_memory(load);
    } else if (maker.error.status != ABUT_OK) {
        ab_object_shapes_drop(shapes, before);
        ab_load_warn(load, object->place, "the shape is left out: %s", maker.error.message);
    }
}

void ab_object_shapes_drop(load_buffer *shapes, size_t from) {
    while (shapes->size > from) {
        shapes->size -= sizeof(abut_shape);
        abut_shape_release((abut_shape *)(void *)(shapes->data + shapes->size));
    }
}
