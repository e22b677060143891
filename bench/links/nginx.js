import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { findProgram, startProcess, tempFolder } from '../harness/processes.js'
import { onFreePort } from '../harness/services.js'

/** A map's plain keys ignore case, so the rare keys that differ only in that become patterns. */
function entriesOf(links) {
  const uses = new Map()
  for (const [path] of links) uses.set(path.toLowerCase(), (uses.get(path.toLowerCase()) ?? 0) + 1)
  return links.map(([path, target]) => `"${uses.get(path.toLowerCase()) > 1 ? `~^${path}$` : path}" "${target}";`)
}

/** One process, like the other contenders, that redirects from a map and logs nothing. */
export async function startNginx(links) {
  const [program, folder] = [findProgram('nginx', '/usr/sbin/nginx'), await tempFolder()]
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`)
  return onFreePort(async (port) => {
    const config = `daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
      http {
        access_log off; keepalive_requests 1000000000; ${temporary.join(' ')}
        map_hash_max_size 65536; map_hash_bucket_size 256;
        map $uri $target { ${entriesOf(links).join('\n')} }
        server {
          listen 127.0.0.1:${port};
          add_header cache-control no-store;
          return 302 $target;
        }
      }`
    await writeFile(join(folder, 'nginx.conf'), config)
    // It logs this once it listens.
    return startProcess(program, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { ready: /getrlimit/ })
  })
}
