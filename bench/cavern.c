#include "cavern.h"

#include "allocate.h"
#include "common/cave.h"

#include <math.h>

// To an odd multiple of 2^-13, which a float holds exactly anywhere in the cave. So every contender
// has the very same ray, and none starts on the edge of a cell.
static double snapped(double x) { return (floor(x * 0x1p12) + 0.5) * 0x1p-12; }

static ray random_ray(const cavern *cave, rng *random) {
    const double half_turn = acos(-1);
    abut_vec from;
    do {
        from.x = snapped(random_between(random, 0, cave->side));
        from.y = snapped(random_between(random, 0, cave->side));
    } while (cave->cells[(size_t)from.y * (size_t)cave->side + (size_t)from.x]);
    abut_vec turn = abut_turn(random_between(random, -half_turn, half_turn));
    double length = random_between(random, 1, LONGEST_RAY);
    return (ray){from, {snapped(turn.x * length), snapped(turn.y * length)}};
}

cavern cavern_create(int32_t side, size_t ray_count) {
    rng random = {2};
    cavern cave = {side, or_exit(cave_generate(side, side, 1)), ray_count,
                   allocate(ray_count, sizeof(ray))};
    for (size_t i = 0; i < ray_count; i++) {
        cave.rays[i] = random_ray(&cave, &random);
    }
    return cave;
}

void cavern_release(cavern *cave) {
    free(cave->cells);
    free(cave->rays);
}
