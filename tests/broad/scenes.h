// Random bounds, in scenes that are each a hard case for some kind of broad phase.
#ifndef TESTS_BROAD_SCENES_H
#define TESTS_BROAD_SCENES_H

#include "common/random.h"
#include "support/check.h"

typedef enum scene {
    SIMILAR,
    MIXED,
    FEW_GIANTS,
    THIN,
    STACKED,
    CLUSTERS,
    LATTICE,
    POINTS,
    EVERY_SCALE,
    SCENE_COUNT
} scene;

static inline abut_bounds box(double x, double y, double width, double height) {
    return (abut_bounds){{x, y}, {x + width, y + height}};
}

static inline abut_bounds random_bounds(rng *random, scene kind, double side) {
    double x = random_between(random, -side, side);
    double y = random_between(random, -side, side);
    double width = random_between(random, 1, 2);
    double height = random_between(random, 1, 2);
    double factor = 1;
    switch (kind) {
    case MIXED:
        factor = ldexp(1, random_int(random, 0, 10));
        return box(x * 100, y * 100, width * factor, height * factor);
    case FEW_GIANTS:
        factor = random_int(random, 0, 150) ? 1 : ldexp(1, random_int(random, 1, 7));
        return box(x, y, width * factor, height * factor);
    case THIN:
        return random_int(random, 0, 1) ? box(x, y, width * 20, 0) : box(x, y, 0.01, height);
    case STACKED:
        return box(x, y, width * side * 4, 1e-3);
    case CLUSTERS:
        return box(x / 2 + 0x1p30 * random_int(random, -1, 1),
                   y / 2 + 1e9 * random_int(random, 0, 1), width, height);
    case LATTICE:
        return box(floor(x), floor(y), 1, 1);
    case POINTS:
        return box(floor(x / 3), floor(y / 3), random_int(random, 0, 9) ? 0 : 3, 0);
    case EVERY_SCALE:
        factor = ldexp(1, random_int(random, -90, 40));
        return box(x * factor / 8, y * factor / 8, width * factor, height * factor);
    default:
        return box(x, y, width, height);
    }
}

#endif
