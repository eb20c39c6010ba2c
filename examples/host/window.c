// abut-play NAME: an example in an SDL2 window, at a fixed time step.
#include "replay.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ZOOM = 3, MOST_CORNERS = 40, SMALL_DISC_CORNERS = 12, MOST_LATE_STEPS = 5 };

static void must_sdl(bool worked) {
    if (!worked) {
        fprintf(stderr, "abut-play: %s\n", SDL_GetError());
        exit(EXIT_FAILURE);
    }
}

// Returns corner `i` of the `count` that draw a piece, which in these games is a polygon or a disc.
// The corner is rounded to a pixel of the window.
static SDL_Vertex corner_of(const screen *to, const abut_piece *piece, size_t i, size_t count,
                            uint32_t color) {
    abut_vec at = piece->vertices[i % piece->count];
    double angle = (double)i * 6.283185307179586 / (double)count;
    double x = at.x + piece->radius * SDL_cos(angle), y = at.y + piece->radius * SDL_sin(angle);
    return (SDL_Vertex){.position = {(float)(SDL_round(x * ZOOM) - SDL_round(to->corner.x * ZOOM)),
                                     (float)(SDL_round(y * ZOOM) - SDL_round(to->corner.y * ZOOM))},
                        .color = {(Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color, 255}};
}

static void fill(const screen *to, const abut_piece *piece, uint32_t color) {
    size_t count = piece->count > 1    ? piece->count
                   : piece->radius > 2 ? MOST_CORNERS
                                       : SMALL_DISC_CORNERS;
    must(count <= MOST_CORNERS ? ABUT_OK : ABUT_OVER_LIMIT);
    SDL_Vertex corners[MOST_CORNERS];
    int fan[3 * MOST_CORNERS], used = 0;
    for (int i = 0; i < (int)count; i++) {
        corners[i] = corner_of(to, piece, (size_t)i, count, color);
        if (i >= 2) {
            fan[used++] = 0;
            fan[used++] = i - 1;
            fan[used++] = i;
        }
    }
    must_sdl(used == 0 ||
             SDL_RenderGeometry(to->context, NULL, corners, (int)count, fan, used) == 0);
}

static void draw(SDL_Renderer *renderer, const example *game) {
    SDL_SetRenderDrawColor(renderer, 16, 14, 26, 255);
    SDL_RenderClear(renderer);
    game->draw(&(screen){.fill = fill, .context = renderer, .size = game->view});
}

static unsigned key_of(SDL_Scancode code) {
    switch (code) {
    case SDL_SCANCODE_LEFT:
    case SDL_SCANCODE_A:
        return LEFT;
    case SDL_SCANCODE_RIGHT:
    case SDL_SCANCODE_D:
        return RIGHT;
    case SDL_SCANCODE_UP:
    case SDL_SCANCODE_W:
        return UP;
    case SDL_SCANCODE_DOWN:
    case SDL_SCANCODE_S:
        return DOWN;
    case SDL_SCANCODE_SPACE:
        return ACTION;
    case SDL_SCANCODE_X:
        return ATTACK;
    default:
        return 0;
    }
}

typedef struct keyboard {
    unsigned held, tapped; // `tapped` keeps a key that is released again before the next step.
    bool quit, restart;
} keyboard;

static void read_keys(keyboard *keys) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        keys->quit |= event.type == SDL_QUIT;
        if (event.type == SDL_KEYDOWN && !event.key.repeat) {
            SDL_Scancode code = event.key.keysym.scancode;
            keys->held |= key_of(code);
            keys->tapped |= key_of(code);
            keys->quit |= code == SDL_SCANCODE_ESCAPE;
            keys->restart |= code == SDL_SCANCODE_R;
        } else if (event.type == SDL_KEYUP) {
            keys->held &= ~key_of(event.key.keysym.scancode);
        }
    }
}

static Uint64 steps_due(void) { return SDL_GetTicks64() * STEPS_PER_SECOND / 1000; }

static void play(SDL_Window *window, SDL_Renderer *renderer, playthrough *game, bool demo) {
    const replay_script *script = game->script;
    keyboard keys = {0};
    const char *shown = "";
    for (Uint64 done = steps_due(); !keys.quit; SDL_Delay(1)) {
        read_keys(&keys);
        if (keys.restart) {
            script->game->stop();
            *game = start_playthrough(script);
            keys.restart = false;
        }
        Uint64 late = steps_due() - done;
        done += late;
        for (Uint64 i = 0; i < late && i < MOST_LATE_STEPS; i++) {
            if (demo && game->cue < script->cue_count) {
                step_by_script(game);
            } else {
                step_by_hand(game, keys.held | keys.tapped);
            }
            keys.tapped = 0;
        }
        if (strcmp(shown, last_event()) != 0) {
            char title[100];
            shown = last_event();
            snprintf(title, sizeof title, "%s%s%s", script->game->name, *shown ? ": " : "", shown);
            SDL_SetWindowTitle(window, title);
        }
        if (late > 0) {
            draw(renderer, script->game);
            SDL_RenderPresent(renderer);
        }
    }
}

static void save_picture(SDL_Renderer *renderer, playthrough *game, long steps, const char *path) {
    while (game->clock < steps && game->cue < game->script->cue_count) {
        step_by_script(game);
    }
    draw(renderer, game->script->game);
    SDL_Rect all;
    SDL_RenderGetViewport(renderer, &all);
    Uint32 format = SDL_PIXELFORMAT_BGR24;
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, all.w, all.h, 24, format);
    must_sdl(picture &&
             SDL_RenderReadPixels(renderer, &all, format, picture->pixels, picture->pitch) == 0 &&
             SDL_SaveBMP(picture, path) == 0);
    SDL_FreeSurface(picture);
}

int main(int argc, char **argv) {
    bool demo = argc == 3 && strcmp(argv[2], "--demo") == 0;
    char *end = NULL;
    long steps = argc == 5 && strcmp(argv[2], "--picture") == 0 ? strtol(argv[3], &end, 10) : 0;
    bool picture = steps > 0 && *end == '\0';
    if (argc != 2 && !demo && !picture) {
        fputs("Usage: abut-play ramps|cave|platformer|horde|artillery|stealth\n"
              "         [--demo | --picture STEP FILE.bmp]\n",
              stderr);
        return 2;
    }
    const replay_script *script = find_script(argv[1]);
    if (!script) {
        return 2;
    }
    int width = ZOOM * (int)script->game->view.x, height = ZOOM * (int)script->game->view.y;
    must_sdl(SDL_Init(SDL_INIT_VIDEO) == 0);
    if (!picture && strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0) {
        fputs("abut-play: there is no display. --picture and abut-replay need none\n", stderr);
        return 1;
    }
    SDL_Window *window = SDL_CreateWindow(argv[1], SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          width, height, picture ? 0 : SDL_WINDOW_RESIZABLE);
    must_sdl(window);
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    must_sdl(renderer && SDL_RenderSetLogicalSize(renderer, width, height) == 0);
    playthrough game = start_playthrough(script);
    if (picture) {
        save_picture(renderer, &game, steps, argv[4]);
    } else {
        play(window, renderer, &game, demo);
    }
    script->game->stop();
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
