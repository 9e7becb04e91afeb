/** Numbers and dates, as axes, tooltips and tables write them. */
import type { Axis, Numbers } from "../runtime/ddcore";

const raised = (power: number) =>
  [...String(power)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻").join("");

export const powerOfTen = (power: number) => `10${raised(power)}`;

export function formatNumber(value: number, digits = 5): string {
  if (Number.isNaN(value)) return "";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const [mantissa, power] = value
    .toExponential(digits - 1)
    .split("e")
    .map(Number);
  const isPlain = power >= -3 && power < 7;
  const plain = Math.abs(value) >= 10 ** digits ? Math.round(value) : +value.toPrecision(digits);
  return (isPlain ? String(plain) : `${mantissa}×${powerOfTen(power)}`).replace("-", "−");
}

const DAY = 86_400;

/** Seconds since 1970, as `ddcore.data.years.moment_of` reads a decimal year: in no time zone. */
function secondsOf(year: number): number {
  const whole = Math.floor(year);
  const [start, end] = [whole, whole + 1].map((each) => new Date(0).setUTCFullYear(each) / 1000);
  return start + Math.round((year - whole) * (end - start));
}

/** All of a series is written alike: to the day, the minute or the second, as its values need. */
function dateWriter(years: Numbers): Writer {
  const moments = Array.from(years, secondsOf).filter(Number.isFinite);
  const allOn = (unit: number) => moments.every((moment) => moment % unit === 0);
  const isSparse = Math.max(...moments) - Math.min(...moments) > DAY * moments.length;
  let cut = isSparse ? "T" : ".";
  if (allOn(60)) cut = allOn(DAY) ? "T" : ":00.";
  return (year) => {
    const moment = new Date(1000 * secondsOf(year));
    return Number.isNaN(+moment) ? "" : moment.toISOString().split(cut)[0].replace("T", " ");
  };
}

type Writer = (value: number, digits?: number) => string;

/** How to write the values of one series along an axis. */
export function writerFor({ dates, infinity_at }: Axis, series: Numbers): Writer {
  if (dates) return dateWriter(series);
  return (value, digits) =>
    formatNumber(value >= (infinity_at ?? Infinity) ? Infinity : value, digits);
}
