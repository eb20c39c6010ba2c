// The answers that queries should give.
#include "model.h"

enum { MOST_THINGS = SIDE * SIDE + MOST_BODIES * MOST_HITBOXES };

// The accuracy that the two-shape calls promise, for the largest shape in these scenes.
#define ACCURACY (1e-5 * 128)

typedef struct thing {
    abut_found name;
    const abut_shape *shape;
    abut_pose pose;
    uint32_t faces_off;
} thing;

typedef struct question {
    model *m;
    abut_world_query query;
    abut_body ignored[2];
    const abut_shape *shape;
    abut_pose pose;
    abut_vec delta;
    size_t capacity;
    thing things[MOST_THINGS]; // All that it sees, in the order of lists.
    size_t count;
    thing planks[MOST_THINGS]; // The one-way hitboxes that it sees, which are not among those.
    size_t plank_count;
} question;

static bool accept_most(void *context, const abut_found *found) {
    const question *q = context;
    uint64_t key = found->user + found->hitbox + (uint64_t)found->tile.cell.x;
    return (key + q->capacity) % 3 != 0;
}

static bool same_name(const abut_found *a, const abut_found *b) {
    return a->body == b->body && a->hitbox == b->hitbox && a->user == b->user &&
           a->category == b->category && a->sensor == b->sensor && a->tile.id == b->tile.id &&
           a->tile.layer == b->tile.layer && a->tile.cell.x == b->tile.cell.x &&
           a->tile.cell.y == b->tile.cell.y;
}

static void offer(question *q, thing one) {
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
    for (; at > 0 && q->things[at - 1].name.body > one.name.body; at--) {
        q->things[at] = q->things[at - 1];
    }
    q->things[at] = one;
}

static void gather_things(question *q) {
    const model *m = q->m;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE;
        uint32_t id = m->cells[y][x];
        const model_tile *tile = &m->tiles[id];
        abut_found name = {.user = id, .category = tile->category, .sensor = tile->passable};
        name.tile = (abut_tile_ref){1, {x, y}, .id = id};
        if (id) {
            offer(q, (thing){name, &tile->shape, cell_pose(x, y), 0});
        }
    }
    for (const model_body *body = m->bodies; body < m->bodies + m->body_count; body++) {
        for (size_t i = 0; i < body->desc.hitbox_count; i++) {
            const abut_hitbox *hitbox = &body->hitboxes[i];
            abut_found name = {body->handle, body->desc.user, category_of(hitbox),
                               .hitbox = (uint8_t)i, .sensor = hitbox->sensor};
            if (!hitbox->off) {
                offer(q, (thing){name, hitbox->shape, body->desc.pose, hitbox->faces_off});
            }
        }
    }
}

static void make_question(question *q, model *m) {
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
    q->capacity = one_in(m, 2) ? MOST_THINGS : (size_t)random_int(&m->random, 0, 3);
    q->shape = random_shape(m);
    q->pose = random_pose(m);
    abut_vec to = random_pose(m).at;
    q->delta.x = one_in(m, 4) ? 0 : to.x - q->pose.at.x;
    q->delta.y = one_in(m, 4) ? 0 : to.y - q->pose.at.y;
    gather_things(q);
}

static const thing *thing_named(const question *q, const abut_found *name) {
    size_t i = 0;
    while (i + 1 < q->count && !same_name(&q->things[i].name, name)) {
        i++;
    }
    assert_true(i < q->count && same_name(&q->things[i].name, name));
    return &q->things[i];
}

static void check_counts(const question *q, abut_listed listed, size_t all) {
    assert_ok(listed.status);
    assert_int_equal(listed.count, all < q->capacity ? all : q->capacity);
    assert_int_equal(listed.dropped, all - listed.count);
    q->m->tally->listed += listed.count;
    q->m->tally->dropped += (size_t)listed.dropped;
}

typedef abut_verdict (*pair_test)(const abut_shape *, abut_pose, const abut_shape *, abut_pose);

// The parts of the compounds in these scenes are their pieces.
static uint32_t first_part(const thing *one, pair_test meets, const abut_shape *shape,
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

static void check_list(const question *q, abut_listed listed, const abut_found *found,
                       pair_test meets, const abut_shape *shape, abut_pose pose) {
    size_t all = 0;
    for (const thing *one = q->things; one < q->things + q->count; one++) {
        if (meets(shape, pose, one->shape, one->pose).hit && all++ < listed.count) {
            assert_true(same_name(&found[all - 1], &one->name));
            assert_true(meets == abut_touch ||
                        found[all - 1].part == first_part(one, meets, shape, pose));
        }
    }
    check_counts(q, listed, all);
}

static void ask_lists(const question *q) {
    const abut_world *world = q->m->world;
    abut_found found[MOST_THINGS];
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

static void ask_nearest(const question *q) {
    double range = q->capacity < MOST_THINGS ? 2.37 * (double)q->capacity : INFINITY;
    abut_nearest got = abut_world_nearest(q->m->world, q->shape, q->pose, range, &q->query);
    double least = INFINITY;
    const thing *first = NULL;
    for (const thing *one = q->things; one < q->things + q->count; one++) {
        double distance = abut_distance(q->shape, q->pose, one->shape, one->pose).distance;
        first = distance < least ? one : first;
        least = fmin(least, distance);
    }
    assert_ok(got.status);
    assert_int_equal(got.hit, first && least <= range);
    if (got.hit && first) {
        const thing *one = thing_named(q, &got.found);
        assert_near(got.distance, least, ACCURACY);
        assert_near(abut_distance(q->shape, q->pose, one->shape, one->pose).distance, least,
                    ACCURACY);
        assert_near(hypot(got.to.x - got.from.x, got.to.y - got.from.y), least, ACCURACY);
        assert_true(least > 0 || one == first);
        record(q->m, (double)(one - q->things));
    }
}

// The cast at one compound of all that is seen.
static abut_hit cast_at_all(const question *q) {
    static abut_shape parts[MOST_THINGS];
    abut_pose poses[MOST_THINGS];
    if (q->count == 0) {
        return (abut_hit){.t = 1};
    }
    for (size_t i = 0; i < q->count; i++) {
        parts[i] = *q->things[i].shape;
        poses[i] = q->things[i].pose;
    }
    abut_shape all = abut_compound(parts, poses, q->count, NULL, NULL);
    abut_hit hit = abut_cast(q->shape, q->pose, q->delta, &all, abut_at(0, 0));
    abut_shape_release(&all);
    assert_ok(hit.status);
    return hit;
}

static void assert_same_time(const question *q, double got, double want) {
    assert_near((got - want) * hypot(q->delta.x, q->delta.y), 0, ACCURACY);
}

static void assert_on_its_thing(const question *q, const abut_world_hit *hit) {
    const thing *one = thing_named(q, &hit->found);
    abut_pose there = q->pose;
    there.at = V(there.at.x + q->delta.x * hit->t, there.at.y + q->delta.y * hit->t);
    assert_near(abut_distance(q->shape, there, one->shape, one->pose).distance, 0, ACCURACY);
    assert_near(hypot(hit->normal.x, hit->normal.y), 1, 1e-9);
}

// Only a shape without area can be listed against what it would miss alone.
static void check_every_hit(const question *q, const abut_world_hit *hits, size_t count) {
    const abut_world_hit *hit_of[MOST_THINGS] = {NULL};
    bool thin = abut_shape_area(q->shape) == 0;
    const thing *before = NULL;
    for (size_t i = 0; i < count; i++) {
        const thing *one = thing_named(q, &hits[i].found);
        assert_null(hit_of[one - q->things]);
        assert_true(!before || hits[i - 1].t < hits[i].t ||
                    (hits[i - 1].t == hits[i].t && before < one));
        assert_on_its_thing(q, &hits[i]);
        hit_of[one - q->things] = &hits[i];
        before = one;
        record(q->m, hits[i].t);
    }
    for (size_t i = 0; i < q->count; i++) {
        abut_hit alone =
            abut_cast(q->shape, q->pose, q->delta, q->things[i].shape, q->things[i].pose);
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

static void ask_all(const question *q, const abut_world_hit *closest) {
    static abut_world_hit all[MOST_THINGS], some[MOST_THINGS];
    const abut_world *world = q->m->world;
    abut_listed listed =
        abut_world_cast_all(world, q->shape, q->pose, q->delta, all, MOST_THINGS, &q->query);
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

static abut_world_hit ask_casts(const question *q) {
    const abut_world *world = q->m->world;
    abut_world_hit got = abut_world_cast(world, q->shape, q->pose, q->delta, &q->query);
    abut_hit want = cast_at_all(q);
    assert_ok(got.status);
    assert_int_equal(got.hit, want.hit);
    assert_int_equal(got.inside, want.inside);
    assert_same_time(q, got.t, want.t);
    assert_int_equal(abut_world_cast_any(world, q->shape, q->pose, q->delta, &q->query).hit,
                     want.hit);
    // From inside the map, the tile is the one at the way out.
    if (got.hit && !(got.inside && !got.found.body)) {
        assert_on_its_thing(q, &got);
        q->m->tally->hits += !got.inside;
        record(q->m, got.normal.x);
        record(q->m, (double)(thing_named(q, &got.found) - q->things));
    }
    // Where several are met at once, the two may settle on different ones.
    if (got.hit && !got.inside && thing_named(q, &got.found) == &q->things[want.part_b]) {
        assert_vec_near(got.normal, want.normal.x, want.normal.y, 1e-6);
    }
    ask_all(q, &got);
    return got;
}

static bool is_open(const thing *plank, abut_vec normal) {
    const abut_vec sides[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    abut_pose turned = {.turn = plank->pose.turn, .mirror = plank->pose.mirror};
    bool open = false;
    for (size_t i = 0; i < COUNT(sides); i++) {
        abut_vec side = abut_pose_apply(turned, sides[i]);
        open |= !(plank->faces_off >> i & 1) && side.x * normal.x + side.y * normal.y > 1e-9;
    }
    return open;
}

// When a plank must stop the cast, or 1. It is no call for a model if a hair to one side changes
// it, or where the plank meets another, as a seam of a row.
static double sure_stop(const question *q, const thing *plank) {
    const abut_vec hairs[] = {
        {0.01, 0.003}, {-0.003, 0.01}, {-0.01, -0.003}, {0.003, -0.01}, {0, 0}};
    bool sure = abut_shape_piece_count(q->shape) == 1 && abut_shape_piece_count(plank->shape) == 1;
    abut_hit hit = {0};
    for (size_t i = 0; sure && i < COUNT(hairs); i++) {
        abut_pose pose = q->pose;
        pose.at = V(pose.at.x + hairs[i].x, pose.at.y + hairs[i].y);
        hit = abut_cast(q->shape, pose, q->delta, plank->shape, plank->pose);
        sure = hit.hit && !hit.inside && is_open(plank, hit.normal);
    }
    abut_shape spot = abut_circle(ACCURACY);
    for (const thing *other = q->planks; sure && other < q->planks + q->plank_count; other++) {
        sure = other == plank ||
               !abut_touch(&spot, (abut_pose){.at = hit.point}, other->shape, other->pose).hit;
    }
    return sure ? hit.t : 1;
}

// `solid` is the answer without them.
static void ask_with_planks(const question *q, const abut_world_hit *solid, bool ray) {
    abut_world_query query = q->query;
    query.filter.ignore &= ~(uint32_t)ONE_WAY;
    abut_world_hit got = ray ? abut_world_ray(q->m->world, q->pose.at, q->delta, &query)
                             : abut_world_cast(q->m->world, q->shape, q->pose, q->delta, &query);
    assert_true(got.status == ABUT_OK && got.inside == solid->inside);
    double latest = solid->t;
    bool on_plank = false;
    for (const thing *plank = q->planks; plank < q->planks + q->plank_count; plank++) {
        latest = fmin(latest, sure_stop(q, plank));
        abut_pose there = q->pose;
        there.at = V(there.at.x + q->delta.x * got.t, there.at.y + q->delta.y * got.t);
        bool touched =
            abut_distance(q->shape, there, plank->shape, plank->pose).distance <= ACCURACY;
        bool named = same_name(&plank->name, &got.found);
        assert_true(touched || !named);
        // In the seam between a plank and a solid, a shape without area may name either.
        on_plank |= named ? is_open(plank, got.normal) : touched && abut_shape_area(q->shape) == 0;
    }
    assert_same_time(q, on_plank ? fmax(got.t, latest) : got.t, latest);
    q->m->tally->plank_hits += on_plank;
}

static void ask_rays(question *q) {
    abut_shape point = abut_point();
    abut_vec from = q->pose.at;
    q->shape = &point;
    q->pose = abut_at(from.x, from.y);
    abut_world_hit want = ask_casts(q);
    abut_world_hit got = abut_world_ray(q->m->world, from, q->delta, &q->query);
    assert_true(got.status == ABUT_OK && got.hit == want.hit && got.inside == want.inside);
    assert_true(same_name(&got.found, &want.found) && got.found.part == want.found.part);
    assert_exact(got.t, want.t);
    assert_vec(got.normal, want.normal.x, want.normal.y);
    assert_vec_near(got.point, want.point.x, want.point.y, 1e-12);
    assert_int_equal(abut_world_ray_any(q->m->world, from, q->delta, &q->query).hit, want.hit);
    ask_with_planks(q, &want, true);
    q->shape = NULL;
}

void model_ask(model *m) {
    question q;
    make_question(&q, m);
    ask_lists(&q);
    ask_nearest(&q);
    q.query.filter.ignore |= ONE_WAY;
    abut_world_hit solid = ask_casts(&q);
    ask_with_planks(&q, &solid, false);
    ask_rays(&q);
}
