// The types of what pack.js and Emscripten put around this glue.

/** app/web/main.cpp */
interface Program {
  FS: MemoryFiles;
  _resume(): void;
  start(address: string, link: string, key: string, draft: string): string;
  /** The seconds until the next frame is due. */
  frame(): number;
  repaint(): void;
  restartGraphics(): void;
  press(place: number, modifiers: number, symbol: number, latin: boolean): boolean;
  type(text: string): void;
  paste(text: string): void;
  move(x: number, y: number): void;
  button(button: number, down: boolean, shift: boolean): void;
  wheel(notches: number): void;
  drop(path: string): void;
  picked(path: string): void;
  unreadable(name: string): void;
  follow(link: string, key: string, draft: string): void;
  stopPresenting(): void;
  place(): Place & { loading: boolean };
  speech(): { language: string; narration: string; status: string };
  keepWork(): boolean;
}

interface Place {
  link: string;
  key: string;
  draft: string;
}

/** Display::Wishes */
interface Wishes {
  title: string;
  cursor: string;
  caret?: [number, number];
  pixelsPerNotch?: number;
}

type Bytes = Uint8Array<ArrayBuffer>;

interface MemoryFiles {
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Bytes;
  writeFile(path: string, bytes: Bytes | string, options?: { canOwn: boolean }): void;
  analyzePath(path: string): { exists: boolean };
  stat(path: string): { size: number };
  unlink(path: string): void;
  utime(path: string, accessed: number, modified: number): void;
}

interface ModuleOptions {
  page: object;
  instantiateWasm(
    imports: WebAssembly.Imports,
    done: (instance: WebAssembly.Instance) => void,
  ): object;
}

/** What a worker is sent. It answers with frames, and then with how it ended. */
interface Assignment {
  name: string;
  module: WebAssembly.Module;
  request: Bytes;
  files: Map<string, Bytes>;
}
type WorkerReport = Bytes | { death: string; outOfMemory: boolean };

declare const contents: { releases: Record<string, string>; fonts: string[] };
declare function createProgram(options: ModuleOptions): Promise<Program>;
declare const factories: Record<
  string,
  (
    options: ModuleOptions,
  ) => Promise<{ _main(count: number, list: number): void; _salvage(): void }>
>;
