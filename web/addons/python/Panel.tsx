import { computed } from "@preact/signals";
import { lab, t } from "../../state/link";
import { call } from "../../state/session";
import { download } from "../../ui/download";
import { CROSS, Icon, IconButton } from "../../ui/Icon";
import { CodeBox } from "./CodeBox";
import { code, discardEdits, draft, isAtRisk, isBehind, isOpen, problem, upToDate } from "./drafts";
import { activity, loadAndRun, run, stop } from "./interpreter";
import { Output } from "./Output";
import { Packages } from "./Packages";

export const PANEL = "python";
const hasCode = computed(() => code.value !== undefined);
const isEdited = computed(() => draft.value !== undefined);

/** An action on the script, which waits for it if a slider has only just moved. */
const withScript = (action: (name: string, source: string) => unknown) => async () => {
  await upToDate;
  try {
    if (code.value !== undefined) await action(lab.value.name, code.value);
  } catch (error) {
    problem.value = (error as Error).message;
  }
};

const runScript = withScript(run);
const takeOffer = withScript((name, source) => {
  // The button that was pressed goes away with the offer.
  document.querySelector<HTMLElement>(".python-output")?.focus({ preventScroll: true });
  return loadAndRun(name, source);
});
const saveScript = withScript((name, source) =>
  download(`descent_lab_${name}.py`, "text/x-python", source),
);
const saveNotebook = withScript(async (name, source) => {
  const bytes = await call("notebook", { source });
  download(`descent_lab_${name}.ipynb`, "application/x-ipynb+json", bytes);
});

function close(): void {
  stop();
  isOpen.value = false;
  document.querySelector<HTMLElement>("[data-show-python]")?.focus();
}

function Toolbar() {
  const isIdle = activity.value === "idle";
  return (
    <div class="buttons">
      <button type="button" class="strong" data-run aria-disabled={!isIdle} onClick={runScript}>
        <Icon path="M6 4l10 6-10 6z" />
        {t("python.run")}
      </button>
      <button type="button" data-stop aria-disabled={isIdle} onClick={() => stop()}>
        <Icon path="M5 5h10v10H5z" />
        {t("python.stop")}
      </button>
      <button type="button" data-save="py" onClick={saveScript}>
        {t("python.save_script")}
      </button>
      <button type="button" data-save="ipynb" onClick={saveNotebook}>
        {t("python.save_notebook")}
      </button>
      <span role="status">{!isIdle && t(`python.${activity.value}`)}</span>
    </div>
  );
}

function Standing() {
  if (!isEdited.value) return <p class="python-standing">{t("python.following")}</p>;
  function startAgain(): void {
    discardEdits();
    document.querySelector<HTMLElement>(".python-code [contenteditable]")?.focus();
  }
  return (
    <p class="python-standing">
      {t(isBehind.value ? "python.behind" : "python.edited")}
      <button type="button" data-discard onClick={startAgain}>
        {t("python.discard")}
      </button>
      {isAtRisk.value && <b role="status">{t("python.unkept")}</b>}
    </p>
  );
}

export function Panel() {
  const { name, title } = lab.value;
  return (
    <section
      id={PANEL}
      class="python"
      tabIndex={-1}
      aria-labelledby="python-title"
      data-activity={activity.value}
    >
      <div class="python-head">
        <h2 id="python-title">{t("python.title", { lab: title })}</h2>
        <Toolbar />
        <IconButton path={CROSS} title={t("python.close")} onClick={close} />
      </div>
      {problem.value && (
        <p class="alert" role="status">
          {problem.value}
        </p>
      )}
      <Standing />
      <div class="python-desk">
        {hasCode.value ? (
          <CodeBox key={name} onRun={runScript} />
        ) : (
          <div class="python-code">
            <p class="python-empty">{t("page.starting")}</p>
          </div>
        )}
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it */}
        <section class="python-output" tabIndex={0} aria-label={t("python.output")}>
          <Output name={name} onLoad={takeOffer} />
        </section>
      </div>
      <p id="python-keys">{t("python.keys")}</p>
      <Packages />
    </section>
  );
}
