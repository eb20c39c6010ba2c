// Flattens nested JSON by depth-first traversal.
#include "load/parse/json_properties.h"

#include "load/common/errors.h"
#include "load/common/limits.h"
#include "load/common/memory.h"
#include "load/parse/json_values.h"

#include <stdio.h>

// The name of a nested value repeats its parent's name. Names are cut to this length, so that a
// long name with many members cannot take far more memory than the file does.
enum { LONGEST_NAME = 255 };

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
        ab_count_copies(load, NULL, depth > 0 ? 1 + ab_text_copy_cost(name) : 0);
        model_property property = {.name =
                                       ab_arena_copy_text(load, &load->scratch, name, strlen(name)),
                                   .value = ab_json_text(load, value)};
        if (property.name && property.value) {
            ab_buffer_add(load, properties, &property, sizeof property);
        }
    }
}

void ab_add_json_property(load_state *load, load_buffer *properties, const char *name,
                          json_t *value) {
    flatten(load, properties, name, value, 0);
}

model_properties ab_finish_properties(load_state *load, load_buffer *properties) {
    model_properties result = {0};
    result.items = properties->size ? ab_scratch_new(load, properties->size, 1) : NULL;
    if (result.items) {
        memcpy(result.items, properties->data, properties->size);
        result.count = properties->size / sizeof *result.items;
    }
    ab_buffer_free(&load->desc.allocator, properties);
    return result;
}
