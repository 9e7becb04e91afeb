/** Where a figure's axes lie on screen, and their ticks. */
import { scaleLinear, scaleLog } from "d3-scale";
import type { Axis, Figure } from "../runtime/ddcore";
import { formatNumber, powerOfTen } from "./format";
import { fitTitle, type Title, textWidth } from "./text";

interface Scale {
  /** Value to pixel. Far-off values stop well outside the frame, where SVG is still exact. */
  (value: number): number;
  invert(pixel: number): number;
  ticks: [value: number, label: string][];
}

export interface Frame {
  x: Scale;
  y: Scale;
  left: number;
  right: number;
  top: number;
  bottom: number;
  /** Of the whole chart, with its margins. */
  width: number;
  height: number;
  titles: { x: Title; y: Title; colour: Title };
  /** Size of the type in pixels, and how many times its usual size everything is drawn. */
  font: number;
  zoom: number;
}

/** The room that a figure has. */
export type Box = Pick<Frame, "width" | "height" | "zoom">;

const FAR = 2e4;

export const fontAt = (zoom: number) => 12 * zoom;

function logTicks({ low, high }: Axis, room: number): Scale["ticks"] {
  const [first, last] = [Math.ceil(Math.log10(low) - 1e-9), Math.floor(Math.log10(high) + 1e-9)];
  const stride = [1, 2, 4, 6, 8, 10].find((each) => (last - first) / each < room * 1.25) ?? 20;
  const isPlain = first >= -1 && last <= 3;
  const multiples = isPlain && (last - first + 1) * 3 <= room + 2 ? [1, 2, 5] : [1];
  const ticks: Scale["ticks"] = [];
  for (let power = first - 1; power <= last; power++) {
    for (const multiple of power % stride === 0 ? multiples : []) {
      const value = multiple * 10 ** power;
      if (value < low * 0.999 || value > high * 1.001) continue;
      ticks.push([
        value,
        isPlain || power === 0 || power === 1 ? formatNumber(value) : powerOfTen(power),
      ]);
    }
  }
  return ticks.length > 1 ? ticks : linearTicks(low, high, 3);
}

function linearTicks(low: number, high: number, room: number): Scale["ticks"] {
  const values = scaleLinear([low, high], [0, 1]).ticks(room);
  return values.map((value) => [value, formatNumber(value, 10)]);
}

export function makeScale(axis: Axis, from: number, to: number, spacing: number): Scale {
  const inner = (axis.log ? scaleLog : scaleLinear)([axis.low, axis.high], [from, to]);
  const room = Math.max(2, Math.abs(to - from) / spacing);
  // By hand, because it runs for every point of every redraw.
  const warp = axis.log ? Math.log : Number;
  const origin = warp(axis.low);
  const slope = (to - from) / (warp(axis.high) - origin);
  const place = (value: number) => {
    if (Number.isNaN(value)) return value;
    if (value === Infinity) return Math.sign(to - from) * FAR;
    if (value <= (axis.log ? 0 : -Infinity)) return Math.sign(from - to) * FAR;
    const pixel = from + slope * (warp(value) - origin);
    return Math.round(Math.max(-FAR, Math.min(FAR, pixel)) * 10) / 10;
  };
  const automatic = axis.log
    ? logTicks(axis, room)
    : linearTicks(axis.low, axis.high, Math.min(7, room * 0.8));
  return Object.assign(place, { invert: inner.invert, ticks: axis.ticks ?? automatic });
}

function widened(axis: Axis, span: number): Axis {
  const middle = (axis.low + axis.high) / 2;
  return { ...axis, low: middle - span / 2, high: middle + span / 2 };
}

export function makeFrame(figure: Figure, width: number, height: number, zoom: number): Frame {
  const font = fontAt(zoom);
  const colourBar = figure.marks.find((mark) => mark.kind === "HeatMap")?.scale;
  const titles = {
    x: fitTitle(figure.x.label, width - font, font),
    y: fitTitle(figure.y.label, height - font, font),
    colour: fitTitle(colourBar?.label ?? "", height - font, font),
  };
  const [top, bottom] = [0.9 * font, height - 3.1 * font - titles.x.extra];
  const ticksWidth = (axis: Axis) => {
    const { ticks } = makeScale(axis, bottom, top, 2.6 * font);
    return Math.max(2.3 * font, ...ticks.map(([, label]) => textWidth(label, font)));
  };
  const left = 2.2 * font + titles.y.extra + ticksWidth(figure.y);
  const right =
    width - (colourBar ? 3.5 * font + titles.colour.extra + ticksWidth(colourBar) : 1.3 * font);
  let { x, y } = figure;
  if (figure.equal) {
    const unit = Math.max((x.high - x.low) / (right - left), (y.high - y.low) / (bottom - top));
    [x, y] = [widened(x, unit * (right - left)), widened(y, unit * (bottom - top))];
  }
  const scales = {
    x: makeScale(x, left, right, 4 * font),
    y: makeScale(y, bottom, top, 2.6 * font),
  };
  return { ...scales, left, right, top, bottom, width, height, titles, font, zoom };
}

export const clamp = (value: number, low: number, high: number) =>
  Math.max(low, Math.min(high, value));

/** A pointer's place in the chart's pixels, kept inside the frame. */
export function pointerAt(event: PointerEvent, frame: Frame): [x: number, y: number] {
  const svg = (event.currentTarget as Element).closest("svg") as SVGSVGElement;
  const box = svg.getBoundingClientRect();
  return [
    clamp(event.clientX - box.left, frame.left, frame.right),
    clamp(event.clientY - box.top, frame.top, frame.bottom),
  ];
}
