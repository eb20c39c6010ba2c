// Gaps between two faces: slits, and passages that are just too narrow for the body.
#include "cli/check/survey.h"

// The cosine of 10 degrees. Faces that part faster make a notch, and no slit.
static const double slit_taper = 0.985;

// How many body lengths beyond a narrow place are tried for room, since a passage may widen slowly.
enum { MOUTH_TRIES = 3 };

static abut_interval projected(const edge *face, abut_vec axis) {
    double from = dot(face->from, axis), to = dot(face->to, axis);
    return (abut_interval){least(from, to), most(from, to)};
}

static abut_interval shared_part(abut_interval a, abut_interval b) {
    return (abut_interval){most(a.min, b.min), least(a.max, b.max)};
}

// The point of a face's line that lies at `place` along `axis`.
static abut_vec point_at(const edge *face, abut_vec axis, double place) {
    abut_vec direction = turned(face->normal);
    return moved(face->from, direction, (place - dot(face->from, axis)) / dot(direction, axis));
}

void find_slit(survey *self, const edge *a, const edge *b) {
    if (dot(a->normal, b->normal) > -slit_taper) {
        return;
    }
    if (fabs(b->normal.x * b->normal.y) < fabs(a->normal.x * a->normal.y)) {
        find_slit(self, b, a); // Widths are measured from the face that is nearer to an axis.
        return;
    }
    abut_vec along = turned(a->normal);
    abut_interval run = shared_part(projected(a, along), projected(b, along));
    if (run.max - run.min <= HAIR) {
        return;
    }
    abut_vec near[] = {point_at(a, along, run.min), point_at(a, along, run.max)};
    abut_vec far[] = {point_at(b, along, run.min), point_at(b, along, run.max)};
    double widths[] = {dot(moved(far[0], near[0], -1), a->normal),
                       dot(moved(far[1], near[1], -1), a->normal)};
    double widest = most(widths[0], widths[1]), narrowest = least(widths[0], widths[1]);
    if (narrowest < -HAIR || widest <= HAIR || widest > self->limits.slit + HAIR) {
        return;
    }
    // Where a curve meets a floor the gap tapers too, but unlike a crack it has no sudden mouth.
    double slack = widest - narrowest > HAIR ? widest : 2 * self->limits.slit;
    fault slit = {.kind = FAULT_SLIT,
                  .bounds = joined(spanning(near[0], far[0]), spanning(near[1], far[1])),
                  .size = widest,
                  .normal = a->normal,
                  .contact = middle_of(spanning(near[0], near[1]))};
    for (int end = 0; end < 2; end++) {
        slit.open[end] =
            widths[end] > HAIR && has_room_at(self, middle_of(spanning(near[end], far[end])),
                                              times(along, end ? 1 : -1), slack);
    }
    add_fault(self, slit);
}

// The tightest place between two faces, for the body.
typedef struct pinch {
    abut_vec axis; // From the first face to the second.
    double width;  // Along that.
    double share;  // The body would just pass if it were scaled by this.
} pinch;

// A box passes between two segments if it does so along one of its own axes or of their normals.
static pinch pinch_between(const survey *self, const edge *a, const edge *b) {
    const abut_vec axes[] = {a->normal, times(b->normal, -1), {1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    pinch best = {.share = 0};
    for (size_t i = 0; i < COUNT(axes); i++) {
        double width = projected(b, axes[i]).min - projected(a, axes[i]).max;
        double share = width / body_length(self, axes[i]);
        best = share > best.share ? (pinch){axes[i], width, share} : best;
    }
    return best;
}

// The end of a face that lies farthest along `axis`, or all of it if it is level, seen along
// `side`.
static abut_interval foremost(const edge *face, abut_vec axis, abut_vec side) {
    double lead = dot(moved(face->to, face->from, -1), axis);
    double end = dot(lead > 0 ? face->to : face->from, side);
    return fabs(lead) <= HAIR ? projected(face, side) : (abut_interval){end, end};
}

static double sign_of(double value) { return fabs(value) < 1e-9 ? 0 : copysign(1, value); }

// Slides `slim`, which just fits the gap, out of one end, and looks for room for the real body.
static bool leads_to_room(survey *self, const abut_shape *slim, abut_vec from, abut_vec direction,
                          double to_end, double slack) {
    double length = body_length(self, direction), reach = to_end + MOUTH_TRIES * length;
    abut_map_hit stop =
        abut_map_cast(self->map, slim, (abut_pose){.at = from}, times(direction, reach), NULL);
    note_status(self, stop.status);
    if (stop.t * reach < to_end + length / 4) {
        return false; // It never got out, so any room that is near lies on the other side.
    }
    for (int i = 1; i <= MOUTH_TRIES; i++) {
        double wanted = to_end + i * length, reached = least(wanted, stop.t * reach);
        if (body_fits(self, moved(from, direction, reached), slack)) {
            return true;
        }
        if (reached < wanted) {
            break;
        }
    }
    return false;
}

void find_narrow(survey *self, const edge *a, const edge *b) {
    pinch gap = pinch_between(self, a, b);
    abut_vec axis = gap.axis, along = turned(axis), body = self->limits.body;
    double lack = body_length(self, axis) - gap.width;
    double limit = fabs(axis.x) * self->limits.narrow.x + fabs(axis.y) * self->limits.narrow.y;
    if (gap.width <= self->limits.slit + HAIR || lack <= HAIR || lack > limit + HAIR ||
        dot(a->normal, axis) <= 0 || dot(b->normal, axis) >= 0) {
        return;
    }
    // Between slanted faces the body touches with opposite corners, which are not abreast.
    abut_vec diagonal = {sign_of(axis.x) * body.x, sign_of(axis.y) * body.y};
    double skew = gap.share * dot(diagonal, along) / 2;
    abut_interval on_a = foremost(a, axis, along), on_b = foremost(b, times(axis, -1), along);
    abut_interval run = shared_part((abut_interval){on_a.min + skew, on_a.max + skew},
                                    (abut_interval){on_b.min - skew, on_b.max - skew});
    double middle = (run.min + run.max) / 2, level = projected(a, axis).max;
    abut_vec center = moved(times(along, middle), axis, level + gap.width / 2);

    // If the scaled body does not fit here, the real bottleneck is another pair of faces.
    abut_shape slim =
        abut_box(most(body.x * gap.share - HAIR, 0), most(body.y * gap.share - HAIR, 0));
    abut_verdict blocked = abut_map_overlap(self->map, &slim, (abut_pose){.at = center}, NULL);
    if (!note_status(self, blocked.status) || blocked.hit) {
        return;
    }
    double half = fabs(run.max - run.min) / 2, to_end = run.max > run.min ? half : 0;
    double slack = (1 - gap.share) * hypot(body.x, body.y);
    abut_vec first = moved(center, along, -half), last = moved(center, along, half);
    abut_vec across = times(axis, gap.width / 2);
    double touch = least(most(middle, on_a.min), on_a.max);
    add_fault(self,
              (fault){.kind = FAULT_NARROW,
                      .open = {leads_to_room(self, &slim, center, times(along, -1), to_end, slack),
                               leads_to_room(self, &slim, center, along, to_end, slack)},
                      .bounds = joined(spanning(moved(first, across, -1), moved(first, across, 1)),
                                       spanning(moved(last, across, -1), moved(last, across, 1))),
                      .size = gap.width,
                      .normal = axis,
                      .contact = moved(times(along, touch), axis, level)});
}

// A passage that is open at one end only is a mere recess, unless it is longer than the body.
bool gap_matters(const survey *self, const fault *gap) {
    bool any = gap->open[0] || gap->open[1];
    if (gap->kind == FAULT_SLIT || (gap->open[0] && gap->open[1])) {
        return any;
    }
    abut_vec along = turned(gap->normal), size = size_of(gap->bounds);
    return any && fabs(along.x) * size.x + fabs(along.y) * size.y > body_length(self, along);
}
