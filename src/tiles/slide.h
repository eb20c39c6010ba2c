// Moving a body through a map.
#ifndef ABUT_TILES_SLIDE_H
#define ABUT_TILES_SLIDE_H

#include "narrow/slide.h"

#include <abut/tiles.h>

// Frees a good shape that has area, if need be, slides it along `delta`, and says where it ends.
abut_vec ab_slide_in_map(const abut_map *map, const abut_shape *shape, const abut_pose *pose,
                         abut_vec delta, uint32_t ignore);

#endif
