// Every query on every pair of kinds of shape, checked against the slow reference in long doubles
// (support/reference.h).
#include "narrow/scene.h"

// Whether the library promises exact answers for the scene: sharp, axis-aligned shapes on the grid.
static bool is_exact(const scene *s) {
    return s->whole && s->a.upright && s->b.upright && !s->may_be_on_seam;
}

static const char *overlap_is_right(const scene *s) {
    abut_verdict verdict = abut_overlap(PAIR_OF(s));
    CLAIM(verdict.status == ABUT_OK);
    if (fabsl(s->gap) > s->noise || (s->whole && !(s->may_be_on_seam && s->gap == 0))) {
        CLAIM(verdict.hit == (s->gap < 0));
    }
    if (fabsl(s->gap) > s->noise || s->whole) {
        CLAIM(abut_overlap(SWAPPED(s)).hit == verdict.hit);
    }
    return NULL;
}

// Whether the named parts touch once `a` has moved by `move`. If `normal` is given, it must also be
// a separating axis there.
static bool parts_meet(const scene *s, uint32_t part_a, uint32_t part_b, ref_vec move,
                       const abut_vec *normal) {
    for (int i = 0; i < s->difference.count; i++) {
        const ref_hull *hull = &s->difference.hulls[i];
        if (hull->name_a == part_a && hull->name_b == part_b &&
            ref_hull_signed_distance(hull, move) <= s->tolerance &&
            (!normal || ref_extent_along(hull, ref_of(*normal)) - ref_dot(move, ref_of(*normal)) <=
                            s->tolerance)) {
            return true;
        }
    }
    return false;
}

static const char *push_is_shortest(const scene *s, const abut_contact *contact) {
    if (s->convex) {
        CLAIM(fabsl(contact->depth + s->gap) <= (is_exact(s) ? 0 : s->tolerance));
        return NULL;
    }
    // Only in an exact scene must the push find a free place that has no room to spare.
    real margin = is_exact(s) ? 0 : s->noise;
    real limit = contact->depth - (is_exact(s) ? 1e-15 * s->size : s->tolerance);
    CLAIM(limit <= 0 || ref_shortest_push(&s->difference, margin, s->noise / 1000, limit) == limit);
    return NULL;
}

static const char *swapping_flips(const scene *s, const abut_contact *contact) {
    abut_contact swapped = abut_collide(SWAPPED(s));
    CLAIM(swapped.hit || s->gap >= -s->noise);
    if (s->convex || is_exact(s)) {
        CLAIM(fabs(swapped.depth - contact->depth) <= s->tolerance);
    }
    // In a tie the normals may differ, but the swapped push, reversed, must still free `a`.
    CLAIM(ref_signed_distance(&s->difference, ref_scale(ref_of(swapped.normal), -swapped.depth)) >=
          -s->tolerance);
    return NULL;
}

static const char *contact_is_right(const scene *s) {
    abut_contact contact = abut_collide(PAIR_OF(s));
    CLAIM(contact.status == ABUT_OK && !contact.buried);
    CLAIM(contact.hit == abut_overlap(PAIR_OF(s)).hit);
    if (!contact.hit) {
        CLAIM(contact.depth == 0 && contact.push.x == 0 && contact.push.y == 0);
        return NULL;
    }
    CLAIM(is_unit(contact.normal) && contact.depth >= 0);
    CLAIM(hypot(contact.push.x - contact.normal.x * contact.depth,
                contact.push.y - contact.normal.y * contact.depth) <=
          (is_exact(s) && s->convex ? 0 : s->tolerance));
    abut_pose freed = s->pose_a;
    freed.at = V(freed.at.x + contact.push.x, freed.at.y + contact.push.y);
    CLAIM(!abut_overlap(&s->a.shape, freed, &s->b.shape, s->pose_b).hit);
    CLAIM(ref_signed_distance(&s->difference, in_scene(s, freed.at)) >=
          (is_exact(s) ? 0 : -s->noise));
    CLAIM(parts_meet(s, contact.part_a, contact.part_b, ref_of(contact.push), NULL));
    CLAIM(contact.point_count == 1 || contact.point_count == 2);
    for (int i = 0; i < contact.point_count; i++) {
        ref_vec point = in_scene(s, contact.points[i]), half = ref_scale(ref_of(contact.push), 0.5);
        CLAIM(ref_distance(&s->a.figure, ref_sub(point, half)) <= s->tolerance);
        CLAIM(ref_distance(&s->b.figure, ref_sub(point, ref_scale(half, -1))) <= s->tolerance);
    }
    const char *claim = push_is_shortest(s, &contact);
    return claim ? claim : swapping_flips(s, &contact);
}

static const char *cast_stops_right(const scene *s, const abut_hit *hit) {
    ref_vec delta = ref_of(s->delta);
    if (is_exact(s) && s->difference.hulls[0].count > 2) {
        real entry = ref_entry_time(&s->difference, delta, 0);
        CLAIM(hit->hit == (entry < 1));
        // `t` must be a nearest double. The reference can lie just midway between two, and then
        // either passes.
        CLAIM(!hit->hit || fabsl(hit->t - entry) <= fabsl((double)entry - entry));
        return NULL;
    }
    real length = sqrtl(ref_dot(delta, delta)), noise = s->noise + 1e-15 * length;
    real earliest = ref_entry_time(&s->difference, delta, noise);
    real latest = ref_entry_time(&s->difference, delta, -noise);
    CLAIM(hit->hit ? earliest <= 1 : latest >= 1);
    if (hit->hit) {
        CLAIM((earliest - hit->t) * length <= s->tolerance);
        CLAIM((hit->t - latest) * length <= s->tolerance);
    }
    return NULL;
}

static const char *cast_is_right(const scene *s) {
    abut_hit hit = abut_cast(&s->a.shape, s->pose_a, s->delta, &s->b.shape, s->pose_b);
    CLAIM(hit.status == ABUT_OK && hit.t >= 0 && hit.t <= 1);
    CLAIM(hit.inside == abut_overlap(PAIR_OF(s)).hit);
    CLAIM(hit.hit ? is_unit(hit.normal) : hit.t == 1);
    CLAIM(isfinite(hit.point.x) && isfinite(hit.point.y));
    if (hit.inside) {
        CLAIM(hit.hit && hit.t == 0);
        return NULL;
    }
    if (hit.hit) {
        ref_vec move = ref_scale(ref_of(s->delta), hit.t), point = in_scene(s, hit.point);
        CLAIM(ref_dot(ref_of(hit.normal), ref_of(s->delta)) <= s->noise);
        CLAIM(parts_meet(s, hit.part_a, hit.part_b, move, s->convex ? &hit.normal : NULL));
        CLAIM(ref_distance(&s->a.figure, ref_sub(point, move)) <= s->tolerance);
        CLAIM(ref_distance(&s->b.figure, point) <= s->tolerance);
    }
    return cast_stops_right(s, &hit);
}

static const char *distance_is_right(const scene *s) {
    abut_gap gap = abut_distance(PAIR_OF(s));
    real want = fmaxl(s->gap, 0), tolerance = s->tolerance + 1e-5L * fmaxl(want - s->size, 0);
    CLAIM(gap.status == ABUT_OK && fabsl(gap.distance - want) <= tolerance);
    ref_vec on_a = in_scene(s, gap.point_a), on_b = in_scene(s, gap.point_b);
    ref_vec between = ref_sub(on_b, on_a);
    CLAIM(ref_distance(&s->a.figure, on_a) <= tolerance);
    CLAIM(ref_distance(&s->b.figure, on_b) <= tolerance);
    CLAIM(fabsl(sqrtl(ref_dot(between, between)) - want) <= tolerance);
    CLAIM(parts_meet(s, gap.part_a, gap.part_b, between, NULL));
    if (is_exact(s) && (between.x == 0 || between.y == 0)) {
        CLAIM(gap.distance == want);
    }
    abut_verdict touch = abut_touch(PAIR_OF(s));
    CLAIM(touch.status == ABUT_OK && touch.hit == (gap.distance == 0));
    CLAIM(touch.hit == (s->gap <= 0) || (!s->whole && fabsl(s->gap) <= s->noise));
    return NULL;
}

static const char *other_forms_agree(const scene *s) {
    const abut_shape *a = &s->a.shape, *b = &s->b.shape;
    abut_hit hit = abut_cast(a, s->pose_a, s->delta, b, s->pose_b);
    // Moving by twice `delta`, at a target that moves by `delta`, is the same relative motion.
    abut_hit chase =
        abut_cast_moving(a, s->pose_a, V(2 * s->delta.x, 2 * s->delta.y), b, s->pose_b, s->delta);
    CLAIM(chase.hit == hit.hit && chase.inside == hit.inside && chase.t == hit.t);
    CLAIM(chase.normal.x == hit.normal.x && chase.normal.y == hit.normal.y);
    ref_vec point = ref_sub(in_scene(s, chase.point), ref_scale(ref_of(s->delta), hit.t));
    CLAIM(!hit.hit || hit.inside || ref_distance(&s->b.figure, point) <= s->tolerance);
    if (s->kind_a == KIND_POINT) {
        abut_hit ray = abut_ray(s->pose_a.at, s->delta, b, s->pose_b);
        CLAIM(ray.hit == hit.hit || !s->whole);
        CLAIM(ray.status == ABUT_OK && (ray.inside || !cast_stops_right(s, &ray)));
        CLAIM(abut_contains(b, s->pose_b, s->pose_a.at).hit == (s->gap <= 0) ||
              (!s->whole && fabsl(s->gap) <= s->noise));
    }
    return NULL;
}

static const char *all_are_right(const scene *s) {
    static const scene_property properties[] = {overlap_is_right, contact_is_right, cast_is_right,
                                                distance_is_right, other_forms_agree};
    const char *claim = NULL;
    for (size_t i = 0; i < COUNT(properties) && !claim; i++) {
        claim = properties[i](s);
    }
    return claim;
}

TEST(convex_pairs_agree_with_the_reference) { check_scenes(all_are_right, CONVEX_KINDS, 0, 20000); }

TEST(all_pairs_agree_with_the_reference) {
    check_scenes(all_are_right, KIND_COUNT, 1000000000, 5000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(convex_pairs_agree_with_the_reference),
        cmocka_unit_test(all_pairs_agree_with_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
