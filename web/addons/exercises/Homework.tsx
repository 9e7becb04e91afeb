/** The lecturer's dialog: tick exercises, and download a SCORM package or question banks. */
import { signal, useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { copyOfPage } from "../../runtime/copy";
import type { ProblemSet } from "../../runtime/ddcore";
import { jumps, language, presenting } from "../../state/asked";
import { open, set, t } from "../../state/link";
import { busyUntil, call } from "../../state/session";
import { shownView } from "../../state/shown";
import { Dialog } from "../../ui/Dialog";
import { download } from "../../ui/download";
import { explain } from "../../ui/explain";
import { Icon } from "../../ui/Icon";
import { isSharing } from "../share/ShareButton";
import { choices, keepChoices, newSeries } from "./choices";
import { isForLecturers } from "./gradebook";
import { chosenFrom, LAB, selection } from "./state";
import { byChapter } from "./Workbook";

function Field({ name }: { name: "title" | "variants" | "series" | "roster" }) {
  const Box = name === "roster" ? "textarea" : "input";
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: Box is the control
    <label class="field">
      {t(name === "roster" ? "exercises.roster_help" : `exercises.${name}`)}
      <Box
        type={name === "roster" ? undefined : "text"}
        name={name}
        autocomplete="off"
        value={choices.value[name]}
        onInput={(event: Event) => {
          keepChoices({ [name]: (event.currentTarget as HTMLInputElement).value });
        }}
      />
    </label>
  );
}

function Setter({ problemSet, onClose }: { problemSet: ProblemSet; onClose(): void }) {
  const names = problemSet.problems.map(({ name }) => name);
  const ticked = choices.value.exercises?.split(",") ?? names;
  const setTicked = (chosen: string[]) => keepChoices({ exercises: chosen.filter(Boolean).join() });
  const [hadRoster] = useState(Boolean(choices.value.roster));
  const message = useSignal("");
  const isMaking = useSignal(false);
  const exercises = names.filter((name) => ticked.includes(name)).join();
  const toggle = (name: string) =>
    setTicked(ticked.includes(name) ? ticked.filter((each) => each !== name) : [...ticked, name]);

  async function deliver(file: string, make: () => Promise<BlobPart>) {
    if (isMaking.value) return;
    const name = `descent-lab-${file}`;
    isMaking.value = true;
    message.value = t("exercises.making");
    try {
      download(name, "application/zip", await busyUntil(make()));
      message.value = t("exercises.made", { name });
    } catch (error) {
      message.value = explain(error);
    }
    isMaking.value = false;
  }
  const makePackage = async () => {
    const page = new TextEncoder().encode(await copyOfPage());
    const options = { exercises, language: language.value, title: choices.value.title };
    return call("scorm_package", { ...options, payload: page });
  };
  const makeQuiz = () =>
    call("quiz_files", { quiz: { ...choices.value, exercises, language: language.value } });
  const share = () => {
    set({ exercises, exercise: null }, { newStep: true });
    onClose();
    isSharing.value = true;
  };

  return (
    <Dialog title={t("exercises.set")} onClose={onClose}>
      <div class="homework">
        <fieldset>
          <legend>{t("exercises.tick")}</legend>
          {byChapter(problemSet.problems).map(({ title, members }) => (
            <div key={title}>
              <small>{title}</small>
              {members.map(({ name, title }) => (
                <label class="option" key={name}>
                  <input
                    type="checkbox"
                    value={name}
                    checked={ticked.includes(name)}
                    onChange={() => toggle(name)}
                  />
                  {title}
                </label>
              ))}
            </div>
          ))}
          <div class="buttons">
            <button type="button" onClick={() => setTicked(names)}>
              {t("exercises.tick_all")}
            </button>
            <button type="button" data-action="none" onClick={() => setTicked([])}>
              {t("exercises.tick_none")}
            </button>
          </div>
        </fieldset>
        <fieldset disabled={!exercises}>
          <h3>{t("exercises.by_link")}</h3>
          <p>{t("exercises.by_link_help")}</p>
          <div class="buttons">
            <button type="button" class="strong" data-action="link" onClick={share}>
              {t("exercises.link")}
            </button>
          </div>
          <hr />
          <Field name="title" />
          <h3>{t("exercises.practice")}</h3>
          <p>{t("exercises.practice_help")}</p>
          <div class="buttons">
            <button
              type="button"
              class="strong"
              data-file="scorm.zip"
              onClick={() => deliver("scorm.zip", makePackage)}
            >
              {t("exercises.scorm")}
            </button>
          </div>
          <h3>{t("exercises.marks")}</h3>
          <p>{t("exercises.marks_help")}</p>
          <div class="fields">
            <Field name="variants" />
            <Field name="series" />
            <button
              type="button"
              data-action="series"
              onClick={() => keepChoices({ series: newSeries() })}
            >
              {t("exercises.new_series")}
            </button>
          </div>
          <p>{t("exercises.series_help")}</p>
          <details open={hadRoster}>
            <summary>{t("exercises.roster")}</summary>
            <Field name="roster" />
          </details>
          <div class="buttons">
            <button
              type="button"
              class="strong"
              data-file="quiz.zip"
              onClick={() => deliver("quiz.zip", makeQuiz)}
            >
              {t("exercises.quiz")}
            </button>
          </div>
          <p>{t("exercises.quiz_help")}</p>
          <output>{exercises ? message.value : t("exercises.none_ticked")}</output>
        </fieldset>
      </div>
    </Dialog>
  );
}

const isSetting = signal(false);
jumps.subscribe(() => (isSetting.value = false));

const SetButton = ({ onClick }: { onClick(): void }) => (
  <button type="button" data-action="homework" onClick={onClick}>
    <Icon path="M7 4H4.5v13h11V4H13M7 3h6v2.5H7zM7 11l2 2 4-4" />
    {t("exercises.set")}
  </button>
);

/** It stores the choices even if none changes, since a new series is random. */
function beginSetting(changes: { exercises?: string } = {}): void {
  keepChoices(changes);
  isSetting.value = true;
}

/** For the start page. The dialog opens over the exercises, which it lists. */
export function ToHomework() {
  const go = () => {
    open(`lab=${LAB}`);
    beginSetting();
  };
  return <SetButton onClick={go} />;
}

export function Homework() {
  if (shownView.value?.lab !== LAB || presenting.value || !isForLecturers.value) return null;
  const problemSet = shownView.value.extra as ProblemSet;
  const begin = () => {
    const inLink = chosenFrom(problemSet).map(({ name }) => name);
    beginSetting(selection.value ? { exercises: inLink.join() } : {});
  };
  return (
    <>
      <SetButton onClick={begin} />
      {isSetting.value && (
        <Setter problemSet={problemSet} onClose={() => (isSetting.value = false)} />
      )}
    </>
  );
}
