// Both searches project two faces of the outline onto an axis to measure the space between them. A
// passage is measured with a separating axis test between the faces and the body's box.
#include "cli/check/slits_and_passages.h"

// The cosine of 10 degrees. Two faces that diverge by more form a notch, which is not a slit.
static const double slit_taper = 0.985;

// Room for the body is looked for up to this many body lengths beyond the end of a narrow passage,
// since a passage may widen slowly.
enum { MOUTH_TRIES = 3 };

static abut_interval project_face(const outline_face *face, abut_vec axis) {
    double from = dot(face->from, axis), to = dot(face->to, axis);
    return (abut_interval){min_of(from, to), max_of(from, to)};
}

static abut_interval intersection(abut_interval a, abut_interval b) {
    return (abut_interval){max_of(a.min, b.min), min_of(a.max, b.max)};
}

// Returns the point on the line through `face` whose projection onto `axis` is `place`.
static abut_vec point_at(const outline_face *face, abut_vec axis, double place) {
    abut_vec direction = quarter_turn(face->normal);
    return moved(face->from, direction, (place - dot(face->from, axis)) / dot(direction, axis));
}

void find_slit(fault_search *self, const outline_face *a, const outline_face *b) {
    if (dot(a->normal, b->normal) > -slit_taper) {
        return;
    }
    if (fabs(b->normal.x * b->normal.y) < fabs(a->normal.x * a->normal.y)) {
        // The width is measured from whichever face is closer to horizontal or vertical.
        find_slit(self, b, a);
        return;
    }
    abut_vec along = quarter_turn(a->normal);
    abut_interval run = intersection(project_face(a, along), project_face(b, along));
    if (run.max - run.min <= EPSILON) {
        return;
    }
    abut_vec near[] = {point_at(a, along, run.min), point_at(a, along, run.max)};
    abut_vec far[] = {point_at(b, along, run.min), point_at(b, along, run.max)};
    double widths[] = {dot(moved(far[0], near[0], -1), a->normal),
                       dot(moved(far[1], near[1], -1), a->normal)};
    double widest = max_of(widths[0], widths[1]), narrowest = min_of(widths[0], widths[1]);
    if (narrowest < -EPSILON || widest <= EPSILON || widest > self->limits.slit + EPSILON) {
        return;
    }
    // The space under a curve that meets a floor also tapers, but it widens gradually, while a
    // crack opens suddenly. So a tapering gap gets little slack: it is a slit only if the body fits
    // almost exactly at its mouth.
    double slack = widest - narrowest > EPSILON ? widest : 2 * self->limits.slit;
    fault slit = {
        .kind = FAULT_SLIT,
        .bounds = bounds_union(bounds_spanning(near[0], far[0]), bounds_spanning(near[1], far[1])),
        .size = widest,
        .normal = a->normal,
        .contact = middle_of(bounds_spanning(near[0], near[1]))};
    for (int end = 0; end < 2; end++) {
        slit.open[end] = widths[end] > EPSILON &&
                         has_room_at(self, middle_of(bounds_spanning(near[end], far[end])),
                                     scaled(along, end ? 1 : -1), slack);
    }
    add_fault(self, slit);
}

// The narrowest place between two faces, relative to the size of the body.
typedef struct bottleneck {
    abut_vec axis; // A unit vector from the first face to the second.
    double width;  // The distance between the faces along `axis`.
    double scale;  // The body would just pass if it were scaled by this factor.
} bottleneck;

// Separating axis test: a box passes between two segments if it fits between them along one of its
// own axes or along one of their normals. Returns the axis that lets the largest box pass.
static bottleneck bottleneck_between(const fault_search *self, const outline_face *a,
                                     const outline_face *b) {
    const abut_vec axes[] = {a->normal, scaled(b->normal, -1), {1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    bottleneck best = {.scale = 0};
    for (size_t i = 0; i < COUNT(axes); i++) {
        double width = project_face(b, axes[i]).min - project_face(a, axes[i]).max;
        double scale = width / body_length(self, axes[i]);
        best = scale > best.scale ? (bottleneck){axes[i], width, scale} : best;
    }
    return best;
}

// Projects onto `side` the end of `face` that lies farthest along `axis`. If both ends are equally
// far, the whole face is projected.
static abut_interval project_leading_end(const outline_face *face, abut_vec axis, abut_vec side) {
    double lead = dot(moved(face->to, face->from, -1), axis);
    double end = dot(lead > 0 ? face->to : face->from, side);
    return fabs(lead) <= EPSILON ? project_face(face, side) : (abut_interval){end, end};
}

static double sign_of(double value) { return fabs(value) < 1e-9 ? 0 : copysign(1, value); }

// Whether one end of a passage opens into room for the real body. `slim` is the body shrunk to just
// fit the passage. It is cast from `from` along `direction`, and the real body is tried at points
// on that path. The passage ends after a distance of `to_end`.
static bool leads_to_room(fault_search *self, const abut_shape *slim, abut_vec from,
                          abut_vec direction, double to_end, double slack) {
    double length = body_length(self, direction), reach = to_end + MOUTH_TRIES * length;
    abut_map_hit stop =
        abut_map_cast(self->map, slim, (abut_pose){.at = from}, scaled(direction, reach), NULL);
    record_status(self, stop.status);
    if (stop.t * reach < to_end + length / 4) {
        return false; // The shrunken body did not get out, so any nearby room is behind a wall.
    }
    for (int i = 1; i <= MOUTH_TRIES; i++) {
        double wanted = to_end + i * length, reached = min_of(wanted, stop.t * reach);
        if (body_fits(self, moved(from, direction, reached), slack)) {
            return true;
        }
        if (reached < wanted) {
            break;
        }
    }
    return false;
}

void find_narrow_passage(fault_search *self, const outline_face *a, const outline_face *b) {
    bottleneck gap = bottleneck_between(self, a, b);
    abut_vec axis = gap.axis, along = quarter_turn(axis), body = self->limits.body;
    double shortfall = body_length(self, axis) - gap.width;
    double limit = fabs(axis.x) * self->limits.narrow.x + fabs(axis.y) * self->limits.narrow.y;
    if (gap.width <= self->limits.slit + EPSILON || shortfall <= EPSILON ||
        shortfall > limit + EPSILON || dot(a->normal, axis) <= 0 || dot(b->normal, axis) >= 0) {
        return;
    }
    // Between slanted faces the body touches with two opposite corners. Each corner is offset from
    // the body's centre by `skew` along the passage.
    abut_vec diagonal = {sign_of(axis.x) * body.x, sign_of(axis.y) * body.y};
    double skew = gap.scale * dot(diagonal, along) / 2;
    abut_interval on_a = project_leading_end(a, axis, along),
                  on_b = project_leading_end(b, scaled(axis, -1), along);
    abut_interval run = intersection((abut_interval){on_a.min + skew, on_a.max + skew},
                                     (abut_interval){on_b.min - skew, on_b.max - skew});
    double middle = (run.min + run.max) / 2, first_face_at = project_face(a, axis).max;
    abut_vec center = moved(scaled(along, middle), axis, first_face_at + gap.width / 2);

    // If the shrunken body does not fit here, the real bottleneck is another pair of faces.
    abut_shape slim =
        abut_box(max_of(body.x * gap.scale - EPSILON, 0), max_of(body.y * gap.scale - EPSILON, 0));
    abut_verdict blocked = abut_map_overlap(self->map, &slim, (abut_pose){.at = center}, NULL);
    if (!record_status(self, blocked.status) || blocked.hit) {
        return;
    }
    double half = fabs(run.max - run.min) / 2, to_end = run.max > run.min ? half : 0;
    double slack = (1 - gap.scale) * hypot(body.x, body.y);
    abut_vec first = moved(center, along, -half), last = moved(center, along, half);
    abut_vec across = scaled(axis, gap.width / 2);
    double touch = min_of(max_of(middle, on_a.min), on_a.max);
    add_fault(self,
              (fault){.kind = FAULT_NARROW,
                      .open = {leads_to_room(self, &slim, center, scaled(along, -1), to_end, slack),
                               leads_to_room(self, &slim, center, along, to_end, slack)},
                      .bounds = bounds_union(
                          bounds_spanning(moved(first, across, -1), moved(first, across, 1)),
                          bounds_spanning(moved(last, across, -1), moved(last, across, 1))),
                      .size = gap.width,
                      .normal = axis,
                      .contact = moved(scaled(along, touch), axis, first_face_at)});
}

// A slit is a fault if either end is open. A passage that is open at only one end is just a recess,
// unless it is longer than the body.
bool is_gap_a_fault(const fault_search *self, const fault *gap) {
    bool any = gap->open[0] || gap->open[1];
    if (gap->kind == FAULT_SLIT || (gap->open[0] && gap->open[1])) {
        return any;
    }
    abut_vec along = quarter_turn(gap->normal), size = size_of(gap->bounds);
    return any && fabs(along.x) * size.x + fabs(along.y) * size.y > body_length(self, along);
}
