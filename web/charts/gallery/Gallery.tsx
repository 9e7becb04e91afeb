/** A figure with no axes: small captioned images, or a pad to draw on. */
import { useMemo } from "preact/hooks";
import type { Dash, Figure } from "../../runtime/ddcore";
import { describeImages, imagesOf } from "../data";
import { type Box, clamp } from "../frame";
import { dashes, paint } from "../marks/style";
import { Surface } from "../Surface";
import { textWidth } from "../text";
import { Pad } from "./Pad";
import "./gallery.css";

// One path a shade is far cheaper to redraw than one element a pixel.
const SHADES = 6;

/** An image in a square of side 1. */
function Pixels({ shades }: { shades: string }) {
  return useMemo(() => {
    const side = Math.sqrt(shades.length);
    const paths = Array.from({ length: SHADES + 1 }, () => "");
    [...shades].forEach((shade, i) => {
      paths[Number(shade)] += `M${i % side} ${Math.floor(i / side)}h1v1h-1z`;
    });
    return (
      <g transform={`scale(${1 / side})`} fill="var(--ink)" shape-rendering="crispEdges">
        {paths.slice(1).map((path, shade) => (
          <path key={shade} d={path} fill-opacity={(shade + 1) / SHADES} />
        ))}
      </g>
    );
  }, [shades]);
}

type ImageProps = Record<"place" | "x" | "y" | "side" | "font" | "zoom", number> &
  Record<"shades" | "words" | "colour", string> & { dash: Dash };

/** A move changes few of a gallery's images, and the others are not drawn again. */
function Image(props: ImageProps) {
  const { place, x, y, side, font, zoom, shades, words, colour, dash } = props;
  return useMemo(
    () => (
      <g data-image={place} transform={`translate(${x} ${y})`}>
        <g transform={`scale(${side})`}>
          <Pixels shades={shades} />
        </g>
        <rect
          width={side}
          height={side}
          fill="none"
          stroke={colour}
          stroke-width={1.5 * zoom}
          stroke-dasharray={dashes(dash, 0.8 * zoom)}
        />
        <text x={side / 2} y={side + 1.1 * font} fill={colour}>
          {words}
        </text>
      </g>
    ),
    Object.values(props),
  );
}

/** The number of columns that makes the images largest, and their side. */
function arrange(count: number, { width, height }: Box, gap: number, caption: number) {
  let best = { columns: count, side: 1 };
  for (let columns = count; columns > 0; columns--) {
    const side = Math.min(width / columns, height / Math.ceil(count / columns) - caption) - gap;
    if (side > best.side) best = { columns, side: Math.floor(side) };
  }
  return best;
}

export function Gallery({ figure, box }: { figure: Figure; box: Box }) {
  const pad = figure.marks.find((mark) => mark.kind === "Pad");
  if (pad) return <Pad mark={pad} title={figure.title} box={box} />;
  const { width, zoom } = box;
  const [count, images] = [figure.x.high, imagesOf(figure)];
  const largest = (count > 4 ? 12 : 17) * zoom;
  const [gap, caption] = [6 * zoom, 1.3 * largest];
  const { columns, side } = arrange(count, box, gap, caption);
  const widest = Math.max(1, ...images.map((image) => textWidth(image.caption, 1.1)));
  const font = clamp((side + gap) / widest, 8, largest);
  const left = (width - columns * (side + gap) + gap) / 2;
  return (
    <Surface box={box} aria-label={describeImages(figure)}>
      <g font-size={font} font-weight={600} text-anchor="middle">
        {images.map(({ mark, place, ink, caption: words }) => (
          <Image
            key={place}
            {...{ place, side, font, zoom, words }}
            x={left + (place % columns) * (side + gap)}
            y={gap / 2 + Math.floor(place / columns) * (side + gap + caption)}
            shades={ink.reduce((digits, amount) => digits + Math.round(amount * SHADES), "")}
            colour={paint(mark)}
            dash={mark.dash}
          />
        ))}
      </g>
    </Surface>
  );
}
