// Makes random rays, and rejects those that start near a body or nearly graze one.
#include "crowd_rays.h"

#include "allocate.h"
#include "common/random.h"

#include <math.h>

// Rays keep this far from grazing a body. A closer ray could hit or miss depending on float
// rounding, and two correct answers would then be a whole body apart.
static const double CLEARANCE = 0.002;
static const double BIN_SIDE = 4;

// A uniform grid of the bodies' centres, with a linked list for each cell. `firsts` and `nexts`
// hold a body's number plus 1, or 0 at the end of a list.
typedef struct bins {
    size_t across;
    uint32_t *firsts, *nexts;
    double reach; // The largest body's radius, plus the clearance.
} bins;

static size_t bin_of(const bins *all, double x) {
    size_t bin = x > 0 ? (size_t)(x / BIN_SIDE) : 0;
    return bin < all->across ? bin : all->across - 1;
}

static bins bins_of(const scene *data) {
    bins all = {.across = (size_t)(data->side / BIN_SIDE) + 1};
    all.firsts = allocate(all.across * all.across, sizeof(uint32_t));
    all.nexts = allocate(data->body_count, sizeof(uint32_t));
    for (uint32_t i = 0; i < data->body_count; i++) {
        abut_vec at = data->positions[i];
        uint32_t *first = &all.firsts[bin_of(&all, at.y) * all.across + bin_of(&all, at.x)];
        all.nexts[i] = *first;
        *first = i + 1;
        all.reach = fmax(all.reach, data->outlines[data->outline_of[i]].size / 2 + CLEARANCE);
    }
    return all;
}

// Whether a ray is unambiguous for one body: it starts outside the body's bounding circle, and its
// line clearly cuts or clearly misses the body.
static bool is_unambiguous_for(const scene *data, size_t body, abut_vec from, abut_vec normal,
                               double reach) {
    abut_vec off = {data->positions[body].x - from.x, data->positions[body].y - from.y};
    double aside = off.x * normal.x + off.y * normal.y;
    if (fabs(aside) > reach) {
        return true;
    }
    const outline *shape = &data->outlines[data->outline_of[body]];
    abut_vec turn = data->turns[body];
    double radius = shape->size / 2;
    double low = shape->corner_count ? INFINITY : -radius, high = -low;
    for (size_t i = 0; i < shape->corner_count; i++) {
        abut_vec corner = shape->corners[i];
        double side = (turn.x * corner.x - turn.y * corner.y) * normal.x +
                      (turn.y * corner.x + turn.x * corner.y) * normal.y;
        low = side < low ? side : low;
        high = side > high ? side : high;
    }
    return sqrt(off.x * off.x + off.y * off.y) > radius + CLEARANCE &&
           fabs(aside + low) > CLEARANCE && fabs(aside + high) > CLEARANCE;
}

static bool is_unambiguous(const scene *data, const bins *all, ray path) {
    double length = hypot(path.delta.x, path.delta.y);
    abut_vec normal = {path.delta.y / length, -path.delta.x / length};
    size_t left = bin_of(all, path.from.x + fmin(path.delta.x, 0) - all->reach);
    size_t right = bin_of(all, path.from.x + fmax(path.delta.x, 0) + all->reach);
    size_t top = bin_of(all, path.from.y + fmin(path.delta.y, 0) - all->reach);
    size_t bottom = bin_of(all, path.from.y + fmax(path.delta.y, 0) + all->reach);
    for (size_t y = top; y <= bottom; y++) {
        for (size_t x = left; x <= right; x++) {
            for (uint32_t entry = all->firsts[y * all->across + x]; entry;
                 entry = all->nexts[entry - 1]) {
                if (!is_unambiguous_for(data, entry - 1, path.from, normal, all->reach)) {
                    return false;
                }
            }
        }
    }
    return true;
}

scene scene_of_crowd_rays(size_t ray_count) {
    enum { BODIES = 100000 };

    rng random = {3};
    scene data = scene_of_crowd(BODIES);
    free(data.velocities);
    data.velocities = NULL;
    for (size_t i = 0; i < data.body_count; i++) {
        data.positions[i] = (abut_vec){snapped(data.positions[i].x), snapped(data.positions[i].y)};
    }
    bins all = bins_of(&data);
    data.rays = allocate(ray_count, sizeof(ray));
    while (data.ray_count < ray_count) {
        double x = snapped(random_between(&random, 0, data.side));
        double y = snapped(random_between(&random, 0, data.side));
        data.rays[data.ray_count] = random_ray_from((abut_vec){x, y}, &random);
        data.ray_count += is_unambiguous(&data, &all, data.rays[data.ray_count]);
    }
    free(all.firsts);
    free(all.nexts);
    return data;
}

float crowd_ray_as_length(const scene *data, answer found) {
    abut_vec delta = data->rays[found.a].delta;
    return found.depth * (float)sqrt(delta.x * delta.x + delta.y * delta.y);
}
