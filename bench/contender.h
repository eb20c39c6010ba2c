// A contender is a library that the workloads time: Abut, a peer (another collision library), or
// plain hand-written grid code. Each has one file in contenders/.
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include "answers.h"
#include "scene.h"

// What a contender is asked to do. Several workloads may give one job different scenes.
typedef enum job {
    JOB_CONTACT,        // Find the depth of the contact of bodies 2i and 2i + 1, for every i.
    JOB_CONTACT_SIMPLE, // Like JOB_CONTACT, but the shapes include circles and capsules.
    JOB_OVERLAP,        // Find whether each such pair overlaps. The answer is above 0 if so.
    JOB_DISTANCE,       // Find the distance between each such pair.
    // Cast body 2i at body 2i + 1. The answer is the fraction of the cast that is left at the hit.
    JOB_CAST,
    JOB_PAIRS,     // Take the bodies' new positions, and find every contact.
    JOB_WORLD_RAY, // Cast rays among the bodies. The answer is the fraction left at the hit.
    JOB_MAP_RAY,   // Cast the cave's rays. The answer is the fraction left at the hit.
    JOB_MAP_BUILD, // Build the cave from its ids, and cast the first ray.
    // Slide each walker by its stride. The distance that walls took from walker i is the answer for
    // the pair (i, i) along x, and for (i, i + 1) along y.
    JOB_MAP_MOVE,
    JOB_TURNING_CAST, // Like JOB_CAST, but the body turns as it goes.
    JOB_COUNT
} job;

// How a contender does a job. Only `run` is timed.
typedef struct job_impl {
    void *(*prepare)(const scene *data);
    void (*run)(void *state, const scene *data, answers *found);
    void (*release)(void *state);
    // Runs after each `run`. It adds to `found` any results that the library keeps in its own
    // arrays, and cleans up. May be null.
    void (*collect)(void *state, answers *found);
} job_impl;

typedef struct contender {
    double slop;              // How far its answers may be from the true values.
    double cast_skin;         // How far short of the target its casts aim to stop.
    job_impl jobs[JOB_COUNT]; // All zero for a job that the library cannot do.
} contender;

extern const contender abut_contender, box2d_3_contender, box2d_2_contender, chipmunk_contender,
    plain_contender;

// In `contenders`, Abut comes first and its peers follow: those are the libraries. The last entry
// is the plain grid code, which does not count as a peer.
enum { LIBRARY_COUNT = 4, PLAIN = LIBRARY_COUNT, CONTENDER_COUNT };

typedef struct contender_entry {
    const char *name, *title; // Its name in JSON, and its heading in a table.
    const contender *library; // Null if the peer was not installed when the benchmark was built.
} contender_entry;

extern const contender_entry contenders[CONTENDER_COUNT];

#endif
