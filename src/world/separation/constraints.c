// The links are the step's solid contacts, and those links of the last separation that have only
// just come apart. Both lists are sorted, so one merge finds them all, and the force that each
// ended with. No pair is searched for again.
#include "world/separation/constraints.h"

#include "base/heap.h"
#include "base/tasks/parallel_for.h"
#include "narrow/convex/signed_distance.h"

// A link lasts across a gap of up to this share of the smaller hitbox's size. Without such links a
// push would open one overlap as it closed another, and a pressed crowd would never be still.
#define NEAR_SHARE 0.125

// It is dropped after this many separations with no force, so that bodies at rest cost nothing.
enum { MOST_IDLE = 16 };

enum { LEAST_SECTION = 1024, MOST_WAITING = 16 };

// Bodies on one spot would all take the same way out, and end in a line. So they are measured as if
// each stood a little aside, in a direction of its own.
static abut_vec tie_breaker(abut_pair slots, double size) {
    return vec_scale(vec_sub(own_direction(slots.b), own_direction(slots.a)), size * 0x1p-12);
}

// Gives a gap as a depth below zero, or as minus infinity between concave shapes. The depth is NaN
// if memory ran out.
AB_INLINE void measure_shapes(const ab_kernels *kernels, AB_PAIR, ab_found_link *link) {
    if (!shape_is_convex(a) || !shape_is_convex(b)) {
        abut_contact contact;
        ab_collide(kernels, a, pose_a, b, pose_b, &contact);
        link->normal = contact.normal;
        link->depth = contact.status != ABUT_OK ? NAN
                      : contact.hit             ? vec_dot(contact.push, contact.normal)
                                                : -INFINITY;
        return;
    }
    ab_gap gap;
    if (both_plain_boxes(a, pose_a, b, pose_b)) {
        gap_of_boxes(a->core, b->core, vec_sub(pose_b->at, pose_a->at), a->radius + b->radius,
                     &gap);
    } else {
        ab_convex convex_a = ab_shape_piece(a, pose_a, 0), convex_b = ab_shape_piece(b, pose_b, 0);
        ab_measure_gap(&convex_a, &convex_b, &gap);
    }
    link->normal = gap.normal;
    double depth = a->radius + b->radius - gap.distance;
    // A depth that counts as touching must not keep a force alive.
    bool overlap = depth > touch_tolerance(vec_largest(pose_a->at), shape_size(a), shape_size(b));
    link->depth = overlap ? depth : lesser(depth, 0);
}

// The shapes of a link's hitboxes. False unless those are still there, and push each other.
AB_INLINE bool find_shapes(const abut_world *world, uint64_t rank, const abut_shape *shapes[2]) {
    const ab_bodies *bodies = &world->bodies;
    abut_pair slots = slots_of_rank(rank), hitboxes = hitboxes_of_rank(rank);
    const ab_hitbox *a = hitbox_after(bodies, FIRST_HITBOX(bodies, slots.a), hitboxes.a);
    const ab_hitbox *b = hitbox_after(bodies, FIRST_HITBOX(bodies, slots.b), hitboxes.b);
    if (!a || !b || !is_solid_hitbox(a) || !is_solid_hitbox(b) || !hitboxes_meet(a, b)) {
        return false;
    }
    shapes[0] = shape_of(world, a);
    shapes[1] = shape_of(world, b);
    return true;
}

// Measures a link as its bodies stand now. Returns whether it still is one.
static bool measure(const abut_world *world, ab_found_link *link, ab_section *section) {
    const abut_shape *shapes[2];
    if (!find_shapes(world, link->kept.rank, shapes)) {
        return false;
    }
    abut_pair slots = slots_of_rank(link->kept.rank);
    const abut_pose *pose_a = &world->bodies.poses[slots.a];
    abut_pose pose_b = world->bodies.poses[slots.b];
    double size = lesser(shape_size(shapes[0]), shape_size(shapes[1]));
    bool tied = same_place(pose_a->at, pose_b.at);
    if (AB_RARELY(tied)) {
        pose_b.at = vec_add(pose_b.at, tie_breaker(slots, size));
    }
    measure_shapes(world->kernels, shapes[0], pose_a, shapes[1], &pose_b, link);
    if (AB_RARELY(tied)) {
        link->depth -= vec_dot(vec_sub(pose_b.at, pose_a->at), link->normal);
    }
    section->failed |= isnan(link->depth) != 0;
    return link->depth >= -NEAR_SHARE * size;
}

AB_INLINE uint64_t rank_of(const abut_body_contact *contact) { return key_of(contact).rank; }

AB_INLINE bool is_solid_contact(const abut_body_contact *contact) {
    return contact->contact.hit && !contact->contact.buried && !contact->sensor;
}

// A place in each of the three sorted lists.
typedef struct cursor {
    size_t resting, contact, kept;
} cursor;

typedef struct merge {
    const abut_world *world;
    ab_section section;
    const ab_kept_link *kept, *kept_end;
    ab_found_link *next;
    uint32_t *joining;
    ab_found_link *waiting[MOST_WAITING]; // Those that are yet to be measured.
    size_t waiting_count;
} merge;

// The shapes of all the waiting links are fetched side by side before any is measured.
static AB_NOINLINE void measure_waiting(merge *self) {
    const abut_world *world = self->world;
    for (size_t i = 0; i < self->waiting_count; i++) {
        abut_pair slots = slots_of_rank(self->waiting[i]->kept.rank);
        prefetch_body(world, slots.a);
        prefetch_body(world, slots.b);
    }
    for (size_t i = 0; i < self->waiting_count; i++) {
        if (!measure(world, self->waiting[i], &self->section)) {
            self->waiting[i]->depth = -INFINITY;
            self->section.dropped++;
        }
    }
    self->waiting_count = 0;
}

AB_INLINE void measure_later(merge *self, ab_found_link *link) {
    self->waiting[self->waiting_count++] = link;
    if (AB_RARELY(self->waiting_count == MOST_WAITING)) {
        measure_waiting(self);
    }
}

AB_INLINE bool were_linked(const ab_bodies *bodies, abut_pair slots) {
    return bodies->flags[slots.a] & bodies->flags[slots.b] & BODY_LINKED;
}

// Goes through the kept links before this rank, which have no contact.
AB_INLINE void take_parted(merge *self, uint64_t rank) {
    for (; self->kept < self->kept_end && self->kept->rank < rank; self->kept++) {
        if (self->kept->idle <= MOST_IDLE &&
            were_linked(&self->world->bodies, slots_of_rank(self->kept->rank))) {
            self->next->kept = *self->kept;
            measure_later(self, self->next++);
        }
    }
}

AB_INLINE void take_contact(merge *self, const abut_body_contact *contact) {
    const abut_world *world = self->world;
    const ab_bodies *bodies = &world->bodies;
    uint64_t rank = rank_of(contact);
    abut_pair slots = {body_slot(contact->a), body_slot(contact->b)};
    take_parted(self, rank);
    ab_found_link *link = self->next;
    bool kept = self->kept < self->kept_end && self->kept->rank == rank;
    bool known = kept && were_linked(bodies, slots);
    link->kept = known ? *self->kept : (ab_kept_link){.rank = rank};
    self->kept += kept;
    bool changed =
        broad_is_touched(&world->broad, slots.a) || broad_is_touched(&world->broad, slots.b);
    if (AB_RARELY(changed) &&
        !(body_exists(bodies, contact->a) && body_exists(bodies, contact->b))) {
        return;
    }
    if (AB_RARELY((bodies->traits[slots.a] | bodies->traits[slots.b]) & TRAIT_STATIC)) {
        uint32_t slot = bodies->traits[slots.a] & TRAIT_STATIC ? slots.b : slots.a;
        *self->joining = slot | JOINS_BY_STATIC;
        self->joining += !(bodies->traits[slot] & TRAIT_STATIC);
        return;
    }
    link->normal = contact->contact.normal;
    link->depth = vec_dot(contact->contact.push, contact->contact.normal);
    self->next++;
    if (AB_RARELY(changed ||
                  (!known && same_place(bodies->poses[slots.a].at, bodies->poses[slots.b].at)))) {
        measure_later(self, link);
    }
    if (!known) {
        *self->joining++ = slots.a;
        *self->joining++ = slots.b;
    }
}

// The index of the first item from `low` on whose rank is at least `rank`.
AB_INLINE size_t lower_bound(const ab_array *list, size_t low, size_t size, uint64_t rank,
                             uint64_t (*rank_in)(const void *item)) {
    for (size_t high = list->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (rank_in((const char *)list->items + middle * size) < rank) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static uint64_t rank_in_contact(const void *item) { return rank_of(item); }

// For a struct that begins with it.
static uint64_t leading_rank(const void *item) { return *(const uint64_t *)item; }

static cursor section_cursor(const abut_world *world, size_t section) {
    const ab_contacts *contacts = &world->contacts;
    if (section == world->crowd.section_count) {
        return (cursor){world->crowd.resting.count, contacts->all.count, contacts->links.count};
    }
    uint64_t rank = make_rank((abut_pair){section_start(&world->crowd, &world->bodies, section), 0},
                              (abut_pair){0, 0});
    return (cursor){
        lower_bound(&world->crowd.resting, 0, sizeof(ab_ranked_contact), rank, leading_rank),
        lower_bound(&contacts->all, contacts->resting.count, sizeof(abut_body_contact), rank,
                    rank_in_contact),
        lower_bound(&contacts->links, 0, sizeof(ab_kept_link), rank, leading_rank)};
}

// The most links that can come before a cursor.
static size_t links_before(const abut_world *world, cursor at) {
    return at.resting + (at.contact - world->contacts.resting.count) + at.kept;
}

static void merge_section(abut_world *world, size_t index, cursor at, cursor end) {
    ab_crowd *crowd = &world->crowd;
    const abut_body_contact *contacts = world->contacts.all.items;
    const ab_ranked_contact *resting = crowd->resting.items;
    const ab_kept_link *kept = world->contacts.links.items;
    size_t first = links_before(world, at);
    ab_found_link *found = (ab_found_link *)crowd->found.items + first;
    uint32_t *joining = (uint32_t *)crowd->joining.items + 2 * first;
    merge self = {world, {.first = first}, .next = found, .joining = joining};
    if (at.kept < end.kept) {
        self.kept = kept + at.kept;
        self.kept_end = kept + end.kept;
    }
    while (at.contact < end.contact || at.resting < end.resting) {
        bool rests =
            at.resting < end.resting && (at.contact == end.contact ||
                                         resting[at.resting].rank < rank_of(&contacts[at.contact]));
        const abut_body_contact *next =
            &contacts[AB_RARELY(rests) ? resting[at.resting++].index : at.contact++];
        if (is_solid_contact(next)) {
            take_contact(&self, next);
        }
    }
    take_parted(&self, UINT64_MAX);
    measure_waiting(&self);
    self.section.count = (size_t)(self.next - found);
    self.section.joining_count = (size_t)(self.joining - joining);
    crowd->sections[index] = self.section;
}

static void merge_share(void *data, ab_share share) {
    cursor at = section_cursor(data, share.begin);
    for (size_t section = share.begin; section < share.end; section++) {
        cursor end = section_cursor(data, section + 1);
        merge_section(data, section, at, end);
        at = end;
    }
}

static bool ranks_before(const void *a, const void *b) { return leading_rank(a) < leading_rank(b); }

static bool sort_resting(abut_world *world) {
    const abut_body_contact *contacts = world->contacts.all.items;
    ab_array *resting = &world->crowd.resting;
    resting->count = 0;
    for (size_t i = 0; i < world->contacts.resting.count; i++) {
        if (is_solid_contact(&contacts[i])) {
            ab_ranked_contact *next = ab_array_push(&world->allocator, resting, sizeof *next);
            if (!next) {
                return false;
            }
            *next = (ab_ranked_contact){rank_of(&contacts[i]), i};
        }
    }
    heap_sort(resting->items, resting->count, sizeof(ab_ranked_contact), ranks_before);
    return true;
}

bool ab_find_links(abut_world *world) {
    ab_crowd *crowd = &world->crowd;
    if (!sort_resting(world)) {
        return false;
    }
    size_t most = links_before(world, section_cursor(world, crowd->section_count));
    crowd->section_count = parts_for(most, LEAST_SECTION, MOST_SECTIONS);
    if (most >= UINT32_MAX ||
        !reserve_scratch(&world->allocator, &crowd->found, most + 1, sizeof(ab_found_link)) ||
        !reserve_scratch(&world->allocator, &crowd->joining, 2 * most + 1, sizeof(uint32_t))) {
        return false;
    }
    ab_share_out(&world->tasks, crowd->section_count, 1, merge_share, world);
    for (size_t i = 0; i < crowd->section_count; i++) {
        if (crowd->sections[i].failed) {
            return false;
        }
    }
    return true;
}
