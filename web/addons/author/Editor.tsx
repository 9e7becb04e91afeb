/** The open draft: its steps as a list or as text, and the ways in which it leaves. */
import { batch } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Draft } from "../../runtime/ddcore";
import { ACTIVITY, rehearsed } from "../../state/activity";
import { lab, open, set, t } from "../../state/link";
import { outline } from "../../state/playing";
import { call } from "../../state/session";
import { Confirm } from "../../ui/Confirm";
import { Icon, IconButton } from "../../ui/Icon";
import { openMarking } from "../marking/marking";
import { check, isCurrent, isEditing, isSound, LINE, rewrite } from "./checking";
import { changeDraft, joined, kept, markdown, openDraft, store } from "./drafts";
import { QUOTE, replaced } from "./fields";
import { HandOut, saveMarkdown } from "./HandOut";
import { isFillingIn } from "./StepDialog";

export const PENCIL = "M4 16l1-4 8-8 3 3-8 8zM11.5 5.5l3 3";

/** From a line, counted from 1, for so many lines. */
type Lines = { first: number; count: number };

function Head({ draft }: { draft: Draft }) {
  const typed = useRef({ title: draft.title, author: draft.author });
  const box = (name: "title" | "author") => (
    <label class="field">
      {t(`author.${name}`)}
      <input
        type="text"
        name={name}
        maxLength={100}
        defaultValue={draft[name]}
        onInput={(event) => {
          typed.current[name] = event.currentTarget.value;
          rewrite((markdown) => call("draft_with_head", { markdown, ...typed.current }));
        }}
      />
    </label>
  );
  return (
    <div class="pair">
      {box("title")}
      {box("author")}
    </div>
  );
}

function Steps({ draft, showText }: { draft: Draft; showText(lines: Lines): void }) {
  const sections = draft.sections.map((each) => each.markdown);
  const put = (next: string[]) => changeDraft({ markdown: joined(draft.head, next) });
  const swap = (at: number) => put(sections.toSpliced(at, 2, sections[at + 1], sections[at]));
  const failing = check.value?.problem && draft.steps[check.value.passed];
  function edit(index: number): void {
    const { markdown: section, line } = draft.sections[index];
    const form = kept.value?.forms[section];
    if (!form) {
      showText({ first: line, count: section.split("\n").length });
      return;
    }
    batch(() => {
      replaced.value = section;
      open(form.state);
      isEditing.value = false;
      isFillingIn.value = true;
    });
  }
  const arrow = (name: string, path: string, at: number) => (
    <IconButton
      path={path}
      title={t(`author.${name}`)}
      disabled={at < 0 || at + 1 >= sections.length}
      onClick={() => swap(at)}
    />
  );
  return (
    <fieldset disabled={!isCurrent.value}>
      <ol class="rows">
        {draft.sections.map(({ markdown: section, title, is_part }, index) => (
          <li
            key={index}
            class={is_part ? "part-heading" : section === failing ? "failing" : undefined}
          >
            <button type="button" class="quiet" data-edit-step onClick={() => edit(index)}>
              {title}
              <Icon path={PENCIL} />
            </button>
            {arrow("up", "M5 12l5-5 5 5", index - 1)}
            {arrow("down", "M5 8l5 5 5-5", index)}
            <Confirm
              name="delete-step"
              kind="quiet"
              label={t("author.delete")}
              warning={t("author.delete_step", { title })}
              confirm={t("author.delete")}
              onConfirm={() => put(sections.toSpliced(index, 1))}
            />
          </li>
        ))}
      </ol>
    </fieldset>
  );
}

function Source({ lines }: { lines: Lines }) {
  const ref = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    const box = ref.current as HTMLTextAreaElement;
    const [text, all] = [box.value, box.value.split("\n")];
    const upTo = (line: number) =>
      all.slice(0, line - 1).reduce((n, { length }) => n + length + 1, 0);
    // A selection alone does not scroll, so measure the text before it.
    box.value = text.slice(0, upTo(lines.first));
    const below = box.scrollHeight > box.clientHeight ? box.scrollHeight : 0;
    box.value = text;
    box.setSelectionRange(upTo(lines.first), upTo(lines.first + lines.count));
    box.focus();
    box.scrollTop = below - box.clientHeight / 3;
  }, [lines]);
  return (
    <>
      <textarea
        ref={ref}
        class="source"
        data-source
        aria-label={t("author.text")}
        spellcheck={false}
        value={markdown.value}
        onInput={(event) => changeDraft({ markdown: event.currentTarget.value })}
      />
      <details>
        <summary>{t("author.format")}</summary>
        <pre>{t("author.format_help", QUOTE)}</pre>
      </details>
    </>
  );
}

function Status({ showText }: { showText(lines: Lines): void }) {
  const found = isCurrent.value ? check.value : null;
  if (found?.problem) {
    const line = Number(LINE.exec(found.problem)?.[1] ?? 1);
    return (
      <div class="alert" role="alert">
        <p>{found.problem}</p>
        <button type="button" data-to-line onClick={() => showText({ first: line, count: 1 })}>
          {t("author.to_line")}
        </button>
      </div>
    );
  }
  const counts = { passed: found?.passed ?? 0, steps: check.value?.draft.steps.length ?? 0 };
  const key = isSound.value ? "sound" : found && !counts.steps ? "empty" : "checking";
  return <output data-check={key}>{t(`author.${key}`, counts)}</output>;
}

function rehearse(activity: string, look = ""): void {
  batch(() => {
    rehearsed.value = { activity };
    open(`${ACTIVITY}=${activity}&step=1${look}`);
    set({ variant: null });
    isEditing.value = false;
  });
}

function addStep(): void {
  replaced.value = "";
  if (outline.value || lab.value.addon) open(lab.value.addon ? "lab=fit" : `lab=${lab.value.name}`);
  isEditing.value = false;
}

export function Editor() {
  const [lines, showText] = useState<Lines | null>(null);
  const [isHandingOut, setHandingOut] = useState(false);
  const draft = check.value?.draft;
  const action = (name: string, act: (activity: string) => void, kind?: string) => (
    <button
      type="button"
      class={kind}
      data-action={name}
      disabled={!isSound.value}
      onClick={() => draft && act(draft.activity)}
    >
      {t(`author.${name}`)}
    </button>
  );
  return (
    <>
      <div class="buttons views">
        <button type="button" aria-pressed={!lines} onClick={() => showText(null)}>
          {t("author.steps")}
        </button>
        <button
          type="button"
          data-as-text
          aria-pressed={Boolean(lines)}
          onClick={() => showText({ first: 1, count: 0 })}
        >
          {t("author.text")}
        </button>
        <button type="button" class="quiet" data-all-drafts onClick={() => openDraft("")}>
          {t("author.close")}
        </button>
      </div>
      {lines && <Source lines={lines} />}
      {!lines && draft && (
        <>
          <Head draft={draft} />
          <Steps draft={draft} showText={showText} />
          <button
            type="button"
            class={draft.sections.length ? undefined : "strong"}
            data-action="add"
            onClick={addStep}
          >
            <Icon path="M10 4v12M4 10h12" />
            {t("author.to_lab")}
          </button>
        </>
      )}
      <Status showText={showText} />
      {!store.isKept.value && <p class="alert">{t("author.not_kept")}</p>}
      <div class="buttons leaving">
        {action("preview", rehearse)}
        {action("present", (activity) => rehearse(activity, "&present=1"))}
        {action(
          "hand_out",
          () => setHandingOut(true),
          draft?.sections.length ? "strong" : undefined,
        )}
        {action("mark", (activity) => openMarking({ activity }))}
        <button type="button" data-action="markdown" onClick={() => saveMarkdown(draft?.title)}>
          {t("author.markdown")}
        </button>
      </div>
      {isHandingOut && draft && <HandOut draft={draft} onClose={() => setHandingOut(false)} />}
    </>
  );
}
