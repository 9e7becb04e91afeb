import { useEffect, useState } from "preact/hooks";
import { textPayload } from "../runtime/payloads";
import { language } from "../state/asked";
import { t } from "../state/link";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import "./glossary.css";

const BOOK = "M10 6C8 4.5 5.5 4 2.5 4v11c3 0 5.5.5 7.5 2 2-1.5 4.5-2 7.5-2V4c-3 0-5.5.5-7.5 2v11";

interface Entry {
  terms: Record<string, string>;
  meaning: string;
}

/** Whether the term, or its short form in brackets, starts a word of the text. */
function isIn(text: string, term: string): boolean {
  const words = (phrase: string) =>
    ` ${phrase
      .toLowerCase()
      .replace(/[^\p{L}]+/gu, " ")
      .trim()}`;
  return term.split(" (").some((form) => words(text).includes(words(form)));
}

function wordsOnScreen(): string {
  const parts = document.querySelectorAll<HTMLElement>(".words, .scene, .lab, .lesson");
  // biome-ignore lint/performance/useDomNodeTextContent: what is folded or withdrawn must not count
  return Array.from(parts, (part) => part.innerText).join(" ");
}

function Part({ title, entries }: { title: string; entries: Entry[] }) {
  if (!entries.length) return null;
  return (
    <>
      <h3 class="glossary-part">{title}</h3>
      <dl class="glossary" tabIndex={0}>
        {entries.map(({ terms: { [language.value]: term, ...others }, meaning }) => (
          <div key={term}>
            <dt>
              {term}
              {Object.entries(others).map(([other, words]) => (
                <span key={other} lang={other}>
                  {words}
                </span>
              ))}
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

function Entries() {
  const [entries, setEntries] = useState<Entry[]>([]);
  const own = language.value;
  useEffect(() => {
    // Python's start reports a damaged file.
    textPayload(`glossary-${own}`)
      .then(JSON.parse)
      .then(setEntries, () => {});
  }, [own]);
  const text = wordsOnScreen();
  const sorted = entries.toSorted((a, b) => a.terms[own].localeCompare(b.terms[own], own));
  const here = sorted.filter(({ terms }) => isIn(text, terms[own]));
  const others = sorted.filter((entry) => !here.includes(entry));
  return (
    <>
      <Part title={t("guide.terms_here")} entries={here} />
      <Part title={t("guide.other_terms")} entries={others} />
    </>
  );
}

export function Glossary({ isIcon = false }) {
  const [isOpen, setOpen] = useState(false);
  const title = t("guide.glossary");
  return (
    <>
      <button
        type="button"
        class={isIcon ? "icon" : undefined}
        title={title}
        data-glossary
        onClick={() => setOpen(true)}
      >
        {isIcon ? <Icon path={BOOK} /> : title}
      </button>
      {isOpen && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <Entries />
        </Dialog>
      )}
    </>
  );
}
