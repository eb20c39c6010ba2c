#include "tiles/place_tile.h"

#include "base/bits.h"
#include "base/simd/duo.h"
#include "shape/piece_tree.h"

#define HALF_ROOT_THREE 0.8660254037844386

// Up to this many pieces, placing them all is as quick as a search.
enum { FEW_PIECES = 8 };

AB_INLINE bool swaps_axes(const ab_placed *tile) {
    return !tile->layer->hex_turns && (tile->value & ABUT_CELL_FLIP_DIAGONAL);
}

static abut_vec hex_turn(const ab_placed *tile, abut_vec v) {
    static const abut_vec turns[] = {
        {1, 0}, {-0.5, HALF_ROOT_THREE}, {0.5, HALF_ROOT_THREE}, {-1, 0}};
    abut_vec turn = turns[tile->value / ABUT_CELL_TURN_120 & 3];
    return vec(turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y);
}

AB_INLINE bool is_hex_turned(const ab_placed *tile) {
    return tile->layer->hex_turns && (tile->value & (ABUT_CELL_FLIP_DIAGONAL | ABUT_CELL_TURN_120));
}

static abut_vec flip_direction(const ab_placed *tile, abut_vec v) {
    v = swaps_axes(tile) ? vec(v.y, v.x) : v;
    v.x = tile->value & ABUT_CELL_FLIP_X ? 0 - v.x : v.x;
    v.y = tile->value & ABUT_CELL_FLIP_Y ? 0 - v.y : v.y;
    return is_hex_turned(tile) ? hex_turn(tile, v) : v;
}

// From the tile's own top-left to the cell's origin.
AB_INLINE abut_vec flip_point(const ab_placed *tile, abut_vec v) {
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
AB_INLINE duo in_cell(const ab_lattice *grid, abut_bounds box, duo v) {
    return duo_if_above(duo_abs(duo_sub(v, duo_load(&grid->size))), duo_all(0),
                        duo_add(duo_from(box.min), v), duo_from(box.max));
}

static AB_NOINLINE duo flipped_vertex(const ab_placed *tile, const abut_vec *vertices, size_t count,
                                      size_t i) {
    bool reversed = swaps_axes(tile) !=
                    (!(tile->value & ABUT_CELL_FLIP_X) != !(tile->value & ABUT_CELL_FLIP_Y));
    return duo_from(flip_point(tile, vertices[reversed ? count - 1 - i : i]));
}

AB_INLINE void place_piece(const ab_placed *tile, abut_bounds box, abut_piece piece,
                           abut_vec *vertices, ab_convex *placed) {
    // Most tiles stand just as they were defined.
    bool flipped =
        !tile->kind->full && (tile->value >= ABUT_CELL_TURN_120 || tile->kind->own_size ||
                              vec_largest(tile->kind->shift) > 0);
    uint32_t count = 0;
    duo last = duo_all(INFINITY), min = last, max = duo_neg(last);
    for (size_t i = 0; i < piece.count; i++) {
        duo point = in_cell(&tile->layer->grid, box,
                            flipped ? flipped_vertex(tile, piece.vertices, piece.count, i)
                                    : duo_load(&piece.vertices[i]));
        duo_store(&vertices[count], point);
        // Far from the origin, the ends of a tiny edge can round to one point.
        count += duo_at_most(duo_abs(duo_sub(point, last)), duo_all(0)) != DUO_BOTH;
        min = duo_min(min, point);
        max = duo_max(max, point);
        last = point;
    }
    while (count > 1 && vec_equal(vertices[0], vertices[count - 1])) {
        count--;
    }
    set_in_place(placed, vertices, count, piece.radius, (abut_bounds){duo_vec(min), duo_vec(max)});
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

// A stretched tile keeps its radii, so the bounds in its index do not stretch with it.
static bool uses_index(const ab_placed *tile) {
    const ab_kind *kind = tile->kind;
    return kind->shape.form == FORM_PIECES && kind->shape.shared.data->piece_count > FEW_PIECES &&
           (!swaps_axes(tile) || kind->own_size || kind->size.x == kind->size.y);
}

// Takes the bounds in a tile's index to the world, with room for rounding.
typedef struct index_view {
    const ab_shape_data *data;
    ab_frame frame;
    abut_vec origin;
    double padding;
} index_view;

static index_view view_index(const ab_placed *tile, abut_bounds box) {
    const ab_kind *kind = tile->kind;
    double magnitude = bounds_magnitude(box) + bounds_magnitude(kind->shape.core) +
                       vec_largest(kind->size) + vec_largest(kind->shift);
    return (index_view){kind->shape.shared.data,
                        {flip_direction(tile, vec(1, 0)), flip_direction(tile, vec(0, 1))},
                        vec_add(box.min, flip_point(tile, vec(0, 0))),
                        16 * rounding_error(magnitude, magnitude)};
}

AB_INLINE abut_bounds node_bounds(const index_view *view, ab_index_node at) {
    abut_bounds node = frame_bounds(&view->frame, view->data->tree[at.node]);
    return bounds_grown(bounds_moved(node, view->origin), view->padding);
}

// When the region's sweep first meets a node, or infinity.
AB_INLINE double time_to_node(const index_view *view, const ab_region *region, ab_index_node at) {
    return sweep_meets(region->bounds, region->reach->delta, region->reach, node_bounds(view, at));
}

// On the axis where they are farther apart.
static double gap_to_node(const index_view *view, const ab_region *region, ab_index_node at) {
    abut_bounds node = node_bounds(view, at), box = region->bounds;
    return greater(greater(node.min.x - box.max.x, box.min.x - node.max.x),
                   greater(node.min.y - box.max.y, box.min.y - node.max.y));
}

// The child that is met sooner, or else is nearer, goes first, since a hit there shrinks the reach.
static bool place_by_index(const ab_placed *tile, abut_bounds box, const ab_region *region,
                           ab_solid *solid, ab_solid_visitor visit, void *context) {
    const index_view view = view_index(tile, box);
    abut_vec vertices[ABUT_INLINE_VERTICES];
    struct waiting_node {
        ab_index_node at;
        double time;
    } waiting[33];
    waiting[0].at = index_root(view.data);
    waiting[0].time = time_to_node(&view, region, waiting[0].at);
    for (size_t count = 1; count > 0;) {
        struct waiting_node next = waiting[--count];
        if (next.time == INFINITY || next.time > region->reach->limit) {
            continue;
        }
        if (next.at.count > 1) {
            ab_index_node left = index_left(next.at), right = index_right(next.at);
            const struct waiting_node children[] = {{left, time_to_node(&view, region, left)},
                                                    {right, time_to_node(&view, region, right)}};
            bool right_first = children[1].time < children[0].time;
            if (region->reach->margin > 0 && children[1].time == children[0].time) {
                right_first = gap_to_node(&view, region, right) < gap_to_node(&view, region, left);
            }
            waiting[count++] = children[!right_first];
            waiting[count++] = children[right_first];
            continue;
        }
        solid->source.piece = view.data->leaves[next.at.first];
        abut_piece piece = abut_shape_piece(&tile->kind->shape, solid->source.piece);
        place_piece(tile, box, piece, vertices, &solid->convex);
        solid->source.part = piece.part;
        if (region_meets(region, convex_bounds(&solid->convex)) && !visit(context, solid)) {
            return false;
        }
    }
    return true;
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
    for (uint32_t on = one_way && kind->faces_off ? ~kind->faces_off & ABUT_ALL_SIDES : 0; on;
         on &= on - 1) {
        solid.open[solid.open_count++] =
            flip_direction(tile, side_normal((uint32_t)lowest_bit(on)));
    }
    if (kind->full && grid->orthogonal) {
        solid.convex = convex_of_box(box, vertices);
        return visit(context, &solid);
    }
    if (region && uses_index(tile)) {
        return place_by_index(tile, box, region, &solid, visit, context);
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
        place_piece(tile, box, piece, vertices, &solid.convex);
        solid.source.piece = i;
        solid.source.part = piece.part;
        if ((!region || region_meets(region, bounds_grown(solid.convex.core, piece.radius))) &&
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

// The piece that reaches farthest along an axis.
static uint32_t outermost_piece(const ab_shape_data *data, abut_vec way) {
    ab_index_node at = index_root(data);
    while (at.count > 1) {
        abut_bounds left = data->tree[index_left(at).node],
                    right = data->tree[index_right(at).node];
        abut_vec lead =
            way.x + way.y > 0 ? vec_sub(left.max, right.max) : vec_sub(left.min, right.min);
        at = vec_dot(lead, way) >= 0 ? index_left(at) : index_right(at);
    }
    return data->leaves[at.first];
}

abut_bounds ab_tile_bounds(const ab_placed *tile) {
    abut_bounds all = bounds_empty();
    if (!uses_index(tile) || is_hex_turned(tile)) {
        ab_place_tile(tile, NULL, false, join_bounds, &all);
        return all;
    }
    const abut_shape *shape = &tile->kind->shape;
    abut_bounds box = lattice_box(&tile->layer->grid, tile->cell);
    for (uint32_t side = 0; side < 4; side++) {
        abut_vec vertices[ABUT_INLINE_VERTICES];
        uint32_t index = outermost_piece(shape->shared.data, side_normal(side));
        ab_convex convex;
        place_piece(tile, box, abut_shape_piece(shape, index), vertices, &convex);
        all = bounds_join(all, convex_bounds(&convex));
    }
    return all;
}

abut_bounds ab_kind_reach(const ab_layer *layer, const ab_kind *kind, bool flips) {
    abut_bounds all = bounds_empty();
    for (uint32_t flags = 0; flags < (flips ? 16U : 1U); flags++) {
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
