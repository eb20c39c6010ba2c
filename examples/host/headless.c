// abut-replay NAME: plays an example's script with no window, and fails unless the script passes.
#include "replay.h"

#include <inttypes.h>
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("Usage: abut-replay ramps|cave|platformer|horde|artillery|stealth\n", stderr);
        return 2;
    }
    const replay_script *script = find_script(argv[1]);
    if (!script) {
        return 2;
    }
    outcome result = replay(script);
    printf("%s %s after %d steps, hash %016" PRIx64 "\n", argv[1],
           result.passed ? "passed" : "failed", result.steps, result.hash);
    return result.passed ? 0 : 1;
}
