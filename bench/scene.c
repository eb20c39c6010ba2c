// Generates each scene from a fixed seed.
#include "scene.h"

#include "allocate.h"
#include "common/random.h"

#include <math.h>
#include <string.h>

static const double PI = 3.14159265358979323846;
static const uint64_t SEED = 1;
static const double SMALLEST = 1, LARGEST = 2;

// Corners lie on a circle, each shifted within its own sector, so that no peer welds or drops one.
static outline random_polygon(rng *random) {
    outline polygon = {.size = random_between(random, SMALLEST, LARGEST)};
    polygon.corner_count = (size_t)random_int(random, 3, MAX_CORNERS);
    for (size_t i = 0; i < polygon.corner_count; i++) {
        double sector = (double)i + random_between(random, -0.3, 0.3);
        abut_vec turn = abut_turn(2 * PI * sector / (double)polygon.corner_count);
        polygon.corners[i] = (abut_vec){turn.x * polygon.size / 2, turn.y * polygon.size / 2};
    }
    return polygon;
}

static abut_vec random_vector(rng *random, double length) {
    abut_vec turn = abut_turn(random_between(random, -PI, PI));
    return (abut_vec){turn.x * length, turn.y * length};
}

static abut_vec random_place(rng *random, double side) {
    double x = random_between(random, 0, side);
    return (abut_vec){x, random_between(random, 0, side)};
}

static double area_of(const outline *shape) {
    if (shape->corner_count == 0) {
        return PI * shape->size * shape->size / 4;
    }
    double twice = 0;
    for (size_t i = 0; i < shape->corner_count; i++) {
        abut_vec from = shape->corners[i], to = shape->corners[(i + 1) % shape->corner_count];
        twice += from.x * to.y - from.y * to.x;
    }
    return twice / 2;
}

static scene blank_scene(size_t outline_count, size_t body_count) {
    return (scene){
        .outline_count = outline_count,
        .outlines = allocate(outline_count, sizeof(outline)),
        .body_count = body_count,
        .outline_of = allocate(body_count, sizeof(uint32_t)),
        .turns = allocate(body_count, sizeof(abut_vec)),
        .positions = allocate(body_count, sizeof(abut_vec)),
    };
}

static outline random_simple_shape(rng *random) {
    outline shape = {.size = random_between(random, SMALLEST, LARGEST)};
    double half = shape.size / 2;
    int kind = random_int(random, 0, 2);
    if (kind == 1) {
        shape.radius = half * random_between(random, 0.4, 0.7);
        shape.corner_count = 2;
        shape.corners[0].y = shape.radius - half;
        shape.corners[1].y = half - shape.radius;
    } else if (kind == 2) {
        abut_vec diagonal = abut_turn(random_between(random, PI / 6, PI / 3));
        shape.corner_count = 4;
        for (size_t i = 0; i < 4; i++) {
            shape.corners[i] = (abut_vec){(i == 0 || i == 3 ? half : -half) * diagonal.x,
                                          (i < 2 ? half : -half) * diagonal.y};
        }
    }
    return shape;
}

// `nearest` and `farthest` bound the distance between a pair's centres, as a multiple of the sum of
// their radii.
static scene scene_of_pairs(size_t pair_count, outline (*random_outline)(rng *), double nearest,
                            double farthest) {
    // Too many outlines for a branch predictor to learn, and few enough to stay in cache.
    enum { OUTLINES = 1000 };

    rng random = {SEED};
    scene data = blank_scene(OUTLINES, 2 * pair_count);
    for (size_t i = 0; i < data.outline_count; i++) {
        data.outlines[i] = random_outline(&random);
    }
    for (size_t i = 0; i < data.body_count; i++) {
        data.outline_of[i] = (uint32_t)random_int(&random, 0, OUTLINES - 1);
        data.turns[i] = random_vector(&random, 1);
    }
    for (size_t a = 0; a < data.body_count; a += 2) {
        double sizes =
            data.outlines[data.outline_of[a]].size + data.outlines[data.outline_of[a + 1]].size;
        double distance = random_between(&random, nearest, farthest) * sizes / 2;
        abut_vec apart = random_vector(&random, distance);
        abut_vec at = random_place(&random, 100);
        data.positions[a] = at;
        data.positions[a + 1] = (abut_vec){at.x + apart.x, at.y + apart.y};
    }
    return data;
}

scene scene_of_close_pairs(size_t pair_count) {
    return scene_of_pairs(pair_count, random_polygon, 0.67, 1.07);
}

scene scene_of_simple_pairs(size_t pair_count) {
    scene data = scene_of_pairs(pair_count, random_simple_shape, 0.67, 1.07);
    for (size_t i = 0; i < data.body_count; i++) {
        data.turns[i] = (abut_vec){1, 0};
    }
    return data;
}

scene scene_of_casts(size_t pair_count) {
    // A cast is as long as its pair is apart, and up to this angle off the line between them.
    const double widest_aim = 1.3;

    rng random = {SEED + 1};
    scene data = scene_of_pairs(pair_count, random_polygon, 1.1, 1.7);
    data.casts = allocate(pair_count, sizeof(abut_vec));
    for (size_t i = 0; i < pair_count; i++) {
        abut_vec from = data.positions[2 * i], to = data.positions[2 * i + 1];
        abut_pose aim = abut_at_angle(0, 0, random_between(&random, -widest_aim, widest_aim));
        data.casts[i] = abut_pose_apply(aim, (abut_vec){to.x - from.x, to.y - from.y});
    }
    return data;
}

// The turn is at most half a radian because, within that angle, Box2D's interpolation strays from a
// steady turn by less than its slop.
scene scene_of_turning_casts(size_t pair_count) {
    rng random = {SEED + 2};
    scene data = scene_of_casts(pair_count);
    data.last_turns = allocate(pair_count, sizeof(abut_vec));
    for (size_t i = 0; i < pair_count; i++) {
        abut_pose spin = abut_at_angle(0, 0, random_between(&random, -0.5, 0.5));
        data.last_turns[i] = abut_pose_apply(spin, data.turns[2 * i]);
    }
    return data;
}

static void resize(outline *shape, double size) {
    for (size_t i = 0; i < shape->corner_count; i++) {
        shape->corners[i].x *= size / shape->size;
        shape->corners[i].y *= size / shape->size;
    }
    shape->size = size;
}

// `sizes` has the size of each body. If it is null, the sizes are random.
static scene crowd_scene(size_t body_count, const double *sizes, size_t mover_stride) {
    const double coverage = 0.2, sizes_a_step = 0.1;

    rng random = {SEED};
    scene data = blank_scene(body_count, body_count);
    data.velocities = allocate(body_count, sizeof(abut_vec));
    data.mover_stride = mover_stride;
    double area = 0;
    for (size_t i = 0; i < body_count; i++) {
        bool circle = random_int(&random, 0, 1);
        data.outlines[i] = circle ? (outline){.size = random_between(&random, SMALLEST, LARGEST)}
                                  : random_polygon(&random);
        if (sizes) {
            resize(&data.outlines[i], sizes[i]);
        }
        data.outline_of[i] = (uint32_t)i;
        data.turns[i] = circle ? (abut_vec){1, 0} : random_vector(&random, 1);
        double speed = i % mover_stride == 0 ? sizes_a_step * data.outlines[i].size : 0;
        data.velocities[i] = random_vector(&random, speed);
        area += area_of(&data.outlines[i]);
    }
    data.side = sqrt(area / coverage);
    for (size_t i = 0; i < body_count; i++) {
        data.positions[i] = random_place(&random, data.side);
    }
    return data;
}

scene scene_of_crowd(size_t body_count) { return crowd_scene(body_count, NULL, 1); }

scene scene_of_still_crowd(size_t body_count) { return crowd_scene(body_count, NULL, 100); }

scene scene_of_mixed_crowd(size_t body_count) {
    const double largest = 1000;

    // The sizes are the reciprocals of evenly spaced numbers, in the order of an inside-out
    // Fisher-Yates shuffle.
    rng random = {SEED + 1};
    double *sizes = allocate(body_count, sizeof *sizes);
    for (size_t i = 0; i < body_count; i++) {
        int place = random_int(&random, 0, (int)i);
        sizes[i] = sizes[place];
        sizes[place] = 1 / (1 - (1 - 1 / largest) * (double)i / (double)(body_count - 1));
    }
    scene data = crowd_scene(body_count, sizes, 1);
    free(sizes);
    return data;
}

scene scene_of_cave(size_t ray_count) {
    return (scene){.cave = cave_scene_create(CAVE_SIDE, ray_count)};
}

scene scene_of_walkers(size_t walker_count) {
    scene data = scene_of_cave(0);
    cave_scene_add_walkers(&data.cave, walker_count);
    return data;
}

static void advance_axis(double *position, double *velocity, double side) {
    if (*position + *velocity < 0 || *position + *velocity > side) {
        *velocity = -*velocity;
    }
    *position += *velocity;
}

void scene_advance(scene *data) {
    cave_scene_steer(&data->cave);
    for (size_t i = 0; data->velocities && i < data->body_count; i += data->mover_stride) {
        advance_axis(&data->positions[i].x, &data->velocities[i].x, data->side);
        advance_axis(&data->positions[i].y, &data->velocities[i].y, data->side);
    }
}

static abut_vec *copy_vectors(const abut_vec *from, size_t count) {
    return memcpy(allocate(count, sizeof *from), from, count * sizeof *from);
}

scene scene_borrow(const scene *lender) {
    scene data = *lender;
    data.positions = copy_vectors(lender->positions, data.body_count);
    data.velocities = copy_vectors(lender->velocities, data.body_count);
    return data;
}

void scene_return(scene *data) {
    free(data->positions);
    free(data->velocities);
}

void scene_release(scene *data) {
    free(data->outlines);
    free(data->outline_of);
    free(data->turns);
    free(data->positions);
    free(data->velocities);
    free(data->casts);
    free(data->last_turns);
    free(data->rays);
    cave_scene_release(&data->cave);
}
