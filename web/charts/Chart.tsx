import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../state/link";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/Icon";
import { DataTable } from "./DataTable";
import { Legend, PinLegend } from "./Legend";
import { Plot, type PlotProps } from "./Plot";
import "./charts.css";

const ENLARGE = "M12 4h4v4M16 4l-5 5M8 16H4v-4M4 16l5-5";
const SHRINK = "M15 9h-4V5M11 9l5-5M5 11h4v4M9 11l-5 5";

interface Props extends Pick<PlotProps, "figure" | "overlay"> {
  /** Whether it has buttons in its corner. The children are more of them. */
  tools?: boolean;
  children?: ComponentChildren;
}

/** A figure with its title and legend. Enlarged, it stays in the page, so the controls still work. */
export function Chart({ figure, overlay, tools = true, children }: Props) {
  const [showsTable, setShowsTable] = useState(false);
  const [isEnlarged, setEnlarged] = useState(false);
  const labelled = useSignal<string[]>([]);
  const classes = [
    "panel",
    figure.wide && "wide",
    figure.equal && "equal",
    isEnlarged && "enlarged",
  ];
  function resize(event: Event): void {
    const panel = (event.currentTarget as Element).closest("figure");
    setEnlarged(!isEnlarged);
    requestAnimationFrame(() => panel?.scrollIntoView({ block: "nearest" }));
  }
  return (
    <figure data-figure={figure.name} class={classes.filter(Boolean).join(" ")}>
      <figcaption>
        <b>{figure.title}</b>
        <Legend marks={figure.marks} labelled={labelled} />
      </figcaption>
      {figure.pins.length > 0 && <PinLegend pins={figure.pins} />}
      {tools && (
        <div class="panel-tools">
          <IconButton
            path="M3 4h14v12H3zM3 8h14M3 12h14M8 4v12"
            title={t("chart.table", { title: figure.title })}
            onClick={() => setShowsTable(true)}
          />
          {children}
          <IconButton
            path={isEnlarged ? SHRINK : ENLARGE}
            data-enlarge
            title={t(isEnlarged ? "chart.shrink" : "chart.enlarge", { title: figure.title })}
            onClick={resize}
          />
        </div>
      )}
      <Plot figure={figure} overlay={overlay} labelled={labelled} />
      {showsTable && (
        <Dialog title={figure.title} onClose={() => setShowsTable(false)}>
          <DataTable figure={figure} />
        </Dialog>
      )}
    </figure>
  );
}
