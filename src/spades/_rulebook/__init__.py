"""The rules, one file to a heading, as pure functions of values that are known to be valid."""
