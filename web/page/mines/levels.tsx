import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { LevelChoices, LevelView } from "../../generated/cores";
import { Choices } from "../shell/choices";
import { bringIntoView, Dialog } from "../shell/dialog";
import { reason } from "../shell/notices";
import { Art } from "./art";

type Level = Pick<LevelView, "width" | "height" | "mines">;

interface LevelsProps {
  choices: LevelChoices;
  /** Throws if the level cannot be dealt. */
  onStart: (level: Level, logic: string) => void;
  onClose: () => void;
}

/** Whatever was typed, as a number that the cores can judge. */
const whole = (typed: string): number => {
  if (!Number.isInteger(Number(typed))) throw new Error(`Only whole numbers will do, not ${typed}.`);
  return Math.min(Math.max(Number(typed), 0), 2 ** 31);
};

export function Levels({ choices, onStart, onClose }: LevelsProps): JSX.Element {
  const [options] = useState([...choices.levels, choices.custom]);
  const [chosen, setChosen] = useState(options.find(({ name }) => name === choices.chosen));
  const [logic, setLogic] = useState(choices.logic);
  const [problem, setProblem] = useState<string>();
  const { width, height, mines } = choices.custom;
  const [typed, setTyped] = useState({ width: `${width}`, height: `${height}`, mines: `${mines}` });
  const named = chosen === options.at(-1) ? undefined : chosen;

  const start = (event: Event): void => {
    event.preventDefault();
    try {
      onStart(named ?? { width: whole(typed.width), height: whole(typed.height), mines: whole(typed.mines) }, logic);
    } catch (error) {
      setProblem(reason(error));
    }
  };

  return (
    <Dialog title="Levels and records" onClose={onClose}>
      <form class="levels" noValidate onSubmit={start} onInput={() => setProblem(undefined)}>
        <Choices legend="Level" options={options} chosen={chosen} onChoose={setChosen}>
          {(level) => (
            <>
              {level.name}{" "}
              <small>
                {`${level.width}×${level.height}, ${level.mines} `}
                <Art name="mine" />
                <span class="unseen">mines</span>
              </small>{" "}
              <small class={level.best ? "best" : undefined}>{level.best ? `Best ${level.best}` : "No record"}</small>
            </>
          )}
        </Choices>
        {!named && (
          <div class="custom">
            {(["width", "height", "mines"] as const).map((part) => (
              <label key={part} class="field">
                <span class="label">{part}</span>
                <input
                  type="number"
                  inputMode="numeric"
                  value={typed[part]}
                  onInput={(event) => setTyped({ ...typed, [part]: event.currentTarget.value })}
                />
              </label>
            ))}
          </div>
        )}
        <div class="logic">
          <Choices
            legend="Logic"
            options={named?.logic ? [named.logic] : choices.logics.map(([name]) => name)}
            chosen={named?.logic ?? logic}
            onChoose={setLogic}
          >
            {(name) => name}
          </Choices>
          <p class="faint">{choices.logics.find(([name]) => name === (named?.logic ?? logic))?.[1]}.</p>
        </div>
        {problem && (
          <p class="problem" role="alert" ref={bringIntoView}>
            {problem}
          </p>
        )}
        <div class="row sheet-foot">
          <button class="primary">Start</button>
        </div>
      </form>
    </Dialog>
  );
}
