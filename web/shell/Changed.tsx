/** The settings that shape the picture from out of sight, each with a way to clear it. */
import { computed } from "@preact/signals";
import { readable } from "../controls/Box";
import { isHidden } from "../state/asked";
import { edition, jump, lab, t } from "../state/link";
import { settingText, shownView } from "../state/shown";
import { CROSS, Icon } from "../ui/Icon";

// As one text, so that the list is redrawn only when it changes.
const changed = computed(() => {
  const view = shownView.value;
  const { settings, controls, folded } = lab.value;
  const isWithheld = (name: string) =>
    isHidden(name) || (folded.includes(name) && isHidden("more"));
  const differs = (name: string) => view?.values[name] !== edition.value.controls[name].default;
  const tables = view?.panels.filter((panel) => !isHidden(`chart.${panel.name}`)) ?? [];
  const cells = tables.flatMap((panel) => (panel.kind === "Table" ? panel.rows.flat() : []));
  const inView = [...controls, ...cells.map((cell) => typeof cell === "object" && cell.field)];
  const names = settings.filter(
    (name) => view && differs(name) && !inView.includes(name) && !view.unused.includes(name),
  );
  return names.filter((name) => !isWithheld(name)).join();
});

function Chip({ name }: { name: string }) {
  const control = edition.value.controls[name];
  const text = settingText(name);
  const option = control.options?.find(([value]) => value === text)?.[1];
  // A setting without a control is a list or a whole table, too long to quote.
  const value = control.kind === "none" ? "" : (option ?? readable(control, text));
  function clear(event: Event): void {
    // The button is about to go, and the focus would go back to the top of the page.
    (event.currentTarget as Element)
      .closest<HTMLElement>(".controls")
      ?.focus({ preventScroll: true });
    jump({ [name]: null });
  }
  return (
    <button
      type="button"
      data-changed={name}
      title={t("lab.clear", { label: control.label })}
      onClick={clear}
    >
      <span>
        {value ? `${control.label}: ` : control.label}
        <b>{value}</b>
      </span>
      <Icon path={CROSS} />
    </button>
  );
}

export function Changed() {
  if (!changed.value) return null;
  return (
    <fieldset class="changed" aria-label={t("lab.changed")}>
      {changed.value.split(",").map((name) => (
        <Chip key={name} name={name} />
      ))}
    </fieldset>
  );
}
