import { pino } from 'pino'
import { systemClock } from '../../dist/platform/clock.js'
import { readSettings } from '../../dist/platform/config/settings.js'

export const settingsFor = (dataDir) => ({ TOKIBA_DATA_DIR: dataDir, TOKIBA_MODULES: 'feed' })

/** For `openApp`, beside a server: it takes no lock and runs no jobs. */
export function optionsFor(dataDir) {
  const settings = readSettings(settingsFor(dataDir))
  return { settings, clock: systemClock, log: pino({ level: 'silent' }), role: 'command' }
}
