/** As much of a value as `inspect` shows, in a form that JSON can carry to the host. */
export type Sketch =
  | { kind: 'plain'; value: unknown }
  | { kind: 'number' | 'bigint' | 'symbol' | 'shown'; text: string }
  | { kind: 'ancestor'; depth: number }
  | {
      kind: 'object'
      /** The built-in class that it is or extends. */
      base: string
      className: string | null
      size: number
      entries: [Sketch, Sketch][]
      properties: [string, Sketch][]
    }

/** The files of this folder run inside QuickJS, beside the program. This is their only way out. */
export interface HostCalls {
  /** Files 0 to 2 are the standard streams, and these follow. */
  fileNames(): string[]
  size(file: number): number
  read(file: number, position: number, length: number): ArrayBuffer
  /** Appends. */
  write(file: number, data: string | ArrayBuffer): void
  empty(file: number): void
  decode(bytes: ArrayBuffer, encoding: BufferEncoding): string
  encode(text: string, encoding: BufferEncoding): ArrayBuffer
  inspect(sketch: Sketch, options: object): string
  /** Puts a stack trace in the lines of the source. */
  locate(trace: string): string
  now(): number
  sleep(ms: number): void
  exit(code: number): never
}

const bridge: (name: string, ...args: (string | ArrayBuffer)[]) => string | ArrayBuffer = Reflect.get(
  globalThis,
  'host',
)
Reflect.deleteProperty(globalThis, 'host')
const { parse, stringify } = JSON

export function host<Name extends keyof HostCalls>(
  name: Name,
  ...args: Parameters<HostCalls[Name]>
): ReturnType<HostCalls[Name]> {
  const result = bridge(name, ...args.map((arg) => (arg instanceof ArrayBuffer ? arg : stringify(arg))))
  return typeof result === 'string' ? parse(result) : (result as never)
}

export function errorWithCode(code: string, message: string): Error {
  return Object.assign(new Error(message), { code })
}
