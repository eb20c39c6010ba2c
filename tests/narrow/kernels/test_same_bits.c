// Every SIMD width gives the same bits, and a batch gives the bits of single calls. The batch
// kernels mirror the arithmetic of the single-call kernels, and these tests hold the two together.
#include "narrow/cast.h"
#include "narrow/contact.h"
#include "narrow/overlap.h"
#include "narrow/scene.h"

#include <string.h>

static bool same_bits(double a, double b) {
    uint64_t bits_a, bits_b;
    memcpy(&bits_a, &a, sizeof a);
    memcpy(&bits_b, &b, sizeof b);
    return bits_a == bits_b;
}

static bool same_vec(abut_vec a, abut_vec b) { return same_bits(a.x, b.x) && same_bits(a.y, b.y); }

static bool same_contact(const abut_contact *a, const abut_contact *b) {
    return a->status == b->status && a->hit == b->hit && a->point_count == b->point_count &&
           same_bits(a->depth, b->depth) && same_vec(a->normal, b->normal) &&
           same_vec(a->push, b->push) && same_vec(a->points[0], b->points[0]) &&
           same_vec(a->points[1], b->points[1]);
}

static bool same_hit(const abut_hit *a, const abut_hit *b) {
    return a->status == b->status && a->hit == b->hit && a->inside == b->inside &&
           same_bits(a->t, b->t) && same_vec(a->normal, b->normal) && same_vec(a->point, b->point);
}

static bool same_gap(const abut_gap *a, const abut_gap *b) {
    return same_bits(a->distance, b->distance) && same_vec(a->point_a, b->point_a) &&
           same_vec(a->point_b, b->point_b);
}

static const char *widths_agree(const scene *s) {
    const abut_shape *a = &s->a.shape, *b = &s->b.shape;
    abut_verdict verdict = abut_overlap(PAIR_OF(s));
    abut_contact contact = abut_collide(PAIR_OF(s)), other_contact;
    abut_hit hit = abut_cast(a, s->pose_a, s->delta, b, s->pose_b), other_hit;
    CLAIM(ab_kernels_for(ABUT_SIMD_SCALAR));
    for (abut_simd simd = ABUT_SIMD_SCALAR; simd <= ABUT_SIMD_WASM; simd++) {
        const ab_kernels *kernels = ab_kernels_for(simd);
        CLAIM((kernels != NULL) == abut_simd_available(simd));
        if (kernels) {
            CLAIM(ab_overlap(kernels, a, &s->pose_a, b, &s->pose_b).hit == verdict.hit);
            ab_collide(kernels, a, &s->pose_a, b, &s->pose_b, &other_contact);
            CLAIM(same_contact(&contact, &other_contact));
            ab_cast(kernels, a, &s->pose_a, s->delta, b, &s->pose_b, &other_hit);
            CLAIM(same_hit(&hit, &other_hit));
            if (suits_separating_axis(a, b)) {
                abut_gap plain = ab_kernels_scalar.distance(a, &s->pose_a, b, &s->pose_b);
                abut_gap wide = kernels->distance(a, &s->pose_a, b, &s->pose_b);
                CLAIM(same_gap(&plain, &wide));
            }
        }
    }
    return NULL;
}

TEST(every_lane_width_gives_the_same_bits) {
    check_scenes(widths_agree, KIND_MANY_SIDED, 2000000000, 50000);
}

// Each call has up to 600 pairs, so that it spans several batches. About one pair in 100 is
// invalid.
TEST(batches_give_the_bits_of_single_calls) {
    enum { SHAPES = 16, LONGEST = 600 };
    static specimen shapes[SHAPES];
    rng random = {5};
    for (size_t round = case_count(200); round > 0; round--) {
        dice from = {&random, ldexp(1, random_int(&random, -10, 10)), round % 2};
        int kinds = random_int(&random, 1, KIND_COUNT);
        for (int i = 0; i < SHAPES; i++) {
            make_specimen(&from, (shape_kind)random_int(&random, 0, kinds - 1), &shapes[i]);
        }
        abut_shape_pair pairs[LONGEST];
        size_t count = (size_t)random_int(&random, 0, LONGEST);
        abut_status first = ABUT_OK;
        for (size_t i = 0; i < count; i++) {
            pairs[i].a = &shapes[random_int(&random, 0, SHAPES - 1)].shape;
            pairs[i].b = &shapes[random_int(&random, 0, SHAPES - 1)].shape;
            pairs[i].pose_a = roll_pose(&from, 4);
            pairs[i].pose_b = roll_pose(&from, 4);
            if (one_in(&from, 100)) {
                pairs[i].pose_b.at.y = NAN;
                first = ABUT_NOT_FINITE;
            }
        }
        for (abut_simd simd = ABUT_SIMD_AUTO; simd <= ABUT_SIMD_WASM; simd++) {
            abut_verdict verdicts[LONGEST];
            abut_contact contacts[LONGEST];
            abut_batch_desc desc = {.simd = simd};
            abut_status want = abut_simd_available(simd) ? first : ABUT_UNSUPPORTED;
            assert_int_equal(abut_overlap_batch(pairs, count, verdicts, &desc), want);
            assert_int_equal(abut_collide_batch(pairs, count, contacts, &desc), want);
            for (size_t i = 0; i < count && want != ABUT_UNSUPPORTED; i++) {
                const abut_shape_pair *pair = &pairs[i];
                abut_contact alone = abut_collide(pair->a, pair->pose_a, pair->b, pair->pose_b);
                assert_true(same_contact(&alone, &contacts[i]));
                assert_true(verdicts[i].status == alone.status && verdicts[i].hit == alone.hit);
            }
        }
        for (int i = 0; i < SHAPES; i++) {
            abut_shape_release(&shapes[i].shape);
        }
    }
}

// A length on a coarse grid, so that sides and centres often line up. A unit of 0.1 adds rounding
// errors.
static double coarse(rng *random, int low, int high, double unit) {
    return random_int(random, low, high) * unit;
}

static abut_shape aligned_shape(rng *random, double unit) {
    double width = coarse(random, 1, 8, unit), height = coarse(random, 1, 8, unit);
    switch (random_int(random, 0, 5)) {
    case 0:
        return abut_box(width, height);
    case 1:
        return abut_pill(width, height);
    case 2:
        return abut_rect(coarse(random, -4, 4, unit), 0, width, height);
    case 3:
        return abut_segment(V(0, 0), V(width, 0));
    default:
        return abut_circle(coarse(random, 0, 4, unit));
    }
}

TEST(batches_of_circles_and_boxes_that_line_up_do_too) {
    enum { PAIRS = 531 };
    rng random = {6};
    for (size_t round = case_count(600); round > 0; round--) {
        double unit = round % 2 ? 0.25 : 0.1, far = round % 3 ? 0 : 1000.1;
        abut_shape shapes[PAIRS + 1] = {abut_point()};
        abut_shape_pair pairs[PAIRS];
        for (size_t i = 0; i < PAIRS; i++) {
            shapes[i + 1] = aligned_shape(&random, unit);
            double x = coarse(&random, -5, 5, unit), y = coarse(&random, -5, 5, unit);
            pairs[i] = (abut_shape_pair){.a = &shapes[i],
                                         .b = &shapes[i + 1],
                                         .pose_a = abut_at(far, 0),
                                         .pose_b = abut_at(far + x, y)};
        }
        for (abut_simd simd = ABUT_SIMD_SCALAR; simd <= ABUT_SIMD_WASM; simd++) {
            abut_contact contacts[PAIRS];
            bool ran = abut_collide_batch(pairs, PAIRS, contacts,
                                          &(abut_batch_desc){.simd = simd}) == ABUT_OK;
            assert_int_equal(ran, abut_simd_available(simd));
            for (size_t i = 0; ran && i < PAIRS; i++) {
                abut_contact alone =
                    abut_collide(pairs[i].a, pairs[i].pose_a, pairs[i].b, pairs[i].pose_b);
                assert_true(same_contact(&alone, &contacts[i]));
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lane_width_gives_the_same_bits),
        cmocka_unit_test(batches_give_the_bits_of_single_calls),
        cmocka_unit_test(batches_of_circles_and_boxes_that_line_up_do_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
