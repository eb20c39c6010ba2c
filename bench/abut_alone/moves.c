// Abut alone: single moves on a map, platforms with riders, and moves among many bodies.
#include "common/counting_allocator.h"
#include "common/random.h"
#include "contenders/abut.h"
#include "figures.h"
#include "measure.h"

#include <math.h>
#include <string.h>

enum { WALKERS = 10000, STEPS = 20, PLATFORMER_STEPS = 2 };

static abut_move_result move_box(const abut_map *map, const abut_shape *box, abut_vec *at,
                                 abut_vec delta, const abut_move_desc *desc) {
    abut_move_result moved = abut_map_move(map, box, (abut_pose){.at = *at}, delta, desc);
    require(moved.status == ABUT_OK && !moved.stuck, "a box could not move");
    *at = moved.position;
    return moved;
}

// Times the walkers' moves as single calls. An untimed batch makes the same moves, and the two must
// end in the same places.
static double time_single_calls(const abut_map *map, const abut_shape *box, cave_scene *cave,
                                size_t rounds) {
    abut_vec *singly = allocate(WALKERS, sizeof *singly);
    memcpy(singly, cave->walkers, WALKERS * sizeof *singly);
    double best = 0;
    for (size_t round = 0; round <= rounds; round++) {
        double seconds = 0;
        for (size_t step = 0; step < STEPS; step++) {
            cave_scene_steer(cave);
            double start = seconds_now();
            for (size_t i = 0; i < WALKERS; i++) {
                move_box(map, box, &singly[i], cave->strides[i], NULL);
            }
            seconds += seconds_now() - start;
            require(abut_map_move_batch(map, box, cave->walkers, cave->strides, 0, WALKERS, NULL,
                                        NULL) == ABUT_OK,
                    "a batch could not move");
        }
        keep_best(&best, seconds * 1e9 / (WALKERS * STEPS), round);
    }
    for (size_t i = 0; i < WALKERS; i++) {
        require(singly[i].x == cave->walkers[i].x && singly[i].y == cave->walkers[i].y,
                "single moves and a batch differ");
    }
    free(singly);
    return best;
}

// Each round drops every box to the ground, and then times its walk to the left or right.
static double time_platformer(const abut_map *map, const abut_shape *box, cave_scene *cave,
                              size_t rounds) {
    const abut_move_desc desc = {.up = {0, -1}, .snap = 0.25, .step = 0.25};
    const double fall = 0.02;
    double best = 0;
    for (size_t round = 0; round <= rounds; round++) {
        cave_scene_steer(cave);
        for (size_t i = 0; i < WALKERS; i++) {
            require(
                move_box(map, box, &cave->walkers[i], (abut_vec){0, cave->side}, &desc).on_ground,
                "a box found no ground");
        }
        double start = seconds_now();
        for (size_t step = 0; step < PLATFORMER_STEPS; step++) {
            for (size_t i = 0; i < WALKERS; i++) {
                abut_vec delta = {copysign(WALKER_STRIDE, cave->strides[i].x), fall};
                move_box(map, box, &cave->walkers[i], delta, &desc);
            }
        }
        keep_best(&best, (seconds_now() - start) * 1e9 / (WALKERS * PLATFORMER_STEPS), round);
    }
    return best;
}

enum { RIDERS = 8, RIDES = 2000 };

// Times a platform that carries four crates, with a hero on each. The platform tips to and fro if
// `tips`, and otherwise sways along both axes. Returns the time for each rider.
static double time_platform(bool tips, size_t rounds) {
    const abut_move_desc desc = {.up = {0, -1}};
    const abut_shape deck = abut_rect(-4, 0, 8, 0.5),
                     shapes[] = {abut_box(1, 1), abut_pill(0.75, 1)};
    abut_world *world = abut_world_create(NULL, NULL);
    abut_body platform =
        abut_world_add(world, &(abut_body_desc){.shape = &deck, .is_static = true}, NULL);
    for (int i = 0; i < RIDERS; i++) {
        int column = i / 2, row = i % 2;
        abut_body_desc rider = {.shape = &shapes[row], .pose = abut_at(2 * column - 3, -0.5 - row)};
        require(abut_world_add(world, &rider, NULL) != 0, "a rider could not be added");
    }
    double best = 0;
    for (size_t round = 0; round <= rounds; round++) {
        double start = seconds_now();
        for (int frame = 1; frame <= RIDES; frame++) {
            double wave = (abs(frame % 200 - 100) - 100) / 100.0;
            abut_pose pose = tips ? abut_at_angle(0, 0, 0.4 * wave) : abut_at(8 * wave, 5 * wave);
            abut_passenger aboard[RIDERS];
            abut_platform_result moved =
                abut_move_platform_to(world, platform, pose, aboard, RIDERS, &desc);
            require(moved.count == RIDERS && moved.crushed == 0 && aboard[RIDERS - 1].rides,
                    "a rider was lost");
        }
        keep_best(&best, (seconds_now() - start) * 1e9 / (RIDES * RIDERS), round);
    }
    abut_world_destroy(world);
    return best;
}

enum { SWARM = 5000, SWARM_SIDE = 100, SWARM_CRATES = 300, SWARM_FRAMES = 4, SWARMER = 2 };

// Times circles that pass through each other, each moved by its own call. Returns the time of one
// move.
static double time_swarm(int crates, bool skip_bodies, size_t rounds) {
    const abut_shape ball = abut_circle(0.4), crate = abut_box(1, 1);
    const abut_move_desc desc = {.skip_bodies = skip_bodies};
    abut_world *world = abut_world_create(NULL, NULL);
    abut_body *bodies = allocate(SWARM, sizeof *bodies);
    abut_vec *strides = allocate(SWARM, sizeof *strides);
    rng random = {17};
    for (int i = 0; i < crates; i++) {
        double x = random_between(&random, 0, SWARM_SIDE),
               y = random_between(&random, 0, SWARM_SIDE);
        abut_body_desc obstacle = {.shape = &crate, .pose = abut_at(x, y)};
        require(abut_world_add(world, &obstacle, NULL) != 0, "a crate could not be added");
    }
    for (size_t i = 0; i < SWARM; i++) {
        abut_body_desc mover = {.shape = &ball, .category = SWARMER, .ignore = SWARMER};
        do {
            mover.pose.at.x = random_between(&random, 0, SWARM_SIDE);
            mover.pose.at.y = random_between(&random, 0, SWARM_SIDE);
        } while (abut_world_under(world, &ball, mover.pose, NULL, 0,
                                  &(abut_world_query){.filter.ignore = SWARMER})
                     .dropped > 0);
        bodies[i] = abut_world_add(world, &mover, NULL);
        abut_vec heading = abut_turn(random_between(&random, -3, 3));
        strides[i] = (abut_vec){0.05 * heading.x, 0.05 * heading.y};
    }
    double best = 0;
    for (size_t round = 0; round <= rounds; round++) {
        double start = seconds_now();
        for (size_t call = 0; call < (size_t)SWARM * SWARM_FRAMES; call++) {
            abut_move_result moved =
                abut_move_body(world, bodies[call % SWARM], strides[call % SWARM], &desc);
            require(moved.status == ABUT_OK && !moved.stuck, "a body could not move");
        }
        keep_best(&best, (seconds_now() - start) * 1e9 / (SWARM * SWARM_FRAMES), round);
        require(abut_world_step(world, NULL) == ABUT_OK, "a step failed");
    }
    abut_world_destroy(world);
    free(bodies);
    free(strides);
    return best;
}

void measure_moves(figures *list, size_t rounds) {
    scene data = scene_of_walkers(WALKERS);
    allocation_count used = {0};
    abut_map *map = map_of(data.cave.cells, data.cave.side,
                           &(abut_map_desc){.allocator = counting_allocator(&used)});
    abut_shape box = abut_box(WALKER_SIDE, WALKER_SIDE);
    size_t before = used.calls;
    figures_add(list, "single_call", time_single_calls(map, &box, &data.cave, rounds), "ns",
                "A move of map_move as a single call, with its whole result");
    figures_add(list, "platformer", time_platformer(map, &box, &data.cave, rounds), "ns",
                "A platformer's move, with snap and step");
    figures_add(list, "allocations", (double)(used.calls - before), "calls",
                "Allocations in all those moves");
    figures_add(list, "lift_rider", time_platform(false, rounds), "ns",
                "A lift's move, for each of its 8 riders, in stacks of two");
    figures_add(list, "see_saw_rider", time_platform(true, rounds), "ns", "The same for a see-saw");
    figures_add(list, "swarm_skipping", time_swarm(0, true, rounds), "ns",
                "A move of one of 5,000 bodies, with skip_bodies");
    figures_add(list, "swarm_ignoring", time_swarm(0, false, rounds), "ns",
                "The same where they ignore each other");
    figures_add(list, "swarm_crates", time_swarm(SWARM_CRATES, false, rounds), "ns",
                "The same among 300 crates, which stop them");
    abut_map_destroy(map);
    scene_release(&data);
}
