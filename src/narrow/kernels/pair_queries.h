// The kernels for one pair of inline shapes: overlap, contact, distance and cast. Each chooses a
// face and a vertex in floats (separating_axis.h), measures them in doubles (face_contact.h), and
// passes a close call to the general route. This header is compiled once for each width: see
// one_width.h.

// The overlap test for a pair in which a shape has a radius, or a core is a point. Such shapes can
// overlap while their cores are apart, so the distance between the cores may be needed.
static AB_NOINLINE LANES_FUNCTION abut_verdict overlap_rounded_kernel(AB_PAIR) {
    relative_pose pair;
    double radius = a->radius + b->radius;
    if (!find_relative_pose(&pair, a, pose_a, b, pose_b)) {
        return ab_overlap_general(a, pose_a, b, pose_b);
    }
    if (cores_are_far_apart(&pair, radius)) {
        return (abut_verdict){.hit = false};
    }
    face_choice chosen = choose_closest_face(&pair, radius);
    if (chosen.outcome == SAT_APART || chosen.outcome == SAT_INSIDE) {
        return (abut_verdict){.hit = chosen.outcome == SAT_INSIDE};
    }
    if (chosen.outcome == SAT_NEAR) {
        face_and_vertex f = read_face_and_vertex(chosen, a, pose_a, b, pose_b);
        double depth = radius - duo_length(face_to_vertex(&f));
        if (fabs(depth) > sure_overlap_depth(a, b, inline_rounding(a, pose_a, b, pose_b))) {
            return (abut_verdict){.hit = depth > 0};
        }
    }
    return ab_overlap_general(a, pose_a, b, pose_b);
}

// For two shapes with faces and no radius, the greatest separation is the whole answer. Once they
// are near, no branch depends on whether they overlap.
static LANES_FUNCTION abut_verdict overlap_kernel(AB_PAIR) {
    relative_pose pair;
    if (a->radius + b->radius > 0 || either_is_point(a, b)) {
        return overlap_rounded_kernel(a, pose_a, b, pose_b);
    }
    if (find_relative_pose(&pair, a, pose_a, b, pose_b)) {
        if (cores_are_far_apart(&pair, 0)) {
            return (abut_verdict){.hit = false};
        }
        lanes separations = face_separations(&pair);
        bool hit = !lanes_above(separations, lanes_all((float)pair.error));
        if (hit == !lanes_above(separations, lanes_all((float)-pair.error))) {
            return (abut_verdict){.hit = hit};
        }
    }
    return ab_overlap_general(a, pose_a, b, pose_b);
}

static LANES_FUNCTION abut_contact collide_kernel(AB_PAIR) {
    relative_pose pair;
    face_contact contact = {.depth = 0};
    face_choice chosen = {.outcome = SAT_UNSURE};
    if (find_relative_pose(&pair, a, pose_a, b, pose_b)) {
        chosen = choose_closest_face(&pair, a->radius + b->radius);
    }
    if (names_face_and_vertex(chosen.outcome)) {
        chosen.outcome = measure_face_contact(chosen, a, pose_a, b, pose_b, &contact);
    }
    if (chosen.outcome == SAT_UNSURE) {
        return ab_collide_general(a, pose_a, b, pose_b);
    }
    if (chosen.outcome == SAT_APART) {
        return no_contact();
    }
    return make_contact(1, contact.normal, contact.depth, duo_scale(contact.normal, contact.push),
                        contact.point, duo_all(0));
}

// Whether the chosen vertex is surely inside the owner's core. When two cores overlap it nearly
// always is, and it then serves as the point that they share.
LANES_INLINE bool vertex_is_inside_owner(const face_and_vertex *f, double error) {
    duo_basis basis = duo_basis_of(f->owner_pose);
    duo from_owner = duo_add(f->vertex, offset_between(f->owner_pose, f->other_pose));
    if (AB_RARELY(f->owner->off_center)) {
        abut_vec origin = lanes_origin(f->owner);
        from_owner = duo_sub(from_owner, duo_basis_apply(&basis, duo_load(&origin)));
    }
    duo x = duo_mul(basis.x, from_owner), y = duo_mul(basis.y, from_owner);
    two_floats local = duo_floats(duo_add(duo_xs(x, y), duo_ys(x, y)));
    return !lanes_above(
        heights_above_faces(f->owner, (lane_vec){lanes_all(local.x), lanes_all(local.y)}),
        lanes_all((float)-error));
}

static LANES_FUNCTION abut_gap distance_kernel(AB_PAIR) {
    relative_pose pair;
    if (!find_relative_pose(&pair, a, pose_a, b, pose_b)) {
        return ab_distance_general(a, pose_a, b, pose_b);
    }
    face_choice chosen;
    // Whether the cores overlap is known well before the face is chosen. Branching on `inside`, and
    // not on the outcome, makes a misprediction cheaper.
    bool inside;
    if (either_is_point(a, b)) {
        chosen = choose_face_for_point(&pair, FLT_MAX);
        inside = chosen.outcome == SAT_INSIDE;
    } else {
        relative_basis basis = find_relative_basis(&pair);
        face_tests of_a = test_faces_of_a(&pair, &basis), of_b = test_faces_of_b(&pair, &basis);
        inside = !any_face_separates(&of_a, &of_b, 0);
        chosen = choose_face_and_vertex(&pair, &of_a, &of_b, FLT_MAX);
    }
    if (chosen.outcome == SAT_UNSURE) {
        return ab_distance_general(a, pose_a, b, pose_b);
    }
    face_and_vertex f = read_face_and_vertex(chosen, a, pose_a, b, pose_b);
    duo vertex = from_other_to_world(&f, f.vertex);
    if (inside) {
        return vertex_is_inside_owner(&f, pair.error) ? make_closest_points(0, vertex, vertex, 1)
                                                      : ab_distance_general(a, pose_a, b, pose_b);
    }
    duo between = face_to_vertex(&f);
    double apart = duo_length(between), length = apart - (a->radius + b->radius);
    if (a->radius + b->radius == 0) {
        return make_closest_points(apart, duo_sub(vertex, between), vertex, f.sign);
    }
    if (fabs(length) <= inline_rounding(a, pose_a, b, pose_b)) {
        return ab_distance_general(a, pose_a, b, pose_b);
    }
    duo normal = duo_div(between, duo_all(apart));
    duo point = duo_along(vertex, normal, -lesser(f.other->radius, apart));
    return length < 0
               ? make_closest_points(0, point, point, 1)
               : make_closest_points(length, duo_along(point, normal, -length), point, f.sign);
}

static LANES_FUNCTION abut_hit cast_kernel(AB_PAIR, double delta_x, double delta_y) {
    relative_pose pair;
    duo delta = duo_of(delta_x, delta_y);
    // |x| + |y| overestimates the length, which is safe because only error margins depend on it.
    double length = fabs(delta_x) + fabs(delta_y), radius = a->radius + b->radius;
    face_choice chosen = {.outcome = SAT_UNSURE};
    if (find_relative_pose(&pair, a, pose_a, b, pose_b) && length > AB_LANE_SMALLEST) {
        chosen = choose_entry_face(&pair, delta, length, radius);
    }
    if (chosen.outcome == SAT_APART) {
        return make_miss();
    }
    if (chosen.outcome == SAT_NEAR) {
        // The floats only suggest the face. It is the true one if the vertex lands well within its
        // ends.
        face_and_vertex f = read_face_and_vertex(chosen, a, pose_a, b, pose_b);
        double face_length = duo_length(f.edge);
        duo direction = duo_div(f.edge, duo_all(face_length));
        duo outward = duo_outward(direction), move = duo_scale(delta, f.sign);
        duo across = duo_outward(f.edge);
        double stop = radius * face_length;
        // For a face along an axis, the unit normal is exact and gives an exact time.
        if (vec_on_axis(duo_vec(f.edge))) {
            across = outward;
            stop = radius;
        }
        double t = (stop - duo_x(duo_dot(across, f.to_vertex))) / duo_x(duo_dot(across, move));
        double along = duo_x(duo_dot(duo_along(f.to_vertex, move, t), direction));
        double closing = -duo_x(duo_dot(outward, move));
        double doubt = pair.error * AB_LANE_ERROR * length;
        if (t > 0 && t < 1 && lesser(along, face_length - along) * closing > doubt) {
            duo point = duo_along(f.vertex, outward, -f.other->radius);
            point = duo_if_above(duo_all(f.sign), duo_all(0), duo_along(point, delta, t), point);
            return make_hit(true, t, duo_vec(normal_towards_a(&f, outward)),
                            duo_vec(from_other_to_world(&f, point)));
        }
    }
    return ab_cast_general(&AB_PER_WIDTH(ab_kernels), a, pose_a, b, pose_b, delta_x, delta_y);
}
