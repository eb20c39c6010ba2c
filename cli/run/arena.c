// A loaded map is closed in by an extra layer. A generated cave is sized to its number of bodies.
#include "cli/run/arena.h"

#include "cli/level_extent.h"
#include "cli/report.h"
#include "common/cave.h"

#include <math.h>

enum {
    CAVE_TILE = 16,
    CAVE_CELLS_PER_BODY = 5, // Counting rock. In a much denser cave the bodies jam in clumps.
    CAVE_MIN_HEIGHT = 18,    // In a lower cave, the solid border would be most of the rock.
    // The most cells along a side of the enclosure. An unbounded map may be vast, and its enclosure
    // needs no detail.
    ENCLOSURE_MAX_CELLS = 4096
};

static const double cave_aspect = 4.0 / 3;

double arena_unit(const arena *self) { return fmin(self->tile_size.x, self->tile_size.y); }

abut_vec arena_cells(const arena *self) {
    return (abut_vec){floor((self->bounds.max.x - self->bounds.min.x) / self->tile_size.x),
                      floor((self->bounds.max.y - self->bounds.min.y) / self->tile_size.y)};
}

// The number of the enclosure's cells along a side of `tiles` tiles. It is a power of two, which
// divides any length exactly, so the enclosure ends just where the map does.
static int32_t enclosure_cells(double tiles) {
    return 1 << ilogb(fmax(1, fmin(tiles, ENCLOSURE_MAX_CELLS)));
}

// Keeps bodies in a map that has no wall round it, by adding the enclosure: an empty layer of the
// map's size that is solid beyond its edges.
static bool add_enclosure(arena *self) {
    abut_vec cells = arena_cells(self);
    abut_layer_desc enclosure = {.offset = self->bounds.min,
                                 .width = enclosure_cells(cells.x),
                                 .height = enclosure_cells(cells.y),
                                 .solid_beyond = ABUT_ALL_SIDES};
    enclosure.cell_size = (abut_vec){(self->bounds.max.x - self->bounds.min.x) / enclosure.width,
                                     (self->bounds.max.y - self->bounds.min.y) / enclosure.height};
    abut_error error;
    abut_layer layer = abut_map_add_layer(self->map, &enclosure, &error);
    if (!layer) {
        report_error("%s: cannot close the map's edges: %s", self->name, error.message);
        return false;
    }
    self->bounds = abut_map_layer_info(self->map, layer).bounds;
    return true;
}

bool arena_load(arena *self, const map_options *options) {
    *self = (arena){.name = options->path, .level = map_load(options)};
    if (!self->level) {
        return false;
    }
    self->map = abut_level_map(self->level);
    self->tile_size = abut_level_describe(self->level).tile_size;
    self->bounds = level_extent(self->level);
    if (self->bounds.min.x == self->bounds.max.x || self->bounds.min.y == self->bounds.max.y) {
        report_error("%s: the map has no cells for bodies to move in", self->name);
        return false;
    }
    return add_enclosure(self);
}

bool arena_generate(arena *self, size_t bodies, uint64_t seed) {
    *self = (arena){.name = "generated cave",
                    .map = abut_map_create(NULL, NULL),
                    .tile_size = {CAVE_TILE, CAVE_TILE}};
    double area = (double)bodies * CAVE_CELLS_PER_BODY;
    double height = fmax(CAVE_MIN_HEIGHT, ceil(sqrt(area / cave_aspect)));
    abut_layer_desc rock = {.cell_size = self->tile_size,
                            .width = (int32_t)round(height * cave_aspect),
                            .height = (int32_t)height};
    uint32_t *cells = cave_generate(rock.width, rock.height, seed);
    if (!cells || !self->map) {
        free(cells);
        report_out_of_memory();
        return false;
    }
    rock.cells = cells;
    abut_error error;
    abut_layer layer = abut_map_add_layer(self->map, &rock, &error);
    free(cells);
    self->bounds = abut_map_layer_info(self->map, layer).bounds;
    return layer || succeeded(error.status, "build the cave", &error);
}

void arena_close(arena *self) {
    if (self->level) {
        abut_level_destroy(self->level);
    } else {
        abut_map_destroy(self->map);
    }
}
