// Answers questions about a probe by testing every zone. Whether a face is exposed is decided by
// sampling signed distances just beside the point of contact.
#include "tiles/probe.h"

#include <stdlib.h>

static uint64_t current_seed;

static void print_blob(const char *name, const blob *shape) {
    print_error("%s, radius %g:", name, shape->radius);
    for (size_t i = 0; i < shape->count; i++) {
        print_error(" (%.9g, %.9g)", shape->corners[i].x, shape->corners[i].y);
    }
    print_error("\n");
}

void print_scene(const probe *body, abut_vec at) {
    for (size_t i = 0; i < body->piece_count; i++) {
        print_blob("body", &body->pieces[i]);
    }
    for (const zone *z = body->zones; z < body->zones + body->zone_count; z++) {
        if (signed_distance(&z->shape, at) < body->size / 100) {
            print_error("%.3g from ", signed_distance(&z->shape, at));
            print_blob(z->solid->open_count ? "one-way" : "solid", &z->solid->shape);
        }
    }
    print_error("seed %llu, origin %g, at (%.17g, %.17g), last move (%.17g, %.17g): ",
                (unsigned long long)current_seed, body->world->origin.x, at.x, at.y,
                body->last_move.x, body->last_move.y);
}

static abut_shape random_shape(rng *random, double w, double h, int kind) {
    const abut_shape ell[] = {abut_rect(0, 0, w / 2, h), abut_rect(w / 2, h / 2, w / 2, h / 2)};
    const abut_vec wedge[] = {{-w / 2, h / 2}, {w / 4, -h / 2}, {w / 2, h / 4}};
    switch (kind) {
    case 0:
    case 1:
        return abut_box(w, h);
    case 2:
        return abut_circle(w / 2);
    case 3:
        return one_in(random, 2) ? abut_pill(w, h) : abut_rounded_box(w, h, fmin(w, h) / 4);
    case 4:
        return abut_hull(wedge, COUNT(wedge), NULL, NULL);
    case 5:
        return abut_compound(ell, NULL, COUNT(ell), NULL, NULL);
    case 6:
        return abut_segment(V(0, 0), V(w, one_in(random, 2) ? 0 : h));
    default:
        return abut_point();
    }
}

static void make_body(probe *body, body_kinds kinds) {
    static const double scales[] = {1.0 / 64, 0.125, 0.25, 0.5, 0.5, 1, 1, 2, 8};
    model *world = body->world;
    rng *random = &world->random;
    abut_vec size = scaled(world->cell, scales[random_int(random, 0, COUNT(scales) - 1)]);
    size.y *= one_in(random, 3) ? 0.5 : 1;
    int kind = random_int(random, 0, kinds == WITH_AREA ? 5 : 9);
    kind = kinds == ONLY_POINTS ? 9 : kind;
    body->shape = random_shape(random, size.x, size.y, kind);
    bool turned = one_in(random, 4), mirror = one_in(random, 4);
    abut_vec turn = turned ? abut_turn(random_between(random, 0, 7)) : V(1, 0);
    body->pose = (abut_pose){.turn = turn, .mirror = mirror};
    body->size = kind == 2 || (kind == 6 && size.x > size.y) ? size.x : fmax(size.x, size.y);
    body->noise = world->noise;
    body->has_area = kind <= 5;
    body->passes_ends = false;
    body->exact = world->exact && !turned;
    body->piece_count = abut_shape_piece_count(&body->shape);
    body->zone_count = 0;
    for (size_t i = 0; i < body->piece_count; i++) {
        abut_piece piece = abut_shape_piece(&body->shape, i);
        body->pieces[i] = (blob){.count = piece.count, .radius = piece.radius};
        for (size_t k = 0; k < piece.count; k++) {
            abut_vec at = piece.vertices[k];
            body->pieces[i].corners[k] =
                step(scaled(turn, mirror ? -at.x : at.x), across(turn), at.y);
        }
        for (size_t k = 0; k < world->solid_count; k++) {
            body->zones[body->zone_count++] =
                (zone){forbidden(&body->pieces[i], &world->solids[k].shape), &world->solids[k],
                       &body->pieces[i]};
        }
    }
}

void for_bodies_of_seed(uint64_t seed, int bodies, body_kinds kinds, void (*check)(probe *body)) {
    static probe body;
    current_seed = seed;
    body.world = model_create(current_seed);
    for (int i = 0; i < bodies; i++) {
        make_body(&body, kinds);
        check(&body);
        abut_shape_release(&body.shape);
        model_edit(body.world);
        // The tests of moves ask for WITH_AREA. A sensed tile never blocks a move, so those tests
        // sense nothing.
        if (kinds == WITH_AREA && body.world->query.filter.sense) {
            body.world->query.filter.sense = 0;
            model_place(body.world);
        }
    }
    model_destroy(body.world);
}

void for_random_bodies(size_t maps, int bodies, body_kinds kinds, void (*check)(probe *body)) {
    const char *start = getenv("ABUT_TEST_SEED");
    uint64_t first = start ? strtoull(start, NULL, 10) : 0;
    for (uint64_t seed = first; seed < first + case_count(maps); seed++) {
        for_bodies_of_seed(seed, bodies, kinds, check);
    }
}

// A random number of cells. If `snapped`, the number is whole or a multiple of a quarter, so that
// corners meet corners and rays run along internal edges.
static double random_cells(rng *random, int low, int high, bool snapped) {
    int parts = one_in(random, 2) ? 1 : 4;
    return snapped ? (double)random_int(random, low * parts, high * parts) / parts
                   : floor(random_between(random, low, high) * 2048) / 2048;
}

abut_vec random_place(probe *body) {
    model *world = body->world;
    bool snapped = !one_in(&world->random, 3);
    int margin = 1 + (int)(body->size / world->cell.x);
    double x = random_cells(&world->random, -margin, SIDE + margin, snapped) * world->cell.x;
    double y = random_cells(&world->random, -margin, SIDE + margin, snapped) * world->cell.y;
    return minus(step(world->origin, V(x, y), 1), world->origin);
}

abut_vec random_move(probe *body) {
    model *world = body->world;
    rng *random = &world->random;
    bool snapped = !one_in(random, 3);
    abut_vec move;
    do {
        move.x = one_in(random, 5) ? 0 : random_cells(random, -4, 4, snapped) * world->cell.x;
        move.y = one_in(random, 5) ? 0 : random_cells(random, -4, 4, snapped) * world->cell.y;
    } while (norm(move) == 0);
    body->last_move = scaled(move, one_in(random, 8) ? 25000 : 1);
    return body->last_move;
}

abut_pose pose_at(const probe *body, abut_vec at) {
    abut_pose pose = body->pose;
    pose.at = step(body->world->origin, at, 1);
    return pose;
}

double clearance(const probe *body, abut_vec at) {
    double least = INFINITY;
    for (const zone *z = body->zones; z < body->zones + body->zone_count; z++) {
        least = z->solid->open_count ? least : fmin(least, signed_distance(&z->shape, at));
    }
    return least;
}

int count_touching(const probe *body, abut_vec at, double gap) {
    int count = 0;
    for (const zone *z = body->zones; z < body->zones + body->zone_count; z++) {
        count += signed_distance(&z->shape, at) <= gap;
    }
    return count;
}

// The least signed distance from a zone along a path. To save time, this may return infinity for
// any distance above a cell's width.
static double zone_clearance(const probe *body, const zone *z, abut_vec from, abut_vec to) {
    const blob *shape = &z->shape;
    double reach = 0;
    for (size_t i = 1; i < shape->count; i++) {
        reach = fmax(reach, norm(minus(shape->corners[i], shape->corners[0])));
    }
    bool is_far =
        segment_distance(shape->corners[0], from, to) > reach + shape->radius + body->world->cell.x;
    return is_far ? INFINITY : least_distance(shape, from, to);
}

double path_clearance(const probe *body, abut_vec from, abut_vec to) {
    double least = INFINITY;
    for (const zone *z = body->zones; z < body->zones + body->zone_count; z++) {
        least = z->solid->open_count ? least : fmin(least, zone_clearance(body, z, from, to));
    }
    return least;
}

static bool crosses_segment(const blob *shape, abut_vec from, abut_vec to, double noise) {
    abut_vec a = shape->corners[0], b = shape->corners[shape->count - 1];
    abut_vec edge = minus(b, a), path = minus(to, from);
    double sides[] = {
        cross(edge, minus(from, a)) / norm(edge), cross(edge, minus(to, a)) / norm(edge),
        cross(path, minus(a, from)) / norm(path), cross(path, minus(b, from)) / norm(path)};
    return fmin(sides[0], sides[1]) < -noise && fmax(sides[0], sides[1]) > noise &&
           fmin(sides[2], sides[3]) < -noise && fmax(sides[2], sides[3]) > noise;
}

// The gradient of a blob's signed distance, by central differences.
static abut_vec distance_gradient(const blob *shape, abut_vec at, double by) {
    double x =
        signed_distance(shape, V(at.x + by, at.y)) - signed_distance(shape, V(at.x - by, at.y));
    double y =
        signed_distance(shape, V(at.x, at.y + by)) - signed_distance(shape, V(at.x, at.y - by));
    return V(x / (2 * by), y / (2 * by));
}

static bool has_face(const blob *shape, abut_vec normal) {
    bool found = false;
    for (size_t i = 0; shape->count > 1 && i < shape->count; i++) {
        abut_vec edge = minus(shape->corners[(i + 1) % shape->count], shape->corners[i]);
        found |= fabs(dot(edge, normal)) < 1e-6 * norm(edge) && cross(normal, edge) > 0;
    }
    return found;
}

// Whether the path clearly enters a one-way zone through a face that blocks, at a place where no
// other one-way zone is.
static bool enters_blocking_face(const probe *body, const zone *z, abut_vec from, abut_vec to) {
    double nearby = 1000 * body->noise;
    abut_vec heading = scaled(minus(to, from), 1 / norm(minus(to, from)));
    if (signed_distance(&z->shape, from) <= nearby) {
        return false;
    }
    for (int i = 0; i < 200 && signed_distance(&z->shape, from) > body->noise; i++) {
        from = step(from, heading, signed_distance(&z->shape, from));
    }
    for (const zone *other = body->zones; other < body->zones + body->zone_count; other++) {
        if (other != z && other->solid->open_count &&
            signed_distance(&other->shape, from) < nearby) {
            return false;
        }
    }
    bool open = false;
    abut_vec normal = distance_gradient(&z->shape, from, nearby);
    for (size_t i = 0; i < z->solid->open_count; i++) {
        double openness = dot(z->solid->open[i], normal);
        bool from_aside = dot(heading, z->solid->open[i]) > -0.71;
        open |= openness > 0.1 && !(body->passes_ends && openness < 0.7 && from_aside &&
                                    !has_face(&z->solid->shape, normal));
    }
    return open && norm(distance_gradient(&z->shape, from, nearby)) > 0.999;
}

void expect_open_path(const probe *body, abut_vec from, abut_vec to) {
    for (const zone *z = body->zones; z < body->zones + body->zone_count; z++) {
        double least = zone_clearance(body, z, from, to);
        bool enters = has_area(&z->shape) ? least < -body->noise
                                          : crosses_segment(&z->shape, from, to, body->noise);
        expect(from, !enters || (z->solid->open_count && !enters_blocking_face(body, z, from, to)),
               "(%g, %g) to (%g, %g) is %g from cell (%d, %d)", from.x, from.y, to.x, to.y, least,
               z->solid->tile.cell.x, z->solid->tile.cell.y);
    }
}

static bool is_from_tile(const model_solid *solid, const abut_tile_ref *tile) {
    const abut_tile_ref *own = &solid->tile;
    return own->layer == tile->layer && own->id == tile->id && own->user == tile->user &&
           own->category == tile->category && own->part == tile->part &&
           (own->id == 0 || (own->cell.x == tile->cell.x && own->cell.y == tile->cell.y));
}

double distance_to_tile(const probe *body, abut_vec at, const abut_tile_ref *tile) {
    double least = INFINITY;
    for (const zone *z = body->zones; z < body->zones + body->zone_count; z++) {
        least = is_from_tile(z->solid, tile) ? fmin(least, signed_distance(&z->shape, at)) : least;
    }
    return least;
}

double depth_in_tile(const probe *body, abut_vec from, abut_vec to, const abut_tile_ref *tile) {
    double least = INFINITY;
    for (const zone *z = body->zones; z < body->zones + body->zone_count; z++) {
        least =
            is_from_tile(z->solid, tile) ? fmin(least, least_distance(&z->shape, from, to)) : least;
    }
    return -least;
}

// How far a zone extends past `at` along `normal`, less what rounding of the normal accounts for.
static double overhang(const probe *body, const blob *shape, abut_vec at, abut_vec normal) {
    double most = -INFINITY, tilt = body->noise / body->world->cell.x;
    for (size_t i = 0; i < shape->count; i++) {
        abut_vec offset = minus(shape->corners[i], at);
        most = fmax(most, dot(offset, normal) + shape->radius - tilt * norm(offset));
    }
    return most;
}

static bool is_open_space(const model *world, abut_vec point) {
    for (const model_solid *s = world->solids; s < world->solids + world->solid_count; s++) {
        if (!s->open_count && signed_distance(&s->shape, point) < 0) {
            return false;
        }
    }
    return true;
}

// Whether the map's surface has this normal at a point of a solid. That is so if the solid has an
// exposed face there, or a corner with empty space on both sides.
static bool surface_faces(const model *world, const blob *solid, abut_vec point, abut_vec normal,
                          double aside) {
    int open_sides = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        abut_vec there = step(point, across(normal), sign * aside);
        if (is_open_space(world, step(there, normal, aside / 50))) {
            open_sides += signed_distance(solid, there) < aside / 50 ? 2 : 1;
        }
    }
    return open_sides >= 2;
}

// Whether surface_faces() holds at any point where a corner of the body or of the solid touches the
// other shape.
static bool touches_exposed_surface(const probe *body, const zone *z, abut_vec at, abut_vec normal,
                                    double aside) {
    const blob *solid = &z->solid->shape, *piece = z->piece;
    bool open = false;
    for (size_t i = 0; i < solid->count + piece->count; i++) {
        abut_vec point = i < solid->count ? step(solid->corners[i], normal, solid->radius)
                                          : step(step(at, piece->corners[i - solid->count], 1),
                                                 normal, -piece->radius);
        open |= signed_distance(solid, point) < aside / 50 &&
                signed_distance(piece, minus(point, at)) < aside / 50 &&
                surface_faces(body->world, solid, point, normal, aside);
    }
    return open;
}

// Whether the body, at `at`, rests on an exposed face of a zone. At an internal edge the face
// continues to one side only, and that side is inside another zone.
static bool face_is_exposed(const probe *body, const zone *z, abut_vec at, abut_vec normal) {
    double aside = fmin(1000 * body->noise, body->size / 500);
    aside = fmax(aside, 100 * fabs(signed_distance(&z->shape, at)));
    bool has_width = body->has_area || body->pieces[0].count > 1;
    int sides = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        abut_vec there = step(at, across(normal), sign * aside);
        if (signed_distance(&z->shape, there) < aside / 50) {
            sides++;
            // Between a curve and a flat face that the curve rests on, the empty space is a thin
            // cusp.
            double sag = signed_distance(&z->shape, there);
            if (!has_width && z->shape.radius > 0 && sag > 0 &&
                clearance(body, step(there, normal, -sag / 2)) > sag / 4) {
                return true;
            }
            if (has_width ? clearance(body, there) > -aside / 50
                          : clearance(body, step(there, normal, aside / 50)) > 0) {
                return true;
            }
        }
    }
    // In a dead end that the body fits exactly, the body cannot slide along any face. So the map's
    // own surface is tested instead of the zones.
    return has_width && (sides == 2 || touches_exposed_surface(body, z, at, normal, aside));
}

void expect_exposed(const probe *body, abut_vec at, abut_vec normal, const abut_tile_ref *tile,
                    double gap) {
    assert_near(norm(normal), 1, 1e-12);
    bool exposed = false;
    for (const zone *z = body->zones; z < body->zones + body->zone_count; z++) {
        if (!is_from_tile(z->solid, tile) || fabs(signed_distance(&z->shape, at)) > gap) {
            continue;
        }
        for (size_t i = 0; i < z->solid->open_count; i++) {
            exposed |= dot(z->solid->open[i], normal) > 0;
        }
        exposed |= !z->solid->open_count && overhang(body, &z->shape, at, normal) <= gap &&
                   face_is_exposed(body, z, at, normal);
    }
    expect(at, exposed, "normal (%g, %g), %g from the tile", normal.x, normal.y,
           distance_to_tile(body, at, tile));
}
