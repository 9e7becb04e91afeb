/** What ddcore has made of the activity in the link, so far. */
import { computed, signal } from "@preact/signals";
import type { ActivityOutline, Api, GuideStep } from "../runtime/ddcore";
import { scratchJournal } from "./journal";
import { inTab } from "./stored";

/** The name of the link's setting, and of the guide that stands for it. */
export const ACTIVITY = "activity";
export const ANSWERS = "descent-lab-answers";

type Request = Api["activity_outline"]["args"];

/** In place of the outline or a step, a string says why it was refused. */
export const played = signal<{
  request: Request;
  outline: ActivityOutline | string;
  steps: Record<number, GuideStep | string>;
} | null>(null);

/** The activity that its author is trying out, with answers that are kept nowhere. */
export const rehearsed = inTab<{ activity: string } | null>("descent-lab-preview", null);
export const rehearsalJournal = computed(() => rehearsed.value && scratchJournal());

/** The one that a student had open last, for the way back from a lab, and for the report. */
export const lastActivity = inTab<{ activity: string; id: string; code: string } | null>(
  "descent-lab-last-activity",
  null,
);
export const isHandingIn = signal(false);
