import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  kind?: string;
  accept?: string;
  multiple?: boolean;
  webkitdirectory?: boolean;
  onFiles(files: File[]): void;
  children: ComponentChildren;
}

/** Any `data-` attribute goes to its input. */
export function FileButton({ kind, onFiles, children, ...options }: Props) {
  const picker = useRef<HTMLInputElement>(null);
  function pick({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    if (input.files?.length) onFiles([...input.files]);
    input.value = ""; // so that the same file can be chosen again
  }
  return (
    <>
      <button type="button" class={kind} onClick={() => picker.current?.click()}>
        {children}
      </button>
      <input type="file" hidden ref={picker} onChange={pick} {...options} />
    </>
  );
}
