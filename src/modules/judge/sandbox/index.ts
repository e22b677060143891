export { type Backend, type SandboxCheck, SandboxError, type SandboxMode, type SandboxStatus } from './sandbox.ts'
