#include "motion/scene/grow_solid.h"

#include <string.h>

// A wedge of a large obstacle has this many of its edges, and two more that lead to its middle.
enum { WEDGE_FACES = AB_MOST_FACES - 2 };

typedef struct growth {
    ab_gathering *gathering;
    const ab_solid *solid;
    uint32_t cell_count;
} growth;

// Separation leaves bodies a little inside each other. Moving such a body's obstacle back until it
// only touches lets the move go anywhere but deeper.
static void soften(const ab_scene *scene, ab_obstacle *obstacle, ab_face *faces) {
    ab_touch touches[2];
    if (obstacle->open_count > 0 ||
        !touch_obstacle(obstacle, duo_load(&scene->soft_at), 0, touches) ||
        touches->gap < -scene->soft_depth ||
        !scene->hooks->is_movable(scene->owner, &obstacle->source)) {
        return;
    }
    abut_vec back = vec_scale(touches->normal, touches->gap);
    obstacle->core = bounds_moved(obstacle->core, back);
    for (uint32_t i = 0; faces && i < obstacle->face_count; i++) {
        faces[i].from = vec_add(faces[i].from, back);
    }
}

// Makes an obstacle of a piece of the body and the solid. With no faces, it is the box `core`.
AB_INLINE bool add_obstacle(const growth *grown, const ab_convex *piece, abut_bounds core,
                            ab_face *faces, uint32_t face_count) {
    ab_gathering *gathering = grown->gathering;
    ab_scene_cache *cache = gathering->scene->cache;
    const ab_solid *solid = grown->solid;
    ab_obstacle *obstacle = gathering_room(gathering);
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
    obstacle->slack = slack_between(greater(gathering->magnitude, magnitude), convex_size(piece),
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
        soften(gathering->scene, obstacle, faces);
    }
    gathering_take(gathering);
    return true;
}

AB_INLINE ab_face face_along(abut_vec from, abut_vec edge, abut_vec on_body, abut_vec from_body) {
    double length = vec_length(edge);
    abut_vec direction = vec(edge.x / length, edge.y / length);
    return (ab_face){from, vec_outward(direction), length, vec_dot(from_body, direction), on_body};
}

// Closes a run of faces that ends at `end`: through `middle`, or straight if it holds that already.
static bool add_wedge(const growth *grown, const ab_convex *piece, const ab_face *run,
                      uint32_t count, const ab_face *end, const ab_face *middle) {
    ab_face faces[AB_MOST_FACES];
    memcpy(faces, run, count * sizeof *run);
    abut_vec in = vec_sub(middle->from, end->from), out = vec_sub(run->from, middle->from);
    if (vec_cross(in, out) > 0) {
        faces[count++] = face_along(end->from, in, end->on_body, vec(0, 0));
        faces[count++] = face_along(middle->from, out, middle->on_body, vec(0, 0));
    } else {
        faces[count++] = face_along(end->from, vec_add(in, out), end->on_body, vec(0, 0));
    }
    abut_bounds core = bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        core = bounds_join(core, bounds_at(faces[i].from));
    }
    const ab_gathering *gathering = grown->gathering;
    double margin = piece->radius + grown->solid->convex.radius + gathering->scene->band;
    return !region_meets(&(ab_region){gathering->positions, gathering->region.reach},
                         bounds_grown(bounds_padded(core), margin)) ||
           add_obstacle(grown, piece, core, faces, count);
}

// Cuts a rim of many edges into wedges, like a cake. Each shares an edge with the next, so that no
// path slips in between them.
static AB_NOINLINE bool add_wedges(const growth *grown, const ab_convex *piece) {
    const ab_convex *solid = &grown->solid->convex;
    ab_face middle = {.on_body = mean_vertex(piece)}, run[WEDGE_FACES + 1], first[2];
    middle.from = rim_corner(middle.on_body, mean_vertex(solid), solid->at);
    ab_rim rim;
    rim_begin(&rim, piece, solid);
    uint32_t count = 0;
    // The last wedge goes on round, over the first edge.
    for (uint32_t made = 0, again = 0; again < 2; made++) {
        const ab_rim_edge *edge = &rim.current;
        run[count] = rim_next(&rim) ? face_along(edge->from, edge->edge, edge->on_a, edge->from_a)
                                    : first[again++];
        first[made % 2] = made < 2 ? run[count] : first[made % 2];
        if (count++ < WEDGE_FACES && again < 2) {
            continue;
        }
        if (!add_wedge(grown, piece, run, count - 1, &run[count - 1], &middle)) {
            return false;
        }
        memmove(run, run + count - 2, 2 * sizeof *run);
        count = 2;
    }
    return true;
}

// Which of eight sectors an edge points into, clockwise from +x. The even ones are the axes.
AB_INLINE uint32_t sector_of(abut_vec edge) {
    static const uint8_t sectors[3][3] = {{5, 6, 7}, {4, 0, 0}, {3, 2, 1}};
    return sectors[1 + (edge.y > 0) - (edge.y < 0)][1 + (edge.x > 0) - (edge.x < 0)];
}

// The rim of an upright box and an unturned polygon, such as a ramp, in closed form: the polygon's
// own edges, with a side of the box wherever they turn past an axis.
AB_INLINE uint32_t faces_with_box(abut_bounds box, const ab_convex *solid, ab_face *faces) {
    static const abut_vec normals[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    const abut_vec corners[] = {box.max, {box.min.x, box.max.y}, box.min, {box.max.x, box.min.y}};
    const double sides[] = {box.max.x - box.min.x, box.max.y - box.min.y};
    const abut_vec *vertices = solid->vertices;
    uint32_t count = 0, last = sector_of(vec_sub(vertices[0], vertices[solid->count - 1]));
    for (uint32_t i = 0; i < solid->count; i++) {
        abut_vec edge = vec_sub(vertices[convex_next(solid, i)], vertices[i]);
        uint32_t sector = sector_of(edge), turns = (sector - last) % 8;
        for (uint32_t passed = 2 - last % 2; passed < turns; passed += 2) {
            uint32_t axis = (last + passed) / 2 % 4;
            faces[count] =
                (ab_face){rim_corner(corners[axis], vertices[i], solid->at), normals[axis],
                          sides[axis % 2], sides[axis % 2], corners[axis]};
            count += sides[axis % 2] > 0;
        }
        uint32_t axis = (sector + 1) / 2 % 4;
        abut_vec from = rim_corner(corners[axis], vertices[i], solid->at);
        faces[count++] = sector % 2
                             ? face_along(from, edge, corners[axis], vec(0, 0))
                             : (ab_face){from, normals[axis], vec_largest(edge) + sides[axis % 2],
                                         sides[axis % 2], corners[axis]};
        last = sector;
    }
    return count;
}

static bool grow_by(const growth *grown, const ab_convex *piece) {
    const ab_convex *solid = &grown->solid->convex;
    abut_bounds core = rim_bounds(piece->core, solid->core, solid->at);
    if (piece->box && solid->box) {
        return add_obstacle(grown, piece, core, NULL, 0);
    }
    ab_face faces[AB_MOST_FACES];
    if (piece->box && solid->count <= ABUT_INLINE_VERTICES && solid->frame.x.x == 1 &&
        solid->frame.y.y == 1 && solid->frame.x.y == 0) {
        return add_obstacle(grown, piece, core, faces, faces_with_box(piece->core, solid, faces));
    }
    uint32_t count = 0;
    ab_rim rim;
    rim_begin(&rim, piece, solid);
    while (rim_next(&rim)) {
        if (count == AB_MOST_FACES) {
            return add_wedges(grown, piece);
        }
        const ab_rim_edge *edge = &rim.current;
        faces[count++] = face_along(edge->from, edge->edge, edge->on_a, edge->from_a);
    }
    return add_obstacle(grown, piece, core, faces, count);
}

static bool grow_by_piece(void *context, const ab_solid *of_body) {
    const growth *grown = context;
    grown->gathering->scene->has_open_seams |= !convex_has_area(&grown->solid->convex);
    return grow_by(grown, &of_body->convex);
}

bool ab_grow(ab_gathering *gathering, const ab_solid *solid, uint32_t cell_count) {
    const ab_scene *scene = gathering->scene;
    growth grown = {gathering, solid, cell_count};
    if (scene->is_box) {
        const abut_shape *shape = scene->shape;
        return grow_by(&grown, &(ab_convex){shape->vertices,
                                            shape->count,
                                            false,
                                            true,
                                            shape->radius,
                                            {0, 0},
                                            shape->core,
                                            frame_plain()});
    }
    if (shape_is_convex(scene->shape)) {
        ab_convex piece = ab_shape_piece(scene->shape, &scene->pose, 0);
        return grow_by(&grown, &piece);
    }
    // To the pieces of the body, the solid comes the other way.
    const ab_reach *reach = gathering->region.reach;
    ab_reach backwards = {vec_neg(reach->delta), reach->limit, scene->band};
    abut_bounds near = rim_bounds(gathering->positions, convex_bounds(&solid->convex), vec(0, 0));
    ab_posed body = scene_posed(scene, vec(0, 0));
    return body.solids.search(&body.solids, &(ab_region){near, &backwards}, grow_by_piece, &grown);
}
