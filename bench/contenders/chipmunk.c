// Chipmunk, through cpCollide and a bare spatial hash, which is faster here than its tree.
#include "cave_faces.h"
#include "contender.h"
#include "face_slide.h"
#include "map_jobs.h"
#include "pair_cache.h"

// cpCollide is declared only here. It is what a cpSpace calls, and does less than cpShapesCollide.
#include <chipmunk/chipmunk_private.h>

typedef struct shapes {
    cpBody *origin; // Shapes are posed directly, so one body serves them all.
    size_t count;
    // One shape for each outline, and then a second of each. A Chipmunk shape holds its pose, so a
    // pair that shares an outline needs two copies.
    cpShape **items;
} shapes;

static cpShape *shape_of(const outline *shape, cpBody *origin) {
    if (shape->corner_count == 0) {
        return cpCircleShapeNew(origin, shape->size / 2, cpvzero);
    }
    cpVect corners[MAX_CORNERS];
    for (size_t i = 0; i < shape->corner_count; i++) {
        corners[i] = cpv(shape->corners[i].x, shape->corners[i].y);
    }
    if (shape->corner_count == 2) {
        return cpSegmentShapeNew(origin, corners[0], corners[1], shape->radius);
    }
    return cpPolyShapeNewRaw(origin, (int)shape->corner_count, corners, 0);
}

static void pose(cpShape *shape, const scene *data, size_t body) {
    abut_vec at = data->positions[body], turn = data->turns[body];
    cpShapeUpdate(shape, cpTransformNew(turn.x, turn.y, -turn.y, turn.x, at.x, at.y));
}

static void *prepare_shapes(const scene *data) {
    shapes *self = allocate(1, sizeof *self);
    self->origin = cpBodyNewKinematic();
    self->count = 2 * data->outline_count;
    self->items = allocate(self->count, sizeof(cpShape *));
    for (size_t i = 0; i < self->count; i++) {
        self->items[i] = shape_of(&data->outlines[i % data->outline_count], self->origin);
    }
    return self;
}

static void release_shapes(void *state) {
    shapes *self = state;
    for (size_t i = 0; i < self->count; i++) {
        cpShapeFree(self->items[i]);
    }
    cpBodyFree(self->origin);
    free(self->items);
    free(self);
}

// Most bodies of a crowd are near no other, so shapes are posed only when they are needed.
static float depth_between(const shapes *self, const scene *data, size_t body_a, size_t body_b) {
    size_t first = data->outline_of[body_a], second = data->outline_of[body_b];
    cpShape *a = self->items[first];
    cpShape *b = self->items[first == second ? second + data->outline_count : second];
    pose(a, data, body_a);
    pose(b, data, body_b);
    struct cpContact contacts[CP_MAX_CONTACTS_PER_ARBITER];
    struct cpCollisionInfo info = cpCollide(a, b, 0, contacts);
    cpFloat depth = 0;
    for (int i = 0; i < info.count; i++) {
        depth = cpfmax(depth, cpvdot(cpvsub(contacts[i].r1, contacts[i].r2), info.n));
    }
    return (float)depth;
}

static void run_contact(void *state, const scene *data, answers *found) {
    const shapes *self = state;
    for (size_t a = 0; a < data->body_count; a += 2) {
        answers_add_if_positive(found, a, a + 1, depth_between(self, data, a, a + 1));
    }
}

static void run_overlap(void *state, const scene *data, answers *found) {
    for (size_t a = 0; a < data->body_count; a += 2) {
        answers_add_if_positive(found, a, a + 1,
                                circles_meet(data, a) ? depth_between(state, data, a, a + 1) : 0);
    }
}

// The index holds the addresses of the bodies' fat bounds.
typedef struct crowd {
    shapes *bodies;
    pair_cache pairs;
    cpSpatialIndex *index;
} crowd;

static cpBB bb_of(void *object) {
    const box *b = object;
    return cpBBNew(b->left, b->top, b->right, b->bottom);
}

static cpCollisionID add_found_pair(void *query_bounds, void *object, cpCollisionID id,
                                    void *context) {
    pair_cache *pairs = context;
    // The hash reports everything that shares a cell, so the bounds are tested here.
    if (cpBBIntersects(bb_of(query_bounds), bb_of(object))) {
        pair_cache_add(pairs, (uint32_t)((box *)object - pairs->fat));
    }
    return id;
}

static void query_escapees(crowd *self) {
    pair_cache *pairs = &self->pairs;
    for (size_t i = 0; i < pairs->escapee_count; i++) {
        pairs->querying = pairs->escapees[i];
        box *fat = &pairs->fat[pairs->querying];
        cpSpatialIndexQuery(self->index, fat, bb_of(fat), add_found_pair, pairs);
    }
}

// The cell size that measured fastest, both for bodies of one size and for mixed sizes.
static double cell_size_for(const scene *data) {
    double size = 6;
    for (size_t i = 0; i < data->outline_count; i++) {
        size = cpfmax(size, data->outlines[i].size / 10);
    }
    return size;
}

static void *prepare_crowd(const scene *data) {
    enum { CELLS_A_BODY = 2 };
    crowd *self = allocate(1, sizeof *self);
    self->bodies = prepare_shapes(data);
    self->pairs = pair_cache_create(data);
    self->index =
        cpSpaceHashNew(cell_size_for(data), CELLS_A_BODY * (int)data->body_count, bb_of, NULL);
    for (size_t i = 0; i < data->body_count; i++) {
        cpSpatialIndexInsert(self->index, &self->pairs.fat[i], i);
    }
    query_escapees(self);
    return self;
}

static void release_crowd(void *state) {
    crowd *self = state;
    cpSpatialIndexFree(self->index);
    pair_cache_release(&self->pairs);
    release_shapes(self->bodies);
    free(self);
}

static void run_pairs(void *state, const scene *data, answers *found) {
    crowd *self = state;
    pair_cache *pairs = &self->pairs;
    pair_cache_move(pairs, data);
    for (size_t i = 0; i < pairs->escapee_count; i++) {
        uint32_t body = pairs->escapees[i];
        cpSpatialIndexReindexObject(self->index, &pairs->fat[body], body);
    }
    query_escapees(self);
    pair_cache_narrow(pairs);
    for (size_t circles = 0; circles < 3; circles++) {
        for (size_t i = 0; i < pairs->close[circles].count; i++) {
            body_pair pair = pairs->close[circles].items[i];
            answers_add_if_positive(found, pair.a, pair.b,
                                    depth_between(self->bodies, data, pair.a, pair.b));
        }
    }
}

static void collect_pairs(void *state, answers *found) {
    pair_cache_collect(&((crowd *)state)->pairs, found);
}

// The index holds the shapes, which are posed once.
typedef struct target_index {
    shapes *bodies;
    cpSpatialIndex *index;
    cpVect from, to; // The ends of the ray that is being cast.
    cpFloat nearest;
} target_index;

static cpBB bb_of_shape(void *shape) { return ((const cpShape *)shape)->bb; }

static void *prepare_targets(const scene *data) {
    const double cell_size = 3; // The size that measured fastest.
    target_index *self = allocate(1, sizeof *self);
    self->bodies = prepare_shapes(data);
    int cells = (int)(2 * data->side * data->side / (cell_size * cell_size));
    self->index = cpSpaceHashNew(cell_size, cells, bb_of_shape, NULL);
    for (size_t i = 0; i < data->body_count; i++) {
        cpShape *shape = self->bodies->items[data->outline_of[i]];
        pose(shape, data, i);
        cpSpatialIndexInsert(self->index, shape, i);
    }
    return self;
}

static void release_targets(void *state) {
    target_index *self = state;
    cpSpatialIndexFree(self->index);
    release_shapes(self->bodies);
    free(self);
}

// This calls the shape's own segment query, because cpShapeSegmentQuery would first test whether
// the ray starts inside.
static cpFloat hit_target(void *context, void *object, void *unused) {
    (void)unused;
    target_index *self = context;
    const cpShape *shape = object;
    if (cpBBSegmentQuery(shape->bb, self->from, self->to) < self->nearest) {
        cpSegmentQueryInfo hit = {.alpha = 1};
        shape->klass->segmentQuery(shape, self->from, self->to, 0, &hit);
        self->nearest = cpfmin(self->nearest, hit.alpha);
    }
    return self->nearest;
}

static void run_rays(void *state, const scene *data, answers *found) {
    target_index *self = state;
    for (size_t i = 0; i < data->ray_count; i++) {
        ray path = data->rays[i];
        self->from = cpv(path.from.x, path.from.y);
        self->to = cpvadd(self->from, cpv(path.delta.x, path.delta.y));
        self->nearest = 1;
        cpSpatialIndexSegmentQuery(self->index, self, self->from, self->to, 1, hit_target, NULL);
        answers_add_if_positive(found, i, i, (float)(1 - self->nearest));
    }
}

typedef struct face_index {
    faces walls;
    cpSpatialIndex *index;
    float nearest; // The fraction of the current ray at its nearest hit so far.
} face_index;

// The cell sizes that measured fastest: 1.5 for moving walkers, 3 for rays, and 8 for building.
static double cell_size_in(const cave_scene *cave, bool optimize) {
    if (cave->walker_count > 0) {
        return 1.5;
    }
    return optimize ? 3 : 8;
}

static void *build_map(const cave_scene *cave, bool optimize) {
    face_index *self = allocate(1, sizeof *self);
    self->walls = faces_of(cave);
    double cell_size = cell_size_in(cave, optimize);
    int cells = (int)(2.0 * cave->side * cave->side / (cell_size * cell_size));
    self->index = cpSpaceHashNew(cell_size, cells, bb_of, NULL);
    for (size_t i = 0; i < self->walls.count; i++) {
        cpSpatialIndexInsert(self->index, &self->walls.items[i], i);
    }
    return self;
}

static cpFloat clip_ray(void *path, void *face, void *context) {
    face_index *self = context;
    self->nearest = face_hit(face, path, self->nearest);
    return self->nearest;
}

static void cast_rays(void *map, const cave_scene *cave, size_t first, size_t end, answers *found) {
    face_index *self = map;
    for (size_t i = first; i < end; i++) {
        ray *path = &cave->rays[i];
        cpVect from = cpv(path->from.x, path->from.y);
        cpVect to = cpvadd(from, cpv(path->delta.x, path->delta.y));
        self->nearest = 1;
        cpSpatialIndexSegmentQuery(self->index, path, from, to, 1, clip_ray, self);
        answers_add_if_positive(found, i, i, 1 - self->nearest);
    }
}

static cpCollisionID add_found_face(void *near, void *face, cpCollisionID id, void *context) {
    (void)context;
    near_faces_add(near, face);
    return id;
}

static void move_boxes(void *map, const cave_scene *cave, abut_vec *positions) {
    face_index *self = map;
    near_faces near;
    for (size_t i = 0; i < cave->walker_count; i++) {
        near_faces_begin(&near, positions[i], cave->strides[i]);
        cpSpatialIndexQuery(self->index, &near, bb_of(&near.swept), add_found_face, NULL);
        positions[i] = near_faces_slide(&near, positions[i], cave->strides[i]);
    }
}

static void destroy_map(void *map) {
    face_index *self = map;
    cpSpatialIndexFree(self->index);
    free(self->walls.items);
    free(self);
}

static void *prepare_cave(const scene *data) {
    static const map_library library = {build_map, cast_rays, move_boxes, destroy_map};
    return prepare_map(&library, data);
}

const contender chipmunk_contender = {
    // Chipmunk works in doubles and has no slop. This covers the rounding of the float bounds.
    .slop = 1e-4,
    .jobs =
        {
            [JOB_CONTACT] = {prepare_shapes, run_contact, release_shapes, NULL},
            [JOB_CONTACT_SIMPLE] = {prepare_shapes, run_contact, release_shapes, NULL},
            [JOB_OVERLAP] = {prepare_shapes, run_overlap, release_shapes, NULL},
            [JOB_PAIRS] = {prepare_crowd, run_pairs, release_crowd, collect_pairs},
            [JOB_WORLD_RAY] = {prepare_targets, run_rays, release_targets, NULL},
            [JOB_MAP_RAY] = {prepare_cave, run_map_rays, release_map, NULL},
            [JOB_MAP_BUILD] = {prepare_cave, run_map_build, release_map, collect_map_build},
            [JOB_MAP_MOVE] = {prepare_cave, run_map_moves, release_map, collect_map_moves},
        },
};
