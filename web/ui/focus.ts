/** Moves the reader, and the keyboard's focus, to another part of the page. */
export function goTo(selector: string, block: ScrollLogicalPosition): void {
  const target = document.querySelector<HTMLElement>(selector);
  target?.focus({ preventScroll: true });
  target?.scrollIntoView({ block });
}

/** Not in a frame, where the host's page does the scrolling. */
export function scrollToTop(): void {
  if (window === parent) scrollTo({ top: 0, behavior: "instant" });
}
