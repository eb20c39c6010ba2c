// The separating axis test (SAT) for two inline shapes, with one face to each of eight float lanes.
//
// The "separation" of a face is how far in front of it the other core's deepest vertex lies. Two
// cores overlap if no face has a separation above zero. The face with the greatest separation is
// the one along which they are nearest, or overlap least.
//
//                      \     /
//                       \   /   the other core
//                        \ /
//                         *     its deepest vertex
//         normal ^        :     the separation
//        ________|________:___  the face
//       |      the owner      |
//
// Each shape's normals are turned into the other's local space, where the vertices can be read as
// they are stored. The vertices fill all eight lanes whatever their count, so no loop depends on
// the count. This header is compiled once for each width: see one_width.h.

// A vector in each lane.
typedef struct lane_vec {
    lanes x, y;
} lane_vec;

// Takes a world direction into a shape's local space, and puts it in every lane.
LANES_INLINE lane_vec to_local_lanes(const ab_basis *basis, abut_vec v) {
    return (lane_vec){lanes_all((float)vec_dot(basis->x, v)),
                      lanes_all((float)vec_dot(basis->y, v))};
}

// One vector in a's local space, and one in b's. Each is repeated in every lane.
typedef struct local_vectors {
    lane_vec in_a, in_b;
} local_vectors;

// `xs` and `ys` have a's coordinate in their first half, and b's in their second.
LANES_INLINE local_vectors broadcast_both(duo xs, duo ys) {
    two_floats x = duo_floats(xs), y = duo_floats(ys);
    return (local_vectors){{lanes_all(x.x), lanes_all(y.x)}, {lanes_all(x.y), lanes_all(y.y)}};
}

// Takes the world direction `v` into a's local space, and -v into b's.
LANES_INLINE local_vectors to_both_local_spaces(const relative_pose *pair, duo v) {
    duo x = duo_xs(v, duo_neg(v)), y = duo_ys(v, duo_neg(v));
    return broadcast_both(duo_mul(duo_blend(pair->cosine, x, pair->sine, y), pair->flip),
                          duo_sub(duo_mul(pair->cosine, y), duo_mul(pair->sine, x)));
}

LANES_INLINE lane_vec load_vertex_lanes(const abut_shape *shape) {
    return (lane_vec){lanes_load(shape_lane_row(shape, LANE_X)),
                      lanes_load(shape_lane_row(shape, LANE_Y))};
}

LANES_INLINE lane_vec load_normal_lanes(const abut_shape *shape) {
    return (lane_vec){lanes_load(shape_lane_row(shape, LANE_NORMAL_X)),
                      lanes_load(shape_lane_row(shape, LANE_NORMAL_Y))};
}

LANES_INLINE lanes lane_vec_dot(lane_vec a, lane_vec b) { return lanes_dot(a.x, a.y, b.x, b.y); }

// How far a point, given in the shape's local space, is in front of each face.
LANES_INLINE lanes heights_above_faces(const abut_shape *shape, lane_vec point) {
    lane_vec vertices = load_vertex_lanes(shape);
    return lane_vec_dot(load_normal_lanes(shape),
                        (lane_vec){lanes_sub(point.x, vertices.x), lanes_sub(point.y, vertices.y)});
}

// The projection of the shape's vertex `i` onto each of the axes.
LANES_INLINE lanes project_vertex(lane_vec axes, const abut_shape *shape, int i) {
    return lane_vec_dot(axes, (lane_vec){lanes_all(shape_lane_row(shape, LANE_X)[i]),
                                         lanes_all(shape_lane_row(shape, LANE_Y)[i])});
}

LANES_INLINE lanes lowest_of_four_vertices(lane_vec axes, const abut_shape *shape, int first) {
    return lanes_min(
        lanes_min(project_vertex(axes, shape, first), project_vertex(axes, shape, first + 1)),
        lanes_min(project_vertex(axes, shape, first + 2), project_vertex(axes, shape, first + 3)));
}

// The least projection of any of the shape's vertices onto each of the axes.
LANES_INLINE lanes lowest_projection(lane_vec axes, const abut_shape *shape) {
    return lanes_min(lowest_of_four_vertices(axes, shape, 0),
                     lowest_of_four_vertices(axes, shape, 4));
}

// The test of each face of one shape against the other shape.
typedef struct face_tests {
    lane_vec normals;  // In the other shape's local space.
    lanes lowest;      // The other shape's least projection onto each normal, from its origin.
    lanes separations; // How far its deepest vertex is in front of each face.
} face_tests;

typedef struct relative_basis {
    lane_vec x, y;         // b's axes in a's local space.
    local_vectors origins; // b's origin in a's local space, and a's in b's.
} relative_basis;

LANES_INLINE relative_basis find_relative_basis(const relative_pose *pair) {
    duo cosine = duo_swap(pair->cosine), sine = duo_swap(pair->sine), flip = duo_swap(pair->flip);
    duo along = duo_blend(pair->cosine, cosine, pair->sine, sine);
    duo across = duo_sub(duo_mul(pair->cosine, sine), duo_mul(pair->sine, cosine));
    local_vectors matrix = broadcast_both(
        duo_mul(along, duo_xs(duo_mul(flip, pair->flip), duo_all(1))), duo_mul(across, flip));
    return (relative_basis){
        matrix.in_a, {matrix.in_b.y, matrix.in_b.x}, to_both_local_spaces(pair, pair->between)};
}

LANES_INLINE face_tests test_faces_of_a(const relative_pose *pair, const relative_basis *basis) {
    lane_vec own = load_normal_lanes(pair->a),
             normals = {lane_vec_dot(basis->x, own), lane_vec_dot(basis->y, own)};
    lanes low = lowest_projection(normals, pair->b);
    return (face_tests){normals, low,
                        lanes_add(heights_above_faces(pair->a, basis->origins.in_a), low)};
}

LANES_INLINE face_tests test_faces_of_b(const relative_pose *pair, const relative_basis *basis) {
    lane_vec own = load_normal_lanes(pair->b);
    lane_vec normals = {lanes_dot(basis->x.x, basis->y.x, own.x, own.y),
                        lanes_dot(basis->x.y, basis->y.y, own.x, own.y)};
    lanes low = lowest_projection(normals, pair->a);
    return (face_tests){normals, low,
                        lanes_add(heights_above_faces(pair->b, basis->origins.in_b), low)};
}

// The mask of faces whose value is above `threshold`. Bits 0 to 7 are a's, and 8 to 15 are b's.
LANES_INLINE uint32_t faces_above(const relative_pose *pair, lanes of_a, lanes of_b,
                                  lanes threshold) {
    return (lanes_above(of_a, threshold) & lanes_in_use(pair->a)) |
           (lanes_above(of_b, threshold) & lanes_in_use(pair->b)) << LANE_COUNT;
}

LANES_INLINE void fill_face_table(face_table *table, const face_tests *of_a,
                                  const face_tests *of_b) {
    lanes_store(table->lowest, of_a->lowest);
    lanes_store(table->lowest + LANE_COUNT, of_b->lowest);
    lanes_store(table->x, of_a->normals.x);
    lanes_store(table->x + LANE_COUNT, of_b->normals.x);
    lanes_store(table->y, of_a->normals.y);
    lanes_store(table->y + LANE_COUNT, of_b->normals.y);
}

// The mask of the vertices of `other` that are within `error` of being the deepest behind a face.
LANES_INLINE uint32_t deepest_vertices(const face_table *table, uint32_t face,
                                       const abut_shape *other, float error) {
    lane_vec normal = {lanes_all(table->x[face]), lanes_all(table->y[face])};
    return lanes_above(lanes_all(table->lowest[face] + error),
                       lane_vec_dot(normal, load_vertex_lanes(other))) &
           lanes_in_use(other);
}

LANES_INLINE uint32_t deepest_vertices_of_pair(const relative_pose *pair, const face_tests *of_a,
                                               const face_tests *of_b, uint32_t face) {
    const abut_shape *others[] = {pair->b, pair->a};
    face_table table;
    fill_face_table(&table, of_a, of_b);
    return deepest_vertices(&table, face, others[face / LANE_COUNT], (float)pair->error);
}

// The mask of the faces that are within `error` of having the greatest separation from a point.
// `separation` gets that greatest value.
LANES_INLINE uint32_t best_faces_for_point(const abut_shape *shape, lane_vec point, float error,
                                           float *separation) {
    lanes separations = heights_above_faces(shape, point), most = lanes_largest(separations);
    *separation = lanes_first(most);
    return lanes_above(separations, lanes_sub(most, lanes_all(error))) & lanes_in_use(shape);
}

// Chooses the face when one core is a point. The point lies at its shape's lanes_origin(), so
// `between` leads to it.
LANES_INLINE face_choice choose_face_for_point(const relative_pose *pair, double within) {
    uint32_t side = pair->a->count == 1;
    face_roles roles = face_roles_of(side, pair->a, pair->pose_a, pair->b, pair->pose_b);
    ab_basis basis = basis_of(roles.owner_pose);
    float error = (float)pair->error, separation = 0;
    uint32_t best = best_faces_for_point(
        roles.owner, to_local_lanes(&basis, vec_scale(duo_vec(pair->between), -roles.sign)), error,
        &separation);
    return (face_choice){
        classify_separation(separation, error, (float)(within + pair->error), is_one_bit(best)),
        first_lane(best) + side * LANE_COUNT, 0};
}

LANES_INLINE bool any_face_separates(const face_tests *of_a, const face_tests *of_b, float limit) {
    return lanes_above(lanes_max(of_a->separations, of_b->separations), lanes_all(limit)) != 0;
}

// The mask of the faces, of either shape, that are within `error` of having the greatest
// separation. `separation` gets that greatest value.
LANES_INLINE uint32_t best_faces_of_pair(const relative_pose *pair, const face_tests *of_a,
                                         const face_tests *of_b, float error, float *separation) {
    lanes most = lanes_largest(lanes_max(of_a->separations, of_b->separations));
    *separation = lanes_first(most);
    return faces_above(pair, of_a->separations, of_b->separations,
                       lanes_sub(most, lanes_all(error)));
}

LANES_INLINE face_choice choose_face_and_vertex(const relative_pose *pair, const face_tests *of_a,
                                                const face_tests *of_b, float limit) {
    float error = (float)pair->error, separation = 0;
    uint32_t best = best_faces_of_pair(pair, of_a, of_b, error, &separation),
             face = first_face_lane(best);
    uint32_t deepest = deepest_vertices_of_pair(pair, of_a, of_b, face);
    bool unique = (unsigned)is_one_bit(best) & (unsigned)is_one_bit(deepest);
    return (face_choice){classify_separation(separation, error, limit, unique), face,
                         first_lane(deepest)};
}

// Chooses the face and the vertex when neither core is a point.
LANES_INLINE face_choice choose_face_for_polygons(const relative_pose *pair, double within) {
    relative_basis basis = find_relative_basis(pair);
    face_tests of_a = test_faces_of_a(pair, &basis), of_b = test_faces_of_b(pair, &basis);
    float limit = (float)(within + pair->error);
    return any_face_separates(&of_a, &of_b, limit)
               ? (face_choice){.outcome = SAT_APART}
               : choose_face_and_vertex(pair, &of_a, &of_b, limit);
}

// Chooses the face with the greatest separation, unless the cores are more than `within` apart.
LANES_INLINE face_choice choose_closest_face(const relative_pose *pair, double within) {
    return either_is_point(pair->a, pair->b) ? choose_face_for_point(pair, within)
                                             : choose_face_for_polygons(pair, within);
}

// In lane i, the greater of the separations of a's face i and b's face i.
LANES_INLINE lanes face_separations(const relative_pose *pair) {
    relative_basis basis = find_relative_basis(pair);
    return lanes_max(test_faces_of_a(pair, &basis).separations,
                     test_faces_of_b(pair, &basis).separations);
}

// The fraction of a cast at which each face's separation falls to zero. `closing` is how much the
// whole cast reduces the separation. A face that the cast does not approach gets -FLT_MAX.
LANES_INLINE lanes times_to_faces(lanes separation, lanes closing) {
    lanes zero = lanes_all(0);
    lanes divisor = lanes_if_above(closing, zero, closing, lanes_all(1));
    return lanes_if_above(closing, zero, lanes_div(separation, divisor), lanes_all(-FLT_MAX));
}

// Whether `a` stays to one side of `b` as it moves: the test of the axis at right angles to
// `delta`. That axis is not normalised, so `clear` is the gap that is needed times the length of
// `delta`.
LANES_INLINE bool cast_passes_beside(const relative_pose *pair, duo delta, double clear) {
    duo side = duo_mul(duo_swap(delta), duo_of(-1, 1));
    local_vectors sideways = to_both_local_spaces(pair, side);
    double apart = duo_x(duo_dot(side, pair->between));
    // Only the side that b's origin is on is tested. A miss on the other side is found later.
    lanes sign = lanes_all((float)copysign(1, apart));
    lanes reach_a =
        lanes_largest(lanes_mul(lane_vec_dot(sideways.in_a, load_vertex_lanes(pair->a)), sign));
    lanes reach_b =
        lanes_largest(lanes_mul(lane_vec_dot(sideways.in_b, load_vertex_lanes(pair->b)), sign));
    return lanes_first(reach_a) + lanes_first(reach_b) < (float)(fabs(apart) - clear);
}

// The separating axis test for a cast. Chooses the face whose separation is the last to fall to
// zero as `a` moves by `delta`, which is at most `length` long. SAT_INSIDE says only that the
// shapes may start in overlap.
LANES_INLINE face_choice choose_entry_face(const relative_pose *pair, duo delta, double length,
                                           double radius) {
    if (cast_passes_beside(pair, delta, (radius + pair->error) * length)) {
        return (face_choice){.outcome = SAT_APART};
    }
    relative_basis basis = find_relative_basis(pair);
    face_tests of_a = test_faces_of_a(pair, &basis), of_b = test_faces_of_b(pair, &basis);
    local_vectors moves = to_both_local_spaces(pair, delta);
    lanes closing_a = lane_vec_dot(moves.in_a, load_normal_lanes(pair->a));
    lanes closing_b = lane_vec_dot(moves.in_b, load_normal_lanes(pair->b));
    // The cast misses if one face separates the shapes both at its start and at its end.
    lanes clear = lanes_all((float)(radius + pair->error));
    lanes slack = lanes_all((float)(AB_LANE_ERROR * length));
    lanes end_a = lanes_sub(of_a.separations, lanes_add(closing_a, slack));
    lanes end_b = lanes_sub(of_b.separations, lanes_add(closing_b, slack));
    if (lanes_above(
            lanes_max(lanes_min(of_a.separations, end_a), lanes_min(of_b.separations, end_b)),
            clear)) {
        return (face_choice){.outcome = SAT_APART};
    }
    if (!lanes_above(lanes_max(of_a.separations, of_b.separations), clear)) {
        return (face_choice){.outcome = SAT_INSIDE};
    }
    lanes to_a = times_to_faces(of_a.separations, closing_a);
    lanes to_b = times_to_faces(of_b.separations, closing_b);
    lanes last = lanes_largest(lanes_max(to_a, to_b));
    uint32_t best = faces_above(pair, to_a, to_b, lanes_mul(last, lanes_all(1 - FLT_EPSILON)));
    uint32_t face = first_face_lane(best),
             deepest = deepest_vertices_of_pair(pair, &of_a, &of_b, face);
    if (!best || !is_one_bit(deepest)) {
        return (face_choice){.outcome = SAT_UNSURE};
    }
    return (face_choice){SAT_NEAR, face, (uint32_t)lowest_bit(deepest)};
}
