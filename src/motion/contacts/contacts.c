// Collects each obstacle's contacts into a short list by insertion sort, merges those that lie on
// one line, and marks the internal edges.
#include "motion/contacts/contacts.h"

#include "motion/contacts/internal_edges.h"
#include "motion/contacts/one_way.h"

#include <string.h>

// A number for the kind of surface. Only contacts of one kind are merged: the end of a one-way
// solid, for example, has rules of its own.
static int move_contact_kind(const ab_move_contact *contact) {
    return contact->curved + 2 * (contact->one_way && contact->on_corner) + 4 * contact->glancing +
           8 * contact->at_vertex;
}

// Returns above zero if `a` sorts after `b`, and zero if they lie on one surface. The order does
// not depend on the order in which obstacles are found, so neither does any choice of the first of
// equals.
static int compare_move_contacts(const ab_move_contact *a, const ab_move_contact *b) {
    const double keys[][2] = {
        {a->distance, b->distance},
        {a->normal.y, b->normal.y},
        {a->normal.x, b->normal.x},
        {move_contact_kind(a), move_contact_kind(b)},
        {a->at_vertex ? a->next_normal.y : 0, b->at_vertex ? b->next_normal.y : 0},
        {a->at_vertex ? a->next_normal.x : 0, b->at_vertex ? b->next_normal.x : 0}};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] > keys[i][1] ? 1 : -1;
        }
    }
    return 0;
}

// Merges two collinear contacts into one surface that reaches as far as either. The result names
// the solid that contact_precedence() prefers.
static void merge_collinear_contacts(ab_move_contact *kept, const ab_move_contact *next) {
    double before = greater(kept->to_end[0], next->to_end[0]);
    double after = greater(kept->to_end[1], next->to_end[1]);
    double precedence = contact_precedence(next, kept);
    if (precedence != 0 ? precedence > 0 : source_before(&next->source, &kept->source)) {
        *kept = *next;
    }
    kept->own_face_length = contact_face_length(kept);
    kept->merged = true;
    kept->to_end[0] = before;
    kept->to_end[1] = after;
}

// Ranks a contact for keeping in a full list: 0 for an internal edge, 1 for a vertex, and 2 for a
// face or an arc. `next` is about to join the list, so it may cover the contact too.
static int contact_importance(const ab_move_contacts *contacts, const ab_move_contact *next,
                              const ab_move_contact *contact) {
    bool covered = ab_is_covered_by(contact, next);
    FOR_EACH_CONTACT(other, contacts) { covered |= ab_is_covered_by(contact, other); }
    return covered ? 0 : 2 - contact->at_vertex;
}

// Drops the least important contact from a full list, and of equals the farthest. Returns false,
// and drops nothing, if `next` itself is that contact.
static bool drop_least_contact(ab_move_contacts *contacts, const ab_move_contact *next) {
    const ab_move_contact *least = next;
    int lowest = contact_importance(contacts, next, next);
    FOR_EACH_CONTACT(contact, contacts) {
        int rank = contact_importance(contacts, next, contact);
        if (rank != lowest ? rank < lowest : compare_move_contacts(contact, least) > 0) {
            least = contact;
            lowest = rank;
        }
    }
    if (least != next) {
        size_t at = (size_t)(least - contacts->items);
        memmove(contacts->items + at, least + 1, (--contacts->count - at) * sizeof *least);
    }
    return least != next;
}

// Inserts a contact in sorted order, or merges it with one on the same surface.
static AB_NOINLINE void insert_move_contact(ab_move_contacts *contacts,
                                            const ab_move_contact *next) {
    uint32_t at = 0;
    int order = 1;
    while (at < contacts->count &&
           (order = compare_move_contacts(next, &contacts->items[at])) > 0) {
        at++;
    }
    if (order == 0) {
        merge_collinear_contacts(&contacts->items[at], next);
    } else if (contacts->count < AB_MOST_MOVE_CONTACTS) {
        for (uint32_t i = contacts->count++; i > at; i--) {
            contacts->items[i] = contacts->items[i - 1];
        }
        contacts->items[at] = *next;
    } else if (drop_least_contact(contacts, next)) {
        insert_move_contact(contacts, next);
    }
}

// Sorts in the `count` contacts that were just written past the end of the list. A one-way solid's
// are dropped unless they can hold the body.
static AB_NOINLINE void insert_new_contacts(const ab_scene *scene, const ab_obstacle *obstacle,
                                            uint32_t count) {
    ab_move_contacts *contacts = &scene->cache->contacts;
    const ab_move_contact *written = contacts->items + contacts->count;
    ab_move_contact found[2];
    for (uint32_t i = 0; i < count; i++) {
        found[i] = written[i];
    }
    for (ab_move_contact *contact = found; contact < found + count; contact++) {
        if (!contact->one_way || ab_one_way_holds(scene, obstacle, contacts->at, contact)) {
            contacts->overlaps |= !contact->one_way && contact->distance < -contact->slack;
            insert_move_contact(contacts, contact);
        }
    }
}

// Adds one obstacle's contacts. They are written past the end of the list, so the usual single
// contact is already in its place.
AB_INLINE void add_obstacle_contacts(void *context, const ab_obstacle *obstacle) {
    const ab_scene *scene = context;
    ab_move_contacts *contacts = &scene->cache->contacts;
    ab_move_contact *next = contacts->items + contacts->count;
    uint32_t count =
        obstacle_contacts(obstacle, duo_load(&contacts->at), contact_reach(scene, obstacle), next);
    if (count == 1 && contacts->count == 0 && !next->one_way) {
        contacts->count = 1;
        contacts->overlaps = next->distance < -next->slack;
    } else if (count > 0) {
        insert_new_contacts(scene, obstacle, count);
    }
}

static void add_streamed_contacts(void *context, const ab_obstacle *obstacle) {
    add_obstacle_contacts(context, obstacle);
}

void ab_find_move_contacts(ab_scene *scene, duo at) {
    ab_scene_cache *cache = scene->cache;
    ab_move_contacts *contacts = &cache->contacts;
    duo_store(&contacts->at, at);
    contacts->count = 0;
    contacts->overlaps = false;
    if (scene_covers(scene, at, at)) {
        FOR_EACH_OBSTACLE(obstacle, cache) { add_obstacle_contacts(scene, obstacle); }
    } else {
        ab_scene_stream(scene, contacts->at, NULL, add_streamed_contacts, scene);
    }
    if (contacts->count > 1) {
        ab_mark_internal_edges(scene, contacts);
    }
}

bool ab_is_walled_on_left(const ab_scene *scene, const ab_move_contact *contact) {
    bool found = false;
    FOR_EACH_CONTACT(other, &scene->cache->contacts) {
        found |= other->normal.x > AB_ANGLE_NOISE && !other->covered &&
                 vec_largest(vec_sub(other->point, contact->point)) <= scene->contact_tolerance;
    }
    return found;
}
