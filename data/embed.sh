#!/bin/sh
# Writes the C source that builds these scene files into the program; see src/format/built_in.h.
set -eu
echo '#include "format/built_in.h"'
number=0
table=
for file; do
    number=$((number + 1))
    folder=${file%/*}
    name=${file##*/}
    echo "static const unsigned char text_${number}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '};'
    table="$table{\"${folder##*/}\", \"${name%.ini}\", text_$number, sizeof text_$number}, "
done
echo "const BuiltIn built_ins[] = {$table{0}};"
