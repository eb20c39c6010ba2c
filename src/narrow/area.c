// The area and centroid of a shape, as integrals along its outline (Green's theorem; the shoelace
// formula for straight edges).
//
// Pieces may overlap, so each curve of each piece is cut wherever another piece's outline crosses
// it, and only the stretches that no other piece covers are added. That takes queries on pieces,
// which is why this file is not among the builders in shape/.
#include "base/heap.h"
#include "base/memory.h"
#include "narrow/convex/rounded_boundary.h"
#include "narrow/convex/signed_distance.h"
#include "narrow/union/piece_search.h"
#include "shape/convex_hull.h"

// A fan of n thin triangles has n^2 pairs of pieces whose bounds meet. The measurement fails after
// a fixed number of pairs and some more for each piece, so that its time stays in proportion to the
// shape.
enum { MOST_AREA_PAIRS = 1 << 24, MOST_AREA_PAIRS_A_PIECE = 256 };

typedef struct piece_edge {
    const abut_vec *from, *to;
    uint32_t piece;
} piece_edge;

typedef struct area_sum {
    ab_posed posed;
    ab_convex origin;      // Everything is measured from this point, in the middle of the shape.
    double nudge;          // How far to either side of a curve other pieces are looked for.
    uint32_t piece;        // The piece that is being added.
    const ab_curve *curve; // The curve of that piece that is being added.
    ab_array cuts; // The parameters at which the curve may pass into or out of another piece.
    int64_t pairs_left;
    bool failed;
    double area;
    abut_vec moment; // The first moment of area: the centroid times the area.
} area_sum;

// Adds the triangle that joins the origin, `from` and `to`.
static void add_chord_area(area_sum *sum, abut_vec from, abut_vec to) {
    double cross = vec_cross(from, to);
    sum->area += cross / 2;
    sum->moment = vec_along(sum->moment, vec_add(from, to), cross / 6);
}

// Adds the part of the current curve that lies between two parameters.
static void add_stretch_area(area_sum *sum, double first, double last) {
    const ab_curve *curve = sum->curve;
    add_chord_area(sum, curve_point(curve, first), curve_point(curve, last));
    if (curve->radius > 0) {
        // Add the circular segment between the chord and its arc.
        abut_vec from = curve_normal(curve, first), to = curve_normal(curve, last);
        double sine = vec_cross(from, to),
               half_chord = curve->radius * vec_length(vec_sub(to, from)) / 2;
        double area =
            curve->radius * curve->radius * (abut_angle(vec(vec_dot(from, to), sine)) - sine) / 2;
        sum->area += area;
        sum->moment =
            vec_along(vec_along(sum->moment, curve->origin, area), vec_unit(vec_add(from, to)),
                      half_chord * half_chord * half_chord * 2 / 3);
    }
}

static void cut_curve_at(area_sum *sum, double at) {
    if (at >= 0 && at <= sum->curve->end) {
        double *room = ab_array_push(sum->posed.solids.allocator, &sum->cuts, sizeof *room);
        sum->failed |= !room;
        if (room) {
            *room = at;
        }
    }
}

static void cut_by_curve(void *context, const ab_curve *other) {
    area_sum *sum = context;
    abut_vec points[3];
    int count = ab_curve_crossings(sum->curve, other, points);
    // Curves that lie along each other have no crossing, so cut at the start of `other` too.
    points[count++] = curve_point(other, 0);
    for (int i = 0; i < count; i++) {
        double on_other = ab_curve_parameter(other, points[i]) / other->end;
        double at = ab_curve_parameter(sum->curve, points[i]);
        if (on_other >= -AB_SETTLE_FRACTION && on_other <= 1 + AB_SETTLE_FRACTION && isfinite(at) &&
            vec_largest(vec_sub(curve_point(sum->curve, at), points[i])) <= 16 * sum->nudge) {
            cut_curve_at(sum, at);
        }
    }
}

static bool cut_by_piece(void *context, const ab_solid *other) {
    area_sum *sum = context;
    sum->failed |= --sum->pairs_left < 0;
    if (other->source.piece != sum->piece && convex_has_area(&other->convex)) {
        ab_visit_boundary_curves(&sum->origin, &other->convex, cut_by_curve, sum);
    }
    return !sum->failed;
}

// Two points just outside and just inside a curve.
typedef struct exposure_probe {
    area_sum *sum;
    ab_convex outside, inside;
} exposure_probe;

// Returns false if `other` hides the probed place. It does if it holds the outer point. Where the
// outlines of two pieces coincide, both hold the inner point, and only the piece with the lower
// index counts that stretch.
static bool piece_leaves_exposed(void *context, const ab_solid *other) {
    const exposure_probe *sides = context;
    uint32_t piece = sides->sum->piece;
    sides->sum->failed |= --sides->sum->pairs_left < 0;
    return other->source.piece == piece ||
           !(ab_convex_overlap_no_tolerance(&sides->outside, &other->convex) ||
             (other->source.piece < piece &&
              ab_convex_overlap_no_tolerance(&sides->inside, &other->convex)));
}

static bool curve_is_exposed_at(area_sum *sum, double at) {
    abut_vec point = vec_add(sum->origin.at, curve_point(sum->curve, at));
    abut_vec normal = curve_normal(sum->curve, at);
    exposure_probe sides = {sum, sum->origin, sum->origin};
    sides.outside.at = vec_along(point, normal, sum->nudge);
    sides.inside.at = vec_along(point, normal, -sum->nudge);
    return ab_search_near(&sides.outside, &sum->posed.solids, &(ab_reach){.margin = 2 * sum->nudge},
                          piece_leaves_exposed, &sides);
}

static bool curve_cut_before(const void *a, const void *b) {
    return *(const double *)a < *(const double *)b;
}

static void add_curve_area(void *context, const ab_curve *curve) {
    area_sum *sum = context;
    sum->curve = curve;
    sum->cuts.count = 0;
    cut_curve_at(sum, 0);
    cut_curve_at(sum, curve->end);
    const abut_vec ends[] = {curve_point(curve, 0), curve_point(curve, curve->end)};
    ab_convex around = convex_in_place(ends, 2, curve->radius / 2 + sum->nudge);
    around.at = sum->origin.at;
    ab_search_near(&around, &sum->posed.solids, &(ab_reach){.limit = 0}, cut_by_piece, sum);
    if (sum->failed) {
        return;
    }
    double *cuts = sum->cuts.items;
    heap_sort(cuts, sum->cuts.count, sizeof *cuts, curve_cut_before);
    for (size_t i = 1; i < sum->cuts.count && !sum->failed; i++) {
        if (cuts[i - 1] < cuts[i] && curve_is_exposed_at(sum, (cuts[i - 1] + cuts[i]) / 2)) {
            add_stretch_area(sum, cuts[i - 1], cuts[i]);
        }
    }
}

// An edge's end that sorts earlier or later by vec_before(), whichever way the edge runs.
static abut_vec piece_edge_end(const piece_edge *of, bool later) {
    return vec_before(*of->from, *of->to) == later ? *of->to : *of->from;
}

static bool piece_edges_coincide(const piece_edge *a, const piece_edge *b) {
    return vec_equal(piece_edge_end(a, false), piece_edge_end(b, false)) &&
           vec_equal(piece_edge_end(a, true), piece_edge_end(b, true));
}

static bool piece_edge_before(const void *a, const void *b) {
    bool later = vec_equal(piece_edge_end(a, false), piece_edge_end(b, false));
    return vec_before(piece_edge_end(a, later), piece_edge_end(b, later));
}

static void list_sharp_edges(area_sum *sum, ab_array *edges) {
    const abut_shape *shape = sum->posed.shape;
    for (uint32_t i = 0; i < abut_shape_piece_count(shape) && !sum->failed; i++) {
        abut_piece piece = abut_shape_piece(shape, i);
        for (size_t k = 0; piece.radius == 0 && piece.count > 2 && k < piece.count; k++) {
            piece_edge *room = ab_array_push(sum->posed.solids.allocator, edges, sizeof *room);
            if (!room) {
                sum->failed = true;
                return;
            }
            *room = (piece_edge){&piece.vertices[k], &piece.vertices[(k + 1) % piece.count], i};
        }
    }
}

// Adds the pieces that have no radius. Sorting their edges brings together those with the same
// ends. An edge that another piece runs back along is an internal edge, and is skipped without a
// search. Most edges of a mesh are.
static void add_sharp_pieces(area_sum *sum) {
    piece_edge buffer[64];
    ab_array list = AB_ARRAY_IN(buffer);
    list_sharp_edges(sum, &list);
    piece_edge *edges = list.items;
    heap_sort(edges, list.count, sizeof *edges, piece_edge_before);
    for (size_t first = 0, next = 0; first < list.count && !sum->failed; first = next) {
        bool is_internal = false;
        const piece_edge *leader = &edges[first];
        for (; next < list.count && piece_edges_coincide(&edges[first], &edges[next]); next++) {
            is_internal |= !vec_equal(*edges[first].from, *edges[next].from);
            leader = edges[next].piece < leader->piece ? &edges[next] : leader;
        }
        if (!is_internal) {
            abut_vec run = vec_sub(*leader->to, *leader->from);
            sum->piece = leader->piece;
            add_curve_area(sum, &(ab_curve){.origin = vec_sub(*leader->from, sum->origin.at),
                                            .first = vec_unit(run),
                                            .end = vec_length(run)});
        }
    }
    ab_array_free(sum->posed.solids.allocator, &list, sizeof *edges);
}

// The centroid of a shape with no area, from `middle`: that of its segments weighted by length or,
// if it has none, the mean of its points.
static abut_vec centroid_without_area(const abut_shape *shape, abut_vec middle) {
    abut_vec by_length = {0}, by_count = {0};
    double length = 0, count = (double)abut_shape_piece_count(shape);
    for (size_t i = 0; i < abut_shape_piece_count(shape); i++) {
        abut_piece piece = abut_shape_piece(shape, i);
        abut_vec from = vec_sub(piece.vertices[0], middle);
        abut_vec to = vec_sub(piece.vertices[piece.count - 1], middle);
        by_length = vec_along(by_length, vec_middle(from, to), vec_length(vec_sub(to, from)));
        length += vec_length(vec_sub(to, from));
        by_count = vec_add(by_count, from);
    }
    return length > 0 ? vec_scale(by_length, 1 / length) : vec_scale(by_count, 1 / count);
}

// Returns the area, and puts the centroid in local space in `center`. Returns NaN if memory or the
// budget of pairs ran out.
static double measure_area_and_centroid(const abut_shape *shape, abut_vec *center) {
    const abut_pose plain = {.mirror = false};
    abut_vec middle = bounds_center(shape->core);
    double buffer[64];
    area_sum sum = {.posed = ab_pose_shape(shape, &plain),
                    .origin = ab_shape_piece(&ab_point_shape, &(abut_pose){.at = middle}, 0),
                    .cuts = AB_ARRAY_IN(buffer)};
    sum.pairs_left =
        MOST_AREA_PAIRS + MOST_AREA_PAIRS_A_PIECE * (int64_t)abut_shape_piece_count(shape);
    sum.nudge = 16 * posed_rounding(&sum.posed, 0);
    for (; sum.piece < abut_shape_piece_count(shape) && !sum.failed; sum.piece++) {
        ab_convex piece = ab_shape_piece(shape, &plain, sum.piece);
        if (shape_is_disjoint(shape) && piece.radius == 0) {
            // No piece hides another, so add the edges as they are. That is exact on whole pixels.
            for (uint32_t i = 0; i < piece.count && convex_has_area(&piece); i++) {
                add_chord_area(&sum, vec_sub(piece.vertices[i], middle),
                               vec_sub(piece.vertices[convex_next(&piece, i)], middle));
            }
        } else if (piece.radius > 0) {
            ab_visit_boundary_curves(&sum.origin, &piece, add_curve_area, &sum);
        }
    }
    if (!shape_is_disjoint(shape)) {
        add_sharp_pieces(&sum);
    }
    ab_array_free(sum.posed.solids.allocator, &sum.cuts, sizeof(double));
    bool has_area = sum.area > sum.nudge * shape_size(shape);
    abut_vec offset =
        has_area ? vec_scale(sum.moment, 1 / sum.area) : centroid_without_area(shape, middle);
    // Rounding must not move the centre of a symmetric shape.
    *center = vec(middle.x + (fabs(offset.x) > sum.nudge ? offset.x : 0),
                  middle.y + (fabs(offset.y) > sum.nudge ? offset.y : 0));
    return sum.failed ? NAN : greater(sum.area, 0);
}

double abut_shape_area(const abut_shape *shape) {
    abut_vec center;
    return check_shape(shape) == ABUT_OK ? measure_area_and_centroid(shape, &center) : NAN;
}

abut_vec abut_shape_center(const abut_shape *shape, abut_pose pose) {
    abut_vec center;
    if (check_posed(shape, &pose) != ABUT_OK || isnan(measure_area_and_centroid(shape, &center))) {
        return vec(NAN, NAN);
    }
    return abut_pose_apply(pose, center);
}
