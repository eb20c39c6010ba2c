// The contacts of a batch's pairs in which a shape has faces. Part of kernels_body.h.
//
// A few rows at a time go through three passes, each with short chains of work that the processor
// can overlap:
//   1. With a pair to each lane of doubles, find where each shape sees the other.
//   2. With a face to each lane of floats, choose a face and a vertex by separating axes.
//   3. With a pair to each lane again, measure the contact from those.
// The sums are those of a single call, in the same order. Whatever lies along an axis is left to a
// single call, where the push is exact.
#ifndef ABUT_NARROW_KERNELS_BATCH_POLYGONS_H
#define ABUT_NARROW_KERNELS_BATCH_POLYGONS_H

#include "narrow/kernels/batch_boxes.h"
#include "narrow/kernels/face_contact.h"

#include <string.h>

// A shape under its pose, in each lane.
typedef struct wide_posed {
    wide_vec at, turn;
    wide flip; // A mirror flips by -1.
    wide radius, extent;
} wide_posed;

LANES_INLINE wide_posed read_posed(const wide_sides *from) {
    wide_vec turn = read_turn(from);
    turn.x = wide_if_above(wide_dot(turn, turn), wide_all(0), turn.x, wide_all(1));
    return (wide_posed){read_at(from), turn, read_flip(from), read_radius(from), read_extent(from)};
}

// From a shape's own frame to the world's directions, and back.
LANES_INLINE wide_vec wide_apply(const wide_posed *shape, wide_vec v) {
    wide_vec x = wide_scale(shape->turn, shape->flip), y = {-shape->turn.y, shape->turn.x};
    return wide_add(wide_scale(x, v.x), wide_scale(y, v.y));
}

LANES_INLINE wide_vec wide_unapply(const wide_posed *shape, wide_vec v) {
    return (wide_vec){wide_dot(shape->turn, v) * shape->flip,
                      shape->turn.x * v.y - shape->turn.y * v.x};
}

LANES_INLINE wide_vec wide_either(wide a, wide b, wide_vec yes, wide_vec no) {
    return (wide_vec){wide_if_above(a, b, yes.x, no.x), wide_if_above(a, b, yes.y, no.y)};
}

// What the first pass finds, as look() and turn_between() do.
typedef struct sightings {
    float error[AB_PASS_ROWS], limit[AB_PASS_ROWS];   // As judge() takes them.
    float x[AB_PASS_ROWS], y[AB_PASS_ROWS];           // The second shape, as the first sees it.
    float back_x[AB_PASS_ROWS], back_y[AB_PASS_ROWS]; // The first, as the second does.
    float turn[4][AB_PASS_ROWS];
} sightings;

// What the second pass chooses: a face of one shape, its owner, and a vertex of the other.
typedef struct choices {
    abut_vec start[AB_PASS_ROWS], end[AB_PASS_ROWS], vertex[AB_PASS_ROWS];
    float separation[AB_PASS_ROWS]; // Of the cores. Zero if the choice is a close call.
    uint16_t owners[AB_PASS_ROWS];
} choices;

LANES_INLINE void sight(const wide_posed *first, wide_vec between, wide extent, wide radius,
                        sightings *seen, size_t row) {
    wide error = AB_LANE_ERROR * (extent + wide_abs(between.x) + wide_abs(between.y) + radius);
    wide_vec origin = wide_unapply(first, between);
    wide_store_floats(seen->x + row, origin.x);
    wide_store_floats(seen->y + row, origin.y);
    wide_store_floats(seen->error + row, error);
    wide_store_floats(seen->limit + row, radius + error);
}

LANES_INLINE void note_face(choices *chosen, size_t row, const abut_shape *owner, uint32_t face) {
    chosen->start[row] = owner->vertices[face];
    chosen->end[row] = owner->vertices[next_vertex(owner, face)];
}

// The third pass. `other` needs no turn if it is a circle, whose vertex is its origin.
LANES_INLINE wide_contact measure(const wide_posed *owner, const wide_posed *other, bool circle,
                                  const sightings *seen, const choices *chosen, size_t row) {
    wide zero = wide_all(0), separation = wide_load_floats(chosen->separation + row);
    wide_vec none = {zero, zero};

    // As feature_of().
    wide_vec first = wide_load(chosen->start + row), second = wide_load(chosen->end + row);
    wide_vec start = wide_either(owner->flip, zero, first, second);
    wide_vec end = wide_either(owner->flip, zero, second, first);
    wide_vec edge = wide_apply(owner, wide_sub(end, start));
    wide_vec vertex = none;
    if (!circle) {
        vertex = wide_apply(other, wide_load(chosen->vertex + row));
    }
    wide_vec to_vertex =
        wide_add(wide_sub(vertex, wide_apply(owner, start)), wide_sub(other->at, owner->at));

    // As feature_distance().
    wide twice = 2 * wide_dot(edge, edge), along = wide_dot(to_vertex, edge);
    wide share = wide_min(along + wide_abs(along), twice) / twice;
    wide_vec way = wide_either(separation, zero, wide_sub(to_vertex, wide_scale(edge, share)),
                               (wide_vec){edge.y, -edge.x});
    wide length = wide_sqrt(wide_dot(way, way));
    wide_vec outward = {way.x / length, way.y / length};
    wide distance = wide_if_above(separation, zero, length, wide_dot(to_vertex, outward));

    // As measure_touch().
    wide extent = owner->extent + other->extent;
    wide radius = owner->radius + other->radius, sizes = 2 * extent + radius;
    wide depth = radius - distance, rounding = wide_rounding(owner->at, other->at, sizes);
    wide_vec midway = wide_scale(outward, (owner->radius - other->radius - distance) / 2);
    double signs[WIDE];
    for (size_t i = 0; i < WIDE; i++) {
        signs[i] = side_signs[chosen->owners[row + i] % 2];
    }
    wide_contact met = {.normal = wide_scale(outward, wide_of(signs)),
                        .first = wide_add(other->at, circle ? midway : wide_add(vertex, midway)),
                        .second = none,
                        .push = depth + rounding};

    wide apart = wide_all(AB_BATCH_APART);
    depth = wide_if_above(depth, AB_TOUCH_BOUND(rounding, sizes), depth,
                          sure_if_above(-rounding, depth, apart));
    depth = sure_if_above(wide_min(wide_abs(edge.x * edge.y), wide_abs(midway.x * midway.y)), zero,
                          depth);
    // As judge().
    depth = sure_if_above(wide_abs(separation), wide_load_floats(seen->error + row), depth);
    depth = wide_if_above(separation, wide_load_floats(seen->limit + row), apart, depth);
    met.depth = sure_if_above(extent, wide_all(AB_LANE_SMALLEST), depth);
    return met;
}

// `count` is a multiple of WIDE, here and in collide_faces().
LANES_INLINE void collide_circle_faces(const ab_batch *batch, const uint16_t *rows, size_t count,
                                       ab_batch_results *results) {
    wide_posed owners[AB_PASS_ROWS / WIDE], circles[AB_PASS_ROWS / WIDE];
    sightings seen;
    choices chosen;
    for (size_t row = 0; row < count; row += WIDE) {
        wide_sides own = sides_in(batch, rows + row, 0), others = sides_in(batch, rows + row, 1);
        wide_posed *owner = &owners[row / WIDE], *circle = &circles[row / WIDE];
        *owner = read_posed(&own);
        circle->at = read_at(&others);
        circle->radius = read_radius(&others);
        circle->extent = wide_all(0);
        sight(owner, wide_sub(circle->at, owner->at), owner->extent, owner->radius + circle->radius,
              &seen, row);
    }
    for (size_t row = 0; row < count; row++) {
        prefetch_corners(batch->sides[rows[row + AB_PASS_ROWS]].shape);
        const abut_shape *owner = batch->sides[rows[row]].shape;
        lane_vec center = {lanes_all(seen.x[row]), lanes_all(seen.y[row])};
        uint32_t best = highest_faces(owner, center, seen.error[row], &chosen.separation[row]);
        if (AB_RARELY(!is_one_bit(best)) && chosen.separation[row] <= seen.limit[row]) {
            chosen.separation[row] = 0;
        }
        note_face(&chosen, row, owner, first_lane(best));
    }
    memcpy(chosen.owners, rows, sizeof chosen.owners);
    for (size_t row = 0; row < count; row += WIDE) {
        wide_contact met =
            measure(&owners[row / WIDE], &circles[row / WIDE], true, &seen, &chosen, row);
        write_rows(results, rows + row, &met);
    }
}

LANES_INLINE void sight_both(const wide_posed *a, const wide_posed *b, sightings *seen,
                             size_t row) {
    wide_vec between = wide_sub(b->at, a->at);
    wide_vec back = wide_unapply(b, (wide_vec){-between.x, -between.y});
    wide along = wide_dot(a->turn, b->turn), across = a->turn.x * b->turn.y - a->turn.y * b->turn.x;
    sight(a, between, a->extent + b->extent, a->radius + b->radius, seen, row);
    wide_store_floats(seen->back_x + row, back.x);
    wide_store_floats(seen->back_y + row, back.y);
    wide_store_floats(seen->turn[0] + row, along * (a->flip * b->flip));
    wide_store_floats(seen->turn[1] + row, across * b->flip);
    wide_store_floats(seen->turn[2] + row, -across * a->flip);
    wide_store_floats(seen->turn[3] + row, along);
}

LANES_INLINE relative_turn turn_in_row(const sightings *seen, size_t row) {
    return (relative_turn){{lanes_all(seen->turn[0][row]), lanes_all(seen->turn[1][row])},
                           {lanes_all(seen->turn[2][row]), lanes_all(seen->turn[3][row])},
                           {{lanes_all(seen->x[row]), lanes_all(seen->y[row])},
                            {lanes_all(seen->back_x[row]), lanes_all(seen->back_y[row])}}};
}

LANES_INLINE void collide_faces(const ab_batch *batch, const uint16_t *rows, size_t count,
                                ab_batch_results *results) {
    sightings seen;
    choices chosen;
    face_table tables[AB_PASS_ROWS];
    uint32_t bests[AB_PASS_ROWS];
    for (size_t row = 0; row < count; row += WIDE) {
        wide_sides sides_a = sides_in(batch, rows + row, 0),
                   sides_b = sides_in(batch, rows + row, 1);
        wide_posed a = read_posed(&sides_a), b = read_posed(&sides_b);
        sight_both(&a, &b, &seen, row);
    }
    for (size_t row = 0; row < count; row++) {
        const ab_pair_side *own = &batch->sides[rows[row]];
        const ab_pair_side *ahead = &batch->sides[rows[row + AB_PASS_ROWS]];
        view pair = {.a = own[0].shape, .b = own[1].shape};
        relative_turn turn = turn_in_row(&seen, row);
        prefetch_corners(ahead[0].shape);
        faces of_a = faces_of_a(&pair, &turn), of_b = faces_of_b(&pair, &turn);
        prefetch_corners(ahead[1].shape);
        fill_face_table(&tables[row], &of_a, &of_b);
        bests[row] = best_faces(&pair, &of_a, &of_b, seen.error[row], &chosen.separation[row]);
    }
    for (size_t row = 0; row < count; row++) {
        uint32_t face = first_face(bests[row]), owner = rows[row] + face / LANE_COUNT;
        const abut_shape *other = batch->sides[owner ^ 1].shape;
        uint32_t deepest = deepest_vertices(&tables[row], face, other, seen.error[row]);
        if (AB_RARELY((int)!is_one_bit(bests[row]) | !is_one_bit(deepest)) &&
            chosen.separation[row] <= seen.limit[row]) {
            chosen.separation[row] = 0;
        }
        note_face(&chosen, row, batch->sides[owner].shape, face % LANE_COUNT);
        chosen.vertex[row] = other->vertices[first_lane(deepest)];
        chosen.owners[row] = (uint16_t)owner;
    }
    for (size_t row = 0; row < count; row += WIDE) {
        wide_sides owners = sides_in(batch, chosen.owners + row, 0);
        wide_sides others = sides_in(batch, chosen.owners + row, 1);
        wide_posed owner = read_posed(&owners), other = read_posed(&others);
        wide_contact met = measure(&owner, &other, false, &seen, &chosen, row);
        write_rows(results, rows + row, &met);
    }
}

static LANES_FUNCTION void collide_route(const ab_batch *batch, const ab_route_rows *list,
                                         ab_batch_results *results) {
    ab_route route = list->route;
    size_t count = (list->count + WIDE - 1) / WIDE * WIDE;
    if (route == ROUTE_CIRCLES) {
        collide_circles(batch, list->rows, count, results);
        return;
    }
    if (route == ROUTE_BOXES) {
        collide_aligned(batch, list->rows, count, results);
        return;
    }
    for (size_t first = 0; first < count; first += AB_PASS_ROWS) {
        size_t rows = count - first < AB_PASS_ROWS ? count - first : AB_PASS_ROWS;
        if (route == ROUTE_CIRCLE_FACES) {
            collide_circle_faces(batch, list->rows + first, rows, results);
        } else {
            collide_faces(batch, list->rows + first, rows, results);
        }
    }
}

#endif
