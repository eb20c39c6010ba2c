// Searches the level's list of layers, skipping those that have no layer in the map.
#include "cli/query/layer_names.h"

#include <string.h>

// Returns the first layer from `*index` on that has a layer in the map, and moves `*index` past it.
// If none is left, the result's `layer` is 0.
static abut_level_layer next_tile_layer(const abut_level *level, size_t *index) {
    abut_level_info info = abut_level_describe(level);
    while (*index < info.layer_count && !info.layers[*index].layer) {
        ++*index;
    }
    return *index < info.layer_count ? info.layers[(*index)++] : (abut_level_layer){0};
}

// Refuses a layer's name, and lists as many of the valid names as fit in the message.
static void refuse_name(const abut_level *level, field name, const char *cause) {
    char names[sizeof(refusal) * 3 / 4] = "";
    size_t index = 0, used = 0, left_out = 0;
    for (abut_level_layer next; (next = next_tile_layer(level, &index)).layer;) {
        if (left_out > 0 || used + strlen(next.name) + sizeof ", ''" > sizeof names) {
            left_out++;
        } else {
            used += (size_t)snprintf(names + used, sizeof names - used, "%s'%s'", used ? ", " : "",
                                     next.name);
        }
    }
    if (left_out > 0) {
        refuse(name, "%s; the tile layers are %s and %zu more", cause, names, left_out);
    } else {
        refuse(name, "%s; the tile layers are %s", cause, names);
    }
}

static abut_level_layer layer_in_level(const request *asked, abut_layer layer) {
    size_t index = 0;
    abut_level_layer found;
    do {
        found = next_tile_layer(asked->level, &index);
    } while (found.layer && found.layer != layer);
    return found;
}

bool request_layer(const request *asked, abut_layer *layer) {
    if (!abut_map_next_layer(asked->map, 0)) {
        refuse(asked->fields, asked->map ? "the map has no tile layer"
                                         : "this operation needs a map: run abut query MAP");
        return false;
    }
    field name = field_member(&asked->fields, "layer");
    // A layer that a request added has a number, but no name.
    for (*layer = 0; (*layer = abut_map_next_layer(asked->map, *layer));) {
        if (name.value
                ? json_number_value(name.value) == *layer && !layer_in_level(asked, *layer).layer
                : !asked->level) {
            return true;
        }
    }
    if (!asked->level) {
        refuse(name, "expected the number of a layer that was added");
        return false;
    }
    const char *wanted = json_string_value(name.value);
    if (name.value && !wanted) {
        refuse_name(asked->level, name, "expected a name");
        return false;
    }
    size_t index = 0;
    for (abut_level_layer next; (next = next_tile_layer(asked->level, &index)).layer;) {
        if (wanted ? strcmp(next.name, wanted) == 0 : next.kind != ABUT_LAYER_OBJECTS) {
            *layer = next.layer;
            return true;
        }
    }
    if (!wanted) {
        refuse(asked->fields, "the map has no tile layer");
        return false;
    }
    char cause[128];
    snprintf(cause, sizeof cause, "unknown tile layer '%.80s'", wanted);
    refuse_name(asked->level, name, cause);
    return false;
}

const char *layer_name(const request *asked, abut_layer layer) {
    abut_level_layer found = layer_in_level(asked, layer);
    return found.layer ? found.name : "";
}
