// The types that the app's modules share, and what they use of report.js.

interface NamedFile {
  name: string;
  blob: Blob;
}

// An IWAD in the program's games folder. One that has not been fetched has no blob.
interface Game {
  name: string;
  blob?: Blob;
}

// One run of `nodeline`, in a folder that holds `files`.
interface Command {
  args: string[];
  files: NamedFile[];
  games: Game[];
  home?: NamedFile[]; // Saves and settings, by their paths.
  canvas?: OffscreenCanvas;
}

interface Outcome {
  status: number;
  out: string;
  err: string;
  outputs: NamedFile[]; // What it wrote in its folder.
  game?: string; // That it opened, or stopped for lack of.
  lacksGame?: boolean;
}

// The members of an ndl_input: kind, which, character, x and y.
type Input = [number, number, number, number, number];

type ToWorker =
  | { type: "run"; module: WebAssembly.Module; command: Command }
  | { type: "resize"; width: number; height: number }
  | { type: "input"; input: Input }
  | { type: "sound"; frames: number }
  | { type: "recording"; serial: number; frames: Float32Array }
  | { type: "close" };

type FromWorker =
  | { type: "done"; outcome: Outcome }
  | { type: "crash"; message: string }
  | { type: "progress"; share: number }
  | { type: "line"; text: string }
  | { type: "title"; title: string }
  | { type: "area"; width: number; height: number }
  | { type: "grab"; grab: boolean }
  | { type: "fullscreen"; isOn: boolean }
  | { type: "sound"; frames: Int16Array }
  | { type: "recording"; serial: number; file: ArrayBuffer }
  | { type: "stored"; file: NamedFile };

// ---- report.js ----

type Totals = Record<string, number>;

interface MapSummary {
  name: string;
  file: string;
  target: string;
  totals: Totals;
  plan?: object; // In a map's own data, if it loads.
}

interface OverviewData {
  totals: Totals;
  maps: MapSummary[];
}

interface Finding {
  message: string;
  x?: number;
  y?: number;
}

interface MapActions {
  forMap(map: MapSummary): Child;
  forFinding(map: MapSummary, finding: Finding): Child;
  forView(map: MapSummary, view: { arguments: string }): Child;
}

type Child = Node | string | number | false | null | undefined | Child[];

declare function el<Tag extends keyof HTMLElementTagNameMap>(
  kind: Tag | `${Tag}.${string}`, attributes?: Record<string, unknown> | null, ...children: Child[]): HTMLElementTagNameMap[Tag];
declare function dataOf<Data>(section: Element): Data;
declare function counted(count: number, noun: string): string;
declare function number(value: number): string;

declare class ReportView {
  constructor(overview: Element, actions: MapActions);
  shown: number;
  route(): void;
  update(place: number, section: Node, data: OverviewData): void;
}
