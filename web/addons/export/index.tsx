/** Each chart as a file: SVG, PNG or CSV, or its caption. Nothing is prepared until it is asked for. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Figure } from "../../runtime/ddcore";
import { isHidden, language, presenting } from "../../state/asked";
import { lab, t } from "../../state/link";
import { busyUntil, call } from "../../state/session";
import type { Addon } from "../../ui/addons";
import { download } from "../../ui/download";
import { Icon } from "../../ui/Icon";
import { captionNow, pngOf, svgOf } from "./picture";
import { WhenWhole } from "./WhenWhole";
import "./export.css";

function csvOf(figure: Figure): Promise<Uint8Array<ArrayBuffer>> {
  // As text, because JSON has no NaN or infinity.
  const plain = JSON.stringify(figure, (_, value) =>
    value instanceof Float64Array ? Array.from(value, String) : value,
  );
  const args = { figure: JSON.parse(plain), language: language.value };
  return call("chart_csv", args);
}

const FORMATS: Record<string, [type: string, make: (figure: Figure) => Promise<BlobPart>]> = {
  svg: ["image/svg+xml", svgOf],
  png: ["image/png", pngOf],
  csv: ["text/csv", csvOf],
  // Apart from the CSV, in which programs expect a point on every row.
  txt: ["text/plain", async ({ title }) => `${[title, ...captionNow()].join("\n")}\n`],
};

function Menu({ figure, close }: { figure: Figure; close(): void }) {
  const ref = useRef<HTMLDivElement>(null);
  const [wanted, setWanted] = useState<string>();
  const [hasFailed, setHasFailed] = useState(false);
  useLayoutEffect(() => {
    const around = ref.current?.parentElement;
    const onKey = (event: KeyboardEvent) => event.key === "Escape" && close();
    const onElsewhere = (event: Event) => around?.contains(event.target as Node) || close();
    const listening = new AbortController();
    document.addEventListener("keydown", onKey, listening);
    document.addEventListener("pointerdown", onElsewhere, listening);
    document.addEventListener("focusin", onElsewhere, listening);
    return () => listening.abort();
  }, []);

  async function save(ending: string): Promise<void> {
    setWanted(undefined);
    const [type, make] = FORMATS[ending];
    const name = `descent-lab-${lab.value.name}-${figure.name}.${ending}`;
    try {
      download(name, type, await busyUntil(make(figure)));
      close();
    } catch {
      setHasFailed(true);
    }
  }
  return (
    <div class="export-menu" ref={ref}>
      {Object.keys(FORMATS).map((ending) => (
        <button
          type="button"
          class="quiet"
          key={ending}
          data-export={ending}
          onClick={() => setWanted(ending)}
        >
          <b>{ending.toUpperCase()}</b> {t(`export.${ending}`)}
        </button>
      ))}
      <p role="status">
        {wanted ? (
          <WhenWhole act={() => save(wanted)} meanwhile={t("export.waiting")} />
        ) : (
          hasFailed && t("export.failed")
        )}
      </p>
    </div>
  );
}

function FigureTool({ figure }: { figure: Figure }) {
  const [isOpen, setIsOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  if (isHidden("export") || presenting.value) return null;
  function close(): void {
    if (document.activeElement?.closest(".export-menu"))
      button.current?.focus({ preventScroll: true });
    setIsOpen(false);
  }
  return (
    <div class="export">
      <button
        type="button"
        class="icon"
        ref={button}
        title={t("export.download", { title: figure.title })}
        aria-expanded={isOpen}
        onClick={() => setIsOpen(!isOpen)}
      >
        <Icon path="M10 3v10M6 9l4 4 4-4M4 16h12" />
      </button>
      {isOpen && <Menu figure={figure} close={close} />}
    </div>
  );
}

export default { FigureTool } satisfies Addon;
