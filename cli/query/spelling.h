// What a misspelt word was meant to be.
#ifndef CLI_QUERY_SPELLING_H
#define CLI_QUERY_SPELLING_H

typedef struct spelling_hint {
    char text[256];
} spelling_hint;

// "did you mean 'x'?" if one of the null-terminated `choices` is near `word`; else lists them.
spelling_hint hint_for(const char *word, const char *const *choices);

#endif
