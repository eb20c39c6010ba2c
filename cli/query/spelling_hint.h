// Suggests what a misspelt key or value was meant to be.
#ifndef CLI_QUERY_SPELLING_HINT_H
#define CLI_QUERY_SPELLING_HINT_H

typedef struct spelling_hint {
    char text[256];
} spelling_hint;

// Returns "did you mean 'x'?" if one of the null-terminated `choices` is close to `word`. Otherwise
// it returns a list of the choices.
spelling_hint hint_for(const char *word, const char *const *choices);

#endif
