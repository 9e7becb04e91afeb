/** The rest of a curve, as the student draws it. */
import { effect, signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { formatNumber } from "../charts/format";
import { clamp, type Frame, makeScale, pointerAt } from "../charts/frame";
import { textWidth } from "../charts/text";
import type { Ask, Figure } from "../runtime/ddcore";
import { t } from "../state/link";
import { step } from "../state/playing";
import { draft, keepDraft } from "./draft";

export type Point = [x: number, y: number];

const COLUMNS = 24;
/** So many columns lie between the points that the keys move. */
const KEY_STRIDE = 4;
const LEVELS = 20;
const FINE = 1000;

/** Null for what was saved when the step asked another kind of question. */
export function savedSketch<T>(saved: string): T | null {
  try {
    return /^[[{]/.test(saved) ? JSON.parse(saved) : null;
  } catch {
    return null;
  }
}

/** The height of the line in each column that has been drawn, in the axis's units. */
const heights = signal<Record<number, number>>({});
const focused = signal(0);
effect(() => {
  heights.value = step.value?.ask?.form === "sketch" ? (savedSketch(draft.value) ?? {}) : {};
});

/** As JSON with no more digits than a hand draws, since a course site keeps little. */
export const briefly = (drawn: object) =>
  JSON.stringify(drawn, (_, each) =>
    typeof each === "number" ? Number(each.toPrecision(6)) : each,
  );

export function keepSketch(drawn: Record<number, number>): void {
  heights.value = drawn;
  keepDraft(briefly(drawn));
}

function columnsOf({ start }: Ask, figure: Figure): number[] {
  const scale = makeScale({ ...figure.x, low: start[0] }, 0, COLUMNS, 1);
  return Array.from({ length: COLUMNS + 1 }, (_, column) => scale.invert(column));
}

export function drawnPoints(ask: Ask, figure: Figure): Point[] {
  const columns = columnsOf(ask, figure);
  const drawn = Object.entries(heights.value).map(([at, y]): Point => [columns[Number(at)], y]);
  return [ask.start, ...drawn];
}

export function SketchLine({ points, frame }: { points: Point[]; frame: Frame }) {
  const pixels = points.map(([x, y]) => [frame.x(x), clamp(frame.y(y), frame.top, frame.bottom)]);
  const [, lastHeight] = pixels[pixels.length - 1];
  const side = lastHeight < frame.top + 2.5 * frame.font ? 1.4 : -0.8;
  return (
    <g class="sketch" data-sketch>
      <path d={`M${pixels.join("L")}`} stroke-width={3 * frame.zoom} />
      {points.length > 1 && (
        <text x={frame.right - 4} y={lastHeight + side * frame.font} text-anchor="end">
          {t("guide.your_sketch")}
        </text>
      )}
    </g>
  );
}

export function SketchPad({ ask, figure, frame }: { ask: Ask; figure: Figure; frame: Frame }) {
  const last = useRef<Point | null>(null);
  const { top, bottom, right, font } = frame;
  const left = frame.x(ask.start[0]);
  const points = drawnPoints(ask, figure);

  /** Fills every column that the pointer has crossed since it was last seen. */
  function draw(event: PointerEvent): void {
    const [across, down] = pointerAt(event, frame);
    const column = clamp(Math.round((COLUMNS * (across - left)) / (right - left)), 1, COLUMNS);
    const [from, fromDown] = last.current ?? [column, down];
    const next = { ...heights.value };
    for (let at = Math.min(from, column); at <= Math.max(from, column); at++) {
      const share = from === column ? 1 : (at - from) / (column - from);
      next[at] = frame.y.invert(fromDown + share * (down - fromDown));
    }
    last.current = [column, down];
    heights.value = next;
    event.stopPropagation();
  }
  const lift = () => {
    last.current = null;
    keepSketch(heights.value);
  };
  const hint = t("guide.draw_here");
  const ring = focused.value && [
    left + ((right - left) * focused.value) / COLUMNS,
    frame.y(heightAt(focused.value, ask)),
  ];
  return (
    <g>
      <rect
        class="sketch-pad"
        data-sketch-pad
        x={left}
        y={top}
        width={Math.max(0, right - left)}
        height={Math.max(0, bottom - top)}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          draw(event);
        }}
        onPointerMove={(event) => (last.current ? draw(event) : event.stopPropagation())}
        onPointerUp={lift}
        onPointerCancel={lift}
        // Safari and Chromium ignore touch-action inside an SVG.
        onTouchStart={(event) => event.preventDefault()}
      />
      {points.length === 1 && textWidth(hint, font) < right - left && (
        <text class="sketch-hint" x={(left + right) / 2} y={top + 2 * font} text-anchor="middle">
          {hint}
        </text>
      )}
      <SketchLine points={points} frame={frame} />
      <circle class="sketch-start" cx={left} cy={frame.y(ask.start[1])} r={4.5 * frame.zoom} />
      {ring && <circle class="sketch-ring" cx={ring[0]} cy={ring[1]} r={8 * frame.zoom} />}
    </g>
  );
}

/** A column that is not drawn yet starts level with the nearest before it. */
function heightAt(column: number, ask: Ask): number {
  return column === 0 ? ask.start[1] : (heights.value[column] ?? heightAt(column - 1, ask));
}

/** The same sketch for keys and screen readers: a slider for each of a few points. */
export function SketchSliders({ ask, figure }: { ask: Ask; figure: Figure }) {
  const [columns, level] = [columnsOf(ask, figure), makeScale(figure.y, 0, FINE, FINE)];
  function put(column: number, height: number): void {
    const apart = Object.entries(heights.value).filter(
      ([at]) => Math.abs(Number(at) - column) >= KEY_STRIDE,
    );
    keepSketch({ ...Object.fromEntries(apart), [column]: height });
  }
  const keyed = Array.from({ length: COLUMNS / KEY_STRIDE }, (_, at) => (at + 1) * KEY_STRIDE);
  return (
    <div class="sketch-keys">
      {keyed.map((column) => (
        <input
          key={column}
          type="range"
          min={0}
          max={LEVELS}
          value={Math.round((level(heightAt(column, ask)) * LEVELS) / FINE)}
          aria-label={t("guide.sketch_point", {
            y: figure.y.label,
            x: `${figure.x.label} = ${formatNumber(columns[column], 2)}`,
          })}
          aria-valuetext={formatNumber(heightAt(column, ask), 2)}
          onFocus={() => (focused.value = column)}
          onBlur={() => (focused.value = 0)}
          onInput={({ currentTarget }) =>
            put(column, level.invert((currentTarget.valueAsNumber * FINE) / LEVELS))
          }
        />
      ))}
      <small>{t("guide.sketch_keys")}</small>
    </div>
  );
}
