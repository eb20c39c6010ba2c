// The contacts of a batch, with one pair to each lane of doubles. Part of kernels_body.h.
//
// Each pass does one thing to many pairs, so that no branch hangs on a pair's outcome. The sums are
// those of look() and finish_contact(), in the same order, so a batch gives the bits of single
// calls. Whatever lies along an axis is left to finish_contact() itself.
#ifndef ABUT_NARROW_KERNELS_BATCH_H
#define ABUT_NARROW_KERNELS_BATCH_H

#include "base/lanes_wide.h"
#include "narrow/kernels_feature.h"

// A row for each pair. Its owner is the shape whose face is chosen.
typedef struct table {
    abut_vec owner_at[AB_BATCH], owner_turn[AB_BATCH], other_at[AB_BATCH], other_turn[AB_BATCH];
    abut_vec flips[AB_BATCH], radii[AB_BATCH]; // The owner's and the other's. A mirror flips by -1.
    abut_vec extent_sign[AB_BATCH];            // The sum of the extents, and feature::sign.
    abut_vec start[AB_BATCH], end[AB_BATCH], vertex[AB_BATCH];
    float separation[AB_BATCH]; // Above zero if the cores are apart.
    uint8_t pairs[AB_BATCH], faces[AB_BATCH], vertices[AB_BATCH];
    uint32_t count;
} table;

// A bit for each row.
typedef struct outcomes {
    ab_picks hit, unsure, on_axis;
} outcomes;

LANES_INLINE void note_sides(table *rows, uint32_t row, const sides *two) {
    static const abut_vec flips[] = {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    rows->owner_at[row] = two->owner_pose->at;
    rows->owner_turn[row] = two->owner_pose->turn;
    rows->other_at[row] = two->other_pose->at;
    rows->other_turn[row] = two->other_pose->turn;
    rows->flips[row] = flips[two->owner_pose->mirror + 2 * two->other_pose->mirror];
    rows->radii[row] = vec(two->owner->radius, two->other->radius);
    rows->extent_sign[row] = vec(two->owner->extent + two->other->extent, two->sign);
}

LANES_INLINE void note_face(table *rows, uint32_t row, const abut_shape *owner, uint32_t from) {
    rows->start[row] = owner->vertices[from];
    rows->end[row] = owner->vertices[next_vertex(owner, from)];
}

// Ends the table after `count` rows, and fills the last register with a harmless pair.
LANES_INLINE void pad(table *rows, uint32_t count) {
    static const abut_pose here = {.mirror = false};
    rows->count = count;
    for (uint32_t row = count; row % WIDE != 0; row++) {
        note_sides(rows, row, &(sides){&ab_origin, &ab_origin, &here, &here, 1});
        rows->start[row] = rows->vertex[row] = vec(0, 0);
        rows->separation[row] = 0;
        rows->end[row] = vec(1, 1);
    }
}

typedef struct wide_frame {
    wide_vec x, y;
} wide_frame;

LANES_INLINE wide_frame wide_frame_of(const abut_vec *turns, wide flip) {
    wide_vec turn = wide_load(turns);
    turn.x = wide_if_above(wide_dot(turn, turn), wide_all(0), turn.x, wide_all(1));
    return (wide_frame){wide_scale(turn, flip), {-turn.y, turn.x}};
}

LANES_INLINE wide_vec wide_apply(const wide_frame *frame, wide_vec v) {
    return wide_add(wide_scale(frame->x, v.x), wide_scale(frame->y, v.y));
}

LANES_INLINE wide_vec wide_either(wide a, wide b, wide_vec yes, wide_vec no) {
    return (wide_vec){wide_if_above(a, b, yes.x, no.x), wide_if_above(a, b, yes.y, no.y)};
}

// Each point in its owner's frame, and the levels that judge() takes.
typedef struct sightings {
    float x[AB_BATCH], y[AB_BATCH], error[AB_BATCH], limit[AB_BATCH];
} sightings;

// Returns a bit for each row that is too small for floats.
LANES_INLINE ab_picks sight_points(const table *rows, sightings *seen) {
    ab_picks fit = 0;
    for (uint32_t row = 0; row < rows->count; row += WIDE) {
        wide_vec between =
            wide_sub(wide_load(rows->other_at + row), wide_load(rows->owner_at + row));
        wide_frame frame = wide_frame_of(rows->owner_turn + row, wide_load(rows->flips + row).x);
        wide_vec radii = wide_load(rows->radii + row);
        wide extent = wide_load(rows->extent_sign + row).x, radius = radii.x + radii.y;
        wide error = AB_LANE_ERROR * (extent + wide_abs(between.x) + wide_abs(between.y) + radius);
        wide_store_floats(seen->x + row, wide_dot(frame.x, between));
        wide_store_floats(seen->y + row, wide_dot(frame.y, between));
        wide_store_floats(seen->error + row, error);
        wide_store_floats(seen->limit + row, radius + error);
        fit |= (ab_picks)wide_above(extent, wide_all(AB_LANE_SMALLEST)) << row;
    }
    return ~fit;
}

// Returns the rows whose choice is sure, and those that are unsure, as `hit` and `unsure`.
LANES_INLINE outcomes choose_for_points(const ab_pair *pairs, ab_picks picks, table *rows,
                                        ab_fetch_queue *ahead) {
    const abut_shape *owners[AB_BATCH];
    uint32_t count = 0;
    for (; picks; picks &= picks - 1) {
        uint32_t row = count++;
        const ab_pair *pair = &pairs[first_pick(picks)];
        fetch_some(ahead, 3);
        uint32_t side = pair->a->count == 1;
        sides two = sides_of(side, pair->a, pair->pose_a, pair->b, pair->pose_b);
        note_sides(rows, row, &two);
        rows->vertex[row] = two.other->core.min;
        rows->pairs[row] = (uint8_t)first_pick(picks);
        rows->faces[row] = (uint8_t)(side * LANE_COUNT);
        rows->vertices[row] = 0;
        owners[row] = two.owner;
    }
    pad(rows, count);
    sightings seen;
    ab_picks tiny = sight_points(rows, &seen);
    uint32_t bests[AB_BATCH];
    for (uint32_t row = 0; row < count; row++) {
        fetch_some(ahead, 2);
        lane_vec point = {lanes_all(seen.x[row]), lanes_all(seen.y[row])};
        bests[row] = highest_faces(owners[row], point, seen.error[row], &rows->separation[row]);
    }
    ab_picks unique = 0, clear = 0, apart = 0;
    for (uint32_t row = count; row-- > 0;) {
        fetch_some(ahead, 1);
        uint32_t face = first_lane(bests[row]);
        note_face(rows, row, owners[row], face);
        rows->faces[row] |= (uint8_t)face;
        unique = 2 * unique + is_one_bit(bests[row]);
    }
    // As judge() does.
    for (uint32_t row = 0; row < count; row += WIDE) {
        wide separation = wide_load_floats(rows->separation + row);
        clear |= (ab_picks)wide_above(wide_abs(separation), wide_load_floats(seen.error + row))
                 << row;
        apart |= (ab_picks)wide_above(separation, wide_load_floats(seen.limit + row)) << row;
    }
    ab_picks sure = unique & clear & ~apart;
    return (outcomes){.hit = sure & ~tiny, .unsure = ~(sure | apart) | tiny};
}

// Returns the pairs whose choice is sure.
static AB_NOINLINE LANES_FUNCTION ab_picks choose_for_faces(const ab_pair *pairs, ab_picks picks,
                                                            choice *restrict choices,
                                                            ab_picks *unsure,
                                                            ab_fetch_queue *ahead) {
    faces of_a[AB_BATCH], of_b[AB_BATCH];
    float errors[AB_BATCH], limits[AB_BATCH];
    ab_picks near = 0, sure = 0;
    for (; picks; picks &= picks - 1) {
        uint32_t i = first_pick(picks);
        fetch_some(ahead, 8);
        view pair;
        if (!look(&pair, pairs[i].a, pairs[i].pose_a, pairs[i].b, pairs[i].pose_b)) {
            *unsure |= pick(i);
            continue;
        }
        relative_turn turn = turn_between(&pair);
        of_a[i] = faces_of_a(&pair, &turn);
        of_b[i] = faces_of_b(&pair, &turn);
        errors[i] = (float)pair.error;
        limits[i] = (float)(pair.a->radius + pair.b->radius + pair.error);
        near |= (ab_picks)!any_beyond(&of_a[i], &of_b[i], limits[i]) << i;
    }
    for (; near; near &= near - 1) {
        uint32_t i = first_pick(near);
        fetch_some(ahead, 4);
        view pair = {.a = pairs[i].a, .b = pairs[i].b, .error = errors[i]};
        choices[i] = choose_face(&pair, &of_a[i], &of_b[i], limits[i]);
        sure |= (ab_picks)names_feature(choices[i].found) << i;
        *unsure |= (ab_picks)(choices[i].found == FOUND_UNSURE) << i;
    }
    return sure;
}

LANES_INLINE void note_choices(const ab_pair *pairs, ab_picks sure, const choice *choices,
                               table *rows, ab_fetch_queue *ahead) {
    uint32_t count = 0;
    for (; sure; sure &= sure - 1) {
        uint32_t row = count++;
        const ab_pair *pair = &pairs[first_pick(sure)];
        fetch_some(ahead, 3);
        const choice *chosen = &choices[first_pick(sure)];
        sides two =
            sides_of(chosen->face / LANE_COUNT, pair->a, pair->pose_a, pair->b, pair->pose_b);
        note_sides(rows, row, &two);
        note_face(rows, row, two.owner, chosen->face % LANE_COUNT);
        rows->vertex[row] = two.other->vertices[chosen->vertex];
        rows->separation[row] = (float)(chosen->found == FOUND_NEAR);
        rows->pairs[row] = (uint8_t)first_pick(sure);
        rows->faces[row] = (uint8_t)chosen->face;
        rows->vertices[row] = (uint8_t)chosen->vertex;
    }
    pad(rows, count);
}

// What one register's rows carry from their features to their contacts.
typedef struct wide_feature {
    wide_vec vertex, to_vertex;
    wide_vec way; // Out of the owner, of any length.
} wide_feature;

// Returns a bit for each face that lies along no axis.
LANES_INLINE ab_picks wide_feature_of(const table *rows, uint32_t row, wide_feature *f) {
    wide zero = wide_all(0);
    wide_vec flips = wide_load(rows->flips + row);
    wide_frame owner = wide_frame_of(rows->owner_turn + row, flips.x);
    wide_frame other = wide_frame_of(rows->other_turn + row, flips.y);
    wide_vec first = wide_load(rows->start + row), second = wide_load(rows->end + row);
    wide_vec start = wide_either(flips.x, zero, first, second);
    wide_vec edge = wide_apply(&owner, wide_sub(wide_either(flips.x, zero, second, first), start));
    f->vertex = wide_apply(&other, wide_load(rows->vertex + row));
    f->to_vertex =
        wide_add(wide_sub(f->vertex, wide_apply(&owner, start)),
                 wide_sub(wide_load(rows->other_at + row), wide_load(rows->owner_at + row)));
    wide twice = 2 * wide_dot(edge, edge), along = wide_dot(f->to_vertex, edge);
    wide share = wide_min(along + wide_abs(along), twice) / twice;
    f->way =
        wide_either(wide_load_floats(rows->separation + row), zero,
                    wide_sub(f->to_vertex, wide_scale(edge, share)), (wide_vec){edge.y, -edge.x});
    return wide_above(wide_abs(edge.x * edge.y), zero);
}

typedef struct results {
    abut_vec normal[AB_BATCH], point[AB_BATCH];
    abut_vec depth_push[AB_BATCH]; // The depth, and the length of the push.
} results;

LANES_INLINE outcomes measure(const table *rows, results *made, ab_fetch_queue *ahead) {
    wide_feature features[AB_BATCH / WIDE];
    ab_picks oblique = 0, slanted = 0, hit = 0, apart = 0;
    for (uint32_t row = 0; row < rows->count; row += WIDE) {
        fetch_some(ahead, 5);
        oblique |= wide_feature_of(rows, row, &features[row / WIDE]) << row;
    }
    for (uint32_t row = 0; row < rows->count; row += WIDE) {
        fetch_some(ahead, 5);
        const wide_feature *f = &features[row / WIDE];
        wide_vec radii = wide_load(rows->radii + row), at = wide_load(rows->other_at + row);
        wide_vec extent_sign = wide_load(rows->extent_sign + row);
        wide length = wide_sqrt(wide_dot(f->way, f->way)), radius = radii.x + radii.y;
        wide_vec outward = {f->way.x / length, f->way.y / length};
        wide distance = wide_if_above(wide_load_floats(rows->separation + row), wide_all(0), length,
                                      wide_dot(f->to_vertex, outward));
        wide magnitude = wide_max(wide_largest(wide_load(rows->owner_at + row)), wide_largest(at));
        wide depth = radius - distance;
        wide sizes = 2 * extent_sign.x + radius, rounding = AB_ROUNDING_ERROR(magnitude, sizes);
        wide_vec point =
            wide_add(f->vertex, wide_scale(outward, (radii.x - radii.y - distance) / 2));
        wide_store(made->normal + row, wide_scale(outward, extent_sign.y));
        wide_store(made->point + row, wide_add(at, point));
        wide_store(made->depth_push + row, (wide_vec){depth, depth + rounding});
        slanted |= (ab_picks)wide_above(wide_abs(outward.x * outward.y), wide_all(0)) << row;
        hit |= (ab_picks)wide_above(depth, AB_TOUCH_BOUND(rounding, sizes)) << row;
        apart |= (ab_picks)wide_above(-rounding, depth) << row;
    }
    return (outcomes){hit, ~(hit | apart), ~(oblique & slanted)};
}

// Writes the contacts of the rows that are `chosen.hit`, and returns the bits of their pairs.
static LANES_FUNCTION ab_picks finish_rows(const ab_pair *pairs, const table *rows, outcomes chosen,
                                           abut_contact *out, ab_picks *unsure,
                                           ab_fetch_queue *ahead) {
    results made;
    outcomes ends = measure(rows, &made, ahead);
    ab_picks used = picks_below(rows->count), hits = 0;
    ab_picks measured = used & chosen.hit & ~ends.on_axis;
    ab_picks doubts = (used & chosen.unsure) | (measured & ends.unsure);
    for (ab_picks left = measured & ends.hit; left; left &= left - 1) {
        uint32_t row = first_pick(left);
        set_contact(&out[rows->pairs[row]], true, made.normal[row], made.depth_push[row].x,
                    made.depth_push[row].y, made.point[row]);
        hits |= pick(rows->pairs[row]);
    }
    for (ab_picks left = used & chosen.hit & ends.on_axis; left; left &= left - 1) {
        uint32_t row = first_pick(left);
        uint32_t i = rows->pairs[row];
        finding found = rows->separation[row] > 0 ? FOUND_NEAR : FOUND_INSIDE;
        found = finish_contact((choice){found, rows->faces[row], rows->vertices[row]}, pairs[i].a,
                               pairs[i].pose_a, pairs[i].b, pairs[i].pose_b, &out[i]);
        hits |= (ab_picks)(found == FOUND_INSIDE) << i;
        doubts |= (ab_picks)(found == FOUND_UNSURE) << row;
    }
    for (; doubts; doubts &= doubts - 1) {
        *unsure |= pick(rows->pairs[first_pick(doubts)]);
    }
    return hits;
}

// `choices` is null for pairs with a point.
static AB_NOINLINE LANES_FUNCTION ab_picks collide_rows(const ab_pair *pairs, ab_picks picks,
                                                        const choice *choices, abut_contact *out,
                                                        ab_picks *unsure, ab_fetch_queue *ahead) {
    table rows;
    outcomes chosen = {.hit = UINT64_MAX};
    if (choices) {
        note_choices(pairs, picks, choices, &rows, ahead);
    } else {
        chosen = choose_for_points(pairs, picks, &rows, ahead);
    }
    return finish_rows(pairs, &rows, chosen, out, unsure, ahead);
}

// The faces and the table are both large, so they take turns on the stack.
static LANES_FUNCTION ab_picks collide_batch(const ab_pair *pairs, ab_picks picks, bool with_point,
                                             abut_contact *out, ab_picks *unsure,
                                             ab_fetch_queue *ahead) {
    if (with_point) {
        return collide_rows(pairs, picks, NULL, out, unsure, ahead);
    }
    choice choices[AB_BATCH];
    ab_picks sure = choose_for_faces(pairs, picks, choices, unsure, ahead);
    return collide_rows(pairs, sure, choices, out, unsure, ahead);
}

#endif
