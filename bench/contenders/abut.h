// Puts a scene into Abut's shapes, maps and worlds. Abut's contender, the experiments and the
// tables of Abut alone all use this.
#ifndef BENCH_CONTENDERS_ABUT_H
#define BENCH_CONTENDERS_ABUT_H

#include "scene.h"

#include <abut/abut.h>

// Ends the benchmark with `message` unless `ok` is true.
void require(bool ok, const char *message);

// Builds an outline's shape. It needs no release, because a shape with at most ABUT_INLINE_VERTICES
// corners owns no memory.
abut_shape shape_of(const outline *shape);

enum { FIRST_LAYER = 1 };

// Creates a map with one square layer of unit cells. With null `cells` and a `side` of 0, the layer
// is unbounded.
abut_map *map_of(const uint32_t *cells, int32_t side, const abut_map_desc *desc);

// A scene's bodies in a world. The user value of each is its number in the scene.
typedef struct crowd {
    abut_world *world;
    size_t mover_count;
    abut_body *movers;
    size_t body_count;
    abut_body *handles; // Indexed by the body's number in the scene.
} crowd;

crowd *crowd_of(const scene *data, const abut_world_desc *desc);

// Gives the world the new positions of the moving bodies, and finds every contact.
void crowd_step(crowd *self, const scene *data);

void crowd_release(void *state);

#endif
