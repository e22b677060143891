import type { Command } from 'commander'
import type { App, AppOptions } from '../app/app.ts'
import { systemClock } from '../platform/clock.ts'
import { readSettings, type Settings, unknownSettings } from '../platform/config/settings.ts'
import { StartupError } from '../platform/startup-error.ts'
import { lossyOutput } from '../platform/telemetry/log-output.ts'
import { createLogger } from '../platform/telemetry/logger.ts'

export function loadSettings(): Settings {
  for (const name of unknownSettings(process.env)) console.error(`tokiba: ${name} is not a setting, and is ignored`)
  return readSettings(process.env)
}

export async function appOptions(
  logOutput: NodeJS.WriteStream,
  flags: Partial<Settings> = {},
): Promise<Omit<AppOptions, 'role'>> {
  const settings = { ...loadSettings(), ...flags }
  return { settings, clock: systemClock, log: await createLogger(settings, lossyOutput(logOutput)) }
}

/** Opens the data beside a server that may be running, and closes it afterwards. */
export async function withApp(work: (app: App) => Promise<void>): Promise<void> {
  // Loaded here, so that `--help` and the commands that need no data start quickly.
  const { openApp } = await import('../app/app.ts')
  const app = await openApp({ ...(await appOptions(process.stderr)), role: 'command' })
  try {
    // Closing the app makes work that is under way give up and clear away its files.
    const interruption = untilAborted(stopSignal()).then(() => Promise.reject(new StartupError('Interrupted')))
    await Promise.race([work(app), interruption])
  } finally {
    await app.close()
  }
}

/** Prints a command's result: the value with `--json`, otherwise the lines. */
export function report(command: Command, value: unknown, lines: string[]): void {
  console.log(command.optsWithGlobals().json ? JSON.stringify(value) : printable(lines.join('\n')))
}

/** A line on standard error, beside the result. */
export function printNote(text: string): void {
  console.error(printable(text))
}

/** On a terminal, each call replaces the one before, and an empty text clears it. Elsewhere each is a line. */
export function printProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${printable(text)}`)
  else if (text) printNote(text)
}

/** Titles and program output are users' text, and must not steer the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD')
}

/** Aborted by the first SIGINT or SIGTERM. Later ones are ignored: npm passes on a signal that the terminal also sent. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController()
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => stop.abort())
  return stop.signal
}

export function untilAborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener('abort', () => resolve())))
}
