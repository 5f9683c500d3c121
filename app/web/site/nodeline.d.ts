// What the app uses of Emscripten's nodeline.js.

declare global {
  interface Program {
    callMain(args: string[]): void;
    _web_next_sound(): number;
    Asyncify: { currData: number | null; whenDone(): Promise<number> };
    HEAP16: Int16Array;
    FS: {
      filesystems: { WORKERFS: object };
      mount(kind: object, options: object, folder: string): void;
      mkdirTree(folder: string): void;
      chdir(folder: string): void;
      readdir(folder: string): string[];
      symlink(target: string, path: string): void;
      lookupPath(path: string): { node: { stream_ops: object } };
      lstat(path: string): { mode: number };
      isDir(mode: number): boolean;
      isFile(mode: number): boolean;
      readFile(path: string): Uint8Array<ArrayBuffer>;
      writeFile(path: string, bytes: Uint8Array): void;
    };
  }
}

export default function createProgram(options: {
  host: object;
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): unknown;
  stdout(byte: number): void;
  stderr(byte: number): void;
  onExit(status: number): void;
  quit(status: number, error: Error): void;
}): Promise<Program>;
