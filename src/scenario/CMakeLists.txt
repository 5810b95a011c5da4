file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(impel_command PRIVATE ${sources})
