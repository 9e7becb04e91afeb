/** The words and question of the step on screen. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { GuideStep } from "../runtime/ddcore";
import { atStart, link, presenting } from "../state/asked";
import { parseFragment } from "../state/fragment";
import { edition, t } from "../state/link";
import { activityOutline, guideOf, isAnswered, outline, stepIndex } from "../state/playing";
import { PlaceLink } from "../ui/PlaceLink";
import { Blocks } from "./Blocks";
import { Outcome } from "./Outcome";
import { Question } from "./Question";
import { answer, canAnswerAgain, givenAnswer } from "./turning";

/** Where a guide's last step leads: its exercises, and its lab. */
function Practice() {
  // A course may have set only some of them.
  const set =
    link.value
      .get("exercises")
      ?.toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean) ?? [];
  const whole = activityOutline.value ?? guideOf(outline.value?.name ?? "");
  const exercises = (whole?.exercises ?? []).filter(
    (each) => !set.length || set.includes(parseFragment(each.link).get("exercise") ?? ""),
  );
  const lab = edition.value.labs.find(({ name, addon }) => name === outline.value?.name && !addon);
  if (!(exercises.length || lab) || presenting.value) return null;
  return (
    <p class="practice">
      <b>{t("guide.practice")}</b>
      {exercises.map(({ label, link }) => (
        <PlaceLink key={link} to={link}>
          {label}
        </PlaceLink>
      ))}
      {lab && <PlaceLink to={`lab=${lab.name}`}>{t("guide.whole_lab")}</PlaceLink>}
    </p>
  );
}

export function Words({ step }: { step: GuideStep }) {
  const { ask, before, after } = step;
  const ref = useRef<HTMLDivElement>(null);
  const hasOpened = useRef(false);
  // A screen reader goes on from the new words; opening the page takes no focus.
  useLayoutEffect(() => {
    const next = ref.current?.querySelector<HTMLElement>(".outcome") ?? ref.current;
    if (hasOpened.current) next?.focus({ preventScroll: true });
    ref.current?.scrollTo(0, 0);
    hasOpened.current = true;
  }, [step.name, isAnswered.value]);
  const Title = atStart.value ? "h2" : "h1";
  // The question stays in view unless its numbers are of the state that has just been left.
  const keepsPrompt = !ask?.prompt.depends.some(
    (name) => before.state[name] !== after?.state[name],
  );
  return (
    <div class="words" data-step={stepIndex.value + 1} ref={ref} tabIndex={-1}>
      <header>
        <small>{step.part}</small>
        <Title>{step.title}</Title>
      </header>
      {ask && after && isAnswered.value ? (
        <div class="outcome" data-answered key={`${step.name} answered`} tabIndex={-1}>
          {keepsPrompt && (
            <div class="asked">
              <Blocks blocks={[ask.prompt]} />
            </div>
          )}
          <Outcome ask={ask} given={givenAnswer()} />
          <Blocks blocks={after.blocks} />
          {canAnswerAgain(ask) && (
            <button type="button" class="quiet again" data-again onClick={() => answer(null)}>
              {t("guide.again")}
            </button>
          )}
        </div>
      ) : (
        <div key={step.name}>
          <Blocks blocks={before.blocks} />
          {ask && <Question ask={ask} />}
        </div>
      )}
      {stepIndex.value + 1 === outline.value?.steps.length && <Practice />}
    </div>
  );
}
