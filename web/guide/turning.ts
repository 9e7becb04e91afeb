/** Moving through a guide, and answering it. */

import { batch, effect, signal, untracked } from "@preact/signals";
import type { Ask } from "../runtime/ddcore";
import { ACTIVITY, isHandingIn } from "../state/activity";
import {
  activity,
  atStart,
  blanked,
  guideNamed,
  link,
  presenting,
  showsArticle,
} from "../state/asked";
import { writeFragment } from "../state/fragment";
import { lent } from "../state/journal";
import { edition, jump, lab, open, withChanges } from "../state/link";
import { notePlace } from "../state/notes";
import {
  activityRefusal,
  fetchGuide,
  guideJournal,
  guideKey,
  guideOf,
  isAnswered,
  isHomework,
  isInScorm,
  isRehearsal,
  needsCode,
  outline,
  stage,
  step,
  stepIndex,
} from "../state/playing";
import { busyUntil, call, moved } from "../state/session";
import { settingText } from "../state/shown";
import { scrollToTop } from "../ui/focus";

export const stepLink = (guide: string, index: number) => `guide=${guide}&step=${index + 1}`;

/** On the projector, what the lecturer answered for the room. It is not stored. */
const roomAnswer = signal("");
step.subscribe(() => {
  roomAnswer.value = "";
});

/** As it is saved, which docs/guides.md describes. Empty if the student asked to be shown. */
export function givenAnswer(): string {
  if (!step.value || !isAnswered.value) return "";
  if (presenting.value) return roomAnswer.value;
  return guideJournal.value.progress.value.answers[step.value.name] ?? "";
}

const unmoved = () => Object.fromEntries(moved.value.map((name) => [name, null]));
export const putBack = () => jump(unmoved());

export const isClosed = () => isInScorm.value && Boolean(lent.value?.isClosed());

/** In homework, an answer that could be marked is final, since the right one follows it. */
export const canAnswerAgain = ({ form }: Ask) =>
  !presenting.value &&
  !isClosed() &&
  (!isHomework.value || isRehearsal.value || form === "words" || form === "sketch");

/** Answers the step's question; with "" only shows its answer, and with `null` opens it again. */
export function answer(given: string | null): void {
  if (!step.value) return;
  const { name, ask, before, after } = step.value;
  // A task whose solution is the student's own stays as they left it.
  const stays = given && ask?.form === "task" && before.link === after?.link;
  batch(() => {
    blanked.value = false;
    if (presenting.value) {
      roomAnswer.value = given ?? "";
      jump({ ...(!stays && unmoved()), reveal: given === null ? null : "1" });
      return;
    }
    if (moved.value.length && !stays) putBack();
    const [journal, earlier] = [guideJournal.value, givenAnswer()];
    if (given) journal.type(name, given, true);
    else if (!earlier) journal.showSolution(name, given !== null);
    else journal.type(name, ask?.form === "words" || ask?.form === "number" ? earlier : "", false);
  });
}

async function openStep(guide: string, index: number, isRevealed = false): Promise<void> {
  if (guide !== ACTIVITY && !guideOf(guide)) await busyUntil(fetchGuide(guide));
  const mayAsk = guide === ACTIVITY || guideOf(guide)?.steps[index].ask;
  const reveal = isRevealed && presenting.value && mayAsk;
  batch(() => {
    blanked.value = false;
    open(stepLink(guide, index) + (reveal ? "&reveal=1" : ""));
  });
  scrollToTop();
}

export const previousGuide = () => edition.value.guides.find((g) => g.next === outline.value?.name);

let submitDraft: (() => void) | null = null;

/** Forward hands in what has been drawn or typed, until the returned function is called. */
export function offerToForward(submit: (() => void) | null): () => void {
  submitDraft = submit;
  return () => {
    submitDraft = null;
  };
}

/** The lab from which the clicker opened this guide. */
let labBefore: { guide: string; link: string } | null = null;

/** Checks the settings that have been moved, and if they meet the task gives them as its answer. */
export async function tryTask(): Promise<boolean> {
  const [asked, reached] = [step.value, reachedSettings()];
  const isMet = await call("meets_task", { scene: stage.value?.scene ?? "", moved: reached });
  if (isMet && step.value === asked) answer(reached);
  return isMet;
}

export const reachedSettings = () =>
  writeFragment(moved.value.map((name) => [name, settingText(name)]));

export function forward(): void {
  const isOpenTask = step.value?.ask?.form === "task" && !isAnswered.value && !isClosed();
  // Going on must not throw away a solution that was only not checked.
  if (isHomework.value && isOpenTask && moved.value.length)
    busyUntil(tryTask().then((isMet) => isMet || goOn())).catch(() => {});
  else goOn();
}

function goOn(): void {
  const guide = outline.value;
  // Going on from the start page takes up the first guide, whose first step has then been seen.
  if (guide && atStart.value && isAnswered.value)
    notePlace(guide.name, guide.steps[0], { isOurs: true });
  if (!guide) {
    labBefore = { guide: lab.value.name, link: writeFragment(withChanges(link.value, {})) };
    if (guideNamed(lab.value.name)) openStep(lab.value.name, 0);
  } else if (!step.value && !activityRefusal.value) return;
  else if (step.value?.ask && !isAnswered.value && !isHomework.value) {
    if (submitDraft) submitDraft();
    else answer("");
  } else if (stepIndex.value + 1 < guide.steps.length) openStep(guide.name, stepIndex.value + 1);
  else if (guide.next) {
    labBefore = null;
    openStep(guide.next, 0);
  } else if (isHomework.value) isHandingIn.value = true;
}

/** On the projector, exactly the reverse of `forward`. */
export function back(): void {
  const [guide, before] = [outline.value, previousGuide()];
  if (!guide) return;
  if (presenting.value && isAnswered.value) answer(null);
  else if (stepIndex.value > 0) openStep(guide.name, stepIndex.value - 1, true);
  else if (presenting.value && labBefore?.guide === guide.name) open(labBefore.link);
  else if (before) openStep(before.name, before.steps.length - 1, true);
}

/** The guide that was open last in this page, so that a frame can lead back to it. */
export const lastGuide = signal("");
outline.subscribe((guide) => {
  if (guide && guide.name !== ACTIVITY) lastGuide.value = guide.name;
});

// Glancing at the start page is not taking up the first guide, so it keeps no place.
effect(() => {
  const [guide, place] = [guideKey.value, outline.value?.steps[stepIndex.value]];
  if (!place || presenting.value || atStart.value || showsArticle.value || needsCode.value) return;
  untracked(() => {
    if (!isRehearsal.value) notePlace(guide, place, { isOurs: !activity.value });
    // The address names the step from now on, whatever another tab goes on to.
    if (link.value.has("step")) return;
    open(writeFragment([...link.value, ["step", `${stepIndex.value + 1}`]]), { newStep: false });
  });
});
