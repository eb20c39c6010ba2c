// Compares overlaps, push-outs and casts on random maps with brute force and with GEOS.
#include "tiles/geos_union.h"
#include "tiles/probe.h"

// Whether the body is blocked in every direction from `at`.
static bool is_walled_in(const probe *body, abut_vec at) {
    for (int i = 0; i < 360; i++) {
        abut_vec direction = V(cos(i * 0.01745), sin(i * 0.01745));
        if (clearance(body, step(at, direction, 1000 * body->noise)) > body->noise) {
            return false;
        }
    }
    return true;
}

static void check_overlap(probe *body) {
    for (int i = 0; i < 40; i++) {
        abut_vec at = random_place(body);
        abut_verdict got = abut_map_overlap(body->world->map, &body->shape, pose_at(body, at),
                                            &body->world->query);
        assert_ok(got.status);
        double clear = clearance(body, at);
        if (fabs(clear) > body->noise) {
            expect(at, got.hit == (clear < 0), "clearance %g at (%g, %g)", clear, at.x, at.y);
        } else if (body->exact && body->has_area && fabs(clear) < 1e-12) {
            expect(at, !got.hit, "a touch at (%g, %g)", at.x, at.y);
        } else if (body->exact && body->world->straight && body->pieces[0].count == 1 &&
                   !body->has_area) {
            expect(at, got.hit == is_walled_in(body, at), "a point at (%g, %g)", at.x, at.y);
        }
    }
}

// The length of the shortest push out of the union of the zones, with each zone slightly enlarged.
static double shortest_push_length(const probe *body, abut_vec at, double reach) {
    static GEOSGeometry *parts[COUNT(body->zones)];
    size_t count = 0;
    for (const zone *z = body->zones; z < body->zones + body->zone_count; z++) {
        if (!z->solid->open_count && signed_distance(&z->shape, at) <= reach) {
            parts[count++] = geos_blob(&z->shape, 10 * body->noise);
        }
    }
    GEOSGeometry *all = geos_union(parts, count), *boundary = GEOSBoundary(all);
    double distance = geos_distance(boundary, at);
    GEOSGeom_destroy(all);
    GEOSGeom_destroy(boundary);
    return distance;
}

static void check_push_out(probe *body) {
    const model *world = body->world;
    abut_map_query query = world->query;
    query.max_depth = body->size + 2 * world->cell.x;
    double accuracy = 1e-5 * fmax(body->size, world->cell.x) + body->noise;
    for (int i = 0; i < 6; i++) {
        abut_vec at = random_place(body);
        abut_pose pose = pose_at(body, at);
        abut_map_contact got = abut_map_collide(world->map, &body->shape, pose, &query);
        assert_ok(got.contact.status);
        assert_int_equal(got.contact.hit,
                         abut_map_overlap(world->map, &body->shape, pose, &query).hit);
        if (!got.contact.hit) {
            continue;
        }
        double depth = got.contact.buried ? query.max_depth : got.contact.depth;
        double shortest = shortest_push_length(body, at, depth + accuracy);
        expect(at, depth <= shortest + accuracy, "pushed (%g, %g), but %.9g is enough",
               got.contact.push.x, got.contact.push.y, shortest);
        if (!got.contact.buried) {
            abut_vec out = step(at, got.contact.push, 1);
            pose.at = step(pose.at, got.contact.push, 1);
            expect(at, clearance(body, out) >= -body->noise, "still inside");
            expect(at, !abut_map_overlap(world->map, &body->shape, pose, &query).hit, "not freed");
            expect(at, distance_to_tile(body, out, &got.tile) <= accuracy, "the wrong tile");
            assert_near(norm(got.contact.push), depth, 1e-9);
        }
    }
}

// Checks that a ray did not slip between solids: at no corner that the ray passed may solids touch
// it from both sides.
static void expect_no_internal_edge_passed(const probe *body, abut_vec from, abut_vec move,
                                           double t) {
    const zone *end = body->zones + body->zone_count;
    for (size_t i = 0; i < body->zone_count * MOST_CORNERS; i++) {
        const blob *shape = &body->zones[i / MOST_CORNERS].shape;
        abut_vec corner = shape->corners[i % MOST_CORNERS], offset = minus(corner, from);
        double ahead = dot(offset, move) / norm(move);
        if (i % MOST_CORNERS >= shape->count || cross(move, offset) != 0 || ahead <= body->noise ||
            ahead >= t * norm(move) - body->noise) {
            continue;
        }
        bool left = false, right = false;
        for (const zone *z = body->zones; z < end; z++) {
            bool touches = !z->solid->open_count && signed_distance(&z->shape, corner) <= 0;
            for (size_t k = 0; touches && k < z->shape.count; k++) {
                left |= cross(move, minus(z->shape.corners[k], from)) < 0;
                right |= cross(move, minus(z->shape.corners[k], from)) > 0;
            }
        }
        expect(corner, !(left && right), "passed between solids at (%g, %g)", corner.x, corner.y);
    }
}

static void check_hit(const probe *body, abut_vec at, abut_vec move, const abut_map_hit *got) {
    abut_vec stop = step(at, move, got->t);
    expect(at, dot(got->normal, move) <= 0, "a normal along the move: (%g, %g) at t = %g",
           got->normal.x, got->normal.y, got->t);
    expect(stop, distance_to_tile(body, stop, &got->tile) <= body->noise,
           "%g from the tile at (%g, %g)", distance_to_tile(body, stop, &got->tile), stop.x,
           stop.y);
    bool at_internal_edge = !body->has_area && count_touching(body, stop, body->noise) > 1 &&
                            dot(got->normal, move) < -0.999999 * norm(move);
    // Rounding decides whether a graze is a hit, and what its normal is. So the normal is checked
    // only for exact coordinates, or if the path goes on well into the tile.
    double deepest = path_clearance(body, stop, step(at, move, 1));
    if (!at_internal_edge &&
        (body->exact || depth_in_tile(body, stop, step(at, move, 1), &got->tile) > body->noise)) {
        expect_exposed(body, stop, got->normal, &got->tile, 2 * body->noise);
    }
    const abut_tile_ref *tile = &got->tile;
    if (body->exact && body->has_area &&
        !abut_map_tile(body->world->map, tile->layer, tile->cell).one_way &&
        body->world->query.filter.sense == 0) {
        expect(stop, deepest < 0, "a touch at (%g, %g) taken for a hit", stop.x, stop.y);
    }
}

static void check_cast(probe *body) {
    const model *world = body->world;
    for (int i = 0; i < 16; i++) {
        abut_vec at = random_place(body), move = random_move(body);
        abut_pose pose = pose_at(body, at);
        abut_map_hit got = abut_map_cast(world->map, &body->shape, pose, move, &world->query);
        assert_ok(got.status);
        assert_int_equal(got.inside,
                         abut_map_overlap(world->map, &body->shape, pose, &world->query).hit);
        if (got.inside) {
            assert_exact(got.t, 0);
            continue;
        }
        expect(at, got.hit ? got.t >= 0 && got.t <= 1 : got.t == 1, "t is %g", got.t);
        expect_open_path(body, at, step(at, move, got.t));
        if (body->exact && !body->has_area && body->pieces[0].count == 1) {
            expect_no_internal_edge_passed(body, at, move, got.t);
        }
        if (got.hit) {
            check_hit(body, at, move, &got);
        }
    }
}

TEST(overlap_agrees_with_brute_force) { for_random_bodies(150, 6, ALL_BODIES, check_overlap); }
TEST(a_push_frees_and_geos_knows_no_shorter) {
    for_random_bodies(60, 6, ALL_BODIES, check_push_out);
}
TEST(a_cast_stops_at_the_first_exposed_face) { for_random_bodies(150, 6, ALL_BODIES, check_cast); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlap_agrees_with_brute_force),
        cmocka_unit_test(a_push_frees_and_geos_knows_no_shorter),
        cmocka_unit_test(a_cast_stops_at_the_first_exposed_face),
    };
    return cmocka_run_group_tests(tests, start_geos, stop_geos);
}
