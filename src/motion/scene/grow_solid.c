// Builds an obstacle's core from the edges of the solid and of the body, merged in order of
// direction (shape/minkowski_boundary.h). An axis-aligned box has closed forms, against another box
// and against an unturned polygon.
#include "motion/scene/grow_solid.h"

#include <string.h>

// A slice of a large obstacle has this many of the obstacle's edges, and two that lead to its
// middle.
enum { SLICE_FACES = AB_MOST_FACES - 2 };

typedef struct solid_to_grow {
    ab_gathering *gathering;
    const ab_solid *solid;
    uint32_t cell_count;
} solid_to_grow;

// Separation leaves bodies overlapping a little. If the body starts inside a movable body by up to
// `soft_depth`, this shifts that obstacle back until the two only touch. The move can then go
// anywhere but deeper.
static void soften_obstacle(const ab_scene *scene, ab_obstacle *obstacle, ab_obstacle_face *faces) {
    ab_move_contact contacts[2];
    if (obstacle->open_count > 0 ||
        !obstacle_contacts(obstacle, duo_load(&scene->soft_at), 0, contacts) ||
        contacts->distance < -scene->soft_depth ||
        !scene->hooks->is_movable(scene->owner, &obstacle->source)) {
        return;
    }
    abut_vec back = vec_scale(contacts->normal, contacts->distance);
    obstacle->core = bounds_moved(obstacle->core, back);
    for (uint32_t i = 0; faces && i < obstacle->face_count; i++) {
        faces[i].from = vec_add(faces[i].from, back);
    }
}

// Adds the obstacle of the solid and one piece of the body. If `faces` is null, its core is the box
// `core`. Returns false if the cache is full.
AB_INLINE bool add_obstacle(const solid_to_grow *grown, const ab_convex *piece, abut_bounds core,
                            ab_obstacle_face *faces, uint32_t face_count) {
    ab_gathering *gathering = grown->gathering;
    ab_scene_cache *cache = gathering->scene->cache;
    const ab_solid *solid = grown->solid;
    ab_obstacle *obstacle = gathering_next_slot(gathering);
    if (!obstacle || (!gathering->visit && cache->face_count + face_count > AB_CACHED_FACES)) {
        return false;
    }
    if (faces && !gathering->visit) {
        faces = memcpy(cache->faces + cache->face_count, faces, face_count * sizeof *faces);
        cache->face_count += face_count;
    }
    double magnitude = convex_magnitude(&solid->convex);
    obstacle->core = core;
    obstacle->radius = piece->radius + solid->convex.radius;
    obstacle->slack = obstacle_slack(greater(gathering->magnitude, magnitude), convex_size(piece),
                                     convex_size(&solid->convex));
    obstacle->faces = faces;
    obstacle->face_count = face_count;
    obstacle->cell_count = grown->cell_count;
    obstacle->body_core = piece->core;
    obstacle->body_radius = piece->radius;
    obstacle->source = solid->source;
    obstacle->open_count = solid->open_count;
    if (solid->open_count > 0) {
        memcpy(obstacle->open, solid->open, sizeof solid->open);
    }
    if (AB_RARELY(gathering->scene->soft_depth > 0)) {
        soften_obstacle(gathering->scene, obstacle, faces);
    }
    gathering_commit(gathering);
    return true;
}

// The face from `from` along `edge`. `from_body` is the part of `edge` that the body gives.
AB_INLINE ab_obstacle_face obstacle_face_along(abut_vec from, abut_vec edge, abut_vec on_body,
                                               abut_vec from_body) {
    double length = vec_length(edge);
    abut_vec direction = vec(edge.x / length, edge.y / length);
    return (ab_obstacle_face){from, vec_outward(direction), length, vec_dot(from_body, direction),
                              on_body};
}

// Closes a run of faces into a convex slice, and adds the slice if the move can reach it. Two edges
// through `middle` close the run, or one straight edge if the run already curves round `middle`.
// `end` is the face after the run.
static bool add_obstacle_slice(const solid_to_grow *grown, const ab_convex *piece,
                               const ab_obstacle_face *run, uint32_t count,
                               const ab_obstacle_face *end, const ab_obstacle_face *middle) {
    ab_obstacle_face faces[AB_MOST_FACES];
    memcpy(faces, run, count * sizeof *run);
    abut_vec in = vec_sub(middle->from, end->from), out = vec_sub(run->from, middle->from);
    if (vec_cross(in, out) > 0) {
        faces[count++] = obstacle_face_along(end->from, in, end->on_body, vec(0, 0));
        faces[count++] = obstacle_face_along(middle->from, out, middle->on_body, vec(0, 0));
    } else {
        faces[count++] = obstacle_face_along(end->from, vec_add(in, out), end->on_body, vec(0, 0));
    }
    abut_bounds core = bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        core = bounds_join(core, bounds_at(faces[i].from));
    }
    const ab_gathering *gathering = grown->gathering;
    double margin =
        piece->radius + grown->solid->convex.radius + gathering->scene->contact_tolerance;
    return !region_meets(&(ab_region){gathering->positions, gathering->region.reach},
                         bounds_grown(bounds_padded(core), margin)) ||
           add_obstacle(grown, piece, core, faces, count);
}

// Cuts a Minkowski boundary of more than AB_MOST_FACES edges into pie slices, each an obstacle of
// its own. Each slice shares an outer edge with the next, so that no path slips in between them.
static AB_NOINLINE bool add_obstacle_slices(const solid_to_grow *grown, const ab_convex *piece) {
    const ab_convex *solid = &grown->solid->convex;
    ab_obstacle_face middle = {.on_body = mean_vertex(piece)}, run[SLICE_FACES + 1], first[2];
    middle.from = boundary_corner(middle.on_body, mean_vertex(solid), solid->at);
    ab_boundary boundary;
    boundary_begin(&boundary, piece, solid);
    uint32_t count = 0;
    // The first two faces are repeated at the end, so that the last slice overlaps the first.
    for (uint32_t made = 0, again = 0; again < 2; made++) {
        const ab_boundary_edge *edge = &boundary.current;
        run[count] = boundary_next(&boundary)
                         ? obstacle_face_along(edge->from, edge->edge, edge->on_a, edge->from_a)
                         : first[again++];
        first[made % 2] = made < 2 ? run[count] : first[made % 2];
        if (count++ < SLICE_FACES && again < 2) {
            continue;
        }
        if (!add_obstacle_slice(grown, piece, run, count - 1, &run[count - 1], &middle)) {
            return false;
        }
        memmove(run, run + count - 2, 2 * sizeof *run);
        count = 2;
    }
    return true;
}

// Which of eight sectors an edge points into, clockwise from +x. The even sectors are the axes
// themselves, and the odd ones are the quadrants between them.
AB_INLINE uint32_t edge_sector(abut_vec edge) {
    static const uint8_t sectors[3][3] = {{5, 6, 7}, {4, 0, 0}, {3, 2, 1}};
    return sectors[1 + (edge.y > 0) - (edge.y < 0)][1 + (edge.x > 0) - (edge.x < 0)];
}

// Writes the Minkowski boundary of an axis-aligned box and an unturned polygon, such as a ramp, and
// returns the number of faces. They are the polygon's own edges, with a side of the box inserted
// wherever the edges turn past an axis.
AB_INLINE uint32_t faces_with_box(abut_bounds box, const ab_convex *solid,
                                  ab_obstacle_face *faces) {
    static const abut_vec normals[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    const abut_vec corners[] = {box.max, {box.min.x, box.max.y}, box.min, {box.max.x, box.min.y}};
    const double sides[] = {box.max.x - box.min.x, box.max.y - box.min.y};
    const abut_vec *vertices = solid->vertices;
    uint32_t count = 0, last = edge_sector(vec_sub(vertices[0], vertices[solid->count - 1]));
    for (uint32_t i = 0; i < solid->count; i++) {
        abut_vec edge = vec_sub(vertices[convex_next(solid, i)], vertices[i]);
        uint32_t sector = edge_sector(edge), turns = (sector - last) % 8;
        for (uint32_t passed = 2 - last % 2; passed < turns; passed += 2) {
            uint32_t axis = (last + passed) / 2 % 4;
            faces[count] =
                (ab_obstacle_face){boundary_corner(corners[axis], vertices[i], solid->at),
                                   normals[axis], sides[axis % 2], sides[axis % 2], corners[axis]};
            count += sides[axis % 2] > 0;
        }
        uint32_t axis = (sector + 1) / 2 % 4;
        abut_vec from = boundary_corner(corners[axis], vertices[i], solid->at);
        faces[count++] = sector % 2 ? obstacle_face_along(from, edge, corners[axis], vec(0, 0))
                                    : (ab_obstacle_face){from, normals[axis],
                                                         vec_largest(edge) + sides[axis % 2],
                                                         sides[axis % 2], corners[axis]};
        last = sector;
    }
    return count;
}

// Adds the obstacle of the solid and one convex piece of the body, by the quickest route that fits.
static bool grow_by_convex(const solid_to_grow *grown, const ab_convex *piece) {
    const ab_convex *solid = &grown->solid->convex;
    abut_bounds core = boundary_bounds(piece->core, solid->core, solid->at);
    if (piece->box && solid->box) {
        return add_obstacle(grown, piece, core, NULL, 0);
    }
    ab_obstacle_face faces[AB_MOST_FACES];
    if (piece->box && solid->count <= ABUT_INLINE_VERTICES && solid->basis.x.x == 1 &&
        solid->basis.y.y == 1 && solid->basis.x.y == 0) {
        return add_obstacle(grown, piece, core, faces, faces_with_box(piece->core, solid, faces));
    }
    uint32_t count = 0;
    ab_boundary boundary;
    boundary_begin(&boundary, piece, solid);
    while (boundary_next(&boundary)) {
        if (count == AB_MOST_FACES) {
            return add_obstacle_slices(grown, piece);
        }
        const ab_boundary_edge *edge = &boundary.current;
        faces[count++] = obstacle_face_along(edge->from, edge->edge, edge->on_a, edge->from_a);
    }
    return add_obstacle(grown, piece, core, faces, count);
}

// Visits one piece of a concave body.
static bool grow_by_body_piece(void *context, const ab_solid *of_body) {
    const solid_to_grow *grown = context;
    grown->gathering->scene->guards_body_seams |= !convex_has_area(&grown->solid->convex);
    return grow_by_convex(grown, &of_body->convex);
}

bool ab_grow_solid(ab_gathering *gathering, const ab_solid *solid, uint32_t cell_count) {
    const ab_scene *scene = gathering->scene;
    solid_to_grow grown = {gathering, solid, cell_count};
    if (scene->is_box) {
        const abut_shape *shape = scene->shape;
        return grow_by_convex(&grown, &(ab_convex){shape->vertices,
                                                   shape->count,
                                                   false,
                                                   true,
                                                   shape->radius,
                                                   {0, 0},
                                                   shape->core,
                                                   basis_identity()});
    }
    if (shape_is_convex(scene->shape)) {
        ab_convex piece = ab_shape_piece(scene->shape, &scene->pose, 0);
        return grow_by_convex(&grown, &piece);
    }
    // A concave body: search its pieces for those that the solid can reach. Seen from the body, the
    // solid moves the opposite way.
    const ab_reach *reach = gathering->region.reach;
    ab_reach backwards = {vec_neg(reach->delta), reach->limit, scene->contact_tolerance};
    abut_bounds reachable =
        boundary_bounds(gathering->positions, convex_bounds(&solid->convex), vec(0, 0));
    ab_posed body = scene_posed(scene, vec(0, 0));
    return body.solids.search(&body.solids, &(ab_region){reachable, &backwards}, grow_by_body_piece,
                              &grown);
}
