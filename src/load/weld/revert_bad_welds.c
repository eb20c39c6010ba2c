// Compares each welded outline with the outline as drawn, by its edge directions and its signed
// area (the shoelace formula). In this file, `first` is an outline's first vertex.
#include "load/weld/revert_bad_welds.h"

#include "base/vec.h"
#include "load/common/errors.h"
#include "load/common/memory.h"

// A welded polygon must keep at least this fraction of its area.
#define MIN_AREA_FRACTION 0.25

static bool is_simple_polygon(const welder *weld, const abut_vec *points, size_t count) {
    abut_shape shape = abut_polygon(
        points, count, &(abut_shape_desc){.allocator = weld->load->desc.allocator}, NULL);
    abut_status status = shape.status;
    abut_shape_release(&shape);
    if (status == ABUT_OUT_OF_MEMORY) {
        ab_load_out_of_memory(weld->load);
    }
    return status == ABUT_OK;
}

// Whether a polygon crosses itself now, and did not as it was drawn.
static bool has_become_crossed(const welder *weld, const weld_vertex *first) {
    size_t count = first->outline->count;
    abut_vec *drawn = is_simple_polygon(weld, first->outline->points, count)
                          ? NULL
                          : ab_scratch_new(weld->load, count, sizeof *drawn);
    for (size_t i = 0; drawn && i < count; i++) {
        drawn[i] = first[i].drawn;
    }
    return drawn && is_simple_polygon(weld, drawn, count);
}

// Whether a welded outline is acceptable. No edge may have reversed its direction, and the outline
// may not have shrunk to a point. A polygon must also keep enough area, and not start to cross
// itself.
static bool is_undamaged(const welder *weld, const weld_vertex *first) {
    const model_outline *outline = first->outline;
    double area = 0, drawn_area = 0;
    bool has_length = false;
    for (const weld_vertex *from = first; from < first + outline->count; from++) {
        const weld_vertex *to = &weld->vertices[from->next];
        abut_vec edge = vec_sub(*to->at, *from->at), drawn = vec_sub(to->drawn, from->drawn);
        if (vec_dot(edge, drawn) < 0) {
            return false;
        }
        has_length |= !vec_is_zero(edge);
        area += vec_cross(vec_sub(*from->at, *first->at), edge);
        drawn_area += vec_cross(vec_sub(from->drawn, first->drawn), drawn);
    }
    bool keeps_area = area * drawn_area >= MIN_AREA_FRACTION * drawn_area * drawn_area;
    return has_length &&
           (outline->kind != OUTLINE_POLYGON || (keeps_area && !has_become_crossed(weld, first)));
}

static size_t count_moved(const weld_vertex *first) {
    size_t moved = 0;
    for (size_t i = 0; i < first->outline->count; i++) {
        moved += !vec_equal(*first[i].at, first[i].drawn);
    }
    return moved;
}

// If the outline is damaged, tries keeping only the moves in y, then only the moves in x, and
// otherwise restores the outline as it was drawn.
static void revert_if_damaged(welder *weld, const weld_vertex *first) {
    size_t count = first->outline->count;
    abut_vec *welded =
        is_undamaged(weld, first) ? NULL : ab_scratch_new(weld->load, count, sizeof *welded);
    if (!welded) {
        return;
    }
    memcpy(welded, first->at, count * sizeof *welded);
    // Bit 0 of `axes` keeps the welded x, and bit 1 keeps the welded y.
    for (uint32_t axes = 3; axes-- > 0;) {
        for (size_t i = 0; i < count; i++) {
            *first[i].at = vec(axes & 1 ? welded[i].x : first[i].drawn.x,
                               axes & 2 ? welded[i].y : first[i].drawn.y);
        }
        if (axes > 0 && is_undamaged(weld, first)) {
            return;
        }
    }
}

void ab_revert_bad_welds(welder *weld) {
    for (size_t i = 0; i < weld->count && load_ok(weld->load);
         i += weld->vertices[i].outline->count) {
        if (count_moved(&weld->vertices[i]) > 0) {
            revert_if_damaged(weld, &weld->vertices[i]);
            weld->info->welded += count_moved(&weld->vertices[i]);
        }
    }
}
