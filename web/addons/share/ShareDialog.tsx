import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { copyOfPage } from "../../runtime/copy";
import { ACTIVITY } from "../../state/activity";
import { bareAddress } from "../../state/address";
import { language, link, presenting } from "../../state/asked";
import { writeFragment } from "../../state/fragment";
import { lab, t } from "../../state/link";
import { outline } from "../../state/playing";
import { Stored } from "../../state/stored";
import { Dialog } from "../../ui/Dialog";
import { download } from "../../ui/download";
import {
  hostedAddress,
  iframeCode,
  isLocal,
  isTooLong,
  labSettings,
  withoutLongValues,
} from "./address";
import { Parts } from "./Parts";
import { Preview } from "./Preview";
import { QrCode, QrForTheRoom } from "./QrCode";

const USUAL_HEIGHT = 720;
/** Where the lecturer has put the page, as they typed it. docs/teaching.md gives the format. */
const hosting = new Stored("descent-lab-hosting", { address: "" });

function Copyable({ name, text }: { name: string; text: string }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [outcome, setOutcome] = useState({ text: "", key: "" });
  async function copy(): Promise<void> {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, key: "share.copied" });
    } catch {
      setOutcome({ text, key: "share.copy_by_hand" });
    }
  }
  return (
    <div class="copyable">
      <label>
        <b>{t(`share.${name}`)}</b>
        <textarea ref={field} data-share-text={name} readOnly rows={3} value={text} />
      </label>
      <button type="button" onClick={copy}>
        {t(`share.copy_${name}`)}
      </button>{" "}
      <span role="status">{outcome.text === text && t(outcome.key)}</span>
    </div>
  );
}

function HostedAddress() {
  const { address } = hosting.now.value;
  const [wasKnown] = useState(Boolean(hostedAddress(address)));
  const isWrong = address.trim() && !hostedAddress(address);
  return (
    <div class="hosting">
      {!wasKnown && <p>{t("share.local")}</p>}
      <label class="control">
        {t("share.hosted")}
        <input
          type="url"
          data-hosted
          placeholder="https://…"
          value={address}
          onInput={({ currentTarget }) => hosting.change(() => ({ address: currentTarget.value }))}
        />
      </label>
      {isWrong && <p role="alert">{t("share.bad_address")}</p>}
    </div>
  );
}

function OfflineCopy({ fragment, name = "descent-lab" }: { fragment: string; name?: string }) {
  const [hasFailed, setFailed] = useState(false);
  const save = () =>
    copyOfPage(fragment).then(
      (page) => download(`${name}.html`, "text/html", page),
      () => setFailed(true),
    );
  return (
    <p class="offline">
      <button type="button" data-offline onClick={save}>
        {t("share.offline")}
      </button>{" "}
      <span role={hasFailed ? "alert" : undefined}>
        {t(hasFailed ? "share.offline_failed" : "share.offline_hint")}
      </span>
    </p>
  );
}

interface Props {
  onClose(): void;
  /** An activity to share in place of what is on screen, and more ways to hand it out. */
  draft?: { activity: string; title: string };
  children?: ComponentChildren;
}

export function ShareDialog({ onClose, draft, children }: Props) {
  const [hidden, setHidden] = useState<ReadonlySet<string>>(new Set(["lesson"]));
  const [height, setHeight] = useState(USUAL_HEIGHT);
  const [sharesCode, setSharesCode] = useState(false);
  const settings = draft ? new Map([[ACTIVITY, draft.activity]]) : labSettings(link.value);
  settings.set("lang", language.value);
  // Without its table a lab is still worth a link, but an activity is nothing without its text.
  const fits = !isTooLong([ACTIVITY, settings.get(ACTIVITY) ?? ""]);
  // A code is a student number or a lecturer's secret series, so it goes only when asked for.
  const code = settings.get("variant");
  if (!sharesCode) settings.delete("variant");
  const embed = new Map(settings).set("embed", "1");
  const parts = [...hidden].filter((name) => name !== "lesson");
  if (parts.length) embed.set("hide", parts.join());
  if (!hidden.has("lesson")) embed.set("lesson", "1");

  const own = location.protocol.startsWith("http") ? bareAddress() : null;
  const base = (isLocal() && hostedAddress(hosting.now.value.address)) || own;
  const address = `${base}#${withoutLongValues(settings)}`;
  const addressBox = isLocal() && fits && <HostedAddress />;
  const tooLong = [...settings].some(isTooLong) && (
    <p class="alert">{t(fits ? "share.too_long" : "share.long_activity")}</p>
  );
  if (presenting.value) {
    return (
      <Dialog title={t("share.scan")} onClose={onClose}>
        <div class="share for-the-room">
          {addressBox}
          {tooLong}
          {base && fits && <QrForTheRoom text={address} />}
        </div>
      </Dialog>
    );
  }
  const title = `Descent Lab: ${(draft ?? outline.value ?? lab.value).title}`;
  return (
    <Dialog
      title={draft ? t("share.hand_out", { title: draft.title }) : t("share.title")}
      onClose={onClose}
    >
      <div class="share">
        {addressBox}
        {tooLong}
        {code && (
          <label class="control toggle own-code">
            <input
              type="checkbox"
              data-share-code
              checked={sharesCode}
              onChange={() => setSharesCode(!sharesCode)}
            />
            {t("share.with_code")}
          </label>
        )}
        {base && fits && (
          <div class="handout">
            <div>
              <Copyable name="link" text={address} />
              <Copyable
                name="code"
                text={iframeCode(`${base}#${withoutLongValues(embed)}`, title, height)}
              />
            </div>
            <QrCode text={address} />
          </div>
        )}
        <OfflineCopy fragment={writeFragment(settings)} name={draft?.title} />
        {children}
        {fits && (
          <>
            {!outline.value && !draft && (
              <>
                <h3>{t("share.embed_shows")}</h3>
                <Parts hidden={hidden} onChange={setHidden} />
              </>
            )}
            <h3>{t("share.preview")}</h3>
            <Preview fragment={withoutLongValues(embed)} height={height} onHeight={setHeight} />
          </>
        )}
      </div>
    </Dialog>
  );
}
