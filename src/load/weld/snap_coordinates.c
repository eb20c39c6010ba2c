// Links the coordinates of each outline into runs, and decides how far each run may move.
#include "load/weld/snap_coordinates.h"

#include "base/vec.h"
#include "load/common/errors.h"
#include "load/common/memory.h"

// An outline that reaches this many pixels from the origin is not welded, since doubles there are
// too coarse for small fractions of a pixel.
#define MAX_WELD_DISTANCE 1e12
// Rounding moves the corners of a rotated rectangle by less than this fraction of its size.
#define RIGHT_ANGLE_NOISE 1e-9

static bool is_weldable(const model_outline *outline) {
    bool weldable = outline->kind != OUTLINE_CURVE && outline->count > 1;
    for (size_t i = 0; weldable && i < outline->count; i++) {
        weldable = fabs(outline->points[i].x) + fabs(outline->points[i].y) < MAX_WELD_DISTANCE;
    }
    return weldable;
}

size_t ab_weld_vertex_count(const model_outline *outlines) {
    size_t count = 0;
    for (const model_outline *outline = outlines; outline; outline = outline->next) {
        count += is_weldable(outline) ? outline->count : 0;
    }
    return count;
}

bool ab_weld_begin(welder *weld, load_state *load, abut_level_info *info, size_t count) {
    *weld = (welder){.load = load, .info = info};
    if (count == 0 || weld->info->weld == 0 || !load_ok(weld->load)) {
        return false;
    }
    if (count >= WELD_NONE / 2) {
        ab_load_out_of_memory(weld->load);
        return false;
    }
    weld->vertices = ab_scratch_new(weld->load, count, sizeof *weld->vertices);
    weld->coords = ab_scratch_new(weld->load, 2 * count, sizeof *weld->coords);
    return weld->vertices && weld->coords;
}

static bool is_on_whole_pixels(const model_outline *outline) {
    bool whole = true;
    for (size_t i = 0; whole && i < outline->count; i++) {
        abut_vec point = outline->points[i];
        whole = point.x == floor(point.x) && point.y == floor(point.y);
    }
    return whole;
}

static bool is_tilted_rectangle(const model_outline *outline) {
    if (outline->kind != OUTLINE_POLYGON || outline->count != 4) {
        return false;
    }
    const abut_vec *corners = outline->points;
    abut_vec top = vec_sub(corners[1], corners[0]), side = vec_sub(corners[3], corners[0]);
    double size = vec_largest(top) + vec_largest(side), noise = RIGHT_ANGLE_NOISE * size;
    return lesser(fabs(top.x), fabs(top.y)) > WELD_NOISE &&
           fabs(vec_dot(top, side)) <= noise * size &&
           vec_largest(vec_sub(vec_sub(corners[2], corners[3]), top)) <= noise;
}

// Whether the vertices `a` and `b` have the same value on an axis, apart from rounding.
static bool are_aligned(const welder *weld, uint32_t a, uint32_t b, uint32_t axis) {
    return fabs(coord_value(weld, 2 * a + axis) - coord_value(weld, 2 * b + axis)) <= WELD_NOISE;
}

// Links the coordinates on one axis into runs, for the outline that was added last. That outline
// starts at the vertex `first`.
static void link_runs(welder *weld, uint32_t first, uint32_t axis, double max_shift) {
    uint32_t last = weld->count - 1;
    for (uint32_t vertex = first; vertex <= last; vertex++) {
        uint32_t coord = 2 * vertex + axis;
        weld->coords[coord] = (snap_coordinate){coord, WELD_NONE, coord, false, max_shift, NAN};
        if (vertex > first &&
            are_aligned(weld, vertex, leader_of(weld, vertex - 1, axis) / 2, axis)) {
            weld->coords[coord].leader = weld->coords[coord - 2].leader;
            weld->coords[coord - 2].next = coord;
        }
    }
    // In a polygon, or a chain that ends where it began, the last run may continue into the first.
    bool closes = weld->vertices[last].next == first ||
                  vec_equal(weld->vertices[last].drawn, weld->vertices[first].drawn);
    uint32_t leader = leader_of(weld, last, axis), start = 2 * first + axis;
    if (closes && leader != start && are_aligned(weld, first, leader / 2, axis)) {
        for (uint32_t coord = start; coord != WELD_NONE; coord = weld->coords[coord].next) {
            weld->coords[coord].leader = leader;
        }
        weld->coords[2 * last + axis].next = start;
    }
}

void ab_weld_add_outlines(welder *weld, model_outline *outlines) {
    for (model_outline *outline = outlines; outline; outline = outline->next) {
        if (!is_weldable(outline)) {
            continue;
        }
        uint32_t first = weld->count;
        for (size_t i = 0; i < outline->count; i++, weld->count++) {
            uint32_t after_last = outline->kind == OUTLINE_POLYGON ? first : weld->count;
            weld->vertices[weld->count] =
                (weld_vertex){&outline->points[i], outline->points[i], outline,
                              i + 1 < outline->count ? weld->count + 1 : after_last};
        }
        // Two kinds of outline are pinned, and other outlines move to meet them. One on whole
        // pixels is taken to be exact, unless the tolerance is a pixel or more. A tilted rectangle
        // would lose its right angles.
        bool pinned =
            (weld->info->weld < 1 && is_on_whole_pixels(outline)) || is_tilted_rectangle(outline);
        abut_bounds bounds = bounds_of(outline->points, outline->count);
        abut_vec size = vec_sub(bounds.max, bounds.min);
        for (uint32_t axis = 0; axis < 2; axis++) {
            // The sides of a thin polygon may each move only a third of its width, so that they
            // cannot meet.
            double width = *along_axis(&size, axis), tolerance = weld->info->weld;
            bool thin = outline->kind == OUTLINE_POLYGON && width <= 2 * tolerance;
            double max_shift = thin ? width / 3 : tolerance;
            link_runs(weld, first, axis, pinned ? 0 : max_shift);
        }
    }
}

weld_range ab_coord_range(const welder *weld, uint32_t coord) {
    double value = coord_value(weld, coord), max_shift = weld->coords[coord].max_shift;
    if (max_shift == 0) {
        return (weld_range){value, value};
    }
    double drawn = *along_axis(&weld->vertices[coord / 2].drawn, coord % 2);
    return (weld_range){lesser(drawn - max_shift, value), greater(drawn + max_shift, value)};
}

bool ab_move_coord(welder *weld, uint32_t coord, double value) {
    if (value == coord_value(weld, coord)) {
        return true;
    }
    weld_range range = ab_coord_range(weld, coord);
    if (!(value >= range.low && value <= range.high)) {
        return false;
    }
    for (uint32_t linked = coord; linked != WELD_NONE; linked = weld->coords[linked].next) {
        // Adding zero turns -0 into +0.
        *along_axis(weld->vertices[linked / 2].at, coord % 2) = value + 0;
    }
    return true;
}
