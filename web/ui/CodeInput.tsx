interface Props {
  id: string;
  value: string;
  "aria-describedby"?: string;
  onBlur?(): void;
  onType(typed: string): void;
  onEnter(): void;
}

/** For a student's number or name, which a phone must not correct. */
export function CodeInput({ onType, onEnter, ...attributes }: Props) {
  return (
    <input
      type="text"
      data-box="variant"
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onInput={(event) => onType(event.currentTarget.value)}
      onKeyDown={({ key, isComposing }) => key === "Enter" && !isComposing && onEnter()}
      {...attributes}
    />
  );
}
