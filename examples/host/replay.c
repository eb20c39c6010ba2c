// Steps a game with the keys of each cue in turn, and checks after every step that no body is in a
// wall.
#include "replay.h"

#include <stdio.h>
#include <string.h>

enum { MOST_EVENTS = 32, MOST_CUE_STEPS = 20 * STEPS_PER_SECOND };

// Each different event that was announced since the start, and the step in which it last happened.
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

const replay_script *find_script(const char *name) {
    for (int i = 0; i < SCRIPT_COUNT; i++) {
        if (strcmp(scripts[i].game->name, name) == 0) {
            return &scripts[i];
        }
    }
    fprintf(stderr,
            "there is no example '%s': try ramps, cave, platformer, horde, "
            "artillery or stealth\n",
            name);
    return NULL;
}

playthrough start_playthrough(const replay_script *script) {
    events.count = events.now = 0;
    running_game running = script->game->start();
    return (playthrough){
        .script = script, .running = running, .from = position_of(running.world, running.hero)};
}

static double axis(unsigned held, unsigned less, unsigned more) {
    return ((held & more) != 0) - ((held & less) != 0);
}

void step_by_hand(playthrough *self, unsigned held) {
    events.now = self->clock++;
    self->script->game->step(
        (input){held, held & ~self->held, axis(held, LEFT, RIGHT), axis(held, UP, DOWN)});
    self->held = held;
}

static bool body_ahead(const playthrough *self, double heading) {
    abut_world_query others = {.filter.sense = UINT32_MAX,
                               .ignore_bodies = &self->running.hero,
                               .ignore_body_count = 1,
                               .skip_map = true};
    abut_vec at = position_of(self->running.world, self->running.hero);
    at.y += 3;
    return abut_world_ray_any(self->running.world, at, (abut_vec){24 * heading, 0}, &others).hit;
}

// Whether the hero, who began the cue at `from`, has reached `line`. A line of 0 is no condition.
static bool reached(double line, double from, double now) {
    return line != 0 && (from < line ? now >= line : now <= line);
}

void step_by_script(playthrough *self) {
    const cue *now = &self->script->cues[self->cue];
    bool hops = now->hop && body_ahead(self, axis(now->hold, LEFT, RIGHT));
    step_by_hand(self, now->hold | (hops ? ACTION : 0));
    abut_vec at = position_of(self->running.world, self->running.hero);
    if (self->clock - self->cue_clock == now->steps || self->clock == now->clock ||
        reached(now->x, self->from.x, at.x) || reached(now->y, self->from.y, at.y) ||
        (now->event && happened_since(now->event, self->cue_clock))) {
        self->cue++;
        self->cue_clock = self->clock;
        self->from = at;
    }
}

// Returns a body that overlaps a wall, or 0. A wall is a solid tile. For a body that is neither a
// sensor nor static, any solid body that it does not ignore is a wall too. In a crowded game only
// tiles count, and sensors (the bullets) are not checked.
static abut_body body_in_wall(const abut_world *world, bool crowded) {
    for (abut_body body = 0; (body = abut_world_next(world, body));) {
        abut_body_desc desc;
        must(abut_world_get(world, body, &desc, NULL));
        abut_world_query walls = {.filter.ignore = desc.ignore,
                                  .ignore_bodies = &body,
                                  .ignore_body_count = 1,
                                  .skip_bodies = desc.sensor || desc.is_static || crowded,
                                  .skip_map = crowded && desc.sensor};
        abut_listed under = abut_world_under(world, desc.shape, desc.pose, NULL, 0, &walls);
        must(under.status);
        if (under.dropped > 0) {
            return body;
        }
    }
    return 0;
}

static bool report_fault(const playthrough *self, abut_body body, const char *fault) {
    abut_vec at = position_of(self->running.world, body);
    fprintf(stderr, "%s: step %d, cue %d, at (%.17g, %.17g): %s\n", self->script->game->name,
            self->clock, (int)self->cue + 1, at.x, at.y, fault);
    return false;
}

static bool check_step(const playthrough *self) {
    abut_body walled = body_in_wall(self->running.world, self->script->game->crowded);
    if (walled) {
        return report_fault(self, walled, "a body is in a wall");
    }
    return self->clock - self->cue_clock < MOST_CUE_STEPS ||
           report_fault(self, self->running.hero, "the hero does not get on");
}

outcome replay(const replay_script *script) {
    playthrough game = start_playthrough(script);
    outcome result = {.passed = true};
    while (result.passed && game.cue < script->cue_count) {
        step_by_script(&game);
        result.hash = result.hash * 31 + abut_world_hash(game.running.world);
        result.passed = check_step(&game);
    }
    for (const char *const *goal = script->goals; *goal; goal++) {
        if (!happened_since(*goal, 0)) {
            fprintf(stderr, "%s: goal not reached: %s\n", script->game->name, *goal);
            result.passed = false;
        }
    }
    result.steps = game.clock;
    script->game->stop();
    return result;
}
