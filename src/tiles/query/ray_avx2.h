// The quick route for short, slanted rays on processors with AVX2. See ray.c for the other routes.
#ifndef ABUT_TILES_QUERY_RAY_AVX2_H
#define ABUT_TILES_QUERY_RAY_AVX2_H

#include "base/simd/widths.h"
#include "tiles/query/quick_ray.h"

#if AB_HAS_X86
// These answer abut_map_ray() and abut_map_ray_any() for any arguments. They pass the ray on to
// ray_by_rows.h when they are unsure.
abut_map_hit ab_ray_avx2(AB_RAY_PARAMETERS);
abut_verdict ab_ray_any_avx2(AB_RAY_PARAMETERS);
#endif

#endif
