// Finds the shortest push out of a wall of full cells, which leads to the nearest cell that is not
// full. That cell is an "opening". The search reads the bitsets of a square window of cells around
// the ray's start. The answer has the same bits as the general push-out gives, and wherever
// rounding or a tie could change the answer, this route gives up.
#include "tiles/query/ray_inside_wall.h"

#include "base/exact.h"
#include "narrow/convex/signed_distance.h"
#include "narrow/union/piece_search.h"
#include "tiles/coordinates.h"
#include "tiles/query/map_solids.h"
#include "tiles/storage/near_layers.h"

// The ray starts in column and row WINDOW_CENTER of the window. FARTHEST_WINDOW_START is in cells.
enum {
    WINDOW_CENTER = 15,
    WINDOW_SIDE = 2 * WINDOW_CENTER + 1,
    MOST_WINDOW_LAYERS = 16,
    FARTHEST_WINDOW_START = 1 << 24
};

// Two squared distances that differ by less than this fraction may differ only by rounding.
#define OPENING_TIE_FRACTION 0x1p-20

// The window's columns, or its rows. `start` is the world coordinate of the ray's start.
typedef struct window_axis {
    double start;
    int first, last;               // The columns or rows that are read.
    double edges[WINDOW_SIDE + 1]; // The world coordinate at which each column or row begins.
} window_axis;

// The cells around the ray's start, merged from all the layers there. Merging lets the rooms of a
// level, laid side by side as layers, form one wall.
typedef struct cell_window {
    window_axis x, y;
    uint32_t columns; // A bit for each column that is read.
    uint32_t ignore;
    uint32_t solid[WINDOW_SIDE], full[WINDOW_SIDE];
    size_t layer_count;
    const ab_layer *layers[MOST_WINDOW_LAYERS];
    abut_cell corners[MOST_WINDOW_LAYERS]; // Each layer's cell at the window's column 0 and row 0.
} cell_window;

// Sets up one axis of the window to cover `depth` on both sides of the start, as far as the
// window's size allows. Returns false if the start is too near a cell's edge to be sure of its
// cell.
static bool begin_window_axis(window_axis *axis, ab_cell_axis grid_axis, double start,
                              double depth) {
    int reach = 1 + (int)lesser(depth / grid_axis.cell_size, WINDOW_CENTER - 1);
    double cell = axis_cell_at(grid_axis, start), margin = RAY_MARGIN * grid_axis.cell_size;
    axis->start = start;
    axis->first = WINDOW_CENTER - reach;
    axis->last = WINDOW_CENTER + reach;
    for (int i = axis->first; i <= axis->last + 1; i++) {
        axis->edges[i] = axis_cell_edge(grid_axis, cell + (i - WINDOW_CENTER));
    }
    return start - axis_cell_edge(grid_axis, cell) > margin &&
           axis_cell_edge(grid_axis, cell + 1) - start > margin;
}

// Sets `corner` to the layer's column or row at index 0 of the window. Returns false if the start
// is too far out, or if the layer's cell edges are not exactly the window's. `is_known` skips the
// comparison, for the layer that gave the window its edges.
static bool align_window_axis(const window_axis *axis, ab_cell_axis grid_axis, bool is_known,
                              int32_t *corner) {
    if (!(fabs(axis->start) + fabs(grid_axis.offset) <
          FARTHEST_WINDOW_START * grid_axis.cell_size)) {
        return false;
    }
    *corner = (int32_t)axis_cell_at(grid_axis, axis->start) - WINDOW_CENTER;
    bool aligned = true;
    for (int i = axis->first; !is_known && i <= axis->last + 1; i++) {
        aligned &= axis->edges[i] == axis_cell_edge(grid_axis, *corner + i);
    }
    return aligned;
}

// A bit for each of the window's first `count` columns. `count` is clamped to the window's width.
AB_INLINE uint32_t window_columns_before(int32_t count) {
    return (1U << greater_int32(lesser_int32(count, WINDOW_SIDE), 0)) - 1;
}

// Joins one row of two neighbouring chunks, and returns the 32 bits from `column` of the left
// chunk.
AB_INLINE uint32_t joined_chunk_row(uint32_t left, uint32_t right, uint32_t column) {
    return (uint32_t)((left | (uint64_t)right << CHUNK_SIDE) >> column);
}

// A bit for each of the window's columns in row `y` that lies beyond a solid edge of the layer.
// `left` is the layer's column at the window's column 0.
static uint32_t columns_beyond(const ab_layer *layer, int32_t left, int32_t y) {
    uint32_t sides = layer->solid_beyond;
    if (((sides & ABUT_TOP) && y < 0) || ((sides & ABUT_BOTTOM) && y > layer->limits.last.y)) {
        return UINT32_MAX;
    }
    return (sides & ABUT_LEFT ? window_columns_before(-left) : 0) |
           (sides & ABUT_RIGHT ? ~window_columns_before(layer->limits.last.x + 1 - left) : 0);
}

// Of the columns in `solid`, which are counted from the cell `first`, returns those whose tile has
// a category in `ignore`.
static AB_NOINLINE uint32_t ignored_columns(const ab_layer *layer, abut_cell first, uint32_t solid,
                                            uint32_t ignore) {
    uint32_t ignored = 0;
    for (; solid; solid &= solid - 1) {
        int column = lowest_bit(solid);
        uint32_t value = layer_cell(layer, (abut_cell){first.x + column, first.y});
        ignored |= layer_run(layer, value)->kind->category & ignore ? 1U << column : 0;
    }
    return ignored;
}

// Adds a layer's solid and full cells to the window. Returns false if an earlier layer is solid in
// one of the same cells, unless the cell is full in both.
static bool read_layer_into_window(cell_window *cells, const ab_layer *layer, abut_cell corner) {
    uint32_t shift = within_chunk(corner.x), clashes = 0;
    const ab_chunk *left = NULL, *right = NULL;
    for (int i = cells->y.first; i <= cells->y.last; i++) {
        int32_t y = corner.y + i;
        uint32_t row = within_chunk(y);
        if (!left || row == 0) {
            left = chunk_or_none(chunk_find(&layer->chunks, chunk_of(corner.x), chunk_of(y)));
            right = chunk_or_none(chunk_find(&layer->chunks, chunk_of(corner.x) + 1, chunk_of(y)));
        }
        uint32_t solid =
            joined_chunk_row(left->solid[row], right->solid[row], shift) & cells->columns;
        if (AB_RARELY(cells->ignore & layer->categories)) {
            solid ^= ignored_columns(layer, (abut_cell){corner.x, y}, solid, cells->ignore);
        }
        uint32_t full = joined_chunk_row(left->full[row], right->full[row], shift) & solid;
        if (layer->solid_beyond && !(cells->ignore & 1)) {
            full |= columns_beyond(layer, corner.x, y) & cells->columns;
        }
        clashes |= cells->solid[i] & solid & ~(cells->full[i] & full);
        cells->solid[i] |= solid | full;
        cells->full[i] |= full;
    }
    return !clashes;
}

// Adds a layer to the window. The first layer that has solids gives the window its cell edges.
// Returns false if the layer does not suit this route.
static bool add_to_window(cell_window *cells, const ab_layer *layer, abut_vec from,
                          abut_filter filter, double depth) {
    if (filter.sense & layer->categories) {
        return false;
    }
    if (!holds_solids(layer)) {
        return true;
    }
    size_t count = cells->layer_count;
    ab_cell_axis across = cell_axis_x(&layer->grid), down = cell_axis_y(&layer->grid);
    if (!has_boxed_tiles(layer) || count == MOST_WINDOW_LAYERS ||
        (count > 0 && (layer->solid_beyond || cells->layers[0]->solid_beyond))) {
        return false;
    }
    if (count == 0 && !(begin_window_axis(&cells->x, across, from.x, depth) &&
                        begin_window_axis(&cells->y, down, from.y, depth))) {
        return false;
    }
    cells->columns =
        window_columns_before(cells->x.last + 1) & ~window_columns_before(cells->x.first);
    abut_cell *corner = &cells->corners[count];
    cells->layers[cells->layer_count++] = layer;
    return align_window_axis(&cells->x, across, count == 0, &corner->x) &&
           align_window_axis(&cells->y, down, count == 0, &corner->y) &&
           read_layer_into_window(cells, layer, *corner);
}

// Fills the window from the layer `only`, or if that is null from all near layers. Returns whether
// every layer suits this route and the ray starts in a full cell.
static bool read_cell_window(cell_window *cells, const abut_map *map, const ab_layer *only,
                             abut_vec from, abut_filter filter, double depth) {
    cells->layer_count = 0;
    cells->ignore = filter.ignore;
    memset(cells->solid, 0, sizeof cells->solid);
    memset(cells->full, 0, sizeof cells->full);
    bool suits = true;
    if (only) {
        suits = add_to_window(cells, only, from, filter, depth);
    } else {
        duo reach =
            duo_all(lesser(depth, (WINDOW_CENTER + 1) * map->grain) + RAY_MARGIN * map->grain);
        ab_near_layers nearby;
        layers_in_box(&nearby, map, duo_sub(duo_from(from), reach), duo_add(duo_from(from), reach));
        for (const ab_layer *layer; suits && (layer = next_layer_in_box(&nearby));) {
            suits = add_to_window(cells, layer, from, filter, depth);
        }
    }
    return suits && cells->layer_count > 0 && (cells->full[WINDOW_CENTER] >> WINDOW_CENTER & 1);
}

// A cell of the window that is not full. The push to it ends on a face if the cell is in the
// start's row or column, and otherwise at a corner.
typedef struct wall_opening {
    int column, row;
    double square; // The squared length of the push.
} wall_opening;

// The signed distance from the start to the nearer edge of column or row `i`.
AB_INLINE double window_offset_to(const window_axis *axis, int i) {
    return i == WINDOW_CENTER ? 0 : axis->edges[i + (i < WINDOW_CENTER)] - axis->start;
}

AB_INLINE bool is_through_a_face(wall_opening opening) {
    return opening.column == WINDOW_CENTER || opening.row == WINDOW_CENTER;
}

// Between equally short pushes, the general push-out prefers the faces of the start's own cell,
// clockwise from the top. Those rank 0 to 3, and every other opening has this rank.
enum { UNRANKED_OPENING = 4 };

static int opening_tie_rank(wall_opening opening) {
    int x = opening.column - WINDOW_CENTER, y = opening.row - WINDOW_CENTER;
    return x * x + y * y > 1 ? UNRANKED_OPENING : x != 0 ? 2 - x : 1 + y;
}

typedef struct opening_search {
    wall_opening nearest;
    double ambiguous_square; // The least squared length at which two openings could not be ordered.
} opening_search;

AB_INLINE void consider_opening(opening_search *search, const cell_window *cells, int column,
                                int row) {
    abut_vec push = vec(window_offset_to(&cells->x, column), window_offset_to(&cells->y, row));
    wall_opening opening = {column, row, vec_dot(push, push)}, best = search->nearest;
    bool wins = opening.square < best.square;
    if (AB_RARELY(fabs(opening.square - best.square) <= OPENING_TIE_FRACTION * opening.square)) {
        bool tie = opening.square == best.square;
        wins |= tie && opening_tie_rank(opening) < opening_tie_rank(best);
        if (!is_through_a_face(opening) || !is_through_a_face(best) ||
            (tie && opening_tie_rank(opening) == opening_tie_rank(best))) {
            search->ambiguous_square = lesser(search->ambiguous_square, opening.square);
        }
    }
    search->nearest = wins ? opening : best;
}

// Finds the nearest opening. The search goes up and then down from the start's row, until a row is
// farther away than the best opening so far.
static opening_search find_opening(const cell_window *cells) {
    opening_search search = {{.square = INFINITY}, INFINITY};
    for (int direction = -1; direction <= 1; direction += 2) {
        for (int row = WINDOW_CENTER + (direction > 0);
             row >= cells->y.first && row <= cells->y.last; row += direction) {
            double down = window_offset_to(&cells->y, row);
            if (down * down > search.nearest.square * (1 + 2 * OPENING_TIE_FRACTION)) {
                break;
            }
            uint32_t open = cells->columns & ~cells->full[row],
                     left = open & window_columns_before(WINDOW_CENTER);
            if (open != left) {
                consider_opening(&search, cells, lowest_bit(open ^ left), row);
            }
            if (left && !(open >> WINDOW_CENTER & 1)) {
                consider_opening(&search, cells, highest_bit(left), row);
            }
        }
    }
    return search;
}

// The distance from the start to the nearer end of what was read on one axis.
static double window_radius(const window_axis *axis) {
    return lesser(axis->start - axis->edges[axis->first],
                  axis->edges[axis->last + 1] - axis->start);
}

// Whether the push to column or row `i` ends exactly on that cell's edge, with no rounding. Three
// full cells meet at a corner, and the general push-out finds the same corner from each of them
// only if the distances to the edges on both sides are exact too.
static bool push_lands_exactly(const window_axis *axis, int i, bool at_corner) {
    if (i == WINDOW_CENTER) {
        return true;
    }
    const double *edge = &axis->edges[i + (i < WINDOW_CENTER)];
    bool exact = axis->start + window_offset_to(axis, i) == *edge;
    for (int k = -1; at_corner && k <= 1; k++) {
        exact &= ab_exact_sum(edge[k], -axis->start).error == 0 &&
                 ab_exact_sum(edge[k], -*edge).error == 0;
    }
    return exact;
}

// Sets `tile` to the first layer's solid tile in a cell of the window. Returns false if no layer
// has one, as for a cell beyond a layer's edge.
static bool find_window_tile(const cell_window *cells, int column, int row, abut_tile_ref *tile) {
    for (size_t i = 0; i < cells->layer_count; i++) {
        const ab_layer *layer = cells->layers[i];
        abut_cell cell = {cells->corners[i].x + column, cells->corners[i].y + row};
        uint32_t value = layer_cell(layer, cell), id = value & ABUT_CELL_ID;
        const ab_id_run *run = id ? layer_run(layer, value) : NULL;
        if (run && filter_sees((abut_filter){.ignore = cells->ignore}, run, value)) {
            *tile =
                (abut_tile_ref){layer->number, cell, id, run->kind->category, 0, run->kind->user};
            return true;
        }
    }
    return false;
}

AB_INLINE int toward_window_center(int i) { return i + (i < WINDOW_CENTER) - (i > WINDOW_CENTER); }

// Fills in the hit for the push to an opening. Returns false if the opening holds a partial solid
// such as a slope, or if rounding could make the general push-out differ.
static bool describe_push_to_opening(const cell_window *cells, wall_opening opening,
                                     abut_map_hit *hit) {
    abut_vec push =
        vec(window_offset_to(&cells->x, opening.column), window_offset_to(&cells->y, opening.row));
    hit->normal = vec_unit(push);
    hit->point = vec_along(vec(cells->x.start, cells->y.start), push, 0.5);
    return !(cells->solid[opening.row] >> opening.column & 1) &&
           push_lands_exactly(&cells->x, opening.column, !is_through_a_face(opening)) &&
           push_lands_exactly(&cells->y, opening.row, !is_through_a_face(opening)) &&
           find_window_tile(cells, toward_window_center(opening.column),
                            toward_window_center(opening.row), &hit->tile);
}

bool ab_ray_from_inside(const abut_map *map, abut_vec from, abut_vec delta,
                        const abut_map_query *query, abut_map_hit *hit) {
    const ab_layer *only = query->layer ? ab_find_layer(map, query->layer) : NULL;
    double grain = only ? vec_largest(only->grid.size) : map->grain;
    double depth = query->max_depth != 0 ? query->max_depth : AB_DEPTH_IN_CELLS * grain;
    cell_window cells;
    if (!read_cell_window(&cells, map, only, from, query->filter, depth)) {
        return false;
    }
    opening_search search = find_opening(&cells);
    double known = lesser(window_radius(&cells.x), window_radius(&cells.y));
    double found = search.nearest.square,
           needed = lesser(found, depth * depth) * (1 + OPENING_TIE_FRACTION);
    if (needed >= lesser(known * known, search.ambiguous_square) ||
        needed >= greater(found, depth * depth)) {
        return false;
    }
    *hit = describe_quick_hit((quick_ray_hit){.t = 0}, from, delta);
    hit->hit = hit->inside = true;
    if (found < depth * depth) {
        return describe_push_to_opening(&cells, search.nearest, hit);
    }
    // No opening is within `depth`. The normal and point are those that ab_solids_cast() gives a
    // buried shape.
    hit->normal = is_standstill(delta) ? AB_ANY_NORMAL : vec_neg(vec_unit(delta));
    hit->point =
        bounds_center(ab_pose_shape(&ab_point_shape, &(abut_pose){.at = from}).solids.bounds);
    return find_window_tile(&cells, WINDOW_CENTER, WINDOW_CENTER, &hit->tile);
}
