import type { JSX } from "preact";
import { finished, hinting, solvable } from "../state/game";
import { played } from "../state/review";
import { Moves } from "./Moves";
import { Review } from "./Review";
import { Solution } from "./Solution";
import { Unsolvable } from "./Unsolvable";

export function Explore(): JSX.Element {
  if (!solvable.value) return <Unsolvable />;
  const reviewed = played.value.length > 0 && (hinting.value || finished.value);
  return (
    <>
      <Moves />
      {hinting.value && <Solution />}
      {reviewed && <Review />}
    </>
  );
}
