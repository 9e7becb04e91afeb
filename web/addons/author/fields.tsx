/** The form of the step that is being written, and the boxes that fill it in. */
import { computed, signal } from "@preact/signals";
import type { StepForm } from "../../runtime/ddcore";
import { t } from "../../state/link";
import { changeDraft, kept } from "./drafts";

/** For help that shows how to quote a number, whose braces `t` would take for its own. */
export const QUOTE = { quote: "{{test_error}}" };

const BLANK: StepForm = {
  title: "",
  words: "",
  state: "",
  controls: [],
  charts: [],
  later_charts: [],
  readouts: [],
  later_readouts: [],
  question: "",
  prompt: "",
  options: ["", "", ""],
  replies: ["", "", ""],
  right: null,
  readout: "",
  tolerance: "10",
  varied: "",
  comparison: "<",
  goal: "",
  cut: "",
  upto: "",
  curve: "",
  changed: "",
  value: "",
  afterwards: "",
};

/** The section that the form is to replace, or "" for a new step. */
export const replaced = signal("");

export const form = computed(() => {
  const { unfinished, forms } = kept.value ?? {};
  return { ...BLANK, ...(unfinished?.[replaced.value] ?? forms?.[replaced.value]) };
});

export function fill(changes: Partial<StepForm>): void {
  const filled = { ...form.value, ...changes };
  changeDraft({ unfinished: { ...kept.value?.unfinished, [replaced.value]: filled } });
}

export function forgetForm(): void {
  const { [replaced.value]: _, ...unfinished } = kept.value?.unfinished ?? {};
  changeDraft({ unfinished });
  replaced.value = "";
}

type Typed = {
  [Name in keyof StepForm]: StepForm[Name] extends string ? Name : never;
}[keyof StepForm];

export function TextField(props: { name: Typed; label?: string; rows?: number }) {
  const { name, label = name, rows } = props;
  const Box = rows ? "textarea" : "input";
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: Box is the control
    <label class="field">
      {t(`step.${label}`)}
      <Box
        type={rows ? undefined : "text"}
        name={name}
        rows={rows}
        autocomplete="off"
        value={form.value[name]}
        onInput={(event: Event) =>
          fill({ [name]: (event.currentTarget as HTMLInputElement).value })
        }
      />
    </label>
  );
}

export type Options = [value: string, label: string][];

interface PickProps {
  name: Typed;
  options: Options;
  label?: string;
  none?: boolean;
  onPick?(value: string): void;
}

export function Pick(props: PickProps) {
  const { name, label = name, none = true, onPick = (value) => fill({ [name]: value }) } = props;
  const options: Options = none ? [["", t("step.none")], ...props.options] : props.options;
  return (
    <label class="field">
      {t(`step.${label}`)}
      <select
        name={name}
        value={form.value[name]}
        onChange={(event) => onPick(event.currentTarget.value)}
      >
        {options.map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}
