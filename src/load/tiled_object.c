// Objects and properties.
#include "load/tiled.h"

#include "load/text.h"

static const struct {
    const char *kind;
    abut_object_form form;
} forms[] = {
    {"ellipse", ABUT_OBJECT_ELLIPSE}, {"capsule", ABUT_OBJECT_CAPSULE},
    {"polygon", ABUT_OBJECT_POLYGON}, {"polyline", ABUT_OBJECT_POLYLINE},
    {"point", ABUT_OBJECT_POINT},     {"text", ABUT_OBJECT_TEXT},
};

static double read_measure(model_object *object, const char *name) {
    double number = 0;
    if (!ab_text_number(ab_doc_text(object->place, name, "0"), &number)) {
        object->fault = "its position, size or rotation is not a number";
    }
    return number;
}

// Reads "x,y", and returns where the next point starts, or null.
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
    object->points = ab_load_new(load, commas, sizeof *object->points);
    for (text = text_skip_space(text); object->points && *text;) {
        abut_vec point;
        text = scan_point(text, &point);
        if (!text) {
            object->fault = "its points are not pairs of numbers";
            return;
        }
        object->points[object->point_count++] = point;
    }
}

static model_object read_object(load_state *load, const doc_node *node) {
    model_object object = {.place = node, .form = ABUT_OBJECT_RECTANGLE};
    object.name = ab_doc_text(node, "name", NULL);
    object.class_name = ab_tiled_class(node);
    object.id = ab_doc_text(node, "id", NULL);
    object.properties = ab_tiled_read_properties(load, node);
    object.at.x = read_measure(&object, "x");
    object.at.y = read_measure(&object, "y");
    object.size.x = read_measure(&object, "width");
    object.size.y = read_measure(&object, "height");
    object.degrees = read_measure(&object, "rotation");
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        const doc_node *marker = ab_doc_child(node, forms[i].kind);
        if (marker) {
            object.form = forms[i].form;
            read_points(load, ab_doc_text(marker, "points", ""), &object);
            break;
        }
    }
    if (ab_doc_text(node, "template", NULL)) {
        object.fault = "templates are not supported";
    } else if (ab_doc_text(node, "gid", NULL)) {
        object.fault = "tile objects are not supported";
    }
    return object;
}

model_object *ab_tiled_read_objects(load_state *load, const doc_node *group, size_t *count) {
    model_object *objects = ab_load_new(load, ab_doc_count(group, "object"), sizeof *objects);
    for (const doc_node *node = objects ? ab_doc_child(group, "object") : NULL; node;
         node = ab_doc_next(node)) {
        objects[(*count)++] = read_object(load, node);
    }
    return objects;
}

const char *ab_tiled_class(const doc_node *node) {
    return ab_doc_text(node, "type", ab_doc_text(node, "class", NULL));
}

model_properties ab_tiled_read_properties(load_state *load, const doc_node *owner) {
    const doc_node *list = ab_doc_child(owner, "properties");
    model_properties properties = {
        .items = ab_load_new(load, ab_doc_count(list, "property"), sizeof(model_property))};
    const doc_node *node = properties.items ? ab_doc_child(list, "property") : NULL;
    for (; node; node = ab_doc_next(node)) {
        const char *value = ab_doc_text(node, "value", node->content ? node->content : "");
        properties.items[properties.count++] =
            (model_property){ab_doc_text(node, "name", ""), value};
    }
    return properties;
}
