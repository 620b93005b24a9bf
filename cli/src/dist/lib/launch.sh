# shellcheck shell=sh
# Starts $_pgo_jar with the caller's arguments. Sourced by bin/pgo, and by ./pgo in a checkout.
#
# The command that 'pgo collect' starts must see the caller's environment. So options go on the command line, and the
# variables here have names that no caller exports.

if [ -n "${JAVA_HOME:-}" ]; then
  _pgo_java=$JAVA_HOME/bin/java
else
  _pgo_java=$(command -v java)
fi
if [ ! -x "$_pgo_java" ]; then
  echo "pgo: no java ${JAVA_HOME:+in }${JAVA_HOME:-on the PATH}. Set JAVA_HOME to a JDK 17 or newer." >&2
  exit 2
fi

# Makes the class-data archive $1, which halves the start-up time. A JVM that cannot make one leaves an empty file, so
# that it is not asked again. The archive is renamed into place, because a JVM can crash on a partial one.
_pgo_make_archive() (
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  exec </dev/null >/dev/null 2>&1
  work=$(mktemp -d "$1.XXXXXX") || exit 0
  trap 'rm -rf "$work"' EXIT
  trap 'exit 0' HUP INT TERM
  export LC_ALL=C.UTF-8
  # The @cp lines would have JDK 25 link picocli's Java 5 classes, and then leave them out of the archive.
  "$_pgo_java" -XX:TieredStopAtLevel=1 "-XX:DumpLoadedClassList=$work/loaded" -cp "$_pgo_jar" \
    dev.pgo.cli.internal.startup.Rehearsal "$work" &&
    grep -Ev '^@cp (picocli|dev/pgo/cli)/' "$work/loaded" >"$work/classes" &&
    "$_pgo_java" -Xshare:dump -XX:+UseG1GC "-XX:SharedClassListFile=$work/classes" \
      "-XX:SharedArchiveFile=$work/archive" -cp "$_pgo_jar" || {
    # Exit 1 says that the JVM is older than 17.
    "$_pgo_java" -version 2>&1 | grep -Eq 'version "(1[0-6]?|9)[."]' && exit 1
    rm -f "$work/archive" && : >"$work/archive"
  }
  touch -r "$_pgo_jar" "$work/archive" && mv -f "$work/archive" "$1"
  exit 0
)

# An archive suits one JVM and one jar. Its name stands for the JVM and the jar's path, and it has the jar's date.
_pgo_is_current() {
  [ -f "$1" ] && ! [ "$1" -nt "$_pgo_jar" ] && ! [ "$1" -ot "$_pgo_jar" ]
}

_pgo_command=${1:-}
# A job is long if its inputs come to a gigabyte.
_pgo_long=
case $_pgo_command in
  merge | stability)
    _pgo_input=$(du -sck -- "$@" profiles 2>/dev/null | tail -n 1)
    _pgo_input=${_pgo_input%%[!0-9]*}
    [ "${_pgo_input:-0}" -lt 1000000 ] || _pgo_long=yes
    ;;
esac
set -- -cp "$_pgo_jar" dev.pgo.cli.Main "$@"

_pgo_key=$({ echo "$_pgo_jar" && LC_ALL=C TZ=UTC ls -lLn -- "$_pgo_java"; } | cksum)
for _pgo_folder in "${_pgo_jar%/*}" "${XDG_CACHE_HOME:-${HOME:-/dev/null}/.cache}/pgo"; do
  _pgo_archive=$_pgo_folder/pgo-${_pgo_key%% *}.jsa
  if ! _pgo_is_current "$_pgo_archive" && mkdir -p -- "$_pgo_folder" 2>/dev/null && [ -w "$_pgo_folder" ]; then
    if ! _pgo_make_archive "$_pgo_archive"; then
      echo "pgo: $_pgo_java is too old. Set JAVA_HOME to a JDK 17 or newer." >&2
      exit 2
    fi
  fi
  if _pgo_is_current "$_pgo_archive"; then
    if [ -s "$_pgo_archive" ]; then
      set -- -Xshare:auto "-XX:SharedArchiveFile=$_pgo_archive" "$@"
    fi
    break
  fi
done

# Java cannot tell whether one stream is a terminal, or how wide it is.
if [ -t 1 ]; then
  { _pgo_size=$(stty size <&3 2>/dev/null); } 3<&1
  set -- "-Dpgo.stdout.columns=${_pgo_size#* }" "$@"
fi
if [ -t 2 ]; then
  _pgo_size=$(stty size <&2 2>/dev/null)
  set -- "-Dpgo.stderr.columns=${_pgo_size#* }" "$@"
fi

# In the C locale, the default in containers, Java garbles names and arguments that are not ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX)
    set -- "-Dpgo.caller.LC_ALL=${LC_ALL:-}" "$@"
    export LC_ALL=C.UTF-8
    ;;
esac

# Most commands end before the optimising compiler or a concurrent collector would pay off. The JVM refuses two choices
# of collector, so the caller's choice replaces ours. A pass over all methods runs once, so its loop is compiled early.
_pgo_tuning='-XX:TieredStopAtLevel=1 -XX:Tier3BackEdgeThreshold=4000'
# That compiler does pay in a long job, and in a fit, which spends its time in a few loops of arithmetic.
[ -z "$_pgo_long" ] || _pgo_tuning=
case " $* " in *' --fit'[\ =]*) _pgo_tuning= ;; esac
case "${PGO_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}" in
  *-XX:+Use*GC*) ;;
  *) _pgo_tuning="$_pgo_tuning -XX:+UseSerialGC" ;;
esac
# A merge is soon done with each input, and would otherwise fill a young generation sized by the machine's memory. The
# survivor spaces hold the inputs that wait their turn. File buffers bypass them: one that does not fit would make the
# generation grow.
if [ "$_pgo_command" = merge ]; then
  _pgo_tuning="$_pgo_tuning -XX:NewSize=64m -XX:NewRatio=5 -XX:SurvivorRatio=2 -XX:MaxTenuringThreshold=1"
  _pgo_tuning="$_pgo_tuning -XX:PretenureSizeThreshold=4m -XX:MinHeapFreeRatio=15"
  # Large inputs outlast the survivor spaces, and would make the heap grow through several full collections.
  [ -z "$_pgo_long" ] || _pgo_tuning="$_pgo_tuning -XX:InitialRAMPercentage=3.3 -XX:NewRatio=8 -XX:MaxTenuringThreshold=0"
fi
# A comparison keeps nearly all that it makes, so collecting garbage early would only copy it.
case $_pgo_command in diff | show | stability) _pgo_tuning="$_pgo_tuning -XX:InitialRAMPercentage=12" ;; esac
if { read -r _pgo_pages </sys/kernel/mm/transparent_hugepage/enabled; } 2>/dev/null; then
  case $_pgo_pages in *'[madvise]'*) _pgo_tuning="$_pgo_tuning -XX:+UseTransparentHugePages" ;; esac
fi

# The JVM logs to standard output, where a warning about the archive would spoil a report. With no level for
# its own log, the JDK's JFR parser fails on async-profiler's recordings.
set -f
# shellcheck disable=SC2086
exec "$_pgo_java" -Xlog:disable '-Xlog:jfr*=error:stderr' -XX:-UsePerfData $_pgo_tuning ${PGO_OPTS:-} "$@"
