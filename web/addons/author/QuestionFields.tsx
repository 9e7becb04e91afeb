/** The part of a step's form that depends on its kind of question. */
import { useRef } from "preact/hooks";
import type { View } from "../../runtime/ddcore";
import { edition, lab, t } from "../../state/link";
import { fill, form, type Options, Pick, TextField } from "./fields";

const KINDS = ["choice", "number", "sketch", "task", "words"];
const MOST_OPTIONS = 6;

export const readoutsOf = (view: View): Options => view.readouts.map((r) => [r.name, r.label]);
export const chartsOf = (view: View): Options => view.panels.map((p) => [p.name, p.title]);

/** Those of the lab's settings that have a control and are in use. */
export function settingsOf(view: View, kinds = ["number", "seed", "choice", "toggle"]): Options {
  return lab.value.settings
    .map((name) => edition.value.controls[name])
    .filter(({ name, kind }) => kinds.includes(kind) && !view.unused.includes(name))
    .map(({ name, label }) => [name, label]);
}

function curvesOf(view: View, chart: string): Options {
  const figure = view.panels.find(({ name }) => name === chart);
  const marks = figure?.kind === "Figure" ? figure.marks : [];
  return marks.flatMap(
    (mark): Options =>
      mark.kind === "Line" && mark.label ? [[`${mark.colour}.${mark.dash}`, mark.label]] : [],
  );
}

function Alternatives() {
  const { options, replies, right } = form.value;
  const box = (list: "options" | "replies", index: number) => (
    <input
      type="text"
      name={list}
      aria-label={t(`step.${list}`, { number: index + 1 })}
      placeholder={t(`step.${list}`, { number: index + 1 })}
      value={form.value[list][index]}
      onInput={(event) => fill({ [list]: form.value[list].with(index, event.currentTarget.value) })}
    />
  );
  return (
    <fieldset class="alternatives">
      <legend>{t("step.right")}</legend>
      {options.map((_, index) => (
        <div key={index}>
          <input
            type="radio"
            name="right"
            aria-label={t("step.is_right", { number: index + 1 })}
            checked={right === index}
            onChange={() => fill({ right: index })}
          />
          {box("options", index)}
          {box("replies", index)}
        </div>
      ))}
      <div>
        <label class="tick">
          <input
            type="radio"
            name="right"
            checked={right === -1}
            onChange={() => fill({ right: -1 })}
          />
          {t("step.poll")}
        </label>
        <button
          type="button"
          class="quiet"
          disabled={options.length >= MOST_OPTIONS}
          onClick={() => fill({ options: [...options, ""], replies: [...replies, ""] })}
        >
          {t("step.more_options")}
        </button>
      </div>
    </fieldset>
  );
}

export function QuestionFields({ view }: { view: View }) {
  const { question, charts, cut, controls, readout, changed } = form.value;
  const kinds = KINDS.map((kind): Options[0] => [kind, t(`step.kind.${kind}`)]);
  const figures = chartsOf(view).filter(
    ([name], index) => charts.includes(name) && view.panels[index].kind === "Figure",
  );
  const isShare = view.readouts.find(({ name }) => name === readout)?.shown.endsWith("%");
  const values = edition.value.controls[changed]?.options;
  const isTask = question === "task";
  // A task cannot be solved without the control that solves it, which comes and goes with it.
  const added = useRef("");
  const change = (name: string) => {
    const ticked = controls.filter((each) => each !== added.current);
    added.current = isTask && !ticked.includes(name) ? name : "";
    fill({ changed: name, controls: added.current ? [...ticked, name] : ticked });
  };
  return (
    <>
      <Pick name="question" options={kinds} />
      {question && <TextField name="prompt" />}
      {question === "choice" && <Alternatives />}
      {question === "number" && (
        <div class="pair">
          <Pick name="readout" label="asked" options={readoutsOf(view)} />
          <TextField name="tolerance" />
          <Pick name="varied" options={settingsOf(view, ["seed"])} />
        </div>
      )}
      {isTask && (
        <div class="pair">
          <Pick name="readout" label="measured" options={readoutsOf(view)} />
          <Pick
            name="comparison"
            none={false}
            options={[
              ["<", t("step.below")],
              [">", t("step.above")],
            ]}
          />
          <TextField name="goal" label={isShare ? "goal_share" : "goal"} />
        </div>
      )}
      {question && (
        <>
          <div class="pair">
            <Pick name="cut" options={figures} />
            {cut && <TextField name="upto" />}
            {question === "sketch" && <Pick name="curve" options={curvesOf(view, cut)} />}
          </div>
          <div class="pair">
            <Pick
              name="changed"
              label={isTask ? "solution" : "changed"}
              options={settingsOf(view)}
              onPick={change}
            />
            {values ? (
              <Pick name="value" options={values} />
            ) : (
              changed && <TextField name="value" />
            )}
          </div>
          <TextField name="afterwards" rows={2} />
        </>
      )}
    </>
  );
}
