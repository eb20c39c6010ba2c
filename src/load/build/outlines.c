// Puts each shape's points through a chain of affine transforms. A circle or a capsule that stays
// round is kept exact, as a segment with a radius. Any other curve becomes an inscribed polygon.
#include "load/build/outlines.h"

#include "load/common/memory.h"
#include "load/common/warnings.h"
#include "load/solid/tile_shapes.h"

// How far, in pixels, an ellipse's polygon may fall inside the true curve. A player can neither see
// nor feel so small a difference.
#define CURVE_TOLERANCE 0.1
#define HALF_TURN 3.14159265358979323846

// The most chords in a quarter of an ellipse. They meet CURVE_TOLERANCE for radii up to 1,300
// pixels.
enum { MAX_QUARTER_CHORDS = 64 };

// Appends outlines to a list. Each point of `object` is transformed by `projection`, then by
// `pose`, then by `basis`, and is finally moved by `origin`.
typedef struct outline_writer {
    load_state *load;
    const model_object *object;
    const doc_node *location; // If set, warnings point here instead of at `object`.
    ab_basis basis;
    abut_vec origin;
    ab_basis projection;
    abut_pose pose;
    model_outline **next; // The last link of the list.
} outline_writer;

static abut_vec transform_point(const outline_writer *writer, abut_vec point) {
    point = abut_pose_apply(writer->pose, basis_apply(&writer->projection, point));
    return vec_add(writer->origin, basis_apply(&writer->basis, point));
}

// Whether a matrix takes circles to circles: its columns are perpendicular and equally long.
static bool keeps_circles(const ab_basis *basis) {
    abut_vec across = vec_tangent(basis->x);
    return vec_equal(basis->y, across) || vec_equal(basis->y, vec_neg(across));
}

// Returns the greatest factor by which a matrix lengthens any vector: its larger singular value.
static double max_stretch(const ab_basis *basis) {
    abut_vec across = vec_tangent(basis->x);
    return (vec_length(vec_add(basis->y, across)) + vec_length(vec_sub(basis->y, across))) / 2;
}

static void add_outline(outline_writer *writer, model_outline_kind kind, const abut_vec *points,
                        size_t count, double radius) {
    model_outline *outline = ab_scratch_new(writer->load, 1, sizeof *outline);
    abut_vec *placed = ab_scratch_new(writer->load, count, sizeof *placed);
    if (!outline || !placed) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        placed[i] = transform_point(writer, points[i]);
    }
    *outline = (model_outline){writer->location ? writer->location : writer->object->location,
                               kind,
                               placed,
                               count,
                               radius,
                               writer->object->markings,
                               NULL};
    *writer->next = outline;
    writer->next = &outline->next;
}

// Adds the outline of a box whose corners are rounded to quarter ellipses with the given radii.
static void add_rounded_box(outline_writer *writer, abut_bounds box, abut_vec radii) {
    double stretch = max_stretch(&writer->projection) * max_stretch(&writer->basis);
    if (radii.x == radii.y && keeps_circles(&writer->projection) && keeps_circles(&writer->basis)) {
        abut_vec ends[] = {vec_add(box.min, radii), vec_sub(box.max, radii)};
        add_outline(writer, OUTLINE_CURVE, ends, 2, radii.x * stretch);
        return;
    }
    // A chord that spans the angle a lies at most radius * a^2 / 8 inside its arc.
    double widest_angle = sqrt(8 * CURVE_TOLERANCE / (vec_largest(radii) * stretch));
    int chords = (int)clamp(ceil(HALF_TURN / 2 / widest_angle), 2, MAX_QUARTER_CHORDS);
    abut_vec points[4 * (MAX_QUARTER_CHORDS + 1)];
    size_t count = 0;
    // The points need no order, since the shape is made from their convex hull.
    for (int i = 0; i <= chords; i++) {
        abut_vec turn = abut_turn((double)i / chords * (HALF_TURN / 2));
        abut_vec inset = vec(radii.x * (1 - turn.x), radii.y * (1 - turn.y));
        abut_vec low = vec_add(box.min, inset), high = vec_sub(box.max, inset);
        points[count++] = low;
        points[count++] = vec(high.x, low.y);
        points[count++] = high;
        points[count++] = vec(low.x, high.y);
    }
    add_outline(writer, OUTLINE_CURVE, points, count, 0);
}

// Adds the outline of a form that is defined by its box: a rectangle, an ellipse or a capsule.
static void add_boxed_form(outline_writer *writer) {
    const model_object *object = writer->object;
    abut_vec size = object->size;
    abut_vec corner = vec(0 - object->anchor.x * size.x, 0 - object->anchor.y * size.y);
    abut_bounds box = {corner, vec_add(corner, size)};
    double shorter = lesser(size.x, size.y);
    if (object->form == ABUT_OBJECT_ELLIPSE && shorter > 0) {
        add_rounded_box(writer, box, vec_scale(size, 0.5));
    } else if (object->form == ABUT_OBJECT_CAPSULE && shorter > 0) {
        add_rounded_box(writer, box, vec(shorter / 2, shorter / 2));
    } else {
        abut_vec corners[] = {box.min, vec(box.max.x, box.min.y), box.max,
                              vec(box.min.x, box.max.y)};
        add_outline(writer, OUTLINE_POLYGON, corners, 4, 0);
    }
}

static bool has_points(const model_object *object) {
    return object->form == ABUT_OBJECT_POLYGON || object->form == ABUT_OBJECT_POLYLINE;
}

// Returns why the object's shape cannot be used, or null if it can.
static const char *find_shape_error(const model_object *object) {
    if (object->shape_error) {
        return object->shape_error;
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

// Adds the object's outline, or a warning if its shape is invalid.
static void outline_shape(outline_writer *writer, const model_object *object) {
    writer->object = object;
    writer->projection = vec_is_zero(object->projection.x) ? basis_identity() : object->projection;
    writer->pose = pose_of(object);
    if (find_shape_error(object)) {
        ab_warn_bad_shape(writer->load, writer->location ? writer->location : object->location,
                          find_shape_error(object));
    } else if (has_points(object)) {
        add_outline(writer, object->form == ABUT_OBJECT_POLYGON ? OUTLINE_POLYGON : OUTLINE_CHAIN,
                    object->points, object->point_count, 0);
    } else {
        add_boxed_form(writer);
    }
}

abut_vec ab_image_corner(const model_tile *tile) {
    abut_vec scaled_size =
        vec(tile->image_size.x * tile->scale.x, tile->image_size.y * tile->scale.y);
    return vec(greater((tile->box.x - scaled_size.x) / 2, 0),
               greater((tile->box.y - scaled_size.y) / 2, 0));
}

// Adds the outlines of a tile's collision shapes: those of its own face group, or of `all_groups`.
// Returns whether the tile has any shapes, even invalid ones.
static bool outline_tile_shapes(outline_writer *writer, const model_tile *tile, bool all_groups) {
    bool has_shapes = ab_mark_shapes(writer->load, tile) > 0;
    for (size_t i = 0; has_shapes && i < tile->object_count; i++) {
        const shape_markings *shape = tile->objects[i].markings;
        if (!shape->left_out && (all_groups || shape->face_group == tile->face_group)) {
            outline_shape(writer, &tile->objects[i]);
        }
    }
    return has_shapes;
}

void ab_outline_tile(load_state *load, model_tile *tile) {
    outline_writer writer = {.load = load,
                             .basis = {{tile->scale.x, 0}, {0, tile->scale.y}},
                             .origin = ab_image_corner(tile),
                             .next = &tile->geometry.outlines};
    tile->geometry.has_shapes = outline_tile_shapes(&writer, tile, false);
}

// Adds the outlines of a tile object: its tile's shapes, or else its image less the tile's gaps.
static void outline_tile_object(outline_writer *writer, model_object *object) {
    const model_image *image = object->image;
    abut_pose pose = pose_of(object);
    ab_basis turn = basis_of(&pose);
    writer->location = object->location;
    writer->basis =
        (ab_basis){basis_apply(&turn, image->basis.x), basis_apply(&turn, image->basis.y)};
    writer->origin = vec_add(object->position, basis_apply(&turn, image->origin));
    object->geometry.has_shapes = object->tile && outline_tile_shapes(writer, object->tile, true);
    if (object->geometry.has_shapes) {
        return;
    }
    model_object box = {.size = {1, 1}};
    abut_gaps gaps;
    if (ab_tile_gaps(object->tile, &gaps)) {
        box.at = vec(gaps.left, gaps.top);
        box.size = vec_sub(image->size, vec(gaps.left + gaps.right, gaps.top + gaps.bottom));
        box.shape_error =
            lesser(box.size.x, box.size.y) > 0 ? NULL : "its tile's gaps leave nothing";
    } else {
        // The outline is the unit square, stretched to the image's sides. Multiplying the image's
        // size by its scale instead could round the corners' coordinates.
        writer->basis =
            (ab_basis){basis_apply(&turn, image->sides.x), basis_apply(&turn, image->sides.y)};
    }
    outline_shape(writer, &box);
    writer->object = object;
}

void ab_outline_object(load_state *load, model_object *object, const model_layer *layer) {
    outline_writer writer = {.load = load,
                             .basis = basis_identity(),
                             .origin = layer->grid.offset,
                             .next = &object->geometry.outlines};
    object->position = vec_add(object->at, layer->grid.offset);
    if (object->image && !object->shape_error) {
        outline_tile_object(&writer, object);
    } else if (!object_is_marker(object) &&
               (has_points(object) || object->shape_error || !vec_is_zero(object->size))) {
        outline_shape(&writer, object);
    }
}
