# The scenarios of agents/ are run from tests/scenarios.
add_executable(impel-sector "${Impel_SOURCE_DIR}/agents/sector.c")
impel_target_defaults(impel-sector)
target_link_libraries(impel-sector PRIVATE Impel::impel)

add_script_test(examples/sector sector.sh $<TARGET_FILE:impel-sector>)
add_script_test(examples/warnings warnings.sh)
