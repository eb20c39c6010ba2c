// Clips each edge against every solid near it (Cyrus-Beck clipping), sorts the covered intervals,
// and reports what lies between them.
#include "tiles/query/exposed_faces.h"

#include "base/heap.h"
#include "narrow/union/piece_search.h"
#include "tiles/query/cell_boxes.h"

// A curve is replaced with chords. At 32 for a full turn, the chords stay within half a percent of
// the radius from the curve.
enum {
    FACE_CHORDS_PER_TURN = 32,
    MOST_FLATTENED_CORNERS = FACE_CHORDS_PER_TURN + 2 * ABUT_INLINE_VERTICES
};

typedef struct flattened_piece {
    size_t count;
    abut_vec corners[MOST_FLATTENED_CORNERS];
} flattened_piece;

// Converts a convex piece to a polygon, replacing its rounded corners with chords.
static void flatten_piece(const ab_convex *convex, flattened_piece *out) {
    // The cosine and sine of 1/32 of a turn.
    const abut_vec turn = {0.9807852804032304, 0.19509032201612825};
    // The cosine of an angle that is 2% wider, so that rounding never adds a tiny last chord.
    const double cos_last_chord = 0.9801;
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
        // Turn `from` one chord at a time, until `to` is little more than one chord away.
        for (bool more = true; more;) {
            out->corners[out->count++] = vec_along(vertex, from, convex->radius);
            more = convex->count == 1 ? out->count < FACE_CHORDS_PER_TURN
                                      : vec_dot(from, to) < cos_last_chord;
            more &= out->count + (size_t)2 * (convex->count - i) <= MOST_FLATTENED_CORNERS;
            from = vec_along(vec_scale(from, turn.x), vec_tangent(from), turn.y);
        }
        abut_vec last = vec_along(vertex, to, convex->radius);
        if (convex->count > 1 && !vec_equal(last, out->corners[out->count - 1])) {
            out->corners[out->count++] = last;
        }
    }
}

typedef struct edge_interval {
    double from, to; // Distances from the start of the edge.
} edge_interval;

typedef struct edge_cover_search {
    const ab_solid *own;
    abut_vec from, direction, normal;
    double length, rounding;
    const abut_allocator *allocator;
    ab_array covered;
    bool failed;
} edge_cover_search;

// The interval of the edge that has the polygon `other` immediately on its outer side. An empty
// interval has `from >= to`.
static edge_interval interval_covered_by(const edge_cover_search *edge,
                                         const flattened_piece *other) {
    edge_interval covered = {0, edge->length};
    for (size_t i = 0; i < other->count; i++) {
        abut_vec corner = other->corners[i];
        abut_vec side = vec_sub(other->corners[(i + 1) % other->count], corner);
        if (vec_is_zero(side)) {
            continue;
        }
        abut_vec normal = vec_unit(vec_outward(side));
        double height = vec_dot(normal, vec_sub(edge->from, corner));
        double climb = vec_dot(normal, edge->direction);
        // A side that is parallel to the edge cannot clip it, and either keeps or rejects all of
        // it. Within rounding of the edge's line, a side that faces the edge covers it.
        if (fabs(climb) * lesser(edge->length, vec_largest(side)) > edge->rounding) {
            clip_times(-INFINITY, -height, climb, &covered.from, &covered.to);
        } else if (height > (vec_dot(normal, edge->normal) < 0 ? 1 : -1) * 4 * edge->rounding) {
            return (edge_interval){0, 0};
        }
    }
    return covered;
}

// Whether the solid `other` can cover faces of the solid `own`. A piece with no area covers
// nothing, and a piece of a one-way tile covers only other pieces of the same tile.
static bool can_cover_faces(const ab_solid *other, const ab_solid *own) {
    bool same_tile = other->source.owner == own->source.owner && other->source.x == own->source.x &&
                     other->source.y == own->source.y;
    if (!convex_has_area(&other->convex) ||
        (same_tile && other->source.piece == own->source.piece)) {
        return false;
    }
    return same_tile || !solid_is_one_way(other);
}

// Stores the interval that one solid covers. Ends the search if that is the whole edge, or if
// memory ran out.
static bool store_covered_interval(void *context, const ab_solid *other) {
    edge_cover_search *edge = context;
    if (!can_cover_faces(other, edge->own)) {
        return true;
    }
    flattened_piece outline;
    flatten_piece(&other->convex, &outline);
    edge_interval covered = interval_covered_by(edge, &outline);
    if (covered.from >= covered.to) {
        return true;
    }
    edge_interval *room = ab_array_push(edge->allocator, &edge->covered, sizeof *room);
    edge->failed = !room;
    if (room) {
        *room = covered;
    }
    return room && (covered.from > 0 || covered.to < edge->length);
}

static bool edge_interval_before(const void *a, const void *b) {
    return ((const edge_interval *)a)->from < ((const edge_interval *)b)->from;
}

// Visits the intervals of the edge that nothing covers, except those as short as rounding errors.
static bool visit_uncovered_intervals(edge_cover_search *edge, abut_vec end, ab_face_visitor visit,
                                      void *context) {
    edge_interval *covered = edge->covered.items;
    heap_sort(covered, edge->covered.count, sizeof *covered, edge_interval_before);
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

// Whether an edge that starts at `from` lies against a full cell of its own layer, and so is
// covered. That is true of most edges of single tiles, and takes one bit to check.
static bool lies_against_full_cell(const ab_map_solids *view, const ab_solid *solid, abut_vec from,
                                   abut_vec normal) {
    const ab_layer *layer = ab_find_layer(view->map, (abut_layer)solid->source.owner);
    if (!layer->grid.orthogonal || layer->overhangs || !vec_on_axis(normal) ||
        (view->filter.ignore & layer->categories) || solid->source.piece == AB_BEYOND_PIECE ||
        source_is_cell_box(&solid->source)) {
        return false;
    }
    abut_cell next = {solid->source.x + (int32_t)normal.x, solid->source.y + (int32_t)normal.y};
    const ab_chunk *chunk = chunk_find(&layer->chunks, chunk_of(next.x), chunk_of(next.y));
    return chunk && (chunk->full[within_chunk(next.y)] >> within_chunk(next.x) & 1) &&
           bounds_meet(tile_cell_box(&layer->grid, next), bounds_at(from));
}

bool ab_exposed_faces(const ab_map_solids *view, const ab_solid *solid, ab_face_visitor visit,
                      void *context) {
    flattened_piece outline;
    flatten_piece(&solid->convex, &outline);
    bool fine = true;
    for (size_t i = 0; fine && i < outline.count; i++) {
        const abut_vec ends[] = {outline.corners[i], outline.corners[(i + 1) % outline.count]};
        if (vec_equal(ends[0], ends[1])) {
            continue;
        }
        abut_vec direction = vec_unit(vec_sub(ends[1], ends[0])), normal = vec_outward(direction);
        if (!solid_stops(solid, normal) || lies_against_full_cell(view, solid, ends[0], normal)) {
            continue;
        }
        edge_interval buffer[32];
        ab_convex segment = convex_in_place(ends, 2, 0);
        edge_cover_search edge = {.own = solid,
                                  .from = ends[0],
                                  .direction = direction,
                                  .normal = normal,
                                  .length = vec_length(vec_sub(ends[1], ends[0])),
                                  .rounding = pair_rounding(&solid->convex, &segment),
                                  .allocator = view->solids.allocator,
                                  .covered = AB_ARRAY_IN(buffer)};
        ab_search_near(&segment, &view->solids, &(ab_reach){0}, store_covered_interval, &edge);
        fine = !edge.failed && visit_uncovered_intervals(&edge, ends[1], visit, context);
        ab_array_free(edge.allocator, &edge.covered, sizeof(edge_interval));
    }
    return fine;
}
