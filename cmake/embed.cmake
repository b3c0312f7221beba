# Writes the bytes of INPUT to OUTPUT as a C++ string literal, which compiles far faster than a list of numbers.
file(READ ${INPUT} digits HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" escapes "${digits}")
file(WRITE ${OUTPUT} "\"${escapes}\"\n")
