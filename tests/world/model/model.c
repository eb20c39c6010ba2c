// Building a random scene, and making random changes to the world and the model alike.
#include "model.h"

#include <string.h>

static void make_shapes(abut_shape *shapes) {
    const abut_vec wedge[] = {{-4, 4}, {4, 4}, {4, -4}};
    const abut_vec gem[] = {{-6, -1}, {-5, -3}, {-1, -6}, {1, -6}, {5, -3},
                            {6, -1},  {6, 1},   {3, 5},   {-3, 5}, {-6, 1}};
    const abut_shape corner[] = {abut_rect(0, 0, 12, 4), abut_rect(0, 4, 4, 8)};
    const abut_shape dumbbell[] = {abut_rect(-10, -2, 4, 4), abut_rect(6, -2, 4, 4)};
    const abut_shape made[SHAPE_COUNT] = {abut_box(8, 8),
                                          abut_rect(0, 0, 16, 4),
                                          abut_box(44, 4),
                                          abut_circle(4),
                                          abut_circle(2),
                                          abut_pill(4, 12),
                                          abut_hull(wedge, COUNT(wedge), NULL, NULL),
                                          abut_hull(gem, COUNT(gem), NULL, NULL),
                                          abut_point(),
                                          abut_segment(V(-8, 0), V(8, 0)),
                                          abut_compound(corner, NULL, 2, NULL, NULL),
                                          abut_compound(dumbbell, NULL, 2, NULL, NULL)};
    memcpy(shapes, made, sizeof made);
}

static void set_random_cell(model *m) {
    int x = random_int(&m->random, 0, SIDE - 1), y = random_int(&m->random, 0, SIDE - 1);
    m->cells[y][x] = one_in(m, 3) ? (uint32_t)random_int(&m->random, 1, TILE_IDS - 1) : 0;
    assert_ok(abut_map_set_cell(m->map, 1, (abut_cell){x, y}, m->cells[y][x], NULL));
}

static void make_map(model *m) {
    const abut_vec ramp[] = {{0, CELL}, {CELL, CELL}, {CELL, 0}};
    const abut_tile_desc descs[TILE_IDS] = {
        [2] = {.slope = {0, CELL}, .category = 1},
        [3] = {.gaps.top = 4, .category = 4},
        [4] = {.passable = true, .category = 2},
        [5] = {.passable = true, .gaps = {.left = 2, .right = 2}, .category = 2 | 8}};
    const abut_shape full = abut_rect(0, 0, CELL, CELL);
    const abut_shape shapes[TILE_IDS] = {[1] = full,
                                         abut_hull(ramp, COUNT(ramp), NULL, NULL),
                                         abut_rect(0, 4, CELL, 4),
                                         full,
                                         abut_rect(2, 0, 4, CELL)};
    m->map = abut_map_create(NULL, NULL);
    abut_map_add_layer(m->map, &(abut_layer_desc){.cell_size = {CELL, CELL}}, NULL);
    for (uint32_t id = 1; id < TILE_IDS; id++) {
        abut_tile_desc desc = descs[id];
        desc.user = id;
        assert_ok(abut_map_define_tiles(m->map, 1, id, id, &desc, NULL));
        m->tiles[id] = (model_tile){shapes[id], desc.category ? desc.category : 1, desc.passable};
    }
    for (int i = 0; i < SIDE * SIDE; i++) {
        set_random_cell(m);
    }
}

model *model_create(uint64_t seed, abut_broad_kind broad, size_t fail_at, model_tally *tally) {
    model *m = calloc(1, sizeof *m);
    if (!m) {
        abort();
    }
    m->random.state = seed;
    m->tally = tally;
    m->plain = seed % 5 == 4;
    m->convex = seed % 2 == 1;
    make_shapes(m->shapes);
    if (seed % 4 != 3) {
        make_map(m);
    }
    m->world = abut_world_create(&(abut_world_desc){.map = m->map,
                                                    .broad = broad,
                                                    .allocator = counting_allocator(&m->memory)},
                                 NULL);
    assert_non_null(m->world);
    m->memory.fail_at = fail_at ? m->memory.calls + fail_at : 0;
    return m;
}

void model_destroy(model *m) {
    abut_world_destroy(m->world);
    abut_map_destroy(m->map);
    assert_int_equal(m->memory.live_bytes, 0);
    m->tally->allocations += m->memory.calls;
    for (size_t i = 0; i < SHAPE_COUNT; i++) {
        abut_shape_release(&m->shapes[i]);
    }
    free(m);
}

// A coarse grid makes flush faces and shared corners common.
static double random_coordinate(model *m) {
    int step = one_in(m, 4) ? 1 : 4;
    return step * random_int(&m->random, 0, SIDE * CELL / step);
}

abut_pose random_pose(model *m) {
    const abut_vec turns[] = {{0, 1}, {-1, 0}, abut_turn(random_between(&m->random, 0, 6))};
    abut_pose pose = {.mirror = one_in(m, 5)};
    pose.at.x = random_coordinate(m);
    pose.at.y = random_coordinate(m);
    pose.turn = one_in(m, 4) ? turns[random_int(&m->random, 0, 2)] : pose.turn;
    // A turned body is moved off the grid. If its slanted edge passed through a grid point,
    // rounding would decide the answer.
    if (pose.turn.x != 0 && pose.turn.y != 0) {
        pose.at.x += random_int(&m->random, 1, 255) / 256.0;
        pose.at.y += random_int(&m->random, 1, 255) / 256.0;
    }
    return pose;
}

const abut_shape *random_shape(model *m) {
    return &m->shapes[random_int(&m->random, 0, (m->convex ? CONVEX_SHAPES : SHAPE_COUNT) - 1)];
}

static abut_hitbox random_hitbox(model *m) {
    abut_hitbox hitbox = {.shape = random_shape(m)};
    hitbox.category = random_categories(m);
    if (!m->plain) {
        hitbox.ignore = one_in(m, 2) ? random_categories(m) : 0;
        hitbox.sensor = one_in(m, 5);
        hitbox.off = one_in(m, 10);
        hitbox.faces_off = one_in(m, 8) ? (uint32_t)random_int(&m->random, 1, ABUT_ALL_SIDES) : 0;
        hitbox.category |= hitbox.faces_off ? ONE_WAY : 0;
    }
    return hitbox;
}

static model_body random_body(model *m) {
    model_body body = {.desc = {.pose = random_pose(m), .hitbox_count = 1}, .appeared = true};
    body.start = body.desc.pose;
    body.desc.user = random_bits(&m->random);
    body.desc.watch = one_in(m, 2) ? random_categories(m) : 0;
    if (!m->plain) {
        body.desc.is_static = one_in(m, 4);
        body.desc.fast = one_in(m, 4);
        body.desc.touch = one_in(m, 3);
        body.desc.hitbox_count =
            one_in(m, 3) ? (size_t)random_int(&m->random, 2, MOST_HITBOXES) : 1;
    }
    for (size_t i = 0; i < body.desc.hitbox_count; i++) {
        body.hitboxes[i] = random_hitbox(m);
    }
    return body;
}

static abut_body_desc desc_of(const model_body *body) {
    abut_body_desc desc = body->desc;
    const abut_hitbox *first = body->hitboxes;
    if (desc.hitbox_count > 1 || first->off) {
        desc.hitboxes = first;
    } else {
        desc.shape = first->shape;
        desc.category = first->category;
        desc.ignore = first->ignore;
        desc.sensor = first->sensor;
        desc.faces_off = first->faces_off;
    }
    return desc;
}

static void check_hitbox(const model *m, const model_body *body, uint32_t index) {
    const abut_hitbox *want = &body->hitboxes[index];
    abut_hitbox got;
    assert_ok(abut_world_get_hitbox(m->world, body->handle, index, &got, NULL));
    assert_true(got.category == category_of(want) && got.ignore == want->ignore &&
                got.sensor == want->sensor && got.off == want->off &&
                got.faces_off == want->faces_off);
    abut_bounds bounds = abut_shape_bounds(want->shape, abut_at(0, 0));
    assert_vec(abut_shape_bounds(got.shape, abut_at(0, 0)).max, bounds.max.x, bounds.max.y);
    assert_exact(abut_shape_area(got.shape), abut_shape_area(want->shape));
}

static void check_bodies(const model *m) {
    assert_int_equal(abut_world_body_count(m->world), m->body_count);
    abut_body handle = abut_world_next(m->world, 0);
    for (size_t i = 0; i < m->body_count; i++, handle = abut_world_next(m->world, handle)) {
        const abut_body_desc *want = &m->bodies[i].desc;
        abut_body_desc got;
        assert_int_equal(handle, m->bodies[i].handle);
        assert_ok(abut_world_get(m->world, handle, &got, NULL));
        assert_vec(got.pose.at, want->pose.at.x, want->pose.at.y);
        assert_vec(got.pose.turn, want->pose.turn.x, want->pose.turn.y);
        assert_true(got.user == want->user && got.watch == want->watch && got.fast == want->fast &&
                    got.touch == want->touch && got.is_static == want->is_static &&
                    got.pose.mirror == want->pose.mirror);
        assert_int_equal(got.hitbox_count, want->hitbox_count);
        for (uint32_t k = 0; k < want->hitbox_count; k++) {
            check_hitbox(m, &m->bodies[i], k);
        }
    }
    assert_int_equal(handle, 0);
}

bool model_call_succeeded(model *m, abut_status status) {
    if (status == ABUT_OK) {
        return true;
    }
    assert_int_equal(status, ABUT_OUT_OF_MEMORY);
    assert_true(m->memory.fail_at > 0 && m->memory.calls >= m->memory.fail_at);
    m->memory.fail_at = 0;
    m->tally->failures++;
    check_bodies(m);
    check_results(m);
    rng random = m->random;
    uint64_t hash = m->hash;
    model_query(m);
    m->random = random;
    m->hash = hash;
    return false;
}

static void add_body(model *m) {
    model_body body = random_body(m);
    abut_body_desc desc = desc_of(&body);
    abut_error error = {0};
    do {
        body.handle = abut_world_add(m->world, &desc, &error);
    } while (!model_call_succeeded(m, body.handle ? ABUT_OK : error.status));
    size_t at = 0;
    for (abut_body next = abut_world_next(m->world, 0); next && next != body.handle; at++) {
        next = abut_world_next(m->world, next);
    }
    memmove(m->bodies + at + 1, m->bodies + at, (m->body_count++ - at) * sizeof body);
    m->bodies[at] = body;
    record_answer(m, (double)body.handle);
}

static void remove_body(model *m, model_body *body) {
    assert_ok(abut_world_remove(m->world, body->handle, NULL));
    assert_int_equal(abut_world_remove(m->world, body->handle, NULL), ABUT_STALE_HANDLE);
    memmove(body, body + 1, (size_t)(m->bodies + --m->body_count - body) * sizeof *body);
}

static void replace_body(model *m, model_body *body) {
    model_body other = random_body(m);
    abut_body_desc desc = desc_of(&other);
    other.handle = body->handle;
    while (!model_call_succeeded(m, abut_world_set(m->world, body->handle, &desc, NULL))) {
    }
    *body = other;
}

static void move_body(model *m, model_body *body, bool teleport) {
    body->desc.pose = random_pose(m);
    abut_pose pose = body->desc.pose;
    assert_ok(
        (teleport ? abut_world_teleport : abut_world_set_pose)(m->world, body->handle, pose, NULL));
    // A change of facing is not swept, and nor is the turn that comes with it.
    body->start.turn = pose.mirror != body->start.mirror ? pose.turn : body->start.turn;
    body->start.mirror = pose.mirror;
    body->start = teleport ? pose : body->start;
    body->appeared |= teleport;
}

// Sets all positions in one call. Some bodies move a little, and the rest get their present
// position.
static void nudge_bodies(model *m) {
    abut_body handles[MOST_BODIES];
    int odds = one_in(m, 4) ? 1 : 6;
    for (size_t i = 0; i < m->body_count; i++) {
        handles[i] = m->bodies[i].handle;
        if (one_in(m, odds)) {
            m->bodies[i].desc.pose.at.x += random_int(&m->random, 0, 1) * 8 - 4;
            m->bodies[i].desc.pose.at.y += random_int(&m->random, -1, 1) * 4;
        }
    }
    assert_ok(abut_world_set_positions(m->world, handles, &m->bodies[0].desc.pose.at,
                                       sizeof *m->bodies, m->body_count, NULL));
}

static void change_hitbox(model *m, model_body *body) {
    size_t count = body->desc.hitbox_count;
    bool room = count < MOST_HITBOXES && !m->plain;
    uint32_t index = (uint32_t)random_int(&m->random, 0, (int)count - !room);
    abut_hitbox hitbox = random_hitbox(m), given = hitbox;
    if (index < count && one_in(m, 3)) {
        given.shape = NULL;
        hitbox.shape = body->hitboxes[index].shape;
    }
    while (!model_call_succeeded(
        m, abut_world_set_hitbox(m->world, body->handle, index, &given, NULL))) {
    }
    body->hitboxes[index] = hitbox;
    body->desc.hitbox_count += index == count;
}

static void switch_hitbox(model *m, model_body *body) {
    uint32_t index = (uint32_t)random_int(&m->random, 0, (int)body->desc.hitbox_count - 1);
    bool on = m->plain || one_in(m, 2);
    assert_ok(abut_world_switch_hitbox(m->world, body->handle, index, on, NULL));
    body->hitboxes[index].off = !on;
}

void model_change(model *m) {
    if (m->body_count == 0 || (m->body_count < MOST_BODIES && one_in(m, 4))) {
        add_body(m);
        return;
    }
    model_body *body = &m->bodies[random_int(&m->random, 0, (int)m->body_count - 1)];
    int choice = random_int(&m->random, 0, 9);
    if (choice == 0) {
        remove_body(m, body);
    } else if (choice == 1) {
        replace_body(m, body);
    } else if (choice == 2) {
        change_hitbox(m, body);
    } else if (choice == 3) {
        switch_hitbox(m, body);
    } else if (choice == 4 && m->map) {
        set_random_cell(m);
    } else if (choice <= 6) {
        nudge_bodies(m);
    } else {
        move_body(m, body, choice == 7);
    }
}
