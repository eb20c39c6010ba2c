#include "tiles/place.h"

#define HALF_ROOT_THREE 0.8660254037844386

static bool swaps_axes(const ab_placed *tile) {
    return !tile->layer->hex_turns && (tile->value & ABUT_CELL_FLIP_DIAGONAL);
}

static abut_vec hex_turn(const ab_placed *tile, abut_vec v) {
    static const abut_vec turns[] = {
        {1, 0}, {-0.5, HALF_ROOT_THREE}, {0.5, HALF_ROOT_THREE}, {-1, 0}};
    abut_vec turn = turns[tile->value / ABUT_CELL_TURN_120 & 3];
    return vec(turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y);
}

static bool is_hex_turned(const ab_placed *tile) {
    return tile->layer->hex_turns && (tile->value & (ABUT_CELL_FLIP_DIAGONAL | ABUT_CELL_TURN_120));
}

static abut_vec flip_direction(const ab_placed *tile, abut_vec v) {
    v = swaps_axes(tile) ? vec(v.y, v.x) : v;
    v.x = tile->value & ABUT_CELL_FLIP_X ? 0 - v.x : v.x;
    v.y = tile->value & ABUT_CELL_FLIP_Y ? 0 - v.y : v.y;
    return is_hex_turned(tile) ? hex_turn(tile, v) : v;
}

// From the tile's own top-left to the cell's origin.
static abut_vec flip_point(const ab_placed *tile, abut_vec v) {
    const ab_kind *kind = tile->kind;
    abut_vec size = kind->size;
    if (swaps_axes(tile) && (kind->own_size || size.x == size.y)) {
        v = vec(v.y, v.x);
        size = vec(size.y, size.x);
    } else if (swaps_axes(tile)) {
        v = vec(v.y == size.y ? size.x : v.y * size.x / size.y,
                v.x == size.x ? size.y : v.x * size.y / size.x);
    }
    v.x = tile->value & ABUT_CELL_FLIP_X ? size.x - v.x : v.x;
    v.y = tile->value & ABUT_CELL_FLIP_Y ? size.y - v.y : v.y;
    if (is_hex_turned(tile)) {
        abut_vec center = vec_scale(size, 0.5);
        v = vec_add(center, hex_turn(tile, vec_sub(v, center)));
    }
    return vec(v.x + kind->shift.x, v.y + (tile->layer->grid.size.y - size.y) + kind->shift.y);
}

// A point on the cell's far edge takes that edge's own bits, which the neighbour has too.
static abut_vec in_cell(const ab_lattice *grid, abut_bounds box, abut_vec v) {
    return vec(v.x == grid->size.x ? box.max.x : box.min.x + v.x,
               v.y == grid->size.y ? box.max.y : box.min.y + v.y);
}

static ab_convex place_piece(const ab_placed *tile, abut_bounds box, abut_piece piece,
                             abut_vec *vertices) {
    bool flipped = !tile->kind->full;
    bool reversed = flipped && (swaps_axes(tile) != (!(tile->value & ABUT_CELL_FLIP_X) !=
                                                     !(tile->value & ABUT_CELL_FLIP_Y)));
    uint32_t count = 0;
    for (size_t i = 0; i < piece.count; i++) {
        abut_vec local = piece.vertices[reversed ? piece.count - 1 - i : i];
        abut_vec point =
            in_cell(&tile->layer->grid, box, flipped ? flip_point(tile, local) : local);
        // Far from the origin, the ends of a tiny edge can round to one point.
        if (count == 0 || !vec_equal(point, vertices[count - 1])) {
            vertices[count++] = point;
        }
    }
    while (count > 1 && vec_equal(vertices[0], vertices[count - 1])) {
        count--;
    }
    return convex_in_place(vertices, count, piece.radius);
}

uint32_t ab_faces_off(const ab_placed *tile) {
    uint32_t off = 0;
    for (uint32_t i = 0; i < 4; i++) {
        if (tile->kind->faces_off & (1U << i)) {
            off |= side_of(flip_direction(tile, side_normal(i)));
        }
    }
    return off;
}

bool ab_place_tile(const ab_placed *tile, const ab_region *region, bool one_way,
                   ab_solid_visitor visit, void *context) {
    const ab_lattice *grid = &tile->layer->grid;
    const ab_kind *kind = tile->kind;
    abut_bounds box = lattice_box(grid, tile->cell);
    abut_vec vertices[ABUT_INLINE_VERTICES];
    ab_solid solid;
    solid.source = (ab_source){.owner = tile->layer->number, .x = tile->cell.x, .y = tile->cell.y};
    solid.open_count = 0;
    if (one_way && kind->faces_off == ABUT_ALL_SIDES) {
        return true;
    }
    for (uint32_t i = 0; one_way && kind->faces_off && i < 4; i++) {
        if (!(kind->faces_off & (1U << i))) {
            solid.open[solid.open_count++] = flip_direction(tile, side_normal(i));
        }
    }
    if (kind->full && grid->orthogonal) {
        solid.convex = convex_of_box(box, vertices);
        return visit(context, &solid);
    }
    size_t count = kind->full ? 1 : abut_shape_piece_count(&kind->shape);
    for (uint32_t i = 0; i < count; i++) {
        abut_piece piece =
            kind->full ? (abut_piece){.vertices = grid->corners, .count = grid->corner_count}
                       : abut_shape_piece(&kind->shape, i);
        solid.convex = place_piece(tile, box, piece, vertices);
        solid.source.piece = i;
        solid.source.part = piece.part;
        if ((!region || region_meets(region, convex_bounds(&solid.convex))) &&
            !visit(context, &solid)) {
            return false;
        }
    }
    return true;
}

static bool join_bounds(void *context, const ab_solid *solid) {
    abut_bounds *all = context;
    *all = bounds_join(*all, convex_bounds(&solid->convex));
    return true;
}

abut_bounds ab_tile_bounds(const ab_placed *tile) {
    abut_bounds all = bounds_empty();
    ab_place_tile(tile, NULL, false, join_bounds, &all);
    return all;
}

abut_bounds ab_kind_reach(const ab_layer *layer, const ab_kind *kind) {
    abut_bounds all = bounds_empty();
    for (uint32_t flags = 0; flags < 16; flags++) {
        ab_placed tile = {layer, kind, {0, 0}, flags * ABUT_CELL_TURN_120};
        for (size_t i = 0; i < abut_shape_piece_count(&kind->shape); i++) {
            abut_piece piece = abut_shape_piece(&kind->shape, i);
            for (size_t k = 0; k < piece.count; k++) {
                abut_vec point = flip_point(&tile, piece.vertices[k]);
                all = bounds_join(all, bounds_grown(bounds_at(point), piece.radius));
            }
        }
    }
    return all;
}
