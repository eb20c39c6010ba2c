// Moving a body through a map.
#ifndef ABUT_TILES_SLIDE_H
#define ABUT_TILES_SLIDE_H

#include "narrow/slide.h"

#include <abut/tiles.h>

typedef struct ab_map_move {
    ab_slide_end end;
    bool stuck;
    abut_vec position;
} ab_map_move;

// Frees a good shape that has area, if need be, and then moves it as ab_slide() does.
ab_map_move ab_move_in_map(const abut_map *map, const abut_shape *shape, const abut_pose *pose,
                           abut_vec delta, abut_filter filter, ab_hit_listener listen,
                           void *context);

#endif
