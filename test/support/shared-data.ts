// Third-party recipes and notes live beside the checkout, not in it. Tests that need them are skipped without.
import { existsSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

export const sharedPath = (path: string) => fileURLToPath(new URL(`../../../shared/${path}`, import.meta.url))
export const hasShared = (path: string) => existsSync(sharedPath(path))
