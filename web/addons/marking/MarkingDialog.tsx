import { useLayoutEffect } from "preact/hooks";
import { activityIn } from "../../guide/activity";
import { language } from "../../state/asked";
import { edition, t } from "../../state/link";
import { call } from "../../state/session";
import { Dialog } from "../../ui/Dialog";
import { download } from "../../ui/download";
import { FileButton } from "../../ui/FileButton";
import {
  addFiles,
  assignment,
  clearFiles,
  filesDropped,
  inTurn,
  markAgainst,
  markAll,
  refusal,
  sheet,
  working,
} from "./marking";
import { SheetView } from "./SheetView";

/** Anywhere on the page, since a file that missed would replace it. */
function acceptDrops(): () => void {
  const listening = new AbortController();
  addEventListener("dragover", (event) => event.preventDefault(), listening);
  addEventListener(
    "drop",
    (event) => {
      event.preventDefault();
      const found = [...(event.dataTransfer?.items ?? [])].map(filesDropped);
      inTurn(async () => addFiles((await Promise.all(found)).flat()));
    },
    listening,
  );
  return () => listening.abort();
}

const takeKey = async (file: File) => markAgainst({ activity: await activityIn(file) });

async function saveCsv(): Promise<void> {
  download("marks.csv", "text/csv", await call("marks_csv", { language: language.value }));
}

/** Until the lecturer chooses, the ticks show what the files were found to name. */
function ExerciseTicks() {
  const all = edition.value.controls.exercise.options ?? [];
  const found = sheet.value?.exercises.map(({ name }) => name) ?? [];
  const ticked = assignment.value.exercises?.split(/[\s,]+/) ?? found;
  function toggle(name: string): void {
    const next = ticked.includes(name) ? ticked.filter((each) => each !== name) : [...ticked, name];
    assignment.value = next.length ? { exercises: next.join() } : {};
    inTurn(markAll);
  }
  return (
    <fieldset class="set" aria-label={t("exercises.list")}>
      {all.map(([name, title]) => (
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
    </fieldset>
  );
}

function Against() {
  const { activity, exercises } = assignment.value;
  const basis = activity ? "own" : exercises ? "ticked" : "files";
  return (
    <details>
      <summary>{t(`marking.against_${basis}`)}</summary>
      {!activity && <ExerciseTicks />}
      <div class="buttons">
        <FileButton
          data-picker="key"
          accept=".md,.txt"
          onFiles={([file]) => inTurn(() => takeKey(file))}
        >
          {t("marking.key")}
        </FileButton>
        {basis !== "files" && (
          <button type="button" data-by-files onClick={() => inTurn(() => markAgainst({}))}>
            {t("marking.by_files")}
          </button>
        )}
      </div>
    </details>
  );
}

export function MarkingDialog({ onClose }: { onClose(): void }) {
  useLayoutEffect(acceptDrops, []);
  const now = working.value;
  const add = (files: File[]) => inTurn(() => addFiles(files));
  return (
    <Dialog title={t("marking.title")} onClose={onClose}>
      <div class="marking">
        <div class="tray">
          <p>{t("marking.drop")}</p>
          <div class="buttons">
            <FileButton data-picker="class" multiple onFiles={add}>
              {t("marking.choose")}
            </FileButton>
            <FileButton data-picker="folder" webkitdirectory onFiles={add}>
              {t("marking.choose_folder")}
            </FileButton>
            {sheet.value && (
              <button type="button" class="strong" data-csv onClick={() => inTurn(saveCsv)}>
                {t("marking.csv")}
              </button>
            )}
            {(sheet.value || refusal.value) && (
              <button type="button" class="quiet" data-clear onClick={() => inTurn(clearFiles)}>
                {t("marking.clear")}
              </button>
            )}
          </div>
        </div>
        <Against />
        {refusal.value && (
          <p class="alert" role="alert">
            {refusal.value}
          </p>
        )}
        {now && (
          <label class="field" data-working>
            {t(`marking.${now.stage}`, now)}
            <progress value={now.done} max={now.total} />
          </label>
        )}
        {sheet.value && <SheetView sheet={sheet.value} />}
      </div>
    </Dialog>
  );
}
