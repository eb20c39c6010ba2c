// Each judge_*() function checks one group of rules, and returns a description of the one that is
// broken, or null. Cases that are too close to call are accepted.
#include "motion/motion_rules.h"

#include <float.h>

// A normal that is this near to a limit, such as the steepest ground, may count as on either side.
#define ANGLE_DOUBT 1e-6

// The result of the latest zones_near().
static zone_list near;

// How far from a surface a body may stop.
static double stop_tolerance(const room *place) { return place->size / 1000 + 8 * place->noise; }

static bool has_up(const trial *move) { return norm(move->desc.up) > 0; }

static abut_vec up_of(const trial *move) {
    return has_up(move) ? scaled(move->desc.up, 1 / norm(move->desc.up)) : V(0, -1);
}

static double steepest(const trial *move) {
    return move->desc.max_slope != 0 ? move->desc.max_slope : acos(-1) * 46 / 180;
}

// Above zero if a surface with this normal is flat enough to be ground.
static double flatness(const trial *move, abut_vec normal) {
    return dot(normal, up_of(move)) - cos(steepest(move));
}

// Whether the body is not a box, and two solids within its width of it rise above its feet. A box
// could stand on those two, so the body may stand on their corners.
static bool is_between_corners(const trial *move, abut_vec at) {
    const room *place = move->place;
    abut_vec up = up_of(move);
    abut_interval tall = abut_shape_project(&place->shape, place->pose, up);
    abut_interval wide = abut_shape_project(&place->shape, place->pose, across(up));
    double width = wide.max - wide.min;
    if (abut_shape_area(&place->shape) > 0.999999 * width * (tall.max - tall.min)) {
        return false;
    }
    blob around = {.count = 4};
    for (size_t i = 0; i < around.count; i++) {
        abut_vec height = scaled(up, i < 2 ? tall.min + place->noise : tall.max);
        around.corners[i] = step(height, across(up), i % 3 ? wide.max + width : wide.min - width);
    }
    size_t count = 0;
    for (size_t i = 0; i < place->solid_count && count < 2; i++) {
        abut_bounds bounds = blob_bounds(&place->solids[i]);
        if (fmax(fmax(bounds.min.x - at.x, at.x - bounds.max.x),
                 fmax(bounds.min.y - at.y, at.y - bounds.max.y)) < 3 * place->size) {
            blob zone = forbidden(&around, &place->solids[i]);
            count += signed_distance(&zone, at) < 0;
        }
    }
    return count == 2;
}

// Whether the body at `at` might count a steep contact with a corner as ground.
static bool may_stand_on_corner(const trial *move, abut_vec at) {
    return has_up(move) &&
           (move->desc.step > 0 || move->desc.snap > 0 || is_between_corners(move, at));
}

bool is_free(const room *place, abut_vec at, double depth) {
    zones_near(place, at, at, fmax(-depth, 0), &near);
    for (size_t i = 0; i < near.count; i++) {
        if (!near.zones[i]->plank && path_enters(near.zones[i], at, at, -depth)) {
            return false;
        }
    }
    return true;
}

// Whether a solid within `gap` of the body has this normal there. A zero `normal` matches any.
static bool touches(const room *place, abut_vec at, abut_vec normal, double gap) {
    zones_near(place, at, at, gap, &near);
    for (size_t i = 0; i < near.count; i++) {
        const keep_out *zone = near.zones[i];
        if (path_enters(zone, at, at, gap) &&
            (norm(normal) == 0 || ((!zone->plank || normal.y < 0) &&
                                   height_over(zone, at, normal) >= -stop_tolerance(place)))) {
            return true;
        }
    }
    return false;
}

// Whether a path clearly comes down through the top of `plank`, at a place where the body is in
// none of the `near` zones.
static bool falls_through(const room *place, const keep_out *plank, abut_vec from, abut_vec to) {
    double above = height_over(plank, from, V(0, -1)), below = -height_over(plank, to, V(0, -1));
    if (above < 0 || below < stop_tolerance(place)) {
        return false;
    }
    abut_vec at = step(from, minus(to, from), above / (above + below));
    bool through = face_at(plank, at, place->noise, stop_tolerance(place)).y < -1 + ANGLE_DOUBT;
    for (size_t i = 0; through && i < near.count; i++) {
        through = !path_enters(near.zones[i], at, at, -place->noise);
    }
    return through;
}

static bool segment_is_free(const trial *move, abut_vec from, abut_vec to) {
    zones_near(move->place, from, to, 0, &near);
    for (size_t i = 0; i < near.count; i++) {
        const keep_out *zone = near.zones[i];
        if (zone->plank ? !move->desc.drop && falls_through(move->place, zone, from, to)
                        : path_enters(zone, from, to, -move->place->noise)) {
            return false;
        }
    }
    return true;
}

static bool starts_in_the_air(const trial *move) {
    return !has_up(move) || dot(move->delta, up_of(move)) > ANGLE_DOUBT * norm(move->delta) ||
           !touches(move->place, move->from, V(0, 0),
                    stop_tolerance(move->place) + move->desc.pixel);
}

// Checks that the hits are in order, on surfaces, and not beyond a dividing wall. Until it lands, a
// body without `nudge` or `pixel` must also have a free straight path from each hit to the next.
static const char *judge_path(const trial *move) {
    const room *place = move->place;
    bool straight = move->desc.nudge == 0 && move->desc.pixel == 0 && starts_in_the_air(move);
    abut_vec at = move->from;
    double time = 0;
    for (uint32_t i = 0; i < move->moved.hit_count; i++) {
        const abut_move_hit *hit = &move->desc.hits[i];
        if (hit->t < time || hit->t > 1) {
            return "hits out of order";
        }
        if (crosses_a_divider(place, at, hit->position) ||
            (straight && !segment_is_free(move, at, hit->position))) {
            return "crosses a solid on the way to a hit";
        }
        if (!touches(place, hit->position, hit->normal,
                     stop_tolerance(place) + (hit->t == 0 ? move->desc.pixel : 0))) {
            return "hits nothing";
        }
        straight = straight && (!has_up(move) || dot(hit->normal, up_of(move)) <= 0 ||
                                (flatness(move, hit->normal) < -ANGLE_DOUBT &&
                                 !may_stand_on_corner(move, hit->position)));
        at = hit->position;
        time = hit->t;
    }
    return straight && !segment_is_free(move, at, move->moved.position) ? "crosses a solid" : NULL;
}

// Whether the straight path of the whole move keeps clear of every solid, or clearly leads away
// from it.
static bool path_is_clear(const trial *move) {
    const room *place = move->place;
    abut_vec to = step(move->from, move->delta, 1);
    abut_vec onwards = step(move->from, move->delta, stop_tolerance(place) / norm(move->delta));
    zones_near(place, move->from, to, stop_tolerance(place), &near);
    for (size_t i = 0; i < near.count; i++) {
        const blob *zone = &near.zones[i]->shape;
        if (!path_enters(near.zones[i], move->from, to, stop_tolerance(place))) {
            continue;
        }
        // The path is blocked if it enters the zone by more than the touch tolerance, however
        // little.
        double distance = signed_distance(zone, move->from), start = fmax(distance, 0);
        double touch = ldexp(place->pixel, -41) + 4 * DBL_EPSILON * place->width;
        if (signed_distance(zone, onwards) < start + stop_tolerance(place) / 4 ||
            path_enters(near.zones[i], move->from, to, distance - start / 2 - touch)) {
            return false;
        }
    }
    return true;
}

// Checks that the body goes as far as it should, in the open and along a single surface.
static const char *judge_progress(const trial *move) {
    const abut_move_result *moved = &move->moved;
    double gap = stop_tolerance(move->place), speed = norm(move->delta);
    if (moved->cut_short) {
        bool rattles = move->desc.response == ABUT_BOUNCE && moved->hit_count >= 128;
        return rattles ? NULL : "cut short";
    }
    if (move->desc.pixel > 0 || speed == 0) {
        return NULL;
    }
    if (norm(minus(moved->position, step(move->from, move->delta, 1))) > gap &&
        starts_in_the_air(move) &&
        ((moved->hit_count == 0 && move->desc.nudge == 0) || path_is_clear(move))) {
        return "frozen in the open";
    }
    if (move->desc.response != ABUT_SLIDE || move->desc.nudge > 0 || moved->hit_count != 1 ||
        !starts_in_the_air(move)) {
        return NULL;
    }
    const abut_move_hit *hit = move->desc.hits;
    abut_vec slid = step(move->delta, hit->normal, -dot(move->delta, hit->normal));
    bool slides = !has_up(move) || dot(hit->normal, up_of(move)) <= 0;
    return slides && norm(minus(moved->position, step(hit->position, slid, 1 - hit->t))) > gap
               ? "frozen on one surface"
               : NULL;
}

// The height that a body may regain with no `step`. It may hang from a ledge's corner by up to
// `snap`, and then walk back up, unless it has flat ground under it.
static double height_of_ledge_contact(const trial *move, abut_vec at) {
    const room *place = move->place;
    zones_near(place, at, at, stop_tolerance(place), &near);
    for (size_t i = 0; i < near.count; i++) {
        abut_vec normal = face_at(near.zones[i], at, place->size * 1e-7, stop_tolerance(place));
        if (!near.zones[i]->plank && flatness(move, normal) > ANGLE_DOUBT) {
            return 0;
        }
    }
    return move->desc.snap;
}

// The greatest height_of_ledge_contact() in a move: at its start, or at a corner that it landed on.
static double highest_ledge_contact(const trial *move) {
    double height = height_of_ledge_contact(move, move->from);
    for (uint32_t i = 0; i < move->moved.hit_count; i++) {
        const abut_move_hit *hit = &move->desc.hits[i];
        if (dot(hit->normal, up_of(move)) > ANGLE_DOUBT) {
            height = fmax(height, height_of_ledge_contact(move, hit->position));
        }
    }
    return height;
}

// Checks that ground keeps the sideways part of a move, and that the body climbs no higher than
// slopes, step-ups and rounding allow.
static const char *judge_walk(const trial *move) {
    const room *place = move->place;
    const abut_move_desc *desc = &move->desc;
    if (!has_up(move) || desc->response != ABUT_SLIDE) {
        return NULL;
    }
    abut_vec up = up_of(move), made = minus(move->moved.position, move->from), at = move->from;
    bool only_ground = true;
    double sideways = 0;
    for (uint32_t i = 0; i < move->moved.hit_count; i++) {
        only_ground &= flatness(move, desc->hits[i].normal) > ANGLE_DOUBT;
        sideways += fabs(cross(up, minus(desc->hits[i].position, at)));
        at = desc->hits[i].position;
    }
    sideways += fabs(cross(up, minus(move->moved.position, at)));
    bool rises = dot(move->delta, up) > ANGLE_DOUBT * norm(move->delta);
    if (only_ground && (desc->nudge == 0 || !rises) && desc->pixel == 0 &&
        fabs(cross(up, minus(made, move->delta))) > stop_tolerance(place)) {
        return "ground changes its sideways speed";
    }
    double hang = highest_ledge_contact(move);
    // Each solid near the path that is above the body's feet allows one step-up. Rounding to whole
    // pixels allows a few pixels more.
    zones_near(place, move->from, move->moved.position, stop_tolerance(place) + desc->step, &near);
    double steps = 0;
    for (size_t i = 0; i < near.count; i++) {
        steps += height_over(near.zones[i], move->from, up) < -place->noise;
    }
    double most = hang + sideways * tan(steepest(move)) + desc->step * steps +
                  desc->pixel * 4 * (1 + tan(steepest(move)));
    if (rises || dot(made, up) <= most + stop_tolerance(place)) {
        return NULL;
    }
    // A body that began between two corners may climb up to its own size more, because a box
    // would have begun on top of them.
    return dot(made, up) > most + place->size || !is_between_corners(move, move->from)
               ? "climbs a wall"
               : NULL;
}

// Checks that a single wall does not stop a fall.
static const char *judge_fall(const trial *move) {
    const abut_move_result *moved = &move->moved;
    abut_vec up = up_of(move);
    bool falls = has_up(move) && move->desc.response == ABUT_SLIDE && move->desc.pixel == 0 &&
                 dot(move->delta, up) < -ANGLE_DOUBT * norm(move->delta) && starts_in_the_air(move);
    for (uint32_t i = 0; i < moved->hit_count; i++) {
        const abut_move_hit *hit = &move->desc.hits[i];
        falls = falls && flatness(move, hit->normal) < -ANGLE_DOUBT &&
                !(dot(hit->normal, up) > 0 && may_stand_on_corner(move, hit->position));
    }
    bool held =
        moved->on_ground || moved->on_left_wall + moved->on_right_wall + moved->on_ceiling > 1;
    return falls && !held && norm(moved->deflected) == 0 &&
                   !may_stand_on_corner(move, moved->position)
               ? "frozen in the air"
               : NULL;
}

// Checks that, with no solid near, the distance moved and the remainder add up to the request.
static const char *judge_remainder(const trial *move) {
    const room *place = move->place;
    abut_vec goal = step(step(move->from, move->delta, 1), move->desc.remainder, 1);
    if (move->desc.pixel == 0) {
        return NULL;
    }
    zones_near(place, move->from, goal, 4 * move->desc.pixel, &near);
    abut_vec owed = minus(goal, move->moved.position);
    return near.count == 0 && (norm(minus(owed, move->moved.remainder)) > stop_tolerance(place) ||
                               fmax(fabs(owed.x), fabs(owed.y)) > move->desc.pixel + place->noise)
               ? "loses a fraction"
               : NULL;
}

// Whether the body is inside another of the `near` plank zones whose top is as high as `plank`'s.
static bool is_partway_through(const keep_out *plank, abut_vec at) {
    bool inside = false;
    for (size_t i = 0; i < near.count; i++) {
        const keep_out *zone = near.zones[i];
        inside |= zone != plank && zone->plank && path_enters(zone, at, at, 0) &&
                  blob_bounds(zone->solid).min.y == blob_bounds(plank->solid).min.y;
    }
    return inside;
}

// Checks that each face which the body clearly touches has set its flag.
static const char *judge_missing_flags(const trial *move) {
    const room *place = move->place;
    const abut_move_result *moved = &move->moved;
    zones_near(place, moved->position, moved->position, stop_tolerance(place), &near);
    for (size_t i = 0; i < near.count; i++) {
        const keep_out *zone = near.zones[i];
        double gap = zone->plank ? 0 : place->size * 1e-7 + place->noise;
        abut_vec normal = face_at(zone, moved->position, gap, stop_tolerance(place));
        if (norm(normal) == 0 ||
            (zone->plank && (move->desc.drop || -normal.y < cos(steepest(move)) + ANGLE_DOUBT))) {
            continue;
        }
        if (zone->plank && is_partway_through(zone, moved->position)) {
            continue;
        }
        double ground = flatness(move, normal), ceiling = flatness(move, scaled(normal, -1));
        bool wall = fmax(ground, ceiling) < -ANGLE_DOUBT &&
                    !(dot(normal, up_of(move)) > 0 && may_stand_on_corner(move, moved->position));
        bool on_side = cross(up_of(move), normal) > 0 ? moved->on_left_wall : moved->on_right_wall;
        if (((wall || !has_up(move)) && !moved->on_wall) || (wall && !on_side) ||
            (has_up(move) && ground > ANGLE_DOUBT && !moved->on_ground) ||
            (has_up(move) && ceiling > ANGLE_DOUBT && !moved->on_ceiling)) {
            return "a touch raises no flag";
        }
    }
    return NULL;
}

// Whether the body rests on ground with no flat face, such as a wedge or a crack. The ground's
// normal is then `up`, and a solid must be close below.
static bool is_held_up(const trial *move) {
    const room *place = move->place;
    abut_vec at = move->moved.position, up = up_of(move);
    abut_vec below = step(at, up, -place->size / 4 - move->desc.pixel);
    zones_near(place, at, below, 0, &near);
    bool held = false;
    for (size_t i = 0; i < near.count; i++) {
        held |= path_enters(near.zones[i], at, below, 0);
    }
    return held && norm(minus(move->moved.ground.normal, up)) < ANGLE_DOUBT;
}

// Checks that each flag that is set has a surface of the right kind behind it.
static const char *judge_raised_flags(const trial *move) {
    const abut_move_result *moved = &move->moved;
    const struct {
        bool raised;
        abut_vec normal;
    } flags[] = {{moved->on_ground, is_held_up(move) ? V(0, 0) : moved->ground.normal},
                 {moved->on_ceiling, moved->ceiling.normal},
                 {moved->on_wall, moved->wall.normal},
                 {moved->on_left_wall, moved->left_wall.normal},
                 {moved->on_right_wall, moved->right_wall.normal}};
    for (size_t i = 0; i < COUNT(flags); i++) {
        if (flags[i].raised && !touches(move->place, moved->position, flags[i].normal,
                                        stop_tolerance(move->place) + move->desc.pixel)) {
            return "a flag for no touch";
        }
    }
    bool wrong =
        (moved->on_ground && flatness(move, moved->ground.normal) < -ANGLE_DOUBT) ||
        (moved->on_ceiling && flatness(move, scaled(moved->ceiling.normal, -1)) < -ANGLE_DOUBT) ||
        (moved->on_wall && has_up(move) && flatness(move, moved->wall.normal) > ANGLE_DOUBT);
    return wrong ? "a flag of the wrong kind" : NULL;
}

static const char *judge_end(const trial *move) {
    abut_vec end = move->moved.position;
    double pixel = move->desc.pixel;
    if (move->moved.status != ABUT_OK || move->moved.stuck || move->moved.hits_dropped) {
        return "fails, is stuck, or has hits without end";
    }
    if (crosses_a_divider(move->place, move->from, end)) {
        return "escapes";
    }
    if (!is_free(move->place, end, move->place->noise)) {
        return "ends in a solid";
    }
    return pixel > 0 && (fmod(end.x, pixel) != 0 || fmod(end.y, pixel) != 0) ? "off the pixels"
                                                                             : NULL;
}

const char *broken_rule(const trial *move) {
    const char *(*const judges[])(const trial *) = {
        judge_end,  judge_path,      judge_progress,      judge_walk,
        judge_fall, judge_remainder, judge_missing_flags, judge_raised_flags};
    const char *rule = NULL;
    for (size_t i = 0; !rule && i < COUNT(judges); i++) {
        rule = judges[i](move);
    }
    return rule;
}
