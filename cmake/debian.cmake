# Sets `result` to the Debian package that a library belongs to, or to nothing.
function(debian_package_of library result)
  file(REAL_PATH "${library}" real)
  # dpkg may know /usr/lib as /lib.
  string(REGEX REPLACE "^/usr" "" other "${real}")
  execute_process(COMMAND dpkg-query --search "${real}" "${other}" OUTPUT_VARIABLE owners ERROR_QUIET)
  string(REGEX MATCH "^[a-z0-9.+-]+" package "${owners}")
  set(${result} "${package}" PARENT_SCOPE)
endfunction()
