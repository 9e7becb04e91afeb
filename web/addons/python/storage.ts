/** Edited scripts, kept in this browser. Each lab has a key, so tabs do not overwrite each other. */
import { declared } from "../../state/asked";
import { inTab, Stored } from "../../state/stored";

export interface Draft {
  code: string;
  /** The settings that it was made from. */
  from: string;
}

export const scripts = Object.fromEntries(
  declared.value.labs.map(({ name }) => [
    name,
    new Stored<Partial<Draft>>(`descent-lab-script:${name}`, {}),
  ]),
);

// Before there were versions, one entry of the tab's own storage held them all.
const NONE: Record<string, Draft> = {};
const unversioned = inTab("descent-lab-scripts", NONE);
const toMove = Object.entries(unversioned.value);
for (const [lab, draft] of toMove) scripts[lab]?.change(() => draft);
if (toMove.every(([lab]) => scripts[lab]?.isKept.value)) unversioned.value = NONE;
