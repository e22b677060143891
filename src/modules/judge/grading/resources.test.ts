import { expect, test } from 'vitest'
import { measureResources } from './resources.ts'

const GIB = 1024 ** 3
const V2 = { '/proc/self/cgroup': '0::/system.slice/tokiba.service\n' }
const V1 = { '/proc/self/cgroup': '4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\n0::/\n' }
const available = (gib) => ({ '/proc/meminfo': `MemFree: 1 kB\nMemAvailable:   ${gib * 1024 * 1024} kB\n` })

function measure(files, chosen?) {
  const read = (path) => `${files[path] ?? files[path.replace('/sys/fs/cgroup/', '')] ?? ''}`
  const { slots, memoryKb } = measureResources(chosen, { cores: 8, totalKb: 16 * 1024 * 1024, read })
  return [slots, memoryKb / 1024]
}

test.for([
  ['a large machine has a slot for each core', available(30), [8, 30 * 1024 - 128]],
  ['a machine that is short of memory has fewer', available(3.5), [3, 3456]],
  ['a tiny one still has a slot', available(0.5), [1, 384]],
  ['with no /proc, half of the memory is taken', {}, [7, 8064]],
  [
    'version 2: the limit of a group above counts, less what is held, but not cached files',
    {
      ...available(30),
      ...V2,
      'system.slice/tokiba.service/memory.max': 'max\n',
      'system.slice/memory.max': 4 * GIB,
      'system.slice/memory.current': 3 * GIB,
      'system.slice/memory.stat': `anon 1\ninactive_file ${1.5 * GIB}\nactive_file ${0.5 * GIB}\n`,
    },
    [2, 2944],
  ],
  [
    'version 2: a quota of CPU time is rounded down',
    { ...available(30), ...V2, 'cpu.max': 'max 100000\n', 'system.slice/tokiba.service/cpu.max': '250000 100000\n' },
    [2, 30592],
  ],
  [
    'version 1, in a container that sees its own group at the top',
    {
      ...available(30),
      ...V1,
      'memory/memory.limit_in_bytes': 8 * GIB,
      'memory/memory.usage_in_bytes': 2 * GIB,
      'memory/memory.stat': `inactive_file 0\ntotal_inactive_file ${GIB}\n`,
      'cpu/cpu.cfs_quota_us': 50_000,
      'cpu/cpu.cfs_period_us': 100_000,
    },
    [1, 7040],
  ],
  [
    'version 1 with no limits',
    {
      ...available(30),
      ...V1,
      'memory/memory.limit_in_bytes': '9223372036854771712\n',
      'cpu/cpu.cfs_quota_us': '-1\n',
    },
    [8, 30592],
  ],
])('%s', ([, files, expected]) => {
  expect(measure(files)).toEqual(expected)
})

test("the operator's choice is taken as it is", () => {
  expect(measure(available(2), { slots: 20 })).toEqual([20, 1920])
  expect(measure(available(1), { memoryKb: 4096 * 1024 })).toEqual([4, 4096])
})
