// Shapes from lists of vertices.
#include "shape/decompose/check_rings.h"
#include "shape/decompose/partition.h"

abut_shape abut_hull(const abut_vec *points, size_t count, const abut_shape_desc *desc,
                     abut_error *error) {
    ab_builder builder;
    ab_builder_begin(&builder, desc, error);
    if (ab_builder_check(&builder, points, count)) {
        ab_builder_add(&builder, points, count, NULL, 0, 0);
    }
    return ab_builder_finish(&builder);
}

static double twice_the_area(const abut_vec *points, size_t count) {
    double sum = 0;
    for (size_t i = 2; i < count; i++) {
        sum += vec_cross(vec_sub(points[i - 1], points[0]), vec_sub(points[i], points[0]));
    }
    return sum;
}

// Whether an outline goes once round its own hull, but for dents that rounding could have made.
static bool follows_hull(const abut_vec *points, size_t count, const abut_vec *hull,
                         size_t length) {
    abut_bounds bounds = bounds_of(hull, length);
    double dent = rounding_error(bounds_magnitude(bounds), bounds_size(bounds));
    if (twice_the_area(hull, length) <= dent * bounds_size(bounds)) {
        return true;
    }
    size_t at = 0, corner = 0;
    while (!vec_equal(without_specks(points[at]), hull[0])) {
        at++;
    }
    size_t step = twice_the_area(points, count) > 0 ? 1 : count - 1;
    for (size_t i = 0; i < count; i++) {
        at = (at + step) % count;
        abut_vec point = without_specks(points[at]);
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

// Adds the outline as one piece, if it is convex. Returns whether that settles the matter.
static bool add_if_convex(ab_builder *builder, const abut_vec *points, size_t count) {
    ab_builder_add(builder, points, count, NULL, 0, 0);
    if (builder->status != ABUT_OK ||
        follows_hull(points, count, builder->vertices.items, builder->vertices.count)) {
        return true;
    }
    ab_builder_clear(builder);
    return false;
}

static void add_area(ab_builder *builder, const ab_boundary *boundary) {
    ab_partition partition;
    builder->disjoint = true;
    if (!ab_triangulate(&partition, boundary, &builder->allocator) ||
        !ab_fatten_triangles(&partition, &builder->allocator) ||
        !ab_add_merged(&partition, builder)) {
        ab_builder_out_of_memory(builder);
    }
    ab_release(&builder->allocator, partition.sides, partition.capacity, sizeof(ab_side));
}

// An outline with no area retraces every step, so the edges that lead down cover all of it.
static void add_lines(ab_builder *builder, const ab_outline *outline) {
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

static void add_outline(ab_builder *builder, const ab_outline *outline) {
    ab_sweep sweep;
    if (ab_sweep_begin(&sweep, outline, &builder->allocator)) {
        builder->status = ab_trace_rings(&sweep, builder->error);
    } else {
        ab_builder_out_of_memory(builder);
    }
    if (builder->status == ABUT_OK) {
        if (sweep.boundary.border_count > 0) {
            add_area(builder, &sweep.boundary);
        } else if (outline->rings[0].weight == 0) {
            add_lines(builder, outline);
        } else {
            builder->status = ab_fail(builder->error, ABUT_NO_AREA, "the holes fill the outline");
        }
    }
    ab_sweep_free(&sweep, &builder->allocator);
}

static void add_rings(ab_builder *builder, const abut_vec *points, size_t count,
                      const size_t *ring_sizes, size_t ring_count) {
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
        add_outline(builder, &outline);
    } else {
        ab_builder_out_of_memory(builder);
    }
    ab_release(&builder->allocator, outline.rings, ring_count, sizeof *outline.rings);
    ab_release(&builder->allocator, outline.ring_of, count, sizeof *outline.ring_of);
}

// The vertices of all rings. It stops at the first ring that is empty or passes the limit.
static size_t count_vertices(ab_builder *builder, const size_t *ring_sizes, size_t ring_count) {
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

abut_shape abut_outline(const abut_vec *points, const size_t *ring_sizes, size_t ring_count,
                        const abut_shape_desc *desc, abut_error *error) {
    ab_builder builder;
    ab_builder_begin(&builder, desc, error);
    size_t count = count_vertices(&builder, ring_sizes, ring_count);
    if (ab_builder_check(&builder, points, count) &&
        (ring_count > 1 || !add_if_convex(&builder, points, count))) {
        add_rings(&builder, points, count, ring_sizes, ring_count);
    }
    return ab_builder_finish(&builder);
}

abut_shape abut_polygon(const abut_vec *points, size_t count, const abut_shape_desc *desc,
                        abut_error *error) {
    return abut_outline(points, &count, 1, desc, error);
}
