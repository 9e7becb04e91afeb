/** Values that outlast a reload. */
import { signal } from "@preact/signals";

const VERSION = 1;

/** One that only this tab has. */
export function inTab<T>(key: string, blank: T) {
  const value = signal(blank);
  try {
    value.value = JSON.parse(sessionStorage.getItem(key) ?? "null") ?? blank;
    value.subscribe((now) =>
      now === blank
        ? sessionStorage.removeItem(key)
        : sessionStorage.setItem(key, JSON.stringify(now)),
    );
  } catch {
    // Where storage is blocked it lasts as long as the page.
  }
  return value;
}

/** A versioned one in this browser's storage, which open tabs share. */
export class Stored<T extends object> {
  readonly now;
  /** False once storage has refused, or holds another version. What is there is then left alone. */
  readonly isKept = signal(true);

  constructor(
    private readonly format: string,
    private readonly blank: T,
  ) {
    this.now = signal(blank);
    this.load();
    addEventListener("storage", () => this.load());
  }

  private read(): T {
    const text = localStorage.getItem(this.format);
    if (!text) return this.blank;
    const { format = this.format, version, ...found } = JSON.parse(text);
    if (format !== this.format || version !== VERSION) throw new Error("another format");
    return { ...this.blank, ...found };
  }

  private load(): void {
    try {
      // Otherwise this tab has the only copy of what could not be written.
      if (this.isKept.peek()) this.now.value = this.read();
    } catch {
      this.isKept.value = false;
    }
  }

  /** Applied to the store's present text, so that another tab's changes stay. */
  change(edit: (now: T) => Partial<T>): void {
    this.load();
    this.now.value = { ...this.now.peek(), ...edit(this.now.peek()) };
    try {
      this.read();
      const header = { format: this.format, version: VERSION };
      localStorage.setItem(this.format, JSON.stringify({ ...header, ...this.now.peek() }));
      this.isKept.value = true;
    } catch {
      this.isKept.value = false;
    }
  }

  forget(): void {
    this.now.value = this.blank;
    try {
      this.read();
      localStorage.removeItem(this.format);
    } catch {
      this.isKept.value = false;
    }
  }
}
