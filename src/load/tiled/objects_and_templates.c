// Objects: their own values, what templates and tiles give them, and where they are drawn.
#include "load/tiled/tiled.h"

#include "load/io/text.h"

// In copies; see ABUT_LOAD_MAX_COPIES. An ellipse may become a polygon of many points.
enum { SHAPE_COST = 8, CURVE_COST = 32 };

#define HALF_ROOT_THREE 0.8660254037844386

// An object with what its template gives it, before it is placed.
typedef struct tiled_object {
    model_object model;
    tiled_cell cell;
} tiled_object;

static const struct {
    const char *kind;
    abut_object_form form;
} forms[] = {
    {"ellipse", ABUT_OBJECT_ELLIPSE}, {"capsule", ABUT_OBJECT_CAPSULE},
    {"polygon", ABUT_OBJECT_POLYGON}, {"polyline", ABUT_OBJECT_POLYLINE},
    {"point", ABUT_OBJECT_POINT},     {"text", ABUT_OBJECT_TEXT},
};

static double read_measure(model_object *object, const char *name, double fallback) {
    const char *text = ab_doc_text(object->place, name, NULL);
    double number = fallback;
    if (text && !ab_text_number(text, &number)) {
        object->fault = "its position, size or rotation is not a number";
        return 0;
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
    object->point_count = 0;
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

static uint64_t shape_cost(const model_object *object) {
    bool curved = object->form == ABUT_OBJECT_ELLIPSE || object->form == ABUT_OBJECT_CAPSULE;
    return (curved ? CURVE_COST : SHAPE_COST) + object->point_count;
}

uint64_t ab_tiled_shapes_cost(const model_tile *tile) {
    uint64_t cost = 0;
    for (size_t i = 0; i < tile->object_count; i++) {
        cost += shape_cost(&tile->objects[i]);
    }
    return cost;
}

static void read_form(load_state *load, model_object *object) {
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        const doc_node *marker = ab_doc_child(object->place, forms[i].kind);
        if (marker) {
            object->form = forms[i].form;
            read_points(load, ab_doc_text(marker, "points", ""), object);
            return;
        }
    }
}

static void read_cell(tiled_tilesets tilesets, tiled_object *object) {
    const char *text = ab_doc_text(object->model.place, "gid", "0");
    double gid = 0;
    // Some tools write the flags as a sign.
    if (!ab_text_number(text, &gid) || gid != floor(gid) || gid < INT32_MIN || gid > UINT32_MAX) {
        object->model.fault = "its gid is not a tile id";
    } else if (gid != 0) {
        object->cell = ab_tiled_find_cell(tilesets, (uint32_t)(int64_t)gid);
        object->model.fault =
            object->cell.tileset ? object->model.fault : "its tile is in no tileset";
    }
}

static void *read_template(load_state *load, const doc_node *root);

static tiled_object start_object(load_state *load, const doc_node *node) {
    const char *path = ab_doc_text(node, "template", "");
    const tiled_object *base =
        *path ? ab_tiled_open(load, node, path, "template", read_template) : NULL;
    if (!base) {
        return (tiled_object){0};
    }
    ab_tiled_count_copies(load, node,
                          shape_cost(&base->model) + ab_tiled_text_cost(base->model.name) +
                              ab_tiled_text_cost(base->model.class_name));
    return *base;
}

static tiled_object read_object(load_state *load, const doc_node *node, tiled_tilesets tilesets) {
    tiled_object read = start_object(load, node);
    model_object *object = &read.model;
    const char *name = ab_doc_text(node, "name", ""), *class_name = ab_tiled_class(node);
    object->place = node;
    object->name = *name ? name : object->name;
    object->class_name = class_name ? class_name : object->class_name;
    object->id = ab_doc_text(node, "id", NULL);
    object->properties =
        ab_tiled_inherit(load, node, ab_tiled_read_properties(load, node), object->properties);
    text_truth visible = ab_text_truth(ab_doc_text(node, "visible", NULL));
    object->hidden = visible ? visible == TRUTH_NO : object->hidden;
    object->at.x = read_measure(object, "x", 0);
    object->at.y = read_measure(object, "y", 0);
    object->degrees = read_measure(object, "rotation", object->degrees);
    abut_vec size;
    size.x = read_measure(object, "width", 0);
    size.y = read_measure(object, "height", 0);
    // As in Tiled, half a size does not replace a template's.
    if ((size.x != 0 && size.y != 0) || vec_is_zero(object->size)) {
        object->size = size;
    }
    read_form(load, object);
    read_cell(tilesets, &read);
    return read;
}

static void *read_template(load_state *load, const doc_node *root) {
    const doc_node *node = ab_doc_child(root, "object");
    if (!node) {
        ab_load_fail(load, root, ABUT_BAD_DATA, "the template has no object");
        return NULL;
    }
    tiled_tilesets tilesets = ab_tiled_read_tilesets(load, root);
    tiled_object *object = ab_load_new(load, 1, sizeof *object);
    if (object) {
        *object = read_object(load, node, tilesets);
    }
    return object;
}

// What a cell's flags do to an image about its centre.
static ab_frame frame_of_flags(uint32_t flags, bool hex_turns) {
    static const abut_vec turns[] = {
        {1, 0}, {-0.5, HALF_ROOT_THREE}, {0.5, HALF_ROOT_THREE}, {-1, 0}};
    double x = flags & ABUT_CELL_FLIP_X ? -1 : 1, y = flags & ABUT_CELL_FLIP_Y ? -1 : 1;
    if (!hex_turns && (flags & ABUT_CELL_FLIP_DIAGONAL)) {
        return (ab_frame){{0, y}, {x, 0}};
    }
    abut_vec turn = turns[hex_turns ? flags / ABUT_CELL_TURN_120 & 3 : 0];
    return (ab_frame){vec_scale(turn, x), vec_scale(vec_tangent(turn), y)};
}

// The image is scaled to the object's box and flipped about its centre, then moved by the tileset.
static model_image place_image(const tiled_grid *grid, tiled_cell cell, model_object *object) {
    abut_vec size = cell.tile ? cell.tile->image_size : cell.tileset->tile_size;
    size = vec_is_zero(size) ? grid->tile_size : size;
    object->size.x = object->size.x != 0 ? object->size.x : size.x;
    object->size.y = object->size.y != 0 ? object->size.y : size.y;
    abut_vec box = object->size, scale = vec(box.x / size.x, box.y / size.y);
    if (cell.tileset->keep_aspect) {
        scale.x = scale.y = lesser(scale.x, scale.y);
    }
    object->anchor = cell.tileset->aligned                 ? cell.tileset->anchor
                     : grid->orientation == ABUT_ISOMETRIC ? vec(0.5, 1)
                                                           : vec(0, 1);
    abut_vec center = vec((0.5 - object->anchor.x) * box.x + cell.tileset->offset.x * scale.x,
                          (0.5 - object->anchor.y) * box.y + cell.tileset->offset.y * scale.y);
    if (!grid->lattice.hex_turns && (cell.flags & ABUT_CELL_FLIP_DIAGONAL)) {
        center = vec_along(center, vec(1, 1), (box.y - box.x) / 2);
    }
    ab_frame flips = frame_of_flags(cell.flags, grid->lattice.hex_turns);
    ab_frame frame = {vec_scale(flips.x, scale.x), vec_scale(flips.y, scale.y)};
    abut_vec drawn = cell.tileset->keep_aspect ? vec_scale(size, scale.x) : box;
    return (model_image){size,
                         frame,
                         vec_along(center, frame_apply(&flips, drawn), -0.5),
                         {vec_scale(flips.x, drawn.x), vec_scale(flips.y, drawn.y)}};
}

static void take_tile(load_state *load, const tiled_scene *scene, tiled_cell cell,
                      model_object *object) {
    model_image *image = ab_load_new(load, 1, sizeof *image);
    if (!image) {
        return;
    }
    *image = place_image(scene->grid, cell, object);
    object->form = ABUT_OBJECT_TILE;
    object->image = image;
    object->tile = cell.tile;
    uint32_t id = cell.tileset->first_id + cell.local_id;
    if (cell.tileset->palette == scene->palette && id <= ABUT_CELL_ID) {
        object->cell =
            id | (cell.flags & ~(scene->grid->lattice.hex_turns ? 0 : ABUT_CELL_TURN_120));
    }
    if (cell.tile) {
        ab_tiled_count_copies(load, object->place,
                              ab_tiled_shapes_cost(cell.tile) +
                                  ab_tiled_text_cost(cell.tile->class_name));
        object->class_name = object->class_name ? object->class_name : cell.tile->class_name;
        object->properties =
            ab_tiled_inherit(load, object->place, object->properties, cell.tile->properties);
    }
}

model_object *ab_tiled_read_objects(load_state *load, const doc_node *group,
                                    const tiled_scene *scene, size_t *count) {
    model_object *objects = ab_load_new(load, ab_doc_count(group, "object"), sizeof *objects);
    const doc_node *node = objects ? ab_doc_child(group, "object") : NULL;
    for (; node && load_ok(load); node = ab_doc_next(node)) {
        tiled_object read = read_object(load, node, scene->tilesets);
        model_object *object = &objects[(*count)++];
        *object = read.model;
        object->hidden |= scene->hidden;
        object->at =
            vec_add(scene->projection.origin, frame_apply(&scene->projection.slant, object->at));
        if (!read.cell.tileset) {
            object->slant = scene->projection.slant;
        } else if (scene->grid) {
            take_tile(load, scene, read.cell, object);
        } else {
            object->fault = "a tile cannot be the shape of a tile";
        }
    }
    return objects;
}
