// The separating-axis test in lanes. Part of kernels_body.h.
//
// Each shape's normals are turned into the other's frame, where its vertices can be read as they
// are stored. The vertices fill the lanes whatever their count, so no loop depends on that.
#ifndef ABUT_NARROW_KERNELS_AXES_H
#define ABUT_NARROW_KERNELS_AXES_H

#include "base/bits.h"
#include "base/lanes.h"
#include "narrow/kernels.h"
#include "shape/rim.h"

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
    ab_frame frame_a, frame_b;
    abut_vec between; // From a's lanes to b's, in the world.
    double error;     // What the lanes may be off by.
} view;

// Returns false if the pair is too small for floats.
LANES_INLINE bool look(view *pair, AB_PAIR) {
    *pair = (view){
        a, b, pose_a, pose_b, frame_of(pose_a), frame_of(pose_b), vec_sub(pose_b->at, pose_a->at),
        0};
    if (a->off_center | b->off_center) {
        pair->between = rim_corner(frame_apply(&pair->frame_a, lanes_origin(a)),
                                   frame_apply(&pair->frame_b, lanes_origin(b)), pair->between);
        pair->error = 4 * inline_rounding(a, pose_a, b, pose_b);
    }
    double extent = a->extent + b->extent;
    double reach = extent + fabs(pair->between.x) + fabs(pair->between.y);
    pair->error += AB_LANE_ERROR * (reach + (a->radius + b->radius));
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
    lanes separations; // Of the other's deepest vertex.
} faces;

// The rows are b's axes as a sees them.
typedef struct relative_turn {
    lane_vec x, y;
} relative_turn;

LANES_INLINE relative_turn turn_between(const view *pair) {
    return (relative_turn){seen_from(&pair->frame_a, pair->frame_b.x),
                           seen_from(&pair->frame_a, pair->frame_b.y)};
}

LANES_INLINE faces faces_of_a(const view *pair, const relative_turn *turn) {
    lane_vec own = normals_of(pair->a), normals = {dot(turn->x, own), dot(turn->y, own)};
    lanes origin = heights(pair->a, seen_from(&pair->frame_a, pair->between));
    return (faces){normals, lanes_add(origin, lowest(normals, pair->b))};
}

LANES_INLINE faces faces_of_b(const view *pair, const relative_turn *turn) {
    lane_vec own = normals_of(pair->b);
    lane_vec normals = {lanes_dot(turn->x.x, turn->y.x, own.x, own.y),
                        lanes_dot(turn->x.y, turn->y.y, own.x, own.y)};
    lanes origin = heights(pair->b, seen_from(&pair->frame_b, vec_neg(pair->between)));
    return (faces){normals, lanes_add(origin, lowest(normals, pair->a))};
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

// The vertices that may lie deepest behind a face, as bits.
LANES_INLINE uint32_t deepest_vertices(const view *pair, const faces *of_a, const faces *of_b,
                                       uint32_t face) {
    float x[2 * LANE_COUNT], y[2 * LANE_COUNT];
    lanes_store(x, of_a->normals.x);
    lanes_store(x + LANE_COUNT, of_b->normals.x);
    lanes_store(y, of_a->normals.y);
    lanes_store(y + LANE_COUNT, of_b->normals.y);
    const abut_shape *others[] = {pair->b, pair->a}, *other = others[face / LANE_COUNT];
    lanes depth =
        lanes_neg(dot((lane_vec){lanes_all(x[face]), lanes_all(y[face])}, vertices_of(other)));
    lanes level = lanes_sub(lanes_largest(depth), lanes_all((float)pair->error));
    return lanes_above(depth, level) & lanes_in_use(other);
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

// Cores farther apart than `limit` are of no interest. By table, so that a batch has no branch.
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
    uint32_t best = highest_faces(two.owner, seen_from(&frame, vec_scale(pair->between, -two.sign)),
                                  error, &separation);
    return (choice){judge(separation, error, (float)(within + pair->error), is_one_bit(best)),
                    first_lane(best) + side * LANE_COUNT, 0};
}

LANES_INLINE bool any_beyond(const faces *of_a, const faces *of_b, float limit) {
    return lanes_above(lanes_max(of_a->separations, of_b->separations), lanes_all(limit)) != 0;
}

// It reads only the view's shapes and error.
LANES_INLINE choice choose_face(const view *pair, const faces *of_a, const faces *of_b,
                                float limit) {
    lanes most = lanes_largest(lanes_max(of_a->separations, of_b->separations));
    uint32_t best = faces_above(pair, of_a->separations, of_b->separations,
                                lanes_sub(most, lanes_all((float)pair->error)));
    uint32_t face = (uint32_t)lowest_bit(best | 1U << (2 * LANE_COUNT - 1));
    uint32_t deepest = deepest_vertices(pair, of_a, of_b, face);
    bool unique = (unsigned)is_one_bit(best) & (unsigned)is_one_bit(deepest);
    return (choice){judge(lanes_first(most), (float)pair->error, limit, unique), face,
                    first_lane(deepest)};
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

// For two shapes with faces and no radius. It stops at the first that has a separating axis.
LANES_INLINE finding find_overlap(const view *pair) {
    relative_turn turn = turn_between(pair);
    lanes error = lanes_all((float)pair->error), of_a = faces_of_a(pair, &turn).separations;
    if (lanes_above(of_a, error)) {
        return FOUND_APART;
    }
    lanes of_b = faces_of_b(pair, &turn).separations;
    if (lanes_above(of_b, error)) {
        return FOUND_APART;
    }
    return lanes_above(lanes_max(of_a, of_b), lanes_neg(error)) ? FOUND_UNSURE : FOUND_INSIDE;
}

// How far a move goes before it reaches each face that it closes on.
LANES_INLINE lanes distances_to(lanes separation, lanes closing) {
    lanes zero = lanes_all(0);
    lanes divisor = lanes_if_above(closing, zero, closing, lanes_all(1));
    return lanes_if_above(closing, zero, lanes_div(separation, divisor), lanes_all(-FLT_MAX));
}

// Whether a, moving along `forward`, stays to one side of b.
LANES_INLINE bool passes_beside(const view *pair, abut_vec forward, lanes clear) {
    abut_vec side = vec_tangent(forward);
    lanes aside_a = dot(seen_from(&pair->frame_a, side), vertices_of(pair->a));
    lanes aside_b = lanes_add(dot(seen_from(&pair->frame_b, side), vertices_of(pair->b)),
                              lanes_all((float)vec_dot(side, pair->between)));
    return !lanes_above(lanes_add(lanes_largest(aside_a), clear), aside_b) ||
           !lanes_above(lanes_add(lanes_largest(aside_b), clear), aside_a);
}

// The face that a crosses last when it moves `length` along the unit vector `forward`.
// FOUND_INSIDE says only that it may start in overlap.
LANES_INLINE choice entry_face(const view *pair, abut_vec forward, double length, double radius) {
    lanes clear = lanes_all((float)(radius + pair->error));
    if (passes_beside(pair, forward, clear)) {
        return (choice){.found = FOUND_APART};
    }
    relative_turn turn = turn_between(pair);
    faces of_a = faces_of_a(pair, &turn), of_b = faces_of_b(pair, &turn);
    lanes closing_a = dot(seen_from(&pair->frame_a, forward), normals_of(pair->a));
    lanes closing_b = dot(seen_from(&pair->frame_b, vec_neg(forward)), normals_of(pair->b));
    // One face may keep them apart from start to end.
    lanes slack = lanes_all((float)AB_LANE_ERROR), run = lanes_all((float)length);
    lanes end_a = lanes_sub(of_a.separations, lanes_mul(lanes_add(closing_a, slack), run));
    lanes end_b = lanes_sub(of_b.separations, lanes_mul(lanes_add(closing_b, slack), run));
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
    uint32_t face = (uint32_t)lowest_bit(best | 1U << (2 * LANE_COUNT - 1));
    uint32_t deepest = deepest_vertices(pair, &of_a, &of_b, face);
    if (!best || !is_one_bit(deepest)) {
        return (choice){.found = FOUND_UNSURE};
    }
    return (choice){FOUND_NEAR, face, (uint32_t)lowest_bit(deepest)};
}

#endif
