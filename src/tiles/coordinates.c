// Between the world and a layer's columns and rows.
#include "tiles/coordinates.h"

#include "tiles/map.h"

// `cell + share`, unless that would round out of the cell.
static double within(double cell, double share) {
    double sum = cell + greater(share, 0);
    return sum < cell + 1 ? sum : nextafter(cell + 1, cell);
}

static double ruler_measure(ab_ruler ruler, double x) {
    double cell = ruler_cell(ruler, x), quotient = (x - ruler.offset) / ruler.step + 0;
    if (x == ruler_edge(ruler, cell)) {
        return cell + 0;
    }
    return floor(quotient) == cell ? quotient : within(cell, quotient - cell);
}

// How far a point is outside a cell's outline. Its top and left edges count as a little inside.
static double distance_outside(const ab_lattice *grid, abut_vec from_origin) {
    double most = -INFINITY;
    for (uint32_t i = 0; i < grid->corner_count; i++) {
        abut_vec outward =
            vec_outward(vec_sub(grid->corners[(i + 1) % grid->corner_count], grid->corners[i]));
        double height =
            vec_dot(outward, vec_sub(from_origin, grid->corners[i])) / vec_length(outward);
        bool owned = outward.y < 0 || (outward.y == 0 && outward.x < 0);
        most = greater(most, height == 0 && owned ? -DBL_MIN : height);
    }
    return most;
}

// The cell, and the share of the way across its box.
static abut_vec staggered_measure(const ab_lattice *grid, abut_vec point) {
    abut_vec rough = frame_apply(&grid->inverse, vec_sub(point, grid->offset)), best = rough;
    if (vec_largest(rough) >= ABUT_MAX_CELL) {
        return rough;
    }
    double least = INFINITY;
    for (int32_t i = 0; i < 4; i++) {
        abut_cell cell = {cell_floor(rough.x) - i % 2, cell_floor(rough.y) - i / 2};
        abut_vec local = vec_sub(point, lattice_origin(grid, cell));
        double outside = distance_outside(grid, local);
        if (outside < least) {
            least = outside;
            best =
                vec(within(cell.x, local.x / grid->size.x), within(cell.y, local.y / grid->size.y));
        }
    }
    return best;
}

// From the top-left of a cell's box to the corner from which its two sides run.
static abut_vec first_corner(const ab_lattice *grid) {
    return vec_neg(frame_bounds(&grid->basis, (abut_bounds){{0, 0}, {1, 1}}).min);
}

abut_vec ab_to_cells(const ab_lattice *grid, abut_vec point) {
    if (grid->orthogonal) {
        return vec(ruler_measure(ruler_x(grid), point.x), ruler_measure(ruler_y(grid), point.y));
    }
    if (grid->stagger != ABUT_STAGGER_NONE) {
        return staggered_measure(grid, point);
    }
    // Dividing last keeps the corners of the cells whole.
    abut_vec local = vec_sub(vec_sub(point, grid->offset), first_corner(grid));
    double area = vec_cross(grid->basis.x, grid->basis.y);
    return vec(vec_cross(local, grid->basis.y) / area + 0,
               vec_cross(grid->basis.x, local) / area + 0);
}

abut_vec abut_map_to_cells(const abut_map *map, abut_layer layer, abut_vec point) {
    const ab_layer *found = ab_find_layer(map, layer);
    return found && check_vec(point) == ABUT_OK ? ab_to_cells(&found->grid, point) : vec(NAN, NAN);
}

abut_vec abut_map_to_world(const abut_map *map, abut_layer layer, abut_vec cells) {
    const ab_layer *found = ab_find_layer(map, layer);
    if (!found || check_vec(cells) != ABUT_OK) {
        return vec(NAN, NAN);
    }
    const ab_lattice *grid = &found->grid;
    if (grid->stagger == ABUT_STAGGER_NONE || vec_largest(cells) >= ABUT_MAX_CELL) {
        return vec_add(lattice_point(grid, cells), first_corner(grid));
    }
    abut_cell cell = {cell_floor(cells.x), cell_floor(cells.y)};
    return vec_add(lattice_origin(grid, cell),
                   vec((cells.x - cell.x) * grid->size.x, (cells.y - cell.y) * grid->size.y));
}

abut_tile abut_map_tile_at(const abut_map *map, abut_layer layer, abut_vec point) {
    const ab_layer *found = ab_find_layer(map, layer);
    abut_status status = found ? check_vec(point) : missing_layer(map);
    if (status != ABUT_OK) {
        return (abut_tile){.status = status};
    }
    abut_vec cells = ab_to_cells(&found->grid, point);
    abut_cell cell = {cell_floor(cells.x), cell_floor(cells.y)};
    abut_tile tile = abut_map_tile(map, layer, cell);
    tile.cell = cell;
    return tile;
}
