#!/bin/sh
# build.sh FLAG...: builds main.go.
#
# `go build` compiles the harness again in each new folder, and takes three times as long. So it is
# left for flags, for other packages, and for saying what is wrong.
[ $# = 0 ] &&
    go tool compile -importcfg cache/packages -D harness -p main -complete -pack -o main.a main.go >/dev/null 2>&1 &&
    go tool link -importcfg cache/packages -s -w -o main main.a && exit
exec go build -ldflags='-s -w' "$@" -o main main.go
