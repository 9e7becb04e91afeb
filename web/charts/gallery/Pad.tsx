/** A square to draw in, by pointer or by keys. ddcore/app/drawing.py has the form of its setting. */
import { useRef, useState } from "preact/hooks";
import type { Marks } from "../../runtime/ddcore";
import { t } from "../../state/link";
import { choose, isCurrent } from "../../state/session";
import { type Box, clamp } from "../frame";
import { ARROWS } from "../gestures";
import { paint } from "../marks/style";
import { Surface } from "../Surface";

type Point = [across: number, down: number];

const LAST = 99;
const MOST_POINTS = 500;
const LEAST_MOVE = 4;
const KEY_MOVE = 10;
// The corners of a number pad.
const MOVES: Record<string, Point> = {
  ...ARROWS,
  Home: [-1, -1],
  PageUp: [1, -1],
  End: [-1, 1],
  PageDown: [1, 1],
};

function strokesOf({ x, y }: Marks["Pad"]): Point[][] {
  const strokes: Point[][] = [[]];
  for (let i = 0; i < x.length; i++) {
    if (Number.isNaN(x[i])) strokes.push([]);
    else strokes[strokes.length - 1].push([x[i], y[i]]);
  }
  return strokes.filter((stroke) => stroke.length);
}

const twoDigits = (value: number) => String(value).padStart(2, "0");
const written = (strokes: Point[][]) =>
  strokes.map((stroke) => stroke.flat().map(twoDigits).join("")).join("-");
const onPad = (point: number[]) => point.map((at) => clamp(Math.round(at), 0, LAST)) as Point;

export function Pad({ mark, title, box }: { mark: Marks["Pad"]; title: string; box: Box }) {
  const { width, height } = box;
  const { setting } = mark;
  const [pen, setPen] = useState<Point>([50, 10]);
  // The strokes as the page has them, from the moment the pen is down until ddcore has caught up.
  const own = useRef<{ strokes: Point[][]; isDown: boolean } | null>(null);
  if (isCurrent.value && !own.current?.isDown) own.current = null;
  const present = () => own.current?.strokes ?? strokesOf(mark);

  function keep(strokes: Point[][], isDown: boolean, at: Point): void {
    if (!setting) return;
    if (strokes.flat().length <= MOST_POINTS) {
      own.current = { strokes, isDown };
      choose(setting, written(strokes));
    }
    setPen([...at]);
  }

  const lower = (at: Point) => keep([...present(), [at]], true, at);
  const lift = () => own.current?.isDown && keep(present(), false, pen);

  function moveTo(at: Point): void {
    const strokes = present();
    if (own.current?.isDown)
      keep([...strokes.slice(0, -1), [...strokes.slice(-1)[0], at]], true, at);
    else setPen(at);
  }

  const side = Math.max(1, Math.min(width, height) - 6);
  const [left, top] = [(width - side) / 2, 3];

  function pointOf(event: PointerEvent): Point {
    const { x, y } = (event.currentTarget as Element).getBoundingClientRect();
    return onPad([event.clientX - x, event.clientY - y].map((at) => (at * LAST) / side));
  }

  function onPointerDown(event: PointerEvent): void {
    if (event.button || !event.isPrimary) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    lower(pointOf(event));
  }

  function onPointerMove(event: PointerEvent): void {
    if (!own.current?.isDown || !event.buttons || !event.isPrimary) return;
    const [at, from] = [pointOf(event), present().flat().at(-1) as Point];
    if (Math.hypot(at[0] - from[0], at[1] - from[1]) >= LEAST_MOVE) moveTo(at);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const move = MOVES[event.key];
    if (move) moveTo(onPad(pen.map((at, axis) => at + KEY_MOVE * move[axis])));
    else if (event.key === "Backspace") keep(present().slice(0, -1), false, pen);
    else if (event.key !== " " && event.key !== "Enter") return;
    else if (own.current?.isDown) lift();
    else lower(pen);
    event.preventDefault();
    event.stopPropagation();
  }

  const strokes = present();
  const isDown = own.current?.isDown;
  const facts = { x: pen[0], y: pen[1], strokes: strokes.length };
  const square = { left: `${left}px`, top: `${top}px`, width: `${side}px`, height: `${side}px` };
  return (
    <>
      <Surface box={box} aria-label={`${title}. ${t("chart.pad.strokes", facts)}`}>
        <rect x={left} y={top} width={side} height={side} fill="none" stroke="var(--edge)" />
        <path
          data-strokes={strokes.length}
          transform={`translate(${left} ${top}) scale(${side / LAST})`}
          d={strokes.map((stroke) => `M${stroke[0]}L${stroke.join(" ")}`).join("")}
          fill="none"
          stroke={paint(mark)}
          stroke-width={mark.width * LAST}
          stroke-linecap="round"
          stroke-linejoin="round"
        />
        {!strokes.length && (
          <text x={width / 2} y={top + side / 2} text-anchor="middle" fill="var(--quiet)">
            {mark.hint}
          </text>
        )}
      </Surface>
      {setting && (
        <>
          <div
            class="pad"
            style={square}
            data-pad={setting}
            role="application"
            // biome-ignore lint/a11y/noNoninteractiveTabindex: it is drawn on by keys too
            tabIndex={0}
            aria-roledescription={t("chart.pad.role")}
            aria-label={`${title}. ${t("chart.pad.keys")}`}
            onPointerDown={onPointerDown}
            onPointerMove={onPointerMove}
            onPointerUp={lift}
            onPointerCancel={lift}
            onBlur={lift}
            onKeyDown={onKeyDown}
          >
            <i
              class={isDown ? "pen down" : "pen"}
              style={{ left: `${pen[0]}%`, top: `${pen[1]}%` }}
            />
            <small aria-hidden="true">{t("chart.pad.hint")}</small>
            <span aria-live="polite">{t(isDown ? "chart.pad.down" : "chart.pad.up", facts)}</span>
          </div>
          <button
            type="button"
            class="clear-pad"
            style={{ right: `max(0px, ${left}px - 5em)` }}
            onClick={() => keep([], false, pen)}
          >
            {t("chart.pad.clear")}
          </button>
        </>
      )}
    </>
  );
}
