import type { Language } from './language.ts'

const USUAL_PACKAGES = 'bufio bytes container/heap container/list fmt math/big math/rand os regexp sort strconv strings'

/** From Go 1.20, the standard library comes as source. Each build gets its own copy of a cache that holds it compiled. */
const FILL_CACHE = `"$0" build ${USUAL_PACKAGES} && tar -cf precompiled .cache`
/** Without -buildmode, a package other than `main` would give an archive. */
const BUILD = '[ ! -e "$1" ] || tar -xmf "$1"; exec "$0" build -buildmode=exe -ldflags="-s -w" -o main main.go'

export const go: Language = {
  id: 'go',
  name: 'Go',
  extensions: ['.go'],
  programs: ['go'],
  locate: ['env', 'GOROOT'],
  version: ['{program}', 'version'],
  // Debian's are links into /usr/share.
  readable: ['{home}/src', '{home}/pkg', '{home}/go.env', '{home}/VERSION', '/usr/share/go-*'],
  environment: {
    GOROOT: '{home}',
    GO111MODULE: 'off',
    GOTOOLCHAIN: 'local',
    // Keeps the go command from starting its telemetry process.
    GO_TELEMETRY_CHILD: '2',
    CGO_ENABLED: '0',
    GOMAXPROCS: '1',
    // Garbage is collected before it counts as MLE.
    GOMEMLIMIT: '{memoryMb}MiB',
  },
  sourceName: 'main.go',
  precompiled: { name: 'cache.tar', files: {}, command: ['/bin/sh', '-c', FILL_CACHE, '{program}'] },
  compile: ['/bin/sh', '-c', BUILD, '{program}', '{attached}/cache.tar'],
  executable: 'main',
  run: ['./main'],
  allowance: { timeMs: 0, memoryKb: 16 * 1024 },
  outOfMemory: ['runtime: out of memory', 'runtime: cannot allocate memory', 'runtime: goroutine stack exceeds'],
  selfTest: `package main

import "fmt"

func main() {
	var a, b int
	fmt.Scan(&a, &b)
	fmt.Println(a + b)
}
`,
  isSlowToTest: true,
  installHint: 'apt-get install golang-go',
}
