// Converts between world points and a layer's columns and rows. An orthogonal grid divides, an
// isometric grid uses Cramer's rule, and a staggered grid tests four candidate cells.
#include "tiles/coordinates.h"

#include "tiles/map.h"

// Returns `cell + fraction`, clamped so that the floor of the result is still `cell`.
static double clamp_into_cell(double cell, double fraction) {
    double sum = cell + greater(fraction, 0);
    return sum < cell + 1 ? sum : nextafter(cell + 1, cell);
}

// The coordinate `x` in cell space. The floor of the result is the cell that owns `x`. Adding 0
// turns a negative zero into zero.
static double axis_to_cells(ab_cell_axis grid_axis, double x) {
    double cell = axis_cell_at(grid_axis, x),
           quotient = (x - grid_axis.offset) / grid_axis.cell_size + 0;
    if (x == axis_cell_edge(grid_axis, cell)) {
        return cell + 0;
    }
    return floor(quotient) == cell ? quotient : clamp_into_cell(cell, quotient - cell);
}

// How far a point is outside a cell's outline, or a negative number if the point is inside. A point
// exactly on a top or left edge counts as just inside, since the cell owns those edges.
static double distance_outside_cell(const ab_grid_transform *grid, abut_vec from_origin) {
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

// Takes a world point to the cell space of a staggered grid: the cell that owns the point, plus the
// fraction of that cell's box that lies before the point on each axis.
static abut_vec staggered_to_cells(const ab_grid_transform *grid, abut_vec point) {
    abut_vec rough = basis_apply(&grid->inverse, vec_sub(point, grid->offset)), best = rough;
    if (vec_largest(rough) >= ABUT_MAX_CELL) {
        return rough;
    }
    double least = INFINITY;
    for (int32_t i = 0; i < 4; i++) {
        abut_cell cell = {cell_floor(rough.x) - i % 2, cell_floor(rough.y) - i / 2};
        abut_vec local = vec_sub(point, tile_cell_origin(grid, cell));
        double outside = distance_outside_cell(grid, local);
        if (outside < least) {
            least = outside;
            best = vec(clamp_into_cell(cell.x, local.x / grid->size.x),
                       clamp_into_cell(cell.y, local.y / grid->size.y));
        }
    }
    return best;
}

// The vector from a cell's origin to the corner at which the cell's two basis vectors start. On an
// isometric grid that corner is the top of the diamond.
static abut_vec basis_corner(const ab_grid_transform *grid) {
    return vec_neg(basis_bounds(&grid->basis, (abut_bounds){{0, 0}, {1, 1}}).min);
}

abut_vec ab_to_cells(const ab_grid_transform *grid, abut_vec point) {
    if (grid->orthogonal) {
        return vec(axis_to_cells(cell_axis_x(grid), point.x),
                   axis_to_cells(cell_axis_y(grid), point.y));
    }
    if (grid->stagger != ABUT_STAGGER_NONE) {
        return staggered_to_cells(grid, point);
    }
    // Cramer's rule divides last, so a cell's corner comes out as whole numbers. Multiplying by the
    // inverse matrix would round them.
    abut_vec local = vec_sub(vec_sub(point, grid->offset), basis_corner(grid));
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
    const ab_grid_transform *grid = &found->grid;
    if (grid->stagger == ABUT_STAGGER_NONE || vec_largest(cells) >= ABUT_MAX_CELL) {
        return vec_add(tile_grid_point(grid, cells), basis_corner(grid));
    }
    abut_cell cell = {cell_floor(cells.x), cell_floor(cells.y)};
    return vec_add(tile_cell_origin(grid, cell),
                   vec((cells.x - cell.x) * grid->size.x, (cells.y - cell.y) * grid->size.y));
}

abut_tile abut_map_tile_at(const abut_map *map, abut_layer layer, abut_vec point) {
    const ab_layer *found = ab_find_layer(map, layer);
    abut_status status = found ? check_vec(point) : missing_layer_status(map);
    if (status != ABUT_OK) {
        return (abut_tile){.status = status};
    }
    abut_vec cells = ab_to_cells(&found->grid, point);
    abut_cell cell = {cell_floor(cells.x), cell_floor(cells.y)};
    abut_tile tile = abut_map_tile(map, layer, cell);
    tile.cell = cell;
    return tile;
}
