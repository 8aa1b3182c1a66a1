import { render } from "preact";
import { watchPointer } from "./controls/pointer";
import { Page } from "./Page";
import { followAddress } from "./state/address";
import { startAnalysis } from "./state/analysis";
import { puzzle } from "./state/game";
import { restorePicture } from "./state/picture";
import { cancelScramble } from "./state/scramble";
import { theme } from "./state/settings";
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
watchPointer();
void restorePicture();

// A scramble for one puzzle must not land on the next.
puzzle.subscribe(cancelScramble);

const root = document.getElementById("page");
if (root) {
  root.replaceChildren();
  render(<Page />, root);
}
