// Places a model's tiles as solids. It follows the public header, and none of the library's code.
#include "tiles/model.h"

static bool shifts_rows(const abut_layer_desc *grid) {
    return grid->stagger == ABUT_STAGGER_ODD_ROWS || grid->stagger == ABUT_STAGGER_EVEN_ROWS;
}

static abut_vec cell_corner(const model *world, const abut_layer_desc *grid, abut_cell cell) {
    abut_vec at = step(step(grid->offset, grid->basis_x, cell.x), grid->basis_y, cell.y);
    at = minus(at, world->origin);
    at.x += grid->stagger == (cell.y % 2 ? ABUT_STAGGER_ODD_ROWS : ABUT_STAGGER_EVEN_ROWS)
                ? grid->cell_size.x / 2
                : 0;
    at.y += grid->stagger == (cell.x % 2 ? ABUT_STAGGER_ODD_COLUMNS : ABUT_STAGGER_EVEN_COLUMNS)
                ? grid->cell_size.y / 2
                : 0;
    return at;
}

static blob cell_outline(const abut_layer_desc *grid) {
    double w = grid->cell_size.x, h = grid->cell_size.y;
    if (grid->stagger == ABUT_STAGGER_NONE && grid->basis_x.y == 0) {
        return box_blob(0, 0, w, h);
    }
    if (grid->stagger == ABUT_STAGGER_NONE) {
        return (blob){4, {{w / 2, 0}, {w, h / 2}, {w / 2, h}, {0, h / 2}}, 0};
    }
    if (shifts_rows(grid)) {
        double tip = h - grid->basis_y.y;
        return (blob){
            6, {{w / 2, 0}, {w, tip}, {w, h - tip}, {w / 2, h}, {0, h - tip}, {0, tip}}, 0};
    }
    double tip = w - grid->basis_x.x;
    return (blob){6, {{0, h / 2}, {tip, 0}, {w - tip, 0}, {w, h / 2}, {w - tip, h}, {tip, h}}, 0};
}

// Applies a cell's flips and turns to a vector that is measured from the tile's centre.
static abut_vec flipped(abut_vec v, uint32_t value, bool hex_turns) {
    bool diagonal = value & ABUT_CELL_FLIP_DIAGONAL;
    v = diagonal && !hex_turns ? V(v.y, v.x) : v;
    v = V(value & ABUT_CELL_FLIP_X ? -v.x : v.x, value & ABUT_CELL_FLIP_Y ? -v.y : v.y);
    int sixths = hex_turns ? diagonal + (value & ABUT_CELL_TURN_120 ? 2 : 0) : 0;
    for (int i = 0; i < sixths; i++) {
        v = step(scaled(v, 0.5), across(v), sqrt(0.75));
    }
    return v;
}

// Takes a point of a tile to its place in the cell, after flips and the tile's shift.
static abut_vec in_cell(const abut_layer_desc *grid, const abut_tile_desc *tile, uint32_t value,
                        abut_vec point) {
    bool own_size = tile->size.x > 0;
    abut_vec size = own_size ? tile->size : grid->cell_size;
    point = flipped(step(point, size, -0.5), value, grid->hex_turns);
    if ((value & ABUT_CELL_FLIP_DIAGONAL) && !grid->hex_turns) {
        point = own_size ? point : V(point.x * size.x / size.y, point.y * size.y / size.x);
        size = own_size ? V(size.y, size.x) : size;
    }
    return step(step(point, V(size.x / 2, grid->cell_size.y - size.y / 2), 1), tile->shift, 1);
}

static bool is_seen(const abut_tile_desc *tile, uint32_t value, abut_filter filter) {
    bool solid = (value & ABUT_CELL_SOLID) || !(tile->passable || (value & ABUT_CELL_PASSABLE));
    return (value & ABUT_CELL_ID) && tile->faces_off != ABUT_ALL_SIDES &&
           !(tile->category & filter.ignore) && (solid || (tile->category & filter.sense));
}

static void place_tile(model *world, const model_layer *layer, abut_cell cell, uint32_t value) {
    static const abut_vec outwards[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    const model_tile *tile = &layer->tiles[value & ABUT_CELL_ID];
    bool plain = tile->full && tile->desc.shift.x == 0 && tile->desc.shift.y == 0;
    for (uint32_t i = 0; is_seen(&tile->desc, value, world->query.filter) && i < tile->count; i++) {
        blob shape = tile->full ? cell_outline(&layer->desc) : tile->parts[i];
        for (size_t k = 0; k < shape.count; k++) {
            abut_vec at = shape.corners[k];
            at = plain ? at : in_cell(&layer->desc, &tile->desc, value, at);
            shape.corners[k] = step(cell_corner(world, &layer->desc, cell), at, 1);
        }
        model_solid *solid = &world->solids[world->solid_count++];
        *solid =
            (model_solid){.shape = hull_of(shape.corners, shape.count, shape.radius),
                          .tile = {layer->number, cell, value & ABUT_CELL_ID, tile->desc.category,
                                   tile->numbered_parts ? i : 0, tile->desc.user}};
        for (size_t side = 0; tile->desc.faces_off && side < 4; side++) {
            if (!(tile->desc.faces_off >> side & 1)) {
                solid->open[solid->open_count++] =
                    flipped(outwards[side], value, layer->desc.hex_turns);
            }
        }
    }
}

static void place_beyond(model *world, const model_layer *layer) {
    const double far = 1 << 18;
    const abut_layer_desc *grid = &layer->desc;
    const blob sides[] = {box_blob(-far, -far, far, 0), box_blob(-far, SIDE, far, far),
                          box_blob(-far, -far, 0, far), box_blob(SIDE, -far, far, far)};
    abut_vec top = step(minus(grid->offset, world->origin), V(-grid->basis_y.x, 0), 1);
    for (size_t i = 0; i < 4 && !(world->query.filter.ignore & 1); i++) {
        abut_vec corners[4];
        for (size_t k = 0; k < 4; k++) {
            abut_vec at = sides[i].corners[k];
            corners[k] = step(step(top, grid->basis_x, at.x), grid->basis_y, at.y);
        }
        if (grid->solid_beyond >> i & 1) {
            world->solids[world->solid_count++] = (model_solid){
                .shape = hull_of(corners, 4, 0), .tile = {.layer = layer->number, .category = 1}};
        }
    }
}

void model_place(model *world) {
    world->solid_count = 0;
    for (size_t i = 0; i < world->layer_count; i++) {
        const model_layer *layer = &world->layers[i];
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                place_tile(world, layer, (abut_cell){layer->first.x + x, layer->first.y + y},
                           layer->cells[y][x]);
            }
        }
        place_beyond(world, layer);
    }
}
