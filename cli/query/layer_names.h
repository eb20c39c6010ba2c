// Converts between the map's layer numbers and the names that the layers have in the level's file.
#ifndef CLI_QUERY_LAYER_NAMES_H
#define CLI_QUERY_LAYER_NAMES_H

#include "cli/query/operation.h"

// Finds the layer that the request's "layer" names, or else the first tile layer. Refuses the
// request if there is no map or no such layer.
bool request_layer(const request *asked, abut_layer *layer);

// Returns the name of a layer of the request's map, or "" if it has none.
const char *layer_name(const request *asked, abut_layer layer);

#endif
