/* Works the editor as a person would. In the workshop at 80x24, cell (column, row) is the point
 * (column / 2 + 0.25, 21.5 - row). */
#ifndef KINETTY_TESTS_SUPPORT_BUILDING_H
#define KINETTY_TESTS_SUPPORT_BUILDING_H

#include "support/stages.h"

Stage *workshop(void);
void take_tool(Stage *stage, const char *name);
void hover(Stage *stage, int32_t column, int32_t row);
/* Takes the tool of this name, and drags with it. */
void use(Stage *stage, const char *tool, int32_t column, int32_t row, int32_t to_column,
         int32_t to_row);
/* In the open sheet. An empty value only turns a yes or no. */
void set_in_sheet(Stage *stage, const char *key, const char *value);
void edit_at_random(Stage *stage, Random *random);

#endif
