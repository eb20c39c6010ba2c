// Searches a map by scanning each near layer's cells and placing their tiles. What lies beyond a
// layer's solid edges is made of large quadrilateral "blocks", which count as category 1.
#include "tiles/query/map_solids.h"

#include "tiles/query/scan_cells.h"
#include "tiles/storage/near_layers.h"

// Each block beyond a layer's edge ends 2^6 times as far from the layer as the block before it.
enum { BEYOND_BLOCK_GROWTH_IN_BITS = 6 };

typedef struct layer_solid_search {
    const ab_layer *layer;
    abut_filter filter;
    const ab_region *region;
    ab_solid_visitor visit;
    void *context;
    double joins_for;
} layer_solid_search;

static bool visit_tile_in_cell(void *context, abut_cell cell, uint32_t value) {
    const layer_solid_search *search = context;
    const ab_id_run *run = layer_run(search->layer, value);
    return !filter_sees(search->filter, run, value) ||
           ab_place_tile(&(ab_placed_tile){search->layer, run->kind, cell, value}, search->region,
                         true, search->visit, search->context);
}

static bool visit_box_of_cells(void *context, const ab_layer *layer, const ab_source *box) {
    const layer_solid_search *search = context;
    abut_vec corners[4];
    ab_solid solid = {.convex = convex_of_box(cell_box_bounds(&layer->grid, box), corners),
                      .source = *box};
    return !region_meets(search->region, solid.convex.core) ||
           search->visit(search->context, &solid);
}

// Takes a corner between cells from cell space to the world. On a staggered layer the right and
// bottom sides are moved outwards, to clear the cells that stick out there.
static abut_vec grid_corner_in_world(const ab_layer *layer, abut_vec corner) {
    const ab_grid_transform *grid = &layer->grid;
    abut_bounds cell = basis_bounds(&grid->basis, (abut_bounds){{0, 0}, {1, 1}});
    abut_vec point = vec_sub(tile_grid_point(grid, corner), cell.min);
    if (grid->stagger != ABUT_STAGGER_NONE) {
        abut_vec ragged = vec_add(vec_sub(grid->size, cell.max), grid->stagger_shift);
        point.x += corner.x > 0 ? ragged.x : 0;
        point.y += corner.y > 0 ? ragged.y : 0;
    }
    return point;
}

// The column or row at which a block starts. Block 0 of an axis spans the layer, and the others
// grow with their distance from it. The blocks are the same for every query, so that a slanted edge
// is always rounded alike.
static double beyond_block_start(int32_t block, int32_t last_cell) {
    if (block <= 0) {
        return block == 0 ? 0 : -ldexp(1, -block * BEYOND_BLOCK_GROWTH_IN_BITS);
    }
    return last_cell + 1.0 + (block == 1 ? 0 : ldexp(1, (block - 1) * BEYOND_BLOCK_GROWTH_IN_BITS));
}

// The block that holds a column or row.
static int32_t beyond_block_at(double cell, int32_t last_cell) {
    int32_t block = 0;
    while (cell < beyond_block_start(block, last_cell)) {
        block--;
    }
    while (cell > beyond_block_start(block + 1, last_cell)) {
        block++;
    }
    return block;
}

static bool visit_beyond_block(const layer_solid_search *search, int32_t x, int32_t y) {
    const ab_layer *layer = search->layer;
    uint32_t sides = (uint32_t)((y < 0) * ABUT_TOP | (y > 0) * ABUT_BOTTOM | (x < 0) * ABUT_LEFT |
                                (x > 0) * ABUT_RIGHT);
    if (!(layer->solid_beyond & sides)) {
        return true;
    }
    abut_cell last = layer->limits.last;
    abut_vec in_cells[4], corners[4];
    convex_of_box(
        (abut_bounds){{beyond_block_start(x, last.x), beyond_block_start(y, last.y)},
                      {beyond_block_start(x + 1, last.x), beyond_block_start(y + 1, last.y)}},
        in_cells);
    bool clockwise = vec_cross(layer->grid.basis.x, layer->grid.basis.y) > 0;
    for (size_t k = 0; k < 4; k++) {
        corners[k] = grid_corner_in_world(layer, in_cells[clockwise ? k : 3 - k]);
    }
    ab_solid solid = {.convex = convex_in_place(corners, 4, 0),
                      .source = {.owner = layer->number, .x = x, .y = y, .piece = AB_BEYOND_PIECE}};
    return !region_meets(search->region, solid.convex.core) ||
           search->visit(search->context, &solid);
}

static bool visit_beyond_blocks(const layer_solid_search *search) {
    const ab_layer *layer = search->layer;
    const ab_reach *reach = search->region->reach;
    abut_bounds swept = bounds_swept(bounds_grown(search->region->bounds, reach->margin),
                                     vec_scale(reach->delta, reach->limit));
    abut_bounds cells = bounds_grown(tile_cells_near(&layer->grid, swept, layer->reach), 3);
    abut_cell last = layer->limits.last;
    ab_span blocks = {{beyond_block_at(cells.min.x, last.x), beyond_block_at(cells.min.y, last.y)},
                      {beyond_block_at(cells.max.x, last.x), beyond_block_at(cells.max.y, last.y)}};
    for (int32_t y = blocks.first.y; y <= blocks.last.y; y++) {
        for (int32_t x = blocks.first.x; x <= blocks.last.x; x++) {
            if (!visit_beyond_block(search, x, y)) {
                return false;
            }
        }
    }
    return true;
}

AB_INLINE bool sees_beyond_layer(const ab_layer *layer, abut_filter filter) {
    return layer->solid_beyond && !(filter.ignore & 1);
}

AB_INLINE bool search_layer_solids(layer_solid_search *search, bool tiles_only) {
    const ab_layer *layer = search->layer;
    bool passable = search->filter.sense & layer->categories;
    ab_box_scan boxes = {visit_box_of_cells, search->filter.ignore & layer->categories};
    return ((!passable && layer->solid_count == 0) ||
            ab_scan_cells(layer, search->region, passable, visit_tile_in_cell,
                          is_fine_grid(layer, search->joins_for) ? &boxes : NULL, search)) &&
           (!sees_beyond_layer(layer, search->filter) || tiles_only || visit_beyond_blocks(search));
}

bool ab_search_layer(const ab_layer *layer, abut_filter filter, const ab_region *region,
                     ab_solid_visitor visit, void *context) {
    return ab_search_joined_layer(layer, filter, 0, region, visit, context);
}

bool ab_search_joined_layer(const ab_layer *layer, abut_filter filter, double joins_for,
                            const ab_region *region, ab_solid_visitor visit, void *context) {
    return search_layer_solids(
        &(layer_solid_search){layer, filter, region, visit, context, joins_for}, false);
}

bool ab_search_beyond(const ab_layer *layer, abut_filter filter, const ab_region *region,
                      ab_solid_visitor visit, void *context) {
    return !sees_beyond_layer(layer, filter) ||
           visit_beyond_blocks(&(layer_solid_search){layer, filter, region, visit, context, 0});
}

static AB_NOINLINE bool search_near_layers(layer_solid_search *search, const ab_map_solids *view) {
    ab_near_layers nearby;
    layers_in_region(&nearby, view->map, search->region);
    while ((search->layer = next_layer_in_region(&nearby, search->region))) {
        if (!search_layer_solids(search, view->tiles_only)) {
            return false;
        }
    }
    return true;
}

static bool search_map_solids(const ab_solids *solids, const ab_region *region,
                              ab_solid_visitor visit, void *context) {
    const ab_map_solids *view = (const ab_map_solids *)solids;
    layer_solid_search search = {NULL, view->filter, region, visit, context, view->joins_for};
    if (view->map->layers.count > UNTESTED_LAYERS && view->first + 1 != view->end) {
        return search_near_layers(&search, view);
    }
    for (search.layer = view->first; search.layer != view->end; search.layer++) {
        if (!search_layer_solids(&search, view->tiles_only)) {
            return false;
        }
    }
    return true;
}

abut_status ab_map_solids_begin(ab_map_solids *view, const abut_map *map,
                                const abut_map_query *query) {
    if (!map) {
        return ABUT_BAD_ARGUMENT;
    }
    *view = (ab_map_solids){.solids = {.search = search_map_solids,
                                       .bounds = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}},
                                       .grain = map->grain,
                                       .allocator = &map->allocator},
                            .map = map,
                            .first = map_layers(map),
                            .end = map->layers.count > 0 ? map_layers(map) + map->layers.count
                                                         : map_layers(map),
                            .filter = query ? query->filter : (abut_filter){0}};
    if (query && query->layer) {
        view->first = ab_find_layer(map, query->layer);
        if (!view->first) {
            return ABUT_STALE_HANDLE;
        }
        view->end = view->first + 1;
        view->solids.grain = vec_largest(view->first->grid.size);
    }
    return query ? check_size(query->max_depth) : ABUT_OK;
}

abut_bounds ab_bounds_of_layers(const ab_map_solids *view) {
    abut_bounds all = bounds_empty();
    for (const ab_layer *layer = view->first; layer != view->end; layer++) {
        ab_span span = layer->solid_beyond ? layer->limits : layer->extent;
        if (!span_is_empty(span)) {
            all = bounds_join(all, ab_span_bounds(&layer->grid, span, layer->reach));
        }
    }
    return all.min.x <= all.max.x ? bounds_padded(all) : all;
}

abut_tile_ref ab_tile_ref(const abut_map *map, const ab_source *source, abut_vec point,
                          abut_vec normal) {
    const ab_layer *layer = ab_find_layer(map, (abut_layer)source->owner);
    abut_tile_ref tile = {.layer = layer->number, .cell = {source->x, source->y}, .category = 1};
    if (source->piece == AB_BEYOND_PIECE) {
        const ab_grid_transform *grid = &layer->grid;
        abut_vec inside = vec_along(point, normal, -lesser(grid->size.x, grid->size.y) / 8);
        abut_vec cell =
            basis_apply(&grid->inverse, vec_sub(inside, grid_corner_in_world(layer, vec(0, 0))));
        tile.cell = (abut_cell){cell_floor(cell.x), cell_floor(cell.y)};
        return tile;
    }
    ab_source cell =
        source_is_cell_box(source) ? cell_in_box(&layer->grid, source, point) : *source;
    tile.cell = (abut_cell){cell.x, cell.y};
    uint32_t value = layer_cell(layer, tile.cell);
    const ab_kind *kind = layer_run(layer, value)->kind;
    tile.id = value & ABUT_CELL_ID;
    tile.category = kind->category;
    tile.part = cell.part;
    tile.user = kind->user;
    return tile;
}
