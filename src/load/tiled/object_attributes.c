// Reads an object's attributes one by one, each with its own rule for overriding the template.
#include "load/tiled/object_attributes.h"

#include "load/common/memory.h"
#include "load/common/text.h"
#include "load/tiled/properties.h"

// The child element that gives an object each form. An object with none of them is a rectangle.
static const struct {
    const char *kind;
    abut_object_form form;
} forms[] = {
    {"ellipse", ABUT_OBJECT_ELLIPSE}, {"capsule", ABUT_OBJECT_CAPSULE},
    {"polygon", ABUT_OBJECT_POLYGON}, {"polyline", ABUT_OBJECT_POLYLINE},
    {"point", ABUT_OBJECT_POINT},     {"text", ABUT_OBJECT_TEXT},
};

static double read_number(model_object *object, const char *name, double fallback) {
    const char *text = ab_doc_text(object->location, name, NULL);
    double number = fallback;
    if (text && !ab_text_number(text, &number)) {
        object->shape_error = "its position, size or rotation is not a number";
        return 0;
    }
    return number;
}

// Reads "x,y". Returns where the next point starts, or null if the text is not a point.
static const char *scan_point(const char *text, abut_vec *point) {
    text = ab_text_scan_number(text, &point->x);
    if (!text || *text != ',') {
        return NULL;
    }
    text = ab_text_scan_number(text_skip_space(text + 1), &point->y);
    return text ? text_skip_space(text) : NULL;
}

static void read_points(load_state *load, const char *text, model_object *object) {
    size_t commas = 0;
    for (const char *at = text; *at; at++) {
        commas += *at == ',';
    }
    object->point_count = 0;
    object->points = ab_scratch_new(load, commas, sizeof *object->points);
    for (text = text_skip_space(text); object->points && *text;) {
        abut_vec point;
        text = scan_point(text, &point);
        if (!text) {
            object->shape_error = "its points are not pairs of numbers";
            return;
        }
        object->points[object->point_count++] = point;
    }
}

static void read_form(load_state *load, model_object *object) {
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        const doc_node *child = ab_doc_child(object->location, forms[i].kind);
        if (child) {
            object->form = forms[i].form;
            read_points(load, ab_doc_text(child, "points", ""), object);
            return;
        }
    }
}

static void read_gid(tiled_tilesets tilesets, tiled_object *object) {
    const char *text = ab_doc_text(object->model.location, "gid", "0");
    double gid = 0;
    // A negative gid is allowed, since some tools write the 32 bits as a signed integer.
    if (!ab_text_number(text, &gid) || gid != floor(gid) || gid < INT32_MIN || gid > UINT32_MAX) {
        object->model.shape_error = "its gid is not a tile id";
    } else if (gid != 0) {
        object->tile_ref = ab_tiled_resolve_gid(tilesets, (uint32_t)(int64_t)gid);
        object->model.shape_error =
            object->tile_ref.tileset ? object->model.shape_error : "its tile is in no tileset";
    }
}

void ab_tiled_read_object_attributes(load_state *load, const doc_node *node,
                                     tiled_tilesets tilesets, tiled_object *result) {
    model_object *object = &result->model;
    const char *name = ab_doc_text(node, "name", ""), *class_name = ab_tiled_class(node);
    object->location = node;
    object->name = *name ? name : object->name;
    object->class_name = class_name ? class_name : object->class_name;
    object->id = ab_doc_text(node, "id", NULL);
    object->properties = ab_tiled_inherit_properties(
        load, node, ab_tiled_read_properties(load, node), object->properties);
    text_truth visible = ab_text_truth(ab_doc_text(node, "visible", NULL));
    object->hidden = visible ? visible == TRUTH_NO : object->hidden;
    object->at.x = read_number(object, "x", 0);
    object->at.y = read_number(object, "y", 0);
    object->degrees = read_number(object, "rotation", object->degrees);
    abut_vec size;
    size.x = read_number(object, "width", 0);
    size.y = read_number(object, "height", 0);
    // As in Tiled, a size overrides the template's size only if both its sides are non-zero.
    if ((size.x != 0 && size.y != 0) || vec_is_zero(object->size)) {
        object->size = size;
    }
    read_form(load, object);
    read_gid(tilesets, result);
}
