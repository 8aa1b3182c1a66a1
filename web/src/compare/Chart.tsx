import type { JSX } from "preact";
import type { SearchReport } from "tilebase-puzzle";
import { Button } from "../controls/Button";
import { ALGORITHM_TITLES, type Search, guideOf, titleOf } from "../state/searches";
import { count } from "../words";
import { choose, chosen, nodeLimit, outcomeOf, remove, searches } from "./race";

export type Measure = "expanded" | "generated" | "maxFrontier";

export const MEASURES: [Measure, string][] = [
  ["expanded", "Expanded"],
  ["generated", "Generated"],
  ["maxFrontier", "Frontier"],
];

const HEADINGS: Record<Measure, string> = {
  expanded: "Nodes expanded",
  generated: "Nodes generated",
  maxFrontier: "Largest frontier",
};

const TICKS = ["1", "10", "100", "1k", "10k", "100k", "1M", "10M"];

function Length({ report: { length, optimal } }: { report: SearchReport }): JSX.Element {
  if (length === null) return <span class="tag">at limit</span>;
  return (
    <>
      {count(length)}{" "}
      {optimal !== null && <span class={optimal ? "tag good" : "tag bad"}>{optimal ? "optimal" : "longer"}</span>}
    </>
  );
}

function showTree(search: Search): void {
  choose(search);
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  document.getElementById("tree")?.scrollIntoView({ block: "nearest", behavior: calm ? "auto" : "smooth" });
}

/** The focus goes to the row that takes this one's place, or to the form below if there is none. */
function removeRow(search: Search): void {
  const place = searches.value.indexOf(search);
  const buttons = document.querySelectorAll<HTMLElement>(".chart .remove button");
  (buttons[place + 1] ?? buttons[place - 1] ?? document.querySelector<HTMLElement>("#panel form select"))?.focus();
  remove((other) => other === search);
}

function Row({ search, measure, decades }: { search: Search; measure: Measure; decades: number }): JSX.Element {
  const outcome = outcomeOf(search);
  const report = outcome && "report" in outcome ? outcome.report : null;
  const share = report ? Math.log10(Math.max(report[measure], 1)) / decades : 0;
  const stopped = report?.length === null;
  return (
    <tr class={search === chosen.value ? "chosen" : undefined}>
      <th scope="row">
        <button
          type="button"
          title="Show its tree"
          aria-pressed={search === chosen.value}
          onClick={() => showTree(search)}
        >
          {ALGORITHM_TITLES[search.algorithm]} <span>{guideOf(search)}</span>
        </button>
      </th>
      <td class="work">
        {outcome && "fault" in outcome ? (
          <span class="note">{outcome.fault}</span>
        ) : (
          <div class="track">
            <span
              class={`bar ${search.heuristic ? "informed" : ""} ${stopped ? "stopped" : ""}`}
              style={{ "--share": share }}
            />
            {report && <span class="figure">{`${count(report[measure])}${stopped ? "+" : ""}`}</span>}
          </div>
        )}
      </td>
      <td class="length">{report && <Length report={report} />}</td>
      <td class="remove">
        <Button bare look="quiet" icon="close" label={`Remove ${titleOf(search)}`} onClick={() => removeRow(search)} />
      </td>
    </tr>
  );
}

/** A table with a bar in each row. The counts differ by thousands of times, so the scale is logarithmic. */
export function Chart({ measure }: { measure: Measure }): JSX.Element {
  const decades = Math.round(Math.log10(nodeLimit.value));
  return (
    <table class="chart" style={{ "--decades": decades }}>
      <thead>
        <tr>
          <th scope="col">Search</th>
          <th scope="col">
            <span class="unseen">{HEADINGS[measure]}</span>
            <div class="axis" aria-hidden="true">
              {TICKS.slice(0, decades + 1).map((tick) => (
                <span key={tick}>
                  <i>{tick}</i>
                </span>
              ))}
            </div>
          </th>
          <th scope="col" class="length">
            Moves
          </th>
          <th scope="col" class="remove">
            <span class="unseen">Remove</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {searches.value.map((search) => (
          <Row key={titleOf(search)} search={search} measure={measure} decades={decades} />
        ))}
      </tbody>
    </table>
  );
}
