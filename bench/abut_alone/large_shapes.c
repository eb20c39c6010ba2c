// Times each query of small polygons against rough ground, and of a traced sprite against its
// copies.
#include "large_shapes.h"

#include "common/random.h"
#include "common/sprites.h"
#include "contenders/abut.h"
#include "measure.h"

#include <string.h>

enum { BODIES = 5000, COPIES = 50, GROUND_ROWS = 6 };

// Rough ground: its top has a vertex at each whole x, with y from 0 to 1.
static const double BOTTOM = 4;

typedef struct ground_data {
    size_t width; // The number of edges along the top.
    abut_vec *vertices;
    uint32_t *indices;
    size_t vertex_count, index_count;
} ground_data;

static ground_data rough_top(size_t width) {
    rng random = {1};
    ground_data ground = {.width = width, .vertices = allocate(2 * (width + 1), sizeof(abut_vec))};
    for (size_t x = 0; x <= width; x++) {
        ground.vertices[ground.vertex_count++] =
            (abut_vec){(double)x, random_between(&random, 0, 1)};
    }
    return ground;
}

// Makes an outline: the rough top, closed by two sides and one long bottom.
static ground_data closed_ground(size_t edges) {
    ground_data ground = rough_top(edges - 3);
    ground.vertices[ground.vertex_count++] = (abut_vec){(double)ground.width, BOTTOM};
    ground.vertices[ground.vertex_count++] = (abut_vec){0, BOTTOM};
    return ground;
}

// Makes a mesh with two triangles in each column. `edges` counts the edges of its boundary.
static ground_data meshed_ground(size_t edges) {
    ground_data ground = rough_top(edges / 2 - 1);
    uint32_t below = (uint32_t)ground.vertex_count;
    for (uint32_t x = 0; x < below; x++) {
        ground.vertices[ground.vertex_count++] = (abut_vec){x, BOTTOM};
    }
    ground.indices = allocate(6 * ground.width, sizeof(uint32_t));
    for (uint32_t x = 0; x < ground.width; x++) {
        const uint32_t column[] = {x, x + 1, below + x, x + 1, below + x + 1, below + x};
        memcpy(&ground.indices[ground.index_count], column, sizeof column);
        ground.index_count += 6;
    }
    return ground;
}

static abut_shape build_chain(const ground_data *ground, abut_error *error) {
    return abut_chain(ground->vertices, ground->vertex_count, NULL, error);
}

static abut_shape build_outline(const ground_data *ground, abut_error *error) {
    return abut_polygon(ground->vertices, ground->vertex_count, NULL, error);
}

static abut_shape build_mesh(const ground_data *ground, abut_error *error) {
    return abut_mesh(ground->vertices, ground->vertex_count, ground->indices, ground->index_count,
                     NULL, error);
}

static const struct large_kind {
    const char *name;
    ground_data (*lay_out)(size_t edges);
    abut_shape (*build)(const ground_data *ground, abut_error *error);
} kinds[GROUND_ROWS / 2] = {{"chain", rough_top, build_chain},
                            {"outline", closed_ground, build_outline},
                            {"mesh", meshed_ground, build_mesh}};

// A shape and pose to test against the large shape. Each ask_ function returns whether the two
// overlap at the start, so that all of the queries can be compared.
typedef struct query_shape {
    const abut_shape *shape;
    abut_pose pose;
} query_shape;

static const abut_pose ORIGIN = {.at = {0, 0}};

static abut_verdict ask_overlap(const query_shape *body, const abut_shape *ground) {
    return abut_overlap(body->shape, body->pose, ground, ORIGIN);
}

static abut_verdict ask_contact(const query_shape *body, const abut_shape *ground) {
    abut_contact contact = abut_collide(body->shape, body->pose, ground, ORIGIN);
    return (abut_verdict){contact.status, contact.hit};
}

static abut_verdict ask_distance(const query_shape *body, const abut_shape *ground) {
    abut_gap gap = abut_distance(body->shape, body->pose, ground, ORIGIN);
    return (abut_verdict){gap.status, gap.distance == 0};
}

static abut_verdict ask_cast(const query_shape *body, const abut_shape *ground) {
    abut_hit hit = abut_cast(body->shape, body->pose, (abut_vec){1, 1}, ground, ORIGIN);
    return (abut_verdict){hit.status, hit.inside};
}

static const struct large_query {
    const char *name;
    abut_verdict (*ask)(const query_shape *body, const abut_shape *ground);
} queries[LARGE_QUERIES] = {{"overlap", ask_overlap},
                            {"contact", ask_contact},
                            {"distance", ask_distance},
                            {"cast", ask_cast}};

const char *large_query_name(size_t query) { return queries[query].name; }

static void time_queries(large_result *row, const query_shape *bodies, size_t count,
                         const abut_shape *ground, size_t round) {
    bool hits[LARGE_QUERIES][BODIES];
    for (size_t query = 0; query < LARGE_QUERIES; query++) {
        double start = seconds_now();
        for (size_t i = 0; i < count; i++) {
            abut_verdict verdict = queries[query].ask(&bodies[i], ground);
            require(verdict.status == ABUT_OK, queries[query].name);
            hits[query][i] = verdict.hit;
        }
        keep_best(&row->query_ns[query], (seconds_now() - start) * 1e9 / (double)count, round);
        row->agree &= memcmp(hits[query], hits[0], count * sizeof(bool)) == 0;
    }
    row->hits = 0;
    for (size_t i = 0; i < count; i++) {
        row->hits += hits[0][i];
    }
}

static large_result measure_ground(size_t row, size_t rounds) {
    const struct large_kind *kind = &kinds[row / 2];
    large_result outcome = {.shape = kind->name, .edges = row % 2 ? 10000 : 100, .agree = true};
    ground_data ground = kind->lay_out(outcome.edges);

    rng random = {2};
    scene stock = scene_of_close_pairs(BODIES / 2);
    abut_shape *shapes = allocate(stock.outline_count, sizeof *shapes);
    for (size_t i = 0; i < stock.outline_count; i++) {
        shapes[i] = shape_of(&stock.outlines[i]);
    }
    query_shape *bodies = allocate(BODIES, sizeof *bodies);
    for (size_t i = 0; i < BODIES; i++) {
        double x = random_between(&random, 0, (double)ground.width);
        abut_vec at = {x, random_between(&random, -0.8, 0.3)};
        bodies[i] = (query_shape){&shapes[stock.outline_of[i]], {.at = at, .turn = stock.turns[i]}};
    }

    for (size_t round = 0; round <= rounds; round++) {
        abut_error error = {0};
        double start = seconds_now();
        abut_shape built = kind->build(&ground, &error);
        keep_best(&outcome.build_ms, (seconds_now() - start) * 1e3, round);
        require(built.status == ABUT_OK, error.message);
        time_queries(&outcome, bodies, BODIES, &built, round);
        abut_shape_release(&built);
    }
    free(bodies);
    free(shapes);
    scene_release(&stock);
    free(ground.vertices);
    free(ground.indices);
    return outcome;
}

static abut_shape build_disc(size_t edges, abut_error *error) {
    abut_shape *boxes = allocate(edges / 4, sizeof *boxes);
    disc_rows(boxes, edges / 4);
    abut_shape disc = abut_compound(boxes, NULL, edges / 4, NULL, error);
    free(boxes);
    return disc;
}

static abut_shape build_gear(size_t edges, abut_error *error) {
    abut_vec *points = allocate(edges, sizeof *points);
    gear_outline(points, edges);
    abut_shape gear = abut_polygon(points, edges, NULL, error);
    free(points);
    return gear;
}

static const struct sprite {
    const char *name;
    size_t edges;
    double width;
    abut_shape (*build)(size_t edges, abut_error *error);
} sprites[LARGE_ROWS - GROUND_ROWS] = {{"discs", 512, 128, build_disc},
                                       {"discs", 5120, 1280, build_disc},
                                       {"gears", 200, 2 * GEAR_TIP, build_gear},
                                       {"gears", 2000, 2 * GEAR_TIP, build_gear}};

// Measures a shape against turned copies of itself, from on top of it to just clear of it.
static large_result measure_against_copies(const struct sprite *sprite, size_t rounds) {
    large_result outcome = {.shape = sprite->name, .edges = sprite->edges, .agree = true};
    rng random = {3};
    abut_shape built;
    query_shape copies[COPIES];
    for (size_t i = 0; i < COPIES; i++) {
        double apart = 1.05 * sprite->width * (double)i / COPIES;
        abut_vec direction = abut_turn(random_between(&random, -3, 3));
        copies[i] = (query_shape){&built, abut_at_angle(direction.x * apart, direction.y * apart,
                                                        random_between(&random, -3, 3))};
    }
    for (size_t round = 0; round <= rounds; round++) {
        abut_error error = {0};
        double start = seconds_now();
        built = sprite->build(sprite->edges, &error);
        keep_best(&outcome.build_ms, (seconds_now() - start) * 1e3, round);
        require(built.status == ABUT_OK, error.message);
        time_queries(&outcome, copies, COPIES, &built, round);
        abut_shape_release(&built);
    }
    return outcome;
}

large_result measure_large_shape(size_t row, size_t rounds) {
    return row < GROUND_ROWS ? measure_ground(row, rounds)
                             : measure_against_copies(&sprites[row - GROUND_ROWS], rounds);
}
