import type { Language } from './language.ts'

/** One core's worth of threads on any machine, and nothing of the machine's own on standard output. */
const COMMON = [
  ...['-XX:+UseSerialGC', '-XX:ActiveProcessorCount=1', '-XX:-UsePerfData', '-XX:-UseContainerSupport'],
  ...['-XX:+DisableAttachMechanism', '-XX:+DisplayVMOutputToStderr', '-Xlog:disable', '-Dfile.encoding=UTF-8'],
]

/** A compiler ends before optimising it would pay. */
export const JVM_FOR_COMPILER = ['{runner}', ...COMMON, '-XX:TieredStopAtLevel=1', '-Xmx768m', '-Xss64m']

/**
 * The old generation is as large as the problem's limit, so that one array can fill it. The heap is no larger, so that
 * garbage is collected before it counts as MLE.
 */
export const JVM_FOR_PROGRAM = [
  ...['{runner}', ...COMMON, '-XX:+ExitOnOutOfMemoryError', '-DONLINE_JUDGE=true'],
  ...['-Xms{memoryMb+32}m', '-Xmx{memoryMb+32}m', '-Xmn32m', '-Xss{jvmStackMb}m'],
]

/** Distributions keep the JDK's settings in /etc. */
export const JVM_READABLE = ['{runnerHome}/conf', '/etc/java*', '/etc/crypto-policies/back-ends/java.config']

export const ON_JVM = {
  runner: 'java',
  // It makes a pair before it first uses a file through java.nio, as `new Scanner(new File("/dev/stdin"))` does.
  pairsSockets: true,
  // The young generation, and the virtual machine itself.
  allowance: { timeMs: 300, memoryKb: (32 + 64) * 1024 },
  outOfMemory: ['java.lang.OutOfMemoryError'],
  isSlowToTest: true,
} satisfies Partial<Language>
