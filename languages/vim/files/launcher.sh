#!/bin/sh
# Opens the input in Vim, lets keys.vim type the source, and prints the buffer that is left.
set -eu

# A challenge's own program starts in a folder where it may not write.
cd "$TMPDIR"
cat >buffer
vim -N -u NONE -i NONE -n -T dumb --not-a-term -S "$JUDGE_SCRIPT" buffer </dev/null >/dev/null
cat .output
