#include "load/build/outlines.h"

#include "load/build/what_is_solid.h"

// How far, in pixels, the polygon of an ellipse may fall inside it: too little to see or to feel.
#define CURVE_TOLERANCE 0.1
#define HALF_TURN 3.14159265358979323846

// Holds the tolerance for radii up to 1,300 pixels.
enum { MAX_QUARTER_STEPS = 64 };

typedef struct tracer {
    load_state *load;
    const model_object *object;
    const doc_node *place; // Whose the outlines are, if not the object's own.
    ab_frame frame;        // The object, once slanted and posed, is put through this,
    abut_vec origin;       // and then moved.
    ab_frame slant;
    abut_pose pose;
    model_outline **next;
} tracer;

static abut_vec place(const tracer *pen, abut_vec point) {
    point = abut_pose_apply(pen->pose, frame_apply(&pen->slant, point));
    return vec_add(pen->origin, frame_apply(&pen->frame, point));
}

static bool keeps_circles(const ab_frame *frame) {
    abut_vec across = vec_tangent(frame->x);
    return vec_equal(frame->y, across) || vec_equal(frame->y, vec_neg(across));
}

// The most that a frame lengthens anything: its larger singular value.
static double stretch_of(const ab_frame *frame) {
    abut_vec across = vec_tangent(frame->x);
    return (vec_length(vec_add(frame->y, across)) + vec_length(vec_sub(frame->y, across))) / 2;
}

static void add(tracer *pen, model_outline_kind kind, const abut_vec *points, size_t count,
                double radius) {
    model_outline *outline = ab_load_new(pen->load, 1, sizeof *outline);
    abut_vec *placed = ab_load_new(pen->load, count, sizeof *placed);
    if (!outline || !placed) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        placed[i] = place(pen, points[i]);
    }
    *outline = (model_outline){
        pen->place ? pen->place : pen->object->place, kind, placed, count, radius, NULL};
    *pen->next = outline;
    pen->next = &outline->next;
}

// The box, with each corner cut to a quarter of an ellipse of these radii.
static void add_rounded(tracer *pen, abut_bounds box, abut_vec radii) {
    double stretch = stretch_of(&pen->slant) * stretch_of(&pen->frame);
    if (radii.x == radii.y && keeps_circles(&pen->slant) && keeps_circles(&pen->frame)) {
        abut_vec ends[] = {vec_add(box.min, radii), vec_sub(box.max, radii)};
        add(pen, OUTLINE_CURVE, ends, 2, radii.x * stretch);
        return;
    }
    // A chord over the angle a falls short of its arc by at most radius * a^2 / 8.
    double widest = sqrt(8 * CURVE_TOLERANCE / (vec_largest(radii) * stretch));
    int steps = (int)clamp(ceil(HALF_TURN / 2 / widest), 2, MAX_QUARTER_STEPS);
    abut_vec points[4 * (MAX_QUARTER_STEPS + 1)];
    size_t count = 0;
    for (int step = 0; step <= steps; step++) {
        abut_vec turn = abut_turn((double)step / steps * (HALF_TURN / 2));
        abut_vec inset = vec(radii.x * (1 - turn.x), radii.y * (1 - turn.y));
        abut_vec low = vec_add(box.min, inset), high = vec_sub(box.max, inset);
        points[count++] = low;
        points[count++] = vec(high.x, low.y);
        points[count++] = high;
        points[count++] = vec(low.x, high.y);
    }
    add(pen, OUTLINE_CURVE, points, count, 0);
}

static void add_boxed(tracer *pen) {
    const model_object *object = pen->object;
    abut_vec size = object->size;
    abut_vec corner = vec(0 - object->anchor.x * size.x, 0 - object->anchor.y * size.y);
    abut_bounds box = {corner, vec_add(corner, size)};
    double shorter = lesser(size.x, size.y);
    if (object->form == ABUT_OBJECT_ELLIPSE && shorter > 0) {
        add_rounded(pen, box, vec_scale(size, 0.5));
    } else if (object->form == ABUT_OBJECT_CAPSULE && shorter > 0) {
        add_rounded(pen, box, vec(shorter / 2, shorter / 2));
    } else {
        abut_vec corners[] = {box.min, vec(box.max.x, box.min.y), box.max,
                              vec(box.min.x, box.max.y)};
        add(pen, OUTLINE_POLYGON, corners, 4, 0);
    }
}

static bool has_points(const model_object *object) {
    return object->form == ABUT_OBJECT_POLYGON || object->form == ABUT_OBJECT_POLYLINE;
}

static bool is_marker(const model_object *object) {
    return object->form == ABUT_OBJECT_POINT || object->form == ABUT_OBJECT_TEXT;
}

static const char *fault_of(const model_object *object) {
    if (object->fault) {
        return object->fault;
    }
    if (has_points(object)) {
        return object->point_count < 2 ? "it has fewer than two points" : NULL;
    }
    if (lesser(object->size.x, object->size.y) < 0) {
        return "its width or height is negative";
    }
    return vec_is_zero(object->size) ? "it has no size" : NULL;
}

static abut_pose pose_of(const model_object *object) {
    return abut_at_angle(object->at.x, object->at.y, fmod(object->degrees, 360) / 180 * HALF_TURN);
}

static void trace(tracer *pen, const model_object *object) {
    pen->object = object;
    pen->slant = vec_is_zero(object->slant.x) ? frame_plain() : object->slant;
    pen->pose = pose_of(object);
    if (fault_of(object)) {
        ab_load_bad_shape(pen->load, pen->place ? pen->place : object->place, fault_of(object));
    } else if (has_points(object)) {
        add(pen, object->form == ABUT_OBJECT_POLYGON ? OUTLINE_POLYGON : OUTLINE_CHAIN,
            object->points, object->point_count, 0);
    } else {
        add_boxed(pen);
    }
}

abut_vec ab_image_corner(const model_tile *tile) {
    abut_vec drawn = vec(tile->image_size.x * tile->scale.x, tile->image_size.y * tile->scale.y);
    return vec(greater((tile->box.x - drawn.x) / 2, 0), greater((tile->box.y - drawn.y) / 2, 0));
}

// Returns whether the tile has any shapes, good or bad.
static bool trace_shapes(tracer *pen, const model_tile *tile) {
    bool drawn = false;
    for (size_t i = 0; i < tile->object_count; i++) {
        if (!is_marker(&tile->objects[i])) {
            drawn = true;
            trace(pen, &tile->objects[i]);
        }
    }
    return drawn;
}

void ab_trace_tile(load_state *load, model_tile *tile) {
    tracer pen = {.load = load,
                  .frame = {{tile->scale.x, 0}, {0, tile->scale.y}},
                  .origin = ab_image_corner(tile),
                  .next = &tile->tracing.outlines};
    tile->tracing.drawn = trace_shapes(&pen, tile);
}

static void trace_image(tracer *pen, model_object *object) {
    const model_image *image = object->image;
    abut_pose pose = pose_of(object);
    ab_frame turn = frame_of(&pose);
    pen->place = object->place;
    pen->frame = (ab_frame){frame_apply(&turn, image->frame.x), frame_apply(&turn, image->frame.y)};
    pen->origin = vec_add(object->position, frame_apply(&turn, image->origin));
    object->tracing.drawn = object->tile && trace_shapes(pen, object->tile);
    if (object->tracing.drawn) {
        return;
    }
    model_object box = {.size = {1, 1}};
    abut_gaps gaps;
    if (ab_tile_gaps(object->tile, &gaps)) {
        box.at = vec(gaps.left, gaps.top);
        box.size = vec_sub(image->size, vec(gaps.left + gaps.right, gaps.top + gaps.bottom));
        box.fault = lesser(box.size.x, box.size.y) > 0 ? NULL : "its tile's gaps leave nothing";
    } else {
        // The unit square, stretched, has exact corners whatever the scale.
        pen->frame =
            (ab_frame){frame_apply(&turn, image->sides.x), frame_apply(&turn, image->sides.y)};
    }
    trace(pen, &box);
    pen->object = object;
}

void ab_trace_object(load_state *load, model_object *object, const model_layer *layer) {
    tracer pen = {.load = load,
                  .frame = frame_plain(),
                  .origin = layer->grid.offset,
                  .next = &object->tracing.outlines};
    object->position = vec_add(object->at, layer->grid.offset);
    if (object->image && !object->fault) {
        trace_image(&pen, object);
    } else if (!is_marker(object) &&
               (has_points(object) || object->fault || !vec_is_zero(object->size))) {
        trace(&pen, object);
    }
}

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
            ab_load_bad_shape(load, outline->place, error.message);
        } else if (!ab_buffer_add(load, shapes, &shape, sizeof shape)) {
            abut_shape_release(&shape);
        }
    }
}

void ab_drop_shapes(load_buffer *shapes) {
    for (size_t i = 0; i < shape_count_of(shapes); i++) {
        abut_shape_release(&shapes_in(shapes)[i]);
    }
    shapes->size = 0;
}
