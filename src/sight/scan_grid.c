// Shadowcasting on the chunks' bitsets. A "strip" is a row or a column of cells that lies across
// the sector, and a "window" is a range of slopes that no full cell has blocked yet. Strips are
// read outwards from the eye, and only within the windows. Each full cell narrows or splits its
// window, and the scan ends when none is left.
//
// Cells are counted along the sector's axes, so that one loop serves all four. Where such an axis
// runs against the layer's, cell n of the layer has the index -1 - n.
#include "sight/scan_grid.h"

#include "base/bits.h"
#include "sight/solid_faces.h"
#include "sight/span_buffer.h"
#include "tiles/coordinates.h"

// A scan looks up every chunk in view, present or not. A layer is left to the general search if
// that may be more lookups than this for each chunk that it has.
enum { SIGHT_LOOKUPS_PER_CHUNK = 256 };

// One of the sector's axes, laid over the layer's columns or rows.
typedef struct strip_axis {
    ab_cell_axis cells;
    double eye, per_cell;
    bool reversed;
    int32_t first, last; // The indices that may hold a tile in range.
} strip_axis;

typedef struct strip_scan {
    ab_look *look;
    const ab_layer *layer;
    strip_axis depth, side;
    bool strips_are_columns, senses;
    int32_t strip;
    double front, back; // The depths of the strip's two sides.
    ab_array *next_windows;
    double open_from; // The slope at which the rest of the current window begins.
    bool has_last;
    int32_t last_full; // The latest full cell of this window, if `has_last`.
} strip_scan;

// Converts an index to a column or row, or back.
static int32_t strip_axis_cell(const strip_axis *axis, int32_t index) {
    return axis->reversed ? -1 - index : index;
}

// The world coordinate at which an index begins.
static double strip_axis_edge(const strip_axis *axis, int32_t index) {
    return axis_cell_edge(axis->cells, axis->reversed ? -index : index);
}

static double strip_axis_offset(const strip_scan *scan, const strip_axis *axis, int32_t index) {
    double offset = strip_axis_edge(axis, index) - axis->eye;
    return snap_to_eye(scan->look, axis->reversed ? 0 - offset : offset);
}

// The index at an offset from the eye, to within rounding.
static int32_t strip_axis_index(const strip_axis *axis, double offset) {
    double eye = axis->eye - axis->cells.offset;
    return cell_floor(((axis->reversed ? -eye : eye) + offset) * axis->per_cell);
}

static strip_axis strip_axis_along(const ab_look *look, const ab_layer *layer, abut_vec direction) {
    bool is_x = direction.x != 0;
    strip_axis axis = {.cells = is_x ? cell_axis_x(&layer->grid) : cell_axis_y(&layer->grid),
                       .eye = is_x ? look->sight->eye.x : look->sight->eye.y,
                       .reversed = direction.x + direction.y < 0};
    axis.per_cell = 1 / axis.cells.cell_size;
    int32_t first = strip_axis_cell(&axis, is_x ? layer->extent.first.x : layer->extent.first.y);
    int32_t last = strip_axis_cell(&axis, is_x ? layer->extent.last.x : layer->extent.last.y);
    axis.first =
        greater_int32(lesser_int32(first, last), strip_axis_index(&axis, -look->radius) - 1);
    axis.last = lesser_int32(greater_int32(first, last), strip_axis_index(&axis, look->radius) + 1);
    return axis;
}

// The world position of the corner at which a strip and an index across it begin.
static abut_vec strip_corner(const strip_scan *scan, int32_t strip, int32_t index) {
    double depth = strip_axis_edge(&scan->depth, strip), side = strip_axis_edge(&scan->side, index);
    return scan->strips_are_columns ? vec(depth, side) : vec(side, depth);
}

static ab_source strip_source(const strip_scan *scan, int32_t index) {
    int32_t depth = strip_axis_cell(&scan->depth, scan->strip);
    int32_t side = strip_axis_cell(&scan->side, index);
    bool columns = scan->strips_are_columns;
    return (ab_source){scan->layer->number, columns ? depth : side, columns ? side : depth, 0, 0};
}

static void keep_sight_window(strip_scan *scan, double low, double high) {
    if (low < high) {
        ab_slopes *kept =
            ab_array_push(&scan->look->sight->allocator, scan->next_windows, sizeof *kept);
        if (kept) {
            *kept = (ab_slopes){low, high};
        }
        scan->look->out_of_memory |= !kept;
    }
}

// Adds the face at the high end of a run of full cells, if it looks towards the eye.
static void end_full_run(strip_scan *scan) {
    int32_t end = scan->last_full + 1;
    if (scan->has_last && strip_axis_offset(scan, &scan->side, end) < 0) {
        ab_source source = strip_source(scan, scan->last_full);
        ab_add_blocker(scan->look, strip_corner(scan, scan->strip, end),
                       strip_corner(scan, scan->strip + 1, end), &source);
    }
}

static void block_with_full_cell(strip_scan *scan, int32_t index, const ab_source *source) {
    ab_look *look = scan->look;
    abut_bounds box = {{scan->front, strip_axis_offset(scan, &scan->side, index)},
                       {scan->back, strip_axis_offset(scan, &scan->side, index + 1)}};
    ab_slopes covered = slopes_of_box(box);
    abut_vec corner = strip_corner(scan, scan->strip, index);
    if (!scan->has_last || scan->last_full + 1 != index) {
        end_full_run(scan);
        if (box.min.y > 0) {
            ab_add_blocker(look, strip_corner(scan, scan->strip + 1, index), corner, source);
        }
    }
    if (scan->front > 0) {
        ab_add_blocker(look, corner, strip_corner(scan, scan->strip, index + 1), source);
    } else if (box.min.y <= 0 && box.max.y >= 0) {
        ab_block_at_eye(look, covered, source);
    }
    keep_sight_window(scan, scan->open_from, lesser(covered.low, look->clip.high));
    scan->open_from = greater(scan->open_from, covered.high);
    scan->has_last = true;
    scan->last_full = index;
}

static void block_with_cell(strip_scan *scan, const ab_chunk *chunk, int32_t index) {
    ab_source source = strip_source(scan, index);
    uint32_t value = chunk_cell(chunk, within_chunk(source.y), within_chunk(source.x));
    const ab_id_run *run = layer_run(scan->layer, value);
    if (!filter_sees(scan->look->query->options->filter, run, value) ||
        !look_accepts_tile(scan->look, &source)) {
        return;
    }
    if (run->kind->full && !run->kind->faces_off) {
        block_with_full_cell(scan, index, &source);
    } else {
        ab_placed_tile tile = {scan->layer, run->kind, {source.x, source.y}, value};
        ab_place_tile(&tile, NULL, true, ab_block_with_solid, scan->look);
    }
}

// A bit for each cell of a chunk that lies in the strip and may block sight.
static uint32_t strip_bits(const strip_scan *scan, const ab_chunk *chunk, uint32_t line) {
    const uint32_t *rows = scan->senses ? chunk->used : chunk->solid;
    if (!scan->strips_are_columns) {
        return rows[line];
    }
    uint32_t bits = 0;
    for (size_t row = 0; row < CHUNK_SIDE; row++) {
        bits |= column_bit(row) & (0 - (rows[row] >> line & 1));
    }
    return bits;
}

// Visits the cells of the strip from index `first` to `last`, which lie in one chunk, in that
// order.
static void scan_strip_in_chunk(strip_scan *scan, int32_t first, int32_t last) {
    ab_source start = strip_source(scan, first);
    const ab_chunk *chunk = chunk_find(&scan->layer->chunks, chunk_of(start.x), chunk_of(start.y));
    if (!chunk) {
        return;
    }
    bool reversed = scan->side.reversed;
    int32_t low = strip_axis_cell(&scan->side, reversed ? last : first);
    int32_t base = low - (int32_t)within_chunk(low);
    uint32_t bits =
        strip_bits(scan, chunk, within_chunk(scan->strips_are_columns ? start.x : start.y)) &
        chunk_columns(chunk_of(low), low, low + (last - first));
    while (bits) {
        int bit = reversed ? highest_bit(bits) : lowest_bit(bits);
        bits ^= 1U << bit;
        block_with_cell(scan, chunk, strip_axis_cell(&scan->side, base + bit));
    }
}

// `reach` is how far to either side the strip is within the radius.
static void scan_strip_window(strip_scan *scan, ab_slopes window, double reach) {
    const strip_axis *side = &scan->side;
    double front = greater(scan->front, 0);
    double pad = sight_tolerance(scan->look->sight, scan->back + fabs(side->cells.offset));
    double low = greater(window.low * (window.low < 0 ? scan->back : front), -reach);
    double high = lesser(window.high * (window.high > 0 ? scan->back : front), reach);
    int32_t first = greater_int32(strip_axis_index(side, low - 2 * pad), side->first);
    int32_t last = lesser_int32(strip_axis_index(side, high + 2 * pad), side->last);
    scan->look->clip = window;
    scan->open_from = window.low;
    scan->has_last = false;
    while (first <= last) {
        int32_t end = lesser_int32(first + (int32_t)(CHUNK_MASK - within_chunk(first)), last);
        scan_strip_in_chunk(scan, first, end);
        first = end + 1;
    }
    end_full_run(scan);
    keep_sight_window(scan, scan->open_from, window.high);
}

static void scan_strips(strip_scan *scan) {
    ab_look *look = scan->look;
    ab_array *windows = &look->sight->windows[0];
    ab_slopes sector = look->clip;
    double radius = ab_deepest_seen(look, sector);
    windows->count = 0;
    scan->next_windows = windows;
    keep_sight_window(scan, sector.low, sector.high);
    scan->next_windows = &look->sight->windows[1];
    scan->strip = greater_int32(scan->depth.first, strip_axis_index(&scan->depth, 0) - 1);
    for (; scan->strip <= scan->depth.last && windows->count > 0; scan->strip++) {
        scan->front = strip_axis_offset(scan, &scan->depth, scan->strip);
        scan->back = strip_axis_offset(scan, &scan->depth, scan->strip + 1);
        if (scan->front >= radius || look->out_of_memory) {
            break;
        }
        if (scan->back <= 0) {
            continue;
        }
        double front = greater(scan->front, 0);
        double reach = sqrt((look->radius - front) * (look->radius + front));
        ab_array *next = scan->next_windows;
        next->count = 0;
        for (size_t i = 0; i < windows->count; i++) {
            scan_strip_window(scan, ((ab_slopes *)windows->items)[i], reach);
        }
        scan->next_windows = windows;
        windows = next;
    }
    look->clip = sector;
}

bool ab_scan_grid_for_sight(ab_look *look, const ab_layer *layer) {
    if (!layer->grid.orthogonal || layer->overhangs || span_is_empty(layer->extent)) {
        return false;
    }
    strip_scan scan = {
        .look = look,
        .layer = layer,
        .depth = strip_axis_along(look, layer, out_of_sector(look->sector, vec(1, 0))),
        .side = strip_axis_along(look, layer, out_of_sector(look->sector, vec(0, 1))),
        .strips_are_columns = look->sector % 2 == 0,
        .senses = look->query->options->filter.sense & layer->categories};
    if (scan.depth.first > scan.depth.last || scan.side.first > scan.side.last) {
        return true;
    }
    double lookups = (((double)scan.depth.last - scan.depth.first) / CHUNK_SIDE + 1) *
                     (((double)scan.side.last - scan.side.first) / CHUNK_SIDE + 1);
    if (lookups > SIGHT_LOOKUPS_PER_CHUNK * (double)layer->chunks.sorted.count) {
        return false;
    }
    if (scan.senses || layer->solid_count > 0) {
        scan_strips(&scan);
    }
    return true;
}
