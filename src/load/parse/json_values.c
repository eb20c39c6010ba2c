// Wraps JSON objects in document nodes on demand, so that attribute lookups and error messages work
// as they do for Tiled maps.
#include "load/parse/json_values.h"

#include "load/common/errors.h"
#include "load/common/memory.h"
#include "load/common/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

json_t *ab_json_hold(load_state *load, json_t *value) {
    if (!load->held_json) {
        load->held_json = json_array();
    }
    if (json_array_append_new(load->held_json, value) != 0) {
        ab_load_out_of_memory(load);
        return NULL;
    }
    return value;
}

void ab_doc_wrap_json(load_state *load, doc_node *file, const char *kind, json_t *root) {
    if (ab_json_hold(load, json_incref(root))) {
        file->first = file->last = ab_json_node(load, file, kind, root, NULL);
    }
}

void ab_json_release_all(load_state *load) { json_decref(load->held_json); }

const char *ab_json_as_text(const json_t *value, char number[JSON_NUMBER_SIZE]) {
    if (json_is_string(value)) {
        return json_string_value(value);
    }
    if (json_is_integer(value)) {
        snprintf(number, JSON_NUMBER_SIZE, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        return number;
    }
    if (!json_is_real(value)) {
        return json_is_boolean(value) ? (json_is_true(value) ? "true" : "false") : "?";
    }
    // Editors write a real with the fewest digits that read back as the same value.
    double read_back = NAN;
    for (size_t digits = DBL_DIG; digits <= DBL_DECIMAL_DIG && read_back != json_real_value(value);
         digits++) {
        size_t size = json_dumpb(value, number, JSON_NUMBER_SIZE - 1,
                                 JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
        number[size < JSON_NUMBER_SIZE ? size : 0] = '\0';
        ab_text_number(number, &read_back);
    }
    return number;
}

const char *ab_json_text(load_state *load, const json_t *value) {
    if (json_is_string(value) || json_is_null(value)) {
        return json_string_value(value);
    }
    char number[JSON_NUMBER_SIZE];
    const char *text = ab_json_as_text(value, number);
    return ab_arena_copy_text(load, &load->scratch, text, strlen(text));
}

static void add_attribute(load_state *load, doc_node *node, const char *name, const json_t *value) {
    const char *text = value ? ab_json_text(load, value) : NULL;
    doc_attribute *attribute = text ? ab_scratch_new(load, 1, sizeof *attribute) : NULL;
    if (attribute) {
        *attribute = (doc_attribute){name, text, node->attributes};
        node->attributes = attribute;
    }
}

doc_node *ab_json_node(load_state *load, const doc_node *parent, const char *kind, json_t *object,
                       const char *name_key) {
    if (!json_is_object(object)) {
        ab_load_fail(load, parent, ABUT_BAD_DATA, "a \"%s\" is not a JSON object", kind);
    }
    if (json_object_size(object) > DOC_MAX_ATTRIBUTES) {
        ab_load_fail(load, parent, ABUT_OVER_LIMIT, "a \"%s\" is past the limit of %d members",
                     kind, DOC_MAX_ATTRIBUTES);
    }
    doc_node *node = load_ok(load) ? ab_scratch_new(load, 1, sizeof *node) : NULL;
    if (!node) {
        return NULL;
    }
    *node = (doc_node){
        .kind = kind, .path = parent->path, .parent = (doc_node *)parent, .json = object};
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) { add_attribute(load, node, key, value); }
    add_attribute(load, node, "name", name_key ? json_object_get(object, name_key) : NULL);
    return load_ok(load) ? node : NULL;
}

json_t *ab_json_list(load_state *load, const doc_node *node, const char *key) {
    json_t *list = node ? json_object_get(node->json, key) : NULL;
    if (list && !json_is_array(list) && !json_is_null(list)) {
        ab_load_fail(load, node, ABUT_BAD_DATA, "\"%s\" is not a list", key);
    }
    return json_is_array(list) ? list : NULL;
}
