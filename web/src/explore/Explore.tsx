import type { JSX } from "preact";
import { solvable, solved } from "../state/game";
import { played } from "../state/review";
import { hints } from "../state/settings";
import { Moves } from "./Moves";
import { Review } from "./Review";
import { Solution } from "./Solution";
import { Unsolvable } from "./Unsolvable";

export function Explore(): JSX.Element {
  if (!solvable.value) return <Unsolvable />;
  const reviewed = played.value.length > 0 && (hints.value || solved.value);
  return (
    <>
      <Moves />
      {hints.value && <Solution />}
      {reviewed && <Review />}
    </>
  );
}
