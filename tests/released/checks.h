/* What must hold for every past release. `release` is the path of its folder. */
#ifndef KINETTY_TESTS_RELEASED_CHECKS_H
#define KINETTY_TESTS_RELEASED_CHECKS_H

/* Saved again before any step, saves/NAME.ini must still say all that it said, section by section,
 * and both files must run alike. Lines of facts.awk that match `may_go` are excused. */
void assert_save_is_whole(const char *release, const char *name, const char *may_go);
/* Each of the `count` scenes and examples in names.txt. */
void assert_names_run(const char *release, int count);
/* Each key in keys.tsv still has its label. */
void assert_keys_keep_their_meaning(const char *release);
/* Runs a line of sh, in which `run FLAG...` prints the stats of 20 headless steps. */
void assert_script_succeeds(const char *script);
/* Makes a copy of its state/ the state folder. The copy is `old` in the scratch folder. */
void use_state_of(const char *release);

#endif
