/** The dialog's first step: a file, pasted cells, or a built-in series. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../state/link";
import { busyUntil } from "../../state/session";
import { FileButton } from "../../ui/FileButton";
import { builtIn, fit, hasManyInputs } from "./current";
import { countKept, forgetKept } from "./kept";
import { readCells, readFile } from "./reading";

function BuiltIn({ close }: { close(): void }) {
  return (
    <>
      <h3>{t("data.built_in")}</h3>
      <div class="data-sources">
        {builtIn.value.map(({ name, title, credit }) => (
          <div key={name}>
            <button
              type="button"
              data-series={name}
              onClick={() => {
                fit(name);
                close();
              }}
            >
              {title}
            </button>
            <p class="data-aside">{credit}</p>
          </div>
        ))}
      </div>
    </>
  );
}

function ForgetButton() {
  const [count, setCount] = useState<number>();
  const [hadAny, setHadAny] = useState(false);
  useLayoutEffect(() => void busyUntil(countKept().then(setCount)), []);
  if (!count && !hadAny) return null;
  function forget(): void {
    setHadAny(true);
    busyUntil(forgetKept().then(countKept).then(setCount));
  }
  return (
    <div class="buttons">
      <button type="button" data-forget-tables onClick={forget}>
        {count ? t("data.forget", { count }) : t("data.forgotten")}
      </button>
    </div>
  );
}

export function Start({ close }: { close(): void }) {
  const cells = useRef<HTMLTextAreaElement>(null);
  return (
    <>
      <div class="data-sources">
        <div class="data-drop">
          <FileButton kind="strong" data-file onFiles={([file]) => readFile(file)}>
            {t("data.choose_file")}
          </FileButton>
          <p>{t("data.or_drop")}</p>
        </div>
        <div class="data-paste">
          <label>
            {t("data.paste")}
            <textarea
              ref={cells}
              rows={4}
              placeholder={t(hasManyInputs.value ? "data.example_many" : "data.example")}
              spellcheck={false}
            />
          </label>
          <button
            type="button"
            data-read-cells
            onClick={() => readCells(cells.current?.value ?? "")}
          >
            {t("data.read_cells")}
          </button>
        </div>
      </div>
      <p class="data-aside">{t("data.private")}</p>
      <ForgetButton />
      {!hasManyInputs.value && <BuiltIn close={close} />}
    </>
  );
}
