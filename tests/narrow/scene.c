// Makes random scenes, biased towards the hard cases (equal shapes, corner on corner, far from the
// origin), and prints those in which a property fails.
#include "narrow/scene.h"

#include <float.h>
#include <stdlib.h>

enum { SCENES_PRINTED = 3, CLAIMS_PRINTED = 20 };

static void pose_figure(specimen *item, abut_pose pose, abut_vec origin) {
    for (int i = 0; i < item->figure.count; i++) {
        ref_place(&item->figure.parts[i], pose, origin);
    }
}

static ref_vec any_vertex(const dice *from, const specimen *item, abut_pose pose) {
    ref_part part = item->figure.parts[random_int(from->random, 0, item->figure.count - 1)];
    ref_place(&part, pose, pose.at);
    return part.points[random_int(from->random, 0, part.count - 1)];
}

// The offset of `b` from `a` at which a random vertex of each coincides.
static abut_vec corner_on_corner(const dice *from, const scene *s) {
    ref_vec on_a = any_vertex(from, &s->a, s->pose_a);
    ref_vec offset = ref_sub(on_a, any_vertex(from, &s->b, s->pose_b));
    return V((double)offset.x, (double)offset.y);
}

static void roll_shapes(const dice *from, shape_kind kinds, scene *s) {
    s->kind_a = (shape_kind)random_int(from->random, 0, (int)kinds - 1);
    s->kind_b = (shape_kind)random_int(from->random, 0, (int)kinds - 1);
    make_specimen(from, s->kind_a, &s->a);
    s->pose_a = roll_pose(from, 4);
    s->pose_b = roll_pose(from, 6);
    if (one_in(from, 6)) {
        s->pose_b.turn = s->pose_a.turn;
        s->pose_b.mirror = s->pose_a.mirror;
    }
    if (one_in(from, 10)) {
        s->kind_b = s->kind_a;
        s->b = s->a;
        s->b.shape = abut_shape_retain(&s->a.shape);
        return;
    }
    dice other = *from;
    if (!from->whole && one_in(from, 8)) {
        other.unit = ldexp(from->unit, random_int(from->random, -10, 10));
    }
    make_specimen(&other, s->kind_b, &s->b);
}

static void roll_positions(const dice *from, scene *s) {
    abut_vec offset = one_in(from, 5) ? corner_on_corner(from, s) : s->pose_b.at;
    offset = one_in(from, 16) ? V(0, 0) : offset;
    if (from->whole && from->unit > 1 && one_in(from, 8)) {
        offset.x += random_int(from->random, -1, 1) / 256.0;
    }
    if (one_in(from, 3)) {
        dice far = {from->random, one_in(from, 2) ? 1 : 1000, from->whole};
        s->pose_a.at = roll_vec(&far, 1000000);
    }
    s->pose_b.at = V(s->pose_a.at.x + offset.x, s->pose_a.at.y + offset.y);
    s->delta = roll_vec(from, one_in(from, 8) ? 1000 : 8);
    if (one_in(from, 3)) {
        abut_vec aim = corner_on_corner(from, s);
        double times = random_int(from->random, 1, 3);
        s->delta = V((offset.x - aim.x) * times, (offset.y - aim.y) * times);
    } else if (one_in(from, 3)) {
        s->delta = one_in(from, 2) ? V(s->delta.x, 0) : V(0, s->delta.y);
    }
}

static void roll_scene(uint64_t seed, shape_kind kinds, scene *s) {
    rng random = {seed};
    random.state = random_bits(&random);
    dice from = {&random, 1, random_int(&random, 0, 1)};
    from.unit = ldexp(1, random_int(&random, from.whole ? -8 : -10, 10));
    if (from.whole && one_in(&from, 3)) {
        from.unit = random_int(&random, 1, 1 << 19) / 256.0;
    }
    s->seed = seed;
    s->whole = from.whole;
    roll_shapes(&from, kinds, s);
    roll_positions(&from, s);
    pose_figure(&s->a, s->pose_a, s->pose_a.at);
    pose_figure(&s->b, s->pose_b, s->pose_a.at);
    ref_subtract(&s->b.figure, &s->a.figure, &s->difference);
    s->convex = s->difference.count == 1;
    s->may_be_on_seam = !s->convex && !(ref_has_area(&s->a.figure) && ref_has_area(&s->b.figure));
    s->size = fmax((double)ref_size(&s->a.figure), (double)ref_size(&s->b.figure));
    double far = fmax(fabs(s->pose_a.at.x), fabs(s->pose_a.at.y));
    double ulps = 4 * ldexp(DBL_EPSILON, ilogb(far + 16 * from.unit + s->size));
    s->noise = 1e-12 * (s->size + from.unit) + ulps;
    s->tolerance = 1e-5 * s->size + ulps;
    s->gap = ref_signed_distance(&s->difference, (ref_vec){0, 0});
    // Long doubles can miss an exact touch of a circle and a slope, so such a gap is made zero.
    s->gap = s->whole && fabsl(s->gap) < 1e-18L * s->size ? 0 : s->gap;
}

static void print_shape(const abut_shape *shape, abut_pose pose) {
    print_error("  at (%.17g, %.17g), turn (%.17g, %.17g), mirror %d\n", pose.at.x, pose.at.y,
                pose.turn.x, pose.turn.y, pose.mirror);
    for (size_t i = 0; i < abut_shape_piece_count(shape); i++) {
        abut_piece piece = abut_shape_piece(shape, i);
        print_error("    radius %.17g:", piece.radius);
        for (size_t k = 0; k < piece.count; k++) {
            print_error(" {%.17g, %.17g}", piece.vertices[k].x, piece.vertices[k].y);
        }
        print_error("\n");
    }
}

static void print_scene(const scene *s) {
    print_shape(&s->a.shape, s->pose_a);
    print_shape(&s->b.shape, s->pose_b);
    abut_contact contact = abut_collide(PAIR_OF(s));
    abut_hit hit = abut_cast(&s->a.shape, s->pose_a, s->delta, &s->b.shape, s->pose_b);
    print_error("  gap %.17Lg, noise %g; contact %d, depth %.17g, push (%.17g, %.17g)\n", s->gap,
                s->noise, contact.hit, contact.depth, contact.push.x, contact.push.y);
    print_error("  shortest push %.17Lg, tolerance %g\n",
                ref_shortest_push(&s->difference, s->noise, s->noise / 1000, INFINITY),
                s->tolerance);
    print_error(
        "  delta (%.17g, %.17g): hit %d, t %.17g (%.17Lg to %.17Lg), normal (%g, %g)\n", s->delta.x,
        s->delta.y, hit.hit, hit.t, ref_entry_time(&s->difference, ref_of(s->delta), s->noise),
        ref_entry_time(&s->difference, ref_of(s->delta), -s->noise), hit.normal.x, hit.normal.y);
}

void check_scenes(scene_property property, shape_kind kinds, uint64_t seed, size_t quick) {
    static scene s;
    const char *chosen = getenv("ABUT_TEST_SEED");
    seed = chosen ? strtoull(chosen, NULL, 10) : seed;
    size_t count = case_count(quick), failures = 0;
    for (size_t i = 0; i < count; i++) {
        roll_scene(seed + i, kinds, &s);
        const char *claim = property(&s);
        if (claim && ++failures <= CLAIMS_PRINTED) {
            print_error("seed %llu, kinds %d and %d%s: not %s\n", (unsigned long long)s.seed,
                        s.kind_a, s.kind_b, s.whole ? ", whole" : "", claim);
            if (failures <= SCENES_PRINTED) {
                print_scene(&s);
            }
        }
        abut_shape_release(&s.a.shape);
        abut_shape_release(&s.b.shape);
    }
    print_message("%zu scenes, %zu disagreements\n", count, failures);
    assert_int_equal(failures, 0);
}
