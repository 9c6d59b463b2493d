#include "draw/tiles.h"

#include "draw/canvas.h"

enum { LETTER_ROWS = 5 };

/* From ' ' to '`', then '{' to '~': an octal digit for each row of three dots. */
static const uint16_t letters[] = {
    000000, 022202, 055000, 057575, 036236, 051245, 025253, 022000, 012221, 042224, 005250, 002720,
    000024, 000700, 000002, 011244, 075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122,
    075757, 075717, 002020, 002024, 012421, 007070, 042124, 061202, 025743, 025755, 065656, 034443,
    065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655, 044447, 057755, 065555, 025552,
    065644, 025563, 065655, 034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247, 064446,
    044211, 031113, 025000, 000007, 042000, 032623, 022222, 062326, 003600,
};

static const struct {
    uint32_t glyph, tile;
} symbols[] = {
    {U'░', 0x82828282}, {U'▒', 0xa5a5a5a5},   {U'▓', 0x7d7d7d7d}, {U'●', 0x006ff600},
    {U'○', 0x00699600}, {U'•', 0x00066000},   {U'─', 0x0000f000}, {U'│', 0x44444444},
    {U'╭', 0x00003444}, {U'╮', 0x00008444},   {U'╰', 0x44443000}, {U'╯', 0x44448000},
    {U'←', 0x0024f420}, {U'→', 0x0042f240},   {U'↑', 0x004e4440}, {U'↓', 0x00444e40},
    {U'♥', 0x00aee400}, {U'°', 0x04a40000},   {U'²', 0x0c460000}, {U'³', 0x0c6c0000},
    {U'×', 0x000a4a00}, {U'▲', 0x0044ee00},   {U'★', 0x004e4a00}, {U'☆', 0x00004000},
    {U'☺', 0x00990600}, {GLYPH_WIDE_TAIL, 0},
};

static uint32_t braille_tile(uint32_t dots)
{
    static const uint32_t places[] = {0xc0000000, 0x00c00000, 0x0000c000, 0x30000000,
                                      0x00300000, 0x00003000, 0x000000c0, 0x00000030};
    uint32_t tile = 0;
    for (int32_t dot = 0; dot < COUNT_OF(places); dot++) {
        tile |= (dots >> dot & 1) * places[dot];
    }
    return tile;
}

static uint32_t letter_tile(int character)
{
    /* The font has capitals only. In a Turkish locale, toupper would not take i to I. */
    const int capital = character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character;
    const int index = capital > 'z' ? capital - '{' + 'a' - ' ' : capital - ' ';
    uint32_t tile = 0;
    for (int32_t row = 0; row < LETTER_ROWS; row++) {
        tile |= (uint32_t)(letters[index] >> 3 * row & 7) << (TILE_WIDTH * (row + 1) + 1);
    }
    return tile;
}

static uint32_t block_tile(Coverage coverage)
{
    uint32_t tile = 0;
    for (int32_t sample = 0; sample < SAMPLES * SAMPLES; sample += SAMPLES / TILE_WIDTH) {
        tile = tile << 1 | (coverage >> sample & 1);
    }
    return tile;
}

uint32_t tile_of(uint32_t glyph)
{
    if (glyph >= ' ' && glyph <= '~') {
        return letter_tile((int)glyph);
    }
    if (block_coverage(glyph) != 0) {
        return block_tile(block_coverage(glyph));
    }
    for (int32_t i = 0; i < COUNT_OF(symbols); i++) {
        if (symbols[i].glyph == glyph) {
            return symbols[i].tile;
        }
    }
    return glyph >> 8 == GLYPH_BRAILLE >> 8 ? braille_tile(glyph) : letter_tile('?');
}
