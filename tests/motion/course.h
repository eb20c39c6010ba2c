// Obstacle courses for a platformer character. A course is a side view that runs from left to
// right, and is laid out by hand or from a random seed.
#ifndef ABUT_TESTS_MOTION_COURSE_H
#define ABUT_TESTS_MOTION_COURSE_H

#include "common/random.h"
#include "motion/player.h"

// A random course can be walked by a body that is COURSE_BODY_WIDTH wide, and whose `step` and
// `snap` are at least COURSE_RISE.
enum { COURSE_BODY_WIDTH = 12, COURSE_RISE = 4, MOST_SLABS = 96 };

// A solid with vertical sides, a flat bottom and a top that may slope.
typedef struct slab {
    double left, right, top_left, top_right, bottom;
    bool one_way;
} slab;

typedef struct course {
    slab slabs[MOST_SLABS];
    size_t count;
    abut_vec end; // Where the ground ends so far.
} course;

// The kinds of obstacle in a random course, as bits.
typedef enum feature {
    RAMPS = 1,
    STAIRS_UP = 2,
    STAIRS_DOWN = 4,
    KERBS = 8,
    CRACKS = 16,
    LOW_CEILINGS = 32,
    PLANKS = 64,
    ONE_WAY_RAMPS = 128,
    ALL_FEATURES = 255
} feature;

// How a course is put in the world: mirrored if `way` is -1, then scaled, then moved by `offset`.
typedef struct placement {
    double scale, way;
    abut_vec offset;
} placement;

static inline placement facing(double way) { return (placement){1, way, {0, 0}}; }
abut_vec placed(placement place, abut_vec point);

void add_slab(course *route, slab piece);

// Extends the ground by `run`, and slopes it up by `rise` on the way.
void add_ground(course *route, double run, double rise);

// A course of flat ground that ends at (0, 0).
course new_course(void);

// A course with a few of the given `features` from (0, 0) on, in whole pixels, and a long flat
// floor beyond `end`. A box of `body_height` can walk all of it without leaving the ground.
course random_course(rng *random, unsigned features, double body_height);

abut_map *build_course(const course *route, placement place);

// Prints the slabs that are within a body's width of `x`.
void print_course_near(const course *route, double x);

#endif
