import type { Language } from './language.ts'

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
    CGO_ENABLED: '0',
    GOMAXPROCS: '1',
    // Garbage is collected before it counts as MLE.
    GOMEMLIMIT: '{memoryMb}MiB',
  },
  sourceName: 'main.go',
  // As an executable or not at all: a package other than `main` would give an archive.
  compile: ['{program}', 'build', '-buildmode=exe', '-ldflags=-s -w', '-o', 'main', 'main.go'],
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
