#!/bin/sh
# Compiles the harness, and archives the JDK's classes that a build loads, which halves its time.
set -e
javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -XDstringConcat=inline -d cache Builder.java Server.java
mkdir v0_0 v0_1
echo 'class JudgeAnswer { int n = ""; }' >v0_0/function.java
echo 'import java.util.*; class JudgeAnswer { java.util.function.Function<int[], Object> f = a -> {
    var s = ""; for (int n : a) s += n; return Arrays.stream(a).map(n -> n * 2).boxed().sorted(Integer::compare); }; }' >v0_1/function.java
java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList=classes -cp cache golfjudge.Builder
# Java runs without the archive too.
java -XX:+UseSerialGC -Xshare:dump -XX:SharedClassListFile=classes -XX:SharedArchiveFile=cache/classes.jsa >/dev/null || true
