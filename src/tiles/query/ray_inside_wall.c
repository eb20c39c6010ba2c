// A ray that starts inside a wall of full cells.
//
// Its normal points along the shortest way out, which leads to the nearest cell that is not full.
// That is read from the bitsets of a window round the start. The answer has the same bits as the
// general push-out gives, and wherever rounding or a tie could decide it, it is left to that.
#include "tiles/query/ray.h"

#include "base/exact.h"
#include "narrow/convex/signed_distance.h"
#include "tiles/coordinates.h"
#include "tiles/query/map_solids.h"
#include "tiles/storage/near_layers.h"

// The start is in column and row CENTER of the window. FARTHEST_START is in cells.
enum { CENTER = 15, WINDOW_SIDE = 2 * CENTER + 1, MOST_LAYERS = 16, FARTHEST_START = 1 << 24 };

// Squared distances that differ by less than this share may be equal but for rounding.
#define CLOSE_CALL 0x1p-20

typedef struct window_axis {
    double start;
    int first, last;               // The columns or rows that are read.
    double edges[WINDOW_SIDE + 1]; // Where each begins, in the world.
} window_axis;

// The cells round the start, of all the layers there. Rooms side by side share one wall.
typedef struct cell_window {
    window_axis x, y;
    uint32_t columns; // A bit for each that is read.
    uint32_t ignore;
    uint32_t solid[WINDOW_SIDE], full[WINDOW_SIDE];
    size_t layer_count;
    const ab_layer *layers[MOST_LAYERS];
    abut_cell corners[MOST_LAYERS]; // Each layer's cell at column and row 0.
} cell_window;

// False if the start is too near an edge to tell its cell.
static bool begin_axis(window_axis *axis, ab_ruler ruler, double start, double depth) {
    int reach = 1 + (int)lesser(depth / ruler.step, CENTER - 1);
    double cell = ruler_cell(ruler, start), margin = MARGIN * ruler.step;
    axis->start = start;
    axis->first = CENTER - reach;
    axis->last = CENTER + reach;
    for (int i = axis->first; i <= axis->last + 1; i++) {
        axis->edges[i] = ruler_edge(ruler, cell + (i - CENTER));
    }
    return start - ruler_edge(ruler, cell) > margin && ruler_edge(ruler, cell + 1) - start > margin;
}

// Finds a layer's cell at the window's first edge. False unless it has the window's very edges.
static bool align_axis(const window_axis *axis, ab_ruler ruler, bool is_known, int32_t *corner) {
    if (!(fabs(axis->start) + fabs(ruler.offset) < FARTHEST_START * ruler.step)) {
        return false;
    }
    *corner = (int32_t)ruler_cell(ruler, axis->start) - CENTER;
    bool aligned = true;
    for (int i = axis->first; !is_known && i <= axis->last + 1; i++) {
        aligned &= axis->edges[i] == ruler_edge(ruler, *corner + i);
    }
    return aligned;
}

// The first `count` of the window's columns.
AB_INLINE uint32_t columns_before(int32_t count) {
    return (1U << higher(lower(count, WINDOW_SIDE), 0)) - 1;
}

// A row of two chunks side by side, from a column of the left one on.
AB_INLINE uint32_t joined_row(uint32_t left, uint32_t right, uint32_t column) {
    return (uint32_t)((left | (uint64_t)right << CHUNK_SIDE) >> column);
}

// The columns of a row that lie beyond a layer's solid edges.
static uint32_t columns_beyond(const ab_layer *layer, int32_t left, int32_t y) {
    uint32_t sides = layer->solid_beyond;
    if (((sides & ABUT_TOP) && y < 0) || ((sides & ABUT_BOTTOM) && y > layer->limits.last.y)) {
        return UINT32_MAX;
    }
    return (sides & ABUT_LEFT ? columns_before(-left) : 0) |
           (sides & ABUT_RIGHT ? ~columns_before(layer->limits.last.x + 1 - left) : 0);
}

// Those of some solid cells in a row that a filter leaves out.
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

// Adds a layer's solids to the window. False if it shares a cell with another layer, unless both
// fill it.
static bool read_layer(cell_window *cells, const ab_layer *layer, abut_cell corner) {
    uint32_t shift = within_chunk(corner.x), clashes = 0;
    const ab_chunk *left = NULL, *right = NULL;
    for (int i = cells->y.first; i <= cells->y.last; i++) {
        int32_t y = corner.y + i;
        uint32_t row = within_chunk(y);
        if (!left || row == 0) {
            left = chunk_or_none(chunk_find(&layer->chunks, chunk_of(corner.x), chunk_of(y)));
            right = chunk_or_none(chunk_find(&layer->chunks, chunk_of(corner.x) + 1, chunk_of(y)));
        }
        uint32_t solid = joined_row(left->solid[row], right->solid[row], shift) & cells->columns;
        if (AB_RARELY(cells->ignore & layer->categories)) {
            solid ^= ignored_columns(layer, (abut_cell){corner.x, y}, solid, cells->ignore);
        }
        uint32_t full = joined_row(left->full[row], right->full[row], shift) & solid;
        if (layer->solid_beyond && !(cells->ignore & 1)) {
            full |= columns_beyond(layer, corner.x, y) & cells->columns;
        }
        clashes |= cells->solid[i] & solid & ~(cells->full[i] & full);
        cells->solid[i] |= solid | full;
        cells->full[i] |= full;
    }
    return !clashes;
}

// The first solid layer gives the window its edges. False if a layer does not suit this route.
static bool add_to_window(cell_window *cells, const ab_layer *layer, abut_vec from,
                          abut_filter filter, double depth) {
    if (filter.sense & layer->categories) {
        return false;
    }
    if (!holds_solids(layer)) {
        return true;
    }
    size_t count = cells->layer_count;
    ab_ruler across = ruler_x(&layer->grid), down = ruler_y(&layer->grid);
    if (!has_boxed_tiles(layer) || count == MOST_LAYERS ||
        (count > 0 && (layer->solid_beyond || cells->layers[0]->solid_beyond))) {
        return false;
    }
    if (count == 0 && !(begin_axis(&cells->x, across, from.x, depth) &&
                        begin_axis(&cells->y, down, from.y, depth))) {
        return false;
    }
    cells->columns = columns_before(cells->x.last + 1) & ~columns_before(cells->x.first);
    abut_cell *corner = &cells->corners[count];
    cells->layers[cells->layer_count++] = layer;
    return align_axis(&cells->x, across, count == 0, &corner->x) &&
           align_axis(&cells->y, down, count == 0, &corner->y) && read_layer(cells, layer, *corner);
}

// Returns whether the start is in a full cell, among layers that suit this route.
static bool read_window(cell_window *cells, const abut_map *map, const ab_layer *only,
                        abut_vec from, abut_filter filter, double depth) {
    cells->layer_count = 0;
    cells->ignore = filter.ignore;
    memset(cells->solid, 0, sizeof cells->solid);
    memset(cells->full, 0, sizeof cells->full);
    bool suits = true;
    if (only) {
        suits = add_to_window(cells, only, from, filter, depth);
    } else {
        duo reach = duo_all(lesser(depth, (CENTER + 1) * map->grain) + MARGIN * map->grain);
        ab_near_layers near;
        layers_in_box(&near, map, duo_sub(duo_from(from), reach), duo_add(duo_from(from), reach));
        for (const ab_layer *layer; suits && (layer = next_layer_in_box(&near));) {
            suits = add_to_window(cells, layer, from, filter, depth);
        }
    }
    return suits && cells->layer_count > 0 && (cells->full[CENTER] >> CENTER & 1);
}

// The way to a cell that is not full: through a face if it is in the start's row or column, and
// otherwise to a corner.
typedef struct opening {
    int column, row;
    double square; // Of its length.
} opening;

AB_INLINE double offset_to(const window_axis *axis, int i) {
    return i == CENTER ? 0 : axis->edges[i + (i < CENTER)] - axis->start;
}

AB_INLINE bool is_through_a_face(opening way) { return way.column == CENTER || way.row == CENTER; }

// The push-out tries the faces of the start's own cell first, clockwise from the top.
enum { NO_RANK = 4 };

static int rank_in_tie(opening way) {
    int x = way.column - CENTER, y = way.row - CENTER;
    return x * x + y * y > 1 ? NO_RANK : x != 0 ? 2 - x : 1 + y;
}

typedef struct opening_search {
    opening nearest;
    double doubt; // The least square at which two openings could not be put in order.
} opening_search;

AB_INLINE void consider_opening(opening_search *search, const cell_window *cells, int column,
                                int row) {
    abut_vec push = vec(offset_to(&cells->x, column), offset_to(&cells->y, row));
    opening way = {column, row, vec_dot(push, push)}, best = search->nearest;
    bool wins = way.square < best.square;
    if (AB_RARELY(fabs(way.square - best.square) <= CLOSE_CALL * way.square)) {
        bool tie = way.square == best.square;
        wins |= tie && rank_in_tie(way) < rank_in_tie(best);
        if (!is_through_a_face(way) || !is_through_a_face(best) ||
            (tie && rank_in_tie(way) == rank_in_tie(best))) {
            search->doubt = lesser(search->doubt, way.square);
        }
    }
    search->nearest = wins ? way : best;
}

// Goes outwards row by row, until the rows are farther than what was found.
static opening_search find_opening(const cell_window *cells) {
    opening_search search = {{.square = INFINITY}, INFINITY};
    for (int step = -1; step <= 1; step += 2) {
        for (int row = CENTER + (step > 0); row >= cells->y.first && row <= cells->y.last;
             row += step) {
            double down = offset_to(&cells->y, row);
            if (down * down > search.nearest.square * (1 + 2 * CLOSE_CALL)) {
                break;
            }
            uint32_t open = cells->columns & ~cells->full[row],
                     left = open & columns_before(CENTER);
            if (open != left) {
                consider_opening(&search, cells, lowest_bit(open ^ left), row);
            }
            if (left && !(open >> CENTER & 1)) {
                consider_opening(&search, cells, highest_bit(left), row);
            }
        }
    }
    return search;
}

// How far the window reaches from the start, at the least.
static double known_reach(const window_axis *axis) {
    return lesser(axis->start - axis->edges[axis->first],
                  axis->edges[axis->last + 1] - axis->start);
}

// Whether a way out ends exactly on an edge. At a corner the faces of three cells end, and they
// agree where only if the edges on both sides are exact too.
static bool lands_exactly(const window_axis *axis, int i, bool at_corner) {
    if (i == CENTER) {
        return true;
    }
    const double *edge = &axis->edges[i + (i < CENTER)];
    bool exact = axis->start + offset_to(axis, i) == *edge;
    for (int k = -1; at_corner && k <= 1; k++) {
        exact &= ab_exact_sum(edge[k], -axis->start).error == 0 &&
                 ab_exact_sum(edge[k], -*edge).error == 0;
    }
    return exact;
}

// Names the first solid tile in a cell of the window. False for one beyond a layer's edge.
static bool name_tile(const cell_window *cells, int column, int row, abut_tile_ref *tile) {
    for (size_t i = 0; i < cells->layer_count; i++) {
        const ab_layer *layer = cells->layers[i];
        abut_cell cell = {cells->corners[i].x + column, cells->corners[i].y + row};
        uint32_t value = layer_cell(layer, cell), id = value & ABUT_CELL_ID;
        const ab_run *run = id ? layer_run(layer, value) : NULL;
        if (run && filter_sees((abut_filter){.ignore = cells->ignore}, run, value)) {
            *tile =
                (abut_tile_ref){layer->number, cell, id, run->kind->category, 0, run->kind->user};
            return true;
        }
    }
    return false;
}

AB_INLINE int toward_center(int i) { return i + (i < CENTER) - (i > CENTER); }

static bool describe_way_out(const cell_window *cells, opening way, abut_map_hit *hit) {
    abut_vec push = vec(offset_to(&cells->x, way.column), offset_to(&cells->y, way.row));
    hit->normal = vec_unit(push);
    hit->point = vec_along(vec(cells->x.start, cells->y.start), push, 0.5);
    return !(cells->solid[way.row] >> way.column & 1) &&
           lands_exactly(&cells->x, way.column, !is_through_a_face(way)) &&
           lands_exactly(&cells->y, way.row, !is_through_a_face(way)) &&
           name_tile(cells, toward_center(way.column), toward_center(way.row), &hit->tile);
}

bool ab_ray_from_inside(const abut_map *map, abut_vec from, abut_vec delta,
                        const abut_map_query *query, abut_map_hit *hit) {
    const ab_layer *only = query->layer ? ab_find_layer(map, query->layer) : NULL;
    double grain = only ? vec_largest(only->grid.size) : map->grain;
    double depth = query->max_depth != 0 ? query->max_depth : AB_DEPTH_IN_CELLS * grain;
    cell_window cells;
    if (!read_window(&cells, map, only, from, query->filter, depth)) {
        return false;
    }
    opening_search search = find_opening(&cells);
    double known = lesser(known_reach(&cells.x), known_reach(&cells.y));
    double found = search.nearest.square, needed = lesser(found, depth * depth) * (1 + CLOSE_CALL);
    if (needed >= lesser(known * known, search.doubt) || needed >= greater(found, depth * depth)) {
        return false;
    }
    *hit = describe_quick_hit((quick_hit){.t = 0}, from, delta);
    hit->hit = hit->inside = true;
    if (found < depth * depth) {
        return describe_way_out(&cells, search.nearest, hit);
    }
    // Buried, as in ab_solids_cast().
    hit->normal = is_standstill(delta) ? AB_ANY_NORMAL : vec_neg(vec_unit(delta));
    hit->point = bounds_center(ab_pose_shape(&ab_origin, &(abut_pose){.at = from}).solids.bounds);
    return name_tile(&cells, CENTER, CENTER, &hit->tile);
}
