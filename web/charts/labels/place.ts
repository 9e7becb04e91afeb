/** Where each label goes: inside the frame, and clear of lines and of other labels. */
import type { Mark } from "../../runtime/ddcore";
import { clamp, type Frame } from "../frame";
import { LINE_HEIGHT, textWidth } from "../text";
import { placeBadge } from "./badges";
import { type Box, Ink, SHAPE, WORDS } from "./ink";

interface Placed {
  mark: Mark;
  box: Box;
}

type Corner = [left: number, top: number];

const GAP = 5;
/** Places to try along a curve or a rule, as shares of the way across the chart. */
const ALONG = Array.from({ length: 13 }, (_, step) => step / 12);

/** Places for the label of a rule, arrow or note, best first; none if that is out of view. */
function corners(mark: Mark, width: number, height: number, frame: Frame): Corner[] {
  const { x, y, left, right, top, bottom, font } = frame;
  const isInView = (across: number, down: number) =>
    across >= left - 1 && across <= right + 1 && down >= top - 1 && down <= bottom + 1;
  const each = (lefts: number[], tops: number[]) =>
    tops.flatMap((down) => lefts.map((across): Corner => [across, down]));
  const beside = (at: number) => [at + GAP, at - GAP - width];

  if (mark.kind === "Rule" && mark.axis === "x" && isInView(x(mark.at), top)) {
    const rows = ALONG.map((share) => top + share * (bottom - top - height));
    // Solid rules follow a slider, so they take the other side from the fixed ones.
    const sides = beside(x(mark.at));
    return each(mark.dash === "solid" ? sides : sides.reverse(), rows);
  }
  if (mark.kind === "Rule" && mark.axis === "y" && isInView(left, y(mark.at))) {
    const lefts = ALONG.map((share) => left + GAP + share * (right - left - width - GAP));
    return each(lefts, [y(mark.at) - height - font / 3, y(mark.at) + font / 3]);
  }
  if (mark.kind === "Note" && isInView(x(mark.x), y(mark.y))) {
    const [across, down] = [x(mark.x), y(mark.y)];
    const [start, end] = beside(across);
    const middle = across - width / 2;
    const above = down - 0.6 * font - height;
    const rows = [above, down + 0.6 * font, above - height, down + 0.6 * font + height];
    return each([{ start, middle, end }[mark.anchor], start, end], rows);
  }
  if (mark.kind !== "Arrow") return [];
  const [across, down] = [x(mark.end[0]), y(mark.end[1])];
  const [sides, rows] = [beside(across), [down - GAP - height, down + GAP]];
  if (across < x(mark.start[0])) sides.reverse();
  if (down > y(mark.start[1])) rows.reverse();
  return each([...sides, across - width / 2], [...rows, down - height / 2]);
}

/** The first box that nothing crosses, or else the one that is crossed least. */
function clearest(boxes: Box[], ink: Ink): Box | undefined {
  let [best, least] = [boxes[0], Infinity];
  for (const box of boxes) {
    const padded = { ...box, left: box.left - 1, right: box.right + 1 };
    const crossed = ink.count(padded, ~WORDS) + 20 * ink.count(padded, WORDS);
    if (crossed < least) [best, least] = [box, crossed];
    if (!crossed) break;
  }
  return best;
}

/** Just above and just below a curve, from the right; odd places are below. */
const CURVE_PLACES = [...Array(2 * ALONG.length).keys()];

/** A clear box along a curve, where its name could not be taken for another curve's. */
function besideCurve(mark: Mark, place: number, ink: Ink, frame: Frame): Box | null {
  const { font } = frame;
  const [width, height] = [textWidth(mark.label ?? "", font), LINE_HEIGHT * font];
  const slack = frame.right - frame.left - width - 2 * font;
  const left = frame.right - font - width - ALONG[place >> 1] * slack;
  const own = ink.bitOf.get(mark) ?? 0;
  const curve = slack > 0 && ink.stretch(own, left, left + width);
  if (!curve || curve.bottom - curve.top > 3 * font) return null;
  const top = place % 2 ? curve.bottom + font / 4 : curve.top - font / 4 - height;
  const box = { left, right: left + width, top, bottom: top + height };
  if (box.top < frame.top || box.bottom > frame.bottom) return null;
  const crossing = { ...box, left: left - font / 2, right: box.right + font / 2 };
  const around = {
    left: left - font,
    right: box.right + font,
    top: Math.min(box.top - 0.7 * font, curve.top),
    bottom: Math.max(box.bottom + 0.7 * font, curve.bottom),
  };
  return ink.count(crossing, ~own) || ink.count(around, ~(own | SHAPE | WORDS)) ? null : box;
}

/** Curves whose name says all that the legend would, on a background that words can be read on. */
function curvesToName(marks: Mark[]): Mark[] {
  if (marks.some(({ kind }) => kind === "HeatMap")) return [];
  const isAlone = (mark: Mark) => marks.every((each) => each === mark || each.label !== mark.label);
  return marks.filter(
    (mark) => mark.kind === "Line" && mark.label && !mark.fill && !mark.hint && isAlone(mark),
  );
}

/**
 * With `lastPlaces`, curves are labelled too, where there is room. It remembers where each name
 * was, so that the name stays there for as long as it can while a slider moves.
 */
export function placeLabels(marks: Mark[], frame: Frame, lastPlaces?: Map<Mark["label"], number>) {
  const anchored = marks.filter(({ kind, label }) => label && /Rule|Arrow|Note/.test(kind));
  const curves = lastPlaces ? curvesToName(marks) : [];
  const pinned = marks.filter(({ pin }) => pin);
  const placed: Placed[] = [];
  if (!anchored.length && !curves.length && !pinned.length) return placed;
  const ink = new Ink(marks, frame);
  function put(mark: Mark, box: Box): void {
    ink.fill(box.left, box.top + 2, box.right, box.bottom - 2, WORDS);
    placed.push({ mark, box });
  }

  for (const mark of anchored) {
    const [width, height] = [textWidth(mark.label ?? "", frame.font), LINE_HEIGHT * frame.font];
    const boxes = corners(mark, width, height, frame).map(([across, down]) => {
      const left = Math.max(0, Math.min(Math.max(across, frame.left + 3), frame.right - width));
      const top = clamp(down, frame.top, frame.bottom - height);
      return { left, right: left + width, top, bottom: top + height };
    });
    const box = clearest(boxes, ink);
    if (box) put(mark, box);
  }
  for (const mark of pinned) {
    const found = placeBadge(mark, ink, frame, lastPlaces?.get(mark.title));
    if (!found) continue;
    put(mark, found.box);
    lastPlaces?.set(mark.title, found.index);
  }
  for (const mark of curves) {
    for (const place of new Set([lastPlaces?.get(mark.label) ?? 0, ...CURVE_PLACES])) {
      const box = besideCurve(mark, place, ink, frame);
      if (!box) continue;
      put(mark, box);
      lastPlaces?.set(mark.label, place);
      break;
    }
  }
  return placed;
}
