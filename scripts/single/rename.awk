# Puts a prefix on the names that a C source defines for itself: its functions, variables, types,
# enumerators and macros. Members keep their names, since their struct may be a header's.
# This knows the project's style, not all of C. A name that it misjudges fails to compile.

# Fills token[], the spaces and comments before each in gap[], and in directive[] the name of the
# preprocessor directive that it is part of.
function tokenize(text,    rows, row_count, r, rest, pending, current, size) {
    token_count = 0
    row_count = split(text, rows, "\n")
    for (r = 1; r < row_count; r++) {
        rest = rows[r]
        if (rows[r - 1] !~ /\\$/) current = match(rest, /^#[a-z]+/) ? substr(rest, 2, RLENGTH - 1) : ""
        while (rest != "") {
            if (match(rest, /^([ \t\\]+|\/\/.*|\/\*([^*]|\*+[^*\/])*\*+\/)/)) {
                size = RLENGTH
                pending = pending substr(rest, 1, size)
            } else {
                match(rest, /^(#?[A-Za-z0-9_]+|"([^"\\]|\\.)*"|'([^'\\]|\\.)*'|->|##|.)/)
                size = RLENGTH
                token[++token_count] = substr(rest, 1, size)
                gap[token_count] = pending
                directive[token_count] = current
                pending = ""
            }
            rest = substr(rest, size + 1)
        }
        pending = pending "\n"
    }
    token[token_count + 1] = ""
    gap[token_count + 1] = pending
}

# Whether token i is the name in a declaration, given how many ( and [ are open around it.
function is_declared(i, nesting) {
    if (nesting == 1) return token[i - 2] == "(" && token[i - 1] == "*" && token[i + 1] == ")"
    if (nesting > 1 || token[i] ~ /^(struct|union|enum)$/) return 0
    if (token[i + 1] == "(") return token[i + 2] != "*" && token[i] !~ /^AB_/
    return token[i + 1] ~ /^([=;,:{[]|__attribute__)$/
}

# What the brace at token i opens: "struct", "union", "enum", or something else.
function opened_by(i) {
    return token[i - 1] ~ /^(struct|union|enum)$/ ? token[i - 1] : token[i - 2]
}

# Fills own[] with the source's names, and is_member[] with the places that declare a member.
function find_names(    i, word, depth, block, nesting, in_value) {
    split("", own)
    split("", is_member)
    depth = 0
    for (i = 1; i <= token_count; i++) {
        word = token[i]
        if (directive[i] != "") {
            if (token[i - 1] == "#define") own[word] = 1
        } else if (word == "{") {
            block[++depth] = opened_by(i)
        } else if (word == "}") {
            depth--
        } else if (word == "(" || word == "[") {
            nesting[depth]++
        } else if (word == ")" || word == "]") {
            nesting[depth]--
        } else if (depth == 0 && (word == "=" || word == ";")) {
            in_value = word == "="
        } else if (word !~ /^[A-Za-z]/) {
            continue
        } else if (depth == 0) {
            if (!in_value && is_declared(i, nesting[depth])) own[word] = 1
        } else if (block[depth] == "enum") {
            if (depth == 1 && !nesting[depth] && token[i - 1] ~ /^[{,]$/) own[word] = 1
        } else if (block[depth] ~ /^(struct|union)$/) {
            is_member[i] = is_declared(i, nesting[depth])
        }
    }
}

function needs_prefix(i) {
    if (token[i] ~ /^(_|ab_|abut_)/ || directive[i] ~ /^(include|pragma|error)$/) return 0
    if (is_member[i] || token[i - 1] == "." || token[i - 1] == "->") return 0
    if (token[i - 4] == "offsetof") return 0
    return (token[i] in own) || (token[i] ~ /_$/ && token[i + 1] == "##") # As in lanes_##name.
}

function print_renamed(text, prefix,    i) {
    tokenize(text)
    find_names()
    for (i = 1; i <= token_count; i++) printf "%s%s%s", gap[i], needs_prefix(i) ? prefix "_" : "", token[i]
    printf "%s", gap[token_count + 1]
}
