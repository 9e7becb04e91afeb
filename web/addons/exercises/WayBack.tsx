import { embedded } from "../../state/asked";
import { lent } from "../../state/journal";
import { edition, set, t } from "../../state/link";
import { goTo } from "../../ui/focus";
import { CROSS, Icon, IconButton } from "../../ui/Icon";
import { lms } from "./gradebook";
import { askedExercise, LAB } from "./state";

const MOST_FRAMES = 120;

/** Moves the reader to a heading, as soon as it has been drawn. */
export function arriveAt(selector: string, frames = MOST_FRAMES): void {
  requestAnimationFrame(() => {
    if (document.querySelector(selector)) goTo(selector, "nearest");
    else if (frames) arriveAt(selector, frames - 1);
  });
}

/** Under another lab's charts, for a student who came from an exercise. */
export function WayBack() {
  const titles = new Map(edition.value.controls.exercise.options);
  const title = titles.get(askedExercise.value);
  if ((!title && !lms.value) || lent.value?.activity) return null;
  // An embed has no menu, so this is its only way back.
  const canClose = !lms.value && !embedded.value;
  const back = () => {
    set({ lab: LAB }, { newStep: true });
    arriveAt(".problem h2");
  };
  return (
    <div class="way-back">
      <button type="button" class="strong" data-back onClick={back}>
        <Icon path="M9 5l-5 5 5 5M4 10h12" />
        {t("exercises.back")}
      </button>
      <span>{title}</span>
      {canClose && (
        <IconButton path={CROSS} title={t("page.close")} onClick={() => set({ exercise: null })} />
      )}
    </div>
  );
}
