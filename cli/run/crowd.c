// Makes seeded random bodies, and moves them in batches that threads can share.
#include "cli/run/crowd.h"

#include "cli/report.h"
#include "cli/run/placement.h"

#include <stdlib.h>
#include <string.h>

typedef enum body_kind { BOX, CIRCLE, CAPSULE, POLYGON, KIND_COUNT } body_kind;

// A task has enough bodies to outweigh the cost of starting it, and few enough to spread the work
// evenly.
enum { BODIES_PER_TASK = 64, READS_PER_TASK = 1024 };

static const double full_turn = 6.283185307179586;

// Speeds in tiles per step. At 60 steps a second, they are 3 to 12 tiles a second.
static const double min_speed = 0.05, max_speed = 0.2;

// The corners are near those of a regular polygon. They all lie on one circle, so the polygon is
// convex.
static abut_shape random_polygon(rng *random, double reach) {
    abut_vec corners[6];
    int count = random_int(random, 3, (int)COUNT(corners));
    double radius = reach * random_between(random, 0.8, 1);
    for (int i = 0; i < count; i++) {
        abut_vec towards = abut_turn((i + random_between(random, -0.1, 0.1)) * full_turn / count);
        corners[i] = (abut_vec){towards.x * radius, towards.y * radius};
    }
    return abut_hull(corners, (size_t)count, NULL, NULL);
}

// Returns a shape that lies within `reach` of its origin.
static abut_shape random_shape(rng *random, body_kind kind, double reach) {
    // The random numbers are drawn before the calls, because compilers evaluate arguments in
    // different orders.
    double first = random_between(random, 0.7, 1) * reach;
    double second = random_between(random, 0.7, 1) * reach;
    switch (kind) {
    case BOX:
        return abut_box(1.4 * first, 1.4 * second);
    case CIRCLE:
        return abut_circle(0.8 * first);
    case CAPSULE:
        return abut_pill(reach + first, second);
    default:
        return random_polygon(random, reach);
    }
}

static body_state random_body(const crowd *self, size_t index, rng *random) {
    body_kind kind = (body_kind)(index % KIND_COUNT);
    int variant = random_int(random, 0, CROWD_SHAPES / KIND_COUNT - 1);
    double speed = random_between(random, min_speed, max_speed) * arena_unit(self->where);
    abut_vec heading = abut_turn(random_between(random, 0, full_turn));
    body_state state = {.velocity = {heading.x * speed, heading.y * speed},
                        .shape = &self->shapes[variant * KIND_COUNT + (int)kind]};
    if (kind == CAPSULE || kind == POLYGON) {
        state.turn = abut_turn(random_between(random, 0, full_turn));
    }
    return state;
}

static bool add_bodies(crowd *self, rng *random) {
    self->bodies = calloc(self->count, sizeof *self->bodies);
    self->states = calloc(self->count, sizeof *self->states);
    if (!self->bodies || !self->states) {
        report_out_of_memory();
        return false;
    }
    double reach = BODY_REACH * arena_unit(self->where);
    for (size_t i = 0; i < CROWD_SHAPES; i++) {
        self->shapes[i] = random_shape(random, (body_kind)(i % KIND_COUNT), reach);
    }
    for (size_t i = 0; i < self->count; i++) {
        self->states[i] = random_body(self, i, random);
        abut_body_desc body = {.shape = self->states[i].shape, .pose = crowd_pose(self, i)};
        abut_error error;
        self->bodies[i] = abut_world_add(self->world, &body, &error);
        if (!self->bodies[i]) {
            return succeeded(error.status, "add a body", &error);
        }
    }
    return true;
}

bool crowd_create(crowd *self, const arena *where, crowd_desc desc) {
    *self = (crowd){.where = where, .count = desc.count};
    rng random = {~desc.seed}; // The seed is inverted, to differ from the cave's.
    self->positions = place_bodies(where, &self->count, &random);
    if (!self->positions) {
        return false;
    }
    abut_error error;
    if (desc.threads > 1 && !succeeded(abut_tasks_create(&self->tasks, desc.threads, NULL, &error),
                                       "start the threads", &error)) {
        return false;
    }
    abut_world_desc world = {.map = where->map, .simd = desc.simd, .tasks = self->tasks};
    self->world = abut_world_create(&world, &error);
    if (!self->world) {
        return succeeded(error.status, "create the world", &error);
    }
    return add_bodies(self, &random);
}

void crowd_destroy(crowd *self) {
    abut_world_destroy(self->world);
    if (self->tasks.run) {
        abut_tasks_destroy(&self->tasks);
    }
    free(self->bodies);
    free(self->positions);
    free(self->states);
}

abut_pose crowd_pose(const crowd *self, size_t index) {
    return (abut_pose){.at = self->positions[index], .turn = self->states[index].turn};
}

typedef struct crowd_job {
    crowd *bodies;
    _Atomic int failure; // An abut_status.
} crowd_job;

static abut_status run_tasks(crowd *self, void (*work)(void *, uint32_t), size_t bodies_per_task) {
    crowd_job job = {self, ABUT_OK};
    uint32_t tasks = (uint32_t)((self->count + bodies_per_task - 1) / bodies_per_task);
    if (self->tasks.run) {
        self->tasks.run(self->tasks.context, work, &job, tasks);
    } else {
        for (uint32_t task = 0; task < tasks; task++) {
            work(&job, task);
        }
    }
    return (abut_status)job.failure;
}

static void move_batch(void *data, uint32_t task) {
    static const abut_move_desc bounce = {.response = ABUT_BOUNCE};
    crowd_job *job = data;
    crowd *self = job->bodies;
    size_t first = (size_t)task * BODIES_PER_TASK;
    for (size_t i = first; i < first + BODIES_PER_TASK && i < self->count; i++) {
        body_state *state = &self->states[i];
        abut_move_result moved = abut_map_move(self->where->map, state->shape, crowd_pose(self, i),
                                               state->velocity, &bounce);
        if (moved.status != ABUT_OK) {
            job->failure = (int)moved.status;
        }
        self->positions[i] = moved.position;
        state->velocity = moved.deflected;
    }
}

bool crowd_move(crowd *self) {
    abut_error error;
    return succeeded(run_tasks(self, move_batch, BODIES_PER_TASK), "move a body", NULL) &&
           succeeded(abut_world_set_positions(self->world, self->bodies, self->positions, 0,
                                              self->count, &error),
                     "move the bodies", &error);
}

bool crowd_find_contacts(crowd *self) {
    abut_error error;
    return succeeded(abut_world_step(self->world, &error), "find the contacts", &error);
}

static void read_position_batch(void *data, uint32_t task) {
    crowd_job *job = data;
    crowd *self = job->bodies;
    size_t first = (size_t)task * READS_PER_TASK, left = self->count - first;
    abut_status status =
        abut_world_get_positions(self->world, self->bodies + first, self->positions + first, 0,
                                 left < READS_PER_TASK ? left : READS_PER_TASK, NULL);
    if (status != ABUT_OK) {
        job->failure = (int)status;
    }
}

bool crowd_separate(crowd *self) {
    abut_error error;
    return succeeded(abut_world_separate(self->world, &error), "separate the bodies", &error) &&
           succeeded(run_tasks(self, read_position_batch, READS_PER_TASK), "read the positions",
                     NULL);
}

// FNV-1a over the bits of a double, low byte first on every machine.
static uint64_t hash_number(uint64_t hash, double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    for (int shift = 0; shift < 64; shift += 8) {
        hash = (hash ^ (bits >> shift & 0xFF)) * 0x100000001B3U;
    }
    return hash;
}

uint64_t crowd_hash(const crowd *self) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < self->count; i++) {
        hash = hash_number(hash_number(hash, self->positions[i].x), self->positions[i].y);
    }
    return hash;
}
