import type { JSX } from "preact";
import { type Box, fontAt } from "./frame";

/** The SVG of a chart, a gallery or a pad, with one unit to a pixel. */
export function Surface({ box, ...rest }: { box: Box } & JSX.IntrinsicElements["svg"]) {
  const { width, height, zoom } = box;
  return (
    <svg
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      font-size={fontAt(zoom)}
      role="img"
      {...rest}
    />
  );
}
