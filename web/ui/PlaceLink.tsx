import type { ComponentChildren } from "preact";
import { shareable } from "../state/address";
import type { Settings } from "../state/fragment";
import { open, placeAt } from "../state/link";
import { scrollToTop } from "./focus";

interface Props {
  to: string;
  /** In place of going to `to` afresh: the address that it stands for, and how to get there. */
  way?: { settings(): Settings; go(): void };
  class?: string;
  children: ComponentChildren;
  [attribute: `aria-${string}` | `data-${string}`]: string | undefined;
}

/** A link to another part of this page, which keeps its language and look. */
export function PlaceLink({ to, way, children, ...attributes }: Props) {
  // The whole address is filled in on approach, so that a slider does not redraw every link.
  const aim = (event: Event) => {
    (event.currentTarget as HTMLAnchorElement).hash = shareable(way?.settings() ?? placeAt(to));
  };
  return (
    <a
      {...attributes}
      href={`#${to}`}
      onPointerEnter={aim}
      onFocus={aim}
      onClick={(event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        if (way) way.go();
        else open(to);
        scrollToTop();
      }}
    >
      {children}
    </a>
  );
}
