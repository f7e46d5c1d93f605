#!/bin/sh
# Compiles the harness and the packages that golfers use most, and notes where each lies.
set -e
mkdir -p cache
go list -export -deps -f '{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}' \
    bufio bytes encoding/json fmt math/big math/bits math/cmplx math/rand regexp sort time >packages
awk -v here="=$PWD/" '{ at = index($0, here); print at ? substr($0, 1, at) substr($0, at + length(here)) : $0 }' packages >cache/packages
go tool compile -importcfg cache/packages -p harness/judge -pack -o cache/judge.a judge/serve.go
echo 'packagefile harness/judge=cache/judge.a' >>cache/packages
