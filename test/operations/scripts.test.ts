import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { temporaryFolder } from '../support/server.ts'

const WORKSPACE = new URL('../../scripts/workspace.js', import.meta.url).href

/** Calls the scripts' `run` in a process that takes itself for one on Windows. */
function runAsOnWindows(command, args, env = {}) {
  const program = `
    const { run } = await import(${JSON.stringify(WORKSPACE)})
    Object.defineProperty(process, 'platform', { value: 'win32' })
    run(...${JSON.stringify([command, args])})`
  const options = { encoding: 'utf8', env: { ...process.env, ...env } } as const
  return execFileSync(process.execPath, ['--input-type=module', '--eval', program], options)
}

test("on Windows, paths with spaces and a shell's characters reach node, npm and the tools whole", () => {
  const script = join(temporaryFolder(), 'My Recipes & npm-cli.js')
  writeFileSync(script, 'console.log(JSON.stringify(process.argv.slice(2)))')
  const args = ['C:\\Users\\Ann Lee\\pot', '100%PATH% "hot" & sour']
  expect(JSON.parse(runAsOnWindows('node', [script, ...args]))).toEqual(args)
  expect(JSON.parse(runAsOnWindows('npm', args, { npm_execpath: script }))).toEqual(args)
  expect(runAsOnWindows('tsc', ['--version'])).toMatch(/^Version \d/)
})
