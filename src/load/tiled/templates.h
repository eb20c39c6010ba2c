// Resolving Tiled's object templates. A template is a file that holds one object. An object that
// names a template starts as a copy of that object, and overrides some of its values.
#ifndef ABUT_LOAD_TILED_TEMPLATES_H
#define ABUT_LOAD_TILED_TEMPLATES_H

#include "load/tiled/object_attributes.h"
#include "load/tiled/tileset.h"

// Reads the <object> element `node` on top of its template, if it names one. `tilesets` are those
// of the file that contains the element. A missing or cyclic template fails the load.
tiled_object ab_tiled_resolve_template(load_state *load, const doc_node *node,
                                       tiled_tilesets tilesets);

#endif
