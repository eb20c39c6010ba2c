// abut_cast_turning(): worked scenes, and random scenes checked against a finely sampled reference.
#include "narrow/scene.h"

#define PI 3.14159265358979323846
#define DEGREES (PI / 180)

enum { SAMPLES = 2000 };

static abut_hit swing(abut_shape a, abut_pose from, abut_pose to, abut_shape b, abut_pose at) {
    abut_hit hit = abut_cast_turning(&a, from, to, &b, at, at);
    assert_ok(hit.status);
    return hit;
}

// The blade's edge is 1 from its axis, so it meets the circle when 30 sin(angle) is 7.
TEST(a_sword_meets_what_lies_between_its_two_poses) {
    abut_hit hit = swing(abut_rect(0, -1, 40, 2), abut_at_angle(0, 0, -30 * DEGREES),
                         abut_at_angle(0, 0, 30 * DEGREES), abut_circle(6), abut_at(30, 0));
    double angle = asin(7.0 / 30);
    assert_true(hit.hit && !hit.inside);
    assert_near(hit.t, (30 - angle / DEGREES) / 60, 1e-12);
    assert_vec_near(hit.normal, -sin(angle), -cos(angle), 1e-6);
    assert_vec_near(hit.point, 30 - 6 * sin(angle), -6 * cos(angle), 1e-5);
}

TEST(a_turn_goes_the_short_way_round) {
    abut_shape blade = abut_rect(0, -1, 40, 2), ball = abut_circle(2);
    abut_pose from = abut_at_angle(0, 0, 170 * DEGREES), to = abut_at_angle(0, 0, -170 * DEGREES);
    assert_true(swing(blade, from, to, ball, abut_at(-30, 0)).hit);
    assert_false(swing(blade, from, to, ball, abut_at(30, 0)).hit);
    assert_vec_near(abut_pose_between(from, to, 0.5).turn, -1, 0, 1e-15);
    // Half a turn is clockwise on screen.
    assert_true(swing(blade, abut_at(0, 0), abut_at_angle(0, 0, PI), ball, abut_at(0, 30)).hit);
    assert_false(swing(blade, abut_at(0, 0), abut_at_angle(0, 0, PI), ball, abut_at(0, -30)).hit);
}

// The tip is in the wall for a millionth of a radian.
TEST(the_briefest_overlap_is_met_and_a_touch_is_not) {
    abut_shape rod = abut_capsule(V(0, 0), V(99, 0), 1), wall = abut_rect(0, -200, 9, 400);
    abut_pose from = abut_at_angle(0, 0, -1), to = abut_at_angle(0, 0, 1);
    assert_true(swing(rod, from, to, wall, abut_at(100 - 1e-9, 0)).hit);
    assert_false(swing(rod, from, to, wall, abut_at(100 + 1e-9, 0)).hit);
}

TEST(leaving_a_touch_or_ending_in_one_is_a_miss) {
    abut_shape door = abut_rect(0, 0, 32, 4), floor = abut_rect(-99, 4, 200, 9);
    abut_pose shut = abut_at(0, 0), ajar = abut_at_angle(0, 0, -1), on_floor = abut_at(0, 0);
    assert_false(swing(door, shut, ajar, floor, on_floor).hit);
    assert_false(swing(door, ajar, shut, floor, on_floor).hit);
    abut_hit pressed = swing(door, shut, abut_at_angle(0, 0, 1), floor, on_floor);
    assert_true(pressed.hit && !pressed.inside && pressed.t == 0);
    assert_vec(pressed.normal, 0, -1);
    assert_vec(pressed.point, 32, 4);
}

TEST(a_plank_that_tips_meets_the_edge_that_it_overhangs) {
    abut_hit hit = swing(abut_box(80, 2), abut_at(0, -1), abut_at_angle(0, -1, 0.5),
                         abut_rect(-10, 0, 20, 20), abut_at(0, 0));
    assert_true(hit.hit && hit.t == 0);
    assert_vec(hit.point, 10, 0);
}

TEST(a_segment_does_not_swing_through_another_or_past_a_point) {
    abut_shape hand = abut_segment(V(0, 0), V(10, 0));
    abut_pose from = abut_at_angle(0, 0, -1), to = abut_at_angle(0, 0, 1);
    assert_near(swing(hand, from, to, abut_point(), abut_at(5, 0)).t, 0.5, 1e-12);
    assert_near(swing(hand, from, to, hand, abut_at(5, 0)).t, 0.5, 1e-12);
}

TEST(a_bad_pose_is_an_error) {
    abut_shape box = abut_box(2, 2);
    abut_pose here = abut_at(0, 0), there = abut_at(9, 0);
    const struct {
        abut_pose to;
        abut_status status;
    } cases[] = {{{.at = {NAN, 0}}, ABUT_NOT_FINITE},
                 {{.turn = {2, 0}}, ABUT_BAD_TURN},
                 {{.mirror = true}, ABUT_BAD_ARGUMENT}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(abut_cast_turning(&box, here, cases[i].to, &box, there, there).status,
                         cases[i].status);
        assert_int_equal(abut_cast_turning(&box, there, there, &box, here, cases[i].to).status,
                         cases[i].status);
    }
}

// How a shape moves and turns during a cast.
typedef struct shape_path {
    abut_pose to;
    ref_vec pivot, delta;
    real angle, speed; // No point of the shape moves faster than `speed`.
} shape_path;

static shape_path roll_path(const scene *s, rng *random, const ref_figure *figure, abut_pose from,
                            abut_vec delta) {
    double angle = s->whole ? random_int(random, -5, 5) * PI / 6
                            : ldexp(random_between(random, -3.1, 3.1), -random_int(random, 0, 4));
    double start = atan2(from.turn.y, from.turn.x);
    shape_path made = {abut_at_angle(from.at.x + delta.x, from.at.y + delta.y, start + angle),
                       in_scene(s, from.at), .angle = angle};
    made.to.mirror = from.mirror;
    made.to.turn = angle == 0 ? from.turn : made.to.turn;
    made.delta = ref_sub(ref_of(made.to.at), ref_of(from.at));
    for (int i = 0; i < figure->count; i++) {
        for (int k = 0; k < figure->parts[i].count; k++) {
            ref_vec arm = ref_sub(figure->parts[i].points[k], made.pivot);
            made.speed = fmaxl(made.speed, hypotl(arm.x, arm.y) * fabsl(made.angle));
        }
    }
    made.speed += hypotl(made.delta.x, made.delta.y);
    return made;
}

static ref_figure figure_at(const ref_figure *start, const shape_path *along, real t) {
    ref_figure figure = *start;
    real c = cosl(along->angle * t), s = sinl(along->angle * t);
    for (int i = 0; i < figure.count; i++) {
        for (int k = 0; k < figure.parts[i].count; k++) {
            ref_vec arm = ref_sub(figure.parts[i].points[k], along->pivot);
            figure.parts[i].points[k] =
                (ref_vec){along->pivot.x + along->delta.x * t + c * arm.x - s * arm.y,
                          along->pivot.y + along->delta.y * t + s * arm.x + c * arm.y};
        }
    }
    return figure;
}

static real signed_distance_at(const scene *s, const shape_path paths[2], real t) {
    static ref_difference difference;
    ref_figure a = figure_at(&s->a.figure, &paths[0], t), b = figure_at(&s->b.figure, &paths[1], t);
    ref_subtract(&b, &a, &difference);
    return ref_signed_distance(&difference, (ref_vec){0, 0});
}

// Whether any sample up to the time `end` shows an overlap. Samples are skipped only where the
// signed distance and the speed prove that the shapes are apart.
static bool overlaps_before(const scene *s, const shape_path paths[2], real end, real noise) {
    real speed = paths[0].speed + paths[1].speed;
    for (real t = 0; t < end;) {
        real gap = signed_distance_at(s, paths, t);
        if (gap < -noise) {
            return true;
        }
        t += fmaxl(gap / speed, 1.0L / SAMPLES);
    }
    return signed_distance_at(s, paths, end) < -noise;
}

static size_t hits, misses;

static const char *agrees_with_samples(const scene *s) {
    rng random = {s->seed};
    bool both = random_int(&random, 0, 2) == 0;
    abut_vec delta = random_int(&random, 0, 2) ? s->delta : V(0, 0);
    shape_path paths[] = {
        roll_path(s, &random, &s->a.figure, s->pose_a, delta),
        both ? roll_path(s, &random, &s->b.figure, s->pose_b, V(delta.y / 4, delta.x / 4))
             : (shape_path){.to = s->pose_b}};
    abut_hit hit =
        abut_cast_turning(&s->a.shape, s->pose_a, paths[0].to, &s->b.shape, s->pose_b, paths[1].to);
    CLAIM(hit.status == ABUT_OK);
    CLAIM(hit.inside == abut_overlap(PAIR_OF(s)).hit);
    if (hit.inside) {
        return NULL;
    }
    real noise = 4 * s->noise + 1e-14 * (paths[0].speed + paths[1].speed);
    hits += hit.hit;
    misses += !hit.hit;
    CLAIM(hit.t >= 0 && hit.t <= 1 && (hit.hit || hit.t == 1));
    CLAIM(!overlaps_before(s, paths, hit.t, noise));
    if (hit.hit) {
        ref_figure a = figure_at(&s->a.figure, &paths[0], hit.t);
        ref_figure b = figure_at(&s->b.figure, &paths[1], hit.t);
        CLAIM(signed_distance_at(s, paths, hit.t) <= 1e-7 * s->size + noise);
        CLAIM(is_unit(hit.normal));
        CLAIM(ref_distance(&a, in_scene(s, hit.point)) <= s->tolerance + noise);
        CLAIM(ref_distance(&b, in_scene(s, hit.point)) <= s->tolerance + noise);
    }
    return NULL;
}

TEST(convex_shapes_meet_where_the_samples_do) {
    hits = misses = 0;
    check_scenes(agrees_with_samples, CONVEX_KINDS, 1, 3000);
    assert_true(hits > case_count(300) && misses > case_count(300));
}

TEST(all_shapes_meet_where_the_samples_do) {
    check_scenes(agrees_with_samples, KIND_COUNT, 1U << 30, 600);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sword_meets_what_lies_between_its_two_poses),
        cmocka_unit_test(a_turn_goes_the_short_way_round),
        cmocka_unit_test(the_briefest_overlap_is_met_and_a_touch_is_not),
        cmocka_unit_test(leaving_a_touch_or_ending_in_one_is_a_miss),
        cmocka_unit_test(a_plank_that_tips_meets_the_edge_that_it_overhangs),
        cmocka_unit_test(a_segment_does_not_swing_through_another_or_past_a_point),
        cmocka_unit_test(a_bad_pose_is_an_error),
        cmocka_unit_test(convex_shapes_meet_where_the_samples_do),
        cmocka_unit_test(all_shapes_meet_where_the_samples_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
