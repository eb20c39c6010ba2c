// Reading tilesets, whether they are embedded in a map or stored in files of their own.
#ifndef ABUT_LOAD_TILED_READ_TILESETS_H
#define ABUT_LOAD_TILED_READ_TILESETS_H

#include "load/tiled/tileset.h"

// Reads the tilesets of `owner`, a map or a template. The result is empty on failure.
tiled_tilesets ab_tiled_read_tilesets(load_state *load, const doc_node *owner);

#endif
