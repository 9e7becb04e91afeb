import { guideJournal, isInScorm } from "../../state/playing";
import type { Addon } from "../../ui/addons";
import { isPackage } from "./gradebook";
import { Homework, ToHomework } from "./Homework";
import { Notices } from "./Keeping";
import { start } from "./state";
import { WayBack } from "./WayBack";
import { Workbook } from "./Workbook";
import "./exercises.css";

const Notice = () =>
  isInScorm.value || isPackage ? <Notices journal={guideJournal.value} /> : null;

export default {
  start,
  Lab: Workbook,
  Footer: WayBack,
  LecturerTool: Homework,
  ForLecturers: ToHomework,
  Notice,
} satisfies Addon;
