// The map of a request, and its layers by the names that they have in the file.
#ifndef CLI_QUERY_LAYERS_H
#define CLI_QUERY_LAYERS_H

#include "cli/query/operation.h"

// The tile layer that the request's `layer` names, or else the first. Refuses if there is no map.
bool request_layer(const request *asked, abut_layer *layer);

// For a layer of the request's map.
const char *layer_name(const request *asked, abut_layer layer);

#endif
