# Prints a line for each thing that a saved scene file says: which section, and what.
/^\[/ {
    section = $0 " #" ++seen[$0]
    print section
    next
}
/ = / && $1 != "format" { print section, $0 }
