import { useEffect, useState } from "preact/hooks";
import { stopIndex, stopsOf } from "../../controls/Slider";
import type { Control } from "../../runtime/ddcore";
import { jumps, presenting } from "../../state/asked";
import { t } from "../../state/link";
import { stage } from "../../state/playing";
import { choose, isCurrent } from "../../state/session";
import { settingText } from "../../state/shown";
import { IconButton } from "../../ui/Icon";

const WHOLE_RUN_MS = 12_000;
const SLOWEST_STEP_MS = 700;

/** Walks a slider to its end, never faster than the charts can follow. */
function play(control: Control, onEnd: () => void): () => void {
  const { name } = control;
  const stops = stopsOf(control);
  const from = stopIndex(stops, settingText(name));
  let index = from === stops.length - 1 ? 0 : from + 1;
  choose(name, stops[index]);
  const jumpsThen = jumps.peek();
  const advance = () => {
    if (jumps.peek() !== jumpsThen) return;
    const wasMovedByHand = settingText(name) !== stops[index];
    if (wasMovedByHand || index === stops.length - 1) onEnd();
    else if (isCurrent.value) choose(name, stops[++index]);
  };
  const timer = setInterval(advance, Math.min(SLOWEST_STEP_MS, WHOLE_RUN_MS / stops.length));
  return () => clearInterval(timer);
}

export function Play({ control }: { control: Control }) {
  // Going to another step or state ends the play, which would otherwise carry on into it.
  const place = `${jumps.value} ${stage.value?.scene}`;
  const [playsAt, setPlaysAt] = useState("");
  const isPlaying = playsAt === place;
  const setPlaying = (isOn: boolean) => setPlaysAt(isOn ? place : "");
  const isOffered = control.playable || presenting.value;
  const isRunning = isPlaying && isOffered;
  useEffect(
    () => (isRunning ? play(control, () => setPlaying(false)) : undefined),
    [isRunning, control],
  );
  if (!isOffered) return null;
  return (
    <IconButton
      path={isPlaying ? "M7 4v12M13 4v12" : "M6 4l10 6-10 6z"}
      data-play={control.name}
      title={t(isPlaying ? "present.stop" : "present.play", { label: control.label })}
      onClick={() => setPlaying(!isPlaying)}
    />
  );
}
