/** Each lab's script follows the sliders until it is edited; from then on it is the user's. */
import { computed, effect, signal } from "@preact/signals";
import { language, link } from "../../state/asked";
import { writeFragment } from "../../state/fragment";
import { lab } from "../../state/link";
import { busyUntil, call, python } from "../../state/session";
import { type Draft, scripts } from "./storage";

// A drag should not wait for a script at each of its steps.
const SETTLE_MS = 120;

export const isOpen = signal(false);
export const problem = signal("");
const written = signal<(Draft & { lab: string }) | null>(null);

const settings = computed(() => {
  const own = [...link.value].filter(([name]) => lab.value.settings.includes(name));
  return writeFragment([["lab", lab.value.name], ...own.sort()]);
});
const fresh = computed(() => (written.value?.lab === lab.value.name ? written.value : undefined));
const kept = computed(() => scripts[lab.value.name]);
export const draft = computed(() => {
  const { code, from = "" } = kept.value.now.value;
  return code === undefined ? undefined : { code, from };
});
export const isAtRisk = computed(() => Boolean(draft.value) && !kept.value.isKept.value);
export const code = computed(() => (draft.value ?? fresh.value)?.code);
export const isBehind = computed(
  () => Boolean(draft.value) && draft.value?.from !== settings.value,
);

/** Settled once `code` is of the present settings. */
export let upToDate: Promise<void> = Promise.resolve();

effect(() => {
  if (!isOpen.value || lab.value.addon || python.value.started.value < 1) return;
  const [from, name, inLanguage] = [settings.value, lab.value.name, language.value];
  let isWanted = true;
  async function write(): Promise<void> {
    if (fresh.peek()) await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    if (!isWanted) return;
    const args = { fragment: from, language: inLanguage };
    const script = await call("script", args);
    if (!isWanted) return;
    problem.value = "";
    written.value = { code: script, from, lab: name };
  }
  upToDate = busyUntil(write()).catch((error) => {
    if (isWanted) problem.value = error.message;
  });
  return () => {
    isWanted = false;
  };
});

export const discardEdits = () => kept.value.forget();

export function edit(edited: string): void {
  const from = (draft.value ?? fresh.value)?.from ?? "";
  if (edited === fresh.value?.code) discardEdits();
  else kept.value.change(() => ({ code: edited, from }));
}
