// Compares names exactly, byte by byte.
#include "load/solid/layer_names.h"

#include "load/common/errors.h"

#include <stdio.h>

bool ab_layer_or_group_is_named(const model_layer *layer, const char *name) {
    while (layer && strcmp(layer->name, name) != 0) {
        layer = layer->group;
    }
    return layer;
}

void ab_add_to_name_list(name_list *list, const char *name) {
    static const char more[] = " and more";
    char quoted[64];
    snprintf(quoted, sizeof quoted, "\"%.56s\"", name);
    if (list->is_cut || strstr(list->text, quoted)) {
        return;
    }
    size_t used = strlen(list->text);
    list->is_cut = used + strlen(", ") + strlen(quoted) + sizeof more > sizeof list->text;
    snprintf(list->text + used, sizeof list->text - used, "%s%s",
             !list->is_cut && strchr(list->text, '"') ? ", " : "", list->is_cut ? more : quoted);
}

name_list ab_list_layers(const model_level *level) {
    name_list list = {"the layers are ", false};
    for (const model_layer *layer = level->layers; layer; layer = layer->next) {
        ab_add_to_name_list(&list, layer->name);
    }
    return level->layers ? list : (name_list){"the map has no layers", false};
}

void ab_check_chosen_layers(load_state *load, const model_level *level) {
    for (size_t i = 0; i < load->desc.solid_layer_count && !load->desc.no_rooms; i++) {
        const char *name = load->desc.solid_layers[i];
        const model_layer *layer = level->layers;
        while (layer && !ab_layer_or_group_is_named(layer, name)) {
            layer = layer->next;
        }
        if (!layer) {
            name_list layers = ab_list_layers(level);
            ab_load_fail(load, NULL, ABUT_BAD_ARGUMENT, "no layer is called \"%.48s\"; %s", name,
                         layers.text);
        }
    }
}
