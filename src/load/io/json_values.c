#include "load/io/json_values.h"

#include "load/io/text.h"
#include "load/tiled/tiled.h"

#include <stdio.h>

enum {
    NUMBER_SIZE = 40,
    SHORT_DIGITS = 15, // Gives 0.1 back as it was written.
    LONGEST_NAME =
        255 // Each member repeats its owner's name, which must not multiply a file's size.
};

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

void ab_doc_hold_json(load_state *load, doc_node *file, const char *kind, json_t *root) {
    if (ab_json_hold(load, json_incref(root))) {
        file->first = file->last = ab_json_node(load, file, kind, root, NULL);
    }
}

void ab_doc_release_json(load_state *load) { json_decref(load->held_json); }

// Null for null. The text lasts as long as the load.
static const char *text_of(load_state *load, const json_t *value) {
    if (json_is_string(value) || json_is_null(value)) {
        return json_string_value(value);
    }
    if (json_is_array(value) || json_is_object(value)) {
        return json_is_array(value) ? "[...]" : "{...}";
    }
    char text[NUMBER_SIZE] = "";
    double read_back = 0;
    json_dumpb(value, text, sizeof text - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(SHORT_DIGITS));
    if (json_is_real(value) &&
        (!ab_text_number(text, &read_back) || read_back != json_real_value(value))) {
        memset(text, 0, sizeof text);
        json_dumpb(value, text, sizeof text - 1, JSON_ENCODE_ANY);
    }
    return ab_arena_text(load, &load->scratch, text, strlen(text));
}

static void add_attribute(load_state *load, doc_node *node, const char *name, const json_t *value) {
    const char *text = value ? text_of(load, value) : NULL;
    doc_attribute *attribute = text ? ab_load_new(load, 1, sizeof *attribute) : NULL;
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
    doc_node *node = load_ok(load) ? ab_load_new(load, 1, sizeof *node) : NULL;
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

static void flatten(load_state *load, load_buffer *properties, const char *name, json_t *value,
                    int depth) {
    char inner[LONGEST_NAME + 1];
    if (depth > ABUT_LOAD_MAX_DEPTH) {
        ab_load_fail(load, NULL, ABUT_OVER_LIMIT, "the field \"%.40s\" nests past the limit of %d",
                     name, ABUT_LOAD_MAX_DEPTH);
    } else if (json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value) && load_ok(load); i++) {
            snprintf(inner, sizeof inner, "%.200s.%zu", name, i);
            flatten(load, properties, inner, json_array_get(value, i), depth + 1);
        }
    } else if (json_is_object(value)) {
        const char *key = NULL;
        json_t *member = NULL;
        json_object_foreach(value, key, member) {
            snprintf(inner, sizeof inner, "%.150s%s%.100s", name, *name ? "." : "", key);
            flatten(load, properties, inner, member, depth + 1);
        }
    } else if (value && load_ok(load)) {
        ab_tiled_count_copies(load, NULL, depth > 0 ? 1 + ab_tiled_text_cost(name) : 0);
        model_property property = {ab_arena_text(load, &load->scratch, name, strlen(name)),
                                   text_of(load, value)};
        if (property.name && property.value) {
            ab_buffer_add(load, properties, &property, sizeof property);
        }
    }
}

void ab_json_flatten(load_state *load, load_buffer *properties, const char *name, json_t *value) {
    flatten(load, properties, name, value, 0);
}

model_properties ab_take_properties(load_state *load, load_buffer *properties) {
    model_properties taken = {0};
    taken.items = properties->size ? ab_load_new(load, properties->size, 1) : NULL;
    if (taken.items) {
        memcpy(taken.items, properties->data, properties->size);
        taken.count = properties->size / sizeof *taken.items;
    }
    ab_buffer_free(&load->desc.allocator, properties);
    return taken;
}
