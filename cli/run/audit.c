// Each piece of each tile near a body becomes a shape of its own, and is tested against the body.
// So no hidden face, merged edge or bitset has a say.
#include "cli/run/audit.h"

#include "cli/plane.h"
#include "cli/report.h"

typedef struct suspect {
    const abut_shape *shape;
    abut_pose pose;
    abut_verdict verdict;
} suspect;

static bool is_clear_of(suspect *body, const abut_vec *vertices, size_t count, double radius) {
    abut_shape solid = abut_hull(vertices, count, &(abut_shape_desc){.radius = radius}, NULL);
    body->verdict = abut_overlap(body->shape, body->pose, &solid, abut_at(0, 0));
    abut_shape_release(&solid);
    return body->verdict.status == ABUT_OK && !body->verdict.hit;
}

static bool test_piece(void *context, const abut_map_piece *wall) {
    return !wall->solid || wall->faces_off ||
           is_clear_of(context, wall->piece.vertices, wall->piece.count, wall->piece.radius);
}

// A body's bounds are rounded, and may pass an edge that it only touches. So what lies beyond
// each edge is made a wall, and judged as the others are.
static abut_verdict is_past_fence(abut_bounds fence, const abut_shape *shape, abut_pose pose) {
    abut_bounds box = abut_shape_bounds(shape, pose);
    abut_bounds far = grown(box, box.max.x - box.min.x + box.max.y - box.min.y);
    const abut_bounds walls[] = {{far.min, {fence.min.x, far.max.y}},
                                 {far.min, {far.max.x, fence.min.y}},
                                 {{fence.max.x, far.min.y}, far.max},
                                 {{far.min.x, fence.max.y}, far.max}};
    suspect body = {.shape = shape, .pose = pose};
    for (size_t i = 0; i < sizeof walls / sizeof *walls; i++) {
        abut_vec min = walls[i].min, max = walls[i].max;
        const abut_vec corners[] = {min, {max.x, min.y}, max, {min.x, max.y}};
        if (min.x < max.x && min.y < max.y && !is_clear_of(&body, corners, 4, 0)) {
            break;
        }
    }
    return body.verdict;
}

static abut_verdict is_inside_wall(const arena *where, const abut_shape *shape, abut_pose pose) {
    abut_verdict outside = is_past_fence(where->bounds, shape, pose);
    if (outside.status != ABUT_OK || outside.hit) {
        return outside;
    }
    abut_bounds box = abut_shape_bounds(shape, pose);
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
