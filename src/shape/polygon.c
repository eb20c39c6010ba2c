// Builds shapes from lists of vertices: convex hulls, polygons, and outlines with holes. A convex
// outline becomes one piece. Any other is checked and cut into convex pieces by the code in
// shape/decompose/: start at partition.h.
#include "shape/polygon.h"

#include "shape/decompose/check_rings.h"
#include "shape/decompose/even_odd.h"
#include "shape/decompose/partition.h"

abut_shape abut_hull(const abut_vec *points, size_t count, const abut_shape_desc *desc,
                     abut_error *error) {
    ab_builder builder;
    ab_builder_begin(&builder, desc, error);
    if (ab_builder_check_points(&builder, points, count)) {
        ab_builder_add(&builder, points, count, NULL, 0, 0);
    }
    return ab_builder_finish(&builder);
}

// The shoelace formula. The result is positive for a polygon that runs clockwise on screen.
static double twice_signed_area(const abut_vec *points, size_t count) {
    double sum = 0;
    for (size_t i = 2; i < count; i++) {
        sum += vec_cross(vec_sub(points[i - 1], points[0]), vec_sub(points[i], points[0]));
    }
    return sum;
}

// Whether an outline is convex: it goes round its own hull exactly once, and has no dent deeper
// than rounding could have made. An outline whose hull is no thicker than rounding also counts.
static bool outline_follows_hull(const abut_vec *points, size_t count, const abut_vec *hull,
                                 size_t length) {
    abut_bounds bounds = bounds_of(hull, length);
    double dent = rounding_error(bounds_magnitude(bounds), bounds_size(bounds));
    if (twice_signed_area(hull, length) <= dent * bounds_size(bounds)) {
        return true;
    }
    size_t at = 0, corner = 0;
    while (!vec_equal(flush_tiny_coordinates(points[at]), hull[0])) {
        at++;
    }
    size_t stride = twice_signed_area(points, count) > 0 ? 1 : count - 1;
    for (size_t i = 0; i < count; i++) {
        at = (at + stride) % count;
        abut_vec point = flush_tiny_coordinates(points[at]);
        abut_vec from = hull[corner % length], to = hull[(corner + 1) % length];
        abut_vec edge = vec_sub(to, from);
        if (vec_equal(point, to)) {
            corner++;
        } else if (vec_cross(edge, vec_sub(point, from)) > dent * vec_length(edge)) {
            return false;
        }
    }
    return corner == length;
}

// Adds the outline as one piece if it is convex. Returns false if the outline still has to be
// decomposed, and true if it was added or the builder failed.
static bool add_if_convex(ab_builder *builder, const abut_vec *points, size_t count) {
    ab_builder_add(builder, points, count, NULL, 0, 0);
    if (builder->status != ABUT_OK ||
        outline_follows_hull(points, count, builder->vertices.items, builder->vertices.count)) {
        return true;
    }
    ab_builder_clear(builder);
    return false;
}

static void add_convex_pieces_of_area(ab_builder *builder, const ab_filled_area *area) {
    ab_partition partition;
    builder->disjoint = true;
    if (!ab_triangulate(&partition, area, &builder->allocator) ||
        !ab_flip_towards_delaunay(&partition, &builder->allocator) ||
        !ab_merge_into_pieces(&partition, builder)) {
        ab_builder_out_of_memory(builder);
    }
    ab_release(&builder->allocator, partition.half_edges, partition.capacity, sizeof(ab_half_edge));
}

// Adds an outline that encloses no area, as segments. Such an outline goes along every segment once
// in each direction, so the edges that run down the screen (or right, if horizontal) cover it all.
static void add_flat_outline(ab_builder *builder, const ab_outline *outline) {
    if (add_if_convex(builder, outline->points, outline->rings[0].count)) {
        return;
    }
    for (uint32_t i = 0; i < outline->rings[0].count; i++) {
        abut_vec ends[] = {outline_point(outline, i),
                           outline_point(outline, outline_next(outline, i))};
        if (vec_before(ends[0], ends[1])) {
            ab_builder_add(builder, ends, 2, NULL, 0, 0);
        }
    }
}

// How rings say which areas are filled.
typedef enum ring_fill_rule {
    FILL_FIRST_RING, // The first ring, less the others.
    FILL_EVEN_ODD,
    FILL_BY_DIRECTION // Clockwise rings, less anticlockwise ones.
} ring_fill_rule;

static abut_status check_directed_rings(ab_sweep_line *sweep_line, abut_error *error) {
    for (uint32_t i = 0; i < sweep_line->outline->ring_count; i++) {
        sweep_line->outline->rings[i].weight = 1;
        ab_sweep_line_add_ring(sweep_line, i);
    }
    bool valid = ab_sweep_line_run(sweep_line, winding_bit(0) | winding_bit(1));
    return ab_blame(error, valid ? ABUT_OK : ABUT_SELF_CROSSING, "the rings");
}

static void decompose_outline(ab_builder *builder, const ab_outline *outline, ring_fill_rule rule) {
    ab_sweep_line sweep_line;
    if (!ab_sweep_line_begin(&sweep_line, outline, &builder->allocator)) {
        ab_builder_out_of_memory(builder);
    } else if (rule == FILL_BY_DIRECTION) {
        builder->status = check_directed_rings(&sweep_line, builder->error);
    } else if (rule == FILL_FIRST_RING) {
        builder->status = ab_check_rings(&sweep_line, builder->error);
    } else if (ab_check_rings(&sweep_line, NULL) != ABUT_OK) {
        ab_fill_even_odd(builder, outline);
    }
    if (builder->status == ABUT_OK && builder->pieces.count == 0) {
        if (sweep_line.area.border_count > 0) {
            add_convex_pieces_of_area(builder, &sweep_line.area);
        } else if (outline->rings[0].weight == 0) {
            add_flat_outline(builder, outline);
        } else {
            builder->status = ab_fail(builder->error, ABUT_NO_AREA, "the holes fill the outline");
        }
    }
    ab_sweep_line_free(&sweep_line, &builder->allocator);
}

static void decompose_rings(ab_builder *builder, const abut_vec *points, size_t count,
                            const size_t *ring_sizes, size_t ring_count, ring_fill_rule rule) {
    ab_outline outline = {
        .points = points, .count = (uint32_t)count, .ring_count = (uint32_t)ring_count};
    outline.rings = ab_allocate(&builder->allocator, ring_count, sizeof *outline.rings);
    outline.ring_of = ab_allocate(&builder->allocator, count, sizeof *outline.ring_of);
    if (outline.rings && outline.ring_of) {
        for (uint32_t ring = 0, vertex = 0; ring < ring_count; ring++) {
            outline.rings[ring] = (ab_ring){.first = vertex, .count = (uint32_t)ring_sizes[ring]};
            for (size_t i = 0; i < ring_sizes[ring]; i++) {
                outline.ring_of[vertex++] = ring;
            }
        }
        decompose_outline(builder, &outline, rule);
    } else {
        ab_builder_out_of_memory(builder);
    }
    ab_release(&builder->allocator, outline.rings, ring_count, sizeof *outline.rings);
    ab_release(&builder->allocator, outline.ring_of, count, sizeof *outline.ring_of);
}

// Returns the number of vertices in all rings. Fails the builder at the first ring that is empty or
// passes the limit. A single ring is left for ab_builder_check_points() to check.
static size_t count_ring_vertices(ab_builder *builder, const size_t *ring_sizes,
                                  size_t ring_count) {
    size_t count = 0;
    if (builder->status == ABUT_OK && !ring_sizes && ring_count > 0) {
        builder->status = ab_fail(builder->error, ABUT_BAD_ARGUMENT, "ring_sizes is null");
        return 0;
    }
    for (size_t i = 0; builder->status == ABUT_OK && i < ring_count; i++) {
        if (ring_count > 1 && ring_sizes[i] == 0) {
            builder->status =
                ab_fail(builder->error, ABUT_NO_VERTICES, "ring %u has no vertices", (unsigned)i);
        } else if (ring_count > 1 && ring_sizes[i] > ABUT_MAX_VERTICES - count) {
            builder->status = ab_fail(builder->error, ABUT_OVER_LIMIT,
                                      "ring %u takes the vertices past the limit of %d",
                                      (unsigned)i, ABUT_MAX_VERTICES);
        }
        count += ring_sizes[i];
    }
    return count;
}

static abut_shape build_from_rings(const abut_vec *points, const size_t *ring_sizes,
                                   size_t ring_count, ring_fill_rule rule,
                                   const abut_shape_desc *desc, abut_error *error) {
    ab_builder builder;
    ab_builder_begin(&builder, desc, error);
    size_t count = count_ring_vertices(&builder, ring_sizes, ring_count);
    if (ab_builder_check_points(&builder, points, count) &&
        (ring_count > 1 || !add_if_convex(&builder, points, count))) {
        decompose_rings(&builder, points, count, ring_sizes, ring_count, rule);
    }
    return ab_builder_finish(&builder);
}

abut_shape abut_outline(const abut_vec *points, const size_t *ring_sizes, size_t ring_count,
                        const abut_shape_desc *desc, abut_error *error) {
    ring_fill_rule rule = desc && desc->even_odd ? FILL_EVEN_ODD : FILL_FIRST_RING;
    return build_from_rings(points, ring_sizes, ring_count, rule, desc, error);
}

abut_shape ab_shape_from_directed_rings(const abut_vec *points, const size_t *ring_sizes,
                                        size_t ring_count, const abut_shape_desc *desc,
                                        abut_error *error) {
    return build_from_rings(points, ring_sizes, ring_count, FILL_BY_DIRECTION, desc, error);
}

abut_shape abut_polygon(const abut_vec *points, size_t count, const abut_shape_desc *desc,
                        abut_error *error) {
    return abut_outline(points, &count, 1, desc, error);
}
