import { signal } from "@preact/signals";
import { presenting } from "../../state/asked";
import { t } from "../../state/link";
import { Icon } from "../../ui/Icon";
import { ShareDialog } from "./ShareDialog";

export const isSharing = signal(false);

export function ShareButton() {
  return (
    <>
      <button
        type="button"
        class={presenting.value ? "icon" : undefined}
        title={t("share.share")}
        data-share
        onClick={() => (isSharing.value = true)}
      >
        <Icon path="M10 13V3M6.5 6.5L10 3l3.5 3.5M4 10v7h12v-7" />
        {!presenting.value && t("share.share")}
      </button>
      {isSharing.value && <ShareDialog onClose={() => (isSharing.value = false)} />}
    </>
  );
}
