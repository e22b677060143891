import { pino } from 'pino'
import { openApp } from '../../dist/app/app.js'
import { systemClock } from '../../dist/platform/clock.js'
import { readSettings } from '../../dist/platform/config/settings.js'

/** Tokiba's own code on an installation, in this process. Like a command, it takes no lock and runs no jobs. */
export function openBeside(settings, log = pino({ level: 'silent' })) {
  return openApp({ settings: readSettings(settings), clock: systemClock, log, role: 'command' })
}
