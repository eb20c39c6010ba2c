// The general cases of a point against one obstacle. Contacts come from the nearest face or arc,
// and sweeps from Cyrus-Beck clipping followed by a ray against a circle. Where a box obstacle has
// no closed form, its four faces are written out and it is treated as a polygon.
#include "motion/scene/obstacle.h"

#include "base/bits.h"
#include "base/hints.h"

// A move is parallel to a face, but for rounding, if the sine of their angle is below this.
#define ALONG_FACE_SINE 0x1p-46

enum { BOX_OBSTACLE_FACES = 4 };

typedef struct obstacle_polygon {
    const ab_obstacle_face *faces;
    uint32_t count;
} obstacle_polygon;

// The faces of an obstacle's core. A box stores none, so its faces are written into `box_faces`.
static obstacle_polygon polygon_of_obstacle(const ab_obstacle *obstacle,
                                            ab_obstacle_face box_faces[BOX_OBSTACLE_FACES]) {
    if (obstacle->faces) {
        return (obstacle_polygon){obstacle->faces, obstacle->face_count};
    }
    abut_bounds box = obstacle->core, body = obstacle->body_core;
    abut_vec size = vec_sub(box.max, box.min), own = vec_sub(body.max, body.min);
    box_faces[0] = (ab_obstacle_face){box.min, {0, -1}, size.x, own.x, body.max};
    box_faces[1] =
        (ab_obstacle_face){{box.max.x, box.min.y}, {1, 0}, size.y, own.y, {body.min.x, body.max.y}};
    box_faces[2] = (ab_obstacle_face){box.max, {0, 1}, size.x, own.x, body.min};
    box_faces[3] = (ab_obstacle_face){
        {box.min.x, box.max.y}, {-1, 0}, size.y, own.y, {body.max.x, body.min.y}};
    return (obstacle_polygon){box_faces, BOX_OBSTACLE_FACES};
}

// How far a point is outside the line of a face.
AB_INLINE double height_over_face(const ab_obstacle_face *face, abut_vec at) {
    return vec_dot(face->normal, vec_sub(at, face->from));
}

// Returns a bit for each face whose line the point is farthest outside of, to within `tolerance`.
// The nearest face is among those. `highest` gets that greatest distance.
AB_INLINE uint32_t faces_most_outside(obstacle_polygon core, abut_vec at, double tolerance,
                                      double *highest) {
    double heights[AB_MOST_FACES], top = -INFINITY;
    for (uint32_t i = 0; i < core.count; i++) {
        heights[i] = height_over_face(&core.faces[i], at);
        top = greater(top, heights[i]);
    }
    uint32_t faces = 0;
    for (uint32_t i = 0; i < core.count; i++) {
        faces |= (uint32_t)(heights[i] >= top - tolerance) << i;
    }
    *highest = top;
    return faces;
}

// A point, projected onto the line of one face.
typedef struct face_projection {
    const ab_obstacle_face *face;
    double along;  // From the start of the face.
    double beyond; // The distance past the face's nearer end. Negative between the ends.
} face_projection;

AB_INLINE face_projection project_onto_face(const ab_obstacle_face *face, abut_vec at) {
    double along = vec_cross(face->normal, vec_sub(at, face->from));
    return (face_projection){face, along, greater(-along, along - face->length)};
}

// Projects a point onto the nearest of the faces whose bits are set in `faces`.
AB_INLINE face_projection project_onto_nearest_face(obstacle_polygon core, uint32_t faces,
                                                    abut_vec at) {
    face_projection best = project_onto_face(&core.faces[lowest_bit(faces)], at);
    for (faces &= faces - 1; faces; faces &= faces - 1) {
        face_projection next = project_onto_face(&core.faces[lowest_bit(faces)], at);
        best = next.beyond < best.beyond ? next : best;
    }
    return best;
}

// The adjoining face, at whichever end of the projection's face is nearer to the point.
AB_INLINE const ab_obstacle_face *adjoining_face(obstacle_polygon core, face_projection projected) {
    const ab_obstacle_face *last = core.faces + core.count - 1;
    if (2 * projected.along < projected.face->length) {
        return projected.face == core.faces ? last : projected.face - 1;
    }
    return projected.face == last ? core.faces : projected.face + 1;
}

// Whether the projected point is past the end of its face, and so nearest to an arc.
AB_INLINE bool is_nearest_to_arc(const ab_obstacle *obstacle, face_projection projected) {
    return obstacle->radius > 0 && projected.beyond > AB_FIRM_SLACKS * obstacle->slack;
}

// For a point that is nearest to an arc: the face that starts at the arc's centre.
AB_INLINE const ab_obstacle_face *face_after_arc(obstacle_polygon core, face_projection projected) {
    return projected.along < 0 ? projected.face : adjoining_face(core, projected);
}

AB_INLINE void measure_obstacle_face(const ab_obstacle *obstacle, obstacle_polygon core,
                                     face_projection projected, abut_vec at,
                                     ab_move_contact *contact) {
    const ab_obstacle_face *face = projected.face;
    double firm = AB_FIRM_SLACKS * obstacle->slack, solid_length = face->length - face->body_length;
    begin_move_contact(obstacle, face->normal, height_over_face(face, at) - obstacle->radius,
                       contact);
    if (obstacle->radius == 0 && projected.beyond >= -firm) {
        contact->at_vertex = true;
        contact->next_normal = adjoining_face(core, projected)->normal;
    }
    // On an axis-aligned face the coordinate is copied, so that the body is exactly flush.
    abut_vec surface = vec_along(face->from, face->normal, obstacle->radius);
    contact->flush = face->normal.x == 0   ? vec(at.x, surface.y)
                     : face->normal.y == 0 ? vec(surface.x, at.y)
                                           : vec_along(at, face->normal, -contact->distance);
    contact->to_end[0] = projected.along;
    contact->to_end[1] = face->length - projected.along;
    contact->on_corner = solid_length <= firm && obstacle->radius == obstacle->body_radius;
    double first = clamp(projected.along - solid_length, 0, face->body_length);
    double last = clamp(projected.along, 0, face->body_length);
    abut_vec on_body = vec_along(face->on_body, vec_tangent(face->normal), -(first + last) / 2);
    contact->length = last - first;
    contact->point =
        vec_add(contact->flush, vec_along(on_body, face->normal, -obstacle->body_radius));
}

AB_INLINE void measure_obstacle_arc(const ab_obstacle *obstacle, abut_vec center, abut_vec on_body,
                                    abut_vec at, ab_move_contact *contact) {
    abut_vec offset = vec_sub(at, center);
    double from_center = vec_length(offset);
    abut_vec normal = vec(offset.x / from_center, offset.y / from_center);
    begin_move_contact(obstacle, normal, from_center - obstacle->radius, contact);
    contact->flush = vec_along(at, normal, -contact->distance);
    contact->to_end[0] = contact->to_end[1] = contact->length = 0;
    contact->curved = true;
    contact->on_corner = obstacle->radius == obstacle->body_radius;
    contact->point = vec_add(contact->flush, vec_along(on_body, normal, -obstacle->body_radius));
}

// Whether the obstacle is a rounded box and the point is outside its core on both axes, and so
// nearest to an arc.
AB_INLINE bool is_nearest_to_box_arc(const ab_obstacle *box, abut_vec at) {
    return !box->faces && box->radius > 0 &&
           duo_x(duo_smallest(distance_to_core(box, duo_from(at), duo_from(at)))) >
               AB_FIRM_SLACKS * box->slack;
}

AB_INLINE abut_vec nearest_point_in_core(abut_bounds box, abut_vec at) {
    return vec(clamp(at.x, box.min.x, box.max.x), clamp(at.y, box.min.y, box.max.y));
}

uint32_t ab_general_obstacle_contacts(const ab_obstacle *obstacle, abut_vec at, double reach,
                                      ab_move_contact contacts[2]) {
    if (is_nearest_to_box_arc(obstacle, at)) {
        abut_vec center = nearest_point_in_core(obstacle->core, at);
        abut_bounds body = obstacle->body_core;
        abut_vec on_body = vec(at.x < center.x ? body.max.x : body.min.x,
                               at.y < center.y ? body.max.y : body.min.y);
        measure_obstacle_arc(obstacle, center, on_body, at, contacts);
        return contacts->distance <= reach;
    }
    ab_obstacle_face box_faces[BOX_OBSTACLE_FACES];
    obstacle_polygon core = polygon_of_obstacle(obstacle, box_faces);
    double highest = 0;
    uint32_t faces = faces_most_outside(core, at, AB_FIRM_SLACKS * obstacle->slack, &highest),
             count = 0;
    if (highest - obstacle->radius > reach) {
        return 0;
    }
    if (obstacle->radius > 0) {
        face_projection projected = project_onto_nearest_face(core, faces, at);
        if (is_nearest_to_arc(obstacle, projected)) {
            const ab_obstacle_face *arc = face_after_arc(core, projected);
            measure_obstacle_arc(obstacle, arc->from, arc->on_body, at, contacts);
        } else {
            measure_obstacle_face(obstacle, core, projected, at, contacts);
        }
        return contacts->distance <= reach;
    }
    for (; faces && count < 2; faces &= faces - 1) {
        face_projection projected = project_onto_face(&core.faces[lowest_bit(faces)], at);
        if (projected.beyond <= reach) {
            measure_obstacle_face(obstacle, core, projected, at, &contacts[count++]);
        }
    }
    return count;
}

// The part of an obstacle's outline that is nearest to a point.
typedef struct obstacle_feature {
    bool is_arc;
    abut_vec vector; // The centre of the arc, or else the normal of the face.
} obstacle_feature;

AB_INLINE obstacle_feature nearest_obstacle_feature(const ab_obstacle *obstacle, abut_vec at) {
    if (is_nearest_to_box_arc(obstacle, at)) {
        return (obstacle_feature){true, nearest_point_in_core(obstacle->core, at)};
    }
    ab_obstacle_face box_faces[BOX_OBSTACLE_FACES];
    obstacle_polygon core = polygon_of_obstacle(obstacle, box_faces);
    double highest = 0;
    face_projection projected = project_onto_nearest_face(
        core, faces_most_outside(core, at, AB_FIRM_SLACKS * obstacle->slack, &highest), at);
    bool is_arc = is_nearest_to_arc(obstacle, projected);
    return (obstacle_feature){is_arc, is_arc ? face_after_arc(core, projected)->from
                                             : projected.face->normal};
}

// A straight path, measured against the centre of an arc.
typedef struct path_past_arc {
    double length;
    double ahead, aside; // The centre's distance along the path, and to its side.
} path_past_arc;

AB_INLINE path_past_arc measure_path_past_arc(abut_vec center, abut_vec from, abut_vec delta) {
    double length = vec_length(delta);
    abut_vec offset = vec_sub(center, from), heading = vec(delta.x / length, delta.y / length);
    return (path_past_arc){length, vec_dot(heading, offset), fabs(vec_cross(heading, offset))};
}

// The distance along the path at which it enters a circle of `radius` round the centre. For a path
// that misses the circle, this is the distance to its nearest approach.
AB_INLINE double distance_into_circle(path_past_arc pass, double radius) {
    return pass.ahead - sqrt(greater((radius - pass.aside) * (radius + pass.aside), 0));
}

double ab_finish_obstacle_sweep(const ab_obstacle *obstacle, abut_vec from, abut_vec delta,
                                ab_clipped_path path) {
    double radius = obstacle->radius, inner = radius - obstacle->slack;
    obstacle_feature entry = nearest_obstacle_feature(obstacle, vec_along(from, delta, path.enter));
    if (entry.is_arc) {
        path_past_arc pass = measure_path_past_arc(entry.vector, from, delta);
        if (pass.ahead <= ALONG_FACE_SINE * radius || pass.aside >= inner ||
            distance_into_circle(pass, inner) >= pass.length) {
            return INFINITY;
        }
    } else if (path.starts_within) {
        return vec_dot(entry.vector, delta) < -ALONG_FACE_SINE * vec_largest(delta) ? 0 : INFINITY;
    }
    // On a path at a shallow angle, the slack puts `path.t` far from `path.enter`. The nearest face
    // or arc may differ between them, so it is found again.
    abut_vec at = vec_along(from, delta, path.t);
    obstacle_feature met = path.enter > path.t ? nearest_obstacle_feature(obstacle, at) : entry;
    if (!met.is_arc || vec_length(vec_sub(at, met.vector)) <= radius + 2 * obstacle->slack) {
        return path.t;
    }
    path_past_arc pass = measure_path_past_arc(met.vector, from, delta);
    return clamp(distance_into_circle(pass, radius) / pass.length, path.t, 1);
}

double ab_sweep_polygon_obstacle(const ab_obstacle *obstacle, abut_vec from, abut_vec delta) {
    ab_clipped_path path = {.starts_within = true};
    double leave = 1, slack = obstacle->slack;
    for (const ab_obstacle_face *face = obstacle->faces;
         face < obstacle->faces + obstacle->face_count; face++) {
        double height = height_over_face(face, from) - obstacle->radius;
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
               : ab_finish_obstacle_sweep(obstacle, from, delta, path);
}

abut_vec ab_obstacle_support(const ab_obstacle *obstacle, abut_vec direction, abut_vec *position) {
    ab_obstacle_face box_faces[BOX_OBSTACLE_FACES];
    obstacle_polygon core = polygon_of_obstacle(obstacle, box_faces);
    const ab_obstacle_face *best = core.faces;
    for (const ab_obstacle_face *next = best + 1; next < core.faces + core.count; next++) {
        best = vec_dot(vec_sub(next->from, best->from), direction) > 0 ? next : best;
    }
    *position = vec_along(best->from, direction, obstacle->radius);
    return vec_along(vec_add(best->from, best->on_body), direction,
                     obstacle->radius - obstacle->body_radius);
}
