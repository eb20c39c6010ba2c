// Describes a tile from its kind, and finds which of its sides can be hit from its exposed faces.
#include "tiles/query/tile_info.h"

#include "tiles/query/exposed_faces.h"

typedef struct exposed_side_search {
    const ab_map_solids *view;
    uint32_t sides;
} exposed_side_search;

// Adds the side that a face is on. Ends the search once all four sides are found.
static bool add_exposed_side(void *context, const abut_face *face) {
    exposed_side_search *search = context;
    search->sides |= tile_side_facing(face->normal);
    return search->sides != ABUT_ALL_SIDES;
}

static bool add_exposed_sides_of_piece(void *context, const ab_solid *solid) {
    return ab_exposed_faces(((exposed_side_search *)context)->view, solid, add_exposed_side,
                            context);
}

abut_tile ab_describe_tile(const ab_map_solids *view, const ab_layer *layer, abut_cell cell) {
    uint32_t value = layer_cell(layer, cell);
    abut_tile tile = {
        .layer = layer->number, .cell = cell, .bounds = tile_cell_box(&layer->grid, cell)};
    if (!(value & ABUT_CELL_ID)) {
        return tile;
    }
    const ab_id_run *run = layer_run(layer, value);
    ab_placed_tile placed = {layer, run->kind, cell, value};
    tile.id = value & ABUT_CELL_ID;
    tile.value = value;
    tile.bounds = run->kind->has_shape ? ab_tile_bounds(&placed) : tile.bounds;
    tile.category = run->kind->category;
    tile.user = run->kind->user;
    tile.solid = is_solid(run, value);
    tile.one_way = tile.solid && run->kind->faces_off;
    exposed_side_search search = {.view = view};
    // A search that ends early without finding all four sides has run out of memory.
    if (filter_sees(view->filter, run, value) &&
        !ab_place_tile(&placed, NULL, true, add_exposed_sides_of_piece, &search) &&
        search.sides != ABUT_ALL_SIDES) {
        return (abut_tile){.status = ABUT_OUT_OF_MEMORY};
    }
    tile.faces = search.sides;
    return tile;
}

abut_tile abut_map_tile(const abut_map *map, abut_layer layer, abut_cell cell) {
    const ab_layer *found = ab_find_layer(map, layer);
    if (!found || !span_holds(found->limits, cell)) {
        return (abut_tile){.status = found ? ABUT_OUT_OF_RANGE : missing_layer_status(map)};
    }
    ab_map_solids view;
    ab_map_solids_begin(&view, map, NULL);
    return ab_describe_tile(&view, found, cell);
}
