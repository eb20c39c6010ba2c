// The separating-axis test in lanes. Part of kernels_body.h.
//
// Each shape's normals are turned into the other's frame, where its vertices can be read as they
// are stored. The vertices fill the lanes whatever their count, so no loop depends on that.
#ifndef ABUT_NARROW_KERNELS_SEPARATING_AXIS_H
#define ABUT_NARROW_KERNELS_SEPARATING_AXIS_H

#include "base/bits.h"
#include "base/simd/lanes.h"
#include "narrow/kernels/kernels.h"
#include "shape/minkowski_boundary.h"

// Which shape owns a face is as good as random, so it is picked by index and not by a branch.
// These take the outward normal of a's face, or of b's, to one from b towards a.
static const double side_signs[] = {-1, 1};

typedef struct sides {
    const abut_shape *owner, *other;
    const abut_pose *owner_pose, *other_pose;
    double sign;
} sides;

// Side 0 is a, and 1 is b.
AB_INLINE sides sides_of(uint32_t side, AB_PAIR) {
    const abut_shape *shapes[] = {a, b};
    const abut_pose *poses[] = {pose_a, pose_b};
    return (sides){shapes[side], shapes[side ^ 1], poses[side], poses[side ^ 1], side_signs[side]};
}

// Two shapes, with b as a sees it.
typedef struct view {
    const abut_shape *a, *b;
    const abut_pose *pose_a, *pose_b;
    duo cosine, sine, flip; // Of a's pose and of b's. A mirror flips by -1.
    duo between;            // From a's lanes to b's, in the world.
    double error;           // What the lanes may be off by.
} view;

// Returns false if the pair is too small for floats.
LANES_INLINE bool look(view *pair, AB_PAIR) {
    static const abut_vec flips[] = {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    duo turn_a = duo_load(&pose_a->turn), turn_b = duo_load(&pose_b->turn);
    duo x = duo_xs(turn_a, turn_b), y = duo_ys(turn_a, turn_b);
    *pair = (view){a,
                   b,
                   pose_a,
                   pose_b,
                   .cosine = duo_if_above(duo_blend(x, x, y, y), duo_all(0), x, duo_all(1)),
                   .sine = y,
                   .flip = duo_load(&flips[pose_a->mirror + 2 * pose_b->mirror]),
                   .between = offset_between(pose_a, pose_b)};
    double extent = a->extent + b->extent, radius = a->radius + b->radius;
    bool off_center = a->off_center | b->off_center;
    if (AB_RARELY(off_center)) {
        ab_frame frame_a = frame_of(pose_a), frame_b = frame_of(pose_b);
        abut_vec between =
            rim_corner(frame_apply(&frame_a, lanes_origin(a)),
                       frame_apply(&frame_b, lanes_origin(b)), duo_vec(pair->between));
        pair->between = duo_load(&between);
    }
    duo span = duo_abs(pair->between);
    pair->error = AB_LANE_ERROR * (extent + duo_x(span) + duo_y(span) + radius);
    if (AB_RARELY(off_center)) {
        pair->error += 4 * inline_rounding(a, pose_a, b, pose_b);
    }
    return extent > AB_LANE_SMALLEST;
}

typedef struct lane_vec {
    lanes x, y;
} lane_vec;

// A world direction, in every lane, in a shape's own frame.
LANES_INLINE lane_vec seen_from(const ab_frame *frame, abut_vec v) {
    return (lane_vec){lanes_all((float)vec_dot(frame->x, v)),
                      lanes_all((float)vec_dot(frame->y, v))};
}

// A vector in a's own frame, and one in b's.
typedef struct two_sights {
    lane_vec by_a, by_b;
} two_sights;

LANES_INLINE two_sights spread(duo xs, duo ys) {
    two_floats x = duo_floats(xs), y = duo_floats(ys);
    return (two_sights){{lanes_all(x.x), lanes_all(y.x)}, {lanes_all(x.y), lanes_all(y.y)}};
}

// A world direction as a sees it, and its opposite as b does.
LANES_INLINE two_sights seen_by_both(const view *pair, duo v) {
    duo x = duo_xs(v, duo_neg(v)), y = duo_ys(v, duo_neg(v));
    return spread(duo_mul(duo_blend(pair->cosine, x, pair->sine, y), pair->flip),
                  duo_sub(duo_mul(pair->cosine, y), duo_mul(pair->sine, x)));
}

LANES_INLINE lane_vec vertices_of(const abut_shape *shape) {
    return (lane_vec){lanes_load(shape->lanes[LANE_X]), lanes_load(shape->lanes[LANE_Y])};
}

LANES_INLINE lane_vec normals_of(const abut_shape *shape) {
    return (lane_vec){lanes_load(shape->lanes[LANE_NORMAL_X]),
                      lanes_load(shape->lanes[LANE_NORMAL_Y])};
}

LANES_INLINE lanes dot(lane_vec a, lane_vec b) { return lanes_dot(a.x, a.y, b.x, b.y); }

// How far a point, in the shape's own frame, is in front of each face.
LANES_INLINE lanes heights(const abut_shape *shape, lane_vec point) {
    lane_vec vertices = vertices_of(shape);
    return dot(normals_of(shape),
               (lane_vec){lanes_sub(point.x, vertices.x), lanes_sub(point.y, vertices.y)});
}

LANES_INLINE lanes project(lane_vec axes, const abut_shape *shape, int i) {
    return dot(axes,
               (lane_vec){lanes_all(shape->lanes[LANE_X][i]), lanes_all(shape->lanes[LANE_Y][i])});
}

LANES_INLINE lanes lowest_of_four(lane_vec axes, const abut_shape *shape, int first) {
    return lanes_min(lanes_min(project(axes, shape, first), project(axes, shape, first + 1)),
                     lanes_min(project(axes, shape, first + 2), project(axes, shape, first + 3)));
}

LANES_INLINE lanes lowest(lane_vec axes, const abut_shape *shape) {
    return lanes_min(lowest_of_four(axes, shape, 0), lowest_of_four(axes, shape, 4));
}

// The faces of one shape against the other.
typedef struct faces {
    lane_vec normals;  // In the other's frame.
    lanes lowest;      // The other's deepest vertex along each normal, from its own origin.
    lanes separations; // Of that vertex.
} faces;

typedef struct relative_turn {
    lane_vec x, y;      // b's axes as a sees them.
    two_sights origins; // Where each sees the other.
} relative_turn;

LANES_INLINE relative_turn turn_between(const view *pair) {
    duo cosine = duo_swap(pair->cosine), sine = duo_swap(pair->sine), flip = duo_swap(pair->flip);
    duo along = duo_blend(pair->cosine, cosine, pair->sine, sine);
    duo across = duo_sub(duo_mul(pair->cosine, sine), duo_mul(pair->sine, cosine));
    two_sights matrix = spread(duo_mul(along, duo_xs(duo_mul(flip, pair->flip), duo_all(1))),
                               duo_mul(across, flip));
    return (relative_turn){
        matrix.by_a, {matrix.by_b.y, matrix.by_b.x}, seen_by_both(pair, pair->between)};
}

LANES_INLINE faces faces_of_a(const view *pair, const relative_turn *turn) {
    lane_vec own = normals_of(pair->a), normals = {dot(turn->x, own), dot(turn->y, own)};
    lanes low = lowest(normals, pair->b);
    return (faces){normals, low, lanes_add(heights(pair->a, turn->origins.by_a), low)};
}

LANES_INLINE faces faces_of_b(const view *pair, const relative_turn *turn) {
    lane_vec own = normals_of(pair->b);
    lane_vec normals = {lanes_dot(turn->x.x, turn->y.x, own.x, own.y),
                        lanes_dot(turn->x.y, turn->y.y, own.x, own.y)};
    lanes low = lowest(normals, pair->a);
    return (faces){normals, low, lanes_add(heights(pair->b, turn->origins.by_b), low)};
}

AB_INLINE uint32_t lanes_in_use(const abut_shape *shape) {
    static const uint8_t in_use[LANE_COUNT + 1] = {0, 1, 3, 7, 15, 31, 63, 127, 255};
    return in_use[shape->count];
}

// Bits 0 to 7 are a's faces, and 8 to 15 are b's.
LANES_INLINE uint32_t faces_above(const view *pair, lanes of_a, lanes of_b, lanes level) {
    return (lanes_above(of_a, level) & lanes_in_use(pair->a)) |
           (lanes_above(of_b, level) & lanes_in_use(pair->b)) << LANE_COUNT;
}

AB_INLINE bool is_one_bit(uint32_t bits) { return (bits ^ (bits - 1)) > bits - 1; }

// The faces of a and then those of b, to be picked by index.
typedef struct face_table {
    float x[2 * LANE_COUNT], y[2 * LANE_COUNT], lowest[2 * LANE_COUNT];
} face_table;

LANES_INLINE void fill_face_table(face_table *table, const faces *of_a, const faces *of_b) {
    lanes_store(table->lowest, of_a->lowest);
    lanes_store(table->lowest + LANE_COUNT, of_b->lowest);
    lanes_store(table->x, of_a->normals.x);
    lanes_store(table->x + LANE_COUNT, of_b->normals.x);
    lanes_store(table->y, of_a->normals.y);
    lanes_store(table->y + LANE_COUNT, of_b->normals.y);
}

// The vertices of `other` that may lie deepest behind a face, as bits.
LANES_INLINE uint32_t deepest_vertices(const face_table *table, uint32_t face,
                                       const abut_shape *other, float error) {
    lane_vec normal = {lanes_all(table->x[face]), lanes_all(table->y[face])};
    return lanes_above(lanes_all(table->lowest[face] + error), dot(normal, vertices_of(other))) &
           lanes_in_use(other);
}

LANES_INLINE uint32_t deepest_in_view(const view *pair, const faces *of_a, const faces *of_b,
                                      uint32_t face) {
    const abut_shape *others[] = {pair->b, pair->a};
    face_table table;
    fill_face_table(&table, of_a, of_b);
    return deepest_vertices(&table, face, others[face / LANE_COUNT], (float)pair->error);
}

typedef enum finding {
    FOUND_APART,  // The cores are farther apart than was asked about, for all of a move.
    FOUND_NEAR,   // The cores are apart.
    FOUND_INSIDE, // The cores overlap.
    FOUND_UNSURE
} finding;

// With FOUND_NEAR or FOUND_INSIDE, a face of one shape and the other's deepest vertex.
typedef struct choice {
    finding found;
    uint32_t face, vertex;
} choice;

AB_INLINE bool names_feature(finding found) { return found == FOUND_NEAR || found == FOUND_INSIDE; }

// With no bit set, any lane will do.
AB_INLINE uint32_t first_lane(uint32_t bits) {
    return (uint32_t)lowest_bit(bits | 1U << (LANE_COUNT - 1));
}

AB_INLINE uint32_t first_face(uint32_t bits) {
    return (uint32_t)lowest_bit(bits | 1U << (2 * LANE_COUNT - 1));
}

// Cores farther apart than `limit` are of no interest. By table, as a branch would be a coin toss.
LANES_INLINE finding judge(float separation, float error, float limit, bool unique) {
    static const uint8_t findings[2][4] = {{FOUND_UNSURE, FOUND_UNSURE, FOUND_UNSURE, FOUND_APART},
                                           {FOUND_INSIDE, FOUND_UNSURE, FOUND_NEAR, FOUND_APART}};
    return (finding)
        findings[unique][(separation >= -error) + (separation > error) + (separation > limit)];
}

// The faces that a point may be farthest in front of, as bits, and how far that is.
LANES_INLINE uint32_t highest_faces(const abut_shape *shape, lane_vec point, float error,
                                    float *separation) {
    lanes separations = heights(shape, point), most = lanes_largest(separations);
    *separation = lanes_first(most);
    return lanes_above(separations, lanes_sub(most, lanes_all(error))) & lanes_in_use(shape);
}

// For a point, which is where its lanes are measured from, and a shape with faces.
LANES_INLINE choice closest_to_point(const view *pair, double within) {
    uint32_t side = pair->a->count == 1;
    sides two = sides_of(side, pair->a, pair->pose_a, pair->b, pair->pose_b);
    ab_frame frame = frame_of(two.owner_pose);
    float error = (float)pair->error, separation = 0;
    uint32_t best =
        highest_faces(two.owner, seen_from(&frame, vec_scale(duo_vec(pair->between), -two.sign)),
                      error, &separation);
    return (choice){judge(separation, error, (float)(within + pair->error), is_one_bit(best)),
                    first_lane(best) + side * LANE_COUNT, 0};
}

LANES_INLINE bool any_beyond(const faces *of_a, const faces *of_b, float limit) {
    return lanes_above(lanes_max(of_a->separations, of_b->separations), lanes_all(limit)) != 0;
}

// The faces that may have the most separation, as faces_above() gives them, and how much that is.
LANES_INLINE uint32_t best_faces(const view *pair, const faces *of_a, const faces *of_b,
                                 float error, float *separation) {
    lanes most = lanes_largest(lanes_max(of_a->separations, of_b->separations));
    *separation = lanes_first(most);
    return faces_above(pair, of_a->separations, of_b->separations,
                       lanes_sub(most, lanes_all(error)));
}

LANES_INLINE choice choose_face(const view *pair, const faces *of_a, const faces *of_b,
                                float limit) {
    float error = (float)pair->error, separation = 0;
    uint32_t best = best_faces(pair, of_a, of_b, error, &separation), face = first_face(best);
    uint32_t deepest = deepest_in_view(pair, of_a, of_b, face);
    bool unique = (unsigned)is_one_bit(best) & (unsigned)is_one_bit(deepest);
    return (choice){judge(separation, error, limit, unique), face, first_lane(deepest)};
}

// For two shapes with faces.
LANES_INLINE choice closest_of_faces(const view *pair, double within) {
    relative_turn turn = turn_between(pair);
    faces of_a = faces_of_a(pair, &turn), of_b = faces_of_b(pair, &turn);
    float limit = (float)(within + pair->error);
    return any_beyond(&of_a, &of_b, limit) ? (choice){.found = FOUND_APART}
                                           : choose_face(pair, &of_a, &of_b, limit);
}

// The face with the most separation, for cores that are no more than `within` apart.
LANES_INLINE choice closest_face(const view *pair, double within) {
    return either_is_point(pair->a, pair->b) ? closest_to_point(pair, within)
                                             : closest_of_faces(pair, within);
}

// The most that each face, of either shape, keeps them apart by.
LANES_INLINE lanes separations_of(const view *pair) {
    relative_turn turn = turn_between(pair);
    return lanes_max(faces_of_a(pair, &turn).separations, faces_of_b(pair, &turn).separations);
}

// The share of a move that is made before it reaches each face that it closes on.
LANES_INLINE lanes distances_to(lanes separation, lanes closing) {
    lanes zero = lanes_all(0);
    lanes divisor = lanes_if_above(closing, zero, closing, lanes_all(1));
    return lanes_if_above(closing, zero, lanes_div(separation, divisor), lanes_all(-FLT_MAX));
}

// Whether a stays to one side of b as it moves. `clear` is times the move's length.
LANES_INLINE bool passes_beside(const view *pair, duo delta, double clear) {
    duo side = duo_mul(duo_swap(delta), duo_of(-1, 1));
    two_sights sideways = seen_by_both(pair, side);
    double apart = duo_x(duo_dot(side, pair->between));
    // Only the side that b's origin is on is looked at. Any other miss is found later.
    lanes sign = lanes_all((float)copysign(1, apart));
    lanes reach_a = lanes_largest(lanes_mul(dot(sideways.by_a, vertices_of(pair->a)), sign));
    lanes reach_b = lanes_largest(lanes_mul(dot(sideways.by_b, vertices_of(pair->b)), sign));
    return lanes_first(reach_a) + lanes_first(reach_b) < (float)(fabs(apart) - clear);
}

// The face that a crosses last when it moves by `delta`, which is at most `length` long.
// FOUND_INSIDE says only that it may start in overlap.
LANES_INLINE choice entry_face(const view *pair, duo delta, double length, double radius) {
    if (passes_beside(pair, delta, (radius + pair->error) * length)) {
        return (choice){.found = FOUND_APART};
    }
    relative_turn turn = turn_between(pair);
    faces of_a = faces_of_a(pair, &turn), of_b = faces_of_b(pair, &turn);
    two_sights moves = seen_by_both(pair, delta);
    lanes closing_a = dot(moves.by_a, normals_of(pair->a));
    lanes closing_b = dot(moves.by_b, normals_of(pair->b));
    // One face may keep them apart from start to end.
    lanes clear = lanes_all((float)(radius + pair->error));
    lanes slack = lanes_all((float)(AB_LANE_ERROR * length));
    lanes end_a = lanes_sub(of_a.separations, lanes_add(closing_a, slack));
    lanes end_b = lanes_sub(of_b.separations, lanes_add(closing_b, slack));
    if (lanes_above(
            lanes_max(lanes_min(of_a.separations, end_a), lanes_min(of_b.separations, end_b)),
            clear)) {
        return (choice){.found = FOUND_APART};
    }
    if (!lanes_above(lanes_max(of_a.separations, of_b.separations), clear)) {
        return (choice){.found = FOUND_INSIDE};
    }
    lanes to_a = distances_to(of_a.separations, closing_a);
    lanes to_b = distances_to(of_b.separations, closing_b);
    lanes last = lanes_largest(lanes_max(to_a, to_b));
    uint32_t best = faces_above(pair, to_a, to_b, lanes_mul(last, lanes_all(1 - FLT_EPSILON)));
    uint32_t face = first_face(best), deepest = deepest_in_view(pair, &of_a, &of_b, face);
    if (!best || !is_one_bit(deepest)) {
        return (choice){.found = FOUND_UNSURE};
    }
    return (choice){FOUND_NEAR, face, (uint32_t)lowest_bit(deepest)};
}

#endif
