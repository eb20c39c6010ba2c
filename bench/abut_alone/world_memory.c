// Abut alone, on a crowd: memory and allocations.
#include "common/counting_allocator.h"
#include "contenders/abut.h"
#include "figures.h"

#include <math.h>

enum { BODIES = 100000, SETTLING_STEPS = 20, STEADY_STEPS = 50, SPREAD = 1000 };

enum { LEAST_BODIES = 10000, GROWTHS = 24 };

// The first three are bytes for each body: in all, for its contacts, and beyond its shape and
// contacts. `allocations` is for each step.
typedef struct usage {
    double all, contacts, beyond, allocations;
} usage;

static void take_steps(crowd *bodies, scene *data, size_t count) {
    for (size_t i = 0; i < count; i++) {
        scene_advance(data);
        crowd_step(bodies, data);
    }
}

// Measures a crowd that is spread so thinly that nothing meets, and whose bodies all share one
// shape.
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

// Sets every optional field on one body. That is enough to make the world store those fields for
// all bodies.
static void use_every_option(crowd *bodies) {
    abut_error error;
    abut_body_desc desc;
    require(abut_world_get(bodies->world, bodies->movers[0], &desc, &error) == ABUT_OK,
            error.message);
    desc.category = desc.watch = 2;
    desc.weight = 2;
    desc.fast = true;
    require(abut_world_set(bodies->world, bodies->movers[0], &desc, &error) == ABUT_OK,
            error.message);
}

static usage usage_of_crowd(size_t count, bool every_option) {
    allocation_count used = {0};
    scene data = scene_of_crowd(count);
    crowd *bodies = crowd_of(&data, &(abut_world_desc){.allocator = counting_allocator(&used)});
    if (every_option) {
        use_every_option(bodies);
    }
    take_steps(bodies, &data, SETTLING_STEPS);
    size_t calls_before = used.calls, contact_count = 0;
    take_steps(bodies, &data, STEADY_STEPS);
    abut_world_contacts(bodies->world, &contact_count);
    usage found = {.all = (double)used.live_bytes / (double)count,
                   .contacts = (double)(contact_count * sizeof(abut_body_contact)) / (double)count,
                   .allocations = (double)(used.calls - calls_before) / STEADY_STEPS};
    found.beyond = found.all - sizeof(abut_shape) - found.contacts;
    crowd_release(bodies);
    scene_release(&data);
    return found;
}

// Memory for each body is worst when one more body has just made the world grow. This finds the
// first GROWTHS such counts from LEAST_BODIES on. The bodies share one shape, so that only their
// number causes growth.
static void find_worst_counts(size_t *counts) {
    abut_error error;
    allocation_count used = {0};
    abut_world *world =
        abut_world_create(&(abut_world_desc){.allocator = counting_allocator(&used)}, &error);
    require(world != NULL, error.message);
    abut_shape shape = abut_circle(1);
    for (size_t count = 1, found = 0; found < GROWTHS; count++) {
        size_t calls_before = used.calls;
        require(abut_world_add(world, &(abut_body_desc){.shape = &shape}, &error) != 0,
                error.message);
        if (count >= LEAST_BODIES && used.calls != calls_before) {
            counts[found++] = count;
        }
    }
    abut_world_destroy(world);
}

void measure_world_memory(figures *list, size_t rounds) {
    (void)rounds;
    usage usual = usage_of_crowd(BODIES, false), worst = usual;
    size_t counts[GROWTHS];
    find_worst_counts(counts);
    for (size_t i = 0; i < GROWTHS; i++) {
        usage found = usage_of_crowd(counts[i], false);
        worst.beyond = fmax(worst.beyond, found.beyond);
        worst.allocations = fmax(worst.allocations, found.allocations);
    }
    figures_add(list, "all", usual.all, "bytes a body", "The world of pairs_100k");
    figures_add(list, "shape", sizeof(abut_shape), "bytes a body", "Of that, a body's own shape");
    figures_add(list, "contacts", usual.contacts, "bytes a body", "Its contacts");
    figures_add(list, "beyond_those", usual.beyond, "bytes a body",
                "The rest, with all spare room");
    figures_add(list, "beyond_at_worst", worst.beyond, "bytes a body",
                "The rest, at the worst count of bodies");
    figures_add(list, "every_option", usage_of_crowd(BODIES, true).beyond, "bytes a body",
                "The rest, with weights, filters, watching bodies and fast ones");
    figures_add(list, "bare_body", bytes_a_bare_body(), "bytes a body",
                "A body with a shared shape and no contacts");
    figures_add(list, "steady_step", worst.allocations, "allocations", "A steady step");
}
