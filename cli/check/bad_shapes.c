// Turns the loader's warnings into faults, and finds a place in the level for each.
#include "cli/check/bad_shapes.h"

enum { TILES_AT_ONCE = 256 };

// Finds the first cell of `range` that holds tile `id`, and stores its place in `found`. A range
// with too many tiles to list at once is split and searched part by part, since the range of an
// unbounded layer may be vast.
static bool find_cell_with_tile(fault_search *self, abut_layer layer, abut_cell_range range,
                                uint32_t id, fault *found) {
    abut_tile tiles[TILES_AT_ONCE];
    abut_listed listed = abut_map_tiles_in_range(self->map, layer, range, tiles, COUNT(tiles),
                                                 &(abut_list_desc){.keep = ABUT_KEEP_NOT_EMPTY});
    for (size_t i = 0; i < listed.count; i++) {
        if (tiles[i].id == id) {
            found->bounds = tiles[i].bounds;
            found->cell = tiles[i].cell;
            return true;
        }
    }
    if (!record_status(self, listed.status) || listed.dropped == 0) {
        return false;
    }
    bool by_rows = range.height > 1;
    int64_t length = by_rows ? range.height : range.width;
    int64_t parts =
        (int64_t)min_of((double)length, 2 + 2.0 * (double)listed.dropped / TILES_AT_ONCE);
    for (int64_t i = 0; i < parts; i++) {
        int32_t from = (int32_t)(length * i / parts), to = (int32_t)(length * (i + 1) / parts);
        abut_cell_range part =
            by_rows ? (abut_cell_range){range.x, range.y + from, range.width, to - from}
                    : (abut_cell_range){range.x + from, range.y, to - from, 1};
        if (find_cell_with_tile(self, layer, part, id, found)) {
            return true;
        }
    }
    return false;
}

// A warning names only a tile id, so the fault is placed at the first cell that holds that id, in
// the warning's layer or a later one.
static fault fault_of_bad_tile(fault_search *self, const abut_level_info *info,
                               const abut_warning *warning) {
    const abut_level_layer *end = info->layers + info->layer_count;
    for (const abut_level_layer *layer = warning->layer; layer && layer < end; layer++) {
        fault found = {.layer = layer, .has_cell = true};
        if (layer->kind == warning->layer->kind && layer->cell_count > 0 &&
            find_cell_with_tile(self, layer->layer,
                                abut_map_layer_info(self->map, layer->layer).range,
                                warning->tile & ABUT_CELL_ID, &found)) {
            return found;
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
