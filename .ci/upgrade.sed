# The edits that a user must make to the code of the last release's README and manual. `.ci/released`
# applies them to each page, with `sed -E`. Each edit mirrors a step under "Upgrading" in CHANGELOG.md,
# and its comment names that step.

# Not an upgrade step: the two blocks of docs/puzzles.md use `?`, but lack a final `Ok`.
/^assert_eq!\(\(answer\.candles|^assert_eq!\(pavement\.cross/a\
Ok::<(), Box<dyn std::error::Error>>(())

# `PatternDatabase::load_or_build` takes the pattern.
s/(load_or_build\(.*), build\)/\1, \&dial, build)/
