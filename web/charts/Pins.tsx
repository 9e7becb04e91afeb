/** The pinned results beside the present one: what each is, and its readouts. */
import type { Compared, PinRow } from "../runtime/ddcore";
import { blanked, isHidden, link } from "../state/asked";
import { type Changes, jump, set, t } from "../state/link";
import { CROSS, IconButton } from "../ui/Icon";
import { InlineBadge } from "./Badge";

/** The changes that take every pin but these out of the link. */
export function keepingOnly(pins: PinRow[]): Changes {
  const isDropped = (name: string) =>
    /^pin\d/.test(name) && !pins.some(({ number }) => name.split(".")[0] === `pin${number}`);
  return Object.fromEntries([...link.peek().keys()].filter(isDropped).map((name) => [name, null]));
}

const Numbered = ({ number }: { number: number }) => (
  <span role="img" aria-label={t("pins.numbered", { number })}>
    <InlineBadge number={number} />
  </span>
);

function Buttons({ pin, pins }: { pin: PinRow; pins: PinRow[] }) {
  function remove(): void {
    // The button is about to go, and the focus would go back to the top of the page.
    document.querySelector<HTMLElement>("[data-pin-add]")?.focus({ preventScroll: true });
    set(keepingOnly(pins.filter((each) => each !== pin)), { newStep: true });
  }
  const canRestore = Object.keys(pin.restoring).length > 0;
  return (
    <>
      <IconButton
        path="M7 4L3 8l4 4M3 8h9a4 4 0 0 1 0 8H9"
        data-pin-restore
        title={t("pins.restore", { number: pin.number })}
        aria-disabled={!canRestore}
        onClick={() => canRestore && jump(pin.restoring)}
      />
      <IconButton
        path={CROSS}
        data-pin-remove
        title={t("pins.remove", { number: pin.number })}
        onClick={remove}
      />
    </>
  );
}

export function PinList({ compared: { present, pins } }: { compared: Compared }) {
  return (
    <div class="pin-list">
      <dt>{t("pins.compared")}</dt>
      <dd>
        <b>{t("pins.now")}</b>
        <span title={present}>{present}</span>
      </dd>
      {pins.map((pin) => (
        <dd key={pin.number} data-pin={pin.number}>
          <Numbered number={pin.number} />
          <span title={pin.label}>{pin.label}</span>
          {!isHidden("pins") && <Buttons pin={pin} pins={pins} />}
        </dd>
      ))}
    </div>
  );
}

export function PinnedValue({ pin, name }: { pin: PinRow; name: string }) {
  const found = pin.readouts.find((each) => each.name === name);
  const isToCome = !pin.readouts.length && (pin.is_available || blanked.value);
  return (
    <dd
      class="pinned"
      translate={false}
      data-pinned={`${pin.number}.${name}`}
      data-value={found?.value ?? undefined}
    >
      <Numbered number={pin.number} />
      {found?.shown ?? (isToCome ? "…" : "–")}
    </dd>
  );
}
