/* The parts of `make bench`. Each prints its own table; docs/performance.md gives the method. */
#ifndef KINETTY_TESTS_BENCH_BENCH_H
#define KINETTY_TESTS_BENCH_BENCH_H

void bench_physics(void);
void bench_scale(void);
void bench_frames(void);
void bench_soak(void);

#endif
