/** An author's drafts, kept in this browser. docs/activities.md gives the stored format. */
import { computed, signal } from "@preact/signals";
import type { StepForm } from "../../runtime/ddcore";
import { Stored } from "../../state/stored";

interface KeptDraft {
  markdown: string;
  /** The form that wrote each section, by the section's text, so that it can be opened again. */
  forms: Record<string, StepForm>;
  /** Forms that are half filled in, by the section that each is to replace; a new step's by "". */
  unfinished: Record<string, StepForm>;
}

export const store = new Stored("descent-lab-activities", {
  open: "",
  drafts: {} as Record<string, KeptDraft>,
});

/** Each tab has its own, and starts with the one that was opened last. */
export const openId = signal(store.now.peek().open);
export const kept = computed((): KeptDraft | undefined => store.now.value.drafts[openId.value]);
export const markdown = computed(() => kept.value?.markdown);

export function openDraft(open: string): void {
  store.change(() => ({ open }));
  openId.value = open;
}

export function newDraft(markdown: string): void {
  const open = Date.now().toString(36);
  const draft = { markdown, forms: {}, unfinished: {} };
  store.change(({ drafts }) => ({ drafts: { ...drafts, [open]: draft } }));
  openDraft(open);
}

export function changeDraft(changes: Partial<KeptDraft>, id = openId.value): void {
  store.change(({ drafts }) =>
    drafts[id] ? { drafts: { ...drafts, [id]: { ...drafts[id], ...changes } } } : {},
  );
}

export const deleteDraft = (id: string) =>
  store.change(({ drafts: { [id]: _, ...drafts } }) => ({ drafts }));

export const joined = (head: string, sections: string[]) => `${[head, ...sections].join("\n\n")}\n`;
