/** A class's marks: what needs a look, the table, and the written answers side by side. */
import type { MarkedPart, Sheet, SheetRow } from "../../runtime/ddcore";
import { language } from "../../state/asked";
import { t } from "../../state/link";

const who = ({ code, name, file }: SheetRow) => [code, name].filter(Boolean).join(" · ") || file;
const percent = (share: number) => share.toLocaleString(language.value, { style: "percent" });

function Cell({ part }: { part: MarkedPart }) {
  if (!part.answer) return <td class="blank">–</td>;
  const [kind, sign] =
    part.right === null ? ["", "✎"] : part.right ? ["right", "✓"] : ["wrong", "✗"];
  return (
    <td class={kind} title={part.answer}>
      {sign}
    </td>
  );
}

function Written({ title, entries }: { title: string; entries: [SheetRow, string][] }) {
  if (!entries.length) return null;
  return (
    <details class="written" data-written>
      <summary>{`${title} (${entries.length})`}</summary>
      <ul>
        {entries.map(([row, words], index) => (
          <li key={index}>
            <b>{who(row)}</b>
            {words}
          </li>
        ))}
      </ul>
    </details>
  );
}

/** An exercise's title stands once, over the numbers of its parts. */
function Headings({ sheet: { exercises, columns } }: { sheet: Sheet }) {
  const numbers = exercises.flatMap(({ parts }) =>
    Array.from({ length: parts }, (_, at) => at + 1),
  );
  return (
    <thead>
      {exercises.length > 0 && (
        <tr>
          <td />
          <td />
          {exercises.map(({ name, title, parts }) => (
            <th scope="colgroup" key={name} colSpan={parts}>
              {title}
            </th>
          ))}
        </tr>
      )}
      <tr>
        <th scope="col">{t("marking.student")}</th>
        <th scope="col">{t("exercises.score")}</th>
        {columns.map(({ key, label }, index) => (
          <th scope="col" key={key}>
            {numbers[index] ?? label}
          </th>
        ))}
      </tr>
    </thead>
  );
}

export function SheetView({ sheet }: { sheet: Sheet }) {
  const marked = sheet.rows.filter((row) => row.is_marked);
  const noted = sheet.rows.filter(({ notes }) => notes.length);
  const comments = sheet.rows.flatMap((row) =>
    row.charts.map(({ title, comment }): [SheetRow, string] => [row, `${title}\n${comment}`]),
  );
  return (
    <>
      <h3>{sheet.title}</h3>
      <p>
        {t("marking.counted", { marked: marked.length, files: sheet.rows.length })}{" "}
        {sheet.notes.join(" ")}
      </p>
      {noted.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: so that keys can scroll it
        <ul class="to-check" data-to-check aria-label={t("marking.to_check")} tabIndex={0}>
          {noted.map(({ file, notes }, index) => (
            <li key={index}>
              <b>{file}</b> {notes.join(" ")}
            </li>
          ))}
        </ul>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: so that keys can scroll it */}
      <section class="class-marks" aria-label={t("marking.table")} tabIndex={0}>
        <table class="numbers" data-marks>
          <colgroup span={2} />
          {sheet.exercises.map(({ name, parts }) => (
            <colgroup key={name} span={parts} />
          ))}
          <Headings sheet={sheet} />
          <tbody>
            {marked.map((row, index) => (
              <tr key={index} data-code={row.code}>
                <th scope="row" title={row.file}>
                  {who(row)}
                </th>
                <td data-score>{row.score ?? "–"}</td>
                {row.parts.map((part) => (
                  <Cell key={part.key} part={part} />
                ))}
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">{t("marking.class")}</th>
              <td>{sheet.mean ?? "–"}</td>
              {sheet.columns.map(({ key, share_right }) => (
                <td key={key}>{share_right === null ? "" : percent(share_right)}</td>
              ))}
            </tr>
          </tfoot>
        </table>
      </section>
      {sheet.columns.map(({ key, label, is_written }, index) => (
        <Written
          key={key}
          title={label}
          entries={marked
            .map((row): [SheetRow, string] => [row, row.parts[index].answer])
            .filter(([, answer]) => is_written && answer)}
        />
      ))}
      <Written title={t("marking.comments")} entries={comments} />
    </>
  );
}
