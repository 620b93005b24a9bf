@echo off
rem Runs pgo from an unpacked archive. PGO_OPTS holds options for its JVM, such as -Xmx8g.
setlocal
set "_PGO_JAVA=java"
if defined JAVA_HOME set "_PGO_JAVA=%JAVA_HOME%\bin\java.exe"
"%_PGO_JAVA%" -XX:-UsePerfData -XX:TieredStopAtLevel=1 %PGO_OPTS% -cp "%~dp0..\lib\pgo.jar" dev.pgo.cli.Main %*
exit /b %ERRORLEVEL%
