// How well a packed horde rests.
#ifndef BENCH_GAMES_QUALITY_H
#define BENCH_GAMES_QUALITY_H

#include "stage.h"

typedef enum quality_measure {
    SHAKE,         // The mean change in a body's step between frames, in percent of a free step.
    MEAN_OVERLAP,  // Of the pairs that overlap, in percent of their summed radii.
    WORST_OVERLAP, // Likewise.
    IN_WALLS,      // The bodies whose centre is in a wall.
    QUALITY_MEASURES
} quality_measure;

typedef struct quality {
    double measures[QUALITY_MEASURES];
    size_t overlaps; // The pairs that overlap.
} quality;

// From the bodies' positions in three frames in a row.
quality quality_of(const stage *data, const abut_vec *earlier, const abut_vec *before,
                   const abut_vec *now);

// The most that Abut may have of a measure. `box2d` is null if that is absent, and then the limit
// of the mean overlap is NaN.
double quality_limit(quality_measure which, const quality *box2d);

#endif
