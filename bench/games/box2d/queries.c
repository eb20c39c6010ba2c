// Rays, casts and areas in Box2D's bare tree, which holds tight boxes and is fully rebuilt.
#include "static_world.h"

// The tree numbers the bodies first, and then the walls.
typedef struct targets {
    b2DynamicTree tree;
    b2Circle *circles;
    size_t circle_count;
    walls map;

    // The state of the current query.
    float nearest;
    size_t call;
    b2AABB core; // The area, without its radius.
    float radius;
    answers *found;
} targets;

static void *prepare(const game_scene *data) {
    targets *self = allocate(1, sizeof *self);
    self->tree = b2DynamicTree_Create();
    self->circles = allocate(data->body_count, sizeof(b2Circle));
    self->circle_count = data->body_count;
    self->map = walls_of(&data->map);
    self->radius = (float)data->shape.radius;
    for (size_t i = 0; i < data->body_count; i++) {
        self->circles[i] = (b2Circle){to_box2d(data->positions[i]), (float)data->radii[i]};
        b2AABB bounds = b2ComputeCircleAABB(&self->circles[i], b2Transform_identity);
        b2DynamicTree_CreateProxy(&self->tree, bounds, 1, i);
    }
    for (size_t i = 0; i < self->map.count; i++) {
        b2AABB bounds = b2ComputeSegmentAABB(&self->map.items[i].segment, b2Transform_identity);
        b2DynamicTree_CreateProxy(&self->tree, bounds, 1, data->body_count + i);
    }
    b2DynamicTree_Rebuild(&self->tree, true);
    return self;
}

static void release(void *state) {
    targets *self = state;
    b2DynamicTree_Destroy(&self->tree);
    free(self->circles);
    free(self->map.items);
    free(self);
}

static const b2Segment *segment_of(const targets *self, uint64_t target) {
    return &self->map.items[target - self->circle_count].segment;
}

static float keep_nearest(targets *self, b2CastOutput hit) {
    self->nearest = hit.hit ? hit.fraction : self->nearest;
    return self->nearest;
}

static float clip_ray(const b2RayCastInput *input, int proxy, uint64_t target, void *context) {
    (void)proxy;
    targets *self = context;
    return keep_nearest(self, target < self->circle_count
                                  ? b2RayCastCircle(input, &self->circles[target])
                                  : b2RayCastSegment(input, segment_of(self, target), false));
}

static float clip_cast(const b2ShapeCastInput *input, int proxy, uint64_t target, void *context) {
    (void)proxy;
    targets *self = context;
    return keep_nearest(self, target < self->circle_count
                                  ? b2ShapeCastCircle(input, &self->circles[target])
                                  : b2ShapeCastSegment(input, segment_of(self, target)));
}

static void cast(void *state, const game_scene *data, size_t first, size_t end, game_output *out) {
    targets *self = state;
    b2ShapeCastInput circle = {.proxy = {.count = 1, .radius = self->radius}, .maxFraction = 1};
    for (size_t i = first; i < end; i++) {
        b2RayCastInput path = {to_box2d(data->calls[i].from), to_box2d(data->calls[i].delta), 1};
        self->nearest = 1;
        if (self->radius > 0) {
            circle.proxy.points[0] = path.origin;
            circle.translation = path.translation;
            b2DynamicTree_ShapeCast(&self->tree, &circle, 1, clip_cast, self);
        } else {
            b2DynamicTree_RayCast(&self->tree, &path, 1, clip_ray, self);
        }
        out->fractions[i] = self->nearest;
    }
}

// The exact test is written out, which is quicker than Box2D's general distance.
static bool test_body(int proxy, uint64_t body, void *context) {
    (void)proxy;
    targets *self = context;
    b2Circle circle = self->circles[body];
    b2Vec2 closest = b2Clamp(circle.center, self->core.lowerBound, self->core.upperBound);
    float reach = circle.radius + self->radius;
    answers_add_if_positive(self->found, self->call, body,
                            reach * reach - b2DistanceSquared(closest, circle.center));
    return true;
}

static void list(void *state, const game_scene *data, size_t first, size_t end, game_output *out) {
    targets *self = state;
    b2Vec2 half = to_box2d(data->shape.half),
           reach = {half.x + self->radius, half.y + self->radius};
    self->found = &out->bodies;
    for (self->call = first; self->call < end; self->call++) {
        b2Vec2 at = to_box2d(data->calls[self->call].from);
        self->core = (b2AABB){b2Sub(at, half), b2Add(at, half)};
        b2DynamicTree_Query(&self->tree, (b2AABB){b2Sub(at, reach), b2Add(at, reach)}, 1, test_body,
                            self);
    }
}

const game_impl game_box2d_cast = {prepare, cast, release, NULL};
const game_impl game_box2d_area = {prepare, list, release, NULL};
