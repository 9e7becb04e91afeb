import type { JSX } from "preact";

type ButtonProps = JSX.IntrinsicElements["button"] & { path: string; title: string };

export const CROSS = "M5 5l10 10M15 5L5 15";

/** A line drawing on a 20 × 20 grid. The button around it carries the name. */
export function Icon({ path }: { path: string }) {
  return (
    <svg class="glyph" viewBox="0 0 20 20" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

/** A button that shows only a drawing, and is named by its title. */
export function IconButton({ path, ...rest }: ButtonProps) {
  return (
    <button type="button" class="icon" {...rest}>
      <Icon path={path} />
    </button>
  );
}
