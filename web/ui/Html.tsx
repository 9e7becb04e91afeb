/** Browsers would break a line inside “ε-ball”, and between a bracket and its Korean particle. */
const BAD_BREAK = /(?<=\))(?=[가-힣])|(?<=[α-ω]-)/g;
const WORD_JOINER = "\u2060";

/** HTML that ddcore wrote, in which any user's text has been escaped. */
export function Html({ html, kind }: { html: string; kind?: string }) {
  const __html = html.replace(BAD_BREAK, WORD_JOINER);
  return <div class={kind} dangerouslySetInnerHTML={{ __html }} />;
}
