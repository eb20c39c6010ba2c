// The batch kernels for pairs in which a shape has faces. AB_PASS_ROWS pairs at a time go through
// three passes, each with short dependency chains that the processor can overlap:
//   1. With a pair in each lane of doubles, find each shape's pose relative to the other.
//   2. With a face in each lane of floats, choose a face and a vertex (separating_axis.h).
//   3. With a pair in each lane of doubles again, measure the contact from that face and vertex.
//
// Passes 1 and 3 mirror relative_pose.h, find_relative_basis() and face_contact.h, operation for
// operation, so that a batch gives the bits of single calls. tests/narrow/kernels/test_same_bits.c
// holds them together. They are two copies because a single call is quickest with x and y in one
// register, and a batch with one register for each. A face or a normal that lies along an axis is
// left undecided, because a single call makes that push exact.
//
// This header is compiled once for each width: see one_width.h.

// A shape under its pose, in each lane.
typedef struct wide_posed {
    wide_vec at, turn;
    wide flip; // As pose_mirror_sign() gives it.
    wide radius, extent;
} wide_posed;

LANES_INLINE wide_posed gather_posed(const wide_sides *from) {
    wide_vec turn = gather_turn(from);
    // A turn of all zeros means no turn, so its cosine becomes 1.
    turn.x = wide_if_above(wide_dot(turn, turn), wide_all(0), turn.x, wide_all(1));
    return (wide_posed){gather_at(from), turn, gather_mirror_sign(from), gather_radius(from),
                        gather_extent(from)};
}

// Turns and mirrors a direction from a shape's local space into the world.
LANES_INLINE wide_vec wide_to_world(const wide_posed *shape, wide_vec v) {
    wide_vec x = wide_scale(shape->turn, shape->flip), y = {-shape->turn.y, shape->turn.x};
    return wide_add(wide_scale(x, v.x), wide_scale(y, v.y));
}

// Turns and mirrors a direction from the world into a shape's local space.
LANES_INLINE wide_vec wide_to_local(const wide_posed *shape, wide_vec v) {
    return (wide_vec){wide_dot(shape->turn, v) * shape->flip,
                      shape->turn.x * v.y - shape->turn.y * v.x};
}

// The first pass, as far as a circle needs it. `between` leads from `first` to the second shape.
LANES_INLINE void store_relative_origin(const wide_posed *first, wide_vec between, wide extent,
                                        wide radius, batch_relative_poses *relative, size_t row) {
    wide error = AB_LANE_ERROR * (extent + wide_abs(between.x) + wide_abs(between.y) + radius);
    wide_vec origin = wide_to_local(first, between);
    wide_store_floats(relative->x + row, origin.x);
    wide_store_floats(relative->y + row, origin.y);
    wide_store_floats(relative->error + row, error);
    wide_store_floats(relative->limit + row, radius + error);
}

// The third pass. If `circle` is set, the other shape's vertex is its origin and its turn is not
// read.
LANES_INLINE wide_contact wide_face_contact(const wide_posed *owner, const wide_posed *other,
                                            bool circle, const batch_relative_poses *relative,
                                            const batch_face_choices *chosen, size_t row) {
    wide zero = wide_all(0), separation = wide_load_floats(chosen->separation + row);
    wide_vec none = {zero, zero};

    // This part repeats read_face_and_vertex().
    wide_vec first = wide_load(chosen->start + row), second = wide_load(chosen->end + row);
    wide_vec start = wide_vec_if_above(owner->flip, zero, first, second);
    wide_vec end = wide_vec_if_above(owner->flip, zero, second, first);
    wide_vec edge = wide_to_world(owner, wide_sub(end, start));
    wide_vec vertex = none;
    if (!circle) {
        vertex = wide_to_world(other, wide_load(chosen->vertex + row));
    }
    wide_vec to_vertex =
        wide_add(wide_sub(vertex, wide_to_world(owner, start)), wide_sub(other->at, owner->at));

    // This part repeats measure_core_distance().
    wide twice = 2 * wide_dot(edge, edge), along = wide_dot(to_vertex, edge);
    wide fraction = wide_min(along + wide_abs(along), twice) / twice;
    wide_vec direction =
        wide_vec_if_above(separation, zero, wide_sub(to_vertex, wide_scale(edge, fraction)),
                          (wide_vec){edge.y, -edge.x});
    wide length = wide_sqrt(wide_dot(direction, direction));
    wide_vec outward = {direction.x / length, direction.y / length};
    wide distance = wide_if_above(separation, zero, length, wide_dot(to_vertex, outward));

    // This part repeats measure_face_contact().
    wide extent = owner->extent + other->extent;
    wide radius = owner->radius + other->radius, sizes = 2 * extent + radius;
    wide depth = radius - distance, rounding = wide_rounding(owner->at, other->at, sizes);
    wide_vec midway = wide_scale(outward, (owner->radius - other->radius - distance) / 2);
    double signs[WIDE_COUNT];
    for (size_t i = 0; i < WIDE_COUNT; i++) {
        signs[i] = owner_signs[chosen->owners[row + i] % 2];
    }
    wide_contact contact = {.normal = wide_scale(outward, wide_of(signs)),
                            .first =
                                wide_add(other->at, circle ? midway : wide_add(vertex, midway)),
                            .second = none,
                            .push = depth + rounding};

    wide apart = wide_all(AB_BATCH_APART);
    depth = wide_if_above(depth, AB_TOUCH_BOUND(rounding, sizes), depth,
                          undecided_unless_above(-rounding, depth, apart));
    // A face or a normal along an axis is left to a single call.
    depth = undecided_unless_above(
        wide_min(wide_abs(edge.x * edge.y), wide_abs(midway.x * midway.y)), zero, depth);
    // These two lines mirror classify_separation().
    depth = undecided_unless_above(wide_abs(separation), wide_load_floats(relative->error + row),
                                   depth);
    depth = wide_if_above(separation, wide_load_floats(relative->limit + row), apart, depth);
    // A pair that is too small for floats is left to a single call.
    contact.depth = undecided_unless_above(extent, wide_all(AB_LANE_SMALLEST), depth);
    return contact;
}

// `count` is a multiple of WIDE_COUNT, and at most AB_PASS_ROWS.
LANES_INLINE void collide_circle_face_rows(const ab_batch *batch, const uint16_t *rows,
                                           size_t count, ab_batch_results *results) {
    wide_posed owners[AB_PASS_ROWS / WIDE_COUNT], circles[AB_PASS_ROWS / WIDE_COUNT];
    batch_relative_poses relative;
    batch_face_choices chosen;
    for (size_t row = 0; row < count; row += WIDE_COUNT) {
        wide_sides own = sides_in_rows(batch, rows + row, 0),
                   others = sides_in_rows(batch, rows + row, 1);
        wide_posed *owner = &owners[row / WIDE_COUNT], *circle = &circles[row / WIDE_COUNT];
        *owner = gather_posed(&own);
        circle->at = gather_at(&others);
        circle->radius = gather_radius(&others);
        circle->extent = wide_all(0);
        store_relative_origin(owner, wide_sub(circle->at, owner->at), owner->extent,
                              owner->radius + circle->radius, &relative, row);
    }
    for (size_t row = 0; row < count; row++) {
        prefetch_vertices(batch->sides[rows[row + AB_PASS_ROWS]].shape);
        const abut_shape *owner = batch->sides[rows[row]].shape;
        lane_vec center = {lanes_all(relative.x[row]), lanes_all(relative.y[row])};
        uint32_t best =
            best_faces_for_point(owner, center, relative.error[row], &chosen.separation[row]);
        if (AB_RARELY(!is_one_bit(best)) && chosen.separation[row] <= relative.limit[row]) {
            chosen.separation[row] = 0;
        }
        store_chosen_face(&chosen, row, owner, first_lane(best));
    }
    memcpy(chosen.owners, rows, sizeof chosen.owners);
    for (size_t row = 0; row < count; row += WIDE_COUNT) {
        wide_contact contact = wide_face_contact(
            &owners[row / WIDE_COUNT], &circles[row / WIDE_COUNT], true, &relative, &chosen, row);
        write_contact_rows(results, rows + row, &contact);
    }
}

// The first pass for two shapes with faces.
LANES_INLINE void store_relative_pose(const wide_posed *a, const wide_posed *b,
                                      batch_relative_poses *relative, size_t row) {
    wide_vec between = wide_sub(b->at, a->at);
    wide_vec back = wide_to_local(b, (wide_vec){-between.x, -between.y});
    wide along = wide_dot(a->turn, b->turn), across = a->turn.x * b->turn.y - a->turn.y * b->turn.x;
    store_relative_origin(a, between, a->extent + b->extent, a->radius + b->radius, relative, row);
    wide_store_floats(relative->back_x + row, back.x);
    wide_store_floats(relative->back_y + row, back.y);
    wide_store_floats(relative->basis[0] + row, along * (a->flip * b->flip));
    wide_store_floats(relative->basis[1] + row, across * b->flip);
    wide_store_floats(relative->basis[2] + row, -across * a->flip);
    wide_store_floats(relative->basis[3] + row, along);
}

LANES_INLINE relative_basis relative_basis_in_row(const batch_relative_poses *relative,
                                                  size_t row) {
    return (relative_basis){
        {lanes_all(relative->basis[0][row]), lanes_all(relative->basis[1][row])},
        {lanes_all(relative->basis[2][row]), lanes_all(relative->basis[3][row])},
        {{lanes_all(relative->x[row]), lanes_all(relative->y[row])},
         {lanes_all(relative->back_x[row]), lanes_all(relative->back_y[row])}}};
}

// `count` is a multiple of WIDE_COUNT, and at most AB_PASS_ROWS. The second pass is two loops: one
// finds the best faces, and one the deepest vertices.
LANES_INLINE void collide_face_rows(const ab_batch *batch, const uint16_t *rows, size_t count,
                                    ab_batch_results *results) {
    batch_relative_poses relative;
    batch_face_choices chosen;
    face_table tables[AB_PASS_ROWS];
    uint32_t bests[AB_PASS_ROWS];
    for (size_t row = 0; row < count; row += WIDE_COUNT) {
        wide_sides sides_a = sides_in_rows(batch, rows + row, 0),
                   sides_b = sides_in_rows(batch, rows + row, 1);
        wide_posed a = gather_posed(&sides_a), b = gather_posed(&sides_b);
        store_relative_pose(&a, &b, &relative, row);
    }
    for (size_t row = 0; row < count; row++) {
        const ab_pair_side *own = &batch->sides[rows[row]];
        const ab_pair_side *ahead = &batch->sides[rows[row + AB_PASS_ROWS]];
        relative_pose pair = {.a = own[0].shape, .b = own[1].shape};
        relative_basis basis = relative_basis_in_row(&relative, row);
        prefetch_vertices(ahead[0].shape);
        face_tests of_a = test_faces_of_a(&pair, &basis), of_b = test_faces_of_b(&pair, &basis);
        prefetch_vertices(ahead[1].shape);
        fill_face_table(&tables[row], &of_a, &of_b);
        bests[row] =
            best_faces_of_pair(&pair, &of_a, &of_b, relative.error[row], &chosen.separation[row]);
    }
    for (size_t row = 0; row < count; row++) {
        uint32_t face = first_face_lane(bests[row]), owner = rows[row] + face / LANE_COUNT;
        const abut_shape *other = batch->sides[owner ^ 1].shape;
        uint32_t deepest = deepest_vertices(&tables[row], face, other, relative.error[row]);
        if (AB_RARELY((int)!is_one_bit(bests[row]) | !is_one_bit(deepest)) &&
            chosen.separation[row] <= relative.limit[row]) {
            chosen.separation[row] = 0;
        }
        store_chosen_face(&chosen, row, batch->sides[owner].shape, face % LANE_COUNT);
        chosen.vertex[row] = other->vertices[first_lane(deepest)];
        chosen.owners[row] = (uint16_t)owner;
    }
    for (size_t row = 0; row < count; row += WIDE_COUNT) {
        wide_sides owners = sides_in_rows(batch, chosen.owners + row, 0);
        wide_sides others = sides_in_rows(batch, chosen.owners + row, 1);
        wide_posed owner = gather_posed(&owners), other = gather_posed(&others);
        wide_contact contact = wide_face_contact(&owner, &other, false, &relative, &chosen, row);
        write_contact_rows(results, rows + row, &contact);
    }
}

static LANES_FUNCTION void collide_route_kernel(const ab_batch *batch, const ab_route_rows *list,
                                                ab_batch_results *results) {
    ab_route route = list->route;
    size_t count = (list->count + WIDE_COUNT - 1) / WIDE_COUNT * WIDE_COUNT;
    if (route == ROUTE_CIRCLES) {
        collide_circle_rows(batch, list->rows, count, results);
        return;
    }
    if (route == ROUTE_BOXES) {
        collide_box_rows(batch, list->rows, count, results);
        return;
    }
    for (size_t first = 0; first < count; first += AB_PASS_ROWS) {
        size_t rows = count - first < AB_PASS_ROWS ? count - first : AB_PASS_ROWS;
        if (route == ROUTE_CIRCLE_FACES) {
            collide_circle_face_rows(batch, list->rows + first, rows, results);
        } else {
            collide_face_rows(batch, list->rows + first, rows, results);
        }
    }
}
