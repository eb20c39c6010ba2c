// Abut alone, on a crowd: memory and allocations.
#include "common/counting_allocator.h"
#include "contenders/abut.h"
#include "figures.h"

enum { BODIES = 100000, SETTLING_STEPS = 20, STEADY_STEPS = 50, SPREAD = 1000 };

static void take_steps(crowd *bodies, scene *data, size_t count) {
    for (size_t i = 0; i < count; i++) {
        scene_advance(data);
        crowd_step(bodies, data);
    }
}

// The same crowd, spread so thinly that nothing meets, and with one shape for all.
static double bytes_a_bare_body(void) {
    allocation_count used = {0};
    scene data = scene_of_crowd(BODIES);
    data.side *= SPREAD;
    for (size_t i = 0; i < BODIES; i++) {
        data.outline_of[i] = 0;
        data.positions[i] = (abut_vec){data.positions[i].x * SPREAD, data.positions[i].y * SPREAD};
    }
    crowd *bodies = crowd_of(&data, &(abut_world_desc){.allocator = counting_allocator(&used)});
    take_steps(bodies, &data, SETTLING_STEPS);
    double bytes = (double)used.live_bytes / BODIES;
    crowd_release(bodies);
    scene_release(&data);
    return bytes;
}

void measure_world_memory(figures *list, size_t rounds) {
    (void)rounds;
    allocation_count used = {0};
    scene data = scene_of_crowd(BODIES);
    crowd *bodies = crowd_of(&data, &(abut_world_desc){.allocator = counting_allocator(&used)});
    take_steps(bodies, &data, SETTLING_STEPS);
    size_t calls_before = used.calls;
    take_steps(bodies, &data, STEADY_STEPS);

    size_t contact_count = 0;
    abut_world_contacts(bodies->world, &contact_count);
    double all = (double)used.live_bytes / BODIES, shape = sizeof(abut_shape);
    double contacts = (double)(contact_count * sizeof(abut_body_contact)) / BODIES;
    figures_add(list, "all", all, "bytes a body");
    figures_add(list, "shape", shape, "bytes a body");
    figures_add(list, "contacts", contacts, "bytes a body");
    figures_add(list, "beyond_those", all - shape - contacts, "bytes a body");
    figures_add(list, "bare_body", bytes_a_bare_body(), "bytes a body");
    figures_add(list, "steady_step", (double)(used.calls - calls_before) / STEADY_STEPS,
                "allocations");
    crowd_release(bodies);
    scene_release(&data);
}
