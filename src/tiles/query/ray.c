// The public ray queries on a map. A ray goes down a chain of routes until one is sure of the
// answer:
//
//   ray_avx2.c         A short, slanted ray, on a processor with AVX2.
//   ray_by_rows.c      Any ray that misses every solid cell, or first hits a full cell cleanly.
//   ray_inside_wall.c  A ray that starts inside a full cell.
//   abut_map_cast()    The general cast of a point, which takes everything else.
//
// The first three are the "quick routes". Each must give exactly what the general cast would.
#include "tiles/query/ray_avx2.h"
#include "tiles/query/ray_by_rows.h"

abut_map_hit abut_map_ray(const abut_map *map, abut_vec from, abut_vec delta,
                          const abut_map_query *query) {
#if AB_HAS_X86
    if (simd_best() == ABUT_SIMD_AVX2) {
        return ab_ray_avx2(map, from.x, from.y, delta.x, delta.y, query);
    }
#endif
    return ab_ray_by_rows(map, from.x, from.y, delta.x, delta.y, query);
}

abut_verdict abut_map_ray_any(const abut_map *map, abut_vec from, abut_vec delta,
                              const abut_map_query *query) {
#if AB_HAS_X86
    if (simd_best() == ABUT_SIMD_AVX2) {
        return ab_ray_any_avx2(map, from.x, from.y, delta.x, delta.y, query);
    }
#endif
    return ab_ray_any_by_rows(map, from.x, from.y, delta.x, delta.y, query);
}
