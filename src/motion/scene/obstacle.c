// A point against one obstacle. A box has closed forms for its sides and arcs. For the rest it is
// written out as a polygon.
#include "motion/scene/obstacle.h"

#include "base/bits.h"
#include "base/hints.h"

// A move whose sine with a face is below this runs along it but for rounding.
#define PARALLEL_SINE 0x1p-46

enum { BOX_FACES = 4 };

typedef struct polygon {
    const ab_face *faces;
    uint32_t count;
} polygon;

static polygon polygon_of(const ab_obstacle *obstacle, ab_face room[BOX_FACES]) {
    if (obstacle->faces) {
        return (polygon){obstacle->faces, obstacle->face_count};
    }
    abut_bounds box = obstacle->core, body = obstacle->body_core;
    abut_vec size = vec_sub(box.max, box.min), own = vec_sub(body.max, body.min);
    room[0] = (ab_face){box.min, {0, -1}, size.x, own.x, body.max};
    room[1] = (ab_face){{box.max.x, box.min.y}, {1, 0}, size.y, own.y, {body.min.x, body.max.y}};
    room[2] = (ab_face){box.max, {0, 1}, size.x, own.x, body.min};
    room[3] = (ab_face){{box.min.x, box.max.y}, {-1, 0}, size.y, own.y, {body.max.x, body.min.y}};
    return (polygon){room, BOX_FACES};
}

// How far a point is outside the line of a face.
AB_INLINE double height_over(const ab_face *face, abut_vec at) {
    return vec_dot(face->normal, vec_sub(at, face->from));
}

// A bit for each face that a point is highest over, within `firm`. The nearest is among them.
AB_INLINE uint32_t highest_faces(polygon core, abut_vec at, double firm, double *highest) {
    double heights[AB_MOST_FACES], top = -INFINITY;
    for (uint32_t i = 0; i < core.count; i++) {
        heights[i] = height_over(&core.faces[i], at);
        top = greater(top, heights[i]);
    }
    uint32_t faces = 0;
    for (uint32_t i = 0; i < core.count; i++) {
        faces |= (uint32_t)(heights[i] >= top - firm) << i;
    }
    *highest = top;
    return faces;
}

// A point, measured from the start of one face.
typedef struct nearness {
    const ab_face *face;
    double along;
    double beyond; // How far it is past the nearer end. Below zero if it is beside the face.
} nearness;

AB_INLINE nearness measure_from(const ab_face *face, abut_vec at) {
    double along = vec_cross(face->normal, vec_sub(at, face->from));
    return (nearness){face, along, greater(-along, along - face->length)};
}

AB_INLINE nearness nearest_of(polygon core, uint32_t faces, abut_vec at) {
    nearness best = measure_from(&core.faces[lowest_bit(faces)], at);
    for (faces &= faces - 1; faces; faces &= faces - 1) {
        nearness next = measure_from(&core.faces[lowest_bit(faces)], at);
        best = next.beyond < best.beyond ? next : best;
    }
    return best;
}

// The face that meets this one at its nearer end.
AB_INLINE const ab_face *next_face(polygon core, nearness near) {
    const ab_face *last = core.faces + core.count - 1;
    if (2 * near.along < near.face->length) {
        return near.face == core.faces ? last : near.face - 1;
    }
    return near.face == last ? core.faces : near.face + 1;
}

// Whether a point is nearer to an arc than to a face.
AB_INLINE bool is_by_arc(const ab_obstacle *obstacle, nearness near) {
    return obstacle->radius > 0 && near.beyond > AB_FIRM_SLACKS * obstacle->slack;
}

// The face that starts at the centre of that arc.
AB_INLINE const ab_face *arc_of(polygon core, nearness near) {
    return near.along < 0 ? near.face : next_face(core, near);
}

AB_INLINE void touch_face(const ab_obstacle *obstacle, polygon core, nearness near, abut_vec at,
                          ab_touch *touch) {
    const ab_face *face = near.face;
    double firm = AB_FIRM_SLACKS * obstacle->slack, solid_length = face->length - face->body_length;
    begin_touch(obstacle, face->normal, height_over(face, at) - obstacle->radius, touch);
    if (obstacle->radius == 0 && near.beyond >= -firm) {
        touch->at_vertex = true;
        touch->next_normal = next_face(core, near)->normal;
    }
    // Against a face that lies along an axis, the position takes that face's own bits.
    abut_vec surface = vec_along(face->from, face->normal, obstacle->radius);
    touch->flush = face->normal.x == 0   ? vec(at.x, surface.y)
                   : face->normal.y == 0 ? vec(surface.x, at.y)
                                         : vec_along(at, face->normal, -touch->gap);
    touch->room[0] = near.along;
    touch->room[1] = face->length - near.along;
    touch->on_corner = solid_length <= firm && obstacle->radius == obstacle->body_radius;
    double first = clamp(near.along - solid_length, 0, face->body_length);
    double last = clamp(near.along, 0, face->body_length);
    abut_vec on_body = vec_along(face->on_body, vec_tangent(face->normal), -(first + last) / 2);
    touch->length = last - first;
    touch->point = vec_add(touch->flush, vec_along(on_body, face->normal, -obstacle->body_radius));
}

AB_INLINE void touch_arc(const ab_obstacle *obstacle, abut_vec center, abut_vec on_body,
                         abut_vec at, ab_touch *touch) {
    abut_vec offset = vec_sub(at, center);
    double distance = vec_length(offset);
    abut_vec normal = vec(offset.x / distance, offset.y / distance);
    begin_touch(obstacle, normal, distance - obstacle->radius, touch);
    touch->flush = vec_along(at, normal, -touch->gap);
    touch->room[0] = touch->room[1] = touch->length = 0;
    touch->curved = true;
    touch->on_corner = obstacle->radius == obstacle->body_radius;
    touch->point = vec_add(touch->flush, vec_along(on_body, normal, -obstacle->body_radius));
}

// Whether a point is off a corner of a box that has a radius.
AB_INLINE bool is_off_corner(const ab_obstacle *box, abut_vec at) {
    return !box->faces && box->radius > 0 &&
           duo_x(duo_smallest(apart_from(box, duo_from(at), duo_from(at)))) >
               AB_FIRM_SLACKS * box->slack;
}

AB_INLINE abut_vec nearest_in(abut_bounds box, abut_vec at) {
    return vec(clamp(at.x, box.min.x, box.max.x), clamp(at.y, box.min.y, box.max.y));
}

uint32_t ab_touch_anywhere(const ab_obstacle *obstacle, abut_vec at, double reach,
                           ab_touch touches[2]) {
    if (is_off_corner(obstacle, at)) {
        abut_vec center = nearest_in(obstacle->core, at);
        abut_bounds body = obstacle->body_core;
        abut_vec on_body = vec(at.x < center.x ? body.max.x : body.min.x,
                               at.y < center.y ? body.max.y : body.min.y);
        touch_arc(obstacle, center, on_body, at, touches);
        return touches->gap <= reach;
    }
    ab_face room[BOX_FACES];
    polygon core = polygon_of(obstacle, room);
    double highest = 0;
    uint32_t faces = highest_faces(core, at, AB_FIRM_SLACKS * obstacle->slack, &highest), count = 0;
    if (highest - obstacle->radius > reach) {
        return 0;
    }
    if (obstacle->radius > 0) {
        nearness near = nearest_of(core, faces, at);
        if (is_by_arc(obstacle, near)) {
            const ab_face *arc = arc_of(core, near);
            touch_arc(obstacle, arc->from, arc->on_body, at, touches);
        } else {
            touch_face(obstacle, core, near, at, touches);
        }
        return touches->gap <= reach;
    }
    for (; faces && count < 2; faces &= faces - 1) {
        nearness near = measure_from(&core.faces[lowest_bit(faces)], at);
        if (near.beyond <= reach) {
            touch_face(obstacle, core, near, at, &touches[count++]);
        }
    }
    return count;
}

// What a point is nearest to: the centre of an arc, or else the normal of a face.
typedef struct feature {
    bool is_arc;
    abut_vec vector;
} feature;

AB_INLINE feature feature_at(const ab_obstacle *obstacle, abut_vec at) {
    if (is_off_corner(obstacle, at)) {
        return (feature){true, nearest_in(obstacle->core, at)};
    }
    ab_face room[BOX_FACES];
    polygon core = polygon_of(obstacle, room);
    double highest = 0;
    nearness near =
        nearest_of(core, highest_faces(core, at, AB_FIRM_SLACKS * obstacle->slack, &highest), at);
    bool is_arc = is_by_arc(obstacle, near);
    return (feature){is_arc, is_arc ? arc_of(core, near)->from : near.face->normal};
}

// A path, measured against the circle of an arc.
typedef struct arc_pass {
    double length;
    double ahead, aside; // Where the centre is, along the path and to one side of it.
} arc_pass;

AB_INLINE arc_pass pass_by(abut_vec center, abut_vec from, abut_vec delta) {
    double length = vec_length(delta);
    abut_vec offset = vec_sub(center, from), heading = vec(delta.x / length, delta.y / length);
    return (arc_pass){length, vec_dot(heading, offset), fabs(vec_cross(heading, offset))};
}

// How far along the path it enters a circle of this radius, or else comes nearest to it.
AB_INLINE double entry_into(arc_pass pass, double radius) {
    return pass.ahead - sqrt(greater((radius - pass.aside) * (radius + pass.aside), 0));
}

double ab_finish_sweep(const ab_obstacle *obstacle, abut_vec from, abut_vec delta,
                       ab_clipped path) {
    double radius = obstacle->radius, inner = radius - obstacle->slack;
    feature entry = feature_at(obstacle, vec_along(from, delta, path.enter));
    if (entry.is_arc) {
        arc_pass pass = pass_by(entry.vector, from, delta);
        if (pass.ahead <= PARALLEL_SINE * radius || pass.aside >= inner ||
            entry_into(pass, inner) >= pass.length) {
            return INFINITY;
        }
    } else if (path.starts_within) {
        return vec_dot(entry.vector, delta) < -PARALLEL_SINE * vec_largest(delta) ? 0 : INFINITY;
    }
    // At a shallow angle, the slack puts this far from where it entered.
    abut_vec at = vec_along(from, delta, path.t);
    feature met = path.enter > path.t ? feature_at(obstacle, at) : entry;
    if (!met.is_arc || vec_length(vec_sub(at, met.vector)) <= radius + 2 * obstacle->slack) {
        return path.t;
    }
    arc_pass pass = pass_by(met.vector, from, delta);
    return clamp(entry_into(pass, radius) / pass.length, path.t, 1);
}

double ab_sweep_polygon(const ab_obstacle *obstacle, abut_vec from, abut_vec delta) {
    ab_clipped path = {.starts_within = true};
    double leave = 1, slack = obstacle->slack;
    for (const ab_face *face = obstacle->faces; face < obstacle->faces + obstacle->face_count;
         face++) {
        double height = height_over(face, from) - obstacle->radius;
        double rise = vec_dot(face->normal, delta), start = height + slack;
        if (start >= 0 && start + rise >= 0) {
            return INFINITY;
        }
        if (start >= 0) {
            path.starts_within = false;
            path.enter = greater(path.enter, start / -rise);
            path.t = height > 2 * slack ? greater(path.t, height / -rise) : path.t;
        } else if (start + rise > 0) {
            leave = lesser(leave, start / -rise);
        }
    }
    if (path.enter >= leave) {
        return INFINITY;
    }
    return obstacle->radius == 0 && !path.starts_within
               ? path.t
               : ab_finish_sweep(obstacle, from, delta, path);
}

abut_vec ab_obstacle_support(const ab_obstacle *obstacle, abut_vec direction, abut_vec *position) {
    ab_face room[BOX_FACES];
    polygon core = polygon_of(obstacle, room);
    const ab_face *best = core.faces;
    for (const ab_face *next = best + 1; next < core.faces + core.count; next++) {
        best = vec_dot(vec_sub(next->from, best->from), direction) > 0 ? next : best;
    }
    *position = vec_along(best->from, direction, obstacle->radius);
    return vec_along(vec_add(best->from, best->on_body), direction,
                     obstacle->radius - obstacle->body_radius);
}

double ab_precedence_of_bodies(const ab_touch *a, const ab_touch *b) {
    double more = a->length - b->length, longer = touch_extent(a) - touch_extent(b);
    double noise = AB_FIRM_SLACKS * (a->slack + b->slack);
    if (fabs(more) > noise) {
        return more;
    }
    if (source_is_body(&a->source) && source_is_body(&b->source) && fabs(longer) > noise) {
        return longer;
    }
    return source_before(&a->source, &b->source) ? 1 : -1; // The map sorts before any body.
}
