import { JVM_FOR_COMPILER, JVM_FOR_PROGRAM, JVM_READABLE, ON_JVM } from './jvm.ts'
import type { Language } from './language.ts'

/** What the kotlinc script runs. */
const KOTLINC = [
  ...[...JVM_FOR_COMPILER, '-Djava.io.tmpdir=.', '-Dkotlin.colors.enabled=false'],
  // From Java 24, every compilation would otherwise begin with a warning.
  ...['-XX:+IgnoreUnrecognizedVMOptions', '--sun-misc-unsafe-memory-access=allow'],
  ...['-cp', '{home}/lib/kotlin-preloader.jar', 'org.jetbrains.kotlin.preloading.Preloader'],
  ...['-cp', '{home}/lib/kotlin-compiler.jar', 'org.jetbrains.kotlin.cli.jvm.K2JVMCompiler', '-kotlin-home', '{home}'],
]

export const kotlin: Language = {
  ...ON_JVM,
  id: 'kotlin',
  name: 'Kotlin',
  extensions: ['.kt'],
  programs: ['kotlinc'],
  version: [...KOTLINC, '-version'],
  // Debian's libraries are links to there.
  readable: [...JVM_READABLE, '{home}/lib', '/usr/share/java'],
  sourceName: 'Main.kt',
  // The jar's manifest names the class that has `main`, whatever its package.
  compile: [...KOTLINC, '-nowarn', '-d', 'main.jar', 'Main.kt'],
  run: [...JVM_FOR_PROGRAM, '-Xbootclasspath/a:{home}/lib/kotlin-stdlib.jar', '-jar', 'main.jar'],
  selfTest: 'fun main() = println(readLine()!!.split(" ").map { it.toInt() }.sum())\n',
  installHint: 'apt-get install kotlin',
}
