import { type DestinationStream, type Logger, pino } from 'pino'
import type { Settings } from '../config/settings.ts'

export type { Logger }

const SECRET_FIELDS = [
  'password',
  'token',
  'access_token',
  'refresh_token',
  'api_key',
  'secret',
  'authorization',
  'cookie',
]

export interface LogOutput extends DestinationStream {
  isTTY?: boolean
}

/** One JSON object a line, or plain lines when a person is watching. */
export async function createLogger(
  settings: Pick<Settings, 'logLevel' | 'logFormat'>,
  output: LogOutput,
): Promise<Logger> {
  const isPretty = settings.logFormat === 'pretty' || (settings.logFormat === 'auto' && output.isTTY === true)
  return pino(
    {
      level: settings.logLevel,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      // Nothing logs headers, bodies or query strings. This catches a slip.
      redact: SECRET_FIELDS.flatMap((field) => [field, `*.${field}`]),
    },
    isPretty ? await prettyOutput(output) : output,
  )
}

async function prettyOutput(output: LogOutput): Promise<DestinationStream> {
  const { prettyFactory } = await import('pino-pretty')
  const format = prettyFactory({
    colorize: output.isTTY === true,
    ignore: 'pid,hostname',
    singleLine: true,
    translateTime: 'SYS:HH:MM:ss',
  })
  return { write: (line) => output.write(format(line)) }
}
