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

set -- -cp "$_pgo_jar" dev.pgo.cli.Main "$@"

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

set -f
# shellcheck disable=SC2086
exec "$_pgo_java" -XX:-UsePerfData ${PGO_OPTS:-} "$@"
