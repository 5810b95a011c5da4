#include "chaser/history.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_SAVE = 16 * 1024 * 1024 };

static void copy_state(game_state *into, const minds *agents)
{
    into->play = *agents->play;
    memcpy(into->ties, agents->ties, sizeof into->ties);
}

/* The count of ticks goes on rising, as a trace's does. */
static void return_to(const game_state *state, minds *agents)
{
    uint64_t tick = agents->play->tick;
    *agents->play = state->play;
    agents->play->tick = tick;
    memcpy(agents->ties, state->ties, sizeof agents->ties);
    agents->jumps++;
}

/* Rewinding. */

bool history_keep(history *self, const minds *agents)
{
    self->ring = self->ring ? self->ring : calloc(HISTORY_TICKS, sizeof *self->ring);
    if (!self->ring) {
        fprintf(stderr, "chaser: out of memory\n");
        return false;
    }
    impel_world *world = agents->host->world;
    struct moment *now = &self->ring[self->next];
    self->next = (self->next + 1) % HISTORY_TICKS;
    self->count += self->count < HISTORY_TICKS;
    copy_state(&now->own, agents);
    return shell_check(agents->host,
                       (now->agents || impel_snapshot_create(world, &now->agents) == IMPEL_OK) &&
                           impel_snapshot_take(world, now->agents) == IMPEL_OK);
}

bool history_go_back(history *self, minds *agents)
{
    self->next = (self->next + HISTORY_TICKS - 1) % HISTORY_TICKS;
    self->count--;
    const struct moment *then = &self->ring[self->next];
    return_to(&then->own, agents);
    return shell_check(agents->host, impel_rollback(agents->host->world, then->agents) == IMPEL_OK);
}

void history_free(history *self)
{
    free(self->ring);
}

/* Saving. A file is this struct as it lies in memory, and then Impel's save. */

typedef struct save_head {
    uint64_t checksum; /* of `own` */
    game_state own;
} save_head;

/* FNV-1a. */
static uint64_t checksum_of(const game_state *state)
{
    uint64_t sum = UINT64_C(0xCBF29CE484222325);
    for (size_t i = 0; i < sizeof *state; i++) {
        sum = (sum ^ ((const unsigned char *)state)[i]) * UINT64_C(0x100000001B3);
    }
    return sum;
}

/* The last save stays until this one is whole. */
static bool write_save(const save_head *head, const impel_bytes *saved)
{
    static const char draft[] = SAVE_FILE ".new";
    FILE *file = fopen(draft, "wb");
    if (!file) {
        return false;
    }
    bool is_whole = fwrite(head, sizeof *head, 1, file) == 1 &&
                    fwrite(saved->data, saved->length, 1, file) == 1;
    if (fclose(file) == 0 && is_whole && rename(draft, SAVE_FILE) == 0) {
        return true;
    }
    int error = errno;
    remove(draft);
    errno = error;
    return false;
}

const char *save_game(const minds *agents)
{
    impel_bytes saved = {0};
    if (impel_save(agents->host->world, NULL, &saved) != IMPEL_OK) {
        return impel_last_error(agents->host->world);
    }
    save_head head = {0};
    copy_state(&head.own, agents); /* only now, since saving has delivered the latest acts */
    head.checksum = checksum_of(&head.own);
    const char *problem = write_save(&head, &saved) ? NULL : strerror(errno);
    impel_bytes_free(&saved);
    return problem;
}

typedef struct loading {
    minds *agents;
    game_state *saved;
} loading;

static void *find_body(const impel_restored_agent *agent, void *user)
{
    const loading *self = user;
    int place = 0;
    while (place < MAX_CHASERS - 1 &&
           !impel_agent_is_same(self->saved->ties[place].agent, agent->id)) {
        place++;
    }
    return &self->agents->play->chasers[place];
}

/* The only acts that last are strides, and those are in the game's part. */
static impel_resumption resume_stride(const impel_act *act, impel_act_id saved_id, void *user)
{
    (void)saved_id;
    const loading *self = user;
    const body *chaser = act->agent_user;
    self->saved->ties[chaser - self->agents->play->chasers].stride = act->id;
    return IMPEL_RESUMPTION_CONTINUE;
}

static const char *restore(minds *agents, save_head *head, size_t size)
{
    if (size <= sizeof *head || head->checksum != checksum_of(&head->own) ||
        head->own.play.chaser_count < 1 || head->own.play.chaser_count > MAX_CHASERS) {
        return "it is damaged, or from another build";
    }
    impel_restore_desc desc = {.size = sizeof desc,
                               .bytes = head + 1,
                               .length = size - sizeof *head,
                               .user = &(loading){agents, &head->own},
                               .on_agent = find_body,
                               .on_act = resume_stride};
    if (impel_restore(agents->host->world, &desc) != IMPEL_OK) {
        return impel_last_error(agents->host->world);
    }
    return_to(&head->own, agents);
    return NULL;
}

const char *load_game(minds *agents)
{
    FILE *file = fopen(SAVE_FILE, "rb");
    if (!file) {
        return strerror(errno);
    }
    save_head *head = malloc(LARGEST_SAVE);
    size_t size = head ? fread(head, 1, LARGEST_SAVE, file) : 0;
    const char *problem = !head || ferror(file) ? strerror(errno) : restore(agents, head, size);
    fclose(file);
    free(head);
    return problem;
}
