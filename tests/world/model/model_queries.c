// The results that queries should give, worked out by brute force and compared with the world's. A
// target is a tile or a hitbox that a query sees, and a plank is a one-way hitbox.
#include "model.h"

enum { MOST_TARGETS = SIDE * SIDE + MOST_BODIES * MOST_HITBOXES };

// The accuracy that the two-shape calls promise, for the largest shape in these scenes.
#define ACCURACY (1e-5 * 128)

typedef struct target {
    abut_found name;
    const abut_shape *shape;
    abut_pose pose;
    uint32_t faces_off;
} target;

typedef struct query_case {
    model *m;
    abut_world_query query;
    abut_body ignored[2];
    const abut_shape *shape;
    abut_pose pose;
    abut_vec delta;
    size_t capacity;
    target targets[MOST_TARGETS]; // What the query sees, in the order of a list's results.
    size_t count;
    target planks[MOST_TARGETS]; // The one-way hitboxes that it sees. They are not in `targets`.
    size_t plank_count;
} query_case;

static bool accept_most(void *context, const abut_found *found) {
    const query_case *q = context;
    uint64_t key = found->user + found->hitbox + (uint64_t)found->tile.cell.x;
    return (key + q->capacity) % 3 != 0;
}

static bool same_name(const abut_found *a, const abut_found *b) {
    return a->body == b->body && a->hitbox == b->hitbox && a->user == b->user &&
           a->category == b->category && a->sensor == b->sensor && a->tile.id == b->tile.id &&
           a->tile.layer == b->tile.layer && a->tile.cell.x == b->tile.cell.x &&
           a->tile.cell.y == b->tile.cell.y;
}

static void add_target_if_seen(query_case *q, target one) {
    const abut_world_query *query = &q->query;
    bool ignored =
        query->ignore_bodies && (one.name.body == q->ignored[0] || one.name.body == q->ignored[1]);
    if (ignored || (one.name.body ? query->skip_bodies : query->skip_map) ||
        (one.name.category & query->filter.ignore) ||
        (one.name.sensor && !(one.name.category & query->filter.sense)) ||
        (query->accept && !accept_most(q, &one.name))) {
        return;
    }
    if (one.faces_off) {
        q->planks[q->plank_count++] = one;
        return;
    }
    size_t at = q->count++;
    for (; at > 0 && q->targets[at - 1].name.body > one.name.body; at--) {
        q->targets[at] = q->targets[at - 1];
    }
    q->targets[at] = one;
}

static void gather_targets(query_case *q) {
    const model *m = q->m;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE;
        uint32_t id = m->cells[y][x];
        const model_tile *tile = &m->tiles[id];
        abut_found name = {.user = id, .category = tile->category, .sensor = tile->passable};
        name.tile = (abut_tile_ref){1, {x, y}, .id = id};
        if (id) {
            add_target_if_seen(q, (target){name, &tile->shape, cell_pose(x, y), 0});
        }
    }
    for (const model_body *body = m->bodies; body < m->bodies + m->body_count; body++) {
        for (size_t i = 0; i < body->desc.hitbox_count; i++) {
            const abut_hitbox *hitbox = &body->hitboxes[i];
            abut_found name = {body->handle, body->desc.user, category_of(hitbox),
                               .hitbox = (uint8_t)i, .sensor = hitbox->sensor};
            if (!hitbox->off) {
                add_target_if_seen(
                    q, (target){name, hitbox->shape, body->desc.pose, hitbox->faces_off});
            }
        }
    }
}

static void make_query_case(query_case *q, model *m) {
    q->m = m;
    q->count = q->plank_count = 0;
    q->query = (abut_world_query){.context = q};
    q->query.filter.ignore = one_in(m, 2) ? random_categories(m) : 0;
    q->query.filter.sense = random_categories(m);
    q->query.accept = one_in(m, 4) ? accept_most : NULL;
    q->query.skip_map = one_in(m, 8);
    q->query.skip_bodies = one_in(m, 8);
    if (m->body_count > 0 && one_in(m, 2)) {
        q->ignored[0] = m->bodies[random_int(&m->random, 0, (int)m->body_count - 1)].handle;
        q->ignored[1] = m->bodies[0].handle;
        q->query.ignore_bodies = q->ignored;
        q->query.ignore_body_count = 2;
    }
    q->capacity = one_in(m, 2) ? MOST_TARGETS : (size_t)random_int(&m->random, 0, 3);
    q->shape = random_shape(m);
    q->pose = random_pose(m);
    abut_vec to = random_pose(m).at;
    q->delta.x = one_in(m, 4) ? 0 : to.x - q->pose.at.x;
    q->delta.y = one_in(m, 4) ? 0 : to.y - q->pose.at.y;
    gather_targets(q);
}

static const target *target_named(const query_case *q, const abut_found *name) {
    size_t i = 0;
    while (i + 1 < q->count && !same_name(&q->targets[i].name, name)) {
        i++;
    }
    assert_true(i < q->count && same_name(&q->targets[i].name, name));
    return &q->targets[i];
}

static void check_counts(const query_case *q, abut_listed listed, size_t all) {
    assert_ok(listed.status);
    assert_int_equal(listed.count, all < q->capacity ? all : q->capacity);
    assert_int_equal(listed.dropped, all - listed.count);
    q->m->tally->listed += listed.count;
    q->m->tally->dropped += (size_t)listed.dropped;
}

typedef abut_verdict (*pair_test)(const abut_shape *, abut_pose, const abut_shape *, abut_pose);

// The lowest part of a target that the shape meets. Each compound in these scenes has two parts, of
// one piece each.
static uint32_t first_part(const target *one, pair_test meets, const abut_shape *shape,
                           abut_pose pose) {
    for (size_t i = 0; abut_shape_piece_count(one->shape) > 1 && i < 2; i++) {
        abut_piece piece = abut_shape_piece(one->shape, i);
        abut_shape convex = abut_hull(piece.vertices, piece.count, NULL, NULL);
        if (meets(shape, pose, &convex, one->pose).hit) {
            return (uint32_t)i;
        }
    }
    return 0;
}

static void check_list(const query_case *q, abut_listed listed, const abut_found *found,
                       pair_test meets, const abut_shape *shape, abut_pose pose) {
    size_t all = 0;
    for (const target *one = q->targets; one < q->targets + q->count; one++) {
        if (meets(shape, pose, one->shape, one->pose).hit && all++ < listed.count) {
            assert_true(same_name(&found[all - 1], &one->name));
            assert_true(meets == abut_touch ||
                        found[all - 1].part == first_part(one, meets, shape, pose));
        }
    }
    check_counts(q, listed, all);
}

static void check_area_queries(const query_case *q) {
    const abut_world *world = q->m->world;
    abut_found found[MOST_TARGETS];
    abut_vec at = q->pose.at, size = {fabs(q->delta.x), fabs(q->delta.y)};
    abut_shape point = abut_point(), rect = abut_rect(at.x, at.y, size.x, size.y);
    abut_bounds bounds = {at, {at.x + size.x, at.y + size.y}};
    check_list(q, abut_world_at_point(world, at, found, q->capacity, &q->query), found, abut_touch,
               &point, q->pose);
    check_list(q, abut_world_in_rect(world, bounds, found, q->capacity, &q->query), found,
               abut_overlap, &rect, abut_at(0, 0));
    check_list(q, abut_world_under(world, q->shape, q->pose, found, q->capacity, &q->query), found,
               abut_overlap, q->shape, q->pose);
}

static void check_nearest(const query_case *q) {
    double range = q->capacity < MOST_TARGETS ? 2.37 * (double)q->capacity : INFINITY;
    abut_nearest got = abut_world_nearest(q->m->world, q->shape, q->pose, range, &q->query);
    double least = INFINITY;
    const target *first = NULL;
    for (const target *one = q->targets; one < q->targets + q->count; one++) {
        double distance = abut_distance(q->shape, q->pose, one->shape, one->pose).distance;
        first = distance < least ? one : first;
        least = fmin(least, distance);
    }
    assert_ok(got.status);
    assert_int_equal(got.hit, first && least <= range);
    if (got.hit && first) {
        const target *one = target_named(q, &got.found);
        assert_near(got.distance, least, ACCURACY);
        assert_near(abut_distance(q->shape, q->pose, one->shape, one->pose).distance, least,
                    ACCURACY);
        assert_near(hypot(got.to.x - got.from.x, got.to.y - got.from.y), least, ACCURACY);
        assert_true(least > 0 || one == first);
        record_answer(q->m, (double)(one - q->targets));
    }
}

// The expected cast: abut_cast() at one compound that is made of all the targets.
static abut_hit cast_at_union(const query_case *q) {
    static abut_shape parts[MOST_TARGETS];
    abut_pose poses[MOST_TARGETS];
    if (q->count == 0) {
        return (abut_hit){.t = 1};
    }
    for (size_t i = 0; i < q->count; i++) {
        parts[i] = *q->targets[i].shape;
        poses[i] = q->targets[i].pose;
    }
    abut_shape all = abut_compound(parts, poses, q->count, NULL, NULL);
    abut_hit hit = abut_cast(q->shape, q->pose, q->delta, &all, abut_at(0, 0));
    abut_shape_release(&all);
    assert_ok(hit.status);
    return hit;
}

static void assert_same_time(const query_case *q, double got, double want) {
    assert_near((got - want) * hypot(q->delta.x, q->delta.y), 0, ACCURACY);
}

static void assert_on_its_target(const query_case *q, const abut_world_hit *hit) {
    const target *one = target_named(q, &hit->found);
    abut_pose there = q->pose;
    there.at = V(there.at.x + q->delta.x * hit->t, there.at.y + q->delta.y * hit->t);
    assert_near(abut_distance(q->shape, there, one->shape, one->pose).distance, 0, ACCURACY);
    assert_near(hypot(hit->normal.x, hit->normal.y), 1, 1e-9);
}

// Compares each listed hit with a cast at that target alone. Only a point or a segment may list a
// target that it would miss alone, by running along an internal edge.
static void check_every_hit(const query_case *q, const abut_world_hit *hits, size_t count) {
    const abut_world_hit *hit_of[MOST_TARGETS] = {NULL};
    bool thin = abut_shape_area(q->shape) == 0;
    const target *before = NULL;
    for (size_t i = 0; i < count; i++) {
        const target *one = target_named(q, &hits[i].found);
        assert_null(hit_of[one - q->targets]);
        assert_true(!before || hits[i - 1].t < hits[i].t ||
                    (hits[i - 1].t == hits[i].t && before < one));
        assert_on_its_target(q, &hits[i]);
        hit_of[one - q->targets] = &hits[i];
        before = one;
        record_answer(q->m, hits[i].t);
    }
    for (size_t i = 0; i < q->count; i++) {
        abut_hit alone =
            abut_cast(q->shape, q->pose, q->delta, q->targets[i].shape, q->targets[i].pose);
        const abut_world_hit *got = hit_of[i];
        if (got && thin && (!alone.hit || got->t < alone.t - 1e-3)) {
            q->m->tally->seams++;
            continue;
        }
        assert_int_equal(got != NULL, alone.hit);
        if (got) {
            assert_same_time(q, got->t, alone.t);
            assert_true(thin || got->inside == alone.inside);
        }
    }
}

static void check_cast_all(const query_case *q, const abut_world_hit *closest) {
    static abut_world_hit all[MOST_TARGETS], some[MOST_TARGETS];
    const abut_world *world = q->m->world;
    abut_listed listed =
        abut_world_cast_all(world, q->shape, q->pose, q->delta, all, MOST_TARGETS, &q->query);
    check_every_hit(q, all, listed.count);
    abut_listed few =
        abut_world_cast_all(world, q->shape, q->pose, q->delta, some, q->capacity, &q->query);
    check_counts(q, few, listed.count);
    for (size_t i = 0; i < few.count; i++) {
        assert_true(same_name(&some[i].found, &all[i].found) && some[i].t == all[i].t);
    }
    assert_int_equal(listed.count > 0, closest->hit);
    assert_same_time(q, listed.count > 0 ? all[0].t : 1, closest->t);
}

static abut_world_hit check_casts(const query_case *q) {
    const abut_world *world = q->m->world;
    abut_world_hit got = abut_world_cast(world, q->shape, q->pose, q->delta, &q->query);
    abut_hit want = cast_at_union(q);
    assert_ok(got.status);
    assert_int_equal(got.hit, want.hit);
    assert_int_equal(got.inside, want.inside);
    assert_same_time(q, got.t, want.t);
    assert_int_equal(abut_world_cast_any(world, q->shape, q->pose, q->delta, &q->query).hit,
                     want.hit);
    // A cast that starts inside the map names the tile at its exit, which it need not overlap.
    if (got.hit && !(got.inside && !got.found.body)) {
        assert_on_its_target(q, &got);
        q->m->tally->hits += !got.inside;
        record_answer(q->m, got.normal.x);
        record_answer(q->m, (double)(target_named(q, &got.found) - q->targets));
    }
    // If several targets are hit at once, the world and the model may pick different ones.
    if (got.hit && !got.inside && target_named(q, &got.found) == &q->targets[want.part_b]) {
        assert_vec_near(got.normal, want.normal.x, want.normal.y, 1e-6);
    }
    check_cast_all(q, &got);
    return got;
}

static bool plank_stops(const target *plank, abut_vec normal) {
    const abut_vec sides[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    abut_pose turned = {.turn = plank->pose.turn, .mirror = plank->pose.mirror};
    bool open = false;
    for (size_t i = 0; i < COUNT(sides); i++) {
        abut_vec side = abut_pose_apply(turned, sides[i]);
        open |= !(plank->faces_off >> i & 1) && side.x * normal.x + side.y * normal.y > 1e-9;
    }
    return open;
}

// The time by which a plank must have stopped the cast, or 1 if the model cannot be sure. It is
// unsure if a tiny shift of the start changes the outcome, or if the hit is where two planks meet.
static double certain_stop_time(const query_case *q, const target *plank) {
    const abut_vec shifts[] = {
        {0.01, 0.003}, {-0.003, 0.01}, {-0.01, -0.003}, {0.003, -0.01}, {0, 0}};
    bool sure = abut_shape_piece_count(q->shape) == 1 && abut_shape_piece_count(plank->shape) == 1;
    abut_hit hit = {0};
    for (size_t i = 0; sure && i < COUNT(shifts); i++) {
        abut_pose pose = q->pose;
        pose.at = V(pose.at.x + shifts[i].x, pose.at.y + shifts[i].y);
        hit = abut_cast(q->shape, pose, q->delta, plank->shape, plank->pose);
        sure = hit.hit && !hit.inside && plank_stops(plank, hit.normal);
    }
    abut_shape spot = abut_circle(ACCURACY);
    for (const target *other = q->planks; sure && other < q->planks + q->plank_count; other++) {
        sure = other == plank ||
               !abut_touch(&spot, (abut_pose){.at = hit.point}, other->shape, other->pose).hit;
    }
    return sure ? hit.t : 1;
}

// Repeats a cast or a ray with the planks included. `solid` is its result without them.
static void check_with_planks(const query_case *q, const abut_world_hit *solid, bool ray) {
    abut_world_query query = q->query;
    query.filter.ignore &= ~(uint32_t)ONE_WAY;
    abut_world_hit got = ray ? abut_world_ray(q->m->world, q->pose.at, q->delta, &query)
                             : abut_world_cast(q->m->world, q->shape, q->pose, q->delta, &query);
    assert_true(got.status == ABUT_OK && got.inside == solid->inside);
    double latest = solid->t;
    bool on_plank = false;
    for (const target *plank = q->planks; plank < q->planks + q->plank_count; plank++) {
        latest = fmin(latest, certain_stop_time(q, plank));
        abut_pose there = q->pose;
        there.at = V(there.at.x + q->delta.x * got.t, there.at.y + q->delta.y * got.t);
        bool touched =
            abut_distance(q->shape, there, plank->shape, plank->pose).distance <= ACCURACY;
        bool named = same_name(&plank->name, &got.found);
        assert_true(touched || !named);
        // In the internal edge between a plank and a solid, a point or a segment may name either.
        on_plank |=
            named ? plank_stops(plank, got.normal) : touched && abut_shape_area(q->shape) == 0;
    }
    assert_same_time(q, on_plank ? fmax(got.t, latest) : got.t, latest);
    q->m->tally->plank_hits += on_plank;
}

static void check_rays(query_case *q) {
    abut_shape point = abut_point();
    abut_vec from = q->pose.at;
    q->shape = &point;
    q->pose = abut_at(from.x, from.y);
    abut_world_hit want = check_casts(q);
    abut_world_hit got = abut_world_ray(q->m->world, from, q->delta, &q->query);
    assert_true(got.status == ABUT_OK && got.hit == want.hit && got.inside == want.inside);
    assert_true(same_name(&got.found, &want.found) && got.found.part == want.found.part);
    assert_exact(got.t, want.t);
    assert_vec(got.normal, want.normal.x, want.normal.y);
    assert_vec_near(got.point, want.point.x, want.point.y, 1e-12);
    assert_int_equal(abut_world_ray_any(q->m->world, from, q->delta, &q->query).hit, want.hit);
    check_with_planks(q, &want, true);
    q->shape = NULL;
}

void model_query(model *m) {
    query_case q;
    make_query_case(&q, m);
    check_area_queries(&q);
    check_nearest(&q);
    q.query.filter.ignore |= ONE_WAY;
    abut_world_hit solid = check_casts(&q);
    check_with_planks(&q, &solid, false);
    check_rays(&q);
}
