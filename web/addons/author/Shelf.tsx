/** Where an activity starts: from nothing, a guide, a file, or an earlier draft. */
import { useState } from "preact/hooks";
import { markdownIn } from "../../guide/activity";
import { language } from "../../state/asked";
import { edition, t } from "../../state/link";
import { busyUntil, call } from "../../state/session";
import { Confirm } from "../../ui/Confirm";
import { explain } from "../../ui/explain";
import { FileButton } from "../../ui/FileButton";
import { deleteDraft, newDraft, openDraft, store } from "./drafts";

const titleOf = (markdown: string) => /^title: *(.+)/m.exec(markdown)?.[1] ?? t("author.untitled");

export function Shelf() {
  const { guides } = edition.value;
  const [guide, setGuide] = useState(guides[0].name);
  const [refusal, setRefusal] = useState("");
  const start = (making: Promise<string>) =>
    busyUntil(making.then(newDraft, (error) => setRefusal(explain(error))));
  const blank = () =>
    call("draft_with_head", { markdown: "", title: t("author.untitled"), author: "" });
  const drafts = Object.entries(store.now.value.drafts).reverse();
  return (
    <>
      <p>{t("author.intro")}</p>
      <div class="buttons">
        <button type="button" class="strong" data-new onClick={() => start(blank())}>
          {t("author.new")}
        </button>
        <FileButton
          data-picker="draft"
          accept=".md,.txt"
          onFiles={([file]) => start(markdownIn(file))}
        >
          {t("author.open_file")}
        </FileButton>
      </div>
      <div class="buttons">
        <select
          aria-label={t("author.guide")}
          value={guide}
          onChange={(event) => setGuide(event.currentTarget.value)}
        >
          {guides.map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
        <button
          type="button"
          data-copy
          onClick={() => start(call("copy_of_guide", { guide, language: language.value }))}
        >
          {t("author.copy")}
        </button>
      </div>
      {refusal && (
        <p class="alert" role="alert">
          {refusal}
        </p>
      )}
      {drafts.length > 0 && <h3>{t("author.drafts")}</h3>}
      <ul class="rows">
        {drafts.map(([id, { markdown }]) => (
          <li key={id}>
            <button type="button" class="quiet" data-draft onClick={() => openDraft(id)}>
              {titleOf(markdown)}
            </button>
            <Confirm
              name="delete-draft"
              kind="quiet"
              label={t("author.delete")}
              warning={t("author.delete_draft", { title: titleOf(markdown) })}
              confirm={t("author.delete")}
              onConfirm={() => deleteDraft(id)}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
