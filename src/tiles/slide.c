#include "tiles/slide.h"

#include "tiles/map_solids.h"
#include "tiles/scan.h"

static AB_NOINLINE ab_map_move move_among_tiles(const abut_map *map, const abut_shape *shape,
                                                const abut_pose *pose, abut_vec delta,
                                                abut_filter filter, ab_hit_listener listen,
                                                void *context) {
    ab_map_solids view;
    ab_map_solids_begin(&view, map, &(abut_map_query){.filter = filter});
    ab_posed body = ab_pose_shape(shape, pose);
    abut_verdict stuck = ab_free_body(&body, &view.solids);
    ab_map_move move = {.end.status = stuck.status, .stuck = stuck.hit};
    if (stuck.status == ABUT_OK && !stuck.hit) {
        move.end = ab_slide(&body, delta, &view.solids, listen, context);
    }
    move.position = move.end.status == ABUT_OK ? body.pose.at : pose->at;
    return move;
}

ab_map_move ab_move_in_map(const abut_map *map, const abut_shape *shape, const abut_pose *pose,
                           abut_vec delta, abut_filter filter, ab_hit_listener listen,
                           void *context) {
    abut_bounds swept = bounds_swept(shape_loose_bounds(shape, pose), delta);
    if (!filter.sense && ab_map_is_clear(map, swept)) {
        return (ab_map_move){.end.deflected = delta, .position = vec_add(pose->at, delta)};
    }
    return move_among_tiles(map, shape, pose, delta, filter, listen, context);
}
