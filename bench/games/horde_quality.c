// Tests every pair of bodies by brute force, and takes shake from the second difference of
// positions.
#include "horde_quality.h"

#include "reference_geometry.h"

#include <math.h>

quality quality_of(const game_scene *data, const abut_vec *earlier, const abut_vec *before,
                   const abut_vec *now) {
    quality found = {0};
    double *measures = found.measures;
    for (size_t a = 0; a < data->body_count; a++) {
        double change = hypot(now[a].x - 2 * before[a].x + earlier[a].x,
                              now[a].y - 2 * before[a].y + earlier[a].y);
        measures[SHAKE] += 100 * change / HORDE_STEP / (double)data->body_count;
        measures[IN_WALLS] += is_in_wall(&data->map, (rounded_box){0}, now[a]);
        for (size_t b = 0; b < a; b++) {
            double x = now[a].x - now[b].x, y = now[a].y - now[b].y;
            double reach = data->radii[a] + data->radii[b];
            if (x * x + y * y < reach * reach) {
                double overlap = 100 * (1 - hypot(x, y) / reach);
                measures[MEAN_OVERLAP] += overlap;
                measures[WORST_OVERLAP] = fmax(measures[WORST_OVERLAP], overlap);
                found.overlaps++;
            }
        }
    }
    measures[MEAN_OVERLAP] /= fmax((double)found.overlaps, 1);
    return found;
}

double quality_limit(quality_measure which, const quality *box2d) {
    const double limits[QUALITY_MEASURES] = {[SHAKE] = 5,
                                             [MEAN_OVERLAP] =
                                                 box2d ? box2d->measures[MEAN_OVERLAP] : NAN,
                                             [WORST_OVERLAP] = 50,
                                             [IN_WALLS] = 0};
    return limits[which];
}
