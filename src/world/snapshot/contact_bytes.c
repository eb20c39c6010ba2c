// Writing, hashing and reading the contacts and the kept constraints, in the format of
// docs/reference/stored-formats.md.
//
// The last step's contacts are stored in full. Those of the step before are needed only for events,
// so only their keys are stored. Reading checks that the lists are sorted and name real bodies.
#include "world/snapshot/contact_bytes.h"

#include "base/heap.h"
#include "tiles/serialize/map_bytes.h"

// The size of each kind of record in the file.
enum {
    CONTACT_KEY_BYTES = 19,
    BODY_CONTACT_BYTES = CONTACT_KEY_BYTES + 90,
    CONSTRAINT_BYTES = 19,
    TILE_CONTACT_KEY_BYTES = 13,
    TILE_CONTACT_BYTES = TILE_CONTACT_KEY_BYTES + 33
};

// No valid shapes overlap more deeply than this, so a longer push in a file is corrupt.
#define LONGEST_STORED_PUSH (64 * AB_MAX_COORDINATE)

AB_INLINE void put_contact_key(ab_writer *out, ab_contact_key key) {
    put_u64(out, key_body_a(key));
    put_u64(out, key_body_b(key));
    put_bytes(out,
              key_hitbox_a(key) | (uint32_t)key_hitbox_b(key) << 8 |
                  (uint32_t)key_has_sensor(key) << 16,
              3);
}

AB_INLINE void put_body_contact(ab_writer *out, const abut_body_contact *found) {
    const abut_contact *contact = &found->contact;
    put_contact_key(out, key_of_contact(found));
    put_u8(out, contact->hit | (uint32_t)contact->buried << 1 | (uint32_t)found->swept << 2);
    put_u8(out, contact->point_count);
    put_f64(out, found->t);
    put_vec(out, contact->normal);
    put_f64(out, contact->depth);
    put_vec(out, contact->push);
    put_vec(out, contact->points[0]);
    put_vec(out, contact->points[1]);
    put_u32(out, contact->part_a);
    put_u32(out, contact->part_b);
}

static void put_tile_contacts(ab_writer *out, const ab_array *list, bool only_keys) {
    put_count(out, list->count);
    for (size_t i = 0; i < list->count; i++) {
        const abut_tile_contact *contact = (const abut_tile_contact *)list->items + i;
        put_u64(out, contact->body);
        put_u8(out, contact->hitbox);
        put_u32(out, contact->category);
        if (!only_keys) {
            put_u8(out, contact->overlap | (uint32_t)contact->swept << 1);
            put_u32(out, contact->tile.layer);
            put_cell(out, contact->tile.cell);
            put_u32(out, contact->tile.id);
            put_u32(out, contact->tile.category);
            put_u32(out, contact->tile.part);
            put_u64(out, contact->tile.user);
        }
    }
}

AB_INLINE void put_kept_constraint(ab_writer *out, const ab_kept_constraint *constraint) {
    abut_pair slots = slots_of_rank(constraint->rank),
              hitboxes = hitboxes_of_rank(constraint->rank);
    put_u64(out, slots.a | (uint64_t)slots.b << 32);
    put_bytes(out, hitboxes.a | hitboxes.b << 8 | (uint32_t)constraint->idle << 16, 3);
    put_f64(out, constraint->force);
}

// After a step that exceeded the limit, there are no events. The format has no flag for that, so
// the present keys are written in place of the older ones, and the two lists do not differ.
void ab_put_contacts(ab_writer *out, const ab_contacts *contacts) {
    ab_writer local = *out; // A local copy, which the compiler can keep in registers.
    put_count(&local, contacts->all.count);
    put_count(&local, contacts->still.count);
    for (size_t i = 0; i < contacts->all.count; i++) {
        put_body_contact(&local, (const abut_body_contact *)contacts->all.items + i);
    }
    const ab_array *before = contacts->no_events ? &contacts->keys : &contacts->last_keys;
    put_count(&local, before->count);
    for (size_t i = 0; i < before->count; i++) {
        put_contact_key(&local, ((const ab_contact_key *)before->items)[i]);
    }
    put_u8(&local, contacts->separated);
    put_count(&local, contacts->kept_constraints.count);
    for (size_t i = 0; i < contacts->kept_constraints.count; i++) {
        put_kept_constraint(&local,
                            (const ab_kept_constraint *)contacts->kept_constraints.items + i);
    }
    *out = local;
    put_tile_contacts(out, &contacts->tiles, false);
    put_tile_contacts(out, contacts->no_events ? &contacts->tiles : &contacts->last_tiles, true);
}

// Checks that a contact's handle has been given out at some time. If the contact is `current` (from
// the last step) and the slot has not changed since, the body and the hitbox must still exist.
static void check_contact_hitbox(ab_reader *in, const abut_snapshot *snapshot, abut_body body,
                                 uint32_t hitbox, bool current) {
    const ab_bodies *bodies = &snapshot->bodies;
    uint32_t slot = body_slot(body), generation = (uint32_t)(body >> 32);
    if (reader_require(
            in,
            slot < bodies->slot_count && (generation & 1) && hitbox < ABUT_MAX_HITBOXES &&
                (generation <= bodies->generations[slot] || bodies->generations[slot] == 0),
            "a contact names a body or hitbox that never was") &&
        current && !snapshot_changed_slots(snapshot)[slot]) {
        reader_require(in,
                       body_exists(bodies, body) &&
                           hitbox_after(bodies, FIRST_HITBOX(bodies, slot), hitbox),
                       "a contact names a body or hitbox that is gone");
    }
}

static ab_contact_key get_contact_key(ab_reader *in, const abut_snapshot *snapshot, bool current) {
    abut_body a = get_u64(in);
    abut_body b = get_u64(in);
    uint8_t hitbox_a = get_u8(in);
    uint8_t hitbox_b = get_u8(in);
    bool sensor = ab_get_flags(in, 1);
    check_contact_hitbox(in, snapshot, a, hitbox_a, current);
    check_contact_hitbox(in, snapshot, b, hitbox_b, current);
    reader_require(in, body_slot(a) < body_slot(b), "a contact's bodies are out of order");
    return make_contact_key(a, b, hitbox_a, hitbox_b, sensor);
}

// Reads a contact, and returns its rank.
static uint64_t get_body_contact(ab_reader *in, const abut_snapshot *snapshot,
                                 abut_body_contact *found) {
    ab_contact_key key = get_contact_key(in, snapshot, true);
    uint32_t flags = ab_get_flags(in, 3);
    *found = (abut_body_contact){.a = key_body_a(key),
                                 .b = key_body_b(key),
                                 .contact = {.hit = flags & 1, .buried = flags & 2},
                                 .hitbox_a = key_hitbox_a(key),
                                 .hitbox_b = key_hitbox_b(key),
                                 .sensor = key_has_sensor(key),
                                 .swept = flags & 4};
    abut_contact *contact = &found->contact;
    contact->point_count = get_u8(in);
    found->t = ab_get_f64(in);
    reader_require(in, contact->point_count <= 2 && found->t >= 0 && found->t <= 1,
                   "a contact's point count or time is out of range");
    contact->normal = ab_get_vec(in);
    contact->depth = ab_get_f64(in);
    contact->push = ab_get_vec(in);
    reader_require(
        in, vec_largest(contact->normal) <= 2 && vec_largest(contact->push) <= LONGEST_STORED_PUSH,
        "a contact's normal or push is out of range");
    contact->points[0] = ab_get_vec(in);
    contact->points[1] = ab_get_vec(in);
    contact->part_a = get_u32(in);
    contact->part_b = get_u32(in);
    return key.rank;
}

// Reads a list's count and makes room for it. Returns 0 on failure.
static uint32_t begin_contact_list(ab_reader *in, const abut_snapshot *snapshot, ab_array *list,
                                   size_t stored_size, size_t item_size) {
    uint32_t count = ab_get_count(in, INT32_MAX, stored_size);
    bool fits =
        reader_require_memory(in, ab_array_reserve(&snapshot->allocator, list, count, item_size));
    list->count = fits ? count : 0;
    return (uint32_t)list->count;
}

// Checks that a list's ranks strictly rise. `*least` starts at 0, and holds the lowest rank
// allowed.
static void expect_rising_rank(ab_reader *in, uint64_t *least, uint64_t rank) {
    reader_require(in, rank >= *least, "a contact is repeated or out of order");
    *least = rank + 1;
}

static void get_body_contacts(ab_reader *in, abut_snapshot *snapshot) {
    ab_contacts *contacts = &snapshot->contacts;
    size_t count = begin_contact_list(in, snapshot, &contacts->all, BODY_CONTACT_BYTES,
                                      sizeof(abut_body_contact));
    size_t still = begin_contact_list(in, snapshot, &contacts->still, BODY_CONTACT_BYTES,
                                      sizeof(ab_chain_links));
    if (!reader_require(in, still <= count, "more contacts rest than there are") || count == 0) {
        return;
    }
    uint64_t *ranks = ab_allocate(&snapshot->allocator, count, sizeof *ranks), least = 0;
    if (!reader_require_memory(in, ranks != NULL)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        ranks[i] = get_body_contact(in, snapshot, (abut_body_contact *)contacts->all.items + i);
        if (i >= still) {
            expect_rising_rank(in, &least, ranks[i]);
        }
    }
    // Still contacts may be in any order, so a sorted copy of all ranks is checked for repeats.
    if (still > 0 && reader_ok(in)) {
        heap_sort(ranks, count, sizeof *ranks, leading_rank_before);
        least = 0;
        for (size_t i = 0; i < count; i++) {
            expect_rising_rank(in, &least, ranks[i]);
        }
    }
    ab_release(&snapshot->allocator, ranks, count, sizeof *ranks);
}

// BODY_HAS_STILL_CONTACT and `still_body_changed` only let a step skip a scan, so they are not
// stored. They are set wherever they might be true.
static void flag_still_contact_bodies(abut_snapshot *snapshot) {
    ab_contacts *contacts = &snapshot->contacts;
    for (size_t i = 0; i < contacts->still.count; i++) {
        const abut_body_contact *contact = (const abut_body_contact *)contacts->all.items + i;
        abut_pair slots = slots_of_contact(contact);
        snapshot->bodies.flags[slots.a] |= BODY_HAS_STILL_CONTACT;
        snapshot->bodies.flags[slots.b] |= BODY_HAS_STILL_CONTACT;
    }
    contacts->still_body_changed = true;
}

static void get_kept_constraints(ab_reader *in, abut_snapshot *snapshot) {
    ab_contacts *contacts = &snapshot->contacts;
    contacts->separated = ab_get_flags(in, 1);
    uint32_t count = begin_contact_list(in, snapshot, &contacts->kept_constraints, CONSTRAINT_BYTES,
                                        sizeof(ab_kept_constraint));
    ab_kept_constraint *constraints = contacts->kept_constraints.items;
    uint64_t least = 0;
    for (uint32_t i = 0; i < count; i++) {
        abut_pair slots, hitboxes;
        slots.a = get_u32(in);
        slots.b = get_u32(in);
        hitboxes.a = get_u8(in);
        hitboxes.b = get_u8(in);
        uint8_t idle = get_u8(in);
        double force = ab_get_f64(in);
        if (!reader_require(in,
                            slots.a < slots.b && slots.b < snapshot->bodies.slot_count &&
                                (hitboxes.a | hitboxes.b) < ABUT_MAX_HITBOXES && force >= 0 &&
                                force <= FLT_MAX && (float)force == force,
                            "a constraint's bodies, hitboxes or force are out of range")) {
            return;
        }
        constraints[i] = (ab_kept_constraint){make_rank(slots, hitboxes), (float)force, idle};
        expect_rising_rank(in, &least, constraints[i].rank);
    }
}

static void rebuild_fresh_keys(ab_reader *in, abut_snapshot *snapshot) {
    ab_contacts *contacts = &snapshot->contacts;
    const abut_body_contact *all = contacts->all.items;
    ab_array *keys = &contacts->keys;
    size_t first = contacts->still.count, count = contacts->all.count - first;
    if (reader_require_memory(
            in, ab_array_reserve(&snapshot->allocator, keys, count, sizeof(ab_contact_key)))) {
        for (; keys->count < count; keys->count++) {
            ((ab_contact_key *)keys->items)[keys->count] =
                key_of_contact(&all[first + keys->count]);
        }
    }
}

static void get_contact_tile(ab_reader *in, abut_tile_contact *contact) {
    uint32_t flags = ab_get_flags(in, 2);
    contact->overlap = flags & 1;
    contact->swept = flags & 2;
    abut_tile_ref *tile = &contact->tile;
    tile->layer = get_u32(in);
    tile->cell = get_cell(in);
    tile->id = get_u32(in);
    tile->category = get_u32(in);
    tile->part = get_u32(in);
    tile->user = get_u64(in);
    reader_require(
        in, tile->layer != 0 && tile->id <= ABUT_CELL_ID && (tile->category & contact->category),
        "a tile contact names a tile that cannot be");
}

static void get_tile_contacts(ab_reader *in, const abut_snapshot *snapshot, ab_array *list,
                              bool only_keys) {
    uint32_t count = begin_contact_list(in, snapshot, list,
                                        only_keys ? TILE_CONTACT_KEY_BYTES : TILE_CONTACT_BYTES,
                                        sizeof(abut_tile_contact));
    uint64_t least = 0;
    for (uint32_t i = 0; i < count; i++) {
        abut_tile_contact *contact = (abut_tile_contact *)list->items + i;
        *contact = (abut_tile_contact){.body = get_u64(in)};
        contact->hitbox = get_u8(in);
        contact->category = get_u32(in);
        check_contact_hitbox(in, snapshot, contact->body, contact->hitbox, !only_keys);
        if (!reader_require(in, count_bits(contact->category) == 1,
                            "a tile contact has not one category")) {
            return;
        }
        expect_rising_rank(in, &least, key_of_tile_contact(contact).rank);
        if (!only_keys) {
            get_contact_tile(in, contact);
        }
    }
}

void ab_get_contacts(ab_reader *in, abut_snapshot *snapshot) {
    ab_contacts *contacts = &snapshot->contacts;
    get_body_contacts(in, snapshot);
    if (reader_ok(in)) {
        flag_still_contact_bodies(snapshot);
        rebuild_fresh_keys(in, snapshot);
    }
    uint32_t count = begin_contact_list(in, snapshot, &contacts->last_keys, CONTACT_KEY_BYTES,
                                        sizeof(ab_contact_key));
    ab_contact_key *keys = contacts->last_keys.items;
    uint64_t least = 0;
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = get_contact_key(in, snapshot, false);
        expect_rising_rank(in, &least, keys[i].rank);
    }
    if (in->version >= 2) {
        get_kept_constraints(in, snapshot);
    }
    get_tile_contacts(in, snapshot, &contacts->tiles, false);
    get_tile_contacts(in, snapshot, &contacts->last_tiles, true);
}
