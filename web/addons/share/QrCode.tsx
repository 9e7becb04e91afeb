import { useState } from "preact/hooks";
import { encode } from "uqr";
import { t } from "../../state/link";

// A longer link fits the standard, but is too fine to scan across a room.
const LONGEST = 1000;

function Squares({ text }: { text: string }) {
  const { data, size } = encode(text, { border: 4 });
  const path = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg viewBox={`0 0 ${size} ${size}`} shape-rendering="crispEdges" aria-hidden="true">
      <rect width={size} height={size} fill="#fff" />
      <path d={path.join("")} />
    </svg>
  );
}

export function QrCode({ text }: { text: string }) {
  const [isLarge, setLarge] = useState(false);
  if (text.length > LONGEST) return <p class="qr">{t("share.qr_too_long")}</p>;
  return (
    <button type="button" class={isLarge ? "qr large" : "qr"} onClick={() => setLarge(!isLarge)}>
      <Squares text={text} />
      {t(isLarge ? "share.qr_shrink" : "share.qr_enlarge")}
    </button>
  );
}

export function QrForTheRoom({ text }: { text: string }) {
  if (text.length > LONGEST) return <p>{t("share.qr_too_long")}</p>;
  return (
    <>
      <Squares text={text} />
      <p class="address">{text}</p>
    </>
  );
}
