// Measures how well a packed horde comes to rest: how much it shakes, overlaps and enters walls.
#ifndef BENCH_GAMES_HORDE_QUALITY_H
#define BENCH_GAMES_HORDE_QUALITY_H

#include "game_scene.h"

typedef enum quality_measure {
    SHAKE,         // The mean change in a body's step between frames, in percent of a free step.
    MEAN_OVERLAP,  // The mean depth of the pairs that overlap, in percent of their summed radii.
    WORST_OVERLAP, // The greatest depth of any pair, in percent of its summed radii.
    IN_WALLS,      // The number of bodies whose centre is in a wall.
    QUALITY_MEASURES
} quality_measure;

typedef struct quality {
    double measures[QUALITY_MEASURES];
    size_t overlaps; // The number of pairs that overlap.
} quality;

// Measures a horde from its bodies' positions in three consecutive frames.
quality quality_of(const game_scene *data, const abut_vec *earlier, const abut_vec *before,
                   const abut_vec *now);

// The highest value of a measure that Abut may have. The limit on the mean overlap is Box2D's own
// value, or NaN if `box2d` is null.
double quality_limit(quality_measure which, const quality *box2d);

#endif
