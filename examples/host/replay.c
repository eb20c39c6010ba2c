#include "replay.h"

#include <stdio.h>
#include <string.h>

enum { MOST_EVENTS = 32, MOST_CUE_STEPS = 20 * STEPS_PER_SECOND };

// Each kind of event since the start, and when it last happened.
static struct {
    const char *names[MOST_EVENTS], *last;
    int clocks[MOST_EVENTS], count, now;
} events;

static int find_event(const char *name) {
    int i = 0;
    while (i < events.count && strcmp(events.names[i], name) != 0) {
        i++;
    }
    return i;
}

static bool happened_since(const char *name, int clock) {
    int i = find_event(name);
    return i < events.count && events.clocks[i] >= clock;
}

void announce(const char *event) {
    int i = find_event(event);
    must(i < MOST_EVENTS ? ABUT_OK : ABUT_OVER_LIMIT);
    events.count += i == events.count;
    events.names[i] = events.last = event;
    events.clocks[i] = events.now;
}

const char *last_event(void) { return events.count ? events.last : ""; }

const script *find_script(const char *name) {
    for (int i = 0; i < SCRIPT_COUNT; i++) {
        if (strcmp(scripts[i].game->name, name) == 0) {
            return &scripts[i];
        }
    }
    fprintf(stderr, "there is no example '%s': try ramps, cave, platformer or horde\n", name);
    return NULL;
}

playing start_run(const script *plan) {
    events.count = events.now = 0;
    stage on = plan->game->start();
    return (playing){.plan = plan, .on = on, .from = position_of(on.world, on.hero)};
}

static double axis(unsigned held, unsigned less, unsigned more) {
    return ((held & more) != 0) - ((held & less) != 0);
}

void step_by_hand(playing *self, unsigned held) {
    events.now = self->clock++;
    self->plan->game->step(
        (input){held, held & ~self->held, axis(held, LEFT, RIGHT), axis(held, UP, DOWN)});
    self->held = held;
}

static bool body_ahead(const playing *self, double heading) {
    abut_world_query others = {.filter.sense = UINT32_MAX,
                               .ignore_bodies = &self->on.hero,
                               .ignore_body_count = 1,
                               .skip_map = true};
    abut_vec at = position_of(self->on.world, self->on.hero);
    at.y += 3;
    return abut_world_ray_any(self->on.world, at, (abut_vec){24 * heading, 0}, &others).hit;
}

static bool reached(double line, double from, double now) {
    return line != 0 && (from < line ? now >= line : now <= line);
}

void step_by_script(playing *self) {
    const cue *now = &self->plan->cues[self->cue];
    bool hops = now->hop && body_ahead(self, axis(now->hold, LEFT, RIGHT));
    step_by_hand(self, now->hold | (hops ? ACTION : 0));
    abut_vec at = position_of(self->on.world, self->on.hero);
    if (self->clock - self->cue_clock == now->steps || self->clock == now->clock ||
        reached(now->x, self->from.x, at.x) || reached(now->y, self->from.y, at.y) ||
        (now->event && happened_since(now->event, self->cue_clock))) {
        self->cue++;
        self->cue_clock = self->clock;
        self->from = at;
    }
}

// A wall is a solid tile or, to a body that is solid itself, any solid body that it meets. In a
// crowd it is only a tile, and bullets may be in one.
static abut_body body_in_wall(const abut_world *world, bool crowded) {
    for (abut_body body = 0; (body = abut_world_next(world, body));) {
        abut_body_desc is;
        must(abut_world_get(world, body, &is, NULL));
        abut_world_query walls = {.filter.ignore = is.ignore,
                                  .ignore_bodies = &body,
                                  .ignore_body_count = 1,
                                  .skip_bodies = is.sensor || is.is_static || crowded,
                                  .skip_map = crowded && is.sensor};
        abut_listed under = abut_world_under(world, is.shape, is.pose, NULL, 0, &walls);
        must(under.status);
        if (under.dropped > 0) {
            return body;
        }
    }
    return 0;
}

static bool complain(const playing *self, abut_body body, const char *fault) {
    abut_vec at = position_of(self->on.world, body);
    fprintf(stderr, "%s: step %d, cue %d, at (%.17g, %.17g): %s\n", self->plan->game->name,
            self->clock, (int)self->cue + 1, at.x, at.y, fault);
    return false;
}

static bool is_sound(const playing *self) {
    abut_body walled = body_in_wall(self->on.world, self->plan->game->crowded);
    if (walled) {
        return complain(self, walled, "a body is in a wall");
    }
    return self->clock - self->cue_clock < MOST_CUE_STEPS ||
           complain(self, self->on.hero, "the hero does not get on");
}

outcome replay(const script *plan) {
    playing game = start_run(plan);
    outcome result = {.passed = true};
    while (result.passed && game.cue < plan->cue_count) {
        step_by_script(&game);
        result.hash = result.hash * 31 + abut_world_hash(game.on.world);
        result.passed = is_sound(&game);
    }
    for (const char *const *goal = plan->goals; *goal; goal++) {
        if (!happened_since(*goal, 0)) {
            fprintf(stderr, "%s: goal not reached: %s\n", plan->game->name, *goal);
            result.passed = false;
        }
    }
    result.steps = game.clock;
    plan->game->stop();
    return result;
}
