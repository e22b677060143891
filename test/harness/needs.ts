import { existsSync, readdirSync } from 'node:fs'
import { delimiter, join, resolve } from 'node:path'

/** Debian keeps PostgreSQL's server programs off the PATH. Newest first. */
function debianPostgres() {
  const root = '/usr/lib/postgresql'
  const versions = existsSync(root) ? readdirSync(root) : []
  return versions.sort((a, b) => b - a).map((version) => join(root, version, 'bin/postgres'))
}

const PROGRAMS = {
  caddy: { names: ['caddy'], how: "put Caddy on PATH, such as conda-forge's caddy" },
  'docker-compose': { names: ['docker-compose'], how: "put Compose 2.24 or later on PATH, such as conda-forge's" },
  promtool: { names: ['promtool'], how: "put promtool on PATH, such as that of Debian's prometheus" },
  'systemd-analyze': { names: ['systemd-analyze'], how: 'apt-get install systemd', linuxOnly: true },
  openssl: { names: ['openssl'], how: 'apt-get install openssl' },
  chromium: {
    names: [process.env.CHROMIUM, 'chromium', 'chromium-browser', 'google-chrome'],
    how: 'apt-get install chromium, or set CHROMIUM to its path',
  },
  gcc: { names: ['gcc'], how: 'apt-get install gcc', linuxOnly: true },
  'g++': { names: ['g++'], how: 'apt-get install g++', linuxOnly: true },
  python3: { names: ['python3'], how: 'apt-get install python3', linuxOnly: true },
  javac: { names: ['javac'], how: 'apt-get install default-jdk-headless', linuxOnly: true },
  go: { names: ['go'], how: 'apt-get install golang-go', linuxOnly: true },
  rustc: { names: ['rustc'], how: 'apt-get install rustc', linuxOnly: true },
  kotlinc: { names: ['kotlinc'], how: 'apt-get install kotlin', linuxOnly: true },
  fpc: { names: ['fpc'], how: 'apt-get install fp-compiler', linuxOnly: true },
  perl: { names: ['perl'], how: 'apt-get install perl-base', linuxOnly: true },
  bwrap: { names: ['bwrap'], how: 'apt-get install bubblewrap', linuxOnly: true },
  mariadbd: { names: ['mariadbd', '/usr/sbin/mariadbd'], how: 'apt-get install mariadb-server' },
  'mariadb-install-db': { names: ['mariadb-install-db'], how: 'apt-get install mariadb-server' },
  nginx: { names: ['nginx', '/usr/sbin/nginx'], how: 'apt-get install nginx-light' },
  postgres: { names: ['postgres', ...debianPostgres()], how: 'apt-get install postgresql' },
  rclone: { names: ['rclone'], how: 'apt-get install rclone' },
  'redis-server': { names: ['redis-server', 'valkey-server'], how: 'apt-get install redis-server' },
  'valkey-server': {
    names: [process.env.VALKEY, 'valkey-server'],
    how: "install Valkey, such as conda-forge's valkey-server, and put it on PATH or set VALKEY to its path",
  },
  weed: {
    names: [process.env.WEED, 'weed'],
    how: "install SeaweedFS, such as conda-forge's seaweedfs, and put it on PATH or set WEED to its path",
  },
}

/** Skips the test, or fails it where TOKIBA_TEST_NO_SKIPS is set, as in CI. `skip` is the test context's. */
export function missing(skip, note) {
  if (process.env.TOKIBA_TEST_NO_SKIPS) throw new Error(note)
  skip(note)
}

export function findProgram(program) {
  const { names, linuxOnly } = PROGRAMS[program]
  if (linuxOnly && process.platform !== 'linux') return undefined
  const folders = (process.env.PATH ?? '').split(delimiter)
  return names
    .filter(Boolean)
    .flatMap((name) => folders.map((folder) => resolve(folder, name)))
    .find((path) => existsSync(path))
}

/** Skips the test unless all of these programs are installed. */
export function needs(skip, ...programs) {
  for (const program of programs) {
    const { how, linuxOnly } = PROGRAMS[program]
    if (!findProgram(program)) missing(skip, `needs ${program}${linuxOnly ? ' on Linux' : ''}: ${how}`)
  }
}

/** A path in the public conformance data. The data is not part of the project, so CI too may skip without it. */
export function conformancePath(skip, ...parts) {
  const folder = process.env.TOKIBA_CONFORMANCE_DIR
  if (!folder) skip('needs the public conformance data: set TOKIBA_CONFORMANCE_DIR (see docs/development.md)')
  return join(resolve(folder), ...parts)
}
