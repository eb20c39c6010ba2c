// The portable quick route for rays. See ray.c for the other routes.
#ifndef ABUT_TILES_QUERY_RAY_BY_ROWS_H
#define ABUT_TILES_QUERY_RAY_BY_ROWS_H

#include "tiles/query/quick_ray.h"

// These answer abut_map_ray() and abut_map_ray_any() for any arguments. They call the slower routes
// themselves when they are unsure.
abut_map_hit ab_ray_by_rows(AB_RAY_PARAMETERS);
abut_verdict ab_ray_any_by_rows(AB_RAY_PARAMETERS);

#endif
