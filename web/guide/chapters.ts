import { edition, t } from "../state/link";

/** The labs in the course's order, under their chapters' titles. */
export function chapters() {
  const { labs } = edition.value;
  return [...new Set(labs.map((lab) => lab.chapter))].map((chapter) => ({
    title: t(`page.chapter.${chapter}`),
    labs: labs.filter((lab) => lab.chapter === chapter),
  }));
}
