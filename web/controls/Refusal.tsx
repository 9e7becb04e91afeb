/** Why a typed value was not taken, said beside the box that it was typed into. */
import { computed, effect, signal } from "@preact/signals";
import { t } from "../state/link";
import { type Action, act, actions, refusals } from "../state/session";
import { CROSS, IconButton } from "../ui/Icon";

/** The newest action, if it came from a box. */
const lastTyped = signal<Action | null>(null);
effect(() => {
  const newest = actions.value.at(-1);
  if (newest && newest !== lastTyped.peek()) lastTyped.value = null;
});

export function submit(name: string, typed: string): void {
  lastTyped.value = { name, typed };
  act(lastTyped.value);
}

export const refusedBox = computed(() => (refusals.value.length ? lastTyped.value?.name : null));

function bringIntoView(message: HTMLElement | null): void {
  // The main controls never leave the screen.
  if (!message?.closest(".primary")) message?.scrollIntoView({ block: "nearest" });
}

export function Refusal({ boxes }: { boxes: string[] }) {
  if (!refusedBox.value || !boxes.includes(refusedBox.value)) return null;
  return (
    <div class="alert refusal" role="alert" ref={bringIntoView}>
      <p>{refusals.value.join(" ")}</p>
      <IconButton path={CROSS} title={t("page.dismiss")} onClick={() => (refusals.value = [])} />
    </div>
  );
}
