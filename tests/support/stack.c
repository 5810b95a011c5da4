#include "stack.h"

#include "game.h"

void run_on_small_stack(void *(*work)(void *argument), void *argument)
{
    pthread_attr_t small_stack;
    pthread_t thread;
    pthread_attr_init(&small_stack);
    assert_int_equal(pthread_attr_setstacksize(&small_stack, 256 * 1024), 0);
    assert_int_equal(pthread_create(&thread, &small_stack, work, argument), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&small_stack);
}
