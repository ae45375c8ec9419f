// The puzzles on offer. The first of each kind is the one that the page opens on.

import { fromRows } from "./puzzle.js";
import { newSheet } from "./sheet.js";

/** @import { Kind, Puzzle } from "./puzzle.js" */

const ARCHIPELAGO = [
  "**o***##***o",
  "*##**o*#*o**",
  "**#o******#*",
  "o****#*oo*#*",
  "**o*##******",
  "#****o**#*o*",
  "*o#*****##**",
  "**#*o#o****o",
  "o****#***o**",
];
const FIXED_SHIPS = ["S**#***", "*o**o#*", "**#*S**", "#***#o*", "**o***#"];
const ONE_BEST = ["*#***#**", "****#***", "*o*#****", "******#*", "#o#*#**#", "o*o**#**"];
const NEWSPAPER = [
  "# 6\\ 16\\ # # 24\\ 12\\ 21\\ #",
  "\\7 . . 26\\ \\17 . . . 7\\",
  "\\17 . . . 14\\16 . . . .",
  "# \\30 . . . . 19\\10 . .",
  "# 6\\ 18\\7 . . 13\\21 . . .",
  "\\15 . . . 7\\5 . . 20\\ #",
  "\\11 . . 13\\24 . . . . 3\\",
  "\\19 . . . . \\12 . . .",
  "# \\7 . . . # \\7 . .",
];
const MISPRINT = NEWSPAPER.with(1, NEWSPAPER[1].replace("26", "27"));
const SEVERAL = ["# 12\\ 17\\ 16\\", "\\11 . . .", "\\15 . 5 .", "\\19 . . ."];
const REPEATS = ["# 3\\ 18\\ 9\\", "\\14 . . .", "\\16 . . ."];

/** @type {Record<Kind, Record<string, Puzzle>>} */
export const EXAMPLES = {
  battleship: {
    Archipelago: fromRows("battleship", ARCHIPELAGO),
    "Fixed ships": fromRows("battleship", FIXED_SHIPS),
    "One best placement": fromRows("battleship", ONE_BEST),
  },
  kakuro: {
    Newspaper: fromRows("kakuro", NEWSPAPER),
    "A misprint": fromRows("kakuro", MISPRINT, "classic"),
    "Several solutions": fromRows("kakuro", SEVERAL),
    "Needs repeats": fromRows("kakuro", REPEATS, "repeats"),
  },
};

/** @param {Kind} kind */
export function firstExample(kind) {
  const [[name, puzzle]] = Object.entries(EXAMPLES[kind]);
  return newSheet(puzzle, name);
}
