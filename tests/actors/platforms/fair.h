// A fairground: lifts, rafts, see-saws and wheels over slopes and planks, with stacks of bodies on
// them. It is kept twice: in the library, at any unit and place, and as plain geometry in pixels.
#ifndef ABUT_TESTS_ACTORS_PLATFORMS_FAIR_H
#define ABUT_TESTS_ACTORS_PLATFORMS_FAIR_H

#include "common/counting_allocator.h"
#include "common/random.h"
#include "support/check.h"
#include "support/reference.h"

enum { FAIR_THINGS = 96, FAIR_LOOSE = 2 };

typedef enum role { FIXTURE, PLATFORM, LOOSE } role;

typedef struct thing {
    role role;
    bool one_way;
    ref_part outline; // About its position.
    double size;      // No point is farther from its position.
    abut_body body;   // 0 for a tile.
    abut_pose pose;

    // A platform swings about `home`. The parts of a raft have the same `sway` and `pace`.
    abut_vec home, sway;
    double pace, tilt, spin;

    // A loose body.
    double run, fall;
    abut_move_desc desc;
    struct thing *ground; // What its last move named, if that is a body.
} thing;

typedef struct fair {
    rng random;
    allocation_count memory;
    abut_world *world;
    double unit, pixel; // The library's length for one pixel; and that again on whole pixels, or 0.
    abut_vec origin;
    size_t count;
    thing things[FAIR_THINGS];
} fair;

#define FOR_EACH_THING(name, place)                                                                \
    for (thing * (name) = (place)->things; (name) < (place)->things + (place)->count; (name)++)

void fair_build(fair *place, uint64_t seed, abut_broad_kind broad);
void fair_clear(fair *place);

// Reads where the library has the bodies.
void fair_look(fair *place);

abut_pose fair_pose_in_world(const fair *place, abut_pose pose);

// Where a platform is to be in a frame.
abut_pose fair_schedule(const thing *platform, int frame);

// Puts a loose body somewhere free: mostly on top of something that moves.
void fair_drop(fair *place, thing *body);

// The distance between two things under these poses, or minus their depth. One that is more than
// `enough` may be given as less than it is, but still more than that.
double fair_gap(const thing *a, abut_pose pose_a, const thing *b, abut_pose pose_b, double enough);

#endif
