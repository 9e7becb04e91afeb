/** Where progress goes: the buttons that move it, and warnings when it goes nowhere. */
import { useState } from "preact/hooks";
import { isHandingIn } from "../../state/activity";
import { isHidden } from "../../state/asked";
import { type Journal, lent } from "../../state/journal";
import { set, t } from "../../state/link";
import { busyUntil, call } from "../../state/session";
import { Confirm } from "../../ui/Confirm";
import { download } from "../../ui/download";
import { explain } from "../../ui/explain";
import { FileButton } from "../../ui/FileButton";
import { isPackage, lms, lmsMarking } from "./gradebook";
import { journal, journalOf, problemSet, selection } from "./state";

// Enough of a file for ddcore to see that it is too large.
const MOST_BYTES = 200_000;

function save({ variant }: Journal, saved: string): void {
  const name = ["descent-lab-progress", variant].filter(Boolean).join("-");
  download(`${name}.json`, "application/json", saved);
}

/** Returns a line for each part in which one side had to give way. */
async function load(payload: Uint8Array<ArrayBuffer>): Promise<string[]> {
  const { variant, saved: loaded } = await call("read_progress_file", { payload });
  const target = journalOf(variant);
  const { saved, notes } = await call("load_progress", { saved: target.text(), loaded });
  target.become(saved);
  if (!lms.value && variant !== problemSet.value?.variant) set({ variant }, { newStep: true });
  return notes;
}

/** A blank attempt is either a new one, or one of which nothing reached the site. */
function EarlierAttempt({ journal }: { journal: Journal }) {
  const [failure, setFailure] = useState("");
  const isBlank = !journal.refused.value && !Object.keys(journal.progress.value.answers).length;
  const earlier = isBlank && !lms.value?.isFinished.value && lms.value?.copy?.earlier();
  if (!earlier) return null;
  const restore = () =>
    busyUntil(load(new TextEncoder().encode(earlier))).catch((error) => setFailure(explain(error)));
  return (
    <div class="offer" role="status" data-offer="attempt">
      <p>{failure || t("exercises.earlier_attempt")}</p>
      <button type="button" onClick={restore}>
        {t("exercises.restore")}
      </button>
    </div>
  );
}

/** The launch is the first chance to see whether a hand-in arrived. */
function LastHandIn() {
  const site = lms.value;
  if (!site || site.isFinished.value) return null;
  const { received, wasCompleted } = site;
  const { handed_in, score } = site.attempt.value;
  if (!handed_in || site.isFailing.value) return null;
  const hasArrived = received.handed_in && wasCompleted && received.score === score;
  return (
    <p class="offer" role="status" data-handed-in={hasArrived ? "received" : "sent"}>
      {t(hasArrived ? "exercises.hand_in_received" : "exercises.hand_in_sent", {
        score: score ?? "–",
      })}
    </p>
  );
}

export function Notices({ journal }: { journal: Journal }) {
  const site = lms.value;
  const refused = journal.refused.value;
  const isLost = journal.isBlocked.value || site?.isFailing.value;
  return (
    <>
      <EarlierAttempt journal={journal} />
      <LastHandIn />
      {refused && (
        <div class="alert notice" role="alert" data-notice="refused">
          <p>
            {refused.reason} {t("exercises.left_alone")}
          </p>
          <div class="buttons">
            <button type="button" onClick={() => save(journal, refused.stored)}>
              {t("exercises.download_unread")}
            </button>
            <Confirm
              name="replace"
              label={t("exercises.replace")}
              warning={t("exercises.restart_warning")}
              confirm={t("exercises.restart_confirm")}
              onConfirm={() => journal.replaceRefused()}
            />
          </div>
        </div>
      )}
      {isLost && (
        <div class="alert notice" role="status" data-notice="not-kept">
          <p>{t(site ? "exercises.lms_not_kept" : "exercises.not_kept")}</p>
          {site && (
            <button type="button" onClick={() => site.resend()}>
              {t("page.retry")}
            </button>
          )}
        </div>
      )}
      {(site ? !site.isForCredit : isPackage) && (
        <div class="alert notice" role="status" data-notice="not-reported">
          <p>{t(site ? "exercises.no_credit" : "exercises.no_lms")}</p>
        </div>
      )}
    </>
  );
}

export function HandIn() {
  const [site, marking] = [lms.value, lmsMarking.value];
  if (!site?.isForCredit || !marking || site.isUnmerged || lent.value?.journal.refused.value)
    return null;
  const score = marking.score ?? "–";
  return (
    <>
      {!site.isFinished.value && (
        <Confirm
          name="finish"
          kind="strong"
          label={t("exercises.finish")}
          warning={t("exercises.finish_warning", { score })}
          confirm={t("exercises.finish_confirm")}
          onConfirm={() => site.handIn(marking.score)}
        />
      )}
      <p role="status" class={site.isFinished.value ? "handed-in" : undefined}>
        {site.isFinished.value ? t("exercises.finished", { score }) : t("exercises.lms_saving")}
      </p>
    </>
  );
}

export function Keeping({ isAtLast }: { isAtLast: boolean }) {
  const [lines, setLines] = useState<string[]>([]);
  const current = journal.value;
  async function loadFile(file: File): Promise<void> {
    const bytes = await file.slice(0, MOST_BYTES).arrayBuffer();
    setLines([t("exercises.uploaded"), ...(await load(new Uint8Array(bytes)))]);
  }
  const fail = (error: unknown) => setLines([explain(error)]);
  return (
    <div class="keeping">
      <HandIn />
      {selection.value && !lms.value && !isPackage && !isHidden("export") && (
        <button
          type="button"
          class={isAtLast ? "strong" : undefined}
          data-hand-in
          onClick={() => (isHandingIn.value = true)}
        >
          {t("activity.hand_in")}
        </button>
      )}
      <div class="buttons">
        <button
          type="button"
          data-action="download"
          onClick={() => current && save(current, current.text())}
        >
          {t("exercises.download")}
        </button>
        {!lms.value?.isFinished.value && (
          <FileButton
            accept=".json,application/json"
            data-progress-file
            onFiles={([file]) => busyUntil(loadFile(file).catch(fail))}
          >
            {t("exercises.upload")}
          </FileButton>
        )}
        {!lms.value && (
          <Confirm
            name="restart"
            kind="quiet"
            label={t("exercises.restart")}
            warning={t("exercises.restart_warning")}
            confirm={t("exercises.restart_confirm")}
            onConfirm={() => current?.become()}
          />
        )}
      </div>
      <div role="status" data-loaded>
        {lines.map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
    </div>
  );
}
