import { install, run } from './workspace.js'

await install()
run('tsc', ['--project', 'tsconfig.json'])
run('tsc', ['--project', 'packages/editor/tsconfig.json'])
run('tsc', ['--project', 'packages/web/tsconfig.json'])
