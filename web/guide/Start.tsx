/** The start page: what this is, the first step, and the route through the course. */

import { useEffect, useState } from "preact/hooks";
import { Plot } from "../charts/Plot";
import type { Figure } from "../runtime/ddcore";
import type { GuideOutline } from "../runtime/manifest";
import { lastActivity } from "../state/activity";
import { guideNamed, link } from "../state/asked";
import { edition, open, t } from "../state/link";
import { notes, notesOn } from "../state/notes";
import { readPreview } from "../state/preview";
import { goTo, scrollToTop } from "../ui/focus";
import { PlaceLink } from "../ui/PlaceLink";
import { Slot } from "../ui/Slot";
import { chapters } from "./chapters";
import { Player } from "./Player";
import { BackToActivity, OpenActivityFile } from "./Welcome";
import "./start.css";

function Chapter({ guide, picture }: { guide: GuideOutline; picture?: Figure }) {
  const { name, title, question, minutes, steps } = guide;
  const done = steps.filter((step) => notesOn(name).seen.includes(step)).length;
  const progress = done === steps.length ? "guide.finished" : "guide.progress";
  return (
    <li data-chapter={name}>
      <div class="small-picture" inert>
        {picture && <Plot figure={picture} />}
      </div>
      <h4>
        <PlaceLink to={`guide=${name}`}>{title}</PlaceLink>
      </h4>
      <p>{question}</p>
      <small>
        <span>{t("guide.minutes", { minutes })}</span>
        {done > 0 && <b>{t(progress, { done, steps: steps.length })}</b>}
      </small>
      {done > 0 && <progress aria-hidden="true" value={done} max={steps.length} />}
    </li>
  );
}

function Route() {
  const [pictures, setPictures] = useState<Record<string, Figure>>({});
  useEffect(() => {
    readPreview<Record<string, Figure>>("route", "en").then(setPictures, () => {});
  }, []);
  return (
    <section class="route" aria-labelledby="route">
      <h2 id="route">{t("guide.route")}</h2>
      {chapters().map(({ title, labs }) => (
        <div key={title}>
          <h3>{title}</h3>
          <ol>
            {labs
              .flatMap((lab) => guideNamed(lab.name) ?? [])
              .map((guide) => (
                <Chapter key={guide.name} guide={guide} picture={pictures[guide.name]} />
              ))}
          </ol>
        </div>
      ))}
    </section>
  );
}

function Lecturers() {
  const { guides, labs } = edition.value;
  const classes = guides.filter(({ name }) => !labs.some((lab) => lab.name === name));
  return (
    <section class="lecturers" aria-labelledby="lecturers">
      <h2 id="lecturers" tabIndex={-1}>
        {t("guide.lecturers")}
      </h2>
      <p>{t("guide.lecturers_intro")}</p>
      {classes.map(({ name, title }) => (
        <div class="buttons" key={name}>
          <PlaceLink class="button" to={`guide=${name}&step=1&present=1`}>
            {t("guide.present", { title })}
          </PlaceLink>
          <PlaceLink class="button" to={`guide=${name}&lesson=1`}>
            {t("guide.handout")}
          </PlaceLink>
        </div>
      ))}
      <div class="buttons">
        <Slot name="ForLecturers" />
        <OpenActivityFile />
      </div>
    </section>
  );
}

function Resume() {
  const guide = guideNamed(notes.now.value.last);
  const at = guide?.steps.indexOf(notesOn(guide.name).place) ?? -1;
  if (!guide || at < 0) return null;
  return (
    <PlaceLink class="button strong" to={`guide=${guide.name}`} data-resume="">
      {t("guide.resume", { title: guide.title, step: at + 1, steps: guide.steps.length })}
    </PlaceLink>
  );
}

function UnknownGuide() {
  const given = link.value.get("guide");
  if (given === undefined) return null;
  const known = edition.value.guides.map(({ name }) => name).join(", ");
  return (
    <p class="alert" role="alert">
      {t("guide.unknown", { given: given.slice(0, 40), known })}
    </p>
  );
}

export function Start({ first }: { first: GuideOutline }) {
  return (
    <div class="start">
      <UnknownGuide />
      <div class="hero">
        <h1>{t("guide.what")}</h1>
        {lastActivity.value ? <BackToActivity /> : <Resume />}
      </div>
      <Player guide={first} />
      <nav class="buttons shortcuts" aria-label={t("guide.shortcuts")}>
        {edition.value.shortcuts.map(({ label, link }) => (
          <button
            type="button"
            key={link}
            onClick={() => {
              open(link);
              scrollToTop();
            }}
          >
            {label}
          </button>
        ))}
        <button type="button" onClick={() => goTo("#lecturers", "start")}>
          {t("guide.lecturers")}
        </button>
      </nav>
      <Route />
      <Lecturers />
    </div>
  );
}
