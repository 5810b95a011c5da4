# usage: cmake -DOUTPUT=FILE.c -DSCRIPTS=A.js,B.js -P embed.cmake
#
# Writes the definitions for page.h. The scripts become one module, so their imports and exports are
# dropped, each must come after those that it imports, and no two may declare the same name.
cmake_minimum_required(VERSION 3.16)

set(folder "${CMAKE_CURRENT_LIST_DIR}/page")
file(READ "${folder}/page.html" page)

while(page MATCHES "<link rel=\"stylesheet\" href=\"([a-z.]+)\">")
    file(READ "${folder}/${CMAKE_MATCH_1}" style)
    string(REPLACE "${CMAKE_MATCH_0}" "<style>\n${style}</style>" page "${page}")
endwhile()

set(script "")
string(REPLACE "," ";" names "${SCRIPTS}")
foreach(name IN LISTS names)
    file(READ "${folder}/${name}" module)
    string(REGEX REPLACE "\nimport [^;]*;" "" module "${module}")
    string(REPLACE "\nexport " "\n" module "${module}")
    string(APPEND script "\n${module}")
endforeach()
string(REPLACE " src=\"main.js\">" ">${script}" page "${page}")

set(opening "id=\"records\">")
string(FIND "${page}" "${opening}" start)
string(LENGTH "${opening}" length)
math(EXPR middle "${start} + ${length}")
string(SUBSTRING "${page}" 0 ${middle} head)
string(SUBSTRING "${page}" ${middle} -1 tail)

# As numbers, since C does not promise that a string literal can be this long.
set(code "#include \"view/page.h\"\n")
foreach(part head tail)
    file(WRITE "${OUTPUT}" "${${part}}")
    file(READ "${OUTPUT}" bytes HEX)
    string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
    string(APPEND code "\nconst unsigned char imp_page_${part}[] = {\n${bytes}0};\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}")
