/** What stands around an activity: whose it is, the student's code, and the ways into it. */
import { useId, useState } from "preact/hooks";
import type { ActivityOutline } from "../runtime/ddcore";
import { ACTIVITY, ANSWERS, isHandingIn, lastActivity } from "../state/activity";
import { storedUnder } from "../state/journal";
import { open, set, t } from "../state/link";
import { activityRequest, isHomework, isInScorm, isRehearsal } from "../state/playing";
import { busyUntil, call } from "../state/session";
import { CodeInput } from "../ui/CodeInput";
import { explain } from "../ui/explain";
import { FileButton } from "../ui/FileButton";
import { PlaceLink } from "../ui/PlaceLink";
import { activityIn } from "./activity";
import "./welcome.css";

function Author({ of: { is_ours, author } }: { of: ActivityOutline }) {
  if (is_ours) return null;
  return (
    <span data-author>
      <bdi>{author ? t("activity.by", { author }) : t("activity.by_unknown")}</bdi>
      {" · "}
      {t("activity.not_ours")}
    </span>
  );
}

/** Above every step. */
export function Byline({ of }: { of: ActivityOutline }) {
  const canChange = !isInScorm.value;
  return (
    <div class="byline">
      <Author of={of} />
      {of.code && canChange && (
        <button
          type="button"
          class="quiet"
          title={t("activity.change_code")}
          onClick={() => set({ variant: null, step: null }, { newStep: true })}
        >
          {of.code}
        </button>
      )}
      {isHomework.value && !isRehearsal.value && (
        <button type="button" data-hand-in onClick={() => (isHandingIn.value = true)}>
          {t("activity.hand_in")}
        </button>
      )}
    </div>
  );
}

export function Welcome({ of }: { of: ActivityOutline }) {
  const [typed, setTyped] = useState("");
  const [refusal, setRefusal] = useState("");
  const id = useId();
  const earlier = storedUnder(`${ANSWERS}:${of.id}:`).map(({ variant }) => variant);
  async function begin(code: string): Promise<void> {
    const request = activityRequest.value;
    if (!request) return;
    const { code: variant } = await call("activity_outline", { ...request, code });
    if (variant) set({ variant }, { newStep: true });
    else setRefusal(t("activity.no_code"));
  }
  const submit = (code = typed) =>
    busyUntil(begin(code).catch((error) => setRefusal(explain(error))));
  return (
    <section class="welcome" data-welcome>
      <small>
        <Author of={of} />
      </small>
      <h1>{of.title}</h1>
      {of.question && <p class="lead">{of.question}</p>}
      <p>{t("activity.rules", { steps: of.steps.length })}</p>
      <label for={id}>{t("activity.code")}</label>
      <div class="buttons">
        <CodeInput id={id} value={typed} onType={setTyped} onEnter={submit} />
        <button type="button" class="strong" data-begin onClick={() => submit()}>
          {t("activity.begin")}
        </button>
      </div>
      {refusal && <p role="alert">{refusal}</p>}
      <div class="buttons">
        {earlier.filter(Boolean).map((code) => (
          <button type="button" key={code} onClick={() => submit(code)}>
            {t("exercises.continue", { code })}
          </button>
        ))}
      </div>
    </section>
  );
}

export function OpenActivityFile() {
  const [refusal, setRefusal] = useState("");
  const play = (file: File) =>
    activityIn(file).then(
      (activity) => open(`${ACTIVITY}=${activity}`),
      (error) => setRefusal(explain(error)),
    );
  return (
    <>
      <FileButton data-picker="play" accept=".md,.txt" onFiles={([file]) => busyUntil(play(file))}>
        {t("activity.open_file")}
      </FileButton>
      {refusal && <p role="alert">{refusal}</p>}
    </>
  );
}

export function BackToActivity() {
  const last = lastActivity.value;
  if (!last) return null;
  const variant = encodeURIComponent(last.code);
  return (
    <PlaceLink
      class="button take-guide"
      to={`${ACTIVITY}=${last.activity}&variant=${variant}&present=0`}
      data-to-activity=""
    >
      {t("activity.back")}
    </PlaceLink>
  );
}
