/** @file
 * Building shapes, and measuring a single shape.
 *
 * A convex shape is a core (a point, a segment or a convex polygon) grown by a radius. Any other
 * shape is made of convex pieces. Shapes never change once built.
 *
 * A builder that is given bad input returns a shape whose `status` says why, and every call that
 * is given that shape fails with the same status.
 */
#ifndef ABUT_SHAPE_H
#define ABUT_SHAPE_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Limits. */
enum {
    /** A convex shape with at most this many vertices owns no memory. */
    ABUT_INLINE_VERTICES = 8,
    /** The most vertices that one shape may be built from. */
    ABUT_MAX_VERTICES = 1048576
};

/** A shape. Read `status`; the other fields are private.
 *
 * Builders without an `abut_error` parameter return plain values: copy them freely and never clean
 * up. Builders with that parameter may return a reference to shared memory: call
 * abut_shape_release() once when you are done, which is safe on every shape. Maps and worlds take
 * references of their own.
 */
typedef struct abut_shape {
    abut_status status; /**< #ABUT_OK, or why the shape could not be built. */
    /** @cond private */
    uint8_t form, count, off_center, kind;
    double radius;
    abut_bounds core;
    double extent;
    union {
        struct abut_shape_data *data;
        uint64_t width;
    } shared;
    float lanes[4][ABUT_INLINE_VERTICES];
    abut_vec vertices[ABUT_INLINE_VERTICES];
    /** @endcond */
} abut_shape;

/** Options of the builders that may allocate. */
typedef struct abut_shape_desc {
    double radius;            /**< Grows the shape by this much all round. */
    abut_allocator allocator; /**< Must outlive the shape. */
    /** Makes abut_polygon() and abut_outline() accept edges that cross. The area is then filled by
     * the even-odd rule, as Tiled draws it: a point is inside if a ray from it crosses an odd
     * number of edges. */
    bool even_odd;
    uint64_t reserved[3];
} abut_shape_desc;

/** A point at the origin. */
ABUT_API abut_shape abut_point(void);

/** A circle centred on the origin. */
ABUT_API abut_shape abut_circle(double radius);

/** A box centred on the origin. With no width or no height it is a segment. */
ABUT_API abut_shape abut_box(double width, double height);

/** A box given by its top-left corner. */
ABUT_API abut_shape abut_rect(double left, double top, double width, double height);

/** A box centred on the origin, of this outer size, whose corners are rounded off.
 * A radius above half the shorter side is #ABUT_BAD_ARGUMENT.
 */
ABUT_API abut_shape abut_rounded_box(double width, double height, double radius);

/** The capsule that fills a box centred on the origin. It runs along the box's longer side. */
ABUT_API abut_shape abut_pill(double width, double height);

/** The line from `a` to `b`. */
ABUT_API abut_shape abut_segment(abut_vec a, abut_vec b);

/** Everything within `radius` of the line from `a` to `b`. */
ABUT_API abut_shape abut_capsule(abut_vec a, abut_vec b, double radius);

/** The convex hull of points in any order. */
ABUT_API abut_shape abut_hull(const abut_vec *points, size_t count, const abut_shape_desc *desc,
                              abut_error *error);

/** The area inside an outline, convex or not, in either winding.
 * Repeated and collinear vertices are dropped; an outline with no area is a segment or a point.
 * An outline that crosses itself is #ABUT_SELF_CROSSING, and the message names the two edges,
 * unless abut_shape_desc::even_odd is set.
 */
ABUT_API abut_shape abut_polygon(const abut_vec *points, size_t count, const abut_shape_desc *desc,
                                 abut_error *error);

/** The area inside an outline and outside its holes. Each ring may have either winding.
 * Rings may touch at points, but not cross, and a hole must lie inside the first ring.
 * @param points The vertices of the outer ring, then those of each hole.
 * @param ring_sizes How many vertices each ring has.
 */
ABUT_API abut_shape abut_outline(const abut_vec *points, const size_t *ring_sizes,
                                 size_t ring_count, const abut_shape_desc *desc, abut_error *error);

/** Triangles as one solid. Each three indices make a triangle, in either winding. The part in a
 * result is the index of a triangle. A triangle with no area is a segment or a point.
 */
ABUT_API abut_shape abut_mesh(const abut_vec *vertices, size_t vertex_count,
                              const uint32_t *indices, size_t index_count,
                              const abut_shape_desc *desc, abut_error *error);

/** An open line through the points, for terrain. It has no inside, and it may cross itself.
 * Part i is the segment from point i to point i + 1.
 */
ABUT_API abut_shape abut_chain(const abut_vec *points, size_t count, const abut_shape_desc *desc,
                               abut_error *error);

/** A copy of a shape with a pose applied to its vertices, grown by the descriptor's radius. */
ABUT_API abut_shape abut_shape_copy(const abut_shape *shape, abut_pose pose,
                                    const abut_shape_desc *desc, abut_error *error);

/** A copy of a shape, scaled about its origin and then grown by the descriptor's radius. A factor
 * below zero mirrors it. Under an uneven scale, round parts stay round and take the smaller factor,
 * and the shape is lengthened to fill the scaled bounds: a circle becomes a capsule, not an
 * ellipse.
 */
ABUT_API abut_shape abut_shape_scaled(const abut_shape *shape, abut_vec scale,
                                      const abut_shape_desc *desc, abut_error *error);

/** Every point of `a` added to every point of `b`, as they stand under their poses.
 * Two convex shapes give a convex one, with no repeated or collinear vertex. Other shapes give a
 * piece for each pair of their pieces, and more than #ABUT_MAX_VERTICES pairs is #ABUT_OVER_LIMIT.
 */
ABUT_API abut_shape abut_minkowski_sum(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                                       abut_pose pose_b, const abut_shape_desc *desc,
                                       abut_error *error);

/** Every point of `a` minus every point of `b`. Two convex shapes overlap exactly when the origin
 * is in the interior of their difference.
 */
ABUT_API abut_shape abut_minkowski_difference(const abut_shape *a, abut_pose pose_a,
                                              const abut_shape *b, abut_pose pose_b,
                                              const abut_shape_desc *desc, abut_error *error);

/** Several shapes as one. Results name the part by its index in `parts`.
 * @param poses Where each part stands in the compound, or null to leave them as they are.
 */
ABUT_API abut_shape abut_compound(const abut_shape *parts, const abut_pose *poses, size_t count,
                                  const abut_shape_desc *desc, abut_error *error);

/** Returns a new reference to a shape, which needs its own release. Safe from any thread. */
ABUT_API abut_shape abut_shape_retain(const abut_shape *shape);

/** Gives up a reference and empties `shape`. Safe on every shape, and on null. */
ABUT_API void abut_shape_release(abut_shape *shape);

/** The tightest bounds of a posed shape. NaN if the shape or the pose is bad. */
ABUT_API abut_bounds abut_shape_bounds(const abut_shape *shape, abut_pose pose);

/** The area that a shape covers; where parts overlap it counts once. NaN if the shape is bad.
 * The call visits every piece, so cache the result for a large shape. This function and
 * abut_shape_center() also give NaN if memory runs out, or if thousands of pieces that may overlap
 * lie within each other's bounds.
 */
ABUT_API double abut_shape_area(const abut_shape *shape);

/** The centroid of a posed shape. A shape with no area is weighted by length, and one with no
 * length gives the mean of its points. NaN on bad input.
 */
ABUT_API abut_vec abut_shape_center(const abut_shape *shape, abut_pose pose);

/** A circle, as abut_shape_bounding_circle() returns it. */
typedef struct abut_disc {
    abut_vec center; /**< In world coordinates. */
    double radius;   /**< Zero for a point. */
} abut_disc;

/** The smallest circle that holds a posed shape. If the shape's parts differ in radius, the circle
 * may be too large by up to that difference. NaN on bad input.
 */
ABUT_API abut_disc abut_shape_bounding_circle(const abut_shape *shape, abut_pose pose);

/** The shape's farthest point along `direction`. NaN on bad input, or if `direction` is zero. */
ABUT_API abut_vec abut_shape_support(const abut_shape *shape, abut_pose pose, abut_vec direction);

/** A range of numbers. */
typedef struct abut_interval {
    double min; /**< The lower end. */
    double max; /**< The upper end. */
} abut_interval;

/** The range of the dot product of `axis` with a shape's points. NaN on bad input. */
ABUT_API abut_interval abut_shape_project(const abut_shape *shape, abut_pose pose, abut_vec axis);

/** One convex piece of a shape, in the shape's local space. */
typedef struct abut_piece {
    const abut_vec *vertices; /**< The core, clockwise on screen. Lives as long as the shape. */
    size_t count;             /**< 1 for a point, 2 for a segment; 0 if there is no such piece. */
    double radius;            /**< How far the piece reaches beyond its core. */
    uint32_t part; /**< The compound's part, mesh's triangle or chain's segment that it is from. */
    uint32_t reserved[3];
} abut_piece;

/** How many convex pieces a shape has: 1 if it is convex, 0 if it is bad. */
ABUT_API size_t abut_shape_piece_count(const abut_shape *shape);

/** One of a shape's convex pieces. */
ABUT_API abut_piece abut_shape_piece(const abut_shape *shape, size_t index);

#ifdef __cplusplus
}
#endif
#endif
