import { useLayoutEffect } from "preact/hooks";
import { isComplete } from "../../state/session";

interface Props {
  /** Must stop this from being rendered. */
  act(): void;
  meanwhile?: string;
}

/** Waits for the computing to end, since a chart would otherwise be saved half drawn. */
export function WhenWhole({ act, meanwhile }: Props) {
  const isWhole = isComplete.value;
  useLayoutEffect(() => void (isWhole && act()), [isWhole]);
  return isWhole ? null : meanwhile;
}
