// A level that is loaded with a scale is the level in pixels, scaled.
#include "common/random.h"
#include "load/levels.h"

#include <stdio.h>

#define SCENE                                                                                      \
    "<map orientation='%s' tilewidth='16' tileheight='16' width='4' height='3'>" TILESET(          \
        TILE(1, SHAPES("<object x='2' y='3' width='9' height='9'><ellipse/></object>"))            \
            TILE(2, PROPERTIES(PROPERTY(                                                           \
                        "top",                                                                     \
                        "5")))) "<layer name='Walls' offsetx='3'><data "                           \
                                "encoding='csv'>0,2,0,0,3,0,4,5,1,1,1,1</data></layer>"            \
                                "<objectgroup name='Platforms'><object x='66.7' y='32.2' "         \
                                "width='20' height='8'/>"                                          \
                                "<object x='50' y='2' width='10' height='10'><ellipse/></object>"  \
                                "<object x='-20' y='9' rotation='20'><polygon points='0,0 12,12 "  \
                                "12,0 0,12'/></object></objectgroup></map>"

static void compare_with_pixels(const char *orientation, double scale) {
    const abut_load_rule rules[] = {
        {.first = 4, .tile.slope = {0, 16}},
        {.first = 5, .tile = {.heights = (double[]){4, 8}, .height_count = 2}}};
    char text[2048];
    snprintf(text, sizeof text, SCENE, orientation);
    abut_vec offset = {2.5, -1};
    abut_load_desc desc = {.rules = rules, .rule_count = 2};
    abut_level *pixels = try_level(text, &desc, NULL);
    desc.scale = scale;
    desc.offset = offset;
    abut_level *scaled = try_level(text, &desc, NULL);
    abut_level_info a = abut_level_describe(pixels), b = abut_level_describe(scaled);
    assert_exact(b.tile_size.x, 16 * scale);
    assert_near(b.bounds.max.y, a.bounds.max.y * scale + offset.y, 1e-12);
    assert_near(b.objects[0].bounds.min.x, a.objects[0].bounds.min.x * scale + offset.x, 1e-12);
    assert_near(b.objects[2].points[1].y, a.objects[2].points[1].y * scale + offset.y, 1e-12);
    assert_near(b.objects[1].position.x, a.objects[1].position.x * scale + offset.x, 1e-12);
    assert_exact(b.objects[1].size.x, 10 * scale);
    rng random = {3};
    size_t hits = 0, rays = case_count(2000);
    for (size_t i = 0; i < rays; i++) {
        abut_vec from = {random_between(&random, -30, 100), -20},
                 delta = {random_between(&random, -40, 40), 90};
        abut_map_hit want = abut_map_ray(abut_level_map(pixels), from, delta, NULL);
        abut_map_hit got = abut_map_ray(abut_level_map(scaled),
                                        V(from.x * scale + offset.x, from.y * scale + offset.y),
                                        V(delta.x * scale, delta.y * scale), NULL);
        assert_int_equal(got.hit, want.hit);
        assert_near(got.t, want.t, 1e-9);
        hits += want.hit;
    }
    assert_true(hits > rays / 3);
    abut_level_destroy(pixels);
    abut_level_destroy(scaled);
}

TEST(rays_meet_the_same_things) {
    static const double scales[] = {1.0 / 32, 0.01, 3};
    for (size_t i = 0; i < COUNT(scales); i++) {
        compare_with_pixels("orthogonal", scales[i]);
        compare_with_pixels("isometric", scales[i]);
        compare_with_pixels("staggered", scales[i]);
    }
}

TEST(a_bad_scale_is_refused) {
    static const double scales[] = {-1, NAN, INFINITY, 1e-9};
    for (size_t i = 0; i < COUNT(scales); i++) {
        abut_error error;
        assert_null(try_level(TMX(1, 1, ""), &(abut_load_desc){.scale = scales[i]}, &error));
        assert_string_equal(error.message, "maps/test: scale: must be from 1e-06 to 1e+06");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_meet_the_same_things),
        cmocka_unit_test(a_bad_scale_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
