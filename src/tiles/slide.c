#include "tiles/slide.h"

#include "tiles/map_solids.h"
#include "tiles/scan.h"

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
    return ab_map_is_clear(map, bounds_swept(shape_loose_bounds(shape, pose), delta))
               ? vec_add(pose->at, delta)
               : slide_among_tiles(map, shape, pose, delta, ignore);
}
