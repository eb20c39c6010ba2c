// The contacts and events that a step should give, worked out by brute force and compared with the
// world's.
#include "model.h"

// Shapes in these scenes either touch, to within rounding, or are far more than this apart.
#define FLUSH 1e-9

// Set in an expected contact's `reserved` if a point or a segment only touched the other shape
// during its sweep. The time of such a contact depends on the tolerance, so it is compared loosely.
enum { GRAZED = 1 };

typedef enum tile_meeting { NOT_MET, SWEPT, TOUCHED, OVERLAPPED } tile_meeting;

static abut_pose start_pose(const model_body *body) {
    return body->desc.fast ? body->start : body->desc.pose;
}

static bool has_turned(const model_body *body) {
    abut_vec from = abut_pose_apply((abut_pose){.turn = start_pose(body).turn}, V(1, 0));
    abut_vec to = abut_pose_apply((abut_pose){.turn = body->desc.pose.turn}, V(1, 0));
    return from.x != to.x || from.y != to.y;
}

static abut_vec displacement_of(const model_body *body) {
    abut_vec from = start_pose(body).at, to = body->desc.pose.at;
    return V(to.x - from.x, to.y - from.y);
}

static bool has_appeared(const model_body *body) { return body->desc.fast && body->appeared; }

static bool same_pair(const abut_body_contact *x, const abut_body_contact *y) {
    return x->a == y->a && x->b == y->b && x->hitbox_a == y->hitbox_a && x->hitbox_b == y->hitbox_b;
}

static const abut_body_contact *find_pair(const model_contacts *in, const abut_body_contact *pair) {
    for (size_t i = 0; i < in->body_count; i++) {
        if (same_pair(&in->bodies[i], pair)) {
            return &in->bodies[i];
        }
    }
    return NULL;
}

static const abut_tile_contact *find_tiles(const model_contacts *in, abut_body body, uint8_t hitbox,
                                           uint32_t category) {
    for (const abut_tile_contact *next = in->tiles; next < in->tiles + in->tile_count; next++) {
        if (next->body == body && next->hitbox == hitbox && next->category == category) {
            return next;
        }
    }
    return NULL;
}

static bool is_fast_and_thin(const model_body *body, const abut_hitbox *hitbox) {
    return body->desc.fast && abut_shape_area(hitbox->shape) == 0 &&
           abut_shape_piece_count(hitbox->shape) == 1;
}

// When a point or a segment first touches the other shape.
static abut_hit first_touch(const model_body *thin, const abut_shape *shape, const model_body *body,
                            const abut_shape *other) {
    abut_piece piece = abut_shape_piece(shape, 0);
    abut_shape thick = abut_capsule(piece.vertices[0], piece.vertices[piece.count - 1], FLUSH);
    return abut_cast_turning(&thick, start_pose(thin), thin->desc.pose, other, start_pose(body),
                             body->desc.pose);
}

// Whether the two hitboxes that `out` names should have a contact. Fills in the rest of `out`.
static bool pair_meets(const model *m, const model_body *a, const model_body *b,
                       abut_body_contact *out) {
    const abut_hitbox *one = &a->hitboxes[out->hitbox_a], *other = &b->hitboxes[out->hitbox_b];
    if (one->off || other->off || one->faces_off || other->faces_off ||
        (category_of(one) & other->ignore) || (category_of(other) & one->ignore) ||
        (a->desc.is_static && b->desc.is_static)) {
        return false;
    }
    out->sensor = one->sensor || other->sensor;
    out->contact = abut_collide(one->shape, a->desc.pose, other->shape, b->desc.pose);
    bool thin_a = is_fast_and_thin(a, one), thin = thin_a || is_fast_and_thin(b, other);
    bool wants_touch = a->desc.touch || b->desc.touch;
    bool touches =
        !out->contact.hit && (wants_touch || thin) &&
        abut_distance(one->shape, a->desc.pose, other->shape, b->desc.pose).distance <= FLUSH;
    abut_vec delta_a = displacement_of(a), delta_b = displacement_of(b);
    if ((touches && wants_touch) ||
        (delta_a.x == delta_b.x && delta_a.y == delta_b.y && !has_turned(a) && !has_turned(b))) {
        return out->contact.hit || touches;
    }
    abut_hit hit = abut_cast_turning(one->shape, start_pose(a), a->desc.pose, other->shape,
                                     start_pose(b), b->desc.pose);
    if (thin && !out->contact.hit && !hit.hit) {
        hit = thin_a ? first_touch(a, one->shape, b, other->shape)
                     : first_touch(b, other->shape, a, one->shape);
        out->reserved = GRAZED;
    }
    bool is_new = !hit.inside || has_appeared(a) || has_appeared(b) || !find_pair(&m->last, out);
    out->t = hit.hit && is_new ? hit.t : 1;
    out->swept = hit.hit && is_new && !out->contact.hit && !touches;
    out->contact.normal = out->swept ? hit.normal : out->contact.normal;
    return out->contact.hit || out->swept || touches;
}

static void expect_pair(model *m, const model_body *a, const model_body *b) {
    for (size_t i = 0; i < a->desc.hitbox_count; i++) {
        for (size_t k = 0; k < b->desc.hitbox_count; k++) {
            abut_body_contact contact = {a->handle, b->handle, .t = 1, .hitbox_a = (uint8_t)i,
                                         .hitbox_b = (uint8_t)k};
            if (pair_meets(m, a, b, &contact)) {
                assert_true(m->now.body_count < MOST_CONTACTS);
                m->now.bodies[m->now.body_count++] = contact;
            }
        }
    }
}

// A point or a segment counts as in a tile that it only touches.
static bool counts_as_in(const abut_shape *shape, abut_pose pose, const abut_shape *tile,
                         abut_pose cell) {
    return (abut_shape_area(shape) == 0 ? abut_touch : abut_overlap)(shape, pose, tile, cell).hit;
}

static bool swept_area_touches(const model_body *body, const abut_shape *thin,
                               const abut_shape *tile, abut_pose cell) {
    abut_piece piece = abut_shape_piece(thin, 0);
    abut_vec corners[4], delta = displacement_of(body);
    abut_pose turned = {.turn = body->desc.pose.turn, .mirror = body->desc.pose.mirror};
    for (size_t i = 0; i < piece.count; i++) {
        abut_shape end = abut_hull(&piece.vertices[i], 1, NULL, NULL);
        abut_vec at = abut_shape_bounds(&end, turned).min;
        corners[2 * i] = at;
        corners[2 * i + 1] = V(at.x + delta.x, at.y + delta.y);
    }
    abut_shape swept_area = abut_hull(corners, 2 * (size_t)piece.count, NULL, NULL);
    return abut_touch(&swept_area, (abut_pose){.at = start_pose(body).at}, tile, cell).hit;
}

// `was_in` says that the last step reported an overlap where the sweep starts.
static tile_meeting convex_to_tile(const model_body *body, bool was_in, const abut_shape *shape,
                                   const abut_shape *tile, abut_pose cell) {
    if (counts_as_in(shape, body->desc.pose, tile, cell)) {
        return OVERLAPPED;
    }
    if (body->desc.touch && abut_distance(shape, body->desc.pose, tile, cell).distance <= FLUSH) {
        return TOUCHED;
    }
    if (counts_as_in(shape, start_pose(body), tile, cell)) {
        return was_in ? NOT_MET : SWEPT;
    }
    bool met =
        has_turned(body)
            ? abut_cast_turning(shape, start_pose(body), body->desc.pose, tile, cell, cell).hit
        : abut_shape_area(shape) == 0
            ? swept_area_touches(body, shape, tile, cell)
            : abut_cast(shape, start_pose(body), displacement_of(body), tile, cell).hit;
    return met ? SWEPT : NOT_MET;
}

static tile_meeting shape_to_tile(const model_body *body, bool was_in, const abut_shape *shape,
                                  const abut_shape *tile, abut_pose cell) {
    if (abut_shape_piece_count(shape) == 1) {
        return convex_to_tile(body, was_in, shape, tile, cell);
    }
    tile_meeting best = NOT_MET;
    for (size_t i = 0; i < abut_shape_piece_count(shape); i++) {
        abut_piece piece = abut_shape_piece(shape, i);
        abut_shape convex = abut_hull(piece.vertices, piece.count, NULL, NULL);
        tile_meeting how = convex_to_tile(body, was_in, &convex, tile, cell);
        best = how > best ? how : best;
    }
    return best;
}

static void expect_tiles(model *m, const model_body *body, uint8_t index, uint32_t category) {
    const abut_hitbox *hitbox = &body->hitboxes[index];
    abut_tile_contact contact = {body->handle, category, .hitbox = index};
    const abut_tile_contact *last = find_tiles(&m->last, body->handle, index, category);
    bool was_in = last && last->overlap && !body->appeared;
    tile_meeting best = NOT_MET;
    for (int i = 0; i < SIDE * SIDE && !hitbox->off && !hitbox->faces_off && best != OVERLAPPED;
         i++) {
        int x = i % SIDE, y = i / SIDE;
        const model_tile *tile = &m->tiles[m->cells[y][x]];
        tile_meeting how =
            (tile->category & category) && !(tile->category & hitbox->ignore)
                ? shape_to_tile(body, was_in, hitbox->shape, &tile->shape, cell_pose(x, y))
                : NOT_MET;
        if (how > best) {
            best = how;
            contact.tile = (abut_tile_ref){1, {x, y}, .id = m->cells[y][x]};
        }
    }
    if (best != NOT_MET) {
        contact.overlap = best == OVERLAPPED;
        contact.swept = best == SWEPT;
        m->now.tiles[m->now.tile_count++] = contact;
    }
}

static void expect_contacts(model *m) {
    m->now.body_count = m->now.tile_count = 0;
    for (size_t i = 0; i < m->body_count; i++) {
        const model_body *body = &m->bodies[i];
        for (size_t k = i + 1; k < m->body_count; k++) {
            expect_pair(m, body, &m->bodies[k]);
        }
        for (size_t k = 0; k < body->desc.hitbox_count; k++) {
            for (uint32_t category = 1; category <= body->desc.watch; category *= 2) {
                if (category & body->desc.watch) {
                    expect_tiles(m, body, (uint8_t)k, category);
                }
            }
        }
    }
}

static void check_contact(const abut_body_contact *got, const abut_body_contact *want) {
    assert_int_equal(got->sensor, want->sensor);
    assert_int_equal(got->swept, want->swept);
    assert_int_equal(got->reserved, 0);
    assert_int_equal(got->contact.hit, want->contact.hit);
    assert_near(got->t, want->t, want->reserved == GRAZED ? 1e-3 : 0);
    assert_exact(got->contact.depth, want->contact.depth);
    assert_vec(got->contact.push, want->contact.push.x, want->contact.push.y);
    assert_near(hypot(got->contact.normal.x, got->contact.normal.y), 1, 1e-5);
    if (want->contact.hit || (want->swept && want->reserved != GRAZED)) {
        assert_vec(got->contact.normal, want->contact.normal.x, want->contact.normal.y);
    }
}

static void check_contacts(const model *m) {
    size_t count = 0, still = (size_t)abut_world_stats(m->world).still_contacts;
    const abut_body_contact *got = abut_world_contacts(m->world, &count), *before = NULL;
    bool taken[MOST_CONTACTS] = {false};
    assert_int_equal(count, m->now.body_count);
    for (size_t i = 0; i < count; i++) {
        const abut_body_contact *want = find_pair(&m->now, &got[i]);
        if (!want || taken[want - m->now.bodies]) {
            fail_msg("contact %zu is not the model's, or is there twice", i);
            return;
        }
        taken[want - m->now.bodies] = true;
        check_contact(&got[i], want);
        assert_true(!before || before < want);
        before = i >= still ? want : NULL;
    }
}

static void check_tile_contacts(const model *m) {
    size_t count = 0;
    const abut_tile_contact *got = abut_world_tile_contacts(m->world, &count);
    assert_int_equal(count, m->now.tile_count);
    for (const abut_tile_contact *want = m->now.tiles; want < m->now.tiles + count; want++, got++) {
        assert_true(got->body == want->body && got->hitbox == want->hitbox &&
                    got->category == want->category);
        assert_true(got->overlap == want->overlap && got->swept == want->swept);
        assert_true(got->tile.cell.x == want->tile.cell.x &&
                    got->tile.cell.y == want->tile.cell.y && got->tile.id == want->tile.id);
    }
}

static size_t count_missing(const model_contacts *of, const model_contacts *in) {
    size_t count = 0;
    for (size_t i = 0; i < of->body_count; i++) {
        count += !find_pair(in, &of->bodies[i]);
    }
    for (size_t i = 0; i < of->tile_count; i++) {
        count += !find_tiles(in, of->tiles[i].body, of->tiles[i].hitbox, of->tiles[i].category);
    }
    return count;
}

static void check_event(const model *m, const abut_event *event) {
    const model_contacts *with = event->begin ? &m->now : &m->last;
    const model_contacts *without = event->begin ? &m->last : &m->now;
    if (!event->b) {
        const abut_tile_contact *tiles = abut_world_tile_contacts(m->world, NULL);
        assert_non_null(find_tiles(with, event->a, event->hitbox_a, event->category_b));
        assert_null(find_tiles(without, event->a, event->hitbox_a, event->category_b));
        assert_true(!event->begin || (tiles[event->index].body == event->a &&
                                      tiles[event->index].category == event->category_b));
        return;
    }
    abut_body_contact pair = {event->a, event->b, .hitbox_a = event->hitbox_a,
                              .hitbox_b = event->hitbox_b};
    const abut_body_contact *want = find_pair(with, &pair);
    assert_true(want && want->sensor == event->sensor && !find_pair(without, &pair));
    assert_true(!event->begin ||
                same_pair(abut_world_contacts(m->world, NULL) + event->index, &pair));
}

// A number that must rise strictly from each event to the next. The low half of a handle gives the
// body's order in abut_world_next().
static uint64_t event_rank(const abut_event *event) {
    return (uint64_t)!event->b << 60 | (event->a & 0xFF) << 40 | (event->b & 0xFF) << 32 |
           (uint64_t)event->hitbox_a << 24 | (uint64_t)event->hitbox_b << 16 |
           (event->b ? 0 : event->category_b) << 2 | (event->begin ? 2U : 1U);
}

void check_results(model *m) {
    check_contacts(m);
    check_tile_contacts(m);
    size_t counts[2] = {0, 0};
    uint64_t rank = 0;
    for (abut_event event = {0}; abut_world_next_event(m->world, &event);) {
        check_event(m, &event);
        assert_true(event_rank(&event) > rank);
        rank = event_rank(&event);
        counts[event.begin]++;
    }
    assert_int_equal(counts[true], count_missing(&m->now, &m->last));
    assert_int_equal(counts[false], count_missing(&m->last, &m->now));
    m->tally->begins += counts[true];
    m->tally->ends += counts[false];
}

static void tally_step(model *m) {
    model_tally *tally = m->tally;
    size_t count = 0;
    const abut_body_contact *next = abut_world_contacts(m->world, &count);
    for (; count > 0; count--, next++) {
        tally->overlaps += next->contact.hit;
        tally->touches += !next->contact.hit && !next->swept;
        tally->sweeps += next->swept;
        tally->sensors += next->sensor;
        record_answer(m, (double)next->a);
        record_answer(m, (double)next->b);
        record_answer(m, next->contact.points[0].x);
    }
    for (size_t i = 0; i < m->now.tile_count; i++) {
        tally->tile_touches += !m->now.tiles[i].overlap && !m->now.tiles[i].swept;
        tally->tile_sweeps += m->now.tiles[i].swept;
    }
    tally->still += (size_t)abut_world_stats(m->world).still_contacts;
}

void model_step(model *m) {
    while (!model_call_succeeded(m, abut_world_step(m->world, NULL))) {
    }
    m->last = m->now;
    expect_contacts(m);
    check_results(m);
    tally_step(m);
    for (size_t i = 0; i < m->body_count; i++) {
        m->bodies[i].start = m->bodies[i].desc.pose;
        m->bodies[i].appeared = false;
    }
}
