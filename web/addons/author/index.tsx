import { batch } from "@preact/signals";
import { presenting } from "../../state/asked";
import { lab, t } from "../../state/link";
import { isRehearsal, outline } from "../../state/playing";
import { isCurrent, liveView } from "../../state/session";
import type { Addon } from "../../ui/addons";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { isForLecturers } from "../exercises/gradebook";
import { isEditing, keepChecking } from "./checking";
import { kept, openId } from "./drafts";
import { Editor, PENCIL } from "./Editor";
import { fill, form, replaced } from "./fields";
import { Shelf } from "./Shelf";
import { isFillingIn, StepDialog } from "./StepDialog";
import "./author.css";

const isOffered = () => isForLecturers.value && !presenting.value;

function openEditor(): void {
  replaced.value = "";
  isEditing.value = true;
}

function WriteButton() {
  return (
    <button type="button" data-write onClick={openEditor}>
      <Icon path={PENCIL} />
      {t(kept.value ? "author.my_activity" : "author.write")}
    </button>
  );
}

const LecturerTool = () => (isOffered() ? <WriteButton /> : null);

function addAsStep(): void {
  const [first] = liveView.value?.panels ?? [];
  batch(() => {
    if (!form.value.charts.length && first) fill({ charts: [first.name] });
    isFillingIn.value = true;
  });
}

function Tool() {
  if (!kept.value || !isOffered() || lab.value.addon) return null;
  return (
    <button type="button" class="strong" data-add-step onClick={addAsStep}>
      <Icon path="M10 4v12M4 10h12" />
      {t(replaced.value ? "step.update" : "step.add")}
    </button>
  );
}

function Notice() {
  if (!isRehearsal.value || presenting.value) return null;
  return (
    <div class="rehearsal">
      {t("author.rehearsal")}
      <button type="button" onClick={openEditor}>
        {t("author.back")}
      </button>
    </div>
  );
}

/** The form lists the lab's charts, so it waits for them. */
function Form() {
  const view = isCurrent.value && !outline.value && kept.value && liveView.value;
  return view ? <StepDialog view={view} /> : null;
}

function Everywhere() {
  if (isFillingIn.value) return <Form />;
  if (!isEditing.value) return null;
  return (
    <Dialog title={t("author.write")} onClose={() => (isEditing.value = false)}>
      <div class="author">{kept.value ? <Editor key={openId.value} /> : <Shelf />}</div>
    </Dialog>
  );
}

export default {
  start: keepChecking,
  LecturerTool,
  ForLecturers: WriteButton,
  Tool,
  Notice,
  Everywhere,
} satisfies Addon;
