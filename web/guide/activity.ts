/** Has ddcore read the activity in the link, and then each step as it is reached. */
import { effect } from "@preact/signals";
import { Refusal } from "../runtime/python";
import { lastActivity, played } from "../state/activity";
import { language } from "../state/asked";
import {
  activityOutline,
  activityRequest,
  isHomework,
  isRehearsal,
  needsCode,
  openActivity,
  stepIndex,
} from "../state/playing";
import { busyUntil, call, python } from "../state/session";

// Enough of a file for ddcore to see that it is too long.
const MOST_BYTES = 1_000_000;

export async function markdownIn(file: File): Promise<string> {
  const payload = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  return call("read_draft_file", { payload });
}

/** The file's activity, as a link has it. Rejects with a Refusal if it cannot be played. */
export async function activityIn(file: File): Promise<string> {
  const markdown = await markdownIn(file);
  const { activity, problem } = await call("read_draft", { markdown, language: language.value });
  if (problem) throw new Refusal(problem);
  return activity;
}

/** A failure of Python has its own message, and a restart asks again. */
function keep<T>(work: Promise<T>, put: (found: T | string) => void): void {
  busyUntil(work.then(put, (error) => error instanceof Refusal && put(error.message)));
}

export function playActivities(): void {
  effect(() => {
    const request = activityRequest.value;
    if (!request || python.value.started.value < 1) return;
    keep(call("activity_outline", request), (outline) => {
      if (request === activityRequest.peek()) played.value = { request, outline, steps: {} };
    });
  });
  effect(() => {
    const [request, index] = [activityRequest.value, stepIndex.value];
    if (!request || !activityOutline.value || needsCode.value) return;
    const { in_scorm: _, ...asked } = request;
    if (played.peek()?.steps[index]) return;
    keep(call("activity_step", { ...asked, index }), (step) => {
      const now = played.peek();
      if (now?.request === request)
        played.value = { ...now, steps: { ...now.steps, [index]: step } };
    });
  });
  effect(() => {
    if (!activityOutline.value || !isHomework.value || needsCode.value || isRehearsal.value) return;
    lastActivity.value = openActivity.value;
  });
}
