// Joining each vertex to the vertices and edges of other outlines that are within the tolerance.
#ifndef ABUT_LOAD_WELD_JOIN_VERTICES_H
#define ABUT_LOAD_WELD_JOIN_VERTICES_H

#include "load/weld/snap_coordinates.h"

// Joins the outlines whose vertices are those from `first` up to, but not including, `end`. If
// `map` is not null, the outlines are joined to the faces of its solids too.
void ab_join_vertices(welder *weld, uint32_t first, uint32_t end, const abut_map *map);

#endif
