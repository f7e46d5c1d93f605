#!/bin/sh
# build.sh FOLDER SOURCE ARGUMENT...: runs javac on a source whose public class may have any name.
folder=$1 source=$2
shift 2
# The judge then shows why there is no launcher.
[ -d "$folder/cache" ] || exit

# The flags that are for java go to a file, which each run reads.
: >"$folder/options"
start=''
for flag; do
    shift
    flag=$start$flag start=''
    case $flag in
    --add-opens | --add-exports | --add-modules)
        start=$flag=
        continue
        ;;
    --add-exports=* | --add-modules=* | --enable-preview) set -- "$@" "$flag" ;;
    -XD* | -Xlint* | -Xdiags* | -Xmax* | -Xdoclint*)
        set -- "$@" "$flag"
        continue
        ;;
    -D* | -X* | -[ed]a | -[ed]a:* | -[ed]sa | -enable* | -disable* | -server | -noverify | --add-opens=*) ;;
    *)
        set -- "$@" "$flag"
        continue
        ;;
    esac
    printf '%s\n' "$flag" | sed 's/[\"]/\\&/g; s/.*/"&"/' >>"$folder/options"
done

complaint=$(javac "$@" "$source" 2>&1) && exit
# Only the compiler knows for sure which class is public, and it says what the file must be called.
name=$(printf '%s\n' "$complaint" | sed -n 's|.* is public, should be declared in a file named \([^/]*\.java\)$|\1|p' | head -n 1)
if [ -z "$name" ]; then
    printf '%s\n' "$complaint" >&2
    exit 1
fi
mkdir -p "$folder/source" && cat "$source" >"$folder/source/$name" && exec javac "$@" "$folder/source/$name"
