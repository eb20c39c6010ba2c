// Finding the constraints of a separation: one for each solid contact of the last step, and one for
// each constraint of the last separation whose hitboxes are still very near each other.
//
// A three-way merge of lists that are sorted by rank: the still contacts, the fresh contacts and
// the kept constraints. The merge also gives each constraint its last force, and needs no broad
// phase. Each section of slots is merged by its own task.
#include "world/separation/constraints.h"

#include "base/heap.h"
#include "base/tasks/parallel_for.h"
#include "narrow/contact.h"
#include "narrow/convex/signed_distance.h"
#include "world/bodies/positions.h"

// A constraint lasts while its hitboxes are apart by up to this fraction of the smaller one's size.
// Otherwise each push that closed such a gap would make a new overlap, and a pressed crowd would
// never come to rest.
#define CONSTRAINT_GAP_FRACTION 0.125

// A constraint with no contact is dropped after this many separations with no force, so that bodies
// at rest cost nothing.
enum { MOST_IDLE_SEPARATIONS = 16 };

enum { LEAST_SECTION_CONSTRAINTS = 1024, MOST_UNMEASURED = 16 };

// Bodies at exactly the same position would all get the same normal, and end in a line. So body b
// is measured as if it stood at this small pseudo-random offset.
static abut_vec coincident_body_offset(abut_pair slots, double size) {
    return vec_scale(vec_sub(jitter_of_slot(slots.b), jitter_of_slot(slots.a)), size * 0x1p-12);
}

// Sets a constraint's normal and penetration depth. If the shapes are apart, the depth is minus
// their distance, or minus infinity if either is concave. The depth is NaN if memory ran out.
AB_INLINE void measure_constraint_shapes(const ab_kernels *kernels, AB_PAIR,
                                         ab_found_constraint *constraint) {
    if (!shape_is_convex(a) || !shape_is_convex(b)) {
        abut_contact contact;
        ab_collide(kernels, a, pose_a, b, pose_b, &contact);
        constraint->normal = contact.normal;
        constraint->depth = contact.status != ABUT_OK ? NAN
                            : contact.hit             ? vec_dot(contact.push, contact.normal)
                                                      : -INFINITY;
        return;
    }
    ab_signed_distance distance;
    if (both_unturned_boxes(a, pose_a, b, pose_b)) {
        signed_distance_of_boxes(a->core, b->core, vec_sub(pose_b->at, pose_a->at),
                                 a->radius + b->radius, &distance);
    } else {
        ab_convex convex_a = ab_shape_piece(a, pose_a, 0), convex_b = ab_shape_piece(b, pose_b, 0);
        ab_measure_signed_distance(&convex_a, &convex_b, &distance);
    }
    constraint->normal = distance.normal;
    double depth = a->radius + b->radius - distance.distance;
    // An overlap within the touch tolerance counts as none, so that it keeps no force alive.
    bool overlap = depth > touch_tolerance(vec_largest(pose_a->at), shape_size(a), shape_size(b));
    constraint->depth = overlap ? depth : lesser(depth, 0);
}

// Gets the shapes of the two hitboxes that a rank names. Returns false if either hitbox is gone or
// not solid, or if their filters keep them from meeting.
AB_INLINE bool find_constraint_shapes(const abut_world *world, uint64_t rank,
                                      const abut_shape *shapes[2]) {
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

// Measures a constraint at its bodies' present poses. Returns false if it must be dropped.
static bool measure_constraint(const abut_world *world, ab_found_constraint *constraint,
                               ab_slot_section *section) {
    const abut_shape *shapes[2];
    if (!find_constraint_shapes(world, constraint->kept.rank, shapes)) {
        return false;
    }
    abut_pair slots = slots_of_rank(constraint->kept.rank);
    const abut_pose *pose_a = &world->bodies.poses[slots.a];
    abut_pose pose_b = world->bodies.poses[slots.b];
    double size = lesser(shape_size(shapes[0]), shape_size(shapes[1]));
    bool tied = same_vec_bits(pose_a->at, pose_b.at);
    if (AB_RARELY(tied)) {
        pose_b.at = vec_add(pose_b.at, coincident_body_offset(slots, size));
    }
    measure_constraint_shapes(world->kernels, shapes[0], pose_a, shapes[1], &pose_b, constraint);
    if (AB_RARELY(tied)) {
        constraint->depth -= vec_dot(vec_sub(pose_b.at, pose_a->at), constraint->normal);
    }
    section->failed |= isnan(constraint->depth) != 0;
    return constraint->depth >= -CONSTRAINT_GAP_FRACTION * size;
}

AB_INLINE uint64_t rank_of_contact(const abut_body_contact *contact) {
    return key_of_contact(contact).rank;
}

AB_INLINE bool is_solid_contact(const abut_body_contact *contact) {
    return contact->contact.hit && !contact->contact.buried && !contact->sensor;
}

// An index in each of the three sorted lists: ab_solver::still, ab_contacts::all (among its fresh
// contacts) and ab_contacts::kept_constraints.
typedef struct merge_cursor {
    size_t still, contact, kept;
} merge_cursor;

typedef struct constraint_merge {
    const abut_world *world;
    ab_slot_section section;
    const ab_kept_constraint *kept, *kept_end;
    ab_found_constraint *next;
    uint32_t *joining;
    ab_found_constraint *queued[MOST_UNMEASURED]; // Constraints that are yet to be measured.
    size_t queued_count;
} constraint_merge;

// All the queued constraints' bodies are prefetched first, so that their cache misses overlap.
static AB_NOINLINE void measure_queued_constraints(constraint_merge *self) {
    const abut_world *world = self->world;
    for (size_t i = 0; i < self->queued_count; i++) {
        abut_pair slots = slots_of_rank(self->queued[i]->kept.rank);
        prefetch_body(world, slots.a);
        prefetch_body(world, slots.b);
    }
    for (size_t i = 0; i < self->queued_count; i++) {
        if (!measure_constraint(world, self->queued[i], &self->section)) {
            self->queued[i]->depth = -INFINITY;
            self->section.dropped++;
        }
    }
    self->queued_count = 0;
}

AB_INLINE void queue_for_measuring(constraint_merge *self, ab_found_constraint *constraint) {
    self->queued[self->queued_count++] = constraint;
    if (AB_RARELY(self->queued_count == MOST_UNMEASURED)) {
        measure_queued_constraints(self);
    }
}

AB_INLINE bool both_were_constrained(const ab_bodies *bodies, abut_pair slots) {
    return bodies->flags[slots.a] & bodies->flags[slots.b] & BODY_CONSTRAINED;
}

// Takes the kept constraints that sort before `rank`, none of which has a solid contact. Each is
// measured again, unless it has been idle too long or either body has lost BODY_CONSTRAINED.
AB_INLINE void merge_kept_before(constraint_merge *self, uint64_t rank) {
    for (; self->kept < self->kept_end && self->kept->rank < rank; self->kept++) {
        if (self->kept->idle <= MOST_IDLE_SEPARATIONS &&
            both_were_constrained(&self->world->bodies, slots_of_rank(self->kept->rank))) {
            self->next->kept = *self->kept;
            queue_for_measuring(self, self->next++);
        }
    }
}

// Makes a constraint of a solid contact, with its last force if it had one. A contact with a static
// body makes no constraint: the other body is only marked, to be freed from that wall.
AB_INLINE void merge_solid_contact(constraint_merge *self, const abut_body_contact *contact) {
    const abut_world *world = self->world;
    const ab_bodies *bodies = &world->bodies;
    uint64_t rank = rank_of_contact(contact);
    abut_pair slots = slots_of_contact(contact);
    merge_kept_before(self, rank);
    ab_found_constraint *constraint = self->next;
    bool kept = self->kept < self->kept_end && self->kept->rank == rank;
    bool known = kept && both_were_constrained(bodies, slots);
    constraint->kept = known ? *self->kept : (ab_kept_constraint){.rank = rank};
    self->kept += kept;
    bool changed =
        broad_has_moved(&world->broad, slots.a) || broad_has_moved(&world->broad, slots.b);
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
    constraint->normal = contact->contact.normal;
    constraint->depth = vec_dot(contact->contact.push, contact->contact.normal);
    self->next++;
    if (AB_RARELY(changed || (!known && same_vec_bits(bodies->poses[slots.a].at,
                                                      bodies->poses[slots.b].at)))) {
        queue_for_measuring(self, constraint);
    }
    if (!known) {
        *self->joining++ = slots.a;
        *self->joining++ = slots.b;
    }
}

// Binary search: the index of the first item from `low` on whose rank is at least `rank`.
AB_INLINE size_t lower_bound_of_rank(const ab_array *list, size_t low, size_t size, uint64_t rank,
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

static uint64_t rank_of_contact_item(const void *item) { return rank_of_contact(item); }

static merge_cursor cursor_at_section(const abut_world *world, size_t section) {
    const ab_contacts *contacts = &world->contacts;
    if (section == world->solver.section_count) {
        return (merge_cursor){world->solver.still.count, contacts->all.count,
                              contacts->kept_constraints.count};
    }
    uint64_t rank =
        make_rank((abut_pair){first_slot_of_section(&world->solver, &world->bodies, section), 0},
                  (abut_pair){0, 0});
    return (merge_cursor){
        lower_bound_of_rank(&world->solver.still, 0, sizeof(ab_ranked_contact), rank, leading_rank),
        lower_bound_of_rank(&contacts->all, contacts->still.count, sizeof(abut_body_contact), rank,
                            rank_of_contact_item),
        lower_bound_of_rank(&contacts->kept_constraints, 0, sizeof(ab_kept_constraint), rank,
                            leading_rank)};
}

// An upper bound on the number of constraints that the items before a cursor can make.
static size_t most_constraints_before(const abut_world *world, merge_cursor at) {
    return at.still + (at.contact - world->contacts.still.count) + at.kept;
}

static void merge_section(abut_world *world, size_t index, merge_cursor at, merge_cursor end) {
    ab_solver *solver = &world->solver;
    const abut_body_contact *contacts = world->contacts.all.items;
    const ab_ranked_contact *still = solver->still.items;
    const ab_kept_constraint *kept = world->contacts.kept_constraints.items;
    size_t first = most_constraints_before(world, at);
    ab_found_constraint *found = (ab_found_constraint *)solver->found.items + first;
    uint32_t *joining = (uint32_t *)solver->joining.items + 2 * first;
    constraint_merge self = {world, {.first = first}, .next = found, .joining = joining};
    if (at.kept < end.kept) {
        self.kept = kept + at.kept;
        self.kept_end = kept + end.kept;
    }
    while (at.contact < end.contact || at.still < end.still) {
        bool is_still =
            at.still < end.still && (at.contact == end.contact ||
                                     still[at.still].rank < rank_of_contact(&contacts[at.contact]));
        const abut_body_contact *next =
            &contacts[AB_RARELY(is_still) ? still[at.still++].index : at.contact++];
        if (is_solid_contact(next)) {
            merge_solid_contact(&self, next);
        }
    }
    merge_kept_before(&self, UINT64_MAX);
    measure_queued_constraints(&self);
    self.section.count = (size_t)(self.next - found);
    self.section.joining_count = (size_t)(self.joining - joining);
    solver->sections[index] = self.section;
}

static void merge_sections_task(void *data, ab_task_range range) {
    merge_cursor at = cursor_at_section(data, range.begin);
    for (size_t section = range.begin; section < range.end; section++) {
        merge_cursor end = cursor_at_section(data, section + 1);
        merge_section(data, section, at, end);
        at = end;
    }
}

static bool sort_still_contacts(abut_world *world) {
    const abut_body_contact *contacts = world->contacts.all.items;
    ab_array *still = &world->solver.still;
    still->count = 0;
    for (size_t i = 0; i < world->contacts.still.count; i++) {
        if (is_solid_contact(&contacts[i])) {
            ab_ranked_contact *next = ab_array_push(&world->allocator, still, sizeof *next);
            if (!next) {
                return false;
            }
            *next = (ab_ranked_contact){rank_of_contact(&contacts[i]), i};
        }
    }
    heap_sort(still->items, still->count, sizeof(ab_ranked_contact), leading_rank_before);
    return true;
}

bool ab_find_constraints(abut_world *world) {
    ab_solver *solver = &world->solver;
    if (!sort_still_contacts(world)) {
        return false;
    }
    size_t most = most_constraints_before(world, cursor_at_section(world, solver->section_count));
    solver->section_count = power_of_two_parts(most, LEAST_SECTION_CONSTRAINTS, MOST_SLOT_SECTIONS);
    if (most >= UINT32_MAX ||
        !reserve_scratch(&world->allocator, &solver->found, most + 1,
                         sizeof(ab_found_constraint)) ||
        !reserve_scratch(&world->allocator, &solver->joining, 2 * most + 1, sizeof(uint32_t))) {
        return false;
    }
    ab_parallel_for(&world->tasks, solver->section_count, 1, merge_sections_task, world);
    for (size_t i = 0; i < solver->section_count; i++) {
        if (solver->sections[i].failed) {
            return false;
        }
    }
    return true;
}
