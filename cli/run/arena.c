#include "cli/run/arena.h"

#include "cli/extent.h"
#include "cli/report.h"
#include "common/cave.h"

#include <math.h>

enum {
    CAVE_TILE = 16,
    CAVE_CELLS_PER_BODY = 5, // Rock included. Much denser, and the bodies jam in clumps.
    CAVE_MIN_HEIGHT = 18,    // Any lower, and the rim is most of the rock.
    FENCE_MAX_CELLS = 4096   // A side. An unbounded map may be vast, and its fence needs no detail.
};

static const double cave_aspect = 4.0 / 3;

double arena_unit(const arena *self) { return fmin(self->tile_size.x, self->tile_size.y); }

abut_vec arena_cells(const arena *self) {
    return (abut_vec){floor((self->bounds.max.x - self->bounds.min.x) / self->tile_size.x),
                      floor((self->bounds.max.y - self->bounds.min.y) / self->tile_size.y)};
}

// A power of two divides any side exactly, so the fence stands just where the map ends.
static int32_t fence_cells(double tiles) {
    return 1 << ilogb(fmax(1, fmin(tiles, FENCE_MAX_CELLS)));
}

// An empty layer with solid all round it keeps bodies in a map that has no rim.
static bool add_fence(arena *self) {
    abut_vec cells = arena_cells(self);
    abut_layer_desc fence = {.offset = self->bounds.min,
                             .width = fence_cells(cells.x),
                             .height = fence_cells(cells.y),
                             .solid_beyond = ABUT_ALL_SIDES};
    fence.cell_size = (abut_vec){(self->bounds.max.x - self->bounds.min.x) / fence.width,
                                 (self->bounds.max.y - self->bounds.min.y) / fence.height};
    abut_error error;
    abut_layer layer = abut_map_add_layer(self->map, &fence, &error);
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
    return add_fence(self);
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
