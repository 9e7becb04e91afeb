/** The exercises lab: the list and the score beside one open problem. */
import { useEffect, useId, useState } from "preact/hooks";
import type { PosedProblem, ProblemSet, View } from "../../runtime/ddcore";
import { blanked, isHidden, jumps } from "../../state/asked";
import { lent, storedUnder } from "../../state/journal";
import { edition, set, t } from "../../state/link";
import { act } from "../../state/session";
import { settingText } from "../../state/shown";
import { CodeInput } from "../../ui/CodeInput";
import { PlaceLink } from "../../ui/PlaceLink";
import { isPackage, lms } from "./gradebook";
import { Keeping, Notices } from "./Keeping";
import { ProblemCard } from "./ProblemCard";
import { askedExercise, chosenFrom, journal, problemSet, report, selection } from "./state";
import { arriveAt } from "./WayBack";

const open = (exercise: string) => set({ exercise }, { newStep: true });

function Variant() {
  const [draft, setDraft] = useState<string | null>(null);
  const id = useId();
  const code = settingText("variant");
  if (lms.value || isHidden("variant")) {
    return code ? <small class="code">{t("exercises.variant_fixed", { code })}</small> : null;
  }
  const apply = () => {
    if (draft !== null && draft !== code) act({ name: "variant", typed: draft });
    setDraft(null);
  };
  return (
    <div class="variant">
      <label for={id}>{edition.value.controls.variant.label}</label>
      <CodeInput
        id={id}
        aria-describedby={`${id}-help`}
        value={draft ?? code}
        onType={setDraft}
        onEnter={apply}
        onBlur={apply}
      />
      <button type="button" onClick={apply}>
        {t("exercises.variant_apply")}
      </button>
      <small id={`${id}-help`}>{t("exercises.variant_help")}</small>
    </div>
  );
}

/** The course link has no code, but this browser may hold work under one. */
function Continue({ problems }: { problems: PosedProblem[] }) {
  if (lms.value || isHidden("variant") || settingText("variant")) return null;
  const isInSet = (key: string) => problems.some(({ name }) => name === key.split(".")[0]);
  const codes = storedUnder()
    .filter(({ answers, drafts, solutions }) =>
      Object.keys({ ...answers, ...drafts, ...solutions }).some(isInSet),
    )
    .map(({ variant }) => variant)
    .filter(Boolean)
    .sort();
  if (!codes.length) return null;
  return (
    <div class="offer" data-offer="code">
      <p>{t("exercises.earlier_work")}</p>
      {codes.map((code) => (
        <button
          type="button"
          class="strong"
          key={code}
          onClick={() => set({ variant: code }, { newStep: true })}
        >
          {t("exercises.continue", { code })}
        </button>
      ))}
    </div>
  );
}

export const byChapter = (problems: PosedProblem[]) =>
  [...new Set(problems.map(({ chapter }) => chapter))].map((chapter) => ({
    title: t(`page.chapter.${chapter}`),
    members: problems.filter((each) => each.chapter === chapter),
  }));

function List({ problems, current }: { problems: PosedProblem[]; current: PosedProblem }) {
  const count = ({ name, parts }: PosedProblem) => ({
    right: report.value?.exercises[name]?.right ?? "–",
    parts: parts.length,
  });
  return (
    <nav aria-label={t("exercises.list")}>
      {byChapter(problems).map(({ title, members }) => (
        <div key={title}>
          <small>{title}</small>
          {members.map((problem) => {
            const { right, parts } = count(problem);
            return (
              <button
                type="button"
                key={problem.name}
                data-exercise={problem.name}
                aria-current={problem === current}
                onClick={() => open(problem.name)}
              >
                {problem.title}
                <span
                  class={right === parts ? "tally done" : "tally"}
                  title={t("exercises.parts_right", { right, parts })}
                >
                  {right}/{parts}
                </span>
              </button>
            );
          })}
        </div>
      ))}
      <select
        aria-label={t("exercises.list")}
        value={current.name}
        onChange={(event) => open(event.currentTarget.value)}
      >
        {problems.map((problem) => (
          <option key={problem.name} value={problem.name}>
            {problem.title} · {count(problem).right}/{problem.parts.length}
          </option>
        ))}
      </select>
    </nav>
  );
}

function Score() {
  const score = report.value?.score;
  return (
    <p class="score">
      {t("exercises.score")}
      <span>
        <b data-readout="score" data-value={score}>
          {score ?? "…"}
        </b>{" "}
        / 100
      </span>
      <progress max={100} value={score ?? 0} aria-label={t("exercises.score")} />
    </p>
  );
}

export function Workbook({ view }: { view: View }) {
  // Any variant's problems will do for the list.
  const problems = chosenFrom(problemSet.value ?? (view.extra as ProblemSet));
  const asked = askedExercise.value.toLowerCase();
  const current = problems.find(({ name }) => name === asked) ?? problems[0];
  const next = problems[problems.indexOf(current) + 1];
  useEffect(() => {
    // A link at the end of another page leaves the reader scrolled past the problem.
    if (asked && jumps.peek()) arriveAt(".problem h2");
  }, []);
  const openNext = () => {
    open(next.name);
    arriveAt(".problem h2");
  };
  if (lent.value?.activity) return <p>{t("exercises.not_in_package")}</p>;
  return (
    <>
      {journal.value && <Notices journal={journal.value} />}
      <Continue problems={problems} />
      <div class={blanked.value ? "workbook blanked" : "workbook"}>
        <div class="contents">
          <Variant />
          {problems.length > 1 && <List problems={problems} current={current} />}
          <Score />
          {!selection.value && !isPackage && !lms.value && (
            <PlaceLink to="activity=experiments">{t("exercises.experiments")}</PlaceLink>
          )}
        </div>
        {problemSet.value && journal.value ? (
          <ProblemCard
            key={`${current.name} ${problemSet.value.variant}`}
            problem={current}
            journal={journal.value}
            longest={problemSet.value.longest}
            onNext={next && openNext}
          />
        ) : (
          <article class="problem">
            <h2 tabIndex={-1}>{current.title}</h2>
            <p>{t("exercises.preparing")}</p>
          </article>
        )}
        <Keeping isAtLast={!next} />
      </div>
    </>
  );
}
