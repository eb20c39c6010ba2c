// Abut alone: the step of a moving crowd, beside extra bodies that are static or ignore each other,
// and so should cost little.
#include "allocate.h"
#include "contenders/abut.h"
#include "figures.h"
#include "measure.h"

#include <math.h>

enum { CROWD = 10000, STEPS = 20, BULLET = 2, SPARK = 4 };

// Where the extra bodies are, away from the crowd: all on one spot, flying out of that spot in a
// ring, or flush in rows.
typedef enum layout { PARKED, RING, TILED } layout;

typedef struct extra_bodies {
    const char *name, *meaning;
    size_t count;
    layout where;
    abut_body_desc even, odd;
} extra_bodies;

#define BULLETS .category = BULLET, .ignore = BULLET | SPARK

static const extra_bodies cases[] = {
    {"crowd", "A step of the crowd of pairs_10k", 0, PARKED, {0}, {0}},
    {"one_static", "With one static body", 1, TILED, {.is_static = true}, {0}},
    {"many_static",
     "With 10,000 static boxes, flush",
     10000,
     TILED,
     {.is_static = true},
     {.is_static = true}},
    {"parked",
     "With 1,500 bullets that ignore each other, on one spot",
     1500,
     PARKED,
     {BULLETS},
     {BULLETS}},
    {"two_pools",
     "With two such pools on one spot",
     3000,
     PARKED,
     {BULLETS},
     {.category = SPARK, .ignore = SPARK}},
    {"ring",
     "With 3,000 fast ones that leave one muzzle",
     3000,
     RING,
     {BULLETS, .fast = true},
     {BULLETS, .fast = true}},
};

static const abut_vec muzzle = {-120, 0};

static void add_extra_bodies(abut_world *world, const extra_bodies *others, abut_body *handles) {
    enum { ROW = 100 };
    abut_error error;
    abut_shape shape = others->where == TILED ? abut_box(1, 1) : abut_circle(0.1);
    for (size_t i = 0; i < others->count; i++) {
        size_t row = i / ROW;
        abut_body_desc desc = i % 2 ? others->odd : others->even;
        desc.shape = &shape;
        desc.pose.at =
            others->where == TILED ? (abut_vec){muzzle.x + (double)(i % ROW), (double)row} : muzzle;
        handles[i] = abut_world_add(world, &desc, &error);
        require(handles[i] != 0, error.message);
    }
}

// Puts each bullet back at the muzzle and moves it outwards. So every step is the first of the
// flight, in which all of the bullets' bounds meet.
static void fire(abut_world *world, const abut_body *bullets, size_t count) {
    for (size_t i = 0; i < count; i++) {
        abut_vec direction = abut_turn(2 * acos(-1) * (double)i / (double)count);
        abut_pose to = abut_at(muzzle.x + direction.x, muzzle.y + direction.y);
        require(abut_world_teleport(world, bullets[i], (abut_pose){.at = muzzle}, NULL) ==
                        ABUT_OK &&
                    abut_world_set_pose(world, bullets[i], to, NULL) == ABUT_OK,
                "a bullet could not be fired");
    }
}

// Returns the milliseconds of a step. `contacts` receives the number of contacts in the last step.
static double time_steps(const extra_bodies *others, size_t rounds, size_t *contacts) {
    scene data = scene_of_crowd(CROWD);
    crowd *bodies = crowd_of(&data, NULL);
    abut_body *handles = allocate(others->count + 1, sizeof *handles);
    add_extra_bodies(bodies->world, others, handles);
    double best = 0;
    for (size_t round = 0; round <= rounds; round++) {
        double seconds = 0;
        for (size_t step = 0; step < STEPS; step++) {
            scene_advance(&data);
            fire(bodies->world, handles, others->where == RING ? others->count : 0);
            double start = seconds_now();
            crowd_step(bodies, &data);
            seconds += seconds_now() - start;
        }
        keep_best(&best, seconds * 1e3 / STEPS, round);
    }
    abut_world_contacts(bodies->world, contacts);
    free(handles);
    crowd_release(bodies);
    scene_release(&data);
    return best;
}

void measure_filters(figures *list, size_t rounds) {
    size_t alone = 0;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        size_t contacts = 0;
        double time = time_steps(&cases[i], rounds, &contacts);
        alone = i == 0 ? contacts : alone;
        require(contacts == alone, "bodies that meet nothing changed the contacts");
        figures_add(list, cases[i].name, time, "ms", cases[i].meaning);
    }
}
