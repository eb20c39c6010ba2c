// Finding layers by name, and listing their names in messages.
#ifndef ABUT_LOAD_SOLID_LAYER_NAMES_H
#define ABUT_LOAD_SOLID_LAYER_NAMES_H

#include "load/model.h"

// Whether the layer, or any group that contains it, has exactly this name.
bool ab_layer_or_group_is_named(const model_layer *layer, const char *name);

// Distinct names in quotes, between commas. The size leaves room in a message for the path and the
// cause. A zeroed list is empty.
typedef struct name_list {
    char text[200];
    bool is_cut; // Some names did not fit, and the text ends by saying so.
} name_list;

void ab_add_to_name_list(name_list *list, const char *name);

// Returns words that list the level's layers, or say that it has none.
name_list ab_list_layers(const model_level *level);

// Fails the load if `solid_layers` names a layer that the level does not have.
void ab_check_chosen_layers(load_state *load, const model_level *level);

#endif
