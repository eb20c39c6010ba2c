// Turns a tile's descriptor into convex pieces: a box for `gaps`, a trapezoid for `slope`, a box
// for each run of equal `heights`, or the pieces of `shapes`.
#include "tiles/tile_kind.h"

enum { MOST_HEIGHT_COLUMNS = 65536 };

static void check_tile_length(ab_builder *builder, double length, const char *field) {
    if (builder->status == ABUT_OK) {
        builder->status = ab_blame(builder->error, check_size(length), field);
    }
}

static void add_box_from_gaps(ab_builder *builder, abut_gaps gaps, abut_vec size) {
    check_tile_length(builder, gaps.top, "gaps.top");
    check_tile_length(builder, gaps.bottom, "gaps.bottom");
    check_tile_length(builder, gaps.left, "gaps.left");
    check_tile_length(builder, gaps.right, "gaps.right");
    abut_vec min = vec(gaps.left, gaps.top), max = vec(size.x - gaps.right, size.y - gaps.bottom);
    if (builder->status == ABUT_OK && !(min.x < max.x && min.y < max.y)) {
        builder->status = ab_fail(builder->error, ABUT_NO_AREA,
                                  "gaps: top %g, bottom %g, left %g and right %g leave nothing of "
                                  "a tile of %g x %g",
                                  gaps.top, gaps.bottom, gaps.left, gaps.right, size.x, size.y);
    }
    builder_add_box(builder, min, max);
}

void ab_add_slope_piece(ab_builder *builder, double left, double right, abut_vec size) {
    check_tile_length(builder, left, "slope.left");
    check_tile_length(builder, right, "slope.right");
    const abut_vec corners[] = {{0, size.y - left}, {size.x, size.y - right}, size, {0, size.y}};
    ab_builder_add(builder, corners, 4, NULL, 0, 0);
}

void ab_add_height_columns(ab_builder *builder, const double *heights, size_t count,
                           abut_vec size) {
    if (count > MOST_HEIGHT_COLUMNS) {
        builder->status =
            ab_fail(builder->error, ABUT_OVER_LIMIT, "height_count: a tile has at most %d columns",
                    MOST_HEIGHT_COLUMNS);
    }
    for (size_t first = 0, end = 1; builder->status == ABUT_OK && end <= count; end++) {
        check_tile_length(builder, heights[first], "heights");
        if (end < count && heights[end] == heights[first]) {
            continue;
        }
        double right = end < count ? size.x * (double)end / (double)count : size.x;
        if (heights[first] > 0) {
            builder_add_box(builder,
                            vec(size.x * (double)first / (double)count, size.y - heights[first]),
                            vec(right, size.y));
        }
        first = end;
    }
    if (builder->status == ABUT_OK && builder->pieces.count == 0) {
        builder->status = ab_fail(builder->error, ABUT_NO_AREA, "heights: every column is empty");
    }
}

// Adds a convex piece. A piece with more than ABUT_INLINE_VERTICES vertices is cut into a fan of
// smaller pieces, so that each fits in a buffer on the stack when the tile is placed.
static void add_piece_as_fan(ab_builder *builder, abut_piece piece, uint32_t part) {
    size_t next = 1;
    do {
        abut_vec wedge[ABUT_INLINE_VERTICES] = {piece.vertices[0]};
        size_t count = 1;
        for (; count < ABUT_INLINE_VERTICES && next < piece.count; count++) {
            wedge[count] = piece.vertices[next++];
        }
        ab_builder_add(builder, wedge, count, NULL, piece.radius, part);
    } while (next-- < piece.count);
}

static void add_tile_shapes(ab_builder *builder, const abut_shape *shapes, size_t count) {
    for (uint32_t i = 0; builder->status == ABUT_OK && i < count; i++) {
        abut_status status = check_shape(&shapes[i]);
        if (status != ABUT_OK) {
            builder->status =
                ab_fail(builder->error, status, "shapes[%u]: %s", i, abut_status_text(status));
        }
        for (size_t k = 0; k < abut_shape_piece_count(&shapes[i]); k++) {
            add_piece_as_fan(builder, abut_shape_piece(&shapes[i], k), i);
        }
    }
}

static bool tile_has_gaps(const abut_tile_desc *desc) {
    const abut_gaps *gaps = &desc->gaps;
    return gaps->top != 0 || gaps->bottom != 0 || gaps->left != 0 || gaps->right != 0;
}

static bool tile_has_slope(const abut_tile_desc *desc) {
    return desc->slope.left != 0 || desc->slope.right != 0;
}

// How many of the mutually exclusive ways of giving a tile's shape the descriptor uses.
static int count_tile_forms(const abut_tile_desc *desc) {
    return tile_has_gaps(desc) + tile_has_slope(desc) + (desc->height_count > 0) +
           (desc->shape_count > 0) + desc->shapeless;
}

static abut_status check_tile_desc(const abut_tile_desc *desc, abut_error *error) {
    if (count_tile_forms(desc) > 1) {
        return ab_fail(error, ABUT_BAD_ARGUMENT,
                       "tile: give only one of gaps, slope, heights, shapes and shapeless");
    }
    if ((desc->height_count > 0) != (desc->heights != NULL) ||
        (desc->shape_count > 0 && !desc->shapes)) {
        return ab_fail(error, ABUT_BAD_ARGUMENT,
                       "tile: heights or shapes do not match their count");
    }
    if (desc->faces_off > ABUT_ALL_SIDES) {
        return ab_fail(error, ABUT_BAD_ARGUMENT, "faces_off: %u is not a set of abut_side bits",
                       desc->faces_off);
    }
    if ((desc->size.x == 0) != (desc->size.y == 0)) {
        return ab_fail(error, ABUT_NO_AREA, "size: give both a width and a height, or neither");
    }
    abut_status size = first_failure(check_size(desc->size.x), check_size(desc->size.y));
    return size != ABUT_OK ? ab_blame(error, size, "size")
                           : ab_blame(error, check_vec(desc->shift), "shift");
}

static abut_shape build_tile_shape(const abut_tile_desc *desc, const ab_kind *kind,
                                   const ab_grid_transform *grid, const abut_allocator *allocator,
                                   abut_error *error) {
    ab_builder builder;
    ab_builder_begin(&builder, &(abut_shape_desc){.allocator = *allocator}, error);
    if (desc->shape_count > 0) {
        add_tile_shapes(&builder, desc->shapes, desc->shape_count);
    } else if (desc->height_count > 0) {
        ab_add_height_columns(&builder, desc->heights, desc->height_count, kind->size);
    } else if (tile_has_slope(desc)) {
        ab_add_slope_piece(&builder, desc->slope.left, desc->slope.right, kind->size);
    } else if (tile_has_gaps(desc) || kind->own_size) {
        add_box_from_gaps(&builder, desc->gaps, kind->size);
    } else {
        ab_builder_add(&builder, grid->corners, grid->corner_count, NULL, 0, 0);
    }
    return ab_builder_finish(&builder);
}

// Whether a kind's shape is a box that covers the cell exactly, under every flip. Such shapes are
// common, and counting them as full gives them the quick routes for full cells.
static bool fills_the_cell(const ab_kind *kind, const ab_grid_transform *grid) {
    const abut_shape *shape = &kind->shape;
    bool keeps_its_box =
        !kind->own_size || (vec_equal(kind->size, grid->size) && grid->size.x == grid->size.y);
    return grid->orthogonal && keeps_its_box && vec_is_zero(kind->shift) &&
           shape->form == FORM_BOX && shape->radius == 0 && vec_is_zero(shape->core.min) &&
           vec_equal(shape->core.max, grid->size);
}

ab_kind *ab_kind_create(const abut_tile_desc *desc, const ab_grid_transform *grid,
                        const abut_allocator *allocator, abut_error *error) {
    return ab_kind_of_pieces(desc, NULL, grid, allocator, error);
}

ab_kind *ab_kind_of_pieces(const abut_tile_desc *desc, const abut_shape *pieces,
                           const ab_grid_transform *grid, const abut_allocator *allocator,
                           abut_error *error) {
    if (check_tile_desc(desc, error) != ABUT_OK) {
        return NULL;
    }
    ab_kind made = {.references = 1,
                    .allocator = *allocator,
                    .has_shape = !desc->shapeless,
                    .own_size = !vec_is_zero(desc->size),
                    .faces_off = desc->faces_off,
                    .category = desc->category ? desc->category : 1,
                    .user = desc->user,
                    .size = vec_is_zero(desc->size) ? grid->size : desc->size,
                    .shift = desc->shift};
    made.full = !pieces && count_tile_forms(desc) == 0 && !made.own_size && vec_is_zero(made.shift);
    if (made.has_shape && !made.full) {
        made.shape = pieces ? abut_shape_retain(pieces)
                            : build_tile_shape(desc, &made, grid, allocator, error);
        if (made.shape.status != ABUT_OK) {
            return NULL;
        }
        made.full = fills_the_cell(&made, grid);
    }
    ab_kind *kind = ab_allocate(allocator, 1, sizeof *kind);
    if (!kind) {
        abut_shape_release(&made.shape);
        ab_blame(error, ABUT_OUT_OF_MEMORY, "defining a tile");
        return NULL;
    }
    *kind = made;
    return kind;
}

void ab_kind_release(ab_kind *kind) {
    if (--kind->references == 0) {
        abut_allocator allocator = kind->allocator;
        abut_shape_release(&kind->shape);
        ab_release(&allocator, kind, 1, sizeof *kind);
    }
}

bool ab_kind_equal(const ab_kind *a, const ab_kind *b) {
    return a == b || (a->has_shape == b->has_shape && a->own_size == b->own_size &&
                      a->faces_off == b->faces_off && a->category == b->category &&
                      a->user == b->user && vec_equal(a->size, b->size) &&
                      vec_equal(a->shift, b->shift) && a->shape.form == b->shape.form &&
                      (a->shape.form == FORM_NONE || ab_shape_equal(&a->shape, &b->shape)));
}
