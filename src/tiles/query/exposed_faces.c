#include "tiles/query/exposed_faces.h"

#include "base/heap.h"

// Chords this short stay within half a percent of the radius.
enum { CHORDS_IN_A_TURN = 32, MOST_CORNERS = CHORDS_IN_A_TURN + 2 * ABUT_INLINE_VERTICES };

typedef struct polygon {
    size_t count;
    abut_vec corners[MOST_CORNERS];
} polygon;

// A tile's piece, with its rounded corners as chords.
static void trace(const ab_convex *convex, polygon *out) {
    const abut_vec step = {0.9807852804032304, 0.19509032201612825}; // One chord's turn.
    out->count = 0;
    for (uint32_t i = 0; i < convex->count; i++) {
        abut_vec vertex = convex->vertices[i], from = {0, -1}, to = from;
        if (convex->radius == 0) {
            out->corners[out->count++] = vertex;
            continue;
        }
        if (convex->count > 1) {
            from =
                vec_unit(vec_outward(convex_edge(convex, (i + convex->count - 1) % convex->count)));
            to = vec_unit(vec_outward(convex_edge(convex, i)));
        }
        // Stops when `to` is hardly more than a chord away.
        for (bool more = true; more;) {
            out->corners[out->count++] = vec_along(vertex, from, convex->radius);
            more = convex->count == 1 ? out->count < CHORDS_IN_A_TURN : vec_dot(from, to) < 0.9801;
            more &= out->count + (size_t)2 * (convex->count - i) <= MOST_CORNERS;
            from = vec_along(vec_scale(from, step.x), vec_tangent(from), step.y);
        }
        abut_vec last = vec_along(vertex, to, convex->radius);
        if (convex->count > 1 && !vec_equal(last, out->corners[out->count - 1])) {
            out->corners[out->count++] = last;
        }
    }
}

typedef struct stretch {
    double from, to; // Lengths along the edge.
} stretch;

typedef struct edge_search {
    const ab_solid *own;
    abut_vec from, direction, normal;
    double length, rounding;
    const abut_allocator *allocator;
    ab_array covered;
    bool failed;
} edge_search;

// The stretch of the edge that has the polygon just outside it.
static stretch covered_by(const edge_search *edge, const polygon *other) {
    stretch covered = {0, edge->length};
    for (size_t i = 0; i < other->count; i++) {
        abut_vec corner = other->corners[i];
        abut_vec side = vec_sub(other->corners[(i + 1) % other->count], corner);
        if (vec_is_zero(side)) {
            continue;
        }
        abut_vec normal = vec_unit(vec_outward(side));
        double height = vec_dot(normal, vec_sub(edge->from, corner));
        double climb = vec_dot(normal, edge->direction);
        if (fabs(climb) * lesser(edge->length, vec_largest(side)) > edge->rounding) {
            clip_times(-INFINITY, -height, climb, &covered.from, &covered.to);
        } else if (height > (vec_dot(normal, edge->normal) < 0 ? 1 : -1) * 4 * edge->rounding) {
            return (stretch){0, 0};
        }
    }
    return covered;
}

// A one-way tile hides nothing but the cuts between its own pieces.
static bool hides(const ab_solid *other, const ab_solid *own) {
    bool same_tile = other->source.owner == own->source.owner && other->source.x == own->source.x &&
                     other->source.y == own->source.y;
    if (!convex_has_area(&other->convex) ||
        (same_tile && other->source.piece == own->source.piece)) {
        return false;
    }
    return same_tile || !solid_is_one_way(other);
}

static bool note_cover(void *context, const ab_solid *other) {
    edge_search *edge = context;
    if (!hides(other, edge->own)) {
        return true;
    }
    polygon outline;
    trace(&other->convex, &outline);
    stretch covered = covered_by(edge, &outline);
    if (covered.from >= covered.to) {
        return true;
    }
    stretch *room = ab_array_push(edge->allocator, &edge->covered, sizeof *room);
    edge->failed = !room;
    if (room) {
        *room = covered;
    }
    return room && (covered.from > 0 || covered.to < edge->length);
}

static bool stretch_before(const void *a, const void *b) {
    return ((const stretch *)a)->from < ((const stretch *)b)->from;
}

static bool visit_uncovered(edge_search *edge, abut_vec end, ab_face_visitor visit, void *context) {
    stretch *covered = edge->covered.items;
    heap_sort(covered, edge->covered.count, sizeof *covered, stretch_before);
    double from = 0;
    for (size_t i = 0; i <= edge->covered.count; i++) {
        bool last = i == edge->covered.count;
        double to = last ? edge->length : covered[i].from;
        abut_face face = {.from = vec_along(edge->from, edge->direction, from),
                          .to = last ? end : vec_along(edge->from, edge->direction, to),
                          .normal = edge->normal,
                          .one_way = solid_is_one_way(edge->own)};
        if (to - from > 16 * edge->rounding && !visit(context, &face)) {
            return false;
        }
        from = last ? from : greater(from, covered[i].to);
    }
    return true;
}

// Most faces of most maps lie between two full cells, which one bit shows.
static bool meets_full_cell(const ab_map_solids *view, const ab_solid *solid, abut_vec from,
                            abut_vec normal) {
    const ab_layer *layer = ab_find_layer(view->map, (abut_layer)solid->source.owner);
    if (!layer->grid.orthogonal || layer->overhangs || !vec_on_axis(normal) ||
        (view->filter.ignore & layer->categories) || solid->source.piece == AB_BEYOND_PIECE) {
        return false;
    }
    abut_cell next = {solid->source.x + (int32_t)normal.x, solid->source.y + (int32_t)normal.y};
    const ab_chunk *chunk = chunk_find(&layer->chunks, chunk_of(next.x), chunk_of(next.y));
    return chunk && (chunk->full[within_chunk(next.y)] >> within_chunk(next.x) & 1) &&
           bounds_meet(lattice_box(&layer->grid, next), bounds_at(from));
}

bool ab_exposed_faces(const ab_map_solids *view, const ab_solid *solid, ab_face_visitor visit,
                      void *context) {
    polygon outline;
    trace(&solid->convex, &outline);
    bool fine = true;
    for (size_t i = 0; fine && i < outline.count; i++) {
        const abut_vec ends[] = {outline.corners[i], outline.corners[(i + 1) % outline.count]};
        if (vec_equal(ends[0], ends[1])) {
            continue;
        }
        abut_vec direction = vec_unit(vec_sub(ends[1], ends[0])), normal = vec_outward(direction);
        if (!solid_stops(solid, normal) || meets_full_cell(view, solid, ends[0], normal)) {
            continue;
        }
        stretch buffer[32];
        ab_convex segment = convex_in_place(ends, 2, 0);
        edge_search edge = {.own = solid,
                            .from = ends[0],
                            .direction = direction,
                            .normal = normal,
                            .length = vec_length(vec_sub(ends[1], ends[0])),
                            .rounding = pair_rounding(&solid->convex, &segment),
                            .allocator = view->solids.allocator,
                            .covered = AB_ARRAY_IN(buffer)};
        ab_search_near(&segment, &view->solids, &(ab_reach){0}, note_cover, &edge);
        fine = !edge.failed && visit_uncovered(&edge, ends[1], visit, context);
        ab_array_free(edge.allocator, &edge.covered, sizeof(stretch));
    }
    return fine;
}
