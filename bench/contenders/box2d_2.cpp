// Box2D 2.4, through its bare collision functions and its dynamic tree.
// It includes no box2d/box2d.h, because Box2D 3 has a header of that name too.
#include <box2d/b2_circle_shape.h>
#include <box2d/b2_collision.h>
#include <box2d/b2_distance.h>
#include <box2d/b2_dynamic_tree.h>
#include <box2d/b2_polygon_shape.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <vector>

extern "C" {
#include "cave_faces.h"
#include "contender.h"
#include "face_slide.h"
#include "map_jobs.h"
#include "pair_cache.h"
}

namespace {

b2Vec2 vec_of(abut_vec v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

// A manifold is in the shapes' local spaces, and has no depth until it is converted to world space.
float depth_of(const b2Manifold &manifold, const b2Shape &a, const b2Transform &pose_a,
               const b2Shape &b, const b2Transform &pose_b) {
    if (manifold.pointCount == 0) {
        return 0;
    }
    b2WorldManifold world;
    world.Initialize(&manifold, pose_a, a.m_radius, pose_b, b.m_radius);
    return -b2Min(world.separations[0], world.separations[manifold.pointCount - 1]);
}

struct shapes {
    std::vector<b2PolygonShape> polygons; // One for each outline.
    std::vector<b2CircleShape> circles;   // One for each outline.
    std::vector<b2Transform> poses;       // One for each body.

    explicit shapes(const scene *data)
        : polygons(data->outline_count), circles(data->outline_count), poses(data->body_count) {
        for (size_t i = 0; i < data->outline_count; i++) {
            const outline &shape = data->outlines[i];
            if (shape.corner_count == 0) {
                circles[i].m_radius = static_cast<float>(shape.size / 2);
                continue;
            }
            b2Vec2 corners[MAX_CORNERS];
            for (size_t k = 0; k < shape.corner_count; k++) {
                corners[k] = vec_of(shape.corners[k]);
            }
            polygons[i].Set(corners, static_cast<int32>(shape.corner_count));
            polygons[i].m_radius = 0; // No skin, so that all contenders have the same shapes.
        }
        for (size_t i = 0; i < data->body_count; i++) {
            poses[i].p = vec_of(data->positions[i]);
            poses[i].q.c = static_cast<float>(data->turns[i].x);
            poses[i].q.s = static_cast<float>(data->turns[i].y);
        }
    }

    float depth(const scene *data, body_pair pair, size_t circle_count) const {
        uint32_t a = data->outline_of[pair.a], b = data->outline_of[pair.b];
        const b2Transform &pose_a = poses[pair.a], &pose_b = poses[pair.b];
        b2Manifold manifold;
        switch (circle_count) {
        case 0:
            b2CollidePolygons(&manifold, &polygons[a], pose_a, &polygons[b], pose_b);
            return depth_of(manifold, polygons[a], pose_a, polygons[b], pose_b);
        case 1:
            b2CollidePolygonAndCircle(&manifold, &polygons[a], pose_a, &circles[b], pose_b);
            return depth_of(manifold, polygons[a], pose_a, circles[b], pose_b);
        default:
            b2CollideCircles(&manifold, &circles[a], pose_a, &circles[b], pose_b);
            return depth_of(manifold, circles[a], pose_a, circles[b], pose_b);
        }
    }

    void run(const scene *data, answers *found) const {
        for (uint32_t a = 0; a < data->body_count; a += 2) {
            answers_add_if_positive(found, a, a + 1, depth(data, {a, a + 1}, 0));
        }
    }
};

template <typename Input> Input input_of(const shapes &all, const scene *data, size_t a, size_t b) {
    Input input;
    const b2PolygonShape &first = all.polygons[data->outline_of[a]];
    const b2PolygonShape &second = all.polygons[data->outline_of[b]];
    input.proxyA.m_vertices = first.m_vertices;
    input.proxyA.m_count = first.m_count;
    input.proxyB.m_vertices = second.m_vertices;
    input.proxyB.m_count = second.m_count;
    input.transformA = all.poses[a];
    input.transformB = all.poses[b];
    return input;
}

float distance_of(const shapes &all, const scene *data, size_t a) {
    auto input = input_of<b2DistanceInput>(all, data, a, a + 1);
    input.useRadii = false;
    b2SimplexCache cache;
    cache.count = 0;
    b2DistanceOutput output;
    b2Distance(&output, &cache, &input);
    return output.distance;
}

// This calls b2CollidePolygons, which measured faster than Box2D's GJK.
float overlap_of(const shapes &all, const scene *data, size_t a) {
    if (!circles_meet(data, a)) {
        return 0;
    }
    b2Manifold manifold;
    b2CollidePolygons(&manifold, &all.polygons[data->outline_of[a]], all.poses[a],
                      &all.polygons[data->outline_of[a + 1]], all.poses[a + 1]);
    return static_cast<float>(manifold.pointCount);
}

float cast_of(const shapes &all, const scene *data, size_t a) {
    auto input = input_of<b2ShapeCastInput>(all, data, a + 1, a);
    input.translationB = vec_of(data->casts[a / 2]);
    b2ShapeCastOutput output;
    return b2ShapeCast(&output, &input) ? 1 - output.lambda : 0;
}

template <float (*ask)(const shapes &, const scene *, size_t)> struct each_pair {
    shapes all;

    explicit each_pair(const scene *data) : all(data) {}

    void run(const scene *data, answers *found) const {
        for (size_t a = 0; a < data->body_count; a += 2) {
            answers_add_if_positive(found, a, a + 1, ask(all, data, a));
        }
    }
};

b2AABB aabb_of(box b, float inset) {
    return {{b.left + inset, b.top + inset}, {b.right - inset, b.bottom - inset}};
}

class crowd {
  public:
    explicit crowd(const scene *data)
        : bodies(data), pairs(pair_cache_create(data)), proxies(data->body_count) {
        for (uint32_t body = 0; body < data->body_count; body++) {
            insert(body);
        }
        query_escapees();
    }
    crowd(const crowd &) = delete;
    crowd &operator=(const crowd &) = delete;
    ~crowd() { pair_cache_release(&pairs); }

    void run(const scene *data, answers *found) {
        pair_cache_move(&pairs, data);
        for (size_t i = 0; i < pairs.escapee_count; i++) {
            // MoveProxy does the same work, but with its own margin and lookahead.
            tree.DestroyProxy(proxies[pairs.escapees[i]]);
            insert(pairs.escapees[i]);
        }
        query_escapees();
        pair_cache_narrow(&pairs);
        for (size_t circles = 0; circles < 3; circles++) {
            pair_list close = pairs.close[circles];
            for (size_t i = 0; i < close.count; i++) {
                body_pair pair = close.items[i];
                bodies.poses[pair.a].p = vec_of(data->positions[pair.a]);
                bodies.poses[pair.b].p = vec_of(data->positions[pair.b]);
                answers_add_if_positive(found, pair.a, pair.b, bodies.depth(data, pair, circles));
            }
        }
    }

    void collect(answers *found) { pair_cache_collect(&pairs, found); }

    // The tree calls this by name.
    bool QueryCallback(int32 proxy) {
        auto body = static_cast<int32 *>(tree.GetUserData(proxy)) - proxies.data();
        pair_cache_add(&pairs, static_cast<uint32_t>(body));
        return true;
    }

  private:
    shapes bodies;
    pair_cache pairs;
    b2DynamicTree tree;
    std::vector<int32> proxies;

    // The tree grows every box by b2_aabbExtension, so the bounds are first shrunk by as much.
    void insert(uint32_t body) {
        proxies[body] =
            tree.CreateProxy(aabb_of(pairs.fat[body], b2_aabbExtension), &proxies[body]);
    }

    void query_escapees() {
        for (size_t i = 0; i < pairs.escapee_count; i++) {
            pairs.querying = pairs.escapees[i];
            tree.Query(this, aabb_of(pairs.fat[pairs.querying], 0));
        }
    }
};

// Sorts the bodies by Morton code (Z-order). Inserting them in that order makes a far better tree
// than a random order does.
std::vector<std::pair<uint32_t, uint32_t>> in_z_order(const scene *data) {
    std::vector<std::pair<uint32_t, uint32_t>> order;
    order.reserve(data->body_count);
    for (uint32_t i = 0; i < data->body_count; i++) {
        auto x = static_cast<uint32_t>(data->positions[i].x);
        auto y = static_cast<uint32_t>(data->positions[i].y);
        uint32_t key = 0;
        for (uint32_t bit = 0; bit < 16; bit++) {
            key |= ((x >> bit & 1) | (y >> bit & 1) << 1) << 2 * bit;
        }
        order.emplace_back(key, i);
    }
    std::sort(order.begin(), order.end());
    return order;
}

class target_tree {
  public:
    explicit target_tree(const scene *data) : bodies(data), targets(data->body_count) {
        for (auto [key, i] : in_z_order(data)) {
            uint32_t outline = data->outline_of[i];
            targets[i] = {&bodies.polygons[outline], bodies.poses[i]};
            if (data->outlines[outline].corner_count == 0) {
                targets[i].shape = &bodies.circles[outline];
            }
            b2AABB tight;
            targets[i].shape->ComputeAABB(&tight, targets[i].pose, 0);
            box sides = {tight.lowerBound.x, tight.lowerBound.y, tight.upperBound.x,
                         tight.upperBound.y};
            tree.CreateProxy(aabb_of(sides, b2_aabbExtension), &targets[i]);
        }
    }

    void run(const scene *data, answers *found) {
        for (size_t i = 0; i < data->ray_count; i++) {
            b2Vec2 from = vec_of(data->rays[i].from);
            nearest = 1;
            tree.RayCast(this, {from, from + vec_of(data->rays[i].delta), 1});
            answers_add_if_positive(found, i, i, 1 - nearest);
        }
    }

    // The tree calls this by name.
    float RayCastCallback(const b2RayCastInput &input, int32 proxy) {
        const auto *one = static_cast<const target *>(tree.GetUserData(proxy));
        b2RayCastOutput hit;
        if (one->shape->RayCast(&hit, input, one->pose, 0)) {
            nearest = hit.fraction;
        }
        return nearest;
    }

  private:
    struct target {
        const b2Shape *shape;
        b2Transform pose;
    };

    shapes bodies;
    std::vector<target> targets;
    b2DynamicTree tree;
    float nearest = 1;
};

class face_tree {
  public:
    explicit face_tree(const cave_scene *cave) : walls(faces_of(cave)) {
        for (size_t i = 0; i < walls.count; i++) {
            tree.CreateProxy(aabb_of(walls.items[i], 0), &walls.items[i]);
        }
    }
    face_tree(const face_tree &) = delete;
    face_tree &operator=(const face_tree &) = delete;
    ~face_tree() { free(walls.items); }

    float cast(const ray *next) {
        path = next;
        nearest = 1;
        tree.RayCast(this, {vec_of(path->from), vec_of(path->from) + vec_of(path->delta), 1});
        return nearest;
    }

    // The tree calls this by name.
    float RayCastCallback(const b2RayCastInput &input, int32 proxy) {
        nearest = face_hit(static_cast<box *>(tree.GetUserData(proxy)), path, input.maxFraction);
        return nearest;
    }

    abut_vec slide(abut_vec from, abut_vec delta) {
        near_faces_begin(&near, from, delta);
        tree.Query(this, aabb_of(near.swept, 0));
        return near_faces_slide(&near, from, delta);
    }

    // The tree calls this by name.
    bool QueryCallback(int32 proxy) {
        near_faces_add(&near, static_cast<box *>(tree.GetUserData(proxy)));
        return true;
    }

  private:
    near_faces near{};
    faces walls;
    b2DynamicTree tree;
    const ray *path = nullptr;
    float nearest = 1;
};

// Box2D 2.4 cannot optimise the tree afterwards: its RebuildBottomUp takes cubic time.
void *build_map(const cave_scene *cave, bool /*optimize*/) {
    return or_exit(new (std::nothrow) face_tree(cave));
}

void cast_rays(void *map, const cave_scene *cave, size_t first, size_t end, answers *found) {
    for (size_t i = first; i < end; i++) {
        answers_add_if_positive(found, i, i,
                                1 - static_cast<face_tree *>(map)->cast(&cave->rays[i]));
    }
}

void move_boxes(void *map, const cave_scene *cave, abut_vec *positions) {
    for (size_t i = 0; i < cave->walker_count; i++) {
        positions[i] = static_cast<face_tree *>(map)->slide(positions[i], cave->strides[i]);
    }
}

void destroy_map(void *map) { delete static_cast<face_tree *>(map); }

void *prepare_cave(const scene *data) {
    static const map_library library = {build_map, cast_rays, move_boxes, destroy_map};
    return prepare_map(&library, data);
}

void collect_pairs(void *state, answers *found) { static_cast<crowd *>(state)->collect(found); }

template <typename State>
constexpr job_impl impl_of(void (*collect)(void *, answers *) = nullptr) noexcept {
    return {
        [](const scene *data) -> void * { return or_exit(new (std::nothrow) State(data)); },
        [](void *state, const scene *data, answers *found) {
            static_cast<State *>(state)->run(data, found);
        },
        [](void *state) { delete static_cast<State *>(state); },
        collect,
    };
}

} // namespace

// The entries are in the order of `job`. Box2D 2.4 has no capsule, so JOB_CONTACT_SIMPLE is empty.
const contender box2d_2_contender = {b2_linearSlop,
                                     b2_polygonRadius,
                                     {impl_of<shapes>(),
                                      {},
                                      impl_of<each_pair<overlap_of>>(),
                                      impl_of<each_pair<distance_of>>(),
                                      impl_of<each_pair<cast_of>>(),
                                      impl_of<crowd>(collect_pairs),
                                      impl_of<target_tree>(),
                                      {prepare_cave, run_map_rays, release_map, nullptr},
                                      {prepare_cave, run_map_build, release_map, collect_map_build},
                                      {prepare_cave, run_map_moves, release_map, collect_map_moves},
                                      {}}};
