// Parses JSON with Jansson, and tells from the top-level members which format the file is in. A
// Tiled map, tileset or template, of any version, is converted to the tree that its XML form would
// give. An LDtk file or a Tiled world is only wrapped in a root node (json_values.h).
#include "load/parse/from_json.h"

#include "load/common/errors.h"
#include "load/common/memory.h"
#include "load/common/text.h"
#include "load/parse/add_nodes.h"
#include "load/parse/cell_lists.h"
#include "load/parse/json_values.h"

#include <jansson.h>
#include <stdio.h>

typedef struct json_reader {
    load_state *load;
    split_json split;
    load_buffer list; // The text being built for a list of points.
    int depth;
} json_reader;

static void fill_node(json_reader *reader, doc_node *node, json_t *object);

static void set_value(json_reader *reader, doc_node *node, const char *name, const json_t *value) {
    char number[JSON_NUMBER_SIZE];
    if (value && !json_is_null(value)) {
        ab_doc_set(reader->load, node, name, ab_json_as_text(value, number));
    }
}

static void add_to_list(json_reader *reader, const json_t *value, const char *separator) {
    char number[JSON_NUMBER_SIZE];
    ab_buffer_add_text(reader->load, &reader->list, ab_json_as_text(value, number));
    ab_buffer_add_text(reader->load, &reader->list, separator);
}

static bool expect_list(json_reader *reader, const doc_node *node, const char *key,
                        const json_t *value) {
    if (!json_is_array(value)) {
        ab_load_fail(reader->load, node, ABUT_BAD_DATA, "\"%s\" is not a list", key);
    }
    return load_ok(reader->load);
}

static bool check_depth_limit(json_reader *reader, const doc_node *parent) {
    if (reader->depth == ABUT_LOAD_MAX_DEPTH) {
        ab_load_fail(reader->load, parent, ABUT_OVER_LIMIT,
                     "objects nest past the limit of %d levels", ABUT_LOAD_MAX_DEPTH);
    }
    return load_ok(reader->load);
}

static bool is_named(const json_t *object) {
    return json_object_get(object, "id") || json_string_length(json_object_get(object, "name")) > 0;
}

// Converts a JSON object to a child of `parent`. `position` is the object's position in its list,
// from 1, or 0 if it is not in a list. JSON values have no line numbers, so messages identify an
// object that has no name or id by its position.
static doc_node *add_item(json_reader *reader, doc_node *parent, const char *kind, json_t *object,
                          size_t position) {
    doc_node *node =
        check_depth_limit(reader, parent) ? ab_doc_add(reader->load, parent, kind) : NULL;
    if (position > 0 && !is_named(object)) {
        char number[JSON_NUMBER_SIZE];
        snprintf(number, sizeof number, "%zu", position);
        ab_doc_set(reader->load, node, DOC_LIST_POSITION, number);
    }
    if (!json_is_object(object)) {
        ab_load_fail(reader->load, node, ABUT_BAD_DATA, "the %s is not a JSON object", kind);
    } else if (json_object_size(object) > DOC_MAX_ATTRIBUTES) {
        ab_load_fail(reader->load, node, ABUT_OVER_LIMIT, "past the limit of %d members",
                     DOC_MAX_ATTRIBUTES);
    } else if (node) {
        reader->depth++;
        fill_node(reader, node, object);
        reader->depth--;
    }
    return node;
}

static doc_node *add_node(json_reader *reader, doc_node *parent, const char *kind, json_t *object) {
    return add_item(reader, parent, kind, object, 0);
}

static void add_nodes(json_reader *reader, doc_node *parent, const char *key, const char *kind,
                      const json_t *list) {
    expect_list(reader, parent, key, list);
    for (size_t i = 0; i < json_array_size(list) && load_ok(reader->load); i++) {
        add_item(reader, parent, kind, json_array_get(list, i), i + 1);
    }
}

// A member of a JSON object that XML writes as child elements. Each convert_ function below adds
// those children to `node`.
typedef struct json_member {
    doc_node *node;        // The node made for `owner`.
    json_t *owner, *value; // The JSON object, and the member's value.
    const char *key;
    const char *kind; // The kind of the children.
} json_member;

static void convert_object(json_reader *reader, json_member member) {
    add_node(reader, member.node, member.kind, member.value);
}

static void convert_list(json_reader *reader, json_member member) {
    add_nodes(reader, member.node, member.key, member.kind, member.value);
}

// In a template, the member "tileset" is an object. Other tools use that key for plain values,
// which are ignored.
static void convert_template_tileset(json_reader *reader, json_member member) {
    if (json_is_object(member.value)) {
        convert_object(reader, member);
    }
}

// Converts a member such as `"ellipse": true` to an empty child such as <ellipse/>.
static void convert_flag(json_reader *reader, json_member member) {
    if (!json_is_false(member.value)) {
        ab_doc_add(reader->load, member.node, member.kind);
    }
}

// JSON gives a layer's kind in its "type", whereas XML has a different element for each kind.
static void convert_layers(json_reader *reader, json_member member) {
    expect_list(reader, member.node, member.key, member.value);
    for (size_t i = 0; i < json_array_size(member.value) && load_ok(reader->load); i++) {
        doc_node *layer =
            add_item(reader, member.node, "layer", json_array_get(member.value, i), i + 1);
        const char *type = ab_doc_text(layer, "type", "");
        if (!layer || strcmp(type, "tilelayer") == 0) {
            continue;
        }
        if (strcmp(type, "objectgroup") != 0 && strcmp(type, "group") != 0 &&
            strcmp(type, "imagelayer") != 0) {
            ab_load_fail(reader->load, layer, ABUT_BAD_DATA, "unknown layer type \"%.40s\"", type);
        }
        layer->kind = type;
    }
}

// Before Tiled 1.2, "tiles" was an object keyed by tile id, and not a list.
static void convert_tiles(json_reader *reader, json_member member) {
    if (!json_is_object(member.value)) {
        convert_list(reader, member);
        return;
    }
    const char *id = NULL;
    json_t *tile = NULL;
    json_object_foreach(member.value, id, tile) {
        ab_doc_set(reader->load, add_node(reader, member.node, member.kind, tile), "id", id);
    }
}

static void add_class_members(json_reader *reader, doc_node *owner, json_t *members);

// Adds a property's value, which is plain, a class value (a JSON object) or a list. A list's items
// are wrapped as {"type": ..., "value": ...}, but some versions of Tiled write them bare inside a
// class value, so both forms are accepted.
static void add_property_value(json_reader *reader, doc_node *node, json_t *value) {
    if (!json_is_array(value) && !json_is_object(value)) {
        set_value(reader, node, "value", value);
        return;
    }
    if (!check_depth_limit(reader, node)) {
        return;
    }
    reader->depth++;
    if (json_is_object(value)) {
        add_class_members(reader, node, value);
    } else {
        ab_doc_set(reader->load, node, "type", "list");
    }
    for (size_t i = 0; i < json_array_size(value) && load_ok(reader->load); i++) {
        json_t *item = json_array_get(value, i), *inner = json_object_get(item, "value");
        add_property_value(reader, ab_doc_add(reader->load, node, "item"),
                           inner && json_object_get(item, "type") ? inner : item);
    }
    reader->depth--;
}

static doc_node *add_property(json_reader *reader, doc_node *list, const char *name,
                              json_t *value) {
    doc_node *property = ab_doc_add(reader->load, list, "property");
    ab_doc_set(reader->load, property, "name", name);
    add_property_value(reader, property, value);
    return property;
}

static void add_class_members(json_reader *reader, doc_node *owner, json_t *members) {
    doc_node *list = ab_doc_add(reader->load, owner, "properties");
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(members, name, value) { add_property(reader, list, name, value); }
}

// Before Tiled 1.2, "properties" was an object keyed by property name, like a class value. Later
// versions write a list.
static void convert_properties(json_reader *reader, json_member member) {
    if (json_is_object(member.value)) {
        add_class_members(reader, member.node, member.value);
        return;
    }
    expect_list(reader, member.node, member.key, member.value);
    doc_node *list = ab_doc_add(reader->load, member.node, "properties");
    for (size_t i = 0; i < json_array_size(member.value) && load_ok(reader->load); i++) {
        json_t *property = json_array_get(member.value, i);
        const json_t *name = json_object_get(property, "name");
        char number[JSON_NUMBER_SIZE];
        if (!json_is_object(property)) {
            ab_load_fail(reader->load, list, ABUT_BAD_DATA, "a property is not a JSON object");
        }
        json_t *value = json_object_get(property, "value");
        doc_node *node =
            add_property(reader, list, name ? ab_json_as_text(name, number) : "", value);
        if (json_is_object(value)) {
            ab_doc_set(reader->load, node, "type", "class");
            set_value(reader, node, "propertytype", json_object_get(property, "propertytype"));
        }
    }
}

static void convert_image(json_reader *reader, json_member member) {
    doc_node *image = ab_doc_add(reader->load, member.node, member.kind);
    set_value(reader, image, "source", member.value);
    set_value(reader, image, "width", json_object_get(member.owner, "imagewidth"));
    set_value(reader, image, "height", json_object_get(member.owner, "imageheight"));
}

// Converts a list of points to XML's text form, "x,y x,y".
static void convert_points(json_reader *reader, json_member member) {
    reader->list.size = 0;
    ab_buffer_add_text(reader->load, &reader->list, "");
    for (size_t i = 0; i < json_array_size(member.value) && load_ok(reader->load); i++) {
        const json_t *point = json_array_get(member.value, i);
        add_to_list(reader, json_object_get(point, "x"), ",");
        add_to_list(reader, json_object_get(point, "y"), " ");
    }
    if (load_ok(reader->load)) {
        doc_node *outline = ab_doc_add(reader->load, member.node, member.kind);
        ab_doc_set(reader->load, outline, "points", reader->list.data);
    }
}

static doc_node *add_data_node(json_reader *reader, json_member layer) {
    doc_node *data = ab_doc_add(reader->load, layer.node, "data");
    set_value(reader, data, "compression", json_object_get(layer.owner, "compression"));
    set_value(reader, data, "encoding", json_object_get(layer.owner, "encoding"));
    return data;
}

static void convert_chunks(json_reader *reader, json_member member) {
    add_nodes(reader, add_data_node(reader, member), member.key, member.kind, member.value);
}

// Converts "data", which is either a base64 string or a list of numbers. Such a list has been cut
// out of the text, and its place holds its index (cell_lists.h).
static void convert_cells(json_reader *reader, json_member member) {
    doc_node *holder = doc_is(member.node, "chunk") ? member.node : add_data_node(reader, member);
    const json_t *index =
        json_array_size(member.value) == 1 ? json_array_get(member.value, 0) : NULL;
    const cell_list *list = json_is_integer(index)
                                ? ab_cell_list(&reader->split, (size_t)json_integer_value(index))
                                : NULL;
    if (json_is_string(member.value)) {
        ab_doc_set_content(reader->load, holder, json_string_value(member.value),
                           json_string_length(member.value));
    } else if (list) {
        ab_doc_set(reader->load, holder, "encoding", "csv");
        ab_doc_set_content(reader->load, holder, list->text, list->size);
    } else if (doc_is(member.node, "layer") || doc_is(member.node, "chunk")) {
        ab_load_fail(reader->load, member.node, ABUT_BAD_DATA, "\"data\" is not a list of numbers");
    }
}

// The JSON members that are child elements in XML. Every other member becomes an attribute.
static const struct member_converter {
    const char *key, *kind;
    void (*convert)(json_reader *reader, json_member member);
} member_converters[] = {
    {"layers", "layer", convert_layers},
    {"tilesets", "tileset", convert_list},
    {"objects", "object", convert_list},
    {"object", "object", convert_object},
    {"tileset", "tileset", convert_template_tileset},
    {"tiles", "tile", convert_tiles},
    {"properties", "property", convert_properties},
    {"data", "data", convert_cells},
    {"chunks", "chunk", convert_chunks},
    {"objectgroup", "objectgroup", convert_object},
    {"tileoffset", "tileoffset", convert_object},
    {"grid", "grid", convert_object},
    {"image", "image", convert_image},
    {"polygon", "polygon", convert_points},
    {"polyline", "polyline", convert_points},
    {"ellipse", "ellipse", convert_flag},
    {"capsule", "capsule", convert_flag},
    {"point", "point", convert_flag},
    {"text", "text", convert_flag},
};

static const struct member_converter *converter_for(const char *key) {
    for (size_t i = 0; i < sizeof member_converters / sizeof *member_converters; i++) {
        if (strcmp(member_converters[i].key, key) == 0) {
            return &member_converters[i];
        }
    }
    return NULL;
}

// Before Tiled 1.2, the properties of tiles were in a separate member, "tileproperties". This
// function moves them into the matching entries of "tiles".
static void merge_old_tile_properties(json_reader *reader, json_t *tileset) {
    json_t *by_tile_id = json_object_get(tileset, "tileproperties");
    json_t *tiles = json_object_get(tileset, "tiles");
    const char *id = NULL;
    json_t *properties = NULL;
    json_object_foreach(by_tile_id, id, properties) {
        if (!json_is_object(tiles) && json_array_size(tiles) == 0) {
            json_object_set_new(tileset, "tiles", json_object());
            tiles = json_object_get(tileset, "tiles");
        }
        if (!json_object_get(tiles, id)) {
            json_object_set_new(tiles, id, json_object());
        }
        if (json_object_set(json_object_get(tiles, id), "properties", properties) != 0) {
            ab_load_fail(reader->load, NULL, ABUT_BAD_DATA,
                         "\"tileproperties\" has no place for tile %.12s in \"tiles\"", id);
        }
    }
}

static void fill_node(json_reader *reader, doc_node *node, json_t *object) {
    const char *key = NULL;
    json_t *value = NULL;
    merge_old_tile_properties(reader, object);
    // Attributes are set before children are added, so that an error in a child can name its
    // parent.
    json_object_foreach(object, key, value) {
        if (json_is_null(value) && (strcmp(key, "x") == 0 || strcmp(key, "y") == 0) &&
            doc_is(node, "object")) {
            // Scripts write NaN as null. The text "null" makes the position invalid, whereas a
            // missing attribute would mean 0.
            ab_doc_set(reader->load, node, key, "null");
        } else if (!converter_for(key)) {
            set_value(reader, node, key, value);
        }
    }
    json_object_foreach(object, key, value) {
        const struct member_converter *converter = converter_for(key);
        if (converter && !json_is_null(value) && load_ok(reader->load)) {
            converter->convert(reader, (json_member){node, object, value, key, converter->kind});
        }
    }
}

// Decides the file's format from its top-level members. "type" alone is not enough: old files lack
// it, and some tools put their own value there.
static void add_root(json_reader *reader, doc_node *file, json_t *root) {
    const char *type = json_string_value(json_object_get(root, "type"));
    if (json_object_get(root, "jsonVersion") || json_object_get(root, "defs")) {
        ab_doc_wrap_json(reader->load, file, DOC_LDTK_PROJECT, root);
    } else if (json_object_get(root, "layerInstances")) {
        ab_doc_wrap_json(reader->load, file, DOC_LDTK_LEVEL, root);
    } else if (json_object_get(root, "maps") || json_object_get(root, "patterns") ||
               (type && strcmp(type, DOC_WORLD) == 0)) {
        ab_doc_wrap_json(reader->load, file, DOC_WORLD, root);
    } else if (json_object_get(root, "layers")) {
        add_node(reader, file, "map", root);
    } else if (type) {
        add_node(reader, file, type, root);
    } else {
        add_node(reader, file,
                 json_object_get(root, "tilewidth") ? "tileset"
                 : json_object_get(root, "object")  ? "template"
                                                    : "JSON object",
                 root);
    }
}

// `place` is where in the file's `text` the parser stopped.
static void report_syntax_error(load_state *load, const doc_node *file, const json_error_t *error,
                                const char *text, const char *place) {
    doc_node location = {.kind = "", .path = file->path, .line = 1};
    size_t column = 0;
    for (; text < place; text++) {
        location.line += *text == '\n';
        column = *text == '\n' ? 0 : column + ((*text & 0xC0) != 0x80); // Counts characters.
    }
    // Jansson leaves the error empty when an allocation fails.
    if (!error->text[0] || json_error_code(error) == json_error_out_of_memory) {
        ab_load_out_of_memory(load);
    } else if (json_error_code(error) == json_error_stack_overflow) {
        ab_load_fail(load, &location, ABUT_OVER_LIMIT, "values nest past the limit of %d levels",
                     ABUT_LOAD_MAX_DEPTH);
    } else if (json_error_code(error) == json_error_null_character) {
        ab_load_fail(load, &location, ABUT_BAD_DATA, "a string holds a NUL character");
    } else if (json_error_code(error) == json_error_invalid_utf8) {
        ab_load_fail(load, &location, ABUT_BAD_DATA, NOT_UTF8);
    } else if (json_error_code(error) == json_error_premature_end_of_input) {
        ab_load_fail(load, &location, ABUT_BAD_DATA, "the JSON is cut off");
    } else {
        ab_load_fail(load, &location, ABUT_BAD_DATA, "bad JSON at column %zu: %s", column,
                     error->text);
    }
}

// Replaces each comma before a closing bracket with a space, and returns whether there was any.
// Such commas are not valid JSON, but are common in files edited by hand.
static bool blank_trailing_commas(char *text) {
    bool quoted = false, any = false;
    for (; *text; text++) {
        if (quoted && *text == '\\' && text[1]) {
            text++;
        } else if (*text == '"') {
            quoted = !quoted;
        } else if (!quoted && *text == ',') {
            char next = *text_skip_space(text + 1);
            *text = next == ']' || next == '}' ? ' ' : ',';
            any |= *text == ' ';
        }
    }
    return any;
}

static json_t *parse(const load_buffer *text, json_error_t *error) {
    json_t *root = json_loadb(text->data, text->size, 0, error);
    if (!root && json_error_code(error) == json_error_invalid_syntax &&
        blank_trailing_commas(text->data)) {
        root = json_loadb(text->data, text->size, 0, error);
    }
    return root;
}

void ab_doc_from_json(load_state *load, doc_node *file, const load_buffer *text, const char *kind) {
    json_reader reader = {.load = load, .split = ab_cut_out_cell_lists(load, text->data)};
    json_error_t error = {0};
    json_t *root = load_ok(load) ? parse(&reader.split.skeleton, &error) : NULL;
    ab_buffer_free(&load->desc.allocator, &reader.split.skeleton);
    // Nothing in a file of settings tells its kind, so the caller's word is taken for it.
    if (root && (strcmp(kind, DOC_PROJECT) == 0 || strcmp(kind, DOC_RULES) == 0)) {
        ab_doc_wrap_json(load, file, kind, root);
    } else if (root) {
        add_root(&reader, file, root);
    } else {
        report_syntax_error(load, file, &error, text->data,
                            ab_place_in_file(&reader.split, text->data, (size_t)error.position));
    }
    json_decref(root);
    ab_buffer_free(&load->desc.allocator, &reader.split.lists);
    ab_buffer_free(&load->desc.allocator, &reader.list);
}
