// Gives each world its own copy of the crowd, and keeps each world's best round.
#include "compare_worlds.h"

#include "measure.h"

// Rounds are short, so that some of them escape the machine's noise.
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

void compare_worlds(const scene *start, const abut_world_desc *descs, size_t count, size_t rounds,
                    double *ms) {
    struct entry {
        scene data;
        crowd *bodies;
    } *entries = allocate(count, sizeof *entries);
    // If any world has a job system, all are timed by the wall clock, so that they compare.
    double (*now)(void) = seconds_now;
    for (size_t i = 0; i < count; i++) {
        entries[i] = (struct entry){scene_borrow(start), crowd_of(start, &descs[i])};
        now = descs[i].tasks.run ? wall_seconds_now : now;
    }
    for (size_t round = 0; round <= rounds; round++) {
        for (size_t i = 0; i < count; i++) {
            keep_best(&ms[i], time_round(entries[i].bodies, &entries[i].data, now), round);
            require(total_depth(entries[i].bodies) == total_depth(entries[0].bodies),
                    "an option of the world changed its contacts");
        }
    }
    for (size_t i = 0; i < count; i++) {
        crowd_release(entries[i].bodies);
        scene_return(&entries[i].data);
    }
    free(entries);
}
