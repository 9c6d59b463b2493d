#include "app/playlist.h"

#include "files/examples.h"
#include "scenes/catalog.h"

#define TURN_TIME 25.0 /* s */
#define FADE_TIME 0.8

static const char usual[] =
    "bonfire,water,steam,siege,fireworks,contraption,cloth,volcano,drive,campfire,trebuchet,"
    "dominoes,orbits,smoke,pinball,lavalamp,breakout,mill,chaos,housefire,walker,waterfall,fuse,"
    "billiards,alchemy,balls,dam,lander,candle,galton,geyser,sorter,windmill,foundry,artillery,"
    "sailboat,fire,cannon,wrecking,platform,icebergs,clock,cradle,gas";

static bool opens(const char *name, const Options *options, int *status, Message *error)
{
    Source *trial = memory_zeroed(1, sizeof *trial);
    const bool opened = source_open(trial, name, options, status, error) != NULL;
    source_close(trial);
    free(trial);
    return opened;
}

static char *without_blanks(char *name)
{
    for (size_t length = strlen(name); length > 0 && name[length - 1] == ' '; length--) {
        name[length - 1] = '\0';
    }
    return name + strspn(name, " ");
}

/* The usual tour does without any examples that are not installed. */
bool playlist_read(Playlist *playlist, const Options *options, int *status, Message *error)
{
    const bool is_own = options->playlist != NULL;
    char *list = memory_required(strdup(is_own ? options->playlist : usual));
    char *rest = NULL;
    bool sound = true;
    for (char *entry = strtok_r(list, ",", &rest);
         entry != NULL && sound && options->stage.plays_playlist;
         entry = strtok_r(NULL, ",", &rest)) {
        const char *name = without_blanks(entry);
        char path[PATH_MAX];
        sound = !is_own || opens(name, options, status, error);
        if (is_own || catalog_find(name) != NULL) {
            *ARRAY_ADD(playlist->names) = memory_required(strdup(name));
        } else if (examples_find(name, path)) {
            *ARRAY_ADD(playlist->names) = memory_required(strdup(path));
        }
    }
    free(list);
    if (is_own && playlist->names.count == 0) {
        *status = EXIT_USAGE;
        return message_set(error, "--playlist is empty; try --playlist water,campfire");
    }
    return sound;
}

void playlist_free(Playlist *playlist)
{
    for (int32_t i = 0; i < playlist->names.count; i++) {
        free(playlist->names.items[i]);
    }
    ARRAY_FREE(playlist->names);
}

static double time_in_turn(const Stage *stage)
{
    return fmod(stage_time(stage) + 1e-6, TURN_TIME);
}

/* An entry that no longer opens, or needs a larger window, is passed over. */
void playlist_step(Playlist *playlist, const Options *options, Source *source, Stage *stage)
{
    if (playlist->names.count < 2 ||
        stage_time(stage) + 1e-6 < (double)(playlist->turns + 1) * TURN_TIME) {
        return;
    }
    playlist->turns++;
    for (int32_t tries = 0; tries < playlist->names.count; tries++) {
        playlist->playing = (playlist->playing + 1) % playlist->names.count;
        int status = 0;
        Message error;
        source_close(source);
        *source = (Source){.is_switched = true};
        const Scene *scene =
            source_open(source, playlist->names.items[playlist->playing], options, &status, &error);
        stage_restart(stage, scene != NULL ? scene : catalog[0]);
        if (scene != NULL && !stage_screen_is_too_small(stage)) {
            return;
        }
    }
}

float playlist_fade(const Playlist *playlist, const Stage *stage)
{
    const double time = time_in_turn(stage);
    const double since = stage_time(stage) < TURN_TIME - FADE_TIME ? FADE_TIME : time;
    return playlist->names.count < 2
               ? 0
               : (float)fmax(1 - fmin(since, TURN_TIME - time) / FADE_TIME, 0);
}
