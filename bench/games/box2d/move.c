// Box2D's capsule mover: collide, solve the planes and cast, until a cast is clear.
#include "static_world.h"

#include <float.h>

enum { MOST_PLANES = 8, MOST_PASSES = 5 };

// Box2D's mover rests this deep in a surface. Its capsule is made larger by as much, so that it is
// at rest in a recorded position that is flush, and needs no extra pass there.
static const float SLOP = 0.005F;

typedef struct planes {
    b2CollisionPlane items[MOST_PLANES];
    int count;
} planes;

static bool keep_plane(b2ShapeId shape, const b2PlaneResult *found, void *context) {
    (void)shape;
    planes *list = context;
    list->items[list->count++] =
        (b2CollisionPlane){.plane = found->plane, .pushLimit = FLT_MAX, .clipVelocity = true};
    return list->count < MOST_PLANES;
}

// Returns where the capsule ends, and leaves the planes of its last pass in `touched`.
static b2Vec2 slide(b2WorldId world, b2Vec2 half, b2Vec2 at, b2Vec2 delta, planes *touched) {
    int first_row_below = (int)(at.y + half.y + 1 - 2 * SLOP);
    b2QueryFilter filter = {1, first_row_below < 64 ? UINT64_MAX << first_row_below | 1 : 1};
    b2Vec2 goal = b2Add(at, delta), axis = {0, half.y - half.x};
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        b2Capsule capsule = {b2Sub(at, axis), b2Add(at, axis), half.x + SLOP};
        touched->count = 0;
        b2World_CollideMover(world, &capsule, filter, keep_plane, touched);
        b2Vec2 allowed = b2SolvePlanes(b2Sub(goal, at), touched->items, touched->count).translation;
        float fraction = b2World_CastMover(world, &capsule, allowed, filter);
        at = b2MulAdd(at, fraction, allowed);
        if (fraction == 1) {
            break;
        }
    }
    return at;
}

static void run(void *state, const game_scene *data, size_t first, size_t end, game_output *out) {
    const float ground_normal_y = -0.69F; // Slopes up to 46 degrees.
    rounded_box shape = data->shape;
    b2Vec2 half = to_box2d((abut_vec){shape.half.x + shape.radius, shape.half.y + shape.radius});
    for (size_t i = first; i < end; i++) {
        planes touched;
        b2Vec2 from = to_box2d(data->calls[i].from), delta = to_box2d(data->calls[i].delta);
        out->positions[i] = from_box2d(slide(*(b2WorldId *)state, half, from, delta, &touched));
        out->steps[i] = from_box2d(b2ClipVector(delta, touched.items, touched.count));
        out->on_ground[i] = false;
        for (int k = 0; k < touched.count; k++) {
            out->on_ground[i] |= touched.items[k].plane.normal.y < ground_normal_y;
        }
    }
}

static void *prepare(const game_scene *data) {
    b2WorldId *world = allocate(1, sizeof *world);
    *world = static_world_of(data);
    return world;
}

static void release(void *state) {
    b2DestroyWorld(*(b2WorldId *)state);
    free(state);
}

const game_impl game_box2d_move = {prepare, run, release, NULL};
