// Lists the hitboxes and cells that a visible region reaches. The region is taken as a fan of
// triangles from the eye. A hitbox is tested against each triangle near it. Cells are marked in a
// bitset, triangle by triangle, and then read out in order.
#include "base/bits.h"
#include "base/exact.h"
#include "narrow/convex/signed_distance.h"
#include "sight/sight.h"
#include "tiles/coordinates.h"
#include "world/query/shortlist.h"

// Sets the corners of an edge's triangle. Returns false if the triangle has no area.
static bool sight_triangle(const abut_sight *sight, const abut_sight_edge *edge,
                           abut_vec corners[3]) {
    corners[0] = sight->eye;
    corners[1] = edge->from;
    corners[2] = edge->to;
    return edge->kind != ABUT_EDGE_SHADOW && edge->kind != ABUT_EDGE_CONE &&
           ab_orient(corners[0], corners[1], corners[2]) > 0;
}

static abut_bounds bounds_of_sight(const abut_sight *sight) {
    const abut_sight_edge *edges = sight->edges.items;
    abut_bounds bounds = bounds_at(sight->eye);
    for (size_t i = 0; i < sight->edges.count; i++) {
        bounds = bounds_join(bounds, bounds_at(edges[i].from));
    }
    return bounds;
}

// A piece with area must overlap the triangle. One without need only touch it, since it may lie on
// the line between two triangles.
static bool triangle_reaches(const abut_sight *sight, const ab_convex *triangle,
                             const ab_convex *piece) {
    double tolerance = sight_tolerance(sight, convex_size(triangle) + convex_size(piece));
    if (!bounds_meet(bounds_grown(triangle->core, tolerance), convex_bounds(piece))) {
        return false;
    }
    ab_signed_distance measured;
    ab_measure_signed_distance(piece, triangle, &measured);
    return penetration_depth(&measured, piece, triangle) >
           (convex_has_area(piece) ? tolerance : -tolerance);
}

// Bodies.

typedef struct seen_hitbox_search {
    const abut_sight *sight;
    ab_query query;
    ab_region region;
    ab_shortlist list;
} seen_hitbox_search;

static bool is_solid_unseen(void *context, const ab_solid *solid) {
    const abut_sight *sight = ((const seen_hitbox_search *)context)->sight;
    const abut_sight_edge *edges = sight->edges.items;
    for (const abut_sight_edge *edge = edges; edge < edges + sight->edges.count; edge++) {
        if (edge->kind == ABUT_EDGE_BODY && edge->found.body == solid->source.owner &&
            edge->found.hitbox == solid->source.x) {
            return false;
        }
        abut_vec corners[3];
        if (sight_triangle(sight, edge, corners)) {
            ab_convex triangle = convex_in_place(corners, 3, 0);
            if (triangle_reaches(sight, &triangle, &solid->convex)) {
                return false;
            }
        }
    }
    return true;
}

static bool seen_hitbox_before(const void *a, const void *b) { return found_before(a, b); }

static bool list_hitbox_if_seen(void *context, uint32_t slot, const ab_hitbox *hitbox,
                                uint32_t index) {
    seen_hitbox_search *search = context;
    const abut_world *world = search->query.world;
    if (query_sees(&search->query, slot, hitbox, index) &&
        !ab_search_hitbox(world, slot, hitbox, index, &world->bodies.poses[slot], &search->region,
                          is_solid_unseen, search)) {
        abut_found name;
        set_found_to_hitbox(&name, &world->bodies, slot, hitbox, index);
        shortlist_add(&search->list, &name, sizeof name, seen_hitbox_before);
    }
    return true;
}

abut_listed abut_sight_bodies(const abut_sight *sight, const abut_world *world, abut_found *found,
                              size_t capacity, const abut_world_query *query) {
    seen_hitbox_search search = {.sight = sight};
    if (!sight || query_begin_without_shape(&search.query, world, query) != ABUT_OK) {
        return (abut_listed){.status = ABUT_BAD_ARGUMENT};
    }
    search.list = shortlist_begin(found, capacity, ABUT_OK);
    const abut_world_query *options = search.query.options;
    if (search.list.listed.status == ABUT_OK && sight->edges.count > 0 && !options->skip_bodies) {
        ab_reach still = {.limit = 0};
        search.region = (ab_region){bounds_padded(bounds_of_sight(sight)), &still};
        ab_search_hitboxes(world, options->filter.ignore, &search.region, list_hitbox_if_seen,
                           &search);
    }
    return shortlist_finish(&search.list, sizeof *found, seen_hitbox_before);
}

// Cells.

// A bit for each cell of `span`, with `stride` words to a row.
typedef struct seen_cell_marks {
    const abut_sight *sight;
    const ab_grid_transform *grid;
    ab_span span;
    size_t stride;
    uint32_t *words;
} seen_cell_marks;

static void mark_seen_cells(const seen_cell_marks *marks, int32_t y, int32_t first, int32_t last) {
    ab_span row = span_common(marks->span, (ab_span){{first, y}, {last, y}});
    if (span_is_empty(row)) {
        return;
    }
    uint32_t *words = marks->words + (size_t)(y - marks->span.first.y) * marks->stride;
    first = row.first.x - marks->span.first.x;
    last = row.last.x - marks->span.first.x;
    for (int32_t word = chunk_of(first); word <= chunk_of(last); word++) {
        words[word] |= chunk_columns(word, first, last);
    }
}

// The cells of `span` whose outlines, or tiles within `reach`, may meet some bounds.
static ab_span cells_near_sight(const ab_grid_transform *grid, ab_span span, abut_bounds bounds,
                                abut_bounds reach) {
    reach = bounds_join(reach, (abut_bounds){{0, 0}, grid->size});
    return span_common(span, span_within(tile_cells_near(grid, bounds, reach)));
}

// The bounds of the part of a triangle between two heights.
static abut_bounds triangle_between(const abut_vec corners[3], double top, double bottom) {
    abut_bounds part = bounds_empty();
    for (size_t i = 0; i < 3; i++) {
        abut_vec from = corners[i], side = vec_sub(corners[(i + 1) % 3], from);
        double first = 0, last = 1;
        clip_times(top - from.y, bottom - from.y, side.y, &first, &last);
        if (first <= last) {
            part = bounds_join(part, bounds_join(bounds_at(vec_along(from, side, first)),
                                                 bounds_at(vec_along(from, side, last))));
        }
    }
    return part;
}

// Rasterizes a triangle on an orthogonal grid. Cells are shrunk by a tolerance, so that one which
// the triangle only touches is not marked.
static void mark_rows_under(const seen_cell_marks *marks, const ab_convex *triangle, ab_span span) {
    ab_cell_axis columns = cell_axis_x(marks->grid), rows = cell_axis_y(marks->grid);
    double tolerance = sight_tolerance(marks->sight, convex_size(triangle));
    for (int32_t y = span.first.y; y <= span.last.y; y++) {
        abut_bounds part = triangle_between(triangle->vertices, axis_cell_edge(rows, y) + tolerance,
                                            axis_cell_edge(rows, y + 1) - tolerance);
        if (part.min.x <= part.max.x) {
            mark_seen_cells(marks, y, cell_floor(axis_cell_at(columns, part.min.x + tolerance)),
                            cell_floor(axis_cell_at(columns, part.max.x - tolerance)));
        }
    }
}

static void mark_outlines_under(const seen_cell_marks *marks, const ab_convex *triangle,
                                ab_span span) {
    ab_convex outline = convex_in_place(marks->grid->corners, marks->grid->corner_count, 0);
    for (int32_t y = span.first.y; y <= span.last.y; y++) {
        for (int32_t x = span.first.x; x <= span.last.x; x++) {
            outline.at = tile_cell_origin(marks->grid, (abut_cell){x, y});
            if (triangle_reaches(marks->sight, triangle, &outline)) {
                mark_seen_cells(marks, y, x, x);
            }
        }
    }
}

static void mark_cells_of_edge(const seen_cell_marks *marks, const abut_sight_edge *edge,
                               abut_layer layer) {
    const abut_tile_ref *tile = &edge->found.tile;
    if (edge->kind == ABUT_EDGE_TILE && tile->layer == layer && tile->id != 0) {
        mark_seen_cells(marks, tile->cell.y, tile->cell.x, tile->cell.x);
    }
    abut_vec corners[3];
    if (!sight_triangle(marks->sight, edge, corners)) {
        return;
    }
    ab_convex triangle = convex_in_place(corners, 3, 0);
    ab_span span = cells_near_sight(marks->grid, marks->span, triangle.core, bounds_empty());
    if (marks->grid->orthogonal) {
        mark_rows_under(marks, &triangle, span);
    } else {
        mark_outlines_under(marks, &triangle, span);
    }
}

static abut_listed list_marked_cells(const seen_cell_marks *marks, size_t word_count,
                                     abut_cell *cells, size_t capacity) {
    abut_listed listed = {.status = ABUT_OK};
    for (size_t i = 0; i < word_count; i++) {
        uint32_t bits = marks->words[i];
        abut_cell first = {marks->span.first.x + (int32_t)(i % marks->stride) * CHUNK_SIDE,
                           marks->span.first.y + (int32_t)(i / marks->stride)};
        for (; bits && listed.count < capacity; bits &= bits - 1) {
            cells[listed.count++] = (abut_cell){first.x + lowest_bit(bits), first.y};
        }
        listed.dropped += count_bits(bits);
    }
    return listed;
}

abut_listed abut_sight_cells(abut_sight *sight, const abut_map *map, abut_layer layer,
                             abut_cell *cells, size_t capacity) {
    if (!sight || (!cells && capacity > 0)) {
        return (abut_listed){.status = ABUT_BAD_ARGUMENT};
    }
    const ab_layer *own = ab_find_layer(map, layer);
    if (!own) {
        return (abut_listed){.status = missing_layer_status(map)};
    }
    ab_span span = cells_near_sight(&own->grid, own->limits, bounds_of_sight(sight), own->reach);
    if (sight->edges.count == 0 || span_is_empty(span)) {
        return (abut_listed){.status = ABUT_OK};
    }
    abut_cell_range range = span_to_range(span);
    if ((uint64_t)range.width * (uint64_t)range.height > ABUT_MAX_SIGHT_CELLS) {
        return (abut_listed){.status = ABUT_OVER_LIMIT};
    }
    size_t stride = ((size_t)range.width + CHUNK_MASK) / CHUNK_SIDE;
    size_t word_count = stride * (size_t)range.height;
    if (!ab_array_reserve(&sight->allocator, &sight->marks, word_count, sizeof(uint32_t))) {
        return (abut_listed){.status = ABUT_OUT_OF_MEMORY};
    }
    seen_cell_marks marks = {sight, &own->grid, span, stride, sight->marks.items};
    memset(marks.words, 0, word_count * sizeof(uint32_t));
    for (size_t i = 0; i < sight->edges.count; i++) {
        mark_cells_of_edge(&marks, (abut_sight_edge *)sight->edges.items + i, layer);
    }
    return list_marked_cells(&marks, word_count, cells, capacity);
}
