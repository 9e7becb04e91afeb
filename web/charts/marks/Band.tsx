import { type MarkProps, paint } from "./style";
import { trace } from "./trace";

export function Band({ mark, frame }: MarkProps<"Band">) {
  const known = [...mark.x.keys()].filter((i) => !Number.isNaN(mark.low[i] + mark.high[i]));
  const back = [...known].reverse();
  const x = [...known, ...back].map((i) => mark.x[i]);
  const y = [...known.map((i) => mark.low[i]), ...back.map((i) => mark.high[i])];
  return <path d={trace(x, y, frame)} fill={paint(mark)} opacity={0.26 * mark.opacity} />;
}
