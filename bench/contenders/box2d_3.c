// Box2D 3, through its bare collision functions and its dynamic tree.
#include "cave_faces.h"
#include "contender.h"
#include "face_slide.h"
#include "map_jobs.h"
#include "pair_cache.h"

#include <box2d/collision.h>
#include <box2d/math_functions.h>

typedef struct shapes {
    b2Polygon *polygons; // This and the next three have one item for each outline.
    b2Circle *circles;
    b2Capsule *capsules;
    b2ShapeProxy *proxies;
    b2Transform *poses; // One for each body.
} shapes;

static b2Vec2 vec_of(abut_vec v) { return (b2Vec2){(float)v.x, (float)v.y}; }

// Converts a capsule to a rounded polygon once. b2CollidePolygonAndCapsule would do so on every
// call.
static b2Polygon polygon_of(b2Capsule capsule) {
    b2Vec2 normal = b2RightPerp(b2Normalize(b2Sub(capsule.center2, capsule.center1)));
    return (b2Polygon){.vertices = {capsule.center1, capsule.center2},
                       .normals = {normal, b2Neg(normal)},
                       .radius = capsule.radius,
                       .count = 2};
}

static void *prepare_shapes(const scene *data) {
    shapes *self = allocate(1, sizeof *self);
    self->polygons = allocate(data->outline_count, sizeof(b2Polygon));
    self->circles = allocate(data->outline_count, sizeof(b2Circle));
    self->capsules = allocate(data->outline_count, sizeof(b2Capsule));
    self->proxies = allocate(data->outline_count, sizeof(b2ShapeProxy));
    self->poses = allocate(data->body_count, sizeof(b2Transform));
    for (size_t i = 0; i < data->outline_count; i++) {
        const outline *shape = &data->outlines[i];
        if (shape->corner_count == 0) {
            self->circles[i].radius = (float)shape->size / 2;
            continue;
        }
        b2Vec2 corners[MAX_CORNERS];
        for (size_t k = 0; k < shape->corner_count; k++) {
            corners[k] = vec_of(shape->corners[k]);
        }
        if (shape->corner_count == 2) {
            self->capsules[i] = (b2Capsule){corners[0], corners[1], (float)shape->radius};
            self->polygons[i] = polygon_of(self->capsules[i]);
            continue;
        }
        self->proxies[i] = b2MakeProxy(corners, (int)shape->corner_count, 0);
        b2Hull hull = b2ComputeHull(corners, (int)shape->corner_count);
        self->polygons[i] = b2MakePolygon(&hull, 0);
    }
    for (size_t i = 0; i < data->body_count; i++) {
        b2Rot turn = {(float)data->turns[i].x, (float)data->turns[i].y};
        self->poses[i] = (b2Transform){vec_of(data->positions[i]), turn};
    }
    return self;
}

static void release_shapes(void *state) {
    shapes *self = state;
    free(self->polygons);
    free(self->circles);
    free(self->capsules);
    free(self->proxies);
    free(self->poses);
    free(self);
}

// Both points can be read, because a manifold's unused points are zero.
static float depth_of(const b2Manifold *manifold) {
    return -b2MinFloat(manifold->points[0].separation, manifold->points[1].separation);
}

static inline float polygon_depth(const shapes *self, const scene *data, size_t a) {
    b2Manifold manifold =
        b2CollidePolygons(&self->polygons[data->outline_of[a]], self->poses[a],
                          &self->polygons[data->outline_of[a + 1]], self->poses[a + 1]);
    return depth_of(&manifold);
}

static void run_contact(void *state, const scene *data, answers *found) {
    for (size_t a = 0; a < data->body_count; a += 2) {
        answers_add_if_positive(found, a, a + 1, polygon_depth(state, data, a));
    }
}

// Box2D has a function for each pair of kinds, which takes the shape with more corners first. The
// switch is on the two counts of corners, as the digits of one number.
static b2Manifold collide_simple(const shapes *self, const scene *data, size_t first) {
    bool swap = self->polygons[data->outline_of[first]].count <
                self->polygons[data->outline_of[first + 1]].count;
    uint32_t a = data->outline_of[first + swap], b = data->outline_of[first + !swap];
    b2Transform pose_a = self->poses[first + swap], pose_b = self->poses[first + !swap];
    switch (10 * self->polygons[a].count + self->polygons[b].count) {
    case 0:
        return b2CollideCircles(&self->circles[a], pose_a, &self->circles[b], pose_b);
    case 20:
        return b2CollideCapsuleAndCircle(&self->capsules[a], pose_a, &self->circles[b], pose_b);
    case 22:
        return b2CollideCapsules(&self->capsules[a], pose_a, &self->capsules[b], pose_b);
    case 40:
        return b2CollidePolygonAndCircle(&self->polygons[a], pose_a, &self->circles[b], pose_b);
    default:
        return b2CollidePolygons(&self->polygons[a], pose_a, &self->polygons[b], pose_b);
    }
}

static void run_contact_simple(void *state, const scene *data, answers *found) {
    for (size_t a = 0; a < data->body_count; a += 2) {
        b2Manifold manifold = collide_simple(state, data, a);
        answers_add_if_positive(found, a, a + 1, depth_of(&manifold));
    }
}

static float distance_of(const shapes *self, const scene *data, size_t a) {
    b2DistanceInput input = {self->proxies[data->outline_of[a]],
                             self->proxies[data->outline_of[a + 1]], self->poses[a],
                             self->poses[a + 1], false};
    b2SimplexCache cache = {0};
    return b2ShapeDistance(&input, &cache, NULL, 0).distance;
}

// This calls b2CollidePolygons, which measured faster than Box2D's GJK.
static void run_overlap(void *state, const scene *data, answers *found) {
    for (size_t a = 0; a < data->body_count; a += 2) {
        answers_add_if_positive(found, a, a + 1,
                                circles_meet(data, a) ? polygon_depth(state, data, a) : 0);
    }
}

static void run_distance(void *state, const scene *data, answers *found) {
    for (size_t a = 0; a < data->body_count; a += 2) {
        answers_add_if_positive(found, a, a + 1, distance_of(state, data, a));
    }
}

static void run_cast(void *state, const scene *data, answers *found) {
    const shapes *self = state;
    for (size_t a = 0; a < data->body_count; a += 2) {
        b2ShapeCastPairInput input = {.proxyA = self->proxies[data->outline_of[a + 1]],
                                      .proxyB = self->proxies[data->outline_of[a]],
                                      .transformA = self->poses[a + 1],
                                      .transformB = self->poses[a],
                                      .translationB = vec_of(data->casts[a / 2]),
                                      .maxFraction = 1};
        b2CastOutput hit = b2ShapeCast(&input);
        answers_add_if_positive(found, a, a + 1, (float)hit.hit * (1 - hit.fraction));
    }
}

static void run_turning_cast(void *state, const scene *data, answers *found) {
    const shapes *self = state;
    for (size_t a = 0; a < data->body_count; a += 2) {
        b2Transform from = self->poses[a], still = self->poses[a + 1];
        b2Vec2 last_turn = vec_of(data->last_turns[a / 2]);
        b2TOIInput input = {.proxyA = self->proxies[data->outline_of[a + 1]],
                            .proxyB = self->proxies[data->outline_of[a]],
                            .sweepA = {.c1 = still.p, .c2 = still.p, .q1 = still.q, .q2 = still.q},
                            .sweepB = {.c1 = from.p,
                                       .c2 = b2Add(from.p, vec_of(data->casts[a / 2])),
                                       .q1 = from.q,
                                       .q2 = {last_turn.x, last_turn.y}},
                            .maxFraction = 1};
        answers_add_if_positive(found, a, a + 1, 1 - b2TimeOfImpact(&input).fraction);
    }
}

typedef struct crowd {
    shapes *bodies;
    pair_cache pairs;
    b2DynamicTree tree;
    int *proxies;
} crowd;

static b2AABB aabb_of(box b) { return (b2AABB){{b.left, b.top}, {b.right, b.bottom}}; }

static bool add_found_pair(int proxy, uint64_t body, void *pairs) {
    (void)proxy;
    pair_cache_add(pairs, (uint32_t)body);
    return true;
}

static void query_escapees(crowd *self) {
    pair_cache *pairs = &self->pairs;
    for (size_t i = 0; i < pairs->escapee_count; i++) {
        pairs->querying = pairs->escapees[i];
        b2DynamicTree_Query(&self->tree, aabb_of(pairs->fat[pairs->querying]), 1, add_found_pair,
                            pairs);
    }
}

static void *prepare_crowd(const scene *data) {
    crowd *self = allocate(1, sizeof *self);
    self->bodies = prepare_shapes(data);
    self->pairs = pair_cache_create(data);
    self->tree = b2DynamicTree_Create();
    self->proxies = allocate(data->body_count, sizeof(int));
    for (size_t i = 0; i < data->body_count; i++) {
        self->proxies[i] =
            b2DynamicTree_CreateProxy(&self->tree, aabb_of(self->pairs.fat[i]), 1, i);
    }
    b2DynamicTree_Rebuild(&self->tree, true);
    query_escapees(self);
    return self;
}

static void release_crowd(void *state) {
    crowd *self = state;
    release_shapes(self->bodies);
    pair_cache_release(&self->pairs);
    b2DynamicTree_Destroy(&self->tree);
    free(self->proxies);
    free(self);
}

// Enlarges the proxies and then rebuilds what changed, as Box2D's own world does. That is faster
// than b2DynamicTree_MoveProxy.
static void update_tree(crowd *self) {
    const pair_cache *pairs = &self->pairs;
    for (size_t i = 0; i < pairs->escapee_count; i++) {
        uint32_t body = pairs->escapees[i];
        b2DynamicTree_EnlargeProxy(&self->tree, self->proxies[body], aabb_of(pairs->fat[body]));
    }
    b2DynamicTree_Rebuild(&self->tree, false);
}

static b2Manifold collide(const shapes *bodies, const scene *data, body_pair pair, size_t circles) {
    uint32_t a = data->outline_of[pair.a], b = data->outline_of[pair.b];
    b2Transform pose_a = {vec_of(data->positions[pair.a]), bodies->poses[pair.a].q};
    b2Transform pose_b = {vec_of(data->positions[pair.b]), bodies->poses[pair.b].q};
    switch (circles) {
    case 0:
        return b2CollidePolygons(&bodies->polygons[a], pose_a, &bodies->polygons[b], pose_b);
    case 1:
        return b2CollidePolygonAndCircle(&bodies->polygons[a], pose_a, &bodies->circles[b], pose_b);
    default:
        return b2CollideCircles(&bodies->circles[a], pose_a, &bodies->circles[b], pose_b);
    }
}

static void run_pairs(void *state, const scene *data, answers *found) {
    crowd *self = state;
    pair_cache_move(&self->pairs, data);
    update_tree(self);
    query_escapees(self);
    pair_cache_narrow(&self->pairs);
    for (size_t circles = 0; circles < 3; circles++) {
        pair_list close = self->pairs.close[circles];
        for (size_t i = 0; i < close.count; i++) {
            b2Manifold manifold = collide(self->bodies, data, close.items[i], circles);
            answers_add_if_positive(found, close.items[i].a, close.items[i].b, depth_of(&manifold));
        }
    }
}

static void collect_pairs(void *state, answers *found) {
    pair_cache_collect(&((crowd *)state)->pairs, found);
}

// Everything that a ray needs to know of a body, in one place. The polygon is already turned.
typedef struct target {
    b2Vec2 at;
    b2Circle circle; // Its radius is 0 if the body is a polygon.
    b2Polygon polygon;
} target;

typedef struct target_tree {
    target *targets;
    b2DynamicTree tree;
    float nearest; // The fraction of the current ray at its nearest hit so far.
} target_tree;

static void *prepare_targets(const scene *data) {
    target_tree *self = allocate(1, sizeof *self);
    shapes *bodies = prepare_shapes(data);
    self->targets = allocate(data->body_count, sizeof(target));
    self->tree = b2DynamicTree_Create();
    for (size_t i = 0; i < data->body_count; i++) {
        b2Transform pose = bodies->poses[i];
        const b2Polygon *polygon = &bodies->polygons[data->outline_of[i]];
        b2Circle circle = bodies->circles[data->outline_of[i]];
        self->targets[i] =
            (target){pose.p, circle, b2TransformPolygon((b2Transform){.q = pose.q}, polygon)};
        b2AABB tight = circle.radius > 0 ? b2ComputeCircleAABB(&circle, pose)
                                         : b2ComputePolygonAABB(polygon, pose);
        b2DynamicTree_CreateProxy(&self->tree, tight, 1, i);
    }
    b2DynamicTree_Rebuild(&self->tree, true);
    release_shapes(bodies);
    return self;
}

static void release_targets(void *state) {
    target_tree *self = state;
    b2DynamicTree_Destroy(&self->tree);
    free(self->targets);
    free(self);
}

static float hit_target(const b2RayCastInput *input, int proxy, uint64_t body, void *context) {
    (void)proxy;
    target_tree *self = context;
    const target *one = &self->targets[body];
    b2RayCastInput local = {b2Sub(input->origin, one->at), input->translation, input->maxFraction};
    b2CastOutput hit = one->circle.radius > 0 ? b2RayCastCircle(&local, &one->circle)
                                              : b2RayCastPolygon(&local, &one->polygon);
    self->nearest = hit.hit ? hit.fraction : self->nearest;
    return self->nearest;
}

static void run_rays(void *state, const scene *data, answers *found) {
    target_tree *self = state;
    for (size_t i = 0; i < data->ray_count; i++) {
        self->nearest = 1;
        b2RayCastInput input = {vec_of(data->rays[i].from), vec_of(data->rays[i].delta), 1};
        b2DynamicTree_RayCast(&self->tree, &input, 1, hit_target, self);
        answers_add_if_positive(found, i, i, 1 - self->nearest);
    }
}

typedef struct face_tree {
    faces walls;
    b2DynamicTree tree;
    const ray *path; // The ray that is being cast.
    float nearest;
    near_faces near; // The faces near the walker that is being moved.
} face_tree;

static void *build_map(const cave_scene *cave, bool optimize) {
    face_tree *self = allocate(1, sizeof *self);
    self->walls = faces_of(cave);
    self->tree = b2DynamicTree_Create();
    for (size_t i = 0; i < self->walls.count; i++) {
        b2DynamicTree_CreateProxy(&self->tree, aabb_of(self->walls.items[i]), 1, i);
    }
    if (optimize) {
        b2DynamicTree_Rebuild(&self->tree, true);
    }
    return self;
}

static float clip_ray(const b2RayCastInput *input, int proxy, uint64_t face, void *context) {
    (void)proxy;
    face_tree *self = context;
    self->nearest = face_hit(&self->walls.items[face], self->path, input->maxFraction);
    return self->nearest;
}

static void cast_rays(void *map, const cave_scene *cave, size_t first, size_t end, answers *found) {
    face_tree *self = map;
    for (size_t i = first; i < end; i++) {
        self->path = &cave->rays[i];
        self->nearest = 1;
        b2RayCastInput input = {vec_of(self->path->from), vec_of(self->path->delta), 1};
        b2DynamicTree_RayCast(&self->tree, &input, 1, clip_ray, self);
        answers_add_if_positive(found, i, i, 1 - self->nearest);
    }
}

static bool add_found_face(int proxy, uint64_t face, void *context) {
    (void)proxy;
    face_tree *self = context;
    near_faces_add(&self->near, &self->walls.items[face]);
    return true;
}

static void move_boxes(void *map, const cave_scene *cave, abut_vec *positions) {
    face_tree *self = map;
    for (size_t i = 0; i < cave->walker_count; i++) {
        near_faces_begin(&self->near, positions[i], cave->strides[i]);
        b2DynamicTree_Query(&self->tree, aabb_of(self->near.swept), 1, add_found_face, self);
        positions[i] = near_faces_slide(&self->near, positions[i], cave->strides[i]);
    }
}

static void destroy_map(void *map) {
    face_tree *self = map;
    b2DynamicTree_Destroy(&self->tree);
    free(self->walls.items);
    free(self);
}

static void *prepare_cave(const scene *data) {
    static const map_library library = {build_map, cast_rays, move_boxes, destroy_map};
    return prepare_map(&library, data);
}

const contender box2d_3_contender = {
    .slop = 0.005, // Box2D's linear slop.
    .cast_skin = 0.005,
    .jobs =
        {
            [JOB_CONTACT] = {prepare_shapes, run_contact, release_shapes, NULL},
            [JOB_CONTACT_SIMPLE] = {prepare_shapes, run_contact_simple, release_shapes, NULL},
            [JOB_OVERLAP] = {prepare_shapes, run_overlap, release_shapes, NULL},
            [JOB_DISTANCE] = {prepare_shapes, run_distance, release_shapes, NULL},
            [JOB_CAST] = {prepare_shapes, run_cast, release_shapes, NULL},
            [JOB_TURNING_CAST] = {prepare_shapes, run_turning_cast, release_shapes, NULL},
            [JOB_PAIRS] = {prepare_crowd, run_pairs, release_crowd, collect_pairs},
            [JOB_WORLD_RAY] = {prepare_targets, run_rays, release_targets, NULL},
            [JOB_MAP_RAY] = {prepare_cave, run_map_rays, release_map, NULL},
            [JOB_MAP_BUILD] = {prepare_cave, run_map_build, release_map, collect_map_build},
            [JOB_MAP_MOVE] = {prepare_cave, run_map_moves, release_map, collect_map_moves},
        },
};
