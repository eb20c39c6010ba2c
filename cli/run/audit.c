// Each piece of each tile near a body becomes a shape of its own, and is tested against the body.
// So no hidden face, merged edge or bitset has a say.
#include "cli/run/audit.h"

#include "cli/report.h"

typedef struct suspect {
    const abut_shape *shape;
    abut_pose pose;
    abut_verdict verdict;
} suspect;

static bool test_piece(void *context, const abut_map_piece *wall) {
    suspect *body = context;
    if (!wall->solid || wall->faces_off) {
        return true;
    }
    abut_shape_desc desc = {.radius = wall->piece.radius};
    abut_shape solid = abut_hull(wall->piece.vertices, wall->piece.count, &desc, NULL);
    body->verdict = abut_overlap(body->shape, body->pose, &solid, abut_at(0, 0));
    abut_shape_release(&solid);
    return body->verdict.status == ABUT_OK && !body->verdict.hit;
}

static abut_verdict is_inside_wall(const arena *where, const abut_shape *shape, abut_pose pose) {
    abut_bounds box = abut_shape_bounds(shape, pose);
    abut_bounds fence = where->bounds;
    if (box.min.x < fence.min.x || box.min.y < fence.min.y || box.max.x > fence.max.x ||
        box.max.y > fence.max.y) {
        return (abut_verdict){.hit = true};
    }
    double margin = arena_unit(where) / 2;
    abut_bounds near = {{box.min.x - margin, box.min.y - margin},
                        {box.max.x + margin, box.max.y + margin}};
    suspect body = {.shape = shape, .pose = pose};
    abut_status status = abut_map_pieces(where->map, near, NULL, test_piece, &body);
    return status == ABUT_OK ? body.verdict : (abut_verdict){.status = status};
}

bool count_inside_walls(const crowd *bodies, size_t *count) {
    *count = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        abut_verdict verdict =
            is_inside_wall(bodies->where, bodies->members[i].shape, crowd_pose(bodies, i));
        if (!succeeded(verdict.status, "check a body against the walls", NULL)) {
            return false;
        }
        *count += verdict.hit;
    }
    return true;
}
