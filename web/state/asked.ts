/** The settings that the user asked for, as unchecked text: the page's one source of truth. */
import { computed, signal } from "@preact/signals";
import { manifest } from "../runtime/manifest";
import { ACTIVITY } from "./activity";
import { firstSettings } from "./address";
import type { Settings } from "./fragment";
import { inTab } from "./stored";

/** An activity is played as a guide. */
export const asGuide = (settings: Settings): Settings =>
  settings.has(ACTIVITY) && !settings.has("guide")
    ? new Map([["guide", ACTIVITY], ...[...settings].filter(([name]) => name !== "lab")])
    : settings;

export const link = signal(asGuide(firstSettings()));
/** Counts presets and moves through history. */
export const jumps = signal(0);

export const word = (name: string) => link.value.get(name)?.trim().toLowerCase() ?? "";
export const isOn = (value: string) => value === "1" || value === "true";

export const language = computed(() => {
  const wanted = [word("lang"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  return wanted.find((each) => Object.hasOwn(manifest.editions, each)) ?? "en";
});
export const declared = computed(() => manifest.editions[language.value]);
export const theme = computed(() => word("theme"));
export const embedded = computed(() => isOn(word("embed")));
export const presenting = computed(() => isOn(word("present")));
const activityIn = (settings: Settings) =>
  (settings.get("guide") === ACTIVITY && settings.get(ACTIVITY)?.trim()) || "";
/** The open activity as the link has it, or "". */
export const activity = computed(() => activityIn(link.value));
export const showsArticle = computed(
  () => isOn(word("lesson")) && !presenting.value && !activity.value,
);
/** The projector's blank key. */
export const blanked = inTab("descent-lab-blanked", false);
const hiddenParts = computed(() => word("hide"));

/** Whether `hide=` names this part: a setting, `chart.<name>`, `readouts`, … */
export const isHidden = (part: string) =>
  hiddenParts.value.split(",").some((name) => name.trim() === part);

export const guideNamed = (name = "") =>
  declared.value.guides.find((each) => each.name === name.trim().toLowerCase());

export function isStart(settings: Settings): boolean {
  if (settings.has("guide")) return !guideNamed(settings.get("guide")) && !activityIn(settings);
  const isBare = [...settings.keys()].every((name) => name === "lang" || name === "theme");
  return isBare || settings.has("home");
}
export const atStart = computed(() => isStart(link.value));
