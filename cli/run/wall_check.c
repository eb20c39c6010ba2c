// Each convex piece of each tile near a body becomes a shape of its own, and is tested against the
// body with abut_overlap(). So the check does not depend on the map's hidden faces, merged edges or
// bitsets.
#include "cli/run/wall_check.h"

#include "cli/report.h"
#include "cli/vector_math.h"

typedef struct checked_body {
    const abut_shape *shape;
    abut_pose pose;
    abut_verdict verdict;
} checked_body;

static bool is_clear_of(checked_body *body, const abut_vec *vertices, size_t count, double radius) {
    abut_shape solid = abut_hull(vertices, count, &(abut_shape_desc){.radius = radius}, NULL);
    body->verdict = abut_overlap(body->shape, body->pose, &solid, abut_at(0, 0));
    abut_shape_release(&solid);
    return body->verdict.status == ABUT_OK && !body->verdict.hit;
}

static bool test_piece(void *context, const abut_map_piece *wall) {
    return !wall->solid || wall->faces_off ||
           is_clear_of(context, wall->piece.vertices, wall->piece.count, wall->piece.radius);
}

// Whether a body reaches outside the arena. Comparing bounds would not do, since a body's rounded
// bounds may pass an edge that it only touches. So the space beyond each edge becomes a box, and is
// tested like any wall.
static abut_verdict is_outside_arena(abut_bounds limits, const abut_shape *shape, abut_pose pose) {
    abut_bounds box = abut_shape_bounds(shape, pose);
    abut_bounds outer = grown(box, box.max.x - box.min.x + box.max.y - box.min.y);
    const abut_bounds walls[] = {{outer.min, {limits.min.x, outer.max.y}},
                                 {outer.min, {outer.max.x, limits.min.y}},
                                 {{limits.max.x, outer.min.y}, outer.max},
                                 {{outer.min.x, limits.max.y}, outer.max}};
    checked_body body = {.shape = shape, .pose = pose};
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
    abut_verdict outside = is_outside_arena(where->bounds, shape, pose);
    if (outside.status != ABUT_OK || outside.hit) {
        return outside;
    }
    abut_bounds box = abut_shape_bounds(shape, pose);
    double margin = arena_unit(where) / 2;
    abut_bounds around = {{box.min.x - margin, box.min.y - margin},
                          {box.max.x + margin, box.max.y + margin}};
    checked_body body = {.shape = shape, .pose = pose};
    abut_status status = abut_map_pieces(where->map, around, NULL, test_piece, &body);
    return status == ABUT_OK ? body.verdict : (abut_verdict){.status = status};
}

bool count_inside_walls(const crowd *bodies, size_t *count) {
    *count = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        abut_verdict verdict =
            is_inside_wall(bodies->where, bodies->states[i].shape, crowd_pose(bodies, i));
        if (!succeeded(verdict.status, "check a body against the walls", NULL)) {
            return false;
        }
        *count += verdict.hit;
    }
    return true;
}
