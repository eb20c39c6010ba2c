# Writes the man page from the command's own help, so that the two cannot differ.
#   cmake -DPROGRAM=build/abut -DPAGE=abut.1 -P man-page.cmake
cmake_minimum_required(VERSION 3.21)

# Sets `said` to what the command prints for these arguments.
function(ask)
  execute_process(COMMAND ${PROGRAM} ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  set(said "${output}" PARENT_SCOPE)
endfunction()

# Sets `roff` to a help text whose prose is filled and whose indented lines stay as they are.
function(to_roff text)
  string(REPLACE "\\" "\\e" text "\n${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REPLACE "'" "\\(aq" text "${text}")
  string(REPLACE "\n." "\n\\&." text "${text}")
  string(REGEX REPLACE "((\n  [^\n]*)+)" "\n.EX\\1\n.EE" text "${text}")
  string(REGEX REPLACE "\nUsage: ([^\n]*)" "\n\\\\fB\\1\\\\fR" text "${text}")
  string(REGEX REPLACE "\n(Commands|Options|Examples?|Exit status):" "\n\\\\fB\\1:\\\\fR" text "${text}")
  string(REPLACE "\n\n" "\n.PP\n" text "${text}")
  string(STRIP "${text}" text)
  set(roff "${text}\n" PARENT_SCOPE)
endfunction()

ask(--version)
string(STRIP "${said}" version)
ask(--help)
to_roff("${said}")
string(REGEX MATCH "^[^\n]*\n" synopsis "${roff}")
string(REPLACE "${synopsis}.PP\n" "${synopsis}.SH DESCRIPTION\n" roff "${roff}")
set(page ".TH ABUT 1 \"\" \"${version}\" \"User Commands\"
.SH NAME
abut \\- try the Abut 2D collision library on your maps
.SH SYNOPSIS
${roff}")

string(REGEX MATCH "\nCommands:(\n  [^\n]*)+" table "${said}")
string(REGEX MATCHALL "\n  [a-z-]+" names "${table}")
if(NOT names)
  message(FATAL_ERROR "abut --help lists no commands")
endif()
foreach(name IN LISTS names)
  string(STRIP "${name}" name)
  ask(${name} --help)
  to_roff("${said}")
  string(TOUPPER ${name} title)
  string(APPEND page ".SH ABUT ${title}\n${roff}")
endforeach()
file(WRITE ${PAGE} "${page}")
