// What the separating axis test in floats (separating_axis.h) hands to the measurements in doubles
// (face_contact.h): a face of one shape, the "owner", and the vertex of the "other" shape that lies
// deepest behind that face.
//
// The faces of a pair are numbered 0 to 7 for `a`, and 8 to 15 for `b`. A set of faces or vertices
// is a mask with a bit for each. Which shape owns the face is unpredictable, so the code looks
// things up in tables where a branch would often be mispredicted.
#ifndef ABUT_NARROW_KERNELS_FACE_CHOICE_H
#define ABUT_NARROW_KERNELS_FACE_CHOICE_H

#include "base/bits.h"
#include "base/simd/widths.h"
#include "narrow/pair.h"

// The "limit" is the greatest distance between the cores that matters to the query: usually the sum
// of the radii.
typedef enum sat_outcome {
    SAT_APART,  // The cores are farther apart than the limit, and in a cast they stay so.
    SAT_NEAR,   // The cores are apart, but within the limit.
    SAT_INSIDE, // The cores overlap.
    SAT_UNSURE  // Floats cannot tell, so the general route must answer.
} sat_outcome;

// `face` and `vertex` mean something only if the outcome passes names_face_and_vertex().
typedef struct face_choice {
    sat_outcome outcome;
    uint32_t face, vertex;
} face_choice;

AB_INLINE bool names_face_and_vertex(sat_outcome outcome) {
    return outcome == SAT_NEAR || outcome == SAT_INSIDE;
}

// The lowest of eight lanes in a mask. An empty mask gives the last lane, which is safe to read.
AB_INLINE uint32_t first_lane(uint32_t bits) {
    return (uint32_t)lowest_bit(bits | 1U << (LANE_COUNT - 1));
}

// The lowest of a pair's sixteen faces in a mask. An empty mask gives the last face.
AB_INLINE uint32_t first_face_lane(uint32_t bits) {
    return (uint32_t)lowest_bit(bits | 1U << (2 * LANE_COUNT - 1));
}

// Turns the greatest separation of any face, which may be wrong by `error`, into an outcome.
// `unique` says that no other face or vertex is within `error` of the chosen ones.
AB_INLINE sat_outcome classify_separation(float separation, float error, float limit, bool unique) {
    static const uint8_t outcomes[2][4] = {{SAT_UNSURE, SAT_UNSURE, SAT_UNSURE, SAT_APART},
                                           {SAT_INSIDE, SAT_UNSURE, SAT_NEAR, SAT_APART}};
    return (sat_outcome)
        outcomes[unique][(separation >= -error) + (separation > error) + (separation > limit)];
}

// A mask of the lanes that hold a shape's own vertices. The spare lanes repeat lane 0.
AB_INLINE uint32_t lanes_in_use(const abut_shape *shape) {
    static const uint8_t in_use[LANE_COUNT + 1] = {0, 1, 3, 7, 15, 31, 63, 127, 255};
    return in_use[shape->count];
}

AB_INLINE bool is_one_bit(uint32_t bits) { return (bits ^ (bits - 1)) > bits - 1; }

// The face_tests of `a` and of `b` in one table, which a face's number indexes: the normal's x and
// y, and the projection of the deepest vertex.
typedef struct face_table {
    float x[2 * LANE_COUNT], y[2 * LANE_COUNT], lowest[2 * LANE_COUNT];
} face_table;

// Multiplying an outward normal of `a` (index 0) or of `b` (index 1) by its sign gives a normal
// that points from `b` towards `a`.
static const double owner_signs[] = {-1, 1};

typedef struct face_roles {
    const abut_shape *owner, *other;
    const abut_pose *owner_pose, *other_pose;
    double sign; // The owner's entry in owner_signs.
} face_roles;

// `side` is 0 if `a` owns the face, and 1 if `b` does.
AB_INLINE face_roles face_roles_of(uint32_t side, AB_PAIR) {
    const abut_shape *shapes[] = {a, b};
    const abut_pose *poses[] = {pose_a, pose_b};
    return (face_roles){shapes[side], shapes[side ^ 1], poses[side], poses[side ^ 1],
                        owner_signs[side]};
}

#endif
