/** A student's answers and charts, and the one file that hands them in. */
import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Assignment, KeptChart, Marking } from "../../runtime/ddcore";
import { bareAddress } from "../../state/address";
import { language } from "../../state/asked";
import { blank, type Journal, lent } from "../../state/journal";
import { t } from "../../state/link";
import { activityJournal } from "../../state/playing";
import { busyUntil, call } from "../../state/session";
import { Confirm } from "../../ui/Confirm";
import { Dialog } from "../../ui/Dialog";
import { download } from "../../ui/download";
import { explain } from "../../ui/explain";
import { isPackage } from "../exercises/gradebook";
import { HandIn } from "../exercises/Keeping";
import { journalOf, selection } from "../exercises/state";
import { isLocal } from "../share/address";
import { charts, code, commentOn, MOST_CHARTS, removeChart, reported, store } from "./charts";

const [LONGEST_NAME, LONGEST_COMMENT] = [100, 2000];
const name = signal("");
code.subscribe(() => (name.value = "")); // another student

interface Work {
  assignment: Assignment;
  journal: Journal;
  marking: Marking;
}

async function answered(): Promise<Omit<Work, "marking">> {
  const last = reported.value;
  if (last) return { assignment: { activity: last.activity }, journal: activityJournal(last) };
  const { variant } = await call("read_progress", { saved: JSON.stringify(blank(code.value)) });
  return { assignment: { exercises: selection.value }, journal: journalOf(variant) };
}

async function gather(): Promise<Work> {
  const { assignment, journal } = await answered();
  const asked = { saved: journal.text(), assignment, language: language.value };
  return { assignment, journal, marking: await call("mark_progress", asked) };
}

function Answers({ work: { assignment, journal, marking } }: { work: Work }) {
  const open = marking.parts.filter(({ answer }) => !answer);
  const counts = { done: marking.parts.length - open.length, parts: marking.parts.length };
  // Of an activity, every open question is named; of exercises, those that may seem answered.
  const named = open.filter(({ key }) => assignment.activity || journal.progress.value.drafts[key]);
  if (!counts.parts || (!assignment.activity && !counts.done && !named.length))
    return assignment.activity ? null : <p>{t("report.no_answers")}</p>;
  return (
    <div class="report-answers">
      {journal.variant && <p>{t("report.whose", { code: journal.variant })}</p>}
      <p>{t(assignment.activity ? "report.of_activity" : "report.of_exercises", counts)}</p>
      {marking.score !== null && (
        <p>
          <b data-report-score={marking.score}>{t("report.score", { score: marking.score })}</b>
        </p>
      )}
      {named.length > 0 && (
        <p class="alert">
          {t(assignment.activity ? "report.open" : "report.unchecked", {
            steps: named.map(({ label }) => label).join(", "),
          })}
        </p>
      )}
    </div>
  );
}

function Kept({ chart }: { chart: KeptChart & { id: string } }) {
  const picture = useMemo(() => `data:image/svg+xml,${encodeURIComponent(chart.svg)}`, [chart.id]);
  return (
    <li>
      <img src={picture} alt={chart.title} />
      <label class="field">
        {t("report.comment")}
        <textarea
          data-comment
          rows={4}
          maxLength={LONGEST_COMMENT}
          value={chart.comment}
          onInput={(event) => commentOn(chart.id, event.currentTarget.value)}
        />
      </label>
      <Confirm
        name="remove-chart"
        kind="quiet"
        label={t("report.remove")}
        warning={t("report.remove_warning")}
        confirm={t("report.remove")}
        onConfirm={() => removeChart(chart.id)}
      />
    </li>
  );
}

export function ReportDialog({ onClose }: { onClose(): void }) {
  const [work, setWork] = useState<Work>();
  const [message, setMessage] = useState("");
  const fail = (error: unknown) => setMessage(explain(error));
  useLayoutEffect(() => void busyUntil(gather().then(setWork, fail)), []);

  async function save({ assignment, journal }: Work): Promise<void> {
    const who = journal.variant || name.value.trim();
    if (!who) return setMessage(t("report.no_name"));
    const form = {
      name: name.value,
      date: new Date().toLocaleDateString(language.value, { dateStyle: "long" }),
      address: isLocal() || isPackage ? "" : bareAddress(),
      charts: charts.value,
    };
    const asked = { saved: journal.text(), assignment, form, language: language.value };
    const file = `descent-lab-report-${who}.html`;
    download(file, "text/html", await call("write_report", asked));
    setMessage(t("report.saved", { file }));
  }

  return (
    <Dialog title={t("report.title")} onClose={onClose}>
      <div class="report">
        {work && <Answers work={work} />}
        {work?.journal === lent.value?.journal && work?.assignment.activity && <HandIn />}
        <ol>
          {charts.value.map((chart) => (
            <Kept key={chart.id} chart={chart} />
          ))}
        </ol>
        <small>
          {charts.value.length < MOST_CHARTS
            ? t("report.how")
            : t("report.full", { limit: MOST_CHARTS })}
        </small>
        {!store.isKept.value && charts.value.length > 0 && (
          <p class="alert">{t("report.not_kept")}</p>
        )}
        <div class="buttons">
          <label class="field">
            {t(work?.journal.variant ? "report.optional_name" : "report.name")}
            <input
              type="text"
              data-name
              autocomplete="off"
              maxLength={LONGEST_NAME}
              value={name.value}
              onInput={(event) => (name.value = event.currentTarget.value)}
            />
          </label>
          <button
            type="button"
            class={lent.value ? undefined : "strong"}
            data-save-report
            disabled={!work}
            onClick={() => work && busyUntil(save(work).catch(fail))}
          >
            {t("report.download")}
          </button>
        </div>
        <output>{message || (!lent.value && <small>{t("report.then_upload")}</small>)}</output>
      </div>
    </Dialog>
  );
}
