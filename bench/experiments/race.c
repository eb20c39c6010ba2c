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
static double time_round(crowd *bodies, scene *data) {
    size_t steps = LEAST_STEPS + BODY_STEPS_A_ROUND / data->body_count;
    double seconds = 0;
    for (size_t step = 0; step <= steps; step++) {
        scene_advance(data);
        double start = seconds_now();
        crowd_step(bodies, data);
        seconds += step > 0 ? seconds_now() - start : 0;
    }
    return seconds * 1e3 / (double)steps;
}

void race_worlds(const scene *start, const abut_world_desc *descs, size_t count, size_t rounds,
                 double *ms) {
    struct lane {
        scene data;
        crowd *bodies;
    } *lanes = allocate(count, sizeof *lanes);
    for (size_t i = 0; i < count; i++) {
        lanes[i] = (struct lane){scene_borrow(start), crowd_of(start, &descs[i])};
    }
    for (size_t round = 0; round <= rounds; round++) {
        for (size_t i = 0; i < count; i++) {
            keep_best(&ms[i], time_round(lanes[i].bodies, &lanes[i].data), round);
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
