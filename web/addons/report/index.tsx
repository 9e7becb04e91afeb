import { useState } from "preact/hooks";
import type { Figure } from "../../runtime/ddcore";
import { isHandingIn } from "../../state/activity";
import { isHidden, presenting } from "../../state/asked";
import { lab, t } from "../../state/link";
import { busyUntil } from "../../state/session";
import type { Addon } from "../../ui/addons";
import { Icon, IconButton } from "../../ui/Icon";
import { LAB } from "../exercises/state";
import { WhenWhole } from "../export/WhenWhole";
import { addChart, charts, MOST_CHARTS } from "./charts";
import { ReportDialog } from "./ReportDialog";
import "./report.css";

const SHEET = "M5 3h7l3 3v11H5z";
const isOffered = () => !isHidden("export") && !presenting.value;

async function add(figure: Figure): Promise<void> {
  if (charts.value.length < MOST_CHARTS) await addChart(figure);
  isHandingIn.value = true;
  requestAnimationFrame(() =>
    document.querySelector<HTMLElement>(".report li:last-child textarea")?.focus(),
  );
}

function FigureTool({ figure }: { figure: Figure }) {
  const [isWanted, setWanted] = useState(false);
  if (!isOffered()) return null;
  const keep = () => {
    setWanted(false);
    busyUntil(add(figure));
  };
  return (
    <>
      <IconButton
        path={`${SHEET}M10 8v6M7 11h6`}
        data-add-to-report
        title={t("report.add", { title: figure.title })}
        aria-pressed={isWanted || undefined}
        onClick={() => setWanted(!isWanted)}
      />
      {isWanted && <WhenWhole act={keep} />}
    </>
  );
}

function Tool() {
  const count = charts.value.length;
  if (!isOffered() || (!count && lab.value.name !== LAB)) return null;
  return (
    <button type="button" data-report onClick={() => (isHandingIn.value = true)}>
      <Icon path={`${SHEET}M7.5 10h5M7.5 13h5`} />
      {t("report.title") + (count ? ` (${count})` : "")}
    </button>
  );
}

const Everywhere = () =>
  isHandingIn.value ? <ReportDialog onClose={() => (isHandingIn.value = false)} /> : null;

export default { FigureTool, Tool, Everywhere } satisfies Addon;
