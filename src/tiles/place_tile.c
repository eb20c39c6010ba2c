// Flips a tile's vertices as Tiled does, and moves them to the tile's cell. For a tile of many
// pieces, a depth-first search of the shape's piece tree finds the pieces near the query.
#include "tiles/place_tile.h"

#include "base/bits.h"
#include "base/simd/duo.h"
#include "shape/piece_tree.h"

#define HALF_ROOT_THREE 0.8660254037844386

// Up to this many pieces, placing all of a tile's pieces is as quick as searching its piece tree.
enum { FEW_TILE_PIECES = 8 };

AB_INLINE bool tile_swaps_axes(const ab_placed_tile *tile) {
    return !tile->layer->hex_turns && (tile->value & ABUT_CELL_FLIP_DIAGONAL);
}

// Turns a vector as on a hexagonal map: by 60 degrees for the diagonal flag, and by 120 degrees for
// ABUT_CELL_TURN_120.
static abut_vec hex_turn(const ab_placed_tile *tile, abut_vec v) {
    static const abut_vec turns[] = {
        {1, 0}, {-0.5, HALF_ROOT_THREE}, {0.5, HALF_ROOT_THREE}, {-1, 0}};
    abut_vec turn = turns[tile->value / ABUT_CELL_TURN_120 & 3];
    return vec(turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y);
}

AB_INLINE bool is_hex_turned(const ab_placed_tile *tile) {
    return tile->layer->hex_turns && (tile->value & (ABUT_CELL_FLIP_DIAGONAL | ABUT_CELL_TURN_120));
}

static abut_vec flip_tile_direction(const ab_placed_tile *tile, abut_vec v) {
    v = tile_swaps_axes(tile) ? vec(v.y, v.x) : v;
    v.x = tile->value & ABUT_CELL_FLIP_X ? 0 - v.x : v.x;
    v.y = tile->value & ABUT_CELL_FLIP_Y ? 0 - v.y : v.y;
    return is_hex_turned(tile) ? hex_turn(tile, v) : v;
}

// Takes a point measured from the tile's top-left corner, applies the flips and the shift, and
// returns the point measured from the cell's origin. Under a diagonal flip, a tile that has no size
// of its own is stretched to fit its cell again.
AB_INLINE abut_vec flip_point(const ab_placed_tile *tile, abut_vec v) {
    const ab_kind *kind = tile->kind;
    abut_vec size = kind->size;
    if (tile_swaps_axes(tile) && (kind->own_size || size.x == size.y)) {
        v = vec(v.y, v.x);
        size = vec(size.y, size.x);
    } else if (tile_swaps_axes(tile)) {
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

// Moves a point measured from a cell's origin into the world. A point on the cell's right or bottom
// edge takes its coordinate from `box`, so that rounding leaves no crack before the next cell.
AB_INLINE duo cell_point_to_world(const ab_grid_transform *grid, abut_bounds box, duo v) {
    return duo_if_above(duo_abs(duo_sub(v, duo_load(&grid->size))), duo_all(0),
                        duo_add(duo_from(box.min), v), duo_from(box.max));
}

// Vertex `i` of a piece after flips. An odd number of mirrorings reverses the winding, so the
// vertices are then taken in reverse order.
static AB_NOINLINE duo flipped_vertex(const ab_placed_tile *tile, const abut_vec *vertices,
                                      size_t count, size_t i) {
    bool reversed = tile_swaps_axes(tile) !=
                    (!(tile->value & ABUT_CELL_FLIP_X) != !(tile->value & ABUT_CELL_FLIP_Y));
    return duo_from(flip_point(tile, vertices[reversed ? count - 1 - i : i]));
}

AB_INLINE void place_tile_piece(const ab_placed_tile *tile, abut_bounds box, abut_piece piece,
                                abut_vec *vertices, ab_convex *placed) {
    // Most tiles have no flip, shift or size of their own, and can skip flip_point().
    bool flipped =
        !tile->kind->full && (tile->value >= ABUT_CELL_TURN_120 || tile->kind->own_size ||
                              vec_largest(tile->kind->shift) > 0);
    uint32_t count = 0;
    duo last = duo_all(INFINITY), min = last, max = duo_neg(last);
    for (size_t i = 0; i < piece.count; i++) {
        duo point =
            cell_point_to_world(&tile->layer->grid, box,
                                flipped ? flipped_vertex(tile, piece.vertices, piece.count, i)
                                        : duo_load(&piece.vertices[i]));
        duo_store(&vertices[count], point);
        // Far from the world's origin, both ends of a tiny edge can round to one point. The
        // repeated vertex is dropped.
        count += duo_at_most(duo_abs(duo_sub(point, last)), duo_all(0)) != DUO_BOTH;
        min = duo_min(min, point);
        max = duo_max(max, point);
        last = point;
    }
    while (count > 1 && vec_equal(vertices[0], vertices[count - 1])) {
        count--;
    }
    set_convex_in_place(placed, vertices, count, piece.radius,
                        (abut_bounds){duo_vec(min), duo_vec(max)});
}

uint32_t ab_faces_off(const ab_placed_tile *tile) {
    uint32_t off = 0;
    for (uint32_t i = 0; i < 4; i++) {
        if (tile->kind->faces_off & (1U << i)) {
            off |= tile_side_facing(flip_tile_direction(tile, side_normal(i)));
        }
    }
    return off;
}

// Whether to search the tile's piece tree. The tree cannot be used for a tile that a diagonal flip
// stretches: the pieces keep their radii, so stretched bounds might not hold them.
static bool uses_piece_tree(const ab_placed_tile *tile) {
    const ab_kind *kind = tile->kind;
    return kind->shape.form == FORM_PIECES &&
           kind->shape.shared.data->piece_count > FEW_TILE_PIECES &&
           (!tile_swaps_axes(tile) || kind->own_size || kind->size.x == kind->size.y);
}

// The transform that takes the bounds in a tile's piece tree to the world, with room for rounding.
typedef struct tile_tree_transform {
    const ab_shape_data *data;
    ab_basis basis;
    abut_vec origin;
    double padding;
} tile_tree_transform;

static tile_tree_transform tile_tree_transform_of(const ab_placed_tile *tile, abut_bounds box) {
    const ab_kind *kind = tile->kind;
    double magnitude = bounds_magnitude(box) + bounds_magnitude(kind->shape.core) +
                       vec_largest(kind->size) + vec_largest(kind->shift);
    return (tile_tree_transform){
        kind->shape.shared.data,
        {flip_tile_direction(tile, vec(1, 0)), flip_tile_direction(tile, vec(0, 1))},
        vec_add(box.min, flip_point(tile, vec(0, 0))),
        16 * rounding_error(magnitude, magnitude)};
}

AB_INLINE abut_bounds tile_node_bounds(const tile_tree_transform *transform, ab_piece_node at) {
    abut_bounds node = basis_bounds(&transform->basis, transform->data->tree[at.node]);
    return bounds_grown(bounds_moved(node, transform->origin), transform->padding);
}

// The time at which the region's swept box first meets a node's bounds, or infinity.
AB_INLINE double time_to_tile_node(const tile_tree_transform *transform, const ab_region *region,
                                   ab_piece_node at) {
    return sweep_entry_time(region->bounds, region->reach->delta, region->reach,
                            tile_node_bounds(transform, at));
}

// The distance between the region's box and a node's bounds, along the axis on which the two are
// farther apart.
static double distance_to_tile_node(const tile_tree_transform *transform, const ab_region *region,
                                    ab_piece_node at) {
    abut_bounds node = tile_node_bounds(transform, at), box = region->bounds;
    return greater(greater(node.min.x - box.max.x, box.min.x - node.max.x),
                   greater(node.min.y - box.max.y, box.min.y - node.max.y));
}

// Visits the pieces that meet the region. Of a node's two children, the one that the sweep meets
// sooner goes first, or the nearer one in a distance query. A hit there lets the visitor shrink the
// region, which can rule out the other child.
static bool place_pieces_from_tree(const ab_placed_tile *tile, abut_bounds box,
                                   const ab_region *region, ab_solid *solid, ab_solid_visitor visit,
                                   void *context) {
    const tile_tree_transform transform = tile_tree_transform_of(tile, box);
    abut_vec vertices[ABUT_INLINE_VERTICES];
    struct waiting_tile_node {
        ab_piece_node at;
        double time;
    } waiting[33];
    waiting[0].at = piece_tree_root(transform.data);
    waiting[0].time = time_to_tile_node(&transform, region, waiting[0].at);
    for (size_t count = 1; count > 0;) {
        struct waiting_tile_node next = waiting[--count];
        if (next.time == INFINITY || next.time > region->reach->limit) {
            continue;
        }
        if (next.at.count > 1) {
            ab_piece_node left = piece_tree_left(next.at), right = piece_tree_right(next.at);
            const struct waiting_tile_node children[] = {
                {left, time_to_tile_node(&transform, region, left)},
                {right, time_to_tile_node(&transform, region, right)}};
            bool right_first = children[1].time < children[0].time;
            if (region->reach->margin > 0 && children[1].time == children[0].time) {
                right_first = distance_to_tile_node(&transform, region, right) <
                              distance_to_tile_node(&transform, region, left);
            }
            waiting[count++] = children[!right_first];
            waiting[count++] = children[right_first];
            continue;
        }
        solid->source.piece = transform.data->leaves[next.at.first];
        abut_piece piece = abut_shape_piece(&tile->kind->shape, solid->source.piece);
        place_tile_piece(tile, box, piece, vertices, &solid->convex);
        solid->source.part = piece.part;
        if (region_meets(region, convex_bounds(&solid->convex)) && !visit(context, solid)) {
            return false;
        }
    }
    return true;
}

bool ab_place_tile(const ab_placed_tile *tile, const ab_region *region, bool one_way,
                   ab_solid_visitor visit, void *context) {
    const ab_grid_transform *grid = &tile->layer->grid;
    const ab_kind *kind = tile->kind;
    abut_bounds box = tile_cell_box(grid, tile->cell);
    abut_vec vertices[ABUT_INLINE_VERTICES];
    ab_solid solid;
    solid.source = (ab_source){.owner = tile->layer->number, .x = tile->cell.x, .y = tile->cell.y};
    solid.open_count = 0;
    if (one_way && kind->faces_off == ABUT_ALL_SIDES) {
        return true;
    }
    for (uint32_t on = one_way && kind->faces_off ? ~kind->faces_off & ABUT_ALL_SIDES : 0; on;
         on &= on - 1) {
        solid.open[solid.open_count++] =
            flip_tile_direction(tile, side_normal((uint32_t)lowest_bit(on)));
    }
    if (kind->full && grid->orthogonal) {
        solid.convex = convex_of_box(box, vertices);
        return visit(context, &solid);
    }
    if (region && uses_piece_tree(tile)) {
        return place_pieces_from_tree(tile, box, region, &solid, visit, context);
    }
    bool is_one = kind->full || shape_is_inline(&kind->shape);
    size_t count = is_one ? 1 : abut_shape_piece_count(&kind->shape);
    for (uint32_t i = 0; i < count; i++) {
        abut_piece piece =
            kind->full ? (abut_piece){.vertices = grid->corners, .count = grid->corner_count}
            : is_one   ? (abut_piece){.vertices = kind->shape.vertices,
                                      .count = kind->shape.count,
                                      .radius = kind->shape.radius}
                       : abut_shape_piece(&kind->shape, i);
        place_tile_piece(tile, box, piece, vertices, &solid.convex);
        solid.source.piece = i;
        solid.source.part = piece.part;
        if ((!region || region_meets(region, bounds_grown(solid.convex.core, piece.radius))) &&
            !visit(context, &solid)) {
            return false;
        }
    }
    return true;
}

static bool join_solid_bounds(void *context, const ab_solid *solid) {
    abut_bounds *all = context;
    *all = bounds_join(*all, convex_bounds(&solid->convex));
    return true;
}

// The piece that extends farthest in `direction`, which must lie along an axis.
static uint32_t outermost_tile_piece(const ab_shape_data *data, abut_vec direction) {
    ab_piece_node at = piece_tree_root(data);
    while (at.count > 1) {
        abut_bounds left = data->tree[piece_tree_left(at).node],
                    right = data->tree[piece_tree_right(at).node];
        abut_vec lead = direction.x + direction.y > 0 ? vec_sub(left.max, right.max)
                                                      : vec_sub(left.min, right.min);
        at = vec_dot(lead, direction) >= 0 ? piece_tree_left(at) : piece_tree_right(at);
    }
    return data->leaves[at.first];
}

abut_bounds ab_tile_bounds(const ab_placed_tile *tile) {
    abut_bounds all = bounds_empty();
    if (!uses_piece_tree(tile) || is_hex_turned(tile)) {
        ab_place_tile(tile, NULL, false, join_solid_bounds, &all);
        return all;
    }
    const abut_shape *shape = &tile->kind->shape;
    abut_bounds box = tile_cell_box(&tile->layer->grid, tile->cell);
    for (uint32_t side = 0; side < 4; side++) {
        abut_vec vertices[ABUT_INLINE_VERTICES];
        uint32_t index = outermost_tile_piece(shape->shared.data, side_normal(side));
        ab_convex convex;
        place_tile_piece(tile, box, abut_shape_piece(shape, index), vertices, &convex);
        all = bounds_join(all, convex_bounds(&convex));
    }
    return all;
}

abut_bounds ab_kind_reach(const ab_layer *layer, const ab_kind *kind, bool flips) {
    abut_bounds all = bounds_empty();
    for (uint32_t flags = 0; flags < (flips ? 16U : 1U); flags++) {
        ab_placed_tile tile = {layer, kind, {0, 0}, flags * ABUT_CELL_TURN_120};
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
