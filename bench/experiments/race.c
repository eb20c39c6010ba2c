#include "race.h"

#include "measure.h"

// A round is short, so that some of them escape the host's noise.
enum { BODY_STEPS_A_ROUND = 10000, LEAST_STEPS = 4 };

static double total_depth(const crowd *bodies) {
    size_t count = 0;
    const abut_body_contact *contacts = abut_world_contacts(bodies->world, &count);
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += contacts[i].contact.depth;
    }
    return total;
}

// The first step is not timed: it brings the world back into the cache.
static double time_round(crowd *bodies, scene *data, double (*now)(void)) {
    size_t steps = LEAST_STEPS + BODY_STEPS_A_ROUND / data->body_count;
    double seconds = 0;
    for (size_t step = 0; step <= steps; step++) {
        scene_advance(data);
        double start = now();
        crowd_step(bodies, data);
        seconds += step > 0 ? now() - start : 0;
    }
    return seconds * 1e3 / (double)steps;
}

void race_worlds(const scene *start, const abut_world_desc *descs, size_t count, size_t rounds,
                 double *ms) {
    struct lane {
        scene data;
        crowd *bodies;
    } *lanes = allocate(count, sizeof *lanes);
    // If any world has a job system, all are timed by the wall clock, so that they compare.
    double (*now)(void) = seconds_now;
    for (size_t i = 0; i < count; i++) {
        lanes[i] = (struct lane){scene_borrow(start), crowd_of(start, &descs[i])};
        now = descs[i].tasks.run ? wall_seconds_now : now;
    }
    for (size_t round = 0; round <= rounds; round++) {
        for (size_t i = 0; i < count; i++) {
            keep_best(&ms[i], time_round(lanes[i].bodies, &lanes[i].data, now), round);
            require(total_depth(lanes[i].bodies) == total_depth(lanes[0].bodies),
                    "an option of the world changed its contacts");
        }
    }
    for (size_t i = 0; i < count; i++) {
        crowd_release(lanes[i].bodies);
        scene_return(&lanes[i].data);
    }
    free(lanes);
}
