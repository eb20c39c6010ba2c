// Converts answers such as "hit" or a fraction into lengths, with simple arithmetic that no
// contender shares. Two contenders' lengths differ by more than a slop only where one of them is
// wrong.
#ifndef BENCH_ANSWER_LENGTHS_H
#define BENCH_ANSWER_LENGTHS_H

#include "answers.h"
#include "scene.h"

// For a pair said to overlap: how far it is from just touching.
float overlap_as_length(const scene *data, answer found);

// For a cast said to hit: how deep its whole path cuts into the target, plus how far the path up to
// its stop is from just touching. The fractions themselves cannot be compared, because in a
// glancing cast a small slop changes the fraction a lot.
float cast_as_length(const scene *data, answer found);

// For a turning cast said to hit: how deep its end pose is in the target, plus how far its stop is
// from just touching. Only the end counts, because Box2D does not promise to find a brief overlap
// on the way.
float turning_cast_as_length(const scene *data, answer found);

// Like cast_as_length(), for a ray through the cave. Each of the two distances counts up to half a
// cell.
float ray_as_length(const scene *data, answer found);

#endif
