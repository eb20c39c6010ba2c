// One maker for each kind of shape. Each gives the reference its convex parts directly, so the
// reference never relies on how the library cuts a shape up.
#include "narrow/specimen.h"

static const double full_turn = 6.283185307179586;

double roll(const dice *from, int low, int high) {
    return from->unit * (from->whole ? random_int(from->random, low, high)
                                     : random_between(from->random, low, high));
}

abut_vec roll_vec(const dice *from, int range) {
    double x = roll(from, -range, range);
    return V(x, roll(from, -range, range));
}

bool one_in(const dice *from, int count) { return random_int(from->random, 1, count) == 1; }

abut_pose roll_pose(const dice *from, int range) {
    abut_pose pose = {.at = roll_vec(from, range)};
    if (one_in(from, 3)) {
        return pose;
    }
    double angle = random_int(from->random, 0, 3) * (full_turn / 4);
    if (!from->whole && !one_in(from, 4)) {
        double spread = one_in(from, 6) ? ldexp(1, -random_int(from->random, 10, 56)) : 1;
        angle += spread * random_between(from->random, -1, 1);
    }
    pose.turn = abut_turn(angle);
    pose.mirror = one_in(from, 3);
    return pose;
}

static void add_part(specimen *out, const abut_vec *points, int count, double radius, int name) {
    ref_part *part = &out->figure.parts[out->figure.count++];
    part->count = count;
    part->radius = radius;
    part->name = (uint32_t)name;
    for (int i = 0; i < count; i++) {
        part->points[i] = ref_of(points[i]);
    }
}

static void add_box(specimen *out, abut_vec low, abut_vec high, double radius, int name) {
    add_part(out, (abut_vec[]){low, {high.x, low.y}, high, {low.x, high.y}}, 4, radius, name);
}

static abut_shape_desc roll_desc(const dice *from) {
    return (abut_shape_desc){.radius = one_in(from, 3) ? roll(from, 0, 2) : 0};
}

static void make_round(const dice *from, shape_kind kind, specimen *out) {
    double radius = kind == KIND_POINT ? 0 : roll(from, 1, 5);
    out->shape = kind == KIND_POINT ? abut_point() : abut_circle(radius);
    add_part(out, &V(0, 0), 1, radius, 0);
}

static void make_box(const dice *from, shape_kind kind, specimen *out) {
    abut_vec half = roll_vec(from, 3);
    half = V(fabs(half.x), fabs(half.y));
    if (kind == KIND_BOX && one_in(from, 2)) {
        abut_vec low = roll_vec(from, 3);
        out->shape = abut_rect(low.x, low.y, half.x, half.y);
        add_box(out, low, V(low.x + half.x, low.y + half.y), 0, 0);
        return;
    }
    double radius = kind == KIND_BOX ? 0 : fmin(half.x, half.y);
    if (kind == KIND_ROUNDED_BOX) {
        radius = fmin(radius, roll(from, 1, 2));
        out->shape = abut_rounded_box(2 * half.x, 2 * half.y, radius);
    } else {
        out->shape = (kind == KIND_BOX ? abut_box : abut_pill)(2 * half.x, 2 * half.y);
    }
    add_box(out, V(radius - half.x, radius - half.y), V(half.x - radius, half.y - radius), radius,
            0);
}

static void make_line(const dice *from, shape_kind kind, specimen *out) {
    abut_vec a = roll_vec(from, 4), b = roll_vec(from, 4);
    double radius = kind == KIND_SEGMENT ? 0 : roll(from, 1, 3);
    out->shape = kind == KIND_SEGMENT ? abut_segment(a, b) : abut_capsule(a, b, radius);
    add_part(out, (abut_vec[]){a, b}, 2, radius, 0);
}

static void finish_hull(const dice *from, const abut_vec *points, int count, specimen *out) {
    abut_shape_desc desc = roll_desc(from);
    out->shape = abut_hull(points, (size_t)count, &desc, NULL);
    add_part(out, points, count, desc.radius, 0);
}

static void make_hull(const dice *from, shape_kind kind, specimen *out) {
    abut_vec points[8], start = roll_vec(from, 2), run = roll_vec(from, 1);
    int count = random_int(from->random, 3, kind == KIND_SLIVER ? 5 : 8);
    double width = ldexp(1, from->whole ? 0 : -random_int(from->random, 8, 56));
    for (int i = 0; i < count; i++) {
        points[i] = roll_vec(from, 4);
        if (kind == KIND_SLIVER) {
            double share = roll(from, -4, 4) / from->unit, aside = width * roll(from, 0, 1);
            points[i] = V(start.x + run.x * share, start.y + run.y * share + aside);
        }
    }
    finish_hull(from, points, count, out);
}

static abut_vec rounded_if_whole(const dice *from, double x, double y) {
    return from->whole ? V(round(x) * from->unit, round(y) * from->unit)
                       : V(x * from->unit, y * from->unit);
}

// A polygon with its vertices on an ellipse. It has either winding, and is often regular.
static void make_polygon(const dice *from, shape_kind kind, specimen *out) {
    abut_vec points[REF_VERTICES];
    int count = kind == KIND_POLYGON ? random_int(from->random, 3, 8)
                                     : random_int(from->random, 9, REF_VERTICES);
    bool regular = one_in(from, 2);
    double step = (one_in(from, 2) ? full_turn : -full_turn) / count;
    double wide = random_between(from->random, 2, 7);
    double tall = regular ? wide : random_between(from->random, 1, 7);
    for (int i = 0; i < count; i++) {
        abut_vec turn = abut_turn(step * (i + (regular ? 0 : random_between(from->random, 0, 1))));
        points[i] = rounded_if_whole(from, wide * turn.x, tall * turn.y);
    }
    if (from->whole) {
        finish_hull(from, points, count, out);
        return;
    }
    abut_shape_desc desc = roll_desc(from);
    out->shape = abut_polygon(points, (size_t)count, &desc, NULL);
    add_part(out, points, count, desc.radius, 0);
}

static void make_compound(const dice *from, shape_kind kind, specimen *out) {
    (void)kind;
    abut_shape parts[3];
    abut_pose poses[3];
    int count = random_int(from->random, 2, 3);
    for (int i = 0; i < count; i++) {
        specimen part;
        make_specimen(from, (shape_kind)random_int(from->random, 0, KIND_SLIVER), &part);
        parts[i] = part.shape;
        poses[i] = roll_pose(from, 4);
        ref_part *placed = &out->figure.parts[out->figure.count++];
        *placed = part.figure.parts[0];
        placed->name = (uint32_t)i;
        ref_place(placed, poses[i], V(0, 0));
    }
    out->shape = abut_compound(parts, poses, (size_t)count, NULL, NULL);
}

// Squares on a small grid, which make internal edges, shared corners and exact-fit channels.
static void make_blocks(const dice *from, shape_kind kind, specimen *out) {
    (void)kind;
    abut_shape parts[5];
    int count = random_int(from->random, 2, 5);
    double side = from->whole ? 2 * from->unit : ldexp(2, ilogb(from->unit));
    for (int i = 0; i < count; i++) {
        double x = side * random_int(from->random, -1, 1);
        double y = side * random_int(from->random, -1, 1);
        parts[i] = abut_rect(x, y, side, side);
        add_box(out, V(x, y), V(x + side, y + side), 0, i);
    }
    out->shape = abut_compound(parts, NULL, (size_t)count, NULL, NULL);
}

static const abut_vec compass[] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                   {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

static abut_vec out_along(abut_vec direction, double length) {
    return V(direction.x * length, direction.y * length);
}

// A star-shaped outline about the origin. The reference gets a fan of triangles from the origin.
static void make_star(const dice *from, shape_kind kind, specimen *out) {
    (void)kind;
    abut_vec points[8];
    int count = 0, step = one_in(from, 2) ? 1 : 7;
    for (int i = 0; i < 8; i++) {
        if (i % 2 == 0 || one_in(from, 2)) {
            points[count++] = out_along(compass[i * step % 8], roll(from, 1, 5));
        }
    }
    abut_shape_desc desc = roll_desc(from);
    for (int i = 0; i < count; i++) {
        add_part(out, (abut_vec[]){{0, 0}, points[i], points[(i + 1) % count]}, 3, desc.radius, 0);
    }
    out->shape = abut_polygon(points, (size_t)count, &desc, NULL);
}

// A quadrilateral with a hole. The reference gets the four pieces between matching edges.
static void make_ring(const dice *from, shape_kind kind, specimen *out) {
    (void)kind;
    abut_vec points[8];
    int slant = one_in(from, 2);
    for (int i = 0; i < 4; i++) {
        points[i] = out_along(compass[2 * i + slant], roll(from, 4, 6));
        points[4 + i] = out_along(compass[2 * i + slant], roll(from, 1, 3));
    }
    abut_shape_desc desc = roll_desc(from);
    for (int i = 0; i < 4; i++) {
        int next = (i + 1) % 4;
        add_part(out, (abut_vec[]){points[i], points[next], points[4 + next], points[4 + i]}, 4,
                 desc.radius, 0);
    }
    out->shape = abut_outline(points, (size_t[]){4, 4}, 2, &desc, NULL);
}

// Most of the triangles of a strip of three quadrilaterals, in either winding.
static void make_mesh(const dice *from, shape_kind kind, specimen *out) {
    (void)kind;
    abut_vec points[8];
    for (int i = 0; i < 8; i++) {
        double x = 3 * from->unit * (i >> 1) + roll(from, -5, -4);
        points[i] = V(x, i % 2 ? roll(from, 1, 3) : roll(from, -2, 0));
    }
    abut_shape_desc desc = roll_desc(from);
    uint32_t indices[18], count = 0;
    for (uint32_t i = 0; i < 6; i++) {
        if (i == 2 || !one_in(from, 4)) {
            add_part(out, &points[i], 3, desc.radius, (int)count / 3);
            for (uint32_t k = 0; k < 3; k++) {
                indices[count++] = i + k;
            }
        }
    }
    out->shape = abut_mesh(points, 8, indices, count, &desc, NULL);
}

static void make_chain(const dice *from, shape_kind kind, specimen *out) {
    (void)kind;
    abut_vec points[5];
    int count = random_int(from->random, 2, 5);
    abut_shape_desc desc = roll_desc(from);
    for (int i = 0; i < count; i++) {
        points[i] = roll_vec(from, 4);
        if (i > 0) {
            add_part(out, &points[i - 1], 2, desc.radius, i - 1);
        }
    }
    out->shape = abut_chain(points, (size_t)count, &desc, NULL);
}

void make_specimen(const dice *from, shape_kind kind, specimen *out) {
    static void (*const makers[KIND_COUNT])(const dice *, shape_kind, specimen *) = {
        [KIND_POINT] = make_round,
        [KIND_CIRCLE] = make_round,
        [KIND_BOX] = make_box,
        [KIND_ROUNDED_BOX] = make_box,
        [KIND_PILL] = make_box,
        [KIND_SEGMENT] = make_line,
        [KIND_CAPSULE] = make_line,
        [KIND_HULL] = make_hull,
        [KIND_POLYGON] = make_polygon,
        [KIND_SLIVER] = make_hull,
        [KIND_MANY_SIDED] = make_polygon,
        [KIND_COMPOUND] = make_compound,
        [KIND_BLOCKS] = make_blocks,
        [KIND_STAR] = make_star,
        [KIND_RING] = make_ring,
        [KIND_MESH] = make_mesh,
        [KIND_CHAIN] = make_chain,
    };
    out->figure.count = 0;
    out->upright = kind == KIND_POINT || kind == KIND_BOX || kind == KIND_BLOCKS;
    makers[kind](from, kind, out);
    assert_ok(out->shape.status);
}
