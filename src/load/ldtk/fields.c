// Reads "fieldInstances" and "__tags".
#include "load/ldtk/fields.h"

#include "load/common/errors.h"
#include "load/parse/json_properties.h"
#include "load/parse/json_values.h"

model_properties ab_ldtk_read_fields(load_state *load, const doc_node *owner) {
    load_buffer properties = {0};
    json_t *fields = ab_json_list(load, owner, "fieldInstances");
    for (size_t i = 0; i < json_array_size(fields) && load_ok(load); i++) {
        json_t *field = json_array_get(fields, i);
        const char *name = json_string_value(json_object_get(field, "__identifier"));
        if (name) {
            ab_add_json_property(load, &properties, name, json_object_get(field, "__value"));
        } else {
            ab_load_fail(load, owner, ABUT_BAD_DATA, "field %zu has no \"__identifier\"", i + 1);
        }
    }
    json_t *tags = ab_json_list(load, owner, "__tags");
    for (size_t i = 0; i < json_array_size(tags); i++) {
        const char *tag = json_string_value(json_array_get(tags, i));
        if (tag) {
            ab_add_json_property(load, &properties, tag, json_true());
        }
    }
    return ab_finish_properties(load, &properties);
}
