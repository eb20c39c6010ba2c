# js/integration/rollback.test.js runs this.
add_executable(rollback-server server.c)
target_link_libraries(rollback-server PRIVATE abut)
