// Looks at where a built level's solids lie, as a person would at its picture. A large level is
// sampled.
#ifndef ABUT_LOAD_SOLID_LAYOUT_H
#define ABUT_LOAD_SOLID_LAYOUT_H

#include "load/model.h"

// One tile layer of a built level.
typedef struct layout_view {
    const abut_map *map;
    const model_layer *model;
    abut_layer layer;
    size_t samples; // The most cells to test against the map.
} layout_view;

// How many cells of each layer can be tested without slowing the load. It may be zero.
size_t ab_samples_per_layer(const model_level *level);

// The number of the layer's cells, empty or not.
uint64_t ab_layer_area(const model_layer *layer);

// Whether solids of any layer fill practically all of this layer's area.
bool ab_area_is_all_solid(layout_view view);

// A layer's unmarked cells: those that are passable only because nothing says otherwise.
typedef struct unmarked_cells {
    uint64_t count;
    bool are_bare; // Most have no solid of another layer over them.
    // Over a quarter of those with an empty cell above them are bare, and so is that cell. Ground
    // that is seen from the side is like this. A floor that is seen from above ends at walls.
    bool have_open_tops;
} unmarked_cells;

unmarked_cells ab_survey_unmarked_cells(layout_view view);

#endif
