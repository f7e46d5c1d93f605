#!/bin/sh
# Compiles the launcher, and archives the JDK's classes that javac loads, which halves its time.
set -e
javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:DumpLoadedClassList=classes -XDstringConcat=inline -d cache Launcher.java
# Java runs without the archive too.
java -XX:+UseSerialGC -Xshare:dump -XX:SharedClassListFile=classes -XX:SharedArchiveFile=cache/classes.jsa >/dev/null || true
