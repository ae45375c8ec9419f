// A tour of the playground's views. Each step starts where the one before has ended.

const TINY = "# 4/ 6/\n/3 . .\n/7 . .";

export const VIEWS = {
  async "Battleship with its proof"(user) {
    await user.page.getByLabel("Show the proof").check();
    await user.page.getByLabel("Mark what is forced").check();
    await user.clicks("Show another answer");
  },
  async pending(user) {
    user.network.treat("hold");
    await user.clicksCell(0, 0);
    await user.page.waitForSelector("#verdict h2", { state: "hidden" });
  },
  async "no server"(user) {
    user.network.treat("refuse");
    await user.reads(/No answer/);
    user.network.treat("pass");
  },
  async "a file of puzzles"(user) {
    await user.clicks("Paste", "Battleship");
    await user.page.fill("textarea", "2\n2 4\n*oo*\no#*#\n1 3\n*#*");
    await user.clicks("Solve");
    await user.reads(/Which of/, "dialog");
  },
  async "a solved Kakuro"(user) {
    await user.clicks("Cancel", "Kakuro");
    await user.reads(/Easy|Medium|Hard|Expert/, ".title");
  },
  async "a game with a mistake"(user) {
    await user.clicks("Play");
    await user.types("4");
    await user.presses("ArrowRight", "5", "ArrowDown", "p", "7", "9", "p", "c");
    await user.reads(/wrong/);
  },
  async "a hint"(user) {
    await user.presses("ArrowUp", "3", "h");
    await user.reads(/Look at/);
  },
  async "the Open dialog"(user) {
    await user.clicks("Open");
  },
  async "the New puzzle dialog"(user) {
    await user.clicks("Close", "New puzzle");
  },
  async "the Share dialog"(user) {
    await user.clicks("Close", "Share");
  },
  async "the Print dialog"(user) {
    await user.clicks("Close", "Print");
  },
  async repairs(user) {
    await user.clicks("Close");
    await user.opensExample("A misprint");
    await user.reads(/would repair/);
  },
  async "the question of repeats"(user) {
    await user.opensExample("Newspaper");
    await user.clicksCell(0, 1);
    await user.types("2");
    await user.clicksCell(1, 0);
    await user.types("3");
    await user.reads(/May digits repeat/);
  },
  async "a conflict"(user) {
    await user.clicks("No, find the mistake");
    await user.reads(/No solution/);
  },
  async "an unfinished Kakuro"(user) {
    await user.clicks("New puzzle", "Small", "Empty grid");
    await user.presses("ArrowUp", "2", "1");
    await user.reads(/Not finished/);
  },
  async "a game that is won"(user) {
    await user.pastes(TINY);
    await user.clicks("Play this puzzle");
    await user.presses("1", "ArrowRight", "2", "ArrowDown", "4", "ArrowLeft", "3");
    await user.reads(/You solved it/);
  },
  async "a damaged link"(user) {
    await user.page.goto(`${user.base}#v=2&grid=www`);
    await user.reads(/damaged/, "main");
  },
};
