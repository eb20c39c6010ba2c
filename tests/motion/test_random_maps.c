// Random top-down moves and push-outs in random maps, checked by brute force.
#include "tiles/probe.h"

static abut_move_result move_body(const probe *body, abut_vec at, abut_vec delta,
                                  abut_move_desc desc) {
    desc.ignore = body->world->query.filter.ignore;
    abut_move_result moved =
        abut_map_move(body->world->map, &body->shape, pose_at(body, at), delta, &desc);
    assert_ok(moved.status);
    abut_pose end = body->pose;
    end.at = moved.position;
    expect(at,
           abut_map_overlap(body->world->map, &body->shape, end, &body->world->query).hit ==
               moved.stuck,
           "ends in a solid");
    moved.position = minus(moved.position, body->world->origin);
    return moved;
}

static bool overlaps(const probe *body, abut_vec at) {
    const model *world = body->world;
    return abut_map_overlap(world->map, &body->shape, pose_at(body, at), &world->query).hit;
}

// How far from a surface a body may stop.
static double stop_tolerance(const probe *body) { return body->size / 1000 + body->noise; }

// Whether a bounce must become a slide, because the body touches two facing walls at once. If the
// room between them is about a quarter of the contact tolerance, either is right, so the answer is
// read from what the body did next.
static bool is_hemmed_in(const probe *body, const abut_move_hit *hit, bool is_last,
                         const abut_move_result *moved) {
    double room = fabs(dot(minus(hit->position, hit[-1].position), hit->normal));
    double least_room = ldexp(body->size, -24);
    if (dot(hit->normal, hit[-1].normal) >= -1 + 1e-9 || room > 2 * least_room + body->noise) {
        return false;
    }
    return room < least_room / 2 ||
           (is_last ? dot(moved->deflected, hit->normal) < 1e-9 * norm(moved->deflected)
                    : dot(hit[1].normal, hit->normal) > -1 + 1e-9);
}

// Checks that each segment of the path is straight, crosses no solid, and is as long as the hits'
// times say.
static void check_segments(const probe *body, abut_vec at, abut_vec delta,
                           const abut_move_hit *hits, const abut_move_result *moved) {
    double time = 0, speed = norm(delta);
    for (const abut_move_hit *hit = hits; hit < hits + moved->hit_count; hit++) {
        abut_vec stop = minus(hit->position, body->world->origin);
        expect(at, hit->t >= time && hit->t <= 1, "time %g after %g", hit->t, time);
        expect(at, norm(minus(stop, step(at, delta, hit->t - time))) <= stop_tolerance(body),
               "hit %d is at (%g, %g), off its path", (int)(hit - hits), stop.x, stop.y);
        expect_open_path(body, at, stop);
        expect_exposed(body, stop, hit->normal, &hit->found.tile, stop_tolerance(body));
        abut_vec slid = step(delta, hit->normal, -dot(delta, hit->normal));
        bool wedged =
            hit > hits && is_hemmed_in(body, hit, hit + 1 == hits + moved->hit_count, moved);
        delta = hit->response == ABUT_BOUNCE && !wedged ? step(delta, minus(slid, delta), 2) : slid;
        at = stop;
        time = hit->t;
    }
    expect_open_path(body, at, moved->position);
    abut_vec end = moved->cut_short ? at : step(at, moved->deflected, 1 - time);
    expect(at, norm(minus(moved->position, end)) <= stop_tolerance(body), "frozen at (%g, %g)",
           at.x, at.y);
    if (norm(moved->deflected) > 0) {
        expect(at, norm(minus(moved->deflected, delta)) <= 1e-6 * speed, "deflected wrongly");
    }
}

// Repeats a move that ended in a stop. The body must stay still if every direction onwards is
// blocked, and must move if one is wide open.
static void check_second_push(const probe *body, abut_vec at, abut_vec delta, abut_move_desc desc) {
    abut_move_result again = move_body(body, at, delta, desc);
    double aside = 1e-4 * body->size + 1000 * body->noise, moved = norm(minus(again.position, at));
    abut_vec heading = scaled(delta, 1 / norm(delta));
    bool shut = true, open = false, one_way = false;
    for (const zone *z = body->zones; z < body->zones + body->zone_count; z++) {
        double distance = signed_distance(&z->shape, at);
        one_way |= z->solid->open_count && distance < aside;
        // A wall that is near, but too far away to be touched, does not hold the body yet.
        shut &= distance > aside || distance < 1e-7 * body->size + body->noise / 4;
    }
    for (int i = -16; i <= 16 + 2 * (int)again.hit_count; i++) {
        abut_vec direction =
            i <= 16 ? step(scaled(heading, cos(i * 0.098)), across(heading), sin(i * 0.098))
                    : scaled(across(desc.hits[(i - 17) / 2].normal), i % 2 ? 1 : -1);
        if (dot(direction, heading) > 1e-9) {
            double clear = clearance(body, step(at, direction, aside));
            shut &= clear < -aside / 100;
            open |= dot(direction, heading) > 0.1 && clear > aside / 10 && !one_way &&
                    path_clearance(body, at, step(at, direction, aside)) >=
                        fmin(clearance(body, at), 0);
        }
    }
    expect(at, !shut || moved == 0, "creeps by %g in a corner", moved);
    expect(at, !open || moved > 0 || dot(desc.hits[0].normal, heading) < -0.999999,
           "frozen after %u hits", again.hit_count);
}

static abut_vec check_move(probe *body, abut_vec at) {
    abut_move_hit hits[256];
    abut_vec delta = random_move(body);
    abut_move_desc desc = {.hits = hits, .hit_capacity = COUNT(hits)};
    int response = random_int(&body->world->random, 0, 7);
    desc.response = response <= ABUT_BOUNCE ? (abut_response)response : ABUT_SLIDE;
    abut_move_result moved = move_body(body, at, delta, desc);
    abut_vec end = moved.position;
    expect(at, !moved.stuck, "a free body is stuck");
    expect(at,
           moved.hit_count > 0 ||
               norm(minus(end, step(at, delta, 1))) <= body->noise + 1e-5 * body->size,
           "stopped by nothing at (%g, %g)", end.x, end.y);
    check_segments(body, at, delta, hits, &moved);
    if (desc.response == ABUT_SLIDE) {
        expect(at, !moved.cut_short, "a slide with no end at (%g, %g)", end.x, end.y);
    }
    if (desc.response == ABUT_SLIDE && norm(moved.deflected) == 0 && norm(end) < 1000) {
        check_second_push(body, end, delta, desc);
    }
    return end;
}

static void check_walk(probe *body) {
    body->passes_ends = true;
    abut_vec at = random_place(body);
    for (int i = 0; i < 20; i++) {
        if (overlaps(body, at) || norm(at) > 16 * body->world->cell.x) {
            at = random_place(body);
        } else {
            at = check_move(body, at);
        }
    }
}

static abut_vec middle_of(const blob *piece) {
    abut_vec sum = {0};
    for (size_t i = 0; i < piece->count; i++) {
        sum = step(sum, piece->corners[i], 1 / (double)piece->count);
    }
    return sum;
}

// The least signed distance between the solids and the middle of a piece of the body, along a path.
// Only pieces whose middle starts more than `outside` from the solids count.
static double middle_clearance(const probe *body, abut_vec from, abut_vec to, double outside) {
    const model *world = body->world;
    double least = INFINITY;
    for (size_t i = 0; i < body->piece_count; i++) {
        abut_vec middle = middle_of(&body->pieces[i]);
        abut_vec first = step(from, middle, 1), last = step(to, middle, 1);
        double start = INFINITY, path = INFINITY;
        for (const model_solid *s = world->solids; s < world->solids + world->solid_count; s++) {
            start = s->open_count ? start : fmin(start, signed_distance(&s->shape, first));
            path = s->open_count ? path : fmin(path, least_distance(&s->shape, first, last));
        }
        least = start > outside ? fmin(least, path) : least;
    }
    return least;
}

// Whether a push-out from `from` to `to` is clearly allowed: it ends free, and enters no new solid.
static bool is_clean_exit(const probe *body, abut_vec from, abut_vec to) {
    if (clearance(body, to) < stop_tolerance(body)) {
        return false;
    }
    for (const zone *z = body->zones; z < body->zones + body->zone_count; z++) {
        if (!z->solid->open_count && signed_distance(&z->shape, from) > -body->noise &&
            least_distance(&z->shape, from, to) < stop_tolerance(body)) {
            return false;
        }
    }
    // The middle of a piece may not cross a thin solid, even from a start just outside it.
    return middle_clearance(body, from, to, -stop_tolerance(body)) > stop_tolerance(body);
}

static void check_start_inside(probe *body) {
    for (int i = 0; i < 4; i++) {
        abut_vec at = random_place(body);
        if (!overlaps(body, at)) {
            continue;
        }
        abut_move_result moved = move_body(body, at, V(0, 0), (abut_move_desc){0});
        double length = norm(minus(moved.position, at));
        if (moved.stuck) {
            assert_exact(length, 0);
        } else {
            expect(at,
                   clearance(body, moved.position) >= -body->noise &&
                       !overlaps(body, moved.position),
                   "not freed");
            expect(at, length <= body->size + stop_tolerance(body), "pushed %g", length);
            expect(at, middle_clearance(body, at, moved.position, stop_tolerance(body)) > 0,
                   "pushed through a solid");
        }
        double shorter = (moved.stuck ? body->size : length) - stop_tolerance(body);
        for (int k = 0; k < 44 && shorter > 0; k++) {
            abut_vec to = step(at, V(cos(k), sin(k)), shorter * (k % 2 ? 1 : (k % 8 + 2) / 10.0));
            expect(at, !is_clean_exit(body, at, to),
                   "(%g, %g) is a shorter way out from (%g, %g); stuck %d", to.x, to.y, at.x, at.y,
                   moved.stuck);
        }
    }
}

TEST(a_free_body_stays_free_and_follows_the_surfaces) {
    for_random_bodies(60, 6, WITH_AREA, check_walk);
}
TEST(a_start_inside_takes_the_shortest_clean_way_out) {
    for_random_bodies(100, 6, WITH_AREA, check_start_inside);
}

// These maps have cells of 0.3, a million from the origin, so rounding puts their tiles out of
// line.
TEST(roundings_make_no_creep_and_no_seam) {
    for_bodies_of_seed(1760, 6, WITH_AREA, check_walk);
    for_bodies_of_seed(1766, 6, WITH_AREA, check_walk);
}

// In these maps a triangle's tip lands at the foot of a wall, or in a notch, made of two layers.
TEST(a_hit_never_names_a_cell_under_a_wall) {
    for_bodies_of_seed(1294, 6, WITH_AREA, check_walk);
    for_bodies_of_seed(2765, 6, WITH_AREA, check_walk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_free_body_stays_free_and_follows_the_surfaces),
        cmocka_unit_test(a_start_inside_takes_the_shortest_clean_way_out),
        cmocka_unit_test(roundings_make_no_creep_and_no_seam),
        cmocka_unit_test(a_hit_never_names_a_cell_under_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
