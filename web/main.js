// Starts the playground. An event changes the state, and all else follows from the state: the
// page, what the browser keeps, the address, and what the server is asked.

import { pressKey } from "./input/keys.js";
import { showPage } from "./page.js";
import { followAddress, writeAddress } from "./state/address.js";
import { pasteAnywhere } from "./state/pasting.js";
import { askAgain, askOpenQuestions } from "./state/questions.js";
import { followOtherTab, keepPasteText, keepSheet, restorePasteText } from "./state/shelf.js";
import { follow } from "./state/store.js";
import { cancelOrphanedTask } from "./state/tasks.js";
import { showPaper } from "./view/paper.js";

restorePasteText();
followAddress();
follow([showPage, keepSheet, writeAddress, askOpenQuestions, cancelOrphanedTask]);

addEventListener("keydown", pressKey);
document.addEventListener("paste", pasteAnywhere);
addEventListener("popstate", followAddress);
addEventListener("storage", followOtherTab);
addEventListener("visibilitychange", keepPasteText);
addEventListener("online", askAgain);
addEventListener("beforeprint", showPaper);
// A page that the browser had frozen has missed what was kept meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
