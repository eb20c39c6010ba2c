// Asks the map whether the centres of cells are inside solids.
#include "load/solid/layout.h"

#include "base/vec.h"
#include "load/solid/what_is_solid.h"

#include <stdlib.h>

// A level counts as all solid if at most one cell in this many is free. Too few samples cannot
// tell.
enum { CELLS_PER_FREE_CELL = 50, LEAST_SAMPLES = 16 };

// Each sample visits every layer, every cell whose tile may reach it, and at worst some of the
// objects. The number of samples keeps the visits of a whole load within a total.
enum { MOST_SAMPLES = 2048, ALL_VISITS = 1 << 23, OBJECTS_PER_VISIT = 16 };

uint64_t ab_layer_area(const model_layer *layer) {
    uint64_t area = 0;
    for (const model_chunk *chunk = layer->chunks; chunk; chunk = chunk->next) {
        area += chunk_cell_count(chunk);
    }
    return area;
}

// How many cells away from its own a tile of the layer may reach.
static double reach_in_cells(const model_layer *layer) {
    double pixels = bounds_magnitude(layer->image);
    for (const model_tile *tile = layer->palette->tiles; tile; tile = tile->next) {
        double own = vec_largest(tile->box);
        for (const model_outline *line = tile->geometry.outlines; line; line = line->next) {
            own =
                greater(own, bounds_magnitude(bounds_of(line->points, line->count)) + line->radius);
        }
        pixels = greater(pixels, own + vec_largest(tile->shift));
    }
    return pixels / lesser(layer->grid.cell_size.x, layer->grid.cell_size.y);
}

size_t ab_samples_per_layer(const model_level *level) {
    double visits = 0;
    for (const model_layer *layer = level->layers; layer; layer = layer->next) {
        double reach = layer->chunks ? reach_in_cells(layer) : 0;
        visits += 1 + lesser(reach * reach, (double)ab_layer_area(layer)) +
                  (double)layer->object_count / OBJECTS_PER_VISIT;
    }
    return (size_t)lesser(ALL_VISITS / (visits * (double)level->layer_count), MOST_SAMPLES);
}

static bool is_free(layout_view view, const model_chunk *chunk, size_t index) {
    size_t width = (size_t)chunk->range.width, column = index % width, row = index / width;
    abut_vec cells = vec(chunk->range.x + (double)column + 0.5, chunk->range.y + (double)row + 0.5);
    abut_pose pose = {.at = abut_map_to_world(view.map, view.layer, cells)};
    abut_shape probe = abut_point();
    return !abut_map_overlap(view.map, &probe, pose, NULL).hit;
}

bool ab_area_is_all_solid(layout_view view) {
    if (view.samples < LEAST_SAMPLES) {
        return false;
    }
    uint64_t area = ab_layer_area(view.model), free_cells = 0;
    // The stride is odd, so that it does not stay in one column of a layer whose width is even.
    size_t stride = (size_t)(area / view.samples) | 1, index = stride / 2;
    for (const model_chunk *chunk = view.model->chunks; chunk; chunk = chunk->next) {
        for (; index < chunk_cell_count(chunk); index += stride) {
            free_cells += is_free(view, chunk, index) ? stride : 0;
            if (free_cells * CELLS_PER_FREE_CELL > area) {
                return false;
            }
        }
        index -= chunk_cell_count(chunk);
    }
    return true;
}

static bool is_unmarked(const load_buffer *ids, uint32_t cell) {
    uint32_t id = cell & ABUT_CELL_ID;
    return id && bsearch(&id, ids->data, ids->size / sizeof id, sizeof id, ab_compare_ids);
}

unmarked_cells ab_survey_unmarked_cells(layout_view view) {
    const load_buffer *ids = &view.model->verdict->tally.unmarked_ids;
    uint64_t count = 0;
    size_t tested = 0, bare = 0, tops = 0, open_tops = 0;
    for (const model_chunk *chunk = view.model->chunks; chunk && ids->size > 0;
         chunk = chunk->next) {
        size_t width = (size_t)chunk->range.width;
        for (size_t i = 0; i < chunk_cell_count(chunk); i++) {
            if (!is_unmarked(ids, chunk->cells[i])) {
                continue;
            }
            count++;
            if (tested < view.samples) {
                tested++;
                bare += is_free(view, chunk, i);
            }
            if (i >= width && !chunk->cells[i - width] && tops < view.samples) {
                tops++;
                open_tops += is_free(view, chunk, i) && is_free(view, chunk, i - width);
            }
        }
    }
    return (unmarked_cells){count, 2 * bare > tested || tested == 0, 4 * open_tops > tops};
}
