// What of an outline may move, how far, and whether the outline is still sound afterwards.
#include "load/weld/weld.h"

#include "base/vec.h"

// In pixels. Farther out, doubles are too coarse for fractions to mean much.
#define FARTHEST 1e12
// A rectangle's corners are right to this share of its size, however it was turned.
#define RIGHT_ANGLE_NOISE 1e-9
// A welded outline keeps at least this share of its area.
#define LEAST_AREA 0.25

static bool takes_part(const model_outline *outline) {
    bool fine = outline->kind != OUTLINE_CURVE && outline->count > 1;
    for (size_t i = 0; fine && i < outline->count; i++) {
        fine = fabs(outline->points[i].x) + fabs(outline->points[i].y) < FARTHEST;
    }
    return fine;
}

size_t ab_weld_vertex_count(const model_outline *outlines) {
    size_t count = 0;
    for (const model_outline *outline = outlines; outline; outline = outline->next) {
        count += takes_part(outline) ? outline->count : 0;
    }
    return count;
}

bool ab_weld_begin(welder *weld, level_builder *builder, size_t count) {
    *weld = (welder){.load = builder->load, .info = &builder->level->info};
    if (count == 0 || weld->info->weld == 0 || !load_ok(weld->load)) {
        return false;
    }
    if (count >= WELD_NONE / 2) {
        ab_load_out_of_memory(weld->load);
        return false;
    }
    weld->vertices = ab_load_new(weld->load, count, sizeof *weld->vertices);
    weld->rails = ab_load_new(weld->load, 2 * count, sizeof *weld->rails);
    return weld->vertices && weld->rails;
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

static bool is_level(const welder *weld, uint32_t a, uint32_t b, uint32_t axis) {
    return fabs(rail_place(weld, 2 * a + axis) - rail_place(weld, 2 * b + axis)) <= WELD_NOISE;
}

static void lay_rails(welder *weld, uint32_t first, uint32_t axis, double leeway) {
    uint32_t last = weld->count - 1;
    for (uint32_t vertex = first; vertex <= last; vertex++) {
        uint32_t rail = 2 * vertex + axis;
        weld->rails[rail] = (weld_rail){rail, WELD_NONE, rail, false, leeway, NAN};
        if (vertex > first && is_level(weld, vertex, rail_of(weld, vertex - 1, axis) / 2, axis)) {
            weld->rails[rail].lead = weld->rails[rail - 2].lead;
            weld->rails[rail - 2].next = rail;
        }
    }
    // The last run goes on into the first, round a polygon or a chain that ends where it began.
    bool closes = weld->vertices[last].next == first ||
                  vec_equal(weld->vertices[last].drawn, weld->vertices[first].drawn);
    uint32_t lead = rail_of(weld, last, axis), start = 2 * first + axis;
    if (closes && lead != start && is_level(weld, first, lead / 2, axis)) {
        for (uint32_t rail = start; rail != WELD_NONE; rail = weld->rails[rail].next) {
            weld->rails[rail].lead = lead;
        }
        weld->rails[2 * last + axis].next = start;
    }
}

void ab_weld_add(welder *weld, model_outline *outlines) {
    for (model_outline *outline = outlines; outline; outline = outline->next) {
        if (!takes_part(outline)) {
            continue;
        }
        uint32_t first = weld->count;
        for (size_t i = 0; i < outline->count; i++, weld->count++) {
            uint32_t after_last = outline->kind == OUTLINE_POLYGON ? first : weld->count;
            weld->vertices[weld->count] =
                (weld_vertex){&outline->points[i], outline->points[i], outline,
                              i + 1 < outline->count ? weld->count + 1 : after_last};
        }
        bool stays =
            (weld->info->weld < 1 && is_on_whole_pixels(outline)) || is_tilted_rectangle(outline);
        abut_bounds bounds = bounds_of(outline->points, outline->count);
        abut_vec size = vec_sub(bounds.max, bounds.min);
        for (uint32_t axis = 0; axis < 2; axis++) {
            // The two sides of a thin shape must not be drawn to one place.
            double width = *along_axis(&size, axis), tolerance = weld->info->weld;
            bool thin = outline->kind == OUTLINE_POLYGON && width <= 2 * tolerance;
            double leeway = thin ? width / 3 : tolerance;
            lay_rails(weld, first, axis, stays ? 0 : leeway);
        }
    }
}

weld_range ab_rail_range(const welder *weld, uint32_t rail) {
    double place = rail_place(weld, rail), leeway = weld->rails[rail].leeway;
    if (leeway == 0) {
        return (weld_range){place, place};
    }
    double drawn = *along_axis(&weld->vertices[rail / 2].drawn, rail % 2);
    return (weld_range){lesser(drawn - leeway, place), greater(drawn + leeway, place)};
}

bool ab_move_rail(welder *weld, uint32_t rail, double place) {
    if (place == rail_place(weld, rail)) {
        return true;
    }
    weld_range range = ab_rail_range(weld, rail);
    if (!(place >= range.low && place <= range.high)) {
        return false;
    }
    for (uint32_t part = rail; part != WELD_NONE; part = weld->rails[part].next) {
        *along_axis(weld->vertices[part / 2].at, rail % 2) = place + 0;
    }
    return true;
}

static bool makes_a_shape(const welder *weld, const model_outline *outline) {
    if (outline->kind != OUTLINE_POLYGON) {
        return true;
    }
    abut_shape shape =
        abut_polygon(outline->points, outline->count,
                     &(abut_shape_desc){.allocator = weld->load->desc.allocator}, NULL);
    abut_status status = shape.status;
    abut_shape_release(&shape);
    if (status == ABUT_OUT_OF_MEMORY) {
        ab_load_out_of_memory(weld->load);
    }
    return status == ABUT_OK;
}

// No edge has turned round, and the outline has neither shrunk away nor come to cross itself.
static bool is_sound(const welder *weld, const weld_vertex *first) {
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
    bool keeps_area = area * drawn_area >= LEAST_AREA * drawn_area * drawn_area;
    return has_length && (outline->kind != OUTLINE_POLYGON || keeps_area) &&
           makes_a_shape(weld, outline);
}

static size_t count_moved(const weld_vertex *first) {
    size_t moved = 0;
    for (size_t i = 0; i < first->outline->count; i++) {
        moved += !vec_equal(*first[i].at, first[i].drawn);
    }
    return moved;
}

// Keeps the weld on both axes, or else on one, or else on none.
static void keep_what_is_sound(welder *weld, const weld_vertex *first) {
    size_t count = first->outline->count;
    abut_vec *welded =
        is_sound(weld, first) ? NULL : ab_load_new(weld->load, count, sizeof *welded);
    if (!welded) {
        return;
    }
    memcpy(welded, first->at, count * sizeof *welded);
    for (uint32_t axes = 3; axes-- > 0;) {
        for (size_t i = 0; i < count; i++) {
            *first[i].at = vec(axes & 1 ? welded[i].x : first[i].drawn.x,
                               axes & 2 ? welded[i].y : first[i].drawn.y);
        }
        if (axes > 0 && is_sound(weld, first)) {
            return;
        }
    }
}

void ab_weld_finish(welder *weld) {
    for (size_t i = 0; i < weld->count && load_ok(weld->load);
         i += weld->vertices[i].outline->count) {
        if (count_moved(&weld->vertices[i]) > 0) {
            keep_what_is_sound(weld, &weld->vertices[i]);
            weld->info->welded += count_moved(&weld->vertices[i]);
        }
    }
}
