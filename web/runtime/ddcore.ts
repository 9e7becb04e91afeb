/** Generated from ddcore's annotations by `python build.py docs`. */

export interface Api {
  check_table_size: { args: { size: number }; result: null };
  preview_table: { args: { language: string; choices: Choices; payload: Uint8Array<ArrayBuffer>; many_inputs?: boolean }; result: Preview };
  forget_table: { args: Record<string, never>; result: null };
  read_progress: { args: { saved: string | Uint8Array<ArrayBuffer> }; result: Progress };
  read_progress_file: { args: { payload: Uint8Array<ArrayBuffer> }; result: ProgressFile };
  report_progress: { args: { saved: string; exercises?: string }; result: Report };
  merge_progress: { args: { saved: string; loaded: string }; result: string };
  load_progress: { args: { saved: string; loaded: string }; result: Merged };
  scorm_package: { args: { payload: Uint8Array<ArrayBuffer>; exercises?: string; language?: string; title?: string }; result: Uint8Array<ArrayBuffer> };
  quiz_files: { args: { quiz: Quiz }; result: Uint8Array<ArrayBuffer> };
  article_picture: { args: { scene: string }; result: Picture };
  is_close: { args: { typed: string; low: number; high: number }; result: boolean };
  meets_task: { args: { scene: string; moved: string }; result: boolean };
  activity_outline: { args: { activity: string; language: string; code: string; in_scorm: boolean }; result: ActivityOutline };
  activity_step: { args: { activity: string; language: string; index: number; code?: string }; result: GuideStep };
  activity_package: { args: { payload: Uint8Array<ArrayBuffer>; activity: string; language: string }; result: Uint8Array<ArrayBuffer> };
  read_draft: { args: { markdown: string; language: string }; result: Draft };
  read_draft_file: { args: { payload: Uint8Array<ArrayBuffer> }; result: string };
  draft_with_head: { args: { markdown: string; title: string; author: string }; result: string };
  copy_of_guide: { args: { guide: string; language: string }; result: string };
  write_step: { args: { form: StepForm; earlier?: string }; result: string };
  mark_progress: { args: { saved: string; assignment: Assignment; language: string }; result: Marking };
  write_report: { args: { saved: string; assignment: Assignment; form: ReportForm; language: string }; result: Uint8Array<ArrayBuffer> };
  clear_files: { args: Record<string, never>; result: null };
  expect_file: { args: { size: number }; result: null };
  add_file: { args: { payload: Uint8Array<ArrayBuffer>; name: string }; result: null };
  begin_marking: { args: { assignment: Assignment; language: string }; result: null };
  go_on_marking: { args: Record<string, never>; result: MarkingProgress };
  marks_csv: { args: { language: string }; result: Uint8Array<ArrayBuffer> };
  embed_parts: { args: { link: string }; result: AllTabs };
  chart_csv: { args: { figure: Record<string, unknown>; language: string }; result: Uint8Array<ArrayBuffer> };
  script: { args: { fragment: string; language: string }; result: string };
  notebook: { args: { source: string }; result: Uint8Array<ArrayBuffer> };
  run_code: { args: { source: string; language: string; wheels: Record<string, Wheel> }; result: Outcome };
  install_packages: { args: { typed: string; wheels: Record<string, Wheel> }; result: string };
}

export type Numbers = Float64Array | number[];

export type Dash = "solid" | "dashed" | "dotted";

export type Shape = "dot" | "ring" | "square" | "diamond" | "triangle";

export type Cell = string | number | Field;

export interface ActivityOutline {
  id: string;
  is_ours: boolean;
  title: string;
  author: string;
  question: string;
  steps: string[];
  titles: string[];
  exercises: Button[];
  code: string;
  longest_words: number;
}

export interface AllTabs {
  charts: [string, string[]][];
  unused: string[];
}

export interface Alternative {
  label: string;
  reply: Paragraph;
  right: boolean;
}

export interface Arrow {
  kind: "Arrow";
  colour: "ink" | "faint" | "truth" | "fit" | "test" | "train" | "sigma" | "ridge" | "steps" | "noise" | "current";
  label: string | null;
  title: string | null;
  hint: string | null;
  opacity: number;
  pin: number | null;
  start: [number, number];
  end: [number, number];
}

export interface Ask {
  form: "choice" | "number" | "sketch" | "task" | "words";
  prompt: Paragraph;
  options: Alternative[];
  result: Paragraph;
  accepted: [number, number];
  unit: string;
  chart: string;
  start: [number, number];
}

export interface Assignment {
  exercises?: string;
  activity?: string;
}

export interface Axis {
  label: string;
  low: number;
  high: number;
  log: boolean;
  ticks: [number, string][] | null;
  dates: boolean;
  infinity_at: number | null;
}

export interface Band {
  kind: "Band";
  colour: "ink" | "faint" | "truth" | "fit" | "test" | "train" | "sigma" | "ridge" | "steps" | "noise" | "current";
  label: string | null;
  title: string | null;
  hint: string | null;
  opacity: number;
  pin: number | null;
  x: Numbers;
  low: Numbers;
  high: Numbers;
}

export interface Bars {
  kind: "Bars";
  colour: "ink" | "faint" | "truth" | "fit" | "test" | "train" | "sigma" | "ridge" | "steps" | "noise" | "current";
  label: string | null;
  title: string | null;
  hint: string | null;
  opacity: number;
  pin: number | null;
  x: Numbers;
  y: Numbers;
  width: number;
  style: "solid" | "outline" | "hatched";
}

export interface BuiltInData {
  name: string;
  title: string;
  credit: string;
  presets: Button[];
}

export interface Button {
  label: string;
  link: string;
}

export interface Choices {
  x?: string | number | null;
  y?: string | number | null;
  decimal?: string | null;
  dates?: string | null;
  series?: string | null;
  encoding?: string | null;
  separator?: string | null;
  align?: string | null;
  sheet?: string | number | null;
  inputs?: (string | number)[] | null;
  target?: string | number | null;
  target_kind?: string | null;
}

export interface Clarification {
  choice: string;
  answers: [string, string][];
}

export interface Compared {
  present: string;
  pins: PinRow[];
  adding: Record<string, string>;
  is_pinned: boolean;
}

export interface Control {
  kind: "number" | "seed" | "choice" | "tabs" | "toggle" | "none";
  name: string;
  label: string;
  default: string;
  allowed: string;
  kept: boolean;
  stops?: string[];
  words?: Record<string, string>;
  playable?: boolean;
  options?: [string, string][];
  button?: string;
}

export interface DataControl {
  kind: "number" | "seed" | "choice" | "tabs" | "toggle" | "none";
  name: string;
  label: string;
  default: string;
  allowed: string;
  kept: boolean;
  stops?: string[];
  words?: Record<string, string>;
  playable?: boolean;
  options?: [string, string][];
  button?: string;
  series: BuiltInData[];
}

export interface Draft {
  title: string;
  author: string;
  head: string;
  sections: Section[];
  steps: string[];
  activity: string;
  problem: string | null;
}

export interface DrawnFigure {
  name: string;
  content: string;
  media_type: string;
  title: string;
  width: number;
}

export interface Field {
  field: string;
}

export interface Figure {
  kind: "Figure";
  name: string;
  title: string;
  x: Axis;
  y: Axis;
  marks: Mark[];
  equal: boolean;
  pick: boolean;
  wide: boolean;
  is_gallery: boolean;
  pins: [number, string][];
}

export interface GradedAnswer {
  answer: string;
  right: boolean;
  feedback: string | null;
  refusal: string | null;
}

export interface GradedExercise {
  right: number;
  solution: string[] | null;
}

export interface Guide {
  title: string;
  question: string;
  minutes: number;
  steps: GuideStep[];
  picture: string;
  exercises: Button[];
  next: string;
}

export interface GuideStep {
  name: string;
  title: string;
  before: Stage;
  ask: Ask | null;
  after: Stage | null;
  part: string;
}

export interface Handles {
  kind: "Handles";
  colour: "ink" | "faint" | "truth" | "fit" | "test" | "train" | "sigma" | "ridge" | "steps" | "noise" | "current";
  label: string | null;
  title: string | null;
  hint: string | null;
  opacity: number;
  pin: number | null;
  x: Numbers;
  y: Numbers;
  name: string;
  moves: "x" | "y" | "xy";
  size: number;
}

export interface Heading {
  name: string;
  kind: "missing" | "number" | "date" | "word";
}

export interface HeatMap {
  kind: "HeatMap";
  colour: "ink" | "faint" | "truth" | "fit" | "test" | "train" | "sigma" | "ridge" | "steps" | "noise" | "current";
  label: string | null;
  title: string | null;
  hint: string | null;
  opacity: number;
  pin: number | null;
  x_edges: Numbers;
  y_edges: Numbers;
  values: Float64Array;
  scale: Axis;
}

export interface Images {
  kind: "Images";
  colour: "ink" | "faint" | "truth" | "fit" | "test" | "train" | "sigma" | "ridge" | "steps" | "noise" | "current";
  label: string | null;
  title: string | null;
  hint: string | null;
  opacity: number;
  pin: number | null;
  places: number[];
  ink: Float64Array;
  captions: string[];
  dash: Dash;
}

export interface Imported {
  data: string;
  count: number;
  skipped: number;
  reasons: string[];
  notes: string[];
  figure: Figure | null;
}

export interface KeptChart {
  title: string;
  link: string;
  comment: string;
  svg: string;
}

export interface Line {
  kind: "Line";
  colour: "ink" | "faint" | "truth" | "fit" | "test" | "train" | "sigma" | "ridge" | "steps" | "noise" | "current";
  label: string | null;
  title: string | null;
  hint: string | null;
  opacity: number;
  pin: number | null;
  x: Numbers;
  y: Numbers;
  dash: Dash;
  width: number;
  fill: boolean;
  flagged: boolean;
}

export type Mark = Marks[keyof Marks];

export interface MarkedPart {
  key: string;
  label: string;
  answer: string;
  right: boolean | null;
  is_written: boolean;
}

export interface Marking {
  parts: MarkedPart[];
  score: number | null;
  complete: boolean;
}

export interface MarkingProgress {
  done: number;
  total: number;
  sheet: Sheet | null;
}

export interface Marks {
  Line: Line;
  Points: Points;
  Bars: Bars;
  Handles: Handles;
  Pad: Pad;
  Band: Band;
  Rule: Rule;
  Arrow: Arrow;
  Note: Note;
  HeatMap: HeatMap;
  Images: Images;
}

export interface Merged {
  saved: string;
  notes: string[];
}

export interface Note {
  kind: "Note";
  colour: "ink" | "faint" | "truth" | "fit" | "test" | "train" | "sigma" | "ridge" | "steps" | "noise" | "current";
  label: string | null;
  title: string | null;
  hint: string | null;
  opacity: number;
  pin: number | null;
  x: number;
  y: number;
  anchor: "start" | "middle" | "end";
}

export interface Offer {
  packages: string[];
  words: string;
}

export interface Outcome {
  figures: Figure[];
  pictures: DrawnFigure[];
  files: SavedFile[];
  traceback: string;
  hint: string | null;
  offer: Offer | null;
}

export interface Pad {
  kind: "Pad";
  colour: "ink" | "faint" | "truth" | "fit" | "test" | "train" | "sigma" | "ridge" | "steps" | "noise" | "current";
  label: string | null;
  title: string | null;
  hint: string | null;
  opacity: number;
  pin: number | null;
  x: Numbers;
  y: Numbers;
  setting: string | null;
  width: number;
}

export interface Paragraph {
  html: string;
  depends: string[];
  fold: string;
}

export interface Picture {
  readouts: Readout[];
  panels: (Figure | Table)[];
}

export interface PinRow {
  number: number;
  label: string;
  readouts: Readout[];
  is_available: boolean;
  restoring: Record<string, string>;
}

export interface Points {
  kind: "Points";
  colour: "ink" | "faint" | "truth" | "fit" | "test" | "train" | "sigma" | "ridge" | "steps" | "noise" | "current";
  label: string | null;
  title: string | null;
  hint: string | null;
  opacity: number;
  pin: number | null;
  x: Numbers;
  y: Numbers;
  shape: Shape;
  size: number;
  flagged: boolean;
}

export interface PosedPart {
  key: string;
  prompt: string;
  options?: [string, string][];
  boxes?: string[];
}

export interface PosedProblem {
  name: string;
  chapter: string;
  title: string;
  statement: string;
  parts: PosedPart[];
  hints: string[];
  link: string;
}

export interface Preview {
  sheets: string[];
  sheet: string | null;
  columns: Heading[];
  shown: number[];
  rows: string[][];
  x: number | null;
  y: number | null;
  inputs: number[];
  target_kind: string | null;
  problem: string | null;
  question: Clarification | null;
  result: Imported | null;
}

export interface ProblemSet {
  variant: string;
  longest: number;
  problems: PosedProblem[];
}

export interface Progress {
  variant: string;
  answers: Record<string, string>;
  drafts: Record<string, string>;
  hints: Record<string, number>;
  solutions: Record<string, boolean>;
}

export interface ProgressFile {
  variant: string;
  saved: string;
}

export interface Quiz {
  language: string;
  series: string;
  variants?: string;
  roster?: string;
  exercises?: string;
  title?: string;
}

export interface Readout {
  name: string;
  label: string;
  value: string | null;
  shown: string;
}

export interface Remark {
  title: string;
  link: string;
  comment: string;
}

export interface Reply {
  lab: string;
  scene?: string;
  values: Record<string, string>;
  problems: Record<string, string>;
  readouts: Readout[];
  panels: (Figure | Table)[];
  summary: string;
  notes: string[];
  caption: string[];
  compared?: Compared;
  buttons: Button[];
  unused: string[];
  highest: Record<string, number>;
  extra: unknown;
  pausable: boolean;
  progress: number | null;
  is_rough: boolean;
  changes: Record<string, string>;
  refusals: string[];
}

export interface Report {
  marks: Record<string, GradedAnswer>;
  exercises: Record<string, GradedExercise>;
  score: number;
  complete: boolean;
}

export interface ReportForm {
  name: string;
  date: string;
  address: string;
  charts: KeptChart[];
}

export interface Rule {
  kind: "Rule";
  colour: "ink" | "faint" | "truth" | "fit" | "test" | "train" | "sigma" | "ridge" | "steps" | "noise" | "current";
  label: string | null;
  title: string | null;
  hint: string | null;
  opacity: number;
  pin: number | null;
  axis: "x" | "y";
  at: number;
  dash: Dash;
}

export interface SavedFile {
  name: string;
  content: string;
}

export interface Section {
  markdown: string;
  title: string;
  line: number;
  is_part: boolean;
}

export interface Series {
  colour: "ink" | "faint" | "truth" | "fit" | "test" | "train" | "sigma" | "ridge" | "steps" | "noise" | "current";
  label: string | null;
  title: string | null;
  hint: string | null;
  opacity: number;
  pin: number | null;
  x: Numbers;
  y: Numbers;
}

export interface Sheet {
  title: string;
  exercises: SheetExercise[];
  columns: SheetColumn[];
  rows: SheetRow[];
  mean: number | null;
  notes: string[];
}

export interface SheetColumn {
  key: string;
  label: string;
  share_right: number | null;
  is_written: boolean;
}

export interface SheetExercise {
  name: string;
  title: string;
  parts: number;
}

export interface SheetRow {
  file: string;
  code: string;
  name: string;
  is_marked: boolean;
  score: number | null;
  parts: MarkedPart[];
  charts: Remark[];
  notes: string[];
}

export interface Stage {
  scene: string;
  lab: string;
  link: string;
  state: Record<string, string>;
  controls: Control[];
  blocks: Paragraph[];
}

export interface StepForm {
  title: string;
  words: string;
  state: string;
  controls: string[];
  charts: string[];
  later_charts: string[];
  readouts: string[];
  later_readouts: string[];
  question: string;
  prompt: string;
  options: string[];
  replies: string[];
  right: number | null;
  readout: string;
  tolerance: string;
  varied: string;
  comparison: string;
  goal: string;
  cut: string;
  upto: string;
  curve: string;
  changed: string;
  value: string;
  afterwards: string;
}

export interface Table {
  kind: "Table";
  name: string;
  title: string;
  rows: Cell[][];
  look: "plain" | "receipt";
  wide: boolean;
}

export interface View {
  lab: string;
  scene?: string;
  values: Record<string, string>;
  problems: Record<string, string>;
  readouts: Readout[];
  panels: (Figure | Table)[];
  summary: string;
  notes: string[];
  caption: string[];
  compared?: Compared;
  buttons: Button[];
  unused: string[];
  highest: Record<string, number>;
  extra: unknown;
  pausable: boolean;
  progress: number | null;
  is_rough: boolean;
}

export interface Wheel {
  file_name: string;
  depends: string[];
  imports: string[];
  bytes: number;
}
