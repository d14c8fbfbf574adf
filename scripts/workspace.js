// Installs the workspace with the pinned pnpm, on a machine that has only Node and npm.
// Everything here writes to stderr: stdout belongs to the command that the user asked for.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('..', import.meta.url))
export const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))

// npm hands its own settings to scripts. These would send the install elsewhere, thin it out or skip it.
const npmSettings =
  /^npm_config_(prefix|global|global_prefix|local_prefix|location|omit|include|production|dry_run|json)$/i

function environment() {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !npmSettings.test(name)))
  const path = Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH'
  return { ...env, [path]: join(root, 'node_modules', '.bin') + delimiter + env[path], STOCKPOT_BUILDING: '1' }
}

/** The script behind `npm` or one of the workspace's tools. */
function scriptOf(command) {
  if (command === 'npm') {
    const running = process.env.npm_execpath
    return running?.endsWith('npm-cli.js')
      ? running
      : join(dirname(process.execPath), 'node_modules/npm/bin/npm-cli.js')
  }
  for (const name of Object.keys(manifest.devDependencies)) {
    const folder = join(root, 'node_modules', name)
    const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
    const script = typeof bin === 'string' ? name === command && bin : bin?.[command]
    if (script) return join(folder, script)
  }
}

/** On Windows, npm and the tools are .cmd files, which need a shell that would split paths at spaces. Node runs their scripts. */
function commandLine(command, args) {
  if (command === 'node') return [process.execPath, args]
  const script = process.platform === 'win32' && scriptOf(command)
  return script ? [process.execPath, [script, ...args]] : [command, args]
}

/** Runs a program with the workspace's tools on the PATH, and exits with its status if it fails. */
export function run(command, args, { cwd = root, stdout = 'inherit' } = {}) {
  const stdio = ['inherit', stdout, 'inherit']
  const result = spawnSync(...commandLine(command, args), { cwd, env: environment(), stdio })
  if (result.error) console.error(`Could not run ${command}: ${result.error.message}`)
  if (result.status !== 0) process.exit(result.status ?? 1)
}

/** Does `work` unless the file `stamp` shows that it was last done for the same `inputs`. */
export async function unlessCurrent(stamp, inputs, work) {
  const hash = createHash('sha256')
  for (const input of inputs) hash.update(input).update(readFileSync(join(root, input)))
  const digest = hash.digest('hex')
  const file = join(root, stamp)
  if (existsSync(file) && readFileSync(file, 'utf8') === digest) return
  await work()
  writeFileSync(file, digest)
}

export function pnpm(args, cwd = root) {
  run('npm', ['exec', '--yes', '--package', manifest.packageManager, '--', 'pnpm', ...args], { cwd, stdout: 2 })
}

export function install() {
  return unlessCurrent('node_modules/.stockpot-installed', ['pnpm-lock.yaml'], () => {
    const modules = join(root, 'node_modules')
    if (!existsSync(join(modules, '.modules.yaml'))) rmSync(modules, { recursive: true, force: true })
    pnpm(['install', '--frozen-lockfile', '--prod=false', '--config.confirmModulesPurge=false'])
  })
}
