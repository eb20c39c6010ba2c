// Moving a body through a map alone.
#include "tiles/map_solids.h"
#include "tiles/slide.h"

#include <abut/mover.h>

typedef struct hit_log {
    const abut_map *map;
    const abut_move_desc *desc;
    uint32_t count, dropped;
} hit_log;

static ab_reaction log_hit(void *context, const ab_strike *strike, abut_vec at, double time) {
    hit_log *log = context;
    abut_response response = log->desc->response;
    if (log->count < log->desc->hit_capacity) {
        log->desc->hits[log->count++] = (abut_move_hit){
            .t = time,
            .position = at,
            .normal = strike->impact.normal,
            .point = strike->point,
            .tile = ab_tile_ref(log->map, &strike->source, strike->point, strike->impact.normal),
            .response = response};
    } else {
        log->dropped++;
    }
    if (response == ABUT_SLIDE) {
        return AB_SLIDE;
    }
    return response == ABUT_STOP ? AB_STOP : AB_BOUNCE;
}

static abut_status check_move(const abut_map *map, const abut_shape *shape, const abut_pose *pose,
                              abut_vec delta, const abut_move_desc *desc) {
    abut_status status = first_failure(check_posed(shape, pose), check_vec(delta));
    if (status != ABUT_OK) {
        return status;
    }
    if (!map || (unsigned)desc->response > ABUT_BOUNCE || (desc->hit_capacity > 0 && !desc->hits)) {
        return ABUT_BAD_ARGUMENT;
    }
    return shape_has_area(shape) ? ABUT_OK : ABUT_NO_AREA;
}

abut_move_result abut_map_move(const abut_map *map, const abut_shape *shape, abut_pose pose,
                               abut_vec delta, const abut_move_desc *desc) {
    static const abut_move_desc defaults = {.response = ABUT_SLIDE};
    hit_log log = {.map = map, .desc = desc ? desc : &defaults};
    ab_map_move move = {.end.status = check_move(map, shape, &pose, delta, log.desc)};
    if (move.end.status == ABUT_OK) {
        move = ab_move_in_map(map, shape, &pose, delta, log.desc->filter, log_hit, &log);
    }
    if (move.end.status != ABUT_OK) {
        return (abut_move_result){.status = move.end.status, .position = pose.at};
    }
    return (abut_move_result){.stuck = move.stuck,
                              .cut_short = move.end.cut_short,
                              .position = move.position,
                              .deflected = move.end.deflected,
                              .hit_count = log.count,
                              .hits_dropped = log.dropped};
}
