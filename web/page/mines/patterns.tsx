// How each pattern has gone in the latest games, and the way to practice.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Patterns as Figures } from "../../generated/cores";
import { minesHistory } from "../shell/export";
import { reason } from "../shell/notices";

/** `onPractise` rejects if no puzzle is waiting. */
export function Patterns({ onPractise }: { onPractise: () => Promise<void> }): JSX.Element {
  const [figures, setFigures] = useState<Figures>();
  const [problem, setProblem] = useState<string>();
  const attempt = (work: Promise<void>): void => void work.catch((error: unknown) => setProblem(reason(error)));
  useLayoutEffect(() => attempt(minesHistory().patterns().then(setFigures)), []);
  return (
    <>
      <p>{figures?.advice ?? (problem ? "" : "Going through your latest games…")}</p>
      {figures && figures.lines.length > 0 && (
        <table class="results">
          <thead class="faint">
            <tr>
              {["Pattern", "Came up", "Missed", "Time"].map((name) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {figures.lines.map(({ name, met, missed, time, isWeakest }) => (
              <tr key={name}>
                <td class={isWeakest ? "lost" : undefined}>{name}</td>
                <td>{met}</td>
                <td>{missed}</td>
                <td>{time}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p class="faint">Practice brings back the positions where you lost, guessed or stalled.</p>
      <button class="primary" onClick={() => attempt(onPractise())}>
        Practise
      </button>
      {problem && (
        <p class="news problem" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}
