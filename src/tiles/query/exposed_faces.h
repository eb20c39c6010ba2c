// The stretches of a solid's edges that no other solid covers.
#ifndef ABUT_TILES_QUERY_EXPOSED_FACES_H
#define ABUT_TILES_QUERY_EXPOSED_FACES_H

#include "tiles/query/map_solids.h"

// A visitor returns false if memory ran out.
typedef bool (*ab_face_visitor)(void *context, const abut_face *face);

// Returns false if memory ran out.
bool ab_exposed_faces(const ab_map_solids *view, const ab_solid *solid, ab_face_visitor visit,
                      void *context);

#endif
