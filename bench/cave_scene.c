// Generates the cave, and places its rays and boxes by rejection sampling.
#include "cave_scene.h"

#include "allocate.h"
#include "common/cave.h"

#include <math.h>

double snapped(double x) { return (floor(x * 0x1p12) + 0.5) * 0x1p-12; }

ray random_ray_from(abut_vec from, rng *random) {
    const double half_turn = acos(-1);
    abut_vec turn = abut_turn(random_between(random, -half_turn, half_turn));
    double length = random_between(random, 1, LONGEST_RAY);
    return (ray){from, {snapped(turn.x * length), snapped(turn.y * length)}};
}

static ray random_ray(const cave_scene *cave, rng *random) {
    abut_vec from;
    do {
        from.x = snapped(random_between(random, 0, cave->side));
        from.y = snapped(random_between(random, 0, cave->side));
    } while (cave->cells[(size_t)from.y * (size_t)cave->side + (size_t)from.x]);
    return random_ray_from(from, random);
}

cave_scene cave_scene_create(int32_t side, size_t ray_count) {
    rng random = {2};
    cave_scene cave = {.side = side,
                       .cells = or_exit(cave_generate(side, side, 1)),
                       .ray_count = ray_count,
                       .rays = allocate(ray_count, sizeof(ray))};
    for (size_t i = 0; i < ray_count; i++) {
        cave.rays[i] = random_ray(&cave, &random);
    }
    return cave;
}

static abut_vec random_stride(rng *random) {
    const double half_turn = acos(-1);
    abut_vec turn = abut_turn(random_between(random, -half_turn, half_turn));
    return (abut_vec){turn.x * WALKER_STRIDE, turn.y * WALKER_STRIDE};
}

// Whether all four corners of a box centred on `at` are in open cells.
static bool has_room(const cave_scene *cave, abut_vec at) {
    uint32_t rock = 0;
    for (int corner = 0; corner < 4; corner++) {
        size_t x = (size_t)(at.x + (corner & 1 ? WALKER_SIDE : -WALKER_SIDE) / 2);
        size_t y = (size_t)(at.y + (corner & 2 ? WALKER_SIDE : -WALKER_SIDE) / 2);
        rock |= cave->cells[y * (size_t)cave->side + x];
    }
    return !rock;
}

void cave_scene_add_walkers(cave_scene *cave, size_t count) {
    rng random = {5};
    cave->walker_count = count;
    cave->walkers = allocate(count, sizeof(abut_vec));
    cave->strides = allocate(count, sizeof(abut_vec));
    for (size_t i = 0; i < count; i++) {
        do {
            cave->walkers[i].x = random_between(&random, 1, cave->side - 1);
            cave->walkers[i].y = random_between(&random, 1, cave->side - 1);
        } while (!has_room(cave, cave->walkers[i]));
        cave->strides[i] = random_stride(&random);
    }
    cave->steering = random.state;
}

void cave_scene_steer(cave_scene *cave) {
    // Boxes that never turned would all end in corners.
    enum { MEAN_STEPS_A_HEADING = 16 };

    rng random = {cave->steering};
    for (size_t i = 0; i < cave->walker_count; i++) {
        if (random_int(&random, 1, MEAN_STEPS_A_HEADING) == 1) {
            cave->strides[i] = random_stride(&random);
        }
    }
    cave->steering = random.state;
}

void cave_scene_release(cave_scene *cave) {
    free(cave->walkers);
    free(cave->strides);
    free(cave->cells);
    free(cave->rays);
}
