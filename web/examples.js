// The puzzles on offer. The first of each kind is the one that the page opens on.

import { fromRows, resized, tabulate } from "./puzzle.js";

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

/** Numbers from 0 up to `bound`, the same every time (Park and Miller's generator). */
function dice() {
  let state = 1;
  return (/** @type {number} */ bound) => (state = (state * 48271) % 2147483647) % bound;
}

/** @returns {Puzzle} */
function ocean() {
  const roll = dice();
  return { kind: "battleship", rules: "auto", cells: tabulate(100, 100, () => "****o#"[roll(6)]) };
}

/**
 * Random digits between random blocks, with the sums that they happen to have.
 * @returns {Puzzle}
 */
function giant() {
  const roll = dice();
  const fill = tabulate(100, 100, (row, col) =>
    row * col === 0 || roll(5) === 0 ? "" : `${1 + roll(9)}`,
  );
  /** @type {(row: number, col: number, down: number, right: number) => number | string} */
  const sum = (row, col, down, right) => {
    const at = (/** @type {number} */ step) => fill[row + step * down]?.[col + step * right];
    let total = 0;
    for (let step = 1; at(step); step++) total += Number(at(step));
    return total || "";
  };
  const clue = (/** @type {number} */ row, /** @type {number} */ col) =>
    `${sum(row, col, 1, 0)}\\${sum(row, col, 0, 1)}`;
  const cells = tabulate(100, 100, (row, col) =>
    fill[row][col] ? "." : clue(row, col).replace(/^\\$/, "#"),
  );
  return { kind: "kakuro", rules: "repeats", cells };
}

/** @type {Record<Kind, Record<string, () => Puzzle>>} */
export const EXAMPLES = {
  battleship: {
    Archipelago: () => fromRows("battleship", ARCHIPELAGO),
    "Fixed ships": () =>
      fromRows("battleship", ["S**#***", "*o**o#*", "**#*S**", "#***#o*", "**o***#"]),
    "One best placement": () =>
      fromRows("battleship", [
        "*#***#**",
        "****#***",
        "*o*#****",
        "******#*",
        "#o#*#**#",
        "o*o**#**",
      ]),
    "Ocean, 100 × 100": ocean,
    "Open sea": () => resized(fromRows("battleship", []), 8, 8),
  },
  kakuro: {
    Newspaper: () => fromRows("kakuro", NEWSPAPER),
    "Several solutions": () =>
      fromRows("kakuro", ["# 12\\ 17\\ 16\\", "\\11 . . .", "\\15 . 5 .", "\\19 . . ."]),
    "Needs repeats": () => fromRows("kakuro", ["# 3\\ 18\\ 9\\", "\\14 . . .", "\\16 . . ."]),
    "A misprint": () =>
      fromRows("kakuro", NEWSPAPER.with(1, NEWSPAPER[1].replace("\\7", "\\4")), "classic"),
    "Giant, 100 × 100": giant,
    "Empty grid": () => resized(fromRows("kakuro", []), 6, 6),
  },
};
