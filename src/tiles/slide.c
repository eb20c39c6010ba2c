#include "tiles/slide.h"

#include "tiles/box_slide.h"
#include "tiles/map_solids.h"

static AB_NOINLINE abut_vec slide_among_tiles(const abut_map *map, const abut_shape *shape,
                                              const abut_pose *pose, abut_vec delta,
                                              uint32_t ignore) {
    ab_map_solids view;
    ab_map_solids_begin(&view, map, &(abut_map_query){.filter.ignore = ignore});
    ab_posed body = ab_pose_shape(shape, pose);
    return ab_free_and_slide(&body, delta, &view.solids);
}

abut_vec ab_slide_in_map(const abut_map *map, const abut_shape *shape, const abut_pose *pose,
                         abut_vec delta, uint32_t ignore) {
    abut_bounds swept = bounds_swept(shape_loose_bounds(shape, pose), delta);
    if (!is_plain_box(shape, pose)) {
        return ab_map_is_clear(map, swept) ? vec_add(pose->at, delta)
                                           : slide_among_tiles(map, shape, pose, delta, ignore);
    }
    ab_box_move move;
    return ab_slide_box(map, &(ab_box){shape->core, ignore, AB_SLIDE}, pose->at, delta, &move)
               ? move.at
               : slide_among_tiles(map, shape, pose, delta, ignore);
}
