/** "Add as a step": the lab as it is set up now, with words, a question, and what shows. */
import { batch, signal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { StepForm, View } from "../../runtime/ddcore";
import { Refusal } from "../../runtime/python";
import { language } from "../../state/asked";
import { writeFragment } from "../../state/fragment";
import { t } from "../../state/link";
import { busyUntil, call } from "../../state/session";
import { Confirm } from "../../ui/Confirm";
import { Dialog } from "../../ui/Dialog";
import { explain } from "../../ui/explain";
import { labState } from "../share/address";
import { checkStep, isEditing, LINE } from "./checking";
import { changeDraft, joined, kept, markdown } from "./drafts";
import { fill, forgetForm, form, type Options, QUOTE, replaced, TextField } from "./fields";
import { chartsOf, QuestionFields, readoutsOf, settingsOf } from "./QuestionFields";

export const isFillingIn = signal(false);
// Back changes the lab behind the form, which would then be saved as the step's state.
addEventListener("popstate", () => (isFillingIn.value = false));

/** Without whatever was ticked for another lab or tab. */
function filledIn(view: View): StepForm {
  const within = (names: string[], known: Options) =>
    known.map(([name]) => name).filter((name) => names.includes(name));
  const now = form.value;
  const state = [...labState()].map(([name, typed]): [string, string] => [
    name,
    view.values[name] ?? typed,
  ]);
  return {
    ...now,
    state: writeFragment(state),
    controls: within(now.controls, settingsOf(view)),
    charts: within(now.charts, chartsOf(view)),
    later_charts: within(now.later_charts, chartsOf(view)),
    readouts: within(now.readouts, readoutsOf(view)),
    later_readouts: within(now.later_readouts, readoutsOf(view)),
  };
}

/** The step goes into the draft only once it has run. */
async function save(view: View): Promise<void> {
  const read = (markdown: string) => call("read_draft", { markdown, language: language.value });
  const asked = { form: filledIn(view), earlier: replaced.value };
  const [{ head, sections }, written] = await Promise.all([
    read(markdown.value ?? ""),
    call("write_step", asked),
  ]);
  const before = sections.map((each) => each.markdown);
  const at = before.indexOf(asked.earlier);
  const next = joined(head, at < 0 ? [...before, written] : before.with(at, written));
  const draft = await read(next);
  if (draft.problem) throw new Refusal(draft.problem);
  await checkStep(draft, draft.steps.indexOf(written));
  const { [asked.earlier]: _, ...others } = kept.value?.forms ?? {};
  batch(() => {
    changeDraft({ markdown: next, forms: { ...others, [written]: asked.form } });
    forgetForm();
    isFillingIn.value = false;
    isEditing.value = true;
  });
}

function Shown({ list, options }: { list: "controls" | "charts" | "readouts"; options: Options }) {
  const now = form.value;
  const later = list === "controls" || !now.question ? null : (`later_${list}` as const);
  const without = (names: string[], name: string) => names.filter((each) => each !== name);
  function put(name: string, when: "never" | "now" | "later"): void {
    const sorted = (names: string[], is: string) =>
      when === is ? [...without(names, name), name] : without(names, name);
    fill({
      [list]: sorted(now[list], "now"),
      ...(later && { [later]: sorted(now[later], "later") }),
    });
  }
  return (
    <fieldset data-shown={list}>
      <legend>{t(`step.${list}`)}</legend>
      {options.map(([name, label]) => {
        const isLater = Boolean(later && now[later].includes(name));
        const isShown = isLater || now[list].includes(name);
        return (
          <div key={name}>
            <label class="tick">
              <input
                type="checkbox"
                value={name}
                checked={isShown}
                onChange={() => put(name, isShown ? "never" : "now")}
              />
              {label}
            </label>
            {later && isShown && (
              <label class="tick later">
                <input
                  type="checkbox"
                  checked={isLater}
                  onChange={() => put(name, isLater ? "now" : "later")}
                />
                {t("step.later")}
              </label>
            )}
          </div>
        );
      })}
    </fieldset>
  );
}

export function StepDialog({ view }: { view: View }) {
  const [refusal, setRefusal] = useState("");
  const [isSaving, setSaving] = useState(false);
  const action = t(replaced.value ? "step.update" : "step.add");
  function submit(): void {
    setSaving(true);
    const saving = save(view).catch((error) => setRefusal(explain(error).replace(LINE, "")));
    busyUntil(saving.finally(() => setSaving(false)));
  }
  function discard(): void {
    forgetForm();
    isFillingIn.value = false;
  }
  return (
    <Dialog title={action} onClose={() => (isFillingIn.value = false)}>
      <div class="step-form">
        <div>
          <TextField name="title" />
          <TextField name="words" rows={3} />
          <small>{t("step.words_help", QUOTE)}</small>
          <QuestionFields view={view} />
        </div>
        <div class="shown">
          <Shown list="charts" options={chartsOf(view)} />
          <Shown list="readouts" options={readoutsOf(view)} />
          <Shown list="controls" options={settingsOf(view)} />
        </div>
        <footer>
          {refusal && (
            <p class="alert" role="alert">
              {refusal}
            </p>
          )}
          <div class="buttons">
            <button
              type="button"
              class="strong"
              data-save-step
              disabled={isSaving}
              onClick={submit}
            >
              {action}
            </button>
            <Confirm
              name="discard"
              kind="quiet"
              label={t("step.discard")}
              warning={t("step.discard_warning")}
              confirm={t("step.discard")}
              onConfirm={discard}
            />
            <small>{t("step.state_help")}</small>
          </div>
        </footer>
      </div>
    </Dialog>
  );
}
