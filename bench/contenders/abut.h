// What Abut's routes share with the tables that have no peers.
#ifndef BENCH_CONTENDERS_ABUT_H
#define BENCH_CONTENDERS_ABUT_H

#include "scene.h"

#include <abut/abut.h>

// Ends the benchmark if Abut failed.
void require(bool ok, const char *message);

// With at most #ABUT_INLINE_VERTICES corners, these shapes own no memory.
abut_shape shape_of(const outline *shape);

enum { FIRST_LAYER = 1 };

// A map with one square layer of unit cells. With no cells and no side, it is unbounded.
abut_map *map_of(const uint32_t *cells, int32_t side, const abut_map_desc *desc);

// A scene's bodies in a world. The user value of each is its number in the scene.
typedef struct crowd {
    abut_world *world;
    size_t mover_count;
    abut_body *movers;
    size_t body_count;
    abut_body *handles; // By number in the scene.
} crowd;

crowd *crowd_of(const scene *data, const abut_world_desc *desc);

// Tells the world where the bodies that move are now, and finds every contact.
void crowd_step(crowd *self, const scene *data);

void crowd_release(void *state);

#endif
