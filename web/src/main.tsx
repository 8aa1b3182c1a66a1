import { render } from "preact";
import { Page } from "./Page";
import { followAddress } from "./state/address";
import { startAnalysis } from "./state/analysis";
import { start } from "./state/game";
import { cancelScramble } from "./state/scramble";
import { draft, theme } from "./state/settings";
import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/page.css";
import "./styles/board.css";
import "./styles/explore.css";
import "./styles/setup.css";
import "./styles/compare.css";

theme.subscribe((name) => (document.documentElement.dataset.theme = name));
followAddress();
startAnalysis();

// What was under way for one puzzle must not land on the next.
start.subscribe(() => {
  cancelScramble();
  draft.value = null;
});

const root = document.getElementById("page");
if (root) {
  root.replaceChildren();
  render(<Page />, root);
}
