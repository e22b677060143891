import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { findProgram } from '../needs.ts'
import { serviceFolder, startService } from './service.ts'

const SHIPPED = join(import.meta.dirname, '../../../deploy/nginx')
const TEMPORARY = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`)

/**
 * Runs deploy/nginx in front of these loopback ports, with only its paths, addresses and user changed.
 * `edit(files, port)` may change more, by file name. The caller stops it.
 */
export async function startDeployedNginx(upstreamPorts, edit = () => {}) {
  const folder = serviceFolder('nginx')
  const service = await startService(folder, async (port) => {
    const files = Object.fromEntries(
      readdirSync(SHIPPED).map((name) => [name, readFileSync(join(SHIPPED, name), 'utf8')]),
    )
    // As one process, it leaves nothing behind when it is killed, and keeps the user who owns its folder.
    files['nginx.conf'] = files['nginx.conf']
      .replace(/^user .*/m, 'daemon off; master_process off;')
      .replace('/run/nginx.pid', 'nginx.pid')
      .replace('/var/log/nginx/error.log', 'stderr notice')
      .replace('/var/cache/tokiba-edge', 'cache')
      .replace('http {', `http { ${TEMPORARY.join(' ')}`)
    files['upstream.conf'] = files['upstream.conf']
      .replace(/.*:8082 .*\n/g, '')
      .replace(/.*:8081 .*\n/g, (line) => upstreamPorts.map((each) => line.replace('8081', each)).join(''))
    files['site.conf'] = files['site.conf'].replace('listen 80', `listen 127.0.0.1:${port}`)
    await edit(files, port)
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text)
    return {
      program: findProgram('nginx'),
      args: ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'],
      // It logs this once it listens.
      ready: /getrlimit/,
    }
  })
  return { ...service, folder, url: `http://127.0.0.1:${service.port}` }
}
