/** A whole guide to read or print: each step with its question, its answer and its picture. */
import { useLayoutEffect, useState } from "preact/hooks";
import { Panels } from "../charts/Panels";
import type { GuideStep, Paragraph, Picture, Stage } from "../runtime/ddcore";
import type { GuideOutline } from "../runtime/manifest";
import { guideNamed, language } from "../state/asked";
import { t } from "../state/link";
import { fetchGuide, guideOf } from "../state/playing";
import { busyUntil, call } from "../state/session";
import { Html } from "../ui/Html";
import { PlaceLink } from "../ui/PlaceLink";
import { stepLink } from "./turning";
import "./article.css";

const prose = (blocks: Paragraph[]) =>
  blocks.map(({ html, fold }, index) => (
    <div key={html} class={fold ? "aside" : undefined}>
      {fold && fold !== blocks[index - 1]?.fold && <b>{fold}</b>}
      <Html html={html} />
    </div>
  ));

function Illustration(props: { name: string; stage: Stage; picture?: Picture }) {
  const { name, stage, picture } = props;
  if (!picture) return <div class="illustration" />;
  const facts = [
    ...stage.controls
      .filter(({ kind }) => kind === "number")
      .map(({ name, label }) => `${label} = ${stage.state[name].replace(/^inf$/, "∞")}`),
    ...picture.readouts.map(({ label, shown }) => `${label}: ${shown}`),
  ];
  // Named apart, since the lab above may have charts of the same names.
  const panels = picture.panels.map((panel) => ({ ...panel, name: `${name}.${panel.name}` }));
  return (
    <div class="illustration">
      <Panels panels={panels} />
      <p>{facts.join(" · ")}</p>
    </div>
  );
}

function Section(props: { step: GuideStep; to: string; pictures: Record<string, Picture> }) {
  const { name, title, before, ask, after } = props.step;
  const illustrate = (stage: Stage, half: string) => (
    <Illustration name={`${name}.${half}`} stage={stage} picture={props.pictures[stage.scene]} />
  );
  const right = ask?.options.find((option) => option.right);
  return (
    <section>
      <h2>
        <PlaceLink to={props.to}>{title}</PlaceLink>
      </h2>
      {prose(before.blocks)}
      {illustrate(before, "before")}
      {ask && after && (
        <>
          <div class="posed">
            <Html html={ask.prompt.html} />
            <ul>
              {ask.options.map(({ label }) => (
                <li key={label}>
                  <Html html={label} />
                </li>
              ))}
            </ul>
          </div>
          {(right || ask.result) && (
            <div class="judgement">
              <b>{t("guide.answer")}</b>
              <Html html={right?.label ?? ask.result.html} />
            </div>
          )}
          {prose([...(right ? [right.reply] : []), ...after.blocks])}
          {after.scene !== before.scene && illustrate(after, "after")}
        </>
      )}
    </section>
  );
}

function Onward({ guide }: { guide: GuideOutline }) {
  const next = guideNamed(guide.next);
  return (
    <p class="buttons onward">
      <PlaceLink class="button" to={stepLink(guide.name, 0)}>
        {t("guide.step_by_step")}
      </PlaceLink>
      {next && (
        <PlaceLink class="button strong" to={`guide=${next.name}&lesson=1`}>
          {`${t("guide.next")}: ${next.title}`}
        </PlaceLink>
      )}
    </p>
  );
}

export function Article({ guide, isAlone }: { guide: GuideOutline; isAlone: boolean }) {
  const [pictures, setPictures] = useState<Record<string, Picture>>({});
  useLayoutEffect(() => {
    let isWanted = true;
    async function paint(): Promise<void> {
      await fetchGuide(guide.name);
      const stages = guideOf(guide.name)?.steps.flatMap(({ before, after }) => [before, after]);
      for (const scene of new Set(stages?.flatMap((stage) => stage?.scene ?? []))) {
        if (!isWanted) return;
        const picture = await call("article_picture", { scene });
        if (isWanted) setPictures((others) => ({ ...others, [scene]: picture }));
      }
    }
    busyUntil(paint()).catch(() => {}); // a failure of Python has its own message
    return () => {
      isWanted = false;
    };
  }, [guide.name, language.value]);
  const Title = isAlone ? "h1" : "h2";
  return (
    <article class="lesson">
      <Title>{guide.title}</Title>
      <p class="lead">{guide.question}</p>
      {guideOf(guide.name)?.steps.map((step, index) => (
        <Section key={step.name} step={step} to={stepLink(guide.name, index)} pictures={pictures} />
      ))}
      {isAlone && <Onward guide={guide} />}
    </article>
  );
}
