// Turns answers into lengths, by plain arithmetic that no contender shares.
// Two contenders' lengths then differ by more than a slop only where one of them is wrong.
#ifndef BENCH_REFEREE_H
#define BENCH_REFEREE_H

#include "answers.h"
#include "scene.h"

// For a pair said to overlap: how far it is from just touching.
float weigh_overlap(const scene *data, answer found);

// For a cast said to hit: how deep its whole path cuts into the target, plus how far the path up to
// its stop is from just touching. Times cannot be compared, as a glancing cast magnifies a slop.
float weigh_cast(const scene *data, answer found);

// For a cast that turns, the first part is how deep its end is in the target. Box2D does not
// promise to find a brief overlap on the way.
float weigh_turning_cast(const scene *data, answer found);

// The same as weigh_cast() for a ray through the cave. Gaps and cuts count up to half a cell.
float weigh_ray(const scene *data, answer found);

#endif
