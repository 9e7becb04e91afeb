/** Hands a class's files to ddcore, and follows its marking. */
import { signal } from "@preact/signals";
import type { Assignment, Sheet } from "../../runtime/ddcore";
import { Refusal } from "../../runtime/python";
import { language } from "../../state/asked";
import { t } from "../../state/link";
import { busyUntil, call } from "../../state/session";
import { explain } from "../../ui/explain";

export const isMarking = signal(false);
/** Empty to go by the files. */
export const assignment = signal<Assignment>({});
export const sheet = signal<Sheet | null>(null);
export const working = signal<{ stage: "reading" | "marking"; done: number; total: number } | null>(
  null,
);
export const refusal = signal("");

let hasFiles = false;
let openedWith = "{}";
let markedIn = "";
let queue = Promise.resolve();

/** One job at a time, since ddcore has one pile of files. */
export function inTurn(job: () => Promise<void>): void {
  queue = queue.then(async () => {
    refusal.value = "";
    await job().catch((error) => (refusal.value = explain(error)));
    working.value = null;
  });
  busyUntil(queue);
}

export async function markAll(): Promise<void> {
  sheet.value = null;
  if (!hasFiles) return;
  markedIn = language.value;
  await call("begin_marking", { assignment: assignment.value, language: markedIn });
  while (!sheet.peek()) {
    const { done, total, sheet: whole } = await call("go_on_marking", {});
    working.value = { stage: "marking", done, total };
    sheet.value = whole;
  }
}

export async function markAgainst(chosen: Assignment): Promise<void> {
  assignment.value = chosen;
  await markAll();
}

/** Opened again from the same place, it keeps what the lecturer has chosen since. */
export function openMarking(against: Assignment): void {
  isMarking.value = true;
  const isNew = JSON.stringify(against) !== openedWith;
  openedWith = JSON.stringify(against);
  if (isNew) inTurn(() => markAgainst(against));
  else if (markedIn !== language.value) inTurn(markAll);
}

export async function addFiles(files: File[]): Promise<void> {
  for (const [done, file] of files.entries()) {
    working.value = { stage: "reading", done, total: files.length };
    await call("expect_file", { size: file.size });
    // One that has gone, or is locked, gets the row of an empty file.
    const content = await file.arrayBuffer().catch(() => new ArrayBuffer(0));
    await call("add_file", {
      name: paths.get(file) || file.webkitRelativePath || file.name,
      payload: new Uint8Array(content),
    });
    hasFiles = true;
  }
  await markAll();
}

export async function clearFiles(): Promise<void> {
  hasFiles = false;
  sheet.value = null;
  await call("clear_files", {});
}

/** A course site names each student's folder, and not the file in it. */
const paths = new WeakMap<File, string>();

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    paths.set(file, entry.fullPath.slice(1));
    return [file];
  }
  const [reader, files] = [(entry as FileSystemDirectoryEntry).createReader(), [] as File[]];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!some.length) return files;
    for (const each of some) files.push(...(await filesIn(each)));
  }
}

/** Chromium reads no entry for a page that was opened from a file, so only a folder uses one. */
export async function filesDropped(item: DataTransferItem): Promise<File | File[]> {
  const entry = item.webkitGetAsEntry();
  if (!entry?.isDirectory) return item.getAsFile() ?? [];
  return filesIn(entry).catch(() => Promise.reject(new Refusal(t("marking.no_folder"))));
}
