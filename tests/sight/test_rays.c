// The visible polygon against rays: in each direction it must end where a ray does, on what the ray
// hits.
#include "scenes.h"

enum { RAYS_PER_LOOK = 120 };

static bool refuse_some(void *context, const abut_found *found) {
    (void)context;
    return found->body ? found->body % 3 != 0 : (found->tile.cell.x + found->tile.cell.y) % 3 != 0;
}

// Whether the point that an edge has in the middle is on the tile or hitbox that it names.
static bool names_its_solid(const scene *at, const abut_sight_edge *edge, double within) {
    const abut_shape dot = abut_circle(within);
    abut_pose middle = abut_at((edge->from.x + edge->to.x) / 2, (edge->from.y + edge->to.y) / 2);
    const abut_found *named = &edge->found;
    if (edge->kind == ABUT_EDGE_BODY) {
        abut_body_desc desc;
        assert_ok(abut_world_get(at->world, named->body, &desc, NULL));
        return abut_overlap(&dot, middle, desc.shape, desc.pose).hit;
    }
    abut_tile tiles[32];
    abut_listed under =
        abut_map_tiles_under(at->map, named->tile.layer, &dot, middle, tiles, 32, NULL);
    bool found = named->tile.id == 0;
    for (size_t i = 0; i < under.count; i++) {
        found |= tiles[i].cell.x == named->tile.cell.x && tiles[i].cell.y == named->tile.cell.y &&
                 tiles[i].id == named->tile.id;
    }
    return found;
}

static void check_edge_names(const scene *at, const abut_viewer *viewer, abut_visible seen) {
    for (size_t i = 0; i < seen.count; i++) {
        const abut_sight_edge *edge = &seen.edges[i];
        abut_vec a = {edge->from.x - viewer->at.x, edge->from.y - viewer->at.y};
        abut_vec b = {edge->to.x - viewer->at.x, edge->to.y - viewer->at.y};
        assert_true(hypot(a.x, a.y) < viewer->radius * (1 + 1e-9));
        if (edge->kind == ABUT_EDGE_RADIUS) {
            assert_near(hypot(b.x, b.y), viewer->radius, 1e-9);
        } else if (edge->kind == ABUT_EDGE_SHADOW || edge->kind == ABUT_EDGE_CONE) {
            assert_near(a.x * b.y - a.y * b.x, 0, 1e-8 * viewer->radius * viewer->radius);
        } else {
            assert_true(names_its_solid(at, edge, 1e-6));
        }
    }
}

static bool is_in_one_way(const scene *at, abut_vec point) {
    const abut_shape dot = abut_point();
    bool is_in = false;
    for (size_t i = 0; i < at->body_count; i++) {
        abut_body_desc desc;
        assert_ok(abut_world_get(at->world, at->bodies[i], &desc, NULL));
        is_in |= desc.faces_off &&
                 abut_overlap(&dot, (abut_pose){.at = point}, desc.shape, desc.pose).hit;
    }
    for (abut_layer layer = 0; (layer = abut_map_next_layer(at->map, layer));) {
        is_in |= abut_map_tile_at(at->map, layer, point).one_way;
    }
    return is_in;
}

static bool is_one_way(const scene *at, const abut_found *found) {
    abut_body_desc desc;
    return found->body ? abut_world_get(at->world, found->body, &desc, NULL) == ABUT_OK &&
                             desc.faces_off && abut_shape_area(desc.shape) > 0
                       : abut_map_tile(at->map, found->tile.layer, found->tile.cell).one_way;
}

// The cases in which sight, which ends at `reach`, may differ from a ray.
static bool is_stated_difference(const scene *at, const abut_world_query *query, abut_vec eye,
                                 abut_vec way, double reach, abut_world_hit hit, double ray_reach) {
    abut_vec past = {eye.x + 1e-6 * way.x, eye.y + 1e-6 * way.y};
    if (ray_reach < 1e-9) { // An eye on a thin wall, or on a shared corner, sees both sides.
        return !(is_one_way(at, &hit.found) && is_in_one_way(at, past)) &&
               !abut_world_ray(at->world, past, V(0, 0), query).inside;
    }
    if (reach < 1e-9) { // Rounding decides by which face a ray enters at a one-way solid's corner.
        return at->cell != 16 && is_in_one_way(at, past);
    }
    // A ray passes a one-way face that lies within another one-way solid.
    abut_vec before = {eye.x + (reach - 1e-6) * way.x, eye.y + (reach - 1e-6) * way.y};
    return reach < ray_reach && is_in_one_way(at, before);
}

static void check_ray(const scene *at, const abut_viewer *viewer, const abut_world_query *query,
                      abut_visible seen, abut_vec way, double slack) {
    abut_vec delta = {way.x * viewer->radius, way.y * viewer->radius};
    abut_world_hit hit = abut_world_ray(at->world, viewer->at, delta, query);
    bool in_cone = viewer->spread == 0 ||
                   way.x * viewer->facing.x + way.y * viewer->facing.y > cos(viewer->spread / 2);
    const abut_sight_edge *met = NULL;
    double want = in_cone ? hit.t * viewer->radius : 0, got = reach_of(seen, viewer->at, way, &met);
    double short_by = met && met->kind == ABUT_EDGE_RADIUS ? viewer->arc_error * want : 1e-7;
    if ((got < want - short_by || got > want + slack) &&
        !(in_cone && is_stated_difference(at, query, viewer->at, way, got, hit, want))) {
        fail_msg("from (%.17g, %.17g) along (%.17g, %.17g): sight ends at %.12g, and the ray at "
                 "%.12g, on body %d, tile %u",
                 viewer->at.x, viewer->at.y, way.x, way.y, got, want, (int)hit.found.body,
                 hit.found.tile.id);
    }
}

static void check_scene_against_rays(rng *random, unsigned with) {
    static const abut_world_query queries[] = {
        {.skip_map = false}, {.filter = {.ignore = 4, .sense = 2}}, {.accept = refuse_some}};
    scene at = random_scene(random, with);
    abut_sight *sight = abut_sight_create(NULL, NULL);
    for (size_t look = 0; look < 6; look++) {
        const abut_world_query *query = &queries[look % COUNT(queries)];
        abut_viewer viewer = random_viewer(random, &at);
        viewer.arc_error = 1e-4;
        abut_visible seen = abut_world_visible(at.world, &viewer, sight, query);
        assert_true(area_of(seen) >= 0);
        assert_int_equal(seen.inside, abut_world_ray(at.world, viewer.at, V(0, 0), query).inside);
        if (!(with & WITH_CURVES)) {
            check_edge_names(&at, &viewer, seen);
        }
        // A ray that grazes an arc meets its chord up to one chord's length later.
        double slack = with & WITH_CURVES ? at.cell / 2 * sqrt(8 * viewer.arc_error) : 1e-7;
        for (int ray = 0; ray < RAYS_PER_LOOK && !seen.inside; ray++) {
            check_ray(&at, &viewer, query, seen, abut_turn(random_between(random, 0, 2 * PI)),
                      slack);
        }
    }
    abut_sight_destroy(sight);
    destroy_scene(&at);
}

TEST(sight_ends_where_rays_do_among_full_cells) {
    rng random = {1};
    for (size_t i = 0; i < case_count(200); i++) {
        check_scene_against_rays(&random, i % 2 ? WITH_ODD_UNITS : 0);
    }
}

TEST(sight_ends_where_rays_do_in_every_kind_of_scene) {
    rng random = {2};
    for (size_t i = 0; i < case_count(512); i++) {
        check_scene_against_rays(&random, (unsigned)i % 256);
    }
}

TEST(sight_ends_where_rays_do_on_a_layer_of_pixels) {
    enum { WIDTH = 700, HEIGHT = 500 };
    static uint32_t cells[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            cells[y][x] = sin(x / 37.0) + sin(y / 23.0 + x / 91.0) > 1.2;
        }
    }
    abut_layer_desc desc = {
        .cell_size = {1, 1}, .width = WIDTH, .height = HEIGHT, .cells = cells[0]};
    scene at = {.map = abut_map_create(NULL, NULL)};
    assert_true(abut_map_add_layer(at.map, &desc, NULL));
    at.world = abut_world_create(&(abut_world_desc){.map = at.map}, NULL);
    abut_sight *sight = abut_sight_create(NULL, NULL);
    rng random = {3};
    for (size_t i = 0; i < case_count(20); i++) {
        abut_viewer viewer = {.radius = 300, .arc_error = 1e-3};
        viewer.at.x = random_int(&random, -50, WIDTH);
        viewer.at.y = random_int(&random, -50, HEIGHT) + 0.25 * (double)(i % 2);
        abut_visible seen = abut_map_visible(at.map, &viewer, sight, NULL);
        check_edge_names(&at, &viewer, seen);
        for (int ray = 0; ray < 1000 && !seen.inside; ray++) {
            check_ray(&at, &viewer, NULL, seen, abut_turn(random_between(&random, 0, 7)), 1e-7);
        }
    }
    abut_sight_destroy(sight);
    destroy_scene(&at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sight_ends_where_rays_do_among_full_cells),
        cmocka_unit_test(sight_ends_where_rays_do_in_every_kind_of_scene),
        cmocka_unit_test(sight_ends_where_rays_do_on_a_layer_of_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
