import { effect } from "@preact/signals";
import { forward } from "../../guide/turning";
import { blanked, presenting } from "../../state/asked";
import { set, t } from "../../state/link";
import { outline, stepIndex } from "../../state/playing";
import type { Addon } from "../../ui/addons";
import { Icon } from "../../ui/Icon";
import { isForLecturers } from "../exercises/gradebook";
import { blank, leave, listen } from "./clicker";
import { Play } from "./Play";
import "./present.css";

function start(): void {
  effect(() => {
    if (presenting.value) return listen();
    blanked.value = false;
  });
}

const begin = () =>
  set({ present: "1", ...(outline.value && { step: `${stepIndex.value + 1}`, lesson: null }) });

function LecturerTool() {
  if (!presenting.value) {
    // The projector shows the answers.
    return !isForLecturers.value ? null : (
      <button type="button" class="start-presenting" onClick={begin}>
        <Icon path="M3 4h14v9H3zM10 13v4M7 17h6" />
        {t("present.start")}
      </button>
    );
  }
  const buttons: [name: string, path: string, action: () => void][] = [
    [blanked.value ? "reveal" : "cover", "M2 10c4-7 12-7 16 0-4 7-12 7-16 0zM4 17L16 3", blank],
    ["leave", "M5 5l10 10M15 5L5 15", leave],
  ];
  if (!outline.value) buttons.unshift(["guide", "M8 4l6 6-6 6", forward]);
  return (
    <>
      {buttons.map(([name, path, action]) => (
        <button
          type="button"
          class={`icon to-${name}`}
          key={path}
          title={t(`present.${name}`)}
          onClick={action}
        >
          <Icon path={path} />
        </button>
      ))}
    </>
  );
}

/** A guide's scene has its own. */
const Everywhere = () =>
  blanked.value && !outline.value ? <p class="blank-sign">{t("present.blanked")}</p> : null;

export default { start, LecturerTool, Everywhere, SliderTool: Play } satisfies Addon;
