// The nearest free place, which is the shortest push out of everything that a query sees.
//
// That search visits every solid that is nearer than the answer. So that it need not visit each
// cell of a large solid area, every chunk of full cells is also given to it as one box. The box
// adds nothing to the union, but it is the deepest blocker, and the search then crosses it in one
// step.
#include "narrow/union/push_out.h"
#include "world/query/query.h"

// Whole chunks are looked for only under a region of at most this many chunks.
enum { MOST_CHUNKS_UNDER_PLACE = 64 };

typedef struct place_solids {
    ab_solids solids;
    const ab_solids *plain;
    const ab_layer *first, *end; // The layers whose whole chunks may be used.
    uint32_t ignore;
} place_solids;

// Whether every cell of a chunk is full, and none is ignored.
static bool is_chunk_one_solid(const ab_layer *layer, const ab_chunk *chunk, uint32_t ignore) {
    uint32_t full = UINT32_MAX;
    for (size_t row = 0; row < CHUNK_SIDE; row++) {
        full &= chunk->full[row];
    }
    if (full != UINT32_MAX || !(ignore & layer->categories)) {
        return full == UINT32_MAX;
    }
    return !chunk->varied && !(layer_run(layer, chunk->ever_on)->kind->category & ignore);
}

static bool visit_whole_chunks(const place_solids *view, const ab_layer *layer, abut_bounds bounds,
                               ab_solid_visitor visit, void *context) {
    const ab_grid_transform *grid = &layer->grid;
    abut_bounds under = tile_cells_near(grid, bounds, (abut_bounds){{0, 0}, grid->size});
    ab_span cells = span_common(span_within(under), layer->extent);
    ab_span chunks = {{chunk_of(cells.first.x), chunk_of(cells.first.y)},
                      {chunk_of(cells.last.x), chunk_of(cells.last.y)}};
    abut_cell_range range = span_to_range(chunks);
    if (span_is_empty(cells) || (int64_t)range.width * range.height > MOST_CHUNKS_UNDER_PLACE) {
        return true;
    }
    for (int32_t i = 0; i < range.width * range.height; i++) {
        int32_t x = range.x + i % range.width, y = range.y + i / range.width;
        const ab_chunk *chunk = chunk_find(&layer->chunks, x, y);
        if (!chunk || !is_chunk_one_solid(layer, chunk, view->ignore)) {
            continue;
        }
        ab_span own = chunk_span(x, y);
        abut_bounds box =
            bounds_join(tile_cell_box(grid, own.first), tile_cell_box(grid, own.last));
        abut_vec corners[4];
        // With no owner, the box wins a tie in depth against any cell.
        ab_solid solid = {.convex = convex_of_box(box, corners),
                          .source = {.x = x, .y = y, .piece = layer->number}};
        if (!visit(context, &solid)) {
            return false;
        }
    }
    return true;
}

static bool search_place_solids(const ab_solids *solids, const ab_region *region,
                                ab_solid_visitor visit, void *context) {
    const place_solids *view = (const place_solids *)solids;
    for (const ab_layer *layer = view->first; layer != view->end; layer++) {
        if (layer->grid.orthogonal && layer->full_count >= (uint64_t)CHUNK_SIDE * CHUNK_SIDE &&
            bounds_meet(layer->bounds, region->bounds) &&
            !visit_whole_chunks(view, layer, region->bounds, visit, context)) {
            return false;
        }
    }
    return view->plain->search(view->plain, region, visit, context);
}

static abut_place find_free_place(place_solids *view, const abut_shape *shape,
                                  const abut_pose *pose, double range) {
    abut_status status = check_posed(shape, pose);
    status = first_failure(status, range > 0 ? ABUT_OK : check_size(range));
    if (status != ABUT_OK) {
        return (abut_place){.status = status};
    }
    view->solids = *view->plain;
    view->solids.search = search_place_solids;
    ab_posed posed = ab_pose_shape(shape, pose);
    abut_contact push =
        ab_solids_nearest_free(&posed, &view->solids, lesser(range, AB_MAX_COORDINATE));
    if (push.status != ABUT_OK || push.buried) {
        return (abut_place){.status = push.status};
    }
    abut_vec moved = push.hit ? push.push : vec(0, 0);
    return (abut_place){.found = true, .at = vec_add(pose->at, moved), .moved = moved};
}

abut_place abut_map_free_place(const abut_map *map, const abut_shape *shape, abut_pose pose,
                               double range, const abut_map_query *query) {
    ab_map_solids tiles;
    abut_status status = ab_map_solids_begin(&tiles, map, query);
    if (status != ABUT_OK) {
        return (abut_place){.status = status};
    }
    place_solids view = {.plain = &tiles.solids,
                         .first = tiles.first,
                         .end = tiles.end,
                         .ignore = tiles.filter.ignore};
    return find_free_place(&view, shape, &pose, range);
}

abut_place abut_world_free_place(const abut_world *world, const abut_shape *shape, abut_pose pose,
                                 double range, const abut_world_query *query) {
    ab_query asked;
    if (query_begin_without_shape(&asked, world, query) != ABUT_OK) {
        return (abut_place){.status = ABUT_BAD_ARGUMENT};
    }
    ab_query_union storage;
    place_solids view = {.plain = ab_query_solids(&asked, SCOPE_ALL, &storage),
                         .ignore = asked.options->filter.ignore};
    // `accept` may refuse any one cell of a chunk.
    if (asked.map && asked.map->layers.count > 0 && !asked.options->accept) {
        view.first = map_layers(asked.map);
        view.end = view.first + asked.map->layers.count;
    }
    return find_free_place(&view, shape, &pose, range);
}
