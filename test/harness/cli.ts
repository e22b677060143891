import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { onTestFinished } from 'vitest'
import { packagePath } from '../../src/platform/package.ts'
import { createClient } from './client.ts'

/** Starts the built command with only these settings. It is killed if it outlives the current test. */
export function startCli(
  args,
  { env = {}, input = '', node = process.execPath, bin = packagePath('bin/tokiba.js'), ...options } = {},
) {
  const child = spawn(node, [bin, ...args], { env: { PATH: process.env.PATH, ...env }, ...options })
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text))
  child.stdin.on('error', () => {}).end(input)
  const exited = once(child, 'close').then(([status, signal]) => ({ status, signal, ...output }))
  onTestFinished(async () => {
    child.kill('SIGKILL')
    await exited
  })
  return { child, output, exited }
}

/** Runs the built command to its end: `{status, stdout, stderr}`, and `json` if `--json` printed something. */
export async function runCli(args, options) {
  const result = await startCli(args, options).exited
  return { ...result, json: args.includes('--json') && result.stdout ? JSON.parse(result.stdout) : undefined }
}

/** Starts `serve` or `worker`. `printed` resolves to a pattern's first group, once that appears in the output. */
function startService(args, options) {
  const { child, output, exited } = startCli(args, options)
  const printed = (name, pattern) =>
    new Promise((resolve, reject) => {
      const check = () => {
        const match = pattern.exec(output[name])
        if (!match) return
        child[name].off('data', check)
        resolve(match[1])
      }
      child[name].on('data', check)
      check()
      exited.then(({ stderr }) => reject(new Error(`tokiba ${args[0]} ended: ${stderr}`)))
    })
  function stop(signal = 'SIGTERM') {
    child.kill(signal)
    return exited
  }
  return { output, printed, stop }
}

/** Runs `tokiba worker` as its own process, and waits until it is ready. */
export async function startWorkerProcess({ args = [], ...options }) {
  const { output, printed, stop } = startService(['worker', ...args], options)
  await printed('stdout', /The worker is ready/)
  return { output, stop }
}

/** Runs `tokiba serve` as its own process on a free port, and waits until it is ready. */
export async function startServeProcess({ env, args = [], ...options }) {
  const { output, printed, stop } = startService(['serve', ...args], { env: { TOKIBA_PORT: '0', ...env }, ...options })
  const url = await printed('stdout', /"url":"([^"]+)".*Tokiba is ready/)
  return {
    url,
    output,
    guest: createClient(() => url),
    as: (headers) => createClient(() => url, headers),
    setupLink: () => printed('stderr', /(http\S+\/app\/setup#\S+)\n/),
    stop,
  }
}
