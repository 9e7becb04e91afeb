import { clamp, type Frame } from "./frame";
import { LINE_HEIGHT, type Title, textWidth } from "./text";

interface TitleProps {
  title: Title;
  frame: Frame;
  /** Where its first line stands: so far down, or if it is upright, so far across. */
  baseline: number;
  upright?: boolean;
}

/** Centred on its axis, or as near to that as the chart's edges allow. */
export function AxisTitle({ title, frame, baseline, upright }: TitleProps) {
  const { left, right, top, bottom, width, height } = frame;
  const [middle, end] = upright ? [(top + bottom) / 2, height] : [(left + right) / 2, width];
  const along = clamp(middle, title.width / 2 + 2, end - title.width / 2 - 2);
  let transform = `translate(${along} ${baseline})`;
  if (upright) {
    // A lone symbol is not turned: on its side, y reads as λ.
    const isSymbol = /^.[₀-₉]?$/u.test(title.lines.join(" "));
    transform = isSymbol
      ? `translate(${baseline - 0.35 * title.font} ${along + 0.35 * title.font})`
      : `translate(${baseline} ${along}) rotate(-90)`;
  }
  return (
    <g class="axis-title" transform={transform} text-anchor="middle">
      {title.lines.map((line, row) => (
        <text key={row} y={row * LINE_HEIGHT * title.font} font-size={title.font}>
          {line}
        </text>
      ))}
    </g>
  );
}

/** The labels under the x axis: inside the chart, and apart. The last, which may be ∞, is kept. */
function labelsAcross({ x, left, right, font, width }: Frame) {
  const labels = x.ticks
    .filter(([value]) => x(value) >= left - 1 && x(value) <= right + 1)
    .map(([value, label]) => {
      const half = textWidth(label, font) / 2;
      return { value, label, half, at: clamp(x(value), half, width - half - 1) };
    });
  const kept = labels.splice(-1);
  for (const label of labels) {
    const isApart = kept.every(
      ({ at, half }) => Math.abs(at - label.at) > half + label.half + 0.3 * font,
    );
    if (isApart) kept.splice(-1, 0, label);
  }
  return kept;
}

export function Axes({ frame, isPlane }: { frame: Frame; isPlane: boolean }) {
  const { x, y, left, right, top, bottom, font, titles } = frame;
  const across = (value: number) => `M${left} ${y(value)}H${right}`;
  const down = (value: number) => `M${x(value)} ${top}V${bottom}`;
  const grid = y.ticks.map(([value]) => across(value));
  const edges = [`M${left} ${bottom}H${right}`, ...x.ticks.map(([at]) => `M${x(at)} ${bottom}v4`)];
  if (isPlane) {
    // Squared paper, with its origin.
    grid.push(...x.ticks.map(([value]) => down(value)));
    if (left < x(0) && x(0) < right) edges.push(down(0));
    if (top < y(0) && y(0) < bottom) edges.push(across(0));
  }
  return (
    <g class="axes" fill="var(--quiet)">
      <path d={grid.join("")} stroke="var(--grid)" />
      <path d={edges.join("")} stroke="var(--edge)" />
      <g text-anchor="middle">
        {labelsAcross(frame).map(({ value, label, at }) => (
          <text key={value} x={at} y={bottom + 1.35 * font}>
            {label}
          </text>
        ))}
      </g>
      <AxisTitle title={titles.x} frame={frame} baseline={bottom + 2.7 * font} />
      <AxisTitle title={titles.y} frame={frame} baseline={1.2 * font} upright />
      <g text-anchor="end">
        {y.ticks.map(([value, label]) => (
          <text key={value} x={left - 6} y={y(value) + 0.35 * font}>
            {label}
          </text>
        ))}
      </g>
    </g>
  );
}
