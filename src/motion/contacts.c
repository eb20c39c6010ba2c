#include "motion/contacts.h"

#include "motion/internal_edges.h"
#include "motion/one_way.h"

#include <string.h>

// The end of a one-way solid has rules of its own, so it is never one with another surface.
static int kind_of(const ab_touch *touch) {
    return touch->curved + 2 * (touch->one_way && touch->on_corner) + 4 * touch->glancing +
           8 * touch->at_vertex;
}

// Above zero if `a` goes after `b`, and zero if they lie on one surface. The order does not depend
// on that of the search, so neither does any choice that takes the first of equals.
static int compare(const ab_touch *a, const ab_touch *b) {
    const double keys[][2] = {
        {a->gap, b->gap},
        {a->normal.y, b->normal.y},
        {a->normal.x, b->normal.x},
        {kind_of(a), kind_of(b)},
        {a->at_vertex ? a->next_normal.y : 0, b->at_vertex ? b->next_normal.y : 0},
        {a->at_vertex ? a->next_normal.x : 0, b->at_vertex ? b->next_normal.x : 0}};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] > keys[i][1] ? 1 : -1;
        }
    }
    return 0;
}

// Solids in line make one surface. It is named after the one that more of the body lies on.
static void merge(ab_touch *kept, const ab_touch *next) {
    double before = greater(kept->room[0], next->room[0]);
    double after = greater(kept->room[1], next->room[1]);
    double precedence = touch_precedence(next, kept);
    if (precedence != 0 ? precedence > 0 : source_before(&next->source, &kept->source)) {
        *kept = *next;
    }
    kept->extent = touch_extent(kept);
    kept->merged = true;
    kept->room[0] = before;
    kept->room[1] = after;
}

// Whether a touch is of an internal edge: a face or an arc that is inside another obstacle.
//
//     ---------+---------     At a seam in a floor, the sides of both tiles lead from the corner
//              |              into the other tile.
static bool is_covered_by(const ab_touch *touch, const ab_touch *other) {
    double firm = AB_FIRM_SLACKS * greater(touch->slack, other->slack);
    if (touch->curved) {
        // The whole circle lies behind a face.
        double stands_out =
            other->gap - touch->gap + touch->radius * (1 - vec_dot(touch->normal, other->normal));
        return !other->curved && !other->at_vertex && vec_dot(touch->normal, other->normal) > 0 &&
               stands_out <= firm;
    }
    abut_vec along =
        vec_scale(vec_tangent(touch->normal), touch->room[1] > touch->room[0] ? 1 : -1);
    return touch->at_vertex && other->gap <= greater(touch->gap, 0) + firm &&
           touch_blocks(other, along,
                        AB_ANGLE_NOISE + firm / greater(touch->room[0], touch->room[1]));
}

// Internal edges matter least, then corners, then faces.
static int importance(const ab_touches *touches, const ab_touch *next, const ab_touch *touch) {
    bool covered = is_covered_by(touch, next);
    FOR_EACH_TOUCH(other, touches) { covered |= is_covered_by(touch, other); }
    return covered ? 0 : 2 - touch->at_vertex;
}

// Makes room in a full list, unless `next` matters least of all. Of equals, the farthest goes.
static bool make_room(ab_touches *touches, const ab_touch *next) {
    const ab_touch *least = next;
    int lowest = importance(touches, next, next);
    FOR_EACH_TOUCH(touch, touches) {
        int rank = importance(touches, next, touch);
        if (rank != lowest ? rank < lowest : compare(touch, least) > 0) {
            least = touch;
            lowest = rank;
        }
    }
    if (least != next) {
        size_t at = (size_t)(least - touches->items);
        memmove(touches->items + at, least + 1, (--touches->count - at) * sizeof *least);
    }
    return least != next;
}

// Keeps the list in order.
static AB_NOINLINE void insert(ab_touches *touches, const ab_touch *next) {
    uint32_t at = 0;
    int order = 1;
    while (at < touches->count && (order = compare(next, &touches->items[at])) > 0) {
        at++;
    }
    if (order == 0) {
        merge(&touches->items[at], next);
    } else if (touches->count < AB_MOST_TOUCHES) {
        for (uint32_t i = touches->count++; i > at; i--) {
            touches->items[i] = touches->items[i - 1];
        }
        touches->items[at] = *next;
    } else if (make_room(touches, next)) {
        insert(touches, next);
    }
}

static AB_NOINLINE void insert_found(const ab_scene *scene, const ab_obstacle *obstacle,
                                     uint32_t count) {
    ab_touches *touches = &scene->cache->touches;
    const ab_touch *written = touches->items + touches->count;
    ab_touch found[2];
    for (uint32_t i = 0; i < count; i++) {
        found[i] = written[i];
    }
    for (ab_touch *touch = found; touch < found + count; touch++) {
        if (!touch->one_way || ab_one_way_holds(scene, obstacle, touches->at, touch)) {
            touches->overlaps |= !touch->one_way && touch->gap < -touch->slack;
            insert(touches, touch);
        }
    }
}

// New touches are written at the end of the list. The first of all is in its place already.
AB_INLINE void add_touches(void *context, const ab_obstacle *obstacle) {
    const ab_scene *scene = context;
    ab_touches *touches = &scene->cache->touches;
    ab_touch *next = touches->items + touches->count;
    uint32_t count =
        touch_obstacle(obstacle, duo_load(&touches->at), touch_reach(scene, obstacle), next);
    if (count == 1 && touches->count == 0 && !next->one_way) {
        touches->count = 1;
        touches->overlaps = next->gap < -next->slack;
    } else if (count > 0) {
        insert_found(scene, obstacle, count);
    }
}

static AB_NOINLINE void mark_covered(const ab_scene *scene, ab_touches *touches) {
    if (scene->has_open_seams) {
        ab_close_seams(touches, scene->band);
    }
    bool all = true;
    for (ab_touch *touch = touches->items; touch < touches->items + touches->count; touch++) {
        FOR_EACH_TOUCH(other, touches) { touch->covered |= is_covered_by(touch, other); }
        all &= touch->covered;
    }
    // In the very tip of a notch, each face is covered by the other.
    for (uint32_t i = 0; all && i < touches->count; i++) {
        touches->items[i].covered = false;
    }
}

static void add_streamed_touches(void *context, const ab_obstacle *obstacle) {
    add_touches(context, obstacle);
}

void ab_find_touches(ab_scene *scene, duo at) {
    ab_scene_cache *cache = scene->cache;
    ab_touches *touches = &cache->touches;
    duo_store(&touches->at, at);
    touches->count = 0;
    touches->overlaps = false;
    if (scene_covers(scene, at, at)) {
        FOR_EACH_OBSTACLE(obstacle, cache) { add_touches(scene, obstacle); }
    } else {
        ab_scene_stream(scene, touches->at, NULL, add_streamed_touches, scene);
    }
    if (touches->count > 1) {
        mark_covered(scene, touches);
    }
}

bool ab_is_walled_on_left(const ab_scene *scene, const ab_touch *touch) {
    bool found = false;
    FOR_EACH_TOUCH(other, &scene->cache->touches) {
        found |= other->normal.x > AB_ANGLE_NOISE && !other->covered &&
                 vec_largest(vec_sub(other->point, touch->point)) <= scene->band;
    }
    return found;
}
