/** Every lab and its guide, by chapter. */

import { useEffect, useRef } from "preact/hooks";
import { chapters } from "../guide/chapters";
import type { Lab } from "../runtime/manifest";
import { atStart, guideNamed, link } from "../state/asked";
import { lab, set, t, withChanges } from "../state/link";
import { outline } from "../state/playing";
import { act } from "../state/session";
import { Icon } from "../ui/Icon";
import { PlaceLink } from "../ui/PlaceLink";

/** From one lab to another the settings carry over, as far as they fit. */
const carryingTo = ({ name, settings }: Lab) => ({
  settings: () => withChanges(link.peek(), { lab: name }),
  go: () => {
    set({ lab: name }, { newStep: true });
    if (settings.some((each) => link.value.has(each))) act({ name, carried: true });
  },
});

/** Its name leads to the same kind of place as the student is in, and its button to the other. */
function Entry({ of }: { of: Lab }) {
  const [guide, isInLab] = [guideNamed(of.name), !outline.value];
  const isOpen = isInLab ? of === lab.value : !atStart.value && outline.value?.name === of.name;
  const current = isOpen ? "page" : undefined;
  const toLab = { to: `lab=${of.name}`, "data-lab": of.name };
  const toGuide = { to: `guide=${of.name}`, "data-guide": of.name };
  if (guide && !isInLab) {
    return (
      <li>
        <PlaceLink {...toGuide} aria-current={current}>
          {guide.title}
        </PlaceLink>
        <PlaceLink {...toLab} class="button" aria-label={t("page.lab_of", { title: of.title })}>
          {t("page.lab")}
        </PlaceLink>
      </li>
    );
  }
  return (
    <li>
      <PlaceLink {...toLab} way={isInLab ? carryingTo(of) : undefined} aria-current={current}>
        {of.title}
      </PlaceLink>
      {guide && (
        <PlaceLink {...toGuide} class="button" aria-label={t("page.guide_of", { title: of.title })}>
          {t("page.guide")}
        </PlaceLink>
      )}
    </li>
  );
}

export function Menu() {
  const ref = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    const menu = ref.current as HTMLDetailsElement;
    const close = (event: Event) => {
      const target = event.target as Element;
      const isEscape = (event as KeyboardEvent).key === "Escape";
      const isDone = event.type === "click" && target.closest("a");
      if (!menu.open || !(isEscape || isDone || !menu.contains(target))) return;
      if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
      menu.open = false;
    };
    // For as long as the page is open.
    for (const type of ["click", "keydown", "focusin"]) addEventListener(type, close);
  }, []);
  const here = atStart.value ? t("page.labs") : (outline.value ?? lab.value).title;
  return (
    <nav aria-label={t("page.labs")}>
      <details ref={ref} data-menu>
        <summary>
          <span>{here}</span>
          <Icon path="M5 8l5 5 5-5" />
        </summary>
        <div class="menu">
          {chapters().map(({ title, labs }) => (
            <div key={title}>
              <small>{title}</small>
              <ul>
                {labs.map((each) => (
                  <Entry key={each.name} of={each} />
                ))}
              </ul>
            </div>
          ))}
        </div>
      </details>
    </nav>
  );
}
