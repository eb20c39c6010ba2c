// Pixel-exact shapes: what they cover, their overlap from bit rows, and bad input to any fit.
#include "common/counting_allocator.h"
#include "narrow/general/overlap.h"

#include "support/sprite_masks.h"

#include <string.h>

TEST(equal_runs_merge_into_one_box) {
    sprite_mask sprite = SPRITE(".##.", ".##.", "####", "####");
    abut_shape shape = trace_sprite(&sprite, (abut_trace_desc){.origin = {2, 4}});
    assert_int_equal(abut_shape_piece_count(&shape), 2);
    assert_exact(abut_shape_area(&shape), 12);
    assert_vec(abut_shape_bounds(&shape, abut_at(0, 0)).min, -2, -4);
    assert_exact(abut_ray(V(-1.5, -10), V(0, 16), &shape, abut_at(0, 0)).t, 0.5);
    abut_shape_release(&shape);
}

TEST(alpha_is_read_by_step_stride_and_threshold) {
    const uint8_t bytes[] = {9, 100, 9, 101, 255, 9, 0, 9, 200, 255};
    abut_mask mask = {bytes + 1, 2, 2, .step = 2, .stride = 5, .threshold = 100};
    abut_shape shape = abut_trace(&mask, NULL, NULL);
    assert_vec(abut_shape_bounds(&shape, abut_at(0, 0)).min, 1, 0);
    assert_exact(abut_shape_area(&shape), 2);
}

TEST(the_pixels_and_an_exact_outline_cover_just_the_filled_pixels) {
    rng random = {1};
    for (size_t n = 0; n < case_count(400); n++) {
        sprite_mask sprite = random_sprite(&random, n % 4 < 2 ? 16 : 140, 16);
        abut_shape shape = trace_sprite(
            &sprite, (abut_trace_desc){.fit = n % 2 ? ABUT_FIT_OUTLINE : ABUT_FIT_PIXELS});
        int filled = 0;
        for (int i = 0; i < sprite.width * sprite.height; i++) {
            int x = i % sprite.width, y = i / sprite.width;
            assert_int_equal(abut_contains(&shape, abut_at(0, 0), V(x + 0.5, y + 0.5)).hit,
                             sprite_has(&sprite, x, y));
            filled += sprite_has(&sprite, x, y);
        }
        assert_near(abut_shape_area(&shape), filled, 1e-9);
        abut_shape_release(&shape);
    }
}

// Whether `b`, at `offset` from `a`, overlaps it. A mirrored sprite lies left of its position.
static bool sprites_overlap(const sprite_mask *a, bool mirror_a, const sprite_mask *b,
                            bool mirror_b, abut_vec offset) {
    for (int i = 0; i < b->width * b->height; i++) {
        int x = i % b->width, y = i / b->width;
        abut_vec at = {(mirror_b ? -1 - x : x) + offset.x, y + offset.y};
        for (int k = 0; sprite_has(b, x, y) && k < 4; k++) {
            int column = (int)(k % 2 ? ceil(at.x) : floor(at.x));
            if (sprite_has(a, mirror_a ? -1 - column : column,
                           (int)(k / 2 ? ceil(at.y) : floor(at.y)))) {
                return true;
            }
        }
    }
    return false;
}

// A whole offset at which the bounds of two sprites are near.
static abut_vec near_offset(rng *random, const sprite_mask *a, bool mirror_a, const sprite_mask *b,
                            bool mirror_b) {
    int x = random_int(random, -b->width - 1, a->width + 1);
    return V(x - mirror_a * a->width + mirror_b * b->width,
             random_int(random, -b->height - 1, a->height + 1));
}

TEST(overlap_agrees_pixel_by_pixel) {
    rng random = {2};
    for (size_t n = 0; n < case_count(300); n++) {
        sprite_mask a = random_sprite(&random, 200, 12), b = random_sprite(&random, 140, 12);
        abut_shape shape_a = trace_sprite(&a, (abut_trace_desc){0});
        abut_shape shape_b = trace_sprite(&b, (abut_trace_desc){0});
        for (int i = 0; i < 100; i++) {
            abut_shape_pair pair = {.a = &shape_a, .b = &shape_b};
            bool mirror_a = pair.pose_a.mirror = i & 1, mirror_b = pair.pose_b.mirror = i & 2;
            abut_vec at = near_offset(&random, &a, mirror_a, &b, mirror_b);
            at.x += random_int(&random, -1, 1) * 0.25;
            at.y += random_int(&random, -1, 1) * 0.375;
            pair.pose_b.at = at;
            abut_verdict verdict;
            assert_ok(abut_overlap_batch(&pair, 1, &verdict, NULL));
            assert_int_equal(verdict.hit, sprites_overlap(&a, mirror_a, &b, mirror_b, at));
            assert_int_equal(verdict.hit,
                             abut_overlap(&shape_b, pair.pose_b, &shape_a, pair.pose_a).hit);
        }
        abut_shape_release(&shape_a);
        abut_shape_release(&shape_b);
    }
}

// Zero, or any size from far below the touch tolerance up to a pixel.
static double random_remainder(rng *random) {
    double size = random_between(random, -1, 1);
    int exponent =
        random_int(random, 0, 1) ? random_int(random, 36, 44) : random_int(random, 0, 52);
    return random_int(random, 0, 3) ? ldexp(size, -exponent) : 0;
}

TEST(overlap_agrees_with_the_general_route_around_the_tolerance) {
    static const double places[] = {0, 0.1, 1000.3, -3e6, 1e9, 7e13, -9e14};
    static const double origins[] = {0, 0, 2.5, 0.1, 1000.0 / 3, 1e6, 1e9 + 0.1};
    rng random = {3};
    for (size_t n = 0; n < case_count(1500); n++) {
        sprite_mask a = random_sprite(&random, 70, 6), b = random_sprite(&random, 8, 6);
        double from_a = origins[random_int(&random, 0, 6)];
        double from_b = origins[random_int(&random, 0, 6)];
        abut_shape shape_a = trace_sprite(&a, (abut_trace_desc){.origin = {from_a, from_a}});
        abut_shape shape_b = trace_sprite(&b, (abut_trace_desc){.origin = {from_b, from_b}});
        // A single box has no rows.
        bool has_rows = !shape_is_convex(&shape_a) && !shape_is_convex(&shape_b);
        for (int i = 0; has_rows && i < 200; i++) {
            double place = places[random_int(&random, 0, 6)];
            abut_pose pose_a = {.mirror = i & 1}, pose_b = {.mirror = i & 2};
            abut_vec at = near_offset(&random, &a, pose_a.mirror, &b, pose_b.mirror);
            at.x += random_remainder(&random);
            at.y += random_remainder(&random);
            pose_a.at = V(place + (pose_a.mirror ? -from_a : from_a), place + from_a);
            pose_b.at = V(place + (pose_b.mirror ? -from_b : from_b) + at.x, place + from_b + at.y);
            assert_int_equal(abut_overlap(&shape_a, pose_a, &shape_b, pose_b).hit,
                             ab_overlap_general(&shape_a, &pose_a, &shape_b, &pose_b).hit);
        }
        abut_shape_release(&shape_a);
        abut_shape_release(&shape_b);
    }
}

TEST(a_copy_keeps_its_rows_only_while_it_is_made_of_pixels) {
    sprite_mask sprite = SPRITE("#..", "###");
    abut_shape shape = trace_sprite(&sprite, (abut_trace_desc){0});
    abut_shape copies[] = {
        abut_shape_copy(&shape, abut_at(0.1, 7), NULL, NULL),
        abut_shape_copy(&shape, (abut_pose){.turn = {0, 1}, .mirror = true}, NULL, NULL),
        abut_shape_copy(&shape, abut_at_angle(0, 0, 0.5), NULL, NULL),
        abut_shape_copy(&shape, (abut_pose){.turn = {1 + 1e-7, 0}}, NULL, NULL),
        abut_shape_copy(&shape, abut_at(0, 0), &(abut_shape_desc){.radius = 1}, NULL)};
    for (size_t i = 0; i < COUNT(copies); i++) {
        assert_int_equal(copies[i].shared.data->pixel_rows != NULL, i < 2);
        abut_shape_release(&copies[i]);
    }
    abut_shape_release(&shape);
}

TEST(a_stored_shape_equals_the_traced_one) {
    sprite_mask sprite = SPRITE("#..", "###");
    abut_shape shape = trace_sprite(&sprite, (abut_trace_desc){0});
    abut_world *world = abut_world_create(NULL, NULL), *other = abut_world_create(NULL, NULL);
    abut_body body = abut_world_add(world, &(abut_body_desc){.shape = &shape}, NULL);
    abut_snapshot *snapshot = abut_snapshot_create(NULL, NULL);
    uint8_t bytes[4096];
    size_t size = 0;
    assert_ok(abut_world_save(world, snapshot, NULL));
    assert_ok(abut_snapshot_write(snapshot, bytes, sizeof bytes, &size, NULL));
    assert_ok(abut_snapshot_read(snapshot, bytes, size, NULL));
    assert_ok(abut_world_restore(other, snapshot, NULL));
    assert_true(abut_world_hash(world) == abut_world_hash(other));
    abut_body_desc opened;
    assert_ok(abut_world_get(other, body, &opened, NULL));
    assert_true(ab_shape_equal(opened.shape, &shape));
    assert_false(abut_overlap(opened.shape, abut_at(0, 0), &shape, abut_at(1, -1)).hit);
    assert_true(abut_overlap(opened.shape, abut_at(0, 0), &shape, abut_at(0.99, -1)).hit);
    abut_snapshot_destroy(snapshot);
    abut_world_destroy(world);
    abut_world_destroy(other);
    abut_shape_release(&shape);
}

static void assert_trace_fails(abut_mask mask, abut_trace_desc desc, abut_status status,
                               const char *word) {
    abut_error error;
    assert_int_equal(abut_trace(&mask, &desc, &error).status, status);
    assert_non_null(strstr(error.message, word));
}

TEST(bad_input_is_refused) {
    sprite_mask sprite = SPRITE("#.#"), blank = SPRITE("...");
    abut_mask mask = mask_of_sprite(&sprite);
    assert_int_equal(abut_trace(NULL, NULL, NULL).status, ABUT_BAD_ARGUMENT);
    for (abut_fit fit = ABUT_FIT_PIXELS; fit <= ABUT_FIT_CAPSULE; fit++) {
        assert_trace_fails(mask_of_sprite(&blank), (abut_trace_desc){.fit = fit}, ABUT_NO_AREA,
                           "no pixel");
    }
    assert_trace_fails((abut_mask){sprite.alpha, .width = 1 << 14, .height = 1 << 14},
                       (abut_trace_desc){0}, ABUT_OVER_LIMIT, "limit");
    assert_trace_fails(mask, (abut_trace_desc){.fit = (abut_fit)6}, ABUT_BAD_ARGUMENT, "fit");
    assert_trace_fails(mask, (abut_trace_desc){.tolerance = NAN}, ABUT_NOT_FINITE, "tolerance");
    assert_trace_fails(mask, (abut_trace_desc){.tolerance = -1}, ABUT_NEGATIVE_SIZE, "tolerance");
    assert_trace_fails(mask, (abut_trace_desc){.origin = {0, NAN}}, ABUT_NOT_FINITE, "origin");
    assert_trace_fails(mask, (abut_trace_desc){.max_vertices = 7}, ABUT_OVER_LIMIT, "7 vertices");
    assert_trace_fails(mask, (abut_trace_desc){ABUT_FIT_OUTLINE, .max_vertices = 5},
                       ABUT_OVER_LIMIT, "each island");
    assert_trace_fails(mask, (abut_trace_desc){ABUT_FIT_BOX, .max_vertices = 3}, ABUT_OVER_LIMIT,
                       "box");
}

TEST(a_mask_with_too_many_corners_is_refused) {
    enum { SIDE = 1024 };
    static uint8_t checks[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        checks[i] = (uint8_t)((i + i / SIDE) % 2);
    }
    abut_mask mask = {checks, .width = SIDE, .height = SIDE};
    assert_trace_fails(mask, (abut_trace_desc){0}, ABUT_OVER_LIMIT, "1048576");
    assert_trace_fails(mask, (abut_trace_desc){.fit = ABUT_FIT_OUTLINE}, ABUT_OVER_LIMIT,
                       "1048576");
}

TEST(every_fit_fails_cleanly_without_memory) {
    sprite_mask sprite =
        SPRITE("..####...", ".######..", "###..###.", "###..###.", ".######..", "..####..#");
    abut_mask mask = mask_of_sprite(&sprite);
    for (abut_fit fit = ABUT_FIT_PIXELS; fit <= ABUT_FIT_CAPSULE; fit++) {
        abut_status status = ABUT_OUT_OF_MEMORY;
        for (size_t fail_at = 1; status != ABUT_OK; fail_at++) {
            allocation_count count = {.fail_at = fail_at};
            abut_trace_desc desc = {fit, 0.5, .origin = {1, 1}, counting_allocator(&count)};
            abut_shape shape = abut_trace(&mask, &desc, NULL);
            status = shape.status;
            assert_int_equal(status, count.calls < fail_at ? ABUT_OK : ABUT_OUT_OF_MEMORY);
            abut_shape_release(&shape);
            assert_int_equal(count.live_bytes, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_runs_merge_into_one_box),
        cmocka_unit_test(alpha_is_read_by_step_stride_and_threshold),
        cmocka_unit_test(the_pixels_and_an_exact_outline_cover_just_the_filled_pixels),
        cmocka_unit_test(overlap_agrees_pixel_by_pixel),
        cmocka_unit_test(overlap_agrees_with_the_general_route_around_the_tolerance),
        cmocka_unit_test(a_copy_keeps_its_rows_only_while_it_is_made_of_pixels),
        cmocka_unit_test(a_stored_shape_equals_the_traced_one),
        cmocka_unit_test(bad_input_is_refused),
        cmocka_unit_test(a_mask_with_too_many_corners_is_refused),
        cmocka_unit_test(every_fit_fails_cleanly_without_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
