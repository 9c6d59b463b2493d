#!/bin/sh
# Writes the C source that builds these level files into the program. Each lies in its game's folder.
set -eu
echo '#include "scenes/games/levels/level.h"'
number=0
table=
for file; do
    number=$((number + 1))
    game=${file%/*}
    echo "static const unsigned char text_${number}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '};'
    table="$table{\"${game##*/}\", text_$number, sizeof text_$number}, "
done
echo "const LevelText level_texts[] = {$table{0}};"
