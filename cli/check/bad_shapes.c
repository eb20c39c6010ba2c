// Turns the loader's warnings into faults, and finds a place in the level for each.
#include "cli/check/bad_shapes.h"

#include "cli/visit_tiles.h"

typedef struct tile_search {
    uint32_t id;
    fault found;
} tile_search;

static bool go_on_until_found(void *context, const abut_tile *tile) {
    tile_search *search = context;
    search->found.has_cell = tile->id == search->id;
    search->found.bounds = tile->bounds;
    search->found.cell = tile->cell;
    return !search->found.has_cell;
}

// A warning names only a tile id, so the fault is placed at the first cell that holds that id, in
// the warning's layer or a later one.
static fault fault_of_bad_tile(fault_search *self, const abut_level_info *info,
                               const abut_warning *warning) {
    const abut_level_layer *end = info->layers + info->layer_count;
    for (const abut_level_layer *layer = warning->layer; layer && layer < end; layer++) {
        tile_search search = {warning->tile & ABUT_CELL_ID, {.layer = layer}};
        if (layer->kind == warning->layer->kind && layer->cell_count > 0 &&
            record_status(self, visit_tiles(self->map, layer->layer, go_on_until_found, &search)) &&
            search.found.has_cell) {
            return search.found;
        }
    }
    return (fault){.nowhere = true};
}

// If the object has finite points, the fault's bounds are those of the points.
static fault fault_of_bad_object(const abut_object *object) {
    fault found = {.bounds = object->bounds, .layer = object->layer, .object = object};
    for (size_t i = 0; i < object->point_count; i++) {
        abut_vec point = object->points[i];
        if (isfinite(point.x) && isfinite(point.y)) {
            abut_bounds spot = {point, point};
            found.bounds = i == 0 ? spot : bounds_union(found.bounds, spot);
        }
    }
    return found;
}

void find_bad_shapes(fault_search *self) {
    abut_level_info info = abut_level_describe(self->level);
    for (size_t i = 0; i < info.warning_count; i++) {
        const abut_warning *warning = &info.warnings[i];
        if (warning->bad_shape) {
            fault found = warning->object ? fault_of_bad_object(warning->object)
                                          : fault_of_bad_tile(self, &info, warning);
            found.kind = FAULT_BAD_SHAPE;
            found.size = max_of(size_of(found.bounds).x, size_of(found.bounds).y);
            found.warning = warning->message;
            add_fault(self, found);
        }
    }
}
