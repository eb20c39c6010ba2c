// Adds layers to the model's linked list, counting them and their objects against the limits.
#include "load/model.h"

#include "load/common/errors.h"

void ab_append_layer(load_state *load, model_level *level, model_layer ***end, model_layer *layer) {
    **end = layer;
    *end = &layer->next;
    load->objects_counted += layer->object_count;
    if (++level->layer_count > ABUT_MAX_LAYERS) {
        ab_load_fail(load, layer->location, ABUT_OVER_LIMIT, "past the limit of %d layers",
                     ABUT_MAX_LAYERS);
    } else if (load->objects_counted > ABUT_LOAD_MAX_OBJECTS) {
        ab_load_fail(load, layer->location, ABUT_OVER_LIMIT, "past the limit of %d objects",
                     ABUT_LOAD_MAX_OBJECTS);
    }
}

int ab_compare_ids(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}
