// The quick route for a ray that starts inside a wall of full cells. Such a ray hits at time 0, and
// its normal points along the shortest push out of the wall. See ray.c for the other routes.
#ifndef ABUT_TILES_QUERY_RAY_INSIDE_WALL_H
#define ABUT_TILES_QUERY_RAY_INSIDE_WALL_H

#include "tiles/query/quick_ray.h"

// Tries to answer abut_map_ray(), whose arguments must have been checked. Returns whether `hit` is
// the answer. Returns false if the ray does not start in a full cell, or if this route is unsure.
bool ab_ray_from_inside(const abut_map *map, abut_vec from, abut_vec delta,
                        const abut_map_query *query, abut_map_hit *hit);

#endif
