// Finds the exposed faces of a map's solid: the parts of its edges that no other solid covers.
#ifndef ABUT_TILES_QUERY_EXPOSED_FACES_H
#define ABUT_TILES_QUERY_EXPOSED_FACES_H

#include "tiles/query/map_solids.h"

// A visitor returns false to end the search.
typedef bool (*ab_face_visitor)(void *context, const abut_face *face);

// Visits each exposed face of `solid`, among the solids that `view` sees. Returns false if memory
// ran out or the visitor ended the search.
bool ab_exposed_faces(const ab_map_solids *view, const ab_solid *solid, ab_face_visitor visit,
                      void *context);

#endif
