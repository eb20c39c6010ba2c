// A library in the benchmark. Each has one file in contenders/.
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include "answers.h"
#include "scene.h"

// What a contender is asked to do. Several workloads may give one job different scenes.
typedef enum job {
    JOB_CONTACT,        // The contact of bodies 2i and 2i + 1, for every i.
    JOB_CONTACT_SIMPLE, // The same, where outlines may be circles and capsules too.
    JOB_OVERLAP,        // Whether each such pair overlaps: above 0 if so.
    JOB_DISTANCE,       // The distance of each such pair.
    JOB_CAST,      // Body 2i makes its cast: the share of it that is left when it hits body 2i + 1.
    JOB_PAIRS,     // Take the bodies' new positions, and find every contact.
    JOB_WORLD_RAY, // The share of each ray among the bodies that is left when it hits.
    JOB_MAP_RAY,   // The share of each of the cave's rays that is left when it hits.
    JOB_MAP_BUILD, // Build the cave from its ids, and cast the first ray.
    JOB_MAP_MOVE, // Slide each box by its stride: what box i lost of it, as (i, i) on x and (i, i +
                  // 1) on y.
    JOB_TURNING_CAST, // As JOB_CAST, while the body turns.
    JOB_COUNT
} job;

// How a contender does a job. Only `run` is timed.
typedef struct route {
    void *(*prepare)(const scene *data);
    void (*run)(void *state, const scene *data, answers *found);
    void (*release)(void *state);
    // Adds to `found` what the library keeps in an array of its own, and tidies up. May be null.
    void (*collect)(void *state, answers *found);
} route;

typedef struct contender {
    double slop;             // How far its depths may be from the true ones.
    double cast_skin;        // How far short of the target its casts aim to stop.
    route routes[JOB_COUNT]; // Zero for a job that it cannot do.
} contender;

extern const contender abut_contender, box2d_3_contender, box2d_2_contender, chipmunk_contender,
    plain_contender;

// Abut comes first, and its peers follow. After them comes plain grid code, which is no peer.
enum { ROSTER_SIZE = 4, PLAIN = ROSTER_SIZE, ENTRANTS };

typedef struct entrant {
    const char *name, *title; // In JSON, and in a table.
    const contender *library; // Null if it was absent when the benchmark was built.
} entrant;

extern const entrant roster[ENTRANTS];

#endif
