#include "tiles/query/tile_info.h"

#include "tiles/query/exposed_faces.h"

typedef struct side_search {
    const ab_map_solids *view;
    uint32_t sides;
} side_search;

static bool note_side(void *context, const abut_face *face) {
    side_search *search = context;
    search->sides |= side_of(face->normal);
    return search->sides != ABUT_ALL_SIDES;
}

static bool note_sides(void *context, const ab_solid *solid) {
    return ab_exposed_faces(((side_search *)context)->view, solid, note_side, context);
}

abut_tile ab_describe_tile(const ab_map_solids *view, const ab_layer *layer, abut_cell cell) {
    uint32_t value = layer_cell(layer, cell);
    abut_tile tile = {
        .layer = layer->number, .cell = cell, .bounds = lattice_box(&layer->grid, cell)};
    if (!(value & ABUT_CELL_ID)) {
        return tile;
    }
    const ab_run *run = layer_run(layer, value);
    ab_placed placed = {layer, run->kind, cell, value};
    tile.id = value & ABUT_CELL_ID;
    tile.value = value;
    tile.bounds = run->kind->has_shape ? ab_tile_bounds(&placed) : tile.bounds;
    tile.category = run->kind->category;
    tile.user = run->kind->user;
    tile.solid = is_solid(run, value);
    tile.one_way = tile.solid && run->kind->faces_off;
    side_search search = {.view = view};
    if (filter_sees(view->filter, run, value) &&
        !ab_place_tile(&placed, NULL, true, note_sides, &search) &&
        search.sides != ABUT_ALL_SIDES) {
        return (abut_tile){.status = ABUT_OUT_OF_MEMORY};
    }
    tile.faces = search.sides;
    return tile;
}

abut_tile abut_map_tile(const abut_map *map, abut_layer layer, abut_cell cell) {
    const ab_layer *found = ab_find_layer(map, layer);
    if (!found || !span_holds(found->limits, cell)) {
        return (abut_tile){.status = found ? ABUT_OUT_OF_RANGE : missing_layer(map)};
    }
    ab_map_solids view;
    ab_map_solids_begin(&view, map, NULL);
    return ab_describe_tile(&view, found, cell);
}
