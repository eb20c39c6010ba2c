// Snaps coordinates to the border, then clusters the points where outlines reach the border. The
// map's cells are not consulted, so tiles match however they are placed or flipped.
#include "load/weld/tile_borders.h"

#include "base/vec.h"
#include "load/common/memory.h"
#include "load/weld/clusters.h"

static void pin(welder *weld, uint32_t coord) { weld->coords[coord].max_shift = 0; }

void ab_snap_to_tile_border(welder *weld, const welded_tile *tile, uint32_t axis) {
    double length = *along_axis(&tile->model->box, axis);
    for (uint32_t coord = 2 * tile->first + axis; coord < 2 * tile->end; coord += 2) {
        if (weld->coords[coord].leader == coord &&
            ab_move_coord(weld, coord, coord_value(weld, coord) < length / 2 ? 0 : length)) {
            pin(weld, coord);
        }
    }
}

// Whether the run led by `coord` has a vertex on the tile's border on the other axis. For a run
// with one y, that is the left or the right side.
static bool reaches_border(const welder *weld, const welded_tile *tile, uint32_t coord) {
    double far_side = *along_axis(&tile->model->box, 1 - coord % 2);
    bool reaches = false;
    for (uint32_t linked = coord; linked != WELD_NONE; linked = weld->coords[linked].next) {
        // `linked ^ 1` is the same vertex's coordinate on the other axis.
        reaches |= coord_value(weld, linked ^ 1) == 0 || coord_value(weld, linked ^ 1) == far_side;
    }
    return reaches;
}

// Writes an item for each run that reaches the border between two corners, and returns the number
// written. With flips, any side of a tile may lie against any other side of the same length, either
// way round. So items are grouped by that length, and measured from the nearer corner.
static size_t list_border_points(const welder *weld, const welded_tile *tile, cluster_item *items) {
    size_t count = 0;
    for (uint32_t coord = 2 * tile->first; coord < 2 * tile->end; coord++) {
        double length = *along_axis(&tile->model->box, coord % 2), value = coord_value(weld, coord);
        if (weld->coords[coord].leader != coord || value <= 0 || value >= length ||
            !reaches_border(weld, tile, coord)) {
            continue;
        }
        weld_range range = ab_coord_range(weld, coord);
        bool mirrored = value > length / 2;
        if (mirrored) {
            range = (weld_range){length - range.high, length - range.low};
        }
        // An unmirrored value is flipped twice, which rounds it as a flip of the tile will.
        value = length - (mirrored ? value : length - value);
        range = (weld_range){lesser(range.low, value), greater(range.high, value)};
        items[count++] = (cluster_item){length, value, range, coord, .mirrored = mirrored};
    }
    return count;
}

void ab_match_tile_borders(welder *weld, const welded_tile *tiles, size_t tile_count) {
    cluster_item *items = ab_scratch_new(weld->load, 2 * (size_t)weld->count, sizeof *items);
    if (!items) {
        return;
    }
    size_t count = 0;
    for (size_t i = 0; i < tile_count; i++) {
        count += list_border_points(weld, &tiles[i], items + count);
    }
    ab_cluster_and_snap(items, count, weld->info->weld, true);
    for (const cluster_item *item = items; item < items + count; item++) {
        double value = item->mirrored ? item->group - item->value : item->value;
        if (item->disagreed ? ab_move_coord(weld, item->coord, value) : item->has_others) {
            pin(weld, item->coord);
        }
    }
}
