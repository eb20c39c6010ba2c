// Picks the choice with the least Damerau-Levenshtein distance (optimal string alignment).
#include "cli/query/spelling_hint.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { MAX_LETTERS = 32 };

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// The fewest letters to add, drop, change or swap with a neighbour to turn `a` into `b`. Case is
// ignored.
static size_t edits_between(const char *a, const char *b) {
    size_t rows = strnlen(a, MAX_LETTERS), columns = strnlen(b, MAX_LETTERS);
    size_t edits[MAX_LETTERS + 1][MAX_LETTERS + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            size_t best = smaller(smaller(edits[i - 1][j], edits[i][j - 1]) + 1,
                                  edits[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            bool swapped = i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                           same_letter(a[i - 2], b[j - 1]);
            edits[i][j] = swapped ? smaller(best, edits[i - 2][j - 2] + 1) : best;
        }
    }
    return edits[rows][columns];
}

spelling_hint hint_for(const char *word, const char *const *choices) {
    spelling_hint hint = {"expected one of"};
    const char *nearest = "";
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; choices[i]; i++) {
        size_t edits = edits_between(word, choices[i]);
        if (edits < fewest) {
            fewest = edits;
            nearest = choices[i];
        }
        size_t used = strlen(hint.text);
        snprintf(hint.text + used, sizeof hint.text - used, "%s %s", i > 0 ? "," : "", choices[i]);
    }
    // A choice is suggested only if the edits are at most half the length of the longer word.
    if (fewest <= strlen(nearest) / 2 || fewest <= strnlen(word, MAX_LETTERS) / 2) {
        snprintf(hint.text, sizeof hint.text, "did you mean '%s'?", nearest);
    }
    return hint;
}
