import { dirname } from 'node:path'
import { contains, type VisiblePath } from './visible-paths.ts'

const SUPERVISOR_INSIDE = '/supervisor'
const DEVICES = ['/dev/null', '/dev/random', '/dev/urandom']

export interface BubblewrapView {
  supervisorPath: string
  visible: VisiblePath[]
  folder: string
  isFolderWritable: boolean
  /** Files and folders inside `folder`. */
  writable: string[]
}

/**
 * Arguments that start the supervisor as PID 1 of new namespaces, whose files are `view` and nothing else. For an
 * ordinary user bubblewrap adds a user namespace by itself; root keeps its own, so that a run can leave it.
 */
export function bubblewrapArguments(view: BubblewrapView): string[] {
  return [
    ['--unshare-pid', '--unshare-net', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'],
    ['--as-pid-1', '--die-with-parent', '--hostname', 'sandbox'],
    ...view.visible.map((entry) => mount(entry, view.visible)),
    ['--proc', '/proc'],
    // Not --dev, which brings /dev/shm and /dev/zero: places to keep state and to hide memory.
    ...DEVICES.map((device) => bind('--dev-bind', device, device)),
    ['--symlink', '/proc/self/fd', '/dev/fd'],
    ...['stdin', 'stdout', 'stderr'].map((name, fd) => ['--symlink', `/proc/self/fd/${fd}`, `/dev/${name}`]),
    bind(view.isFolderWritable ? '--bind' : '--ro-bind', view.folder, view.folder),
    ...view.writable.map((path) => ['--bind', path, path]),
    ['--ro-bind', view.supervisorPath, SUPERVISOR_INSIDE],
    ['--remount-ro', '/', '--chdir', '/', '--', SUPERVISOR_INSIDE],
  ].flat()
}

/** A link such as /bin stays a link, because compilers find their parts by `..` from their real place. */
function mount({ path, target }: VisiblePath, all: VisiblePath[]): string[] {
  const leadsInside = path !== target && all.some((other) => contains(other.path, target))
  return leadsInside ? [...makeParent(path), '--symlink', target, path] : bind('--ro-bind', target, path)
}

function bind(option: string, source: string, destination: string): string[] {
  return [...makeParent(destination), option, source, destination]
}

/** Some versions make missing parents 0700, which would shut out the user of root's runs. */
function makeParent(path: string): string[] {
  const parent = dirname(path)
  return parent === '/' ? [] : ['--dir', parent]
}
