/** A figure as SVG, filling the box that the layout gives it. */
import type { Signal } from "@preact/signals";
import type { ComponentChildren, ComponentType } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Figure, Mark, Marks } from "../runtime/ddcore";
import { language } from "../state/asked";
import { t } from "../state/link";
import { act } from "../state/session";
import { Axes } from "./Axes";
import { describe, heatMapOf } from "./data";
import { clamp, type Frame, makeFrame, pointerAt } from "./frame";
import { Gallery } from "./gallery/Gallery";
import { ARROWS, SLIP, useSteadyAxes } from "./gestures";
import { Labels } from "./labels/Labels";
import { Band } from "./marks/Band";
import { Bars } from "./marks/Bars";
import { Arrow, Rule } from "./marks/Guides";
import { Handles } from "./marks/Handles";
import { ColourBar, HeatMap } from "./marks/HeatMap";
import { Line } from "./marks/Line";
import { Points } from "./marks/Points";
import type { MarkProps } from "./marks/style";
import { Probe } from "./Probe";
import { Surface } from "./Surface";

const DRAW: { [Kind in keyof Marks]: ComponentType<MarkProps<Kind>> } = {
  Line,
  Points,
  Bars,
  Handles,
  Band,
  Rule,
  Arrow,
  HeatMap,
  Note: () => null,
  // These two belong in a gallery.
  Images: () => null,
  Pad: () => null,
};

/** Drawn again only when the mark or its frame has changed. */
function Drawn({ mark, frame, figure }: { mark: Mark; frame: Frame; figure: Figure }) {
  const Draw = DRAW[mark.kind] as ComponentType<{ mark: Mark; frame: Frame; figure: Figure }>;
  return useMemo(() => <Draw mark={mark} frame={frame} figure={figure} />, [mark, frame]);
}

function drawMarks(marks: Mark[], frame: Frame, figure: Figure) {
  return marks.map((mark, index) => {
    // A handle must keep its element, and so its grip, when other marks come and go.
    const key = mark.kind === "Handles" ? mark.name : index;
    return <Drawn key={key} mark={mark} frame={frame} figure={figure} />;
  });
}

/** The plot's size, and `--zoom`, which is read off a ruler 100 px long at zoom 1. */
function useBox() {
  const ref = useRef<HTMLDivElement>(null);
  const [box, setBox] = useState({ width: 0, height: 0, zoom: 1 });
  useLayoutEffect(() => {
    const element = ref.current as HTMLDivElement;
    const ruler = element.firstElementChild as Element;
    const measure = () => {
      const zoom = ruler.clientWidth / 100;
      setBox({ width: element.clientWidth, height: element.clientHeight, zoom });
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    observer.observe(ruler);
    return () => observer.disconnect();
  }, []);
  return { ref, ...box };
}

export interface PlotProps {
  figure: Figure;
  /** More to draw over the marks, in the same frame. */
  overlay?(frame: Frame): ComponentChildren;
  /** If given, curves are labelled where there is room, and this is told which were. */
  labelled?: Signal<string[]>;
}

export function Plot({ figure: live, ...rest }: PlotProps) {
  const { ref, width, height, zoom } = useBox();
  const { figure, listeners } = useSteadyAxes(live);
  const frame = useMemo(
    () => (width && height && !figure.is_gallery ? makeFrame(figure, width, height, zoom) : null),
    [
      figure.x,
      figure.y,
      figure.equal,
      figure.is_gallery,
      heatMapOf(figure)?.scale,
      width,
      height,
      zoom,
    ],
  );
  return (
    <div class={figure.pick ? "plot pickable" : "plot"} ref={ref} {...listeners}>
      <i class="ruler" />
      {frame && <Drawing figure={figure} frame={frame} {...rest} />}
      {figure.is_gallery && width > 0 && <Gallery figure={figure} box={{ width, height, zoom }} />}
    </div>
  );
}

function Drawing({ figure, frame, overlay, labelled }: PlotProps & { frame: Frame }) {
  const [probe, setProbe] = useState<[number, number] | null>(null);
  const press = useRef<{ from: [number, number]; isPicking: boolean } | null>(null);
  const clip = useId();
  const { left, right, top, bottom } = frame;
  const heat = heatMapOf(figure);
  const axes = useMemo(() => <Axes frame={frame} isPlane={figure.equal} />, [frame]);
  const description = useMemo(() => describe(figure), [figure, language.value]);
  const pick = ([x, y]: [number, number]) =>
    act({ name: figure.name, index: 0, x: frame.x.invert(x), y: frame.y.invert(y) });

  function onPointerDown(event: PointerEvent): void {
    if (!figure.pick || event.button) return;
    // A finger may only be scrolling past, so it picks when it lifts or slides sideways.
    press.current = { from: pointerAt(event, frame), isPicking: event.pointerType !== "touch" };
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    if (press.current.isPicking) pick(press.current.from);
  }

  function onPointerMove(event: PointerEvent): void {
    const at = pointerAt(event, frame);
    setProbe(press.current ? null : at);
    if (!press.current) return;
    const [across, down] = press.current.from.map((from, i) => Math.abs(at[i] - from));
    press.current.isPicking ||= across > Math.max(SLIP, down);
    if (press.current.isPicking) pick(at);
  }

  function onPointerUp(event: PointerEvent): void {
    if (event.pointerType === "touch") {
      if (press.current) pick(pointerAt(event, frame));
      else if (!(event.target as Element).closest(".handles, .sketch-pad")) {
        // A finger cannot hover, so the values that it tapped stay until the next touch.
        setProbe(pointerAt(event, frame));
        addEventListener("pointerdown", leave, { once: true, capture: true });
      }
    }
    press.current = null;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const at = probe ?? [(left + right) / 2, (top + bottom) / 2];
    const arrow = ARROWS[event.key];
    const stride = event.shiftKey ? 25 : 5;
    if (arrow) {
      const across = clamp(at[0] + stride * arrow[0], left, right);
      setProbe([across, clamp(at[1] + stride * arrow[1], top, bottom)]);
    } else if (event.key === "Enter" && figure.pick) pick(at);
    else if (event.key === "Escape") setProbe(null);
    else return;
    event.preventDefault();
  }

  const leave = () => {
    press.current = null;
    setProbe(null);
  };
  const isHandles = (mark: Mark) => mark.kind === "Handles";
  return (
    <>
      <Surface
        box={frame}
        role="group"
        aria-roledescription={t("chart.role")}
        aria-label={description + (figure.pick ? ` ${t("chart.keys.pick")}` : "")}
        tabindex={0}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerUp}
        onPointerCancel={leave}
        onPointerLeave={({ pointerType }) => pointerType === "touch" || leave()}
        onBlur={() => setProbe(null)}
        onKeyDown={onKeyDown}
      >
        <clipPath id={clip}>
          <rect
            x={left}
            y={top}
            width={Math.max(0, right - left)}
            height={Math.max(0, bottom - top)}
          />
        </clipPath>
        {axes}
        <g class="marks" clip-path={`url(#${clip})`}>
          {drawMarks(
            figure.marks.filter((mark) => !isHandles(mark)),
            frame,
            figure,
          )}
        </g>
        {heat && <ColourBar mark={heat} frame={frame} />}
        <Labels marks={figure.marks} frame={frame} labelled={labelled} />
        {drawMarks(figure.marks.filter(isHandles), frame, figure)}
        {overlay?.(frame)}
      </Surface>
      <div aria-live="polite">{probe && <Probe figure={figure} frame={frame} at={probe} />}</div>
    </>
  );
}
