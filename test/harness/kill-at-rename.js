// For `node --import`. Kills the process before its KILL_AT-th rename, or before one whose target matches KILL_AT.
import fs from 'node:fs/promises'
import { syncBuiltinESMExports } from 'node:module'

const { rename } = fs
const at = process.env.KILL_AT
let count = 0
fs.rename = (from, to) => {
  if (/^\d+$/.test(at) ? ++count === Number(at) : new RegExp(at).test(to)) process.kill(process.pid, 'SIGKILL')
  return rename(from, to)
}
syncBuiltinESMExports()
